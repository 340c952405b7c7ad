"""The window's tabs. The tab bar, the View menu and a saved view all follow from this list."""

from typing import Literal, NamedTuple

from w2v_studio.runtime.translation import tr

Tab = Literal["explore", "documents", "groups", "center and context", "quality", "learn", "text"]


class TabEntry(NamedTuple):
    title: str
    panel: str  # the property of `MainWindow` that builds it
    has_query: bool = False  # it stands above the curves and beside the query, and does not fill the page
    shows_vectors: bool = True  # so the choice of matrix applies to it
    needs_project: bool = True  # a text or a model, and so the side bar


TABS: dict[Tab, TabEntry] = {
    "explore": TabEntry(tr("Explore"), "map_page", has_query=True),
    "documents": TabEntry(tr("Documents"), "documents", shows_vectors=False),
    "groups": TabEntry(tr("Groups"), "groups", shows_vectors=False),
    "center and context": TabEntry(tr("Center vs context"), "center_context", has_query=True),
    "quality": TabEntry(tr("Quality"), "quality"),
    "learn": TabEntry(tr("Learn"), "learn", shows_vectors=False, needs_project=False),
    "text": TabEntry(tr("Text"), "text", shows_vectors=False),
}

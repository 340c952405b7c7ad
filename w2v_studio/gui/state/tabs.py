"""The window's tabs. The tab bar, the View menu and a saved view all follow from this list."""

from typing import Literal, NamedTuple

from w2v_studio.embedding.embedding import Embedding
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
_FOR_ITEMS: dict[Tab, TabEntry] = {
    "documents": TabEntry(tr("Items"), "items"),
    "quality": TabEntry(tr("Quality"), "item_quality"),
}


def tab_entry(tab: Tab, embedding: Embedding | None) -> TabEntry:
    """Return what a tab is for a model. A table's rows take the place of documents, and other tests that of words'."""
    if embedding and (embedding.is_of_items or (embedding.table and tab == "documents")):
        return _FOR_ITEMS.get(tab, TABS[tab])
    return TABS[tab]


def has_use(tab: Tab, embedding: Embedding | None) -> bool:
    """Say whether a tab has anything to show of a model. Items have no text, no second matrix and no analogies."""
    return not (embedding and embedding.is_of_items) or tab in (*_FOR_ITEMS, "learn")

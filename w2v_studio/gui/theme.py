"""Colours, light or dark as the system is at launch."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from w2v_studio.runtime.resources import resource_path


@dataclass(frozen=True)
class Colours:
    window: str
    surface: str
    border: str
    text: str
    muted: str
    accent: str
    on_accent: str
    tint: str  # the accent, faint
    asked: str  # the query's own words
    problem: str
    problem_tint: str
    by_frequency: tuple[str, ...]  # commonest first


LIGHT = Colours(
    "#f4f5f7", "#ffffff", "#dcdfe5", "#1c2330", "#626c7c", "#2f5fdc", "#ffffff", "#e3ebfd", "#c2410c",
    "#9f1d1d", "#fdeceb", ("#3d3f9e", "#3470b0", "#2b9aa6", "#62bba0", "#a8d3ab"),
)  # fmt: skip
DARK = Colours(
    "#1a1d24", "#12141a", "#313641", "#e4e7ee", "#98a1b2", "#7aa2ff", "#0d1220", "#232e4a", "#ffa45c",
    "#ffb4ab", "#3d2022", ("#e6e58a", "#8fd08c", "#43ad9c", "#34809a", "#3a5784"),
)  # fmt: skip

colours = LIGHT


def apply(application: QApplication, dark: bool | None = None) -> None:
    """Call it before any widget is made."""
    global colours
    if dark is None:
        dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    colours = DARK if dark else LIGHT
    application.setStyle("Fusion")
    palette, role = QPalette(QColor(colours.window), QColor(colours.window)), QPalette.ColorRole
    for colour, roles in (
        (colours.surface, (role.Base, role.AlternateBase, role.ToolTipBase)),
        (colours.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (colours.muted, (role.PlaceholderText,)),
        (colours.accent, (role.Highlight, role.Link, role.Accent)),
        (colours.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, faded(colours.muted, 150))
    application.setPalette(palette)
    sheet = Template(resource_path("theme.qss").read_text(encoding="utf-8"))
    application.setStyleSheet(sheet.substitute(asdict(colours), icons=resource_path("icons").as_posix()))


def faded(colour: str, alpha: int) -> QColor:
    result = QColor(colour)
    result.setAlpha(alpha)
    return result


def icon(name: str, colour: str | None = None) -> QIcon:
    import qtawesome

    return qtawesome.icon(f"mdi6.{name}", color=colour or colours.text, color_disabled=faded(colours.muted, 150))

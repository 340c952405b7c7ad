"""Colours, light or dark as the system is at launch."""

import re
from dataclasses import asdict
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from w2v_studio.figures.colours import DARK, LIGHT
from w2v_studio.runtime.resources import resource_path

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
    application.setStyleSheet(style_sheet())


def style_sheet(zoom: float = 1) -> str:
    template = Template(resource_path("theme.qss").read_text(encoding="utf-8"))
    sheet = template.substitute(asdict(colours), icons=resource_path("icons").as_posix())
    return re.sub(r"(?<=font-size: )\d+", lambda size: str(round(int(size[0]) * zoom)), sheet)


def faded(colour: str, alpha: int) -> QColor:
    result = QColor(colour)
    result.setAlpha(alpha)
    return result


def icon(name: str, colour: str | None = None) -> QIcon:
    import qtawesome

    return qtawesome.icon(f"mdi6.{name}", color=colour or colours.text, color_disabled=faded(colours.muted, 150))

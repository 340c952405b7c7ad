"""Drawing a few lines of text in a table's cell, with some words picked out and a footnote below."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QTextCharFormat, QTextLayout, QTextOption
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.table_view import Index

_LEFT, _RIGHT = 8, 6  # pixels
_FILLED = 0.86  # of a line, where words wrap and some are bold


class MarkedText(NamedTuple):
    text: str
    marks: Sequence[tuple[int, int]]  # where each starts and stops, in order
    footnote: str


class MarkedTextDelegate(QStyledItemDelegate):
    def __init__(self, table: QObject, of_row: Callable[[int], MarkedText], lines: int) -> None:
        super().__init__(table)
        self._of_row, self._lines = of_row, lines

    def height_for(self, text: str, metrics: QFontMetrics, width: int) -> int:
        """Return the height of a cell of this width. A short text takes fewer lines."""
        return (self._lines_for(text, metrics, width - _LEFT - _RIGHT) + 1) * (metrics.lineSpacing() + 2) + 6

    def _lines_for(self, text: str, metrics: QFontMetrics, width: int) -> int:
        return min(1 + int(metrics.horizontalAdvance(text) / max(_FILLED * width, 1)), self._lines)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        area, metrics = option.rect.adjusted(_LEFT, 4, -_RIGHT, -3), option.fontMetrics
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(theme.colours.tint))
        marked = self._of_row(index.row())
        lines = self._lines_for(marked.text, metrics, area.width())
        marked = _fitted(marked, metrics, area.width(), lines)
        text, wrapping = QTextLayout(marked.text, option.font), QTextOption()
        wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        text.setFormats([_picked_out(marked.text, start, stop) for start, stop in marked.marks])
        text.setTextOption(wrapping)
        text.beginLayout()
        for number in range(lines):
            if (laid := text.createLine()).isValid():
                laid.setLineWidth(area.width())
                laid.setPosition(QPointF(0, number * (metrics.lineSpacing() + 2) + metrics.ascent() - laid.ascent()))
        text.endLayout()
        painter.save()
        painter.setPen(QColor(theme.colours.text))
        text.draw(painter, QPointF(area.topLeft()))
        small = QFont(option.font)
        small.setPixelSize(11)
        painter.setFont(small)
        painter.setPen(QColor(theme.colours.muted))
        footnote = painter.fontMetrics().elidedText(marked.footnote, Qt.TextElideMode.ElideRight, area.width())
        painter.drawText(QRect(area), Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextSingleLine, footnote)
        painter.restore()


def _fitted(marked: MarkedText, metrics: QFontMetrics, width: int, lines: int) -> MarkedText:
    """Cut a text that is too long for its lines, at both ends if its first mark would be out of sight."""
    text, room = marked.text, int(_FILLED * width * lines)
    if metrics.horizontalAdvance(text) <= room:
        return marked
    first = marked.marks[0][0] if marked.marks else 0
    before = metrics.elidedText(text[:first], Qt.TextElideMode.ElideLeft, int(width * (lines - 1.25)))
    shown = before + metrics.elidedText(
        text[first:], Qt.TextElideMode.ElideRight, room - metrics.horizontalAdvance(before)
    )
    shift = len(before) - first
    marks = [
        (start + shift, min(stop + shift, len(shown))) for start, stop in marked.marks if start + shift < len(shown)
    ]
    return marked._replace(text=shown, marks=marks)


def _picked_out(text: str, start: int, stop: int) -> QTextLayout.FormatRange:
    mark, style = QTextLayout.FormatRange(), QTextCharFormat()
    style.setForeground(QColor(theme.colours.asked))
    style.setFontWeight(QFont.Weight.Bold)
    mark.start, mark.length, mark.format = _units(text[:start]), _units(text[start:stop]), style
    return mark


def _units(text: str) -> int:
    """Measure a text as Qt does, which counts an emoji as two characters."""
    return len(text.encode("utf-16-le")) // 2

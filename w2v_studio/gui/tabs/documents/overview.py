"""All the themes at a glance, each with its count and its quotations."""

from PySide6.QtCore import QModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QFrame, QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from w2v_studio.analysis.themes.summary import FAIRLY_STEADY, ThemeSummary, summary_listing
from w2v_studio.figures.document_scene import theme_colour
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import column, label, stretching
from w2v_studio.gui.widgets.table_view import Contents, Explained, Index, Table
from w2v_studio.runtime.translation import tr, trn

STEADINESS_TIP = tr(
    "Would other rows like yours give this theme too? The themes were found again in twelve random draws of your rows. "
    "This is how far its typical rows stayed together, and apart from others. Under 50%, take its count as rough."
)
_COUNTS_TIP = tr("The first count is of the rows whose main theme it is. “In all” adds those that also speak of it.")
_MARGIN, _TITLE, _BAR_WIDTH = 12, 26, 64
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop
_MIDDLE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


def describe_count(summary: ThemeSummary) -> str:
    return trn("{count:,} row, {share:.0%}", "{count:,} rows, {share:.0%}", summary.count, share=summary.share)


def summary_contents(summaries: list[ThemeSummary], filtered_by: str = "") -> Contents:
    return Contents.of(summary_listing(summaries, filtered_by))


class _Cards(Table):
    def __init__(self) -> None:
        super().__init__(tr("Theme"), numbers=0, name=tr("Themes"))
        self.summaries: list[ThemeSummary] = []
        self.horizontalHeader().hide()
        self.wrap_rows(5)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.setItemDelegate(_CardDelegate(self))
        self.horizontalHeader().sectionResized.connect(self.resizeRowsToContents)

    def contents(self) -> Contents:
        return summary_contents(self.summaries)


class _CardDelegate(QStyledItemDelegate):
    def __init__(self, table: _Cards) -> None:
        super().__init__(table)
        self._table = table

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        boxes = self._quotation_boxes(index, option.fontMetrics)
        return QSize(100, (boxes[-1][0].bottom() if boxes else _TITLE) + _MARGIN)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        summaries, colours = self._table.summaries, theme.colours
        each, width = summaries[index.row()], option.rect.width()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(colours.tint))
        painter.save()
        painter.translate(option.rect.topLeft())
        painter.setFont(option.font)
        painter.setPen(QColor(colours.text))
        for box, text in self._quotation_boxes(index, option.fontMetrics):
            painter.drawText(box, _WRAPPED, text)

        left = width - _MARGIN - 96
        is_unsteady = each.steadiness is not None and each.steadiness < FAIRLY_STEADY
        painter.setPen(QColor(colours.asked if is_unsteady or each.standing == "proposed" else colours.muted))
        painter.drawText(QRect(left, 6, 96, _TITLE), _MIDDLE | Qt.AlignmentFlag.AlignRight, each.describe_steadiness())
        painter.setPen(QColor(colours.muted))
        if each.mentions > each.count:
            painter.drawText(QRect(left - 90, 6, 100, _TITLE), _MIDDLE, tr("{count:,} in all", count=each.mentions))
        painter.setPen(QColor(colours.text))
        painter.drawText(QRect(left - 200, 6, 110, _TITLE), _MIDDLE, describe_count(each))
        left -= 208 + _BAR_WIDTH
        scale = _BAR_WIDTH / max(max(other.mentions for other in summaries), 1)
        for rows, alpha in ((each.mentions, 90), (each.count, 255)):
            painter.fillRect(
                QRect(left, 15, round(scale * rows), 9), theme.faded(theme_colour(each.number, colours), alpha)
            )
        bold = QFont(option.font)
        bold.setWeight(QFont.Weight.DemiBold)
        painter.setFont(bold)
        name = painter.fontMetrics().elidedText(each.name, Qt.TextElideMode.ElideRight, left - 2 * _MARGIN)
        painter.drawText(QRect(_MARGIN, 6, left - _MARGIN, _TITLE), _MIDDLE, name)
        painter.restore()

    def _quotation_boxes(self, index: Index, metrics: QFontMetrics) -> list[tuple[QRect, str]]:
        boxes, top, width = [], _TITLE + 6, self._table.columnWidth(0) - 2 * _MARGIN
        for quotation in self._table.summaries[index.row()].quotations:
            text = f"“{quotation.text}”"
            height = metrics.boundingRect(QRect(0, 0, width, 0), _WRAPPED, text).height()
            boxes.append((QRect(_MARGIN, top, width, height), text))
            top += height + 3
        return boxes


class Overview(QFrame):
    chosen = Signal(int)  # a theme's number

    def __init__(self) -> None:
        super().__init__()
        self.note, self.cards = label(role="muted", wrap=True), _Cards()
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(stretching(column(4, self.note, self.cards, spacing=6), self.cards))
        self.cards.picked.connect(self._choose)

    def show_themes(self, summaries: list[ThemeSummary], note: str) -> None:
        self.note.setText(note)
        self.cards.setVisible(len(summaries) > 1)
        if summaries is not self.cards.summaries:
            self.cards.show_list([])
            self.cards.summaries = summaries
            self.cards.show_list([(Explained(each.name, _steadiness(each)),) for each in summaries])

    def _choose(self, index: QModelIndex) -> None:
        self.chosen.emit(self.cards.summaries[index.row()].number)


def _steadiness(summary: ThemeSummary) -> str:
    if summary.steadiness is None:
        return _COUNTS_TIP
    return _COUNTS_TIP + " " + tr("Steadiness: {share:.0%}.", share=summary.steadiness) + " " + STEADINESS_TIP

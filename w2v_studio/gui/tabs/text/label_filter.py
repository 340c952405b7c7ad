"""Keeping only the documents with certain labels."""

import math
from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QWidget

from w2v_studio.analysis.groups.grouping import group_names
from w2v_studio.corpus.labels import label_named
from w2v_studio.corpus.request import Request
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.widgets.basics import STRETCH, button, column, label, row
from w2v_studio.gui.widgets.fields import CheckList, Choice
from w2v_studio.runtime.translation import tr

_MOST_LISTED = 500


class LabelFilter(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._state, self._text = studio.state, studio.text
        self._shown: Request | None = None
        self.name = Choice({})
        self.name.setAccessibleName(tr("Label"))
        self.values = CheckList()
        self.values.setAccessibleName(tr("Values to keep"))
        self.typed = QLineEdit()
        self.typed.setAccessibleName(tr("A value or a range"))
        self.active = label(role="small", wrap=True)
        self.apply = button(tr("Keep these"), self._apply)
        self.clear = button(tr("Keep all"), lambda: self._read({}))
        buttons = row(self.apply, self.clear, STRETCH)
        self.setLayout(
            column(
                label(tr("FILTER BY LABEL"), "heading"),
                self.name,
                self.values,
                self.typed,
                buttons,
                self.active,
                spacing=5,
            )
        )
        self.name.activated.connect(self._show_values)
        self.typed.returnPressed.connect(self._apply)
        self._state.corpus_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        corpus, request = self._state.corpus, self._state.request
        if corpus is None or request is None or request is self._shown:
            return
        self._shown, where = request, dict(request.options.where)
        # Labels with a few values are the likeliest filters.
        names = sorted(
            corpus.labels, key=lambda name: corpus.labels[name].variety if corpus.labels[name].variety > 1 else math.inf
        )
        self.name.offer({name: name for name in names}, next(reversed(where), None))
        self.active.setText("; ".join(f"{name}: {', '.join(values)}" for name, values in where.items())[:200])
        self.active.setVisible(bool(where))
        self.clear.setEnabled(bool(where))
        self._show_values()

    def _show_values(self) -> None:
        assert self._state.corpus
        assert self._shown
        kept = dict(self._shown.options.where).get(self.name.chosen(), ())
        shown = label_named(self.name.chosen(), self._state.corpus.labels)
        listed = (group_names(self._state.corpus, self.name.chosen()) if shown.is_dated else shown.values)[
            :_MOST_LISTED
        ]
        example = f"{listed[0]}..{listed[-1]}" if shown.is_dated else "1900..1945"
        self.typed.setPlaceholderText(tr("Or {range}", range=example))
        self.values.offer(listed, kept)
        self.typed.setText(next((value for value in kept if value not in listed), ""))

    def _apply(self) -> None:
        assert self._shown
        values = (*self.values.checked(), *filter(None, [self.typed.text().strip()]))
        self._read(dict(self._shown.options.where) | {self.name.chosen(): values})

    def _read(self, where: dict[str, tuple[str, ...]]) -> None:
        assert self._shown
        filters = tuple((name, values) for name, values in where.items() if values)
        self._text.read(replace(self._shown, options=replace(self._shown.options, where=filters)))

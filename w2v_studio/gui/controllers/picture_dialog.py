"""The dialog in which the user chooses a picture's writing and size, and sees the result."""

import re

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem, QPlainTextEdit, QWidget

from w2v_studio.figures.picture import PIXELS_A_CENTIMETRE, TYPE_SIZES, Adjustment, Picture
from w2v_studio.gui.controllers.dialogs import save_or_cancel
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.widgets.basics import STRETCH, column, frame, label, row, stretching
from w2v_studio.gui.widgets.fields import Form, NumberField
from w2v_studio.runtime.translation import tr

_LANE = "picture preview"
_PREVIEW, _FORM_WIDTH = (660, 520), 360
_CENTIMETRES = (6.0, 60.0)
_MOST_OFFERED = 500


class PictureDialog(QDialog):
    def __init__(self, window: QWidget, studio: Studio, picture: Picture, adjustment: Adjustment | None) -> None:
        super().__init__(window)
        self._studio, self._picture = studio, picture
        picture = picture.adjusted(adjustment)
        lettering, labels = picture.lettering, picture.lettering.labels
        self.setWindowTitle(tr("Title, size and labels"))
        self._pause = QTimer(self, singleShot=True, interval=150)
        self._pause.timeout.connect(self._draw)

        form = Form(label_width=96)
        self.title, self.x_title, self.y_title = map(QLineEdit, (lettering.title, lettering.x_title, lettering.y_title))
        self.caption = QPlainTextEdit(tabChangesFocus=True)
        self.caption.setMaximumHeight(86)
        self.caption.setPlainText(lettering.caption)
        self.sides = [NumberField(*_CENTIMETRES, step=0.5) for _ in picture.size]
        for field, pixels in zip(self.sides, picture.size, strict=True):
            field.show_number(round(pixels / PIXELS_A_CENTIMETRE, 1))
            field.setSuffix(" cm")
            field.valueChanged.connect(lambda: self._pause.start())
        form.add(tr("Title"), self.title, "")
        if picture.has_axes:
            form.add(tr("Horizontal axis"), self.x_title, "")
            form.add(tr("Vertical axis"), self.y_title, "")
        form.add(tr("Caption"), self.caption, "")
        form.add(tr("Width"), self.sides[0], tr("A page's text is about 17 cm wide, and a column 8.5 cm."))
        form.add(tr("Height"), self.sides[1], "")
        self.type_size = NumberField(*TYPE_SIZES, step=0.5, blank=tr("Automatic"))
        self.type_size.automatic = 9
        self.type_size.show_number(picture.type_size or None)
        self.type_size.valueChanged.connect(lambda: self._pause.start())
        form.add(tr("Type size"), self.type_size, tr("In points."))
        for box in (self.title, self.x_title, self.y_title):
            box.setCursorPosition(0)

        self.words, self.labels = QLineEdit(placeholderText=tr("All that fit, or type some")), QListWidget()
        if picture.has_word:
            self.words.setText(", ".join(labels or ()))
            form.add(tr("Labels"), self.words, tr("The only words to label, with commas between."))
        self.labels.setAccessibleName(tr("Labels"))
        for name in picture.offered[:_MOST_OFFERED]:
            item = QListWidgetItem(labels.get(name, name) if labels else name, self.labels)
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            item.setCheckState(Qt.CheckState.Checked if labels is None or name in labels else Qt.CheckState.Unchecked)
        hint = label(tr("Untick a label to leave it out, or double-click to rename it."), "small", wrap=True)
        self.problem, self.preview = label(role="problem", wrap=True), label()
        self.preview.setFixedSize(*_PREVIEW)
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        chooser = (hint, self.labels) if picture.offered else (STRETCH,)
        left = frame(column(form, *chooser, self.problem))
        left.setFixedWidth(_FORM_WIDTH)
        body = row(left, self.preview, spacing=16)
        self.setLayout(stretching(column(body, save_or_cancel(self), margins=(16, 14)), body))

        for each in (self.title, self.x_title, self.y_title, self.caption, self.words):
            each.textChanged.connect(lambda *_: self._pause.start())
        self.labels.itemChanged.connect(lambda _: self._pause.start())
        self.finished.connect(self._end)
        self._draw()

    def picture(self) -> Picture:
        width, height = (round(field.number() * PIXELS_A_CENTIMETRE) for field in self.sides)
        return self._picture.changed(
            (width, height),
            self.type_size.number(),
            title=self.title.text(),
            x_title=self.x_title.text(),
            y_title=self.y_title.text(),
            caption=self.caption.toPlainText(),
            labels=self._chosen_labels(),
        )

    def _typed_words(self) -> list[str]:
        """List the typed words, each in small letters unless the map has it as it was typed."""
        typed = filter(None, re.split(r"[\s,，、;；]+", self.words.text()))
        return [word if self._picture.has_label(word) else word.lower() for word in typed]

    def _chosen_labels(self) -> dict[str, str] | None:
        picture = self._picture
        if words := self._typed_words():
            return {word: word for word in words if picture.has_label(word)}
        items = {name: self.labels.item(at) for at, name in enumerate(picture.offered[:_MOST_OFFERED])}
        ticked = {name: item.text() for name, item in items.items() if item.checkState() == Qt.CheckState.Checked}
        if ticked == {name: name for name in items}:
            return None
        return ticked | {name: name for name in picture.offered[_MOST_OFFERED:]}

    def _draw(self) -> None:
        picture, ratio, tasks = self.picture(), self.devicePixelRatioF(), self._studio.tasks
        scale = ratio * min(_PREVIEW[0] / picture.size[0], _PREVIEW[1] / picture.size[1], 1.5)
        missing = ", ".join(word for word in self._typed_words() if not picture.has_label(word))
        self.problem.setText(missing and tr("Not on this map: {items}.", items=missing))

        def show(image: QImage) -> None:
            image.setDevicePixelRatio(ratio)
            self.preview.setPixmap(QPixmap.fromImage(image))

        job = Job(lambda job: QImage.fromData(tasks.render_picture(picture.svg(), scale, job.report)), show)
        self._studio.jobs.submit(_LANE, job)

    def _end(self) -> None:
        self._pause.stop()
        self._studio.jobs.cancel(_LANE)

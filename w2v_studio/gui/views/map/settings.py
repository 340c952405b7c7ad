"""The settings of the map's method, in a row that opens below its tools."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QPushButton, QSizePolicy, QWidget

from w2v_studio.analysis.maps.projection import LIMITS, MAP_SETTINGS, Method
from w2v_studio.embedding.query_syntax import MAX_QUERY_LENGTH
from w2v_studio.gui.views.map.scheduler import LayoutScheduler
from w2v_studio.gui.widgets.basics import STRETCH, Item, button, frame, label, row
from w2v_studio.gui.widgets.fields import NumberField, number_field
from w2v_studio.runtime.translation import tr
from w2v_studio.training.settings import LIMITS as TRAINING_LIMITS


class MapSettings(QWidget):
    def __init__(self, layouts: LayoutScheduler) -> None:
        super().__init__()
        self._layouts = layouts
        self._shown: object = None
        self.numbers = {name: number_field(MAP_SETTINGS[name]) for name in LIMITS}
        self.components = [NumberField(1, 2 * TRAINING_LIMITS["dim"][1]) for _ in range(2)]
        self.axes = [
            QLineEdit(placeholderText=hint, maxLength=MAX_QUERY_LENGTH)
            for hint in (tr("war - peace"), tr("north - south"))
        ]
        titled = {name: _titled(MAP_SETTINGS[name].title, field) for name, field in self.numbers.items()}
        for field in (*self.numbers.values(), *self.components):
            field.setFixedWidth(74)
            field.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)  # or a row gives it no room
            field.valueChanged.connect(self._store)
        for box in self.axes:
            box.editingFinished.connect(self._store)
        rows: dict[Method, list[Item]] = {
            "umap": [*titled["neighbours"], *titled["min_dist"], STRETCH],
            "pca": [
                *_titled(tr("Component across"), self.components[0]),
                *_titled(tr("and up"), self.components[1]),
                STRETCH,
            ],
            "tsne": [*titled["perplexity"], STRETCH],
            "axes": [*_titled(tr("Across"), self.axes[0]), *_titled(tr("Up"), self.axes[1])],
        }
        self._rows = {method: frame(row(*items)) for method, items in rows.items()}
        self.setLayout(row(*self._rows.values(), margins=(12, 2)))
        layouts.status_changed.connect(self._show)
        self._show()

    def _store(self) -> None:
        self._layouts.set_projection(
            components=tuple(field.number() for field in self.components),
            axes=tuple(box.text() for box in self.axes),
            **{name: field.number() for name, field in self.numbers.items()},
        )

    def _show(self) -> None:
        if (projection := self._layouts.projection) != self._shown:  # else what is being typed would go
            self._shown = projection
            for name, field in self.numbers.items():
                field.show_number(getattr(projection, name))
            for field, box, component, axis in zip(
                self.components, self.axes, projection.components, projection.axes, strict=True
            ):
                field.show_number(component)
                box.setText(axis)
        for method, widget in self._rows.items():
            widget.setVisible(method == self._layouts.projection.method)


def _titled(title: str, field: QWidget) -> list[Item]:
    field.setAccessibleName(title)
    return [label(title, "muted"), field, 6]


def depth_button(clicked: Callable[[], object]) -> QPushButton:
    """Make the button that gives a map a third dimension."""
    tip = tr("3D. Drag to turn the map, and drag with Ctrl to move it.")
    widget = button(tr("3D"), clicked, "tool", tip)
    widget.setCheckable(True)
    widget.setAccessibleName(tr("3D"))
    return widget

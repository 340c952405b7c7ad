"""The step-through's step as formulas, and as NumPy."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.tabs.learn.stepping import Stepping
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import column, label, row, stretching
from w2v_studio.gui.widgets.formulas import Formulas
from w2v_studio.gui.widgets.pages import WhileShown
from w2v_studio.runtime.translation import tr
from w2v_studio.teaching import step_mathematics


class MathematicsView(QWidget):
    def __init__(self, studio: Studio, stepping: Stepping) -> None:
        super().__init__()
        self._studio, self._stepping = studio, stepping
        self.symbols, self.formulas = label(role="muted", wrap=True), Formulas(tr("The mathematics"))
        self.code = QPlainTextEdit(readOnly=True)
        self.code.setAccessibleName(tr("The same step in NumPy"))
        self.code.setProperty("role", "code")
        self.code.setTabChangesFocus(True)
        both = row(self.formulas, self.code, spacing=14)
        both.setStretch(0, 3)
        both.setStretch(1, 2)
        self.setLayout(stretching(column(self.symbols, both), both))
        WhileShown(self, self._typeset, stepping.changed)

    def _typeset(self) -> None:
        """Show the step's three parts together, once its formulas are ready, so that they are never of two steps."""
        if (stepper := self._stepping.stepper) is None:
            return
        titles, formulas = zip(*step_mathematics.formulas(stepper), strict=True)
        symbols, code, ink = step_mathematics.symbols(stepper), step_mathematics.as_numpy(stepper), theme.colours.text

        def show(svgs: list[str]) -> None:
            self.symbols.setText(symbols)
            self.formulas.show_formulas(svgs, titles)
            self.code.setPlainText(code)

        self._studio.jobs.submit("step formulas", Job(lambda _: self._studio.tasks.typeset(formulas, ink), show))

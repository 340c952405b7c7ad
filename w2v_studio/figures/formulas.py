"""Typesetting LaTeX as SVG. The window has another process do it, since it is slow Python."""

from collections.abc import Sequence

from w2v_studio.runtime.errors import SettingsError
from w2v_studio.runtime.translation import tr

LONGEST_FORMULA = 1000  # characters
_SIZE = 17  # pixels


def typeset(formulas: Sequence[str], colour: str) -> list[str]:
    """Draw each formula as paths, so that it needs no font."""
    import ziamath

    ziamath.config.svg2 = False  # Qt reads an earlier SVG
    drawn = []
    for formula in formulas:
        try:
            drawn.append(ziamath.Latex(formula, size=_SIZE, color=colour).svg())
        except Exception as error:  # the parser has no error of its own for bad input
            raise SettingsError(tr("Cannot typeset the formula {formula}", formula=formula[:80])) from error
    return drawn

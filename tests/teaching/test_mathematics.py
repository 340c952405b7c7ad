import re

import numpy as np
import pytest

from w2v_studio.figures import shapes
from w2v_studio.figures.colours import LIGHT
from w2v_studio.figures.formulas import typeset
from w2v_studio.runtime.errors import SettingsError
from w2v_studio.teaching.step_mathematics import as_numpy, formulas
from w2v_studio.teaching.step_pictures import draw_matrices
from w2v_studio.teaching.steps import Stepper, toy_text
from w2v_studio.training.settings import Settings


def stepper_of(arch="skipgram", objective="negative"):
    settings = Settings(arch, objective=objective, dim=2, window=3, lr=0.3, sample=0.0, epochs=1, threads=1)
    stepper = Stepper([line.split() for line in toy_text().splitlines()], settings)
    for _ in range(150):
        stepper.forward()
    return stepper


def result_of(formula):
    return [float(number) for number in re.findall(r"-?\d+\.\d+", formula.latex.rpartition("=")[2])]


@pytest.mark.parametrize("arch", ["skipgram", "cbow"])
@pytest.mark.parametrize("objective", ["negative", "hierarchical", "softmax"])
def test_the_script_and_the_formulas_give_the_steps_own_numbers(arch, objective):
    stepper = stepper_of(arch, objective)
    for _ in range(40):
        stepper.forward()
        step, example, script = stepper.step, stepper.step.example, {}
        exec(as_numpy(stepper), script)
        assert script["loss"] == pytest.approx(step.losses.sum(), abs=2e-3)
        both = zip(stepper.matrices(False), stepper.matrices(True), strict=True)
        for (before, after), rows, name in zip(both, (example.inputs, example.outputs), "WU", strict=True):
            np.add.at(before, rows, script[name] - before[rows])
            np.testing.assert_allclose(before, after, atol=2e-3)
        shown = formulas(stepper)
        assert result_of(shown[0]) == pytest.approx([script["p"][0]], abs=0.006)
        assert result_of(shown[2]) == pytest.approx([script["loss"]], abs=0.007)
        assert result_of(shown[-3]) == pytest.approx(stepper.output[example.outputs[0]], abs=0.006)
        assert result_of(shown[-1]) == pytest.approx(stepper.input[example.inputs[0]], abs=0.006)
    assert all("<path" in svg for svg in typeset([each.latex for each in shown], "#000000"))


def test_negative_numbers_stand_in_the_matrices_of_a_small_presented_window():
    stepper = stepper_of()
    drawn = draw_matrices(stepper, False, LIGHT, (236, 300), shapes.estimate_width)
    numbers = [each.text for each in drawn if isinstance(each, shapes.Text) and re.fullmatch(r"-?\d*\.\d+", each.text)]
    assert len(numbers) == 2 * (1 + len(set(stepper.step.example.outputs)))
    assert any(number.startswith("-") for number in numbers)


@pytest.mark.parametrize("formula", [r"\frac{a", "{" * 400 + "}" * 400, ""])
def test_a_formula_that_cannot_be_typeset_is_named(formula):
    with pytest.raises(SettingsError, match="Cannot typeset"):
        typeset([formula], "#000000")

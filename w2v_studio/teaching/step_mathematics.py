"""One step as formulas with its numbers put in, and as a few lines of NumPy."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.runtime.translation import tr
from w2v_studio.teaching.step_pictures import matrix_names, output_name
from w2v_studio.teaching.steps import Stepper

_SHOWN_NUMBERS, _SHOWN_TERMS = 2, 3


class Formula(NamedTuple):
    title: str
    latex: str  # it holds only symbols and numbers, and none of the user's words


def symbols(stepper: Stepper) -> str:
    """Say what the letters of the formulas stand for in this step."""
    example, (input_name, _) = stepper.step.example, matrix_names(stepper)
    words = ", ".join(stepper.words[row] for row in example.inputs)
    if len(example.inputs) > 1:
        source = tr("v is the mean of the vectors of “{words}”, and w the first of them.", words=words)
    else:
        source = tr("v is the {matrix} vector of “{words}”.", matrix=input_name.lower(), words=words)
    outputs = tr(
        "u₁, u₂… are the output rows, from “{first}” on. y is 1 for yes and 0 for no, and η is the rate.",
        first=output_name(stepper, example.outputs[0]),
    )
    return f"{source} {outputs}"


def formulas(stepper: Stepper) -> list[Formula]:
    step, rate, example = stepper.step, stepper.settings.lr, stepper.step.example
    (inputs, outputs), slopes = step.before, -step.errors
    hidden, dot, chance = inputs.mean(axis=0), step.dots[0], step.chances[0]
    for_output, for_input = slopes[0] * hidden, slopes @ outputs
    if stepper.settings.objective == "softmax":
        softmax = r"p_1 = \frac{e^{u_1 \cdot v}}{\sum_j e^{u_j \cdot v}}"
        total = np.exp(step.dots).sum()
        chances = Formula("Softmax", rf"{softmax} = \frac{{e^{{{dot:z.2f}}}}}{{{total:.2f}}} = {chance:.2f}")
        objective = rf"L = -\ln p_1 & -\ln {chance:.2f} = {step.losses.sum():.2f}"
    else:
        sigmoid = (
            rf"p_1 = \sigma(u_1 \cdot v) = \frac{{1}}{{1 + e^{{-u_1 \cdot v}}}} = \frac{{1}}{{1 + e^{{{-dot:z.2f}}}}}"
        )
        chances = Formula("Sigmoid", f"{sigmoid} = {chance:.2f}")
        terms = " + ".join(_first(step.losses, _SHOWN_TERMS))
        objective = rf"L = -\sum_j [y_j \ln p_j + (1 - y_j) \ln (1 - p_j)] & {terms} = {step.losses.sum():.2f}"
    name, times = "w" if len(inputs) > 1 else "v", example.inputs.count(example.inputs[0])
    numbers = rf"({chance:.2f} - {example.labels[0]})\,{_vector(hidden)} = {_vector(for_output)}"
    return [
        chances,
        *_two_lines(tr("Objective"), objective),
        *_two_lines(tr("Gradient"), rf"\partial L / \partial u_1 = (p_1 - y_1)\,v & {numbers}"),
        Formula("", rf"\partial L / \partial v = \textstyle\sum_j (p_j - y_j)\,u_j = {_vector(for_input)}"),
        *_two_lines(tr("Update"), _update("u_1", "u_1", 1, outputs[0], rate, for_output)),
        *_two_lines("", _update(name, "v", times, inputs[0], rate, for_input)),
    ]


def as_numpy(stepper: Stepper) -> str:
    """Write the step as a script that runs by itself, and ends with the new rows in W and U."""
    step, is_softmax = stepper.step, stepper.settings.objective == "softmax"
    lines = [
        "import numpy as np",
        f"W = np.array({_matrix(step.before[0])})",
        f"U = np.array({_matrix(step.before[1])})",
        f"y = np.array({step.example.labels})",
        "",
        "v = W.mean(axis=0)",
        "p = np.exp(U @ v) / np.exp(U @ v).sum()" if is_softmax else "p = 1 / (1 + np.exp(-U @ v))",
        "loss = -np.log(p[0])" if is_softmax else "loss = -np.log(np.where(y, p, 1 - p)).sum()",
        f"W = W - {stepper.settings.lr:g} * (p - y) @ U",
        f"U = U - {stepper.settings.lr:g} * np.outer(p - y, v)",
    ]
    if any(len(set(rows)) < len(rows) for rows in (step.example.inputs, step.example.outputs)):
        lines.append("# " + tr("A word that stands twice here gets both changes."))
    return "\n".join(lines)


def _two_lines(title: str, latex: str) -> list[Formula]:
    """Put a rule on one line and its numbers, which follow an ampersand, on the next."""
    rule, numbers = latex.split(" & ")
    return [Formula(title, rule), Formula("", rf"\quad = {numbers}")]


def _update(
    name: str, by: str, times: int, before: NDArray[np.floating], rate: float, slope: NDArray[np.floating]
) -> str:
    """Spell an update. A word that is in the window several times is moved so many times."""
    factor, after = "" if times == 1 else times, before - times * rate * slope
    rule = rf"{name} \leftarrow {name} - {factor}\eta\,\partial L / \partial {by}"
    digits = 3 if 0 < np.abs(after - before).max() < 0.01 else 2  # or the first steps would seem to change nothing
    return (
        rf"{rule} & {_vector(before, digits)} - {times * rate:g}\,{_vector(slope, digits)} = {_vector(after, digits)}"
    )


def _vector(numbers: NDArray[np.floating], digits: int = 2) -> str:
    return "(" + ", ".join(f"{{{each}}}" for each in _first(numbers, _SHOWN_NUMBERS, digits)) + ")"


def _first(numbers: NDArray[np.floating], count: int, digits: int = 2) -> Iterable[str]:
    return [f"{number:z.{digits}f}" for number in numbers[:count]] + [r"\ldots"] * (len(numbers) > count)


def _matrix(rows: NDArray[np.floating]) -> str:
    lines = ("[" + ", ".join(f"{number:z.4f}" for number in row) + "]" for row in rows)
    return "[" + ",\n              ".join(lines) + "]"

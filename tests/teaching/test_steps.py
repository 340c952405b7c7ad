from functools import partial

import numpy as np
import pytest
from numba import njit

from w2v_studio.figures.colours import LIGHT
from w2v_studio.figures.shapes import Text, estimate_width
from w2v_studio.runtime.errors import SettingsError
from w2v_studio.teaching import step_pictures
from w2v_studio.teaching.steps import Stepper, toy_text
from w2v_studio.training.kernels import ring
from w2v_studio.training.kernels.arrays import Window
from w2v_studio.training.kernels.windows import learn_window
from w2v_studio.training.settings import Settings
from w2v_studio.training.text import TrainingText
from w2v_studio.training.trainer import Trainer

SENTENCES = [line.split() for line in toy_text().splitlines()]


def stepper(arch="skipgram", objective="negative", sentences=SENTENCES, **changes):
    numbers = {"dim": 2, "window": 2, "sample": 0.02, "epochs": 1, "lr": 0.2, "threads": 1} | changes
    return Stepper(sentences, Settings(arch, objective=objective, **numbers))


def kernel_for(shape):
    @njit
    def step(sampling, weights, window, scratch):
        if shape.is_tree:
            ring.draw_outputs(shape, sampling, np.uint64(0), 0, scratch)
        learn_window(shape, sampling, weights, window, scratch)

    return step


@pytest.mark.parametrize(
    ("arch", "objective"),
    [("skipgram", "negative"), ("cbow", "negative"), ("skipgram", "hierarchical"), ("cbow", "softmax")],
)
def test_each_step_equals_the_kernels(arch, objective):
    own = stepper(arch, objective)
    counts = np.array([toy_text().split().count(word) for word in own.words])
    trainer = Trainer(TrainingText(np.zeros(9, np.int32), counts, counts), own.settings)
    scratch, kernel_step = trainer.scratch[0], kernel_for(trainer.shape)
    for _ in range(300):
        for theirs, ours in zip(trainer.matrices(), (own.input, own.output), strict=True):
            theirs[:] = ours
        own.forward()
        example = own.step.example
        scratch.kept[: 1 + len(example.inputs)], scratch.loss[:] = [example.target, *example.inputs], (0, 1)
        if objective == "negative":
            scratch.signs[:], size = 0, len(example.outputs)
            scratch.outputs[:size], scratch.signs[:size] = (
                np.array(example.outputs) * 16,
                np.array(example.labels) * 2 - 1,
            )
        kernel_step(trainer.sampling, trainer.weights, Window(0, 0, 0, 1 + len(example.inputs), 0.2), scratch)
        np.testing.assert_allclose(trainer.matrices(), [own.input, own.output], atol=1e-4)
        assert scratch.loss[0] - np.log(scratch.loss[1]) == pytest.approx(own.step.losses.sum(), abs=1e-3)
    assert np.abs(own.output).max() > 1


def test_a_center_predicts_each_word_of_its_window_and_skipped_words_close_up():
    own, examples = stepper(sentences=[list("abacadae")], sample=0.03), []
    for _ in range(400):
        examples.append(own.step.example)
        own.forward()
    for each in examples:
        kept = np.flatnonzero(each.is_kept).tolist()
        assert {abs(kept.index(place) - kept.index(each.center)) for place in each.window} <= {1, 2}
        assert (each.inputs, each.target) == ([each.sentence[each.center]], each.sentence[each.contexts[0]])
        same = [other.contexts[0] for other in examples if (other.epoch, other.center) == (each.epoch, each.center)]
        assert same == each.window or each.epoch == examples[-1].epoch
    assert any(abs(each.contexts[0] - each.center) > 2 for each in examples)


def test_back_undoes_exactly_and_forward_repeats():
    own, seen = stepper("cbow"), []
    for _ in range(40):
        seen.append(np.array([own.input, own.output]))
        own.forward()
    for _ in range(60):
        own.back()
    for matrices in seen:
        assert np.array_equal(matrices, [own.input, own.output])
        own.forward()


@pytest.mark.parametrize("objective", ["negative", "hierarchical", "softmax"])
def test_the_pictures_name_the_steps_rows_among_many_words(objective):
    own = stepper(objective=objective, sentences=[[f"w{n}" for n in range(200)]])
    for _ in range(500):
        own.forward()
    center, target = own.words[own.step.example.inputs[0]], own.words[own.step.example.target]
    pictures = {
        partial(step_pictures.draw_sentence, own): center,
        partial(step_pictures.draw_outputs, own): target,
        partial(step_pictures.draw_matrices, own, False): center,
        partial(step_pictures.draw_plane, own): f"{center} (center)",
    }
    for draw, word in pictures.items():
        drawn = draw(LIGHT, (400, 300), estimate_width)
        assert word in [shape.text for shape in drawn if isinstance(shape, Text) and 0 <= shape.pixel[0] < 400]


def test_too_little_too_much_and_a_runaway_are_refused():
    for sentences, reason in (([], "at least one"), ([["a"], ["b"]], "at least one"), ([["a", "b"] * 1001], "2,002")):
        with pytest.raises(SettingsError, match=reason):
            stepper(sentences=sentences)
    own = stepper(lr=2.0)
    with pytest.raises(SettingsError, match="run away"):
        [own.forward() for _ in range(5000)]

"""word2vec one example at a time, in the textbook's order and with every number kept. Tests hold it to the kernel."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from w2v_studio.embedding.embedding import Matrix
from w2v_studio.runtime import translation
from w2v_studio.runtime.errors import SettingsError
from w2v_studio.runtime.resources import resource_path
from w2v_studio.runtime.translation import tr
from w2v_studio.training.learner import randomise
from w2v_studio.training.sampling import keep_probabilities, noise_weights
from w2v_studio.training.settings import Settings
from w2v_studio.training.tree import Tree

MOST_WORDS, MOST_TOKENS, MOST_CHARACTERS = 200, 2000, 20_000
REMEMBERED = 5000  # steps that Back can undo
_LARGEST = 1e4  # a number of a vector, past which the run has diverged

Numbers = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Example:
    epoch: int
    sentence: list[int]  # its words' rows
    is_kept: NDArray[np.bool_]  # by subsampling
    center: int  # these three are places in the sentence
    window: list[int]
    contexts: list[int]  # that take part: one in skip-gram, and the whole window in CBOW
    inputs: list[int]  # rows of the input matrix, whose mean predicts
    target: int  # the word to predict
    outputs: list[int]  # rows of the output matrix
    labels: list[int]  # for each: 1 for yes, 0 for no


@dataclass(frozen=True, eq=False)
class Step:
    number: int
    example: Example
    dots: Numbers
    chances: Numbers  # the sigmoid of each, or their softmax
    errors: Numbers  # label less chance
    losses: Numbers
    before: tuple[Matrix, Matrix]  # the example's input and output rows


def toy_text() -> str:
    return resource_path(f"lessons/toy-{translation.language}.txt").read_text(encoding="utf-8")


class Stepper:
    """`step` is the latest, and the matrices stand as it left them. The rate stays the same all the way."""

    def __init__(self, sentences: Sequence[Sequence[str]], settings: Settings) -> None:
        counted = Counter(word for sentence in sentences for word in sentence)
        if len(counted) > MOST_WORDS or counted.total() > MOST_TOKENS:
            raise SettingsError(
                tr(
                    "The step-through takes up to {tokens:,} tokens of {most_words} different words. These "
                    "sentences have {written:,} of {count:,}.",
                    tokens=MOST_TOKENS,
                    most_words=MOST_WORDS,
                    written=counted.total(),
                    count=len(counted),
                )
            )
        if len(counted) < 2 or max(map(len, sentences)) < 2:
            raise SettingsError(tr("Write at least one sentence of two different words."))
        self.settings, self.words = settings, [word for word, _ in counted.most_common()]
        counts, self._random = np.array([counted[word] for word in self.words]), np.random.default_rng(settings.seed)
        self._sentences = [[self.words.index(word) for word in sentence] for sentence in sentences if sentence]
        self._keep, weights = keep_probabilities(counts, settings.sample), noise_weights(counts, settings.exponent)
        self.noise, self.tree = weights / weights.sum(), Tree.of(counts)
        self.input, self.output = np.zeros((2, len(counts), settings.dim), np.float32)
        randomise(self.input, self._random)
        self._examples, self._undone = self._draw_examples(), list[Example]()
        self.history = deque([self._learn(next(self._examples), 1)], REMEMBERED)

    @property
    def step(self) -> Step:
        return self.history[-1]

    def matrices(self, is_after: bool) -> tuple[Matrix, Matrix]:
        """Return the input and the output matrix, as the latest step found them or as it left them."""
        inputs, outputs, step = self.input.copy(), self.output.copy(), self.step
        if not is_after:
            inputs[step.example.inputs], outputs[step.example.outputs] = step.before
        return inputs, outputs

    def forward(self) -> None:
        if max(np.abs(self.input).max(), np.abs(self.output).max()) > _LARGEST:
            raise SettingsError(tr("The vectors have run away at a rate of {lr:g}. Lower it.", lr=self.settings.lr))
        self.history.append(
            self._learn(self._undone.pop() if self._undone else next(self._examples), self.step.number + 1)
        )

    def back(self) -> None:
        if len(self.history) > 1:
            step = self.history.pop()
            self.input[step.example.inputs], self.output[step.example.outputs] = step.before
            self._undone.append(step.example)

    def _learn(self, example: Example, number: int) -> Step:
        inputs, outputs = before = self.input[example.inputs], self.output[example.outputs]
        hidden, labels = inputs.mean(axis=0, dtype=np.float64), np.array(example.labels)
        dots = outputs @ hidden
        if self.settings.objective == "softmax":
            logs = dots - np.logaddexp.reduce(dots)
            losses = -logs * labels
        else:
            logs, losses = -np.logaddexp(0, -dots), np.logaddexp(0, dots * (1 - 2 * labels))
        errors = labels - np.exp(logs)
        np.add.at(self.input, example.inputs, self.settings.lr * errors @ outputs)
        np.add.at(self.output, example.outputs, self.settings.lr * np.outer(errors, hidden))
        return Step(number, example, dots, np.exp(logs), errors, losses, before)

    def _draw_examples(self) -> Iterator[Example]:
        for epoch in count(1):
            for sentence in self._sentences:
                is_kept = self._random.random(len(sentence)) < self._keep[sentence]
                kept = np.flatnonzero(is_kept).tolist()
                for at, center in enumerate(kept):
                    reach = int(self._random.integers(1, self.settings.window + 1))
                    window = kept[max(at - reach, 0) : at] + kept[at + 1 : at + 1 + reach]
                    is_cbow = self.settings.arch == "cbow"
                    for contexts in filter(None, [window] if is_cbow else ([place] for place in window)):
                        sources, [goal] = (contexts, [center]) if is_cbow else ([center], contexts)
                        inputs, target = [sentence[place] for place in sources], sentence[goal]
                        yield Example(
                            epoch, sentence, is_kept, center, window, contexts, inputs, target, *self._outputs(target)
                        )

    def _outputs(self, target: int) -> tuple[list[int], list[int]]:
        if self.settings.objective == "hierarchical":
            path = list(self.tree.climb(np.array([target])))[::-1]
            return [int(nodes[0]) for _, nodes, _ in path], [int(signs[0] > 0) for _, _, signs in path]
        is_full = self.settings.objective == "softmax"
        others = (
            range(len(self.words))
            if is_full
            else self._random.choice(len(self.words), self.settings.negative, p=self.noise)
        )
        rows = [target, *(int(row) for row in others if row != target)]
        return rows, [1] + [0] * (len(rows) - 1)

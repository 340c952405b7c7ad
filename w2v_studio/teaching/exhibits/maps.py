"""A map of a run's words."""

from dataclasses import replace

import numpy as np

from w2v_studio.analysis.maps.projection import Projection
from w2v_studio.analysis.maps.word_names import informative_test
from w2v_studio.embedding.neighbours import nearest
from w2v_studio.embedding.query import resolve_in, words_of
from w2v_studio.figures.colouring import Colouring
from w2v_studio.figures.colours import Colours
from w2v_studio.figures.scene import Scene, analogy_arrows, marked_rows, marks_of, scene_of
from w2v_studio.runtime.translation import tr
from w2v_studio.teaching.exhibits.exhibit import Exhibit, Map
from w2v_studio.teaching.lab import Lab
from w2v_studio.workflows.maps import mapper_for

_COMMONEST, _NEAREST, _MARKED = 300, 24, 5


def word_map(lab: Lab, *, run: str, words: str = "", query: str = "", dimensions: int = 2) -> Exhibit:
    """Map some words by PCA: those that are named, those around a query, or else the commonest informative ones."""
    trial = lab.trial(run)
    space, vocabulary = trial.space, trial.space.vocabulary
    resolved = resolve_in(space.embedding, query, lab.cut) if query.strip() else None
    near = nearest(space, resolved, _NEAREST) if resolved else []
    marked = marked_rows(vocabulary, resolved, near[:_MARKED]) if resolved else []
    named = words_of(words, vocabulary, lab.cut) if words.strip() else [word for word, _ in near]
    named = named or list(filter(informative_test(vocabulary), vocabulary.words[: 10 * _COMMONEST]))[:_COMMONEST]
    rows = np.union1d(vocabulary.rows_of(named or vocabulary.words[:_COMMONEST]), np.array(marked, np.intp))
    layout = mapper_for(space, rows, Projection("pca", dimensions), lab.tasks, lab.report).whole()
    marks = marks_of(layout, resolved, marked, space.unit(marked)) if resolved else []
    arrows = analogy_arrows(vocabulary, resolved, marks) if resolved else []

    def scene(colours: Colours) -> Scene:
        plain = Colouring(np.zeros(0, np.uint8), (colours.accent,))
        return replace(scene_of(layout, plain), marks=marks, arrows=arrows, titles=())

    trained_on = tr("Trained on {name}.", name=trial.source)
    return Exhibit(trial.title, Map(scene), f"{trained_on} {layout.describe()}")

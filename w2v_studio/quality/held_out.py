"""How well a model predicts text that it never saw, on a scale that no setting changes."""

import numpy as np

from w2v_studio.analysis import intervals
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.pieces import Pieces
from w2v_studio.embedding.embedding import Embedding
from w2v_studio.runtime.errors import SettingsError
from w2v_studio.runtime.translation import tr
from w2v_studio.training.sampling import keep_probabilities
from w2v_studio.training.tree import Tree

_SHARE = 0.1  # of the pieces
_MOST_TOKENS, _MOST_PAIRS, _FEWEST_PAIRS = 1_000_000, 100_000, 50
_REACH = 2
_THINNING = 1e-3  # so that pairs with the commonest words do not decide it


class HeldOut:
    """Pairs of words that stand close in the held-out part, each against the same word with another pair's partner.

    Both have the same frequencies, so a model that knows only those gets half of them right.
    """

    def __init__(self, corpus: Corpus, seed: int) -> None:
        pieces, random = Pieces(corpus), np.random.default_rng(seed)
        is_held = random.random(len(pieces)) < min(_SHARE, _MOST_TOKENS / len(corpus.ids))
        self.training_ids, held = pieces.take(~is_held), pieces.take(is_held)
        held = held[held < corpus.kept_words]
        pairs = np.concatenate([np.column_stack([held[:-gap], held[gap:]]) for gap in range(1, _REACH + 1)])
        chances = np.append(keep_probabilities(corpus.kept_counts, _THINNING), 0)[pairs].prod(axis=1)
        self._words, self._partners = random.permutation(pairs[random.random(len(pairs)) < chances])[:_MOST_PAIRS].T
        self._strangers = random.permutation(self._partners)
        if len(self._words) < _FEWEST_PAIRS:
            raise SettingsError(tr("{name} is too small to hold a part of it out. Add more text.", name=corpus.name))

    def score(self, embedding: Embedding) -> intervals.Estimate:
        """Return the share of pairs whose true partner has the greater score: a dot product, or a path's chance."""
        differ = self._partners != self._strangers
        words, partners, strangers = (each[differ] for each in (self._words, self._partners, self._strangers))
        hidden, counts = embedding.input[words], embedding.vocabulary.counts
        if embedding.has_output:
            margins = np.einsum("ij,ij->i", hidden, embedding.output[partners] - embedding.output[strangers])
        else:
            tree = Tree.of(counts)
            true, other = (
                tree.log_chances(embedding.output, hidden, rows) - np.log(counts[rows])
                for rows in (partners, strangers)
            )
            margins = true - other
        return intervals.share(margins > 0, words)

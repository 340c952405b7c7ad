"""Groups of words, by spherical k-means, named after their typical members."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.k_means import centres_of, converged, initial_centres, silhouette
from w2v_studio.embedding.space import Space, unit_rows

MOST_CLUSTERS = 9  # as many colours as can be told apart
_FITTED_WORDS = 3000  # the commonest
_CLEAR_SILHOUETTE = 0.25  # real vocabularies stay below it: their groups shade into each other
_BLOCK = 50_000
_NAMING_WORDS = 3

Members = NDArray[np.uint8]


@dataclass(frozen=True, eq=False)
class Clusters:
    members: Members  # each word's cluster
    names: list[str]


def find_clusters(space: Space, rows: NDArray[np.intp], previous: Clusters | None = None) -> Clusters:
    """Find as many clusters as stand clearly apart or, where none do, as there are colours.

    They can go on from `previous`.
    """
    core = space.unit(rows[:_FITTED_WORDS])
    origin = core.mean(axis=0)  # what all these words share tells none of them apart
    core = unit_rows(core - origin)
    if previous:
        centres = converged(core, centres_of(core, previous.members[: len(core)], len(previous.names)))
    else:
        counts = range(2, min(MOST_CLUSTERS, len(core) // 3) + 1)
        tries = [converged(core, initial_centres(core, count)) for count in counts]
        fits = [silhouette(core, centres) for centres in tries]
        centres = tries[int(np.argmax(fits)) if max(fits) > _CLEAR_SILHOUETTE else -1] if tries else core[:1]
    blocks = (space.unit(rows[start : start + _BLOCK]) - origin for start in range(0, len(rows), _BLOCK))
    members = np.concatenate([(block @ centres.T).argmax(axis=1) for block in blocks]).astype(np.uint8)
    # Of two words equally near the centre, the commoner one names it better.
    typicality = core @ centres.T - 0.03 * np.log(100 + np.arange(len(core)))[:, None]
    names = []
    for cluster in range(len(centres)):
        own = np.flatnonzero(members[: len(core)] == cluster)
        typical = own[np.argsort(-typicality[own, cluster])[:_NAMING_WORDS]]
        names.append(", ".join(space.vocabulary.words[row] for row in rows[typical]))
    return Clusters(members, names)

"""t-SNE. The window keeps it in another process: scikit-learn is slow to import."""

import numpy as np
from sklearn.manifold import TSNE

from w2v_studio.analysis.maps.layout import Points
from w2v_studio.analysis.maps.projection import Projection
from w2v_studio.embedding.embedding import Matrix
from w2v_studio.runtime.progress import Report


def tsne_points(unit: Matrix, start: Points, projection: Projection, report: Report) -> Points:
    report(0, 0)
    model = TSNE(
        start.shape[1],
        perplexity=min(projection.perplexity, (len(unit) - 1) / 3),
        init=start * np.float32(1e-4),  # as small as the library's own start
        max_iter=600,
        random_state=0,
    )
    return model.fit_transform(unit)  # between unit vectors, distance ranks as the cosine does

from itertools import combinations

import numpy as np
import pytest

from w2v_studio.figures.labels import place_labels, without_collisions


@pytest.mark.parametrize("seed", range(5))
def test_labels_stay_inside_and_never_overlap(seed):
    random = np.random.default_rng(seed)
    pixels, widths = random.uniform(-50, 450, (900, 2)), random.uniform(10, 80, 900)
    labels = place_labels(pixels, widths.__getitem__, 15, (400, 300), insistent=10)
    corners = [(low := pixels[point] + (dx, dy), low + np.array([widths[point], 15])) for point, dx, dy in labels]
    assert len(labels) > 30
    assert all((low >= 0).all() and (high <= (400, 300)).all() for low, high in corners)
    assert not any((a[0] < b[1]).all() and (b[0] < a[1]).all() for a, b in combinations(corners, 2))


def test_the_important_win_and_the_insistent_move_aside():
    pixels = np.full((8, 2), 150.0)
    assert [label.point for label in place_labels(pixels, lambda _: 40, 15, (300, 300))] == [0]
    labels = place_labels(pixels, lambda _: 40, 15, (300, 300), insistent=6)
    assert [label.point for label in labels] == list(range(6))


def test_labels_that_meet_on_the_way_give_way():
    apart = np.array([[50.0, 50], [150, 50], [50, 150]])
    labels = place_labels(apart, lambda _: 40, 15, (300, 300))
    assert without_collisions(labels, apart, [40] * 3, 15) == labels
    assert without_collisions(labels, apart * (0.1, 1), [40] * 3, 15) == [labels[0], labels[2]]

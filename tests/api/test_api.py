import subprocess
import sys

import numpy as np
import pytest

import w2v_studio as w2v
from w2v_studio.analysis.maps.mapper import Mapper
from w2v_studio.analysis.maps.projection import Projection
from w2v_studio.embedding.point_set import word_points
from w2v_studio.training import automatic

COUNTRIES = set(
    "austria belgium brazil britain china denmark england germany holland italy japan mexico naples netherlands "
    "norway portugal prussia russia sardinia spain sweden switzerland".split()
)


def test_the_sample_knows_countries_with_default_settings(sample, sample_model):
    assert sum(word in COUNTRIES for word, _ in sample_model.neighbours("france")) >= 6
    assert "spain" in dict(sample_model.neighbours("france - french + spanish", 3))
    found = 0
    for seed in range(1, 6):
        model = w2v.train(sample, seed=seed, blend=False)
        assert sum(word in COUNTRIES for word, _ in model.neighbours("france")) >= 6
        found += "spain" in [word for word, _ in model.neighbours("france - french + spanish", 3)]
    assert found >= 4
    assert {"cold", "ii", "1812"} <= {word for word, _ in model.contexts("war", 15)}


def test_training_takes_all_cores_by_default(topics, monkeypatch):
    monkeypatch.setattr(automatic, "usable_cores", lambda: 3)
    assert w2v.train(topics, epochs=1).settings.threads == 3


def test_the_map_of_the_blend_follows_on_from_that_of_the_watched_run(speeches_model):
    rows = np.arange(len(speeches_model))
    own, blend = (Mapper(word_points(speeches_model.space(name)), rows, Projection()) for name in ("input", "blend"))
    before = own.first()
    followed, anew = (
        np.linalg.norm(blend.first(before, following).points - before.points, axis=1).mean()
        for following in (True, False)
    )
    assert followed < anew / 2


def test_umap_of_the_whole_sample_keeps_far_more_neighbours_than_pca(sample_model):
    umap, pca = sample_model.map(), sample_model.map("pca")
    assert umap.layout.fitted == len(umap.words) == len(sample_model) > 9000
    assert np.isfinite(umap.points).all()
    assert umap.preserved > max(0.1, 5 * pca.preserved)
    distances = np.linalg.norm(umap.points - umap.points[umap.words.index("france")], axis=1)
    assert len(COUNTRIES & {umap.words[row] for row in np.argsort(distances)[:100]}) >= 12


def test_the_default_space_is_the_input_less_its_mean(model):
    row, inputs = model.words.index("fruit1"), model.embedding.input
    np.testing.assert_allclose(model.vector("Fruit1"), inputs[row] - inputs.mean(axis=0), atol=1e-6)
    np.testing.assert_array_equal(model.vector("fruit1", postprocess="none"), inputs[row])


def test_under_cbow_the_center_vectors_are_the_outputs(topics):
    model = w2v.train(topics, arch="cbow", epochs=1)
    assert model.space("center", "none").vectors is model.embedding.output


def test_ctrl_c_hands_over_the_last_checkpoint(topics):
    def interrupt(progress):
        raise KeyboardInterrupt

    with pytest.raises(w2v.TrainingInterrupted) as caught:
        w2v.train(topics, epochs=100_000, on_progress=interrupt)
    assert caught.value.model.words == topics.vocabulary.words


def test_a_script_needs_no_main_guard_and_loads_no_qt(write, topics_path):
    script = f"""
import sys
import w2v_studio as w2v
from w2v_studio.cli.main import main
print(w2v.train({str(topics_path)!r}, sample=0, epochs=5).neighbours("metal1")[0].word[:5])
print([name for name in ("PySide6", "umap", "pandas") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, write("script.py", script)], text=True).split() == ["metal", "[]"]


def test_every_public_name_loads():
    assert all(callable(getattr(w2v, name)) for name in w2v.__all__)

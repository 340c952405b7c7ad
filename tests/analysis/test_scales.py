"""Scales: the scores of words and rows, the checks of a scale, and the association test."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import w2v_studio as w2v
from tests.answers import answers
from tests.helpers import gensim

FRUIT, METAL = [f"fruit{n}" for n in range(1, 13)], [f"metal{n}" for n in range(1, 13)]
PRAISE, BLAME = "wonderful superb lovely delightful".split(), "awful horrible dreadful lousy".split()


@pytest.fixture
def opinions(answered):
    """Answers whose stars show in their words of opinion, with a model that lacks those words."""
    random = np.random.default_rng(0)
    stars = random.integers(1, 6, 400)
    said = [
        " ".join(random.choice(PRAISE if random.random() < (own - 1) / 4 else BLAME) for _ in range(2)) for own in stars
    ]
    texts = [f"{text} It was {words}." for (_, text), words in zip(answers(400), said, strict=True)]
    frame = pd.DataFrame(
        {"text": [*texts, "not wonderful", "wonderful", "nothing but wonderful", "!!!"], "stars": [*stars, 1, 5, 5, 3]}
    )
    corpus = w2v.read_corpus(frame)
    return frame, w2v.scale(answered[0], "bad, terrible, poor", "good, excellent, great", corpus=corpus)


def test_a_words_score_is_its_cosine_with_the_axis(model):
    gensim("models")
    scale, keyed = w2v.scale(model, FRUIT[:3], METAL[:3]), model.to_gensim()
    expected = dict(keyed.most_similar(METAL[:3], FRUIT[:3], topn=len(model)))
    found = scale.to_frame().set_index("word")["score"]
    assert len(found) == len(model)
    assert found[list(expected)].tolist() == pytest.approx(list(expected.values()), abs=1e-5)
    assert scale["METAL7"] > 0.3 > -0.3 > scale["fruit7"]
    assert [{word[:5] for word in scale.suggest(end, 5)} for end in ("low", "high")] == [{"fruit"}, {"metal"}]


def test_pairs_that_agree_are_told_from_those_that_do_not(sample_model):
    good = w2v.scale(sample_model, "he, his, man, father", "she, her, woman, mother")
    bad = w2v.scale(sample_model, "he, treaty, cotton, naval", "tariff, schools, moon, zzzz")
    assert good.agreement > good.agreement_by_chance > 0
    assert ("It holds together" in good.describe(), "does not hold together" in bad.describe()) == (True, True)
    assert "not used: zzzz" in bad.describe()


def test_rows_follow_their_rating_and_heed_negation(opinions):
    frame, scale = opinions
    [agreement] = scale.ratings()
    expected = stats.spearmanr(scale.by_row, frame["stars"], nan_policy="omit").statistic
    assert (agreement.label, agreement.correlation, agreement.rows) == ("stars", pytest.approx(expected), 403)
    assert agreement.low > 0.5
    negated, plain, only, empty = scale.by_row[-4:]
    assert (negated < 0 < plain, only, np.isnan(empty)) == (True, plain, True)
    means = scale.by("stars").values[0]
    assert means.tolist() == pytest.approx(frame.assign(score=scale.by_row).groupby("stars")["score"].mean().tolist())
    assert set(scale.rows("low", 1)[0].words) <= {*BLAME, "poor"}


def test_short_rows_do_not_take_the_extremes_by_chance(model):
    random = np.random.default_rng(0)
    lengths = random.choice([1, 2, 10, 40], 2000)
    corpus = w2v.read_corpus([" ".join(random.choice(model.words, length)) for length in lengths])
    scale = w2v.scale(model, FRUIT[:3], METAL[:3], corpus=corpus)
    extreme = np.argsort(-np.nan_to_num(np.abs(scale.by_row)))[:100]
    assert np.mean(lengths[extreme] <= 2) < 0.1  # they are half of the rows


def test_scores_are_exported_beside_the_rows_and_the_words(opinions, tmp_path):
    frame, scale = opinions
    assert scale.export(tmp_path / "rows.xlsx") == len(frame)
    written = pd.read_excel(tmp_path / "rows.xlsx", engine="openpyxl")
    np.testing.assert_allclose(written["bad – good"], scale.by_row, atol=0.005)
    scale.export_words(tmp_path / "words.csv")
    assert pd.read_csv(tmp_path / "words.csv")["score"].is_monotonic_decreasing


def test_the_association_test_is_caliskans(sample_model):
    first, second = "army navy troops fleet rifle".split(), "school church family farm hospital".split()
    peace, war = "peace friendship harmony".split(), "war battle enemy".split()
    found = w2v.scale(sample_model, peace, war).test(first, second)

    def leaning(word):
        return np.mean(
            [
                sample_model.similarity(word, a) - sample_model.similarity(word, b)
                for a, b in zip(war, peace, strict=True)
            ]
        )

    x, y = (np.array(list(map(leaning, words))) for words in (first, second))
    assert found.effect == pytest.approx((x.mean() - y.mean()) / np.append(x, y).std(ddof=1), abs=1e-4)
    assert found.p == pytest.approx(stats.permutation_test((x, y), lambda a, b: a.mean() - b.mean()).pvalue)
    assert found.effect > found.by_frequency[1] > 0 > found.by_frequency[0]
    assert "first set lies nearer to “war”" in found.describe()


def test_an_effect_of_frequency_alone_is_put_down_to_that(sample_model):
    words, random = sample_model.words, np.random.default_rng(0)
    common, rare = (list(random.choice(words[start : start + 300], 40, replace=False)) for start in (20, 9000))
    found = w2v.scale(sample_model, rare[25:], common[25:], vectors="input", postprocess="none").test(
        common[:25], rare[:25]
    )
    assert found.p < 0.01
    assert "frequency alone could explain it" in found.describe()


def test_further_runs_give_the_effects_range(model, topics):
    scale = w2v.scale(model, FRUIT[:3], METAL[:3])
    found = scale.test(METAL[3:9], FRUIT[3:9], stable=w2v.stability(model, topics, runs=2))
    assert 1.5 < found.over_runs[0] < found.over_runs[1] < 2
    assert "at least four" in scale.test(METAL[3:5], FRUIT[3:5]).describe()


def test_a_scale_is_saved_and_outlives_training_again(answered, tmp_path):
    model, corpus = answered
    w2v.scale(model, "cheap", "expensive, pricey", name="Price").keep()
    model.save(tmp_path / "m.w2vs")
    w2v.train(corpus, epochs=1).save(tmp_path / "m.w2vs")
    kept = w2v.scale(w2v.load(tmp_path / "m.w2vs"), name="price")
    assert (kept.name, kept.low, kept.high) == ("Price", ("cheap",), ("expensive", "pricey"))
    with pytest.raises(w2v.StudioError, match="holds your work"):
        w2v.train(["some other words here"] * 50, min_count=1, epochs=1).save(tmp_path / "m.w2vs")


@pytest.mark.parametrize(
    ("low", "high", "message"),
    [("fruit1", "", "a word at each end"), ("fruit1", "fruit1", "both ends"), ("fruit1", "qqq", "no word of one end")],
)
def test_bad_scales_are_refused(model, low, high, message):
    with pytest.raises(w2v.StudioError, match=message):
        w2v.scale(model, low, high)

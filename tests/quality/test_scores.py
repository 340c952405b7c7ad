import numpy as np
import pytest
from scipy.stats import binomtest, spearmanr

import w2v_studio as w2v
from tests.helpers import gensim, random_embedding
from w2v_studio.analysis import intervals
from w2v_studio.embedding.space import Space
from w2v_studio.quality.question_files import load_questions
from w2v_studio.quality.question_sets import built_in_sets
from w2v_studio.quality.scores import score_set


def peer_of(space):
    peer = gensim("models").KeyedVectors(space.vectors.shape[1])
    peer.add_vectors(space.vocabulary.words, space.vectors)
    return peer


def test_the_standard_scores_equal_gensims(sample_model):
    peer = peer_of(sample_model.space())
    analogies, *pairs = w2v.evaluate(sample_model, standard=True)[3:]
    accuracy, sections = peer.evaluate_word_analogies(gensim("test.utils").datapath("questions-words.txt"))
    assert analogies.value == pytest.approx(accuracy, abs=1e-3)
    assert accuracy > 0.09  # gensim's defaults reach 0.06
    for ours, theirs in zip(analogies.sections, sections[:-1], strict=True):
        assert (ours.name, ours.covered) == (theirs["section"], len(theirs["correct"]) + len(theirs["incorrect"]))
        assert abs((ours.results == 1).sum() - len(theirs["correct"])) <= 1  # a near tie may fall either way
    for ours, name in zip(pairs, ("wordsim353.tsv", "simlex999.txt"), strict=True):
        _, spearman, unknown = peer.evaluate_word_pairs(gensim("test.utils").datapath(name))
        assert (ours.value, 100 - 100 * ours.covered / ours.total) == pytest.approx((spearman[0], unknown), abs=1e-4)


def test_letter_case_is_folded_as_in_gensim(write):
    words = [spell(f"w{number}") for number in range(12) for spell in (str.lower, str.upper)][:18]
    space, random = Space(random_embedding(words, dim=3)), np.random.default_rng(0)
    lines = (" ".join(f"W{number}" for number in random.permutation(10)[:4]) for _ in range(400))
    path = write("q.txt", "\n".join([": all", *lines]))
    assert score_set(space, load_questions(path)).value == peer_of(space).evaluate_word_analogies(str(path))[0] > 0


def test_own_checks_say_what_failed_and_are_saved(model_path, tmp_path):
    model = w2v.load(model_path)
    for check in ("Fruit1, fruit2, metal1, absent", "fruit1 : fruit2 :: metal1 : river1"):
        model.add_check(check)
    model.save(tmp_path / "m.w2vs")
    own = w2v.evaluate(w2v.load(tmp_path / "m.w2vs"))[-1]
    near = {word for word, _ in model.neighbours("fruit1")}, {word for word, _ in model.neighbours("fruit2")}
    assert own.value == (("fruit2" in near[0]) + ("fruit1" in near[1])) / 4
    assert (own.coverage, len(own.sections)) == ("4 of 5, too few", 2)
    assert [(miss.word, miss.result[:9]) for miss in own.misses()[-3:]] == [
        ("metal1", "got metal"),
        ("metal1", "got metal"),
        ("", "a word is"),
    ]
    for bad in ("fruit1", "a : b :: c : ?"):
        with pytest.raises(w2v.StudioError):
            model.add_check(bad)


def test_the_built_in_sets_follow_the_language_and_say_who_wrote_them():
    for words, language in ((["the", "的"] * 1 + ["of", "a"], "English"), (["的", "了", "a"], "Chinese")):
        sets = built_in_sets(random_embedding(words).vocabulary)
        assert [each.title for each in sets] == [
            f"{language} {n} (model-labelled)" for n in ("groups", "pairs", "analogies")
        ]
        assert score_set(Space(random_embedding(words)), sets[2]).describe().startswith("– on 0 of")


def test_intervals_equal_scipys_and_widen_for_dependent_questions():
    passed, random = np.arange(200) < 60, np.random.default_rng(0)
    independent = intervals.share(passed, np.arange(200))
    assert independent[1:] == pytest.approx(binomtest(60, 200).proportion_ci(method="wilson"))
    assert intervals.share(passed, np.arange(200) // 20)[1:] == pytest.approx(
        binomtest(3, 10).proportion_ci(method="wilson")
    )

    samples = random.multivariate_normal([0, 0], [[1, 0.5], [0.5, 1]], (400, 60))
    assert intervals.spearman(*samples[0].round().T).value == pytest.approx(spearmanr(samples[0].round()).statistic)
    truth, found = 6 / np.pi * np.arcsin(0.25), (intervals.spearman(*each.T) for each in samples)
    assert np.mean([low < truth < high for _, low, high in found]) == pytest.approx(0.95, abs=0.025)

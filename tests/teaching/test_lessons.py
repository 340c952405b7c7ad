"""Each claim of a built-in lesson, by its own experiment: over three seeds, and its sliders' ranges."""

from dataclasses import replace
from itertools import pairwise, product
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import hf_hub_download

from w2v_studio.figures.colours import LIGHT
from w2v_studio.figures.formulas import typeset
from w2v_studio.figures.shapes import estimate_width
from w2v_studio.quality.diagnosis import diagnose
from w2v_studio.runtime import translation
from w2v_studio.runtime.resources import resource_path
from w2v_studio.storage.contextual_model import MODEL, use_folder
from w2v_studio.teaching.exhibits.exhibit import Listing, Map, MissingModel
from w2v_studio.teaching.exhibits.kinds import exhibits
from w2v_studio.teaching.lab import Lab
from w2v_studio.teaching.lessons import read_lesson
from w2v_studio.teaching.texts import built_in_recipe

PATHS = sorted(resource_path("lessons").glob("*.toml"))
SEEDS = 1, 2, 3
KEPT = {}
in_both_languages = pytest.mark.parametrize("language", ["en", "zh_CN"], indirect=True)


@pytest.fixture
def language(request, monkeypatch):
    monkeypatch.setattr(translation, "language", request.param)  # which chooses the texts; messages stay in English
    return request.param


def lab_of(lesson, page=1, seed=1, **values):
    opened = read_lesson(PATHS[lesson - 1])
    return Lab(opened, opened.pages[page - 1].start | values, KEPT, seed=seed), opened.pages[page - 1]


def shown(lesson, page=1, seed=1, **values):
    found = list(exhibits(*lab_of(lesson, page, seed, **values)))
    for each in found:
        assert each.content is not None, each.note
        assert isinstance(each.content, Listing | Map) or each.drawing(LIGHT)((300, 200), estimate_width)
    return found


def run(lesson, page=1, seed=1, **values):
    return [each.content for each in shown(lesson, page, seed, **values)]


def every_way(lesson, page=1, seeds=SEEDS):
    """Run a page under each seed at each place of its sliders. Yield that place, and what the page shows."""
    sliders = {each.name: each.values for each in lab_of(lesson, page)[1].controls if each.values}
    for seed, values in product(seeds, product(*sliders.values())):
        yield *values, *run(lesson, page, seed, **dict(zip(sliders, values, strict=True)))


def heights(bars):
    return list(bars.values.values())


def column(listing, at=0):
    return [row[at].split()[-1] for row in listing.rows if row[at]]


def last_losses(chart):
    return [values[-5:].mean() for _, values in chart.series.values()]


def test_there_are_ten_and_each_page_asks_a_question_and_can_be_typeset():
    pages = [page for path in PATHS for page in read_lesson(path).pages]
    assert len(PATHS) == 10
    assert all("?" in "".join([page.question, *page.ask]) for page in pages)
    assert len(typeset([formula for page in pages for formula in page.formulas], "#000000")) >= 3


@in_both_languages
def test_the_commonest_words_win_every_row_of_counts_and_ppmi_peaks_elsewhere_in_each(language):
    counts, weights = run(1)  # nothing here is random
    assert (counts.values.argmax(axis=1) < 3).all()
    assert sorted(weights.values.argmax(axis=1)) == [3, 4, 5, 6, 7]


def test_the_table_is_what_counting_by_hand_gives():
    counts, weights = run(1)
    text = lab_of(1)[0].text("recent")
    size = len(text.vocabulary)
    lines = [line[(line >= 0) & (line < size)] for line in np.split(text.ids, np.flatnonzero(text.ids < 0))]
    pairs = np.hstack([(line[:-apart], line[apart:]) for line in lines for apart in range(1, 6)])
    words, contexts = np.hstack([pairs, pairs[::-1]])
    word, context = (text.vocabulary.rows[each] for each in (counts.rows[0], counts.columns[3]))
    together = ((words == word) & (contexts == context)).sum()
    assert counts.values[0, 3] == together
    assert weights.values[0, 3] == pytest.approx(
        np.log(together / (words == word).sum() / (contexts == context).mean())
    )


def test_ppmi_beats_raw_counts_at_every_size():
    for _, pairs, _ in every_way(1, 2):
        raw, weighted = heights(pairs)
        assert weighted > raw + 0.05


@in_both_languages
def test_one_hot_words_are_all_apart_and_counts_and_prediction_pair_them(language):
    for one_hot, *others in every_way(1, 3):
        assert np.array_equal(one_hot.similarities, np.eye(6))
        for each in others:
            assert (each.similarities - np.eye(6)).argmax(axis=1).tolist() == [1, 0, 3, 2, 5, 4]


@in_both_languages
def test_cbow_fills_the_gap_in_any_order_and_skipgram_guesses_the_company(language):
    fitting, company = (
        ({"spending", "budget", "deficits"}, {"salt", "nuclear"}) if language == "en" else ({"火车"}, {"医院"})
    )
    for gap, reordered, expected in every_way(2):
        assert fitting & set(column(gap))
        assert reordered == gap
        assert company & set(column(expected))


def test_a_word_beyond_the_window_is_not_noticed():
    near, far = run(
        2, reordered="oil we must reduce the federal ___ deficit", sentence="we must reduce the federal ___ deficit"
    )[:2]
    assert near == far != run(2)[0]


def test_skipgram_makes_six_times_the_predictions_and_places_more_rare_words():
    for predictions, _, twins in every_way(2, 2):
        assert round(heights(predictions)[1] / heights(predictions)[0]) == 6
        assert heights(twins)[1] > 1.2 * heights(twins)[0] > 0
    text = lab_of(2)[0].text("twinned")
    assert np.bincount(text.ids + 1)[1:][len(text.vocabulary) - 400 : len(text.vocabulary)].tolist() == [15] * 400


def test_softmax_grows_with_the_vocabulary_and_the_ways_around_it_do_not():
    for seed in SEEDS:
        found = [(words, heights(rows), heights(work)) for words, rows, work in every_way(3, seeds=[seed])]
        for (words, rows, work), (_, more_rows, more_work) in pairwise(found):
            assert (rows[0], more_rows[0], rows[2], more_rows[2]) == pytest.approx((words, 2 * words, 6, 6))
            assert 0 < more_rows[1] - rows[1] <= 1
            assert more_work[0] / work[0] == pytest.approx(2 * more_work[2] / work[2], rel=0.01)


def test_the_noise_is_between_the_text_and_a_flat_draw():
    for exponent, chart, _ in every_way(4, seeds=[1]):  # nothing here is random
        (_, text), (_, noise) = chart.series.values()
        assert (np.ptp(noise) == 0) == (exponent == 0)
        assert noise == pytest.approx(text) if exponent == 1 else noise[0] < text[0] and noise[-1] > text[-1]
    counts = lab_of(4)[0].text("open").vocabulary.counts
    assert counts[:100].sum() > counts.sum() / 2


def test_a_power_of_three_quarters_beats_flat_noise_and_is_no_sharp_peak():
    found = np.array([[heights(bars) for bars in page] for page in every_way(4, 2)])  # seeds, measures, powers
    assert (found[:, :, 3:4] > found[:, :, :2]).all()
    between_seeds = np.ptp(found[:, :, 2:], axis=0).max(axis=1)
    assert (np.ptp(found[:, :, 2:].mean(axis=0), axis=1) < between_seeds).all()


def test_a_lower_threshold_skips_more_and_further_down():
    charts = [chart.series.values() for _, chart, _ in every_way(4, 3, seeds=[1])]  # nothing here is random
    kept = np.array([kept / text for (_, text), (_, kept) in charts])
    assert (np.diff(kept[:, 0]) > 0).all()
    assert (np.diff((kept < 0.999).sum(axis=1)) < 0).all()
    assert kept[:, -1] == pytest.approx(1)


def test_some_subsampling_saves_a_quarter_and_too_much_ruins_a_small_text():
    for predictions, groups in every_way(4, 4):
        (whole, thinned, *_), (none, some, _, most) = heights(predictions), heights(groups)
        assert thinned / whole == pytest.approx(0.75, abs=0.03)
        assert some == pytest.approx(none, abs=0.07)
        assert most < none / 2


def test_near_words_tell_more_and_that_falls_faster_than_the_window():
    for window, reach, bits in every_way(4, 5, seeds=[1]):  # nothing here is random
        reach, bits = np.array(heights(reach)), np.array(heights(bits))
        assert reach == pytest.approx(np.arange(window, 0, -1) / window)
        assert (np.diff(bits[:5]) < 0).all()
        assert (bits[1:] / bits[0] < reach[1:]).all()


def test_the_distributions_are_of_the_open_text(topics):
    lab, page = lab_of(4)
    assert column(list(exhibits(replace(lab, open_text=topics), page))[1].content)[0] == topics.word(0)


def test_one_matrix_expects_a_word_beside_itself_and_keeps_a_high_loss():
    for own, loss, _ in every_way(5):
        assert heights(own)[1] > 3 * heights(own)[0]
        assert heights(loss)[1] > 1.4 * heights(loss)[0]


def test_threads_collide_on_the_commonest_words_and_reach_the_same_loss():
    for _, chances, loss in every_way(5, 2):
        every, rare = heights(chances)
        assert every > 0.05 > 0.025 > rare
        assert last_losses(loss)[1] == pytest.approx(last_losses(loss)[0], rel=0.03)
    settings = lab_of(5, 2)[0].trial("alone").checkpoint.settings
    assert settings.window + 1 + settings.negative + 1 == 12


@in_both_languages
def test_the_analogy_emerges_from_synthetic_text_and_not_from_four_sentences(language):
    queen = "queen" if language == "en" else "女王"
    for drawn, answers in every_way(6):
        assert drawn.parallel > 0.9
        assert answers.values == {queen: 10}
    assert "synthetic sentences, written by a language model" in shown(6)[0].note
    assert all(answers.values.get(queen, 0) <= 1 for _, answers in every_way(6, 2))


def test_a_tiny_corpus_gives_like_cosines_and_worse_neighbours():
    for lists, groups in every_way(7):
        assert float(lists.rows[0][0].split()[0]) > 0.5
        assert heights(groups)[0] < 0.7 * heights(groups)[1]


def test_a_rate_up_to_a_fifth_trains_and_one_from_a_half_diverges():
    for rate, loss, groups in every_way(7, 2):
        (chosen, usual), (own, usual_groups) = (values[-1] for _, values in loss.series.values()), heights(groups)
        if rate <= 0.2:
            assert own == pytest.approx(usual_groups, abs=0.07)
        else:
            assert chosen > 6 * np.log(2) > 2 * usual
            assert own < 0.3 * usual_groups
    usual = lab_of(7, 2)[0].trial("usual")
    assert not diagnose(usual.checkpoint, usual.space, usual.text.corpus, "cosine")


def test_too_many_negatives_lean_the_space_and_buy_little():
    for work, cosine, groups in (map(heights, page) for page in every_way(7, 3)):
        assert work[0] / work[1] == pytest.approx(10, rel=0.01)
        assert cosine[0] > cosine[1] + 0.03
        assert groups[0] == pytest.approx(groups[1], abs=0.1)


def test_an_unknown_word_gets_a_vector_of_chance():
    found = [shown(7, 4, seed)[0] for seed in SEEDS]
    assert "1970 onwards): “telephone” was seen 4 times, below the minimum count" in found[0].note
    assert not column(found[0].content, 0)
    assert all(len(set(column(one.content, 1)) & set(column(other.content, 1))) <= 5 for one, other in pairwise(found))


def test_subtracting_the_mean_centres_the_cosines():
    for chart, _ in every_way(7, 5):
        raw, centred = (np.average(x, weights=y) for x, y in chart.series.values())
        assert raw > 0.5
        assert abs(centred) < 0.05


@in_both_languages
def test_an_ambiguous_word_splits_into_its_senses(language):
    one, other = ({"debt", "rates", "rate"}, {"common", "vital", "honor", "deep", "public", "feel"})
    if language == "zh_CN":
        slots = built_in_recipe("chinese")["slots"]
        one = {"发布", *(word for slot in ("device", "part", "repair", "fast") for word in slots[slot])}
        other = {word for slot in ("market", "fresh", "tasty", "eat") for word in slots[slot]}
    for count, groups, _ in every_way(8):
        names = [set(row[0].replace(",", "").split()) for row in groups.rows]
        assert len(names) == count
        assert any(name & one and not name & other for name in names)
        assert any(name & other and not name & one for name in names)


def test_without_the_contextual_model_the_page_says_what_it_would_show(new_user):
    missing = list(exhibits(*lab_of(8, 2)))[1]
    assert isinstance(missing.content, MissingModel)
    assert all(part in missing.note for part in ("would be a dot of its own", MODEL))


def test_a_contextual_model_sets_the_interest_that_is_paid_apart(new_user):
    hf_hub_download(MODEL, "onnx/model.onnx")
    use_folder(Path(hf_hub_download(MODEL, "tokenizer.json")).parent)
    for _, single, many in every_way(8, 2):
        assert [mark.word for mark in single.scene(LIGHT).marks if mark.role == "asked"] == ["interest"]
        scene = many.scene(LIGHT)
        phrases = [line.before[-12:] + line.match + line.after[:12] for line in scene.subject]
        paid, served = (
            scene.colouring.codes[[any(sign in phrase for sign in signs) for phrase in phrases]]
            for signs in (
                ("interest rate", "rate of interest", "interest on the"),
                ("public interest", "in the interest of"),
            )
        )
        assert min(len(paid), len(served)) > 10
        money = np.bincount(paid).argmax()
        assert min((paid == money).mean(), (served != money).mean()) >= 4 / 5


def test_a_wide_window_finds_more_words_of_the_same_rows():
    for _, lists, met in every_way(9):
        narrow, wide = ({cell.split()[-1] for cell in side} for side in zip(*lists.rows, strict=True))
        assert len(narrow & {"parents", "students", "workers", "kids", "adults", "individuals", "customers"}) >= 2
        assert wide & {"teaching", "teach", "classrooms", "classroom", "classes", "homework"}
        assert heights(met)[1] > 1.25 * heights(met)[0]


def test_adam_learns_sooner_at_a_low_rate_and_sgd_at_its_own_does_as_well():
    for seed in SEEDS:
        found = [(last_losses(loss), heights(groups)) for _, loss, groups in every_way(9, 2, [seed])]
        for (sgd_loss, adam_loss, _), (sgd, adam, _) in found:
            assert adam_loss < sgd_loss - 0.2
            assert adam > sgd + 0.1
        assert found[0][1][2] == pytest.approx(max(groups[1] for _, groups in found), abs=0.08)


def test_unknown_words_all_get_one_list_and_subwords_put_a_typo_beside_its_word():
    for seed in SEEDS:
        [typo], [other] = run(9, 3, seed), run(9, 3, seed, word="hospitall")
        assert column(typo, 0) == column(other, 0) != []
        assert column(typo, 1)[0] == "unemployment"


def test_the_answer_of_an_analogy_is_only_the_runner_up():
    assert all("The nearest word is really “doctor”" in shown(10, 1, seed)[0].note for seed in SEEDS)


def test_the_association_holds_in_the_speeches_and_not_in_their_shuffled_words():
    for seed in SEEDS:
        real, shuffled = shown(10, 2, seed)
        assert real.note.startswith("The first set lies nearer to “she”")
        assert "So " not in real.note  # which would start each doubt that a control raises
        assert "Further runs give 1." in real.note
        assert shuffled.note.startswith("The two sets differ no more than chance")

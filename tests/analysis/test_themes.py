import random
from collections import Counter
from contextlib import suppress

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score, jaccard_score

import w2v_studio as w2v
from tests.answers import CHINESE, ODD_ANSWERS, answers, as_table
from tests.helpers import read_csv
from w2v_studio.analysis.documents.weights import names_in_labels
from w2v_studio.analysis.themes.groups import _best_overlaps
from w2v_studio.analysis.themes.naming import name_of_group
from w2v_studio.text.function_words import FUNCTION_WORDS

SUBJECT_OF_ROW = [subject for subject, _ in answers(400)]
DELIVERY, BATTERY, PRICE, STAFF = range(4)  # the first rows of these subjects


@pytest.fixture
def themes(answered):
    return w2v.themes(*answered)


def main_themes(themes):
    return [names[0] if names else "" for names in themes.by_row]


def name_of(themes, subject):
    return main_themes(themes)[subject]


def test_the_subjects_are_found_named_counted_and_quoted(themes):
    texts = [text for _, text in [*answers(400), *ODD_ANSWERS]]
    assert adjusted_rand_score(SUBJECT_OF_ROW, main_themes(themes)[:400]) == 1
    assert {each.name: each.count for each in (*themes, themes.other)} == Counter(filter(None, main_themes(themes)))
    assert sum(each.share for each in (*themes, themes.other)) == pytest.approx(1)
    assert "batter" in " ".join(themes[name_of(themes, BATTERY)].words)
    for theme in themes:
        assert theme.steadiness > 0.9
        assert not set(" ".join(theme.words).lower().split()) & set(FUNCTION_WORDS["en"].split())
        assert len({quotation.text for quotation in theme.quotations}) == 3
        for text, _, row in theme.quotations:
            assert text in texts[row - 2]
            assert main_themes(themes)[row - 2] == theme.name


def test_odd_rows_are_not_forced_and_two_sentences_have_two_themes(themes):
    empty, not_applicable, signs, both, *_ = themes.by_row[400:]
    assert (empty, not_applicable, signs) == ([], [], ["Other"])
    assert set(both) == {name_of(themes, BATTERY), name_of(themes, STAFF)}
    assert sum(len(names) > 1 for names in themes.by_row[:400]) < 10
    assert themes[both[1]].mentions > themes[both[1]].count


def test_every_source_row_is_exported_with_its_columns(themes, tmp_path):
    assert themes.export(tmp_path / "rows.csv") == 406
    rows = read_csv(tmp_path / "rows.csv")
    assert list(rows[0]) == ["id", "shop", "kind", "answer", "theme", "other themes", "source", "row"]
    assert [(int(row["id"]), row["theme"]) for row in rows] == list(enumerate(main_themes(themes)))
    assert rows[-1]["answer"].startswith("'=1+1")


def test_a_filter_counts_quotes_and_exports_its_own_rows(answered, themes, tmp_path):
    south = w2v.themes(*answered, where={"shop": "south"})
    assert +Counter({each.name: each.count for each in (*south, south.other)}) == Counter(
        filter(None, main_themes(themes)[1::3])
    )
    assert {(quotation.row - 2) % 3 for each in south for quotation in each.quotations} == {1}
    assert south.export(tmp_path / "south.csv") == 135


def test_a_count_is_kept_to_and_does_not_outlast_the_call(answered):
    assert [len(w2v.themes(*answered, count)) for count in (2, 9, None)] == [2, 9, 4]
    with pytest.raises(w2v.StudioError, match="1 to 200"):
        w2v.themes(*answered, 0)


def test_parts_of_one_subject_are_less_steady_than_subjects(answered):
    subjects, parts = ([each.steadiness for each in w2v.themes(*answered, count)] for count in (4, 14))
    assert np.mean(parts) < min(subjects) - 0.15


def test_the_overlap_is_jaccards():
    members, others = np.random.default_rng(0).integers(4, size=(2, 200))
    expected = [max(jaccard_score(members == one, others == other) for other in range(4)) for one in range(4)]
    np.testing.assert_allclose(_best_overlaps(members, others, 4), expected)


@pytest.mark.parametrize("seed", range(3))
def test_shuffled_words_have_no_themes(speeches, seed):
    rows = [speeches.document(number).tokens[:25] for number in range(1200)]
    words = [word for row in rows for word in row]
    random.Random(seed).shuffle(words)
    shuffled = w2v.read_corpus([words[at : at + 20] for at in range(0, len(words), 20)])
    themes = w2v.themes(None, shuffled)
    assert (len(themes), themes.other.share) == (0, 1)
    assert "no themes" in themes.note
    assert [each.describe_steadiness() for each in w2v.themes(None, shuffled, 3)] == ["chance"] * 3
    assert len(w2v.themes(None, w2v.read_corpus(rows[seed::4]))) > 3


@pytest.mark.parametrize(
    "texts", [["one row only"], ["the and of", "it is"] * 30, [f"{n} {n + 1}" for n in range(99)], ["same thing"] * 50]
)
def test_a_text_with_nothing_to_go_by_says_so(texts):
    corpus = w2v.read_corpus(texts, min_count=1)
    themes = w2v.themes(None, corpus)
    assert (len(themes), themes.other.count) == (0, len(texts))
    assert "no themes" in themes.note
    assert len(w2v.themes(None, corpus, 3).by_row) == len(texts)


def test_answers_of_one_word_make_themes():
    texts = ["Price", "price.", "cost", "expensive"] * 40 + ["delivery", "shipping", "Delivery!"] * 40
    corpus = w2v.read_corpus(texts)
    assert w2v.themes(None, corpus).other.share < 0.2
    themes = w2v.themes(None, corpus, 2)
    by_row = main_themes(themes)
    assert ([each.count for each in themes], themes[0].name.count(",")) == ([160, 120], 2)
    assert len(set(by_row[:160])) == len(set(by_row[160:])) == 1
    assert by_row[0] != by_row[-1]


def test_a_name_that_a_label_holds_is_kept_out_but_a_subject_is_not(write):
    lines = [
        f"{('Zorbo', 'Quix')[n // 4 % 2]}\t{subject}\t{('Kettle', 'Toaster')[n % 2]}\t"
        f"With my {('Zorbo', 'Quix')[n // 4 % 2]} {('kettle', 'toaster')[n // 8 % 2]} {text.lower()}\n"
        for n, (subject, text) in enumerate(answers(400))
    ]
    corpus = w2v.read_corpus(write("t.tsv", "maker\ttopic\tproduct\tanswer\n" + "".join(lines)), text_column="answer")
    assert set(names_in_labels(corpus, corpus.vocabulary.words)) == {"zorbo", "quix", "kettle", "toaster"}
    themes = w2v.themes(None, corpus, 8)
    assert not any(name in " ".join(each.words).lower() for each in themes for name in ("zorbo", "quix", "kettle"))
    assert "Zorbo" in w2v.search(None, corpus, "zorbo")[0].text


def test_chinese_has_themes_with_no_general_knowledge(write):
    rows = answers(300, list(CHINESE), parts=CHINESE)
    themes = w2v.themes(None, w2v.read_corpus(write("zh.csv", as_table(rows)), text_column="answer"))
    assert adjusted_rand_score([subject for subject, _ in rows], main_themes(themes)) == 1
    assert all("、" in each.name and len(each.quotations) == 3 for each in themes)


def test_a_row_of_two_questions_counts_once(write):
    rows = zip(answers(120, ("battery",)), answers(120, ("staff", "price"), 1), strict=True)
    path = write("two.tsv", "likes\tdislikes\n" + "".join(f"{one[1]}\t{other[1]}\n" for one, other in rows))
    themes = w2v.themes(None, w2v.read_corpus(path, text_column=["likes", "dislikes"]), 3)
    assert sum(each.count for each in themes) == len(themes.by_row) == 120
    assert {each.name: each.mentions for each in themes} == Counter(name for names in themes.by_row for name in names)
    assert sum(len(names) == 2 for names in themes.by_row) > 110


def test_a_long_row_is_quoted_by_a_sentence(speeches, speeches_model):
    themes = w2v.themes(w2v.Model(speeches_model.checkpoint), speeches)
    records = speeches.records
    texts = {(speeches.readings[records.sources[n]].name, records.rows[n]): records.text(n) for n in records.counted()}
    assert any("health" in each.name.lower() for each in themes)
    for text, source, row in (quotation for each in themes for quotation in each.quotations):
        assert len(text) < 250
        assert text.strip("…") in " ".join(texts[source, row].split())


def test_renaming_merging_splitting_and_deleting_are_undone(themes):
    delivery, battery, price, staff = (themes[name_of(themes, subject)] for subject in range(4))
    states = [themes.by_row]
    themes.rename(delivery, "  other ")
    assert name_of(themes, DELIVERY) == "other 2"
    states.append(themes.by_row)
    themes.merge(battery, delivery)
    assert (len(themes), themes["other 2"].count) == (3, delivery.count + battery.count)
    states.append(themes.by_row)
    themes.split("other 2")
    assert adjusted_rand_score(SUBJECT_OF_ROW, main_themes(themes)[:400]) == 1
    states.append(themes.by_row)
    themes.delete(price)
    assert set(main_themes(themes)[PRICE:400:4]) == {"Other"}
    assert themes[staff.name].count == staff.count
    last = themes.by_row
    for state in reversed(states):
        themes.undo()
        assert themes.by_row == state
    for _ in states:
        themes.redo()
    assert themes.by_row == last


def test_the_users_own_themes_stay_when_the_others_are_found_again(answered, themes):
    themes.rename(name_of(themes, PRICE), "Money")
    before = [name == "Money" for name in main_themes(themes)]
    more = w2v.themes(*answered, 7)
    assert (len(more), [name == "Money" for name in main_themes(more)]) == (7, before)


def test_a_theme_is_added_from_words_or_from_rows(themes):
    texts = [text.lower() for _, text in answers(400)]
    themes.delete(name_of(themes, PRICE))
    added = themes.add("overpriced, costly, fee", name="Money")
    assert added.count > 90
    assert {SUBJECT_OF_ROW[at] for at, name in enumerate(main_themes(themes)[:400]) if name == "Money"} == {"price"}
    rude = [at for at, text in enumerate(texts) if text.count("rude") == 2]
    from_rows = themes.add(rows=[at + 2 for at in rude[:2]])
    assert "rude" in from_rows.name.lower()
    assert {main_themes(themes)[at] for at in rude} == {from_rows.name}
    with pytest.raises(w2v.StudioError, match="a few words"):
        themes.add("")


def test_a_theme_learns_from_a_judged_row_and_the_judgement_holds(answered, themes):
    staff, price = name_of(themes, STAFF), name_of(themes, PRICE)
    rude = [at for at, (_, text) in enumerate(answers(400)) if text.count("rude") == 2]
    themes.reject(staff, rude[0] + 2)
    left = [at for at in range(STAFF, 400, 4) if main_themes(themes)[at] != staff]
    assert rude[0] in left
    assert 1 < len(left) < 50
    themes.accept(price, rude[0] + 2)
    assert sum(main_themes(themes)[at] == price for at in left) > 1
    themes.add("rude")
    assert w2v.themes(*answered, 8).by_row[rude[0]][0] == price
    assert rude[0] + 2 not in [hit.row for hit in themes.borderline(price, 100)]


def test_the_most_doubtful_row_is_borderline(themes):
    assert themes.borderline(name_of(themes, STAFF))[0].row == 405
    assert themes.rows(name_of(themes, STAFF), 1000)[-1].score < themes.rows(name_of(themes, STAFF))[0].score


@pytest.mark.parametrize("seed", range(4))
def test_any_edits_leave_the_themes_consistent(answered, themes, seed, tmp_path):
    draw = random.Random(seed)
    edits = [
        lambda: themes.rename(draw.choice(themes), draw.choice(["x", "Other", ""])),
        lambda: themes.merge(draw.choice(themes), draw.choice(themes)),
        lambda: themes.split(draw.choice(themes)),
        lambda: themes.delete(draw.choice(themes)),
        lambda: themes.add(draw.choice(["battery", "rude AND manager", "qqq1", "cour*"])),
        lambda: themes.add(rows=[draw.choice([404, 405, 9])]),
        lambda: themes.accept(draw.choice(themes), draw.choice([403, 404, 405, 9])),
        lambda: themes.reject(draw.choice(themes), draw.choice([403, 404, 405, 9])),
        lambda: w2v.themes(*answered, draw.randint(1, 8)).undo(),
        themes.undo,
    ]
    for _ in range(25):
        with suppress(w2v.StudioError):
            draw.choice(edits)() if len(themes) else themes.add("price")
        everything = [*themes, themes.other]
        assert len({each.name.casefold() for each in everything}) == len(everything)
        assert +Counter({each.name: each.count for each in everything}) == Counter(filter(None, main_themes(themes)))
        assert all(each.mentions == sum(each.name in names for names in themes.by_row) for each in themes)
    answered[0].save(tmp_path / "m.w2vs")
    assert w2v.themes(w2v.load(tmp_path / "m.w2vs"), answered[1]).by_row == w2v.themes(*answered).by_row


def test_a_filter_on_the_question_counts_and_exports_only_its_answers(write, tmp_path):
    rows = zip(answers(120, ("battery",)), answers(120, ("staff", "price"), 1), strict=True)
    path = write("two.tsv", "likes\tdislikes\n" + "".join(f"{one[1]}\t{other[1]}\n" for one, other in rows))
    corpus = w2v.read_corpus(path, text_column=["likes", "dislikes"])
    model = w2v.train(corpus, epochs=3)
    of_both = w2v.themes(model, corpus, 3)
    of_both.rename(of_both[0], "The largest")
    themes = w2v.themes(model, corpus, where={"question": "dislikes"})
    assert [each.count for each in themes] == [60, 60, 0]
    assert themes.export(tmp_path / "rows.csv") == 120
    exported = read_csv(tmp_path / "rows.csv")
    assert all(row["theme"] == row["theme of dislikes"] != row["theme of likes"] for row in exported)
    assert Counter(row["theme of likes"] for row in exported).most_common(1)[0][0] == themes[2].name


def test_a_row_of_a_deleted_theme_keeps_its_other_one(themes):
    main, further = themes.by_row[403]
    themes.delete(main)
    assert themes.by_row[403] == [further]


def test_rows_with_a_core_word_do_not_follow_one_that_lacks_it():
    texts = (
        [text for _, text in answers(400)] + ["Battery is flimsy, wobbly, plastic"] * 2 + ["Flimsy, wobbly, plastic"]
    )
    themes = w2v.themes(None, w2v.read_corpus(texts))
    battery = themes[name_of(themes, BATTERY)]
    themes.accept(battery, 403)
    assert main_themes(themes)[400] == battery.name
    themes.reject(battery, 403)
    assert main_themes(themes)[400:] == [battery.name, battery.name, "Other"]


def test_a_theme_of_empty_answers_takes_no_complaint():
    texts = [text for _, text in answers(200)] + ["None so far!", "nothing", "No comment", "Nothing but rude staff"]
    themes = w2v.themes(None, w2v.read_corpus(texts))
    added = themes.add("none, nothing, no comment")
    assert added.name == "None, nothing, no comment"
    assert [at for at, name in enumerate(main_themes(themes)) if name == added.name] == [200, 201, 202]


def test_rejecting_a_typical_row_leaves_the_heart_of_its_theme(themes):
    battery = themes[name_of(themes, BATTERY)]
    typical = themes.rows(battery, 50)
    themes.reject(battery, typical[0])
    same = {hit.row for hit in typical if hit.text == typical[0].text}
    assert {hit.row for hit in typical} - same <= {hit.row for hit in themes.rows(battery, 200)}


def test_themes_are_found_among_the_rows_of_a_filter(answered):
    themes = w2v.themes(*answered, 3, where={"kind": "b"})
    assert all(each.count > 10 for each in themes)


def test_other_says_how_many_rows_say_nothing():
    texts = [text for _, text in answers(200)] + ["None so far!", "nothing", "nothing", "Zebras &amp; giraffes"]
    other = w2v.themes(None, w2v.read_corpus(texts)).other
    assert (other.count, other.describe_steadiness()) == (4, "3 say nothing")
    assert "Zebras & giraffes" in [quotation.text for quotation in other.quotations]


def test_a_name_that_few_rows_bear_out_says_so(themes):
    space = themes.themed.space
    documents = space.documents[:400:4]
    assert name_of_group(space, documents, ["parcel", "courier", "package"], ()) == "Parcel, courier, package"
    assert name_of_group(space, space.documents[:400], ["parcel"], ()) == "Mixed: Parcel"


def test_a_theme_that_loses_its_words_rows_is_named_anew(themes):
    before = themes[name_of(themes, STAFF)]
    themes.add(rows=[hit for hit in themes.rows(before, 200) if before.words[0].lower() in hit.text.lower()])
    assert all(before.words[0] not in each.words for each in themes if each.number == before.number)
    assert before.number in [each.number for each in themes]

"""Shares and means by label, against pandas and SciPy."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import w2v_studio as w2v
from tests.answers import answers
from w2v_studio.analysis.groups.cells import Cells
from w2v_studio.analysis.groups.grouping import ends_of_rating, useful_labels


def reviews(count=600, seed=0):
    random = np.random.default_rng(seed)
    shops = random.choice(["north", "South", "south", "tiny", ""], count, p=[0.45, 0.2, 0.2, 0.02, 0.13])
    is_late = random.random(count) < np.where(shops == "north", 0.5, 0.1)
    texts = [f"the parcel was {'late' if late else 'fine'} on visit {n % 250}" for n, late in enumerate(is_late)]
    days = pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(0, 200, count), "D")
    return pd.DataFrame({"text": texts, "shop": shops, "stars": random.integers(1, 6, count), "day": days})


def test_shares_and_intervals_match_pandas_and_scipy():
    frame = reviews()
    found = w2v.shares_by(w2v.read_corpus(frame), "late", "stars", series="shop").to_frame()
    frame["shop"] = frame["shop"].replace({"south": "South", "": "(none)"})
    expected = (
        frame["text"].str.contains("late").groupby([frame["stars"].astype(str), frame["shop"]]).agg(["sum", "size"])
    )
    assert len(found) == len(expected)
    for row in found.to_dict("records"):
        count, total = expected.loc[row["stars"], row["shop"]]
        interval = stats.binomtest(count, total).proportion_ci(method="wilson")
        assert (row["count"], row["rows"], bool(row["note"])) == (count, total, total < 30)
        assert (row["share"], row["low"], row["high"]) == pytest.approx((count / total, *interval), abs=1e-6)


def test_means_have_students_interval():
    frame = reviews()
    cells, values = Cells(w2v.read_corpus(frame), "stars"), np.random.default_rng(1).normal(size=len(frame))
    values[::7] = np.nan
    found = cells.means(values)
    for at, stars in enumerate(cells.groups.names):
        own = values[(frame["stars"] == int(stars)) & ~np.isnan(values)]
        expected = own.mean(), *stats.ttest_1samp(own, 0).confidence_interval(), len(own)
        assert [each[0, at] for each in found] == pytest.approx(expected)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(40, 200), st.integers(0, 99), st.sampled_from(["shop", "stars", "day:month"]))
def test_a_bars_rows_are_those_that_it_counts(count, seed, label):
    frame = reviews(count, seed)
    found = w2v.shares_by(w2v.read_corpus(frame, text_column="text"), "late", label, where={"stars": "2.."})
    rows = [hit.row for group in found.groups for hit in found.rows(group, n=count) for _ in range(hit.repeats)]
    assert (
        len(rows) == found.breakdown.counts.sum() == (frame["text"].str.contains("late") & (frame["stars"] > 1)).sum()
    )
    assert all("late" in frame["text"][row - 1] for row in rows)


def test_categories_get_bars_by_size_and_dates_get_lines_in_order():
    corpus = w2v.read_corpus(reviews())
    by_shop, by_month = (w2v.shares_by(corpus, "late", label) for label in ("shop", "day:month"))
    assert (by_shop.breakdown.form, by_shop.groups[0], by_shop.groups[-1]) == ("bars", "north", "tiny")
    assert (by_month.breakdown.form, by_month.groups[:2]) == ("lines", ("2024-01", "2024-02"))
    assert np.diff(by_month.breakdown.groups.positions)[:2].tolist() == [31, 29]


def test_years_can_be_grouped_and_filtered_by_decade(sample):
    assert "year:decade" in useful_labels(sample)
    found = w2v.shares_by(sample, "immigra*", "year:decade", series="party")
    assert (found.groups[0], found.series[:2], found.breakdown.form) == ("1790s", ("Democratic", "Republican"), "lines")
    in_the_eighties = found.breakdown.counts[:, found.groups.index("1880s")].sum()
    for where in ({"year": "1880..1889"}, {"year:decade": "1880s"}):
        assert w2v.count_rows(sample, "immigra*", where=where).rows == in_the_eighties > 0
    with pytest.raises(w2v.StudioError, match="holds no dates"):
        w2v.shares_by(sample, "war", "party:decade")


def test_intervals_hold_the_truth_when_the_paragraphs_of_a_file_are_alike(tmp_path):
    for number in range(60):
        (folder := tmp_path / "talks" / f"group{number % 3}").mkdir(parents=True, exist_ok=True)
        (folder / f"{number}.txt").write_text("".join(f"Line {line} of the talk {number}.\n" for line in range(40)))
    corpus, random = w2v.read_corpus(tmp_path / "talks", boundaries="line"), np.random.default_rng(0)
    cells, held, held_if_independent = Cells(corpus, "folder"), [], []
    for _ in range(150):
        has_it = random.random(len(corpus.records)) < random.beta(1.2, 2.8, 60)[corpus.records.sources]
        for is_by_file, outcomes in ((True, held), (False, held_if_independent)):
            cells.has_files_as_units = is_by_file
            _, lows, highs, _ = cells.shares(has_it)
            outcomes += ((lows < 0.3) & (highs > 0.3))[0].tolist()
    assert Cells(corpus, "folder").has_files_as_units
    assert np.mean(held_if_independent) < 0.6 < 0.92 < np.mean(held) < 0.98


def test_the_table_of_themes_is_a_pivot_of_the_exported_rows(answered, tmp_path):
    themes = w2v.themes(*answered)
    themes.export(tmp_path / "rows.csv")
    rows, found = pd.read_csv(tmp_path / "rows.csv"), themes.by("shop")
    counts = found.to_frame().pivot(index="theme", columns="shop", values="count")
    assert counts.to_dict() == pd.crosstab(rows["theme"], rows["shop"]).to_dict()
    assert found.series == tuple(each.name for each in (*themes, themes.other))
    assert len(found.rows("north", themes[0].name, 1000)) == counts["north"][themes[0].name]
    with_further = themes.by("shop", themes[0], with_further=True).breakdown.counts.sum()
    assert with_further == themes[0].mentions
    with pytest.raises(w2v.StudioError, match="choose one theme"):
        themes.by("shop", series="kind")


def test_each_question_is_a_group_of_its_own_answers():
    liked, disliked = answers(150, ("food", "staff")), answers(150, ("delivery", "battery"))
    frame = pd.DataFrame({"liked": [text for _, text in liked], "disliked": [text for _, text in disliked]})
    found = w2v.themes(None, w2v.read_corpus(frame), 4).by("question")
    assert found.totals[0].tolist() == [150, 150]
    assert sorted(found.breakdown.counts[:4].ravel()) == pytest.approx([0] * 4 + [75] * 4, abs=3)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(("late", "colour"), "no label"), (("", "shop"), "some words"), (("late", "id"), "limit here is 5,000")],
)
def test_bad_requests_are_refused(arguments, message):
    corpus = w2v.read_corpus(reviews(5100).assign(id=[f"x{n}" for n in range(5100)]))
    with pytest.raises(w2v.StudioError, match=message):
        w2v.shares_by(corpus, *arguments)


def test_cells_stand_out_by_more_than_chance_however_many_there_are():
    def bold_cells(seed, is_planted):
        frame, random = reviews(2000, seed), np.random.default_rng(seed)
        frame["town"] = [f"town {number}" for number in random.integers(8, size=2000)]
        if is_planted:
            frame.loc[(frame["town"] == "town 3") & (frame["stars"] == 2), "text"] = "the parcel was late again"
        chart = w2v.shares_by(w2v.read_corpus(frame, text_column="text"), "late", "town", series="stars").breakdown
        return [chart.name_of(*cell) for cell in np.argwhere(chart.stands_out)]

    assert sum(bool(bold_cells(seed, False)) for seed in range(20)) <= 2
    planted = [bold_cells(seed, True) for seed in range(20)]
    assert all("town 3, 2" in cells for cells in planted)
    assert sum(map(len, planted)) <= 22  # of which one in twenty may be a false discovery


def test_a_rating_stays_one_with_a_dont_know_and_a_full_width_digit():
    frame = reviews().astype({"stars": str})
    frame.loc[:199, "stars"] = "Don't know"
    expected = frame["stars"].value_counts().sort_index()
    frame.loc[frame.index[frame["stars"] == "3"][:5], "stars"] = "\uff13"
    corpus = w2v.read_corpus(frame, text_column="text")
    chart = w2v.shares_by(corpus, "late", "stars")
    assert dict(zip(chart.groups, chart.totals[0], strict=True)) == expected.to_dict()
    assert (list(chart.groups), chart.breakdown.form) == (list(expected.index), "bars")
    assert w2v.count_rows(corpus, "parcel", where={"stars": "3"}).rows == expected["3"]
    assert ends_of_rating(corpus, "stars") == ["1..2", "4..5"]


def test_many_numbers_fall_into_ranges_beside_a_word():
    frame = reviews().assign(age=[str(18 + n % 60) if n % 10 else "refused" for n in range(600)])
    chart = w2v.shares_by(w2v.read_corpus(frame, text_column="text"), "late", "age")
    assert (chart.groups[0], chart.groups[-1], chart.totals.sum()) == ("19", "refused", 600)
    assert len(chart.groups) < 15

"""The interactive page, opened from its file in a real browser."""

import shutil

import numpy as np
import pytest
from playwright.sync_api import sync_playwright

import w2v_studio as w2v
from tests.answers import answers

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
HOSTILE = [
    "</script><script>alert(1)</script>",
    "<img/src=x/onerror=alert(1)>",
    "<!--<script>",
    "$&{word}",
    "__proto__",
]

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="It needs Chromium.")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])


@pytest.fixture
def visit(browser):
    """Open a file. Afterwards it must have asked for nothing else, and raised no error and no dialog."""
    page, events, opened = browser.new_page(viewport={"width": 1100, "height": 700}), [], []
    page.on("request", lambda request: events.append(request.url))
    page.on("pageerror", lambda error: events.append(str(error)))
    page.on("console", lambda message: events.append(message.text))
    page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))

    def visit(path):
        opened.append(path.as_uri())
        page.goto(path.as_uri())
        return page

    yield visit
    page.close()
    assert events == opened


def results(page, typed):
    page.fill("#query", typed)
    return page.eval_on_selector_all(
        "#results button", "all => all.map(each => [...each.children].slice(1).map(part => part.textContent))"
    )


def point_at(page, row):
    x, y = page.evaluate("row => pixelOf(row)", row)
    page.mouse.move(x, y + page.locator("#map").bounding_box()["y"])


def painted(page):
    page.evaluate("() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page.locator("#map").screenshot()


def test_neighbours_and_analogies_are_the_models(visit, sample_model, tmp_path):
    w2v.interactive_page(sample_model, tmp_path / "p.html", method="pca")
    page = visit(tmp_path / "p.html")
    for query in ("France", "france - french + spanish", "french : france :: spanish : ?", "army + navy"):
        expected, found = dict(sample_model.neighbours(query, 40)), results(page, query)
        assert len(found) == 15
        assert [float(cosine) for _, cosine in found] == pytest.approx([expected[word] for word, _ in found], abs=0.01)
        assert expected[found[-1][0]] > list(expected.values())[14] - 0.01
    assert "immigration" in [word for word, _ in results(page, "immigr")]
    assert (results(page, "qqqq"), page.text_content("#heading")) == ([], "“qqqq” is not among these words.")


def test_the_map_zooms_moves_and_tells_what_is_under_the_pointer(visit, model, tmp_path):
    w2v.interactive_page(model, tmp_path / "p.html", method="pca", language="zh")
    page = visit(tmp_path / "p.html")
    whole, row = painted(page), model.words.index("fruit1")
    point_at(page, row)
    page.mouse.wheel(0, -2000)
    assert painted(page) != whole
    point_at(page, row)
    assert page.text_content("#tip") == f"fruit1 · 出现 {model.counts[row]:,} 次"
    before = page.evaluate("row => pixelOf(row)", row)
    page.mouse.down()
    page.mouse.move(300, 300)
    page.mouse.up()
    assert page.evaluate("row => pixelOf(row)", row) != before
    point_at(page, row)
    page.mouse.down()
    page.mouse.up()
    assert page.input_value("#query") == "fruit1"


def test_words_that_form_no_clusters_are_drawn_in_one_colour(visit, tmp_path):
    words = [first + second for first in "abcdefghijklmnopqrst" for second in "abcdefghij"]
    np.savez(tmp_path / "v.npz", words=words, vectors=np.random.default_rng(0).normal(size=(200, 30)))
    w2v.interactive_page(w2v.load(tmp_path / "v.npz"), tmp_path / "p.html", method="pca")
    page = visit(tmp_path / "p.html")
    painted(page)
    assert page.text_content("#legend") == "No clusters stand out200"


def test_items_get_no_page_or_report_of_words(tmp_path):
    for write in (w2v.interactive_page, w2v.report):
        with pytest.raises(w2v.StudioError, match="these are items"):
            write(w2v.from_vectors(np.eye(5)), tmp_path / "p.html")


def test_documents_go_in_only_if_asked_and_hostile_text_stays_text(visit, write, tmp_path):
    lines = [f"{text} {HOSTILE[number % 5]}" for number, (_, text) in enumerate(answers(200))]
    corpus = w2v.read_corpus(
        write("<b onclick=x>.txt", "\n".join(lines)), tokenizer="whitespace", as_is=True, boundaries="line"
    )
    model = w2v.train(corpus, epochs=2)
    w2v.interactive_page(model, tmp_path / "words.html", method="pca")
    assert answers(1)[0][1] not in (tmp_path / "words.html").read_text("utf-8")

    w2v.themes(model, corpus).rename(w2v.themes(model, corpus)[0], HOSTILE[0])
    w2v.interactive_page(model, tmp_path / "p.html", documents=corpus, method="pca")
    page = visit(tmp_path / "p.html")
    page.click("#show-words")
    for word in HOSTILE:
        assert len(results(page, word)) == 15
        point_at(page, model.words.index(word))
    page.click("#show-documents")
    assert sorted(text for text, _ in results(page, HOSTILE[1])) == sorted(set(lines[1::5]))
    assert HOSTILE[0] in page.text_content("#legend")
    point_at(page, 0)
    assert page.text_content("#tip") in lines
    assert (page.locator("img, b").count(), page.locator("script").count(), page.title()) == (0, 2, corpus.name)


@pytest.mark.parametrize("has_documents", [False, True])
def test_the_largest_page_is_under_ten_megabytes(visit, tmp_path, sample, has_documents):
    words = sample.words(0, 21_000)
    np.savez(
        tmp_path / "v.npz", words=words, vectors=np.random.default_rng(0).normal(size=(len(words), 500)).astype("f4")
    )
    model = w2v.load(tmp_path / "v.npz")
    w2v.interactive_page(model, tmp_path / "p.html", documents=sample if has_documents else None, method="pca")
    assert 9e6 < (tmp_path / "p.html").stat().st_size < 1e7
    page = visit(tmp_path / "p.html")
    if has_documents:
        assert "Only a random" in page.text_content("#note")
        page.click("#show-words")
    assert len(results(page, words[19_999])) == 15
    assert "20,000 commonest" in page.text_content("#note")

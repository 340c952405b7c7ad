"""Each feature through the API, the command line and the window: `python -m benchmarks.everything CORPUS`.

It needs Linux and a screen; Xvfb will do. CORPUS has one document a line, and spaces between its lower-case words.
Smaller texts are its start, and larger ones are generated. Training is one epoch of CBOW, and the map is PCA.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors, Word2Vec

import w2v_studio as w2v
from benchmarks.common import COMPARED, MIN_COUNT, print_header, print_machine, print_row, run_measured, timed
from benchmarks.generated import generated_block
from benchmarks.screen import open_window, save_without_asking, settle
from w2v_studio.corpus.request import Request
from w2v_studio.figures.charts import Bars, draw_bars
from w2v_studio.figures.colours import DARK, LIGHT
from w2v_studio.figures.shapes import estimate_width
from w2v_studio.figures.svg import as_svg, write_picture
from w2v_studio.gui.shell.window import MainWindow
from w2v_studio.gui.widgets import theme
from w2v_studio.training.settings import RequestedSettings

TOKENS = (100_000, 8_000_000, 80_000_000)
SETTINGS = COMPARED | {"epochs": 1}
Work = Callable[[], object]


@dataclass
class Feature:
    name: str
    api: Work | None
    command: tuple[object, ...] | None
    window: Work | None
    peer: Work | None = None


def write_text(path: Path, source: Path, tokens: int) -> None:
    whole = source.read_bytes()
    share, random = tokens / len(whole.split()), np.random.default_rng(0)
    with path.open("wb") as file:
        if share < 1.1:
            file.write(whole[: int(len(whole) * share)])
        else:
            file.writelines(generated_block(random) for _ in range(tokens // 1_000_000))


def features(window: MainWindow, text: Path) -> Iterator[Feature]:
    """Each is run before the next is made."""
    studio, state, made = window.studio, window.studio.state, {}
    saved, out = text.with_suffix(".w2vs"), text.with_name("out")
    save_without_asking(window, out)
    peer = Word2Vec(vector_size=SETTINGS["dim"], min_count=MIN_COUNT, workers=SETTINGS["threads"])
    state.set_settings(RequestedSettings(**SETTINGS))
    state.set_tab("explore")
    yield Feature(
        "Read",
        lambda: w2v.read_corpus(text),
        ("vocab", text),
        lambda: studio.text.read(Request((text,))),
        lambda: peer.build_vocab(corpus_file=str(text)),
    )
    corpus = w2v.read_corpus(text)
    yield Feature(
        "Train",
        lambda: made.update(model=w2v.train(corpus, **SETTINGS)),
        ("train", text, "-o", saved, *(f"--{name}={value}" for name, value in SETTINGS.items())),
        studio.training.start,
        lambda: peer.train(corpus_file=str(text), total_words=peer.corpus_total_words, epochs=1),
    )
    model, word, other = made["model"], corpus.word(200), corpus.word(300)
    yield Feature(
        "Neighbours",
        lambda: model.neighbours(word),
        ("neighbours", saved, word),
        lambda: state.set_query(word),
        lambda: peer.wv.most_similar(word),
    )
    yield Feature("Concordance", lambda: w2v.concordance(corpus, [other], 50), None, lambda: state.set_query(other))
    picture = out.with_suffix(".png")
    yield Feature(
        "Map",
        lambda: model.map("pca").save(picture),
        ("map", saved, "--method=pca", "-o", picture),
        lambda: window.map.layouts.set_projection(components=(2, 3)),
    )
    window.map.layouts.set_projection(components=(1, 2))
    yield Feature(
        "Center against context", lambda: model.contexts(word), None, lambda: state.set_tab("center and context")
    )
    yield Feature("Themes", lambda: w2v.themes(model, corpus), ("themes", saved), lambda: state.set_tab("documents"))
    sentence = f"{word} and {other}"
    yield Feature(
        "First search",
        lambda: w2v.search(model, corpus, sentence),
        ("search", saved, sentence),
        lambda: (window.documents.search.setText(sentence), window.documents.search.returnPressed.emit()),
    )
    yield Feature(
        "Word list",
        lambda: model.suggest([word, other]),
        None,
        lambda: state.lists.create(word, [word, other]),
    )
    yield Feature(
        "Scores and findings",
        lambda: (w2v.evaluate(model), w2v.diagnose(model, corpus)),
        ("evaluate", saved, "--text", text),
        lambda: state.set_tab("quality"),
    )
    yield Feature(
        "Stability",
        lambda: w2v.stability(model, corpus).neighbours(word),
        ("evaluate", saved, "--text", text, "--stability", word),
        studio.quality.test_stability,
    )
    yield Feature(
        "Compare",
        lambda: w2v.compare(model, saved).changes(10),
        ("compare", saved, saved),
        lambda: (window.studio.files.add_run(saved), state.seek_comparison()),
    )
    yield Feature("The text's counts", None, None, lambda: state.set_tab("text"))
    state.set_tab("explore")
    yield Feature("Another theme", None, None, lambda: theme.choose("light" if theme.colours is DARK else "dark"))
    vectors = out.with_suffix(".vec")
    yield Feature(
        "Export text",
        lambda: model.export(vectors),
        ("export", saved, vectors),
        lambda: studio.files.export(vectors),
        lambda: peer.wv.save_word2vec_format(str(vectors)),
    )
    yield Feature(
        "Save", lambda: model.save(saved), None, lambda: studio.files.save(saved), lambda: peer.save(str(out))
    )
    yield Feature(
        "Import text",
        lambda: w2v.load(vectors),
        ("neighbours", vectors, word),
        lambda: studio.files.open_project(vectors),
        lambda: KeyedVectors.load_word2vec_format(vectors),
    )
    yield Feature(
        "Open", lambda: w2v.load(saved), None, lambda: studio.files.open_project(saved), lambda: Word2Vec.load(str(out))
    )


def measure(window: MainWindow, feature: Feature) -> dict[str, float]:
    found = {}

    def prepare() -> None:
        settle(window)
        if feature.name == "Read":
            w2v.clear_cache()

    for name, work in (("peer", feature.peer), ("api", feature.api)):
        if work:
            prepare()
            found[name] = timed(work)[0]
    if feature.command:
        prepare()
        found["command"], found["peak"] = run_measured(*feature.command)
    if feature.window:
        prepare()
        started = time.perf_counter()
        found["stall"] = settle(window, feature.window)
        found["window"] = time.perf_counter() - started
        assert window.studio.state.is_notice or not window.studio.state.message, window.studio.state.message
    return found


def print_features(window: MainWindow, each: Iterable[Feature], peer: str) -> dict[str, dict[str, float]]:
    """Measure some features and print their table. Return the figures, by each feature's name."""
    print_header("Feature", f"{peer}, s", "API, s", "Command, s", "Its peak, MB", "Window, s", "Its stall, ms")
    digits, figures = {"peer": 2, "api": 2, "command": 2, "peak": 0, "window": 2, "stall": 0}, {}
    for feature in each:
        found = figures[feature.name] = measure(window, feature)
        print_row(feature.name, *(f"{found[key]:.{n}f}" if key in found else "" for key, n in digits.items()))
    return figures


def main(window: MainWindow, source: Path, folder: Path, sizes: list[int], chart: Path | None) -> None:
    print_machine()
    window.map.layouts.set_projection(method="pca")
    write_text(text := folder / "text.txt", source, 50_000)
    for feature in features(window, text):  # compile and import
        measure(window, feature)
    ratios = {}
    for tokens in sizes:
        write_text(text := folder / f"{tokens}.txt", source, tokens)
        print(f"\n{tokens:,} tokens")
        found = print_features(window, features(window, text), "gensim")
        if tokens == TOKENS[1]:
            ratios = {name: each["peer"] / each["api"] for name, each in found.items() if "peer" in each}
    if chart:
        size = (560, 28 * len(ratios))
        drawn = draw_bars(Bars(ratios, "{:.1f}×".format), LIGHT, size, estimate_width)
        write_picture(chart, as_svg(drawn, size, LIGHT.surface, estimate_width))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--tokens", type=int, nargs="+", default=TOKENS)
    parser.add_argument("--chart", type=Path, help="the API's speed as a multiple of gensim's, at 8 million tokens")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["W2V_STUDIO_CACHE"] = os.environ["W2V_STUDIO_DATA"] = scratch
        with open_window() as opened:
            main(opened, arguments.corpus, Path(scratch), arguments.tokens, arguments.chart)

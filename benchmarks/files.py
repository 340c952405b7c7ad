"""Vector files against gensim, and opening a large model: `python -m benchmarks.files`. It needs a screen."""

import argparse
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors

import w2v_studio as w2v
from benchmarks.common import print_header, print_machine, print_row, spread, timed
from benchmarks.explorer import enlarged
from benchmarks.screen import longest_stall, open_window, settle


def vector_files(model: w2v.Model, folder: Path, repeats: int) -> None:
    print_header("File", "gensim, s", "Ours, s", "Times gensim")
    peer = model.to_gensim()
    for kind, is_binary in (("text", False), ("binary", True)):
        theirs, ours = folder / "theirs", folder / "ours"
        for action, pair in {
            "save": (
                partial(peer.save_word2vec_format, str(theirs), binary=is_binary),
                partial(model.export, ours, f"word2vec-{kind}"),
            ),
            "load": (partial(KeyedVectors.load_word2vec_format, theirs, binary=is_binary), partial(w2v.load, theirs)),
        }.items():
            times = np.array([[timed(work)[0] for work in pair] for _ in range(repeats)])
            print_row(
                f"{kind}, {action}", spread(times[:, 0]), spread(times[:, 1], 2), spread(times[:, 0] / times[:, 1])
            )
        assert np.array_equal(w2v.load(theirs).embedding.input, w2v.load(ours).embedding.input)


def opening(model: w2v.Model, path: Path, repeats: int) -> None:
    model.save(path)
    seconds, stalls = [], []
    with open_window() as window:
        state, layouts = window.studio.state, window.map.layouts
        layouts.set_projection(method="pca")
        settle(window, window.studio.preload)
        state.set_query(model.words[200])
        for _ in range(repeats):
            started, last = time.perf_counter(), state.selection

            def is_shown(last: object = last) -> bool:
                is_answered = state.selection not in (None, last)
                return is_answered and layouts.current is not None and layouts.current.source is state.space.vocabulary

            stalls.append(longest_stall(partial(window.commands.open, [path]), is_shown))
            seconds.append(time.perf_counter() - started)
            stalls.append(settle(window))
    print(
        f"\nA model of {len(model):,} words is mapped and answering after {spread(seconds, 2)} s; longest stall "
        f"{max(stalls):.0f} ms"
    )


def main(repeats: int) -> None:
    print_machine()
    trained = w2v.train(w2v.sample_path(), dim=100, epochs=2).checkpoint
    with tempfile.TemporaryDirectory() as folder:
        w2v.Model(trained).export(Path(folder, "warm.txt"))
        w2v.load(Path(folder, "warm.txt"))
        large = enlarged(trained, 1_000_000)
        opening(
            w2v.Model(replace(large, embedding=replace(large.embedding, output=large.embedding.input.copy()))),
            Path(folder, "m.w2vs"),
            5,
        )
        vector_files(w2v.Model(enlarged(trained, 400_000)), Path(folder), repeats)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    main(parser.parse_args().repeats)

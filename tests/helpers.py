import csv
import re

import numpy as np
import psutil
import pytest

import w2v_studio as w2v
from w2v_studio.corpus.request import Request
from w2v_studio.embedding.embedding import Embedding
from w2v_studio.embedding.vocabulary import Vocabulary

TOPICS = ("fruit", "metal", "river", "dance")


def gensim(module):
    """A module of gensim. The test is skipped until `python -m benchmarks.gensim_peer` has installed that."""
    return pytest.importorskip(f"gensim.{module}")


def child_processes():
    """List them, without gensim's, and the tracker that Python starts for a lock of umap-learn's progress bar."""
    return [
        child
        for child in psutil.Process().children()
        if child.status() == psutil.STATUS_ZOMBIE or not re.search("resource_tracker|gensim_peer", str(child.cmdline()))
    ]


def topic_text(lines=2000):
    """Each line draws its words from one topic: fruit0 to fruit14, and so on."""
    random = np.random.default_rng(0)
    return "".join(
        " ".join(f"{TOPICS[line % 4]}{word}" for word in random.integers(15, size=12)) + "\n" for line in range(lines)
    )


def survey_text(rows=400, start=0):
    """A table as a survey tool exports it. Every fourth answer is about fruit, and each has a word of its own."""
    lines = topic_text(start + rows).splitlines()
    table = [
        f"{1000 + n},{('north', 'south', 'east')[n % 3]},{n % 5 + 1},2024-03-{n % 28 + 1:02},person{n}@example.org,"
        f"The battery life {lines[n]} only{n}"
        for n in range(start, start + rows)
    ]
    return "\n".join(["id,shop,stars,day,contact,answer", *table, ""])


def read_csv(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def random_embedding(words, dim=16, center_is_input=True, seed=0, **vocabulary):
    words = [f"w{row}" for row in range(words)] if isinstance(words, int) else words
    first, second = np.random.default_rng(seed).normal(0.5, 1, (2, len(words), dim)).astype(np.float32)
    return Embedding(Vocabulary(words, np.arange(len(words), 0, -1), **vocabulary), first, second, center_is_input)


def documents(corpus):
    return [corpus.document(number).tokens for number in range(corpus.document_count)]


def counts(corpus):
    return dict(zip(corpus.words(0, len(corpus.counts)), corpus.counts.tolist(), strict=True))


def visit_every_panel(window):
    """Each is built, and joins the window, when it is first shown."""
    state = window.studio.state
    for tab in ("center and context", "documents", "groups", "quality", "learn", "text", "explore"):
        state.set_tab(tab)
    for is_on in (True, False):
        state.set_draft(Request((w2v.sample_path(),)) if is_on else None)
        state.set_presenting(is_on)


def clustered(random, count=600, dim=24, spread=0.45):
    """Vectors around a centre for each of TOPICS, and each one's topic."""
    kinds = random.integers(len(TOPICS), size=count)
    vectors = random.normal(size=(len(TOPICS), dim))[kinds] + spread * random.normal(size=(count, dim))
    return vectors.astype(np.float32), [TOPICS[kind] for kind in kinds]


def write_items(folder, random, count=600):
    """Write a matrix, and beside it a table that starts with the category. Return both paths."""
    vectors, kinds = clustered(random, count)
    np.save(folder / "items.npy", vectors)
    with (folder / "items.csv").open("w", encoding="utf-8", newline="") as file:
        rows = ((kind, f"a note on {kind}, no. {row}", row % 5 + 1) for row, kind in enumerate(kinds, 1))
        csv.writer(file).writerows([("kind", "note", "stars"), *rows])
    return folder / "items.npy", folder / "items.csv"

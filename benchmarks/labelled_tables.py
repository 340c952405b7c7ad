"""Build tables whose rows people have labelled: `python -m benchmarks.labelled_tables NLTK_CORPORA DIR`.

NLTK_CORPORA is the `corpora` folder of NLTK's data, unpacked. Each table has the columns `text` and `label`.
docs/performance.md says who made each set of labels.
"""

import argparse
import csv
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

Row = dict[str, str]

# The features that Hu and Liu marked, in ten groups. The first name of each group is its label.
FEATURE_GROUPS = [
    "battery, battery life, batteries",
    "price, cost, value",
    "sound, sound quality, audio, volume",
    "software, program",
    "size, weight",
    "picture, pictures, picture quality, photo, photos, photo quality, image, images, image quality",
    "support, customer service, tech support, technical support, customer support, service, warranty",
    "screen, display, lcd",
    "install, installation, setup, set up",
    "buttons, button, control, controls, remote, navigation, menu, interface",
]
LABEL_OF_FEATURE = {name: group.split(", ")[0] for group in FEATURE_GROUPS for name in group.split(", ")}
WORDNET_FILES = {"05": "animal", "08": "body", "13": "food", "15": "location", "20": "plant", "21": "possession"}
WORDNET_FILES |= {"12": "feeling", "27": "substance", "28": "time", "23": "quantity"}


def in_random_order(items: Iterable) -> list:
    ordered = list(items)
    random.Random(0).shuffle(ordered)
    return ordered


def balanced(rows: Iterable[Row], most: int) -> list[Row]:
    """Keep the first so many distinct rows of each label."""
    kept, counts = {}, Counter()
    for row in rows:
        if counts[row["label"]] < most and row["text"] not in kept:
            kept[row["text"]] = row
            counts[row["label"]] += 1
    return list(kept.values())


def review_sentences(folder: Path) -> list[Row]:
    """Take 1,500 sentences: all that speak of just one group of features, and then others, which get no label."""
    by_text = {}
    for path in sorted(set(folder.glob("*.txt")) - {folder / "README.txt"}):
        for marks, sentence in re.findall(r"(?m)^(.*?)##(.*)$", path.read_text(errors="replace")):
            features = (name.strip().lower() for name in re.findall(r"([^,\[\]]+)\[[+-]", marks))
            labels = {LABEL_OF_FEATURE[name] for name in features if name in LABEL_OF_FEATURE}
            if len(sentence.split()) > 3:
                label = labels.pop() if len(labels) == 1 else ""
                by_text[sentence] = {"text": sentence.strip(), "product": path.stem, "label": label}
    rows = in_random_order(by_text.values())
    return in_random_order([*(row for row in rows if row["label"]), *(row for row in rows if not row["label"])][:1500])


def articles(folder: Path) -> Iterator[Row]:
    """Yield the articles that have exactly one of the 14 commonest topics."""
    lines = (line.split() for line in (folder / "cats.txt").read_text().splitlines())
    topics = {cells[0]: cells[1] for cells in lines if len(cells) == 2}
    common = dict(Counter(topics.values()).most_common(14))
    for name in in_random_order(topics):
        title, *body = (folder / name).read_text("latin-1").split("\n")
        words = " ".join(body).split()
        if topics[name] in common and len(words) > 15:
            yield {"text": " ".join(words), "title": title.strip(), "label": topics[name]}


def definitions(folder: Path) -> Iterator[Row]:
    for line in in_random_order((folder / "data.noun").read_text().splitlines()):
        if label := WORDNET_FILES.get(line[9:11]):
            yield {"text": line.partition("| ")[2].partition('; "')[0].strip(), "label": label}


def bug_titles(folder: Path) -> Iterator[Row]:
    for project in ("apache", "eclipse", "firefox", "linux", "openoffice"):
        for line in in_random_order((folder / project).read_text("latin-1").splitlines()):
            yield {"text": re.sub(r"/\S+(?= |$)", "", line), "label": project}


def questions(folder: Path) -> Iterator[Row]:
    subjects = {"animal", "food", "sport", "dismed", "city", "country", "date", "money", "color", "cremat", "lang"}
    for line in (folder / "train.txt").read_text("latin-1").splitlines():
        kind, text = line.split(" ", 1)
        subject = kind.partition(":")[2]
        yield {"text": text, "label": subject if subject in subjects else ""}


def build(nltk: Path, folder: Path) -> None:
    news = balanced(articles(nltk / "reuters"), 200)
    tables = {
        "survey": review_sentences(nltk / "product_reviews_2"),
        "news": news,
        "headlines": balanced(({"text": row["title"].lower(), "label": row["label"]} for row in news), 200),
        "definitions": balanced(definitions(nltk / "wordnet"), 300),
        "electronics": review_sentences(nltk / "product_reviews_1"),
        "bugs": balanced(bug_titles(nltk / "problem_reports"), 800),
        "questions": balanced(questions(nltk / "qc"), 1000),
    }
    folder.mkdir(parents=True, exist_ok=True)
    sentences = (
        line for path in sorted((nltk / "movie_reviews").glob("*/*.txt")) for line in path.read_text().splitlines()
    )
    (folder / "sentences.txt").write_text("\n".join(sentences), encoding="utf-8")  # with no labels, for timing
    for name, rows in tables.items():
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nltk", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    build(arguments.nltk, arguments.folder)

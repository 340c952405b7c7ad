"""The command line that trains a model again."""

import shlex
from collections.abc import Iterator

from w2v_studio.corpus.sample import SAMPLE_NAME
from w2v_studio.training.events import Checkpoint

WORD_FILES = {"stop_words": ("--stop-words", "stop-words.txt"), "user_words": ("--user-dict", "user-dictionary.txt")}


def training_command(checkpoint: Checkpoint) -> str:
    """For a POSIX shell, in the folder of the text. Stop words and a user dictionary are to be in WORD_FILES."""
    origin = checkpoint.origin
    files = [f"./{name}" if name.startswith("-") else name for name in origin.files] or ["TEXT"]
    text = '"$(w2v-studio sample)"' if origin.name.startswith(SAMPLE_NAME) else shlex.join(files)
    settings = [_option(name, value) for name, value in checkpoint.settings.stated.items()]
    settings += ["--continue-from=earlier.w2vs"] * bool(origin.continues)
    return f"w2v-studio train {text} -o model.w2vs {shlex.join([*_reading(checkpoint), *settings])}"


def _option(name: str, value: object) -> str:
    name = name.replace("_", "-")
    return f"--{name}" if value is True else f"--no-{name}" if value is False else f"--{name}={value}"


def _reading(checkpoint: Checkpoint) -> Iterator[str]:
    vocabulary = checkpoint.embedding.vocabulary
    rule, options = vocabulary.rule, checkpoint.origin.read_options(vocabulary.rule)
    yield from (f"--text-column={name}" for name in options.text_columns)
    yield from (f"--where={name}={value}" for name, values in options.where for value in values)
    is_capped = vocabulary.rare.counts.max(initial=0) >= vocabulary.min_count
    for name, value in {
        "encoding": options.encoding,
        "boundaries": options.boundaries != "auto" and options.boundaries,
        "sheet": options.sheet,
        "header": options.header,
        "no-header": options.header is False,
        "keep-duplicates": options.keep_duplicates,
        "drop-boilerplate": options.drop_boilerplate,
        "phrases": options.phrases,
        "tokenizer": rule.tokenizer != "words" and rule.tokenizer,
        "keep-case": rule.keep_case,
        "drop-numbers": rule.drop_numbers,
        "min-count": vocabulary.min_count,
        "max-vocab": len(vocabulary) - vocabulary.has_unknown if is_capped else None,
        "rare": vocabulary.has_unknown and "unk",
    }.items():
        if value:
            yield _option(name, value)
    yield from (f"{option}={file}" for field, (option, file) in WORD_FILES.items() if getattr(rule, field))

"""The command line, and the Python, that train a model again."""

import shlex
from collections.abc import Sequence
from typing import Any

from w2v_studio.corpus.sample import SAMPLE_NAME
from w2v_studio.corpus.word_lists import INLINE
from w2v_studio.training.events import Checkpoint

EARLIER = "earlier.w2vs"  # stands for the model that one went on from


def training_command(checkpoint: Checkpoint, paths: Sequence[str] = ()) -> str:
    """For a POSIX shell. Without `paths`, it is to be run in the folder of the text."""
    origin, options = checkpoint.origin, []
    files = [f"./{name}" if name.startswith("-") else name for name in paths or origin.files] or ["TEXT"]
    text = '"$(w2v-studio sample)"' if origin.name.startswith(SAMPLE_NAME) else shlex.join(files)
    for name, value in (_reading(checkpoint) | checkpoint.trained.stated).items():
        if name == "where":
            options += [f"--where={label}={each}" for label, values in value.items() for each in values]
        elif name == "text_column":
            options += [f"--text-column={each}" for each in value]
        else:
            name, value = name.replace("_", "-"), INLINE + " ".join(value) if isinstance(value, list) else value
            options.append(f"--{name}" if value is True else f"--no-{name}" if value is False else f"--{name}={value}")
    options += [f"--continue-from={EARLIER}"] * bool(origin.continues)
    return f"w2v-studio train {text} -o model.w2vs {shlex.join(options)}"


def training_script(checkpoint: Checkpoint, paths: Sequence[str] = ()) -> str:
    origin = checkpoint.origin
    files = f"[{', '.join(f'Path({name!r})' for name in paths or origin.files or ['TEXT'])}]"
    text = "w2v.sample_path()" if origin.name.startswith(SAMPLE_NAME) else files
    reading, settings = (
        "".join(f"    {name}={value!r},\n" for name, value in each.items())
        for each in (_reading(checkpoint), checkpoint.trained.stated)
    )
    settings += f"    continue_from=w2v.load({EARLIER!r}),\n" * bool(origin.continues)
    imports = "from pathlib import Path\n\n" * (text == files) + "import w2v_studio as w2v\n\n"
    return (
        f"{imports}corpus = w2v.read_corpus(\n    {text},\n{reading})\nmodel = w2v.train(\n    corpus,\n{settings})\n"
    )


def _reading(checkpoint: Checkpoint) -> dict[str, Any]:
    """The arguments of `read_corpus` that matter."""
    vocabulary = checkpoint.embedding.vocabulary
    rule, options = vocabulary.rule, checkpoint.origin.read_options(vocabulary.rule)
    is_capped = not checkpoint.origin.continues and vocabulary.rare.counts.max(initial=0) >= vocabulary.min_count
    values = {
        "text_column": list(options.text_columns),
        "where": {name: list(values) for name, values in options.where},
        "encoding": options.encoding,
        "boundaries": options.boundaries != "auto" and options.boundaries,
        "sheet": options.sheet,
        "keep_duplicates": options.keep_duplicates,
        "drop_boilerplate": options.drop_boilerplate,
        "phrases": options.phrases,
        "tokenizer": rule.tokenizer != "words" and rule.tokenizer,
        "keep_case": rule.keep_case,
        "drop_numbers": rule.drop_numbers,
        "stop_words": list(rule.stop_words),
        "user_dict": list(rule.user_words),
        "min_count": vocabulary.min_count,
        "max_vocab": len(vocabulary) - vocabulary.has_unknown if is_capped else None,
        "rare": vocabulary.has_unknown and "unk",
    }
    return {name: value for name, value in values.items() if value} | (
        {} if options.header is None else {"header": options.header}
    )

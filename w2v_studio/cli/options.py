"""The options that several commands share. Their names are those of the Python API's arguments."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, Literal

import typer

from w2v_studio.corpus.options import Boundaries, Cutoff
from w2v_studio.training.settings import Architecture, Settings

Command = Callable[..., None]
Values = dict[str, Any]


def _in(panel: str) -> Callable[..., Any]:
    return lambda text, *names, **more: typer.Option(*names, help=text, rich_help_panel=panel, **more)


_reading, _training, _space = _in("Reading the text"), _in("Training"), _in("Which vectors")


def corpus_options(
    min_count: Annotated[int, _reading("Leave out words seen fewer times than this.")] = Cutoff.min_count,
    encoding: Annotated[str | None, _reading("Such as utf-8 or gb18030.", show_default="detected")] = None,
    boundaries: Annotated[Boundaries, _reading("What one document of a text file is.")] = "auto",
    keep_case: Annotated[bool, _reading("Tell Apple from apple.", "--keep-case")] = False,
    keep_duplicates: Annotated[bool, _reading("Keep exact repeats of a document.", "--keep-duplicates")] = False,
) -> None: ...


def training_options(
    arch: Annotated[Architecture, _training("The architecture.")] = Settings.arch,
    dim: Annotated[int, _training("Numbers in each word's vector.")] = Settings.dim,
    window: Annotated[int, _training("Most words of context on each side.")] = Settings.window,
    negative: Annotated[int, _training("Noise words for each prediction.")] = Settings.negative,
    sample: Annotated[float, _training("Thin out words above this share of the text; 0 is off.")] = Settings.sample,
    epochs: Annotated[int | None, _training("Passes over the text.", show_default="by its size")] = None,
    lr: Annotated[float | None, _training("The first learning rate.", show_default="0.025, or 0.05 for cbow")] = None,
    threads: Annotated[int | None, _training("With 1, a seed repeats exactly.", show_default="all cores")] = None,
    seed: Annotated[int, _training("For the random choices.")] = Settings.seed,
) -> None: ...


def space_options(
    vectors: Annotated[
        Literal["input", "output", "center", "context", "mean", "concat"], _space("The matrix, or both joined.")
    ] = "input",
    postprocess: Annotated[
        Literal["none", "demean", "abtt"], _space("demean subtracts the mean; abtt, the top components too.")
    ] = "demean",
) -> None: ...


def with_options(**groups: Command) -> Callable[[Command], Command]:
    """Give a command each group's options. It receives their values as one dict, under the group's name."""
    shared = {name: inspect.signature(group).parameters for name, group in groups.items()}

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**values: Any) -> None:
            grouped = {name: {option: values.pop(option) for option in options} for name, options in shared.items()}
            command(**values, **grouped)

        own = [value for name, value in inspect.signature(command).parameters.items() if name not in groups]
        parameters = [*own, *(option for options in shared.values() for option in options.values())]
        run.__signature__ = inspect.Signature([p.replace(kind=p.KEYWORD_ONLY) for p in parameters])  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate

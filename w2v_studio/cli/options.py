"""The options that several commands share. Their names are those of the Python API's arguments."""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from w2v_studio.analysis.maps.projection import MAP_SETTINGS
from w2v_studio.corpus.options import CORPUS_OPTIONS
from w2v_studio.runtime.declarations import Declaration
from w2v_studio.training.settings import SETTINGS

Command = Callable[..., None]
Values = dict[str, Any]
Options = Mapping[str, inspect.Parameter]


def _declared(declarations: Mapping[str, Declaration]) -> Options:
    """Make an option of each declaration. Its value is None unless the user states it."""
    options = {}
    for name, each in declarations.items():
        is_plain = each.default not in (None, ()) and not each.unset
        shown_default = each.unset.lower() or (str(each.default).lower() if is_plain and not each.is_switch else False)
        option = typer.Option(help=each.help, rich_help_panel=each.group, show_default=shown_default)
        annotation = Annotated[each.typed_as | None, option]  # type: ignore[name-defined]
        options[name] = inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
    return options


def _space(text: str, **more: Any) -> Any:
    return typer.Option(help=text, rich_help_panel="Which vectors", **more)


def _space_options(
    vectors: Annotated[
        Literal["default", "blend", "topic", "input", "output", "center", "context", "mean", "concat"],
        _space("The default is the blend, or else the input matrix. topic finds words of the same topic."),
    ] = "default",
    postprocess: Annotated[
        Literal["none", "demean", "abtt"] | None,
        _space("demean subtracts the mean; abtt, the top components too.", show_default="demean; none if imported"),
    ] = None,
) -> None: ...


def _opening_options(
    limit: Annotated[int | None, _space("Of another tool's vectors, read only the first so many words.")] = None,
    metadata: Annotated[
        Path | None, _space("A table with a row for each vector.", show_default="found beside the matrix")
    ] = None,
    names: Annotated[str | None, _space("The column of that table that names the items.", metavar="COLUMN")] = None,
) -> None: ...


def _picture(text: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=text, rich_help_panel="The picture", **more)


def _picture_options(
    size: Annotated[tuple[int, int] | None, _picture("Width and height, in pixels, of which 96 make an inch.")] = None,
    type_size: Annotated[float | None, _picture("In points.", show_default="9, or 6.5 if it is narrow")] = None,
    title: Annotated[str | None, _picture("What stands above it.")] = None,
    x_title: Annotated[str | None, _picture("The name of the horizontal axis.")] = None,
    y_title: Annotated[str | None, _picture("The name of the vertical axis.")] = None,
    caption: Annotated[str | None, _picture("What stands below it.")] = None,
    labels: Annotated[
        list[str] | None, _picture("Show only this label, perhaps renamed. Repeat it.", "--label", metavar="NAME[=NEW]")
    ] = None,
    dpi: Annotated[float | None, _picture("Of a PNG.", show_default="300 for a chart, 192 for a map")] = None,
) -> None: ...


def for_picture(values: Values) -> Values:
    """Turn the options of a picture into the arguments of `save`."""
    if "labels" not in values:
        return values
    parts = (typed.partition("=") for typed in values["labels"])
    return values | {"labels": {name: spelling or name for name, _, spelling in parts}}


picture_options = inspect.signature(_picture_options).parameters
corpus_options, training_options, projection_options = map(_declared, (CORPUS_OPTIONS, SETTINGS, MAP_SETTINGS))
space_options, opening_options = (inspect.signature(each).parameters for each in (_space_options, _opening_options))


def with_options(**groups: Options) -> Callable[[Command], Command]:
    """Give a command each group's options. It receives those that have values as one dict, under the group's name."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**values: Any) -> None:
            grouped = {
                name: {option: value for option in options if (value := values.pop(option)) is not None}
                for name, options in groups.items()
            }
            command(**values, **grouped)

        own = [value for name, value in inspect.signature(command).parameters.items() if name not in groups]
        parameters = [*own, *(option for options in groups.values() for option in options.values())]
        run.__signature__ = inspect.Signature([p.replace(kind=p.KEYWORD_ONLY) for p in parameters])  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate

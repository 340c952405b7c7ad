"""The commands that compare the groups of a label: chart, typical and meaning."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import w2v_studio as w2v
from w2v_studio.cli.app import AsJson, ModelFile, Only, OwnText, RowsFile, app, model_at, parse_where, text_of
from w2v_studio.cli.options import Values, for_picture, picture_options, space_options, with_options
from w2v_studio.cli.output import print_hits, print_listing, print_tables, tell
from w2v_studio.cli.projects import words_of_list
from w2v_studio.runtime.errors import SettingsError

if TYPE_CHECKING:
    from w2v_studio.api.by_label import ByLabel

ByLabelName = Annotated[str, typer.Option("--by", metavar="LABEL", help="Such as product, date:month or year:decade.")]
ChartFiles = Annotated[
    list[Path] | None,
    typer.Option("--output", "-o", help="A .png, .svg, .pdf, .csv or .xlsx file. Repeat it for more."),
]
Lines = Annotated[int, typer.Option("-n", help="How many to print.")]


@app.command()
@with_options(picture=picture_options)
def chart(
    model: ModelFile,
    by: ByLabelName,
    picture: Values,
    words: Annotated[
        list[str] | None, typer.Argument(help="Words, wildcards or phrases.", show_default="all themes")
    ] = None,
    theme: Annotated[str | None, typer.Option(help="Chart one theme instead.")] = None,
    word_list: Annotated[str | None, typer.Option("--list", help="Chart a saved word list instead.")] = None,
    scale: Annotated[str | None, typer.Option(help="Chart the mean score on a saved scale instead.")] = None,
    series: Annotated[str, typer.Option(metavar="LABEL", help="A second label.")] = "",
    further: Annotated[bool, typer.Option("--further", help="Count a row for each of its themes.")] = False,
    where: Only = None,
    output: ChartFiles = None,
    rows: Annotated[
        list[str] | None, typer.Option(metavar="GROUP", help="Print one bar's rows. Repeat it to name the series.")
    ] = None,
    lines: Lines = 20,
    text: OwnText = None,
    as_json: AsJson = False,
) -> None:
    """Print or draw how common the themes, or some words, are in each group of a label."""
    if sum(map(bool, (words, theme, word_list, scale))) > 1:
        raise SettingsError("Chart one thing: some words, --theme NAME, --list NAME or --scale NAME.")
    opened = model_at(model)
    _check_outputs(opened, output, text)
    corpus, passing = text_of(opened, text), parse_where(where or ())
    if scale:
        found = w2v.scale(opened, name=scale, corpus=corpus).by(by, series=series, where=passing)
    elif words or word_list:
        entries = words or words_of_list(opened, word_list or "")
        found = w2v.shares_by(corpus, entries, by, series=series, where=passing, name=word_list or "")
    else:
        found = w2v.themes(opened, corpus, where=passing).by(by, theme, series=series, with_further=further)
    _save(found, output, picture)
    if rows:
        print_hits(found.rows(rows[0], rows[1] if rows[1:] else None, lines), as_json)
    elif as_json or not output:
        print_listing(found.listing(), as_json)


@app.command()
def typical(
    model: ModelFile,
    group: Annotated[list[str], typer.Argument(metavar="LABEL=VALUE...", help="The group, such as stars=1..2.")],
    rows: Annotated[str | None, typer.Option(metavar="NAME", help="The rows of one theme, word or phrase.")] = None,
    lines: Lines = 30,
    where: Only = None,
    output: RowsFile = None,
    text: OwnText = None,
    as_json: AsJson = False,
) -> None:
    """Print the themes, words and phrases that set one group of rows apart from the rest."""
    opened = model_at(model)
    count = max(lines, 1000) if rows else lines  # so that whatever an earlier call listed can be named
    found = w2v.typical(opened, text_of(opened, text), parse_where(group), count, where=parse_where(where or ()))
    tell(found.describe())
    if rows:
        print_hits(found.rows(rows, lines, output=output), as_json)
    else:
        print_listing(found.listing(), as_json)
        if output:
            found.save(output)
    if output:
        tell(f"Saved {output}")


@app.command()
@with_options(picture=picture_options, space=space_options)
def meaning(
    model: ModelFile,
    word: Annotated[str, typer.Argument(help="A word, a wildcard, or several forms with commas between.")],
    by: ByLabelName,
    picture: Values,
    space: Values,
    like: Annotated[
        str, typer.Option(metavar="WORDS", help="Chart its likeness to these.", show_default="chosen for you")
    ] = "",
    output: ChartFiles = None,
    rows: Annotated[str | None, typer.Option(metavar="GROUP", help="Print one group's typical rows.")] = None,
    lines: Lines = 5,
    where: Only = None,
    text: OwnText = None,
    as_json: AsJson = False,
) -> None:
    """Print how a word's meaning differs between groups or periods. Nothing is trained again."""
    opened = model_at(model)
    _check_outputs(opened, output, text)
    change = w2v.meaning_by(opened, text_of(opened, text), word, by, where=parse_where(where or ()), **space)
    likeness = change.likeness(like)
    tell(change.describe())
    _save(likeness, output, picture)
    if rows:
        print_hits(change.rows(rows, lines), as_json)
        return
    tables = {"test": (("p", "distance", "words"), [(change.p, change.distance, ", ".join(change.words))])}
    print_tables({**tables, "groups": change.listing(), **({"likeness": likeness.listing()} if like else {})}, as_json)


def _check_outputs(model: w2v.Model, outputs: Sequence[Path] | None, text: Sequence[Path] | None) -> None:
    from w2v_studio.api.by_label import check_chart_path

    for path in outputs or ():
        check_chart_path(path, [*model.project.input_paths, *(text or ())])


def _save(found: ByLabel, outputs: Sequence[Path] | None, picture: Values) -> None:
    for path in outputs or ():
        found.save(path, **for_picture(picture))
        tell(f"Saved {path}")

"""The commands that work on whole rows: search by meaning, and themes."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import w2v_studio as w2v
from w2v_studio.cli.app import (
    AsJson,
    ModelFile,
    Only,
    OwnText,
    RowsFile,
    app,
    load_project,
    model_at,
    parse_where,
    read_text,
    text_of,
)
from w2v_studio.cli.output import print_hits, print_table, tell
from w2v_studio.cli.projects import KNOWLEDGE, words_of_list
from w2v_studio.runtime.errors import SettingsError

if TYPE_CHECKING:
    from w2v_studio.api.documents import Query
    from w2v_studio.api.themes import Themes

Knowledge = Annotated[str | None, typer.Option(metavar="on|off|auto|FILE", help="The general knowledge to use.")]
_CHANGES = "Changes, which are saved"


def _change(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, rich_help_panel=_CHANGES)


@app.command()
def search(
    model: ModelFile,
    query: Annotated[str | None, typer.Argument(help="A sentence, a few words, or a code.")] = None,
    like: Annotated[str | None, typer.Option(metavar="[SOURCE:]ROW", help="Search by a row instead.")] = None,
    word_list: Annotated[str | None, typer.Option("--list", help="Search by a saved word list instead.")] = None,
    theme: Annotated[str | None, typer.Option(help="Search by a theme instead.")] = None,
    count: Annotated[int, typer.Option("-n", help="How many rows.")] = 10,
    where: Only = None,
    output: RowsFile = None,
    knowledge: Knowledge = None,
    text: OwnText = None,
    as_json: AsJson = False,
) -> None:
    """Print the rows that are nearest to a sentence, by meaning and by exact words."""
    if sum(each is not None for each in (query, like, word_list, theme)) != 1:
        raise SettingsError("Give one thing to search by: a sentence, --like ROW, --list NAME or --theme NAME.")
    opened = model_at(model)
    corpus = _text_for(opened, text, knowledge)
    sought: Query
    if like is not None:
        sought = _row(like)
    elif word_list is not None:
        sought = words_of_list(opened, word_list)
    else:
        sought = (query or "") if theme is None else w2v.themes(opened, corpus)[theme]
    hits = w2v.search(opened, corpus, sought, count, where=parse_where(where or ()), output=output)
    if not hits:
        tell("No row was found.")
    print_hits(hits, as_json)
    if output:
        tell(f"Saved {output}")


@app.command()
def themes(
    model: ModelFile,
    theme: Annotated[str | None, typer.Argument(help="One theme, by the start of its name, to read or change.")] = None,
    count: Annotated[int | None, typer.Option(help="How many themes to find.", show_default="automatic")] = None,
    output: RowsFile = None,
    picture: Annotated[
        Path | None, typer.Option("--map", help="Draw the map of the rows, as .png, .svg or .pdf.")
    ] = None,
    by: Annotated[str, typer.Option(metavar="LABEL", help="Count THEME's rows, or colour the map, by a label.")] = "",
    borderline: Annotated[bool, typer.Option("--borderline", help="Print THEME's borderline rows.")] = False,
    lines: Annotated[int, typer.Option("-n", help="How many of THEME's rows to print.")] = 10,
    where: Only = None,
    untrained: Annotated[
        bool, typer.Option("--untrained", help="MODEL is the text itself. Nothing is trained.")
    ] = False,
    save: Annotated[bool, typer.Option("--save", help="Keep these themes.", rich_help_panel=_CHANGES)] = False,
    add: Annotated[str | None, _change("WORDS", "Add a theme from some words. THEME, if given, is its name.")] = None,
    example: Annotated[list[str] | None, _change("[SOURCE:]ROW", "Add a theme from some rows.")] = None,
    rename: Annotated[str | None, _change("NAME", "Rename THEME.")] = None,
    merge: Annotated[list[str] | None, _change("OTHER", "Merge another theme into THEME.")] = None,
    split: Annotated[int | None, _change("PARTS", "Split THEME.")] = None,
    accept: Annotated[list[str] | None, _change("[SOURCE:]ROW", "Put a row in THEME.")] = None,
    reject: Annotated[list[str] | None, _change("[SOURCE:]ROW", "Take a row out of THEME.")] = None,
    delete: Annotated[bool, typer.Option("--delete", help="Delete THEME.", rich_help_panel=_CHANGES)] = False,
    knowledge: Knowledge = None,
    text: OwnText = None,
    as_json: AsJson = False,
) -> None:
    """Print the themes of a text, write each row with its theme, or change a theme and save the project."""
    is_changed = bool(rename or merge or split or accept or reject or delete)
    is_saved = bool(save or add or example or is_changed)
    if theme is None and (is_changed or borderline or (by and not picture)):
        raise SettingsError("Name the theme.")
    if untrained and (is_saved or knowledge or text):
        raise SettingsError("--untrained has no project to change. Train one first.")
    opened = None if untrained else load_project(model) if is_saved else model_at(model)
    corpus = _text_for(opened, text, knowledge) if opened else read_text([model], {})
    if opened and is_saved and not opened.project.is_about(corpus):
        raise SettingsError(f"{corpus.name} is not this project's text. To take it in, use `add`.")
    found = w2v.themes(opened, corpus, count, where=parse_where(where or ()))

    chosen = None
    if add or example:
        chosen = found.add(add or (), rows=map(_row, example or ()), name=theme or "")
    elif theme is not None:
        chosen = found[theme]
    if chosen and merge:
        found.merge(chosen, *merge)
    if chosen and accept:
        found.accept(chosen, *map(_row, accept))
    if chosen and reject:
        found.reject(chosen, *map(_row, reject))
    if chosen and rename:
        found.rename(chosen, rename)
    if chosen and split:
        found.split(chosen, split)
    if chosen and delete:
        found.delete(chosen)
    if opened and is_saved:
        for note in (*opened.save(model), f"Saved {model}"):
            tell(note)

    if output:
        found.export(output)
        tell(f"Saved {output}")
    if picture:
        found.save_map(picture, label=by)
        tell(f"Saved {picture}")
    if chosen is None or is_saved:
        _print_themes(found, as_json)
    elif by:
        shares = [(each.value, each.documents, each.share, each.rate) for each in found.label_shares(chosen, by)]
        print_table(("value", "rows", "share", "rate"), shares, as_json)
    else:
        print_hits(found.borderline(chosen, lines) if borderline else found.rows(chosen, lines), as_json)


def _text_for(model: w2v.Model, paths: list[Path] | None, knowledge: str | None) -> w2v.Corpus:
    if knowledge:
        model.use_knowledge(KNOWLEDGE.get(knowledge.lower(), knowledge))
    try:
        return text_of(model, paths)
    except SettingsError:  # the model was not trained on it, but can still be of use to it
        if not paths:
            raise
        return read_text(paths, {}, model)


def _row(typed: str) -> tuple[str, int]:
    source, _, number = typed.rpartition(":")
    if not number.strip().isdecimal():
        raise SettingsError(f"A row is its number, or SOURCE:NUMBER, not {typed!r}.")
    return source, int(number)


def _print_themes(found: Themes, as_json: bool) -> None:
    if found.note:
        tell(found.note)
    rows: list[tuple[object, ...]] = []
    for each in (*found, found.other):
        quoted = [quotation.text for quotation in each.quotations]
        if as_json:
            rows.append((each.name, each.count, each.share, each.mentions, each.steadiness, each.words, quoted))
        else:
            rows.append(
                (each.name, each.count, f"{each.share:.1%}", f"{each.mentions} in all", each.describe_steadiness())
            )
            rows += [("", text) for text in quoted]
    print_table(("theme", "count", "share", "mentions", "steadiness", "words", "quotations"), rows, as_json)

"""The commands that work on a saved project: its rows, its lists, more text, and what its file holds."""

from pathlib import Path
from typing import Annotated

import typer

import w2v_studio as w2v
from w2v_studio.cli.app import (
    AsJson,
    Columns,
    ModelFile,
    OwnText,
    Replace,
    app,
    load_model,
    load_project,
    parse_where,
    text_if_found,
    text_of,
)
from w2v_studio.cli.output import Tables, print_table, print_tables, tell
from w2v_studio.runtime.errors import SettingsError

ProjectFile = Annotated[Path, typer.Argument(metavar="MODEL", help="A .w2vs file.")]
KNOWLEDGE = {"on": True, "off": False, "auto": None}


@app.command()
def rows(
    model: ModelFile,
    words: Annotated[list[str] | None, typer.Argument(help="Words, wildcards such as 'install*', and phrases.")] = None,
    word_list: Annotated[str | None, typer.Option("--list", help="Take the words of a saved list too.")] = None,
    where: Annotated[list[str] | None, typer.Option(metavar="LABEL=VALUE", help="Only rows with this label.")] = None,
    by: Annotated[str | None, typer.Option(metavar="LABEL", help="Count the rows by this label.")] = None,
    usage: Annotated[int | None, typer.Option(metavar="GROUPS", help="Group one word's uses instead.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write the rows, as .csv or .xlsx.")] = None,
    count: Annotated[int, typer.Option("-n", help="How many lines to print.")] = 20,
    text: OwnText = None,
    as_json: AsJson = False,
) -> None:
    """Count, print or export the rows that hold any of some words."""
    from w2v_studio.analysis.groups.label_shares import shares_by_label
    from w2v_studio.analysis.text.concordance import Concordance
    from w2v_studio.corpus.options import as_where
    from w2v_studio.workflows.outputs import export_rows
    from w2v_studio.workflows.rows import find_rows

    opened = load_model(model, {})
    entries = [*(words or ()), *(words_of_list(opened, word_list) if word_list else ())]
    if not (words or word_list) or (usage and (len(entries) != 1 or where or by or output)):
        raise SettingsError("Give some words, or --list NAME. --usage takes one word, and no other choice.")
    corpus = text_of(opened, text)
    matches = find_rows(corpus, entries, as_where(parse_where(where or ())))
    tell(matches.count.describe())
    if output:
        export_rows(matches, output, opened.project.input_paths)
        tell(f"Saved {output}")
    if by:
        shares = [
            (each.value, each.documents, each.distinct, each.share, each.rate) for each in shares_by_label(matches, by)
        ]
        print_table(("value", "rows", "distinct", "share", "rate"), shares, as_json)
    elif usage:
        groups = w2v.usage_groups(opened, corpus, entries[0], usage)
        print_table(("share", "words"), [(group.share, ", ".join(group.words)) for group in groups], as_json)
    elif not output:
        lines = [line[:5] for line in Concordance(matches).lines(0, count)]
        print_table(("before", "match", "after", "source", "row"), lines, as_json)


@app.command()
def lists(
    model: ProjectFile,
    name: Annotated[str | None, typer.Argument(help="A list. Without one, all are printed.")] = None,
    add: Annotated[list[str] | None, typer.Option(help="Words, wildcards or phrases, with commas between.")] = None,
    reject: Annotated[list[str] | None, typer.Option(help="A word to take out, and never to suggest.")] = None,
    delete: Annotated[bool, typer.Option("--delete", help="Delete the list.")] = False,
    suggest: Annotated[int | None, typer.Option(metavar="N", help="Print so many more words for it.")] = None,
    knowledge: Annotated[
        str | None,
        typer.Option(
            metavar="on|off|auto|FILE", help="The general knowledge that helps suggestions, search and themes."
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print a project's word lists, or change one and save the project."""
    from w2v_studio.embedding.entries import parse_entries
    from w2v_studio.workflows.saving import save_unasked

    opened, is_edited = load_project(model), bool(add or reject or delete)
    if (is_edited or suggest) and not name:
        raise SettingsError("Name the list.")
    if knowledge:
        opened.use_knowledge(KNOWLEDGE.get(knowledge.lower(), knowledge))
    project, vocabulary = opened.project, opened.embedding.vocabulary
    edited = project.lists
    if name and add and name not in opened.word_lists:
        edited.create(name)
    elif name:
        words_of_list(opened, name)
        edited.open(list(opened.word_lists).index(name))
    for typed in add or ():
        edited.add(parse_entries(typed, vocabulary))
    for word in parse_entries(reject or (), vocabulary):
        edited.reject(word)
    if delete:
        edited.delete()
    if is_edited or knowledge:
        save_unasked(project, model, project.saved_text)

    if suggest and edited.current:
        from w2v_studio.workflows.suggesting import describe_help, suggest_words

        found = suggest_words(opened.space(), edited.current, suggest, 1, project.knowledge)
        if note := describe_help(found, project.knowledge, vocabulary):
            tell(note)
        print_table(("word", "similarity"), found.neighbours, as_json)
    else:
        shown = [edited.current] if name and edited.current and not delete else edited.all
        print_table(("list", "entry"), [(each.name, entry) for each in shown for entry in each.words], as_json)


@app.command()
def add(
    model: ProjectFile, paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="The new text.")]
) -> None:
    """Add rows to a project's text, say what changed, and save the project."""
    opened = load_project(model)
    change = opened.add_rows(paths)
    for note in (change.describe(), *opened.save(model)):
        tell(note)
    if change.new_words:
        tell(f"To train again:  w2v-studio train {model} -o {model}")


@app.command()
def save(
    model: ModelFile,
    output: Annotated[Path, typer.Option("--output", "-o", help="The .w2vs file to write.")],
    with_text: Annotated[
        bool | None,
        typer.Option("--with-text/--without-text", help="Whether it holds the text.", show_default="as MODEL"),
    ] = None,
    column: Columns = None,
    text: OwnText = None,
    whole_timeline: Annotated[bool | None, typer.Option(help="Keep every checkpoint.", show_default="as MODEL")] = None,
    replace: Replace = False,
) -> None:
    """Save a copy of a project, with its text or without."""
    opened = w2v.load(model)
    saved_text = text_of(opened, text) if with_text else with_text
    for note in opened.save(output, text=saved_text, columns=column, whole_timeline=whole_timeline, replace=replace):
        tell(note)
    tell(f"Saved {output}")


@app.command()
def info(model: ModelFile, text: OwnText = None, as_json: AsJson = False) -> None:
    """Print what a project holds, where its text is, and which columns could be saved with it."""
    from w2v_studio.quality.runs import Run

    opened = load_model(model, {})
    corpus, choice = text_if_found(opened, text, is_needed=False), opened.project.saved_text
    facts = Run.of(opened.checkpoint).facts() | {"Text in the file": "yes" if choice else "no"}
    if corpus:
        facts |= {"Text read from": ", ".join(map(str, corpus.paths)) or "the file", "Rows": corpus.rows.describe()}
    columns = [
        (each.name, each.kind, bool(choice and (choice.columns is None or each.name in choice.columns)))
        for each in (w2v.columns_of(corpus) if corpus else ())
    ]
    themes = opened.project.lists.themes
    tables: Tables = {
        "facts": (("fact", "value"), list(facts.items())),
        "columns": (("column", "kind", "in the file"), columns),
        "lists": (("list", "entries"), [(name, len(words)) for name, words in opened.word_lists.items()]),
        "themes": (("theme",), [(theme.name,) for theme in (themes.themes if themes else ())]),
        "scales": (("scale",), [(name,) for name in opened.scales]),
        "checks": (("check",), [(str(check),) for check in opened.checks]),
        "runs": (("run", "words"), [(name, len(run)) for name, run in opened.runs.items()]),
    }
    print_tables(tables, as_json)


def words_of_list(model: w2v.Model, name: str) -> list[str]:
    if name not in model.word_lists:
        raise SettingsError(f"There is no list {name!r}. The lists are: {', '.join(model.word_lists) or 'none'}.")
    return model.word_lists[name]

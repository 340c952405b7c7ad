"""The commands that write something to hand over: workbook, report and page."""

from pathlib import Path
from typing import Annotated, Literal

import typer

import w2v_studio as w2v
from w2v_studio.cli.app import (
    ModelFile,
    Only,
    OwnText,
    Standard,
    app,
    load_model,
    model_at,
    parse_where,
    text_if_found,
    text_of,
)
from w2v_studio.cli.options import Values, opening_options, space_options, with_options
from w2v_studio.cli.output import counted, tell

PageFile = Annotated[Path, typer.Option("--output", "-o", help="The .html file to write.")]
Labels = Annotated[
    list[str] | None,
    typer.Option(
        metavar="LABEL", help="Give the findings by this label. Repeat it for more.", show_default="up to three"
    ),
]
Language = Annotated[str, typer.Option(metavar="en|zh", help="The language that it is written in.")]
MapMethod = Annotated[Literal["umap", "pca"], typer.Option(help="Of the map.")]
_PARTS = "themes, quotations, charts, typical, lists, scales, trust, methods or technical"


@app.command()
def workbook(
    model: ModelFile,
    output: Annotated[Path, typer.Option("--output", "-o", help="The .xlsx file to write.")],
    by: Labels = None,
    where: Only = None,
    with_rows: Annotated[bool, typer.Option("--rows/--no-rows", help="Add every row with all its columns.")] = True,
    language: Language = "en",
    text: OwnText = None,
) -> None:
    """Write an Excel workbook: the themes with quotations, tables and charts by label, and every row."""
    opened = model_at(model)
    passing = parse_where(where or ())
    w2v.workbook(opened, text_of(opened, text), output, by=by, where=passing, with_rows=with_rows, language=language)
    tell(f"Saved {output}")


@app.command()
@with_options(opening=opening_options, space=space_options)
def report(
    model: ModelFile,
    output: PageFile,
    opening: Values,
    space: Values,
    by: Labels = None,
    where: Only = None,
    added: Annotated[list[str] | None, typer.Option("--with", metavar="PART", help="Add a part: technical.")] = None,
    without: Annotated[list[str] | None, typer.Option(metavar="PART", help=f"Leave a part out: {_PARTS}.")] = None,
    unquote: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="Leave out a quotation, as printed.")
    ] = None,
    title: Annotated[str, typer.Option(help="Its title.")] = "",
    language: Language = "en",
    word: Annotated[list[str] | None, typer.Option(help="A query whose neighbours the technical part shows.")] = None,
    stability: Annotated[bool, typer.Option("--stability", help="Retrain five times, for the technical part.")] = False,
    standard: Standard = False,
    method: MapMethod = "umap",
    text: OwnText = None,
) -> None:
    """Write a report for any reader, as one HTML file, and print the passages that it quotes."""
    from w2v_studio.workflows.handover.report import check_page_path, usual_parts

    opened = load_model(model, opening)
    check_page_path(output, [*opened.project.input_paths, *(text or ())])
    corpus = text_if_found(opened, text, is_needed=bool(stability or by or where))
    quoted = w2v.report(
        opened,
        output,
        corpus=corpus,
        by=by,
        where=parse_where(where or ()),
        parts=[*usual_parts(False), *added] if added else None,
        without=without or (),
        unquoted=unquote or (),
        title=title,
        language=language,
        words=word or (),
        stable=w2v.stability(opened, corpus, **space) if corpus and stability else None,
        standard=standard,
        method=method,
        **space,
    )
    if quoted:
        tell(f"It quotes {counted(len(quoted), 'passage')} of your text. Read them before you pass it on:")
        tell("\n".join(f"  {each}" for each in quoted))
    tell(f"Saved {output}")


@app.command()
@with_options(opening=opening_options, space=space_options)
def page(
    model: ModelFile,
    output: PageFile,
    opening: Values,
    space: Values,
    documents: Annotated[bool, typer.Option("--documents", help="Put the rows in too, for anyone to read.")] = False,
    method: MapMethod = "umap",
    language: Language = "en",
    text: OwnText = None,
) -> None:
    """Write one interactive HTML file that works offline: the map, neighbours and analogies."""
    opened = load_model(model, opening)
    corpus = text_of(opened, text) if documents else None
    w2v.interactive_page(opened, output, documents=corpus, method=method, language=language, **space)
    tell(f"Saved {output}")

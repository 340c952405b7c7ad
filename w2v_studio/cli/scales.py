"""The command that makes a scale, scores words and rows on it, and tests an association."""

from pathlib import Path
from typing import Annotated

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
    text_if_found,
)
from w2v_studio.cli.options import Values, space_options, with_options
from w2v_studio.cli.output import Tables, print_tables, tell
from w2v_studio.runtime.errors import SettingsError


@app.command()
@with_options(space=space_options)
def scale(
    model: ModelFile,
    space: Values,
    name: Annotated[str, typer.Argument(help="A saved scale, or the name for a new one.")] = "",
    low: Annotated[str, typer.Option(metavar="WORDS", help="One end, such as 'cheap, affordable'.")] = "",
    high: Annotated[str, typer.Option(metavar="WORDS", help="The other, such as 'expensive, pricey'.")] = "",
    save: Annotated[bool, typer.Option("--save", help="Keep it in the project.")] = False,
    delete: Annotated[bool, typer.Option("--delete", help="Take it out of the project.")] = False,
    rating: Annotated[
        str | None, typer.Option(metavar="LABEL", help="Check it against this label.", show_default="any rating")
    ] = None,
    test: Annotated[
        tuple[str, str] | None, typer.Option(metavar="WORDS WORDS", help="Test whether two sets of words differ on it.")
    ] = None,
    stability: Annotated[bool, typer.Option("--stability", help="Retrain five times, for that test's range.")] = False,
    count: Annotated[int, typer.Option("-n", help="How many words and rows to print of each end.")] = 10,
    where: Only = None,
    output: RowsFile = None,
    words_output: Annotated[Path | None, typer.Option(help="Write every word's score, as .csv or .xlsx.")] = None,
    text: OwnText = None,
    as_json: AsJson = False,
) -> None:
    """Score words and rows on a scale between two sets of words. `chart --scale` gives the scores by label."""
    if not (name or low or high) or (stability and not test):
        raise SettingsError("Give a saved scale's name, or --low WORDS and --high WORDS. --stability goes with --test.")
    opened = load_project(model) if save or delete else model_at(model)
    corpus = text_if_found(opened, text, is_needed=bool(output or rating or stability))
    scored, passing = w2v.scale(opened, low, high, corpus=corpus, name=name, **space), parse_where(where or ())
    tell(scored.describe())
    if save or delete:
        (scored.delete if delete else scored.keep)()
        for note in (*opened.save(model), f"Saved {model}"):
            tell(note)
    if output:
        scored.export(output, where=passing)
        tell(f"Saved {output}")
    if words_output:
        scored.export_words(words_output)
        tell(f"Saved {words_output}")

    ends = {"low": (scored.extremes("low", count), scored.suggest("low", count))}
    ends["high"] = scored.extremes("high", count), scored.suggest("high", count)
    tables: Tables = {
        "pairs": (("low", "high", "agreement"), scored.pairs),
        "words": (("end", "word", "score"), [(end, *each) for end, (found, _) in ends.items() for each in found]),
        "suggestions": (("end", "suggested"), [(end, ", ".join(words)) for end, (_, words) in ends.items()]),
    }
    if corpus:
        tables["ratings"] = scored.ratings(rating, where=passing).listing()
        hits = [*scored.rows("low", count, where=passing), *reversed(scored.rows("high", count, where=passing))]
        tables["rows"] = (
            ("row", "source", "score", "text"),
            [(hit.row, hit.source, hit.score, hit.excerpt) for hit in hits],
        )
    if test:
        found = scored.test(*test)  # bad words are refused now, and not after five runs
        if corpus and stability:
            found = scored.test(*test, stable=w2v.stability(opened, corpus, **space))
        tell(found.describe())
        tables["test"] = (
            ("effect", "p", "by frequency", "over runs"),
            [(found.effect, found.p, found.by_frequency, found.over_runs)],
        )
    print_tables(tables, as_json)

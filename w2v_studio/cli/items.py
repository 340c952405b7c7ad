"""The command that lists items, and what `evaluate` and `compare` print of them."""

from typing import TYPE_CHECKING, Annotated

import typer

import w2v_studio as w2v
from w2v_studio.cli.app import AsJson, ModelFile, Only, RowsFile, app, load_model, parse_where
from w2v_studio.cli.options import Values, opening_options, with_options
from w2v_studio.cli.output import Tables, counted, print_listing, print_tables, tell
from w2v_studio.runtime.errors import SettingsError

if TYPE_CHECKING:
    from w2v_studio.api.item_quality import ComparedItems, JudgedItems


@app.command()
@with_options(opening=opening_options)
def items(
    model: ModelFile,
    opening: Values,
    search: Annotated[str, typer.Argument(help="Words that an item must hold.", show_default="any")] = "",
    where: Only = None,
    near: Annotated[int | None, typer.Option(metavar="ROW", help="List the items nearest to this one.")] = None,
    count: Annotated[int, typer.Option("-n", help="How many of the nearest.")] = 10,
    output: RowsFile = None,
    as_json: AsJson = False,
) -> None:
    """List or export the items of a matrix with a table."""
    if near is not None and (search or where):
        raise SettingsError("--near looks among all the items, so it takes no search and no --where.")
    every = w2v.items(load_model(model, opening))
    found = every.select(search, parse_where(where or ())) if near is None else every.neighbours(near, count)
    if output:
        found.save(output)
        tell(f"Saved {counted(len(found), 'item')} in {output}")
    else:
        print_listing(found.listing(), as_json)


def print_quality(judged: JudgedItems, as_json: bool) -> None:
    tell(judged.describe())
    overall = [(judged.label, *judged.agreement, judged.chance)] if judged.agreement else []
    tables: Tables = {
        "agreement": (("label", "neighbours alike", "low", "high", "chance"), overall),
        "labels": judged.listing(),
        "confusions": judged.confusions().listing(),
        "duplicates": judged.duplicates().listing(),
        "outliers": judged.outliers().listing(),
        "mislabelled": judged.mislabelled().listing(),
    }
    print_tables(tables, as_json)


def print_comparison(compared: ComparedItems, count: int, as_json: bool) -> None:
    tell(f"{' against '.join(compared.names)}. {compared.describe()}")
    sides = [side.agreement.value if side.agreement else float("nan") for side in (compared.first, compared.second)]
    tables: Tables = {
        "agreement": (("neighbours in common", "alike in A", "alike in B"), [(compared.shared, *sides)]),
        "labels": compared.listing(),
        "changes": compared.changes(count).listing(),
    }
    print_tables(tables, as_json)

"""The commands that judge a model: evaluate and compare."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import w2v_studio as w2v
from w2v_studio.cli.app import (
    AsJson,
    ModelFile,
    OwnText,
    Standard,
    app,
    load_model,
    load_project,
    parse_where,
    read_text,
    text_if_found,
)
from w2v_studio.cli.items import print_comparison, print_quality
from w2v_studio.cli.options import (
    Values,
    corpus_options,
    opening_options,
    space_options,
    training_options,
    with_options,
)
from w2v_studio.cli.output import Tables, print_tables, tell
from w2v_studio.runtime.errors import SettingsError

if TYPE_CHECKING:
    from w2v_studio.quality.scores import Score

Label = Annotated[str | None, typer.Option(metavar="COLUMN", help="The labels of items.", show_default="the likeliest")]

_SCORE_COLUMNS = ("score", "low", "high", "covered", "total", "too few", "chance")


@app.command()
@with_options(opening=opening_options, space=space_options)
def evaluate(
    model: ModelFile,
    opening: Values,
    space: Values,
    files: Annotated[
        list[Path] | None, typer.Argument(help="Analogies, or rated pairs.", show_default="built in")
    ] = None,
    standard: Standard = False,
    check: Annotated[list[str] | None, typer.Option(help="'tea, coffee, juice' or 'a : b :: c : d'.")] = None,
    misses: Annotated[bool, typer.Option("--misses", help="List what failed.")] = False,
    text: OwnText = None,
    stability: Annotated[str | None, typer.Option(help="Retrain five times, and test this query's neighbours.")] = None,
    control: Annotated[bool, typer.Option("--control", help="Compare with a run on shuffled words.")] = False,
    collocations: Annotated[str | None, typer.Option(help="List this word's collocations by count.")] = None,
    by: Label = None,
    as_json: AsJson = False,
) -> None:
    """Score a model, and diagnose it. Of items, judge the labels and find duplicates and outliers."""
    from w2v_studio.quality.control import describe_control

    opened = load_model(model, opening)
    if by is not None or (opened.embedding.is_of_items and not (files or standard or check)):
        print_quality(w2v.items(opened, postprocess=space.get("postprocess")).quality(by), as_json)
        return
    corpus = text_if_found(opened, text, is_needed=bool(stability or control or collocations))
    for each in check or ():
        opened.add_check(each)
    scores = w2v.evaluate(opened, *files or (), standard=standard, **space)
    rows = [(score.name, part.section, *_score_cells(part)) for score in scores for part in (score, *score.sections)]
    tables: Tables = {"scores": (("set", "section", *_SCORE_COLUMNS), rows)}
    if misses:
        tables["misses"] = ("set", "question", "result"), [(s.name, *miss[:2]) for s in scores for miss in s.misses()]
    findings = [(f.title, f.describe(), f.remedy.label) for f in w2v.diagnose(opened, corpus, **space)]
    tables["findings"] = ("finding", "evidence", "remedy"), findings
    if corpus and stability:
        opened.neighbours(stability, **space)  # refused now, not after five runs
        stable = w2v.stability(opened, corpus, **space).neighbours(stability)
        tables["stability"] = (
            ("word", "found", "runs", "low", "high", "chance"),
            [(word, *each, each.chance) for word, each in stable.items()],
        )
    if corpus and control:
        shuffled = w2v.control(opened, corpus)
        shuffled.checks = opened.checks
        tables["control"] = ("control",), [(describe_control(opened.space(**space), shuffled.space(**space)),)]
        both = zip(scores, w2v.evaluate(shuffled, *files or (), standard=standard, **space), strict=True)
        tables["control scores"] = (
            ("set", "score", "shuffled"),
            [(own.name, own.value, other.value) for own, other in both],
        )
    if corpus and collocations:
        tables["collocations"] = ("word", "together", "lift", "strength"), w2v.collocations(corpus, collocations)
    print_tables(tables, as_json)


@app.command()
@with_options(opening=opening_options, space=space_options, reading=corpus_options, settings=training_options)
def compare(
    first: Annotated[str, typer.Argument(metavar="A", help="A model or vectors; with --text, LABEL=VALUE.")],
    opening: Values,
    space: Values,
    reading: Values,
    settings: Values,
    second: Annotated[
        str | None, typer.Argument(metavar="B", help="The other. Without it, the comparison that is saved in A.")
    ] = None,
    save_in: Annotated[Path | None, typer.Option(metavar="MODEL", help="Save both sides in this project.")] = None,
    text: Annotated[list[Path] | None, typer.Option(help="Split this text by A and B, and train each side.")] = None,
    count: Annotated[int, typer.Option("-n", help="How many words.")] = 25,
    word: Annotated[list[str] | None, typer.Option(help="Give this word's change instead. Repeat it.")] = None,
    floor: Annotated[int, typer.Option(help="Compare words seen so many times on each side.")] = 30,
    standard: Standard = False,
    by: Label = None,
    as_json: AsJson = False,
) -> None:
    """Compare two models, two embeddings of the same items, or the use of words in two parts of one text."""
    from w2v_studio.api.comparing import Compared

    project = load_project(save_in) if save_in else None

    def open_side(name: str) -> w2v.Model:
        """Open a side, unless it is the project, which must not be saved in itself a second time."""
        return project if project and project.project.is_own_file(Path(name)) else load_model(name, opening)

    if text:
        filters = parse_where([first]), parse_where([second or ""])
        compared = w2v.compare_usage(read_text(text, reading), *filters, floor=floor, **settings)
    else:
        other = open_side(second) if second else None
        found = w2v.compare(open_side(first), other, floor=floor, label=by, **space)
        if not isinstance(found, Compared):
            if save_in:
                raise SettingsError("A comparison of items cannot be saved in a project.")
            print_comparison(found, count, as_json)
            return
        compared = found
    if project and save_in:
        compared.keep_in(project)
        project.save(save_in)
    tell(f"{' against '.join(compared.names)}. {compared.describe()}")
    if verdict := compared.verdict(standard=standard):
        tell(verdict)
    scores = [
        (score.name, side, *_score_cells(score))
        for pair in compared.scores(standard=standard)
        for side, score in zip("AB", pair, strict=True)
    ]
    changes = list(map(compared.change_of, word)) if word else compared.changes(count)
    tables: Tables = {
        "changes": (("word", "change", "distance", "near in A", "near in B", "beyond chance"), changes),
        "differences": (("setting", "A", "B"), compared.differences),
        "scores": (("set", "side", *_SCORE_COLUMNS), scores),
        "paired tests": (("set", "A", "B", "p"), compared.gaps(standard=standard)),
        "only in A": (("only in A", "count"), compared.only_first[:count]),
        "only in B": (("only in B", "count"), compared.only_second[:count]),
    }
    print_tables(tables, as_json)


def _score_cells(score: Score) -> tuple[Any, ...]:
    return (*score.estimate, score.covered, score.total, score.is_thin, score.chance)

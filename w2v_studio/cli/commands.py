"""The commands that read, train, query and export."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

import w2v_studio as w2v
from w2v_studio.cli.app import (
    AsJson,
    Columns,
    ModelFile,
    OwnText,
    Replace,
    Texts,
    app,
    load_model,
    project_among,
    read_text,
    text_if_found,
)
from w2v_studio.cli.options import (
    Values,
    corpus_options,
    opening_options,
    space_options,
    training_options,
    with_options,
)
from w2v_studio.cli.output import print_table, tell
from w2v_studio.runtime.errors import SettingsError
from w2v_studio.runtime.files import check_output, is_same_file
from w2v_studio.storage.vectors.formats import ExportFormat

if TYPE_CHECKING:
    from w2v_studio.workflows.training import UnwatchedRun


@app.command("open")
def open_window(
    paths: Annotated[list[Path] | None, typer.Argument(help="Text, a folder, a model or vectors.")] = None,
    metadata: Annotated[Path | None, typer.Option(help="A table with a row for each vector.")] = None,
) -> None:
    """Open the window."""
    from w2v_studio.gui.startup.launch import launch

    raise typer.Exit(launch([*(paths or ()), *filter(None, [metadata])]))


@app.command()
def demo() -> None:
    """Open the window, training on the sample at once."""
    from w2v_studio.gui.startup.launch import launch

    raise typer.Exit(launch([w2v.sample_path()], train=True))


@app.command()
@with_options(reading=corpus_options)
def vocab(paths: Texts, reading: Values, as_json: AsJson = False) -> None:
    """Print each word and its count, most frequent first."""
    corpus = read_text(paths, reading)
    corpus.require_words(1)
    rows = zip(corpus.vocabulary.words, corpus.vocabulary.counts.tolist(), strict=True)
    print_table(("word", "count"), sorted(rows, key=lambda row: -row[1]), as_json)


@app.command()
@with_options(reading=corpus_options, settings=training_options)
def train(
    paths: Texts,
    output: Annotated[Path, typer.Option("--output", "-o", help="The .w2vs file to write.")],
    reading: Values,
    settings: Values,
    find_better: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="First try other settings for so long.")
    ] = None,
    check: Annotated[
        list[str] | None, typer.Option(help="'tea, coffee' or 'a : b :: c : d', to rank and save.")
    ] = None,
    continue_from: Annotated[
        Path | None, typer.Option(metavar="MODEL", help="Go on from this model, adding the text's new words.")
    ] = None,
    with_text: Annotated[bool, typer.Option("--with-text", help="Save the text in the model too.")] = False,
    column: Columns = None,
    replace: Replace = False,
) -> None:
    """Train a model and save it. The lists, checks and named runs of an earlier model of this text stay in the file."""
    from w2v_studio.corpus.origin import Origin
    from w2v_studio.quality.questions import parse_check
    from w2v_studio.storage.names import check_model_name
    from w2v_studio.training.continuing import requested_settings
    from w2v_studio.workflows.saving import check_replacing, save_unasked, take_work_from
    from w2v_studio.workflows.sharing import choose_text
    from w2v_studio.workflows.training import UnwatchedRun

    # Whatever can be refused is refused before the long steps.
    base = w2v.load(continue_from) if continue_from else None
    source = project_among(paths)
    check_output(output, [*([] if source else paths), *filter(None, [continue_from])])
    replaces_source = source is not None and is_same_file(source, output)
    if source and replaces_source:  # its work is taken over below, and so is its choice of text
        replace = True
        if choice := w2v.load(source, timeline=False).project.saved_text:
            with_text, column = True, column or (None if choice.columns is None else list(choice.columns))
    if base and find_better is not None:
        raise SettingsError("--find-better tries runs from the start, so it cannot go with --continue-from.")
    if column and not with_text:
        raise SettingsError("--column goes with --with-text.")
    requested_settings(base.checkpoint if base else None, settings)
    check_model_name(output)
    corpus = read_text(paths, reading, base)
    check_output(output, corpus.paths)
    if column:
        choose_text(corpus, column)
    if not replace:
        check_replacing(output, Origin.of(corpus))
    checks = [parse_check(each, corpus.vocabulary) for each in check or ()]

    if find_better is not None:
        settings = _tuned(corpus, settings, find_better, check or [])
    _announce(corpus, settings, base)
    run = UnwatchedRun(corpus, settings, base.project if base else None, output.with_suffix(".partial.w2vs"))
    taken = take_work_from(source, run.project) if source else []
    model = _finish(run)
    model.checks += checks
    if replaces_source and not corpus.request.has_home:  # the only copy of the text, so no filter may thin it
        model.project.set_text(corpus)
        every_row = choose_text(corpus, column, with_filtered=True)
        notes = save_unasked(model.project, output, every_row, gives_up_work=True)
    else:
        notes = model.save(output, text=corpus if with_text else False, columns=column, replace=replace)
    run.remove_autosave()
    for note in (*model.notes, *taken, *notes):
        tell(note)
    blended = f" Blended in {model.progress.blend_seconds:.1f} s more." if model.progress.blended else ""
    tell(f"Trained in {model.progress.seconds:.1f} s: {model.progress.describe()}.{blended} Saved {output}")
    for finding in w2v.diagnose(model, corpus):
        tell(f"{finding.title}. {finding.describe()}")


@app.command()
@with_options(opening=opening_options, space=space_options)
def neighbours(
    model: ModelFile,
    query: Annotated[list[str], typer.Argument(help="A word, '0.5*a - b + c', or 'a : b :: c : ?'.")],
    opening: Values,
    space: Values,
    count: Annotated[int, typer.Option("-n", help="How many.")] = 10,
    measure: Annotated[Literal["cosine", "dot", "cosmul"], typer.Option(help="cosmul is 3CosMul.")] = "cosine",
    floor: Annotated[int, typer.Option(help="Leave out words seen fewer times than this.")] = 1,
    as_json: AsJson = False,
) -> None:
    """Print the words nearest to a query, or those predicted for a ___ in a sentence, and their scores."""
    from w2v_studio.analysis.words.answers import answer
    from w2v_studio.embedding.neighbours import Ranking
    from w2v_studio.training.sampling import reach_of

    opened = load_model(model, opening)
    found = answer(opened.space(**space), " ".join(query), count, Ranking(measure, floor), reach_of(opened.settings))
    if found.note:
        tell(found.note)
    print_table(("word", "similarity"), found.neighbours, as_json)


@app.command()
def forms(
    model: ModelFile,
    word: Annotated[str, typer.Argument(help="A word, even one that the model lacks.")],
    text: OwnText = None,
    as_json: AsJson = False,
) -> None:
    """Print a word's other forms and spellings in a model's text."""
    opened = load_model(model, {})
    print_table(
        ("word", "count", "used alike"), opened.forms(word, text_if_found(opened, text, is_needed=False)), as_json
    )


@app.command()
@with_options(opening=opening_options, space=space_options)
def export(
    model: ModelFile,
    output: Annotated[Path, typer.Argument(metavar="OUT", help="The file to write.")],
    opening: Values,
    space: Values,
    format: Annotated[
        ExportFormat | None,
        typer.Option(help="The format.", show_default="by OUT's ending"),
    ] = None,
    replace: Replace = False,
) -> None:
    """Write a model's vectors for another tool."""
    check_output(output, [model])
    for note in load_model(model, opening).export(output, format, replace=replace, **space):
        tell(note)


@app.command()
def launcher(remove: Annotated[bool, typer.Option("--remove", help="Take it away again.")] = False) -> None:
    """Add W2V Studio to this desktop's applications."""
    from w2v_studio.gui.startup.launcher import add_launcher, remove_launcher

    tell(f"Removed {remove_launcher()}" if remove else f"Added {add_launcher()}")


@app.command()
def sample() -> None:
    """Print the folder of the sample text."""
    print(w2v.sample_path())


@app.command()
def clear_cache() -> None:
    """Remove the cached copies of the texts that were read."""
    tell(f"Freed {w2v.clear_cache() / 1e6:,.0f} MB.")


def _finish(run: UnwatchedRun) -> w2v.Model:
    """Train, and say where a run that was cut short is kept."""
    from w2v_studio.api.training import finish

    try:
        return finish(run)
    except (w2v.TrainingDiverged, w2v.TrainingInterrupted) as error:
        if run.saver and run.saver.has_begun and not run.saver.problem:
            again = " The same command resumes from there." if isinstance(error, KeyboardInterrupt) else ""
            epoch = error.model.progress.epoch
            tell(f"Saved the last good checkpoint, at epoch {epoch:.1f}, as {run.saver.path}.{again}")
        raise


def _tuned(corpus: w2v.Corpus, settings: Values, seconds: float, checks: list[str]) -> Values:
    search = w2v.find_settings(corpus, seconds, checks=checks, **settings)
    tell(search.describe())
    for trial in search.trials:
        own = f", checks {trial.checks.describe()}" if trial.checks else ""
        tell(f"  held out {trial.held_out.value:.1%}{own}: {trial.settings.describe()}")
    return search.trials[0].settings.stated


def _announce(corpus: w2v.Corpus, settings: Values, base: w2v.Model | None) -> None:
    from w2v_studio.training.automatic import describe_estimate

    chosen, reasons, seconds = w2v.plan(corpus, continue_from=base, **settings)
    tell(f"Training {chosen.describe()}, in {describe_estimate(seconds)}")
    for name, reason in reasons.items():
        option = (
            ("--blend" if chosen.blend else "--no-blend") if name == "blend" else f"--{name} {chosen.spelled(name)}"
        )
        tell(f"  {option}: {reason}")
    if unused := [f"--{name}" for name in settings if not chosen.uses(name)]:
        tell(f"  {', '.join(unused)}: no effect on {chosen.method}.")

"""What the commands share: the program that they join, their usual arguments, and reading text."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

import w2v_studio as w2v
from w2v_studio.cli.options import Values
from w2v_studio.cli.output import counted, tell
from w2v_studio.corpus.options import ReadOptions
from w2v_studio.runtime.errors import ChangedTextError, MissingTextError, SettingsError, StorageError

app = typer.Typer(
    help="Train word2vec on your own text, and explore it. With no command, or with a PATH, opens the window.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Texts = Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files and folders of text, or a project.")]
ModelFile = Annotated[Path, typer.Argument(metavar="MODEL", help="A .w2vs file, or another tool's vectors.")]
OwnText = Annotated[list[Path] | None, typer.Option(help="The model's text.", show_default="found by itself")]
Replace = Annotated[bool, typer.Option("--replace", help="Give up the work that an existing file holds.")]
Columns = Annotated[
    list[str] | None,
    typer.Option(help="A column to save with the text. Repeat it for more.", show_default="categories and dates"),
]
Only = Annotated[list[str] | None, typer.Option("--where", metavar="LABEL=VALUE", help="Only rows with this label.")]
RowsFile = Annotated[Path | None, typer.Option("--output", "-o", help="Write the rows, as .csv or .xlsx.")]
Standard = Annotated[bool, typer.Option("--standard", help="Add the standard sets, which come with gensim.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        from importlib.metadata import version

        print(f"w2v-studio {version('w2v-studio')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None: ...


def load_model(path: Path | str, opening: Values) -> w2v.Model:
    model = w2v.load(path, timeline=False, **opening)
    for note in model.notes:
        tell(f"{Path(path).name}: {note}")
    return model


def model_at(path: Path) -> w2v.Model:
    """Open the model of a command on rows, whose user may well have given the text in its place."""
    from w2v_studio.storage.names import is_model_path

    try:
        return load_model(path, {})
    except StorageError as error:
        if is_model_path(path) or not path.exists():
            raise
        raise StorageError(f"{error} If it is your text, train first:  w2v-studio train {path} -o M.w2vs") from error


def load_project(path: Path) -> w2v.Model:
    """Open a .w2vs file whole, to change it and save it again."""
    from w2v_studio.storage.names import check_model_name

    check_model_name(path)
    return w2v.load(path)


def project_among(paths: list[Path]) -> Path | None:
    """Return the path of a project, if that was given in place of its text."""
    from w2v_studio.storage.names import is_model_path

    return paths[0] if len(paths) == 1 and is_model_path(paths[0]) else None


def parse_where(conditions: Iterable[str]) -> dict[str, list[str]]:
    where: dict[str, list[str]] = {}
    for condition in conditions:
        name, equals, value = condition.partition("=")
        if not equals:
            raise SettingsError(f"A filter is LABEL=VALUE, such as party=Whig, not {condition!r}.")
        where.setdefault(name.strip(), []).append(value)
    return where


def read_text(paths: list[Path], options: Values, base: w2v.Model | None = None) -> w2v.Corpus:
    """Read a text or a project's text, and say how it was read.

    The options that are not stated are those of the project, or of the `base`.
    """
    from w2v_studio.api.progress_bar import progress_bar
    from w2v_studio.training.continuing import options_to_continue
    from w2v_studio.workflows import reading
    from w2v_studio.workflows.options import corpus_options

    usual = options_to_continue(base.checkpoint, ReadOptions()) if base else None
    stated = options | {"where": parse_where(options.get("where", ()))}
    if project := project_among(paths):
        own = text_of(load_model(project, {}), None)
        if not stated["where"]:
            del stated["where"]
        with progress_bar("Reading") as bar:
            corpus = reading.read_again(own, stated, bar)
    else:
        with progress_bar("Reading") as bar:
            corpus = reading.read_text(paths, *corpus_options(stated, usual), bar)

    tell(f"{corpus.name}: {corpus.describe()}; {corpus.rows.describe()}")
    for choices, files in Counter(each.describe() for each in corpus.readings if not each.skipped).most_common(10):
        tell(f"  {counted(files, 'file')} read as {choices}")
    for remark in corpus.remarks():
        tell(f"  {remark}")
    if corpus.request.options.phrases:
        tell(f"  joined {counted(len(corpus.phrases), 'phrase')}: {', '.join(word for word, _ in corpus.phrases[:12])}")
    return corpus


def text_of(model: w2v.Model, paths: list[Path] | None) -> w2v.Corpus:
    """Read a model's text: from the paths of `--text`, or from wherever it can be found."""
    try:
        return model.read_text(paths or ())
    except MissingTextError as error:
        if paths:
            raise
        advice = "To take it as it is now, use `add`." if isinstance(error, ChangedTextError) else "Add --text PATH."
        raise MissingTextError(f"{error} {advice}") from error


def text_if_found(model: w2v.Model, paths: list[Path] | None, is_needed: bool) -> w2v.Corpus | None:
    try:
        return text_of(model, paths)
    except MissingTextError:
        if is_needed or paths:
            raise
        return None

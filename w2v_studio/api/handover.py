"""What is handed over: the workbook, the report and the interactive page. See docs/handing-over.md."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from w2v_studio.analysis.maps.projection import Method, Projection
from w2v_studio.api.by_label import ByLabel
from w2v_studio.api.documents import inputs_of, require_corpus
from w2v_studio.api.model import Model
from w2v_studio.api.progress_bar import progress_bar
from w2v_studio.api.quality import Stability
from w2v_studio.api.text_search import Filter, Words
from w2v_studio.api.themes import themes
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.options import as_where
from w2v_studio.embedding.space import Space
from w2v_studio.runtime.errors import SettingsError, require_choice
from w2v_studio.runtime.files import PathLike
from w2v_studio.runtime.translation import LANGUAGES
from w2v_studio.workflows.documents import size_problem
from w2v_studio.workflows.handover.appendix import Appendix
from w2v_studio.workflows.handover.explorer import ExplorerRequest
from w2v_studio.workflows.handover.quoting import key_of
from w2v_studio.workflows.handover.report import Part, ReportRequest, check_page_path, usual_parts
from w2v_studio.workflows.handover.results import Results, usual_labels
from w2v_studio.workflows.handover.workbook import check_workbook_path, write_workbook
from w2v_studio.workflows.judging import question_sets


def workbook(
    model: Model,
    corpus: Corpus,
    path: PathLike,
    *,
    by: Words | None = None,
    where: Filter = None,
    charts: Iterable[ByLabel] = (),
    with_rows: bool = True,
    language: str = "en",
    progress: bool = True,
) -> None:
    """Write an Excel workbook: a summary, tables and charts by label, and every row with its themes and scores.

    by: the labels. By default they are up to three categories, ratings or dates.
    charts: further results by label, each for a sheet of its own.
    """
    check_workbook_path(path, inputs_of(model, require_corpus(corpus)))
    results = _results(model, corpus, model.space(), by, where, True, progress)
    with progress_bar("Writing the workbook", progress) as bar:
        write_workbook(results, path, [each.make for each in charts], with_rows, _code_of(language), bar)


def report(
    model: Model,
    path: PathLike,
    *,
    corpus: Corpus | None = None,
    by: Words | None = None,
    where: Filter = None,
    charts: Iterable[ByLabel] = (),
    parts: Words | None = None,
    without: Words = (),
    unquoted: Words = (),
    title: str = "",
    language: str = "en",
    words: Words = (),
    stable: Stability | None = None,
    standard: bool = False,
    method: Method = "umap",
    progress: bool = True,
    **view: Any,
) -> list[str]:
    """Write a report as one HTML file, and return every passage of the text that it quotes.

    corpus: the text. Without it there are no findings, and the report is of the model alone.
    parts, without: any of themes, quotations, charts, typical, lists, scales, trust, methods and technical. The last
        is left out unless there is no corpus, or `words`, `stable` or `standard` asks for something in it.
    unquoted: passages to leave out, as an earlier call returned them. Those unticked in the window stay out too.
    words: queries, whose neighbours the technical part shows.
    """
    _require_words(model)
    project, space, code = model.project, model.space(**view), _code_of(language)
    check_page_path(path, inputs_of(model, corpus))
    asked = usual_parts(bool(corpus is None or words or stable or standard)) if parts is None else _each(parts)
    for part in (*asked, *_each(without)):
        require_choice("A part", part, Part)
    chosen = [part for part in usual_parts(True) if part in asked and part not in _each(without)]
    sets = partial(question_sets, space.vocabulary, model.checks, (), standard)
    appendix = Appendix(
        model.checkpoint, space, _each(words), Projection(method), sets, stable.resamples if stable else None
    )
    needs_themes = "themes" in chosen or "typical" in chosen
    results = _results(model, corpus, space, by, where, needs_themes, progress) if corpus else None
    if results:
        results = replace(results, withheld={*results.withheld, *map(key_of, _each(unquoted))})
    further = [each.make for each in charts]
    request = ReportRequest(appendix, project.lists.all, results, chosen, code, further, title)
    with progress_bar("Writing the report", progress) as bar:
        return request.write(path, report=bar)


def interactive_page(
    model: Model,
    path: PathLike,
    *,
    documents: Corpus | None = None,
    method: Method = "umap",
    language: str = "en",
    progress: bool = True,
    **view: Any,
) -> None:
    """Write one HTML file of under 10 MB that works offline: the map, neighbours and analogies of 20,000 words.

    documents: a text whose rows are to go in too, on a map of their own. Anyone who has the file can read them.
    """
    _require_words(model)
    check_page_path(path, inputs_of(model, documents))
    space, code = model.space(**view), _code_of(language)
    themed = None if documents is None else themes(model, documents, progress=progress).themed
    with progress_bar("Writing the page", progress) as bar:
        request = ExplorerRequest(model.corpus_name, space, Projection(method), themed, code, model.project.withheld)
        request.write(path, report=bar)


def _require_words(model: Model) -> None:
    if model.embedding.is_of_items:
        raise SettingsError("Reports and pages are of words, and these are items. Save their map or their table.")


def _results(
    model: Model, corpus: Corpus, space: Space, by: Words | None, where: Filter, needs_themes: bool, progress: bool
) -> Results:
    project, passing = model.project, as_where(where)
    labels = usual_labels(corpus, passing) if by is None else _each(by)
    themed = themes(model, corpus, progress=progress).themed if needs_themes and not size_problem(corpus) else None
    return Results(
        corpus,
        space,
        project.knowledge,
        themed,
        project.lists.all,
        project.lists.scales,
        labels,
        passing,
        project.withheld,
    )


def _code_of(language: str) -> str:
    """Find a language by its code or the start of that, such as zh."""
    for code in LANGUAGES:
        if code.partition("_")[0] == language.lower().replace("-", "_").partition("_")[0]:
            return code
    raise SettingsError(f"The language is en or zh, not {language!r}.")


def _each(given: Words) -> list[str]:
    return [given] if isinstance(given, str) else list(given)

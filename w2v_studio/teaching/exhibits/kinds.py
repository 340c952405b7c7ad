"""Running a page's experiment."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from w2v_studio.runtime.errors import StudioError
from w2v_studio.runtime.progress import report_step
from w2v_studio.runtime.translation import tr
from w2v_studio.teaching.exhibits import bias, counting, maps, runs, sampling, senses, words
from w2v_studio.teaching.exhibits.exhibit import Exhibit
from w2v_studio.teaching.lab import Lab
from w2v_studio.teaching.lessons import Page, Table, check_keys, filled

_FUNCTIONS: tuple[Callable[..., Exhibit], ...] = (
    *(words.similarities, words.neighbours, words.company, words.analogy, words.answers, senses.usage),
    *(maps.word_map, senses.occurrences, counting.cooccurrence, bias.association),
    *(runs.bars, runs.sweep, runs.loss, runs.cosines),
    *(sampling.noise, sampling.subsampling, sampling.reach, sampling.information, sampling.collisions),
)
KINDS = {function.__name__.removeprefix("word_"): function for function in _FUNCTIONS}


def exhibits(lab: Lab, page: Page) -> Iterator[Exhibit]:
    for step, table in enumerate(page.show):
        yield _exhibit(replace(lab, report=report_step(lab.report, step, len(page.show))), table)


def _exhibit(lab: Lab, table: Table) -> Exhibit:
    """Make an exhibit. One that fails says why, in its own place."""
    arguments = filled(table, lab.values)
    kind, title = str(arguments.pop("kind", "")), tr(str(arguments.pop("title", "")))
    if kind not in KINDS:
        return Exhibit(title, None, tr("The kind “{kind}” is none of {items}.", kind=kind, items=", ".join(KINDS)))
    try:
        check_keys(arguments, KINDS[kind], tr("The lesson's {kind}", kind=kind), ("kind", "title"))
        exhibit = KINDS[kind](lab, **arguments)
    except StudioError as error:
        return Exhibit(title, None, str(error))
    return replace(exhibit, title=title or exhibit.title)

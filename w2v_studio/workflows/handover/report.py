"""The report: findings first, then how far to trust them, then the methods. It is one page that runs no script."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, get_args

from w2v_studio.analysis.groups.breakdown import Breakdown, MakeChart
from w2v_studio.analysis.groups.typical import Typical
from w2v_studio.analysis.themes.summary import ThemeSummary
from w2v_studio.analysis.themes.theme_set import OTHER
from w2v_studio.embedding.word_list import WordList
from w2v_studio.figures.by_label.chart import breakdown_picture
from w2v_studio.quality.diagnosis import diagnose
from w2v_studio.runtime.files import PathLike
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import Translated, listed, speaking, tr
from w2v_studio.storage.pages import check_page_name, write_page
from w2v_studio.workflows.handover.appendix import Appendix
from w2v_studio.workflows.handover.results import Results
from w2v_studio.workflows.handover.wording import REFERENCES, methods_paragraph, trust_points
from w2v_studio.workflows.outputs import check_destination
from w2v_studio.workflows.rows import find_rows
from w2v_studio.workflows.tasks import HERE, Tasks

Part = Literal["themes", "quotations", "charts", "typical", "lists", "scales", "trust", "methods", "technical"]
PART_NAMES = Translated[Part](
    {
        "themes": listed("Themes"),
        "quotations": listed("Quotations"),
        "charts": listed("Charts by label"),
        "typical": listed("What is typical of each group"),
        "lists": listed("Word lists"),
        "scales": listed("Scales"),
        "trust": listed("How far to trust it"),
        "methods": listed("Methods"),
        "technical": listed("Technical appendix"),
    }
)
_WIDTH = 900  # pixels
_LEADING_THEMES, _LISTED_WORDS = 3, 200


class Section(NamedTuple):
    """What the report says of one word list or scale."""

    name: str
    words: str
    note: str = ""
    charts: Sequence[Breakdown] = ()


@dataclass
class Findings:
    """The first half of the report."""

    lead: str = ""
    themes: list[ThemeSummary] = field(default_factory=list)
    charts: list[Breakdown] = field(default_factory=list)
    typical: list[Typical] | None = None  # of the groups of which anything is
    lists: list[Section] = field(default_factory=list)
    scales: list[Section] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # a sentence for each thing

    @property
    def all_charts(self) -> list[Breakdown]:
        return [*self.charts, *(chart for section in (*self.lists, *self.scales) for chart in section.charts)]


@dataclass(frozen=True, eq=False)
class ReportRequest:
    appendix: Appendix
    word_lists: Sequence[WordList]
    results: Results | None  # None: the text is not at hand
    parts: Collection[Part]
    language: str = "en"
    charts: Sequence[MakeChart] = ()  # further ones, which come first
    title: str = ""

    def write(self, path: PathLike, tasks: Tasks = HERE, report: Report = ignore_progress) -> list[str]:
        """Write the report, and return every passage of the text that it quotes."""
        checkpoint, results, parts = self.appendix.checkpoint, self.results, self.parts
        with speaking(self.language):
            findings = self._findings(report)
            has_meaning = any(chart.kind == "meaning" for chart in findings.charts)
            write_page(
                path,
                "report.html",
                self.language,
                title=self.title or self._usual_title(),
                parts=parts,
                findings=findings,
                trust=[*trust_points(results, findings.all_charts), *findings.left_out],
                faults=diagnose(checkpoint, self.appendix.space, results.corpus if results else None, report=report),
                methods=methods_paragraph(checkpoint, results, parts, has_meaning),
                references=REFERENCES,
                appendix=self.appendix.values(tasks, report) if "technical" in parts else None,
                picture=_picture,
                other=OTHER,
            )
        return [quotation.text for each in findings.themes for quotation in each.quotations]

    def _usual_title(self) -> str:
        if self.results:
            return tr("What {name} says", name=self.results.corpus.name)
        return tr("Word vectors of {name}", name=self.appendix.checkpoint.origin.name)

    def _findings(self, report: Report) -> Findings:
        results, parts, has_charts = self.results, self.parts, "charts" in self.parts
        found = Findings(charts=[make() for make in self.charts])
        if "lists" in parts:
            found.lists = [self._list_section(each, report) for each in self.word_lists if each.words]
        if results is None:
            return found
        if "themes" in parts:
            summaries = results.summaries(report)
            found.themes = summaries if "quotations" in parts else [replace(each, quotations=[]) for each in summaries]
            found.charts += results.theme_charts(report) if has_charts else []
        found.lead = _lead(results, found.themes)
        if "typical" in parts and (compared := results.typical_of_groups(report)):
            found.typical = [each for each in compared if each.has_clear_traits]
        scored, found.left_out = results.scored_scales(report) if "scales" in parts else ([], [])
        for scores in scored:
            scale, charts = scores.axis.scale, results.scale_charts(scores) if has_charts else []
            ends = f"{', '.join(scale.low)} ↔ {', '.join(scale.high)}"
            found.scales.append(Section(scale.name, ends, scores.describe(results.where), charts))
        return found

    def _list_section(self, word_list: WordList, report: Report) -> Section:
        results, words = self.results, word_list.words
        shown = ", ".join(words[:_LISTED_WORDS]) + (", …" if len(words) > _LISTED_WORDS else "")
        if results is None:
            return Section(word_list.name, shown)
        rows = find_rows(results.corpus, words, results.where, results.tasks, report).count.rows
        charts = results.list_charts(word_list, report) if "charts" in self.parts and rows else []
        return Section(
            word_list.name, shown, tr("{count:,} of {total:,} rows", count=rows, total=results.row_count), charts
        )


def usual_parts(is_technical: bool) -> list[Part]:
    """List the parts that a report has unless others are chosen."""
    return [part for part in get_args(Part) if part != "technical" or is_technical]


def check_page_path(path: PathLike, inputs: Iterable[PathLike]) -> None:
    check_page_name(path)
    check_destination(path, inputs)


def _lead(results: Results, themes: Sequence[ThemeSummary]) -> str:
    leading = [each for each in themes if each.number != OTHER and not each.is_chance][:_LEADING_THEMES]
    if not leading:
        return results.describe()
    items = "; ".join(f"{each.name} ({each.share:.0%})" for each in leading)
    return f"{results.describe()} " + tr(
        "Of its {count} themes, the commonest are: {items}.", count=len(themes) - 1, items=items
    )


def _picture(chart: Breakdown) -> str:
    picture = breakdown_picture(chart)
    return picture.changed((max(picture.size[0], _WIDTH), picture.size[1])).svg()

"""The report: findings first, then how far to trust them, then the methods. It is one page that runs no script."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

import numpy as np

from w2v_studio.analysis.groups.breakdown import Breakdown
from w2v_studio.analysis.groups.typical import Trait
from w2v_studio.analysis.themes.summary import ThemeSummary, summarise
from w2v_studio.analysis.themes.theme_set import OTHER
from w2v_studio.corpus.labels import describe_filter
from w2v_studio.corpus.matches import records_where
from w2v_studio.corpus.records import COUNTED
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
_LEADING_THEMES, _TYPICAL_THEMES = 3, 3
# E-mail addresses, user names, links, and numbers as long as a telephone's or an account's.
_PERSONAL = re.compile(r"[A-Za-z0-9._+-]*@[A-Za-z0-9._-]*[A-Za-z0-9_]|https?://[!-~]+|\+?\d(?:[ ()-]{0,2}\d){5,}")


@dataclass(frozen=True, eq=False)
class ReportRequest:
    appendix: Appendix
    word_lists: Sequence[WordList]
    results: Results | None  # None: the text is not at hand
    parts: Collection[Part]
    language: str = "en"
    charts: Sequence[Breakdown] = ()  # further ones, which come first
    unquoted: Collection[str] = ()  # quotations to leave out
    title: str = ""

    def write(self, path: PathLike, tasks: Tasks = HERE, report: Report = ignore_progress) -> list[str]:
        """Write the report, and return every passage of the text that it quotes."""
        with speaking(self.language):
            values = self._values(tasks, report)
            write_page(path, "report.html", self.language, **values)
        return [quotation.text for each in values["themes"] for quotation in each.quotations]

    def _values(self, tasks: Tasks, report: Report) -> dict[str, Any]:
        checkpoint, results, parts = self.appendix.checkpoint, self.results, self.parts
        name = results.corpus.name if results else checkpoint.origin.name
        faults = diagnose(checkpoint, self.appendix.space, results.corpus if results else None, report=report)
        values: dict[str, Any] = {
            "title": self.title
            or (tr("What {name} says", name=name) if results else tr("Word vectors of {name}", name=name)),
            "parts": parts,
            "faults": faults,
            "methods": methods_paragraph(
                checkpoint, results, parts, any(chart.kind == "meaning" for chart in self.charts)
            ),
            "references": REFERENCES,
            "appendix": self.appendix.values(tasks, report) if "technical" in parts else None,
            "lead": "",
            "themes": [],
            "charts": list(self.charts),
            "typical": [],
            "lists": [{"list": each, "count": "", "charts": []} for each in self.word_lists if "lists" in parts],
            "scales": [],
            "picture": _picture,
            "other": OTHER,
        }
        problems = self._add_findings(values, results, report) if results else []
        charts = [
            *values["charts"],
            *(chart for each in (*values["lists"], *values["scales"]) for chart in each["charts"]),
        ]
        return values | {"trust": [*trust_points(results, charts), *problems]}

    def _add_findings(self, values: dict[str, Any], results: Results, report: Report) -> list[str]:
        """Add what was found in the text to the template's values. Return a sentence for each thing left out."""
        parts, corpus, has_charts = self.parts, results.corpus, "charts" in self.parts
        counted = np.flatnonzero((corpus.records.states == COUNTED) & records_where(corpus, results.where))
        rows = corpus.records.count(counted).rows
        if "themes" in parts and results.themed and results.has_themes:
            unquoted = self.unquoted if "quotations" in parts else None
            values["themes"] = [as_quoted(each, unquoted) for each in summarise(results.themed, results.where, report)]
        values["lead"] = _lead(results, rows, values["themes"])
        if has_charts and "themes" in parts:
            own = {chart.title for chart in self.charts}
            values["charts"] += [chart for chart in results.theme_charts(report) if chart.title not in own]
        if "typical" in parts:
            for each in results.typical_of_groups(report):
                clear = _clear(each.themes)[:_TYPICAL_THEMES], _clear(each.words), _clear(each.phrases)
                values["typical"].append((each.group, each.rows, *clear))
        for entry in values["lists"]:
            found = find_rows(corpus, entry["list"].words, results.where, results.tasks, report).count.rows
            entry["count"] = tr("{count:,} of {total:,} rows", count=found, total=rows)
            entry["charts"] = results.list_charts(entry["list"], report) if has_charts and found else []
        scored, problems = results.scored_scales(report) if "scales" in parts else ([], [])
        for scores in scored:
            checks = [scores.axis.describe(), *(each.describe() for each in scores.agreements(results.where)[:1])]
            charts = results.scale_charts(scores) if has_charts else []
            values["scales"].append({"scale": scores.axis.scale, "checks": " ".join(checks), "charts": charts})
        return problems


def usual_parts(is_technical: bool) -> list[Part]:
    """List the parts that a report has unless others are chosen."""
    return [part for part in get_args(Part) if part != "technical" or is_technical]


def check_page_path(path: PathLike, inputs: Iterable[PathLike]) -> None:
    check_page_name(path)
    check_destination(path, inputs)


def masked(quotation: str) -> str:
    """Hide what could lead to a person. It cannot know a name, so the user still has to read what is quoted."""
    return _PERSONAL.sub("[…]", quotation)


def as_quoted(summary: ThemeSummary, unquoted: Collection[str] | None) -> ThemeSummary:
    """Keep the quotations that may be shown. With None, that is none. Other has no subject, and so needs none."""
    if unquoted is None or summary.number == OTHER:
        return replace(summary, quotations=[])
    shown = [each._replace(text=masked(each.text)) for each in summary.quotations]
    return replace(summary, quotations=[each for each in shown if each.text not in unquoted])


def _lead(results: Results, rows: int, themes: Sequence[ThemeSummary]) -> str:
    said = [tr("This report is on {rows:,} rows of text from {name}.", rows=rows, name=results.corpus.name)]
    if results.where:
        said.append(tr("Only rows with {filter}.", filter=describe_filter(results.where)))
    if leading := [each for each in themes if each.number != OTHER and not each.is_chance][:_LEADING_THEMES]:
        items = "; ".join(f"{each.name} ({each.share:.0%})" for each in leading)
        said.append(tr("Of its {count} themes, the commonest are: {items}.", count=len(themes) - 1, items=items))
    return " ".join(said)


def _clear(traits: Sequence[Trait]) -> list[Trait]:
    return [trait for trait in traits if trait.is_clear]


def _picture(chart: Breakdown) -> str:
    picture = breakdown_picture(chart)
    return picture.changed((max(picture.size[0], _WIDTH), picture.size[1])).svg()

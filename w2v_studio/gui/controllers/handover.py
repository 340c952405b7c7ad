"""Saving the workbook, the report and the interactive page."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from w2v_studio.analysis.groups.breakdown import Breakdown, MakeChart
from w2v_studio.analysis.groups.grouping import label_titles
from w2v_studio.analysis.maps.projection import Projection
from w2v_studio.embedding.query_syntax import quote
from w2v_studio.embedding.space import Space
from w2v_studio.gui.controllers.dialogs import Dialogs, file_name_for
from w2v_studio.gui.controllers.handover_dialogs import Offer, PageDialog, ReportDialog, WorkbookDialog
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.handover.appendix import Appendix
from w2v_studio.workflows.handover.explorer import ExplorerRequest
from w2v_studio.workflows.handover.quoting import key_of
from w2v_studio.workflows.handover.report import ReportRequest, usual_parts
from w2v_studio.workflows.handover.results import Results, usual_labels
from w2v_studio.workflows.handover.workbook import write_workbook
from w2v_studio.workflows.judging import question_sets
from w2v_studio.workflows.sharing import personal_columns
from w2v_studio.workflows.themes import themes_of


class HandOver:
    def __init__(self, studio: Studio, dialogs: Dialogs) -> None:
        self._studio, self._state, self._dialogs = studio, studio.state, dialogs

    def save_workbook(self) -> None:
        def ask(results: Results | None, offer: Offer) -> None:
            assert results
            dialog = WorkbookDialog(self._dialogs.window, offer)
            if dialog.exec() and (path := self._path(tr("{name} findings", name=self._name), ".xlsx")):
                chosen = replace(results, labels=dialog.by.chosen_labels())
                options = dialog.by.chosen_charts(), dialog.rows.isChecked(), dialog.language.chosen()
                self._studio.files.write(path, lambda job: write_workbook(chosen, path, *options, job.report))
            dialog.deleteLater()

        if obstacle := self._studio.themes.obstacle:
            self._state.set_message(obstacle, is_notice=True)
        else:
            self._gather(ask)

    def save_report(self) -> None:
        """Save a report on the latest checkpoint. Its technical part has the query and the pinned words."""
        studio, state, checkpoint = self._studio, self._state, self._state.checkpoint
        if checkpoint is None:
            return
        space, chosen, selection, lists = self._space, state.quality.chosen_sets(), state.selection, state.lists.all
        queries = [selection.answer.query.text] if selection and not selection.answer.fills_gap else []
        queries += [quote(word) for word in state.pins if word in space.vocabulary]
        drawn, resamples = studio.files.shown_map()[1] or Projection("pca"), state.quality.resamples
        appendix = Appendix(
            checkpoint, space, queries, drawn, lambda: [*question_sets(space.vocabulary, ()), *chosen], resamples
        )

        def ask(results: Results | None, offer: Offer) -> None:
            usual = " ".join(usual_parts(results is None or resamples is not None))
            parts = state.choices.get("report parts", usual) if results else usual
            dialog = ReportDialog(self._dialogs.window, offer, parts.split(), state.choices.get("report title", ""))
            is_accepted = dialog.exec()
            dialog.deleteLater()
            if not is_accepted:
                return
            self._remember(dialog, offer, usual)
            if results:
                results = replace(results, labels=dialog.by.chosen_labels(), withheld=state.project.withheld)
            choices = (
                dialog.chosen_parts(),
                dialog.language.chosen(),
                dialog.by.chosen_charts(),
                dialog.title.text().strip(),
            )
            if path := self._path(tr("{trained_on} report", trained_on=self._name), ".html"):
                self._write(path, ReportRequest(appendix, lists, results, *choices))

        self._gather(ask)

    def save_page(self) -> None:
        if self._state.checkpoint is None:
            return
        studio, space, name = self._studio, self._space, self._state.trained_on
        dialog, drawn = PageDialog(self._dialogs.window, not studio.themes.obstacle), studio.files.shown_map()[1]
        if dialog.exec() and (path := self._path(tr("{name} map", name=self._name), ".html")):
            language, withheld = dialog.language.chosen(), self._state.project.withheld
            request = ExplorerRequest(name, space, drawn or Projection(), None, language, withheld)
            if dialog.documents.isChecked():
                self._gather(
                    lambda results, _: self._write(path, replace(request, themed=results.themed if results else None))
                )
            else:
                self._write(path, request)
        dialog.deleteLater()

    @property
    def _space(self) -> Space:
        state = self._state
        assert state.checkpoint
        return Space.or_default(state.checkpoint.embedding, state.vectors, state.postprocess)

    @property
    def _name(self) -> str:
        return Path(self._state.trained_on).stem

    def _remember(self, dialog: ReportDialog, offer: Offer, usual_parts: str) -> None:
        """Keep the report's choices for the next one. A quotation that was unticked must never come back unasked."""
        state, ticked, parts = self._state, set(dialog.quotations.checked()), " ".join(dialog.chosen_parts())
        unticked = map(key_of, offer.quotations.keys() - ticked)
        state.project.set_withheld(state.project.withheld.difference(map(key_of, ticked)).union(unticked))
        state.choices["report title"] = dialog.title.text().strip()
        state.choices.pop("report parts", None)
        if parts != usual_parts:
            state.choices["report parts"] = parts

    def _shown_charts(self) -> dict[str, MakeChart]:
        """Return the user's own charts, with any title and labels that they were last saved with."""
        charts: dict[str, MakeChart] = {}
        for title, make in self._state.shown_charts.values():
            adjustment = self._state.adjustment_of(title)
            chosen = adjustment.lettering if adjustment else {}
            charts[chosen.get("title") or title] = partial(_lettered, make, chosen.get("title"), chosen.get("labels"))
        return charts

    def _gather(self, then: Callable[[Results | None, Offer], None]) -> None:
        """Take a snapshot of the findings, and find the themes if that has not been done. Then go on with them."""
        studio, state = self._studio, self._state
        documents, project, space, last = studio.themes.documents, state.project, self._space, studio.themes.themed
        corpus = documents.corpus if documents else state.own_text
        if corpus is None:
            then(None, Offer(tr("Its text is not open, so this is of the model alone."), {}, (), {}, {}, ()))
            return
        lists, where, charts = project.lists, state.row_filter, self._shown_charts()
        kept, withheld = lists.themes, project.withheld
        snapshot = Results(corpus, space, project.knowledge, None, lists.all, lists.scales, (), where, (), studio.tasks)

        def work(job: Job) -> tuple[Results, Offer]:
            results = replace(snapshot, themed=themes_of(documents, kept, last, job.report) if documents else None)
            texts = [each.text for summary in results.summaries(job.report) for each in summary.quotations]
            quotations = {text: key_of(text) not in withheld for text in texts}
            labels, usual = label_titles(corpus), usual_labels(corpus, where)
            offer = Offer(results.describe(), labels, usual, charts, quotations, personal_columns(corpus))
            return replace(results, withheld=withheld), offer

        def go_on(found: tuple[Results, Offer]) -> None:
            if found[0].themed and lists.themes == kept:  # the project keeps the very themes that are handed over
                lists.settle_themes(found[0].themed.theme_set)
            then(*found)

        studio.jobs.submit(
            "hand over", Job(work, go_on, title=tr("Gathering the findings"), valid_for="text"), replace=True
        )

    def _write(self, path: Path, request: ReportRequest | ExplorerRequest) -> None:
        def write(job: Job) -> None:
            self._studio.load_kernels(job)
            request.write(path, self._studio.tasks, job.report)

        self._studio.files.write(path, write)

    def _path(self, name: str, ending: str) -> Path | None:
        kind = tr("Excel workbook") if ending == ".xlsx" else tr("Web page")
        return self._dialogs.save_path(tr("Save"), file_name_for(name), {ending: kind})


def _lettered(make: MakeChart, title: str | None, labels: Mapping[str, str] | None) -> Breakdown:
    chart = make().relabelled(labels or {})
    return replace(chart, title=title or chart.title)

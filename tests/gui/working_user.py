"""A random user who makes things, and who expects to find them again."""

from itertools import count

import pytest
from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QFileDialog, QMessageBox

import w2v_studio as w2v
from tests.gui.ledger import MARKERS, Ledger, trained
from tests.gui.random_actions import RandomUser
from tests.helpers import topic_text
from w2v_studio.corpus.request import Request
from w2v_studio.gui.state.tabs import TABS
from w2v_studio.quality.questions import parse_check
from w2v_studio.training.settings import RequestedSettings
from w2v_studio.workflows.themes import add_theme

Button = QMessageBox.StandardButton
ANSWERS = (Button.Save, Button.Discard, Button.Cancel, Button.Yes, Button.No)


def marked_text(marker):
    return "kind,text\n" + "".join(
        f"{n // 4 % 2},{line} {marker}\n" for n, line in enumerate(topic_text(400).splitlines())
    )


class WorkingUser(RandomUser):
    """It needs a `LockstepRunner`, and never lets the event loop run. So a seed repeats its every step."""

    def __init__(self, window, folder, seed, patch):
        imported = w2v.train(marked_text(MARKERS[3]).splitlines(), epochs=1, progress=False)
        super().__init__(window, folder, imported, seed, patch)
        self.models[0].unlink()
        self.texts = [folder / year / "reviews.csv" for year in ("2023", "2024")]
        for path, marker in zip(self.texts, MARKERS, strict=False):
            path.parent.mkdir()
            path.write_text(marked_text(marker))
        self.studio, self.state, self.commands = window.studio, window.studio.state, window.commands
        self.ledger, self.trace, self._numbers = Ledger(self.state, folder), [], count(1)
        window._close_for_good = self.ledger.note_closing  # and then the user works on
        patch(QMessageBox, "exec", lambda box: self._answer(box))
        patch(QFileDialog, "getSaveFileName", lambda *_: (str(folder / f"saved{next(self._numbers):04}"), ""))

    def act(self):
        acts = {
            self._advance_a_job: 12,
            self.studio.jobs.deliver: 6,
            self.studio.jobs.finish: 12,
            self._read: 3,
            self._paste: 1,
            self._train: 5,
            self.studio.training.abandon: 0.5,
            self._continue: 1,
            self._add_rows: 0.5,
            self._split: 1,
            self._open: 3,
            self._explore: 2,
            self._make_something: 10,
            self._make_a_theme: 3,
            self._edit_a_list: 3,
            self._delete_a_run: 1,
            self._save: 4,
            self.window.close: 2,
            self._crash: 3,
            self._change_tab: 3,
        }
        [act] = self.random.choices(list(acts), list(acts.values()))
        self.trace.append(act.__name__)
        act()
        self.ledger.check()
        self.trace[-1] += f" -> {self.state.project.name}, {self.state.phase}, {sorted(self.ledger.in_window)}"

    def _answer(self, box):
        answer = self.random.choice([each for each in ANSWERS if each & box.standardButtons()])
        self.trace[-1] += f" [{box.text()} {answer.name}]"
        project = self.state.project
        if answer == Button.Discard:
            self.ledger.give_up(self.ledger.in_window)
        elif answer == Button.No and box.text().startswith("Keep the"):
            earlier = [run for run in project.runs.all if not run.is_kept and run.checkpoint is not project.model]
            self.ledger.note_deleted(trained(run.checkpoint for run in earlier))
        return answer

    def _advance_a_job(self):
        if threads := self.studio.jobs.unfinished:
            self.random.choice(threads).step()

    def _read(self):
        self.studio.text.read(Request((self.random.choice(self.texts),)))

    def _paste(self):
        self.state.set_draft(None)
        data = QMimeData()
        data.setText(marked_text(MARKERS[2]))
        self.commands.take(data)
        self.studio.text.read(self.state.draft)

    def _train(self):
        self.state.set_settings(RequestedSettings(epochs=2, dim=8, seed=next(self._numbers)))
        self.commands.train()

    def _continue(self):
        if self.state.can_continue:
            self.ledger.note_going_on_with(self.state.corpus)
            self.commands.continue_model()

    def _add_rows(self):
        if self.state.project.model and self.state.project.text_record:
            self.commands.add_rows()

    def _split(self):
        self.studio.quality.split(([("kind", ["0"])], [("kind", ["1"])]))

    def _open(self):
        path = self.random.choice([*self.models[1:], *sorted(self.folder.glob("*.w2vs"))[-4:]])
        if self.state.project.model and self.random.random() < 0.3:
            self.studio.files.add_run(path)
        else:
            self.commands.open([path])

    def _explore(self):
        if self.state.runs.all and self.state.phase == "idle":
            self.state.explore(self.random.choice(self.state.runs.all))

    def _make_something(self):
        project, number, kind = self.state.project, next(self._numbers), self.random.randrange(3)
        if project.model is None:
            return
        if kind == 0:
            project.lists.add([f"mine{number}"])
        elif kind == 1:
            check = parse_check(f"fruit{number % 15}, metal{number // 15 % 15}", project.model.embedding.vocabulary)
            project.set_checks([*project.checks, check])
        elif unnamed := [run for run in project.runs.all if not run.title.startswith("named")]:
            project.runs.rename(self.random.choice(unnamed), f"named{number}")

    def _make_a_theme(self):
        name, documents = f"mine{next(self._numbers)}", self.studio.themes.documents
        self.studio.themes.edit(lambda themed, _: add_theme(documents, themed, "fruit1", name=name))

    def _edit_a_list(self):
        before, lists = self.ledger.in_window, self.state.lists
        self.random.choice([lists.undo, lists.redo, lists.delete])()
        self.ledger.note_deleted(before - self.ledger.in_window)

    def _delete_a_run(self):
        if self.state.runs.all:
            run = self.random.choice(self.state.runs.all)
            self.state.runs.delete(run)
            self.ledger.note_deleted({("name", run.title), *trained([run.checkpoint])})

    def _save(self):
        saving = self.commands.saving
        if self.state.checkpoint:
            self.random.choice([saving.save, saving.save, saving.save_as, saving.save_with_text])()

    def _crash(self):
        self.ledger.check_recovery(self.studio.files.keeper, pytest.MonkeyPatch.context)

    def _change_tab(self):
        self.state.set_tab(self.random.choice([tab for tab in TABS if tab != "learn"]))

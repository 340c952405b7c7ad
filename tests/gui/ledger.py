"""What a user has made and has not given up, and so must still be somewhere: in the window or in a file."""

import zlib

import w2v_studio as w2v
from w2v_studio.runtime.files import stamp_of
from w2v_studio.workflows import recovery

# Every row of a text holds that text's marker, so that each model and corpus shows what it came from.
MARKERS = ("marka", "markb", "markc", "markd")


def hand_work(project):
    themes = project.lists.themes.themes if project.lists.themes else ()
    return {
        *(("word", word) for each in project.lists.all for word in each.words),
        *(("theme", theme.name) for theme in themes if theme.name.startswith("mine")),
        *(("check", str(check)) for check in project.checks),
        *(("name", run.title) for run in project.runs.all if run.is_kept and run.title.startswith("named")),
    }


def trained(checkpoints):
    finished = [each for each in checkpoints if each and each.settings and each.progress.status == "finished"]
    return {("model", zlib.crc32(each.embedding.input)) for each in finished}


def models(project):
    return trained([project.model, *(run.checkpoint for run in project.runs.all)])


def model_markers(project):
    return {marker for marker in MARKERS if project.model and marker in project.model.embedding.vocabulary}


def text_markers(text):
    return set(text.ids_by_word(MARKERS)) if text else set()


class Ledger:
    def __init__(self, state, folder):
        self._state, self._folder = state, folder
        self.owed, self._seen, self._lost = set(), set(), set()
        self._homes = {}  # for each thing that is one of a kind, the markers of its project
        self._files = {}

    @property
    def in_window(self):
        return hand_work(self._state.project) | models(self._state.project)

    @property
    def in_files(self):
        return {item for path in self._folder.glob("*.w2vs") for item in self._items_of(path)}

    def give_up(self, items):
        """Note that the user agreed to lose these, unless a file has them."""
        self.note_new()
        self.owed -= set(items) - self.in_files

    def note_deleted(self, items):
        self.note_new()
        self.owed -= items

    def note_new(self):
        """Owe whatever has appeared in the window since the last call."""
        in_window = self.in_window
        self.owed |= in_window - self._seen
        self._seen = in_window

    def note_going_on_with(self, text):
        for item in hand_work(self._state.project) & self._homes.keys():
            self._homes[item] |= text_markers(text)

    def note_closing(self):
        self.note_new()
        self._lost |= self.owed - self.in_files

    def check(self):
        self.note_new()
        self._lost |= self.owed - self.in_files - self.in_window
        assert not self._lost, f"lost without a question: {self._lost}"
        self._check_unmixed(self._state.project, self._state.project.text)

    def check_recovery(self, keeper, patch):
        """Make sure that a crash at this moment, once the writes under way have ended, would lose nothing."""
        project, kept = self._state.project, keeper.recovery
        if keeper._delay.isActive():
            keeper._delay.stop()
            keeper._delay.timeout.emit()
        for pool in (kept._notes, kept._models._pool):
            pool.submit(int).result()
        with patch() as patched:
            patched.setattr(recovery, "_identity", lambda _: None)
            found = [recovery.recover(work) for work in recovery.abandoned() if work.path == kept.path]
        recovered = {item for each in found for item in hand_work(each) | models(each)}
        needed = hand_work(project) | trained([project.model])
        assert needed <= recovered | self.in_files, f"a crash would lose {needed - recovered - self.in_files}"
        if found and project.text and not project.text_has_home and self._state.phase == "idle":
            assert text_markers(w2v.Model(found[0]).read_text(progress=False)) == text_markers(project.text)

    def _items_of(self, path):
        key = path, stamp_of(path)
        if key not in self._files:
            model = w2v.load(path, progress=False)
            self._files[key] = hand_work(model.project) | models(model.project)
            if model.settings:
                self._check_unmixed(model.project, model.read_text(progress=False))  # which finds pasted text too
        return self._files[key]

    def _check_unmixed(self, project, text):
        markers = model_markers(project)
        if project.model and project.model.settings and text:  # imported vectors take any text
            assert markers & text_markers(text), f"a model of {markers} has the text of {text_markers(text)}"
        markers |= text_markers(text)
        for item in hand_work(project):
            if item[1].startswith(("mine", "named")):
                home = self._homes.setdefault(item, set(markers))
                assert home & markers, f"{item} was made for {home}, and is now in a project of {markers}"
                home |= markers  # a model may go on with another text, and a text may gain rows

"""Everything behind the window that is not a widget."""

from w2v_studio.gui.file_actions import FileActions
from w2v_studio.gui.jobs import JobRunner
from w2v_studio.gui.state import State
from w2v_studio.gui.training_actions import TrainingActions
from w2v_studio.runtime.process import WorkerProcess
from w2v_studio.text.rule import TokenRule
from w2v_studio.text.unspaced import needs_segmenter


class Studio:
    def __init__(self) -> None:
        self.state = State()
        self.jobs = JobRunner()
        self.jobs.failed.connect(self.state.set_message)
        self.helper = WorkerProcess()  # reads text and compiles kernels
        self.layout_process = WorkerProcess()  # holds umap-learn
        self.training = TrainingActions(self.state, self.jobs, self.helper)
        self.files = FileActions(self.state, self.jobs, self.helper, self.training)

    def cut(self, rule: TokenRule, text: str) -> list[str]:
        """A query's tokens, for a job's thread. Loading a segmenter here would hold the GIL, and so the window."""
        if needs_segmenter(text):
            return self.helper.call("w2v_studio.text.rule:TokenRule.tokens", rule, text)
        return rule.tokens(text)

    def close(self) -> None:
        self.jobs.cancel_all()
        self.helper.close()
        self.layout_process.close()
        self.jobs.wait()

"""Everything behind the window that is not a widget."""

from w2v_studio.gui.file_actions import FileActions
from w2v_studio.gui.jobs import JobRunner
from w2v_studio.gui.state import State
from w2v_studio.gui.training_actions import TrainingActions
from w2v_studio.runtime.process import WorkerProcess


class Studio:
    def __init__(self) -> None:
        self.state = State()
        self.jobs = JobRunner()
        self.jobs.failed.connect(self.state.set_message)
        self.helper = WorkerProcess()  # reads text and compiles kernels
        self.layout_process = WorkerProcess()  # holds umap-learn
        self.training = TrainingActions(self.state, self.jobs, self.helper)
        self.files = FileActions(self.state, self.jobs, self.helper, self.training)

    def close(self) -> None:
        self.jobs.cancel_all()
        self.helper.close()
        self.layout_process.close()
        self.jobs.wait()

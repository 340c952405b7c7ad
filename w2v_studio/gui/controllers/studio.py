"""Everything behind the window that is not a widget."""

from functools import cached_property
from typing import TYPE_CHECKING

from w2v_studio.figures.loading import load_kernels
from w2v_studio.gui.controllers.file_actions import FileActions
from w2v_studio.gui.controllers.jobs import Job, JobRunner
from w2v_studio.gui.controllers.meaning_actions import MeaningActions
from w2v_studio.gui.controllers.quality_actions import QualityActions
from w2v_studio.gui.controllers.text_actions import TextActions
from w2v_studio.gui.controllers.training_actions import TrainingActions, load_trainer
from w2v_studio.gui.state.window_state import State
from w2v_studio.workflows.tasks import Tasks

if TYPE_CHECKING:
    from w2v_studio.gui.controllers.theme_actions import ThemeActions


class Studio:
    _has_kernels = False  # in this process

    def __init__(self) -> None:
        self.state = State()
        self.jobs = JobRunner()
        self.jobs.failed.connect(self.state.set_message)
        self.state.outdated.connect(self.jobs.drop_outdated)
        self.tasks = Tasks(in_background=True)
        self.training = TrainingActions(self.state, self.jobs, self.tasks)
        self.text = TextActions(self.state, self.jobs, self.tasks)
        self.files = FileActions(self.state, self.jobs, self.tasks, self.training, self.text)
        self.quality = QualityActions(self)
        self.meaning = MeaningActions(self)

    @cached_property
    def themes(self) -> ThemeActions:
        """The themes' controller, which is slow to import and so waits for its first use."""
        from w2v_studio.gui.controllers.theme_actions import ThemeActions

        return ThemeActions(self)

    def preload(self) -> None:
        """Load Numba and the views' kernels now, in the background, so that Train shows a map at once."""
        self.jobs.submit("preload", Job(self.load_kernels))

    def load_kernels(self, job: Job) -> None:
        """Load the views' kernels, on a job's thread.

        Another process compiles them if need be, since that holds the GIL.
        """
        if not Studio._has_kernels:
            load_trainer()
            self.tasks.compile_views(job.report)
            load_kernels()
            Studio._has_kernels = True

    def close(self, gives_up_work: bool = True) -> None:
        """End all work. Unless the user was asked and `gives_up_work`, what is unsaved is kept for the next launch."""
        self.jobs.cancel_all()
        self.files.keeper.close(gives_up_work)
        self.tasks.close()
        self.jobs.wait()

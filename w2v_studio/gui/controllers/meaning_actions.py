"""The two kinds of likeness, and the general knowledge that helps suggestions."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.training_actions import FURTHER_RUNS
from w2v_studio.runtime.translation import tr
from w2v_studio.training.events import Checkpoint
from w2v_studio.workflows.suggesting import chosen_knowledge
from w2v_studio.workflows.topics import with_topic_vectors

if TYPE_CHECKING:
    from w2v_studio.gui.controllers.studio import Studio


class MeaningActions:
    def __init__(self, studio: Studio) -> None:
        self._studio, self._state = studio, studio.state

    @property
    def topics_obstacle(self) -> str:
        """Why topic vectors cannot be had now, or nothing if they are there or can be learned."""
        state, checkpoint = self._state, self._state.checkpoint
        if checkpoint and checkpoint.embedding.topic is not None:
            return ""
        # Another run, such as one side of a split, may not have learned from all of the project's text.
        is_its_text = checkpoint is state.project.model or state.own_text is not None
        if checkpoint is None or checkpoint.settings is None or state.project.text is None or not is_its_text:
            return tr("Topic vectors are learned from a model's own text, which is not open.")
        if state.phase != "idle" or FURTHER_RUNS in self._studio.jobs.shown:
            return tr("Topic vectors can be had once training has ended.")
        return ""

    def show_topics(self) -> None:
        """Show the words of the same topic, after learning the vectors for that if need be."""
        state = self._state

        def show() -> None:
            assert state.checkpoint
            state.show_checkpoint(state.checkpoint)
            state.set_view("topic", state.postprocess)

        self.learn_topics(show)

    def learn_topics(self, then: Callable[[], object] = lambda: None) -> None:
        studio, project, model, corpus = (
            self._studio,
            self._state.project,
            self._state.checkpoint,
            self._state.project.text,
        )
        if model is None or self.topics_obstacle:
            return
        if model.embedding.topic is not None:
            then()
            return
        assert corpus

        def work(job: Job) -> Checkpoint:
            studio.load_kernels(job)
            return with_topic_vectors(model, corpus, studio.tasks, job.report)

        def keep(extended: Checkpoint) -> None:
            project.replace_checkpoint(model, extended)
            then()

        studio.jobs.submit(FURTHER_RUNS, Job(work, keep, title=tr("Learning topic vectors"), valid_for="model"))

    def use_knowledge(self, source: bool | Path | None) -> None:
        """Turn general knowledge on or off, take it from a file, or with None go back to the default."""
        studio, project, space = self._studio, self._state.project, self._state.space
        if space is None:
            return
        before = project.knowledge
        job = Job(
            lambda job: chosen_knowledge(before, source, space.vocabulary, studio.tasks, job.report),
            project.set_knowledge,
            title=tr("Opening {name}", name=source.name) if isinstance(source, Path) else "",
            valid_for="project",
        )
        studio.jobs.submit("knowledge", job, replace=True)

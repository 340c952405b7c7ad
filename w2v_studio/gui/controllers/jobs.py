"""The one runner of background work: progress, cancel, errors, and "the latest request wins"."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QObject, Qt, QThread, QTimer, Signal

from w2v_studio.gui.state.window_state import Subject
from w2v_studio.runtime.cores import BlasThreads, lower_priority, usable_cores
from w2v_studio.runtime.errors import StudioError
from w2v_studio.runtime.log import log_error, summary
from w2v_studio.runtime.translation import tr

_STACK_BYTES = 8 << 20  # macOS gives a thread 512 KB, too little for OpenBLAS
_NICENESS = 4
# A new model sets many views to work. All at once, they would keep the GIL from the window; so while every core has
# a job that began less than so long ago, the next waits.
_HEAD_START_MS = 150


class _CancelledError(Exception):
    pass


@dataclass(eq=False)
class Job:
    """`work` runs on a thread of its own and is passed the job. Everything else runs on the GUI thread."""

    work: Callable[[Job], Any]
    done: Callable[[Any], object] | None = None
    failed: Callable[[StudioError], object] | None = None  # None: the runner announces the failure
    title: str = ""  # shown with a progress bar and a Cancel button
    interrupt: Callable[[], object] | None = None  # wakes work that cannot call `report` for a while
    ended: Callable[[], object] | None = None  # after any outcome, a cancel too
    takes_all_cores: bool = False
    waits_its_turn: bool = False  # as the views' jobs do, although it has a title
    valid_for: Subject | None = None  # it is cancelled once that is no longer the one on show

    cancelled: bool = field(default=False, init=False)
    fraction: float | None = field(default=None, init=False)
    _mail: dict[Callable[[Any], object], Any] = field(default_factory=dict, init=False)
    _lock: threading.Lock = field(default_factory=threading.Lock, init=False)
    _wake: Callable[[], None] = field(default_factory=lambda: lambda: None, init=False)

    def report(self, done: int, total: int) -> None:
        """Record progress. It raises once the job is cancelled, which ends the work."""
        if self.cancelled:
            raise _CancelledError
        self.fraction = done / total if total else None

    def post(self, receiver: Callable[[Any], object], value: Any) -> None:
        """Hand a value to the GUI thread. A busy window gets only the latest for each receiver."""
        with self._lock:
            was_empty = not self._mail
            self._mail.pop(receiver, None)
            self._mail[receiver] = value
        if was_empty:
            self._wake()

    def deliver(self) -> None:
        with self._lock:
            mail, self._mail = self._mail, {}
        for receiver, value in mail.items():
            if not self.cancelled:
                receiver(value)


class _JobThread(QThread):
    def __init__(self, job: Job, failed: Callable[[BaseException], object], over: Callable[[], None]) -> None:
        super().__init__()
        self.setStackSize(_STACK_BYTES)
        self.job = job
        self.is_over, self.began = False, time.monotonic()
        self._failed = failed
        self._over = over

    def run(self) -> None:
        job = self.job
        try:
            lower_priority(_NICENESS)
            result = job.work(job)
            if job.done:
                job.post(job.done, result)
        except Exception as error:
            job.post(job.failed if job.failed and isinstance(error, StudioError) else self._failed, error)
        self.is_over = True
        self._over()


class JobRunner(QObject):
    """Each named lane runs one job at a time, and keeps only the latest of those that wait."""

    changed = Signal()  # a job with a title began or ended
    failed = Signal(str, str)  # the message, and the details of an unexpected error
    _woken = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._running: dict[str, _JobThread] = {}
        self._waiting: dict[str, Job] = {}
        self._closed = False
        self._blas = BlasThreads()
        self._next_turn = QTimer(self, singleShot=True, interval=_HEAD_START_MS // 3)
        self._next_turn.timeout.connect(self._advance)
        self._woken.connect(self._collect, Qt.ConnectionType.QueuedConnection)

    @property
    def shown(self) -> dict[str, Job]:
        return {lane: t.job for lane, t in self._running.items() if t.job.title and not t.job.cancelled}

    @property
    def _busy_lanes(self) -> list[str]:
        return [*self._running, *self._waiting]

    def is_busy(self, *lanes: str) -> bool:
        """Say whether any of these lanes has work, or with none named, any lane."""
        return any(lane in self._busy_lanes for lane in lanes or self._busy_lanes)

    def submit(self, lane: str, job: Job, replace: bool = False) -> None:
        """Queue a job.

        The one that is running still delivers, so that a live view is never starved, unless `replace` cancels it.
        """
        if self._closed:
            return
        if replace:
            self.cancel(lane)
        self._waiting[lane] = job
        self._advance()

    def submit_apart(self, job: Job) -> None:
        """Run a job in a lane of its own, so that no other job takes its place."""
        self.submit(f"apart {id(job)}", job)

    def cancel(self, lane: str) -> None:
        self._waiting.pop(lane, None)
        if thread := self._running.get(lane):
            self._interrupt(thread)

    def drop_outdated(self, subject: Subject) -> None:
        """Cancel the work on a model or a text that has been replaced. A new project replaces both."""

        def is_outdated(job: Job) -> bool:
            return job.valid_for is not None and subject in (job.valid_for, "project")

        self._waiting = {lane: job for lane, job in self._waiting.items() if not is_outdated(job)}
        for thread in list(self._running.values()):
            if is_outdated(thread.job):
                self._interrupt(thread)

    def cancel_all(self) -> None:
        """Cancel everything, and take no more work."""
        self._closed = True
        for lane in self._busy_lanes:
            self.cancel(lane)

    def wait(self) -> None:
        """Wait for the threads, after `cancel_all`. Destroying one that still runs would abort the program."""
        for thread in self._running.values():
            thread.wait()
        self._running.clear()
        self._share_cores()

    def report_failure(self, error: BaseException) -> None:
        if isinstance(error, StudioError):
            self.failed.emit(str(error), "")
        elif isinstance(error, MemoryError):
            self.failed.emit(tr("Out of memory. Close other programs, or use less text or a higher minimum count."), "")
        else:
            self.failed.emit(summary(error), log_error(error))

    def _interrupt(self, thread: _JobThread) -> None:
        if not thread.job.cancelled:
            thread.job.cancelled = True
            if thread.job.interrupt and not thread.is_over:
                thread.job.interrupt()
            self.changed.emit()

    def _advance(self) -> None:
        for lane in list(self._waiting):
            if lane in self._running or not (job := self._waiting.get(lane)):
                continue
            new = sum(time.monotonic() - each.began < _HEAD_START_MS / 1000 for each in self._running.values())
            if (job.title and not job.waits_its_turn) or job.takes_all_cores or new < usable_cores():
                self._start(lane, self._waiting.pop(lane))
            else:
                self._next_turn.start()

    def _start(self, lane: str, job: Job) -> None:
        job._wake = self._woken.emit
        thread = self._running[lane] = _JobThread(job, self.report_failure, self._woken.emit)
        self._share_cores()
        thread.start()
        if job.title:
            self.changed.emit()

    def _share_cores(self) -> None:
        """Keep BLAS to one thread while jobs overlap.

        Two that share its threads wait for each other, at times with the GIL, for a third of a second.
        """
        jobs = [thread.job for thread in self._running.values()]
        self._blas.keep_to_one(len(jobs) > 1 or any(job.takes_all_cores for job in jobs))

    def _collect(self) -> None:
        for lane, thread in list(self._running.items()):
            if thread.is_over and self._running.get(lane) is thread:
                thread.wait()
                del self._running[lane]
                self._share_cores()
                self._finish(thread.job)
            else:
                thread.job.deliver()

    def _finish(self, job: Job) -> None:
        try:
            job.deliver()
        finally:
            if job.ended:
                job.ended()
            if job.title:
                self.changed.emit()
            self._advance()

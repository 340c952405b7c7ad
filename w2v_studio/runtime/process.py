"""A long-lived child process for work that would hold the GIL.

It is a plain `python -m` child, not `multiprocessing`, which would import the caller's `__main__` again.
Pickles travel only over the two private pipes between this program and itself.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from w2v_studio.runtime import translation
from w2v_studio.runtime.errors import StudioError, WorkerError
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr

# A module's own function or a `partial` of one, so that it can be pickled.
type Task[Result] = Callable[[Report], Result]

_HEARTBEAT_SECONDS = 0.1
_CANCEL = None  # in place of a request
_BROKEN = (EOFError, OSError, pickle.UnpicklingError)


class ThisProcess:
    """Runs tasks where they are asked for. It stands in for a `WorkerProcess` wherever no window has to keep moving."""

    def call[Result](self, task: Task[Result], report: Report = ignore_progress) -> Result:
        return task(report)

    def close(self) -> None:
        """Do nothing, since there is no other process to end."""


class WorkerProcess:
    """Runs one call at a time. It starts on first use, and again after it died or a call was cancelled."""

    def __init__(self, grace_seconds: float = 0) -> None:
        """Prepare a worker.

        A cancelled call has `grace_seconds` to end by itself, which spares a child that is slow to start.
        """
        self._grace_seconds = grace_seconds
        self._child: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._calling = threading.Lock()
        self._starting = threading.Lock()

    def call[Result](self, task: Task[Result], report: Report = ignore_progress) -> Result:
        """Run a task in the child, and wait for its result.

        `report` is called ten times a second with the task's progress. If it raises, the call is cancelled.
        """
        while not self._calling.acquire(timeout=_HEARTBEAT_SECONDS):
            report(0, 0)
        try:
            report(0, 0)
            outcome, value = self._exchange(self._start(), task, report)
        finally:
            self._calling.release()
        if outcome == "error":
            raise value
        return value

    def close(self) -> None:
        """End the child at once, from any thread. A call under way raises `WorkerError`."""
        with self._starting:
            self._closed = True
            if self._child:
                self._child.kill()
        with self._calling:
            if self._child:
                self._discard(self._child)

    def _exchange(self, child: subprocess.Popen[bytes], request: Any, report: Report) -> Any:
        assert child.stdin
        assert child.stdout
        try:
            pickle.dump(request, child.stdin)
            child.stdin.flush()
            while (message := pickle.load(child.stdout))[0] == "progress":
                report(*message[1])
        except BaseException as error:
            is_broken = isinstance(error, _BROKEN)
            if is_broken or not isinstance(error, Exception) or not self._winds_down(child):
                self._discard(child)  # its next answer would belong to this call
            if is_broken:
                raise WorkerError(tr("A background process stopped unexpectedly. Try again.")) from error
            raise
        return message

    def _winds_down(self, child: subprocess.Popen[bytes]) -> bool:
        """Ask the child to leave its call, and say whether it did so in time."""
        assert child.stdin
        assert child.stdout
        deadline = time.monotonic() + self._grace_seconds
        with suppress(*_BROKEN):
            pickle.dump(_CANCEL, child.stdin)
            child.stdin.flush()
            while time.monotonic() < deadline:
                if pickle.load(child.stdout)[0] != "progress":
                    return True
        return False

    def _start(self) -> subprocess.Popen[bytes]:
        if self._child and self._child.poll() is not None:
            self._discard(self._child)
        with self._starting:
            if self._closed:
                raise WorkerError(tr("The background process was closed."))
            self._child = self._child or subprocess.Popen(
                [
                    sys.executable,
                    "-P",
                    "-m",
                    __name__,
                    translation.language,
                ],  # -P: never import from the user's current folder
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                process_group=0 if os.name == "posix" else None,  # Ctrl-C in the terminal is the parent's to handle
            )
            return self._child

    def _discard(self, child: subprocess.Popen[bytes]) -> None:
        self._child = None
        child.kill()
        with suppress(OSError), child:  # closes the pipes and waits
            pass


class _Server:
    """The child. Its main thread works, one thread listens, and one speaks."""

    def __init__(self) -> None:
        # The pipes move off the standard streams, so that a library that prints or reads cannot disturb them.
        self._incoming, self._outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        self._requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._progress: tuple[int, int] | None = None  # None between calls
        self._is_cancelled = False

    def serve(self) -> None:
        if hasattr(os, "nice"):
            os.nice(3)  # where cores are few, the window's own thread goes first
        for loop in (self._listen, self._speak):
            threading.Thread(target=loop, daemon=True).start()
        while True:
            request = self._requests.get()
            self._progress = 0, 0
            answer = self._answer(request)
            self._progress = None
            self._answers.put(answer)

    def _answer(self, task: Task[Any]) -> tuple[str, Any]:
        try:
            return "result", task(self._report)
        except StudioError as error:
            return "error", error
        except Exception as error:
            failure = RuntimeError(f"in a background process, {error!r}")
            failure.add_note(traceback.format_exc())
            return "error", failure

    def _report(self, done: int, total: int) -> None:
        if self._is_cancelled:
            raise WorkerError("The call was cancelled.")
        self._progress = done, total

    def _listen(self) -> None:
        try:
            while True:
                request = pickle.load(self._incoming)
                self._is_cancelled = request is _CANCEL
                if not self._is_cancelled:
                    self._requests.put(request)
        finally:
            os._exit(0)  # the parent is gone, even if it was killed: do not outlive it

    def _speak(self) -> None:
        try:
            while True:
                try:
                    message = self._answers.get(timeout=_HEARTBEAT_SECONDS)
                except queue.Empty:
                    message = "progress", self._progress
                if message != ("progress", None):
                    pickle.dump(message, self._outgoing, protocol=pickle.HIGHEST_PROTOCOL)
                    self._outgoing.flush()
        finally:
            os._exit(1)


if __name__ == "__main__":
    server = _Server()
    translation.install(sys.argv[1])  # its refusals are for the window to show
    server.serve()

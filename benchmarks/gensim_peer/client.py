"""This side of the peer: stand-ins for gensim's modules and objects."""

import atexit
import os
import pickle
import subprocess
import sys
import threading
import time
from functools import cache
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

ENVIRONMENT = Path(__file__).parents[2] / ".gensim"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


class _Peer:
    """The process, which starts on first use."""

    def __init__(self) -> None:
        self.overhead = 0.0  # the seconds so far that went on passing things back and forth
        self.dropped: list[int] = []
        self.process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def ask(self, operation: str, *arguments: Any) -> Any:
        with self._lock:
            started = time.perf_counter()
            if self.process is None:
                command = [PYTHON, "-I", Path(__file__).with_name("server.py")]
                self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
                atexit.register(self.process.communicate)
            dropped, self.dropped = self.dropped, []
            _Requests(self.process.stdin, protocol=5).dump((operation, arguments, dropped))
            self.process.stdin.flush()
            kind, result, seconds = pickle.load(self.process.stdout)
            self.overhead += time.perf_counter() - started - seconds
        if kind == "error":
            error, message = result
            raise error(message)
        return Remote(result) if kind == "kept" else result


peer = _Peer()


class Remote:
    """An object of the peer's process."""

    def __init__(self, number: int) -> None:
        vars(self)["_number"] = number

    def __del__(self) -> None:
        peer.dropped.append(self._number)

    def __getattr__(self, name: str) -> Any:
        return peer.ask("get", self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        peer.ask("set", self, name, value)

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return peer.ask("call", self, arguments, options)

    def __getitem__(self, key: Any) -> Any:
        return self.__getattr__("__getitem__")(key)

    def __setitem__(self, key: Any, value: Any) -> None:
        self.__getattr__("__setitem__")(key, value)

    def __contains__(self, key: Any) -> bool:
        return self.__getattr__("__contains__")(key)


class _Requests(pickle.Pickler):
    def persistent_id(self, value: Any) -> int | None:
        return value._number if type(value) is Remote else None


class _RemoteModule(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(peer.ask("import", self.__name__), name)


class _Finder:
    """What Python's import system asks about a module."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name.partition(".")[0] != "gensim":
            return None
        return ModuleSpec(name, self, origin=str(_package() / "__init__.py"), is_package=True)

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _RemoteModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """Run nothing: the peer imports it on first use."""


@cache
def _package() -> Path | None:
    return next(ENVIRONMENT.glob("**/site-packages/gensim"), None)


def make_importable() -> None:
    """Let `import gensim` reach the peer, if that is installed and this Python has no gensim of its own."""
    if find_spec("gensim") is None and _package():
        sys.meta_path.append(_Finder())

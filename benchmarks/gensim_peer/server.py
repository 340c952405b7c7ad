"""The peer's side: it carries out each request that comes on standard input. It has to run on Python 3.11.

Plain data goes back as a copy. Anything else stays here, and only its number goes back.
"""

import os
import pickle
import sys
import time
from importlib import import_module
from typing import Any

import numpy as np

_PLAIN = (type(None), bool, int, float, str, bytes, np.generic, np.ndarray)
_OPERATIONS = {
    "import": import_module,
    "get": getattr,
    "set": setattr,
    "call": lambda function, arguments, options: function(*arguments, **options),
}


def _copy(value: Any) -> Any:
    """Copy plain data, and raise `TypeError` for anything else."""
    if isinstance(value, _PLAIN):
        return value
    if isinstance(value, dict):
        return {key: _copy(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_copy, value)) if isinstance(value, list) else tuple(map(_copy, value))
    raise TypeError


def serve() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what gensim prints must not mix with the answers
    kept: dict[int, Any] = {}

    class Requests(pickle.Unpickler):
        def persistent_load(self, number: int) -> Any:
            return kept[number]

    for number in range(sys.maxsize):
        if not sys.stdin.buffer.peek(1):
            return
        operation, arguments, dropped = Requests(sys.stdin.buffer).load()
        for each in dropped:
            del kept[each]
        started = time.perf_counter()
        try:
            kind, result = "copy", _OPERATIONS[operation](*arguments)
        except Exception as error:
            built_in = next(base for base in type(error).__mro__ if base.__module__ == "builtins")
            kind, result = "error", (built_in, str(error))
        seconds = time.perf_counter() - started
        if kind == "copy":
            try:
                if isinstance(result, dict):  # the caller may want to change it
                    raise TypeError
                result = _copy(result)
            except TypeError:
                kept[number] = result
                kind, result = "kept", number
        pickle.dump((kind, result, seconds), answers)
        answers.flush()


if __name__ == "__main__":
    serve()

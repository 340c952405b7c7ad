"""Giving a function the declared settings that it takes, in its signature and its help."""

import inspect
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from functools import wraps
from typing import Any, cast

from w2v_studio.corpus.options import CORPUS_OPTIONS
from w2v_studio.runtime.declarations import Declaration
from w2v_studio.runtime.errors import SettingsError

# What gensim, fastText and pandas call the same things.
_OTHER_NAMES = {
    "vector_size": "dim",
    "size": "dim",
    "dimensions": "dim",
    "sg": 'arch="skipgram" or arch="cbow"',
    "hs": 'objective="hierarchical"',
    "alpha": "lr",
    "learning_rate": "lr",
    "iter": "epochs",
    "epoch": "epochs",
    "workers": "threads",
    "n_jobs": "threads",
    "random_state": "seed",
    "ns_exponent": "exponent",
    "cbow_mean": "cbow_sum=True, for the opposite",
    "shrink_windows": "fixed_window=True, for the opposite",
    "min_n": "subwords=True",
    "max_n": "subwords=True",
    "ws": "window",
    "neg": "negative",
    "sentences": "corpus",
    "max_vocab_size": "max_vocab",
    "max_final_vocab": "max_vocab",
    "column": "text_column",
}


def takes[Function: Callable[..., Any]](declarations: Mapping[str, Declaration]) -> Callable[[Function], Function]:
    """Spell out a function's `**` argument as these, so that `help` and completion show them.

    Any other name is refused, with the right one if that can be told.
    """

    def decorate(function: Function) -> Function:
        signature = inspect.signature(function)
        own = {name: each for name, each in signature.parameters.items() if each.kind != each.VAR_KEYWORD}
        added = [each for name, each in declarations.items() if name not in own]
        spelled = [inspect.Parameter(each.name, inspect.Parameter.KEYWORD_ONLY, default=each.default) for each in added]
        function.__signature__ = signature.replace(parameters=[*own.values(), *spelled])  # type: ignore[attr-defined]
        function.__doc__ = "\n".join([inspect.getdoc(function) or "", "", *(f"{e.name}: {e.help}" for e in added)])
        known = [*own, *declarations]

        @wraps(function)
        def checked(*arguments: Any, **named: Any) -> Any:
            for name in named.keys() - known:
                raise SettingsError(_describe_wrong_name(function.__name__, name, known))
            return function(*arguments, **named)

        return cast(Function, checked)

    return decorate


def _describe_wrong_name(function: str, name: str, known: list[str]) -> str:
    refusal = f"{function} has no setting {name!r}."
    right = _OTHER_NAMES.get(name, name)
    if right.partition("=")[0] in known:
        return f"{refusal} Here it is {right}."
    if right in CORPUS_OPTIONS:
        return f"{refusal} Give {right} to read_corpus."
    if near := get_close_matches(name, known, 1):
        return f"{refusal} Did you mean {near[0]}?"
    return f"{refusal} It takes: {', '.join(known)}."

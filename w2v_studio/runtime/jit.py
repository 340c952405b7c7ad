"""Numba compilation with a disk cache that never serves a stale kernel."""

import hashlib
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from numba import njit
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.extending import overload
from numpy.typing import NDArray

from w2v_studio.runtime.kernel_cache import checked_cache

Array = NDArray[Any]

# Kernels allocate nothing, so they run without reference counting, whose atomics threads would fight over.
_FLAGS = {"nogil": True, "error_model": "numpy", "_nrt": False}
_INLINED = _FLAGS | {"forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def inlined[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a helper into its callers, so that their constants unroll its loops."""
    return njit(**_INLINED)(function)


def chosen_by_types(choose: Callable[..., Callable[..., Any]]) -> Callable[..., Any]:
    """Make an inlined helper, whose body is the plain function that `choose` gives for its arguments' Numba types."""

    def helper(*arguments: Any) -> Any:
        raise TypeError("Only compiled code can call this.")

    overload(helper, jit_options=_INLINED, strict=False)(choose)
    return helper


def kernel[Function: Callable[..., Any]](function: Function, variant: str = "") -> Function:
    """Compile an entry point that runs without the GIL and is cached on disk.

    Numba notices edits to the defining file only. It names its cache files after the function, so the name
    gets a hash of every file beside that one, of the flags here and of the shared intrinsics. Each `variant`
    of a closure has files of its own too: two processes that add to one index at once can swap its entries.
    """
    folder = Path(str(sys.modules[function.__module__].__file__)).parent
    function.__qualname__ = f"{function.__name__}_{variant}_{source_fingerprint(folder)}"
    with checked_cache():
        return njit(cache=True, no_cfunc_wrapper=True, **_FLAGS)(function)


def read_only(array: Array) -> Array:
    """Return a read-only view.

    A kernel is compiled again for a writeable array, so this gives it one type, wherever the array came from.
    """
    view = array.view()
    view.flags.writeable = False
    return view


def load_compiler() -> None:
    """Do now the imports that Numba puts off until a kernel's first call."""
    with global_compiler_lock:
        cpu_target.target_context.refresh()


@cache
def source_fingerprint(folder: Path) -> str:
    sources = [Path(__file__), Path(__file__).with_name("intrinsics.py"), *sorted(folder.glob("*.py"))]
    return hashlib.sha256(b"\0".join(source.read_bytes() for source in sources)).hexdigest()[:12]

"""Prefetching and atomics, which Numba lacks on the CPU."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from w2v_studio.training.kernels.simd import call_llvm, element_pointer


@intrinsic
def prefetch(typing: Any, array: Any, index: Any) -> Any:
    """Start fetching the cache line of `array[index]`, for writing. Any index is safe."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> None:
        pointer = builder.bitcast(element_pointer(context, builder, array, *args), ir.IntType(8).as_pointer())
        write, keep_close, data = (ir.IntType(32)(flag) for flag in (1, 3, 1))
        call_llvm(builder, "llvm.prefetch.p0", ir.VoidType(), [pointer, write, keep_close, data])

    return types.void(array, types.intp), lower


@intrinsic
def take_ticket(typing: Any, counter: Any) -> Any:
    """Add one to `counter[0]` atomically, and return what it held."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = element_pointer(context, builder, counter, args[0], ir.IntType(64)(0))
        return builder.atomic_rmw("add", pointer, ir.IntType(64)(1), "monotonic")

    return types.int64(counter), lower


@intrinsic
def is_raised(typing: Any, flag: Any) -> Any:
    """Whether the int64 `flag[0]` is set, read afresh: a plain read could be hoisted out of its loop."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = element_pointer(context, builder, flag, args[0], ir.IntType(64)(0))
        return builder.icmp_signed("!=", builder.load_atomic(pointer, "monotonic", 8), ir.IntType(64)(0))

    return types.boolean(flag), lower

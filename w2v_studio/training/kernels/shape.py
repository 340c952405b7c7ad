"""What a kernel is specialised on. In compiled code a shape's fields are constants, so loops on them unroll."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

from numba import types
from numba.core.imputils import lower_constant, lower_getattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import models, register_model, typeof_impl

from w2v_studio.runtime.jit import chosen_by_types
from w2v_studio.training.kernels.simd import BANK, LANES, SLOTS
from w2v_studio.training.settings import Settings

LINE_FLOATS = 16  # floats in a cache line: rows are padded to whole lines
_PATH_BLOCK = 6  # most paths through a real vocabulary's tree fill two such blocks


@dataclass(frozen=True)
class Shape:
    """A prediction's output rows are learned in blocks of equal size, which fit the CPU's registers."""

    width: int  # floats in the whole vectors that hold a row
    stride: int  # floats from one row to the next
    block: int  # output rows in a block, at most SLOTS
    pairs_rows: bool  # the sums of two hidden rows with a block fit too
    cbow: bool
    is_tree: bool
    is_softmax: bool
    adam: bool
    has_subwords: bool

    @classmethod
    def of(cls, settings: Settings) -> Shape:
        is_tree, is_softmax, outputs = (
            settings.objective == "hierarchical",
            settings.objective == "softmax",
            1 + settings.negative,
        )
        block = _PATH_BLOCK if is_tree else SLOTS if is_softmax else _parts(outputs, _parts(outputs, SLOTS))
        width, stride = (_parts(settings.dim, size) * size for size in (LANES, LINE_FLOATS))
        cbow, adam = settings.arch == "cbow", settings.optimizer == "adam"
        pairs_rows = 2 * block < BANK and not cbow
        return cls(width, stride, block, pairs_rows, cbow, is_tree, is_softmax, adam, settings.subwords)

    @property
    def name(self) -> str:
        return "_".join(
            [f"{self.width}x{self.block}", *(name for name, value in asdict(self).items() if value is True)]
        )


def by_shape(choose: Callable[[Shape], Callable[..., Any]]) -> Callable[..., Any]:
    """Make a helper whose first argument, a shape, picks its body. The bodies that are not picked cost no compiling."""
    return chosen_by_types(lambda shape, *_: choose(Shape(**shape.values)))


def _parts(whole: int, size: int) -> int:
    return -(-whole // size)


class _ShapeType(types.Type):
    """Each shape is a Numba type of its own, which carries the values; the run-time value is empty."""

    def __init__(self, shape: Shape) -> None:
        self.values = asdict(shape)
        super().__init__(repr(shape))


register_model(_ShapeType)(models.OpaqueModel)
typeof_impl.register(Shape)(lambda shape, _: _ShapeType(shape))
lower_constant(_ShapeType)(lambda context, *_: context.get_dummy_value())


@infer_getattr
class _ShapeFields(AttributeTemplate):
    key = _ShapeType

    def generic_resolve(self, shape: _ShapeType, name: str) -> Any:
        return types.intp if name in shape.values else None


@lower_getattr_generic(_ShapeType)
def _lower_field(context: Any, builder: Any, shape: _ShapeType, value: Any, name: str) -> Any:
    return context.get_constant(types.intp, int(shape.values[name]))

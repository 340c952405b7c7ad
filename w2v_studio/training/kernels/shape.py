"""What a kernel is specialised on. In compiled code a shape's fields are constants, so loops on them unroll."""

from dataclasses import dataclass, fields
from typing import Any

from numba import types
from numba.core.imputils import lower_constant, lower_getattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import models, register_model, typeof_impl

from w2v_studio.training.kernels.simd import SLOTS

LINE_FLOATS = 16  # floats in a cache line: rows are padded to whole lines


@dataclass(frozen=True)
class Shape:
    """The target and its negatives are learned in blocks of equal size, which fit the CPU's registers."""

    stride: int  # floats in a padded row
    block: int  # output rows in a block, at most SLOTS
    cbow: bool

    @classmethod
    def of(cls, dim: int, negatives: int, cbow: bool) -> "Shape":
        blocks = _parts(1 + negatives, SLOTS)
        return cls(_parts(dim, LINE_FLOATS) * LINE_FLOATS, _parts(1 + negatives, blocks), cbow)

    def blocks(self, negatives: int) -> int:
        return _parts(1 + negatives, self.block)


def _parts(whole: int, size: int) -> int:
    return -(-whole // size)


class _ShapeType(types.Type):
    """Each shape is a Numba type of its own, which carries the values; the run-time value is empty."""

    def __init__(self, shape: Shape) -> None:
        self.values = {field.name: getattr(shape, field.name) for field in fields(shape)}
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

"""The one module that touches cffi. It imports no numpy, so that small commands start quickly."""

from functools import cache
from typing import Any

from engine._core import ffi, lib
from engine.errors import CancelledError, InputError

__all__ = ["Handle", "call", "create", "lib", "struct", "view"]

Handle = Any  # a pointer to something that the C side owns


def call(name: str, *arguments: object) -> Any:
    """Call a C function, raising if it returns a `Status` other than success.

    Where C takes a pointer, give a handle, a `struct`, None, or any contiguous buffer (bytes,
    array, mmap, numpy) with items of the right size.
    """
    function, parameters, returns_status = _signature(name)
    result = function(*[_argument(*pair) for pair in zip(parameters, arguments, strict=True)])
    if returns_status and result != lib.STATUS_OK:
        raise _failure(result)
    return result


def create(name: str, *arguments: object, free: str) -> Handle:
    """Call `Status name(..., T **out)`. The C function `free` runs when the handle is dropped."""
    out = ffi.new(_signature(name)[1][-1])
    call(name, *arguments, out)
    return ffi.gc(out[0], getattr(lib, free))


def struct(name: str, **fields: float) -> Any:
    """A pointer to a C struct of numbers, zero where no value is given."""
    return ffi.new(f"{name} *", fields)


def view(name: str, *arguments: object) -> memoryview:
    """Call `const void *name(..., uint64_t *size)`. The bytes are C's own, and are not copied."""
    size = ffi.new("uint64_t *")
    start = call(name, *arguments, size)
    return memoryview(ffi.buffer(start, size[0]) if size[0] else b"").toreadonly()


@cache
def _signature(name: str) -> tuple[Any, tuple[Any, ...], bool]:
    function = getattr(lib, name)
    kind = ffi.typeof(function)
    return function, kind.args, kind.result.cname == "Status"


def _argument(parameter: Any, value: Any) -> Any:
    if parameter.kind != "pointer" or isinstance(value, ffi.CData):
        return value
    if value is None:
        return ffi.NULL
    item_size = memoryview(value).itemsize
    if parameter.item.kind == "primitive" and item_size != ffi.sizeof(parameter.item):
        raise TypeError(f"{parameter.cname} was given {item_size}-byte items")
    return ffi.from_buffer(parameter, value)


def _failure(status: int) -> Exception:
    failures: dict[int, Exception] = {
        lib.STATUS_NO_MEMORY: MemoryError(),
        lib.STATUS_CANCELLED: CancelledError(),
        lib.STATUS_TOO_LARGE: InputError("The input is larger than the engine can hold."),
        lib.STATUS_CORRUPT: InputError("The model is damaged. Train or download it again."),
    }
    return failures[status]

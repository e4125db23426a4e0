"""The array types that pass between the parts of a categoriser."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from engine.modelfile import ModelFile

Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]  # as `truth`: a row for each text and a column for each category


def stored(file: ModelFile, name: str, kind: DTypeLike, *shape: int) -> NDArray[Any]:
    """A section as an array, read in place. Raises ValueError unless it has the shape."""
    return _finite(np.frombuffer(file.section(name), kind).reshape(shape))


def listed(numbers: object, size: int) -> Floats:
    """A setting as an array. Raises ValueError unless it is that many numbers."""
    return _finite(np.array(numbers, np.float64).reshape(size))


def _finite(array: NDArray[Any]) -> NDArray[Any]:
    if array.dtype.kind == "f" and not np.isfinite(array).all():
        raise ValueError("not finite")
    return array

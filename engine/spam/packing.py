"""A filter made small enough to ship: rare strings dropped, weights rounded, all compressed."""

import zlib
from collections.abc import Callable

import numpy as np

from engine.modelfile import Bytes
from engine.models.packed import pack, unpack
from engine.models.ppm import PPM
from engine.spam.regression import BUCKETS

_WEIGHT_STEP = np.float32(1 / 8)


def pack_sections(ham: PPM, spam: PPM, weights: Bytes, least_count: int) -> dict[str, Bytes]:
    steps = np.rint(np.frombuffer(weights, np.float32) / _WEIGHT_STEP).clip(-127, 127)
    return {
        "ham": pack(ham, least_count=least_count),
        "spam": pack(spam, least_count=least_count),
        "weights": zlib.compress(steps.astype(np.int8).tobytes(), 9),
    }


def counts_reader(like: PPM) -> Callable[[Bytes], PPM]:
    return lambda packed: unpack(packed, like.empty())


def unpack_weights(packed: Bytes) -> memoryview:
    try:
        steps = np.frombuffer(zlib.decompressobj().decompress(packed, BUCKETS), np.int8)
    except zlib.error as error:
        raise ValueError("not packed weights") from error
    return memoryview(steps * _WEIGHT_STEP)

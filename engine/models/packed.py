"""PPM counts in as few bytes as is practical, for the models that ship with the program."""

import lzma

import numpy as np

from engine.modelfile import Bytes
from engine.models.ppm import PPM, Grams

_LARGEST = 2**30  # bytes that a packed model may unpack to


def pack(model: PPM, *, least_count: int = 1) -> bytes:
    """The model's counts, without those below `least_count`.

    The n-grams of each order are sorted. Each is stored as the number of bytes that it shares
    with the one before, and the rest.
    """
    pieces = []
    for order in model.orders:
        contexts, symbols, counts = map(np.asarray, model.grams(order))
        letters = contexts.astype(">u8").view(np.uint8).reshape(-1, 8)[:, 8 - order :]
        kept = counts >= least_count
        rows = np.column_stack([letters, symbols])[kept]
        ranks = np.lexsort(rows.T[::-1])
        rows, counts = rows[ranks], counts[kept][ranks]
        shared = np.zeros(len(rows), np.uint8)
        shared[1:] = (rows[1:] != rows[:-1]).argmax(axis=1)
        pieces += [
            len(rows).to_bytes(4, "little"),
            shared.tobytes(),
            rows[np.arange(order + 1) >= shared[:, None]].tobytes(),
            counts.astype("<u4").view(np.uint8).reshape(-1, 4).T.tobytes(),
        ]
    filters = [{"id": lzma.FILTER_LZMA2, "preset": 6, "pb": 0}]
    return lzma.compress(b"".join(pieces), filters=filters)


def unpack(packed: Bytes, model: PPM) -> PPM:
    """Add packed counts to `model`, which has the orders of the model that they came from."""
    try:
        rest = np.frombuffer(lzma.LZMADecompressor().decompress(packed, _LARGEST), np.uint8)
    except lzma.LZMAError as error:
        raise ValueError("not packed counts") from error
    for order in model.orders:
        size = int.from_bytes(rest[:4].tobytes(), "little")
        shared, rest = rest[4:][:size].reshape(size), rest[4:][size:]
        stored = np.arange(order + 1) >= shared[:, None]
        letters, planes, rest = np.split(rest, [stored.sum(), stored.sum() + 4 * size])
        # A byte that was not stored is the last one that was, in the same column.
        rows = letters[np.maximum.accumulate(stored.cumsum().reshape(stored.shape) * stored) - 1]
        contexts = np.zeros((size, 8), np.uint8)
        contexts[:, :order] = rows[:, :order][:, ::-1]
        counts = planes.reshape(4, size).T.copy().view("<u4")
        columns = contexts.view("<u8"), rows[:, order], counts
        model.add_grams(order, Grams(*(column.ravel().data for column in columns)))
    return model

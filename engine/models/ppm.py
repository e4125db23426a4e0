"""Prediction by partial matching (thesis section 3.3)."""

from array import array
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self

from engine._native import Handle, call, create, lib, struct, view
from engine.errors import InputError, require
from engine.modelfile import Bytes
from engine.models.base import NOT_LEARNED, SequenceModel
from engine.models.batch import Batch, Text, Texts, doubles
from engine.progress import Progress

MAX_ORDER: int = lib.PPM_MAX_ORDER


class Grams(NamedTuple):
    """The counts of one order, as three columns."""

    contexts: memoryview  # uint64, with the nearest symbol in the lowest byte
    symbols: memoryview  # uint8
    counts: memoryview  # uint32


class PPM(SequenceModel):
    """A sum of counts: texts can be learned in any order and forgotten exactly, and models can be
    added and subtracted.

    `order` is the longest context, or the context lengths to use, such as `(6, 3, 1, 0)`.
    """

    name = "ppm"

    def __init__(
        self,
        *,
        order: int | Iterable[int] = 6,
        escape: str = "D",
        alphabet_size: int = 256,
        exclusion: bool = True,
    ) -> None:
        asked = set(order) if isinstance(order, Iterable) else {order}
        require(asked <= set(range(MAX_ORDER + 1)), "order", f"from 0 to {MAX_ORDER}", order)
        require(escape in ("C", "D"), "escape", "'C' or 'D'", escape)
        require(alphabet_size in range(2, 257), "alphabet_size", "from 2 to 256", alphabet_size)
        orders = asked | {0} if isinstance(order, Iterable) else range(int(order) + 1)
        settings = struct(
            "PpmSettings",
            orders=sum(1 << k for k in orders),
            alphabet_size=alphabet_size,
            escape_c=escape == "C",
            exclusion=exclusion,
        )
        self._handle = create("ppm_create", settings, free="ppm_free")

    @property
    def handle(self) -> Handle:
        """The `Ppm *`, for C code that reads the model through ppm/counts.h."""
        return self._handle

    @property
    def orders(self) -> tuple[int, ...]:
        return tuple(k for k in range(MAX_ORDER + 1) if self._settings.orders >> k & 1)

    @property
    def escape(self) -> str:
        return "C" if self._settings.escape_c else "D"

    @property
    def alphabet_size(self) -> int:
        return int(self._settings.alphabet_size)

    @property
    def exclusion(self) -> bool:
        return bool(self._settings.exclusion)

    def learn_many(
        self, texts: Texts, *, progress: Progress | None = None, counted: Bytes | None = None
    ) -> None:
        """`counted` has a byte for each symbol of all the texts; those with 0 are context only."""
        batch = Batch.of(texts)
        if counted is not None:
            size = len(batch.symbols)
            require(len(counted) == size, "counted", f"{size} bytes long", len(counted))
        stop = (progress or Progress()).stop_flag
        call("ppm_learn", self._handle, *batch.arguments(self.alphabet_size), counted, stop)

    def forget(self, text: Text) -> None:
        """Undo `learn`, leaving the model as if it had never seen the text."""
        self.forget_many([text])

    def forget_many(self, texts: Texts) -> None:
        part = self.empty()
        part.learn_many(texts)
        self.subtract(part)

    def empty(self) -> Self:
        """A model with the same settings and no counts."""
        return self._adopt("ppm_create", self._settings)

    def copy(self) -> Self:
        return self._adopt("ppm_copy", self._handle)

    def add(self, other: PPM) -> None:
        """Learn all that `other` has learned."""
        other = self._operand(other)
        call("ppm_add", self._handle, other._handle)

    def subtract(self, other: PPM) -> None:
        """Forget all that `other` has learned."""
        other, done = self._operand(other), array("i", [0])
        call("ppm_subtract", self._handle, other._handle, done)
        if not done[0]:
            raise InputError(NOT_LEARNED)

    def grams(self, order: int) -> Grams:
        rows = call("ppm_gram_count", self._handle, order)
        grams = Grams(*(memoryview(array(code, [0]) * rows) for code in "QBI"))
        call("ppm_grams", self._handle, order, *grams)
        return grams

    def add_grams(self, order: int, grams: Grams) -> None:
        require(order in self.orders, "order", f"one of {self.orders}", order)
        lengths = set(map(len, grams))
        require(len(lengths) == 1, "grams", "columns of one length", lengths)
        call("ppm_add_grams", self._handle, order, *grams, lengths.pop())

    def image(self) -> bytearray:
        return bytearray().join(self.image_parts())

    def image_parts(self) -> list[Bytes]:
        """`image` in pieces and with no copying. They last until the model changes or goes."""
        call("ppm_image_header", self._handle, header := bytearray(lib.PPM_HEADER_BYTES))
        parts = (view("ppm_image_part", self._handle, n) for n in range(lib.PPM_IMAGE_PARTS))
        return [header, *parts]

    @cached_property
    def _settings(self) -> Any:
        settings = struct("PpmSettings")
        call("ppm_settings", self._handle, settings)
        return settings

    def _operand(self, other: PPM) -> PPM:
        if (self.orders, self.alphabet_size) != (other.orders, other.alphabet_size):
            raise InputError("Only models of the same order and alphabet can be combined.")
        return other.copy() if other is self else other

    def _score(
        self,
        batch: Batch,
        adaptive: bool,
        totals: array[float] | None,
        bits: array[float] | None,
        progress: Progress,
    ) -> None:
        Panel([self])._score(batch, adaptive, totals, bits, progress)


class Panel:
    """Several models that score the same texts, faster than each would alone."""

    def __init__(self, models: Sequence[PPM]) -> None:
        self.models = tuple(models)
        self._alphabet_size = min((model.alphabet_size for model in self.models), default=256)
        self._handle = create("ppm_panel_create", len(self.models), free="ppm_panel_free")
        for model in self.models:
            call("ppm_panel_add", self._handle, model.handle)

    def code_lengths(
        self, texts: Texts, *, adaptive: bool = False, progress: Progress | None = None
    ) -> array[float]:
        """Total bits, flat, with a row for each text and a column for each model."""
        batch = Batch.of(texts)
        totals = doubles(len(batch) * len(self.models))
        self._score(batch, adaptive, totals, None, progress or Progress())
        return totals

    def bits(
        self, texts: Texts, *, adaptive: bool = False, progress: Progress | None = None
    ) -> array[float]:
        """Bits, flat, with a row for each model and a column for each byte of all the texts."""
        batch = Batch.of(texts)
        bits = doubles(len(self.models) * len(batch.symbols))
        self._score(batch, adaptive, None, bits, progress or Progress())
        return bits

    def _score(
        self,
        batch: Batch,
        adaptive: bool,
        totals: array[float] | None,
        bits: array[float] | None,
        progress: Progress,
    ) -> None:
        texts = batch.arguments(self._alphabet_size)
        call("ppm_score", self._handle, *texts, adaptive, totals, bits, progress.stop_flag)

"""The settings of a filter: which part of a message it reads, and with which models."""

from typing import NamedTuple

from engine.errors import require
from engine.models.base import SequenceModel
from engine.models.ctw import CTW
from engine.models.dmc import DMC
from engine.models.ppm import PPM
from engine.presets import Preset
from engine.spam.message import Message

MODELS = ("ppm", "ctw", "dmc")
_SENDER_AND_SUBJECT = (b"from:", b"subject:")


class Recipe(NamedTuple):
    """The defaults are the thesis's filter. `_replace` gives a variant."""

    model: str = "ppm"
    order: int = 6
    sparse: bool = False  # PPM uses `order`, half of it and 0 only, without exclusion
    adaptive: bool = True
    fused: bool = False  # a linear model is added, and the score is log-odds
    length: int = 2500  # bytes read: from the start, or of the body if `header_length` is set
    header_length: int | None = None  # the header's own allowance
    all_fields: bool = True  # otherwise From and Subject only

    @staticmethod
    def of(preset: Preset | str) -> Recipe:
        return PUBLISHED if Preset(preset) is Preset.PUBLISHED else DEFAULT

    def new_model(self) -> SequenceModel:
        require(self.model in MODELS, "model", "'ppm', 'ctw' or 'dmc'", self.model)
        if self.model == "ppm":
            orders = {self.order, self.order // 2}
            return PPM(order=orders, exclusion=False) if self.sparse else PPM(order=self.order)
        return CTW(order=self.order) if self.model == "ctw" else DMC()

    def check(self) -> None:
        self.new_model()
        for name in "sparse", "adaptive", "fused", "all_fields":
            require(getattr(self, name) in (0, 1), name, "true or false", getattr(self, name))
        for name, size in ("length", self.length), ("header_length", self.header_length or 0):
            require(isinstance(size, int) and size >= 0, name, "a whole number of bytes", size)

    def excerpt(self, message: Message) -> bytes:
        """The bytes that the models read."""
        return b"".join(self.reading(message)[1])

    def reading(self, message: Message) -> tuple[list[bytes], list[bytes]]:
        """The whole message in pieces, and the start of each that is read."""
        header, body = message
        if self.header_length is None:
            return [header + body], [(header + body)[: self.length]]
        if self.all_fields and len(header) <= self.header_length:
            return [header, body], [header, body[: self.length]]
        wanted = fields = message.fields
        if not self.all_fields:
            wanted = [f if f.lower().startswith(_SENDER_AND_SUBJECT) else b"" for f in fields]
        return [*fields, body], [*_shortened(wanted, self.header_length), body[: self.length]]


def _shortened(fields: list[bytes], allowance: int) -> list[bytes]:
    """Cut the longest fields until all fit, so that signatures cannot crowd out the subject."""
    left = len(fields)
    for length in sorted(map(len, fields)):
        if length * left > allowance:
            share = allowance // left
            return [field[:share] for field in fields]
        allowance -= length
        left -= 1
    return fields


PUBLISHED = Recipe()
DEFAULT = Recipe(order=5, sparse=True, fused=True, length=1500, header_length=1000)

"""What PPM, CTW and DMC have in common."""

from array import array
from collections.abc import Callable
from typing import ClassVar, Self

from engine import modelfile
from engine._native import Handle, call, create
from engine.modelfile import Bytes, FilePath
from engine.models.batch import Batch, Text, Texts, doubles
from engine.progress import Progress

_VERSION = 1
NOT_LEARNED = "The model cannot forget text that it has not learned."


class SequenceModel:
    """Learns texts, and says how many bits each symbol of another text would take to code.

    Scoring never changes a model and may run in many threads at once, though not while the model
    is being changed. Results are `array("d")`, which `numpy.asarray` takes without a copy.
    """

    name: ClassVar[str]  # also the prefix of the model's C functions
    _handle: Handle
    _image: Bytes  # what an opened model may still be reading from

    @property
    def alphabet_size(self) -> int:
        return 256

    def learn(self, text: Text) -> None:
        self.learn_many([text])

    def bits(self, text: Text, *, adaptive: bool = False) -> array[float]:
        """The code length of each byte. An adaptive code also learns from the text as it goes."""
        batch = Batch([text])
        bits = doubles(len(batch.symbols))
        self._score(batch, adaptive, None, bits, Progress())
        return bits

    def code_length(self, text: Text, *, adaptive: bool = False) -> float:
        """The sum of `bits`."""
        return self.code_lengths([text], adaptive=adaptive)[0]

    def code_lengths(
        self, texts: Texts, *, adaptive: bool = False, progress: Progress | None = None
    ) -> array[float]:
        """The `code_length` of each text, in one call that lets other threads run."""
        batch = Batch.of(texts)
        totals = doubles(len(batch))
        self._score(batch, adaptive, totals, None, progress or Progress())
        return totals

    def learn_many(self, texts: Texts, *, progress: Progress | None = None) -> None:
        """Learn each text, in one call that lets other threads run."""
        symbols = Batch.of(texts).arguments(self.alphabet_size)
        call(f"{self.name}_learn", self._handle, *symbols, (progress or Progress()).stop_flag)

    def _score(
        self,
        batch: Batch,
        adaptive: bool,
        totals: array[float] | None,
        bits: array[float] | None,
        progress: Progress,
    ) -> None:
        symbols, stop = batch.arguments(self.alphabet_size), progress.stop_flag
        call(f"{self.name}_score", self._handle, *symbols, adaptive, totals, bits, stop)

    def image(self) -> bytearray:
        """The model with its settings as bytes, to be a section of a model file."""
        image = bytearray(call(f"{self.name}_image_size", self._handle))
        call(f"{self.name}_store", self._handle, image)
        return image

    @classmethod
    def from_image(cls, image: Bytes) -> Self:
        model = cls._adopt(f"{cls.name}_open", image, len(image))
        model._image = image
        return model

    def save(self, path: FilePath) -> None:
        modelfile.save(path, self._kind(), _VERSION, {}, {"model": self.image()})

    @classmethod
    def load(cls, path: FilePath) -> Self:
        return modelfile.load(
            path, cls._kind(), _VERSION, lambda file: cls.from_image(file.section("model"))
        )

    def __reduce__(self) -> tuple[Callable[[Bytes], Self], tuple[Bytes]]:
        """Lets `copy` and scikit-learn's process pools carry a model."""
        return self.from_image, (self.image(),)

    @classmethod
    def _adopt(cls, function: str, *arguments: object) -> Self:
        model = cls.__new__(cls)
        model._handle = create(function, *arguments, free=f"{cls.name}_free")
        return model

    @classmethod
    def _kind(cls) -> str:
        return f"{cls.name.upper()} model"

"""The container that every stored model lives in. docs/model-files.md gives the layout.

A file is mapped, not read, and a section's checksum is verified when the section is first asked
for. A checksum shows accidents only: whoever reads a section must still distrust it.
"""
# Importing pathlib would slow every delivery of mail.
# ruff: noqa: PTH105, PTH108, PTH116, PTH123

import json
import mmap
import os
import struct
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO

from xxhash import xxh3_64, xxh3_64_intdigest

from engine.errors import InputError

FilePath = str | os.PathLike[str]
Bytes = bytes | bytearray | memoryview  # for a numpy array, give its `.data`
Section = Bytes | list[Bytes]  # a list is stored end to end

MAGIC = b"\x89CWMODEL"
_LAYOUT = 1
_HEADER = struct.Struct("<8sIIQ")  # magic, layout, directory size, directory checksum
_ALIGNMENT = 64
_DAMAGED = "is damaged. Train or download it again."


class ModelFile:
    """An open model file. Its sections stay valid even if the file is then replaced."""

    def __init__(self, path: FilePath) -> None:
        self.path = os.fspath(path)
        with open(path, "rb") as file:
            header = file.read(_HEADER.size)
            if len(header) < _HEADER.size or not header.startswith(MAGIC):
                raise self.refusal("is not a Compressweb model file.")
            whole = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        _, layout, size, checksum = _HEADER.unpack(header)
        if layout != _LAYOUT:
            raise self.refusal("is damaged, or was written by a newer Compressweb.")
        listing, self._body = whole[_HEADER.size :][:size], whole[_HEADER.size + size :]
        if xxh3_64_intdigest(listing) != checksum:
            raise self.refusal(_DAMAGED)
        directory = json.loads(bytes(listing))
        if len(self._body) != directory["size"]:
            raise self.refusal("is cut short or has been added to. Train or download it again.")
        self.kind: str = directory["kind"]
        self.version: int = directory["version"]
        self.settings: dict[str, Any] = directory["settings"]
        self._sections: dict[str, list[int]] = directory["sections"]

    def __contains__(self, name: str) -> bool:
        return name in self._sections

    def section(self, name: str) -> memoryview:
        """The verified bytes of a section, read-only and aligned to 64 bytes."""
        start, size, checksum = self._sections[name]
        padded = self._body[start : start + size + _padding(size)]
        if xxh3_64_intdigest(padded) != checksum:
            raise self.refusal(_DAMAGED)
        return padded[:size]

    def refusal(self, reason: str) -> InputError:
        return InputError(f"{self.path} {reason}")


def load[Model](
    path: FilePath, kind: str, version: int, build: Callable[[ModelFile], Model]
) -> Model:
    """Make a model from a file of this kind and at most this version.

    `build` need not guard against missing or ill-typed settings: what they raise is reported as
    damage.
    """
    try:
        file = ModelFile(path)
        if file.kind != kind:
            raise file.refusal(f"holds a {file.kind}, not a {kind}.")
        if file.version > version:
            raise file.refusal("was written by a newer Compressweb. Upgrade to open it.")
        return build(file)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        if isinstance(error, InputError) and str(error).startswith(os.fspath(path)):
            raise
        raise InputError(f"{os.fspath(path)} {_DAMAGED}") from error


def save(
    path: FilePath,
    kind: str,
    version: int,
    settings: Mapping[str, object],
    sections: Mapping[str, Section],
) -> None:
    """Write a model. `kind` is a noun for messages, such as "spam filter"; `settings` is JSON."""
    with replacing(path) as file:
        file.writelines(_pieces(kind, version, settings, sections))


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is whole and on disk.

    A model is as private as its training text, so a new file is for its owner alone. One that
    replaces another keeps the other's permissions.
    """
    target = os.path.realpath(path)
    unfinished = f"{target}.{os.urandom(4).hex()}.unfinished"
    try:
        with open(unfinished, "xb", opener=private) as file:
            with suppress(FileNotFoundError):
                os.fchmod(file.fileno(), os.stat(target).st_mode & 0o777)
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(unfinished, target)
    except OSError as error:
        if error.filename == unfinished:
            error.filename = os.fspath(path)
        raise
    finally:
        with suppress(FileNotFoundError):
            os.unlink(unfinished)


def private(path: str, flags: int) -> int:
    """An `opener` that creates files for their owner alone."""
    return os.open(path, flags, 0o600)


def _pieces(
    kind: str, version: int, settings: Mapping[str, object], sections: Mapping[str, Section]
) -> Iterable[Bytes]:
    body: list[Bytes] = []
    places, end = {}, 0
    for name, content in sections.items():
        parts = content if isinstance(content, list) else [content]
        size = sum(memoryview(part).nbytes for part in parts)
        padding, checksum = bytes(_padding(size)), xxh3_64()
        for part in *parts, padding:
            checksum.update(part)
            body.append(part)
        places[name] = [end, size, checksum.intdigest()]
        end += size + len(padding)
    directory = {"kind": kind, "version": version, "settings": settings}
    listing = json.dumps(directory | {"size": end, "sections": places}).encode()
    listing += b" " * _padding(_HEADER.size + len(listing))
    return _HEADER.pack(MAGIC, _LAYOUT, len(listing), xxh3_64_intdigest(listing)), listing, *body


def _padding(size: int) -> int:
    return -size % _ALIGNMENT

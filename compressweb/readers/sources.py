"""Unpacks a file, folder or archive into plain files, one at a time.

Nothing is extracted under its own name, so no path in an archive can escape.
"""

import bz2
import gzip
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from compressweb.readers import limits
from compressweb.readers.folders import MAY_BE_INDEX, labels_by_folder, labels_by_index
from compressweb.spam.label_files import is_index
from engine.errors import InputError

Opener = Callable[[], Any]  # gives a binary stream to use in a `with`

_DECOMPRESSORS: list[tuple[re.Pattern[bytes], Callable[[IO[bytes]], Any]]] = [
    (re.compile(rb"\x1f\x8b\x08"), gzip.open),
    (re.compile(rb"BZh[1-9](1AY&SY|\x17rE8P)"), bz2.open),
    (re.compile(rb"\xfd7zXZ\x00"), lzma.open),
]
_ZIPPED_DOCUMENTS = {".docx", ".epub", ".ods", ".odt", ".pptx", ".xlsb", ".xlsm", ".xlsx"}
_DOCUMENT_PARTS = {"[Content_Types].xml", "META-INF/manifest.xml"}
# Not every hidden folder is clutter: a Maildir keeps its mail in them.
_CLUTTER = re.compile(
    r"(^|/)(__MACOSX/|\.(git|svn|hg|ipynb_checkpoints|obsidian|idea|vscode|AppleDouble)/"
    r"|((\.|~\$)[^/]*|Thumbs\.db|desktop\.ini)$)"
)
_DAMAGE = (EOFError, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile, zlib.error)
_BLOCK = 2**20
_LARGEST_INDEX = 200 * limits.FILES  # bytes
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # flags of a zipped file


@dataclass(frozen=True)
class Member:
    """A plain file. Its stream can seek, and is open until the next member is asked for."""

    name: str  # its path inside the folder or archive, or else the file's own name
    stream: IO[bytes]
    size: int
    depth: int = 0  # how many archives and compressions it came out of
    alone: bool = True  # it is the whole input, so a fault in it is a fault in all
    folder: str = ""  # its label, from `folders`
    span: tuple[float, float] = (0.0, 1.0)  # the part of the whole input that it makes up

    @cached_property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    def head(self, size: int) -> bytes:
        self.stream.seek(0)
        start = self.stream.read(size)
        self.stream.seek(0)
        return start

    def fraction_read(self) -> float:
        start, end = self.span
        return start + (end - start) * self.stream.tell() / max(self.size, 1)


def members(path: Path, name: str | None = None) -> Iterator[Member]:
    """The plain files at `path`. `name` stands in for the path's own, as for an upload."""
    name = name or path.name
    if path.is_dir():
        files = [file for file in path.rglob("*") if file.is_file()]
        entries = [(file.relative_to(path).as_posix(), partial(file.open, "rb")) for file in files]
        unpacker = _Unpacker(name, sum(file.stat().st_size for file in files))
        yield from unpacker.entries(entries, "", 0, (0.0, 1.0))
        return
    with path.open("rb") as stream:
        if not stream.seekable():  # a pipe
            unpacker = _Unpacker(name, limits.UNPACKED_BYTES)
            yield from unpacker.copy(lambda: stream, Member(name, stream, 0))
            return
        size = path.stat().st_size
        yield from _Unpacker(name, size).unpack(Member(name, stream, size))


class _Unpacker:
    """Keeps one allowance of bytes and files for everything nested in an input."""

    def __init__(self, name: str, packed_size: int) -> None:
        self._name = name
        self._allowance = self._bytes_left = limits.unpacked_bytes(packed_size)
        self._files_left = limits.FILES

    def unpack(self, member: Member) -> Iterator[Member]:
        if member.depth > limits.NESTING:
            raise InputError(f"{self._name} has archives nested over {limits.NESTING} deep.")
        head = member.head(512)
        try:
            if member.suffix in _ZIPPED_DOCUMENTS and head[:2] == b"PK":
                yield member  # its parser has limits of its own
            elif head[:4] in (b"PK\3\4", b"PK\5\6"):
                yield from self._zip(member)
            elif head[257:265] in (b"ustar\x0000", b"ustar  \0"):
                yield from self._tar(member)
            elif opener := next((o for magic, o in _DECOMPRESSORS if magic.match(head)), None):
                name = re.sub(r"(?i)\.(gz|bz2|xz)$", "", member.name)
                inner = replace(member, name=name, depth=member.depth + 1)
                yield from self.copy(partial(opener, member.stream), inner)
            else:
                yield member
        except (*_DAMAGE, OSError, NotImplementedError) as error:
            if getattr(error, "errno", None):  # the system's fault, such as a full disk
                raise
            raise InputError(f"{member.name} is damaged or cut short ({error}).") from error

    def copy(self, opener: Opener, member: Member) -> Iterator[Member]:
        """Unpack a seekable copy of what `opener` gives. A large one is kept on disk."""
        with SpooledTemporaryFile(8 * _BLOCK) as spool:
            with opener() as source:
                while block := source.read(_BLOCK):
                    self._bytes_left -= len(block)
                    self._check_room(0)
                    spool.write(block)
            yield from self.unpack(replace(member, stream=spool, size=spool.tell()))

    def entries(
        self,
        entries: Sequence[tuple[str, Opener]],
        prefix: str,
        depth: int,
        span: tuple[float, float],
    ) -> Iterator[Member]:
        named = [(_tidy(name), opener) for name, opener in entries]
        wanted = sorted((e for e in named if not _CLUTTER.search(e[0])), key=lambda e: e[0])
        self._files_left -= len(wanted)
        if self._files_left < 0:
            raise InputError(f"{self._name} holds over {limits.FILES:,} files.")
        indexes = dict(self._indexes(wanted))
        labels = labels_by_index(indexes)
        if not any(name in labels for name, _ in wanted):
            labels = labels_by_folder([name for name, _ in wanted if name not in indexes])
        step = (span[1] - span[0]) / max(len(wanted), 1)
        for number, (name, opener) in enumerate(wanted):
            part = (span[0] + number * step, span[0] + (number + 1) * step)
            member = Member(prefix + name, BytesIO(), 0, depth, False, labels.get(name, ""), part)
            yield from self.copy(opener, member)

    def _indexes(self, entries: Sequence[tuple[str, Opener]]) -> Iterator[tuple[str, bytes]]:
        for name, opener in entries:
            if MAY_BE_INDEX.search(name):
                with opener() as stream:
                    if is_index(name, head := stream.read(4096)):
                        yield name, head + stream.read(_LARGEST_INDEX)

    def _zip(self, member: Member) -> Iterator[Member]:
        with zipfile.ZipFile(member.stream) as archive:
            files = [info for info in archive.infolist() if not info.is_dir()]
            if any(info.filename in _DOCUMENT_PARTS for info in files):
                yield member  # a workbook under another name
                return
            if any(info.flag_bits & _ENCRYPTED for info in files):
                raise InputError(f"{member.name} needs a password. Zip it again without one.")
            self._check_room(sum(info.file_size for info in files))
            yield from self._archive(
                member, [(_zipped_name(f), partial(archive.open, f)) for f in files]
            )

    def _tar(self, member: Member) -> Iterator[Member]:
        with tarfile.open(fileobj=member.stream, mode="r:") as archive:
            # A file that was packed under two names is a hard link the second time.
            stored = {info.name: info for info in archive if info.isfile()}
            links = {
                f.name: stored[f.linkname] for f in archive if f.islnk() and f.linkname in stored
            }
            files = [
                (name, partial(archive.extractfile, f)) for name, f in (stored | links).items()
            ]
            yield from self._archive(member, files)

    def _archive(self, member: Member, files: Sequence[tuple[str, Opener]]) -> Iterator[Member]:
        prefix = "" if member.alone else f"{member.name}/"
        return self.entries(files, prefix, member.depth + 1, member.span)

    def _check_room(self, needed: int) -> None:
        if needed > self._bytes_left:
            raise InputError(
                f"{self._name} unpacks to over {self._allowance // 2**20:,} MB, "
                "the most allowed for a file of its size."
            )


def _zipped_name(info: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without the flag that says so, and zipfile then assumes DOS."""
    if not info.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            return info.filename.encode("cp437").decode()
    return info.filename


def _tidy(name: str) -> str:
    return name.replace("\\", "/").removeprefix("./").lstrip("/").encode(errors="replace").decode()

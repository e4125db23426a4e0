"""A backup's folder as a gzipped tar file with a manifest."""

import errno
import json
import tarfile
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

from compressweb.jobs.attempt import publish, sync
from engine import VERSION
from engine.errors import InputError

FORMAT_VERSION = 1
DATABASE = "database.sqlite3"
_BLOCK_BYTES = 2**20


def pack(folder: Path, path: Path) -> None:
    manifest = {"format": FORMAT_VERSION, "compressweb": VERSION}
    (folder / "manifest.json").write_text(json.dumps(manifest))
    with TemporaryDirectory(dir=path.parent) as beside:
        draft = Path(beside, "draft")
        with tarfile.open(draft, "w:gz", compresslevel=1) as archive:
            archive.add(folder, ".")
        sync(draft)
        publish(draft, path)


def unpack(path: Path, folder: Path) -> None:
    try:
        with tarfile.open(path) as archive:
            for member in archive:
                if member.name.startswith("/"):  # the filter would make it relative
                    raise tarfile.AbsolutePathError(member)
                if not member.issym():
                    archive.extract(member, folder, set_attrs=False, filter="data")
            # tarfile stops short of the end, where gzip's checksum is, and has none for contents.
            while archive.fileobj.read(_BLOCK_BYTES):
                pass
        version = json.loads((folder / "manifest.json").read_text())["format"]
        (folder / DATABASE).stat()
    except (tarfile.TarError, EOFError, ValueError, KeyError, zlib.error, OSError) as error:
        if not path.is_file() or getattr(error, "errno", None) in (errno.ENOSPC, errno.EACCES):
            raise
        raise InputError(f"{path} is not a Compressweb backup, or is damaged.") from error
    if version > FORMAT_VERSION:
        raise InputError("This backup was made by a newer Compressweb. Upgrade to use it.")

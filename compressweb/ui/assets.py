"""Lets browsers keep static files for good: their address changes whenever one of them does."""

from hashlib import sha256
from pathlib import Path


def fingerprint(*sources: Path) -> str:
    """Of the sizes and dates of these files, and of those in these folders."""
    files = (file.stat() for source in sources for file in [source, *sorted(source.rglob("*"))])
    return sha256(repr([(file.st_size, file.st_mtime) for file in files]).encode()).hexdigest()[:8]

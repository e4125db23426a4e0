"""The private folder that holds everything an installation stores."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from platformdirs import user_data_path


def open_home() -> Path:
    home = Path(os.environ.get("COMPRESSWEB_HOME") or user_data_path("compressweb"))
    home = home.expanduser().resolve()
    home.mkdir(parents=True, exist_ok=True)
    home.chmod(0o700)
    for folder in ("files", "queue", "scratch", "tmp", "workers"):
        (home / folder).mkdir(exist_ok=True)
    return home


def record_address(home: Path, address: str) -> None:
    (home / "address").write_text(address)


def served_address(home: Path) -> str:
    """What links start with: where the server last said it was. Empty if none has run."""
    return (home / "address").read_text() if (home / "address").exists() else ""


def secret_key(home: Path) -> str:
    path = home / "secret-key"
    if not path.exists():
        # Linking is atomic, so processes that start together agree on one key.
        with NamedTemporaryFile("w", dir=home) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            path.hardlink_to(draft.name)
    return path.read_text()

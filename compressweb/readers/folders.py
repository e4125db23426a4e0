"""The labels that files get from where they lie: their folders, or an index that lists them."""

import posixpath
import re
from collections.abc import Mapping, Sequence

from compressweb.mail_files import BOOKKEEPING
from compressweb.spam.label_files import read_index

MAY_BE_INDEX = re.compile(r"(?i)(^|/)index(\.txt)?$")
_IN_MAILDIR = re.compile(r"(^|/)(cur|new)/\d{9,}\.[^/]*$")


def labels_by_folder(names: Sequence[str]) -> dict[str, str]:
    """The folder that holds each file, where its neighbours are in other folders."""
    folders = {name: _folder(name) for name in names if not BOOKKEEPING.search(name)}
    root = posixpath.commonpath(set(folders.values())) if folders else ""
    return {name: path.removeprefix(root).rpartition("/")[2] for name, path in folders.items()}


def labels_by_index(indexes: Mapping[str, bytes]) -> dict[str, str]:
    """The class of each message that TREC indexes list, by paths from their own folders."""
    return {
        posixpath.normpath(posixpath.join(posixpath.dirname(index), file)): label.value
        for index, data in indexes.items()
        for file, label in read_index(data, index)
    }


def _folder(name: str) -> str:
    """In a Maildir, the folder above cur or new is the one that its user knows."""
    folder = name.rpartition("/")[0]
    return folder[:-3].rstrip("/") if _IN_MAILDIR.search(name) else folder

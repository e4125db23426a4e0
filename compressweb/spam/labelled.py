"""Mail with its classes, from the TREC layout, named folders, a Gmail export or a table."""

import posixpath
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from compressweb.spam.class_names import gmail_labels, holds_classes, in_cell, named
from compressweb.spam.decoding import decode
from compressweb.spam.label_files import is_index, is_table, lists_mail, read_index
from compressweb.spam.mailboxes import RawMail, read_mail, read_messages
from engine.errors import InputError
from engine.modelfile import FilePath
from engine.progress import Progress
from engine.spam.message import Example, Label, Message

if TYPE_CHECKING:  # a dataclass reads its annotations, and would so force a lazy import
    from compressweb.readers import Problem, ReadOptions

_FOLD = re.compile(r"(?i)(?:^|/)part(\d{1,4})/")


@dataclass
class LabelledMail:
    """In the order of the index, or else as found."""

    names: list[str] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)
    unlabelled: int = 0  # how many were left out for want of a class
    guesses: list[Problem] = field(default_factory=list)  # of a table's text column
    problems: list[Problem] = field(default_factory=list)  # with a table's rows

    @property
    def folds(self) -> list[int] | None:
        """Each message's fold, if all are in folders named part1, part2 and so on."""
        folds = [int(found[1]) for found in map(_FOLD.search, self.names) if found]
        return folds if len(folds) == len(self.names) and len(set(folds)) > 1 else None

    @property
    def sorted_by_class(self) -> bool:
        """Whether the class changes far less often than it would in any real order of arrival."""
        labels = [label for _, label in self.examples]
        changes = sum(one is not other for one, other in pairwise(labels))
        return changes <= max(1, min(map(labels.count, Label)) / 20)

    def shuffle(self, seed: int) -> None:
        for column in self.names, self.examples:
            random.Random(seed).shuffle(column)

    def extend(self, other: LabelledMail) -> None:
        self.names += other.names
        self.examples += other.examples
        self.unlabelled += other.unlabelled
        self.guesses += other.guesses
        self.problems += other.problems

    def add(self, name: str, message: Message, label: Label | None) -> None:
        if label:
            self.names.append(name)
            self.examples.append((message, label))
        else:
            self.unlabelled += 1


def read_labelled(
    path: FilePath,
    options: ReadOptions | None = None,
    *,
    name: str | None = None,
    progress: Progress | None = None,
) -> LabelledMail:
    """`options` name a table's columns. `name` stands in for the path's own, as for an upload."""
    path, progress, mail = Path(path), progress or Progress(), LabelledMail()
    if is_table(name or path.name):
        found = _in_table(path, options, name, progress, mail)
    elif not name and lists_mail(_head(path)):  # an upload must not name files outside itself
        found = _beside_index(path, progress)
    else:
        found = _in_mailboxes(path, options, name, progress, mail)
    for entry in found:
        mail.add(*entry)
    if not mail.examples:
        raise InputError(
            f"Nothing in {name or path} says which messages are spam. Give folders or mailboxes "
            "named spam and ham, a TREC index with its messages, a Gmail export, or a table "
            "labelled spam and ham, naming its label column if need be."
        )
    return mail


def read_as(path: FilePath, label: Label, progress: Progress) -> Iterator[RawMail]:
    """Mail that is given as one class, and is refused at its end if a part is filed as the other.

    Mail that is all filed as the other class is a correction.
    """
    seen: dict[bool, str] = {}  # a message that is in doubt, and one that is not
    for mail in read_messages(path, progress=progress):
        seen[_filed_as(mail) not in (label, None)] = mail.name
        yield mail
    if len(seen) > 1:
        given, filed = ("good mail", "spam") if label is Label.HAM else ("spam", "good mail")
        raise InputError(
            f"Some of the {given} is filed as {filed}, such as {seen[True]}. "
            "Leave that out, or give it all as labelled mail."
        )


def _filed_as(mail: RawMail) -> Label | None:
    """By its folder, its mailbox or Gmail. A lone message's name may be just its subject."""
    boxed = mail.number or _is_mailbox(mail.file, mail.data)
    return _label(mail.file if boxed else f"{posixpath.dirname(mail.file)}/", mail.data)


def _is_mailbox(file: str, data: bytes) -> bool:
    return data.startswith(b"From ") and not file.lower().endswith((".eml", ".txt"))


Found = Iterator[tuple[str, Message, Label | None]]


def _head(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(4096)


def _beside_index(path: Path, progress: Progress) -> Found:
    entries, folder = read_index(path.read_bytes(), str(path)), path.parent
    for done, (file, label) in enumerate(entries):
        progress.report("Reading mail", done / len(entries))
        yield file, decode((folder / file).read_bytes()), label


def _in_mailboxes(
    path: Path,
    options: ReadOptions | None,
    name: str | None,
    progress: Progress,
    into: LabelledMail,
) -> Found:
    found, indexes, tables = [], {}, False
    for mail in read_mail(path, name=name, progress=progress):
        if is_index(mail.file, mail.data):
            indexes[mail.file] = mail.data
        elif is_table(mail.file):
            tables = True
        else:
            found.append((mail.name, decode(mail.data), _label(mail.file, mail.data)))
    if tables and not any(label for *_, label in found) and not indexes:
        yield from _in_table(path, options, name, progress, into)
        return
    if not indexes:
        yield from found
        return
    index = min(indexes, key=lambda file: ("full" not in file.split("/"), file))
    messages = {file: message for file, message, _ in found}
    for file, label in read_index(indexes[index], index):
        inside = posixpath.normpath(posixpath.join(posixpath.dirname(index), file))
        if inside not in messages:
            raise InputError(f"{index} lists {file}, which is not in {name or path}.")
        yield file, messages[inside], label


def _label(file: str, data: bytes) -> Label | None:
    """The nearest part of the path that names one class decides, unless Gmail has."""
    if (labels := gmail_labels(data)) is not None:
        if "spam" in labels:
            return Label.SPAM
        return None if labels & {"trash", "bin", "drafts", "draft", "chat"} else Label.HAM
    *folders, own = file.split("/")
    # A message's own name may be its subject, so its folders come first. A mailbox's is its class.
    for part in [own, *folders[::-1]] if _is_mailbox(own, data) else [*folders[::-1], own]:
        if label := named(part):
            return label
    return Label.HAM if re.fullmatch(r"\d+-\d+msg\d+\.txt", own) else None  # as in Ling-Spam


def _in_table(
    path: Path,
    options: ReadOptions | None,
    name: str | None,
    progress: Progress,
    into: LabelledMail,
) -> Found:
    from compressweb.readers import ReadOptions, preview, read

    options = options or ReadOptions()
    options = replace(options, columns=replace(options.columns, date=""))
    column = options.columns.label
    if column is None:
        shown = preview(path, options, name=name)
        cells = zip(shown.names, zip(*shown.rows, strict=True), strict=True)
        column = next((heading for heading, own in cells if holds_classes(heading, own)), None)
        options = replace(options, columns=replace(options.columns, label=column))
    for document in read(
        path,
        options,
        name=name,
        on_problem=into.problems.append,
        on_guess=into.guesses.append,
        progress=progress,
    ):
        subject = " ".join(document.title.split())
        text = f"Subject: {subject}\n\n{document.text}" if subject else document.text
        yield document.id, decode(text), in_cell(" ".join(document.labels), column or "")

"""The input files. They blend all the corpora in a seeded order, so each seed gives new ones."""

import csv
import random
import re
import tarfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

import orjson
import pyarrow
import pyarrow.parquet
import xlsxwriter

from compressweb.readers import read
from compressweb.readers.lexicon import read_lexicon
from engine.stress.spelling import compose

_CORPORA = ("20ng-18828", "reuters21578", "wikipedia-events-2025-2026", "thucnews-titles-zh")
_MAIL = ("spamassassin", "enron1", "enron2")
_FIRST_DAY, _DAYS, _LABELS_EACH = date(2020, 1, 1), 3 * 365, 4

Row = dict[str, str]
Mail = tuple[str, bytes]  # spam or ham, and the message


@dataclass(frozen=True)
class Sizes:
    documents: int
    messages: int
    lexicon: int
    words: int
    pasted: int
    coloured: int

    def __str__(self) -> str:
        return (
            f"{self.documents:,} documents, {self.messages:,} messages, a lexicon of "
            f"{self.lexicon:,}, {self.words:,} words to stress, {self.pasted:,} characters pasted "
            f"and {self.coloured:,} in a heatmap"
        )


SMALL = Sizes(5_000, 800, 4_000, 10_000, 2_000, 20_000)
LARGE = Sizes(50_000, 8_000, 40_000, 100_000, 20_000, 200_000)


class Sources:
    def __init__(self, data: Path, seed: int) -> None:
        self._rows = [row for name in _CORPORA for row in _articles(data / f"{name}.jsonl.xz")]
        self._mail = [mail for name in _MAIL for mail in _messages(data / f"{name}.tar.xz")]
        russian = {entry.form: entry for entry in read_lexicon(data / "ru_wiktionary.tsv.xz")}
        self._russian = list(russian.values())
        self._slovenian = [entry.form for entry in read_lexicon(data / "sl_wiktionary.tsv.xz")]
        for items in self._rows, self._mail, self._russian, self._slovenian:
            random.Random(seed).shuffle(items)

    def write(self, folder: Path, sizes: Sizes) -> None:
        rows = self._rows[: sizes.documents]
        _write_tables(folder / "articles", rows)
        _write_tables(folder / "unseen", self._rows[-sizes.documents // 5 :])
        (folder / "one.jsonl").write_bytes(orjson.dumps(self._rows[-1]))
        prose = "\n".join(row["text"] for row in rows)
        (folder / "pasted.txt").write_text(prose[: sizes.pasted], "utf-8")
        long_first = [rows[0] | {"text": prose[: sizes.coloured]}, *rows[1:100]]
        (folder / "long.jsonl").write_bytes(b"\n".join(map(orjson.dumps, long_first)))

        taught, unseen = self._mail[: sizes.messages], self._mail[-sizes.messages :]
        for label in "spam", "ham":
            _write_mbox(folder / f"{label}.mbox", [mail for mail in taught if mail[0] == label])
        _write_mbox(folder / "new.mbox", unseen)
        (folder / "one.eml").write_bytes(unseen[-1][1])

        lexicon = (f"{e.form}\t{compose(e.stressed)}\n" for e in self._russian[: sizes.lexicon])
        (folder / "lexicon.tsv").write_text("form\tstressed\n" + "".join(lexicon), "utf-8")
        words = (f"{entry.form}\n" for entry in self._russian[-sizes.words :])
        (folder / "words.txt").write_text("".join(words), "utf-8")
        (folder / "slovenian.txt").write_text(" ".join(self._slovenian)[: sizes.pasted], "utf-8")


def _articles(path: Path) -> Iterator[Row]:
    """Each corpus is spread over the same three years in its own order, with five labels."""
    documents = [document for document in read(path) if document.content.strip()]
    firsts = [next(iter(document.labels), "") for document in documents]
    kept = dict(Counter(filter(None, firsts)).most_common(_LABELS_EACH))
    for place, (document, label) in enumerate(zip(documents, firsts, strict=True)):
        yield {
            "id": f"{path.name[:4]}-{place}",
            "text": document.content[:30_000].replace("\0", ""),  # what fits in a cell of Excel
            "date": str(_FIRST_DAY + timedelta(_DAYS * place // len(documents))),
            "label": label if label in kept else f"other {path.name[:4]}",
        }


def _messages(path: Path) -> Iterator[Mail]:
    with tarfile.open(path) as archive:
        files = {each.name: file.read() for each in archive if (file := archive.extractfile(each))}
    index = next(name for name in files if name.endswith("/index"))
    for label, name in map(str.split, files[index].decode().splitlines()):
        message = files[index.removesuffix("index") + name]
        if path.name.startswith("enron"):  # a subject and a body, with no blank line between
            message = message.replace(b"\n", b"\n\n", 1)
        yield label, re.sub(rb"\AFrom .*\n", b"", message)


def _write_mbox(path: Path, mail: Sequence[Mail]) -> None:
    with path.open("wb") as mbox:
        for _, message in mail:
            mbox.write(b"From sender Wed Jan  1 00:00:00 2020\n")
            mbox.write(message.replace(b"\nFrom ", b"\n>From ").rstrip(b"\n") + b"\n\n")


def _write_tables(stem: Path, rows: Sequence[Row]) -> None:
    table = [list(rows[0]), *(list(row.values()) for row in rows)]
    with stem.with_suffix(".csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(table)
    stem.with_suffix(".jsonl").write_bytes(b"\n".join(map(orjson.dumps, rows)))
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), stem.with_suffix(".parquet"))
    with xlsxwriter.Workbook(stem.with_suffix(".xlsx")) as workbook:
        sheet = workbook.add_worksheet()
        for line, cells in enumerate(table):
            for column, cell in enumerate(cells):
                sheet.write_string(line, column, cell)

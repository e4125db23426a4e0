"""Tells new documents from those that a corpus has, at sixteen bytes a document."""

from array import array
from collections.abc import Iterable, Iterator

import numpy as np

from compressweb.corpora.report import Report
from compressweb.corpora.store import Store
from compressweb.corpora.writing import batches
from compressweb.readers import Document, Problem


def new_documents(
    documents: Iterable[Document], store: Store, report: Report, source: str
) -> Iterator[Document]:
    """Those whose ids the store lacks. A stored document is never changed or doubled.

    A row number or a file's name is not an identity, so where one is taken it is made distinct.
    """
    hashes = _hashes(store)
    numbers = np.argsort(hashes)
    hashes, revision = hashes[numbers], len(store.paths) + 1
    for batch in batches(documents):
        for document in batch:
            if document.numbered and "#" not in document.id:
                document.id = f"{source}#{document.id}"
        wanted = [hash(document.id) for document in batch]
        spans = zip(hashes.searchsorted(wanted), hashes.searchsorted(wanted, "right"), strict=True)
        stored: dict[str, list[Document]] = {}
        for old in store.documents({n for start, end in spans for n in numbers[start:end]}):
            stored.setdefault(old.id, []).append(old)
        for document in batch:
            if document.id not in stored or _admit(document, stored[document.id], report, revision):
                yield document


def _admit(new: Document, namesakes: list[Document], report: Report, revision: int) -> bool:
    def tell(reason: str, *, kept: bool = False) -> None:
        report.add(Problem(new.origin.file, new.line, reason, new.origin.unit, kept))

    same = [old for old in namesakes if (old.title, old.text) == (new.title, new.text)]
    if new.numbered or (new.origin.named_by_path and not same):
        new.id = f"{new.id} ({revision})"
        if not new.numbered:
            tell(f"kept as {new.id!r}, since the corpus has another file of that name", kept=True)
        return True
    if not same:
        tell(f"the corpus has the id {new.id[:80]!r} with another text, which stays as it is")
    else:
        report.known += 1
        if new.labels and all(set(new.labels) != set(old.labels) for old in same):
            tell(f"the corpus has {new.id[:80]!r} with other labels, which stay", kept=True)
    return False


def report_repeated_ids(
    documents: Iterable[Document], report: Report, source: str
) -> Iterator[Document]:
    """Passes the documents on. Rows of one import that share an id are all kept."""
    seen = array("q")
    for document in documents:
        seen.append(hash(document.id))
        yield document
    hashes = np.frombuffer(seen, np.int64)
    hashes.sort()
    if repeats := np.count_nonzero(hashes[1:] == hashes[:-1]):
        reason = f"all rows were kept, but an earlier row has the same id as {repeats:,} of them"
        report.add(Problem(source, None, reason, kept=True))


def _hashes(store: Store) -> np.typing.NDArray[np.int64]:
    ids = store.column("id")
    return np.fromiter((hash(key) for (key,) in ids), np.int64, store.count)

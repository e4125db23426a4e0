"""Builds the search index of an import, after the import, so that nothing waits for it."""

from collections.abc import Iterator

from compressweb.corpora import word_index
from compressweb.corpora.models import Corpus, Import
from compressweb.jobs import lifecycle
from compressweb.jobs.attempt import Attempt, publish


def start(part: Import) -> None:
    corpus = part.corpus
    part.index_job = lifecycle.start(
        "corpora.index",
        corpus.owner,
        f"Indexing {corpus.name} for search",
        subject=corpus,
        arguments={"revision": part.revision},
        url=corpus.get_absolute_url(),
    )
    part.save()


def build_index(attempt: Attempt) -> None:
    corpus = attempt.subject(Corpus)
    part = corpus.parts[attempt.job.arguments["revision"] - 1]
    store = corpus.store(part.revision)
    numbers = range(store.count - part.totals["documents"], store.count)

    def contents() -> Iterator[tuple[int, str]]:
        for done, document in enumerate(store.documents(numbers)):
            attempt.progress.report("Indexing words", done / len(numbers))
            yield numbers[done], document.content

    draft = attempt.draft("index.sqlite3")
    word_index.write_index(draft, contents())
    with attempt.finishing():
        publish(draft, part.index_path)
        Import.objects.filter(pk=part.pk).update(indexed=True)

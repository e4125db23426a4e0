"""Times search, filters, lists and downloads on a corpus of 200,000 documents."""

import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.browsing_site import client, run_job, upload
from benchmarks.harness import argument_parser
from benchmarks.importing import write_csv

PAGES = [
    "about/",
    "documents/",
    "documents/?page=8000",
    "documents/?q=encryption",
    "documents/?q=the",
    "documents/?q=the+of+and+to",
    'documents/?q="of+the"',
    "documents/?label=earn",
    "documents/?since=2001-01-01&until=2023-12-31",
    "documents/?column=source&value=s3",
    "documents/?q=the&label=earn&since=2001-01-01&column=source&value=s3",
    "documents/150000/",
    "documents/150000/similar/",
    "documents/7/similar/",
]
DOWNLOADS = ["format=jsonl", "format=csv", "format=xlsx&column=source&value=s3"]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--corpus", default="reuters21578")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "big.csv")
        write_csv(arguments.data / f"{arguments.corpus}.jsonl.xz", path, rows=200_000)
        upload(path, Path(folder, "home"))
        from compressweb.corpora import importing, indexing
        from compressweb.corpora.models import Corpus

        run_job("corpora.import", importing.import_upload)
        started = time.perf_counter()
        run_job("corpora.index", indexing.build_index)
        print(
            f"{path.stat().st_size / 1e6:.0f} MB indexed in {time.perf_counter() - started:.0f} s"
        )
        browser, base = client(), Corpus.objects.get().get_absolute_url()
        for page in PAGES + [f"documents/?{query}" for query in DOWNLOADS]:
            times = []
            for _ in range(5 if page in PAGES else 1):
                started, used = time.perf_counter(), time.process_time()
                assert browser.get(base + page).status_code == 200
                times.append((time.perf_counter() - started, time.process_time() - used))
            wall, cpu = (1000 * statistics.median(each) for each in zip(*times, strict=True))
            print(f"{wall:7,.0f} ms ({cpu:6,.0f} of CPU)  {page}")


if __name__ == "__main__":
    main()

"""Times search, filters, lists and downloads on a corpus of 200,000 documents."""

import statistics
import tempfile
from functools import partial
from pathlib import Path
from timeit import repeat, timeit

from benchmarks.harness import argument_parser
from benchmarks.importing import write_csv
from benchmarks.server import serving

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
    with tempfile.TemporaryDirectory() as folder, serving() as server:
        path = Path(folder, "big.csv")
        write_csv(arguments.data / f"{arguments.corpus}.jsonl.xz", path, rows=200_000)
        corpus = server.import_upload(server.preview(path))
        seconds = timeit(server.wait_until_idle, number=1)
        print(f"{path.stat().st_size / 1e6:.0f} MB indexed in {seconds:.0f} s")
        for page in PAGES + [f"documents/?{query}" for query in DOWNLOADS]:
            visit = partial(server.fetch, f"/corpora/{corpus}/{page}")
            times = repeat(visit, number=1, repeat=5 if page in PAGES else 1)
            print(f"{1000 * statistics.median(times):7,.0f} ms  {page}")


if __name__ == "__main__":
    main()

"""Imports large CSV files beside a plain `csv` to `sqlite3` loop, timing pages meanwhile."""

import csv
import sys
import tempfile
from itertools import cycle
from pathlib import Path
from timeit import timeit

from benchmarks.harness import Measurement, argument_parser, measure
from benchmarks.server import serving, watching
from compressweb.readers import read

PLAIN = """
import csv, sqlite3, sys
csv.field_size_limit(2**30)
with sqlite3.connect(sys.argv[2]) as database, open(sys.argv[1], newline="") as file:
    database.execute("CREATE TABLE documents (id, title, text, date, label, source)")
    database.executemany("INSERT INTO documents VALUES (?,?,?,?,?,?)", csv.reader(file))
"""
CORPORA = {"long": "20ng-18828", "short": "wikipedia-events-2025-2026"}


def write_csv(source: Path, path: Path, *, megabytes: int = 10**6, rows: int = 10**9) -> int:
    """The source's documents again and again, with new ids. Gives the number of rows."""
    documents = cycle(list(read(source)))
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "title", "text", "date", "label", "source"])
        for row in range(rows):
            if not row % 1000 and file.tell() > megabytes * 10**6:
                return row
            d, day = next(documents), f"{2000 + row % 25}-{1 + row % 12:02}-{1 + row % 28:02}"
            writer.writerow([f"d{row}", d.title, d.text, day, "; ".join(d.labels), f"s{row % 7}"])
    return rows


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--megabytes", type=int, default=500)
    arguments = parser.parse_args()
    for kind, name in CORPORA.items():
        with tempfile.TemporaryDirectory() as folder:
            path, source = Path(folder, "big.csv"), arguments.data / f"{name}.jsonl.xz"
            rows = write_csv(source, path, megabytes=arguments.megabytes)
            plain = measure([sys.executable, "-c", PLAIN, path, Path(folder, "plain")], runs=1)
            ours, slowest = import_file(path)
        print(
            f"{rows:,} {kind} rows: plain loop {plain.seconds:.1f} s, import {ours.seconds:.1f} s "
            f"({ours.seconds / plain.seconds:.2f}×) in {ours.megabytes:.0f} MB; "
            f"slowest page meanwhile {1000 * slowest:.0f} ms"
        )


def import_file(path: Path) -> tuple[Measurement, float]:
    """The import job, and the seconds of the slowest visit to the home page while it ran."""
    with serving() as server:
        upload = server.preview(path)
        with watching(lambda: timeit(lambda: server.fetch("/"), number=1), every=0.25) as visits:
            return server.measure(lambda: server.import_upload(upload)), max(visits)


if __name__ == "__main__":
    main()

"""Imports large CSV files beside a plain `csv` to `sqlite3` loop, timing pages meanwhile."""

import csv
import sys
import tempfile
from itertools import cycle
from pathlib import Path

from benchmarks.harness import argument_parser, measure
from compressweb.readers import read

PLAIN = """
import csv, sqlite3, sys, time
csv.field_size_limit(2**30)
with sqlite3.connect(sys.argv[2]) as database, open(sys.argv[1], newline="") as file:
    database.execute("CREATE TABLE documents (id, title, text, date, label, source)")
    database.executemany("INSERT INTO documents VALUES (?,?,?,?,?,?)", csv.reader(file))
print(time.process_time())
"""
OURS = """
import sys, pathlib
from benchmarks.browsing_site import import_file
import_file(pathlib.Path(sys.argv[1]), pathlib.Path(sys.argv[2]))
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
            ours = measure([sys.executable, "-c", OURS, path, Path(folder, "home")], runs=1)
        seconds, cpu, slowest = map(float, ours.output.split())
        print(
            f"{rows:,} {kind} rows: plain loop {plain.seconds:.1f} s, import {seconds:.1f} s "
            f"({seconds / plain.seconds:.2f}×; in CPU time {cpu / float(plain.output):.2f}×) "
            f"in {ours.megabytes:.0f} MB; "
            f"slowest page meanwhile {1000 * slowest:.0f} ms"
        )


if __name__ == "__main__":
    main()

"""Files in, documents found, and files out."""

import sys
from pathlib import Path

from playwright.sync_api import Page

from benchmarks import browser
from benchmarks.wide.bench import Bench

_PLAIN_READERS = {
    "csv": "import csv; rows = csv.DictReader(open(name, newline='', encoding='utf-8'))",
    "jsonl": "rows = map(json.loads, open(name, 'rb'))",
    "xlsx": "import python_calamine as c; rows = c.load_workbook(name).get_sheet_by_index(0)"
    ".to_python()",
    "parquet": "import pyarrow.parquet as p; rows = p.read_table(name).to_pylist()",
}
_PLAIN = "import json, sys\nname = sys.argv[1]\n{}\nfor row in rows: print(json.dumps(row))"


def importing(at: Bench) -> None:
    for kind in _PLAIN_READERS:
        _import(at, kind)


def _import(at: Bench, kind: str) -> None:
    file = Path(f"articles.{kind}")

    def upload(page: Page) -> None:
        browser.drop(page, file)
        page.get_by_role("button", name="Import").click()
        page.wait_for_url("**/samples/*/")

    at.task = f"Import {kind}"
    if kind in ("csv", "xlsx"):
        at.page("/", upload)
        at.api(lambda: at.server.import_upload(at.server.preview(file)))
    at.server.wait_until_idle()
    at.command(f"read {file} --json")
    at.python(f"list(read('{file}'))", "from compressweb import read")
    at.peer("a plain loop", sys.executable, "-c", _PLAIN.format(_PLAIN_READERS[kind]), file)


def browsing(at: Bench) -> None:
    documents = f"corpora/{at.corpus}/documents"
    at.task = "Search with a date filter"
    at.visit(f"/{documents}/?q=the+government&since=2021-01-01")
    at.api(lambda: at.server.get(documents, q="the government", since="2021-01-01"))

    at.task = "More like this"
    at.visit(f"/{documents}/7/similar/")
    at.api(lambda: at.server.get(f"{documents}/7/similar"))


def exporting(at: Bench) -> None:
    for kind, link in ("csv", "CSV"), ("xlsx", "Excel"), ("jsonl", "JSON Lines"):
        _export(at, kind, link)


def _export(at: Bench, kind: str, link: str) -> None:
    def download(page: Page) -> None:
        with page.expect_download() as started:
            page.get_by_role("link", name=link, exact=True).first.click()
        started.value.path()

    at.task = f"Export {kind}"
    at.page(f"/corpora/{at.corpus}/documents/", download)
    at.api(lambda: at.server.get(f"corpora/{at.corpus}/export", format=kind))

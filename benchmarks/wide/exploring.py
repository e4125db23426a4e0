"""Representative documents, timelines and groups."""

import sys

from playwright.sync_api import Page

from benchmarks import browser
from benchmarks.wide.bench import ARTICLES, Bench
from benchmarks.wide.inputs import SMALL

_DATES = "from datetime import date\ndates = [date.fromisoformat(row['date']) for row in rows]"


def sampling(at: Bench) -> None:
    at.task = "Pick 100 documents"
    _on_server(at, "samples", "Start picking", count=100)
    at.command("sample articles.jsonl -n 100 --json")
    at.python("sample(texts, 100)", f"from compressweb import sample{ARTICLES}")
    if at.sizes == SMALL:  # its table of similarities would take 20 GB for the large input
        peer = "benchmarks.sampling_peer", "articles.jsonl", "100"
        at.peer("apricot", sys.executable, "-m", *peer)


def timelines(at: Bench) -> None:
    at.task = "Timeline of 36 months"
    _on_server(at, "timelines", "Make the timeline", by="month", count=5)
    at.command("timeline articles.jsonl --by month -n 5 --json")
    at.python(
        "news_timeline(texts, dates, 5, by='month')",
        f"from compressweb import news_timeline{ARTICLES}{_DATES}",
    )


def groups(at: Bench) -> None:
    at.task = "Find 20 groups"
    _on_server(at, "groupings", "Find groups", k=20)
    at.command("cluster articles.jsonl -k 20 --json")
    at.python("cluster(texts, 20)", f"from compressweb import cluster{ARTICLES}")
    at.peer("scikit-learn", sys.executable, "-m", "benchmarks.groups_peer", "articles.jsonl", "20")


def _on_server(at: Bench, runs: str, button: str, **fields: str | int) -> None:
    def ask(page: Page) -> None:
        for name, value in fields.items():
            page.eval_on_selector(f"[name={name}]", "(field, value) => field.value = value", value)
        browser.press(page, button)

    server, route = at.server, f"corpora/{at.corpus}/{runs}"
    at.page(f"/{route}/new/", ask)
    at.api(lambda: server.get(f"{runs}/{server.finish(server.post(route, **fields))}"))

"""Categorisers and labelling."""

import sys
import time
from pathlib import Path
from typing import Any
from uuid import uuid4

import orjson
from playwright.sync_api import Page

from benchmarks import browser
from benchmarks.heatmaps import seconds_until_usable
from benchmarks.wide.bench import ARTICLES, Bench, text_of

_CLASSIFIER = "from compressweb import TextClassifier"
_UNSEEN = "unseen = [json.loads(line) for line in open('unseen.jsonl', 'rb')]\n"
_PEER = sys.executable, "-m", "benchmarks.categories_peers", "words"


def categories(at: Bench) -> None:
    server, route, trained = at.server, f"corpora/{at.corpus}/categorisers", []

    at.task = "Train, test and report on 20 categories"
    at.page(f"/{route}/", lambda page: browser.press(page, "Train and evaluate"))
    at.api(lambda: trained.append(server.finish(server.post(route))))
    at.command("classify evaluate articles.jsonl")

    at.task = "Train a categoriser"
    at.command("classify train articles.jsonl --model topics.cwm")
    at.python("TextClassifier().fit(texts, labels)", _CLASSIFIER + ARTICLES)
    at.peer("word SVM", *_PEER, "articles.jsonl", "one.jsonl")
    _predict(at, f"categorisers/{trained[-1]}")


def _predict(at: Bench, route: str) -> None:
    server, text = at.server, text_of("pasted.txt")
    unseen = server.import_upload(server.preview(Path("unseen.csv")))

    def apply(page: Page) -> None:
        page.select_option("[name=corpus]", unseen)
        browser.press(page, "Categorise")

    def apply_by_api() -> None:
        server.get(
            f"predictions/{server.finish(server.post(f'{route}/predictions', corpus=unseen))}"
        )

    at.task = "Categorise a fifth as many"
    at.page(f"/{route}/use/", apply)
    at.api(apply_by_api)
    at.command("classify predict unseen.jsonl --model topics.cwm --json")
    at.python(
        "model.predict([row['text'] for row in unseen])",
        f"{_CLASSIFIER}\n{_UNSEEN}model = TextClassifier.load('topics.cwm')",
    )

    at.task = "Load a categoriser, judge a paste"
    at.page(f"/{route}/try/", lambda page: browser.paste(page, text))
    at.api(lambda: server.post(f"{route}/categorise", text=text))
    at.command("classify predict pasted.txt --model topics.cwm")
    at.python(
        "TextClassifier.load('topics.cwm').explain(text)",
        f"{_CLASSIFIER}\ntext = Path('pasted.txt').read_text('utf-8')",
    )


def heatmap(at: Bench) -> None:
    """A categoriser scores every character of a document, which is a heatmap's worst case."""
    server = at.server
    corpus = server.import_upload(server.preview(Path("long.jsonl")))
    categoriser = server.finish(server.post(f"corpora/{corpus}/categorisers"))
    url = f"{server.address}/categorisers/{categoriser}/on/{corpus}/0/"
    at.task = "Heatmap of a long document"
    at.page(None, lambda page: seconds_until_usable(page, url))
    assert not at.tab.locator(".unscored").count()


def labelling(at: Bench) -> None:
    _answer(at)
    server, route = at.server, f"corpora/{at.corpus}"

    def simulate(page: Page) -> None:
        page.eval_on_selector("[name=repeats]", "(field) => field.value = 1")
        browser.press(page, "Simulate")

    at.task = "Simulate 100 labels, five strategies"
    at.page(f"/{route}/labelling/", simulate)
    at.api(lambda: server.finish(server.post(f"{route}/simulations", repeats=1)))

    at.task = "Simulate 100 labels"
    at.command("label simulate articles.jsonl --test unseen.jsonl --budget 100 --json")
    at.python(
        "list(Simulation(texts, labels, *test).run(Method.of('default'), 100))",
        f"from compressweb import Method, Simulation{ARTICLES}{_UNSEEN}"
        "test = [row['text'] for row in unseen], [row['label'] for row in unseen]",
    )


def _answer(at: Bench) -> None:
    server = at.server
    truth = [orjson.loads(line)["label"] for line in text_of("articles.jsonl").split("\n")]
    corpus, projects = at.corpus, []

    def start() -> None:
        labels = sorted(set(truth))
        projects.append(server.post(f"corpora/{corpus}/projects", labels=labels))
        while not server.get(f"projects/{projects[-1]['id']}/progress")["current"]:
            time.sleep(0.03)

    at.task = "Start labelling, until the model chooses"
    at.api(start)
    project = projects[-1]
    ids = {label["name"]: label["id"] for label in project["labels"]}
    route = f"projects/{project['id']}/questions"
    hand: list[Any] = server.post(route)["questions"]

    def answer() -> None:
        number = hand[0]["number"]
        reply = {"token": str(uuid4()), "number": number, "label": ids[truth[number]]}
        hand[:] = server.post(route, answers=[reply])["questions"]

    def press_key(page: Page) -> None:
        before = page.get_attribute("#question:visible", "data-id")
        page.keyboard.press("1")
        page.wait_for_selector(f'#question:not([data-id="{before}"])')

    at.task = "Answer, get the next document"
    at.page(f"/labelling/{project['id']}/", press_key)
    at.api(answer)
    server.wait_until_idle()

"""The spam filter, beside bogofilter."""

import sys
from itertools import count
from pathlib import Path

from playwright.sync_api import Page

from benchmarks import browser
from benchmarks.harness import COMPRESSWEB, measure, repeated
from benchmarks.wide.bench import COMMAND, Bench, text_of

_SPAM, _HAM, _NEW = Path("spam.mbox"), Path("ham.mbox"), Path("new.mbox")
_BOGOFILTER = "bogofilter -C -d words"
_LOADED = "from compressweb import SpamFilter\nspam_filter = SpamFilter('my.filter')\n"
_MAILBOXES = """
import mailbox
def messages(name):
    box = mailbox.mbox(name + ".mbox")
    return [box.get_bytes(key) for key in box.keys()]
"""
_serial = count()


def spam(at: Bench) -> None:
    route = _train(at)
    _score(at, route)
    _one_message(at, route)
    _correct(at, route)
    _evaluate(at)


def _train(at: Bench) -> str:
    """Gives the route of a trained filter."""
    server, routes = at.server, []

    def train() -> None:
        routes.append(f"spam/filters/{server.post('spam/filters', name='Mail')['id']}")
        server.finish(server.upload(f"{routes[-1]}/trainings", spam=_SPAM, ham=_HAM))

    at.task = "Train a spam filter"
    at.page("/spam/filters/", lambda page: browser.press(page, "Train", spam=_SPAM, ham=_HAM))
    at.api(train)
    afresh = ["sh", "-c", 'rm -f my.filter*; exec "$@"', "sh", *COMPRESSWEB, "spam", "train"]
    at.keep(COMMAND, measure([*afresh, "--model", "my.filter", "--spam", _SPAM, "--ham", _HAM]))
    at.python(
        "SpamFilter(tempfile.mkdtemp(dir='.') + '/filter').teach(lessons)",
        f"import tempfile\nfrom compressweb import SpamFilter{_MAILBOXES}"
        "lessons = [(message, label) for label in ('spam', 'ham') for message in messages(label)]",
    )
    learn = f"{_BOGOFILTER} -M -s < {_SPAM} && {_BOGOFILTER} -M -n < {_HAM}"
    at.peer("bogofilter", "sh", "-c", f"rm -rf words; mkdir words; {learn}")
    return routes[-1]


def _score(at: Bench, route: str) -> None:
    server = at.server

    def score() -> None:
        mailbox = server.finish(server.upload(f"{route}/mailboxes", mail=_NEW))
        server.get(f"spam/mailboxes/{mailbox}/verdicts")

    at.task = "Score a mailbox"
    at.page(f"/{route}/mailboxes/", lambda page: browser.drop(page, _NEW))
    at.api(score)
    at.command(f"spam score --model my.filter {_NEW} --json")
    at.python(
        "list(spam_filter.judge_many(enumerate(mail)))",
        f"{_LOADED}{_MAILBOXES}mail = messages('new')",
    )
    at.peer("bogofilter", "sh", "-c", f"{_BOGOFILTER} -M -T < {_NEW}; test $? -lt 3")


def _one_message(at: Bench, route: str) -> None:
    message = text_of("one.eml")
    at.task = "Load the filter, judge a message"
    at.page(f"/{route}/", lambda page: browser.paste(page, message))
    at.api(lambda: at.server.post(f"{route}/score", text=message))
    at.command("spam filter --model my.filter", stdin="one.eml")
    at.python(f"{_LOADED}spam_filter.judge(message)", "message = Path('one.eml').read_bytes()")
    at.peer("Python alone", sys.executable, "-c", "pass")
    at.peer("bogofilter", *_BOGOFILTER.split(), "-p", "-e", stdin="one.eml")


def _correct(at: Bench, route: str) -> None:
    """Each run teaches a message that the filter has not seen."""

    def fresh() -> str:
        return f"X-Serial: {next(_serial)}\n{text_of('one.eml')}"

    def teach(page: Page) -> None:
        browser.paste(page, fresh())
        with page.expect_response(lambda response: response.request.method == "POST") as answer:
            page.get_by_role("button", name="This is spam").click()
        answer.value.finished()

    def from_file() -> list[str]:
        Path("lesson.eml").write_text(fresh(), "utf-8")
        return [*COMPRESSWEB, "spam", "train", "--model", "my.filter", "--spam", "lesson.eml"]

    at.task = "Teach one more message"
    at.page(f"/{route}/", teach)
    at.api(lambda: at.server.post(f"{route}/lessons", text=fresh(), label="spam"))
    at.keep(COMMAND, repeated(lambda: measure(from_file(), runs=1)))
    at.python("spam_filter.learn(f'Subject: offer {time.time()}', 'spam')", _LOADED)


def _evaluate(at: Bench) -> None:
    server = at.server

    def evaluate() -> None:
        evaluation = server.finish(server.upload("spam/evaluations", spam=_SPAM, ham=_HAM))
        server.get(f"spam/evaluations/{evaluation}")

    Path("labelled").mkdir()
    for mbox in _SPAM, _HAM:
        ("labelled" / mbox).hardlink_to(mbox)
    at.task = "Evaluate spam filtering"
    at.page("/spam/evaluations/", lambda p: browser.press(p, "Evaluate", spam=_SPAM, ham=_HAM))
    at.api(evaluate)
    at.command("spam evaluate labelled")

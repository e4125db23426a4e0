"""The files that the manual's examples name."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.lexicons import lexicon_table
from tests.support.mail import lessons, mail, mbox
from tests.support.team import Api
from tests.support.texts import articles, as_csv

TABLES = "articles labelled last-year new news pool posts test this-year"
MINT = "print(ApiToken.mint(User.objects.get_or_create(username='reader')[0], name='manual'))"


@pytest.fixture
def folder(tmp_path):
    files = {
        f"{name}.csv": as_csv(articles(240, seed)) for seed, name in enumerate(TABLES.split())
    } | {
        "Junk.mbox": mbox(mail("spam", n) for n in range(8)),
        "Inbox.mbox": mbox(mail("ham", n) for n in range(8)),
        "mistake.eml": mail("spam", 0),
        "private.eml": mail("ham", 0),
        "new-mail/1.eml": mail("spam", 99),
        "russian.tsv": lexicon_table().encode(),
        "novel.txt": "Miza je v hiši.".encode(),
    }
    files |= {f"Maildir/cur/{n}": mail("ham", n) for n in range(8)}
    files |= {f"corpus/{n}": message for n, (message, _) in enumerate(lessons(10))}
    files["corpus/index"] = "".join(f"{c} {n}\n" for n, (_, c) in enumerate(lessons(10))).encode()
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    return tmp_path


@pytest.fixture
def environment(folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return os.environ | {"PATH": path, "HOME": str(folder), "COMPRESSWEB_HOME": f"{folder}/home"}


@pytest.fixture
def api_variables(server, program):
    program("curl"), program("jq")
    shell = [sys.executable, "-m", "django", "shell", "--verbosity", "0", "--command", MINT]
    token = subprocess.check_output(shell, env=server.environment, text=True).strip()
    spam_filter = Api(server.address, token).call("post", "spam/filters", json={"name": "Mine"})
    return {"URL": server.address, "TOKEN": token, "FILTER": spam_filter["id"]}

import re
import subprocess
import sys

import pytest

from tests.support.mail import lessons, mail, mbox


@pytest.fixture
def model(command, tmp_path):
    for label in "spam", "ham":
        (tmp_path / label).write_bytes(mbox(mail(label, n) for n in range(20)))
        command("spam", "train", "--model", tmp_path / "model", f"--{label}", tmp_path / label)
    return tmp_path / "model"


def deliver(model, message, *python):
    words = [sys.executable, *python, "-m", "compressweb", "spam", "filter", "--model", model]
    return subprocess.run(words, input=message, capture_output=True)


def test_train_score_and_forget(command, model, tmp_path):
    (tmp_path / "new").write_bytes(mbox(mail(("ham", "spam")[n % 2], n) for n in range(50, 250)))
    rows = command("spam", "score", "--model", model, tmp_path / "new", "--json").records
    assert [row["verdict"] for row in rows] == ["ham", "spam"] * 100
    assert rows[1]["path"] == f"{tmp_path}/new#2"
    forgotten = command("spam", "forget", "--model", model, "--ham", tmp_path / "ham")
    assert "Forgot 20" in forgotten.output


def test_filter_adds_one_field_and_imports_nothing_heavy(model):
    result = deliver(model, mail("spam", 99), "-X", "importtime")
    field, rest = result.stdout.split(b"\n", 1)
    assert re.fullmatch(rb"X-Compressweb: spam; score=[\d.]+", field)
    assert (result.returncode, rest) == (0, mail("spam", 99))
    assert not re.search(
        rb"numpy|django|sqlite3|readers|dataclasses|logging|email|argparse", result.stderr
    )


def test_filter_does_the_same_however_its_option_is_written(model):
    words = [sys.executable, "-m", "compressweb", "spam", "filter", f"--model={model}"]
    result = subprocess.run(words, input=mail("spam", 99), capture_output=True, check=True)
    assert result.stdout == deliver(model, mail("spam", 99)).stdout


def test_a_damaged_or_missing_filter_has_the_mail_retried(model):
    model.write_bytes(model.read_bytes()[:-100])
    for path, cause in (model, b"cut short"), (model.with_name("absent"), b"No such file"):
        result = deliver(path, b"hello")
        assert (result.returncode, result.stdout) == (75, b"")
        assert cause in result.stderr


def test_a_mistyped_path_makes_no_filter(command, tmp_path):
    outcome = command("spam", "train", "--model", tmp_path / "model", "--spam", tmp_path / "x")
    assert (outcome.status, list(tmp_path.iterdir())) == (1, [])


def test_evaluate_writes_a_line_for_each_message(command, tmp_path):
    for number, (raw, _) in enumerate(lessons(20)):
        (tmp_path / str(number)).write_bytes(raw)
    (tmp_path / "index").write_text("".join(f"{('ham', 'spam')[n % 2]} {n}\n" for n in range(40)))
    outcome = command("spam", "evaluate", tmp_path / "index", "--results", tmp_path / "results")
    lines = (tmp_path / "results").read_text().splitlines()
    assert "1-AUC" in outcome.output
    assert lines[0] == "file=0 judge=ham class=ham score=0.0"
    assert lines[39].startswith("file=39 judge=spam class=spam score=")

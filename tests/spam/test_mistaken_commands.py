"""Commands that would otherwise teach or measure something other than what was meant."""

import pytest

from compressweb.spam.filter import SpamFilter
from tests.support.mail import mail, mbox

HAM, SPAM = mail("ham", 0), mail("spam", 0)
GMAIL = mbox([b"X-Gmail-Labels: Inbox\n" + HAM, b"X-Gmail-Labels: Spam\n" + SPAM])


@pytest.fixture
def spam(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(words, files=None):
        for name, data in (files or {}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(data)
        return command("spam", *words.split())

    return run


@pytest.mark.parametrize(
    ("option", "files", "named"),
    [
        ("--ham", {"in/cur/1": HAM, "in/new/2": HAM, "in/.Junk/cur/3": SPAM}, ".Junk/cur/3"),
        ("--ham", {"in/Inbox": mbox([HAM]), "in/Junk": mbox([SPAM])}, "Junk"),
        ("--ham", {"in": GMAIL}, "in#2"),
        ("--spam", {"in": GMAIL}, "in#1"),
        ("--starter --spam", {"in/ham/1": HAM, "in/spam/2": SPAM}, "ham/1"),
    ],
)
def test_mail_of_both_classes_is_not_learned_as_one(spam, tmp_path, option, files, named):
    outcome = spam(f"train --model m {option} in", files)
    assert (outcome.status, (tmp_path / "m").exists()) == (1, False)
    assert f"such as {named}." in outcome.errors


def test_mail_that_is_all_misfiled_is_a_correction_and_any_mix_can_be_forgotten(spam):
    spam("train --model m --ham in", {"in/Junk/1": HAM})
    assert SpamFilter("m").learned == (1, 0)
    assert "Forgot 1," in spam("forget --model m --ham in", {"in/2": SPAM}).output


def test_a_table_or_an_index_is_not_a_message(spam):
    files = {"in/1": HAM, "in/index": b"ham 1\n", "in/t.csv": b"text,label\nhello,ham\n"}
    assert "Learned 1," in spam("train --model m --ham in", files).output
    assert [row["path"] for row in spam("score --model m in --json").records] == ["in/1"]
    for words in "train --model m --spam", "score --model m":
        assert "t.csv is a table" in spam(f"{words} in/t.csv").errors


def test_whoever_deletes_only_the_filter_is_told_of_its_log(spam, tmp_path):
    assert not spam("train --model m --ham 1", {"1": HAM, "2": SPAM}).errors
    (tmp_path / "m").unlink()
    for option in "--starter", "--preset published":
        assert "its log remains" in spam(f"train --model m {option} --spam 2").errors
        assert not (tmp_path / "m").exists()
    outcome = spam("train --model m --spam 2")
    assert "To start afresh, delete it together with" in outcome.errors
    assert "1 spam and 1 ham" in outcome.output
    (tmp_path / "m").unlink()
    assert "1 spam and 0 ham" in spam("forget --model m --ham 1").output


def test_mail_sorted_by_class_is_shuffled_before_it_is_evaluated(spam, tmp_path):
    files = {f"in/{label}/{n}": mail(label, n) for label in ("ham", "spam") for n in range(20)}
    assert "shuffled" in spam("evaluate in --results out", files).errors
    rows = [line.split() for line in (tmp_path / "out").read_text().splitlines()]
    assert {row[1] for row in rows[:20]} == {"judge=ham", "judge=spam"}
    assert all(row[0].startswith(f"file={row[1][6:]}/") for row in rows)


@pytest.mark.parametrize("words", ["train --model m t.csv", "evaluate t.csv"])
def test_a_guessed_text_column_is_named(spam, words):
    table = b"v1,v2\nspam,win cash now\nham,see you at lunch\n"
    outcome = spam(words, {"t.csv": table})
    assert (outcome.status, "v2" in outcome.errors, "--text" in outcome.errors) == (0, True, True)
    assert "--text" not in spam(f"{words} --text v2").errors

import io
import sys

import pytest

from compressweb.stress.starter import PATH, mark_stress, starter_model
from compressweb.stress.streams import decoded
from tests.support.lexicons import lexicon_table


@pytest.fixture
def pipe(monkeypatch):
    return lambda data: monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))


def test_the_slovenian_model_is_small_credited_and_holds_no_words():
    assert PATH.stat().st_size <= 3_000_000
    assert "CC BY-SA" in starter_model().about["credit"]
    assert len(starter_model().known) == 0
    assert mark_stress("Miza je v hiši, najlepša pa na vrtu.").startswith("Míza je v híši, nàjlép")


def test_standard_input_is_stressed_byte_for_byte(command, pipe):
    pipe("\ufeffMiza  je\r\nv hiši 😀".encode())
    assert command("stress", "mark").output == "\ufeffMíza  je\r\nv híši 😀"


def test_a_word_split_between_blocks_stays_whole():
    data = "ena hiša".encode()
    assert list(decoded([data[:7], data[7:]], "utf-8", "it")) == ["ena ", "hiša"]


def test_other_encodings_must_be_named(command, pipe):
    pipe("hiša".encode("cp1250"))
    assert "is not all utf-8 text" in command("stress", "mark").errors
    pipe("hiša".encode("cp1250"))
    assert command("stress", "mark", "--encoding", "cp1250").output == "híša"


def test_files_are_stressed_as_text_or_as_documents(command, tmp_path):
    (tmp_path / "a.txt").write_text("miza\r\n\r\n", "utf-16", newline="")
    (tmp_path / "a.csv").write_text("id,text\nmiza,miza\n2,hiša\n", "utf-8")
    assert command("stress", "mark", tmp_path / "a.txt").output == "míza\r\n\r\n"
    records = command("stress", "mark", tmp_path / "a.csv", "--json").records
    assert [(each["id"], each["text"]) for each in records] == [("miza", "míza"), ("2", "híša")]


def test_a_guessed_text_column_is_named(command, tmp_path):
    rows = "".join(f"miza {n},Miza je v hiši ob jezeru {n}\n" for n in range(5))
    (tmp_path / "a.csv").write_text(f"prvi,drugi\n{rows}", "utf-8")
    note = command("stress", "mark", tmp_path / "a.csv").errors
    assert "drugi" in note
    assert "--text" in note


def test_a_trained_model_is_used_and_bad_rows_are_named(command, pipe, tmp_path):
    lexicon, model = tmp_path / "words.tsv", tmp_path / "model"
    lexicon.write_text(lexicon_table() + "bapida\tbápida\tbapid\nmiza\tmiza\tmiza\n", "utf-8")
    assert "line 483" in command("stress", "train", lexicon, "--model", model).errors
    pipe(b"bapida dupidati")
    records = command("stress", "mark", "--model", model, "--json").records
    answers = [(each["stressed"], each["source"]) for each in records]
    assert answers == [("bápida", "known"), ("dupidáti", "guessed")]


def test_the_model_cannot_overwrite_its_lexicon(command, tmp_path):
    (lexicon := tmp_path / "words.txt").write_text("míza\n", "utf-8")
    assert command("stress", "train", lexicon, "--model", lexicon).status == 1
    assert lexicon.read_text("utf-8") == "míza\n"


def test_evaluation_follows_the_settings(command, tmp_path):
    (lexicon := tmp_path / "words.tsv").write_text(lexicon_table(), "utf-8")
    published = ("stress", "evaluate", lexicon, "--preset", "published")
    (full,) = command(*published, "--json").records
    (blind,) = command(*published, "--json", "--order", 0, "--no-switching").records
    assert blind["word_accuracy"] < 0.6 < 0.8 < full["word_accuracy"]
    assert f"Word accuracy      {full['word_accuracy']:.1%}" in command(*published).output

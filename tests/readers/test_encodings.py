import pytest

from compressweb.readers import ReadOptions, read
from engine.errors import InputError
from tests.readers.test_archives import zipped


def test_the_encoding_is_found_however_late_the_first_accent_comes(load):
    rows = "text\n" + "plain words only\n" * 20_000 + "Čebele so že šle čez žitno polje\n"
    documents, _ = load("late.csv", rows.encode("cp1250"))
    assert documents[-1].text == "Čebele so že šle čez žitno polje"


@pytest.mark.parametrize(
    ("name", "row", "last"),
    [
        ("a.csv", "text\n{}\n", b"bad \xff\n"),
        ("a.jsonl", '{{"text": "{}"}}\n', b'{"text": "bad \xff"}'),
    ],
)
def test_a_bad_byte_costs_one_character_and_is_reported(load, name, row, last):
    documents, (problem,) = load(name, row.format("čisto " * 30_000).encode() + last)
    assert [document.text[:5] for document in documents] == ["čisto", "bad \ufffd"]
    assert problem.kept
    assert "could not be read as utf-8" in problem.reason


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.csv", "a.jsonl", "a.json"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_replacement_character_that_the_file_holds_is_no_problem(load, name, encoding):
    frames = {"a.csv": "text\n%s", "a.jsonl": '{"text": "%s"}', "a.json": '[{"text": "%s"}]'}
    (document,), problems = load(name, (frames.get(name, "%s") % "as \ufffd was").encode(encoding))
    assert (document.text, problems) == ("as \ufffd was", [])


@pytest.mark.parametrize(
    ("name", "frame", "lines"),
    [
        ("a.csv", b"text,n\xffte\n%s,x\n%s,x\nfine,%s\n", [3, 4]),
        ("a.jsonl", b'{"text": "%s"}\n{"text": "%s"}\n{"text": "fine", "n\xffte": "%s"}', [2, 3]),
        ("a.json", b'[{"text": "%s"}, "%s", {"text": "fine", "n\xffte": "%s"}]', [2, 3]),
    ],
)
def test_only_the_rows_with_a_bad_byte_are_reported(load, name, frame, lines):
    data = frame % ("real \ufffd".encode(), b"bad \xff", b"aside \xff")
    documents, problems = load(name, data, encoding="utf-8")
    assert [document.text for document in documents] == ["real \ufffd", "bad \ufffd", "fine"]
    assert documents[2].extra == {"n\ufffdte": "aside \ufffd"}
    assert [problem.line for problem in problems] == lines


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
def test_the_chosen_encoding_survives_a_bad_byte(load, name):
    (document,), (problem,) = load(name, "čisto ".encode() + b"\xff", encoding="utf-8")
    assert (document.text, problem.kept) == ("čisto \ufffd", True)


@pytest.mark.parametrize("name", ["a.txt", "a.html"])
@pytest.mark.parametrize("encoding", ["klingon", "hex"])
def test_an_unknown_encoding_is_refused(load, name, encoding):
    with pytest.raises(InputError, match="is not an encoding"):
        load(name, "text", encoding=encoding)


def test_a_guess_at_an_old_encoding_is_told_once(tmp_path):
    old = "Müller kauft Äpfel".encode("cp1252")
    (path := tmp_path / "a.zip").write_bytes(zipped({"a.txt": "Café", "b.txt": old, "c.txt": old}))
    guesses = []
    assert len(list(read(path, on_guess=guesses.append))) == 3
    assert len(list(read(path, ReadOptions(encoding="cp1252"), on_guess=guesses.append))) == 3
    assert [(guess.file, guess.option) for guess in guesses] == [("b.txt", "encoding")]
    with pytest.warns(UserWarning, match="b.txt: it is not all UTF-8"):
        list(read(path))


@pytest.mark.parametrize(
    ("text", "declared", "encoding"),
    [
        ("Così è", "iso-8859-1", "cp1252"),
        ("It’s", "iso-8859-1", "cp1252"),
        ("šola", "iso-8859-2", "l2"),
    ],
)
def test_a_page_is_read_in_the_encoding_that_it_declares(load, text, declared, encoding):
    (page,), _ = load("a.html", f'<meta charset="{declared}"><p>{text}'.encode(encoding))
    assert page.text == text


@pytest.mark.parametrize(
    ("text", "encoding"), [("\x1b[32mok\x1b[0m", "ascii"), ("今日は良い天気です", "iso2022_jp")]
)
def test_escape_characters_do_not_make_a_text_binary(load, text, encoding):
    assert load("a.txt", text.encode(encoding))[0][0].text == text

import pytest


def test_json_has_the_documented_keys_and_the_other_columns(command, tmp_path):
    (path := tmp_path / "a.csv").write_text("nr;body;when;kind;by\n007;Wheat;1/2/2020;grain;N\n")
    options = ["--id", "nr", "--date", "when", "--label", "kind", "--date-order", "dmy"]
    assert command("read", path, "--json", *options).records == [
        {"id": "007", "title": "", "text": "Wheat", "date": "2020-02-01", "labels": ["grain"]}
        | {"by": "N"}
    ]


def test_text_cannot_steer_the_terminal(command, tmp_path):
    (path := tmp_path / "a.jsonl").write_text('{"text": "red \\u001b[31m alert"}')
    assert command("read", path).output.splitlines()[1].endswith("red [31m alert")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["missing.csv"], "No such file"),
        (["a.csv", "--text", "nope"], "no column 'nope'"),
        (["a.csv", "--encoding", "klingon"], "not an encoding"),
        (["a.csv", "--date-order", "soon"], "invalid choice"),
    ],
)
def test_bad_input_is_one_line(command, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text("text\nwords\n")
    outcome = command("read", *words)
    assert outcome.status
    assert cause in outcome.errors
    assert outcome.errors.count("\n") == 1


def test_a_text_column_that_is_not_named_like_one_is_pointed_out(command, tmp_path):
    (path := tmp_path / "a.csv").write_text("id,label\n1,grain\n2,money\n")
    assert "the column 'label' was taken as the text" in command("read", path).errors
    assert command("read", path, "--text", "label").errors == ""
    path.write_text("id,Review text\n1,Wheat rose\n")
    assert command("read", path).errors == ""

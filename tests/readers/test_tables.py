from datetime import date

import pytest

from compressweb.readers import Document
from engine.errors import InputError

CLEAN = (
    "id,title,text,date,label\n"
    '007,Žetev,"Čebele so že šle, pšenica je ""dražja"".",2020-01-31,grain\n'
    '7,Banka,"Banka je znižala obresti.\nRekla ni nič več.",2020-02-03,money\n'
)
EXPECTED = [
    Document(
        "007", "Žetev", 'Čebele so že šle, pšenica je "dražja".', date(2020, 1, 31), ("grain",)
    ),
    Document(
        "7", "Banka", "Banka je znižala obresti.\nRekla ni nič več.", date(2020, 2, 3), ("money",)
    ),
]


def separated_by(separator):
    return CLEAN.replace(", ", "\0").replace(",", separator).replace("\0", ", ")


AS_SAVED = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows-1250": CLEAN.encode("cp1250"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "semicolons": separated_by(";"),
    "tabs": separated_by("\t"),
    "separator hint": "sep=;\n" + separated_by(";"),
    "title rows": "Summary\nExported on Monday,,,,\n\n" + CLEAN,
    "markdown fence": f"```csv\n{CLEAN}```\n",
    "blank rows": CLEAN.replace("grain\n", "grain\n\n,,,,\n"),
    "header case": CLEAN.replace("id,title,text,date,label", "ID, Title, TEXT, Date, Label"),
    "header again": CLEAN.replace("grain\n", "grain\nid,title,text,date,label\n"),
    "nul": CLEAN.replace("Banka je", "Banka\0 je"),
}


@pytest.mark.parametrize("content", AS_SAVED.values(), ids=AS_SAVED)
def test_a_table_reads_the_same_however_it_was_saved(load, content):
    assert load("news.CSV", content) == (EXPECTED, [])


def test_an_unclosed_quote_loses_its_own_row_only(load):
    documents, problems = load("a.csv", 'id,text\n1,first\n2,"open\n3,third\n4,"fourth, quoted"\n')
    assert [document.text for document in documents] == ["first", "third", "fourth, quoted"]
    assert [str(problem) for problem in problems] == [
        'a.csv, line 3: a quote (") opens here and is never closed'
    ]


def test_quotes_in_tab_separated_text_are_text(load):
    documents, _ = load("a.tsv", 'id\ttext\n1\t"No," she said\n2\t"Open\n3\tlast\n')
    assert [document.text for document in documents] == ['"No," she said', '"Open', "last"]


def test_a_row_with_too_many_cells_is_reported(load):
    documents, problems = load("a.csv", "id,text,label\n1,one,a\n2,two, or three,b\n3,four,a\n")
    assert [document.id for document in documents] == ["1", "3"]
    assert problems[0].line == 3


def test_a_single_column_keeps_its_commas(load):
    documents, _ = load("a.csv", "text\nOne, two\nThree, four\n")
    assert [document.text for document in documents] == ["One, two", "Three, four"]


def test_a_table_without_a_header_keeps_its_first_row(load):
    documents, _ = load("a.tsv", "ham\tSee you soon\nspam\tWin a prize now\nham\tOn my way\n")
    assert [document.text for document in documents] == [
        "See you soon",
        "Win a prize now",
        "On my way",
    ]


def test_the_wordiest_column_is_the_text_and_the_others_are_kept(load):
    (document, _), _ = load("a.csv", "nr,mnenje,ocena\n1,Zelo dobra knjiga,5\n2,Dolgočasna,2\n")
    assert (document.text, document.extra) == ("Zelo dobra knjiga", {"nr": "1", "ocena": "5"})


def test_a_named_column_overrules_the_guess(load):
    documents, _ = load("a.csv", CLEAN, text="TITLE", id="")
    assert [(document.id, document.text) for document in documents] == [
        ("1", "Žetev"),
        ("2", "Banka"),
    ]


def test_a_missing_column_is_named_with_those_that_exist(load):
    with pytest.raises(InputError, match=r"no column 'body'.*'id', 'title', 'text'"):
        load("a.csv", CLEAN, text="body")


def test_a_cell_of_five_megabytes_is_read(load):
    documents, _ = load("a.csv", f'id,text\n1,"{"word, " * 900_000}"\n2,short\n')
    assert [len(document.text) for document in documents] == [5_400_000, 5]


@pytest.mark.parametrize(
    ("column", "cell", "labels"),
    [
        ("label", "Law, order", ("Law, order",)),
        ("label", "a; b", ("a", "b")),
        ("tags", "a, b", ("a", "b")),
        ("labels", "['a', 'b c']", ("a", "b c")),
    ],
)
def test_several_labels_in_a_cell(load, column, cell, labels):
    assert load("a.csv", f'text,{column}\nwords,"{cell}"\n')[0][0].labels == labels


def test_json_lines_skips_and_reports_a_bad_line(load):
    lines = '{"id": 7.0, "text": "cut \\ud83d", "title": NaN}\n\n{"text": oops}\n{"text": "end"}\n'
    documents, problems = load("a.jsonl", lines)
    assert documents == [Document("7", "", "cut \ufffd"), Document("a.jsonl#2", "", "end")]
    assert [(problem.line, problem.kept) for problem in problems] == [(1, True), (3, False)]


@pytest.mark.parametrize(
    ("title", "text", "content"),
    [
        ("Oil", "Prices fell", "Oil\n\nPrices fell"),
        ("Oil", "Re: Oil", "Re: Oil"),
        ("Oil", "", "Oil"),
    ],
)
def test_content_holds_the_title_once(title, text, content):
    assert Document("1", title, text).content == content


@pytest.mark.parametrize(
    "rows", ['1,"open\n2,two\n3,five inches 5"\n', 'ann,"open\nbob,two\ncy,5"\n']
)
def test_a_quote_closed_by_a_stray_one_is_reported(load, rows):
    _, (problem,) = load("a.csv", f'id,text\n{rows}4,"Hello, you\nBye, now"\n')
    assert (problem.line, "runs to line 4" in problem.reason) == (2, True)


def test_prose_with_commas_is_not_taken_for_other_rows(load):
    assert load("a.csv", 'title,text\nHelp,"From: Ann\nSubject: PLEASE,HELP\n\nThanks"\n')[1] == []


def test_rows_keep_their_line_numbers_across_blocks(load):
    rows = "".join(f'{n},"two\nlines"\n' for n in range(30_000))
    documents, problems = load("a.csv", f'id,text\n{rows}x,"open\n' + "y,plain\n" * 30_000)
    assert (len(documents), [problem.line for problem in problems]) == (60_000, [60_002])


def test_quotes_escaped_with_a_backslash(load):
    documents, _ = load("a.csv", 'id,text\n1,"Say \\"no\\", twice"\n2,"Then go"\n')
    assert [document.text for document in documents] == ['Say "no", twice', "Then go"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "id,te\0xt\n1,Whe\0at\0\n" + "\0" * 512),
        ("a.jsonl", '{"te\\u0000xt": "Whe\0at"}\n\0\0'),
    ],
    ids=["csv", "jsonl"],
)
def test_many_nuls_do_not_make_a_file_binary(load, name, content):
    assert load(name, content) == ([Document("1", "", "Wheat")], [])


def test_a_row_without_an_id_does_not_take_another_rows(load):
    documents, _ = load("a.csv", "id,text\n2,Wheat\n,Corn\n")
    assert [document.id for document in documents] == ["2", "a.csv#2"]


def test_a_row_broken_over_two_lines_is_reported(load):
    _, problems = load("a.csv", "id,text,label\n1,Wheat\nrose,a\n2,Corn,b\n3,Oats\n4,Rye,a\n")
    assert [(problem.line, problem.kept) for problem in problems] == [(3, True)]


def test_a_text_that_starts_and_ends_with_a_quotation_keeps_its_quotes(load):
    documents, _ = load("a.tsv", 'id\ttext\n1\t"No," she said, "never"\n2\t"A "big" one"\n')
    assert [document.text for document in documents] == ['"No," she said, "never"', 'A "big" one']


def test_a_text_column_with_nothing_in_it_is_not_called_an_empty_file(load):
    with pytest.raises(InputError, match="text of every document"):
        load("a.csv", "id,text,by\n1,,Ana\n")

import unicodedata

import pytest

from compressweb.readers.lexicon import LexiconColumns, read_lexicon
from engine.errors import InputError

WORDS = [("hiša", "híša", "hiša"), ("hišami", "híšami", "hiša"), ("ženo", "žêno", "žena")]
ENTRIES = [
    ("hiša", "hi\u0301ša", "hiša"),
    ("hišami", "hi\u0301šami", "hiša"),
    ("ženo", "že\u0302no", "žena"),
]


def table(heading, pattern):
    return heading + "".join(pattern.format(*word) + "\n" for word in WORDS)


@pytest.fixture
def read(tmp_path):
    def read_text(text, name="words.csv", saved_as="utf-8", **options):
        (tmp_path / name).write_bytes(text.encode(saved_as))
        problems = []
        return read_lexicon(tmp_path / name, on_problem=problems.append, **options), problems

    return read_text


@pytest.mark.parametrize(
    ("text", "name", "encoding"),
    [
        (table("form,stressed,lemma\n", "{},{},{}"), "a.csv", "utf-8"),
        (table("Moj slovar\r\n\r\nLEMMA;Form;Stressed\r\n", "{2};{0};{1}\r"), "a.csv", "utf-8-sig"),
        (table("", "{}\t{}\t{}"), "a.txt", "utf-16"),
        (table("osnova\tbeseda\n", "{2}\t {1} "), "a.tsv", "utf-8"),
        (table("lemma,form\n", "{2},{1}"), "a.csv", "utf-8"),
        (table("", '{{"stressed": "{1}", "lemma": "{2}"}}'), "a.jsonl", "utf-8"),
        (
            unicodedata.normalize("NFD", table("form,stressed,lemma\n", "{},{},{}")),
            "a.csv",
            "utf-8",
        ),
    ],
)
def test_a_table_is_read_however_it_was_saved(read, text, name, encoding):
    assert read(text, name, encoding) == (ENTRIES, [])


def test_a_bare_list_with_variants_is_enough(read):
    entries, problems = read("Híša\nvéda / vêda\nćúk\n", "words.txt")
    assert [entry.form for entry in entries] == ["hiša", "veda", "veda", "ćuk"]
    assert not problems


@pytest.mark.parametrize("text", ["míza, híša\nôkno, gôra\n", "míza, híša\nôkno\ngôra\n"])
def test_no_word_of_a_line_is_lost(read, text):
    entries, problems = read(text, "words.txt")
    assert sorted(entry.form for entry in entries) == ["gora", "hiša", "miza", "okno"]
    assert not problems


def test_a_hyphenated_word_gives_its_stressed_parts(read):
    rows = "črno-bel,čŕno-bél\nкто-то,кто́-то\n-ost,-óst\nsem-ter,sem-ter\nmiza,mí-za\n"
    entries, problems = read("form,stressed\n" + rows)
    assert [entry.form for entry in entries] == ["črno", "bel", "кто"]
    assert [problem.line for problem in problems] == [4, 5, 6]
    assert [entry.form for entry in read("по-ру́сски\n", "a.txt")[0]] == ["русски"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "# Moj slovar\n\nmíza\nhíša\n"),
        ("a.md", "| form | stressed |\n|---|---|\n| miza | míza |\n| hiša | híša |\n"),
        ("a.html", "<html><h1>Moj slovar</h1><ul><li>míza<li>híša</ul>"),
    ],
)
def test_a_document_is_a_list_of_words_even_under_a_title(read, name, text):
    assert [entry.form for entry in read(text, name)[0]] == ["miza", "hiša"]


def test_the_plain_form_says_which_marks_are_stress(read):
    entries, _ = read("form,stressed\nmože,mõže\nleto,lẹ́to\nmiza,míza\n")
    assert [entry.stressed for entry in entries[:2]] == ["mo\u0303že", "le\u0323\u0301to"]


def test_bad_rows_are_reported_by_line_and_the_rest_kept(read):
    bad = "miza,miza,miza\n\nmiza,múha,miza\nmiza,,miza\nna dan,na dán,dan\naaaa,áááá,a\n"
    entries, problems = read(table("form,stressed,lemma\n", "{},{},{}") + bad)
    assert entries == ENTRIES
    assert [(problem.line, problem.reason) for problem in problems] == [
        (5, "'miza' has no stress mark"),
        (7, "'múha' is not 'miza' with stress marks"),
        (8, "the stressed form is missing"),
        (9, "'na dán' is not one word of letters alone"),
        (10, "'áááá' has a stray mark, or over 3 stresses"),
    ]


def test_a_table_without_accents_or_a_named_column_is_refused(read):
    with pytest.raises(InputError, match="no column has words with accents"):
        read("a,b\nmiza,stol\n")
    with pytest.raises(InputError, match="no column 'naglas'"):
        read(table("form,stressed,lemma\n", "{},{},{}"), columns=LexiconColumns(stressed="naglas"))

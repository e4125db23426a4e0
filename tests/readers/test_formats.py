import io
import json
from datetime import date

import docx
import pyarrow
import pyarrow.parquet
import pytest
import xlsxwriter

from compressweb.readers import Document, ReadOptions, json_files, limits, read
from engine.errors import InputError
from tests.readers.test_archives import zipped

RECORDS = [
    {"id": "007", "text": "Žito raste", "date": "2020-01-31", "label": "grain"},
    {"id": "7", "text": "Rates fell", "date": "2020-02-03", "label": "money"},
]
EXPECTED = [
    Document("007", "", "Žito raste", date(2020, 1, 31), ("grain",)),
    Document("7", "", "Rates fell", date(2020, 2, 3), ("money",)),
]
DATED = [record | {"date": date.fromisoformat(record["date"])} for record in RECORDS]
GRID = [list(DATED[0]), *(list(record.values()) for record in DATED)]


def workbook(**sheets):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"default_date_format": "d mmm yy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number + 2, 1, row)
    return buffer.getvalue()


def open_document(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(
        f"<table:table-row>{''.join(map(cell.format, r))}</table:table-row>" for r in rows
    )
    content = f'<office:document-content><table:table table:name="A">{body}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"{content}</office:document-content>",
        }
    )


def parquet(records):
    buffer = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(records), buffer)
    return buffer.getvalue()


def pdf(text, *, nesting=0):
    """One page. With `nesting`, each form draws the next ten times, which never ends."""

    def stream(entries, content):
        return f"<<{entries}/Length {len(content)}>>stream\n{content}\nendstream"

    def drawing(number):
        return f"/Resources<</Font<</F 5 0 R>>/XObject<</X {number} 0 R>>>>"

    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 99]/Contents 4 0 R{drawing(6)}>>",
        stream("", f"BT /F 12 Tf 9 9 Td ({text}) Tj ET /X Do"),
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
        *(stream(f"/Subtype/Form{drawing(7 + n)}", "/X Do " * 10) for n in range(nesting)),
    ]
    body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode()


TABLES = {
    "a.xlsx": workbook(data=[["Our news"], [], *GRID]),
    "misnamed.csv": workbook(data=GRID),
    "a.ods": open_document(GRID),
    "a.parquet": parquet(DATED),
    "list.json": json.dumps(RECORDS, indent=2).encode("utf-16"),
    "wrapped.json": json.dumps({"title": "News", "result": {"items": RECORDS}}),
    "columns.json": json.dumps({n: dict(enumerate(r[n] for r in RECORDS)) for n in RECORDS[0]}),
    "indented.jsonl": "\n".join(json.dumps(record, indent=1) for record in RECORDS),
    "lines.json": "\n".join(map(json.dumps, RECORDS)),
    "table.txt": "\n".join(";".join(map(str, row)) for row in GRID),
}


@pytest.mark.parametrize("name", TABLES)
def test_every_kind_of_table_gives_the_same_documents(load, name):
    assert load(name, TABLES[name]) == (EXPECTED, [])


def test_large_json_is_streamed(load, monkeypatch):
    monkeypatch.setattr(json_files, "_LARGEST_READ_WHOLE", 0)
    assert load("a.json", TABLES["wrapped.json"]) == (EXPECTED, [])


def test_nested_objects_become_columns_and_endless_nesting_is_reported(load):
    lines = '{"post": {"text": "Hi", "by": "N"}}\n{"text": ' + "[" * 500 + "]" * 500 + "}"
    documents, (problem,) = load("a.jsonl", lines)
    assert (documents, problem.line) == ([Document("1", "", "Hi", extra={"post.by": "N"})], 2)


def test_like_sheets_are_joined_and_others_reported(load, tmp_path):
    book = workbook(notes=[["Ask Ana"]], jan=GRID[:2], feb=[GRID[0], GRID[2], ["x", "y", "soon"]])
    documents, problems = load("a.xlsx", book)
    assert [(d.id, d.extra["sheet"]) for d in documents] == [
        ("007", "jan"),
        ("7", "feb"),
        ("x", "feb"),
    ]
    assert "'notes' has other columns" in problems[0].reason
    assert problems[1].place == "a.xlsx, row 5"
    assert list(read(tmp_path / "a.xlsx", ReadOptions(sheet="JAN"))) == EXPECTED[:1]


def test_a_label_merged_down_belongs_to_each_of_its_rows(load):
    with xlsxwriter.Workbook(buffer := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_column("B2", ["text", "one", "two", "three"])
        sheet.write("C2", "label")
        sheet.merge_range("C3:C4", "x")
    assert [d.labels for d in load("a.xlsx", buffer.getvalue())[0]] == [("x",), ("x",), ()]


def test_documents_of_every_kind_in_one_archive(load):
    word = docx.Document()
    word.add_heading("Report", 1)
    word.add_table(1, 1).cell(0, 0).text = "In a cell"
    word.add_paragraph("The end")
    word.save(saved := io.BytesIO())
    files = {
        "x/a.docx": saved.getvalue(),
        "x/b.html": "<title>Oil</title><nav>Home</nav><p>Up <b>a</b>gain\n&amp; on<p>Two<script>x",
        "x/broken.pdf": b"%PDF-1.4 and no more",
        "y/c.md": "---\ndate: 2020-01-31\n---\n# Notes\nText",
        "y/d.pdf": pdf("Wheat rose"),
        "y/scan.pdf": pdf(""),
    }
    documents, problems = load("a.zip", zipped(files))
    assert documents == [
        Document("x/a.docx", "Report", "Report\n\nIn a cell\n\nThe end", None, ("x",)),
        Document("x/b.html", "Oil", "Up again & on\n\nTwo", None, ("x",)),
        Document("y/c.md", "Notes", "# Notes\nText", date(2020, 1, 31), ("y",)),
        Document("y/d.pdf", "", "Wheat rose", None, ("y",)),
    ]
    assert [(p.file, p.reason[:10]) for p in problems] == [
        ("x/broken.pdf", "is damaged"),
        ("y/scan.pdf", "has no tex"),
    ]


def test_a_file_that_hangs_its_parser_is_rejected_alone(load, monkeypatch):
    monkeypatch.setattr(limits, "PARSER_SECONDS", 1)
    files = {"a.pdf": pdf("Endless", nesting=14), "b.pdf": pdf("Fine")}
    documents, problems = load("a.zip", zipped(files))
    assert [document.text for document in documents] == ["Fine"]
    assert [str(problem) for problem in problems] == ["a.pdf: took over 1 seconds to read"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xlsx", TABLES["a.xlsx"][:-40], "is damaged"),
        ("a.parquet", TABLES["a.parquet"][:-40], "is damaged"),
        ("a.json", '[\n{"text": "a"}\n{"text": "b"}]', "not valid JSON at line 3"),
        ("a.doc", b"\xd0\xcf\x11\xe0", "Save it as .docx"),
    ],
    ids=["xlsx", "parquet", "json", "doc"],
)
def test_an_unreadable_file_names_its_cause(load, name, content, cause):
    with pytest.raises(InputError, match=cause):
        load(name, content)


def test_long_documents_are_cut_into_passages(tmp_path):
    (path := tmp_path / "a.csv").write_text(
        f"id,text,label\na,{'One two three. ' * 16},x\nb,Short,y"
    )
    assert [(d.id, len(d.text), d.labels) for d in read(path, ReadOptions(passages=120))] == [
        ("a §1", 119, ("x",)),
        ("a §2", 119, ("x",)),
        ("b", 5, ("y",)),
    ]


def test_a_page_whose_text_is_outside_its_main_element(load):
    (page,), _ = load("a.html", "<title>Grain</title><main>Hi</main><p>Wheat rose again.</p>")
    assert "Wheat rose again." in page.text


def test_front_matter_does_not_replace_the_id(load):
    (note,), _ = load("a.md", "---\nfile: b.pdf\n---\nWheat")
    assert (note.id, note.extra) == ("a.md", {"file (kept)": "b.pdf"})


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xls", "<html><table><tr><td>text<tr><td>Wheat</table>", "save it as .xlsx"),
        ("a.docx", "", "is empty"),
        ("a.pdf", "", "is empty"),
    ],
)
def test_a_file_that_is_not_what_its_name_says(load, name, content, cause):
    with pytest.raises(InputError, match=cause):
        load(name, content)


def test_parquet_times_in_nanoseconds(load):
    moments = pyarrow.array([1580472000_123456789], pyarrow.timestamp("ns", "UTC"))
    pyarrow.parquet.write_table(pyarrow.table({"text": ["Hi"], "date": moments}), b := io.BytesIO())
    (document,), _ = load("a.parquet", b.getvalue())
    assert document.date == date(2020, 1, 31)
    assert document.extra == {"date as written": "2020-01-31T12:00:00.123456+00:00"}


def test_a_word_file_has_its_own_title_or_none(load):
    def title(style):
        word = docx.Document()
        word.styles["Heading 1"].style_id = "Naslov1"  # as Word saves it in Slovenian
        word.add_paragraph("Poročilo", style)
        rels = word.part.package.rels
        del rels[next(key for key in rels if rels[key].reltype.endswith("core-properties"))]
        word.save(saved := io.BytesIO())
        return load("a.docx", saved.getvalue())[0][0].title

    assert (title("Heading 1"), title("Quote")) == ("Poročilo", "")


def test_spaces_at_the_ends_of_lines_do_not_hide_front_matter(load):
    (note,), _ = load("a.md", "--- \ndate: 2020-01-31 \ntags: \n - grain \n--- \n \n# Wheat \nRose")
    assert (note.title, note.date, note.labels) == ("Wheat", date(2020, 1, 31), ("grain",))

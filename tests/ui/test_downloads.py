import csv
import io
import zipfile
from datetime import date

from python_calamine import CalamineWorkbook

from compressweb.ui import spreadsheets
from compressweb.ui.downloads import download

TEXTS = ["=1+1", " @SUM(A1)", 'a,"b"\nc', "007", "-5", "<r><t>x</t></r>", "http://a.example"]


def fetch(rf, suffix, rows):
    return download(rf.get("/", {"format": suffix}), "table", ["cell"], [[cell] for cell in rows])


def test_csv_disarms_formulas_and_nothing_else(rf):
    text = fetch(rf, "csv", [*TEXTS, -5, ["=a", "b"]]).getvalue().decode("utf-8-sig")
    cells = [cell for (cell,) in csv.reader(io.StringIO(text))]
    assert cells == ["cell", "'=1+1", "' @SUM(A1)", *TEXTS[2:], "-5", "'=a; b"]


def test_excel_keeps_text_as_text(rf):
    file = io.BytesIO(
        fetch(rf, "xlsx", [*TEXTS, 2.5, date(2020, 1, 31), date(1790, 1, 8)]).getvalue()
    )
    assert b"<f>" not in zipfile.ZipFile(file).read("xl/worksheets/sheet1.xml")
    file.seek(0)
    rows = (
        CalamineWorkbook.from_filelike(file)
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    assert [cell for (cell,) in rows] == ["cell", *TEXTS, 2.5, date(2020, 1, 31), "1790-01-08"]


def test_a_cell_too_long_for_excel_says_that_it_was_cut(rf):
    book = CalamineWorkbook.from_filelike(io.BytesIO(fetch(rf, "xlsx", ["😀" * 20_000]).getvalue()))
    (cell,) = book.get_sheet_by_index(0, load_merged_cells=False).to_python()[1]
    assert len(cell.encode("utf-16-le")) <= 2 * 32_767
    assert "cut here" in cell
    assert book.sheet_names[1] == "Some cells were cut"


def test_too_many_rows_for_excel_are_refused(owner, corpus, monkeypatch):
    monkeypatch.setattr(spreadsheets, "MOST_ROWS", 59)
    response = owner.get(f"/corpora/{corpus.pk}/documents/", {"format": "xlsx"})
    assert (response.status_code, "at most 59 rows" in response.text) == (400, True)

"""Excel and OpenDocument workbooks."""

import datetime
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from bibsite.dates import Date
from support import read, read_one

TYPED = (Path(__file__).parent / "fixtures" / "typed.xlsx").read_bytes()
SHEET = "xl/worksheets/sheet1.xml"
HEADER = ["Title", "Authors", "Date", "Pages"]


def workbook(change=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(book)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def rewritten(part, old, new, data=TYPED):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as target:
        assert old in source.read(part)
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new) if name == part else source.read(name))
    return saved.getvalue()


def test_a_typed_list():
    records, problems = read(TYPED, "list.xlsx")
    assert problems == []
    assert [(r.place.line, r.title.plain, r.issued, r.volume) for r in records] == [
        (4, "Mayflies by lamplight", Date(2020, 4, 3), "7"),
        (5, "Caddis cases", Date(2021), "8"),
        (6, "Pond skaters", None, ""),
    ]


@pytest.mark.parametrize(
    ("value", "shown", "expected"),
    [(datetime.date(2020, 4, 1), "mmm-yy", Date(2020, 4)), (2020, "dd/mm/yyyy", Date(2020))],
)
def test_a_date_is_what_the_cell_shows_or_what_was_typed(value, shown, expected):
    def change(book):
        book["Papers"]["C2"].number_format = shown

    assert read_one(workbook(change, Papers=[HEADER, ["Reeds", "Ida Voss", value]])).issued == expected


def test_sheets():
    def change(book):
        book["Drafts"].sheet_state = "hidden"

    data = workbook(
        change,
        Papers=[HEADER, ["Reeds", "Ida Voss", 2020], ["Year", "Title"], [2021, "Sedges"]],
        Talks=[HEADER, ["Rushes", "Ida Voss", 2020, datetime.date(2024, 3, 9)]],
        Drafts=[HEADER, ["Secret", "Ida Voss", 2020]],
        Older=[["Ferns", "Ida Voss", 1999]],
        Empty=[],
    )
    records, problems = read(data)
    assert [record.title.plain for record in records] == ["Reeds", "Sedges", "Rushes"]
    assert [problem.severity for problem in problems] == ["warning", "warning"]
    assert "'Talks'" in problems[0].message and "'Older'" in problems[1].message


def test_a_wrong_stated_size_loses_nothing():
    assert len(read(rewritten(SHEET, b'ref="A1:F6"', b'ref="A1"'))[0]) == 3


@pytest.mark.parametrize(
    ("old", "new"),
    [(b"<sheetData>", b"<sheetData>" + b" " * 20_000_000), (b'<row r="6"', b'<row r="2000000000"')],
    ids=["padding", "a distant row"],
)
def test_a_small_file_that_unpacks_to_a_huge_one_is_refused(old, new):
    records, (problem,) = read(rewritten(SHEET, old, new))
    assert (records, problem.severity) == ([], "error")
    assert "limit" in problem.message


def test_a_cut_off_workbook_is_an_error():
    records, (problem,) = read(TYPED[:-100])
    assert (records, problem.kind) == ([], "unreadable")


def test_a_fault_of_our_own_is_not_called_damage(monkeypatch):
    monkeypatch.setattr("bibsite.readers.formats.tables.workbooks._text", lambda *cell: 1 / 0)
    assert [problem.kind for problem in read(TYPED, "list.xlsx")[1]] == ["unexpected"]


@pytest.mark.parametrize("format", ["xls", "ods"])
def test_older_and_open_workbooks(format):
    """Each has a title above its table, which starts in column B, and a hidden sheet."""
    records, (problem,) = read((Path(__file__).parent / "fixtures" / f"typed.{format}").read_bytes(), "saved")
    assert [(r.format, r.place.line, r.title.plain, r.issued, r.pages) for r in records] == [
        (format, 4, "Mayflies of Münster", Date(2020, 4, 3), "7"),
        (format, 5, "Caddis cases", Date(2021), "3-9"),
        (format, 6, "Pond skaters", Date(2022, 5), ""),
    ]
    assert (problem.place.line, "turned the pages into the date" in problem.message) == (6, True)


@pytest.mark.parametrize(("across", "text"), [(16384, "x"), (2, "x" * 500)], ids=["cells", "letters"])
def test_cells_that_are_repeated_past_the_limit_are_refused(across, text):
    ods = (Path(__file__).parent / "fixtures" / "typed.ods").read_bytes()
    filled = f'repeated="{across}" office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
    records, (problem,) = read(rewritten("content.xml", b'repeated="16384"/>', filled.encode(), ods))
    assert (records, problem.severity, "limit" in problem.message) == ([], "error", True)


def test_a_title_that_web_of_science_has_not_translated():
    rows = [
        ["Article Title", "Article Title - Chinese", "Authors"],
        ["Reeds", "芦苇", "Lin, Wei"],
        ["", "池塘", "Lin, Wei"],
    ]
    records, problems = read(workbook(Papers=rows))
    assert ([(r.title.plain, r.original_title.plain) for r in records], problems) == (
        [("Reeds", "芦苇"), ("池塘", "")],
        [],
    )

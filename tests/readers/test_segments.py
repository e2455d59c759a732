"""Files are cut by content, and no cut loses a record."""

from pathlib import Path

import pytest

from bibsite.readers import segments
from support import read

# A workbook is an archive, and Markdown, CFF and YAML are whole files: what follows them may be their own text.
FIXTURES = {
    path.name: path.read_bytes()
    for path in sorted((Path(__file__).parent / "fixtures").iterdir())
    if path.suffix not in (".xlsx", ".xls", ".ods", ".md", ".cff", ".yaml")
}
BIBTEX = "@article{a, title = {A}}\n"
RIS = "TY  - JOUR\nTI  - R\nER  - \n"
JSON = '{"type": "book", "title": "J"}\n'
XML = "<records>\n<record/>\n</records>\n"
TABLE = "Title,Year\nT,2020\n"
CFF = "cff-version: 1.2.0\ntitle: C\n"


def cut(text, name="saved.txt"):
    found = segments.split(name, text.encode())
    return found and [(segment.syntax, segment.line) for segment in found]


def titles(data):
    records, problems = read(data)
    assert [problem for problem in problems if problem.severity == "error"] == []
    return [record.title.plain for record in records]


@pytest.mark.parametrize("first", FIXTURES)
def test_any_two_formats_in_one_file(first):
    for second, data in FIXTURES.items():
        between = b"" if first.endswith(".mrc") and second.endswith(".mrc") else b"\nMore results, page 2\n\n"
        joined = b"My page\n\n" + FIXTURES[first] + between + data
        assert titles(joined) == ALONE[first] + ALONE[second], second


ALONE = {name: [record.title.plain for record in read(data, name)[0]] for name, data in FIXTURES.items()}
SMALL = {"bibtex": BIBTEX, "tagged": RIS, "json": JSON, "xml": XML, "table": TABLE, "cff": CFF}


@pytest.mark.parametrize("first", ["bibtex", "tagged", "json", "xml"])
@pytest.mark.parametrize("second", ["bibtex", "tagged", "json", "xml", "table"])
def test_a_file_with_no_last_line_end_joined_to_another(first, second):
    found = cut(SMALL[first].removesuffix("\n") + SMALL[second])
    assert list(dict.fromkeys(syntax for syntax, _ in found)) == list(dict.fromkeys((first, second)))


QUOTING = {
    "bibtex": lambda quoted: "@article{a, note = {\n" + quoted + "}}\n",
    "tagged": lambda quoted: f"TY  - JOUR\nN1  - see\n{quoted}TI  - R\nER  - \n",
    "xml": lambda quoted: f"<records><![CDATA[\n{quoted}</records>]]></records>\n",
    "table": lambda quoted: 'Title,Year,Notes\nT,2020,"see\n' + quoted.replace('"', '""') + '"\n',
    "json": lambda quoted: '{"note": "}' + quoted.replace('"', '\\"').replace("\n", " ") + '"}\n',
}


@pytest.mark.parametrize("outer", QUOTING)
@pytest.mark.parametrize("inner", SMALL)
def test_a_format_that_is_quoted_in_a_value_starts_nothing(outer, inner):
    assert cut(QUOTING[outer](SMALL[inner])) == [(outer, 1)]


CUT_OFF = {
    "bibtex": "@article{a, title = {Ree\n",
    "tagged": "TY  - JOUR\nTI  - Ree\n",
    "json": '[{"title": "Ree\n',
    "xml": "<records><record>Ree\n",
    "table": 'Title,Year\n"Ree\n',
}


@pytest.mark.parametrize("first", CUT_OFF)
@pytest.mark.parametrize("second", SMALL)
def test_a_cut_off_record_does_not_swallow_the_next_format(first, second):
    found = cut(CUT_OFF[first] + SMALL[second])
    assert list(dict.fromkeys(syntax for syntax, _ in found)) == list(dict.fromkeys((first, second)))


CASES = {
    "empty": (" \n", []),
    "only comments": ("% Encoding: UTF-8\n", []),
    "an empty list": ("[ ]\n", []),
    "prose": ("Ask @ida (she knows) for the list.\n", None),
    "a login page": ("<!DOCTYPE html>\n<html><style>\n@media print {}\n</style>Sign in</html>\n", None),
    "a page's scripts": ('<script>\n{"title": "Home"}\n</script>\n<pre>' + BIBTEX, [("bibtex", 4)]),
    "a heading before XML": ("Export <?xml version='1.0'?>\n<a/>\nImprint\n", [("xml", 1)]),
    "Jekyll's front matter": ("---\ntitle: Papers\n---\n" + BIBTEX, [("bibtex", 4)]),
    "front matter under another name": ("---\ntitle: Reeds\n---\n", [("markdown", 1)]),
    "CFF on a page": ("Raw file\ntitle: C\ncff-version: 1.2.0\nBack to top\n", [("cff", 2)]),
    "an entry with no @": ("article{a, title = {A}}\n", [("bibtex", 1)]),
    "the remains of JSON": ('le": "A"}, "title": "B"}]\n' + RIS, [("json", 1), ("tagged", 2)]),
    "long numbers in a TSV": ("Id\tYear\tTitle\n900000001\t2020\tReeds\n", [("table", 1)]),
}


@pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=list(CASES))
def test_recognition(text, expected):
    assert cut(text) == expected


def test_the_owners_markdown_may_quote_anything():
    assert cut("---\ndoi: 10.5555/a\n---\n" + BIBTEX + RIS, "note.md") == [("markdown", 1)]


def test_binary_marc_whose_first_leader_is_damaged_is_reported():
    _, problems = read(b"001 2" + FIXTURES["marc-binary.mrc"][5:])
    assert [problem.severity for problem in problems] == ["error"]


def entries(numbers):
    return "".join(f"@article{{k{n},\n  title = {{Reeds {n}}},\n  note = {{{'x' * 400}}}\n}}\n" for n in numbers)


def test_a_long_file_is_cut_into_pieces_that_an_edit_leaves_alone():
    text = entries(range(4000))
    before, after = (segments.split("a.bib", data.encode()) for data in (text, entries([-1]) + text))
    assert "".join(piece.text for piece in before) == text
    assert all(piece.text.startswith(f"@article{{k{piece.line // 4},") for piece in before)
    assert len(before) > 8
    assert len({piece.text for piece in after} - {piece.text for piece in before}) == 1


def test_no_piece_starts_among_entries_that_are_commented_out():
    for count in range(100, 500, 50):
        comment = "@comment{\n" + entries(range(-150, 0)) + "}\n"
        pieces = segments.split("a.bib", (entries(range(count)) + comment).encode())
        assert any(comment in piece.text for piece in pieces)


def test_a_long_tagged_file_is_cut_between_records():
    text = "".join(f"TY  - JOUR\nTI  - Reeds {n}\nN1  - {'x' * 2000}\nER  - \n\n" for n in range(400))
    assert len(segments.split("a.ris", text.encode())) > 1
    assert [record.place.line for record in read(text)[0]] == list(range(1, 2000, 5))


ENDING_IN_A_VALUE = {
    "endnote": "%0 Book\n%T First\n%D 2020",
    "medline": "PMID- 1\nTI  - First\nDP  - 2020",
    "marc": "000000001 245__ $$aFirst\n000000001 260__ $$c2020",
    "table": "Title,Year\nFirst,2020",
    "quoted cell": 'Title,Year\n"First","2020"',
}
FOLLOWING = {
    "bibtex": "@article{a, title = {Second}}\n",
    "json": '[{"type": "book", "title": "Second"}]\n',
    "xml": '<?xml version="1.0"?><mods><titleInfo><title>Second</title></titleInfo></mods>\n',
    "ris": "TY  - JOUR\nTI  - Second\nER  - \n",
    "refworks": "RT Journal Article\nA1 Voss,Ida\nT1 Second\n",
    "table": "Authors,Title\nIda Voss,Second\n",
}


@pytest.mark.parametrize("first", ENDING_IN_A_VALUE)
@pytest.mark.parametrize("second", FOLLOWING)
def test_a_format_that_starts_straight_after_a_value(first, second):
    records, problems = read((ENDING_IN_A_VALUE[first] + FOLLOWING[second]).encode())
    assert ([record.title.plain for record in records], problems) == (["First", "Second"], [])
    assert records[0].year == 2020


def test_after_an_empty_cell_only_what_cannot_be_a_cell_starts_a_format():
    assert titles(b"Title;Year;Cite\nFirst;2020;@book{a,\ntitle = {Second}}\n") == ["First", "Second"]
    assert titles(b"Title;Year;Cite\nFirst;2020;@book{a, title = {First}}\nThird;2021;\n") == ["First", "Third"]
    assert titles(b"PaperTitle,Authors,Year\nFirst,Ida Voss,2020\n") == ["First"]


@pytest.mark.parametrize("wrapped", ["PT I", "RT PCR in ponds", "ER", "TI II"])
def test_a_wrapped_line_is_no_tag(wrapped):
    text = f"PT C\nAU Voss, I\nTI Reeds,\n   {wrapped}\nPY 2020\nER\n"
    (record,), problems = read(text)
    assert (record.title.plain, record.year, problems) == (f"Reeds, {wrapped}", 2020, [])


def test_an_indented_record_after_one_with_no_end_is_no_wrapped_line():
    assert titles(b"%0 Book\n%T First\n    %0 Book\n    %T Second\n") == ["First", "Second"]


def test_a_value_that_ends_like_an_opener_starts_nothing():
    assert titles(b"TY  - JOUR\nTI  - On CONCEPT A\nPY  - 2020\nER  - \n") == ["On CONCEPT A"]

"""Values in the formats that are lists of named fields: BibTeX, tagged text and tables."""

import pytest

from bibsite.dates import Date
from bibsite.model import Record
from bibsite.problems import Problem
from bibsite.readers import read_bytes
from support import read_one


def bibtex(fields, type="article"):
    return f"@{type}{{a, title = {{Reeds}}, {fields}}}"


def ris(*lines):
    return "TY  - JOUR\nTI  - Reeds\n" + "".join(f"{line[:2]}  - {line[3:]}\n" for line in lines) + "ER  - \n"


def wos(*lines):
    return "\n".join(("PT J", "AU Voss, I", "TI Reeds", *lines, "ER\n"))


def table(heading, cell):
    return f'Title,Authors,{heading}\nReeds,Ida Voss,"{cell}"\n'


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (bibtex("note = {Cited by: 0; All Open Access, Gold Open Access}"), True),
        (bibtex("note = {Cited by: 0; Conference name: Open Access Days}"), None),
        (bibtex("note = {On gold and open access}"), None),
        (bibtex("OA = {{Green Published, gold}}"), True),
        (bibtex("open_access = {no}"), False),
        (ris("DB Scopus", "N1 Cited By: 2; All Open Access, Green Open Access"), True),
        (ris("DB Scopus", "N1 Cited By: 2"), None),
        (ris("OA hybrid"), True),
        (wos("OA Bronze"), True),
        (table("Open Access", "All Open Access; Gold Open Access"), True),
        (table("Access Type", "Open Access"), True),
        (table("Open Access", "Closed"), False),
    ],
)
def test_open_access(content, expected):
    assert read_one(content).open_access is expected


@pytest.mark.parametrize(
    ("written", "genre"),
    [("Review", "Review"), ("Letter", "Letter"), ("Note", "Note"), ("Review; Early Access", "Review"), ("Article", "")],
)
def test_genres_of_indexes(written, genre):
    scopus = f"Title,Year,Source title,Volume,Document Type\nReeds,2020,Pond Letters,4,{written}\n"
    medline = f"PMID- 900000001\nTI  - Reeds\nJT  - Pond Letters\nPT  - {written}\n"
    for content in (bibtex(f"type = {{{written}}}"), ris(f"M3 {written}"), wos(f"DT {written}"), scopus, medline):
        record = read_one(content)
        assert (record.type, record.genre) == ("article-journal", genre)


def test_an_editorial_in_a_book_is_a_chapter():
    record = read_one(bibtex("type = {Editorial Material; Book Chapter}", "incollection"))
    assert (record.type, record.genre) == ("chapter", "Editorial")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (ris("Y1 2013/05/28", "PY 2013", "DA 2014/04/01"), Date(2014, 4, 1)),
        (ris("Y1 2013/05/28", "DA 2013/09/01"), Date(2013, 9, 1)),
        (ris("Y1 2013/05/28", "PY 2014", "DA 2020/01/02"), Date(2014)),
        (ris("PY 2013", "DA 2020/01/02"), Date(2013)),
        (table("Date", "43904"), Date(2020, 3, 14)),
        (table("dcterms.issued[en]", "2019-07-29"), Date(2019, 7, 29)),
    ],
)
def test_which_date_counts(content, expected):
    assert read_one(content).issued == expected


@pytest.mark.parametrize(("written", "kind"), [("20x0", "bad-date"), ("03/04/2020", "ambiguous-date")])
def test_a_doubtful_date_is_reported(written, kind):
    for content in (bibtex(f"date = {{{written}}}"), ris(f"PY {written}"), wos(f"PY {written}")):
        assert [item.kind for item in read_bytes("a.txt", content.encode()) if isinstance(item, Problem)] == [kind]


@pytest.mark.parametrize(("written", "hidden", "warnings"), [("on", True, 0), ("off", False, 0), ("later", True, 1)])
def test_hidden(written, hidden, warnings):
    for content in (bibtex(f"hidden = {{{written}}}"), table("Hidden", written)):
        items = read_bytes("a.txt", content.encode())
        assert [item.hidden for item in items if isinstance(item, Record)] == [hidden]
        assert len(items) == 1 + warnings


@pytest.mark.parametrize(
    "content",
    [
        "%0 Journal Article\n%T Reeds\n%B 2016\n%J Pond Letters\n",
        "%0 Journal Article\n%T Reeds\n%B Pond Letters\n",
        "RT Journal Article\nT1 Reeds\nT2 Special Issue\nJF Pond Letters\n",
        ris("T2 Special Issue", "JF Pond Letters"),
        ris("T2 Pond Letters", "JO Pond Lett."),
    ],
)
def test_the_journals_own_field_names_the_journal(content):
    assert read_one(content).container_title == "Pond Letters"


def test_lower_case_tags_are_told_from_words():
    record = read_one("RT Journal Article\nT1 Reeds\nAB The pond\nis 2 feet deep.\nIS 02\nvo 37\n")
    assert (record.volume, " ".join(record.abstract.plain.split())) == ("37", "The pond is 2 feet deep.")


def test_a_wrapped_part_number_starts_no_record():
    assert read_one(wos("SO Pond Science,", "   PT I", "PY 2020")).year == 2020


def test_a_publishers_street_is_no_place():
    assert not read_one(bibtex("Address = {1 POND ST, LEEDS, ENGLAND}, Unique-ID = {WOS:1}")).publisher_place
    assert read_one(bibtex("address = {Leeds, Yorkshire, England}")).publisher_place == "Leeds, Yorkshire, England"


def test_a_field_named_like_a_scheme_may_be_the_owners():
    assert read_one(bibtex("isi = {yes}")).custom == (("isi", "yes"),)


@pytest.mark.parametrize(
    ("entry_type", "written", "expected"),
    [("book", "Book chapter", "chapter"), ("article", "Conference paper", "paper-conference")],
)
def test_scopus_names_the_type_in_a_field(entry_type, written, expected):
    record = read_one(bibtex(f"journal = {{Ponds}}, type = {{{written}}}, source = {{Scopus}}", entry_type))
    assert (record.type, record.container_title) == (expected, "Ponds")


def test_scopus_names_the_conference_in_its_note():
    note = "Cited by: 1; Conference name: Pond Days; Conference date: 3 May 2021 through 5 May 2021; Conference code: 1"
    record = read_one(bibtex(f"note = {{{note}}}", "conference"))
    assert (record.event_title, record.event_date, record.note.plain) == ("Pond Days", Date(2021, 5, 3), "")


def test_a_series_abbreviation_is_not_the_proceedings():
    lines = ("SO Ponds 2020", "SE Notes on Ponds", "J9 NOTES PONDS", "CL ELECTR NETWORK")
    paper = read_one(wos("DT Proceedings Paper", *lines))
    assert (paper.container_short, paper.event_place) == ("", "")
    assert read_one(wos("DT Article", *lines)).container_short.upper() == "NOTES PONDS"


def test_lens_ends_titles_with_a_full_stop():
    assert read_one("Lens ID,Title,Publication Year\n000-1,Reeds.,2020\n").title.plain == "Reeds"

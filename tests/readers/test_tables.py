"""CSV and TSV, exported and typed."""

import csv
import io
import random
from pathlib import Path

import pytest

from bibsite.dates import Date
from bibsite.scanners import delimited
from support import read, read_one

FIXTURES = Path(__file__).parent / "fixtures"


def fixture(name):
    records, problems = read((FIXTURES / name).read_bytes(), name)
    assert problems == []
    return records


def table(*rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode()


def row(cells):
    cells = {"Title": "Reeds", "Year": "2020"} | cells
    return table(cells.keys(), cells.values())


def names(credits):
    return [credit.name.inverted for credit in credits]


def outline(content):
    records, problems = read(content)
    return [r.title.plain for r in records], [(p.severity, p.place.line) for p in problems]


def test_a_typed_list():
    first, second, third = fixture("typed.csv")
    assert [record.place.line for record in (first, second, third)] == [4, 6, 8]
    assert (first.type, first.container_title, first.number) == ("article-journal", "Pond Letters", "")
    assert (first.custom, first.private) == ((("no.", "1"), ("project", "Ditches")), (("notes", "ask Otis"),))
    assert (second.title.plain, names(second.authors)) == ('Rushes; a "field" guide', ["Brandt, Otis", "Voss, Ida"])
    assert (names(third.authors), third.more_authors, third.status) == (["Quill, S.", "de Marn, T."], True, "in press")


def test_scopus():
    article, paper, preface = fixture("scopus.csv")
    assert names(article.authors) == ["Voss, Ida K.", "Brandt, Otis"]
    assert article.authors[1].affiliations == ("University of the Fens, Ely",)
    assert (article.pages, article.identifier("pmid"), article.open_access) == ("30-41", "900000011", True)
    assert [(grant.funder, grant.number) for grant in article.grants] == [
        ("Pond Research Council", "P-1"),
        ("Pond Research Council", "P-2"),
        ("Reed Trust", ""),
    ]
    assert article.custom == (("cited by", "4"),)
    assert (paper.type, paper.pages, names(paper.authors)) == ("paper-conference", "14", ["Olmedo Varela, Rosa Maria"])
    assert (preface.authors, preface.container_title) == ((), "")


def test_web_of_science_does_not_quote():
    first, second, third = fixture("wos.tsv")
    assert (first.title.plain, second.title.plain) == ('"Still waters and other myths', 'Pipes of 12"')
    assert [credit.affiliations for credit in first.authors] == [
        ("Pond Inst, Leeds, England",),
        ("Univ Fens, Ely, England",),
    ]
    assert (first.issued, third.type) == (Date(2017, 5), "paper-conference")


PRODUCERS = {
    "Google Scholar": (
        {"Authors": "Voss, Ida; ", "Publication": "Pond Letters", "Volume": "7", "Number": "2"},
        {"type": "article-journal", "issue": "2", "container_title": "Pond Letters"},
    ),
    "PubMed": (
        {
            "PMID": "900001",
            "Citation": "Pond Lett. 2020 Feb 3;7(2):113-25. doi: 10.5555/a.",
            "Journal/Book": "Pond Lett",
        },
        {"issued": Date(2020, 2, 3), "volume": "7", "issue": "2", "pages": "113-125"},
    ),
    "Zotero": (
        {"Key": "AB12", "Item Type": "presentation", "Type": "Poster", "Meeting Name": "Pond Days", "Place": "Ely"},
        {"type": "speech", "genre": "Poster", "event_title": "Pond Days", "event_place": "Ely"},
    ),
    "Zotero's extra": (
        {"Key": "AB12", "Item Type": "bookSection", "Extra": "DOI: 10.5555/a\nCitation Key: voss20"},
        {"type": "chapter", "doi": "10.5555/a", "key": "voss20", "custom": ()},
    ),
    "IEEE": (
        {"Start Page": "3", "End Page": "9", "Document Identifier": "IEEE Conferences", "Author Keywords": "a;b"},
        {"type": "paper-conference", "pages": "3-9", "keywords": ("a", "b")},
    ),
    "Dimensions": (
        {"Publication Type": "Proceeding", "Pagination": "3-9", "Open Access": "Closed"},
        {"type": "paper-conference", "pages": "3-9", "open_access": False},
    ),
    "Web of Science in words": (
        {"Publication Type": "J", "Document Type": "Article; Proceedings Paper", "Publication Date": "JUN 8"},
        {"type": "article-journal", "genre": "", "issued": Date(2020, 6, 8)},
    ),
    "Embase": (
        {"Source": "Pond Letters (2020) 7:2 (3-9). Date of Publication: 1 Dec 2020"},
        {"container_title": "Pond Letters", "volume": "7", "issue": "2", "pages": "3-9", "issued": Date(2020, 12, 1)},
    ),
    "OpenAlex": (
        {"authorships.author.display_name": "Ida Voss", "apc_list.value": "9", "cited_by_count": "2", "Project": "P"},
        {"custom": (("cited_by_count", "2"), ("project", "P"))},
    ),
    "a data frame": ({"Volume": "7.0", "DOI": "NA", "Issue": "nan"}, {"volume": "7", "doi": "", "issue": ""}),
    "guarded against Excel": ({"Pages": '="3-9"'}, {"pages": "3-9"}),
    "German": ({"Zeitschrift": "Teichbriefe", "Seiten": "3–9"}, {"container_title": "Teichbriefe", "pages": "3-9"}),
    "a hint in a heading": ({"Pages (from-to)": "3-9"}, {"pages": "3-9"}),
    "a type of one's own": ({"Type": "Outreach"}, {"type": "", "genre": "Outreach"}),
    "remarks": ({"Ida's comments": "weak", "": "redo"}, {"custom": ()}),
    "only whether there is a PDF": ({"PDF": "yes"}, {"links": ()}),
}


@pytest.mark.parametrize(("cells", "expected"), PRODUCERS.values(), ids=list(PRODUCERS))
def test_producers(cells, expected):
    record = read_one(row(cells))
    assert {field: getattr(record, field) for field in expected} == expected


AUTHORS = {
    "PubMed": (
        {"Authors": "Voss IK, Brandt O; Marsh Study Group."},
        ["Voss, I. K.", "Brandt, O.", "Marsh Study Group"],
    ),
    "Embase": ({"Author Names": "Voss I.K., Brandt O."}, ["Voss, I. K.", "Brandt, O."]),
    "bars": ({"Authors": "Ida Voss|Otis Brandt"}, ["Voss, Ida", "Brandt, Otis"]),
    "a printed list": ({"Authors": "['Voss, Ida', 'Brandt, Otis']"}, ["Voss, Ida", "Brandt, Otis"]),
    "a column each": ({"Author 1": "Ida Voss", "Author 2": "Otis Brandt"}, ["Voss, Ida", "Brandt, Otis"]),
    "the first apart": ({"First author": "Ida Voss", "Co-authors": "Otis Brandt"}, ["Voss, Ida", "Brandt, Otis"]),
    "SpringerLink": (
        {"Item Title": "Reeds", "Item DOI": "", "Authors": "Prof. Ida McVossOtis DeBrandtDr. Zoé Möwe"},
        ["McVoss, Ida", "DeBrandt, Otis", "Möwe, Zoé"],
    ),
}


@pytest.mark.parametrize(("cells", "expected"), AUTHORS.values(), ids=list(AUTHORS))
def test_authors(cells, expected):
    assert names(read_one(row(cells)).authors) == expected


ADDRESSES = {
    "IEEE": {"Author Affiliations": "NA; Ely, UK"},
    "Embase": {"Author Addresses": "(Brandt O., o@example.org) Ely, UK"},
    "Dimensions": {"Authors (Raw Affiliation)": "Voss, Ida (); Brandt, Otis (Ely, UK)"},
    "Scopus until 2022": {"Authors with affiliations": "Voss, I.; Brandt, O., Ely, UK"},
    "Web of Science": {"Addresses": "[Brandt, Otis] Ely, UK"},
}


@pytest.mark.parametrize("cells", ADDRESSES.values(), ids=list(ADDRESSES))
def test_addresses(cells):
    record = read_one(row({"Authors": "Voss, Ida; Brandt, Otis"} | cells))
    assert [credit.affiliations for credit in record.authors] == [(), ("Ely, UK",)]


def test_embase_with_a_row_for_each_field():
    text = '"TITLE","Reeds"\n"AUTHOR NAMES","Voss I.","Brandt O."\n"PUBLICATION YEAR","2020"\n\n'
    records, problems = read('"SEARCH QUERY","reeds:ti"\n\n' + text * 2)
    assert problems == []
    assert [(r.place.line, r.title.plain, len(r.authors), r.year) for r in records] == [
        (3, "Reeds", 2, 2020),
        (7, "Reeds", 2, 2020),
    ]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("above", [b"", b"sep=;\n", b"Titles, authors; and more\n\n"])
def test_separators_and_title_rows(separator, above):
    record = read_one(above + table(["AUTHORS", " title "], ["Voss, I; Brandt, O", "A, B; C|D"], separator=separator))
    assert (record.title.plain, len(record.authors)) == ("A, B; C|D", 2)


def test_a_markdown_table():
    assert outline("| Title | Year |\n|:--|--:|\n| Reeds | 2020 |\n") == (["Reeds"], [])


def test_the_publication_title_is_the_title_when_no_other_is():
    record = read_one("Publication title,Authors,Journal\nReeds,Ida Voss,Pond Letters\n")
    assert (record.title.plain, record.container_title) == ("Reeds", "Pond Letters")


def test_a_staff_list_is_no_bibliography():
    records, (problem,) = read("Name,Title,Room\nIda Voss,Professor,12\n", "staff.csv")
    assert (records, problem.kind) == ([], "unrecognised")


def test_a_header_alone_is_an_empty_list():
    assert read("Title,Authors,Year\n") == ([], [])


def test_tables_one_after_another():
    assert outline("Title,Year\nA,2020\nTitle,Year\nB,2020\nYear;Title\n2020;C\n") == (["A", "B", "C"], [])


@pytest.mark.parametrize(
    ("written", "expected", "kinds"),
    [
        ("03/04/2020", Date(2020), ["ambiguous-date"]),
        ("13/04/2020", Date(2020, 4, 13), []),
        ("04/04/2020", Date(2020, 4, 4), []),
        ("03.04.2020", Date(2020, 4, 3), []),
        ("03/04/20", None, ["bad-date"]),
        ("43924", Date(2020, 4, 3), []),
        ("20201", None, ["bad-date"]),
        ("n.d.", None, []),
    ],
)
def test_dates(written, expected, kinds):
    (record,), problems = read(row({"Year": "", "Date": written}))
    assert (record.issued, [problem.kind for problem in problems]) == (expected, kinds)


@pytest.mark.parametrize("written", ["09-Mar", "Mar-09", "03/09/2024"])
def test_pages_that_a_spreadsheet_made_a_date(written):
    (record,), (problem,) = read(row({"Pages": written}))
    assert (record.pages, problem.severity) == ("", "warning")


FAULTS = {
    "a quote that is never closed": ('"B,Voss,2020,', [], "error"),
    "a comma that is not quoted": ("B,Voss, Ida,2020,Pond Letters", [], "error"),
    "no title": (",Voss,2020,Pond Letters", [], "error"),
    "a total": ("Total,2,4040,", [], "warning"),
    "a count": (",,2,", [], "warning"),
    "page text": ("Exported on Monday", [], "warning"),
    "only a title": ("B,,,", ["B"], "warning"),
}


@pytest.mark.parametrize(("line", "kept", "severity"), FAULTS.values(), ids=list(FAULTS))
def test_a_bad_row_costs_only_itself(line, kept, severity):
    text = f'Title,Authors,Year,Journal\nA,Voss,2020,\n{line}\nC,"Voss, Ida",2020,\n'
    assert outline(text) == (["A", *kept, "C"], [(severity, 3)])


def test_quotes_that_were_not_escaped():
    text = 'Title,Authors\n"The "best" or worst, reeds","Voss, I"\n"Smart" reeds,"Voss, I"\n'
    records, _ = read(text)
    assert [record.title.plain for record in records] == ['The "best" or worst, reeds', '"Smart" reeds']


def test_rows_are_what_the_csv_module_wrote():
    dice = random.Random(3)
    for _ in range(200):
        separator = dice.choice(delimited.SEPARATORS)
        rows = [["".join(dice.choices('ab ",;\t|\n', k=dice.randrange(6))) for _ in range(3)] for _ in range(3)]
        text = table(*rows, separator=separator).decode().replace("\r", "")
        assert [found.cells for found in delimited.rows(text, separator)] == [[c.strip() for c in r] for r in rows]


@pytest.mark.parametrize(
    ("first", "last", "private"), [("1", "", ""), ("0", "7", "7"), ("ask Otis", "", "ask Otis"), ("", "7", "7")]
)
def test_a_column_without_a_heading_is_private_unless_it_numbers_the_rows(first, last, private):
    (record,), problems = read(table(["", "Title", "Year", ""], [first, "Reeds", "2020", last]))
    assert (record.title.plain, record.custom, problems) == ("Reeds", (), [])
    assert "".join(value for _, value in record.private) == private

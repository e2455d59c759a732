"""Tagged text: the shared mechanism, then each format and its producers' habits."""

from pathlib import Path

import pytest

from bibsite.dates import Date
from bibsite.identifiers import Identifier
from bibsite.model import Grant, Relation
from bibsite.names import Name
from support import read, read_one

FIXTURES = Path(__file__).parent / "fixtures"


def fixture(name):
    records, problems = read((FIXTURES / name).read_bytes(), name)
    assert problems == []
    return records


def ris(*lines, type="JOUR"):
    tagged = "".join(f"{line[:2]}  - {line[3:]}\n" for line in lines)
    title = "" if any(line.startswith(("TI", "T1", "BT")) for line in lines) else "TI  - Reeds\n"
    return read_one(f"TY  - {type}\n{title}{tagged}ER  - \n".encode())


def names(credits):
    return [credit.name.inverted for credit in credits]


def outline(content):
    records, problems = read(content)
    return [r.title.plain for r in records], [(p.severity, p.place.line) for p in problems]


def test_ris():
    article, paper, thesis = fixture("ris.ris")
    assert [record.place.line for record in (article, paper, thesis)] == [4, 28, 38]
    assert article.title.plain == "Reeds of the far north"
    assert names(article.authors) == ["Möwe, Zoé", "de Marn, Tilde"]
    assert (article.container_title, article.container_short) == ("Pond Letters", "Pond Lett.")
    assert (article.issued, article.volume, article.issue, article.pages) == (Date(2011, 5, 3), "7", "2", "3-9")
    assert (article.doi, article.issns) == ("10.5555/ris.1", ("0378-5955",))
    assert article.abstract.plain == "Reeds bend.\nThey do not break."
    assert article.keywords == ("reeds", "wetlands")
    assert (article.private, article.custom) == ((("n1", "ask Otis for the data"),), ())

    assert paper.title.plain == "Counting Carex from the air" and paper.title.marked
    assert [credit.name for credit in paper.authors] == [
        Name("Brandt", "Otis", suffix="Jr."),
        Name("Moss and Fern Trust", organisation=True),
    ]
    assert (paper.container_title, paper.event_title) == ("Proceedings of the Ninth Pond Symposium", "Pond Symposium")

    assert (thesis.type, thesis.genre, thesis.page_count, thesis.pages) == ("thesis", "PhD thesis", "212", "")
    assert [(credit.name.family, credit.role) for credit in thesis.contributors] == [("Voss", "supervisor")]
    assert (thesis.links, thesis.private) == ((), (("file", "file:///home/quill/silt.pdf"),))


RIS_FIELDS = {
    "a date without a year": (["PY 2011", "DA Jul 3"], "issued", Date(2011, 7, 3)),
    "the year outranks another year's date": (["PY 2011", "DA 2010/12/30/"], "issued", Date(2011)),
    "a season": (["Y1 2011///Spring"], "issued", Date(2011)),
    "the access date alone": (["Y2 2023/02/01"], "issued", None),
    "a word for a date": (["PY in press"], "status", "in press"),
    "a range in SP": (["SP 113-25"], "pages", "113-125"),
    "a range in SP, and EP too": (["SP 3-9", "EP 9"], "pages", "3-9"),
    "an article number twice": (["SP 1042", "EP 1042"], "pages", "1042"),
    "an article number in C7": (["C7 e17"], "pages", "e17"),
    "no pages": (["SP N.PAG", "EP N.PAG"], "pages", ""),
    "a database's short last page": (["DB Ovid", "SP 113", "EP 25"], "pages", "113-125"),
    "JO beside JF": (["JF Pond Letters", "JO Pond Lett."], "container_short", "Pond Lett."),
    "only an abbreviation": (["JA Trials"], "container_title", "Trials"),
    "the issue in M1": (["M1 4"], "issue", "4"),
    "the online date in ET": (["ET 2020/01/03"], "edition", ""),
    "keywords on one line": (["KW reeds;Models, Biological"], "keywords", ("reeds", "Models, Biological")),
    "a wrapped keyword": (["KW far\n   north"], "keywords", ("far north",)),
    "a DOI in M3": (["M3 doi: 10.5555/a"], "doi", "10.5555/a"),
    "a DOI in a second link": (["UR https://example.org/a", "UR https://doi.org/10.5555/a"], "doi", "10.5555/a"),
    "a DOI that a note mentions": (["N1 Comment on doi:10.5555/a"], "doi", ""),
    "a DOI in a link resolver": (["LK https://example.org/?id=doi:10.5555/a"], "doi", ""),
    "Scopus's PMID": (["DB Scopus", "C2 900001"], "identifiers", (Identifier("pmid", "900001"),)),
    "another producer's C2": (["C2 900001"], "identifiers", ()),
    "PubMed's accession number": (["DP NLM", "AN 900001"], "identifiers", (Identifier("pmid", "900001"),)),
    "Embase's accession number": (["DB Embase\nMedline", "AN 900001"], "identifiers", ()),
    "a type of work that overrules": (["M3 Conference Abstract"], "type", "paper-conference"),
    "a type of work that adds nothing": (["M3 Article in Press"], "genre", ""),
    "research notes": (["RN mine"], "private", (("rn", "mine"),)),
    "an unknown tag": (["U5 Ditches"], "custom", (("u5", "Ditches"),)),
}


@pytest.mark.parametrize(("lines", "field", "expected"), RIS_FIELDS.values(), ids=list(RIS_FIELDS))
def test_ris_fields(lines, field, expected):
    assert getattr(ris(*lines), field) == expected


RIS_TYPES = {
    "a book's series": ("BOOK", ["T2 Fen Studies"], "series", "Fen Studies"),
    "a chapter's book": ("CHAP", ["TI Reeds", "BT Wet ground"], "container_title", "Wet ground"),
    "a report's number": ("RPRT", ["SN PI-2020-7"], "number", "PI-2020-7"),
    "a report's ISSN": ("RPRT", ["SN 0378-5955"], "issns", ("0378-5955",)),
    "a report's genre": ("RPRT", ["M3 Field memo"], "genre", "Field memo"),
    "a degree as the volume": ("THES", ["VL PhD"], "genre", "PhD thesis"),
    "a thesis's number": ("THES", ["IS PI-7"], "number", "PI-7"),
    "a program's version": ("COMP", ["ET 1.2"], "version", "1.2"),
    "a talk's meeting": ("SLIDE", ["T2 Pond Days"], "event_title", "Pond Days"),
    "a conference's sponsor": ("CONF", ["A4 Reed Trust"], "translators", ()),
    "a preprint": ("UNPB", ["M3 Preprint"], "type", "article"),
    "a type in words": ("Book Chapter", [], "type", "chapter"),
}


@pytest.mark.parametrize(("type", "lines", "field", "expected"), RIS_TYPES.values(), ids=list(RIS_TYPES))
def test_ris_tags_depend_on_the_type(type, lines, field, expected):
    assert getattr(ris(*lines, type=type), field) == expected


RIS_TITLES = {
    "Ovid's full stop": (["T1 Reeds.", "Y1 1989//"], "Reeds"),
    "Lens's": (["TI Reeds.", "UR https://lens.org/000"], "Reeds"),
    "an abbreviation's": (["T1 Reeds in the U.S.", "Y1 1989//"], "Reeds in the U.S."),
    "the author's own": (["TI Reeds bend."], "Reeds bend."),
    "Pure's subtitle": (["T1 Reeds", "T2 a survey", "PY 2018", "Y1 2018", "M3 Article"], "Reeds: a survey"),
    "a journal after T1": (["T1 Reeds", "T2 Pond Letters", "PY 2018"], "Reeds"),
    "a line that looks like a tag": (["TI Reeds in the\nUK - a survey"], "Reeds in the UK - a survey"),
}


@pytest.mark.parametrize(("lines", "expected"), RIS_TITLES.values(), ids=list(RIS_TITLES))
def test_ris_titles(lines, expected):
    assert ris(*lines).title.plain == expected


def test_ris_names():
    assert names(ris("AU Voss, Ida", "A1 Voss, Ida", "A1 Brandt, Otis").authors) == ["Voss, Ida", "Brandt, Otis"]
    assert names(ris("AU Voss, Ida; Brandt, Otis").authors) == ["Voss, Ida", "Brandt, Otis"]
    assert names(ris("AU Wang, Y.", "AU Wang, Y.").authors) == ["Wang, Y.", "Wang, Y."]
    assert ris("AU Voss, Ida", "AU et al.").more_authors
    assert names(ris("AU Voss, Ida", type="EDBOOK").editors) == ["Voss, Ida"]
    assert names(ris("A2 Series, Ed", "A3 Voss, Ida", type="BOOK").editors) == ["Voss, Ida"]


def test_ris_addresses_go_to_their_authors():
    def places(*lines):
        return [credit.affiliations for credit in ris(*lines).authors]

    assert places("AU Voss, I.", "C1 Leeds", "AU Brandt, O.", "C1 Ely") == [("Leeds",), ("Ely",)]
    assert places("A1 Voss, I.", "A1 Brandt, O.", "M1 (Brandt O., o@example.org) Ely") == [(), ("Ely",)]
    assert places("AU Voss, I.", "AU Brandt, O.", "AD Leeds") == [(), ()]


def test_a_conference_paper_from_pure():
    paper = ris(
        *("T1 Reeds", "PY 2018", "Y1 2018", "M3 Conference contribution", "BT Proceedings of Pond Days"),
        *("T2 Pond Days", "Y2 5 May 2018 through 7 May 2018"),
        type="GEN",
    )
    assert (paper.type, paper.container_title) == ("paper-conference", "Proceedings of Pond Days")
    assert (paper.title.plain, paper.event_title, paper.event_date) == ("Reeds", "Pond Days", Date(2018, 5, 5))


LAYOUTS = {
    "one space": "TY - JOUR\nTI - Reeds\nPY - 2020\nER -\n",
    "indented": "    TY  - JOUR\n    TI  - Reeds\n    PY  - 2020\n    ER  - \n",
    "double spaced": "TY  - JOUR\n\nTI  - Reeds\n\nPY  - 2020\n\nER  - \n\n",
    "from a web page": "TY\xa0 – JOUR\nTI\xa0 – Reeds\nPY\xa0 – 2020\nER\xa0 –\n",
    "in markup": "<pre>TY  - JOUR\nTI  - Reeds\nPY  - 2020\nER  - </pre>\n",
    "no last line end": "TY  - JOUR\nTI  - Reeds\nPY  - 2020\nER  - ",
    "a tag before the type": "ID  - 7\nTY  - JOUR\nTI  - Reeds\nPY  - 2020\nER  - \n",
    "no type": "TI  - Reeds\nPY  - 2020\nER  - \n",
    "numbered": "1.\nTY  - JOUR\nTI  - Reeds\nPY  - 2020\nER  - \nLink to the full text\n",
    "Ovid's own": "<1>\nVN  - Ovid\nUI  - 1\nTI  - Reeds\nYR  - 2020\n\n",
    "Refer": "%A Ida Voss\n%T Reeds\n%D 2020\n\n",
    "EndNote without blank lines": "%0 Book\n%T Reeds\n%D 2020\n",
    "EndNote without a last line end": "%0 Book\n%T Reeds\n%D 2020",
    "ERIC": "OWN - ERIC\nTI  - Reeds\nDP  - 2020\n",
    "MEDLINE without a PMID": "TI  - Reeds.\nFAU - Voss, Ida\nDP  - 2020\n\n",
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=list(LAYOUTS))
def test_layouts(text):
    records, problems = read((text * 3).encode())
    assert ([(record.title.plain, record.year) for record in records], problems) == ([("Reeds", 2020)] * 3, [])


def test_a_missing_last_line_keeps_the_record():
    assert outline("TY  - JOUR\nTI  - A\n\nTY  - JOUR\nTI  - B\n") == (["A", "B"], [("warning", 1), ("warning", 4)])


def test_a_download_that_stops_in_a_record_loses_only_that():
    assert outline("TY  - JOUR\nTI  - A\nER  -\nTY  - JOUR\nTI  - Sedges of th") == (["A"], [("error", 4)])
    assert outline("PT J\nTI A\nER\n\nPT J\nAU Voss, I\n") == (["A"], [("error", 5)])


def test_two_records_that_ran_together_are_reported():
    assert outline("TY  - JOUR\nTI  - A\nTI  - B\nER  -\n") == (["A"], [("warning", 1)])


def test_a_note_may_quote_another_format():
    record = ris("N1 from PubMed:\nPMID- 900001\n@article{k, title = {Sedges}}", "PY 2020")
    assert record.year == 2020


def test_limits():
    for line in ("AB  - " + "a" * 2**20 + "a\n", "AU  - Voss, Ida\n" * 20_001):
        assert outline(f"TY  - JOUR\nTI  - A\n{line}ER  -\nTY  - JOUR\nTI  - B\nER  -\n") == (["B"], [("error", 1)])


def test_medline():
    article, old, chapter = fixture("medline.nbib")
    assert article.title.plain == "Marsh fever among reed cutters: a cohort study"
    assert (article.type, article.issued, article.pages) == ("article-journal", Date(2020, 2, 14), "113-125")
    assert names(article.authors) == ["Voss, Ida K.", "Möwe, Zoé", "Marsh Health Study"]
    assert (article.authors[0].orcid, article.authors[0].affiliations) == (
        "0000-0002-1825-0097",
        ("Pond Institute, Leeds, UK.",),
    )
    assert [found.key for found in article.identifiers] == [
        "doi:10.5555/medline.1",
        "pmid:900000001",
        "pmcid:PMC90000001",
    ]
    assert article.relations == (Relation("haspreprint", Identifier("doi", "10.5555/medline.preprint")),)
    assert article.grants == (Grant(funder="Pond Research Council", number="PR/17/1"),)
    assert (article.keywords, article.publisher_place) == (("reed cutting", "Fever"), "")

    assert (old.title.plain, old.original_title.plain) == ("Leeches of the lower Rhine", "Egel des Niederrheins")
    assert names(old.authors) == ["de Marn, T. J. K. L.", "Brandt, O., Jr"]
    assert old.authors[0].affiliations == ("Egelinstitut, Kleve.",)

    assert (chapter.type, chapter.container_title) == ("chapter", "Handbook of wet work")
    assert (names(chapter.authors), names(chapter.editors)) == (["Quill, Sandrine"], ["Voss, Ida"])


def test_endnote():
    article, paper, book = fixture("endnote.enw")
    assert names(article.authors) == ["Möwe, Zoé", "Fens, Marshes and Bogs Office"]
    assert (article.issued, article.doi, article.keywords) == (
        Date(2015, 7, 3),
        "10.5555/enw.1",
        ("herons", "twilight"),
    )
    assert (article.abstract.plain, article.private) == ("Herons wait.\nFish do not.", (("%z", "lent to Otis"),))
    assert (paper.type, paper.title.plain, paper.keywords) == (
        "paper-conference",
        "Dredging by hand",
        ("dredging", "silt"),
    )
    assert (book.title.plain, book.series, book.page_count) == ("Wet ground: a reader", "Fen Studies", "327")
    assert (book.authors, names(book.editors)) == ((), ["Voss, Ida"])


def test_web_of_science():
    article, chapter, editorial = fixture("wos.txt")
    assert (article.type, article.title.plain) == ("article-journal", "Peat depth and the UK water table")
    voss, brandt, survey = article.authors
    assert (voss.orcid, voss.affiliations) == ("0000-0002-1825-0097", ("Pond Inst, Leeds, England",))
    assert (brandt.orcid, brandt.marks, len(brandt.affiliations)) == ("", ("corresponding",), 2)
    assert survey.name == Name("Marsh Survey", organisation=True)
    assert (article.issued, article.pages, article.keywords) == (Date(2004, 6, 8), "5-21", ("peat", "water table"))
    assert [found.key for found in article.identifiers] == ["doi:10.5555/wos.1", "wos:000900000000001"]
    assert [grant.number for grant in article.grants] == ["P-1", "P-2", ""]
    assert article.private == (("em", "otis@example.org"),)
    assert (chapter.type, chapter.doi, names(chapter.editors)) == ("chapter", "", ["de Marn, T."])
    assert (editorial.authors, editorial.issued, editorial.pages) == ((), Date(2024, 3), "e1042")


def test_an_orcid_id_that_fits_two_authors_goes_to_neither():
    record = read_one("PT J\nAF Wang, Yi\n   Wang, Yun\nTI Reeds\nOI Wang, Y/0000-0002-1825-0097\nER\n")
    assert [credit.orcid for credit in record.authors] == ["", ""]


def test_web_of_science_with_no_records():
    assert read("FN Clarivate Analytics Web of Science\nVR 1.0\nEF\n") == ([], [])


def test_refworks():
    article, chapter, thesis = fixture("refworks.txt")
    assert (article.issued, article.pages, article.doi) == (Date(2016, 3, 2), "41-50", "10.5555/refworks.1")
    assert (names(article.authors), article.private) == (["Voss, Ida", "Möwe, Zoé"], (("no", "borrowed from Otis"),))
    assert (chapter.type, chapter.container_title, thesis.type) == ("chapter", "Waterworks of the Fens", "thesis")

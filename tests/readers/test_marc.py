"""MARC 21 in each layout and dialect."""

from pathlib import Path

import pytest

from bibsite import load
from bibsite.dates import Date
from bibsite.identifiers import Identifier
from bibsite.model import Grant, Link, Relation, Unit
from support import read, read_one, write

FIXTURES = Path(__file__).parent / "fixtures"
BOOK = "LDR   00000nam a2200000 a 4500"


def fixture(name):
    records, problems = read((FIXTURES / name).read_bytes(), name)
    assert problems == []
    return records


def invenio(*fields, number=1):
    return "".join(f"{number:09} {field}\n" for field in fields)


def aleph(*fields):
    return "".join(f"000000001 {field[:5]} L {field[6:]}\n" for field in fields)


def binary(*fields, encoding=b"a"):
    """One record from (tag, content) pairs, in which "$" stands for the subfield delimiter."""
    directory = body = b""
    for tag, content in fields:
        content = content.replace(b"$", b"\x1f") + b"\x1e"
        directory += b"%s%04d%05d" % (tag, len(content), len(body))
        body += content
    base = 25 + len(directory)
    return b"%05dnam %s22%05d a 4500%s\x1e%s\x1d" % (base + len(body) + 1, encoding, base, directory, body)


def named(credits):
    return [str(credit.name) for credit in credits]


def test_join2_poster():
    poster = fixture("marc-invenio.txt")[0]
    assert (poster.type, poster.genre, poster.key, poster.number) == ("speech", "Poster", "4201", "PI-2022-00017")
    assert named(poster.authors) == ["Ida Voss", "Otis Brandt", "Tilde de Marn"]
    voss, brandt, marn = poster.authors
    assert (voss.ids, voss.affiliations, voss.marks) == (("P:(DE-Pond1)1001",), ("Pond Institute",), ("corresponding",))
    assert brandt.orcid == "0000-0002-1825-0097"
    assert (marn.ids, marn.affiliations) == ((), ())
    assert (poster.event_title, poster.event_place) == ("3rd Wetland Workshop", "Tartu, Estonia")
    assert poster.event_date == Date(2022, 9, 28, until=(2022, 9, 30))
    assert (poster.year, poster.reporting_year, poster.language) == (2022, 2023, "en")
    assert poster.grants == (Grant("Wetlands in change", number="W-12", id="G:(DE-Pond1)W-12"),)
    assert poster.units == (Unit("Marsh Ecology Group", "MEG", "I:(DE-Pond1)MEG-2009"),)
    assert (poster.handle, poster.identifier("oai")) == ("20.500.99999/4201", "oai:repo.example.org:4201")
    assert poster.links == (Link("pdf", "https://repo.example.org/record/4201/files/land-cover.pdf"),)
    assert (poster.url, poster.open_access) == ("https://repo.example.org/record/4201", True)
    assert poster.licence.name == "Creative Commons Attribution CC BY 4.0"
    assert "ida@" not in repr(poster)


def test_join2_article_and_chapter():
    _, article, chapter = fixture("marc-invenio.txt")
    assert (article.type, article.title.plain, article.doi) == ("article-journal", "Sedges: a survey", "10.5555/sedges")
    assert (article.container_title, article.volume, article.issue, article.pages) == ("Pond Letters", "7", "2", "3-9")
    assert (article.issns, article.number, article.place.line) == (("0378-5955",), "", 26)
    assert article.custom == (("report-number", "PI-2020-00003"),)
    assert (chapter.type, chapter.container_title, chapter.pages) == ("chapter", "A handbook of banks", "41-58")
    assert (named(chapter.authors), named(chapter.editors)) == (["Sandrine Quill"], ["Otis Brandt"])
    assert (chapter.doi, chapter.relations) == ("", (Relation("ispartof", Identifier("doi", "10.5555/handbook")),))


def test_aleph():
    book, edited, thesis = fixture("marc-aleph.seq")
    assert (book.type, book.key, book.title.plain) == ("book", "7", "Reeds of the north: a field guide")
    assert (named(book.authors), named(book.translators)) == (["Ida K. Voss"], ["Otis Brandt"])
    assert (book.publisher_place, book.publisher, book.issued) == ("Leeds", "Pond Press", Date(1998))
    assert (book.edition, book.page_count, book.series, book.series_number) == ("2nd ed.", "210", "Pond guides", "4")
    assert (book.original_title.plain, book.isbns) == ("Schilf des Nordens", ("0306406152",))
    assert (book.abstract.plain, book.keywords) == ("Every reed of the northern lakes.", ("Reeds – Scandinavia",))
    assert (edited.authors, named(edited.editors), edited.year) == ((), ["Tilde de Marn"], 2005)
    assert (thesis.genre, thesis.publisher, thesis.publisher_place) == ("PhD thesis", "University of the Fens", "")


def test_marcmaker():
    book, article, chapter = fixture("marc-maker.mrk")
    assert (book.title.plain, named(book.authors), book.language) == ("Ponds for $5", ["Renée Carré"], "fr")
    assert (article.type, article.title.plain) == ("article-journal", "Why do rushes lean? a reply")
    assert (article.container_title, article.volume, article.issue, article.pages) == ("Pond Letters", "7", "2", "3-9")
    assert (article.issued, article.place.line) == (Date(2020, 3), 8)
    assert (chapter.type, chapter.title.plain) == ("chapter", "Mosses. Part 2, The lower bank")
    assert (chapter.publisher, chapter.year, chapter.pages) == ("Pond Press", 2019, "41-58")


def test_cds_zenodo_and_inspire():
    article, data, thesis = fixture("marcxml.xml")
    assert (article.type, article.issued, article.container_title) == ("article-journal", Date(2019), "Pond Res. Lett.")
    assert (article.identifiers, article.arxiv) == ((Identifier("doi", "10.5555/ripples"),), "1901.00001")
    assert (named(article.authors), article.pages) == (["I. Voss", "Heron Collaboration"], "93-101")
    assert (data.type, data.identifiers) == ("dataset", (Identifier("doi", "10.5555/zenodo.52"),))
    assert data.relations == (Relation("isversionof", Identifier("doi", "10.5555/zenodo.50")),)
    assert (data.keywords, data.abstract.plain, data.container_title) == (("herons",), "Ten years of Ardea.", "")
    assert (data.authors[0].orcid, data.contributors[0].role) == ("0000-0001-5109-3700", "supervisor")
    assert (thesis.genre, thesis.publisher, named(thesis.contributors)) == ("PhD thesis", "Fens U.", ["Ida Voss"])


@pytest.mark.parametrize(
    "abstract",
    [
        "So $$E = mc^2$$ holds.",
        "So $$a + b$$ holds.",
        "$$x^2$$ grows.",
        "So $$b$$and $$c$$ hold.",
        "Of $^{12}$$a$ too.",
    ],
)
def test_tex_is_no_subfield(abstract):
    record = read_one(invenio("245__ $$aReeds", f"520__ $$a{abstract}$$9arXiv"))
    assert record.abstract.plain.replace("$", "") == abstract.replace("$", "")


def test_a_formula_may_end_a_subfield():
    assert read_one(invenio("245__ $$aDecay of $B$$$ba survey")).title.plain == "Decay of $B$: a survey"


@pytest.mark.parametrize(
    ("subfields", "title"),
    [
        ("$$aReeds$$h[electronic resource] :$$ba guide.", "Reeds: a guide"),
        ("$$aReeds =$$bSchilf /$$cIda Voss.", "Reeds"),
        ("$$a<<Die>> Moore", "Die Moore"),
        ("$$aPonds of the U.S.A.", "Ponds of the U.S.A."),
        ("$$aAnd then...", "And then..."),
        ("$$aProgramming in C.", "Programming in C"),
        ("$$aReeds : a guide /", "Reeds: a guide"),
    ],
)
def test_title_punctuation(subfields, title):
    assert read_one(aleph(BOOK, f"24510 {subfields}")).title.plain == title


@pytest.mark.parametrize(
    ("statement", "added", "field"),
    [
        ("Ida Voss and Otis Brandt.", "", "authors"),
        ("edited and with an introduction by Otis Brandt.", "", "editors"),
        ("Otis Brandt, editor.", "", "editors"),
        ("Otis Brandt (Hrsg.)", "", "editors"),
        ("edited by Tilde de Marn ... [et al.].", "", "editors"),
        ("Ida Voss ; aus dem Englischen von Otis Brandt", "", "translators"),
        ("by Ida Voss, with a foreword by Otis Brandt.", "", "contributors"),
        ("Otis Brandt.", "$$eHerausgeber/in", "editors"),
        ("Otis Brandt.", "$$4edt", "editors"),
        ("Otis Brandt.", "$$4http://id.loc.gov/vocabulary/relators/trl", "translators"),
        ("Otis Brandt.", "$$ejoint author.", "authors"),
        ("Otis Brandt.", "$$eauthor of introduction.", "contributors"),
        ("Ida Voss.", "$$tCollected ponds.", None),
        ("Ida Voss.", "$$eformer owner.", None),
    ],
)
def test_roles(statement, added, field):
    record = read_one(aleph(BOOK, f"24510 $$aReeds /$$c{statement}", f"7001  $$aBrandt, Otis,{added}"))
    found = [name for name in ("authors", "editors", "translators", "contributors") if getattr(record, name)]
    assert found == ([field] if field else [])


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("c.1998.", Date(1998)),
        ("[ca. 1998]", Date(1998, circa=True)),
        ("1419 [1998]", Date(1998)),
        ("[n.d.]", Date(1998)),
    ],
)
def test_catalogue_dates(written, date):
    assert read_one(aleph(BOOK, "008   980101s1998", "24510 $$aReeds", f"260   $$c{written}")).issued == date


@pytest.mark.parametrize(
    "content",
    [
        invenio("001__ 1", "245__ $$aGone", "980__ $$cDELETED"),
        invenio("001__ 1", "1001_ $$aVoss, Ida", "4001_ $$aVoß, Ida"),
        aleph("LDR   00000dam a2200000 a 4500", "24510 $$aGone"),
        aleph("LDR   00000nz  a2200000n  4500", "1001  $$aVoss, Ida"),
        aleph(BOOK, "DEL   $$aY", "24510 $$aGone"),
    ],
)
def test_deleted_and_authority_records_are_no_works(content):
    assert read(content) == ([], [])


def test_other_works_dois_are_not_the_records():
    fields = ("245__ $$aReeds", "7870_ $$iIsSupplementTo$$o10.5555/a", "8564_ $$uhttps://doi.org/10.5555/b")
    record = read_one(invenio(*fields, "0247_ $$2DOI$$a10.5555/c$$qErratum"))
    assert (record.identifiers, record.relations) == ((), (Relation("issupplementto", Identifier("doi", "10.5555/a")),))


def test_records_that_share_a_number_or_have_none_stay_apart():
    one = ("001__ 1", "1001_ $$aVoss, Ida", "245__ $$aReeds")
    two = ("001__ 1", "1001_ $$aBrandt, Otis", "245__ $$aSedges")
    for content in (invenio(*one, *two), "\n".join((*one, *two)), invenio(*one[1:]) + "\n" + invenio(*two[1:])):
        records, _ = read(content)
        assert [(r.title.plain, named(r.authors)) for r in records] == [
            ("Reeds", ["Ida Voss"]),
            ("Sedges", ["Otis Brandt"]),
        ]


def test_wrapped_lines_are_joined_and_page_text_is_not():
    record = read_one(
        f"MARC export\n{invenio('245__ $$aReeds of')}the north\n{invenio('520__ $$aThey grow.')}Imprint\n"
    )
    assert (record.title.plain, record.abstract.plain, record.place.line) == ("Reeds of the north", "They grow.", 2)


def test_a_damaged_line_is_named():
    records, (problem,) = read(invenio("245__ $$aReeds", "7#01_ $$aVoss, Ida", "260__ $$c2020"))
    assert (records[0].year, problem.place.line, problem.severity) == (2020, 2, "warning")
    records, (problem,) = read(invenio("245__ $$aReeds") + "000000002 00")
    assert (len(records), problem.place.line, problem.severity) == (1, 2, "error")


def test_unimarc_is_refused_by_name():
    records, (problem,) = read(binary((b"100", b"  $a19980101d1998"), (b"200", b"1 $aRoseaux")))
    assert records == [] and "UNIMARC" in problem.message


def test_binary():
    records = fixture("marc-binary.mrc")
    assert [(record.place.line, record.year) for record in records] == [(1, 2001), (2, 2002), (3, 2003)]
    assert (named(records[0].authors), records[1].title.plain) == (["Ida Voß"], "Sedges of Jõgeva")


@pytest.mark.parametrize(
    "data",
    [
        binary((b"245", b"10$aS\xe8umpfe"), (b"260", b"  $c1998"), encoding=b" "),
        binary((b"245", "10$aSümpfe".encode()), (b"260", b"  $c1998"), encoding=b" "),
        binary((b"245", "10$aSümpfe".encode("cp1252")), (b"260", b"  $c1998")),
        binary((b"245", "10$aSümpfe".encode()), (b"260", b"  $c1998")).decode("latin-1").encode(),
        binary((b"245", b"10$aSumpfe"), (b"260", b"  $c1998")).replace(b"Su", "Sü".encode()),
    ],
    ids=["MARC-8", "UTF-8 called MARC-8", "Windows called UTF-8", "encoded twice", "wrong lengths"],
)
def test_binary_encodings(data):
    (record,), problems = read(data)
    assert (record.title.plain, record.year) == ("Sümpfe", 1998)
    assert [problem.kind for problem in problems] == (["guessed-encoding"] if b"\xfc" in data else [])


def test_marc8_changes_script_by_escapes():
    assert read_one(binary((b"245", b"10$aH\x1bb2\x1bsO"), encoding=b" ")).title.plain == "H₂O"


def test_a_broken_binary_record_costs_only_itself():
    first, second, third = (binary((b"245", b"10$a" + title), (b"260", b"  $c1998")) for title in (b"A", b"B", b"C"))
    for broken in (second[:-6], second[10:]):
        records, (problem,) = read(first + b"\r\n" + broken + third)
        assert ([record.title.plain for record in records], problem.place.line) == (["A", "C"], 2)


@pytest.mark.parametrize("name", ["marc-invenio.txt", "marc-aleph.seq", "marc-maker.mrk"])
def test_hard_spaces_from_a_web_page(name):
    first, rest = (FIXTURES / name).read_text(encoding="utf-8").split("\n", 1)
    assert read(first + "\n" + rest.replace(" ", "\xa0"), name) == (fixture(name), [])


def test_names_and_titles_in_other_scripts():
    record = read_one(
        aleph(
            BOOK,
            "1001  $$6880-01$$aLin, Wei,$$eauthor.",
            "24510 $$6880-02$$aLu wei :$$byan jiu /$$cLin Wei.",
            "7001  $$aVoss, Ida.",
            "7001  $$6880-03$$aNūr, Salmá.",
            "8801  $$6700-03/(3/r$$a\u200fنور، سلمى.",
            "8801  $$6100-01/$1$$a林伟，$$eauthor.",
            "88010 $$6245-02/$1$$a芦苇：$$b研究 ／$$c林伟.",
        )
    )
    assert (record.title.plain, record.original_title.plain) == ("Lu wei: yan jiu", "芦苇: 研究")
    assert [[name.inverted for name in (credit.name, *credit.spellings)] for credit in record.authors] == [
        ["Lin, Wei", "林伟"],
        ["Voss, Ida"],
        ["Nūr, Salmá", "نور, سلمى"],
    ]


def test_an_880_with_no_partner_stands_in_its_place():
    record = read_one(aleph(BOOK, "8801  $$6100-00$$aКамышова, Ида.", "88010 $$6245-00$$aПруды.", "88010 $$aLost"))
    assert (record.title.plain, record.authors[0].name.inverted) == ("Пруды", "Камышова, Ида")


def test_a_name_in_another_script_outlasts_merging_and_is_one_persons(tmp_path):
    catalogued = aleph(
        BOOK,
        "0247  $$a10.5555/reeds$$2doi",
        "1001  $$6880-01$$aVoss, Ida.",
        "24510 $$aReeds.",
        "8801  $$6100-01$$aФосс, Ида.",
    )
    typed = "@book{a, title = {Reeds}, author = {Voss, I.}, doi = {10.5555/reeds}}"
    write(tmp_path, {"records/a.seq": catalogued, "records/a.bib": typed})
    (person,) = load(tmp_path).persons
    assert (str(person.name), "Ида Фосс" in map(str, person.spellings)) == ("Ida Voss", True)


def test_a_contributor_keeps_the_name_in_another_script():
    lines = [
        "=LDR  00000nam a2200000 a 4500",
        "=245  10$aReeds",
        "=700  1\\$6880-01$aLin, Wei$4ill",
        "=880  1\\$6700-01$a林苇",
    ]
    (illustrator,) = read_one("\n".join(lines) + "\n").contributors
    assert (illustrator.role, [str(name) for name in illustrator.spellings]) == ("illustrator", ["林苇"])

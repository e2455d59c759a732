"""What each XML format says."""

from pathlib import Path

import pytest

from bibsite.dates import Date
from bibsite.identifiers import Identifier
from bibsite.model import Grant, Licence, Link, Relation, Unit
from bibsite.text import ITALIC, SUBSCRIPT
from support import read, read_one

FIXTURES = Path(__file__).parent / "fixtures"


def fixture(name):
    records, problems = read((FIXTURES / name).read_bytes(), name)
    assert problems == []
    return records


def named(credits):
    return [str(credit.name) for credit in credits]


def where(record):
    return record.container_title, record.volume, record.issue, record.pages


def test_datacite():
    article, poster, data = fixture("datacite-oai.xml")
    assert (article.type, article.title.plain, article.issued) == (
        "article-journal",
        "Reeds: a survey",
        Date(2020, 3, 4),
    )
    assert (named(article.authors), named(article.translators)) == (["Ida Voß", "Moss Trust, Leeds"], ["Otis Brandt"])
    assert (article.authors[0].orcid, article.authors[0].affiliations) == ("0000-0002-1825-0097", ("Pond Institute",))
    assert (where(article), article.issns) == (("Pond Letters", "7", "2", "3-9"), ("0378-5955",))
    assert (article.abstract.plain, article.contributors) == ("They grow tall.", ())
    assert article.grants == (Grant("Wetlands", "Fen Fund", "W-12", "https://fund.example.org/12"),)
    assert article.licence == Licence("CC BY 4.0", "https://creativecommons.org/licenses/by/4.0/")
    assert (poster.genre, poster.publisher, poster.doi) == ("Poster", "", "10.5555/herons.2")
    assert poster.grants == (Grant(funder="European Commission", number="100200"),)
    assert poster.relations == (Relation("isversionof", Identifier("doi", "10.5555/herons")),)
    assert (data.type, data.version, data.identifier("oai")) == ("dataset", "2", "oai:repo.example.org:3")


def test_habits_of_datacites_depositors():
    record = read_one("""
        <resource><creators><creator><creatorName>Voss, Ida</creatorName><affiliation>Fens</affiliation>
        <creatorName>Brandt, Otis</creatorName></creator></creators><titles><title>Reeds</title></titles>
        <identifier identifierType="DOI">10.5555/data</identifier><alternateIdentifiers>
        <alternateIdentifier alternateIdentifierType="DOI">10.5555/paper</alternateIdentifier></alternateIdentifiers>
        <subjects><subject>reeds</subject><subject>FOS: Biological sciences</subject></subjects>
        <descriptions><description descriptionType="SeriesInformation">Pond Letters, 7(2), 3-9</description>
        </descriptions></resource>""")
    assert [(str(c.name), c.affiliations) for c in record.authors] == [("Ida Voss", ("Fens",)), ("Otis Brandt", ())]
    assert (where(record), record.abstract.plain) == (("Pond Letters", "7", "2", "3-9"), "")
    assert (record.identifiers, record.keywords) == ((Identifier("doi", "10.5555/data"),), ("reeds",))


def test_openaire():
    record = read_one("""
        <oaire:resource><datacite:titles><datacite:title>Reeds</datacite:title></datacite:titles>
        <datacite:identifier identifierType="HANDLE">20.500.99999/1</datacite:identifier>
        <datacite:dates><datacite:date dateType="Issued">2020-03</datacite:date></datacite:dates>
        <oaire:resourceType resourceTypeGeneral="literature">journal article</oaire:resourceType>
        <dc:description>They grow.</dc:description><oaire:citationTitle>Pond Letters</oaire:citationTitle>
        <oaire:citationVolume>7</oaire:citationVolume></oaire:resource>""")
    assert (record.type, record.handle, record.issued) == ("article-journal", "20.500.99999/1", Date(2020, 3))
    assert (where(record), record.abstract.plain) == (("Pond Letters", "7", "", ""), "They grow.")


def test_dublin_core():
    article, thesis, chapter = fixture("dublin-core.xml")
    assert (named(article.authors), article.contributors) == (["Ida Voß", "Otis Brandt"], ())
    assert (article.issued, article.abstract.plain, article.doi) == (Date(2020, 3), "They grow.", "10.5555/reeds")
    assert (where(article), article.issns) == (("Pond Letters", "7", "2", "3-9"), ("0378-5955",))
    assert (article.grants, article.open_access) == ((Grant("Wetlands in change", "EC", "100200"),), True)
    assert (thesis.title.plain, thesis.genre, thesis.year) == ("Peat and time", "PhD thesis", 2017)
    assert (named(thesis.authors), thesis.contributors[0].role) == (["Sandrine Quill"], "supervisor")
    assert (thesis.handle, thesis.publisher) == ("20.500.99999/2", "University of the Fens")
    assert (thesis.units, thesis.keywords) == ((Unit("Marsh Ecology"),), ("Peat",))
    assert "clerk" not in repr(thesis)
    assert (len(chapter.authors), chapter.year, chapter.container_title) == (3, 2019, "A handbook of banks")
    assert (chapter.links, chapter.isbns) == ((Link("pdf", "https://repo.example.org/3/mosses.pdf"),), ("0306406152",))


@pytest.mark.parametrize(
    "content",
    [
        """<dublin_core><dcvalue element="title" qualifier="none">Reeds</dcvalue>
        <dcvalue element="contributor" qualifier="author">Voss, Ida</dcvalue></dublin_core>""",
        """<metadata><element name="dc"><element name="title"><element name="en"><field name="value">Reeds</field>
        </element></element><element name="contributor"><element name="author"><element name="none">
        <field name="value">Voss, Ida</field><field name="confidence">-1</field></element></element></element>
        </element></metadata>""",
        "<metadata><dc:title>Reeds</dc:title><dc:creator>Voss, Ida</dc:creator></metadata>",
        "<srw_dc:dc><title>Reeds /</title><creator>Voss, Ida, 1950- author.</creator></srw_dc:dc>",
        "<dc><title>Reeds</title><creator>Voss, Ida [Verfasser]</creator><creator>n/a, n/a</creator></dc>",
        """<rdf:RDF><rdf:Description rdf:about="#1"><dc:title>Reeds</dc:title>
        <dc:creator><rdf:Seq><rdf:li>Ida Voss</rdf:li></rdf:Seq></dc:creator></rdf:Description></rdf:RDF>""",
    ],
    ids=["DSpace archive", "DSpace xoai", "any root", "catalogue", "bracketed role", "RDF"],
)
def test_forms_of_dublin_core(content):
    record = read_one(content)
    assert (record.title.plain, named(record.authors)) == ("Reeds", ["Ida Voss"])


def test_mods():
    article, paper, thesis = fixture("mods.xml")
    assert (article.type, article.title.plain, article.key) == ("article-journal", "The reeds: a survey", "voss2020")
    assert (named(article.authors), article.authors[0].orcid) == (["Ida K. Voß"], "0000-0002-1825-0097")
    assert (where(article), article.issued) == (("Pond Letters", "7", "2", "3-9"), Date(2020, 3))
    assert (article.note.plain, article.private) == ("", (("notes", "Ask Otis about this one"),))
    assert (paper.type, named(paper.authors), named(paper.editors)) == (
        "paper-conference",
        ["Otis Brandt"],
        ["Sandrine Quill"],
    )
    assert (paper.doi, paper.year, paper.publisher, paper.publisher_place) == ("", 2018, "Pond Press", "Leeds")
    assert (paper.series, paper.series_number) == ("Pond Notes", "4")
    assert (thesis.type, named(thesis.authors), thesis.handle) == ("thesis", ["Sandrine Quill"], "20.500.99999/2")
    assert (thesis.units, named(thesis.contributors)) == ((Unit("Marsh Ecology"),), ["Ida Voß"])


def test_endnote():
    article, chapter, book = fixture("endnote.xml")
    assert (article.title.marked, article.issued) == ("Stands of " + ITALIC.around("Phragmites"), Date(2020, 3, 4))
    assert [credit.name.organisation for credit in article.authors] == [False, True]
    assert (where(article), article.issns) == (("Pond Letters", "7", "2", "3-9"), ("0378-5955", "1878-5891"))
    assert (article.doi, article.links, dict(article.private)["notes"]) == ("10.5555/stands", (), "Ask Otis")
    assert (chapter.type, chapter.container_title, named(chapter.editors)) == (
        "chapter",
        book.title.plain,
        ["Otis Brandt"],
    )
    assert (book.type, book.key, book.authors, named(book.editors)) == ("book", "brandt2019", (), ["Otis Brandt"])


def test_pubmed():
    article, translated, chapter = fixture("pubmed.xml")
    assert article.title.marked == f"CO{SUBSCRIPT.around('2')} in stands of {ITALIC.around('Phragmites')}"
    assert (named(article.authors), article.more_authors) == (["Ida K. Voß", "Heron Watch"], True)
    assert (article.authors[0].marks, article.authors[0].orcid) == (("*",), "0000-0002-1825-0097")
    assert (where(article), article.issued) == (("Pond letters", "7", "2", "113-125"), Date(2020, 3))
    assert article.abstract.plain == "AIM: To count.\nRESULTS: Many (p < 0.05)."
    assert {found.value for found in article.identifiers} == {"10.5555/co2", "99000001", "PMC9900001"}
    assert article.grants == (Grant(funder="Fen Fund", number="W-12"),)
    assert "ida@" not in repr(article)
    assert (translated.title.plain, translated.original_title.plain) == ("Counting herons", "Reiher zählen")
    assert (translated.doi, translated.year, named(translated.authors)) == ("", 1998, ["O. T. Brandt"])
    assert (chapter.type, named(chapter.authors), named(chapter.editors)) == (
        "chapter",
        ["Sandrine Quill"],
        ["Otis Brandt"],
    )


def test_dblp():
    paper, preprint, thesis = fixture("dblp-person.xml")
    assert (paper.title.plain, named(paper.authors)) == ("Counting k Reeds", ["Ida Voß", "Wen Reed"])
    assert (paper.authors[0].orcid, paper.authors[0].ids) == ("0000-0002-1825-0097", ("dblp:00/1",))
    assert (paper.doi, paper.identifier("dblp")) == ("10.5555/978-0-00-000000-2_3", "conf/pond/VossW20")
    assert (preprint.type, preprint.identifier("arxiv")) == ("article", "1901.00001")
    assert (thesis.genre, thesis.publisher, thesis.page_count) == ("PhD thesis", "University of the Fens", "210")


def test_dblp_dump_and_search():
    paper = read_one("""
        <dblp><www key="homepages/00/1"><author>Ida Voss</author><title>Home Page</title></www>
        <article key="journals/pond/V20"><title>Reeds.</title><ee>http://dx.doi.org/10.5555/book 3</ee></article>
        </dblp>""")
    assert paper.doi == "10.5555/book_3"
    hit = read_one("""
        <result><query>reeds</query><hits><hit><info><authors><author pid="00/1">Ida Voss</author></authors>
        <title>Reeds.</title><type>Journal Articles</type><key>journals/pond/V20</key></info></hit></hits></result>""")
    assert (hit.type, hit.title.plain, hit.authors[0].ids) == ("article-journal", "Reeds", ("dblp:00/1",))


def test_arxiv():
    new, old, _ = fixture("arxiv-atom.xml")
    assert (new.type, new.title.plain, new.issued) == ("article", "Ripples in $n$ ponds, ab initio", Date(2019, 1, 3))
    assert (new.abstract.plain, new.keywords) == (
        "Half (50%) of them ripple.\nThe rest do not.",
        ("physics.flu-dyn", "math.AP"),
    )
    assert new.identifiers == (Identifier("arxiv", "1901.00001"),)
    assert new.relations == (Relation("ispreprintof", Identifier("doi", "10.5555/ripples")),)
    assert (old.arxiv, named(old.authors)) == ("hep-th/9901001", ["Heron Collaboration", "O. Brandt"])


def test_arxivs_own_format():
    record = read_one("""
        <record><header><identifier>oai:arXiv.org:1901.00001</identifier></header><metadata><arXiv><id>1901.00001</id>
        <created>2019-01-03</created><authors><author><keyname>de Marn</keyname><forenames>Tilde</forenames></author>
        </authors><title>Reeds</title><categories>math.AP cs.CV</categories></arXiv></metadata></record>""")
    assert (record.arxiv, named(record.authors), record.keywords) == (
        "1901.00001",
        ["Tilde de Marn"],
        ("math.AP", "cs.CV"),
    )


def test_zotero_rdf():
    article, chapter, thesis = fixture("zotero.rdf")
    assert (article.type, named(article.authors), article.issued) == (
        "article-journal",
        ["Ida Voß", "Moss Trust"],
        Date(2020, 3, 4),
    )
    assert (where(article), article.doi) == (("Pond Letters", "7", "2", "3-9"), "10.5555/reeds")
    assert (article.keywords, article.url, article.links) == (("reeds", "marshes"), "https://journal.example.org/1", ())
    assert article.private == (("notes", "<p>Ask Otis</p>"), ("file", "files/3/voss.pdf"))
    assert (chapter.container_title, chapter.series, chapter.series_number) == (
        "A handbook of banks",
        "Pond guides",
        "4",
    )
    assert (chapter.publisher, chapter.publisher_place, named(chapter.editors)) == (
        "Pond Press",
        "Leeds",
        ["Otis Brandt"],
    )
    assert (chapter.doi, chapter.isbns) == ("10.5555/mosses", ("0306406152",))
    assert (thesis.genre, thesis.page_count) == ("PhD thesis", "210")
    assert [record.collections for record in (article, chapter, thesis)] == [("Wetlands/Reeds",), (), ("Wetlands",)]

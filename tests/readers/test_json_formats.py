"""What is read from each kind of JSON."""

import json
from pathlib import Path

import pytest

from bibsite.dates import Date
from bibsite.identifiers import Identifier
from bibsite.model import Grant, Licence, Link, Relation
from support import exported, read, read_one, write

FIXTURES = Path(__file__).parent / "fixtures"
ORCID = "0000-0002-1825-0097"
CC_BY = Licence("CC BY 4.0", "https://creativecommons.org/licenses/by/4.0/")


def fixture(name, format):
    records, problems = read((FIXTURES / name).read_bytes())
    assert problems == []
    assert {record.format for record in records} == {format}
    return records


def one(**item):
    return read_one(json.dumps(item))


def named(credits):
    return [credit.name.inverted for credit in credits]


def test_csl():
    paper, book, poster = fixture("csl.json", "csl-json")
    assert (paper.key, paper.other_keys, paper.title.plain) == ("voss2020", ("reeds",), "Reeds of the far north")
    assert named(paper.authors) == ["Voss, Ida", "de Marn, Tilde", "Moss Trust"]
    assert (paper.authors[0].orcid, paper.authors[2].name.organisation) == (ORCID, True)
    assert (paper.issued, paper.volume, paper.pages) == (Date(2020, 3, 4), "7", "3-9")
    assert (paper.doi, paper.identifier("pmid"), paper.note.plain) == ("10.5555/reeds", "4455667", "With two maps.")
    assert paper.keywords == ("reeds", "ponds")
    assert (book.key, book.issued, book.original_date, book.edition) == ("2", Date(2019, 4, 2), Date(1921), "2")
    assert (named(book.editors), named(book.translators)) == (["Müller, Jörg"], ["Quill, Bea"])
    assert (poster.genre, poster.event_title, poster.status) == ("Poster", "Pond Days", "forthcoming")
    assert poster.private == (("annote", "Ask Otis for the data."),)


CSL_DATES = {
    "text parts": ({"date-parts": [["2020", "3"]]}, Date(2020, 3)),
    "flat parts": ({"date-parts": [2020, 3, 4]}, Date(2020, 3, 4)),
    "no parts": ({"date-parts": [[None]]}, None),
    "empty parts beside raw text": ({"date-parts": [], "raw": "4 March 2020"}, Date(2020, 3, 4)),
    "a season as the month": ({"date-parts": [[2020, 21]]}, Date(2020)),
    "a range": ({"date-parts": [[2019, 5], [2020]]}, Date(2019, 5, until=(2020,))),
    "an open range": ({"date-parts": [[2019], [0]]}, Date(2019)),
    "circa": ({"date-parts": [[1850]], "circa": 1}, Date(1850, circa=True)),
    "not circa": ({"date-parts": [[1850]], "circa": "false"}, Date(1850)),
    "before our era": ({"date-parts": [[-44]]}, Date(-44)),
    "a string": ("2020-03", Date(2020, 3)),
    "a number": (2020, Date(2020)),
    "wrapped in a list": ([{"date-parts": [[2005, 4, 12]]}], Date(2005, 4, 12)),
    "parts as keys": ({"year": 2017, "month": 2, "day": 3}, Date(2017, 2, 3)),
    "said to be unknown": ({"literal": "n.d."}, None),
}


@pytest.mark.parametrize(("issued", "expected"), CSL_DATES.values(), ids=list(CSL_DATES))
def test_csl_dates(issued, expected):
    assert one(type="book", title="Reeds", issued=issued).issued == expected


def test_a_date_that_reads_two_ways_keeps_its_year():
    (record,), (problem,) = read('{"type": "book", "title": "Reeds", "issued": {"raw": "03/04/2020"}}')
    assert (record.issued, problem.kind) == (Date(2020), "ambiguous-date")


@pytest.mark.parametrize(
    "item",
    [
        {"type": "book", "title": "Reeds", "issued": {"raw": "20x1"}},
        {"type": "book", "title": "Reeds", "issued": {"date-parts": [["20x1"]]}},
        {"itemType": "book", "title": "Reeds", "date": "20x1"},
        {"titles": [{"title": "Reeds"}], "publicationYear": "20x1"},
        {"metadata": {"title": "Reeds", "creators": [], "publication_date": "20x1"}},
        {"authorships": [], "title": "Reeds", "publication_year": "20x1"},
        {"paperId": "a", "title": "Reeds", "year": "20x1"},
        {"title": {"title": {"value": "Reeds"}}, "publication-date": {"year": {"value": "20x1"}}},
    ],
)
def test_a_date_that_cannot_be_read_is_named(item):
    (record,), (problem,) = read(json.dumps(item))
    assert (record.issued, problem.kind) == (None, "bad-date")
    assert "20x1" in problem.message


def test_home_made_json_has_the_fields_of_bibtex():
    record = one(type="book", title="Reeds", year=2020, month="March", hidden="on", keywords=["*-algebras"])
    assert (record.issued, record.hidden, record.keywords) == (Date(2020, 3), True, ("*-algebras",))


def test_json_that_only_resembles_csl_is_doubted():
    item = {"type": "book", "title": "Reeds", "writers": ["Ida Voss"], "jahr": 2020, "verlag": "Pond Press"}
    _, (problem,) = read(json.dumps(item))
    assert problem.severity == "doubt"
    assert "writers, jahr, verlag" in problem.message
    assert read(json.dumps({"type": "book", "title": "Reeds", "source": "a", "archive": "b", "medium": "c"}))[1] == []


def test_a_literal_is_an_organisation_except_from_datacite():
    author = [{"literal": "Voss, Ida"}]
    assert one(id="a", type="book", title="Reeds", author=author).authors[0].name.organisation
    record = one(id="https://doi.org/10.5555/reeds", type="book", title="Reeds", author=author)
    assert (record.authors[0].name.given, record.doi) == ("Ida", "10.5555/reeds")


def test_the_export_reads_back_to_the_same_works(tmp_path):
    awkward = r"""
        @article{a, author = {de Holt, Jr., Tom and {Food, Water and Moss} and {Olmedo Varela} and others},
          title = {{DNA} of \emph{Phragmites} at $x_1 < 2$ for \$5 or 6\$ \& more}, journal = {Pond Letters},
          year = 2020, doi = {10.5555/dna}, eprint = {2001.10000}, keywords = {reeds, tall; ponds}, topic = {Reeds},
          note = {Publisher: unknown}, abstract = {One.

          Two.}}
        @misc{b, title = {Sedges}, year = {forthcoming}, url = {https://hdl.handle.net/2128/1}}
    """
    mixed = {name: (FIXTURES / name).read_bytes() for name in ("csl.json", "datacite.json", "citation.cff")}
    write(tmp_path / "first/records", mixed | {"a.bib": awkward})
    first = exported(tmp_path / "first")
    write(tmp_path / "second/records", {"export.json": json.dumps(first)})
    second = exported(tmp_path / "second")
    for item in (*first, *second):
        del item["custom"]["records"]
    assert len(first) == 10
    assert second == first


def test_crossref():
    paper, chapter, preprint = fixture("crossref.json", "crossref")
    assert (paper.type, paper.title.plain) == ("article-journal", "Reeds: A survey of the north")
    assert (paper.issued, paper.pages, paper.container_short) == (Date(2020, 3), "e12", "Pond Lett.")
    assert (paper.authors[0].orcid, paper.authors[0].affiliations) == (ORCID, ("Marsh University",))
    assert paper.identifiers == (Identifier("doi", "10.5555/reeds"),)
    assert paper.relations == (Relation("haspreprint", Identifier("doi", "10.5555/early")),)
    assert (paper.abstract.plain, paper.licence, paper.open_access) == ("Reeds grow.", CC_BY, True)
    assert paper.links == (Link("pdf", "https://example.org/reeds.pdf"),)
    assert paper.grants == (Grant(funder="Pond Fund", number="P-1"), Grant(funder="Pond Fund", number="P-2"))
    assert (chapter.series, chapter.container_title, chapter.links) == ("Marsh Notes", "Plants of the Shore", ())
    assert named(chapter.authors) == ["Brandt, Otis K.", "Quill, Bea"]
    assert (preprint.type, preprint.venue, preprint.issued) == ("article", "pondRxiv", Date(2019, 1, 5))


@pytest.mark.parametrize(("updated", "genre"), [("10.5555/reeds", "Erratum"), ("10.5555/FIX", "")])
def test_a_crossref_notice_is_an_erratum_only_of_another_work(updated, genre):
    update = {"update-to": [{"type": "correction", "DOI": updated}]}
    assert one(DOI="10.5555/fix", type="journal-article", title=["Reeds"], **update).genre == genre


def test_datacite():
    records = fixture("datacite.json", "datacite-json")
    assert [(record.type, record.doi, record.place.line) for record in records] == [
        ("dataset", "10.5555/counts", 2),
        ("software", "10.5555/counter", 3),
        ("report", "10.5555/survey", 4),
    ]


def test_openalex():
    paper, talk, preprint = fixture("openalex.jsonl", "openalex")
    assert (paper.key, paper.doi, paper.identifier("pmid")) == ("W101", "10.5555/reeds", "4455667")
    assert named(paper.authors) == ["Voss, Ida K.", "Brandt, Otis"]
    assert (paper.authors[0].orcid, paper.authors[0].marks) == (ORCID, ("corresponding",))
    assert (paper.issued, paper.venue, paper.pages) == (Date(2020), "Pond Letters", "3-9")
    assert (paper.abstract.plain, paper.keywords) == ("Reeds grow and grow", ("Reed",))
    assert (paper.licence, paper.grants) == (Licence("CC BY"), (Grant(funder="Pond Fund", number="P-1"),))
    assert (talk.type, talk.venue, talk.more_authors) == ("paper-conference", "Pond Days", True)
    assert (preprint.type, preprint.venue, preprint.arxiv) == ("article", "arXiv", "2101.10000")


def test_orcid():
    paper, chapter, poster = fixture("orcid.json", "orcid")
    assert (paper.title.plain, paper.issued, paper.issns) == ("Reeds", Date(2020, 3), ("1234-5679",))
    assert (named(paper.authors), named(paper.editors)) == (["Voss, Ida"], ["Müller, Jörg"])
    assert "example.org" not in repr(paper)
    assert (chapter.type, chapter.doi, chapter.links) == ("chapter", "", ())
    assert (chapter.venue, chapter.pages) == ("Plants of the Shore", "3-9")
    assert [(credit.name.family, credit.orcid) for credit in chapter.authors] == [("Brandt", ""), ("Voss", ORCID)]
    assert (poster.genre, poster.event_title, poster.authors, poster.doi) == ("Poster", "Pond Days", (), "")


def test_an_orcid_group_is_one_record_for_each_version():
    def summary(title, index, **ids):
        listed = [{"external-id-type": scheme, "external-id-value": value} for scheme, value in ids.items()]
        return {"title": {"title": {"value": title}}, "display-index": index, "external-ids": {"external-id": listed}}

    summaries = [
        summary("REEDS", 0, doi="10.5555/REEDS", pmid="4455667"),
        summary("Reeds", 1, doi="https://doi.org/10.5555/reeds"),
        summary("Early reeds", 0, doi="10.5555/early"),
    ]
    person = {"person": {}, "activities-summary": {"works": {"group": [{"work-summary": summaries}]}}}
    (paper, preprint), problems = read(json.dumps(person))
    assert (paper.title.plain, paper.identifier("pmid")) == ("Reeds", "4455667")
    assert (preprint.doi, problems) == ("10.5555/early", [])


def test_invenio():
    paper, poster, thesis = fixture("invenio.json", "inveniordm")
    assert (paper.type, paper.title.plain) == ("article-journal", "Reeds: A survey of the north")
    assert (named(paper.authors), named(paper.editors)) == (["Voss, Ida", "Moss Trust"], ["Müller, Jörg"])
    assert (paper.authors[0].orcid, paper.venue, paper.language, paper.licence) == (ORCID, "Pond Letters", "en", CC_BY)
    assert paper.relations == (Relation("isversionof", Identifier("doi", "10.5555/repo.1")),)
    assert paper.links == (Link("pdf", "https://example.org/records/ab12c-de34f/files/reeds%20north.pdf"),)
    assert paper.grants == (Grant("Reed beds", "Pond Fund", "P-1"),)
    assert (poster.genre, poster.identifiers) == ("Poster", (Identifier("doi", "10.5555/repo.4"),))
    assert (poster.event_title, poster.event_date) == ("Pond Days", Date(2021, 7, 10, until=(2021, 7, 14)))
    assert (poster.abstract.plain, poster.links[0].kind) == ("We counted “all”.", "poster")
    assert (thesis.type, thesis.publisher, thesis.open_access) == ("thesis", "Marsh University", False)
    assert [(credit.name.family, credit.role) for credit in thesis.contributors] == [("Voss", "supervisor")]


def test_zotero():
    paper, thesis, preprint = fixture("zotero.json", "zotero")
    assert (paper.type, paper.issued, paper.event_title) == ("paper-conference", Date(2020, 3, 4), "Pond Days")
    assert (named(paper.authors), named(paper.editors)) == (["Voss, Ida", "Moss Trust"], ["Müller, Jörg"])
    assert (paper.keywords, paper.licence) == (("reeds, tall",), CC_BY)
    assert (thesis.genre, thesis.publisher, thesis.doi) == ("PhD thesis", "Marsh University", "10.5555/sedges")
    assert (thesis.key, thesis.other_keys, thesis.note.plain) == ("CCCC3333", ("quill2018",), "")
    assert (preprint.type, preprint.arxiv, preprint.number) == ("article", "2101.10000", "")


def test_bibbase():
    paper, thesis, misc = fixture("bibbase.json", "bibbase")
    assert named(paper.authors) == ["Voss, Ida K.", "de Marn, Tilde", "Moss Trust"]
    assert (paper.key, paper.title.plain, paper.venue) == ("reeds", "Reeds & rushes", "Pond Letters")
    assert (paper.issued, paper.keywords, paper.custom) == (Date(2020, 3), ("reeds", "ponds"), ())
    assert paper.links == (Link("code", "https://example.org/code"),)
    assert (thesis.genre, thesis.publisher) == ("PhD thesis", "Marsh University")
    assert named(misc.authors) == ["Brandt, Otis", "Quill, Bea"]
    assert (misc.url, misc.custom) == ("https://example.org/count", ())


def test_dblp():
    paper, volume, preprint = fixture("dblp.json", "dblp")
    assert (paper.title.plain, named(paper.authors)) == ("Reeds", ["Voss, Ida", "Müller, Jörg"])
    assert "dblp:01/1-2" in paper.authors[0].ids
    assert (paper.identifier("dblp"), paper.issue) == ("journals/pl/VossM20", "2")
    assert (volume.authors, named(volume.editors), volume.series) == ((), ["Voss, Ida"], "Marsh Notes")
    assert (preprint.type, preprint.arxiv) == ("article", "2001.10000")


def test_semantic_scholar():
    paper, article, bare = fixture("semantic-scholar.json", "semantic-scholar")
    assert (paper.type, paper.venue, paper.volume, paper.issued) == ("paper-conference", "Pond Days", "", Date(2020))
    assert (paper.doi, paper.arxiv) == ("10.5555/reeds", "2001.10000")
    assert (article.type, article.venue, article.pages) == ("article-journal", "Pond Letters", "3-9")
    assert (bare.title.plain, bare.issued) == ("Counting dragonflies", None)


def test_homemade_json_with_bibtex_names_loses_nothing():
    record = one(type="article", title="Reeds", authors=[{"name": "Ida Voss"}], year=2020, journal="Pond Letters")
    assert (record.type, record.venue, record.year) == ("article-journal", "Pond Letters", 2020)
    assert named(record.authors) == ["Voss, Ida"]


def test_a_name_in_an_unknown_shape_gets_a_warning():
    _, (problem,) = read('{"type": "book", "title": "Reeds", "author": [{"nom": "Voss"}]}')
    assert (problem.severity, problem.kind) == ("warning", "no-name")


def test_a_whole_number_loses_its_decimal_point():
    assert one(type="book", title="Reeds", volume=7.0, version="1.0").volume == "7"

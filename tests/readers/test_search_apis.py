"""The answers of Scopus's and ADS's search APIs."""

import json

import pytest

from bibsite.dates import Date
from support import read, read_one

ORCID = "0000-0002-1825-0097"
SCOPUS_XML = f"""<search-results xmlns="http://www.w3.org/2005/Atom" xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:prism="http://prismstandard.org/namespaces/basic/2.0/"><entry>
<link ref="self" href="https://example.org/api/1"/><link ref="scopus" href="https://example.org/1"/>
<eid>2-s2.0-1</eid><dc:title>Reeds and CO<inf>2</inf></dc:title><dc:creator>Voss I.</dc:creator>
<prism:publicationName>Pond Letters</prism:publicationName><prism:volume>7</prism:volume><prism:pageRange/>
<prism:coverDate>2023-05-01</prism:coverDate><prism:coverDisplayDate>May 2023</prism:coverDisplayDate>
<prism:doi>10.5555/reeds</prism:doi><pubmed-id>4455667</pubmed-id><subtypeDescription>Review</subtypeDescription>
<affiliation><afid>6</afid><affilname>Pond Institute</affilname><affiliation-city>Leeds</affiliation-city></affiliation>
<author-count limit="2" total="3">2</author-count>
<author seq="1"><orcid>{ORCID}</orcid><surname>Voss</surname><given-name>Ida</given-name><afid>6</afid></author>
<author seq="2"><surname>Brandt</surname><given-name/><initials>O.</initials></author>
<authkeywords>reeds, common | ponds</authkeywords><article-number>e12</article-number>
<fund-no>undefined</fund-no><openaccess>1</openaccess></entry></search-results>"""
SCOPUS_ENTRY = {
    "link": [{"@ref": "scopus", "@href": "https://example.org/1"}],
    "eid": "2-s2.0-1",
    "dc:title": "Reeds and CO<inf>2</inf>",
    "dc:creator": "Voss I.",
    "prism:publicationName": "Pond Letters",
    "prism:volume": "7",
    "prism:pageRange": None,
    "prism:coverDate": "2023-05-01",
    "prism:coverDisplayDate": "May 2023",
    "prism:doi": "10.5555/reeds",
    "pubmed-id": "4455667",
    "subtypeDescription": "Review",
    "affiliation": [{"afid": "6", "affilname": "Pond Institute", "affiliation-city": "Leeds"}],
    "author-count": {"@limit": "2", "@total": "3", "$": "2"},
    "author": [
        {"@seq": "1", "orcid": ORCID, "surname": "Voss", "given-name": "Ida", "afid": [{"$": "6"}]},
        {"@seq": "2", "surname": "Brandt", "given-name": None, "initials": "O."},
    ],
    "authkeywords": "reeds, common | ponds",
    "article-number": "e12",
    "fund-no": "undefined",
    "openaccess": "1",
}


def scopus_json(entry):
    return json.dumps({"search-results": {"link": [{"@_fa": "true", "@ref": "self"}], "entry": [entry]}})


def ads_json(*docs):
    return json.dumps({"responseHeader": {"status": 0}, "response": {"numFound": len(docs), "docs": docs}})


@pytest.mark.parametrize("answer", [SCOPUS_XML, scopus_json(SCOPUS_ENTRY)], ids=["xml", "json"])
def test_scopus(answer):
    paper = read_one(answer)
    assert (paper.format, paper.key, paper.type, paper.genre) == ("scopus", "2-s2.0-1", "article-journal", "Review")
    assert (paper.title.plain, paper.issued, paper.url) == ("Reeds and CO2", Date(2023, 5), "https://example.org/1")
    assert [credit.name.inverted for credit in paper.authors] == ["Voss, Ida", "Brandt, O."]
    assert (paper.authors[0].orcid, paper.authors[0].affiliations) == (ORCID, ("Pond Institute, Leeds",))
    assert (paper.container_title, paper.volume, paper.pages) == ("Pond Letters", "7", "e12")
    assert (paper.doi, paper.identifier("pmid")) == ("10.5555/reeds", "4455667")
    assert (paper.keywords, paper.grants) == (("reeds, common", "ponds"), ())
    assert paper.more_authors and paper.open_access


def test_the_short_view_of_scopus_is_doubted():
    (paper,), (problem,) = read(scopus_json(SCOPUS_ENTRY | {"author": None}))
    assert (paper.authors[0].name.family, problem.severity, problem.kind) == ("Voss", "doubt", "first-author-only")


@pytest.mark.parametrize(
    "answer",
    [
        scopus_json({"@_fa": "true", "error": "Result set was empty"}),
        '<?xml version="1.0"?><search-results><entry><error>Result set was empty</error></entry></search-results>',
        ads_json(),
    ],
)
def test_a_search_may_find_nothing(answer):
    assert read(answer) == ([], [])


def test_ads():
    published = {
        "bibcode": "2017PondL...7....3V",
        "doctype": "article",
        "title": ["Reeds"],
        "author": ["Voss, Ida", "Brandt, O."],
        "aff": ["-", "Pond Institute"],
        "orcid_pub": ["-", "-"],
        "orcid_user": [ORCID, "-"],
        "pub": "Pond Letters",
        "page": ["3"],
        "page_range": "3-9",
        "year": "2017",
        "pubdate": "2017-10-00",
        "doi": ["10.5555/reeds", "10.48550/arXiv.1701.01234"],
        "property": ["OPENACCESS"],
    }
    early = {"bibcode": "2018arXiv180101234V", "doctype": "eprint", "title": ["Sedges"], "pub": "arXiv e-prints"}
    (paper, preprint), problems = read(ads_json(published, early | {"page": ["arXiv:1801.01234"]}))
    assert problems == []
    assert (paper.format, paper.type, paper.container_title) == ("ads", "article-journal", "Pond Letters")
    assert (paper.issued, paper.pages, paper.open_access) == (Date(2017, 10), "3-9", True)
    assert (paper.doi, paper.arxiv) == ("10.5555/reeds", "1701.01234")
    assert [(c.orcid, c.affiliations) for c in paper.authors] == [(ORCID, ()), ("", ("Pond Institute",))]
    assert (preprint.type, preprint.arxiv, preprint.pages) == ("article", "1801.01234", "")

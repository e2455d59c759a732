"""What repositories and publishers keep of a work: EPrints' records, Crossref's XML and JATS."""

from pathlib import Path

import pytest

from bibsite.dates import Date
from bibsite.model import Grant
from support import read, read_one

ORCID = "0000-0002-1825-0097"


def text_of(name):
    return (Path(__file__).parent / "fixtures" / name).read_text(encoding="utf-8")


def fixture(name):
    records, problems = read(text_of(name), name)
    assert problems == []
    return records


def named(credits):
    return [credit.name.inverted for credit in credits]


def place(record):
    return record.container_title, record.volume, record.issue, record.pages


def test_eprints_xml():
    paper, thesis = fixture("eprints.xml")
    assert (paper.key, paper.type, paper.issued, paper.doi) == ("7", "article-journal", Date(2020, 4), "10.5555/reeds")
    assert [str(credit.name) for credit in paper.authors] == ["Ida Möwe", "Otis Brandt Jr.", "Fen Survey Group"]
    assert (paper.authors[0].orcid, place(paper)) == (ORCID, ("Pond Letters", "7", "2", "3-9"))
    assert (paper.keywords, paper.grants) == (("reeds", "frost"), (Grant(funder="Reed Trust"),))
    assert [link.url for link in paper.links] == ["https://eprints.example.org/7/2/draft.pdf"]
    assert (paper.licence.name, paper.url) == ("CC BY-NC 4.0", "https://eprints.example.org/id/eprint/7")
    assert paper.private == (("suggestions", "Ask Otis about the embargo"),)
    assert not any(secret in repr(paper) for secret in ("ida@", "final.pdf", "sedges"))
    assert (thesis.genre, thesis.publisher) == ("PhD thesis", "University of the Fens")
    assert (named(thesis.authors), thesis.contributors[0].role) == (["Aal, Piet"], "supervisor")


def test_eprints_json():
    chapter, poster = fixture("eprints.json")
    assert (chapter.type, chapter.container_title, chapter.status) == ("chapter", "Life in Ponds", "in press")
    assert (chapter.series, chapter.series_number, chapter.issue) == ("Wetland Studies", "4", "")
    assert (named(chapter.authors), named(chapter.editors)) == (["Möwe, Ida"], ["Quill, Bea"])
    assert chapter.link("pdf").url == "https://eprints.example.org/id/document/3/the%20cases.pdf"
    assert (poster.type, poster.genre, poster.event_title) == ("speech", "Poster", "Pond Days")


@pytest.mark.parametrize(
    ("state", "hidden", "said"),
    [
        ("archive", [None], []),
        ("buffer", [True], ["not-public"]),
        ("inbox", [True], ["not-public"]),
        ("deletion", [], []),
    ],
)
def test_eprints_shows_only_what_the_repository_does(state, hidden, said):
    records, problems = read(f'[{{"eprintid": 1, "eprint_status": "{state}", "title": "Reeds"}}]')
    assert ([record.hidden for record in records], [problem.kind for problem in problems]) == (hidden, said)


@pytest.mark.parametrize("root", ["eprints", "pmc-articleset", "doi_records"])
def test_an_empty_list_is_no_error(root):
    assert read(f'<?xml version="1.0"?>\n<{root}>\n</{root}>', "a.xml") == ([], [])


def test_a_crossref_deposit():
    paper, talk = fixture("crossref.xml")
    assert (paper.title.plain, paper.doi, paper.place.line) == ("Reeds and Lemna: A count", "10.5555/reeds", 11)
    assert (paper.issued, place(paper)) == (Date(2021), ("Pond Letters", "7", "2", "3-9"))
    assert named(paper.authors) == ["Möwe, Ida", "Fen Survey Group"]
    assert (paper.authors[0].orcid, paper.authors[0].affiliations) == (ORCID, ("Pond Institute",))
    assert (paper.abstract.plain, paper.licence.name) == ("We counted.", "CC BY 4.0")
    assert paper.grants == (Grant(funder="Reed Trust", number="R-1"),)
    assert [cited.target for cited in paper.connections] == ["doi:10.5555/sedges"]
    assert repr(paper).lower().count("sedges") == 1
    assert (talk.type, talk.container_title) == ("paper-conference", "Proceedings of Pond Days")
    assert (talk.issued, talk.event_date, named(talk.authors)) == (Date(2019), Date(2019, 6, 1), ["Brandt, Otis"])


BOOK = """<book book_type="edited_book"><book_series_metadata>
<series_metadata><titles><title>Wetland Studies</title></titles></series_metadata><volume>4</volume>
<contributors><person_name contributor_role="editor"><given_name>Bea</given_name><surname>Quill</surname></person_name>
</contributors><titles><title>Life in Ponds</title></titles><publication_date><year>2020</year></publication_date>
<doi_data><doi>10.5555/life</doi></doi_data></book_series_metadata>{}</book>"""
CHAPTER = "<content_item><titles><title>Mud</title></titles><doi_data><doi>10.5555/mud</doi></doi_data></content_item>"
UNIXREF = "<doi_records><doi_record><crossref>{}</crossref></doi_record></doi_records>"
UNIXSD = """<crossref_result><query_result><body><query status="resolved"><doi>10.5555/mud</doi>
<doi_record><crossref>{}</crossref></doi_record></query></body></query_result></crossref_result>"""
DEPOSIT = "<doi_batch><body>{}</body></doi_batch>"


@pytest.mark.parametrize(
    ("envelope", "inside", "dois"),
    [
        (UNIXREF, CHAPTER, ["mud"]),
        (UNIXSD, CHAPTER, ["mud"]),
        (UNIXSD, "", ["life"]),
        (DEPOSIT, CHAPTER, ["life", "mud"]),
    ],
    ids=["unixref", "unixsd", "the book alone", "deposit"],
)
def test_a_chapters_book_is_a_work_only_in_a_deposit(envelope, inside, dois):
    records, problems = read(envelope.format(BOOK.format(inside)))
    assert ([record.doi for record in records], problems) == ([f"10.5555/{doi}" for doi in dois], [])
    for record in records:
        assert (record.series, record.series_number, record.year) == ("Wetland Studies", "4", 2020)
        assert named(record.editors) == ["Quill, Bea"]
        assert record.container_title == ("Life in Ponds" if record.type == "chapter" else "")


def test_a_doi_that_crossref_does_not_know_is_named():
    records, (problem,) = read(UNIXREF.format("<error>10.5555/none</error>"))
    assert (records, problem.severity) == ([], "error")
    assert "10.5555/none" in problem.message


def test_jats():
    (paper,) = fixture("jats.xml")
    assert (paper.title.plain, paper.genre, paper.language) == ("Lemna grows as $t^2$", "Review", "en")
    assert (paper.doi, paper.identifier("pmcid"), paper.relations) == ("10.5555/reeds", "PMC123456", ())
    assert (paper.issued, place(paper)) == (Date(2021, 3), ("Pond Letters", "7", "2", "e42"))
    assert (named(paper.authors), paper.editors) == (["Möwe, Ida", "Fen Survey Group"], ())
    first = paper.authors[0]
    assert (first.orcid, first.affiliations) == (ORCID, ("Pond Institute, Norway",))
    assert first.marks == ("*", "corresponding")
    assert (paper.abstract.plain, paper.keywords) == ("Methods: We counted.", ("Reeds, common",))
    assert (paper.licence.name, paper.grants) == ("CC BY 4.0", (Grant(funder="Reed Trust", number="R-1"),))


def article(meta, attributes=""):
    title = "<title-group><article-title>Reeds</article-title></title-group>"
    back = text_of("jats.xml").partition("</body>")[2]
    return f"<article {attributes}>\n<front><article-meta>{title}{meta}</article-meta></front>{back}"


def test_what_the_front_matter_lacks_is_not_taken_from_the_references():
    paper = read_one(article(""))
    assert (paper.title.plain, paper.authors, paper.issued, paper.identifiers) == ("Reeds", (), None, ())


def test_a_collaboration_that_signs_alone_is_followed_by_its_members():
    member = "<contrib><name><surname>Aal</surname><given-names>Piet</given-names></name></contrib>"
    group = f"<contrib><collab>Fen Survey Group<contrib-group>{member}</contrib-group></collab></contrib>"
    paper = read_one(article(f"<contrib-group>{group}</contrib-group>"))
    assert named(paper.authors) == ["Fen Survey Group", "Aal, Piet"]


@pytest.mark.parametrize(
    ("written", "expected"),
    [("brief-report", "article-journal"), ("proceedings", "paper-conference"), ("preprint", "article")],
)
def test_article_types(written, expected):
    assert read_one(article("", f'article-type="{written}"')).type == expected


def test_a_web_pages_article_is_no_jats():
    assert read_one('<article class="post">\n<pre>\n@misc{a, title = {Reeds}}\n</pre>\n</article>').format == "bibtex"

"""The owner's records, profiles and pages, and other generators' files."""

from pathlib import Path

import pytest

from bibsite import readers
from bibsite.dates import Date
from bibsite.model import Grant, Link, Ruling, Unit
from bibsite.names import Name
from bibsite.text import write as written
from support import as_bytes, exported, read, read_one, write

FIXTURES = Path(__file__).parent / "fixtures"


def front(fields):
    return f"---\n{fields}\n---\n"


def one(fields):
    return read_one(front(fields), "a.md")


def items(name, content):
    return readers.read_bytes(name, as_bytes(content))


def named(credits):
    return [credit.name.inverted for credit in credits]


def test_a_correction():
    record = read_one((FIXTURES / "correction.md").read_bytes(), "reeds.md")
    assert (record.format, record.ruling, record.doi) == ("markdown", Ruling(), "10.5555/reeds")
    assert (named(record.authors), record.issued) == (["Voss, Ida", "Müller, Jörg"], Date(2020, 3, 4))
    assert (record.selected, record.hidden, record.type) == (True, None, "")
    assert record.body.html == "<p>A note in <strong>Markdown</strong>.</p>"


FIELDS = {
    "title: no": ("title.plain", "no"),
    "volume:\xa07": ("volume", "7"),
    "volume: 010": ("volume", "010"),
    "arxiv: 2101.10000": ("arxiv", "2101.10000"),
    "title: Reeds\nsubtitle: A survey": ("title.plain", "Reeds: A survey"),
    "date: forthcoming": ("status", "forthcoming"),
    "year: 2020\nmonth: March": ("issued", Date(2020, 3)),
    "type: poster\nvenue: Pond Days": ("event_title", "Pond Days"),
    "type: article": ("type", "article-journal"),
    "journal: Pond Letters": ("container_title", "Pond Letters"),
    "Original-Date: 1921": ("original_date", Date(1921)),
    "place: Leeds": ("publisher_place", "Leeds"),
    "keywords: reeds, ponds": ("keywords", ("reeds", "ponds")),
    "hidden: yes": ("hidden", True),
    "selected: false": ("selected", False),
    "same_as: [10.5555/a1, b, {doi: 10.5555/c1}]": ("ruling.same_as", ("10.5555/a1", "b", "doi:10.5555/c1")),
    "distinct_from: b": ("ruling.distinct_from", ("b",)),
    "aliases: [/old/reeds/]": ("ruling.aliases", ("/old/reeds/",)),
    "grants: [Reed beds, {funder: Fund, number: 07}]": ("grants", (Grant("Reed beds"), Grant("", "Fund", "07"))),
    "units: {name: Pond Lab, short: PL}": ("units", (Unit("Pond Lab", "PL"),)),
    "pdf: reeds.pdf": ("links", (Link("pdf", "", written="reeds.pdf"),)),
    "links: {Press: 'https://example.org'}": ("links", (Link("other", "https://example.org", "Press"),)),
    "topic: [Reeds, Ponds]\ncustom: {dates: two}": ("custom", (("dates", "two"), ("topic", "Reeds; Ponds"))),
    "comment: Ask Otis": ("custom", ()),
    "a: &p Leeds\nplace: *p": ("publisher_place", "Leeds"),
    "base: &b {volume: 7, issue: 1}\n<<: *b\nissue: 2": ("issue", "2"),
}


@pytest.mark.parametrize(("fields", "expected"), FIELDS.items())
def test_fields(fields, expected):
    value = one(fields)
    for attribute in expected[0].split("."):
        value = getattr(value, attribute)
    assert value == expected[1]


@pytest.mark.parametrize(
    "authors",
    [
        "Ida Voss, Otis Brandt",
        "Voss, Ida and Brandt, Otis",
        "\n- Voss, Ida\n- Otis Brandt",
        "[{name: Ida Voss}, {family: Brandt, given: Otis}]",
    ],
)
def test_authors(authors):
    assert named(one(f"authors: {authors}").authors) == ["Voss, Ida", "Brandt, Otis"]


WARNINGS = {
    "hiden: true": "write `hidden`",
    "dio: 10.5555/a1": "write `doi`",
    "selected: maybe": "neither true nor false",
    "date: 03/04/2020": "day/month or month/day",
    "date: soon": "is no date",
    "type: sonnet": "no type",
    "key: b": "repeated",
    "Key: b": "repeated",
    "title: Reeds: a survey": "colon",
    "title: Reeds are #1": "comment",
    r'title: "On $\beta$"': "single quotes",
    "title: {Reeds}": "one text",
    "authors: [Voss, Ida]": "each comma",
    "authors: [{name: Ida Voss, orcid: 0000-0002-1825-0098}]": "no ORCID iD",
    "url: javascript:alert(1)": "not linked",
}


@pytest.mark.parametrize(("line", "advice"), WARNINGS.items())
def test_a_slip_keeps_the_record_and_is_named_at_its_line(line, advice):
    (record,), (problem,) = read(front(f"key: a\n{line}"), "a.md")
    assert (record.ruling.key, problem.severity, problem.place.line) == ("a", "warning", 3)
    assert advice in problem.message


LAUGHS = "\n".join(["a0: &a0 [ha, ha]", *(f"a{n}: &a{n} [{f'*a{n - 1},' * 9}]" for n in range(1, 30))])
STAIRS = "\n".join(["a0: &a0 [ha]", *(f"a{n}: &a{n} [*a{n - 1}]" for n in range(1, 150))])
ERRORS = {
    "unclosed": ("---\ntitle: Reeds\n", 1, "never ends"),
    "a bracket": (front("key: a\ntitle: [Reeds\nyear: 2020"), 3, "damaged"),
    "a tab": (front("authors:\n\t- Ida Voss"), 3, "damaged"),
    "a list": (front("- Reeds"), 2, "not one set of fields"),
    "an alias of itself": (front("title: &a [*a]"), 2, "refers to nothing"),
    "aliases that multiply": (front(LAUGHS), 8, "1 MB"),
    "aliases that nest": (front(STAIRS), 101, "100 levels"),
    "nesting": (front("a: " + "[" * 100_000), 2, "100 levels"),
    "a long body": (front("key: a") + "x" * (2**20 + 1), 1, "1 MB"),
    "TOML": ("+++\ntitle = 'Reeds'\nyear =\n+++\n", 3, "TOML"),
}


@pytest.mark.parametrize(("content", "line", "advice"), ERRORS.values(), ids=list(ERRORS))
def test_errors(content, line, advice):
    records, (problem,) = read(content, "a.md")
    assert (records, problem.severity, problem.place.line) == ([], "error", line)
    assert advice in problem.message


def test_a_link_to_a_preprint_does_not_make_a_paper_one(tmp_path):
    files = {
        "a.bib": "@article{a, author = {Voss, Ida}, title = {Reeds}, journal = {Pond Letters}, year = 2020}",
        "a.md": front("key: a\npdf: https://arxiv.org/pdf/2001.10000"),
    }
    write(tmp_path / "records", files)
    (work,) = exported(tmp_path)
    assert (work["type"], work["container-title"], work.get("DOI")) == ("article-journal", "Pond Letters", None)


def test_a_profile():
    (profile,) = items(
        "people/ida.md",
        """
        ---
        name: Ida Quill
        names: ["Voss, Ida", I. K. Voss]
        orcid: https://orcid.org/0000-0002-1825-0097
        role: Postdoc
        photo: ida.jpg
        links:
          - https://example.org
          - {label: Blog, url: "https://example.org/blog"}
        from: 2019-10
        until: present
        works: [10.5555/reeds]
        not_works: b
        member: false
        ---
        Studies *reeds*.
        """,
    )
    assert (profile.name, profile.names) == (Name("Quill", "Ida"), (Name("Voss", "Ida"), Name("Voss", "I. K.")))
    assert (profile.orcid, profile.role, profile.photo.url) == ("0000-0002-1825-0097", "Postdoc", "ida.jpg")
    assert [link.label for link in profile.links] == ["", "Blog"]
    assert (profile.since, profile.until, profile.member) == (Date(2019, 10), None, False)
    assert (profile.works, profile.not_works) == (("10.5555/reeds",), ("b",))
    assert profile.biography.html == "<p>Studies <em>reeds</em>.</p>"


def test_a_profiles_slips():
    _, problem = items("people/ida.md", front("name: Ida Voss\norchid: 1"))
    assert (problem.place.line, "write `orcid`" in problem.message) == (3, True)
    (problem,) = items("people/ida.md", "Studies reeds.")
    assert (problem.severity, "no name" in problem.message) == ("error", True)


PAGES = {
    "front matter": ("about.md", front("title: The lab\nlayout: page") + "Hello", "about", "The lab"),
    "a heading": ("About Us.md", "# The lab\nHello", "about-us", "The lab"),
    "the file's name": ("open-posts.md", "Hello", "open-posts", "Open posts"),
}


@pytest.mark.parametrize(("name", "content", "slug", "title"), PAGES.values(), ids=list(PAGES))
def test_a_page_takes_its_title_from(name, content, slug, title):
    (essay,) = items(f"pages/{name}", content)
    assert (essay.slug, essay.title, essay.body.html) == (slug, title, "<p>Hello</p>")


def test_a_pages_order_and_group():
    (essay,) = items("pages/reeds.md", front("order: 2\ngroup: Reed beds"))
    assert (essay.order, essay.group) == (2, "Reed beds")


def test_hugo_blox():
    record = read_one((FIXTURES / "hugo-blox.md").read_bytes(), "growth/index.md")
    assert (record.format, record.ruling, record.type) == ("hugo-blox", None, "article-journal")
    assert (written.csl(record.title), record.doi) == ("Growth of <i>Phragmites</i> in ponds", "10.5555/growth")
    assert [credit.marks for credit in record.authors] == [(), ("*",)]
    assert (record.venue, record.volume, record.issue, record.container_short) == ("Pond Letters", "7", "2", "PL")
    assert (record.issued, record.abstract.plain, record.keywords) == (Date(2020), "Reeds grow.", ("reeds",))
    assert [link.kind for link in record.links] == ["pdf", "data"]
    assert (record.selected, record.hidden, record.custom) == (True, None, (("projects", "reed-beds"),))
    assert record.body.html == "<p>Measured twice.</p>"


def test_an_old_hugo_site_is_copied_whole(tmp_path):
    paper = '+++\ntitle = "Reeds"\ndate = 2018-05-06\nauthors = ["admin"]\npublication_types = ["3"]\n+++\n'
    files = {
        "publication/_index.md": front("title: Publications\nview: citation"),
        "publication/reeds/index.md": paper,
        "authors/admin/_index.md": front("title: Ida Voss\nsuperuser: true"),
    }
    write(tmp_path / "records", files)
    (work,) = exported(tmp_path)
    assert (work["type"], work["issued"]) == ("article", {"date-parts": [[2018, 5, 6]]})
    assert work["custom"]["people"] == ["ida-voss"]


def test_academicpages():
    record = read_one((FIXTURES / "academicpages.md").read_bytes(), "counting.md")
    assert (record.format, record.ruling, record.type) == ("academicpages", None, "article-journal")
    assert (named(record.authors), record.issued) == (["Brandt, O.", "Müller, J."], Date(2021, 10, 1))
    assert (record.venue, record.volume, record.issue, record.abstract.plain) == (
        "Pond Letters",
        "8",
        "1",
        "We counted.",
    )
    assert ([link.kind for link in record.links], record.custom) == (["pdf", "slides"], ())


CITATIONS = {
    "I. Voss and O. Brandt, “Reeds,” in Pond Days, 2020.": ["Voss, I.", "Brandt, O."],
    "**Ida Voss**, Otis Brandt. Reeds. Pond Days 2020.": ["Voss, Ida", "Brandt, Otis"],
    "Voss I, Brandt O, et al. (2020) Reeds.": ["Voss, I.", "Brandt, O."],
    "Reeds. Pond Days, 2020.": [],
    "Pond Days, 2020.": [],
}


@pytest.mark.parametrize(("citation", "authors"), CITATIONS.items())
def test_academicpages_has_its_authors_in_the_citation(citation, authors):
    assert (
        named(one(f"title: Reeds\ncollection: publications\nvenue: Pond Days\ncitation: '{citation}'").authors)
        == authors
    )


def test_an_academicpages_talk():
    record = one("title: Reeds\ncollection: talks\ntype: Tutorial\nvenue: Pond Days\nlocation: Leeds")
    assert (record.type, record.genre, record.event_title) == ("speech", "Tutorial", "Pond Days")
    assert record.event_place == "Leeds"


@pytest.mark.parametrize(
    "line", ["hidden: maybe", "draft: later", "hidden: {until: 2030}", "url_pdf: ''\ndraft: later"]
)
def test_hidden_that_is_not_understood_hides_and_warns(line):
    found = items("a.md", f"---\ntitle: Reeds\n{line}\n---\n")
    assert [getattr(item, "hidden", None) or item.kind for item in found] == [True, "bad-value"]


@pytest.mark.parametrize("key", ["annote", "annotte", "notes", "my_note", "comment", "file"])
def test_no_hint_would_publish_what_is_private(key):
    record, *problems = items("a.md", f"---\ntitle: Reeds\n{key}: Ask Otis\n---\n")
    assert not record.note
    assert not any("`note`" in problem.message for problem in problems)

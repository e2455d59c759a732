"""Other tools' files, copied by hand."""

import pytest

from bibsite import readers
from bibsite.dates import Date
from bibsite.readers.formats.markdown import templating
from bibsite.text import write as written
from support import exported, write


def read(name, text):
    return readers.read_bytes(name, text.encode())


def test_a_user_name_is_cited_as_its_person_and_a_namesake_is_not(tmp_path):
    files = {
        "authors/voss1/_index.md": "---\ntitle: Ida Voss\nfirst_name: Copied\nlast_name: Name\n---\n",
        "authors/voss2/_index.md": "---\ntitle: Ivo Voss\n---\n",
        "people/otis.md": "---\nname: Otis Brandt\nnames: [admin]\n---\n",
        "publication/a/index.md": "---\ntitle: R\nauthors: [voss2, Voss1, admin, Eva Voss]\npublication: Ponds\n---\n",
    }
    write(tmp_path / "records", files)
    (work,) = exported(tmp_path)
    assert [author["given"] for author in work["author"]] == ["Ivo", "Ida", "Otis", "Eva"]


CITED = {
    "Ponds 20(2): 3-9.": ("Ponds", "article-journal", "20", "2", "3-9"),
    "<i>Ponds</i>, vol. 20, no. 2, pp. 3-9, 2020. doi:10.5555/a1": ("Ponds", "article-journal", "20", "2", "3-9"),
    "Pond Workshop, Leeds, May 3, 2020.": ("Pond Workshop", "paper-conference", "", "", ""),
    "Pond Congress 2020.": ("Pond Congress", "paper-conference", "", "", ""),
    "bioRxiv.": ("bioRxiv", "article", "", "", ""),
    "Ponds, 2020.": ("Ponds", "", "", "", ""),
}


@pytest.mark.parametrize(("ending", "expected"), CITED.items())
def test_what_academicpages_says_after_the_title(ending, expected):
    fields = f"title: Reeds\nvenue: {expected[0]}\ncitation: 'Ida Voss (2020). \"Reeds.\" {ending}'"
    (record,) = read("_publications/a.md", f"---\n{fields}\n---\n")
    assert (record.type, record.volume, record.issue, record.pages) == expected[1:]


TEMPLATES = {
    "{% cite a b --file c %}": "[@a; @b]",
    "a{% for x in y %}{% if x %}b{% endif %}c{% endfor %}d": "ad",
    "{% raw %}{% if a %}{% endraw %}": "{% if a %}",
    "[a]({{ site.baseurl }}/b){: .btn}": "[a](/b)",
    "{{% callout note %}}Mind the mud.{{% /callout %}}": "Mind the mud.",
    "{{% callout note %}}Use the *Cite* button.{{% /callout %}}": "",
    "{{< youtube abc >}}": "<https://www.youtube.com/watch?v=abc>",
    "$x^{{a}}$ is 5%}": "$x^{{a}}$ is 5%}",
    "a {% if b %} that never ends": "a  that never ends",
}


@pytest.mark.parametrize(("text", "expected"), TEMPLATES.items())
def test_template_tags(text, expected):
    assert templating.plain(text).markdown == expected


def test_a_jekyll_post_is_news():
    (item,) = read("_posts/2020-03-04-prize.md", "---\nlayout: post\ntitle: A prize\n---\nWe won.")
    assert (item.headline, item.date) == ("A prize", Date(2020, 3, 4))


CSL_YAML = """\
- id: a
  type: book
  title: '*Reeds* of [CO~2~]{.nocase} and $x^2 + y^2$, 1990--99'
  author:
  - {family: Voss, given: Ida}
  issued: 2020-04
- id: b
  title: [damaged
- id: c
  title: Sedges
  issued:
  - year: 2021
"""


@pytest.mark.parametrize(("name", "opening"), [("a.yml", ""), ("a.md", "---\nnocite: '[@*]'\nreferences:\n")])
def test_csl_yaml(name, opening):
    first, damaged, last = read(name, opening + CSL_YAML)
    assert written.csl(first.title).startswith("<i>Reeds</i> of ") and "<sub>2</sub>" in written.csl(first.title)
    assert written.csl(first.title).endswith("$x^2 + y^2$, 1990–99")
    assert (first.format, first.key, first.issued, last.issued) == ("csl-yaml", "a", Date(2020, 4), Date(2021))
    assert (damaged.severity, last.place.line) == ("error", 9 + opening.count("\n"))


def test_other_yaml_holds_no_works():
    (problem,) = read("menu.yml", "- title: People\n  url: /people/\n")
    assert problem.kind == "unrecognised"


def test_lab_website_template():
    fields = (
        "title: Reeds\n  authors: [Ida Voss]\n  publisher: Ponds\n  date: '2020-01-01'\n  link: https://doi.org/ab1"
    )
    buttons = "buttons:\n  - {type: source, link: 'https://code.test/'}"
    (record,) = read("citations.yaml", f"- id: doi:10.5555/reeds\n  {fields}\n  {buttons}\n")
    assert (record.doi, record.type, record.venue, record.issued) == (
        "10.5555/reeds",
        "article-journal",
        "Ponds",
        Date(2020),
    )
    assert (record.url, [link.kind for link in record.links]) == ("", ["code"])


def test_works_that_the_template_could_not_look_up_are_one_doubt():
    bare = "- id: {}\n  plugin: orcid.py\n  date: ''\n".format
    *_, record, problem = read("citations.yaml", bare("doi:10.5555/reeds") + bare("eid:2-s2.0-1") + bare("wosuid:2"))
    assert record.doi == "10.5555/reeds"
    assert (problem.severity, problem.place.line) == ("doubt", 4) and "'eid:2-s2.0-1' and 1 more" in problem.message


@pytest.mark.parametrize(
    ("name", "alias", "expected"),
    [("Dr. WU Lan", "Lan Wu", "Lan Wu"), ("WU Lan", "Wu Lan", "Lan Wu"), ("JK Fen", "Jo Fen", "J. K. Fen")],
)
def test_a_members_aliases_tell_a_short_surname_in_capitals_from_initials(name, alias, expected):
    (profile,) = readers.read_bytes("_members/a.md", f"---\nname: {name}\naliases: [{alias}]\n---\n".encode())
    assert str(profile.name) == expected

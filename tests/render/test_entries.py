"""Owners' templates read the works of a list."""

import re

import pytest

from bibsite.problems import Refusal
from lab import document, site_of, texts, titles
from support import REPOSITORY

WORKS = """
    @article{a, author = {Zed, Ann}, title = {Alder}, journal = {Mire Letters}, year = 2020, award = {Best <paper>}}
    @software{b, author = {Zed, Ann}, title = {Birch}, year = 2022, keywords = {peat}}
    @book{c, author = {Zed, Ann}, title = {Cedar}, year = 2021, keywords = {peat, moss}}
"""
USES = {
    "a loop": (
        "{% for s in page.sections %}{% for e in s.entries %}{{ e.year }} {% endfor %}{% endfor %}",
        "2022 2021 2020",
    ),
    "a condition": ("{% for e in page.entries if 'moss' in e.keywords %}{{ e.title|html }}{% endfor %}", "Cedar"),
    "sorting": (
        "{{ page.entries|sort(attribute='year')|map(attribute='title.plain')|join(' ') }}",
        "Alder Cedar Birch",
    ),
    "grouping": (
        "{% for kind, _ in page.entries|groupby('kind') %}{{ kind }} {% endfor %}",
        "article-journal book software",
    ),
    "names": ("{{ page.entries[0].names|names(root) }}", "Ann Zed"),
    "the built-in entry": (
        "{% for entry in page.entries[:1] %}{% include 'entry.html' %}{% endfor %}",
        "Birch Ann Zed2022 · Software",
    ),
}


def front_page(tmp_path, source):
    site = site_of(tmp_path, {"records/works.bib": WORKS, "templates/index.html": f"<main>{source}</main>"})
    return document(site, "index.html")


@pytest.mark.parametrize(("source", "shown"), USES.values(), ids=list(USES))
def test_a_list_can_be_read(tmp_path, source, shown):
    assert texts(front_page(tmp_path, source), "//main") == [shown]


def test_a_field_that_entries_lack_is_named(tmp_path):
    with pytest.raises(Refusal, match=r"index\.html:1: .*'colour'"):
        front_page(tmp_path, "{{ page.entries[0].colour }}")


def test_the_example_in_the_manual(tmp_path):
    manual = (REPOSITORY / "docs/templates.md").read_text(encoding="utf-8")
    source = re.search(r"(?s)### Lists of works.*?```jinja\n(.*?)```", manual)[1]
    page = document(site_of(tmp_path, {"records/works.bib": WORKS, "templates/author.html": source}), "authors/*")
    assert texts(page, "//p[@class='prize']") == ["Best <paper>: Alder"]
    assert titles(page.get_element_by_id("software")) == ["Birch"]


def test_the_addresses_that_templates_can_ask_for_lead_to_files(tmp_path):
    asked = "front work(page.entries[0].slug) person('ann-zed') directory('years') download('ris') asset('site.css')"
    links = "".join(f'<a href="{{{{ addresses.{name} }}}}"></a>' for name in asked.split())
    targets = texts(front_page(tmp_path, links), "//a/@href")
    assert [(tmp_path / "site" / target).is_file() for target in targets] == [True] * 6

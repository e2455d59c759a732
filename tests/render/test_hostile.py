"""Whatever a record or a setting says stays text, in every file of the site."""

import json

import lxml.html
import pytest
from lxml import etree

import lab

# No space after `<`, and a name that no reader takes for markup.
BAIT = '</script></title></pre>"\'><xss onx="1"> {{ 7*7 }} &lt; ]]> <!--'
QUOTED = json.dumps(BAIT)
TEXT_FIELDS = (
    "title abstract note genre container-title container-title-short collection-title volume issue page edition"
)
TEXT_FIELDS += (
    " publisher publisher-place event-title event-place original-title keyword language number version status"
)
ITEM = {
    "id": BAIT,
    "type": "article-journal",
    "DOI": '10.5555/"><xss>/../x',
    "URL": "javascript:alert(1)",
    "issued": {"date-parts": [[2020]]},
    "author": [{"literal": BAIT}, {"family": "../../up", "given": "<xss"}],
    "editor": [{"literal": BAIT}],
} | dict.fromkeys(TEXT_FIELDS.split(), BAIT)
FILES = {
    "records/items.json": json.dumps([ITEM, ITEM | {"id": "b", "DOI": "10.5555/b", "title": f"Other {BAIT}"}]),
    "records/note.md": f"""
        ---
        doi: 10.5555/b
        award: {QUOTED}
        code: 'https://example.org/"><xss onx="1">'
        video: 'javascript:alert(1)'
        selected: true
        ---
    """,
    "records/people/a.md": f"---\nname: A <xss Voss\nrole: {QUOTED}\nlinks: ['https://example.org/\"><xss>']\n---\n",
    "records/pages/a.md": f"---\ntitle: {QUOTED}\n---\nText.\n",
}
SETTINGS = f"""
    title = {QUOTED}
    description = {QUOTED}
    groups = [{{ name = {QUOTED}, from = "keywords" }}]
    [site]
    footer = {json.dumps(BAIT + ' [a](javascript:alert) [b](x"onx="1)')}
    menu = [{{ title = {QUOTED}, url = 'https://example.org/"><xss>' }}]
"""


@pytest.fixture(scope="module", params=["compact", "full"])
def site(request, tmp_path_factory):
    files = FILES | {"bibsite.toml": f'{SETTINGS}entries = "{request.param}"'}
    return lab.built(tmp_path_factory.mktemp("hostile"), files, base_url="https://example.org/a&b'/")[0]


def assert_inert(html):
    page = lxml.html.fromstring(html)
    assert page.xpath("//xss | //*[@onx] | //comment()") == []
    assert [url for url in page.xpath("//@href | //@src") if url.lower().startswith("javascript")] == []
    return page


def test_in_pages(site):
    paths = list(site.rglob("*.html"))
    assert len(paths) > 15
    for path in paths:
        page = assert_inert(path.read_text(encoding="utf-8"))
        for script in page.xpath("//script[@type='application/ld+json']"):
            assert "<" not in script.text
            assert json.loads(script.text)["name"]
        assert page.xpath("//title")[0].text.endswith(BAIT) or page.xpath("//meta[@http-equiv]")


def test_it_is_shown_as_written(site):
    page = lab.document(site, "publications/*other*.html")
    (title,) = page.xpath("//meta[@name='citation_title']/@content")
    assert "<xss onx" in title
    assert "{{ 7*7 }}" in title
    assert lab.texts(page, "//h1") == [title]


def test_in_feeds_and_sitemaps(site):
    paths = list(site.rglob("*.xml"))
    assert len(paths) > 3
    for path in paths:
        assert etree.parse(path).xpath("//*[local-name()='xss']") == []


def test_in_embedded_lists(site):
    script = (site / "embed/all.js").read_text(encoding="ascii")
    detail = json.loads(script.partition("detail: ")[2].removesuffix("}));\n"))
    assert len(assert_inert(detail["html"]).xpath("//li")) == 2


def test_in_paths(site):
    names = {
        part for path in site.rglob("*") for part in path.relative_to(site).parts if not part.startswith(".bibsite")
    }
    assert [name for name in names if name.strip("abcdefghijklmnopqrstuvwxyz0123456789-.")] == []

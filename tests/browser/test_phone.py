"""Long names and long lists on a narrow screen."""

import pytest
from playwright.sync_api import expect

import lab as laboratory

pytestmark = pytest.mark.firefox

CROWD = " and ".join(f"{a}{b}{c}ford, Ann" for a in "BDFGHK" for b in "aeiou" for c in "lmnrstvxyz")
FILES = {
    "bibsite.toml": """
        title = "Sonderforschungsbereich Feuchtgebiete"
        [site]
        logo = "logo.svg"
        author_pages = "members"
        numbered = true
    """,
    "logo.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 80"><rect width="600" height="80"/></svg>',
    "records/a.bib": laboratory.routine(30)
    + f"@book{{crowd, author = {{{CROWD}}}, title = {{A census}}, year = 2024}}",
    "records/people/ida.md": "---\nname: Ida Voss\n---\n",
}
LINES_OF_FIRST_WORD = """(brand) => {
    const range = new Range();
    range.setStart(brand.lastChild, 0);
    range.setEnd(brand.lastChild, brand.lastChild.data.indexOf(" "));
    return range.getClientRects().length;
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return laboratory.site_of(tmp_path_factory.mktemp("phone"), FILES)


@pytest.fixture
def visit(open_page, site):
    def visited(pattern):
        page = open_page(viewport={"width": 375, "height": 700})
        page.goto((site / laboratory.find(site, pattern)).as_uri())
        return page

    return visited


def test_a_wide_logo_leaves_the_words_of_the_title_whole(visit):
    page = visit("years.html")
    assert page.locator(".brand").evaluate(LINES_OF_FIRST_WORD) == 1
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_co_authors_come_before_a_long_list(visit):
    page = visit("authors/ida-voss.html")
    expect(page.get_by_role("heading", name="Frequent co-authors")).to_be_in_viewport()


def test_a_long_list_of_names_closes_from_its_end(visit):
    page = visit("publications/*census*")
    page.get_by_text("Show all 300 names").click()
    page.evaluate("scrollTo(0, document.querySelector('.everyone').offsetHeight - 300)")
    expect(page.get_by_role("heading", level=1)).not_to_be_in_viewport()
    expect(page.get_by_text("Show fewer names")).to_be_in_viewport()
    page.get_by_text("Show fewer names").click()
    expect(page.get_by_text("Show all 300 names")).to_be_in_viewport()

"""A site that runs from right to left, with records in both directions."""

import textwrap

import pytest
from playwright.sync_api import expect

import lab as laboratory

pytestmark = pytest.mark.firefox

WORKS = "".join(
    f"@book{{{word}{n}, title = {{{word} {n}}}, year = {1900 + n}}}"
    for word, count in {"Heron": 1, "Bittern": 2, "Curlew": 3, "Godwit": 11}.items()
    for n in range(count)
)
FILES = laboratory.FILES | {
    "bibsite.toml": 'language = "ar-EG"\n' + textwrap.dedent(laboratory.SETTINGS),
    "records/birds.bib": WORKS + "@book{sing, author = {Quill, S.}, title = {Singing}, publisher = {Pond Inc.}}",
}
# The left edges of the first and the last character of an element's text.
ENDS = """(element) => [0, element.firstChild.length - 1].map((at) => {
    const range = new Range();
    range.setStart(element.firstChild, at);
    range.setEnd(element.firstChild, at + 1);
    return range.getBoundingClientRect().left;
})"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return laboratory.site_of(tmp_path_factory.mktemp("arabic"), FILES)


@pytest.fixture
def visit(open_page, site):
    page = open_page(viewport={"width": 360, "height": 700})

    def visited(pattern):
        page.goto((site / laboratory.find(site, pattern)).as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        return page

    return visited


def test_the_search_counts_in_arabic(visit):
    page = visit("index.html")
    expect(page.locator("#search-box")).to_have_css("direction", "rtl")
    counts = {"heron": "نتيجة واحدة", "bittern": "نتيجتان", "curlew": "3 نتائج", "godwit": "11 نتيجة"}
    for word, status in counts.items():
        page.locator("#search-box").fill(word)
        expect(page.locator("#search-status")).to_have_text(status)


def test_english_keeps_its_order_and_lines_up_on_the_right(visit, violations):
    page = visit("publications/*singing*")
    first, last = page.get_by_text("Pond Inc.", exact=True).evaluate(ENDS)
    assert first < last
    assert page.locator("h1").evaluate(ENDS)[1] > 300
    assert violations(page) == []


def test_a_charts_years_run_from_the_right_and_can_be_read(visit):
    years = visit("overview.html").locator(".kinds text:not(.value)")
    expect(years.last).to_have_text("2020")
    assert years.first.bounding_box()["x"] > years.last.bounding_box()["x"]
    assert years.first.evaluate("(label) => label.getScreenCTM().a") == pytest.approx(1)

"""Formulas and mixed scripts, as they are drawn and copied."""

import io
from itertools import groupby

import pytest
from PIL import Image

import lab as laboratory

LONG = "+".join(f"a_{{{n}}}x^{{{n}}}" for n in range(30))
WIDE = rf"\frac{{{LONG}}}{{2}}"
RECORDS = rf"""
@article{{a, author = {{Voss, Ida}}, year = 2020, journal = {{Pond Letters}},
  title = {{At $\sqrt{{s}}$, $\frac{{1}}{{2}}$, $\bar{{D}}$ and 10\textsuperscript{{-3}}}}}}
@article{{b, author = {{Brandt, Otis}}, year = 2020, title = {{Long (${LONG}$)}}, abstract = {{So ${LONG}$.}}}}
@article{{c, author = {{Quill, Sam}}, year = 2020, title = {{Wide ${WIDE}$}}, abstract = {{So ${WIDE}$.}}}}
@article{{d, author = {{Marn, Tilde}}, year = 2020, title = {{BERT في البرك}},
  journal = {{مجلة}}, volume = 7, language = {{ar}}}}
"""
COPIED = "Voss, I. (2020). At √s, 1/2, D̄ and 10⁻³. Pond Letters."


@pytest.fixture(scope="module")
def address(tmp_path_factory, serve):
    site = laboratory.site_of(tmp_path_factory.mktemp("formulas"), {"records/a.bib": RECORDS})
    url = serve(site)
    return lambda pattern: url + laboratory.find(site, pattern)


@pytest.mark.parametrize("script", ["", "delete Navigator.prototype.clipboard"])
def test_a_copied_formula_keeps_its_meaning(page, address, script):
    page.add_init_script(script)
    page.goto(address("publications/voss*"))
    page.get_by_role("button", name="Copy").first.click()
    page.get_by_role("button", name="Copied").wait_for()
    page.evaluate("document.body.append(Object.assign(document.createElement('textarea'), {id: 'pad'}))")
    page.evaluate(
        """pad.addEventListener("paste", ({clipboardData}) => {
          window.pasted = ["text/plain", "text/html"].map((type) => clipboardData.getData(type));
        })"""
    )
    page.focus("#pad")
    page.keyboard.press("ControlOrMeta+V")
    plain, html = page.evaluate("pasted")
    assert plain == COPIED
    assert "√s, 1/2" in html
    assert "<sup>-3</sup>" in html
    assert "<i>Pond Letters</i>" in html


def test_formulas_ask_for_a_font_with_accents(page, address):
    page.goto(address("publications/voss*"))
    assert "Cambria Math" in page.locator("h1 math").first.evaluate("math => getComputedStyle(math).fontFamily")


def test_an_accent_stands_clear_of_its_letter(open_page, address):
    page = open_page(viewport={"width": 375, "height": 700})
    page.goto(address("publications/voss*"))
    picture = Image.open(io.BytesIO(page.locator("h1 mover").screenshot())).convert("L")
    inked = [picture.crop((0, y, picture.width, y + 1)).getextrema()[0] < 200 for y in range(picture.height)]
    assert sum(is_ink for is_ink, _ in groupby(inked)) == 2


@pytest.mark.firefox
@pytest.mark.parametrize("pattern", ["index.html", "publications/brandt*", "publications/quill*"])
def test_a_long_formula_wraps_on_a_phone_or_else_scrolls(open_page, address, pattern):
    page = open_page(viewport={"width": 375, "height": 700})
    page.goto(address(pattern))
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    scrolling = "boxes => boxes.some((box) => box.clientWidth && box.scrollWidth > box.clientWidth + 2)"
    assert page.locator("math, :is(h1, p, .title):has(math)").evaluate_all(scrolling) == ("brandt" not in pattern)
    assert "brandt" not in pattern or page.locator("math[tabindex]").count() == 0


@pytest.mark.firefox
def test_a_comma_stays_on_the_line_of_its_formula(page, address):
    page.goto(address("publications/voss*"))
    widths_that_part_them = page.locator("h1").evaluate(
        """(heading) => {
          const math = heading.querySelector("math"), comma = new Range();
          comma.setStart(math.nextSibling, 0);
          comma.setEnd(math.nextSibling, 1);
          return [...Array(150).keys()].filter((width) => {
            heading.style.width = `${50 + width}px`;
            return comma.getBoundingClientRect().left < math.getBoundingClientRect().right - 1;
          });
        }"""
    )
    assert widths_that_part_them == []


def test_an_arabic_title_runs_from_the_right_in_its_place(page, address):
    page.goto(address("publications/marn*"))
    lefts = page.get_by_role("tabpanel").first.evaluate(
        """(panel, words) => words.map((word) => {
          const walker = document.createTreeWalker(panel, NodeFilter.SHOW_TEXT);
          while (!walker.nextNode().data.includes(word));
          const range = new Range(), at = walker.currentNode.data.indexOf(word);
          range.setStart(walker.currentNode, at);
          range.setEnd(walker.currentNode, at + word.length);
          return range.getBoundingClientRect().left;
        })""",
        ["2020", "البرك", "BERT", "مجلة", "7"],
    )
    assert lefts == sorted(lefts)

"""Search and facets, on enough works for several shards, blocks and volumes."""

import json
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

import lab as laboratory
from bibsite.pages import catalogue
from bibsite.render import terms
from support import read


def item(number, title, author, year, **more):
    family, given = author.split(", ")
    names = [{"family": family, "given": given}]
    basics = {"id": f"w{number}", "type": "article-journal", "title": title, "author": names}
    return basics | {"issued": {"date-parts": [[year]]}, "DOI": f"10.5555/w{number}.x"} | more


HOSTILE = "On <img src=x onerror=alert(1)> and </script> tags"
ITEMS = [
    item(1, "Dragonflies of Åland", "Möwe, Zoé", 2015, keyword="insects, Islands", language="sv"),
    item(2, "A survey of wetlands", "Voss, Ida", 2021, abstract="We saw dragonflies and bitterns.", keyword="islands"),
    item(3, "湿地の生態系について", "山田, 花子", 2018, language="ja"),
    item(4, "芦苇湿地研究", "王, 小明", 2019, type="book"),
    item(5, HOSTILE, "Łukasiewicz, Søren", 2017, **{"container-title": "Marsh <b>Quarterly"}),
    item(6, "Pre-industrial CO$_2$ and $\\alpha$-diversity", "Sato, Ren", 2016, DOI="10.5555/a.1.2", language="en-GB"),
    item(7, "Preindustrial mires after COVID-19", "Sato, Ren", 2014, DOI="10.5555/a.2.1", language="en"),
    item(8, "Undated notes", "Sato, Ren", 2000, issued=None, DOI="10.48550/arXiv.2301.00008", language="grc"),
    *(item(n, f"Pond number {n}", "Brandt, Otis", 2000 + n % 10, keyword="ponds") for n in range(100, 420)),
]
for number, pond in enumerate(ITEMS[8:]):
    pond["abstract"] = "In open water." if number % 2 else "The water is open."
for letter, pond in zip("bcdefghijklnoprs", ITEMS[8:], strict=False):
    pond["abstract"] += f" It has {letter}arsh."


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(catalogue, "VOLUME_WORKS", 180)
        return laboratory.site_of(tmp_path_factory.mktemp("search"), {"records/all.json": json.dumps(ITEMS)})


@pytest.fixture(params=["file", "sub-path"])
def index(request, site, serve):
    return (site.as_uri() + "/" if request.param == "file" else serve(site)) + "index.html"


def titles(page):
    return page.locator("#search-list .title")


def facet(page, name):
    panel = page.locator(f".filter[data-facet={name}]")
    panel.locator("summary").click()
    return panel


QUERIES = {
    "a title outranks an abstract": ("dragonflies", [1, 2]),
    "a prefix": ("bitt", [2]),
    "no accents": ("aland mowe", [1]),
    "letters with strokes": ("lukasiewicz soren", [5]),
    "swapped letters": ("wetlnads", [2]),
    "a wrong first letter": ("vetlands", [2]),
    "a missing first letter": ("itterns", [2]),
    "Japanese": ("生態系", [3]),
    "Chinese, in the middle of a title": ("湿地", [4, 3]),
    "one character": ("究", [4]),
    "a DOI as a link": ("https://doi.org/10.5555/W2.x", [2]),
    "a venue": ("marsh quarterly", [5]),
    "a keyword": ("insects", [1]),
    "markup is text": ("onerror", [5]),
    "nothing": ("zeppelin", []),
}


def test_search_finds(page, index):
    page.goto(index)
    for name, (query, numbers) in QUERIES.items():
        page.fill("#search-box", query)
        expect(titles(page), name).to_have_text([ITEMS[number - 1]["title"] for number in numbers])
        expect(page.locator("#listing")).to_be_hidden()
    page.fill("#search-box", "")
    expect(page.locator("#listing")).to_be_visible()


SPELLINGS = {
    "co2": ["Pre-"],
    "α-diversity": ["Pre-"],
    "alpha": ["Pre-"],
    "covid19": ["Prei"],
    "pre-industrial": ["Pre-", "Prei"],
    "preindustrial": ["Pre-", "Prei"],
    "10.5555/a.2.1": ["Prei"],
    "doi.org/10.5555/a.1.2": ["Pre-"],
    "10.5555/a.": ["Pre-", "Prei"],
    "10.48550/arXiv.2301.00008": ["Unda"],
    "https://arxiv.org/pdf/2301.00008v2.pdf": ["Unda"],
}


@pytest.mark.parametrize(("query", "starts"), SPELLINGS.items())
def test_formulas_compounds_and_identifiers_are_found_as_people_type_them(page, site, query, starts):
    page.goto(f"{(site / 'index.html').as_uri()}?q={quote(query)}")
    expect(page.locator("#search-status")).to_have_text(re.compile(r"results?$"))
    assert sorted(title[:4] for title in titles(page).all_text_contents()) == starts


@pytest.mark.parametrize(("query", "marked"), [("生態系", ["生態", "態系"]), ("究", ["究"]), ("alan", ["Åland"])])
def test_hits_are_marked(page, site, query, marked):
    page.goto(f"{(site / 'index.html').as_uri()}?q={quote(query)}")
    expect(titles(page)).to_have_count(1)
    marks = "[...CSS.highlights.get('search')].map((r) => r.startContainer.data.slice(r.startOffset, r.endOffset))"
    assert page.evaluate(marks) == marked


def test_undated_works_are_not_the_oldest_and_empty_filters_are_none(page, index):
    page.goto(index + "?author=ren-sato&sort=oldest&keyword=&from=")
    expect(titles(page)).to_contain_text(["Preindustrial", "Pre-industrial", "Undated"])


def test_a_language_is_one_value_whatever_its_region(page, index):
    page.goto(index + "?author=ren-sato")
    expect(facet(page, "language").locator("li")).to_have_text(["English2", re.compile("Greek.*1")])


def test_a_closed_panel_forgets_how_it_was_narrowed(page, index):
    page.goto(index)
    panel = facet(page, "author")
    expect(panel.locator("li")).to_have_count(7)
    panel.locator("[type=search]").evaluate("(box) => { box.value = 'voss'; box.oninput() }")
    expect(panel.locator("li")).to_have_count(1)
    page.click("h1")
    expect(panel.locator("[type=search]")).to_have_value("")
    expect(facet(page, "author").locator("li")).to_have_count(7)


def test_no_visit_uses_the_contents_that_an_earlier_one_cached(page, site, serve):
    asked = []
    page.on("request", lambda request: "search/index.js" in request.url and asked.append(request.url))
    page.goto(serve(site) + "?q=bitterns")
    expect(titles(page)).to_have_count(1)
    page.reload()
    expect(titles(page)).to_have_count(1)
    assert len(asked) == len(set(asked)) == 2


def test_the_browser_cuts_words_as_the_build_does(page, site):
    page.goto((site / "index.html").as_uri())
    written = "Straße İstanbul ΟΔΟΣ ﬁne naïve_x Œuvre h₂o Ёлка הַבַּיִת हिन्दी 한국어 l’été 3.5 ア・イ"
    written += " C++11 F# a#b 1++ UNet++"
    assert page.evaluate("async (t) => bibsiteSearch.words(t, await bibsiteSearch.contents())", written) == terms.words(
        written
    )


def test_facets_count_narrow_and_go_back(page, index):
    page.goto(index)
    keywords = facet(page, "keyword")
    expect(keywords.locator("li")).to_have_text(["ponds320", "islands2", "insects1"], ignore_case=True)
    keywords.get_by_label("islands").check()
    expect(titles(page)).to_have_text(["A survey of wetlands", "Dragonflies of Åland"])
    expect(facet(page, "author").locator("li")).to_have_text(["Ida Voss1", "Zoé Möwe1"])
    facet(page, "year").get_by_label("To").select_option("2015")
    expect(titles(page)).to_have_text(["Dragonflies of Åland"])
    assert page.url.endswith("?keyword=islands&to=2015")

    page.click("h1")  # closes the panel
    titles(page).click()
    expect(page.locator("h1")).to_have_text("Dragonflies of Åland")
    page.go_back()
    expect(titles(page)).to_have_count(1)
    page.go_back()
    expect(titles(page)).to_have_count(2)
    page.go_back()
    expect(page.locator("#listing")).to_be_visible()


@pytest.mark.firefox
def test_a_link_restores_the_query_filters_and_order(page, index):
    page.goto(index + "?q=pond&type=article-journal&from=2009&sort=title")
    expect(page.locator("#search-status")).to_have_text("32 results")
    expect(titles(page).first).to_have_text("Pond number 109")
    page.click("#search-more")
    expect(titles(page).last).to_have_text("Pond number 419")
    expect(page.locator("#search-more")).to_be_hidden()
    page.get_by_role("button", name="Clear", exact=True).click()
    expect(page.locator("#listing")).to_be_visible()
    assert page.url == index


def test_the_result_downloads_as_bibtex(page, index):
    page.goto(index + "?q=pond&to=2001")
    with page.expect_download() as saving:
        page.click("#search-download")
    records, problems = read(saving.value.path().read_bytes())
    assert (len(records), {record.year for record in records}, problems) == (64, {2000, 2001}, [])


def test_the_keyboard_alone_searches_and_filters(page, index):
    page.goto(index)
    expect(page.locator(".filter").first).to_be_visible()
    page.keyboard.press("/")
    page.keyboard.type("湿地")
    expect(titles(page)).to_have_count(2)
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".filter[open] li")).to_have_count(2)
    for key in ("Tab", "Space"):
        page.keyboard.press(key)
    expect(titles(page)).to_have_text(["湿地の生態系について"])
    page.keyboard.press("Escape")
    expect(page.locator(".filter[data-facet=type] summary")).to_be_focused()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_results_and_panels_are_accessible_on_a_phone(open_page, site, serve, violations, scheme):
    page = open_page(color_scheme=scheme, viewport={"width": 360, "height": 740})
    page.goto(serve(site) + "?q=pond&keyword=ponds")
    for name in ("year", "author"):
        expect(facet(page, name).locator("option, li").first).to_be_attached()
        assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.keyboard.press("Escape")


def test_an_index_that_does_not_load_is_reported_and_enter_tries_again(page, site, serve, complaints):
    page.goto(serve(site) + "?q=pond")
    expect(titles(page)).to_have_count(20)
    page.route("**/search/v*", lambda route: route.abort())
    page.fill("#search-box", "wetlands")
    expect(page.locator("#search-status")).to_contain_text("could not load")
    expect(titles(page)).to_have_count(0)
    expect(page.locator("#search-download")).to_be_disabled()
    expect(page.locator("#listing")).to_be_visible()
    page.unroute("**/search/v*")
    page.press("#search-box", "Enter")
    expect(titles(page)).to_have_text(["A survey of wetlands"])
    expect(page.locator("#search-status")).to_have_text("1 result")
    complaints.clear()


def test_enter_also_brings_the_filters_when_nothing_had_loaded(page, site, serve, complaints):
    page.route("**/search/index.js*", lambda route: route.abort())
    page.goto(serve(site) + "?q=wetlands")
    expect(page.locator("#search-status")).to_contain_text("could not load")
    page.unroute("**/search/index.js*")
    page.press("#search-box", "Enter")
    expect(titles(page)).to_have_count(1)
    expect(page.locator(".filter[data-facet=year]")).to_have_count(1)
    complaints.clear()


def test_a_request_that_hangs_is_shown_and_can_be_passed_by(page, site, serve):
    page.goto(serve(site) + "?q=pond")
    expect(titles(page)).to_have_count(20)
    hanging = []
    page.route(re.compile(r"/search/v[^?]*$"), lambda route: hanging.append(route))
    page.fill("#search-box", "wetlands")
    expect(page.locator("#search-status")).to_contain_text("oading")
    expect(page.locator("#search-download")).to_be_disabled()
    page.press("#search-box", "Enter")
    expect(titles(page)).to_have_text(["A survey of wetlands"])
    expect(page.locator("#search-download")).to_be_enabled()
    assert hanging
    for route in hanging:
        route.fulfill(body="")


def test_the_index_is_loaded_only_as_a_visitor_shows_a_need_for_it(page, site):
    asked = []
    page.on("request", lambda request: "/search/" in request.url and asked.append(request.url))
    page.goto((site / "index.html").as_uri())
    expect(page.locator(".filter").first).to_be_visible()
    assert len(asked) == 1
    with page.expect_request("**/search/v*.language.js"):
        page.focus("#search-box")
    page.keyboard.type("pond ")
    expect(titles(page)).to_have_count(20)
    assert not any("texts" in address for address in asked)
    with page.expect_request("**/search/v*.title-texts.js"):
        page.keyboard.type('"')


def held(page, address):
    """The page with its timers stopped, so that no pause ends until the test lets the clock run."""
    page.clock.install(time=0)
    page.goto(address)
    expect(page.locator(".filter").first).to_be_visible()
    page.clock.pause_at(3600)
    return page


def test_a_key_fills_the_window_and_a_pause_brings_the_rest(page, site):
    page.goto((site / "index.html").as_uri() + "?q=pond")
    expect(titles(page)).to_have_count(20)
    whole = titles(page).all_text_contents()
    held(page, (site / "index.html").as_uri()).fill("#search-box", "pond")
    expect(page.locator("#search-status")).to_have_text("320 results")
    assert titles(page).count() < 20
    expect(page.locator("#search-more")).not_to_be_in_viewport()
    page.clock.resume()
    expect(titles(page)).to_have_text(whole)


def test_typing_is_one_step_in_the_history_even_if_a_result_is_opened_at_once(page, site):
    front = (site / "index.html").as_uri()
    held(page, front).focus("#search-box")
    page.keyboard.type("bitt")
    page.clock.run_for(300)
    expect(page).to_have_url(front + "?q=bitt")
    page.keyboard.type("erns")
    titles(page).click()
    expect(page.locator("h1")).to_have_text("A survey of wetlands")
    page.go_back()
    expect(page).to_have_url(front + "?q=bitterns")
    page.go_back()
    expect(page).to_have_url(front)


DRAFTS = {
    "a phrase in many abstracts": ('"open water"', re.compile("^320 results.*320.*Loading"), "160 results"),
    "an excluded phrase": ('pond -"open water"', "320 results Loading…", "160 results"),
    "a slip with many first letters": ("qarsh", re.compile(r"^(?!17)\d+ results"), re.compile("^17 results")),
    "nothing found so far": ("qarsh year:2005", re.compile("oading"), re.compile("^2 results")),
}


@pytest.mark.parametrize(("query", "draft", "exact"), DRAFTS.values(), ids=list(DRAFTS))
def test_a_key_that_needs_many_files_gets_a_draft_and_a_link_does_not(page, site, query, draft, exact):
    status, save = page.locator("#search-status"), page.locator("#search-download")
    held(page, (site / "index.html").as_uri()).fill("#search-box", query)
    expect(status).to_have_text(draft)
    expect(save).to_be_disabled()
    page.clock.resume()
    expect(status).to_have_text(exact)
    expect(save).to_be_enabled()
    held(page, page.url)
    expect(status).to_have_text(exact)


def test_the_focus_stays_on_its_work_when_a_draft_is_replaced(page, site):
    address = (site / "index.html").as_uri()
    page.goto(address + '?q="open water"')
    title = titles(page).nth(1).text_content()
    held(page, address).fill("#search-box", '"open water"')
    link = page.locator("#search-list").get_by_role("link", name=title, exact=True)
    link.focus()
    page.clock.resume()
    expect(page.locator("#search-status")).to_have_text("160 results")
    expect(link).to_be_focused()


def test_a_draft_that_cannot_be_settled_is_reported_and_enter_tries_again(page, site, serve, complaints):
    page.goto(serve(site))
    page.route("**/search/*.prose.js", lambda route: route.abort())
    page.fill("#search-box", '"open water"')
    expect(page.locator("#search-status")).to_contain_text("could not load")
    expect(page.locator("#search-download")).to_be_disabled()
    page.unroute("**/search/*.prose.js")
    page.press("#search-box", "Enter")
    expect(page.locator("#search-status")).to_have_text("160 results")
    complaints.clear()


def test_a_years_count_is_the_result_of_choosing_it_and_a_run_of_choices_is_one_step(page, site):
    page.goto((site / "index.html").as_uri() + "?q=pond&to=2004")
    start = facet(page, "year").get_by_label("From")
    for year, count in (("2001", 128), ("2002", 96), ("2003", 64)):
        start.select_option(label=f"{year} ({count})")
        expect(page.locator("#search-status")).to_have_text(f"{count} results")
    page.go_back()
    assert page.url.endswith("?q=pond&to=2004")


def test_undated_works_can_be_chosen_alone_or_beside_a_range(page, site):
    page.goto((site / "index.html").as_uri() + "?author=ren-sato")
    years = facet(page, "year")
    years.get_by_label("Undated").check()
    expect(titles(page)).to_have_text(["Undated notes"])
    years.get_by_label("From").select_option(label="2016 (2)")
    expect(titles(page)).to_contain_text(["Pre-industrial", "Undated"])
    expect(years.locator(".filter-choice")).to_have_text("2016–, Undated")


@pytest.mark.firefox
def test_keywords_widen_unless_all_are_asked_for(page, site):
    page.goto((site / "index.html").as_uri() + "?keyword=islands&keyword=insects")
    expect(titles(page)).to_have_count(2)
    keywords = facet(page, "keyword")
    keywords.get_by_label("all chosen keywords").check()
    expect(titles(page)).to_have_text(["Dragonflies of Åland"])
    expect(keywords.locator("li")).to_have_text(["insects1", "islands1"], ignore_case=True)
    keywords.get_by_label("all chosen keywords").uncheck()
    expect(titles(page)).to_have_count(2)


@pytest.mark.parametrize(("button", "name"), [("RIS", "search.ris"), ("CSL-JSON", "search.json")])
def test_the_result_is_saved_in_the_other_formats(page, index, button, name):
    page.goto(index + "?q=pond&to=2001")
    with page.expect_download() as saving:
        page.get_by_role("button", name=f"Save as {button}").click()
    records, problems = read(saving.value.path().read_bytes())
    assert saving.value.suggested_filename == name
    assert (len(records), {record.year for record in records}, problems) == (64, {2000, 2001}, [])


def test_results_sort_by_author_and_without_counts_not_by_citations(page, site):
    page.goto((site / "index.html").as_uri() + "?q=-pond&to=2017&sort=citations")
    expect(titles(page)).to_have_count(4)
    expect(page.locator("#search-sort")).to_have_value("relevance")
    page.select_option("#search-sort", "author")
    expect(titles(page)).to_contain_text(["On <img", "Dragonflies", "Preindustrial", "Pre-industrial"])
    expect(page.locator("#search-sort [value=citations]")).to_have_count(0)


def test_a_hit_in_an_abstract_is_shown_and_the_abstract_unfolds(page, index):
    page.goto(index + "?q=dragonflies")
    expect(page.locator(".search-excerpt")).to_have_text(["We saw dragonflies and bitterns."])
    expect(page.locator(".search-abstract")).to_have_count(1)
    page.click(".search-abstract summary")
    expect(page.locator(".search-abstract p")).to_have_text("We saw dragonflies and bitterns.")


def test_help_is_one_click_away(page, site, violations):
    page.goto((site / "index.html").as_uri())
    page.get_by_text("Help", exact=True).click()
    expect(page.get_by_text("author:voss")).to_be_visible()
    assert violations(page) == []


def test_no_panel_leaves_the_screen(page, site):
    page.goto((site / "index.html").as_uri())
    for width in (600, 870, 1000):
        page.set_viewport_size({"width": width, "height": 700})
        for name in ("year", "keyword", "language"):
            panel = facet(page, name).locator(".filter-panel")
            expect(panel.locator("li").first).to_be_visible()
            box = panel.bounding_box()
            assert 0 <= box["x"] <= width - box["width"]
            page.keyboard.press("Escape")

"""Each kind of page, as a visitor meets it."""

import pytest
from playwright.sync_api import expect

import lab as laboratory

REEDS = "publications/voss-2024-reeds*.html"
PAGES = (
    "index.html",
    "index.2.html",
    REEDS,
    "publications/voss-2023-reeds*",
    "publications/*census*",
    "publications/*water-levels*",
    "publications/notes-on*",
    "publications/sato-2022-editorial.html",
    "authors/ida-voss.html",
    "authors/maja-lindqvist.html",
    "authors.html",
    "years.html",
    "years/2024.html",
    "venues.html",
    "keywords/wetlands.html",
    "people.html",
    "groups.html",
    "groups/projects-northern-marshes.html",
    "overview.html",
    "pages/about.html",
    "404.html",
)
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
UNFOLD = "document.querySelectorAll('details:not(.filter)').forEach((details) => details.open = true)"


@pytest.mark.parametrize(
    ("browser", "scheme", "width"),
    [("chromium", "light", 1280), ("chromium", "dark", 360), ("firefox", "light", 360)],
    indirect=["browser"],
)
def test_every_kind_of_page_is_accessible_and_fits(open_page, lab, lab_url, violations, scheme, width):
    page = open_page(color_scheme=scheme, viewport={"width": width, "height": 800})
    found = {}
    for pattern in PAGES:
        page.goto(lab_url + laboratory.find(lab, pattern))
        page.evaluate(UNFOLD)
        if faults := violations(page) + ["scrolls sideways"] * bool(page.evaluate(OVERFLOW)):
            found[pattern] = faults
    assert found == {}


def test_other_settings_are_accessible_too(open_page, tmp_path, violations):
    settings = (
        'language = "de"\n[site]\ngroup_by = "type"\nentries = "full"\naccent = "#ffd400"\nlogo = "records/reeds.svg"'
    )
    site = laboratory.site_of(tmp_path, laboratory.FILES | {"bibsite.toml": settings})
    for scheme, pattern in ("light", "index.html"), ("dark", REEDS), ("light", "404.html"):
        page = open_page(color_scheme=scheme, viewport={"width": 360, "height": 800})
        page.goto((site / laboratory.find(site, pattern)).as_uri())
        assert (violations(page), page.evaluate(OVERFLOW)) == ([], 0)


def test_axe_finds_a_fault(page, violations):
    page.set_content('<html lang="en"><title>x</title><main><h1>x</h1><a href="#x"></a></main>')
    assert [violation.partition(":")[0] for violation in violations(page)] == ["link-name"]


def tab_to(page, target):
    for _ in range(80):
        page.keyboard.press("Tab")
        if target.evaluate("(element) => element === document.activeElement"):
            return
    pytest.fail(f"Tab does not lead to {target}")


def pasted(page):
    page.evaluate("document.body.append(Object.assign(document.createElement('textarea'), {id: 'pad'}))")
    page.focus("#pad")
    page.keyboard.press("ControlOrMeta+V")
    return page.input_value("#pad")


@pytest.mark.firefox
def test_a_citation_is_found_and_copied_by_keyboard_alone(page, home):
    page.goto(home + "index.html")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to content")).to_be_focused()
    page.keyboard.press("Enter")
    tab_to(page, page.locator("#selected").get_by_role("link", name="Counting nests"))
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_role("tab", name="APA"))
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("tab", name="Vancouver")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert pasted(page).startswith("Okafor N, Müller J. Counting nests from the air.")


def test_copying_works_without_the_clipboard_api(page, lab, lab_url):
    page.add_init_script("delete Navigator.prototype.clipboard")
    page.goto(lab_url + laboratory.find(lab, REEDS))
    page.get_by_role("button", name="Copy").last.click()
    assert pasted(page).startswith("@article{reeds,\n  author = ")


@pytest.mark.parametrize("browser", ["firefox"], indirect=True)
def test_firefox_saves_a_citation(page, lab, lab_url, firefox_downloads):
    """Playwright hears nothing of such a download in Firefox, so the folder is watched."""
    page.goto(lab_url + laboratory.find(lab, REEDS))
    page.get_by_role("tab", name="RIS").click()
    page.get_by_role("button", name="Save").click()
    saved = firefox_downloads / "reeds.ris"
    for _ in range(300):
        if saved.exists() and saved.stat().st_size:
            break
        page.wait_for_timeout(100)
    assert saved.read_text(encoding="utf-8").startswith("TY  - JOUR\n")


def test_a_citation_is_saved_as_a_file(page, lab, home):
    page.goto(home + laboratory.find(lab, REEDS))
    page.get_by_role("tab", name="RIS").click()
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save").click()
    assert saving.value.suggested_filename == "reeds.ris"
    assert saving.value.path().read_text(encoding="utf-8").startswith("TY  - JOUR\n")


def test_the_site_is_read_without_javascript(open_page, home):
    page = open_page(java_script_enabled=False)
    page.goto(home + "index.html")
    for link in "Years", "2024", "Counting nests from the air":
        page.get_by_role("link", name=link, exact=True).click()
    page.get_by_text("IEEE").click()
    expect(page.get_by_text("N. Okafor and J. Müller")).to_be_visible()


def test_print_leaves_out_the_controls_and_is_black_on_white(open_page, lab, lab_url):
    page = open_page(color_scheme="dark")
    page.emulate_media(media="print")
    page.goto(lab_url + laboratory.find(lab, REEDS))
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.get_by_role("navigation")).to_be_hidden()
    expect(page.get_by_role("tabpanel")).to_have_count(1)


@pytest.mark.firefox
def test_an_old_address_forwards(page, home):
    page.goto(home + "papers/reeds/index.html")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Reeds of the far north")


@pytest.mark.parametrize("base_url", [laboratory.BASE_URL, ""])
@pytest.mark.firefox
def test_a_missing_page_offers_a_search_at_any_depth(page, tmp_path, serve, complaints, base_url):
    url = serve(laboratory.site_of(tmp_path, laboratory.FILES, base_url=base_url))
    page.goto(url + "old/and/deep/counting%20n%C3%A9sts%.html")
    expect(page.locator("body")).to_have_css("background-color", "rgb(252, 251, 248)")
    front = page.get_by_role("link", name="Go to the front page")
    expect(front).to_have_js_property("href", url + "index.html")
    page.get_by_role("button", name="Search").click()
    page.wait_for_url(url + "index.html?q=counting*n%C3%A9sts")
    complaints[:] = [complaint for complaint in complaints if "404" not in complaint]


@pytest.mark.firefox
def test_a_search_leads_to_a_work(page, home):
    page.goto(home + "index.html")
    page.get_by_role("searchbox").press_sequentially("census pond")
    expect(page.get_by_role("link", name="A theory of mud")).to_be_hidden()
    page.get_by_role("link", name="A census of every pond").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("A census of every pond")

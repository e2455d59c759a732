"""The snippet, in a page on a second origin."""

import re

import pytest
from playwright.sync_api import expect

from support import REPOSITORY, write

HOST = """<!doctype html><html lang="en"><meta charset="windows-1252"><title>Host</title><link rel="icon" href="data:,">
<style>body { font-family: monospace; color: rgb(0, 60, 0) } li, .entry { display: none } h2 { margin: 0 }</style>
<main><h1>Host</h1><p class="title">The host's own</p>%s</main>"""


@pytest.fixture
def visit(page, tmp_path, serve, lab_url):
    """Opens a host page that holds the manual's snippet once for each set of attributes."""
    manual = (REPOSITORY / "docs/embedding.md").read_text(encoding="utf-8")
    snippet = re.search(r"(?s)```html\n(.*?)```", manual)[1].replace("https://example.org/lab/", lab_url)

    def visited(*attributes):
        write(tmp_path, {"index.html": HOST % "".join(snippet.replace('data-bibsite="all"', a) for a in attributes)})
        page.goto(serve(tmp_path, "/"))
        return page.locator("[data-bibsite]")

    return visited


@pytest.mark.firefox
def test_the_whole_list_comes_page_by_page(page, visit, lab_url):
    entries = visit('data-bibsite="all"').locator("li")
    expect(entries.first).to_be_visible()
    more = page.get_by_role("button", name="Show more")
    while more.is_visible():
        shown = entries.count()
        more.click()
        expect(entries.nth(shown).locator("a").first).to_be_focused()
    expect(entries).to_have_count(35)
    years = page.locator("h2").all_text_contents()
    assert len(years) == len(set(years))
    expect(page.get_by_role("link", name="Jörg Müller")).to_have_attribute("href", f"{lab_url}authors/jorg-muller.html")
    assert page.locator("img").get_attribute("src").startswith(f"{lab_url}files/")


def test_it_takes_the_hosts_fonts_and_leaves_the_host_alone(page, visit, violations):
    visit()
    names = set(page.evaluate("Object.keys(window)"))
    title = visit('data-bibsite="all"').locator(".title").first
    expect(title).to_have_css("font-weight", "700")
    expect(title).to_have_css("font-family", "monospace")
    expect(title).to_have_css("color", "rgb(0, 60, 0)")
    expect(page.get_by_text("The host's own")).to_have_css("font-weight", "400")
    assert set(page.evaluate("Object.keys(window)")) == names
    assert violations(page) == []


@pytest.mark.firefox
def test_a_group_and_a_member_on_one_page(visit):
    lists = visit('data-bibsite="groups/grants-moving-marshes"', 'data-bibsite="authors/otis-brandt" data-limit="3"')
    expect(lists.first.locator(".title")).to_have_text(["Water levels of 41 reed beds"])
    expect(lists.last.locator("li")).to_have_count(3)
    expect(lists.get_by_role("button")).to_have_count(0)


def test_a_list_that_is_missing_leaves_the_link(page, visit, complaints):
    with page.expect_console_message(lambda message: "there is no list" in message.text):
        host = visit('data-bibsite="groups/gone"')
    expect(host.get_by_role("link")).to_be_visible()
    complaints[:] = [complaint for complaint in complaints if "404" not in complaint]


def test_a_list_that_names_another_site_is_left_to_that_site(visit):
    lists = visit('data-bibsite="all" data-site="https://example.org/other/"', 'data-bibsite="all"')
    expect(lists.last.locator("li").first).to_be_visible()
    expect(lists.first.locator("li")).to_have_count(0)


@pytest.mark.firefox
@pytest.mark.parametrize(("limit", "shown"), [(30, 30), (100, 35)])
def test_a_limit_beyond_the_first_page_is_met_at_once(visit, limit, shown):
    host = visit(f'data-bibsite="all" data-limit="{limit}"')
    expect(host.locator("li")).to_have_count(shown)
    expect(host.get_by_role("button")).to_have_count(0)

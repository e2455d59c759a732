import subprocess
import sys

import pytest

import crawl
import lab
from support import write

FAULTS = {
    "a missing page": '<a href="gone.html">x</a>',
    "a path from the host's root": '<a href="/other.html">x</a>',
    "a step out of the site": '<a href="../other.html">x</a>',
    "the wrong case": '<a href="Other.html">x</a>',
    "a missing fragment": '<a href="other.html#there">x</a>',
    "a missing stylesheet": '<link rel="stylesheet" href="gone.css">',
    "a redirect to nowhere": '<meta http-equiv="refresh" content="0; url=gone.html">',
    "an image from another host": '<img src="https://example.org/x.png">',
}


@pytest.mark.parametrize("html", FAULTS.values(), ids=list(FAULTS))
def test_a_broken_link_is_found(tmp_path, html):
    write(tmp_path, {"index.html": html, "other.html": '<p id="here">', "404.html": "Lost"})
    (broken,) = crawl.crawl(tmp_path, "/repo/").broken
    assert broken.startswith("index.html: ")


@pytest.mark.parametrize(("target", "status"), [("other.html#here", 0), ("https://example.org/", 0), ("gone.html", 1)])
def test_the_exit_status(tmp_path, target, status):
    write(tmp_path, {"index.html": f'<a href="{target}">x</a>', "other.html": '<p id="here">'})
    done = subprocess.run([sys.executable, crawl.__file__, tmp_path, "/repo/"], capture_output=True, text=True)
    assert done.returncode == status
    assert f"{status} broken" in done.stdout


SETTINGS = {
    "the defaults": "",
    "by type, in full": '[site]\ngroup_by = "type"\nentries = "full"\npage_size = 5',
    "by author": '[site]\ngroup_by = "author"\npage_size = 5',
    "the least of everything": """
        [members]
        within_tenure = true
        [site]
        author_pages = "members"
        browse = []
        cite = []
        downloads = []
        metadata = []
        embed = false
    """,
}


@pytest.mark.parametrize("settings", SETTINGS.values(), ids=list(SETTINGS))
def test_every_page_is_reached_and_no_link_is_broken(tmp_path, settings):
    site = lab.site_of(tmp_path, lab.FILES | {"bibsite.toml": settings})
    reached, broken = crawl.crawl(site, "/repo/")
    assert broken == []
    unreached = {path.relative_to(site).as_posix() for path in site.rglob("*.html")} - set(reached)
    stubs = {name for name in unreached if lab.document(site, name).xpath("//meta[@http-equiv or @name='robots']")}
    assert unreached == stubs
    assert max(reached.values()) <= 4


def test_pages_that_nothing_links_to_lead_into_the_site(tmp_path):
    site = lab.site_of(tmp_path, lab.FILES, base_url=lab.BASE_URL)
    starts = ("404.html", "papers/reeds/index.html", "publications/sato-2022-editorial.html")
    reached, broken = crawl.crawl(site, "/repo/", starts)
    assert broken == []
    assert {"index.html", "feed.xml", "feeds/authors/ida-voss.xml"} <= set(reached)

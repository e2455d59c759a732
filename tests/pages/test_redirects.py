import pytest

import lab
from bibsite.pages.redirects import alias_addresses
from lab import document, texts
from support import files_of

ALIASES = {
    "a folder": ("/papers/reeds/", ("papers/reeds/index.html",)),
    "no slash at the end": ("papers/reeds", ("papers/reeds/index.html",)),
    "a page": ("publications/old.html", ("publications/old.html",)),
    "a slug, perhaps": ("old-reeds", ("old-reeds/index.html", "publications/old-reeds.html")),
    "under the base path": ("/repo/old.html", ("old.html",)),
    "a whole URL": ("https://example.org/repo/a%20b/#top", ("a b/index.html",)),
    "a path that only begins like the base": ("/repository/", ("repository/index.html",)),
    "a step up": ("../outside.html", ()),
    "an encoded step up": ("a/%2e%2e/%2e%2e/outside.html", ()),
    "backslashes": ("..\\outside.html", ()),
    "a drive": ("C:/outside.html", ()),
    "a hidden folder": (".git/hooks/x.html", ()),
    "a device": ("papers/NUL.html", ()),
    "an empty name": ("a//b.html", ()),
    "a control character": ("a%00b.html", ()),
    "a query": ("index.php?id=7", ()),
    "a page as a folder": ("old.html/x", ()),
    "among the assets": ("Assets/site.css", ()),
    "too long": ("x" * 300, ()),
    "no URL": ("http://[", ()),
    "the top": ("/", ()),
}


@pytest.mark.parametrize(("alias", "addresses"), ALIASES.values(), ids=list(ALIASES))
def test_the_files_of_an_alias(alias, addresses):
    assert alias_addresses(alias, lab.BASE_URL) == addresses


def work(title, aliases=""):
    return f"---\ntitle: {title}\nauthors: [Ida Voss]\ndate: 2020\naliases: [{aliases}]\n---\n"


def test_an_alias_forwards_from_any_depth(tmp_path):
    site = lab.site_of(tmp_path, {"records/a.md": work("Reeds", "/a/b/c/")}, base_url=lab.BASE_URL)
    stub = document(site, "a/b/c/index.html")
    assert stub.xpath("//meta[@http-equiv='refresh']/@content") == ["0; url=../../../publications/voss-2020-reeds.html"]
    assert stub.xpath("//link[@rel='canonical']/@href") == [f"{lab.BASE_URL}publications/voss-2020-reeds.html"]
    assert "a/b/c" not in (site / "sitemap.xml").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "alias",
    ["index.html", "404.html", "Authors/Ida-Voss.html", "publications/voss-2020-sedges.html", "feed.xml", "../x"],
)
def test_an_alias_never_replaces_a_page(tmp_path, alias):
    files = {"records/a.md": work("Reeds"), "records/b.md": work("Sedges")}
    before = files_of(lab.site_of(tmp_path, files, base_url=lab.BASE_URL))
    site, (problem,) = lab.built(tmp_path, {"records/a.md": work("Reeds", alias)}, base_url=lab.BASE_URL)
    assert (problem.severity, problem.kind, problem.place.file) == ("warning", "bad-alias", "a.md")
    assert files_of(site) == before


def test_an_address_that_two_works_claim_offers_both(tmp_path):
    site = lab.site_of(
        tmp_path, {"records/a.md": work("Reeds", "old.html"), "records/b.md": work("Sedges", "Old.html")}
    )
    assert sorted(lab.titles(document(site, "[Oo]ld.html"))) == ["Reeds", "Sedges"]


def test_former_slugs_lead_on(tmp_path):
    site = lab.site_of(tmp_path, lab.FILES)
    choices = texts(document(site, "publications/sato-2022-editorial.html"), "//p[@class='facts']")
    assert sorted(choices) == ["Ren Sato, Mire Letters, 1, 2022", "Ren Sato, Mire Letters, 2, 2022"]
    assert document(site, "authors/i-voss.html").xpath("//a/@href") == ["../authors/ida-voss.html"]

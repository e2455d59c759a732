from lxml import etree

import lab
from bibsite.pages import reuse
from bibsite.render import feeds

NAMES = {"a": "http://www.w3.org/2005/Atom", "s": "http://www.sitemaps.org/schemas/sitemap/0.9"}


def found(xml, path):
    return etree.fromstring(xml).xpath(path, namespaces=NAMES)


def test_the_feed_has_the_newest_dated_works(tmp_path):
    site = lab.site_of(tmp_path, lab.FILES, base_url=lab.BASE_URL)
    feed = (site / "feed.xml").read_bytes()
    assert found(feed, "a:updated/text()") == ["2024-05-01T00:00:00Z"]
    assert found(feed, "a:link[@rel='self']/@href") == [f"{lab.BASE_URL}feed.xml"]
    ids = found(feed, "a:entry[a:title and a:updated and a:link]/a:id/text()")
    assert len(set(ids)) == 30
    assert ids[0] == lab.BASE_URL + lab.find(site, "publications/voss-2024-reeds*")


def test_the_sitemap_names_the_canonical_address_of_each_page(tmp_path):
    site = lab.site_of(tmp_path, lab.FILES, base_url=lab.BASE_URL)
    pages = [lab.document(site, path.relative_to(site).as_posix()) for path in site.rglob("*.html")]
    canonical = [
        url for page in pages for url in page.xpath("//head[not(meta/@http-equiv)]/link[@rel='canonical']/@href")
    ]
    assert sorted(found((site / "sitemap.xml").read_bytes(), "s:url/s:loc/text()")) == sorted(canonical)


def test_a_sitemap_splits_at_its_limit():
    *parts, index = reuse.sitemaps([f"{n}.html" for n in range(50_001)])
    assert [len(part.addresses) for part in parts] == [50_000, 1]
    assert index.address == "sitemap.xml"
    listed = found(feeds.sitemap(index, lab.BASE_URL).encode(), "/s:sitemapindex/s:sitemap/s:loc/text()")
    assert listed == [lab.BASE_URL + part.address for part in parts]


def test_without_a_base_url_what_must_be_absolute_is_left_out(tmp_path):
    site = lab.site_of(tmp_path, lab.FILES)
    assert list(site.rglob("*.xml")) == []
    assert lab.document(site, "index.html").xpath("//link[@rel='canonical' or @rel='alternate']") == []
    assert set(lab.document(site, "404.html").xpath("//@href | //@src | //@action")) == {"data:,", "index.html"}

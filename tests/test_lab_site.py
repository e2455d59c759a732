"""People, news, pages, citations, own fields and pictures, as docs/lab.md describes them."""

from io import BytesIO

import lxml.html
import pytest
from PIL import Image

import bibsite
from bibsite import build, config
from bibsite.commands.check import check
from bibsite.commands.serve.site import Site
from bibsite.problems import Refusal
from bibsite.render import theme
from support import files_of, write

BIB = """
    @article{voss2020, author = {Voss, Ida and Brandt, Otis}, title = {Reeds}, year = 2020, doi = {10.5555/reeds(2)}}
    @book{sato, author = {Sato, Ren}, title = {Sedges}, year = 2021, doi = {10.5555/sedges}}
"""
REEDS, SEDGES = "publications/voss-2020-reeds.html", "publications/sato-2021-sedges.html"


class Project:
    def __init__(self, folder, files, settings=""):
        self.folder = folder
        write(folder / "records", {"a.bib": BIB} | files)
        write(folder, {"bibsite.toml": settings})
        self.config = config.load(folder)
        self.build()

    def build(self):
        assert build.build(self.config, build.Options(jobs=1, strict=True)).problems == ()

    def bytes(self, address):
        return (self.folder / "site" / address).read_bytes()

    def find(self, address, path):
        found = lxml.html.fromstring(self.bytes(address).decode()).xpath(path)
        return [item if isinstance(item, str) else " ".join(item.text_content().split()) for item in found]

    def doubts(self, kind):
        return [problem for problem in check(self.config, lambda *_: None) if problem.kind == kind]


def front_matter(body="", **keys):
    return "---\n" + "".join(f"{key}: {value}\n" for key, value in keys.items()) + f"---\n{body}"


def test_people_stand_in_the_owners_sections_and_order(tmp_path):
    people = {
        "people/a.md": front_matter(name="Ann Aber", section="Students"),
        "people/b.md": front_matter(name="Bo Berg", section="students", order=2, interests="[Mud, Silt]"),
        "people/c.md": front_matter(name="Cy Carr", section="Guests", order=1, affiliation="Pond College"),
        "people/d.md": front_matter(name="Di Dorn", section="Alumni"),
        "people/e.md": front_matter(name="Ed Eng", email="ed@example.org", aliases="[/author/ed/]"),
        "people/f.md": front_matter(name="Fe Fox", section="Alumni", links="{Write: fe@example.org}"),
    }
    site = Project(tmp_path, people, 'members.sections = ["Head", "Students"]')
    assert site.find("people.html", "//main//h2 | //main//a") == (
        "Ed Eng, Students, Bo Berg, Ann Aber, Guests, Cy Carr, Alumni, Di Dorn, Fe Fox".split(", ")
    )
    assert {"Mud, Silt", "Pond College"} <= set(site.find("people.html", "//main//p"))
    assert "mailto:ed@example.org" in site.find("authors/ed-eng.html", "//@href")
    assert "mailto:fe@example.org" in site.find("authors/fe-fox.html", "//@href")
    assert b"authors/ed-eng.html" in site.bytes("author/ed/index.html")


@pytest.mark.parametrize(
    ("keys", "news", "has_left"),
    [
        ({"until": 2024}, "2020-01-01", True),
        ({"until": 2031}, "2020-01-01", False),
        ({"until": "2031-06"}, "2031-05-01", False),
        ({"until": "2031-06"}, "2031-07-01", True),
        ({"until": 2031, "alumni": "true"}, "2020-01-01", True),
        ({"until": 2024, "alumni": "false"}, "2020-01-01", False),
    ],
)
def test_a_planned_end_makes_no_alumnus(tmp_path, keys, news, has_left):
    site = Project(tmp_path, {"people/a.md": front_matter(name="Ann Aber", **keys), f"news/{news}.md": "Rain."})
    assert bool(site.find("people.html", "//h2[@id='alumni']")) == has_left


def test_news_is_on_the_front_page_in_an_archive_and_in_a_feed(tmp_path):
    news = {
        "news/2024-05-02-prize.md": "# A <prize>\n\nWe won.\n\nMore on that.",
        "news/boat/index.md": front_matter("A boat for [@sato].", date="2024-06-01", aliases="[/post/boat/]"),
        "news/old.md": front_matter("Text.", date="2019-01-05 15:59:00-0400", headline="Founded"),
    }
    site = Project(tmp_path, news, 'base_url = "https://example.org/"\nsite = {news = 2, page_size = 2}')
    assert site.find("index.html", "//*[@class='teaser']//@datetime") == ["2024-06-01", "2024-05-02"]
    assert SEDGES in site.find("index.html", "//*[@class='teaser']//@href")
    assert site.find("news.html", "//*[@class='summary']") == ["We won."]
    assert site.find("news.2.html", "//a[@class='title']/@href") == ["news/old.html"]
    assert site.find("news/2024-05-02-prize.html", "//*[@class='prose']/p") == ["We won.", "More on that."]
    assert b"<title>A boat for (Sato 2021).</title>" in site.bytes("feeds/news.xml")
    assert b"news/boat.html" in site.bytes("post/boat/index.html")


def test_records_in_the_news_folder_stay_records(tmp_path):
    files = {
        "news/press.md": front_matter(title="Reeds in the press", date=2022),
        "news/note.md": front_matter("A note.", key="sato"),
        "news/quoted.md": "@book{q, author = {Quist, Al}, title = {Quoted}, year = 2019}",
    }
    site = Project(tmp_path, files)
    assert len(bibsite.load(tmp_path).works) == 4
    assert not (tmp_path / "site/news.html").exists()
    assert [doubt.place.file for doubt in site.doubts("news-as-work")] == ["news/press.md"]


def test_undated_news_is_named(tmp_path):
    write(tmp_path, {"records/a.bib": BIB, "records/news/rain.md": "Rain."})
    assert [problem.kind for problem in bibsite.load(tmp_path).problems] == ["undated-news"]


def test_pages_keep_their_folders_and_their_old_addresses(tmp_path):
    names = "index about about/index teaching/overview research/overview research/mud".split()
    site = Project(tmp_path, {f"pages/{name}.md": f"Text of {name}." for name in names})
    assert site.find("index.html", "//*[@class='prose']") == ["Text of index."]
    assert site.find("pages/about.html", "//*[@class='prose']") == ["Text of about."]
    assert len(list(tmp_path.glob("site/pages/about-*.html"))) == 1
    assert site.find("pages/teaching/overview.html", "//*[@class='prose']") == ["Text of teaching/overview."]
    assert site.find("pages/mud.html", "//main//@href | //body/p//@href") == ["../pages/research/mud.html"]
    assert len(site.find("pages/overview.html", "//main//@href")) == 2


def test_a_long_menu_folds_and_a_page_can_stay_out(tmp_path):
    pages = {f"pages/{name}.md": "Text." for name in "abcde"} | {"pages/f.md": front_matter("Text.", menu="false")}
    site = Project(tmp_path, pages)
    assert site.find("pages/f.html", "//header/nav/details//a") == ["D", "E"]


def test_other_generators_keys_on_a_page_are_no_warning(tmp_path):
    page = front_matter("Text.", menu="{main: {weight: 1}}", alias="x", reference="y", aliases="[/index.html]")
    site = Project(tmp_path, {"pages/a.md": page})
    assert "A" in site.find("index.html", "//header/nav/a")
    assert len(site.doubts("bad-alias")) == 1


MENTIONS = {
    "[@voss2020]": ("(Voss & Brandt 2020)", [REEDS]),
    "[see @sato, p. 3; -@10.5555/reeds(2)]": ("(see Sato 2021, p. 3; 2020)", [SEDGES, REEDS]),
    "(10.5555/reeds(2)), doi:10.5555/SEDGES.": ("(10.5555/reeds(2)), doi:10.5555/SEDGES.", [REEDS, SEDGES]),
    "https://doi.org/10.5555/sedges": ("https://doi.org/10.5555/sedges", [SEDGES]),
    "10.5555/sedges2 `[@sato]` [ida@example.org] <b>&lt;i></b>": ("10.5555/sedges2 [@sato] [ida@example.org] <i>", []),
    "[a](../note.md) [b](../people/Ida%20V.md)": ("a b", [SEDGES, "authors/ida-voss.html"]),
    "[a](deep/b.md#über-uns) [b](b.md) [c](/old)": (
        "a b c",
        ["pages/deep/b.html#text-über-uns", *["pages/deep/b.html"] * 2],
    ),
    "[a](ponds.md)": ("a", ["groups/projects-ponds.html"]),
}
MENTIONED = {
    "note.md": front_matter(key="sato"),
    "people/Ida V.md": front_matter(name="Ida Voss"),
    "pages/deep/b.md": front_matter("## Über uns", aliases="[/old/]"),
    "pages/ponds.md": front_matter("Ponds.", group="Ponds"),
}


def test_citations_and_links_lead_to_their_pages(tmp_path):
    groups = 'groups = [{name = "Projects", list = [{name = "Ponds", works = ["sato"]}]}]'
    site = Project(tmp_path, MENTIONED | {"pages/a.md": "\n\n".join(MENTIONS)}, groups)
    for number, (text, targets) in enumerate(MENTIONS.values(), 1):
        paragraph = f"//*[@class='prose']/p[{number}]"
        assert site.find("pages/a.html", paragraph) == [text]
        assert site.find("pages/a.html", f"{paragraph}//@href") == [f"../{target}" for target in targets]
    assert site.doubts("broken-link") == []


def test_a_page_lists_what_it_cites(tmp_path):
    site = Project(tmp_path, {"pages/a.md": front_matter("[@sato] [@voss2020] [@sato]", references="true")})
    assert site.find("pages/a.html", "//*[@class='cited']//a[@class='title']") == ["Sedges", "Reeds"]


def test_links_that_lead_nowhere_are_named(tmp_path):
    dead = "[@nobody] [a](gone.md) [b](gone.html) [c](/gone/) [d](#gone) [e](a.md#lost)"
    site = Project(tmp_path, {"pages/a.md": f"{dead} [f](years.html) [g](/) [h](/authors)"})
    named = [doubt.message for doubt in site.doubts("broken-link")]
    assert len(named) == 6
    assert all(any(word in message for message in named) for word in ("@nobody", "gone.md", "/gone/", "#lost"))


OWN = """
    @article{mud, author = {Voss, Ida and Brandt, Otis and Sato, Ren}, title = {Mud}, year = 2022,
      press_release = {https://example.org/a}, cofirst_authors = {Voss, I. and Brandt, Otis and Nobody, N.},
      corresponding_authors = {Ren Sato}, impact = {High}, podcast = {https://example.org/b}, annote = {Wet.}}
"""


def test_own_fields(tmp_path):
    settings = """
        reading.publish_fields = ["annote"]
        site.fields = [
            {name = "press_release", show = "button"},
            {name = "cofirst_authors", show = "mark", label = "Co-first author"},
            {name = "corresponding_authors", show = "mark"},
            {name = "impact", show = "fact"},
            {name = "annote", show = "fact", label = "Our view"},
        ]
    """
    site, page = Project(tmp_path, {"b.bib": OWN}, settings), "publications/voss-2022-mud.html"
    for address in (page, "index.html"):
        assert site.find(address, "//a[@href='https://example.org/a']") == ["Press release"]
        assert site.bytes(address).count(b"Our view") == 1
    assert site.find(page, "//p[@class='authors']") == ["Ida Voss†, Otis Brandt†, Ren Sato✉\ufe0e"]
    assert site.find(page, "//*[@class='affiliations']/li") == ["†Co-first author", "✉\ufe0eCorresponding authors"]
    assert site.find(page, "//dt[.='Impact']/following-sibling::dd[1]") == ["High"]
    assert ["Nobody" in doubt.message for doubt in site.doubts("unclear-mark")] == [True]
    assert ["`podcast`" in doubt.message for doubt in site.doubts("field-with-links")] == [True]


def test_the_owner_gives_the_talks_that_name_nobody(tmp_path):
    files = {
        "talk.md": front_matter(title="On mud", type="talk", date=2023),
        "guest.md": front_matter(title="On silt", type="talk", date=2023, authors="Ren Sato"),
        "report.md": front_matter(title="On rain", type="report", date=2023),
        "people/ida.md": front_matter(name="Ida Voss", role="Reader in mud"),
    }
    site = Project(tmp_path, files, 'owner = "Ida Voss"')
    assert site.find("authors/ida-voss.html", "//a[@class='title']") == ["On mud", "Reeds"]
    assert site.find("index.html", "//*[@class='standfirst']") == ["Reader in mud"]


def test_accepted_shows_beside_a_date(tmp_path):
    fields = {
        "pubstate = {inpress}": ["in press"],
        "note = {Accepted for publication}": ["accepted"],
        "note = {Accepted at POND 2025}": ["accepted"],
        "status = {To appear}": ["to appear"],
        "note = {Accepted: 2020-03-04}": [],
        "note = {Accepted 4 March 2020}": [],
        "note = {Accepted manuscript}": [],
    }
    bib = "".join(f"@article{{k{n}, title = {{Mud}}, year = {1900 + 9 * n}, {f}}}\n" for n, f in enumerate(fields))
    site = Project(tmp_path, {"a.bib": bib})
    for n, status in enumerate(fields.values()):
        assert site.find("index.html", f"//section[h2='{1900 + 9 * n}']//*[@class='status']") == status


def test_the_documents_of_one_folder_are_published_unlinked_and_unread(tmp_path):
    files = {"static/old/a b.pdf": b"%PDF", "static/list.docx": b"PK", "static/.own/a.pdf": b"", "draft.pdf": b"%PDF"}
    site = Project(tmp_path, files, "[reading]\npublish_folder = 'static'")

    def documents():
        return {name: data for name, data in files_of(tmp_path / "site").items() if name.endswith(("pdf", "docx"))}

    assert documents() == {"old/a b.pdf": b"%PDF", "list.docx": b"PK"}
    write(tmp_path / "records/static", {"new.pdf": b"new", "list.docx": b"PK 2"})
    (tmp_path / "records/static/old/a b.pdf").unlink()
    site.build()
    assert documents() == {"new.pdf": b"new", "list.docx": b"PK 2"}


@pytest.mark.parametrize("folder", ["..", ".", "/tmp", "a/../.."])
def test_the_published_folder_lies_inside_the_records(tmp_path, folder):
    with pytest.raises(Refusal, match="publish_folder"):
        Project(tmp_path, {}, f"[reading]\npublish_folder = '{folder}'")


def photo(format="JPEG", colour="green", size=(2400, 1200)):
    """As a phone that was held upright saves it."""
    exif, stream = Image.Exif(), BytesIO()
    exif[0x0112] = 6
    exif[0x8825] = {1: "N", 2: (52.0, 31.0, 0.0), 0x1C: b"Secret pond"}
    Image.new("RGB", size, colour).save(stream, format, exif=exif)
    assert b"Secret pond" in stream.getvalue()
    return stream.getvalue()


def with_photo(name, content):
    return {"people/ida.md": front_matter(name="Ida Voss", photo=name), f"people/{name}": content}


@pytest.mark.parametrize("format", ["jpeg", "png", "webp"])
def test_pictures_are_upright_smaller_and_without_their_location(tmp_path, format):
    files = with_photo(f"ida.{format}", photo(format)) | {"pages/a.md": "![A](b.jpg)", "pages/b.jpg": photo()}
    site = Project(tmp_path, files)
    shown = [site.find(page, "//img/@src")[0] for page in ("people.html", "authors/ida-voss.html", "pages/a.html")]
    sizes = [Image.open(BytesIO(site.bytes(address.removeprefix("../")))).size for address in shown]
    assert sizes == [(280, 560), (800, 1600), (800, 1600)]
    assert not any(b"Secret pond" in content for content in files_of(tmp_path / "site").values())


def test_a_changed_picture_is_scaled_again_and_no_other(tmp_path, monkeypatch):
    site = Project(tmp_path, with_photo("ida.jpg", photo()))
    (thumbnail,) = site.find("people.html", "//img/@src")
    before = site.bytes(thumbnail)
    write(tmp_path / "records", {"people/ida.jpg": photo(colour="red")})
    site.build()
    cached = files_of(tmp_path / "site")
    assert cached[thumbnail] != before
    build.build(site.config, build.Options(jobs=1, cache=False))
    assert files_of(tmp_path / "site") == cached

    monkeypatch.delattr("bibsite.images.scaled")
    write(tmp_path / "records", {"pages/new.md": "New."})
    site.build()
    bibliography = build.collate(build.read(site.config, build.Options(jobs=1), print), site.config, print)
    assert Site(bibliography, site.config, theme(site.config)).file(thumbnail) == cached[thumbnail]


def test_workers_scale_pictures_as_one_process_does(tmp_path):
    files = {f"pages/{n}.jpg": photo(colour=(20 * n, 0, 0), size=(1700, 20)) for n in range(10)}
    site = Project(tmp_path, files | {"pages/a.md": "".join(f"![{n}]({n}.jpg)" for n in range(10))})
    alone = files_of(tmp_path / "site")
    build.build(site.config, build.Options(jobs=2, cache=False))
    assert files_of(tmp_path / "site") == alone


def test_a_picture_that_a_link_leads_to_stays_as_it_is(tmp_path):
    site = Project(tmp_path, with_photo("ida.jpg", photo()) | {"pages/a.md": "[Full size](../people/ida.jpg)"})
    assert site.bytes(site.find("pages/a.html", "//main//@href")[0].removeprefix("../")) == photo()


def test_damaged_huge_and_remote_pictures_are_named(tmp_path):
    huge = BytesIO()
    Image.new("1", (11_000, 10_000)).save(huge, "PNG")
    files = with_photo("ida.jpg", photo()[:2000]) | {
        "people/al.md": front_matter(name="Al Aber", photo="al.png"),
        "people/al.png": huge.getvalue(),
        "people/bo.md": front_matter(name="Bo Berg", photo="https://example.org/bo.jpg"),
    }
    site = Project(tmp_path, files)
    assert [doubt.place.file for doubt in site.doubts("bad-picture")] == ["people/al.png", "people/ida.jpg"]
    assert [doubt.place.file for doubt in site.doubts("remote-picture")] == ["people/bo.md"]
    assert not any(b"Secret pond" in content for content in files_of(tmp_path / "site").values())


def test_a_note_on_another_records_work_has_its_citations_and_links_followed(tmp_path):
    note = front_matter("After [@sato], see [us](pages/about.md).", key="voss2020")
    site = Project(tmp_path, {"note.md": note, "pages/about.md": front_matter("Hello.", title="About")})
    assert site.find(REEDS, "//p[starts-with(., 'After')]/a/@href") == [f"../{SEDGES}", "../pages/about.html"]

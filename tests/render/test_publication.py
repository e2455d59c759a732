import json

import pytest

import lab
from bibsite.dates import Date
from bibsite.model import Link, Work
from bibsite.names import parse
from bibsite.render.metadata import scholar_tags
from lab import document, site_of, texts


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return site_of(tmp_path_factory.mktemp("lab"), lab.FILES, base_url=lab.BASE_URL)


@pytest.fixture(scope="module")
def reeds(site):
    return document(site, "publications/voss-2024-reeds*")


def details(page):
    return {term.text: texts(term, "following-sibling::dd[1]")[0] for term in page.xpath("//dt")}


def test_the_head_of_the_page(reeds):
    assert texts(reeds, "//p[@class='buttons']/a") == ["PDF", "DOI", "arXiv", "Data", "Cite"]
    assert texts(reeds, "//p[@class='authors']") == ["Ida Voss*, Otis Brandt*, Tilde de Marn"]
    assert texts(reeds, "//ul[@class='affiliations'] | //b[@class='award']") == ["*Equal contribution", "Best paper"]
    assert texts(reeds, "//h1/i") == ["Phragmites"]
    assert len(reeds.xpath("//h1/math")) >= 1


@pytest.mark.parametrize(
    ("language", "until", "written"),
    [
        ("en", [2022, 9, 30], "28–30 September 2022"),
        ("de", [2022, 9, 30], "28.–30. September 2022"),
        ("en", [2022, 10, 1], "28 September 2022 – 1 October 2022"),
    ],
)
def test_days_of_one_month_share_it(tmp_path, language, until, written):
    item = {"id": "a", "type": "speech", "title": "Mud", "issued": {"date-parts": [[2022, 9, 28], until]}}
    site = site_of(tmp_path, {"records/a.json": json.dumps([item]), "bibsite.toml": f'language = "{language}"'})
    assert written in details(document(site, "publications/*mud*")).values()


def test_nothing_is_said_twice_and_a_long_note_is_folded(tmp_path):
    entry = """@inproceedings{{{0}, title = {{{0}}}, booktitle = {{{1}}}, year = 2020, note = {{{2}}}}}"""
    files = {
        "records/a.bib": entry.format("mud", "Mires 2020", "Long. " * 80) + entry.format("peat", "Bogs 2019", "Short."),
        "records/b.txt": "000000001 001__ 1\n000000001 245__ $$aSilt\n"
        + "".join(f"000000001 8564_ $$uhttps://example.org/{n}.pdf\n" for n in (1, 2)),
    }
    site, _ = lab.built(tmp_path, files)
    assert texts(document(site, "publications/*silt*"), "//p[@class='buttons']/a") == ["PDF", "PDF 2", "Cite"]
    facts = [text.partition(" · Conference")[0] for text in texts(document(site, "index.html"), "//p[@class='facts']")]
    assert facts[:2] == ["Mires 2020", "Bogs 2019 · 2020"]
    assert [len(document(site, f"publications/*{name}*").xpath("//dd/details")) for name in ("mud", "peat")] == [1, 0]


def test_affiliations_licence_and_funding(site):
    page = document(site, "publications/*water-levels*")
    assert texts(page, "//p[@class='authors']") == ["Ida Voss1, Ren Sato2"]
    assert texts(page, "//ul[@class='affiliations']/li") == ["1Invented University", "2Pond Institute"]
    assert texts(page, "//p[@class='kicker']") == ["Dataset · 9 March 2023 · Open access"]
    assert details(page)["Licence"] == "CC BY 4.0"
    assert details(page)["Funding"] == "Moving Marshes Invented Fund · IF-77"
    assert page.xpath("//a[.='Moving Marshes']/@href")[0].startswith("../groups/grants-")


def test_a_book_has_its_edition_and_translator_and_language(site):
    page = document(site, "publications/*handbuch*")
    assert details(page).items() >= {"Edition": "2", "Translators": "Jörg Müller", "Language": "German"}.items()
    assert dict(page.xpath("//h1")[0].attrib) == {"lang": "de"}
    assert texts(page, "//p[@class='authors']") == ["Ida Voss, Ren Sato (eds.)"]


def test_versions_link_to_each_other(site, reeds):
    preprint = lab.find(site, "publications/voss-2023-reeds*")
    assert f"../{preprint}" in reeds.xpath("//dd/a/@href")
    notice = document(site, preprint).xpath("//p[@class='notice']/a/@href")
    assert notice == [f"../{lab.find(site, 'publications/voss-2024-reeds*')}"]


def test_the_page_says_which_record_gave_which_field(reeds):
    note, entry = texts(reeds, "//details[@class='sources']//li")
    assert note.startswith("reeds.md:1")
    assert ("Award" in note, "Abstract" in note) == (True, False)
    assert entry.startswith("works.bib:1")
    assert "Abstract" in entry


def test_every_citation_is_there_without_a_script(reeds):
    cited = {box[0].text: box[1].text_content() for box in reeds.xpath("//section[@id='cite']//details")}
    assert list(cited) == ["APA", "IEEE", "Chicago", "MLA", "Vancouver", "BibTeX", "RIS", "CSL-JSON"]
    assert cited["BibTeX"].startswith("@article{reeds,")
    assert json.loads(cited["CSL-JSON"])[0]["DOI"] == "10.5555/reeds"


def test_an_attached_pdf_lies_beside_its_page(site, reeds):
    (url,) = reeds.xpath("//meta[@name='citation_pdf_url']/@content")
    assert url.rpartition("/")[0] == f"{lab.BASE_URL}publications"
    assert (site / url.removeprefix(lab.BASE_URL)).read_bytes() == lab.FILES["records/reeds.pdf"]


def test_structured_data(site, reeds):
    data = json.loads(reeds.xpath("//script[@type='application/ld+json']")[0].text)
    address = lab.BASE_URL + lab.find(site, "publications/voss-2024-reeds*")
    assert (data["@type"], data["datePublished"], data["url"]) == ("ScholarlyArticle", "2024-05", address)
    assert data["isPartOf"] == {"@type": "Periodical", "name": "Journal of Invented Wetlands"}
    assert reeds.xpath("//link[@rel='canonical']/@href | //meta[@property='og:url']/@content") == [address, address]
    assert reeds.xpath("//meta[@property='og:image']/@content")[0].startswith(f"{lab.BASE_URL}files/reeds-")


def tags(**fields):
    return scholar_tags(Work(slug="a", key="a", **fields), "", "")


VENUES = {
    "article-journal": ("citation_journal_title", "Mire"),
    "paper-conference": ("citation_conference_title", "Mire"),
    "chapter": ("citation_inbook_title", "Mire"),
    "thesis": ("citation_dissertation_institution", "Leeds"),
    "report": ("citation_technical_report_institution", "Leeds"),
    "book": ("DC.type", "book"),
    "speech": ("DC.type", "presentation"),
}


@pytest.mark.parametrize("kind", VENUES)
def test_the_last_tag_of_the_venue_tells_the_type(kind):
    found = tags(type=kind, container_title="Mire", publisher="Leeds")
    proceedings = [("citation_inbook_title", "Mire")] if kind == "paper-conference" else []
    assert found == [*proceedings, VENUES[kind], ("citation_publisher", "Leeds")]


@pytest.mark.parametrize(("date", "written"), [(Date(2010, 5, 2), "2010/5/2"), (Date(2010, 5), "2010")])
def test_scholar_takes_a_day_or_a_year(date, written):
    assert dict(tags(issued=date))["citation_publication_date"] == written


def test_editors_are_no_authors_and_a_lone_long_name_is_not_inverted():
    found = dict(tags(authors=(parse("van Berg, Jan Willem"),), editors=(parse("Ida Voss"),)))
    assert (found["citation_author"], found["citation_editor"]) == ("Jan Willem van Berg", "Voss, Ida")


def test_a_pdf_tag_is_absolute_or_absent():
    assert "citation_pdf_url" not in dict(tags(links=(Link("pdf", "publications/a.pdf", file="a.pdf"),)))


REMOTE = {
    "records/a.md": "---\ntitle: Alder\ndate: 2020\nauthors: [Ida Voss]\npreview: https://images.example.org/a.png\n---\n",
    "records/people/ida.md": "---\nname: Ida Voss\nphoto: https://images.example.org.example.com/ida.png\n---\n",
}


@pytest.mark.parametrize(
    ("settings", "loaded"),
    [("", set()), ('[reading]\npreview_url = "https://images.example.org"', {"https://images.example.org/a.png"})],
)
def test_an_image_is_loaded_from_elsewhere_only_where_the_owner_says(tmp_path, settings, loaded):
    site = site_of(tmp_path, REMOTE | {"bibsite.toml": settings})
    pages = [document(site, path.relative_to(site).as_posix()) for path in site.rglob("*.html")]
    assert {source for page in pages for source in page.xpath("//img/@src")} == loaded


def test_grants_of_one_name_each_lead_to_their_own_page(tmp_path):
    second = "<fundingReference><funderName>Invented Fund</funderName><awardNumber>IF-78</awardNumber>"
    second += "<awardTitle>Moving Marshes</awardTitle></fundingReference></fundingReferences>"
    record = lab.FILES["records/data.xml"].replace("</fundingReferences>", second)
    other = record.replace("levels", "depths").replace("Water", "Peat").replace("IF-77", "IF-79")
    settings = 'groups = [{ name = "Projects", from = "grants" }]'
    site = site_of(tmp_path, {"records/a.xml": record, "records/b.xml": other, "bibsite.toml": settings})
    grants = document(site, "publications/*water*").xpath("//dt[.='Projects']/following-sibling::dd")
    listed = {grant[1].text: len(lab.titles(document(site, grant[0].get("href")[3:]))) for grant in grants}
    assert (len(grants), listed) == (2, {"Invented Fund · IF-77": 1, "Invented Fund · IF-78": 2})


def test_the_ids_of_authors_are_among_the_sources(tmp_path):
    orcid = '<nameIdentifier nameIdentifierScheme="ORCID">0000-0002-1825-0097</nameIdentifier><affiliation>Invented U'
    record = lab.FILES["records/data.xml"].replace("<affiliation>Invented U", orcid)
    page = document(site_of(tmp_path, {"records/a.xml": record}), "publications/*")
    assert texts(page, "//details[@class='sources']//li")[1:] == ["Ida Voss: ORCID 0000-0002-1825-0097"]


ABSTRACT_IN_DATA = {
    "beside Scholar's tags": ("article", '"scholar", ', None),
    "without them": ("article", "", "abstract"),
    "of a data set": ("dataset", '"scholar", ', "description"),
}


@pytest.mark.parametrize(("kind", "others", "key"), ABSTRACT_IN_DATA.values(), ids=list(ABSTRACT_IN_DATA))
def test_programs_get_the_abstract_once(tmp_path, kind, others, key):
    files = {
        "bibsite.toml": f'[site]\nmetadata = [{others}"json-ld", "abstract"]',
        "records/a.bib": f"@{kind}{{a, author = {{Voss, Ida}}, title = {{Reeds}}, year = 2020, abstract = {{Tall.}}}}",
    }
    page = lab.document(lab.site_of(tmp_path, files), "publications/voss*")
    data = json.loads(page.xpath("//script[@type='application/ld+json']")[0].text)
    assert [name for name, value in data.items() if value == "Tall."] == ([key] if key else [])
    assert page.xpath("//meta[@name='citation_abstract']/@content") == (["Tall."] if others else [])

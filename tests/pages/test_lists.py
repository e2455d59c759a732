import pytest

import lab
from bibsite.pages.arrangement import value_slug
from lab import document, site_of, texts, titles
from support import files_of

WORKS = r"""
    @article{a, author = {Zed, Ann}, title = {Alder}, journal = {Mire Letters}, year = 2020, keywords = {Peat, C++}}
    @article{b, author = {de Marn, Tilde}, title = {Birch}, journal = {Mire Letters}, year = 2022, keywords = {peat}}
    @book{c, editor = {Ärgel, Bo}, title = {Cedar}, year = 2020, keywords = {Peat, C#}}
    @article{d, author = {Zed, Ann}, title = {Dogwood}, journal = {Fen Notes}, year = {forthcoming}}
    @misc{e, title = {The Elm}}
"""


def site_with(tmp_path, settings="", **files):
    return site_of(tmp_path, {"records/works.bib": WORKS, "bibsite.toml": f"[site]\n{settings}"} | files)


GROUPINGS = {
    "year": (["Forthcoming", "2022", "2020", "Undated"], ["Dogwood", "Birch", "Cedar", "Alder", "The Elm"]),
    "type": (
        ["Books", "2020", "Journal articles", "Forthcoming", "2022", "2020", "Other works", "Undated"],
        ["Cedar", "Dogwood", "Birch", "Alder", "The Elm"],
    ),
    "author": (["A", "E", "M", "Z"], ["Cedar", "The Elm", "Birch", "Alder", "Dogwood"]),
}


@pytest.mark.parametrize("grouping", GROUPINGS)
def test_the_owner_chooses_the_grouping(tmp_path, grouping):
    listing = document(site_with(tmp_path, f'group_by = "{grouping}"'), "index.html").get_element_by_id("listing")
    assert (texts(listing, ".//h2 | .//h3"), titles(listing)) == GROUPINGS[grouping]


def test_full_entries_are_references_in_the_style_of_the_site(tmp_path):
    site = site_with(tmp_path, 'entries = "full"\nstyle = "vancouver"')
    assert "Zed A. Alder. Mire Letters. 2020." in texts(document(site, "index.html"), "//p[@class='reference']")


def test_a_value_with_one_work_leads_to_that_work(tmp_path):
    site = site_with(tmp_path)
    links = {a.text: a.get("href") for a in document(site, "venues.html").xpath("//main//li/a")}
    assert links == {"Fen Notes": lab.find(site, "publications/*dogwood*"), "Mire Letters": "venues/mire-letters.html"}
    assert [path.name for path in site.glob("venues/*")] == ["mire-letters.html"]


def test_spellings_of_a_keyword_share_a_list_and_other_words_do_not(tmp_path):
    site = site_with(tmp_path)
    assert texts(document(site, "keywords.html"), "//main//li") == ["C# 1", "C++ 1", "Peat 3"]
    assert titles(document(site, "keywords/peat.html")) == ["Birch", "Cedar", "Alder"]


def test_long_names_that_begin_alike_get_their_own_slugs():
    start = "Proceedings of the First Invented Conference on Standing Water and Mud, Volume"
    assert value_slug(f"{start} 1") != value_slug(f"{start} 2")
    assert value_slug("Open-Source") == value_slug("open source") == "open-source"


def test_a_list_shows_the_published_version_with_its_preprint_beside_it(tmp_path):
    listing = document(site_of(tmp_path, lab.FILES), "index.html").get_element_by_id("listing")
    (entry,) = listing.xpath(".//li[contains(a, 'Reeds of the far north')]")
    assert texts(entry, ".//span[@class='links']/a") == ["PDF", "Data", "DOI", "Preprint"]


def test_selected_works_and_the_introduction_lead_the_first_page_only(tmp_path):
    site = site_of(tmp_path, lab.FILES)
    first, second = document(site, "index.html"), document(site, "index.2.html")
    assert len(titles(first.get_element_by_id("selected"))) == 2
    assert "We publish our papers" in first.text_content()
    assert "We publish our papers" not in second.text_content()
    assert second.xpath("//*[@id='selected']") == []


def test_works_from_outside_the_members_time_stay_on_their_own_pages_only(tmp_path):
    files = {
        "bibsite.toml": '[members]\nwithin_tenure = true\n[[groups]]\nname = "Topics"\nfrom = "keywords"',
        "records/people/ann.md": "---\nname: Ann Zed\nfrom: 2021\n---\n",
    }
    site = site_of(tmp_path, {"records/works.bib": WORKS} | files, base_url=lab.BASE_URL)
    assert "Alder" in titles(document(site, "authors/ann-zed.html"))
    lists = ("index.html", "feed.xml", "embed/all.js", "groups/topics-peat.html", "downloads/groups/topics-peat.bib")
    assert [name for name in lists if "Alder" in (site / name).read_text(encoding="utf-8")] == []


def test_a_group_has_its_introduction_parents_children_feed_and_bibtex(tmp_path):
    introduction = {"records/pages/north.md": "---\ngroup: Northern marshes\n---\nCold and wet.\n"}
    site = site_of(tmp_path, lab.FILES | introduction, base_url=lab.BASE_URL)
    parent, child = (document(site, f"groups/projects-{name}.html") for name in ("northern-marshes", "peat-cores"))
    assert texts(parent, "//div[@class='prose'] | //ul[@class='chips']/li") == ["Cold and wet.", "Peat cores 18"]
    assert texts(child, "//p[@class='kicker']") == ["Groups / Northern marshes"]
    assert (site / "downloads/groups/projects-peat-cores.bib").read_text(encoding="utf-8").count("\n@") + 1 == 18
    assert (site / "feeds/groups/projects-peat-cores.xml").read_text(encoding="utf-8").count("<entry>") == 18
    assert texts(document(site, "groups/projects-planned.html"), "//p[@class='empty']") == ["No works yet."]


def test_groups_of_one_name_are_told_apart(tmp_path):
    settings = 'groups = [{ name = "Topics", from = "keywords" }]'
    record = """<resource xmlns="http://datacite.org/schema/kernel-4">
        <identifier identifierType="DOI">10.5555/{0}</identifier><titles><title>{0}</title></titles>
        <publicationYear>2020</publicationYear><subjects><subject>{0} &gt; Data</subject></subjects>
        <fundingReferences><fundingReference><funderName>Fund</funderName><awardNumber>{1}</awardNumber>
        <awardTitle>Marshes</awardTitle></fundingReference></fundingReferences></resource>"""
    files = {f"records/{name}.xml": record.format(name, number) for name, number in (("Fens", 71), ("Bogs", 72))}
    site = site_of(tmp_path, files | {"bibsite.toml": settings})
    names = texts(document(site, "groups.html"), "//main//a")
    assert names == ["Bogs", "Data", "Fens", "Data", "Marshes (71)", "Marshes (72)"]
    assert '"Data (Fens)"' in (site / lab.find(site, "search/*.in-topics.js")).read_text(encoding="utf-8")


def test_a_site_whose_works_are_all_hidden_still_has_a_front_page(tmp_path):
    site = site_of(tmp_path, {"records/a.md": "---\ntitle: Alder\ndate: 2020\nhidden: true\n---\n"})
    assert texts(document(site, "index.html"), "//p[@class='empty']") == ["No works yet."]


def test_one_more_work_changes_few_pages(tmp_path):
    files = {"records/many.bib": lab.routine(400), "bibsite.toml": "[site]\npage_size = 20"}
    before = files_of(site_of(tmp_path, files))
    extra = "@article{x, author = {Quill, Pia}, title = {Rushes}, journal = {Mire Letters}, year = 2020}"
    after = files_of(site_of(tmp_path, {"records/extra.bib": extra}))
    changed = [name for name in after if name.endswith(".html") and before.get(name) != after[name]]
    lists = [name for name in after if name.startswith(("index.", "years/", "types/", "venues/", "keywords/"))]
    assert len(lists) > 100
    assert len(changed) < len(lists) / 2
    assert len([name for name in changed if name.startswith(("publications/", "authors/"))]) == 2


def test_a_work_that_is_kept_off_the_lists_can_still_be_reached(tmp_path):
    files = {
        "bibsite.toml": '[members]\nwithin_tenure = true\n[site]\nauthor_pages = "members"',
        "records/people/ann.md": "---\nname: Ann Zed\nfrom: 2021\n---\n",
        "records/works.bib": (
            "@incollection{a, author = {Quill, Pia}, editor = {Zed, Ann}, title = {Alder}, year = 2010}\n"
            "@book{b, author = {Quill, Pia}, editor = {Zed, Ann}, title = {Birch}, year = 2010}\n"
            "@book{c, author = {Quill, Pia}, translator = {Zed, Ann}, title = {Cedar}, year = 2010}\n"
        ),
    }
    site = site_of(tmp_path, files)
    assert titles(document(site, "index.html")) == ["Alder"]
    assert {"Birch", "Cedar"} <= set(titles(document(site, "authors/ann-zed.html")))

import pytest

import lab
from lab import document, site_of, texts, titles


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return site_of(tmp_path_factory.mktemp("lab"), lab.FILES)


def test_a_member_has_a_profile_spellings_and_coauthors(site):
    page = document(site, "authors/ida-voss.html")
    assert texts(page, "//p[@class='standfirst']") == ["Group leader · since 2015"]
    assert "https://orcid.org/0000-0002-1825-0097" in page.xpath("//a/@href")
    assert texts(page, "//h2[.='Also written as']/following-sibling::ul[1]") == ["I. Voss"]
    assert texts(page, "//h2[.='Affiliations']/following-sibling::ul[1]") == ["Invented University"]
    assert texts(page, "//ul[@class='tallies']/li")[0] == "Otis Brandt 9"
    assert (site / "downloads/authors/ida-voss.bib").read_text(encoding="utf-8").count("\n@") + 1 == 21


def test_the_chart_says_in_words_what_it_shows(site):
    (summary,) = document(site, "authors/ida-voss.html").xpath("//svg/@aria-label")
    assert summary == "2016: 3, 2017: 5, 2018: 4, 2020: 4, 2023: 2, 2024: 1"


def test_one_work_gives_no_chart_and_no_frequent_coauthors(site):
    page = document(site, "authors/tilde-de-marn.html")
    assert len(titles(page)) == 1
    assert page.xpath("//svg | //ul[@class='tallies']") == []


def test_a_frequent_coauthor_shares_several_works(site):
    counts = texts(document(site, "authors/ida-voss.html"), "//ul[@class='tallies']/li/span")
    assert counts == sorted(counts, key=int, reverse=True)
    assert "1" not in counts


def test_other_roles_are_listed_apart(site):
    def under(heading, person):
        return titles(document(site, f"authors/{person}.html").xpath(f"//section[h2='{heading}']")[0])

    assert under("Edited works", "ida-voss") == under("Translations", "jorg-muller") == ["Handbuch der Moore"]
    assert under("Edited works", "maja-lindqvist") == ["Proceedings of the Invented Symposium on Field Robotics"]
    assert "Counting nests from the air" not in titles(document(site, "authors/maja-lindqvist.html"))


def test_former_members_are_alumni(site):
    members, alumni = document(site, "people.html").xpath("//ul[contains(@class, 'cards')]")
    assert (titles(members), titles(alumni)) == (["Ida Voss", "Nneka Okafor"], ["Otis Brandt"])
    assert "2016–2024" in alumni.text_content()


def test_members_are_highlighted_under_the_name_in_their_profile(site):
    (names,) = document(site, "authors/maja-lindqvist.html").xpath("(//p[@class='names'])[1]")
    assert texts(names, "a[@class='member']") == ["Nneka Okafor", "Ida Voss"]


def test_a_long_list_folds_around_its_members(site):
    (names,) = texts(document(site, "index.html"), "//li[a='A census of every pond']/p[@class='names']")
    assert names.endswith("Reb Berdal, … Ida Voss, … Le Elley")
    page = document(site, "publications/*census*")
    assert texts(page, "//header/p[@class='authors']") == [names]
    assert len(page.xpath("//details/p[@class='authors']/a")) == 30


def test_author_pages_can_be_limited_to_members(tmp_path):
    files = {
        "bibsite.toml": '[site]\nauthor_pages = "members"',
        "records/people/ren.md": "---\nname: Ren Sato\nmember: false\n---\n",
    }
    site = site_of(tmp_path, lab.FILES | files)
    assert {path.stem for path in site.glob("authors/*")} - {"i-voss"} == {"ida-voss", "nneka-okafor", "otis-brandt"}
    (authors,) = document(site, "publications/*water-levels*").xpath("//p[@class='authors']")
    assert texts(authors, "a") == ["Ida Voss"]
    assert "Ren Sato" in authors.text_content()


def test_an_author_who_left_before_publication_keeps_the_preprint(tmp_path):
    works = """
        @article{a, author = {Voss, Ida}, title = {Reeds}, journal = {Mire}, year = 2024, arxiv = {2301.00001}}
        @misc{b, author = {Voss, Ida and Sato, Ren}, title = {Early reeds}, year = 2023, eprint = {2301.00001},
          archiveprefix = {arXiv}}
    """
    site = site_of(tmp_path, {"records/works.bib": works})
    assert titles(document(site, "authors/ida-voss.html")) == ["Reeds"]
    assert titles(document(site, "authors/ren-sato.html")) == ["Early reeds"]


@pytest.mark.parametrize("entries", ["compact", "full"])
def test_an_author_page_does_not_grow_with_the_size_of_the_team(tmp_path, entries):
    def size(team):
        names = " and ".join(
            f"{''.join(chr(97 + int(digit)) for digit in f'{n:03}').title()}son, Al" for n in range(team)
        )
        files = {
            "records/works.bib": f"@article{{a, author = {{{names}}}, title = {{Ponds}}, year = 2020}}",
            "bibsite.toml": f'[site]\nentries = "{entries}"',
        }
        return (site_of(tmp_path / str(team), files) / "authors/al-aaason.html").stat().st_size

    assert size(50) == size(200)

"""Languages, directions, and what a person's page and the missing page show."""

import re

import pytest

from bibsite import languages
from lab import checked, document, site_of, texts

REEDS = {"records/a.bib": "@book{a, author = {Voss, Ida}, title = {Reeds}, year = 2020}"}


@pytest.mark.parametrize(
    ("text", "language", "direction"),
    [
        ("BERT للغة العربية", "ar", "rtl"),
        ("BERT GPT T5 للعربية", "fa-IR", "rtl"),
        ("BERT للغة العربية", "", "rtl"),
        ("שלום עליכם as greeting", "en", "ltr"),
        ("שלום as a greeting", "", "ltr"),
        ("القصب في الأهوار", "en", "rtl"),
        ("Reeds of the marshes?", "ar", "auto"),
    ],
)
def test_a_text_has_its_direction(text, language, direction):
    assert languages.direction(text, language) == direction


def test_titles_carry_their_direction(tmp_path):
    site = site_of(tmp_path, {"records/a.bib": "@book{a, title = {BERT للعربية}, language = {arabic}, year = 2020}"})
    assert document(site, "index.html").xpath("//a[@class='title']/@dir") == ["rtl"]
    assert document(site, "publications/*").xpath("//h1/@dir") == ["rtl"]


@pytest.mark.parametrize(("language", "direction"), [("en", []), ("ar", ["auto"])])
def test_a_title_that_runs_as_the_site_does_needs_no_direction(tmp_path, language, direction):
    site = site_of(tmp_path, REEDS | {"bibsite.toml": f'language = "{language}"'})
    assert document(site, "index.html").xpath("//a[@class='title']/@dir") == direction


def test_the_whole_bibliography_is_offered_under_lists_and_not_under_one_work_or_person(tmp_path):
    site = site_of(tmp_path, REEDS)
    offered = [len(document(site, page).xpath("//footer//a")) for page in ("index.html", "publications/*", "authors/*")]
    assert offered == [3, 0, 0]


@pytest.mark.parametrize(("language", "advice"), [("German", '"de"'), ("de_CH", '"de-CH"'), ("tlh", "words/tlh.toml")])
def test_a_language_without_words_is_a_doubt(tmp_path, language, advice):
    (problem,) = checked(tmp_path, REEDS | {"bibsite.toml": f'title = "Pond"\nlanguage = "{language}"'})
    assert (problem.severity, problem.kind, problem.place.line) == ("doubt", "unknown-language", 2)
    assert problem.message.endswith(advice)


@pytest.mark.parametrize(
    ("settings", "title"),
    [('language = "de-AT"', "Publikationen"), ('language = "de"\ntitle = "Pond"', "Pond"), ('language = "tlh"', "paq")],
)
def test_the_default_title_is_in_the_language_of_the_site(tmp_path, settings, title):
    site = site_of(tmp_path, REEDS | {"bibsite.toml": settings, "templates/words/tlh.toml": 'publications = "paq"'})
    assert texts(document(site, "index.html"), "//title | //h1") == [title, title]


def test_the_missing_page_links_to_the_front_without_a_base_url(tmp_path):
    assert document(site_of(tmp_path, REEDS), "404.html").xpath("//main//a/@href") == ["index.html"]


NAMES = [f"Ann {letter}ford" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
CROWD = {
    "records/a.bib": f"@book{{a, author = {{{' and '.join(NAMES)}}}, title = {{Reeds … and more}}, year = 2020}}",
    "records/people/m.md": "---\nname: Ann Mford\n---\n",
}


def test_a_long_list_names_the_person_whose_page_it_is(tmp_path):
    site = site_of(tmp_path, CROWD)

    def tail(letter):
        (names,) = texts(document(site, f"authors/ann-{letter}ford.html"), "//p[@class='names']")
        return re.sub("Ann |ford|,", "", names).removeprefix("A B C D E F G ")

    assert [tail(letter) for letter in "aijlmnyz"] == [
        "H … M … Z",
        "H I … M … Z",
        "H … J … M … Z",
        "H … L M … Z",
        "H … M … Z",
        "H … M N … Z",
        "H … M … Y Z",
        "H … M … Z",
    ]
    assert document(site, "authors/ann-jford.html").xpath("//p/a[.='Ann Jford']/@href") == ["../authors/ann-jford.html"]


def test_so_does_a_full_reference(tmp_path):
    site = site_of(tmp_path, CROWD | {"bibsite.toml": '[site]\nentries = "full"'})
    shown = {n: texts(document(site, f"authors/ann-{n}ford.html"), "//p[@class='reference']")[0] for n in "bx"}
    assert shown["x"] == shown["b"] + " [With Ann Xford]"


def test_a_members_embed_and_bibtex_hold_the_works_of_their_page(tmp_path):
    works = """
        @book{wrote, author = {Voss, Ida}, title = {Alder}, year = 2020}
        @book{edited, editor = {Voss, Ida}, title = {Birch}, year = 2021}
        @book{translated, author = {Zed, Ann}, translator = {Voss, Ida}, title = {Cedar}, year = 2022}
        @phdthesis{supervised, author = {Zed, Ann}, supervisor = {Voss, Ida}, title = {Dogwood}, year = 2023}
        @book{other, author = {Zed, Ann}, title = {Elm}, year = 2023}
    """
    site = site_of(tmp_path, {"records/a.bib": works, "records/people/ida.md": "---\nname: Ida Voss\n---\n"})
    for file in "authors/ida-voss.html", "embed/authors/ida-voss.js", "downloads/authors/ida-voss.bib":
        shown = re.findall("Alder|Birch|Cedar|Dogwood|Elm", (site / file).read_text("utf-8"))
        assert sorted(set(shown)) == ["Alder", "Birch", "Cedar", "Dogwood"], file

import pytest

from bibsite import filing
from bibsite.names import Name
from lab import document, site_of, texts, titles


@pytest.mark.parametrize(
    "ordered",
    [
        ["1", "1.2", "1.2.9", "1.10", "2", "10"],
        ["Reeds, part 2", "Reeds, Part 10", "Reeds, part one"],
        ["Part I", "Part IV", "Part V", "Part IX", "Part 10", "Part XI", "Part in parcel"],
        ["H2O", "H10N3", "Ha"],
        ["007", "8", "99999999", "100000000", "9999999999", "10000000000"],
        ["A-type stars", "The bog", "“An eel”", "Die Fische", "L'herbe", "La Niña", "LES of wakes", "The", "Theory"],
    ],
)
def test_titles_sort_as_a_reader_expects(ordered):
    backwards = ordered[::-1]
    assert sorted(backwards, key=filing.of_title) == ordered


@pytest.mark.parametrize(
    ("title", "language", "key"),
    [
        ("Die casting", "en", "die casting"),
        ("La laguna", "es-MX", "laguna"),
        ("A propos", "fr", "a propos"),
        ("The marsh", "de", "marsh"),
        ("De novo assembly", "", "de novo assembly"),
        ("De vijver", "nl", "vijver"),
        ("A* search", "", "a search"),
    ],
)
def test_the_language_says_what_an_article_is(title, language, key):
    assert filing.of_title(title, language) == key


def test_only_an_organisation_has_an_article():
    assert filing.of_name(Name("Das Gupta", "Ria")) == "das gupta\tria"
    assert filing.of_name(Name("The Pond Trust", organisation=True)) == "pond trust\t"


WORKS = """
    @article{a, author = {Voss, Ida}, title = {Reeds, part 10}, year = 2020, journal = {The Bog}, keywords = {1.10}}
    @article{b, author = {Voss, Ida}, title = {Reeds, part 2}, year = 2020, journal = {Fen}, keywords = {1.2}}
    @book{c, author = {Zed, Ann}, sortname = {Ida Abel}, title = {Cedar}, year = 2020}
    @book{d, title = {1001 ponds}, sorttitle = {Thousand and one ponds}, year = 2020}
"""


@pytest.mark.parametrize("grouping", ["year", "author"])
def test_lists_and_directories_use_that_order(tmp_path, grouping):
    site = site_of(tmp_path, {"records/a.bib": WORKS, "bibsite.toml": f'site.group_by = "{grouping}"'})
    assert titles(document(site, "index.html")) == ["Cedar", "1001 ponds", "Reeds, part 2", "Reeds, part 10"]
    assert texts(document(site, "venues.html"), "//main//li/a") == ["The Bog", "Fen"]
    assert texts(document(site, "keywords.html"), "//main//li/a") == ["1.2", "1.10"]

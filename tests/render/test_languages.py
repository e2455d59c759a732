"""The included languages: their words, plurals, dates and regions."""

import re
import tomllib

import pytest

from bibsite.config import Config
from bibsite.render import themes, words
from lab import checked, document, site_of, texts
from support import REPOSITORY

CATALOGUES = {path.stem: tomllib.loads(path.read_text("utf-8")) for path in REPOSITORY.glob("templates/words/*.toml")}
FORM = re.compile(r"((?:counts|search)\.\w+)_(zero|one|two|few|many)")
OF_RECORDS = "genres.", "statuses.", "roles."  # English needs none of these
WORKS = """
    @phdthesis{a, author = {Voss, Ida}, title = {Alder}, date = {2020-03-01}, language = {german}}
    @misc{b, title = {Birch}, date = {2021-08-01/2021-08-04}}
    @misc{c, title = {Cedar}, date = {2022-12}}
    @misc{d, title = {Dogwood}, date = {-0044-03-15}}
"""


def phrases(language):
    flat = {}
    for key, value in CATALOGUES[language].items():
        flat |= {f"{key}.{inner}": text for inner, text in value.items()} if isinstance(value, dict) else {key: value}
    return flat


def placeholders(phrase):
    return set(re.findall(r"\{(\w+)\}", phrase))


def site_in(language, folder, **files):
    return site_of(folder, {"bibsite.toml": f'language = "{language}"', "records/a.bib": WORKS, **files})


def test_the_included_languages():
    assert sorted(CATALOGUES) == ["ar", "de", "en", "es", "fr", "ja", "pt", "zh"]


@pytest.mark.parametrize("language", sorted(CATALOGUES.keys() - {"en"}))
def test_every_language_has_every_word_with_its_placeholders(language):
    model = phrases("en") | {key: text for key, text in phrases("de").items() if key.startswith(OF_RECORDS)}
    wanted = {key: placeholders(text) for key, text in model.items() if not FORM.fullmatch(key)}
    assert {key: placeholders(text) for key, text in phrases(language).items() if not FORM.fullmatch(key)} == wanted
    for key, text in phrases(language).items():
        if form := FORM.fullmatch(key):
            is_spelt_out = language == "ar" and form[2] in ("zero", "one", "two")
            assert placeholders(text) == (set() if is_spelt_out else wanted[form[1]]), key


@pytest.mark.parametrize("language", sorted(CATALOGUES.keys() - {"en"}))
def test_no_number_falls_back_on_english(language):
    own, english = (themes.words_of(Config(language=tag)) for tag in (language, "en"))
    for noun in (key for key in CATALOGUES["en"]["counts"] if not FORM.fullmatch(f"counts.{key}")):
        if (language, noun) != ("fr", "citations"):  # the same word
            assert all(words.counted(n, noun, own) != words.counted(n, noun, english) for n in range(120))


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", {0: "0 works", 1: "1 work", 21: "21 works", 1200: "1,200 works"}),
        ("fr", {0: "0 travail", 1: "1 travail", 2: "2 travaux", 10**6: "1\u202f000\u202f000 travaux"}),
        ("es-419", {0: "0 trabajos", 1: "1 trabajo", 2: "2 trabajos"}),
        ("pt-BR", {0: "0 trabalho", 1: "1 trabalho", 1200: "1.200 trabalhos"}),
        ("pt-PT", {0: "0 trabalhos", 1: "1 trabalho"}),
        ("zh-CN", {1: "1 项成果", 2: "2 项成果"}),
        ("ja-JP", {1: "1件", 2: "2件"}),
        ("ar", {0: "لا أعمال", 1: "عمل واحد", 2: "عملان", 3: "3 أعمال", 10: "10 أعمال", 11: "11 عملًا", 99: "99 عملًا"}),
        ("ar-EG", {100: "100 عمل", 102: "102 عمل", 103: "103 أعمال", 111: "111 عملًا"}),
        ("fr-XY", {0: "0 travail"}),
        ("ru", {1: "1 work", 21: "21 works"}),  # without words of its own, a language's rules do not apply
    ],
)
def test_plurals(language, expected):
    catalogue = themes.words_of(Config(language=language))
    assert {number: words.counted(number, "works", catalogue) for number in expected} == expected


def test_the_owners_language_has_its_plurals(tmp_path):
    polish = '[counts]\nworks = "{n} prac"\nworks_one = "{n} praca"\nworks_few = "{n} prace"'
    site = site_in("pl", tmp_path, **{"templates/words/pl.toml": polish})
    assert texts(document(site, "index.html"), "//div[@class='toolbar']/p") == ["4 prace"]
    assert texts(document(site, "authors/ida-voss.html"), "//p[@class='tally']") == ["1 praca"]


@pytest.mark.parametrize(
    ("language", "dates", "german"),
    [
        ("en", ["1 March 2020", "1–4 August 2021", "December 2022", "15 March 44 BCE"], "German"),
        ("de", ["1. März 2020", "1.–4. August 2021", "Dezember 2022", "15. März 44 v. Chr."], "Deutsch"),
        ("fr-CA", ["1er mars 2020", "1er–4 août 2021", "décembre 2022", "15 mars 44 av. J.-C."], "allemand"),
        ("es", ["1 de marzo de 2020", "1–4 de agosto de 2021", "diciembre de 2022"], "alemán"),
        ("pt-br", ["1º de março de 2020", "1º–4 de agosto de 2021", "dezembro de 2022"], "alemão"),
        ("zh-Hans-CN", ["2020年3月1日", "2021年8月1日至4日", "2022年12月", "公元前44年3月15日"], "德语"),
        ("ja", ["2020年3月1日", "2021年8月1日～4日", "2022年12月", "紀元前44年3月15日"], "ドイツ語"),
        ("ar", ["1 مارس 2020", "1–4 أغسطس 2021", "ديسمبر 2022", "15 مارس 44 ق.م"], "الألمانية"),
    ],
)
def test_dates_and_the_names_of_languages(tmp_path, language, dates, german):
    site = site_in(language, tmp_path)
    pages = [document(site, f"publications/*{name}*") for name in ("alder", "birch", "cedar", "dogwood")]
    assert [texts(page, "//dd")[1] for page in pages[: len(dates)]] == dates
    assert texts(pages[0], "//dd")[-1] == german
    assert (pages[0].get("lang"), pages[0].get("dir")) == (language, "rtl" if language == "ar" else None)


def test_the_owners_regional_words_lie_over_the_general_ones(tmp_path):
    site = site_in("pt-pt", tmp_path, **{"templates/words/pt-PT.toml": 'save = "Guardar"'})
    (section,) = document(site, "publications/*alder*").xpath("//section")
    assert (section.get("data-save"), section.get("data-copy")) == ("Guardar", "Copiar")


@pytest.mark.parametrize(
    ("language", "is_doubt"), [("zh-TW", True), ("zh-Hant", True), ("zh-SG", False), ("zh", False)]
)
def test_traditional_chinese_is_told_that_it_gets_simplified(tmp_path, language, is_doubt):
    problems = checked(tmp_path, {"bibsite.toml": f'language = "{language}"', "records/a.bib": WORKS})
    assert any("the site is in Simplified Chinese" in problem.message for problem in problems) == is_doubt


@pytest.mark.parametrize(("language", "tag"), [("pt_BR", "en"), ("German", "en"), ("de-DEU", "de"), ("he", "he")])
def test_a_page_declares_only_a_tag_that_browsers_take(tmp_path, language, tag):
    assert document(site_in(language, tmp_path), "index.html").get("lang") == tag


def test_names_in_the_languages_script_take_its_comma(tmp_path):
    works = """
        @book{a, author = {الحسني, ليلى and Voss, Ida}, title = {Alder}, year = 2021}
        @book{b, author = {Voss, Ida and Brandt, Otis}, title = {Birch}, year = 2020}
    """
    site = site_in("ar", tmp_path, **{"records/a.bib": works})
    names = ["ليلى الحسني، Ida Voss", "Ida Voss, Otis Brandt"]
    assert texts(document(site, "index.html"), "//p[@class='names']") == names
    assert texts(document(site, "publications/*alder*"), "//p[@class='authors']") == names[:1]


def test_arabic_names_are_filed_under_their_own_letters(tmp_path):
    families = ["Zed", "إبراهيم", "أحمد", "البكري", "حَسن", "الحسني", "عبد الله"]
    works = "".join(f"@book{{w{n}, author = {{{name}, X.}}, title = {{Pond {n}}}}}" for n, name in enumerate(families))
    site = site_of(tmp_path, {"bibsite.toml": '[site]\ngroup_by = "author"', "records/a.bib": works})
    page = document(site, "index.html")
    assert texts(page, "//section/h2") == ["Z", "ا", "ب", "ح", "ع"]
    assert texts(page, "//a[@class='title']") == [f"Pond {n}" for n in range(len(families))]

"""Language names and codes, as records give them, to BCP 47 tags."""

import re

from bibsite.patterns import lazy
from bibsite.text.fold import fold

# The tag, then its three-letter codes and other names; the English name is last.
_LANGUAGES = """
    af afr afrikaans; ar ara arabic; bg bul bulgarian; bn ben bengali; ca cat catalan; cs ces cze czech;
    cy cym wel welsh; da dan danish; de deu ger deutsch ngerman austrian naustrian german; el ell gre greek;
    en eng englisch anglais american british usenglish ukenglish australian canadian english;
    es spa espanol spanisch spanish; et est estonian; eu eus baq basque; fa fas per farsi persian; fi fin finnish;
    fr fra fre francais franzosisch french; ga gle irish; gl glg galician; he heb hebrew; hi hin hindi; hr hrv croatian;
    hu hun magyar hungarian; hy hye arm armenian; id ind indonesian; is isl ice icelandic; it ita italiano italian;
    ja jpn japanese; ka kat geo georgian; ko kor korean; la lat latin; lt lit lithuanian; lv lav latvian;
    ms msa may malay; nl nld dut nederlands dutch; no nor nob norsk norwegian; pl pol polski polish;
    pt por portugues brazilian portuguese; ro ron rum romanian; ru rus russian; sk slk slo slovak;
    sl slv slovene slovenian; sq sqi alb albanian; sr srp serbian; sv swe svenska swedish; sw swa swahili; ta tam tamil;
    th tha thai; tr tur turkish; uk ukr ukrainian; ur urd urdu; vi vie vietnamese; yi yid yiddish; zh zho chi chinese
"""
_ROWS = [row.split() for row in _LANGUAGES.split(";")]
_TAGS = {name: row[0] for row in _ROWS for name in row}
_NAMES = {row[0]: row[-1].title() for row in _ROWS} | {"grc": "Ancient Greek"}
_TAG = lazy(r"([a-zA-Z]{2,3})((?:[-_][a-zA-Z0-9]{2,8})*)")
_WELL_FORMED = lazy(r"[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2}|-\d{3})?(-[a-z\d]{5,8}|-\d[a-z\d]{3})?(?=-|$)", re.I | re.A)
_UNDETERMINED = ("und", "zxx", "mul", "unknown", "undefined", "other")
_RIGHT_TO_LEFT = ("ar", "arc", "ckb", "dv", "fa", "he", "ps", "sd", "syr", "ug", "ur", "yi")
RIGHT_TO_LEFT_LETTER = lazy("[\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufefc]")


def tag(written: str) -> str:
    """The tag for a known language, else what was written."""
    written = written.strip()
    if fold(written) in _UNDETERMINED:
        return ""
    if found := _TAG.fullmatch(written):
        return _TAGS.get(found[1].lower(), found[1].lower()) + found[2].replace("_", "-")
    return _TAGS.get(fold(written), written)


def is_tag(language: str) -> bool:
    return bool(_TAG.fullmatch(language))


def for_browsers(language: str) -> str:
    """As much of a site's language as is a tag, or else English. A script's `Intl` throws on anything else."""
    found = _WELL_FORMED.match(language)
    return found[0] if found else "en"


def english_name(language: str) -> str:
    return _NAMES.get(language.partition("-")[0], language)


def is_right_to_left(language: str) -> bool:
    code, *subtags = language.lower().split("-")
    return "latn" not in subtags and (code in _RIGHT_TO_LEFT or "arab" in subtags or "hebr" in subtags)


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and bool(RIGHT_TO_LEFT_LETTER.search(text))


def direction(text: str, language: str = "") -> str:
    """HTML's `dir`. "auto" goes by the first letter, which is right only for a text that runs one way throughout.

    In any other the language decides, or else most of the words.
    """
    if not has_right_to_left(text):
        return "auto"
    leftwards = [bool(RIGHT_TO_LEFT_LETTER.search(word)) for word in text.split() if any(map(str.isalpha, word))]
    if is_right_to_left(language):
        return "rtl"
    if is_tag(language) and not all(leftwards):
        return "ltr"
    balance = 2 * sum(leftwards) - len(leftwards)
    return "rtl" if balance > 0 else "ltr" if balance < 0 else "auto"

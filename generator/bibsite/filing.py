"""Keys for sorting from A to Z as a reader expects. They compare as plain strings."""

import re
import unicodedata
from functools import lru_cache

from bibsite.model import Description
from bibsite.names import Name
from bibsite.patterns import lazy
from bibsite.text.fold import words

_ARTICLES = {
    "de": "der die das ein eine",
    "en": "a an",
    "es": "el la los las un una",
    "fr": "le la les l un une",
    "it": "il lo la i gli le l un uno una",
    "nl": "de het een",
    "pt": "o a os as um uma",
}
# Without a language, those that also begin English titles stay: "La Niña", "De novo", "As a rule".
_ANY_LANGUAGE = "a an der die das ein eine les l une gli het een uma"
_FIRST_WORD = lazy(r"\W*([A-Za-z][a-z]{0,3}|THE)(?:\s|(?<=[Ll])['’])(?=\W*\w)")
_NUMBER = lazy(r"\d+")
_PARTS = frozenset("part parte partie teil vol volume band tome chapter".split())
_ROMAN = lazy("(x{0,3})(ix|iv|v?i{0,3})")
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ARABIC = lazy(r"\W*(?:ال(?=\w\w))?(?=[\u0621-\u064a\u0671-\u06d3])")  # up to the first letter after the article
_MOST_NAMES = 6


def natural(text: str) -> str:
    """Without case, accents or punctuation. 1.2 comes before 1.10, and part V before part IX."""
    if text.isascii() and text.isalpha():  # as most names are
        return text.lower()
    if not text.isascii() and (start := _ARABIC.match(text)):
        return _NUMBER.sub(_with_length, _in_arabic(text[start.end() :]))
    spelt = words(text)
    for at, word in enumerate(spelt[:-1], 1):
        if word in _PARTS:
            spelt[at] = _in_digits(spelt[at])
    return _NUMBER.sub(_with_length, " ".join(spelt))


def of_title(title: str, language: str = "") -> str:
    """Also for a venue, a keyword or a group. It passes over a leading article."""
    if first := _FIRST_WORD.match(title):
        articles = _ARTICLES.get(language.partition("-")[0], _ANY_LANGUAGE)
        if first[1].lower() in ("the", *articles.split()):
            title = title[first.end() :]
    return natural(title)


@lru_cache(maxsize=2**16)
def of_name(name: Name) -> str:
    """A person's name has no article: Das Gupta is under D."""
    return f"{of_title(name.family) if name.organisation else natural(name.family)}\t{natural(name.given)}"


def by_title(work: Description) -> str:
    return natural(work.sort_title) or of_title(work.title.plain, work.language)


def by_names(work: Description, most: int = _MOST_NAMES) -> list[str]:
    """The first of the names given for sorting, else of the authors, else of the editors; else the title."""
    names = work.sort_names[:most] or [credit.name for credit in (work.authors or work.editors)[:most]]
    return [of_name(name) for name in names] or [by_title(work)]


def _in_arabic(text: str) -> str:
    """It keeps its own alphabet: the vowels are not written, so nobody could guess a place among Latin letters."""
    letters = [sign for sign in unicodedata.normalize("NFKD", text.lower()) if not unicodedata.combining(sign)]
    return " ".join(re.findall(r"\w+", "".join(letters)))


def _with_length(number: re.Match[str]) -> str:
    """A longer number is a larger one. The length is in digits too, with a 9 for each nine."""
    digits = number[0].lstrip("0") or "0"
    nines, rest = divmod(len(digits), 9)
    return f"{'9' * nines}{rest}{digits}"


def _in_digits(word: str) -> str:
    roman = _ROMAN.fullmatch(word)
    return str(10 * len(roman[1]) + _UNITS.index(roman[2])) if roman else word

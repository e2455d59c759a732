"""Headline capitals, which Chicago and MLA give to English titles."""

import re
from functools import lru_cache

from bibsite.text import CODE, ITALIC, KEEP_CASE, MATH, SMALL_CAPS, SUBSCRIPT, SUPERSCRIPT

_MINOR = frozenset(
    "a an the and but for nor or so yet about as at by down from in into of on onto over per till to up via vs with "
    "de van von".split()
)
# Many records name no language. These words are common in other languages' titles and rare in English ones.
_FOREIGN = frozenset(
    "der das und für im zur zum eine einer des les le la et du pour dans sur une el los las y para del della di "
    "em uma het een voor och".split()
)
_ENGLISH = frozenset("the of and for with on to from".split())
# Italics in a title are mostly the names of species, whose case has meaning.
_SPANS = "|".join(
    f"{style.open}[^{style.close}]*{style.close}"
    for style in (KEEP_CASE, MATH, ITALIC, CODE, SMALL_CAPS, SUBSCRIPT, SUPERSCRIPT)
)
_LOWER_CASE_WORD = re.compile(rf"{_SPANS}|(?<![^\s(\[“‘\"/–—-])[a-z][^\s/–—\ufdd0-\ufddf-]*")
_NOT_A_WORD = re.compile(r"[A-Z\d@_]|\.\w")
_PUNCTUATION = '.,:;?!)]”’"'


@lru_cache(maxsize=256)  # two styles ask in turn, and venues recur
def headline(title: str, language: str) -> str:
    """Only words in lower case change, so "pH" and "arXiv" stay."""
    if not _is_english(title, language):
        return title

    def capitalised(found: re.Match[str]) -> str:
        word = found[0]
        if not word[0].isascii() or _NOT_A_WORD.search(word):
            return word
        if word.rstrip(_PUNCTUATION) in _MINOR and found.end() < len(title):
            start = found.start()
            if start and not title.endswith((": ", "? ", "! ", "“", "—"), 0, start):
                return word
        return word[0].upper() + word[1:]

    return _LOWER_CASE_WORD.sub(capitalised, title)


def _is_english(title: str, language: str) -> bool:
    if language:
        return language.partition("-")[0] == "en"
    words = title.lower().split()
    return _FOREIGN.isdisjoint(words) or not _ENGLISH.isdisjoint(words)

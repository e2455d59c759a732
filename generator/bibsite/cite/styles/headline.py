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
    "em uma het een voor och aus auf bei dem den ein nach oder vom zu zwischen über".split()
)
# And these letters in their words. English borrows é and ï, and names, which have a capital.
_FOREIGN_WORD = re.compile(r"(?<!\S)[a-z]*[äöüßåæøãõışğąęłżśćčřšžěőűțș]")
_ENGLISH = frozenset("the of and for with on to from".split())
# Italics in a title are mostly the names of species, whose case has meaning.
_SPANS = "|".join(
    f"{style.open}[^{style.close}]*{style.close}"
    for style in (KEEP_CASE, MATH, ITALIC, CODE, SMALL_CAPS, SUBSCRIPT, SUPERSCRIPT)
)
_KEPT = f"({_SPANS})"
_HELD, _HELD_STOP = "\ufde1", "\ufde2"  # stand in for a span that keeps its case, and for one that ends a sentence
_LOWER_CASE_PART = re.compile(r"(?:(?<![^(\[“‘\"/‐‑–—-])|(?<=^'))[a-z][^/‐‑–—\ufdd0-\ufde5-]*")
_ENDS_SENTENCE = re.compile("[:?!\ufde2][)\\]”’\"'\ufdd0-\ufddf]*$")
_NOT_A_WORD = re.compile(r"[A-Z\d@_]|\.\w")
_SYMBOL = re.compile(r"[a-z][‐‑-][A-Z]")  # "k-Means" and "e-Science" were given their case with care
_PUNCTUATION = ".,:;?!)]”’\"'"


@lru_cache(maxsize=1024)  # two styles ask in turn, and venues recur
def headline(title: str, language: str) -> str:
    """Only words in lower case change, so "pH" and "arXiv" stay."""
    if not _is_english(title, language):
        return title
    if title.isprintable():  # it has no marks
        return _in_capitals(title)
    pieces = re.split(_KEPT, title)
    held = pieces.copy()
    held[1::2] = [_HELD_STOP if _ENDS_SENTENCE.search(span[-4:]) else _HELD for span in pieces[1::2]]
    pieces[::2] = _in_capitals("".join(held)).replace(_HELD_STOP, _HELD).split(_HELD)
    return "".join(pieces)


def _in_capitals(title: str) -> str:
    """A minor word gets a capital only where it opens the title or a subtitle, or ends the title or a question."""
    words = title.split(" ")
    for index, word in enumerate(words):
        if not word.istitle():
            before = words[index - 1]
            opens = not index or (not before.isalpha() and bool(_ENDS_SENTENCE.search(before[-4:])))
            words[index] = _word(word, opens, index == len(words) - 1 or word.endswith(("?", "!")))
    return " ".join(words)


@lru_cache(maxsize=2**14)
def _word(word: str, opens: bool, closes: bool) -> str:
    if word.isascii() and word.isalpha():
        if not word.islower() or (word in _MINOR and not (opens or closes)):
            return word
        return word.capitalize()

    def capitalised(found: re.Match[str]) -> str:
        part = found[0]
        starts = (opens and not found.start()) or word.endswith(("“", "‘", '"', "'", "—"), 0, found.start())
        minor = part.rstrip(_PUNCTUATION) in _MINOR and not (starts or (closes and found.end() == len(word)))
        symbol = _SYMBOL.match(word, found.start())
        return part if minor or symbol or _NOT_A_WORD.search(part) else part[0].upper() + part[1:]

    return word if "://" in word else _LOWER_CASE_PART.sub(capitalised, word)


def _is_english(title: str, language: str) -> bool:
    if language:
        return language.partition("-")[0] == "en"
    words = title.lower().split()
    seems_foreign = not _FOREIGN.isdisjoint(words) or (not title.isascii() and _FOREIGN_WORD.search(title))
    return not seems_foreign or not _ENGLISH.isdisjoint(words)

"""The words by which works are found. `assets/search-words.js` cuts a query in the same way."""

import re
import string
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from bibsite.pages.catalogue import DIGITS

# Letters that Unicode does not take apart into a plain one and an accent.
LETTERS = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "ς": "σ"}
# Scripts without spaces between words: Thai, Lao, kana and Han.
UNSPACED = "\u0e00-\u0eff\u3005\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"

_WORD = re.compile(
    rf"""((?:(?=\w)[{UNSPACED}])+)
    | [^\W_{UNSPACED}]+ (?: (?<=[a-z]) (?:\+\+ | \#(?!\w)) )?  # with the signs of C++ and C#""",
    re.X,
)
_ASCII_WORDS = bytes(
    ord(chr(byte).lower()) if chr(byte) in string.ascii_letters + string.digits else byte if byte > 127 else ord(" ")
    for byte in range(256)
)
POSITIONS = [high + low for high in DIGITS for low in DIGITS]


def words(text: str) -> list[str]:
    """Without case or accents. Unspaced text gives its overlapping pairs of characters, and its last one."""
    plain = "".join(map(_plain, unicodedata.normalize("NFKD", text).lower()))
    terms: list[str] = []
    for word in _WORD.finditer(plain):
        terms += [word[0][n : n + 2] for n in range(len(word[0]))] if word[1] else [word[0]]
    return terms


@cache
def _plain(sign: str) -> str:
    return "" if unicodedata.category(sign)[0] == "M" else LETTERS.get(sign, sign)


def index(texts: Iterable[str]) -> dict[str, str]:
    """Each word, in order, with the `POSITIONS` of the texts that hold it. A position may repeat."""
    # Bytes split many times faster, and then only the distinct words outside ASCII need Unicode's rules.
    holders: dict[bytes, list[str]] = defaultdict(list)
    for position, text in zip(POSITIONS, texts, strict=False):
        if "+" in text or "#" in text:  # their wide forms are outside ASCII, and `words` narrows them again
            text = text.replace("++", "\uff0b\uff0b").replace("#", "\uff03")
        for written in set(text.encode().translate(_ASCII_WORDS).split()):
            holders[written].append(position)
    for written in sorted([written for written in holders if not written.isascii()]):
        positions = holders.pop(written)
        for word in words(written.decode()):
            holders[word.encode()] += positions
    return {word.decode(): "".join(holders[word]) for word in sorted(holders)}

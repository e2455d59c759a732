"""What is written on a name and is no part of it: emphasis, titles, footnote marks and e-mail addresses."""

import re

from bibsite.names import organisations
from bibsite.names.name import Mark
from bibsite.patterns import lazy
from bibsite.text import markup, squeeze

TITLES = "Prof Professor Dr Mr Mrs Ms Sir".split()
_TITLE = rf"(?:(?:{'|'.join(TITLES)})\.?(?:-Ing\.)? )+"
_DEGREE = r",? (?:Ph\.? ?D|[BM]\.?Sc|DPhil|MBBS)|, (?:[BM]\.?(?:Eng|Tech|Phil)|Dipl\.-\w+)"
_DEGREES = rf"(?:,? M\.?D\.?)?(?:(?:{_DEGREE})\.?)+(?:, M\.?D\.?)?"
_HONOURS = lazy(rf"^{_TITLE}(?=[^\s,]+ )|(?<=, ){_TITLE}|{_DEGREES}$")
_LIFE_DATES = r",? \(?(?:b\. |d\. |ca\. )?\d{4}\??-(?:\d{4})?\)?"
_CATALOGUED = lazy(rf"(?:{_LIFE_DATES}|, (?:author|editor|translator)| \[(?:Hrsg|Hg|[Ee]ds?)\.?\]){{1,2}}\.?$")
_MARKS = lazy(
    r"""\$[^$]*\$ | [*∗⋆#✉] | (?<=[^\W\d]{2}) \d(?:,\d)* (?=[*†,]|$)
      | (?<![ÂÃÄÅ]) (?: [†‡§¶] | [⁰¹²³⁴-⁹]+(?:,[⁰¹²³⁴-⁹]+)* )  # not the half of a garbled letter, as in "MÃ¶we"
    """,
    re.X,
)
_MARK_SIGNS: dict[str, Mark] = {
    "*": "*", "∗": "*", "⋆": "*", r"\ast": "*", r"\star": "*", "†": "†", r"\dag": "†", "‡": "‡", r"\ddag": "‡",
    "§": "§", r"\S": "§", "¶": "¶", "#": "#", "✉": "corresponding",
}  # fmt: skip
_EMAIL = lazy(
    r"[\s,;]*([<(\[])?(?:(?:Electronic\s+address|E-?mail(?:\s+address)?):\s*)?"
    r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)*\.[^\W\d_]{2,}\b(?(1)[>)\]]?)\.?",
    re.I,
)
_SIGNS = lazy(r"[<&*_\\\[¬«\x98]")
_STYLE_TAG = lazy(r"</?(?:a|b|em|font|i|ins|mark|span|strong|u)(?:\s[^<>]*)?>", re.I)
_WRAPPINGS = (
    lazy(r"\\(?:textbf|textit|emph|underline|uline)\{(?P<name>[^{}]*)\}"),
    lazy(r"\[(?P<name>[^\[\]]+)\]\((?:https?:|mailto:|[./#])[^()\s]*\)"),  # a Markdown link
    # Markdown's emphasis opens before a word. A star after one is a footnote mark.
    lazy(r"(?<![\w.*])(\*{1,3})(?=[\w\[])(?P<name>[^*]+)(?<=[^\s,;])\1(?!\w)"),
    lazy(r"(?<![\w.])(_{1,3})(?P<name>[^_]+)\1(?!\w)"),
    # Libraries mark the words that do not count in sorting: "Marn, Tilde <<von>>".
    lazy(r"(?:<<|«(?=[a-z'])|[¬\x98])(?P<name>[^<>«»¬\x98\x9c]{1,30})(?:>>|[»¬\x9c])"),
)
# What a program prints for a missing part. "Null" is a family name.
_MISSING = r"(?:null|None|undefined)(?![^\s,;])"
_MISSING_PART = lazy(rf"(?<![^\s,;]){_MISSING}")
_MISSING_GIVEN_NAME = lazy(rf", ?{_MISSING}(?! \w)")


def unwrapped(written: str) -> str:
    """A name or a list without what may be wrapped around names, commas and all."""
    if not _SIGNS.search(written):
        return written
    written = _STYLE_TAG.sub("", markup.decode_entities(written)).replace("\\*", "∗")
    for wrapping in _WRAPPINGS:
        written = wrapping.sub(r"\g<name>", written)
    return written.replace("¬", "")


def without_missing_parts(name: str) -> str:
    """ "null, Ida Voss" is "Ida Voss"."""
    rest = _MISSING_PART.sub("", name)
    return name if rest == name or organisations.named_in(name) else rest.strip(" ,")


def without_missing_given_names(listed: str) -> str:
    return _MISSING_GIVEN_NAME.sub("", listed)


def plain(written: str) -> str:
    """Superscripts in a name are marks or affiliation numbers, and `take_marks` reads formulas as such."""
    if "<" in written:
        written = re.sub(r"<sup>([^<]*)</sup>", r"$^{\1}$", written)
    return without_emails(unwrapped(markup.plain(written)))  # what was escaped twice shows only now


def without_honours(written: str) -> str:
    return _HONOURS.sub("", written)


def without_catalogue_notes(written: str) -> str:
    """ "Voss, Ida, 1950-2020, author."."""
    return _CATALOGUED.sub("", written)


def without_emails(text: str) -> str:
    return _EMAIL.sub("", text).strip() if "@" in text else text


def take_marks(written: str) -> tuple[str, tuple[Mark, ...]]:
    found = "".join(_MARKS.findall(written))
    if not found or organisations.named_in(written):
        return written, ()
    marks = dict.fromkeys(mark for sign, mark in _MARK_SIGNS.items() if sign in found)
    return squeeze(_MARKS.sub("", written)).replace(" ,", ","), tuple(marks)

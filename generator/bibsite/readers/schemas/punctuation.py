"""Catalogues end each part of a description with the sign that introduces the next. MODS inherits the habit."""

import re

from bibsite.text import markup

_ABBREVIATIONS = frozenset(
    "al aufl ausg bros co comp corp dept dr ed eds enl etc inc jr ltd mr no pub publ rev sr st univ verl vol vs".split()
)
# Signs around an article that sorting skips: "<<Die>> Moore", "¬Die¬ Moore".
_NON_SORTING = re.compile(r"<<([^<>]{1,12})>>|¬([^¬]{1,12})¬")
_UNKNOWN = re.compile(r"s\. ?[ln]\.?|o\. ?[ov]\.?|n\.p\.?|.*not identified|.*nicht ermittelbar", re.I)
_INITIAL = re.compile(r"(?:^|[\s,-])[^\W\d_][\u0300-\u036f]?\.[\s,;:]*$")
_PAGE_COUNT = re.compile(r"(\d+)\]? ?(?:p\b|pp\b|pages|S\b|Seiten|leaves|Bl\b)|^(\d+)$")
_EXTRA = re.compile(r"contents|inhalt|description|biograph|sample|cover|review", re.I)


def trimmed(written: str) -> str:
    """Without the closing sign. The full stop of an abbreviation or an ellipsis stays."""
    written = _NON_SORTING.sub(r"\1\2", markup.decode_entities(written)).rstrip(" \n\t,;:")
    if written.endswith((" /", " =", " +")):
        written = written[:-2].rstrip(" ,;:")
    if written.endswith("."):
        last = written[:-1].rpartition(" ")[2]
        if not (last.lower() in _ABBREVIATIONS or last.endswith(".") or re.search(r"\.[^\W\d_]{1,2}$", last)):
            return written[:-1].rstrip()
    return written


def name(written: str) -> str:
    """A person's name, whose last initial keeps its stop."""
    return written.rstrip(" ,;:") if _INITIAL.search(written[-20:]) else trimmed(written)


def phrase(written: str) -> str:
    """A place, publisher or the like, without the brackets around what the cataloguer supplied."""
    plain = markup.plain(name(name(written).replace("[", "").replace("]", "")))
    return "" if _UNKNOWN.fullmatch(plain[:100]) else plain


def journal(written: str) -> str:
    """A title that may be abbreviated, as "Pond Res. Lett." is."""
    written = written.strip()
    return markup.plain(written if written.endswith(".") and "." in written[:-1] else trimmed(written)).replace(
        " : ", ": "
    )


def page_count(extent: str) -> str:
    """From "xvii, 389 p. : ill. ; 24 cm"."""
    found = _PAGE_COUNT.search(extent[:200])
    return found[1] or found[2] if found else ""


def is_extra(label: str) -> bool:
    """Whether a link's label says that it leads to a table of contents, a blurb or the like."""
    return bool(_EXTRA.search(label))

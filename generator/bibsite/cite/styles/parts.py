"""Punctuation, numbers and dates that the styles share. Strings here carry `Text`'s style marks."""

import re

from bibsite.cite import facts
from bibsite.dates import Date
from bibsite.model import Work
from bibsite.names import Credit
from bibsite.text import BOLD, ITALIC, KEEP_CASE, MATH, SMALL_CAPS

MONTHS = ("", *"January February March April May June July August September October November December".split())
MARK = "([\ufdd0-\ufddf])"

_CLOSINGS = ITALIC.close + BOLD.close + KEEP_CASE.close + SMALL_CAPS.close + "”’"
_STOPS = frozenset(".?!。？！")
_INNER_QUOTES = str.maketrans("“”", "‘’")
_ORDINAL_WORDS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()


def joined(separator: str, *parts: str) -> str:
    return separator.join(filter(None, parts))


def sentences(*parts: str) -> str:
    """Each part with a full stop, unless it ends in one or in a question."""
    text = ""
    for part in parts:
        if part:
            text += part + (" " if part.rstrip(_CLOSINGS)[-1:] in _STOPS else ". ")
    return text[:-1]


def wrapped(before: str, text: str, after: str = "") -> str:
    return before + text + after if text else ""


def italic(text: str) -> str:
    """What is in italics already turns upright."""
    if ITALIC.open not in text:
        return ITALIC.open + text + ITALIC.close if text else ""
    pieces, depth = re.split(MARK, text), 0
    for index in range(1, len(pieces), 2):
        mark = pieces[index]
        opens = not ord(mark) % 2
        depth -= not opens
        if mark in ITALIC and not depth:
            pieces[index] = ITALIC.close if opens else ITALIC.open
        depth += opens
    return ITALIC.around("".join(pieces)).replace(ITALIC.open + ITALIC.close, "")


def quoted(title: str, punctuation: str = ".") -> str:
    """In quotation marks, with the punctuation inside them."""
    if not title:
        return ""
    if "“" in title and MATH.open not in title:
        title = title.translate(_INNER_QUOTES)
    ending = title.rstrip(_CLOSINGS)[-1:]
    if ending in _STOPS and (punctuation == "." or ending != "."):
        punctuation = ""
    return f"“{title}{punctuation}”"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def pages(written: str, digits: int = 0) -> str:
    """With an en dash. Given `digits`, the last page keeps that many and any more that differ from the first's."""
    first, _, last = written.partition("-")
    if not last:
        return written
    if not (first.isdecimal() and last.isdecimal()):
        return re.sub(r"(\w+)-(\w+)", r"\1–\2", written)
    if len(last) < len(first):
        last = first[: -len(last)] + last
    if digits and len(last) == len(first):
        while first[:-digits] != last[:-digits]:
            digits += 1
        last = last[-digits:]
    return f"{first}–{last}"


def labelled_pages(written: str, digits: int = 0) -> str:
    if not written:
        return ""
    return ("pp. " if "-" in written or "," in written else "p. ") + pages(written, digits)


def edition(written: str) -> str:
    """ "2" and "Second" give "2nd ed."; other words stay. A first edition goes without saying."""
    if not written:
        return ""
    if found := re.fullmatch(r"(?i)(\d+)(?:st|nd|rd|th|\.)?(?: ed(?:\.|ition)?)?", written[:20]):
        number = int(found[1])
    elif (word := written.lower().removesuffix(" edition")) in _ORDINAL_WORDS:
        number = _ORDINAL_WORDS.index(word) + 1
    else:
        return written
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending} ed." if number > 1 else ""


def year(date: Date | None) -> str:
    if not date:
        return ""
    text = str(date.year) if date.year > 0 else f"{-date.year} BCE"
    if date.until and date.until[0] != date.year:
        text += f"–{date.until[0]}"
    return f"ca. {text}" if date.circa else text


def month_and_day(date: Date | None) -> str:
    """ "March 9"."""
    if not date:
        return ""
    return f"{MONTHS[date.month]} {date.day}" if date.day else MONTHS[date.month]


def is_presented(work: Work) -> bool:
    """A talk, a poster, or a paper that is in no proceedings, whose meeting is known."""
    if work.type == "paper-conference":
        return bool(work.event_title) and not work.container_title
    return work.type == "speech" and bool(work.venue)


def is_under_editors(work: Work) -> bool:
    """Whether the editors stand where the authors would: they edited this work, not a book that holds it."""
    return not work.authors and bool(work.editors) and not (work.container_title and work.type in facts.IN_BOOKS)


def other_editors(work: Work) -> tuple[Credit, ...]:
    """The editors, unless the reference opens with them."""
    return () if is_under_editors(work) else work.editors


def is_in_periodical(work: Work) -> bool:
    """APA, Chicago and MLA take proceedings that name no editor for a journal."""
    if work.type == "paper-conference":
        return bool(work.container_title) and not work.editors
    return work.type in facts.IN_PERIODICALS and bool(work.container_title)


def meeting(work: Work) -> str:
    return joined(", ", work.event_title or work.container_title, work.event_place)


def designation(work: Work, genre: str = "") -> str:
    """A report's kind and number."""
    if work.number and not work.genre:
        return f"No. {work.number}" if work.number.isdecimal() else work.number
    return joined(" ", genre or work.genre, work.number)

"""Punctuation, numbers and dates that the styles share. Strings here carry `Text`'s style marks."""

import re
from collections.abc import Callable
from functools import lru_cache

from bibsite.cite import facts
from bibsite.cite.styles import isolates, quotes
from bibsite.dates import Date
from bibsite.model import Work
from bibsite.names import Credit
from bibsite.text import BOLD, ITALIC, KEEP_CASE, SMALL_CAPS

MONTHS = ("", *"January February March April May June July August September October November December".split())
MARK = "([\ufdd0-\ufddf])"

_CLOSINGS = ITALIC.close + BOLD.close + KEEP_CASE.close + SMALL_CAPS.close + isolates.END + "”’"
_STOPS = frozenset(".?!。？！؟")
_NEEDLESS_STOP = re.compile(r"(?<=[^\W\d_]{5})\.\Z")  # after a word, where "U.S." and "etc." keep theirs
_EDITION = re.compile(r"(?i)(?:(\d{1,3})(?:st|nd|rd|th|\.)?|([a-z]+))(?: ?ed(?:n|it|ition)?)?\.*")
_NAMED_VOLUME = re.compile(r"(?![IVXLCDM]+\b)[^\W\d_]{2,}\.? ")  # "Beiheft 2", "Suppl. 1"
_ORDINAL_WORDS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()


def joined(separator: str, *parts: str) -> str:
    return separator.join(filter(None, parts))


def sentences(*parts: str) -> str:
    """Each part with a full stop, unless it ends in one or in a question."""
    text = ""
    for part in parts:
        if not part:
            continue
        if part.rstrip(_CLOSINGS)[-1:] in _STOPS:
            text += part + " "
        elif part[-1] == "”":
            text += part[:-1] + ".” "
        else:
            text += part + ". "
    return text[:-1]


def wrapped(before: str, text: str, after: str = "") -> str:
    return before + text + after if text else ""


def italic(text: str) -> str:
    """What is in italics already turns upright."""
    if ITALIC.open not in text:
        return ITALIC.open + text + ITALIC.close if text else ""
    if text[0] in (isolates.LEFT, isolates.RIGHT) and text.find(isolates.END) == len(text) - 1:
        return text[0] + italic(text[1:-1]) + isolates.END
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
    title = quotes.nested(title, 1)
    ending = title.rstrip(_CLOSINGS)[-1:]
    if ending in _STOPS:
        if punctuation == "." or ending != ".":
            return f"“{title}”"
        title = _NEEDLESS_STOP.sub("", title)
    if title[-1] == "’" and "‘" in title:
        return f"“{title[:-1]}{punctuation}’”"
    return f"“{title}{punctuation}”"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


@lru_cache(maxsize=1024)  # the styles ask in turn, each for a batch of works
def pages(written: str, digits: int = 0) -> str:
    """With en dashes. Given `digits`, a last page keeps that many and any more that differ from the first's."""
    if "-" not in written:
        return written
    first, _, last = written.partition("-")
    if last.isdecimal():
        return page_range(first, last, digits)
    return ", ".join([page_range(first, last, digits) for first, last in facts.page_ranges(written)])


def page_range(first: str, last: str, digits: int) -> str:
    if not last:
        return first
    if first.isdecimal() and last.isdecimal():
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


def volume(work: Work, label: str = "vol. ") -> str:
    """With the label, unless it has one of its own."""
    if not work.volume:
        return ""
    return label + work.volume if work.volume[0].isdecimal() or not _NAMED_VOLUME.match(work.volume) else work.volume


def lone_issue(work: Work, label: str = "no. ") -> str:
    """The issue of a work that is cited like a book: a whole issue, or an article whose journal is not known."""
    return wrapped(label, work.issue) if work.type == "periodical" or work.type in facts.IN_PERIODICALS else ""


def edition(written: str) -> str:
    """ "2" and "Second ed." give "2nd ed."; other words stay. A first edition goes without saying."""
    if not written:
        return ""
    match = _EDITION.fullmatch(written.strip("[]"))
    if match and match[1]:
        number = int(match[1])
    elif match and match[2].lower() in _ORDINAL_WORDS:
        number = _ORDINAL_WORDS.index(match[2].lower()) + 1
    else:
        return written.rstrip(".") + "." * written.endswith((".", " ed"))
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


def month(date: Date | None) -> str:
    return MONTHS[date.month] if date else ""


def is_presented(work: Work) -> bool:
    """A talk, a poster, or a paper that is in no proceedings, whose meeting is known."""
    if work.type == "paper-conference":
        return bool(work.event_title) and not work.container_title
    return work.type == "speech" and bool(work.venue)


def is_in_container(work: Work) -> bool:
    """A book is a whole, even if its record has a second title in `booktitle`."""
    return bool(work.container_title) and work.type != "book"


def publisher(work: Work) -> str:
    """For the styles that give a book's place only when its publisher is not known."""
    return work.publisher or (work.publisher_place if work.type in ("book", "chapter") else "")


def is_part(work: Work) -> bool:
    """Whether its pages say where it is, even if the record does not say in what. A book's are only a count."""
    return is_in_container(work) or work.type in facts.IN_BOOKS or work.type in facts.IN_PERIODICALS


def review(work: Work, names: Callable[[tuple[Credit, ...]], str], title: str, book: str = "") -> str:
    """ "Review of *Ponds*, by Tilde Marn", as far as that is known. `book` goes before a book's title."""
    authors = names(facts.contributors(work, "reviewed-author"))
    is_book = work.type == "review-book"
    if title:
        return joined(", by ", f"Review of {book * is_book}{italic(title)}", authors)
    if authors:
        return f"Review of a {'book' if is_book else 'work'} by {authors}"
    return "Book review" if is_book and "review" not in work.title.plain.lower() else ""


def may_be_review(work: Work) -> bool:
    return bool(work.reviewed_title.plain or work.contributors) or work.type == "review-book"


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

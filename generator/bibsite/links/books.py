"""The book or proceedings that holds a chapter or paper, by a title, editors and year that agree."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from bibsite.links import numerals
from bibsite.links.stated import Edge
from bibsite.model import Work
from bibsite.names import Credit
from bibsite.patterns import lazy
from bibsite.text.fold import words

_PARTS = ("chapter", "paper-conference", "entry", "entry-dictionary", "entry-encyclopedia")
_BOOKS = ("book", "collection", "periodical")
_MAY_BE_BOOKS = ("paper-conference", "report", "thesis", "document")  # catalogues export proceedings as a paper
_NEIGHBOURS = 6  # books on either side of a title, in the alphabet of one year
_TELLING = 3  # words; a shorter title needs a name or publisher beside it
_UNMISTAKABLE = 5
_OPENING = 10
_NO_JOURNAL = 4  # words; a shorter title may be that of both a journal and a book
_BEFORE_SUBTITLE = lazy(r"[.:;?!,=/(\[–—]| - ")
_EDITORS_FIRST = lazy(r"[^:]{,200}\((?:eds?|éds?|dir|hgg?|hrsg)\.?\)[:,] ", re.I)  # "Quill, B. (ed.): "
_AND = frozenset(("and", "und", "et"))  # or "&", which is no word
_VOLUME = lazy(r"\b(?:vol(?:ume)?|part|band|bd|teil|tome) (\d+|[ivx]+)\b")


class _Book(NamedTuple):
    """A book as it describes itself, or as one of its parts does."""

    title: str
    year: int | None
    editors: frozenset[str]
    authors: frozenset[str]
    volume: int  # 0 if unknown
    edition: int
    publisher: str
    isbns: frozenset[str]


class _Fit(NamedTuple):
    """The better the greater."""

    isbn: bool
    year: bool
    volume: bool
    whole_title: bool
    names: bool
    is_book: bool


def edges(works: Sequence[Work]) -> Iterator[Edge]:
    wholes = [at for at, w in enumerate(works) if w.type in _BOOKS or (w.type in _MAY_BE_BOOKS and not w.venue)]
    parts = [at for at, work in enumerate(works) if _may_be_part(work)] if wholes else []
    if not parts:
        return
    shelf = _Shelf(works, wholes)
    for at in parts:
        part = works[at]
        if (book := shelf.holder(part)) is not None:
            yield Edge(at, "ispartof", book)


def _may_be_part(work: Work) -> bool:
    """Catalogues export many chapters as articles, in a journal that has no volumes."""
    if work.type == "article-journal" and not (work.volume or work.issue or work.issns):
        return len(work.container_title.split()) >= _NO_JOURNAL
    return work.type in _PARTS and bool(work.container_title)


class _Shelf:
    """The books by year and title, by year and editors, and by ISBN, so that a part is compared with only a few."""

    def __init__(self, works: Sequence[Work], wholes: list[int]) -> None:
        self._works = works
        self._letters = cache(_letters)
        self._agreement = cache(_agreement)
        self._book = cache(lambda at: _described(works[at], works[at].title.plain))
        self._by_year: dict[int | None, list[tuple[str, int]]] = defaultdict(list)
        self._by_editors: dict[tuple[int | None, frozenset[str]], list[int]] = defaultdict(list)
        self._by_isbn: dict[str, list[int]] = defaultdict(list)
        for letters, at in sorted((_letters(works[at].title.plain), at) for at in wholes):
            self._by_year[works[at].year].append((letters, at))
            if works[at].editors:
                self._by_editors[works[at].year, surnames(works[at].editors)].append(at)
            for isbn in _isbns(works[at]):
                self._by_isbn[isbn].append(at)

    def holder(self, part: Work) -> int | None:
        """The book that fits best. Of two that fit alike, neither, unless they are one book listed twice."""
        candidates = set(self._candidates(part))
        if not candidates:
            return None
        cited = _described(part, _book_title(part))
        fits = {at: fit for at in sorted(candidates) if (fit := self._fit(part, cited, at))}
        greatest = max(fits.values(), default=None)
        best = [at for at, fit in fits.items() if fit == greatest]
        return best[0] if best and all(_is_twin(self._book(best[0]), self._book(at)) for at in best[1:]) else None

    def _candidates(self, part: Work) -> Iterator[int]:
        letters = self._letters(_book_title(part))
        for year in (part.year - 1, part.year, part.year + 1) if part.year else (None,):
            row = self._by_year.get(year, [])
            middle = bisect_left(row, (letters, 0))
            near = row[max(0, middle - _NEIGHBOURS) : middle + _NEIGHBOURS]
            yield from (at for title, at in near if title[:4] == letters[:4])
        if part.type == "chapter":
            yield from self._by_editors.get((part.year, surnames(part.editors)), [])[:_NEIGHBOURS]
        for isbn in _isbns(part):
            yield from self._by_isbn.get(isbn, [])[:_NEIGHBOURS]

    def _fit(self, part: Work, cited: _Book, at: int) -> _Fit | None:
        book, is_book = self._book(at), self._works[at].type in _BOOKS
        if _differ(cited.volume, book.volume) or _differ(cited.edition, book.edition):
            return None
        length, agreement = self._agreement(cited.title, book.title)
        fit = _Fit(
            isbn=bool(cited.isbns & book.isbns),
            year=cited.year == book.year,
            volume=cited.volume == book.volume,
            whole_title=agreement == "whole",
            names=bool((cited.editors or cited.authors) & (book.editors | book.authors)),
            is_book=is_book,
        )
        if not is_book and _letters(part.title.plain) == _letters(book.title):
            return None  # the same paper again
        if part.type == "article-journal":
            is_named = agreement in ("whole", "main") and length >= _TELLING
            return fit if is_named and fit.year and cited.year and self._works[at].type == "book" else None
        by_isbn = fit.isbn and is_book and (agreement or _share_most_words(cited.title, book.title))
        by_names = _names_confirm(part, cited, book, fit, agreement)
        return fit if by_isbn or by_names or _title_suffices(part, cited, book, length, agreement) else None


def _names_confirm(part: Work, cited: _Book, book: _Book, fit: _Fit, agreement: str) -> bool:
    """The less of the title agrees, the more of the rest must."""
    if agreement == "most":
        has_all_editors = bool(cited.editors) and cited.editors <= book.editors | book.authors
        return has_all_editors and fit.year and part.type == "chapter"
    return bool(agreement) and fit.names and (fit.year or (bool(cited.editors) and fit.whole_title))


def _title_suffices(part: Work, cited: _Book, book: _Book, length: int, agreement: str) -> bool:
    """Where one side names no editors. Catalogues list editors as authors, and often not all of them."""
    if agreement in ("", "most") or not cited.year or cited.year != book.year or (cited.editors and book.editors):
        return False
    if part.type == "paper-conference" and agreement != "whole":
        return False  # a companion volume has the same title, and more
    if agreement == "start" or (cited.editors and book.authors):
        return length >= _UNMISTAKABLE
    return length >= _TELLING or (bool(cited.publisher) and cited.publisher == book.publisher)


def _book_title(part: Work) -> str:
    editors = _EDITORS_FIRST.match(part.container_title)
    return part.container_title[editors.end() :] if editors else part.container_title


def _described(work: Work, title: str) -> _Book:
    named = _VOLUME.search(" ".join(words(title)))
    book_authors = (credit for credit in work.contributors if credit.role.replace("-", " ") == "container author")
    return _Book(
        title=title,
        year=work.year,
        editors=surnames((*work.editors, *book_authors)),
        authors=surnames(work.authors),
        volume=_first_number(named[1] if named else work.volume),
        edition=_first_number(work.edition),
        publisher=_letters(work.publisher),
        isbns=_isbns(work),
    )


def _agreement(one: str, other: str) -> tuple[int, str]:
    """The words in the shorter title, and whether it is the other's "whole", its "main" title, its "start", or "".

    Two long titles share "most" if they part only towards the end, or if one only lacks a word or two.
    """
    short, long = sorted((one, other), key=lambda title: len(_letters(title)))
    letters, few, many = _letters(short), _words(short), _words(long)
    length = len(words(short))
    if not letters:
        return 0, ""
    if _is_alike(few, many):
        return length, "whole"
    if any(letters == _letters(long[: mark.start()]) for mark in _BEFORE_SUBTITLE.finditer(long[:500])):
        return length, "main"
    if _is_alike(few, many[: len(few)]):
        return length, "start"
    open_alike = len(few) > _OPENING and few[:_OPENING] == many[:_OPENING]
    lacks_little = len(few) >= _UNMISTAKABLE and len(many) - len(few) <= 2 and _is_within(few, many)
    return length, "most" if open_alike or lacks_little else ""


def _is_within(few: list[str], many: list[str]) -> bool:
    """Whether all the words are there, in their order."""
    rest = iter(many)
    return all(word in rest for word in few)


def _is_alike(one: list[str], other: list[str]) -> bool:
    """Equal, or long and equal but for a slip in one or two words. Numbers must be the same."""
    if "".join(one) == "".join(other):
        return True
    if len(one) != len(other) or len(one) < _UNMISTAKABLE:
        return False
    slips = [(a, b) for a, b in zip(one, other, strict=True) if a != b]
    return len(slips) <= 2 and all(_is_slip(*pair) for pair in slips)


def _is_slip(one: str, other: str) -> bool:
    from difflib import SequenceMatcher

    is_ordinal = one.endswith(("th", "eme")) and other.endswith(("th", "eme"))  # "Fifteenth", "Sixteenth"
    are_words = (one + other).isalpha() and 6 <= len(one) <= 40 and not is_ordinal and one[0] == other[0]
    return are_words and SequenceMatcher(None, one, other[:40]).ratio() >= 0.85


def _share_most_words(one: str, other: str) -> bool:
    ones, others = set(words(one)), set(words(other))
    return 2 * len(ones & others) > min(len(ones), len(others))


def _is_twin(one: _Book, other: _Book) -> bool:
    share_a_name = (one.editors | one.authors) & (other.editors | other.authors)
    same_print = (one.year, one.volume, one.edition) == (other.year, other.volume, other.edition)
    return bool(share_a_name) and same_print and _agreement(one.title, other.title)[1] in ("whole", "main", "start")


def surnames(credits: Iterable[Credit]) -> frozenset[str]:
    """The last word of each, which is the same with and without particles."""
    return frozenset(word for credit in credits for word in words(credit.name.family)[-1:])


def _isbns(work: Work) -> frozenset[str]:
    """The nine digits that an ISBN has in both its lengths."""
    return frozenset(isbn.replace("-", "").replace(" ", "")[-10:-1] for isbn in work.isbns)


def _first_number(written: str) -> int:
    numeral = numerals.first(written)
    return numeral.value if numeral else 0


def _differ(one: int, other: int) -> bool:
    return bool(one and other and one != other)


def _words(title: str) -> list[str]:
    return [word for word in words(title) if word not in _AND]


def _letters(title: str) -> str:
    return "".join(_words(title))

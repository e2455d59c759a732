"""What a review, an erratum or a notice of retraction is about, by the title that it quotes and a name."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bibsite.links.books import surnames
from bibsite.links.stated import Edge
from bibsite.model import REVIEWED_AUTHOR, Work
from bibsite.patterns import lazy
from bibsite.text.fold import words

_HEADING = lazy(
    r"""\W{0,3} (?: (?P<reviews> (?:book\ )?review | rez(?:ension|\.) | compte\ rendu )
                  | (?P<corrects> (?:author\ |publisher\ )?correction | erratum | corrigendum )
                  | (?P<retracts> retraction (?:\ not(?:ic)?e)? ) )
        (?: \ (?:of|to|for|zu|von|de)\b | \ ?[:\]] )
    """,
    re.X | re.I,
)
# After a review's own title: "Plenty. Review of …". A study is often called "Ponds: a review of …".
_LATER_HEADING = lazy(
    r"(?:\. |: |\? | [-–—] |\(|\[)(?:(?:Book )?Review of|Rez(?:ension|\.) (?:zu|von)|Compte rendu de)\b"
)
# Many journals head a review with no more than the book's author and title: "Bea Quill, Feasts".
_NAME_FIRST = lazy(r"(?:[^\s,:]+ ){1,5}[^\s,:]+[,:] ")
_BY_GENRE = {"Erratum": "corrects", "Retraction": "retracts"}
_REVIEWS = ("review", "review-book")
_SUBTITLE = lazy(r" ?[:?]|\. | \(")
_MOST_WORDS = 60
_MOST_NAME_WORDS = 20  # before the title that a review quotes
_REVIEWED_WITHIN = 6  # years
_MOST_NAMESAKES = 20  # works with one title


class _Mention(NamedTuple):
    at: int
    kind: str
    quoted: list[str]  # the words among which the other work's title stands


def edges(works: Sequence[Work]) -> Iterator[Edge]:
    yield from _of_mentions(works)
    yield from _of_bare_headings(works)


def _of_bare_headings(works: Sequence[Work]) -> Iterator[Edge]:
    """An article by somebody else, soon after a book, whose title is that book's author and title, is a review."""
    books = defaultdict(list)
    for at, work in enumerate(works):
        if work.type == "book" and work.year:
            books[_main_title(work.title.plain)].append(at)
    for at, work in enumerate(works) if books else ():
        if work.type == "article-journal" and (name := _NAME_FIRST.match(work.title.plain)):
            namesakes = books.get(_main_title(work.title.plain[name.end() :]), [])[:_MOST_NAMESAKES]
            fitting = [book for book in namesakes if _is_reviewed_in(works[book], work, words(name[0]))]
            if len(fitting) == 1:
                yield Edge(at, "reviews", fitting[0])


def _main_title(title: str) -> str:
    return " ".join(words(_SUBTITLE.split(title, maxsplit=1)[0]))


def _is_reviewed_in(book: Work, article: Work, named: list[str]) -> bool:
    its_names = surnames(book.authors or book.editors)
    is_timely = article.year and book.year and 0 <= article.year - book.year <= _REVIEWED_WITHIN
    return bool(is_timely and its_names.intersection(named) and not its_names & surnames(article.authors))


def _of_mentions(works: Sequence[Work]) -> Iterator[Edge]:
    mentions = [mention for at, work in enumerate(works) if (mention := _mention(at, work))]
    if not mentions:
        return
    mentioning = {mention.at for mention in mentions}
    quoted = {word for mention in mentions for word in mention.quoted}
    by_title = defaultdict(list)
    for at, work in enumerate(works):
        whole = words(work.title.plain)
        if whole and whole[0] in quoted and at not in mentioning and not work.superseded:
            for form in {" ".join(whole), _main_title(work.title.plain)}:
                by_title[form].append(at)
    for mention in mentions:
        for title in _stretches(mention):
            namesakes = by_title.get(title, [])[:_MOST_NAMESAKES]
            if fitting := [at for at in namesakes if _fits(mention, works[mention.at], works[at])]:
                if len(fitting) == 1:
                    yield Edge(mention.at, mention.kind, fitting[0])
                break


def _mention(at: int, work: Work) -> _Mention | None:
    title = work.title.plain
    if work.reviewed_title:
        return _Mention(at, "reviews", words(work.reviewed_title.plain)[:_MOST_WORDS])
    if heading := _HEADING.match(title):
        return _Mention(at, heading.lastgroup or "", words(title[heading.end() :])[:_MOST_WORDS])
    if heading := _LATER_HEADING.search(title):
        return _Mention(at, "reviews", words(title[heading.end() :])[:_MOST_WORDS])
    is_review = work.type in _REVIEWS or (work.contributors and _reviewed(work))
    kind = "reviews" if is_review else _BY_GENRE.get(work.genre)
    return _Mention(at, kind, words(title)[:_MOST_WORDS]) if kind else None


def _stretches(mention: _Mention) -> Iterator[str]:
    """The runs of words that may be the title, the longest first. A review may name the authors before it."""
    quoted = mention.quoted
    latest_start = _MOST_NAME_WORDS if mention.kind == "reviews" else 0
    for length in range(len(quoted), 0, -1):
        for start in range(min(latest_start, len(quoted) - length) + 1):
            yield " ".join(quoted[start : start + length])


def _fits(mention: _Mention, work: Work, subject: Work) -> bool:
    if work.year and subject.year and work.year < subject.year - 1:
        return False
    its_names = surnames(subject.authors or subject.editors)
    if mention.kind != "reviews":
        is_quoted_whole = mention.quoted[: len(title := words(subject.title.plain))] == title
        same_journal = work.venue and words(work.venue) == words(subject.venue)
        if not work.authors:
            return is_quoted_whole and bool(same_journal)
        # "Correction of drift in pond gauges" is a paper, and its authors may also have written "Drift".
        may_be_paper = work.title.plain.lower().startswith(("correction of", "correction for", "retraction of"))
        is_notice = work.genre in _BY_GENRE or not may_be_paper or (same_journal and mention.quoted == title)
        return is_quoted_whole and bool(is_notice and its_names & surnames(work.authors))
    if reviewed := _reviewed(work):
        return bool(reviewed & its_names)
    if work.reviewed_title and mention.quoted == words(subject.title.plain):
        return True
    return bool(its_names.intersection(mention.quoted).difference(words(subject.title.plain)))


def _reviewed(review: Work) -> frozenset[str]:
    return surnames(credit for credit in review.contributors if credit.role in REVIEWED_AUTHOR)

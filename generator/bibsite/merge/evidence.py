"""Whether records describe one work, weighing their titles and the other `points`. See docs/merging.md."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import product

from bibsite.merge import points, titles
from bibsite.merge.titles import Likeness
from bibsite.merge.traits import Traits


class Match(IntEnum):
    """How well two descriptions match, the surest last."""

    NONE = 0
    TITLE = 1  # title, authors and year
    VENUE = 2  # and the venue
    PAGES = 3  # and the place in it


def believable(ones: Sequence[Traits], others: Sequence[Traits]) -> bool:
    """Whether an identifier on two groups can be believed. Pairs alone would chain unrelated works."""
    return all(may_share_identifier(*pair) for pair in product(ones, others))


def may_share_identifier(one: Traits, other: Traits) -> bool:
    """Whether an identifier on both can be believed. It can, unless they are clearly different works."""
    if not (one.title and other.title) or one.record.ruling or other.record.ruling:
        return True
    if _holds(one, other) or _holds(other, one):
        return False
    alike = titles.compare(one.title, other.title)
    people = points.authors(one, other)
    moved = points.pages(one, other) is False
    if alike == Likeness.SAME and one.title.generic:
        return not (moved or False in (people, points.volumes(one, other), points.issues(one, other)))
    if moved and points.forms(one, other) is False and points.venue(one, other) is False:
        return False  # a conference paper with its journal version's DOI
    if alike == Likeness.SAME:
        return not (moved and people is not True and bool(one.people and other.people))
    if alike == Likeness.SHORTENED:
        if moved:
            return people is not False and one.title.numbers == other.title.numbers
        return people is not False or points.same_place(one, other)
    if alike == Likeness.SIBLINGS or moved or people is False:
        return False
    # A supplement's abstracts share a DOI, but a retitled preprint keeps its number.
    lasting = any(not name.startswith("doi:") for name in one.names & other.names) and one.form == other.form
    if alike == Likeness.UNRELATED:
        return people is True and (lasting or points.same_range(one, other) or _declared_translation(one, other))
    return lasting or not (_book_and_part(one, other) or (alike == Likeness.REWORDED and _elsewhere(one, other)))


def match(one: Traits, other: Traits) -> Match:
    """How well two records that share no identifier match."""
    if not (one.title and other.title) or any(test(one, other) is False for test in points.ALL.values()):
        return Match.NONE
    alike = titles.compare(one.title, other.title)
    people, venue = points.authors(one, other), points.venue(one, other)
    dated = points.years(one, other)
    placed = points.same_place(one, other)
    if alike == Likeness.SAME and one.title.generic:
        located = placed or (points.volumes(one, other) and points.issues(one, other))
        enough = people and dated and venue and located
    elif alike == Likeness.SAME:
        signs = [people, dated, venue, placed].count(True)
        nothing_more = not (one.people or other.people) or not (one.record.year or other.record.year)
        # Authors who only partly agree need the pages to speak for them.
        unsure = not people and one.people and other.people and not (placed and one.title.telling)
        if not (one.people or other.people) and one.form == other.form == "article" and not (one.pages or other.pages):
            unsure = not points.issues(one, other)  # an unsigned column returns under one title
        if one.title.telling:
            enough = not unsure and (signs >= 2 or (signs == 1 and nothing_more and (people or venue)))
        else:
            enough = not unsure and dated and (people or (venue and placed))
    elif alike == Likeness.SHORTENED:
        enough = people and dated and (placed or (venue and titles.lacks_only_subtitle(one.title, other.title)))
    else:
        # Every article of some journals starts on page 1.
        filled = points.same_range(one, other) and one.pages and one.pages[0] > 1
        enough = alike >= Likeness.TRANSLATED and people and dated and filled
    if not enough:
        return Match.NONE
    if placed or venue:
        return Match.PAGES if placed else Match.VENUE
    return Match.NONE if _lives_elsewhere(one, other) or _lives_elsewhere(other, one) else Match.TITLE


def objections(ones: Sequence[Traits], others: Sequence[Traits]) -> list[str]:
    """The points that keep two groups of records apart.

    A group's records may disagree among themselves, so one pair that agrees on a point outweighs those that do not.
    """
    pairs = list(product(ones, others))
    found = ["titles"] if any(_other_title(*pair) for pair in pairs) else []
    for point, test in points.ALL.items():
        verdicts = {test(*pair) for pair in pairs}
        if False in verdicts and True not in verdicts:
            found.append(point)
    return found


def _other_title(one: Traits, other: Traits) -> bool:
    if not (one.title and other.title) or one.record.ruling or other.record.ruling:
        return False
    alike = titles.compare(one.title, other.title)
    if alike in (Likeness.UNRELATED, Likeness.REWORDED):
        return not points.same_range(one, other)
    return alike == Likeness.SIBLINGS


def _lives_elsewhere(one: Traits, other: Traits) -> bool:
    """A bare web page with a paper's title and authors is as often its supplement, code or slides."""
    url = one.record.url
    if one.form or not url or one.names:
        return False
    known = (other.record.url, *(link.url for link in other.record.links))
    return _bare(url) not in map(_bare, known)


def _bare(url: str) -> str:
    return url.partition("//")[2].removeprefix("www.").rstrip("/")


def _elsewhere(one: Traits, other: Traits) -> bool:
    """A team's next paper often has a like title, so a small difference in place or time counts."""
    if one.pages and other.pages:
        # Two abstracts may share a page, so there a word in another's place counts too.
        swapped = (
            one.title and other.title and one.title.stems - other.title.stems and other.title.stems - one.title.stems
        )
        return not points.pages(one, other) or bool(swapped and max(one.pages[1], other.pages[1]) <= one.pages[0] > 1)
    return points.years_apart(one, other) > 1 or points.volumes(one, other) is False


def _holds(book: Traits, part: Traits) -> bool:
    """A chapter that carries its book's DOI may have the book's title too."""
    if book.form != "book" or part.form not in ("chapter", "paper") or not (book.title and part.record.container_title):
        return False
    named = titles.compare(book.title, titles.parse(part.record.container_title)) >= Likeness.SHORTENED
    return named and bool(part.pages or part.record.chapter) and not points.same_range(book, part)


def _book_and_part(one: Traits, other: Traits) -> bool:
    return {one.form, other.form} in ({"book", "chapter"}, {"book", "paper"})


def _declared_translation(one: Traits, other: Traits) -> bool:
    """The records name different languages, or one has a title in square brackets, as PubMed marks a translation."""
    first, second = one.record, other.record
    if first.language and second.language and first.language[:2] != second.language[:2]:
        return True
    originals = first.original_title.plain == second.title.plain or second.original_title.plain == first.title.plain
    return originals or first.title.plain.startswith("[") != second.title.plain.startswith("[")

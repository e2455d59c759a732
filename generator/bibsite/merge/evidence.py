"""Whether records describe one work: two lists of rules, in each of which the first that applies decides."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from itertools import product
from typing import NamedTuple

from bibsite.merge import points, titles
from bibsite.merge.comparison import Comparison
from bibsite.merge.titles import Likeness
from bibsite.merge.traits import Traits


class Rule(NamedTuple):
    name: str  # the reason, as a clause that can follow "because" or "but"
    applies: Callable[[Comparison], bool] = lambda pair: True
    joins_by: str = ""  # among the interface words' `reasons`; empty for a rule that keeps records apart


class Match(IntEnum):
    """How well two descriptions match, the surest last."""

    NONE = 0
    TITLE = 1  # title, authors and year
    VENUE = 2  # and the venue
    PAGES = 3  # and the place in it


class Decision(NamedTuple):
    rule: Rule
    strength: Match = Match.NONE


_UNCONTRADICTED = Rule("they share an identifier, and nothing speaks against it", joins_by="identifier")
_UNTITLED = Rule("one has no title")
_DIFFERENCES = [(Rule(f"their {point} differ"), agree) for point, agree in points.ALL.items()]

WITH_AN_IDENTIFIER = (
    Rule("one is a book and the other its chapter", Comparison.is_book_and_its_chapter),
    Rule(
        "a generic title has other authors, pages, volume or issue",
        lambda pair: pair.generic_title and (pair.other_authors or pair.other_pages or pair.other_issue),
    ),
    Rule("one is a conference paper and the other its journal version", Comparison.is_paper_and_journal_version),
    Rule(
        "one title has other pages and other authors",
        lambda pair: pair.same_title and pair.other_pages and pair.both_signed and not pair.same_authors,
    ),
    Rule("they share an identifier and a title", lambda pair: pair.same_title, joins_by="identifier"),
    Rule(
        "a shortened title has other authors, and no page agrees",
        lambda pair: pair.shortened and pair.other_authors and not pair.same_place,
    ),
    Rule(
        "a shortened title has another number and other pages",
        lambda pair: pair.shortened and pair.other_pages and pair.titles[0].numbers != pair.titles[1].numbers,
    ),
    Rule("they share an identifier and a title's beginning", lambda pair: pair.shortened, joins_by="identifier"),
    Rule("they are two parts, or a paper and a notice about it", lambda pair: pair.likeness == Likeness.SIBLINGS),
    Rule("their titles and pages differ", lambda pair: pair.other_pages),
    Rule("their titles and authors differ", lambda pair: pair.other_authors),
    Rule(
        "they share an identifier and authors, and one is retitled or translated",
        lambda pair: (
            pair.likeness == Likeness.UNRELATED
            and pair.same_authors
            and (pair.shares_lasting_identifier() or pair.same_range or pair.explains_other_title())
        ),
        joins_by="identifier",
    ),
    Rule("their titles are unrelated", lambda pair: pair.likeness == Likeness.UNRELATED),
    Rule("they share an identifier other than a DOI", Comparison.shares_lasting_identifier, joins_by="identifier"),
    Rule("one is a book and the other a chapter", Comparison.is_book_and_part),
    Rule(
        "a reworded title appeared in another place or year",
        lambda pair: pair.likeness == Likeness.REWORDED and pair.appeared_elsewhere(),
    ),
    _UNCONTRADICTED,
)

# These are tried when none of `points.ALL` differs.
WITHOUT_AN_IDENTIFIER = (
    Rule("one is a bare web page, which may be the other's supplement", Comparison.is_bare_web_page),
    Rule(
        "a generic title has the same authors, year, venue and place in it",
        lambda pair: (
            pair.generic_title
            and (pair.same_authors and pair.same_year and pair.same_venue)
            and (pair.same_place or (pair.same_issue and titles.comes_once_an_issue(pair.titles[0])))
        ),
        joins_by="description",
    ),
    Rule("a generic title needs the same authors, year, venue and place in it", lambda pair: pair.generic_title),
    Rule(
        "their authors agree only in part, and no page speaks for them",
        lambda pair: pair.both_signed and not pair.same_authors and not (pair.long_title and pair.same_place),
    ),
    Rule(
        "the numbers in their titles differ",
        lambda pair: pair.same_title and not pair.same_place and titles.divide_digits_otherwise(*pair.titles),
    ),
    Rule("an unsigned column needs its issue", Comparison.is_unsigned_column),
    Rule(
        "a long title agrees, with two of authors, year, venue and first page",
        lambda pair: pair.long_title and pair.agreements() >= 2,
        joins_by="description",
    ),
    Rule(
        "a long title agrees, with the authors or venue, and the records say no more",
        lambda pair: pair.long_title and pair.lacks_authors_or_year() and (pair.same_authors or pair.same_venue),
        joins_by="description",
    ),
    Rule(
        "a short title and the year agree, with the authors or with the venue and first page",
        lambda pair: (
            pair.same_title and pair.same_year and (pair.same_authors or (pair.same_venue and pair.same_place))
        ),
        joins_by="description",
    ),
    Rule("too little else shows that they are one", lambda pair: pair.same_title),
    Rule("different titles need the same authors and year", lambda pair: not (pair.same_authors and pair.same_year)),
    Rule(
        "a shortened title starts on the same page", lambda pair: pair.shortened and pair.same_place, joins_by="pages"
    ),
    Rule(
        "one lacks only the subtitle, in the same venue",
        lambda pair: pair.shortened and pair.same_venue and titles.lacks_only_subtitle(*pair.titles),
        joins_by="subtitle",
    ),
    Rule(
        "a reworded or translated title fills the same pages",
        lambda pair: pair.likeness >= Likeness.TRANSLATED and pair.same_later_range(),
        joins_by="pages",
    ),
    Rule("their titles differ, and no page shows that they are one"),
)


def by_identifier(one: Traits, other: Traits) -> Rule:
    """The rule for two records that share an identifier. It is believed, unless they are clearly different works."""
    if not (one.title and other.title) or one.record.ruling or other.record.ruling:
        return _UNCONTRADICTED
    pair = Comparison(one, other, one.title, other.title)
    return next(rule for rule in WITH_AN_IDENTIFIER if rule.applies(pair))


def by_description(one: Traits, other: Traits) -> Decision:
    """The rule for two records that share no identifier, and how well they match."""
    if not (one.title and other.title):
        return Decision(_UNTITLED)
    for difference, agree in _DIFFERENCES:
        if agree(one, other) is False:
            return Decision(difference)
    pair = Comparison(one, other, one.title, other.title)
    rule = next(rule for rule in WITHOUT_AN_IDENTIFIER if rule.applies(pair))
    if not rule.joins_by:
        return Decision(rule)
    if pair.same_place:
        return Decision(rule, Match.PAGES)
    return Decision(rule, Match.VENUE if pair.same_venue else Match.TITLE)


def rule_for(one: Traits, other: Traits) -> Rule:
    """The rule that joins any two records or keeps them apart, when they are taken by themselves."""
    return by_description(one, other).rule if one.names.isdisjoint(other.names) else by_identifier(one, other)


def why_apart(ones: Sequence[Traits], others: Sequence[Traits]) -> str:
    """The name of a rule that keeps two groups of records apart, for the owner to read."""
    pairs = list(product(ones, others))
    sharing = [(one, other) for one, other in pairs if not one.names.isdisjoint(other.names)]
    if not sharing and (differences := objections(ones, others)):
        return f"their {differences[0]} differ"
    rules = (rule_for(*pair) for pair in (*sharing, *pairs))
    return next((rule.name for rule in rules if not rule.joins_by), "one of them fits a third work as well")


def believable(ones: Sequence[Traits], others: Sequence[Traits]) -> bool:
    """Whether an identifier on two groups can be believed. Pairs alone would chain unrelated works."""
    return all(by_identifier(*pair).joins_by for pair in product(ones, others))


def objections(ones: Sequence[Traits], others: Sequence[Traits]) -> list[str]:
    """The points that keep two groups of records apart.

    A group's records may disagree among themselves, so one pair that agrees on a point outweighs those that do not.
    """
    pairs = list(product(ones, others))
    differences = ["titles"] if any(_other_title(*pair) for pair in pairs) else []
    for point, test in points.ALL.items():
        verdicts = {test(*pair) for pair in pairs}
        if False in verdicts and True not in verdicts:
            differences.append(point)
    return differences


def _other_title(one: Traits, other: Traits) -> bool:
    if not (one.title and other.title) or one.record.ruling or other.record.ruling:
        return False
    alike = titles.compare(one.title, other.title)
    if alike in (Likeness.UNRELATED, Likeness.REWORDED):
        return not points.same_range(one, other)
    return alike == Likeness.SIBLINGS

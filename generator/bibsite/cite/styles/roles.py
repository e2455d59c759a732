"""Who stands where in a reference, besides the authors."""

from typing import Literal

from bibsite.cite import facts
from bibsite.model import Work
from bibsite.names import Credit

Role = Literal["editor", "translator", "both"]
Part = tuple[Role, tuple[Credit, ...]]
Labels = dict[Role, tuple[str, str]]  # a style's words for one person, and for several
NOUNS: Labels = {
    "editor": ("editor", "editors"),
    "translator": ("translator", "translators"),
    "both": ("editor and translator", "editors and translators"),
}
VERBS: dict[Role, str] = {"editor": "edited", "translator": "translated", "both": "edited and translated"}


def lead(work: Work) -> Part | None:
    """Who stands where the authors would. The editors of a book that holds the work do not."""
    if work.authors:
        return None
    in_book = work.container_title and work.type in facts.IN_BOOKS
    return next((part for part in _parts(work) if not in_book or part[0] == "translator"), None)


def helpers(work: Work) -> list[Part]:
    """The editors and translators, unless the reference opens with them."""
    if not (work.editors or work.translators):
        return []
    leading = lead(work)
    return [part for part in _parts(work) if part != leading]


def translators(work: Work) -> list[Part]:
    """The helpers of an article, whose reference names no editor."""
    return [("translator", work.translators)] if work.translators and work.authors else []


def label(part: Part, labels: Labels) -> str:
    role, credits = part
    return labels[role][len(credits) > 1]


def book_authors(work: Work) -> tuple[Credit, ...]:
    """Those of the book that holds the work, if they are not its own."""
    if not work.contributors:
        return ()
    credits = facts.contributors(work, "container-author")
    return () if _are_the_same(credits, work.authors) else credits


def _parts(work: Work) -> list[Part]:
    if work.translators and _are_the_same(work.editors, work.translators):
        return [("both", work.editors)]
    parts: list[Part] = [("editor", work.editors), ("translator", work.translators)]
    return [part for part in parts if part[1]]


def _are_the_same(some: tuple[Credit, ...], others: tuple[Credit, ...]) -> bool:
    return {credit.name for credit in some} == {credit.name for credit in others}

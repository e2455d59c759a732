"""The works that a work's page links to. Each is one short line, since a book may hold a thousand."""

from collections.abc import Callable, Sequence
from functools import cache

from bibsite import addresses
from bibsite.model import Work
from bibsite.names import Name
from bibsite.pages import entries
from bibsite.pages.base import Row
from bibsite.text import Text

_MOST_NAMES = 3


class Mention(Row, frozen=True):
    slug: str
    title: Text
    names: tuple[Name, ...]
    more_names: bool
    edited: bool
    year: int | None
    venue: str
    pages: str
    language: str
    retracted: bool

    @property
    def address(self) -> str:
        return addresses.work(self.slug)


class Mentions(Row, frozen=True):
    kind: str
    works: tuple[Mention, ...]


def planner(works: Sequence[Work], members: dict[str, Name]) -> Callable[[Work], tuple[Mentions, ...]]:
    """A function that gives a work's links, by kind."""
    by_slug = {work.slug: work for work in works if work.linked}  # every link goes both ways
    mention = cache(lambda slug: _mention(by_slug[slug], members))

    def of_kind(kind: str, slugs: tuple[str, ...]) -> Mentions:
        shown = entries.one_version_each([by_slug[slug] for slug in slugs])
        return Mentions(kind, tuple([mention(work.slug) for work in shown]))

    return lambda work: tuple([of_kind(linked.kind, linked.slugs) for linked in work.linked])


def _mention(work: Work, members: dict[str, Name]) -> Mention:
    credits = work.authors or work.editors
    return Mention(
        slug=work.slug,
        title=work.title,
        names=tuple([members.get(credit.person, credit.name) for credit in credits[:_MOST_NAMES]]),
        more_names=work.more_authors or len(credits) > _MOST_NAMES,
        edited=bool(credits) and not work.authors,
        year=work.year,
        venue=work.venue or work.publisher,
        pages=work.pages.replace("-", "–"),
        language=work.language,
        retracted=bool(work.retracted),
    )

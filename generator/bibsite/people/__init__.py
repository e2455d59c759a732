"""Which credits are one person."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bibsite.model import Person, Profile, Work
from bibsite.names import Credit
from bibsite.problems import Problem, Report
from bibsite.text.fold import slugify


def resolve(
    works: Sequence[Work], profiles: Sequence[Profile], report: Report
) -> tuple[tuple[Work, ...], tuple[Person, ...]]:
    persons = {slugify(str(p.name)): Person(slug=slugify(str(p.name)), name=p.name, profile=p) for p in profiles}

    def linked(credits: tuple[Credit, ...]) -> tuple[Credit, ...]:
        slugs = [slugify(str(credit.name)) or "anonymous" for credit in credits]
        for slug, credit in zip(slugs, credits, strict=True):
            persons.setdefault(slug, Person(slug=slug, name=credit.name, orcid=credit.orcid))
        return tuple(replace(credit, person=slug) for slug, credit in zip(slugs, credits, strict=True))

    resolved = tuple(
        replace(work, authors=linked(work.authors), editors=linked(work.editors), translators=linked(work.translators))
        for work in works
    )
    return resolved, tuple(sorted(persons.values(), key=lambda person: person.name))


def doubts(works: Sequence[Work], persons: Sequence[Person]) -> Iterator[Problem]:
    yield from ()

"""A name that lost its place in a merged list had a page, whose address must still lead somewhere."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bibsite.likeness import resembles
from bibsite.model import CREDIT_FIELDS, Person, Work
from bibsite.names import Credit, Name
from bibsite.people.addresses import plain_slug

_MOST_PAIRS = 10_000  # of names that are compared for one list
_ALIKE = 0.8  # the share of letters that a slip leaves in place


def keep_addresses(works: Sequence[Work], persons: Sequence[Person]) -> tuple[tuple[Work, ...], tuple[Person, ...]]:
    """Each such address goes to the person who took the name's place, or else to the work. It joins no people."""
    lost = {at: names for at, work in enumerate(works) if work.overruled and (names := list(_lost(work)))}
    if not lost:
        return tuple(works), tuple(persons)
    current = {person.slug for person in persons}
    known = current.union(*(person.former_slugs for person in persons))
    inherited = defaultdict(set)
    kept = list(works)
    for at, names in lost.items():
        for slug, heir in names:
            if heir and slug not in current:
                inherited[heir].add(slug)
        if orphans := {slug for slug, heir in names if not heir} - known:
            kept[at] = replace(works[at], former_people=tuple(sorted(orphans)))
    return tuple(kept), tuple(
        replace(person, former_slugs=tuple(sorted(inherited[person.slug].union(person.former_slugs))))
        if person.slug in inherited
        else person
        for person in persons
    )


def _lost(work: Work) -> Iterator[tuple[str, str]]:
    """The slug of each overruled name, with that of its heir if it has one."""
    for description in work.overruled:
        for field in CREDIT_FIELDS:
            if written := {credit.name: None for credit in getattr(description, field)}:
                credits: tuple[Credit, ...] = getattr(work, field)
                shown = {name for credit in credits for name in (credit.name, *credit.spellings)}
                names = [name for name in written if name not in shown]
                # Whoever stood beside the name in its own list is somebody else.
                free = [credit for credit in credits if written.keys().isdisjoint((credit.name, *credit.spellings))]
                candidates = free if len(names) * len(free) <= _MOST_PAIRS else []
                yield from ((plain_slug(name), _heir(name, candidates)) for name in names)


def _heir(name: Name, candidates: list[Credit]) -> str:
    from difflib import get_close_matches

    heirs = {credit.person for credit in candidates if resembles(name, credit.name)}
    if not heirs:
        by_slug = {plain_slug(credit.name): credit.person for credit in candidates}
        heirs = {by_slug[slug] for slug in get_close_matches(plain_slug(name), by_slug, cutoff=_ALIKE)}
    return heirs.pop() if len(heirs) == 1 else ""

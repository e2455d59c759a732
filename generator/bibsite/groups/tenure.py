"""Whether a work was written while one of its people was a member."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bibsite.model import Person, Profile, Work
from bibsite.names import Credit


def credits_of(work: Work) -> tuple[Credit, ...]:
    """Those whose work it is. Editing a volume does not make its chapters one's own."""
    is_part = work.type in ("chapter", "paper-conference") or (work.venue and work.type != "book")
    return work.authors + (() if work.authors and is_part else work.editors) + work.translators


def covers(profile: Profile, work: Work) -> bool:
    """Dates are compared as far as both go, so a work of 2020 counts for a member from June 2020."""
    if not work.issued:
        return True
    issued = work.issued.parts
    since = profile.since.parts if profile.since else ()
    until = profile.until.parts if profile.until else ()
    return since[: len(issued)] <= issued[: len(since)] and issued[: len(until)] <= until[: len(issued)]


def marked(works: Sequence[Work], persons: Sequence[Person]) -> Iterator[Work]:
    """A work that credits no member is the owner's own choice, and stays on the lists."""
    members = {person.slug: person.profile for person in persons if person.profile}

    def is_outside(work: Work) -> bool:
        within = [covers(members[credit.person], work) for credit in credits_of(work) if credit.person in members]
        return bool(within) and not any(within)

    outside = {work.slug for work in works if is_outside(work)}
    for work in works:
        # Lists show this one in place of its other versions, so it stays while any of them does.
        others = () if work.superseded else work.versions
        if work.slug in outside and all(version.slug in outside for version in others):
            work = replace(work, outside_tenure=True)
        yield work

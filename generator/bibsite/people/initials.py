"""Initials that were joined to a person on no evidence but the name, where a mistake is likely or would matter."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from bibsite import owner
from bibsite.answers import Answer, Choice, Doubt
from bibsite.likeness import form_of
from bibsite.model import Person, Work
from bibsite.names import Credit, Name
from bibsite.people import joining, suspects
from bibsite.people.roster import LONGEST_TELLING_LIST, lists_of
from bibsite.problems import count

KIND = "initials-only"
_LONG_GAP = 10  # years
_COMMON_FAMILY = 5  # other people in the bibliography


def doubts(works: Sequence[Work], persons: Sequence[Person], given: Sequence[Answer]) -> Iterator[Doubt]:
    guessed = {person.slug: names for person in persons if (names := _guessed(person))}
    if not guessed:
        return
    credited: defaultdict[str, list[tuple[Work, Credit]]] = defaultdict(list)
    for work in works:
        for credits in lists_of(work):
            for credit in credits:
                if credit.person in guessed:
                    credited[credit.person].append((work, credit))
    families = Counter(form_of(person.name).family for person in persons)
    keys = Counter(name for work in works for name in owner.names_of(work))
    settled = {answer.names[-1] for answer in given if answer.doubt == KIND}
    for person in persons:
        for initials in guessed.get(person.slug, ()):
            doubted, known = _divided(credited[person.slug], initials)
            if not (doubted and known) or initials.inverted in settled:
                continue
            own = credited[person.slug]
            if not _ties(doubted, own).isdisjoint(_ties(known, own)):
                continue
            if risk := _risk(person, initials, _gap(doubted, known), families):
                yield _doubt(person, initials, doubted, known[0], risk, keys)


def _guessed(person: Person) -> list[Name]:
    """The initials that became this full name's because nobody else fits. A profile's names are the owner's word."""
    if not person.joins or form_of(person.name).abbreviated:
        return []
    vouched = {form_of(name).key for name in person.profile.names} if person.profile else set()
    shorter = (join.shorter for join in person.joins if join.rule == joining.ONLY_FIT)
    initials = {form.key: name for name in shorter if (form := form_of(name)).abbreviated and form.key not in vouched}
    return list(initials.values())


def _divided(credited: list[tuple[Work, Credit]], initials: Name) -> tuple[list[Work], list[Work]]:
    """The works that have only these initials, and the person's others."""
    doubted: dict[str, Work] = {}
    known = []
    for work, credit in credited:
        if form_of(credit.name).key == form_of(initials).key and not (credit.orcid or credit.ids):
            doubted[work.slug] = work
        else:
            known.append(work)
    return list(doubted.values()), known


def _ties(works: list[Work], credited: list[tuple[Work, Credit]]) -> set[tuple[str, str]]:
    """The co-authors, venues and affiliations that could show two works to be those of the one who is `credited`."""
    slugs = {work.slug for work in works}
    ties = {("venue", work.venue.casefold()) for work in works if work.venue}
    for work, own in credited:
        if work.slug in slugs:
            ties.update(("affiliation", affiliation) for affiliation in own.affiliations)
            short = (credits for credits in lists_of(work) if len(credits) <= LONGEST_TELLING_LIST)
            ties.update(("person", each.person) for credits in short for each in credits if each.person != own.person)
    return ties


def _gap(ones: list[Work], others: list[Work]) -> int:
    return joining.years_between(*({work.year for work in works if work.year} for works in (ones, others)))


def _risk(person: Person, initials: Name, gap: int, families: Counter[str]) -> str:
    """Why this guess is worth the owner's time. Empty for the many that are not."""
    form = form_of(initials)
    if gap > (_LONG_GAP if len(form.given) == 1 else joining.GENERATION):
        return f"{gap} years lie between their works"
    if person.profile:
        return "this is a member"
    namesakes = families[form.family] - 1
    return f"{namesakes} others have this family name" if len(form.given) == 1 and namesakes >= _COMMON_FAMILY else ""


def _doubt(person: Person, initials: Name, doubted: list[Work], known: Work, risk: str, keys: Counter[str]) -> Doubt:
    references = tuple(suspects.reference(work, keys) for work in doubted)
    different = Answer("people", (person.name.inverted,), "different", works=references, orcid=person.orcid)
    same = Answer("people", (person.name.inverted, initials.inverted), "leave", KIND)
    reason = f"{initials} ({count(len(doubted), 'work')}) is taken for {person.name} only because {joining.ONLY_FIT}"
    evidence = f"share no co-author or venue, and {risk}"
    more = " and the others" if len(references) > 3 else ""
    return Doubt(
        "doubt",
        KIND,
        next((source.place for source in doubted[0].sources), None),
        f"{reason}; they {evidence}; if they are two people, list {', '.join(references[:3])}"
        f"{more} under `not_works` in a profile of {person.name}",
        question=f"Is {initials} the same person as {person.name}?",
        reason=f"{reason}. They {evidence}.",
        choices=(Choice("Different people", different), Choice("Same person", same, suggested=True)),
        works=(doubted[0].slug, known.slug),
        of_member=bool(person.profile),
    )

"""People who were kept apart but may be one, each with the profile lines that join them."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import permutations

from bibsite import owner
from bibsite.likeness import form_of
from bibsite.model import Person, Profile, Work
from bibsite.people import ids, neighbours
from bibsite.people.roster import LONGEST_TELLING_LIST, ROLES, lists_of
from bibsite.problems import Problem, doubt

# With more candidates than this, none is likely unless co-authors point to one.
_FEW = 3


class _Suspect:
    """A person, with what the credits say of them."""

    def __init__(self, person: Person, works: Sequence[Work]) -> None:
        self.person, self._works = person, works
        self.profile = person.profile
        self.keys = {form_of(name).key for name in (person.name, *person.spellings)}
        self.ids = set(ids.of(person.orcid))
        self.lists: set[int] = set()

    @cached_property
    def works(self) -> list[Work]:
        return [self._works[position] for position in sorted({number // ROLES for number in self.lists})]

    @cached_property
    def company(self) -> set[str]:
        rows = (lists_of(self._works[number // ROLES])[number % ROLES] for number in self.lists)
        return {credit.person for row in rows if len(row) <= LONGEST_TELLING_LIST for credit in row}

    def disowns(self, other: "_Suspect") -> bool:
        disowned = (
            {name for written in self.profile.not_works for name in owner.reference(written)} if self.profile else ()
        )
        return bool(disowned) and any(owner.names_of(work).intersection(disowned) for work in other.works)

    def __str__(self) -> str:
        count = len(self.works)
        return f"{self.person.name} ({count} work{'s' * (count != 1)}{self.person.orcid and ', '}{self.person.orcid})"


def doubts(works: Sequence[Work], persons: Sequence[Person], profiles: Sequence[Profile]) -> Iterator[Problem]:
    suspects = _suspects(works, persons, profiles)
    bearers = Counter(key for suspect in suspects for key in suspect.keys)
    keys = Counter(name for work in works for name in owner.names_of(work))
    files = {profile.place.file for profile in profiles}
    seen: set[tuple[_Suspect, _Suspect]] = set()
    for suspect, alike in _alike(suspects).items():
        shared = {other: len(suspect.company & other.company) for other in alike if _may_be(suspect, other)}
        likely = [
            other
            for other, count in shared.items()
            if (count or (len(shared) <= _FEW and not ids.conflict(suspect.ids, other.ids)))
            and (other, suspect) not in seen
        ]
        if likely:
            seen.update((suspect, other) for other in likely)
            likely.sort(key=lambda other: (-shared[other], -len(other.lists), other.person.slug))
            yield _doubt(suspect, likely[:_FEW], bearers, keys, files)


def _suspects(works: Sequence[Work], persons: Sequence[Person], profiles: Sequence[Profile]) -> list[_Suspect]:
    suspects = {person.slug: _Suspect(person, works) for person in persons}
    for position, work in enumerate(works):
        for number, credits in enumerate(lists_of(work), position * ROLES):
            for credit in credits:
                suspect = suspects[credit.person]
                suspect.lists.add(number)
                if credit.ids:
                    suspect.ids.update(ids.of("", credit.ids))
    outsiders = {profile.name: profile for profile in profiles if not profile.member}
    for suspect in suspects.values():
        profile = outsiders.get(suspect.person.name)
        if profile and not suspect.profile and profile.orcid in ("", suspect.person.orcid):
            suspect.profile = profile
    return list(suspects.values())


def _alike(suspects: list[_Suspect]) -> dict[_Suspect, dict[_Suspect, None]]:
    """For each person, those with the same name or a fuller one like it."""
    named: defaultdict[str, list[_Suspect]] = defaultdict(list)
    for suspect in suspects:
        named[form_of(suspect.person.name).key].append(suspect)
    named = defaultdict(list, {key: found for key, found in named.items() if len(found) <= neighbours.CROWD})
    pairs = [pair for namesakes in named.values() for pair in permutations(namesakes, 2)]
    for short, long, _ in neighbours.pairs(dict.fromkeys(form_of(suspect.person.name) for suspect in suspects)):
        pairs += ((one, other) for one in named[short.key] for other in named[long.key])
    alike: dict[_Suspect, dict[_Suspect, None]] = {s: {} for s in sorted(suspects, key=lambda s: bool(s.ids))}
    for one, other in pairs:
        alike[one][other] = None
    return alike


def _may_be(one: _Suspect, other: _Suspect) -> bool:
    if (one.profile and other.profile) or not one.lists.isdisjoint(other.lists):
        return False
    if ids.conflict(one.ids, other.ids) and one.keys.isdisjoint(other.keys):
        return False
    return not (one.disowns(other) or other.disowns(one))


def _doubt(
    suspect: _Suspect, likely: list[_Suspect], bearers: Counter[str], keys: Counter[str], files: set[str]
) -> Problem:
    kept, added = sorted((likely[0], suspect), key=_standing, reverse=True)
    if kept.profile:
        advice = f"put these lines in {kept.profile.place.file}, in place of any with the same key"
    else:
        stem = f"people/{kept.person.slug}"
        while f"{stem}.md" in files:  # somebody else's profile, which saving would destroy
            stem += "-2"
        advice = f"save these lines as {stem}.md"
    which = "so" if len(likely) == 1 else "the first"
    message = f"{suspect} may be {' or '.join(map(str, likely))}; if {which}, {advice}"
    place = next((source.place for work in added.works for source in work.sources), None)
    return doubt("same-person", place, message, _lines(kept, added, bearers, keys))


def _standing(suspect: _Suspect) -> tuple[int, ...]:
    """Whose name the joined person should have."""
    return bool(suspect.profile), not form_of(suspect.person.name).abbreviated, len(suspect.lists)


def _lines(kept: _Suspect, added: _Suspect, bearers: Counter[str], keys: Counter[str]) -> str:
    """A spelling is enough unless it is somebody else's too, or ids disagree. Then the works are claimed."""
    profile, person = kept.profile, kept.person
    names = [name.inverted for name in profile.names] if profile else []
    works = list(profile.works) if profile else []
    for suspect in [added] if profile else [kept, added]:
        unique = all(bearers[key] <= (key in kept.keys) + (key in added.keys) for key in suspect.keys)
        if unique and not ids.conflict(kept.ids, added.ids):
            names += (name.inverted for name in (suspect.person.name, *suspect.person.spellings) if name != person.name)
        else:
            works += (_reference(work, keys) for work in suspect.works)
    lists = {"names": names, "works": works}
    lines = [f"{key}: {_quoted(list(dict.fromkeys(values)))}" for key, values in lists.items() if values]
    if not profile:
        orcid = [f"orcid: {person.orcid}"] if person.orcid else []
        lines = ["---", f"name: {_quoted(person.name.inverted)}", *orcid, *lines, "member: false", "---"]
    return "\n".join(lines)


def _reference(work: Work, keys: Counter[str]) -> str:
    """The most lasting name that leads to this work alone."""
    written = (*(found.key for found in work.identifiers), *(source.key for source in work.sources))
    own = owner.names_of(work)
    return next(
        (w for w in written if (names := owner.reference(w) & own) and all(keys[n] == 1 for n in names)), work.key
    )


def _quoted(value: str | list[str]) -> str:
    """JSON is YAML."""
    return json.dumps(value, ensure_ascii=False)

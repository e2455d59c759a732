"""People who were kept apart but may be one, names that may be swapped, and profiles that share a name."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, permutations, product

from bibsite import answers, names, owner, problems
from bibsite.answers import Answer, Choice, Doubt
from bibsite.identifiers import Identifier
from bibsite.likeness import Fit, fit, form_of, is_common, is_swap
from bibsite.model import Person, Profile, Work
from bibsite.names import Name
from bibsite.people import answered, ids, neighbours
from bibsite.people.roster import LONGEST_TELLING_LIST, ROLES, lists_of
from bibsite.problems import Place, Problem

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

    @property
    def own_profile(self) -> Profile | None:
        """One that the owner wrote, and no answer made."""
        return self.profile if self.profile and self.profile.place.file != answers.FILE else None

    @property
    def place(self) -> Place | None:
        return next((source.place for work in self.works for source in work.sources), None)

    @cached_property
    def written(self) -> set[str]:
        return {_key_of(name.inverted) for name in (self.person.name, *self.person.spellings)}

    @cached_property
    def works(self) -> list[Work]:
        return [self._works[position] for position in sorted({number // ROLES for number in self.lists})]

    @cached_property
    def company(self) -> set[str]:
        rows = (lists_of(self._works[number // ROLES])[number % ROLES] for number in self.lists)
        return {credit.person for row in rows if len(row) <= LONGEST_TELLING_LIST for credit in row}

    @property
    def is_repeat(self) -> bool:
        """Known only from one list that has the name twice, so that no answer could say which is meant."""
        if len(self.lists) != 1 or self.ids or self.profile:
            return False
        (number,) = self.lists
        credits = lists_of(self._works[number // ROLES])[number % ROLES]
        return len(credits) <= LONGEST_TELLING_LIST and sum(credit.name == self.person.name for credit in credits) > 1

    def disowns(self, other: "_Suspect") -> bool:
        disowned = self.profile.not_works if self.profile else ()
        return bool(disowned) and any(map(owner.finder(other.works), disowned))

    def __str__(self) -> str:
        details = filter(None, (problems.count(len(self.works), "work"), self.person.orcid))
        return f"{self.person.name} ({', '.join(details)})"


def doubts(
    works: Sequence[Work], persons: Sequence[Person], profiles: Sequence[Profile], given: Sequence[Answer] = ()
) -> Iterator[Problem]:
    if given:
        profiles = answered.profiles(works, profiles, given)
    suspects = _suspects(works, persons, profiles)
    census = _Census(works, suspects, profiles)
    apart = {
        frozenset(pair)
        for answer in given
        if (answer.about, answer.verdict) == ("people", "different")
        for pair in combinations(map(_key_of, answer.names), 2)
    }
    seen: set[tuple[_Suspect, _Suspect]] = set()
    for suspect, alike in _alike([suspect for suspect in suspects if not suspect.is_repeat]).items():
        shared = {other: len(suspect.company & other.company) for other in alike if _may_be(suspect, other)}
        likely = [
            other
            for other, count in shared.items()
            if (count or (len(shared) <= _FEW and _names_suffice(suspect, other)))
            and (other, suspect) not in seen
            and apart.isdisjoint(map(frozenset, product(suspect.written, other.written)))
        ]
        if likely:
            seen.update((suspect, other) for other in likely)
            likely.sort(key=lambda other: (-shared[other], -len(other.lists), other.person.slug))
            yield _doubt(suspect, likely[:_FEW], census)
    doubted = {suspect for pair in seen for suspect in pair}
    on_order = (a for a in given if a.about == "people" and (a.doubt == "swapped-name" or a.verdict == "same"))
    kept = {key for answer in on_order for key in map(_key_of, answer.names)}
    for suspect in suspects:
        is_open = suspect not in doubted and not suspect.profile and kept.isdisjoint(suspect.written)
        if is_open and census.looks_swapped(suspect.person.name):
            yield _swapped(suspect, census)
    yield from _namesake_profiles(suspects, apart)


def _key_of(written: str) -> str:
    """Equal for the spellings of a name in an answer that say the same."""
    return form_of(names.parse(written).name).key


class _Census:
    """How often each name and key occurs."""

    def __init__(self, works: Sequence[Work], suspects: list[_Suspect], profiles: Sequence[Profile]) -> None:
        self.bearers = Counter(key for suspect in suspects for key in suspect.keys)
        self.keys = Counter(name for work in works for name in owner.names_of(work))
        self.files = {profile.place.file for profile in profiles}
        forms = [form_of(suspect.person.name) for suspect in suspects]
        self.given = Counter(form.given[0] for form in forms if not form.abbreviated)
        self.surnames = Counter(surname for form in forms for surname in set(form.surnames))
        self.family = Counter(form.family for form in forms if form.given)

    def oddity(self, name: Name) -> int:
        """Above 0 when the name's parts are commoner in each other's place."""
        form = form_of(name)
        if form.abbreviated:
            return 0
        given, family = form.given[0], form.family
        return self.given[family] + self.family[given] - self.given[given] - self.family[family]

    def looks_swapped(self, name: Name) -> bool:
        """Others have each part in the other place, and nobody else has either where this name has it."""
        form = form_of(name)
        if form.abbreviated or len(form.given) > 1 or name.particle or is_common(form):
            return False
        given, family = form.given[0], form.family
        unique = self.given[given] == self.family[family] == 1
        return unique and self.given[family] >= 2 and self.family[given] >= 1


def _suspects(works: Sequence[Work], persons: Sequence[Person], profiles: Sequence[Profile]) -> list[_Suspect]:
    suspects = {person.slug: _Suspect(person, works) for person in persons}
    for position, work in enumerate(works):
        for number, credits in enumerate(lists_of(work), position * ROLES):
            for credit in credits:
                suspect = suspects[credit.person]
                suspect.lists.add(number)
                if credit.ids:
                    suspect.ids.update(ids.of("", credit.ids))
    outsiders = defaultdict(list)
    for profile in profiles:
        if not profile.member:
            outsiders[profile.name].append(profile)
    for suspect in suspects.values():
        fitting = [p for p in outsiders.get(suspect.person.name, ()) if p.orcid in ("", suspect.person.orcid)]
        if fitting and not suspect.profile:
            suspect.profile = fitting[0]
            outsiders[suspect.person.name].remove(fitting[0])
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
    if (one.own_profile and other.own_profile) or not one.lists.isdisjoint(other.lists):
        return False
    if ids.conflict(one.ids, other.ids) and one.keys.isdisjoint(other.keys):
        return False
    return not (one.disowns(other) or other.disowns(one))


def _names_suffice(one: _Suspect, other: _Suspect) -> bool:
    """For a doubt, when no co-author is shared. Initials must fit well: "Y. H. Wang" is seldom Yaqi Wang."""
    short, long = form_of(one.person.name), form_of(other.person.name)
    are_stray_initials = bool(short.given) and short.abbreviated and fit(short, long) is not Fit.SURE
    return not (are_stray_initials or ids.conflict(one.ids, other.ids))


def _is_likely(suspect: _Suspect, likely: list[_Suspect], census: _Census) -> bool:
    """Whether to suggest joining the first. `--fix` follows this unseen, so a mere possibility is not enough."""
    other = likely[0]
    shared, *rivals = (len(suspect.company & each.company) for each in likely)
    if shared or rivals:
        return shared > max(rivals, default=0)
    one, two = form_of(suspect.person.name), form_of(other.person.name)
    if is_swap(suspect.person.name, other.person.name) or (one.family == two.family and not one.abbreviated):
        return not is_common(one)
    # Initials, a family name alone or a second one will do where nobody else has that name. Berger is not Berner.
    return any(census.surnames[surname] == 2 for surname in set(one.surnames) & set(two.surnames))


def _doubt(suspect: _Suspect, likely: list[_Suspect], census: _Census) -> Doubt:
    other = likely[0]
    swapped = is_swap(suspect.person.name, other.person.name)
    kept, added = sorted((other, suspect), key=lambda each: _standing(each, census, swapped), reverse=True)
    if profile := kept.own_profile:
        advice = f"put these lines in {profile.place.file}, in place of any with the same key"
    else:
        stem = f"people/{kept.person.slug}"
        while f"{stem}.md" in census.files:  # somebody else's profile, which saving would destroy
            stem += "-2"
        advice = f"save these lines as {stem}.md"
    which = "so" if len(likely) == 1 else "the first"
    message = f"{suspect} may be {' or '.join(map(str, likely))}; if {which}, {advice}"

    same = _same(kept, added, census)
    is_likely = _is_likely(suspect, likely, census)
    choices = [Choice(f"Same person, as “{kept.person.name.inverted}”", same, suggested=is_likely)]
    if not kept.own_profile and kept.person.name != added.person.name:
        choices.append(Choice(f"Same person, as “{added.person.name.inverted}”", _same(added, kept, census)))
    both = tuple(sorted(each.person.name.inverted for each in (kept, added)))
    return Doubt(
        "doubt",
        "same-person",
        added.place,
        message,
        _lines(same, kept.own_profile),
        question="Are these one person?",
        reason=_reason(suspect, likely, swapped),
        choices=(*choices, Choice("Different people", Answer("people", both, "different"))),
        people=(kept.person.slug, added.person.slug),
        of_member=bool(kept.person.profile or added.person.profile),
    )


def _reason(suspect: _Suspect, likely: list[_Suspect], swapped: bool) -> str:
    other = likely[0]
    if swapped:
        alike = "Given and family name have changed places"
    elif ids.conflict(suspect.ids, other.ids):
        alike = "They have one name but different ids"
    else:
        alike = "They have one name" if suspect.keys & other.keys else "Their names are alike"
    shared = len(suspect.company & other.company)
    company = f"they share {problems.count(shared, 'co-author')}" if shared else "they share no co-author"
    rivals = " or ".join(str(rival.person.name) for rival in likely[1:])
    return f"{alike}, and {company}." + (f" {suspect.person.name} may also be {rivals}." if rivals else "")


def _standing(suspect: _Suspect, census: _Census, swapped: bool) -> tuple[int, ...]:
    """Whose name the joined person should have."""
    name = suspect.person.name
    sound = not names.is_impossible(name) and not form_of(name).abbreviated
    likelihood = -census.oddity(name) if swapped else 0
    accented = not str(name).isascii()
    return bool(suspect.own_profile), bool(suspect.profile), sound, likelihood, accented, len(suspect.lists)


def _same(kept: _Suspect, added: _Suspect, census: _Census) -> Answer:
    """A spelling is enough unless it is somebody else's too, or ids disagree. Then the works are claimed."""
    spellings, works = [kept.person.name], list[str]()
    for suspect in [added] if kept.own_profile else [kept, added]:
        unique = all(census.bearers[key] <= (key in kept.keys) + (key in added.keys) for key in suspect.keys)
        if unique and not ids.conflict(kept.ids, added.ids):
            spellings += (suspect.person.name, *suspect.person.spellings)
        else:
            works += (reference(work, census.keys) for work in suspect.works)
    written = list(dict.fromkeys(name.inverted for name in spellings))
    if len(written) == 1 and not works:  # namesakes, whom nothing but an answer joins
        written *= 2
    return Answer("people", tuple(written), "same", works=tuple(dict.fromkeys(works)), orcid=kept.person.orcid)


def _lines(same: Answer, profile: Profile | None) -> str:
    """The lines of a profile that do what the answer does."""
    name, *spellings = dict.fromkeys(same.names)
    lists = {"names": spellings, "works": list(same.works)}
    if profile:
        lists = {
            "names": [*(own.inverted for own in profile.names), *spellings],
            "works": [*profile.works, *same.works],
        }
    lines = [f"{key}: {_quoted(list(dict.fromkeys(values)))}" for key, values in lists.items() if values]
    if not profile:
        orcid = [f"orcid: {same.orcid}"] if same.orcid else []
        lines = ["---", f"name: {_quoted(name)}", *orcid, *lines, "member: false", "---"]
    return "\n".join(lines)


def _swapped(suspect: _Suspect, census: _Census) -> Doubt:
    name = suspect.person.name
    right = Name(name.given, name.family)
    same = Answer("people", (right.inverted, name.inverted), "same")
    reason = f"{name.family} is a given name elsewhere, and {name.given} a family name"
    return Doubt(
        "doubt",
        "swapped-name",
        suspect.place,
        f"{suspect} may be {right}, since {reason}; if so, save these lines as a new file in people/",
        _lines(same, None),
        question="Have given and family name changed places?",
        reason=f"{reason}.",
        choices=(
            Choice(f"Swap them, to “{right.inverted}”", same, suggested=census.oddity(name) > _FEW),
            Choice("Leave it", Answer("people", (name.inverted,), "leave", "swapped-name")),
        ),
        people=(suspect.person.slug,),
    )


def _namesake_profiles(suspects: list[_Suspect], apart: set[frozenset[str]]) -> Iterator[Doubt]:
    """A name that two profiles have gives its works to neither, unless ids or `works` say whose they are."""
    first: dict[str, tuple[_Suspect, Profile]] = {}
    for profile, suspect in sorted(((p, s) for s in suspects if (p := s.own_profile)), key=lambda pair: pair[0].place):
        earlier, twin = first.setdefault(key := _key_of(profile.name.inverted), (suspect, profile))
        told_apart = all(each.orcid or each.works for each in (profile, twin)) or frozenset((key,)) in apart
        if twin is not profile and not told_apart:
            different = Answer("people", (twin.name.inverted, profile.name.inverted), "different")
            advice = "if they are one person, join the files, and otherwise give each its `orcid` or `works`"
            yield Doubt(
                "doubt",
                "same-profile",
                profile.place,
                f"{twin.place.file} has the same name, so works by {profile.name} may go to neither; {advice}",
                question="Are these profiles of two people?",
                reason=f"{twin.place.file} and {profile.place.file} have one name; {advice}.",
                choices=(Choice("Different people", different),),
                people=(earlier.person.slug, suspect.person.slug),
                of_member=profile.member or twin.member,
            )


def reference(work: Work, keys: Counter[str]) -> str:
    """The most lasting name that leads to this work alone. A key may change with the next export."""
    return next((found.key for found in work.identifiers if keys[found.key] == 1 and _is_named(found)), work.slug)


def _is_named(identifier: Identifier) -> bool:
    return identifier.key in owner.reference(identifier.key)


def _quoted(value: str | list[str]) -> str:
    """JSON is YAML."""
    return json.dumps(value, ensure_ascii=False)

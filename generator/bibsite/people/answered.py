"""The owner's answers about people, applied as profiles are: names that are one person's, and works that are not."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bibsite import answers, names, owner, people
from bibsite.answers import Answer
from bibsite.likeness import form_of, is_swap
from bibsite.model import CREDIT_FIELDS, Person, Profile, Work
from bibsite.names import Credit, Name
from bibsite.people.roster import lists_of
from bibsite.problems import Place, Problem, Report


def resolve(
    works: Sequence[Work], profiles: Sequence[Profile], given: Sequence[Answer], report: Report
) -> tuple[tuple[Work, ...], tuple[Person, ...]]:
    """What `people.resolve` gives once the answers have been added to the profiles."""
    book = _Book(works, profiles, report)
    usable = book.enter(given)
    problems: list[Problem] = []
    linked, persons = people.resolve(works, book.profiles, problems.append)
    # A profile takes every credit of its name, so "different" makes profiles only where the rules joined the two.
    holders = {form_of(name).key: person.slug for person in persons for name in (person.name, *person.spellings)}
    joined = [answer for answer in usable if answer.verdict == "different" and book.are_joined(answer, holders)]
    if joined:
        for answer in joined:
            for name in book.names_in(answer):
                book.profile_of(name, answer)
        problems.clear()
        linked, persons = people.resolve(works, book.profiles, problems.append)
    for problem in problems:
        is_answer = problem.place and problem.place.file == answers.FILE
        report(answers.stale(problem.place, "it is not clear which credit it means") if is_answer else problem)
    swaps = {name: right for answer in usable for name, right in book.swaps_in(answer)}
    return tuple(_unswapped(work, swaps) for work in linked) if swaps else linked, persons


def profiles(works: Sequence[Work], written: Sequence[Profile], given: Sequence[Answer]) -> list[Profile]:
    """The owner's profiles with what the answers add to them, and those that the answers make."""
    book = _Book(works, written, lambda problem: None)
    book.enter(given)
    return book.profiles


class _Book:
    """The profiles, as they grow."""

    def __init__(self, works: Sequence[Work], profiles: Sequence[Profile], report: Report) -> None:
        self.profiles, self.report = list(profiles), report
        self.find = owner.finder(works)
        credited = {credit.name for work in works for credits in lists_of(work) for credit in credits}
        credited.update(name for profile in profiles for name in (profile.name, *profile.names))
        # An odd name, which is what gets doubted, may not be parsed again as its record had it.
        self.known = {name.inverted: name for name in sorted(credited)}
        self.keys = {form_of(name).key for name in credited}

    def enter(self, given: Sequence[Answer]) -> list[Answer]:
        """Apply those that still name somebody, and return them."""
        usable = []
        for answer in sorted((answer for answer in given if answer.about == "people"), key=Answer.line):
            spellings = self.names_in(answer)
            if all(form_of(name).key not in self.keys for name in spellings):
                self.report(answers.stale(answer.place, f"nobody is named {answer.names[-1]!r} any more"))
                continue
            usable.append(answer)
            works = tuple(filter(self.find, answer.works))
            if gone := [written for written in answer.works if written not in works]:
                self.report(answers.stale(answer.place, f"no work is named {gone[0]!r} any more"))
            if answer.verdict == "same" and (works or not answer.works):
                self._join(spellings, works, answer)
            elif answer.verdict == "different" and works:
                at = self.profile_of(spellings[0], answer)
                self.profiles[at] = replace(self.profiles[at], not_works=self.profiles[at].not_works + works)
        return usable

    def names_in(self, answer: Answer) -> list[Name]:
        return [self.known.get(written) or names.parse(written).name for written in answer.names]

    def are_joined(self, answer: Answer, holders: dict[str, str]) -> bool:
        forms = [form_of(name) for name in self.names_in(answer)]
        bearers = [holders[key] for key in {form.key for form in forms} if key in holders]
        return len(set(bearers)) < len(bearers) and not (answer.works or any(form.abbreviated for form in forms))

    def swaps_in(self, answer: Answer) -> Iterator[tuple[Name, Name]]:
        right, *others = self.names_in(answer)
        if answer.verdict == "same":
            yield from ((name, right) for name in others if is_swap(name, right))

    def profile_of(self, name: Name, answer: Answer) -> int:
        """The position of the profile that has this name. One is made if there is none."""
        holders = self._holders(name, answer.orcid)
        if not holders:
            place = answer.place or Place(answers.FILE)
            self.profiles.append(Profile(place=place, name=name, orcid=answer.orcid, member=False))
        return holders[0] if holders else len(self.profiles) - 1

    def _holders(self, name: Name, orcid: str) -> list[int]:
        key = form_of(name).key
        return [
            at
            for at, profile in enumerate(self.profiles)
            if any(form_of(own).key == key for own in (profile.name, *profile.names))
            and not (orcid and profile.orcid and orcid != profile.orcid)
        ]

    def _join(self, spellings: list[Name], works: tuple[str, ...], answer: Answer) -> None:
        """Answers form chains, so the profiles that earlier ones made of these names become one."""
        first = self.profile_of(spellings[0], answer)
        others = [at for name in spellings[1:] for at in self._holders(name, answer.orcid)]
        found = [self.profiles[at] for at in dict.fromkeys((first, *others))]
        own = [profile for profile in found if profile.place.file != answers.FILE]
        if len(own) > 1:
            self.report(answers.stale(answer.place, f"{own[0].place.file} and {own[1].place.file} are two people"))
            return
        kept = (own or found)[0]
        all_names = (*(name for profile in found for name in (profile.name, *profile.names)), *spellings)
        joined = replace(
            kept,
            names=tuple(name for name in dict.fromkeys(all_names) if name != kept.name),
            works=tuple(dict.fromkeys((*(work for profile in found for work in profile.works), *works))),
            not_works=tuple(dict.fromkeys(work for profile in found for work in profile.not_works)),
        )
        places = {profile.place for profile in found}
        self.profiles = [joined if p is kept else p for p in self.profiles if p is kept or p.place not in places]


def _unswapped(work: Work, swaps: dict[Name, Name]) -> Work:
    """Other spellings stay in the byline, but a swapped one would be cited under the given name."""
    lists: dict[str, tuple[Credit, ...]] = {field: getattr(work, field) for field in CREDIT_FIELDS}
    corrected = {
        field: tuple(replace(credit, name=swaps.get(credit.name, credit.name)) for credit in credits)
        for field, credits in lists.items()
        if any(credit.name in swaps for credit in credits)
    }
    return replace(work, **corrected) if corrected else work

"""The doubts that are still open, for `check` and for the review page. docs/review.md describes them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import filterfalse

from bibsite import answers, build, groups, merge, people
from bibsite.answers import Answer, Doubt
from bibsite.commands.review import kinds
from bibsite.commands.review.asking import Asker
from bibsite.config import Config
from bibsite.merge.review import Survey
from bibsite.model import Bibliography, Library, Record
from bibsite.problems import Problem, doubt


class Review:
    """`met` holds the problems that a build met. The rest is worked out when it is first asked for."""

    def __init__(self, library: Library, bibliography: Bibliography, config: Config, met: Sequence[Problem]) -> None:
        self.library, self.bibliography, self.config, self._met = library, bibliography, config, met

    @cached_property
    def survey(self) -> Survey:
        return merge.survey(self.library.records)

    @cached_property
    def problems(self) -> list[Problem]:
        """All but those that have been answered, the most harmful first."""
        library, works = self.library, self.bibliography.works
        met = [*build.standing(list(self._met), self.bibliography), *_private_fields(library.records)]
        found = (
            *map(Asker(self.survey).about, (*met, *filterfalse(self._is_settled_by_owner, self.survey.doubts()))),
            *people.doubts(works, self.bibliography.persons, library.profiles, library.answers),
            *groups.doubts(works, self.config, library.answers),
            *self._left_and_gone(),
        )
        settled = {subject for answer in library.answers if answer.doubt for subject in self._subjects(answer)}
        open_problems = (
            problem
            for problem in found
            if not (settled and isinstance(problem, Doubt) and settled.intersection(self._subjects(problem.dismissal)))
        )
        return sorted(open_problems, key=kinds.rank)

    def _is_settled_by_owner(self, problem: Problem) -> bool:
        """Merging does not know that the `owner` is the author of talks that name none."""
        if not isinstance(problem, Doubt) or problem.kind != "incomplete":
            return False
        return problem.editable == ("authors",) and self._with_authors.issuperset(problem.works)

    @cached_property
    def _with_authors(self) -> set[str]:
        return {work.slug for work in self.bibliography.works if work.authors}

    def _subjects(self, answer: Answer) -> set[tuple[object, ...]]:
        """What an answer settles. Works are looked up, since a work may have gained a better name since."""
        if not answer.doubt:
            return set()
        named = [at for name in answer.names for at in self.survey.named(name)] if answer.about == "works" else None
        return {(answer.doubt, answer.part, answer.about, subject) for subject in named or answer.names}

    def _left_and_gone(self) -> Iterator[Problem]:
        """The stages report the other answers whose work is gone, as they try to follow them."""
        for answer in self.library.answers:
            if (answer.about, answer.verdict) == ("works", "leave") and not any(map(self.survey.named, answer.names)):
                yield answers.stale(answer.place, f"no work is named {answer.names[0]!r} any more")


def _private_fields(records: Sequence[Record]) -> Iterator[Problem]:
    """One doubt for each file. It names the fields and never quotes them, as a workflow's log may be public."""
    files = defaultdict(list)
    for record in records:
        if record.private:
            files[record.place.file].append(record)
    for holders in files.values():
        names = ", ".join(sorted({name for record in holders for name, _ in record.private}))
        where = "one record" if len(holders) == 1 else f"{len(holders):,} records"
        message = (
            f"this file holds private fields ({names}) in {where}, which the site leaves out;"
            " remove what a public repository must not show"
        )
        yield doubt("private-fields", min(record.place for record in holders), message)

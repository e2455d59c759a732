"""Questions for the doubts that come as a place and a message, as the readers' do."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from msgspec import structs

from bibsite import corrections, names
from bibsite.answers import Answer, Choice, Doubt
from bibsite.merge.review import Survey
from bibsite.model import CREDIT_FIELDS, Work
from bibsite.names import Credit
from bibsite.problems import Place, Problem

# The owner settles these by editing the file that they point to, so they cannot be left.
_TO_EDIT = ("stale-answer", "conflicting-corrections", "broken-link", "bad-picture")
# These point to the first of many records.
_ABOUT_FILES = ("private-fields", "hidden-work", "guessed-encoding", "field-with-links")
_LIFE_DATES = re.compile(r",? \(?(?:ca\.? |[*†] ?)?\d.*")  # "Voss, Ida 19-", "Voss, Ida ca. 20. Jh."
_OF_ORGANISATIONS = re.compile(r"\b(?:für|for|of|pour)\b|\w- und |\bvon \w+ und ")
_QUOTED = 60  # characters of a value that a message surely holds


class Asker:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey

    def about(self, problem: Problem) -> Problem:
        """The problem as a `Doubt`, if the owner can answer it."""
        if isinstance(problem, Doubt) or problem.severity != "doubt" or problem.kind in _TO_EDIT:
            return problem
        if not (problem.place and problem.place.in_records):
            return problem
        said = problem.finding
        asked: dict[str, Any] = structs.asdict(problem) | {"reason": f"{said[0].upper()}{said[1:]}."}
        at = None if problem.kind in _ABOUT_FILES else self._work_at(problem.place, problem.message)
        if at is None:
            leave = Answer("files", (problem.place.file,), "leave", problem.kind, problem.field)
            return Doubt(**asked, question="May this file stay as it is?", choices=(Choice("Leave it", leave),))

        work, leave = self._survey.works[at], self._survey.leave(at, problem.kind, problem.field)
        if problem.field == "as_typed":
            confirm = structs.replace(leave, verdict="correct", values={"typed": ""})
            return Doubt(
                **asked,
                question="Was this reference divided rightly?",
                choices=(Choice("Yes, confirm it", confirm), Choice("Keep showing it as typed", leave)),
                works=(work.slug,),
                editable=("authors", "title", "venue", "date", "volume", "pages"),
            )
        key = corrections.KEYS.get(problem.field)
        return Doubt(
            **asked,
            question="Is this value right?" if key else "Was this record read rightly?",
            choices=(*_better_names(work, problem.field, leave), Choice("It is right", leave)),
            works=(work.slug,),
            editable=(key,) if key else ("title", "authors", "date", "venue"),
        )

    def _work_at(self, place: Place, message: str) -> int | None:
        """Where several records start on one line, the message may quote one of them."""
        held = self._by_place.get(place, [])
        if len(held) > 1:
            held = [
                at for at in held if any(f'"{text[:_QUOTED]}' in message for text in _texts(self._survey.works[at]))
            ]
        return held[0] if len(held) == 1 else None

    @cached_property
    def _by_place(self) -> dict[Place, list[int]]:
        positions = defaultdict(list)
        for at, work in enumerate(self._survey.works):
            for place in {source.place for source in work.sources}:
                positions[place].append(at)
        return positions


def _texts(work: Work) -> list[str]:
    return [text for value in corrections.values(work).values() for text in corrections.for_reading(value)]


def _better_names(work: Work, field: str, leave: Answer) -> Iterator[Choice]:
    """A name that cannot be one is most often an organisation's, or has a catalogue's dates after it."""
    credits: tuple[Credit, ...] = getattr(work, field) if field in CREDIT_FIELDS else ()
    odd = [credit for credit in credits if names.is_impossible(credit.name) and not credit.name.organisation]
    if not odd or field == "contributors":  # whose roles a list of names would lose
        return

    def choice(label: str, better: list[str], suggested: bool) -> Choice:
        respelt = dict(zip(map(corrections.name, odd), better, strict=True))
        # A catalogue often has a name both with its dates and without.
        listed = [respelt.get(name, name) for name in corrections.value(work, field) if name not in better]
        answer = structs.replace(leave, verdict="correct", values={field: listed})
        return Choice(f"{label}: {'; '.join(corrections.for_reading(better))}", answer, suggested)

    undated = [_LIFE_DATES.sub("", credit.name.inverted) for credit in odd]
    if not any(names.is_impossible(names.parse(name).name) for name in undated):
        yield choice("Without the dates", undated, suggested=True)
    else:
        plain = all(_OF_ORGANISATIONS.search(str(credit.name)) for credit in odd)
        yield choice("An organisation", [f"{{{credit.name}}}" for credit in odd], suggested=plain)
        others = [corrections.name(credit) for credit in credits if credit not in odd]
        yield Choice("No name: take it away", structs.replace(leave, verdict="correct", values={field: others}))

"""What the review page shows of each doubt: a question, things side by side, and the answers to choose from."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal

from msgspec import Struct

from bibsite import corrections, problems
from bibsite.answers import Choice, Doubt, Values
from bibsite.commands.review import Review, kinds
from bibsite.groups.entities import label
from bibsite.model import CREDIT_FIELDS, Person, Record, Work
from bibsite.problems import Place, Problem

_COLUMNS = 4
_EXAMPLES = 5  # works of a person or label
_LISTED = 12  # names in a cell
_PROBLEMS = 200
# The keys that can be corrected, and whether each takes a list.
_FORM = {key: field in CREDIT_FIELDS for key, field in corrections.FIELDS.items() if key != "typed"}


class Row(Struct, frozen=True):
    name: str
    cells: list[list[str]]  # the lines of each column
    mark: Literal["differences", "shared", ""] = ""


class Column(Struct, frozen=True):
    heading: str
    href: str = ""


class Card(Struct, kw_only=True, omit_defaults=True):
    id: str  # lasts as long as the doubt
    kind: str
    summary: str
    question: str
    reason: str
    place: str
    choices: tuple[Choice, ...] = ()
    columns: list[Column] = []
    rows: list[Row] = []
    values: Values = {}  # for the form, without the empty ones
    editable: tuple[str, ...] = ()
    entry: str = ""  # the answer that is doubted


def listing(review: Review, base: str) -> dict[str, object]:
    """`base` is the path of the previewed site."""
    dealer = _Dealer(review, base)
    doubts = [problem for problem in review.problems if isinstance(problem, Doubt) or problem.severity == "doubt"]
    faults = [problem for problem in review.problems if not isinstance(problem, Doubt) and problem.severity != "doubt"]
    records = review.config.path(review.config.records)
    return {
        "title": review.config.title,
        "site": base,
        "kinds": {problem.kind: kinds.of(problem.kind).title for problem in doubts},
        "keys": _FORM,
        "doubts": list({card.id: card for card in map(dealer.card, doubts)}.values()),
        "answers": review.library.answers,
        "problems": [problem.line(records) for problem in problems.folded(faults)[:_PROBLEMS]],
    }


class _Dealer:
    def __init__(self, review: Review, base: str) -> None:
        self.review, self.base = review, base
        self.works = {work.slug: work for work in review.bibliography.works}
        self.persons = {person.slug: person for person in review.bibliography.persons}
        self.positions = {work.slug: at for at, work in enumerate(review.survey.works)}
        self.entries = {answer.place: answer.written for answer in review.library.answers}

    def card(self, problem: Problem) -> Card:
        card = Card(
            id=f"{problem.place} {problem.message}",
            kind=problem.kind,
            summary=problem.message,
            question="This can only be settled in the file",
            reason=f"{problem.message[0].upper()}{problem.message[1:]}.",
            place=str(problem.place or ""),
        )
        if problem.kind == "stale-answer":
            card.question, card.entry = "Is this answer still needed?", self.entries.get(problem.place, "")
            card.id = card.entry
        if not isinstance(problem, Doubt):
            return card
        card.id = f"{problem.kind} {problem.place} {problem.dismissal.line()}"
        card.question, card.reason, card.choices = problem.question, problem.reason, problem.choices
        if problem.works:
            self._show_works(card, problem)
        elif problem.people:
            self._show_people(card, [self.persons[slug] for slug in problem.people])
            card.id += " ".join(problem.people)  # namesakes have one answer
        elif problem.labels:
            self._show_labels(card, problem)
        return card

    def _show_works(self, card: Card, doubt: Doubt) -> None:
        """Two works, or the records of one that disagree, or one work."""
        works = [self.works[slug] for slug in doubt.works]
        sides: Sequence[Work | Record] = works
        card.columns = [Column(_places(source.place for source in w.sources), self.base + w.address) for w in works]
        if doubt.kind.startswith("conflicting-"):
            records = self.review.survey.records(self.positions[works[0].slug])
            # The columns come in the order of the choices: what is shown, then what contradicts it.
            fields = {corrections.FIELDS[key] for key in doubt.editable}
            givers = {source.place for source in works[0].sources if fields.intersection(source.fields)}
            records.sort(key=lambda record: (record.place not in givers, record.place != doubt.place))
            sides = [record for record in records if record.title or not record.ruling][:_COLUMNS]
            card.columns = [Column(str(record.place), card.columns[0].href) for record in sides]
        described = [corrections.values(side) for side in sides]
        card.rows = [
            Row(key, [_lines(corrections.for_reading(values[key])) for values in described], "differences")
            for key in corrections.FIELDS
            if any(values[key] for values in described)
        ]
        if any(side.isbns for side in sides):
            card.rows.append(Row("ISBN", [list(side.isbns) for side in sides], "differences"))
        if any(side.note for side in sides):
            card.rows.append(Row("note", [_lines(side.note.plain[:300]) for side in sides]))
        card.summary = works[0].as_typed or works[0].title.plain or "A work with no title"
        if doubt.editable:
            card.editable = doubt.editable
            card.values = {key: value for key, value in corrections.values(works[0]).items() if value}
            card.values["title"] = "".join(corrections.for_reading(card.values.get("title", "")))

    def _show_people(self, card: Card, persons: list[Person]) -> None:
        works = [self._credited.get(person.slug, []) for person in persons]
        company = [Counter(credit.person for work in own for credit in work.authors[:50]) for own in works]
        shared = set(company[0]).intersection(*company[1:])

        def coauthors(counts: Counter[str]) -> list[str]:
            slugs = sorted(counts.keys() - {p.slug for p in persons}, key=lambda s: (s not in shared, -counts[s], s))
            return _lines([str(self.persons[slug].name) for slug in slugs])

        headings = (problems.count(len(own), "work") for own in works)
        card.columns = [Column(heading, self.base + p.address) for heading, p in zip(headings, persons, strict=True)]
        rows = [
            Row("name", [[person.name.inverted] for person in persons], "differences"),
            Row("also as", [_lines([name.inverted for name in person.spellings]) for person in persons]),
            Row("profile", [[person.profile.place.file] if person.profile else [] for person in persons]),
            Row("ORCID iD", [_lines(person.orcid) for person in persons], "differences"),
            Row("affiliations", [list(person.affiliations[:2]) for person in persons], "shared"),
            Row("co-authors", [coauthors(counts) for counts in company], "shared"),
            Row("works", [_examples(own) for own in works]),
        ]
        card.rows = [row for row in rows if any(row.cells)]
        card.summary = " · ".join(person.name.inverted for person in persons)

    def _show_labels(self, card: Card, doubt: Doubt) -> None:
        shown = doubt.labels[:_COLUMNS]
        card.columns = [Column(problems.count(count, "work")) for _, count in shown]
        card.rows = [
            Row("name", [[name] for name, _ in shown], "differences"),
            Row("works", [_examples(self._labelled.get(name.casefold(), [])[:3]) for name, _ in shown]),
        ]
        card.summary = " · ".join(name for name, _ in doubt.labels)
        if further := doubt.labels[_COLUMNS:]:
            card.reason += f" Further spellings: {'; '.join(name for name, _ in further)}."

    @cached_property
    def _credited(self) -> dict[str, list[Work]]:
        works = defaultdict(list)
        for work in self.works.values():
            for slug in {credit.person for field in CREDIT_FIELDS for credit in getattr(work, field)}:
                works[slug].append(work)
        return works

    @cached_property
    def _labelled(self) -> dict[str, list[Work]]:
        works = defaultdict(list)
        for work in self.works.values():
            names = (*work.keywords, work.container_title, work.event_title, *map(label, work.grants + work.units))
            for name in set(map(str.casefold, names)):
                works[name].append(work)
        return works


def _lines(value: str | list[str]) -> list[str]:
    if isinstance(value, str):
        return [value] if value else []
    return value if len(value) <= _LISTED else [*value[:_LISTED], f"and {len(value) - _LISTED:,} more"]


def _examples(works: list[Work]) -> list[str]:
    return [f"{work.title.plain[:120]} ({work.year or 'undated'})" for work in works[:_EXAMPLES]]


def _places(places: Iterable[Place]) -> str:
    first, *others = sorted(places)
    return f"{first} and {len(others)} more" if others else str(first)

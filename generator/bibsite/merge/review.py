"""What the owner should look at: identifiers on several works, conflicts, likely duplicates and gaps."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from bibsite import corrections
from bibsite.answers import Answer, Choice, Doubt, Verdict
from bibsite.merge import conflicts, evidence, fields, keys, lasting, points, retitled, titles, traits
from bibsite.merge.identity import Identity
from bibsite.merge.rulings import listed
from bibsite.merge.titles import Likeness
from bibsite.merge.traits import Traits
from bibsite.merge.works import Draft
from bibsite.model import Record, Work
from bibsite.problems import Place, Problem, Severity, doubt

# Slips in these are common. A difference in another point, such as the edition, is meant.
_SLIPS = ("identifiers", "years", "pages", "types", "authors", "venues", "links", "titles", "book titles")
_PASTE = "save this in the records folder as a new .md file"
_OR_PART = "or write `distinct_from` for `same_as` to keep them apart"
_OFTEN_BARE = ("webpage", "manuscript")  # many have no author or date to give


class Survey:
    """The listed works beside their drafts. A work is known by its position."""

    def __init__(
        self, identity: Identity, drafts: Sequence[Draft], works: Sequence[Work], hidden: Sequence[Draft] = ()
    ) -> None:
        self.identity, self.drafts, self.works, self.hidden = identity, drafts, works, hidden
        self.clusters, self.directory = identity.clusters, identity.directory

    def doubts(self) -> Iterator[Problem]:
        for at, draft in enumerate(self.drafts):
            if len(draft.members) > 1:
                yield from self._conflicts(at)
            yield from self._repeated_names(at)
            if not self.works[at].as_typed:  # which is doubted as a whole
                yield from self._gaps(at)
            yield from self._lost_keys(at)
        yield from self._duplicates()
        yield from self._retitled()
        yield from _hidden(self.hidden)

    def name(self, at: int) -> str:
        """The work's name in an answer."""
        return lasting.name(self.directory, self.drafts[at].members, self.identity.unruled)

    def named(self, written: str) -> set[int | None]:
        """The works that an answer means by this name, with None for a hidden one."""
        return {self._position.get(self.clusters.head[index]) for index in lasting.find(self.directory, written)}

    def records(self, at: int) -> list[Record]:
        return sorted((self.clusters.records[index] for index in self.drafts[at].members), key=lambda r: r.place)

    def leave(self, at: int, kind: str, part: str = "") -> Answer:
        return Answer("works", (self.name(at),), "leave", kind, part)

    def shared_identifiers(self) -> Iterator[Problem]:
        """One warning for each identifier on several works, until the owner rules on two of them."""
        holders: dict[str, list[int]] = defaultdict(list)
        for at, draft in enumerate(self.drafts):
            if not self.identity.sharing.isdisjoint(draft.members):
                for found in filter(traits.identifies, draft.description.identifiers):
                    holders[found.key].append(at)
        for name in sorted(name for name, sharing in holders.items() if len(sharing) > 1):
            if self.clusters.any_forbidden([self.drafts[at].members[0] for at in holders[name]]):
                continue
            *others, last = sorted(holders[name], key=self._place)
            scheme, _, value = name.partition(":")
            message = (
                f"{value} is also on {listed(map(self._place, others))}, but the works differ and stay apart; correct"
                f" the {'DOI' if scheme == 'doi' else 'identifier'}, or settle it with `distinct_from` or `same_as`"
            )
            one, other = (self.drafts[at].members[0] for at in (others[0], last))
            reason = f"Both have {value}, but {evidence.why_apart(*map(self.clusters.sample, (one, other)))}."
            yield self._pair("shared-identifier", others[0], last, message, reason, "different", severity="warning")

    @cached_property
    def _position(self) -> dict[int, int]:
        return {self.clusters.head[draft.members[0]]: at for at, draft in enumerate(self.drafts)}

    def _place(self, at: int) -> Place:
        """Of a source, if there is one, since a correction says little of the work."""
        sources = self.drafts[at].sources
        return min(sources, key=lambda source: (source.by_owner, source.place)).place

    def _note(self, at: int, **fields: object) -> str:
        return self.directory.note(self.drafts[at].members[0], **fields)

    def _pair(
        self,
        kind: str,
        first: int,
        second: int,
        message: str,
        reason: str,
        suggested: Verdict | None,
        severity: Severity = "doubt",
    ) -> Doubt:
        """Asks whether two works are one."""
        other = [self.directory.name(self.drafts[first].members[0])]
        names = tuple(sorted((self.name(first), self.name(second))))
        return Doubt(
            severity,
            kind,
            self._place(second),
            message,
            self._note(second, distinct_from=other)
            if kind == "shared-identifier"
            else self._note(second, same_as=other),
            question="Are these one work?",
            reason=reason,
            choices=(
                Choice("Same work", Answer("works", names, "same"), suggested=suggested == "same"),
                Choice("Different works", Answer("works", names, "different"), suggested=suggested == "different"),
            ),
            works=(self.works[first].slug, self.works[second].slug),
        )

    def _conflicts(self, at: int) -> Iterator[Problem]:
        """Where a work's records disagree on what matters, and the owner has not decided."""
        work, records = self.works[at], self.records(at)
        preprints = fields.overtaken(records)  # these are expected to differ
        records = [record for position, record in enumerate(records) if position not in preprints]
        notes = [record for record in records if record.ruling]
        givers = {field: source.place for source in work.sources for field in source.fields}

        for key in conflicts.WORDS:
            field = corrections.FIELDS[key]
            is_open = field in givers and not any(getattr(note, field) for note in notes)
            if is_open and any(conflicts.dissents(key, record, work) for record in records):
                yield self._conflict(at, key, records, givers[field])

        for field in fields.SINGLE if len(notes) > 1 else ():
            chosen = next((note for note in notes if note.place == givers.get(field)), None)
            for note in notes:
                if chosen and getattr(note, field) not in (getattr(chosen, field), getattr(fields.NOTHING, field)):
                    message = f"{chosen.place} sets the same field ({field}) of this work and wins; remove one of them"
                    yield doubt("conflicting-corrections", note.place, message)

    def _conflict(self, at: int, key: str, records: list[Record], shown: Place) -> Doubt:
        work, word = self.works[at], conflicts.WORDS[key]
        kind = f"conflicting-{word}"
        dissenters = [record for record in records if conflicts.dissents(key, record, work)]
        best, why = conflicts.likeliest(key, work, records)
        leave = self.leave(at, kind)
        suggested = corrections.value(best, key) if best else None
        choices: dict[str, Choice] = {}
        for offer in (work, *dissenters):
            value = corrections.value(offer, key)
            label = "; ".join(corrections.for_reading(value))
            answer = Answer("works", leave.names, "correct", values={key: value})
            choices.setdefault(label, Choice(label, answer, suggested=value == suggested))
        return Doubt(
            "doubt",
            kind,
            dissenters[0].place,
            f"{_dissent(key, dissenters[0], work)} at {shown}, which is shown; correct the wrong one, or {_PASTE}",
            self._note(at, **{key: _for_markdown(corrections.value(best or work, key))}),
            question=f"Which {word} {'are' if key == 'authors' else 'is'} right?",
            reason=f"The records of this work disagree on the {word}. {why}".strip(),
            choices=(*choices.values(), Choice("Leave it", leave)),
            works=(work.slug,),
            editable=(key,),
        )

    def _repeated_names(self, at: int) -> Iterator[Problem]:
        work = self.works[at]
        for field in ("authors", "editors"):
            credits = getattr(work, field)
            if not (repeats := conflicts.repeats(credits)):
                continue
            if any(source.by_owner and field in source.fields for source in work.sources):
                continue
            twice = [credits[place] for place in repeats]
            once = [name for place, name in enumerate(corrections.value(work, field)) if place not in repeats]
            leave = self.leave(at, "repeated-name", field)
            correct = Answer("works", leave.names, "correct", values={field: once})
            said = f"has {' and '.join(dict.fromkeys(str(credit.name) for credit in twice))} twice among its {field}"
            yield Doubt(
                "doubt",
                "repeated-name",
                self._place(at),
                f"{_quoted(work)} {said}; if that is a slip, correct the record, or {_PASTE}",
                self._note(at, **{field: _for_markdown(once)}),
                question="Was this name typed twice?",
                reason=f"The work {said}.",
                choices=(
                    Choice("Typed twice: list it once", correct, suggested=all(map(conflicts.is_distinctive, twice))),
                    Choice("Leave it", leave),
                ),
                works=(work.slug,),
                editable=(field,),
            )

    def _duplicates(self) -> Iterator[Problem]:
        """Works that look alike, and that one slip or too little evidence keeps apart."""
        clusters, works, position = self.clusters, self.works, self._position
        seen: set[tuple[int, int]] = set()
        doubted: set[int] = set()  # each work gets one doubt, or a dozen look-alikes would get 66
        for pair in self.identity.look_alikes:
            heads = [clusters.head[index] for index in pair]
            if not all(head in position for head in heads) or clusters.forbidden(*pair):
                continue
            first, second = sorted((position[head] for head in heads), key=lambda at: (self._place(at), works[at].slug))
            if second in doubted or (first, second) in seen or _are_versions(works[first], works[second]):
                continue
            if not _look_alike(*map(clusters.traits, pair)):
                continue
            seen.add((first, second))
            differences = evidence.objections(*map(clusters.sample, pair))
            if len(differences) > 1 or not set(differences).issubset(_SLIPS):
                continue
            doubted.add(second)
            why = evidence.why_apart(*map(clusters.sample, pair))
            message = (
                f"{_quoted(works[second])} may be the work at {self._place(first)}, but {why}; to join them,"
                f" {_PASTE}, {_OR_PART}"
            )
            is_likely = _is_likely(differences, *map(clusters.traits, pair))
            reason = f"They look alike, but {why}."
            yield self._pair("likely-duplicate", first, second, message, reason, "same" if is_likely else None)

    def _retitled(self) -> Iterator[Problem]:
        for preprint, paper in retitled.pairs(self.works):
            if not self.clusters.forbidden(self.drafts[preprint].members[0], self.drafts[paper].members[0]):
                message = (
                    f"the preprint {_quoted(self.works[preprint])} may have come out as {_quoted(self.works[paper])}"
                    f" at {self._place(paper)}; to join them, {_PASTE}, {_OR_PART}"
                )
                reason = "The preprint's authors published a paper soon after, whose title has some of its words."
                yield self._pair("retitled-preprint", paper, preprint, message, reason, "same")

    def _gaps(self, at: int) -> Iterator[Problem]:
        work = self.works[at]
        is_formal = work.type not in _OFTEN_BARE
        lacking = {
            "title": not work.title,
            "authors": is_formal and not (work.authors or work.editors),
            "date": is_formal and not (work.issued or work.status),
            "venue": traits.form(work) in traits.PUBLISHED_FORMS and not (work.venue or work.series),
        }
        if missing := [key for key, lacks in lacking.items() if lacks]:
            what = " and no ".join(missing).replace("date", "year").replace("authors", "author")
            yield Doubt(
                "doubt",
                "incomplete",
                self._place(at),
                f"{_quoted(work)} has no {what}; complete the record, or fill in and {_PASTE}",
                self._note(at, **dict.fromkeys(missing)),
                question="Can you complete this work?",
                reason=f"It has no {what}.",
                choices=(Choice("Leave it", self.leave(at, "incomplete")),),
                works=(work.slug,),
                editable=tuple(missing),
            )

    def _lost_keys(self, at: int) -> Iterator[Problem]:
        """The owner's BibTeX keys that no longer cite this work."""
        work = self.works[at]
        kept = {key.lower() for key in (work.key, *work.other_keys)}
        for record in self.records(at):
            if record.key_cited == "yes" and record.key and record.key.lower() not in kept:
                why = "is another work's too" if keys.is_safe(record.key) else "would break BibTeX or Biber"
                said = f"key {record.key!r} {why}, so this work is cited as {work.key}"
                yield Doubt(
                    "doubt",
                    "changed-key",
                    record.place,
                    f"the {said}; give it a key of its own",
                    question="Will the new citation key do?",
                    reason=f"The {said}.",
                    choices=(Choice(f"Cite it as {work.key}", self.leave(at, "changed-key"), suggested=True),),
                    works=(work.slug,),
                )


def _dissent(key: str, record: Record, work: Work) -> str:
    if key == "title":
        return f"the title is {_quoted(record)} here but {_quoted(work)}"
    if key == "date":
        return f"the year is {record.year} here but {work.year}"
    return f"the number of authors is {len(record.authors)} here but {len(work.authors)}"


def _for_markdown(value: str | list[str]) -> Any:
    if isinstance(value, str):
        return value
    return [{"literal": name[1:-1]} if name.startswith("{") else name for name in value]


def _hidden(drafts: Sequence[Draft]) -> Iterator[Problem]:
    """One doubt for each file that describes a hidden work."""
    files = defaultdict(list)
    for draft in drafts:
        places = sorted((source.place for source in draft.sources), reverse=True)
        for file, place in {place.file: place for place in places}.items():
            files[file].append(place)
    for places in files.values():
        what = "a hidden work" if len(places) == 1 else f"{len(places):,} hidden works"
        message = f"this file holds {what}, which the site leaves out; remove what a public repository must not show"
        yield doubt("hidden-work", min(places), message)


def _look_alike(one: Traits, other: Traits) -> bool:
    if not (one.title and other.title) or one.title.generic or not one.names.isdisjoint(other.names):
        return False
    years = one.record.year, other.record.year
    if years[0] and years[1] and abs(years[0] - years[1]) > 2:
        return False
    alike, people = titles.compare(one.title, other.title), points.authors(one, other)
    if alike == Likeness.SAME:
        return people is not False if one.title.telling else bool(people)
    return (
        bool(people)
        and alike > Likeness.SIBLINGS
        and (alike == Likeness.SHORTENED or titles.close(one.title, other.title))
    )


def _is_likely(differences: list[str], one: Traits, other: Traits) -> bool:
    """The parts of a series, a paper and its data, and a book and its introduction look alike too."""
    if differences in (["identifiers"], ["pages"]):
        return points.same_range(one, other)
    return {one.form, other.form} != {"book", "chapter"}


def _are_versions(one: Work, other: Work) -> bool:
    families = [{work.slug, *(version.slug for version in work.versions[:1])} for work in (one, other)]
    return (one.superseded or other.superseded) and bool(families[0] & families[1])


def _quoted(described: Record | Work) -> str:
    title = described.title.plain
    return f'"{title if len(title) <= 70 else title[:69] + "…"}"' if title else "this work"

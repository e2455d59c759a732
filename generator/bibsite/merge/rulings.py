"""The owner's word: which work a Markdown file or an answer corrects, and which works it joins or keeps apart."""

from collections.abc import Iterable

from msgspec import structs

from bibsite import answers, corrections, problems
from bibsite.merge import evidence, fields, lasting, titles, traits
from bibsite.merge.naming import Directory
from bibsite.merge.titles import Likeness
from bibsite.model import Record, Relation
from bibsite.problems import Place, Report


class Rulings:
    def __init__(self, directory: Directory, report: Report) -> None:
        self.directory, self.clusters, self.records = directory, directory.clusters, directory.records
        self.report = report
        self.notes = {index: record.ruling for index, record in enumerate(self.records) if record.ruling}
        self.joined: list[int] = []  # a record of each group that the owner's word made
        # A note that could stand alone, and names no other work, is a record like any other.
        self.corrections = {index for index in self.notes if self._corrects(index)}
        self.strays = set(self.corrections)  # those that belong to no work
        # "Same" and "different" say nothing of a work, so they do not become one of its sources.
        self.verdicts = {
            index
            for index, ruling in self.notes.items()
            if self.records[index].format == answers.FORMAT and (ruling.same_as or ruling.distinct_from)
        }

    def forbid(self) -> None:
        """Take note of `distinct_from`, before anything is joined."""
        for index, ruling in self.notes.items():
            for written in ruling.distinct_from:
                subjects = self._find(ruling.key) if ruling.key else set().union(*self._subjects(index))
                others = self._find(written) - self.corrections - {index}
                subjects -= self.corrections
                # Of two names for overlapping records, such as a shared DOI and one key, the narrower one counts.
                ones, others = (subjects, others - subjects) if subjects <= others else (subjects - others, others)
                if index in self.verdicts and not (ones and others):
                    self._stale(index, f"{ruling.key!r} and {written!r} do not name two works any more")
                elif not others:
                    self._warn("no-such-work", index, f"`distinct_from` names no other work by {written!r}; correct it")
                self.clusters.forbid((index, written), ones | {index}, others)

    def apply(self) -> None:
        """Put each correction with its work, then do what `same_as` says."""
        # One note may give a key the DOI by which another note names it.
        for index in sorted(
            self.corrections - self.verdicts, key=lambda i: (not self.notes[i].key, self.clusters.order(i))
        ):
            if self._attach(index):
                self.strays.remove(index)
        for index in sorted(self.notes.keys() - self.strays, key=self.clusters.order):
            for written in self.notes[index].same_as:
                self._force(index, written)
        for index in sorted(self.verdicts, key=self.clusters.order):
            for written in self.notes[index].same_as:
                self._join_answered(index, self.notes[index].key, written)

    def _find(self, written: str) -> set[int]:
        return lasting.find(self.directory, written)

    def _join_answered(self, index: int, *names: str) -> None:
        heads = [self._groups(self._find(written), index) for written in names]
        if unclear := [(written, found) for written, found in zip(names, heads, strict=True) if len(found) != 1]:
            self._stale(index, _not_one(*unclear[0]))
        elif self.clusters.join(heads[0][0], heads[1][0]):
            self.joined.append(heads[0][0])
        else:
            self._stale(index, "you have also said that these works are different")

    def _corrects(self, index: int) -> bool:
        if not has_address(self.records[index]):
            return True
        named = set().union(*self._subjects(index))
        return any(other not in self.notes or self.notes[other].key for other in named)

    def _attach(self, index: int) -> bool:
        """Whether the correction is now part of a work."""
        key, record, clusters = self.notes[index].key, self.records[index], self.clusters
        named = [self._groups(found, index) for found in self._subjects(index)]
        if record.format == answers.FORMAT and len(named[0]) != 1:
            self._stale(index, _not_one(key, named[0]))
            return False
        if key and not named[0]:
            self._warn("no-such-work", index, f"no record has the key {key!r}, so this is not used; correct the key")
            return False
        named = [heads for heads in named if heads]
        if not named:
            if has_address(record):
                return True
            sought = " or ".join(found.value for found in record.identifiers) or record.arxiv
            what = f"no record has {sought}" if sought else "this names no work"
            self._warn("no-such-work", index, f"{what}, so it is not used; give a work's `doi` or `key`, or a `title`")
            return False
        sure = list(dict.fromkeys(heads[0] for heads in named if len(heads) == 1)) or self._narrowed(index, named)
        if not sure and has_address(record) and record.authors:
            return True  # one more of a supplement's abstracts, say, and warned of as such
        if not sure:
            message = f"this fits {len(named[0])} works ({self._places(named[0])}), so it is not used"
            self._warn("several-works", index, f"{message}; name one with `key`, by its key or its page's slug")
            return False
        clusters.join(index, sure[0])
        for head in sure[1:]:
            if evidence.believable(clusters.sample(sure[0]), clusters.sample(head)) and clusters.join(sure[0], head):
                self.joined.append(head)
            elif not self.notes[index].same_as:
                message = f"this also names a different work ({self._places([head])}), which it does not correct"
                self._warn("several-works", index, f"{message}; remove the wrong name, or join them with `same_as`")
        return True

    def _narrowed(self, index: int, named: list[list[int]]) -> list[int]:
        """The one work that all of a note's names fit, or else the one that has its title too."""
        heads = list(set(named[0]).intersection(*named))
        if len(heads) > 1 and (title := self.clusters.traits(index).title):
            heads = [
                head
                for head in heads
                if any(t.title and titles.compare(title, t.title) == Likeness.SAME for t in self.clusters.sample(head))
            ]
        return heads if len(heads) == 1 else []

    def _force(self, index: int, written: str) -> None:
        found = self._find(written) - self.strays
        heads = {self.clusters.head[other] for other in found} - {self.clusters.head[index]}
        if not found:
            self._warn("no-such-work", index, f"`same_as` names no work by {written!r}; correct it")
        elif len(heads) > 1:
            message = f"`same_as` finds {len(heads)} works by {written!r} ({self._places(heads)})"
            self._warn("several-works", index, f"{message}; name one by its key or its page's slug")
        elif heads and not self.clusters.join(index, heads.pop()):
            self._warn("contradiction", index, f"`distinct_from` forbids `same_as` {written!r}; remove one of them")
        else:
            self.joined.append(index)

    def _subjects(self, index: int) -> list[set[int]]:
        """For each name that a note gives its work, the other records that have it. Its `key` comes first."""
        record, key, directory = self.records[index], self.notes[index].key, self.directory
        named = [self._find(key)] if key else []
        named += map(directory.holders, traits.identifying(record))
        if not key and not any(other not in self.notes for found in named for other in found):
            # The owner may announce where a preprint came out, or know a paper by its preprint's number.
            preprints = [relation.target for relation in record.relations if relation.kind == "haspreprint"]
            papers = [relation.target for relation in record.relations if relation.kind == "ispreprintof"]
            numbers = [found for found in (*record.identifiers, *preprints) if found.scheme == "arxiv"]
            fallbacks = (
                *(directory.holders(found.key) for found in preprints),
                *(directory.holders(found.key) for found in papers if not record.title),
                *(directory.papers_of(found) for found in numbers if not (record.doi or papers)),
            )
            named.append(next((found for found in fallbacks if found - {index}), set()))
        return [found - {index} for found in named]

    def _groups(self, found: set[int], index: int) -> list[int]:
        heads = {self.clusters.head[other] for other in found - self.strays}
        return [head for head in heads if not self.clusters.forbidden(index, head)]

    def _places(self, heads: Iterable[int]) -> str:
        return listed(min(self.records[index].place for index in self.clusters.members(head)) for head in heads)

    def _warn(self, kind: str, index: int, message: str) -> None:
        self.report(problems.warning(kind, self.records[index].place, message))

    def _stale(self, index: int, why: str) -> None:
        self.report(answers.stale(self.records[index].place, why))


def _not_one(written: str, heads: list[int]) -> str:
    return f"{written!r} now names {len(heads)} works" if heads else f"no work is named {written!r} any more"


def listed(places: Iterable[Place]) -> str:
    """The first few places, for a message."""
    found = sorted(places)
    return ", ".join(map(str, found[:4])) + (f" and {len(found) - 4:,} more" if len(found) > 4 else "")


def has_address(record: Record) -> bool:
    """Whether the record is a work when nothing else describes it."""
    return not record.ruling or bool(record.title and not record.ruling.key)


def adapted(records: list[Record]) -> list[Record]:
    """Without the values that the owner takes away. An arXiv number given to a published work names its preprint."""
    if cleared := {key for record in records if record.ruling for key in record.ruling.cleared}:
        records = [record if record.ruling else _without(record, cleared) for record in records]
    sources = [record for record in records if not record.ruling]
    if len(sources) == len(records) or any(record.identifier("arxiv") for record in sources):
        return records
    if all(traits.form(record) in ("", "preprint") for record in sources):
        return records
    return [_naming_preprint(record) if record.ruling else record for record in records]


def _without(record: Record, keys: set[str]) -> Record:
    emptied = {field: getattr(fields.NOTHING, field) for key, field in corrections.FIELDS.items() if key in keys}
    if "doi" in keys:
        emptied["identifiers"] = tuple(found for found in record.identifiers if found.scheme != "doi")
    return structs.replace(record, **emptied)


def _naming_preprint(record: Record) -> Record:
    numbers = [found for found in record.identifiers if found.scheme == "arxiv"]
    return structs.replace(
        record,
        identifiers=tuple(found for found in record.identifiers if found not in numbers),
        relations=(*record.relations, *(Relation("haspreprint", number) for number in numbers)),
    )

"""The owner's word: which work a Markdown file corrects, and which works it joins or keeps apart."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec import structs

from bibsite import owner, problems
from bibsite.merge import addresses, evidence, traits
from bibsite.merge.clusters import Clusters
from bibsite.model import Record, Relation
from bibsite.problems import Report


class Rulings:
    """`stems` are the records' slugs, which name those that have neither key nor identifier."""

    def __init__(self, clusters: Clusters, stems: Sequence[str], report: Report) -> None:
        self.clusters, self.records, self.stems, self.report = clusters, clusters.records, stems, report
        self.notes = {index: record.ruling for index, record in enumerate(self.records) if record.ruling}
        self.joined: list[int] = []  # a record of each group that the owner's word made
        self.strays: set[int] = set()  # the corrections that belong to no work
        # A note that could stand alone, and names no source's record, is a record like any other.
        self.corrections = {
            index
            for index in self.notes
            if not _could_stand(self.records[index])
            or any(found not in self.notes for named in self._subjects(index) for found in named)
        }

    def find(self, written: str) -> set[int]:
        """The records that an identifier, key, slug or made citation key names."""
        found = {index for name in owner.reference(written) for index in self._by_name.get(name, ())}
        slug = written.strip().rpartition("/")[2].removesuffix(".html")
        return found or set(self._by_address.get(slug, ()))

    def forbid(self) -> None:
        """Take note of `distinct_from`, before anything is joined."""
        for index, ruling in self.notes.items():
            subjects = self.find(ruling.key) if ruling.key else set().union(*self._subjects(index))
            for written in ruling.distinct_from:
                others = self.find(written) - {index}
                # Of two names for overlapping records, such as a shared DOI and one key, the narrower one counts.
                ones, others = (subjects, others - subjects) if subjects < others else (subjects - others, others)
                if not others:
                    self._warn("no-such-work", index, f"`distinct_from` names no other work by {written!r}; correct it")
                self.clusters.forbid(hash((index, written)), ones | {index}, others)

    def apply(self) -> None:
        """Put each correction with its work, then do what `same_as` says."""
        for index in sorted(self.corrections, key=self.clusters.order):
            if not self._attach(index):
                self.strays.add(index)
        for index in sorted(self.notes.keys() - self.strays, key=self.clusters.order):
            for written in self.notes[index].same_as:
                self._force(index, written)

    def _attach(self, index: int) -> bool:
        ruling, clusters = self.notes[index], self.clusters
        named = [self._groups(found, index) for found in self._subjects(index)]
        if ruling.key and not named[0]:
            self._warn("no-such-work", index, f"no record has the key {ruling.key!r}, so this is not used; correct it")
            return False
        named = [heads for heads in named if heads]
        # A name that fits several works may be narrowed by another, or by `same_as` for that very name.
        sure = list(dict.fromkeys(heads[0] for heads in named if len(heads) == 1))
        if named and not sure:
            sure = [head for head in named[0] if all(head in heads for heads in named)]
            if len(sure) != 1:
                message = f"this fits {len(named[0])} works ({self._places(named[0])}), so it is not used"
                self._warn("several-works", index, f"{message}; name one with `key:`, by its key or its page's slug")
                return False
        if not sure:
            sought = ", ".join(found.value for found in self.records[index].identifiers)
            what = f"no record has {sought}" if sought else "this names no work"
            self._warn("no-such-work", index, f"{what}, so it is not used; give a work's `doi` or `key`, or a `title`")
            return False
        for head in sure[1:]:
            if evidence.believable(clusters.sample(sure[0]), clusters.sample(head)) and clusters.join(sure[0], head):
                self.joined.append(head)
            else:
                message = f"this names different works ({self._places([sure[0], head])}) and corrects only the first"
                self._warn("several-works", index, f"{message}; remove the wrong name, or join them with `same_as`")
        return clusters.join(index, sure[0])

    def _force(self, index: int, written: str) -> None:
        found = self.find(written) - self.strays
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
        """For each name that a note gives its work, the records that have it. Its `key` comes first."""
        record = self.records[index]
        key = self.notes[index].key
        named = [self.find(key)] if key else []
        named += (set(self._by_name.get(name, ())) for name in traits.identifying(record))
        if not key and not any(found - {index} for found in named):
            # The owner may know a paper by its preprint's number, or announce where a preprint came out.
            versions = [r.target for r in record.relations if r.kind in ("haspreprint", "ispreprintof")]
            if not _could_stand(record):
                named += (set(self._by_name.get(target.key, ())) for target in versions)
            for number in (found for found in (*record.identifiers, *versions) if found.scheme == "arxiv"):
                if not any(found - {index} for found in named):
                    named.append(set(self._by_name.get(f"preprint:{number.key}", ())))
        return [found - {index} for found in named]

    def _groups(self, found: set[int], index: int) -> list[int]:
        heads = {self.clusters.head[other] for other in found - self.corrections}
        return [head for head in heads if not self.clusters.forbidden(index, head)]

    def _places(self, heads: Iterable[int]) -> str:
        places = sorted(min(self.records[index].place for index in self.clusters.members(head)) for head in heads)
        return ", ".join(map(str, places[:5])) + (", …" if len(places) > 5 else "")

    def _warn(self, kind: str, index: int, message: str) -> None:
        self.report(problems.warning(kind, self.records[index].place, message))

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for index, record in enumerate(self.records):
            if record.ruling and record.ruling.key:
                names = {found.key for found in record.identifiers}
            else:
                names = owner.names_of(record).union(traits.identifying(record))
            names.update(f"preprint:{r.target.key}" for r in record.relations if r.kind == "haspreprint")
            for name in names:
                found[name].append(index)
        return found

    @cached_property
    def _by_address(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for index, (record, stem) in enumerate(zip(self.records, self.stems, strict=True)):
            for level in range(addresses.TOP + 1 if stem else 0):
                slug = addresses.rung(record, stem, level)
                found[slug].append(index)
                found[addresses.made_key(record, slug)].append(index)
        return found


def has_address(record: Record) -> bool:
    """Whether the record is a work when nothing else describes it."""
    return not record.ruling or _could_stand(record)


def adapted(record: Record, published: bool) -> Record:
    """The arXiv number that the owner gives a published work names its preprint."""
    numbers = [found for found in record.identifiers if found.scheme == "arxiv"]
    if not (record.ruling and published and numbers):
        return record
    return structs.replace(
        record,
        identifiers=tuple(found for found in record.identifiers if found not in numbers),
        relations=(*record.relations, *(Relation("haspreprint", number) for number in numbers)),
    )


def _could_stand(record: Record) -> bool:
    return bool(record.title and record.ruling and not record.ruling.key)

"""Records in groups that only ever grow. A record is known by its position in the list."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, islice

from msgspec import msgpack, structs

from bibsite.merge import traits
from bibsite.merge.traits import Traits
from bibsite.model import Record
from bibsite.problems import Place

Pair = tuple[int, int]

# Time stays linear when thousands of records share a title or a DOI, because each is compared with only so many.
NEIGHBOURS = 12
_NOWHERE = Place("")


def content(record: Record) -> bytes:
    """Equal for copies, and the last resort in every choice, so that no file's name or order ever decides."""
    return msgpack.encode(structs.replace(record, place=_NOWHERE, connections=(), uri="", children=()))


def blocks(keyed: Iterable[tuple[Hashable, int]]) -> list[list[int]]:
    """The sets of two or more that share a key."""
    first: dict[Hashable, int] = {}
    shared: dict[Hashable, list[int]] = {}
    for key, index in keyed:
        if (known := first.setdefault(key, index)) != index:
            shared.setdefault(key, [known]).append(index)
    return list(shared.values())


class Clusters:
    def __init__(self, records: Sequence[Record]) -> None:
        self.records = records
        self.head = list(range(len(records)))  # the record that stands for each one's group
        self.reasons: dict[int, str] = {}  # why each record first joined another, as `Source.reason` gives it
        self._members: dict[int, list[int]] = {}  # by head, for groups of two or more
        # By head: each ruling, and the side of it that the group is on.
        self._bans: dict[int, set[tuple[Hashable, bool]]] = defaultdict(set)
        self._offered: set[Pair] = set()
        self._traits: dict[int, Traits] = {}
        self._order: dict[int, tuple[object, ...]] = {}

    def members(self, index: int) -> list[int]:
        head = self.head[index]
        return self._members.get(head) or [head]

    def groups(self) -> Iterator[list[int]]:
        return (self._members.get(head) or [head] for index, head in enumerate(self.head) if index == head)

    def traits(self, index: int) -> Traits:
        """Worked out on demand: most records resemble no other, and never need them."""
        if index not in self._traits:
            self._traits[index] = traits.of(self.records[index])
        return self._traits[index]

    def order(self, index: int) -> tuple[object, ...]:
        """A sort key that depends on content alone, and brings like records together."""
        if index not in self._order:
            found = self.traits(index)
            self._order[index] = (
                not found.title,
                found.title.words if found.title else (),
                found.surnames[:1],
                found.record.year or 0,
                min(found.volume, default=0),
                found.pages or (),
                min(found.issue, default=0),
                content(found.record),
            )
        return self._order[index]

    def sample(self, index: int) -> list[Traits]:
        """The traits of a record's group, or of as many as are ever compared."""
        return [self.traits(member) for member in self.members(index)[: 2 * NEIGHBOURS]]

    def neighbours(self, found: Iterable[list[int]]) -> list[Pair]:
        """The pairs to compare within these blocks, in an order that depends on content alone."""
        ordered = [sorted(set(block), key=self.order) for block in found]
        rank = {index: at for at, index in enumerate(sorted({i for block in ordered for i in block}, key=self.order))}
        pairs = {
            (one, other)
            for block in ordered
            for at, one in enumerate(block, 1)
            for other in block[at : at + (NEIGHBOURS if len(block) <= 100 else 3)]
        }
        return sorted(pairs, key=lambda pair: (rank[pair[0]], rank[pair[1]]))

    def disputed(self) -> set[int]:
        """The heads of the groups in which a record matches one outside."""
        head = self.head
        return {head[index] for pair in self._offered if head[pair[0]] != head[pair[1]] for index in pair}

    def forbid(self, ruling: Hashable, ones: Iterable[int], others: Iterable[int]) -> None:
        for side, indexes in ((True, ones), (False, others)):
            for index in indexes:
                self._bans[self.head[index]].add((ruling, side))

    def forbidden(self, one: int, other: int) -> bool:
        ones, others = self._bans.get(self.head[one]), self._bans.get(self.head[other])
        return bool(ones and others and any((ruling, not side) in others for ruling, side in ones))

    def any_forbidden(self, indexes: Iterable[int]) -> bool:
        """Whether the owner keeps any two of these records' groups apart."""
        bans = {ban for index in indexes for ban in self._bans.get(self.head[index], ())}
        return any((ruling, not side) in bans for ruling, side in bans)

    def join(self, one: int, other: int, reason: str = "owner") -> bool:
        """Whether they are one group now, as they are unless the owner forbids it."""
        if self.head[one] == self.head[other]:
            return True
        if self.forbidden(one, other):
            return False
        self.reasons.setdefault(one, reason)
        self.reasons.setdefault(other, reason)
        kept, moved = sorted((self.members(one), self.members(other)), key=len, reverse=True)
        head, former = self.head[kept[0]], self.head[moved[0]]
        for member in moved:
            self.head[member] = head
        kept += moved
        self._members[head] = kept
        self._members.pop(former, None)
        if bans := self._bans.pop(former, None):
            self._bans[head] |= bans
        return True

    def join_unless_torn(self, reasons: dict[Pair, str], fit: Callable[[list[Traits], list[Traits]], bool]) -> None:
        """Join the pairs whose groups `fit`. A group that could take either of two, but not both, takes neither."""
        head, sample = self.head, self.sample
        self._offered.update(reasons)

        @cache
        def fits(one: int, other: int) -> bool:
            return not self.forbidden(one, other) and fit(sample(one), sample(other))

        def takes_both(group: int, one: int, other: int) -> bool:
            if fits(*sorted((one, other))):
                return True
            own, ones, others = sample(group), sample(one), sample(other)
            return not self.forbidden(one, other) and fit(own + ones, others) and fit(own + others, ones)

        pairs = [(a, b) for a, b in reasons if head[a] != head[b] and fits(*sorted((head[a], head[b])))]
        candidates: dict[int, dict[int, None]] = defaultdict(dict)
        for one, other in pairs:
            candidates[head[one]][head[other]] = candidates[head[other]][head[one]] = None
        torn = {
            group
            for group, heads in candidates.items()
            if not all(takes_both(group, *two) for two in combinations(islice(heads, NEIGHBOURS), 2))
        }
        for one, other in [(a, b) for a, b in pairs if (head[a] in torn) == (head[b] in torn)]:
            unchanged = len(self.members(one)) == len(self.members(other)) == 1
            if head[one] != head[other] and (unchanged or fit(sample(one), sample(other))):
                self.join(one, other, reasons[one, other])

"""The works that records' names for them lead to. Each index is made on first use."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property

from bibsite import connections, owner
from bibsite.model import Record, Work


class Targets:
    """Works are known by their positions."""

    def __init__(self, works: Sequence[Work], records: Sequence[Record]) -> None:
        self._works = works
        self._records = records
        self._by_owners_name = owner.finder(works)

    def of_record(self, record: Record) -> int | None:
        """The work that the record is merged into. None if that is hidden."""
        works = self._by_source.get((record.place, record.format, record.key), [])
        if len(works) > 1:  # records without keys, on one line
            works = [at for at in works if self._works[at].title == record.title]
        return works[0] if len(works) == 1 else None

    def named(self, target: str, file: str = "") -> list[int]:
        """A BibTeX key is looked for in `file` first."""
        if target.startswith(connections.OWNERS_NAME):
            return self._by_owners_name(target.removeprefix(connections.OWNERS_NAME))
        if target.startswith(connections.BIBTEX_KEY):
            key = target.removeprefix(connections.BIBTEX_KEY).lower()
            return self._by_key.get((file, key)) or self._by_key.get(("", key), [])
        if target.startswith(connections.LOCUS):
            return self._by_locus.get(target, [])
        return self._by_identifier.get(target) or self._by_other_name.get(target, [])

    @cached_property
    def _by_source(self) -> dict[Hashable, list[int]]:
        return self._index(lambda work: ((source.place, source.format, source.key) for source in work.sources))

    @cached_property
    def _by_key(self) -> dict[Hashable, list[int]]:
        return self._index(_keys)

    @cached_property
    def _by_locus(self) -> dict[Hashable, list[int]]:
        return self._index(_loci)

    @cached_property
    def _by_identifier(self) -> dict[Hashable, list[int]]:
        return self._index(lambda work: (identifier.key for identifier in work.identifiers))

    @cached_property
    def _by_other_name(self) -> dict[Hashable, list[int]]:
        index = self._index(_other_names)
        for record in self._records:
            if record.uri and (at := self.of_record(record)) is not None and at not in index[record.uri]:
                index[record.uri].append(at)
        return index

    def _index(self, names: Callable[[Work], Iterable[Hashable]]) -> dict[Hashable, list[int]]:
        index = defaultdict(list)
        for at, work in enumerate(self._works):
            for name in set(names(work)):
                index[name].append(at)
        return index


def _keys(work: Work) -> Iterator[tuple[str, str]]:
    yield from (("", key.lower()) for key in (work.key, *work.other_keys))
    yield from ((source.place.file, source.key.lower()) for source in work.sources)


def _loci(work: Work) -> Iterator[str]:
    if work.authors and work.year:
        name, first_page = work.authors[0].name, re.split("[-,]", work.pages)[0]
        for surname in (name.family, name.surname):
            yield connections.locus(surname, str(work.year), work.volume, first_page)


def _other_names(work: Work) -> Iterator[str]:
    """Its address, and the identifiers of its preprint and its concept, which need not be listed themselves."""
    if work.url:
        yield f"url:{work.url}"
    if not work.superseded:
        for relation in work.relations:
            if relation.kind in ("haspreprint", "isversionof"):
                yield relation.target.key

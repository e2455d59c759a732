"""The names by which the owner can mean a record, and the best one for lines to paste."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from bibsite import owner
from bibsite.identifiers import Identifier
from bibsite.merge import addresses, keys, traits
from bibsite.merge.clusters import Clusters


class Directory:
    """Its indexes are made on first use, as most builds need none."""

    def __init__(self, clusters: Clusters, stems: Sequence[str]) -> None:
        self.clusters, self.records, self.stems = clusters, clusters.records, stems

    def find(self, written: str) -> set[int]:
        """The records that have this identifier or key, or else this slug or made citation key."""
        found = {index for name in owner.reference(written) for index in self.holders(name)}
        slug = written.strip().rpartition("/")[2].removesuffix(".html")
        return found or set(self._at(slug)) or set(self._made(slug))

    def holders(self, name: str) -> set[int]:
        return set(self._by_name.get(name, ()))

    def papers_of(self, preprint: Identifier) -> set[int]:
        return self.holders(f"preprint:{preprint.key}")

    def name(self, index: int) -> str:
        """A name that leads to this record's work and to no other."""
        return next(self._unique_names(index), "")

    def note(self, index: int, **fields: object) -> str:
        """A Markdown file that corrects this record's work. JSON is YAML, and quotes whatever needs it."""
        name = self.name(index)
        doi = name.startswith("10.") and bool(self.holders(Identifier("doi", name).key))
        lines = (
            f"{key}: {json.dumps(value, ensure_ascii=False)}" if value is not None else f"{key}:"
            for key, value in {"doi" if doi else "key": name, **fields}.items()
        )
        return "\n".join(("---", *lines, "---"))

    def _unique_names(self, index: int) -> Iterator[str]:
        members = sorted(self.clusters.members(index), key=self.clusters.order)
        records = [self.records[member] for member in members]
        candidates = (
            *(record.doi for record in records if not record.ruling),
            *(keys.cited(record) for record in records),
            *(slug for level in range(addresses.TOP + 1) for member in members if (slug := self._rung(member, level))),
        )
        for name in filter(None, candidates):
            found = self.find(name)
            if found and len(found) <= len(members) and found.issubset(members):
                yield name

    def _rung(self, index: int, level: int) -> str:
        return self.stems[index] and addresses.slug_at(self.records[index], self.stems[index], level)

    def _at(self, slug: str) -> list[int]:
        stem = addresses.untagged(slug)
        return self._by_stem.get(stem, []) if stem == slug else self._rungs(stem).get(slug, [])

    def _made(self, key: str) -> Iterator[int]:
        for stem in self._by_key_stem.get(key.rpartition("-")[0], ()) if "-" in key else ():
            for slug, indexes in self._rungs(stem).items():
                yield from (index for index in indexes if addresses.made_key(self.records[index], slug) == key)

    def _rungs(self, stem: str) -> dict[str, list[int]]:
        if stem not in self._slugs_by_stem:
            found = self._slugs_by_stem[stem] = defaultdict(list)
            for index in self._by_stem.get(stem, ()):
                for level in range(addresses.TOP + 1):
                    found[self._rung(index, level)].append(index)
        return self._slugs_by_stem[stem]

    @cached_property
    def _slugs_by_stem(self) -> dict[str, dict[str, list[int]]]:
        return {}

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for index, record in enumerate(self.records):
            names = owner.names_of(record).union(traits.identifying(record))
            names.update(f"preprint:{r.target.key}" for r in record.relations if r.kind == "haspreprint")
            for name in names:
                found[name].append(index)
        return found

    @cached_property
    def _by_stem(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for index, stem in enumerate(self.stems):
            if stem:
                found[stem].append(index)
        return found

    @cached_property
    def _by_key_stem(self) -> dict[str, set[str]]:
        found = defaultdict(set)
        for record, stem in zip(self.records, self.stems, strict=True):
            found[addresses.made_key(record, stem).rpartition("-")[0]].add(stem)
        return found

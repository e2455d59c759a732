"""Names for works that outlast a new export: they hold no key, file name or position, if anything else will do."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from bibsite.merge import addresses, traits
from bibsite.merge.naming import Directory
from bibsite.text.fold import digest

_MARK = "~"  # between a stem and the digest that tells its records apart
_LEVELS = (1, 2, 4, 5)  # those that add something other than the key


def find(directory: Directory, written: str) -> set[int]:
    """The records that have this lasting name, or any other by which the owner can name a work."""
    stem, mark, _ = written.rpartition(_MARK)
    tagged = {index for index in directory.find(stem) if written in _tagged(directory, index)} if mark else set()
    return tagged or directory.find(written)


def name(directory: Directory, members: Sequence[int], unruled: Sequence[int]) -> str:
    """A name for the work of these records. `unruled` holds each record's group before the owner's word.

    The name stays within one such group, so taking one answer back never makes another one unclear.
    """
    records = directory.records
    for candidate in _candidates(directory, sorted(members, key=directory.clusters.order)):
        named = find(directory, candidate)
        groups = {unruled[index] for index in named if not records[index].ruling}
        if named and len(groups) <= 1 and named.issubset(members):
            return candidate
    return directory.name(members[0])


def _candidates(directory: Directory, members: list[int]) -> Iterator[str]:
    described = [index for index in members if directory.stems[index]]
    records = [directory.records[index] for index in described]
    yield from (record.doi for record in records if record.doi)
    yield from (directory.stems[index] for index in described)
    yield from (key for record in records for key in traits.identifying(record))
    for names in zip(*(_tagged(directory, index) for index in described), strict=True):
        yield from names


def _tagged(directory: Directory, index: int) -> Iterator[str]:
    stem, keyless = directory.stems[index], structs.replace(directory.records[index], key="")
    return (stem + _MARK + digest(addresses.slug_at(keyless, stem, level)) for level in _LEVELS)

"""Groups of records become works."""

from collections.abc import Iterator
from itertools import compress
from operator import is_not
from typing import Any

from msgspec import Struct

from bibsite.merge import addresses, fields, keys, rulings
from bibsite.merge.identity import Identity
from bibsite.model import Record, Source, Work

_UNSET = fields.values_of(fields.NOTHING)


class Draft(Struct, frozen=True, gc=False):
    """A work that lacks its address and key, which depend on the other works."""

    members: list[int]  # its records, the one that gives the address first
    description: dict[str, Any]
    sources: tuple[Source, ...]


def draft(identity: Identity, group: list[int]) -> Draft:
    if len(group) > 1:
        return _merged(identity, group)
    record = identity.clusters.records[group[0]]
    values = fields.values_of(record)
    description = dict(compress(zip(fields.FIELDS, values, strict=True), map(is_not, values, _UNSET)))
    if group[0] not in identity.copies:
        return Draft(group, _typed(description), (Source(record.place, record.format, record.key),))
    sources = tuple(_sources(identity, group[0], [field for field, value in description.items() if value]))
    return Draft(group, _typed(description), sources)


def finish(identity: Identity, drafts: list[Draft]) -> Iterator[Work]:
    found = addresses.assign([draft.members for draft in drafts], identity.stems, identity.tagged)
    wishes = [_wish(identity, draft, address.slug) for draft, address in zip(drafts, found, strict=True)]
    for draft, address, (key, *other_keys) in zip(drafts, found, keys.assign(wishes), strict=True):
        yield Work(
            **draft.description,
            slug=address.slug,
            key=key,
            other_keys=tuple(other_keys),
            former_slugs=address.former,
            aliases=_aliases(identity, draft),
            sources=draft.sources,
        )


def _merged(identity: Identity, group: list[int]) -> Draft:
    all_records = identity.clusters.records
    group = sorted(group, key=lambda index: fields.rank(all_records[index]))
    records = rulings.adapted([all_records[index] for index in group])
    description, given = fields.merge(records)
    sources = [found for index, gave in zip(group, given, strict=True) for found in _sources(identity, index, gave)]
    group.sort(key=lambda index: (bool(identity.stems[index]), _fitness(all_records[index], description)), reverse=True)
    return Draft(group, _typed(description), tuple(sources))


def _sources(identity: Identity, index: int, gave: list[str]) -> Iterator[Source]:
    record = identity.clusters.records[index]
    yield Source(record.place, record.format, record.key, tuple(gave))
    yield from (Source(place, record.format, record.key) for place in identity.copies.get(index, ()))


def _typed(description: dict[str, Any]) -> dict[str, Any]:
    if not description.get("type"):
        preprint = any(found.scheme == "arxiv" for found in description.get("identifiers", ()))
        description["type"] = "article" if preprint else "document"
    return description


def _fitness(record: Record, description: dict[str, Any]) -> tuple[bool, ...]:
    """Greatest for the record whose slug best describes the merged work."""
    issued, title, authors = map(description.get, ("issued", "title", "authors"))
    return (
        bool(record.title),
        bool(record.authors or record.editors),
        bool(authors and record.authors and record.authors[0].name.family == authors[0].name.family),
        bool(issued and record.year == issued.year),
        bool(title and record.title.plain[:40].casefold() == title.plain[:40].casefold()),
    )


def _aliases(identity: Identity, draft: Draft) -> tuple[str, ...]:
    aliases: tuple[str, ...] = ()
    for index in draft.members:
        if ruling := identity.clusters.records[index].ruling:
            aliases += tuple(alias for alias in ruling.aliases if alias not in aliases)
    return aliases


def _wish(identity: Identity, draft: Draft, slug: str) -> keys.Wish:
    records = identity.clusters.records
    lead = records[draft.members[0]]
    if len(draft.members) == 1 and not lead.other_keys and keys.cited(lead):
        return keys.Wish((lead.key,), (), slug, lead.year)
    made = (
        addresses.made_key(records[index], rung)
        for index in draft.members
        if identity.stems[index] and not keys.cited(records[index])
        for rung in sorted((identity.stems[index], *identity.tagged.get(index, ())), key=lambda rung: rung != slug)
    )
    return keys.Wish(keys.own([records[index] for index in draft.members]), tuple(made), slug, lead.year)

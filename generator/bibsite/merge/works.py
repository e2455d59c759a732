"""Groups of records become works."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from bibsite.merge import addresses, fields, keys, rulings, traits
from bibsite.merge.identity import Identity
from bibsite.model import Record, Source, Work


class Draft(Struct, frozen=True, gc=False):
    """A work that lacks its address and key, which depend on the other works."""

    members: list[int]  # its records, the one that gives the address first
    description: dict[str, Any]
    sources: tuple[Source, ...]


def drafts(identity: Identity) -> list[Draft]:
    return [_draft(identity, group) for group in identity.groups]


def finish(identity: Identity, listed: list[Draft]) -> Iterator[Work]:
    records, stems, tagged = identity.clusters.records, identity.stems, identity.tagged
    ladders = [[[stems[i], *tagged.get(i, ())] for i in draft.members if stems[i]] for draft in listed]
    found = list(addresses.assign(ladders))
    wishes = [_wish(identity, draft, address.slug) for draft, address in zip(listed, found, strict=True)]
    for draft, address, (key, other_keys) in zip(listed, found, keys.assign(wishes), strict=True):
        aliases = [alias for i in draft.members if (ruling := records[i].ruling) for alias in ruling.aliases]
        yield Work(
            **draft.description,
            slug=address.slug,
            key=key,
            other_keys=other_keys,
            former_slugs=address.former,
            aliases=tuple(dict.fromkeys(aliases)),
            sources=draft.sources,
        )


def _draft(identity: Identity, group: list[int]) -> Draft:
    records = [identity.clusters.records[index] for index in group]
    given: list[list[str]] = [[]]
    if len(group) == 1:
        description = dict(zip(fields.FIELDS, fields.values_of(records[0]), strict=True))
    else:
        published = not any(record.identifier("arxiv") for record in records if not record.ruling) and any(
            traits.form(record) not in ("", "preprint") for record in records
        )
        order = fields.ranked(records)
        group, records = [group[at] for at in order], [rulings.adapted(records[at], published) for at in order]
        description, given = fields.merge(records)
    if not description.get("type"):
        preprint = any(found.scheme == "arxiv" for found in description.get("identifiers", ()))
        description["type"] = "article" if preprint else "document"

    sources = [Source(r.place, r.format, r.key, tuple(names)) for r, names in zip(records, given, strict=True)]
    for index, record in zip(group, records, strict=True):
        sources += (Source(place, record.format, record.key) for place in identity.copies.get(index, ()))
    if len(group) > 1:
        fitness = {index: _fitness(record, description) for index, record in zip(group, records, strict=True)}
        group = sorted(group, key=lambda index: (bool(identity.stems[index]), fitness[index]), reverse=True)
    elif len(sources) > 1:
        names = tuple(name for name in fields.FIELDS if getattr(records[0], name))
        sources[0] = Source(records[0].place, records[0].format, records[0].key, names)
    return Draft(group, description, tuple(sources))


def _fitness(record: Record, description: dict[str, Any]) -> tuple[bool, ...]:
    """Greatest for the record whose slug best describes the merged work."""
    issued, title = description.get("issued"), description.get("title")
    return (
        bool(record.title),
        bool(record.authors or record.editors),
        bool(issued and record.year == issued.year),
        bool(title and record.title.plain[:40].casefold() == title.plain[:40].casefold()),
    )


def _wish(identity: Identity, draft: Draft, slug: str) -> keys.Wish:
    records = [identity.clusters.records[index] for index in draft.members]
    made = [
        addresses.made_key(record, rung)
        for index, record in zip(draft.members, records, strict=True)
        if identity.stems[index] and not keys.cited(record)
        for rung in sorted((identity.stems[index], *identity.tagged.get(index, ())), key=lambda rung: rung != slug)
    ]
    return keys.Wish(keys.own(records), tuple(dict.fromkeys(made)), slug, records[0].year or 9999)

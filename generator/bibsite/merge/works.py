"""Groups of records become works."""

from collections.abc import Iterator
from operator import attrgetter

from msgspec import Struct, structs

from bibsite.merge import addresses, fields, keys, remarks, rulings
from bibsite.merge.identity import Identity
from bibsite.model import CREDIT_FIELDS, Description, Record, Source, Work

_FILING = ("type", "genre", "issued", "status", "container_title", "event_title")  # what puts a work in a list
_filed_under = attrgetter(*_FILING)


class Draft(Struct, frozen=True, gc=False):
    """A work that lacks its address and key, which depend on the other works."""

    members: list[int]  # its records, the one that gives the address first
    description: Description
    sources: tuple[Source, ...]
    aliases: tuple[str, ...]
    overruled: tuple[Description, ...] = ()
    other_custom: tuple[tuple[str, str], ...] = ()


def draft(identity: Identity, group: list[int]) -> Draft:
    if len(group) > 1:
        return _merged(identity, group)
    index = group[0]
    record = identity.clusters.records[index]
    sources: tuple[Source, ...] = (Source(record.place, record.format, record.key),)
    if index in identity.copies:
        sources = tuple(_sources(identity, index, [field for field in fields.FIELDS if getattr(record, field)]))
    return Draft(group, _typed(remarks.removed(record)), sources, _aliases(record))


def finish(identity: Identity, drafts: list[Draft]) -> Iterator[Work]:
    found = addresses.assign([draft.members for draft in drafts], identity.stems, identity.tagged)
    wishes = [_wish(identity, draft.members, slugs[0]) for draft, slugs in zip(drafts, found, strict=True)]
    for draft, slugs, cited in zip(drafts, found, keys.assign(wishes), strict=True):
        yield Work(
            *structs.astuple(draft.description)[: len(fields.FIELDS)],  # by position, four times as quick as by name
            slug=slugs[0],
            former_slugs=slugs[1:],
            key=cited[0],
            other_keys=cited[1:],
            aliases=draft.aliases,
            overruled=draft.overruled,
            other_custom=draft.other_custom,
            sources=draft.sources,
        )


def _merged(identity: Identity, group: list[int]) -> Draft:
    all_records = identity.clusters.records
    group = [group[at] for at in fields.ranked([all_records[index] for index in group])]
    records = rulings.adapted([remarks.removed(all_records[index]) for index in group])
    description, given = fields.merge(records)
    sources = [found for index, gave in zip(group, given, strict=True) for found in _sources(identity, index, gave)]
    addressed = [all_records[index] for index in group if identity.stems[index]]
    overruled = _overruled(addressed, _typed(description))
    group.sort(key=lambda index: (bool(identity.stems[index]), _fitness(all_records[index], description)), reverse=True)
    aliases = (alias for record in records for alias in _aliases(record))
    other_custom = _other_custom(records, description)
    return Draft(group, _typed(description), tuple(sources), tuple(dict.fromkeys(aliases)), overruled, other_custom)


def _other_custom(records: list[Record], merged: Description) -> tuple[tuple[str, str], ...]:
    """The further values of custom fields, except of those that the owner has set."""
    corrected = {name for record in records if record.ruling for name, _ in record.custom}
    pairs = dict.fromkeys(pair for record in records for pair in record.custom)
    return tuple(pair for pair in pairs if pair not in merged.custom and pair[0] not in corrected)


def _overruled(records: list[Record], merged: Description) -> tuple[Description, ...]:
    """What would give the records other lists, groups or people than the work has."""
    shown = {
        field: {name for credit in getattr(merged, field) for name in (credit.name, *credit.spellings)}
        for field in CREDIT_FIELDS
    }
    overruled = []
    for record in map(_typed, records):
        lists = {field: getattr(record, field) for field in CREDIT_FIELDS}
        lost = {field: credits for field, credits in lists.items() if any(c.name not in shown[field] for c in credits)}
        if custom := tuple(pair for pair in record.custom if pair not in merged.custom):
            lost["custom"] = custom
        if lost or _filed_under(record) != _filed_under(merged):
            overruled.append(Description(**{field: getattr(record, field) for field in _FILING}, **lost))
    return tuple(dict.fromkeys(overruled))


def _sources(identity: Identity, index: int, gave: list[str]) -> Iterator[Source]:
    record = identity.clusters.records[index]
    yield Source(record.place, record.format, record.key, tuple(gave), identity.clusters.reasons.get(index, ""))
    yield from (Source(place, record.format, record.key, reason="copy") for place in identity.copies.get(index, ()))


def _aliases(record: Record) -> tuple[str, ...]:
    return record.old_addresses + record.ruling.aliases if record.ruling else record.old_addresses


def _typed(description: Description) -> Description:
    if description.type:
        return description
    return structs.replace(description, type="article" if description.identifier("arxiv") else "document")


def _fitness(record: Record, merged: Description) -> tuple[bool, ...]:
    """Greatest for the record whose slug best describes the merged work."""
    return (
        bool(record.title),
        bool(record.authors or record.editors),
        bool(merged.authors and record.authors and record.authors[0].name.family == merged.authors[0].name.family),
        bool(merged.issued and record.year == merged.year),
        bool(merged.title and record.title.plain[:40].casefold() == merged.title.plain[:40].casefold()),
    )


def _wish(identity: Identity, members: list[int], slug: str) -> keys.Wish:
    records = identity.clusters.records
    lead = records[members[0]]
    if len(members) == 1 and not lead.other_keys and keys.cited(lead):
        return keys.Wish((lead.key,), (), slug, lead.issued)
    made = (
        addresses.made_key(records[index], own)
        for index in members
        if identity.stems[index] and not keys.cited(records[index])
        for own in sorted((identity.stems[index], *identity.tagged.get(index, ())), key=lambda own: own != slug)
    )
    return keys.Wish(keys.own([records[index] for index in members]), tuple(made), slug, lead.issued)

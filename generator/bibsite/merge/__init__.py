"""Which records are one work, and which value wins."""

from collections.abc import Sequence

from bibsite.model import Description, Record, Source, Work
from bibsite.problems import Report
from bibsite.text.fold import digest, slugify


def into_works(records: Sequence[Record], report: Report) -> tuple[Work, ...]:
    """The works, newest first, without the hidden ones."""
    groups: dict[str, list[Record]] = {}
    for record in records:
        name = record.identifiers[0].key if record.identifiers else str(record.place) + record.key
        groups.setdefault(name, []).append(record)
    works: dict[str, Work] = {}
    keys: set[str] = set()
    for name, group in groups.items():
        group.sort(key=lambda record: record.ruling is None)
        fields = {f: next((v for r in group if (v := getattr(r, f))), None) for f in Description.__struct_fields__}
        lead = group[-1]
        slug = slugify(f"{lead.authors[0].name.family if lead.authors else ''} {lead.year or ''} {lead.title}") or "work"
        slug += f"-{digest(name)}" if slug in works else ""
        key = lead.key if lead.key and lead.key not in keys else slug
        keys.add(key)
        sources = tuple(Source(record.place, record.format, record.key) for record in group)
        known = {field: value for field, value in fields.items() if value}
        works[slug] = Work(**{"type": "document", **known}, slug=slug, key=key, sources=sources)  # type: ignore[arg-type]
    return tuple(sorted((w for w in works.values() if not w.hidden), key=lambda w: (-(w.year or 0), w.slug)))

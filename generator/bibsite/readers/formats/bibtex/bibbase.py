"""BibBase's JSON: a BibTeX entry's fields with the strings expanded and the names split."""

from collections.abc import Iterator
from typing import Any

from msgspec import structs

from bibsite.model import Record
from bibsite.names import Credit
from bibsite.readers import values
from bibsite.readers.base import Remarks
from bibsite.readers.formats.bibtex import fields
from bibsite.readers.formats.bibtex.entry import Values
from bibsite.scanners.tree import Node
from bibsite.text import latex

# BibBase's own, and what it passes on from Mendeley.
_BOOKKEEPING = frozenset(
    "_id bibtype bibtex bibbaseid key id role urls metadata downloads html author_short editor_short search_terms "
    "datasources created last_modified accessed file_attached profile_id group_id folder_uuids read starred authored "
    "confirmed citation_key source_type private_publication".split()
)


def recognises(item: dict[str, Any]) -> bool:
    return "bibdata" in item or "bibbaseid" in item or "bibtype" in item


def read(item: Node, remarks: Remarks) -> Iterator[Record]:
    entry = item["bibdata"] or item
    entry_type = (entry.first("bibtype", "type") or item["bibtype"]).text.lower()
    written = {
        name.lower(): "; ".join(value.texts)
        for name, value in entry.members()
        if value.texts and name.lower() not in _BOOKKEEPING
    }
    if written.get("type", "").lower() == entry_type:
        written.pop("type", None)
    if url := written.pop("websites", "").partition(",http")[0]:
        written.setdefault("url", url)
    split = {
        field: _credits(entry[name])
        for field, name in (("authors", "author"), ("editors", "editor"))
        if entry[name].is_list
    }
    for field in split:
        written.pop(field.removesuffix("s"), None)
    key = (entry.first("key", "citation_key", "id") or item["bibbaseid"]).text
    record = fields.record(entry_type, key, Values(written, latex.NO_MACROS), remarks)
    authors = split.get("authors") or record.authors or _credits(item["author_short"])
    yield structs.replace(record, format="bibbase", authors=authors, editors=split.get("editors") or record.editors)


def _credits(listed: Node) -> tuple[Credit, ...]:
    return tuple(credit for name in listed for credit in _named(name))


def _named(name: Node) -> tuple[Credit, ...]:
    if not name.is_mapping:
        return values.name_field(latex.plain(name.text))
    parts = ("lastnames", "firstnames", "propositions", "suffixes")
    family, given, particle, suffix = (latex.plain(" ".join(name[part].texts)) for part in parts)
    if not given and " " in name["lastnames"].text:  # one word with spaces in it was in braces
        return values.literal_name(family)
    return values.name_parts(family, given, particle, suffix)

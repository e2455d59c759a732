"""The records that Zotero, Mendeley and EndNote keep in a Word file's fields. Nothing here is guessed."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from bibsite import readers
from bibsite.commands.importing.plan import File
from bibsite.model import Record
from bibsite.text.fold import digest, slugify

_ENDNOTE_RECORD = re.compile(r"(?s)<record>.*?</record>")


class Kept(NamedTuple):
    file: File
    record: Record


def records(codes: Iterable[str], folder: str) -> list[Kept]:
    """Each work once, in its manager's own format. One that cannot be read is left to the typed bibliography."""
    kept: dict[object, Kept] = {}
    for extension, data in dict.fromkeys(saved for code in codes for saved in _saved(code)):
        for record in readers.read_bytes(f"field.{extension}", data):
            if isinstance(record, Record) and record.title:
                name = f"{folder}/{slugify(record.title.plain, 50) or 'work'}-{digest(data.decode())}.{extension}"
                kept.setdefault(
                    (record.title, record.issued, record.authors, record.venue), Kept(File(name, data), record)
                )
    return list(kept.values())


def _saved(code: str) -> Iterator[tuple[str, bytes]]:
    for record in _ENDNOTE_RECORD.findall(code) if "<EndNote>" in code else ():
        yield "xml", f"<xml><records>{record}</records></xml>\n".encode(errors="replace")
    for item in _csl_items(code):
        item.pop("id", None)  # Mendeley numbers the items of each citation from 1
        yield "json", (json.dumps([item], ensure_ascii=False, indent=2) + "\n").encode(errors="replace")


def _csl_items(code: str) -> list[dict[str, Any]]:
    try:
        citation, _ = json.JSONDecoder().raw_decode(code, code.index("{"))
        return [dict(item["itemData"]) for item in citation["citationItems"] if "itemData" in item]
    except (ValueError, LookupError, TypeError, RecursionError):
        return []

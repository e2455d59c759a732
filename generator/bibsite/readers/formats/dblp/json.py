"""The hits of dblp's search API."""

from collections.abc import Iterator
from typing import Any

from bibsite.identifiers import Identifier
from bibsite.model import Record
from bibsite.names import Credit
from bibsite.readers import values
from bibsite.readers.base import Remarks
from bibsite.readers.schemas import habits
from bibsite.readers.values import kinds
from bibsite.readers.values.kinds import Kind
from bibsite.scanners.tree import Node
from bibsite.text import markup

# Those that `kinds` does not know, or that mean something else here.
_KINDS = {
    "Books and Theses": Kind("book"),
    "Parts in Books or Collections": Kind("chapter"),
    "Editorship": Kind("book", "Proceedings"),
    "Reference Works": Kind("entry-encyclopedia"),
    "Informal and Other Publications": Kind("article"),
    "Informal Publications": Kind("article"),
}


def recognises(item: dict[str, Any]) -> bool:
    if "@total" in item:  # a search that found nothing
        return bool(item["@total"] == "0")
    return "key" in item and "title" in item and "dblp." in Node(item.get("url")).text


def read(item: Node, remarks: Remarks) -> Iterator[Record]:
    if "@total" in item.value:
        return
    key = item["key"].text
    written = "PhD thesis" if key.startswith("phd/") else item["type"].text
    kind = _KINDS.get(written) or kinds.of(written)
    credits = tuple(
        credit for author in item["authors"]["author"] for credit in named(author.text, author["@pid"].text)
    )
    edited = item["type"].text == "Editorship"
    venue, series, *_ = *item["venue"].plains, "", ""
    issued = values.issued(remarks, item["year"].text)
    yield Record(
        place=remarks.place,
        format="dblp",
        key=key,
        type=kind.type,
        genre=kind.genre,
        title=markup.parse(habits.without_full_stop(item["title"].text)),
        authors=() if edited else credits,
        editors=credits if edited else (),
        issued=issued.date,
        container_title="" if kind.type == "book" else venue,
        series=series or (venue if kind.type == "book" and not edited else ""),
        volume=item["volume"].text,
        issue=item["number"].text,
        pages=values.pages(item["pages"].text),
        publisher=item["publisher"].plain,
        identifiers=(Identifier("doi", item["doi"].text), Identifier("dblp", key)),
        url=item["ee"].text,
        open_access=values.open_access(item["access"].text),
    )


def named(written: str, pid: str, orcid: str = "") -> tuple[Credit, ...]:
    return values.described(values.name_field(written), orcid, ids=[f"dblp:{pid}"] if pid else ())

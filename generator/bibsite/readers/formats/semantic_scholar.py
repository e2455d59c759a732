"""Papers from Semantic Scholar's Graph API."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from bibsite.model import Link, Record
from bibsite.readers import values
from bibsite.readers.base import Remarks
from bibsite.readers.values import kinds
from bibsite.scanners.tree import Node


def recognises(item: dict[str, Any]) -> bool:
    return "paperId" in item


def read(item: Node, remarks: Remarks) -> Iterator[Record]:
    journal, venue, ids, pdf = item["journal"], item["publicationVenue"], item["externalIds"], item["openAccessPdf"]
    types = item["publicationTypes"].texts
    # A conference paper is called a journal article and a book as well.
    at_meeting = "Conference" in types or venue["type"].text == "conference"
    kind = kinds.Kind("paper-conference") if at_meeting else kinds.of(*types)
    # A published paper may still have its preprint's journal and number.
    on_arxiv = journal.text.lower() == "arxiv" and item["venue"].text.lower() not in ("", "arxiv", "arxiv.org")
    journal = Node() if on_arxiv else journal
    own = values.labelled((name, value.text) for name, value in ids.members())
    authors = (
        values.described(
            values.name_field(author.text), author["externalIds"]["ORCID"].text, author["affiliations"].texts
        )
        for author in item["authors"]
    )
    issued = values.issued(remarks, item["year"].text, item["publicationDate"].text)
    yield Record(
        place=remarks.place,
        format="semantic-scholar",
        key=item["paperId"].text,
        type=kind.type,
        genre=kind.genre,
        title=item["title"].rich,
        authors=tuple(chain.from_iterable(authors)),
        issued=issued.date,
        container_title=journal.plain or venue.plain or item["venue"].plain,
        volume=journal["volume"].text,
        pages=values.pages(journal["pages"].text),
        abstract=item["abstract"].rich,
        identifiers=tuple(found for found in own if not (on_arxiv and found.value.startswith("journals/corr/"))),
        issns=venue["issn"].texts,
        url=item["url"].text,
        links=(Link("pdf", pdf["url"].text),) if pdf["url"].text.startswith("http") else (),
        open_access=values.flag(item["isOpenAccess"]),
    )

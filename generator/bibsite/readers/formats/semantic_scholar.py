"""Papers from Semantic Scholar's Graph API."""

from collections.abc import Iterator
from typing import Any

from bibsite import dates, names
from bibsite.identifiers import Identifier
from bibsite.model import Link, Record
from bibsite.problems import Place
from bibsite.readers.base import Item
from bibsite.readers.syntax.tree import Node
from bibsite.readers.values import kinds

_SCHEMES = {"DOI": "doi", "ArXiv": "arxiv", "PubMed": "pmid", "PubMedCentral": "pmcid", "DBLP": "dblp"}


def recognises(item: dict[str, Any]) -> bool:
    return "paperId" in item


def read(item: Node, place: Place) -> Iterator[Item]:
    journal, venue, ids, pdf = item["journal"], item["publicationVenue"], item["externalIds"], item["openAccessPdf"]
    types = item["publicationTypes"].texts
    # A conference paper is called a journal article and a book as well.
    at_meeting = "Conference" in types or venue["type"].text == "conference"
    kind = kinds.Kind("paper-conference") if at_meeting else kinds.of(*types)
    # A published paper may still have its preprint's journal and number.
    on_arxiv = journal.text.lower() == "arxiv" and item["venue"].text.lower() not in ("", "arxiv", "arxiv.org")
    journal = Node() if on_arxiv else journal
    own = [Identifier(scheme, ids[name].text) for name, scheme in _SCHEMES.items() if ids[name]]
    date, year = dates.parse(item["publicationDate"].text), dates.parse(item["year"].text)
    yield Record(
        place=place,
        format="semantic-scholar",
        key=item["paperId"].text,
        type=kind.type,
        genre=kind.genre,
        title=item["title"].rich,
        authors=tuple(
            names.detailed(
                names.parse(author.text),
                orcid=author["externalIds"]["ORCID"].text,
                affiliations=author["affiliations"].texts,
            )
            for author in item["authors"]
        ),
        issued=date if date and (not year or year.year == date.year) else year,
        container_title=journal.plain or venue.plain or item["venue"].plain,
        volume=journal["volume"].text,
        pages=journal["pages"].text,
        abstract=item["abstract"].rich,
        identifiers=tuple(found for found in own if not (on_arxiv and found.value.startswith("journals/corr/"))),
        issns=venue["issn"].texts,
        url=item["url"].text,
        links=(Link("pdf", pdf["url"].text),) if pdf["url"].text.startswith("http") else (),
        open_access=item["isOpenAccess"].flag,
    )

"""arXiv: the Atom feed of its API, and its own format in OAI-PMH."""

import re
from collections.abc import Iterator

from bibsite import identifiers
from bibsite.identifiers import Identifier
from bibsite.model import Link, Record, Relation
from bibsite.names import Credit
from bibsite.problems import Unreadable
from bibsite.readers import values
from bibsite.readers.base import Remarks
from bibsite.scanners.xml.element import Element
from bibsite.text import Text, join, latex, markup, one_line, squeeze

NAMES = "entry|arXiv|arXivRaw"


def recognises(element: Element) -> bool:
    return element.name in ("arXiv", "arXivRaw") or (
        element.name == "entry" and "arxiv.org" in element["id"].text.lower()
    )


def read(entry: Element, remarks: Remarks) -> Iterator[Record]:
    if "/api/errors" in entry["id"].text:
        raise Unreadable(
            f"arXiv sent an error in place of records ({squeeze(entry['summary'].text)[:200]}); ask it again"
        )
    found = identifiers.parse("arxiv", entry["id"].text)
    number = found.value if found else entry["id"].text
    categories = (
        *(found.get("term") for found in entry.all("primary_category", "category")),
        *entry["categories"].text.split(),
    )
    licence = entry.first("license", "rights").text
    yield Record(
        place=remarks.place,
        format="arxiv",
        key=number,
        type="article",
        title=one_line(_text(entry["title"].text)),
        authors=_authors(entry),
        # The date of the first version; `updated` is that of the last.
        issued=values.issued(remarks, entry.first("published", "created", "version/date", "updated").text).date,
        container_title="arXiv",
        abstract=_abstract(entry.first("summary", "abstract").text),
        note=_text(entry.first("journal_ref", "journal-ref").text),
        keywords=values.keywords(*categories, listed=True),
        identifiers=(Identifier("arxiv", number),),
        # The DOI is the journal's. Any after the first are its errata.
        relations=tuple(
            Relation("ispreprintof", Identifier("doi", doi)) for doi in entry.first("doi", "DOI").text.split()[:1]
        ),
        url=found.url if found else "",
        links=(Link("pdf", f"https://arxiv.org/pdf/{number}"),) if found else (),
        licence=values.licence(licence) if "creativecommons.org" in licence else None,
        open_access=True,
        custom=(("arxiv-comment", entry.first("comment", "comments").text),),
    )


def _text(written: str) -> Text:
    """Authors type plain text or TeX, as they please."""
    return latex.parse(written) if "\\" in written else markup.parse(written)


def _abstract(written: str) -> Text:
    """Lines are wrapped at the margin, and an indented one starts a paragraph."""
    indented_throughout = not re.search(r"\n\S", written)
    return join("\n", *map(_text, [written] if indented_throughout else re.split(r"\n +", written)))


def _authors(entry: Element) -> tuple[Credit, ...]:
    if entry.name == "arXivRaw":  # one line, with affiliations in brackets
        return values.name_list(re.sub(r"\((?>[^()]|\([^()]*\))*+\)", "", _text(entry["authors"].text).plain))
    if listed := entry["creator"].text:  # the feeds of new submissions
        return values.name_list(_text(listed).plain)
    # The API takes the colon in "The X Collaboration: A. Voss" for an author.
    authors = (author for author in entry.all("author", "authors/author") if author["name"].text != ":")
    return tuple(c for author in authors for c in values.described(_named(author), "", author.texts("affiliation")))


def _named(author: Element) -> tuple[Credit, ...]:
    if author["keyname"]:
        return values.name_parts(author["keyname"].text, author["forenames"].text, suffix=author["suffix"].text)
    return values.name_field(_text(author["name"].text).plain)

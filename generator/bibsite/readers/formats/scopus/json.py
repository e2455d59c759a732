"""The entries that Scopus's search API sends as JSON."""

from collections.abc import Iterator
from typing import Any

from bibsite.model import Record
from bibsite.names import Credit
from bibsite.problems import Unreadable
from bibsite.readers import values
from bibsite.readers.base import Remarks
from bibsite.readers.values import flags, kinds
from bibsite.scanners.tree import Node

_NOTHING_FOUND = "Result set was empty"
_ADDRESS = ("affilname", "affiliation-city", "affiliation-country")


def recognises(item: dict[str, Any]) -> bool:
    if "dc:title" in item:
        return "eid" in item or "prism:coverDate" in item or "prism:publicationName" in item
    return "@_fa" in item and "error" in item


def read(item: Node, remarks: Remarks) -> Iterator[Record]:
    entry = Node({name.rpartition(":")[2]: value.value for name, value in item.members()})
    if error := entry["error"].text:
        if error == _NOTHING_FOUND:
            return
        raise Unreadable(f"Scopus sent an error in place of a record ({error[:200]}); ask it again")
    # `coverDate` makes up the day and month that the cover does not show.
    cover, shown = entry["coverDate"].text, entry["coverDisplayDate"].text
    issued = values.issued(remarks, shown if shown and shown.endswith(cover[:4]) else cover)
    labels = entry["subtypeDescription"].text, entry["aggregationType"].text
    kind = kinds.with_genre(kinds.of(*labels), *labels)
    authors = _authors(entry)
    if not authors and (authors := values.name_field(entry["creator"].text)):
        remarks.doubt("first-author-only", "Scopus names only the first author here; ask it with `view=COMPLETE`")
    total = entry["author-count"]["@total"].text
    funder, grant = entry.first("fund-sponsor", "fund-acr").text, entry["fund-no"].text.replace("undefined", "")
    venue = entry["publicationName"].plain
    yield Record(
        place=remarks.place,
        format="scopus",
        key=entry["eid"].text,
        type=kind.type,
        genre=kind.genre,
        title=entry["title"].rich,
        authors=authors,
        more_authors=total.isdecimal() and int(total[:9]) > len(authors),
        issued=issued.date,
        container_title="" if kind.type == "book" else venue,
        volume=entry["volume"].text,
        issue=entry["issueIdentifier"].text,
        pages=values.pages(entry["pageRange"].text),
        article_number=entry["article-number"].text,
        abstract=entry["description"].rich,
        keywords=values.keywords(entry["authkeywords"].text, listed=True),
        identifiers=values.labelled((name, entry[name].text) for name in ("doi", "pubmed-id")),
        isbns=_texts(entry["isbn"]),
        issns=(*entry["issn"].texts, *entry["eIssn"].texts),
        url=next((link["@href"].text for link in entry["link"] if link["@ref"].text == "scopus"), ""),
        open_access=True if entry["freetoread"]["value"] else values.flag(entry["openaccess"]),
        retracted=flags.retracted(*labels),
        grants=(values.grant(funder, grant),) if funder or grant else (),
    )


def _authors(entry: Node) -> tuple[Credit, ...]:
    places = {
        place["afid"].text: ", ".join(filter(None, (place[part].text for part in _ADDRESS)))
        for place in entry["affiliation"]
    }
    # Somebody with several affiliations may be listed once for each.
    people = {author["@seq"].text or position: author for position, author in enumerate(entry["author"])}
    authors: list[Credit] = []
    for author in people.values():
        family, given = author["surname"].text, author.first("given-name", "initials").text
        named = values.name_parts(family, given) if family else values.name_field(author["authname"].text)
        affiliations = [places[afid] for afid in _texts(author["afid"]) if afid in places]
        authors += values.described(named, author["orcid"].text, affiliations)
    return tuple(authors)


def _texts(listed: Node) -> tuple[str, ...]:
    """An element that has attributes keeps its text under "$"."""
    return tuple((item["$"] or item).text for item in listed)

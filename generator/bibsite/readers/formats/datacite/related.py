"""The journal, book or series that holds a work, and the identifiers of the work and of its relations."""

import re
from collections.abc import Iterator

from bibsite import identifiers
from bibsite.readers import values
from bibsite.readers.values import kinds
from bibsite.readers.values.kinds import Kind
from bibsite.scanners.tree import NOTHING, Node

_HOST_RELATIONS = ("ispublishedin", "ispartof")
# The form that the schema recommends for `SeriesInformation`: "Pond Letters, 7(2), 3-9".
_SERIES = re.compile(
    r"""(?P<title> .+? ) ,[ ] (?P<volume> \d+ )
    (?: [ ]? \( (?P<issue> [^()]+ ) \) )?
    (?: ,[ ] (?P<firstPage> \w+ (?: [ ]?[-–][ ]? \w+ )? ) )?""",
    re.X,
)


def host(node: Node, work_kind: Kind) -> Node:
    """The journal, book or series: a related item since kernel 4.4, and a line of text before."""
    for wanted in _HOST_RELATIONS:
        for item in node["relatedItems"]:
            if values.term(item["relationType"].text) == wanted and (item["titles"] or item["volume"]):
                return item
    # The API makes up a container for a data set too, and names the repository in it.
    if node["container"]["title"] and values.term(node["container"]["type"].text) != "datarepository":
        return node["container"]
    for found in node["descriptions"]:
        if values.term(found["descriptionType"].text) == "seriesinformation":
            line = found["description"].plain[:500]
            if parts := _SERIES.fullmatch(line):
                return Node(parts.groupdict())
            return Node({"title": line.partition(", ")[0] if work_kind.type in kinds.HELD else line})
    return NOTHING


def numbers(node: Node, host: Node) -> Iterator[tuple[str, str]]:
    """The work's own identifiers with their types, and the ISBN or ISSN of what holds it."""
    for found in (*node["identifiers"], *node["alternateIdentifiers"]):
        scheme = found.first("identifierType", "alternateIdentifierType").text
        yield scheme, found.first("identifier", "alternateIdentifier").text
    of_hosts = [(scheme, value) for kind, scheme, value in relations(node) if values.term(kind) in _HOST_RELATIONS]
    for scheme, value in (*of_hosts, (host["identifierType"].text, host["identifier"].text)):
        if values.term(scheme).endswith(("isbn", "issn")):
            yield scheme, value


def relations(node: Node) -> Iterator[tuple[str, str, str]]:
    for found in node["relatedIdentifiers"]:
        yield found["relationType"].text, found["relatedIdentifierType"].text, found["relatedIdentifier"].text
    for item in node["relatedItems"]:
        found = item["relatedItemIdentifier"]
        yield item["relationType"].text, found["relatedItemIdentifierType"].text, found["relatedItemIdentifier"].text


def doi(node: Node, work_kind: Kind) -> str:
    """An alternate DOI is a repository's way to give a paper's own. Beside data or software, it is their paper's."""
    listed = [*node["identifiers"], *(node["alternateIdentifiers"] if work_kind.type in kinds.PAPERS else ())]
    others = (found.first("identifier", "alternateIdentifier").text for found in listed)
    main = node["doi"].text or (node["id"].text if identifiers.parse("doi", node["id"].text) else "")
    return main or next(filter(is_doi, others), "")


def is_doi(written: str) -> bool:
    found = identifiers.recognise(written)
    return bool(found and found.scheme == "doi")

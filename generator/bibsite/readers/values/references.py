"""The works that a record cites or otherwise points to, under the names that `links` finds them by."""

import re
from collections.abc import Iterable, Iterator

from bibsite import connections, identifiers
from bibsite.model import Connection

# "Voss I, 2020, POND LETT, V7, P3"
_IN_WOS = re.compile(r"(?P<name>[^,]+), (?P<year>\d{4}), .*, V(?P<volume>\w+), [Pp](?P<page>\w+)")
_INITIALS = re.compile(r"(?: (?:[A-Z]{1,3}|(?:[A-Z]\.[ -]?)+))+$")
_DOI_START = re.compile(r"(?<![^\s\[])(?=10\.\d{4,9}/)")
_ARXIV = re.compile(r"arxiv(?:[:. ]{1,2}|\.org/\w+/)\d{4}\.\d{4,5}", re.I)


def pointing(kind: str, scheme: str, written: Iterable[str]) -> tuple[Connection, ...]:
    """To each of these identifiers that is sound."""
    found = (identifiers.parse(scheme, value) for value in written if value)
    return tuple(Connection(kind, identifier.key) for identifier in found if identifier)


def in_reference(written: str) -> tuple[Connection, ...]:
    """To the DOIs in a whole reference, or else its arXiv number."""
    dois = pointing("references", "doi", _DOI_START.split(written)[1:] or [written]) if "10." in written else ()
    return dois or pointing("references", "arxiv", _ARXIV.findall(written))


def by_locus(name: str, year: str, volume: str, first_page: str) -> tuple[Connection, ...]:
    """To an article by its first author, who may have initials on either side."""
    surname = _INITIALS.sub("", re.sub(r"^(?:[A-Z]\.[ -]?|[A-Z]{1,2} )+", "", name[:100]))
    locus = connections.locus(surname, year, volume, first_page)
    return (Connection("references", locus),) if locus else ()


def of_wos(references: Iterable[str]) -> Iterator[Connection]:
    """From references in Web of Science's form. Of those in any other, only identifiers are read."""
    for reference in references:
        if identified := in_reference(reference):
            yield from identified
        elif parts := _IN_WOS.match(reference.strip()[:500]):
            yield from by_locus(*parts.groups())

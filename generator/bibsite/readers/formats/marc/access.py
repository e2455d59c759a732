"""What a MARC record is known by, what it is related to, and where it can be read."""

import re
from collections.abc import Iterator

from bibsite import identifiers
from bibsite.identifiers import Identifier
from bibsite.model import Licence, Link, Relation
from bibsite.readers import values
from bibsite.readers.formats.marc.dialects import Dialect
from bibsite.readers.formats.marc.fields import Entry, Field
from bibsite.readers.schemas import punctuation

# People, thumbnails, covers, the figures that CDS extracts, second copies of a file, and files for staff only.
_NO_FILE = re.compile(r"^mailto:|\.(?:png|gif|jpe?g)\b|subformat=", re.I)
_NO_LABEL = re.compile(r"\b(?:icon|cover|thumbnail|restricted)", re.I)


def own_identifiers(entry: Entry, dialect: Dialect) -> Iterator[Identifier]:
    """From 024 and its likes. A DOI in 773, 787 or 856 may be another work's."""
    for field in entry.all("024"):
        scheme, value = field("2"), field("a")
        # Zenodo's depositors list the DOI of a data set's paper as the data set's alternate identifier.
        if re.search("(?i)errat|addend", field("q")) or (
            field("q").startswith("alternate") and value.startswith("10.")
        ):
            continue
        # Without a scheme, Zenodo gives the number that all versions share.
        if scheme or dialect != "zenodo":
            yield from filter(None, [values.identifier(scheme, value) or _by_shape(value)])
    for field in entry.all("037", "035"):
        if field("9").lower() == "arxiv" or field("a").lower().startswith("arxiv:"):
            yield from filter(None, [identifiers.parse("arxiv", field("a"))])
    yield from (Identifier("oai", value) for value in entry.values("909", "o") if value.startswith("oai:"))


def relations(entry: Entry, dialect: Dialect) -> Iterator[Relation | None]:
    if dialect == "zenodo":
        yield from (values.relation(field("i"), field("n"), field("a")) for field in entry.all("773"))
    for field in entry.all("787"):
        yield from (values.relation(field("i"), "", value) for value in field.all("ao0"))


def links(entry: Entry) -> tuple[str, tuple[Link, ...]]:
    """The record's own page, and its files with the open ones first."""
    page, found = "", []
    number = entry.first("001").data.strip()
    for field in sorted(entry.all("856"), key=lambda field: not values.labels_open_copy(_label(field))):
        for url in filter(identifiers.web_address, field.all("u")):
            # Invenio keeps a record's files below its page.
            if (above := url.partition("/files/")[0]).endswith((f"/record/{number}", f"/records/{number}")):
                page = above.replace("/api/", "/")
            if field.indicators[0] == "0" or _NO_FILE.search(url) or _NO_LABEL.match(field("x") or _label(field)):
                continue
            # Catalogues also link tables of contents and publishers' blurbs, and say so in $3.
            is_the_work = field.indicators[1] != "2" and not punctuation.is_extra(field("3"))
            is_the_work &= field("y") != "Conference website"  # Zenodo
            named = identifiers.from_url(url)
            if is_the_work and values.is_pdf(url, field("q")):
                found.append(Link("pdf", url))
            elif is_the_work and not page and "/files/" not in url and (not named or field.indicators == "40"):
                page = url
            else:
                found.append(Link("other", url, _label(field)[:100] or _file_name(url)))
    return page, tuple(found)


def rights(entry: Entry, dialect: Dialect) -> tuple[Licence | None, bool | None]:
    statements = [(field("a") or field("f"), field("u")) for field in entry.all("540")]
    statements += ((value, "") for value in entry.values("542", "l"))
    statements += (("open access", "") for field in entry.all("506") if field.indicators[0] == "0")
    if dialect == "join2":  # where 915 also lists the indexes that cover the journal
        flags = (field for field in entry.all("915") if field("0").startswith("LIC:") or field("a") == "OpenAccess")
        statements += ((field("a"), field("u")) for field in flags)
    if any(values.labels_open_copy(field("y") or field("z")) for field in entry.all("856")):
        statements.append(("open access", ""))
    return values.rights(statements)


def _by_shape(value: str) -> Identifier | None:
    """A stock or music number may look like an arXiv number."""
    return identifiers.recognise(value) if value.startswith("10.") or not value[:1].isdigit() else None


def _label(field: Field) -> str:
    return field("y") or field("3") or ("" if re.match(r"md5:|[0-9a-f]{32}", field("z")) else field("z"))


def _file_name(url: str) -> str:
    return url.partition("?")[0].rpartition("/files/")[2] if "/files/" in url else ""

"""MODS, from catalogues, repositories and reference managers."""

import re
from collections.abc import Iterator

from bibsite import identifiers, limits, names, text
from bibsite.dates import Date
from bibsite.identifiers import Identifier
from bibsite.model import Grant, Link, Record, Relation, Unit
from bibsite.names import Credit
from bibsite.readers import values
from bibsite.readers.base import Remarks
from bibsite.readers.schemas import punctuation
from bibsite.readers.schemas.punctuation import phrase
from bibsite.readers.values import citation, kinds, roles
from bibsite.readers.values.days import Issued
from bibsite.readers.values.kinds import Kind
from bibsite.scanners.xml.element import MISSING, Element
from bibsite.text import Text, markup

_RELATIONS = {
    "host": "ispartof",
    "constituent": "haspart",
    "otherVersion": "isvariantformof",
    "otherFormat": "isvariantformof",
    "preceding": "continues",
    "succeeding": "iscontinuedby",
    "references": "references",
    "isReferencedBy": "isreferencedby",
    "reviewOf": "reviews",
}
# What a work is, by a word that describes its host.
_HOSTS = {
    "conference": "paper-conference",
    "newspaper": "article-newspaper",
    "magazine": "article-magazine",
    "journal": "article-journal",
    "periodical": "article-journal",
    "continuing": "article-journal",
    "book": "chapter",
    "collection": "chapter",
    "monograph": "chapter",
}
_UNIT_ROLES = ("department", "research group")

NAMES = "mods"


def recognises(element: Element) -> bool:
    return element.name == "mods"


def read(mods: Element, remarks: Remarks) -> Iterator[Record]:
    hosts = _related(mods, "host")
    host = next((found for found in hosts if _title(found)), hosts[0] if hosts else MISSING)
    kind = _kind(mods, host)
    series = next(iter(_related(mods, "series") + _related(host, "series") + _related(host, "host")), MISSING)
    original = next(iter(_related(mods, "original")), MISSING)
    credited = list(_credited(mods, "author"))
    people = roles.sort((credit, parts) for credit, parts in credited if parts[0] not in _UNIT_ROLES)
    host_editors = roles.sort(_credited(host, "editor")).editors
    meeting = next((name for name in mods.all("name") + host.all("name") if name.get("type") == "conference"), MISSING)
    parts = [*mods.all("part"), *host.all("part")]
    told = citation.locate(" ".join(written for part in parts for written in part.texts("text")))
    origins = _origins(mods) + _origins(host)
    numbers = [
        (found.get("type").lower(), found.text) for found in mods.all("identifier") if found.get("invalid") != "yes"
    ]
    standard = (*numbers, *((n.get("type").lower(), n.text) for n in host.all("identifier") + series.all("identifier")))
    url, links = _addresses(mods, numbers)
    licence, open_access = values.rights((found.text, found.get("href")) for found in mods.all("accessCondition"))
    university = next((credit.name.family for credit, parts in credited if "university" in parts), "")
    issued = _issued(origins, parts, remarks, told.date)
    yield Record(
        place=remarks.place,
        format="mods",
        key=dict(numbers).get("citekey") or mods["recordInfo/recordIdentifier"].text or mods.get("ID"),
        type=kind.type,
        genre=kind.genre,
        title=_title(mods),
        authors=people.authors,
        editors=people.editors or host_editors,
        translators=people.translators,
        contributors=people.contributors,
        issued=issued.date,
        status=issued.status,
        container_title=_host_title(host),
        container_short=next(
            (info["title"].plain for info in host.all("titleInfo") if info.get("type") == "abbreviated"), ""
        ),
        series=_host_title(series),
        series_number=series.first("titleInfo/partNumber", "part/detail/number").text,
        volume=_detail(parts, "volume") or told.volume,
        issue=_detail(parts, "issue", "number") or told.issue,
        pages=_pages(parts) or told.pages,
        article_number=_detail(parts, "artNo"),
        page_count=punctuation.page_count(mods["physicalDescription/extent"].text),
        chapter=_detail(parts, "chapter"),
        number=next((value for scheme, value in numbers if re.search("report|patent", scheme)), ""),
        edition=_first(origins, "edition"),
        publisher=university or _first(origins, "publisher", "agent/namePart"),
        publisher_place=_place(origins),
        event_title=punctuation.journal(meeting["namePart"].text),
        original_title=_title(original),
        original_date=_issued(_origins(original), [], Remarks(remarks.place)).date,
        abstract=mods.first("abstract").rich,
        keywords=values.keywords(*_keywords(mods), listed=True),
        language=mods.first("language/languageTerm", "language").text,
        identifiers=tuple(filter(None, (_identifier(scheme, value) for scheme, value in numbers))),
        isbns=tuple(value for scheme, value in standard if scheme.endswith(("isbn", "issn"))),
        relations=tuple(_relations(mods)),
        url=url,
        links=links,
        licence=licence,
        open_access=open_access,
        grants=(
            *(Grant(funder=credit.name.family) for credit, parts in credited if "funder" in parts),
            *(Grant(funder=note.plain) for note in mods.all("note") if note.get("type") in ("funding", "funder")),
        ),
        units=tuple(Unit(credit.name.family) for credit, parts in credited if parts[0] in _UNIT_ROLES),
        # Reference managers export their owner's notes as plain notes.
        private=tuple(("notes", note.text) for note in mods.all("note") if not note.get("type")),
    )


def _related(item: Element, relation: str) -> list[Element]:
    return [found for found in item.all("relatedItem") if found.get("type") == relation]


def _title(item: Element) -> Text:
    """A title with a type is abbreviated, translated, alternative or uniform."""
    infos = [info for info in item.all("titleInfo") if info.text]
    info = next((info for info in infos if not info.get("type")), infos[0] if infos else MISSING)
    article = info["nonSort"].text
    main = _bare(info["title"].markup or ("" if len(info.raw) else info.text))
    title = markup.parse(article + ("" if article.endswith(("'", "’", "-")) else " ") + main)
    title = text.with_subtitle(title, markup.parse(_bare(info["subTitle"].markup)))
    parts = () if item.get("type") == "series" else info.all("partNumber", "partName")
    return text.join(". ", title, *(part.rich for part in parts))


def _bare(title: str) -> str:
    return title.removesuffix(" ;").rstrip(" :/").replace(" : ", ": ")


def _host_title(item: Element) -> str:
    """DSpace puts it straight into the related item."""
    direct = (
        "" if len(item.raw) or identifiers.recognise(item.text) or identifiers.web_address(item.text) else item.plain
    )
    return _title(item).plain or direct


def _kind(mods: Element, host: Element) -> Kind:
    genres = [
        genre.text or genre.get("valueURI") for genre in mods.all("genre") if genre.get("authority") != "rdacontent"
    ]
    named = kinds.of(*genres)
    if named == Kind("paper-conference") and not host and "conference publication" in map(str.lower, genres):
        return Kind("book", "Proceedings")
    if named.type not in ("", "document") and not (host and named.type == "book"):
        return named
    if thesis := next((note for note in mods.all("note") if note.get("type") == "thesis"), None):
        return kinds.of(thesis.text) if kinds.of(thesis.text).type == "thesis" else Kind("thesis")
    if host:
        held_in = " ".join(host.texts("genre", "originInfo/issuance")).lower()
        for word, type_ in _HOSTS.items():
            if word in held_in:
                return Kind(type_)
        schemes = {found.get("type").lower() for found in host.all("identifier")}
        if "isbn" in schemes or "issn" in schemes or _detail([*mods.all("part"), *host.all("part")], "volume", "issue"):
            return Kind("chapter" if "isbn" in schemes else "article-journal")
    material = mods["typeOfResource"].text
    if material not in ("", "text"):
        return kinds.of(material.replace("cartographic", "map").replace("notated music", "musical score"))
    issuance = mods["originInfo/issuance"].text
    if "monograph" in issuance or any(found.get("type") == "isbn" for found in mods.all("identifier")):
        return Kind("book")
    return Kind("periodical") if issuance in ("serial", "continuing") else named


def _credited(item: Element, usual: str) -> Iterator[tuple[Credit, list[str]]]:
    people = [name for name in item.all("name") if name.get("type") != "conference"]
    limits.check_authors(len(people) // 2)
    notes = (note.text for note in item.all("note") if note.get("type") == "statement of responsibility")
    statement = text.squeeze(next(notes, ""))[:1000]
    for name in people:
        parts = roles.named(name.texts("role/roleTerm"))
        is_body = not {*_UNIT_ROLES, "university", "funder"}.isdisjoint(parts)
        for credit in (names.OTHERS,) if name["etal"] else _credits(name, is_body):
            told = ""
            if not parts and statement and name.get("usage") != "primary":  # from a catalogue
                told = roles.in_statement(credit.name.family, statement)
                told = told or ("contributor" if credit.name.organisation else "")
            yield credit, parts or [told or usual]


def _credits(name: Element, is_body: bool) -> tuple[Credit, ...]:
    parts: dict[str, list[str]] = {}
    for part in name.all("namePart"):
        parts.setdefault(part.get("type"), []).append(part.text)
    family, given, whole = (" ".join(parts.get(key, ())) for key in ("family", "given", ""))
    if is_body or name.get("type") == "corporate":
        body = ". ".join(map(punctuation.trimmed, parts.get("", ())))
        named: tuple[Credit, ...] = (names.organisation(body or family),)
    elif family or (given and whole):
        named = values.name_parts(family or whole, given)
    else:
        named = values.name_field(punctuation.name(whole or given or name["displayForm"].text))
    numbers = [f"{found.get('type')} {found.text}" for found in name.all("nameIdentifier", "description")]
    orcid = next((number for number in (*numbers, name.get("valueURI")) if "orcid" in number.lower()), "")
    return values.described(named, orcid, name.texts("affiliation"))


def _origins(item: Element) -> list[Element]:
    """Those that tell of publication come before those of printing or scanning."""
    return sorted(item.all("originInfo"), key=lambda origin: origin.get("eventType") not in ("", "publication"))


def _first(origins: list[Element], *paths: str) -> str:
    return next((phrase(found.text) for origin in origins if (found := origin.first(*paths))), "")


def _place(origins: list[Element]) -> str:
    terms = (term for origin in origins for term in origin.all("place/placeTerm") if term.get("type") != "code")
    return phrase(next(terms, MISSING).text)


def _issued(origins: list[Element], parts: list[Element], remarks: Remarks, cited: str = "") -> Issued:
    own, hosts = origins[:1], origins[1:]
    sources = (
        (own, "dateIssued"),
        (parts, "date"),
        (hosts, "dateIssued"),
        (origins, "copyrightDate"),
        (origins, "dateCreated"),
    )
    written = [found for elements, name in sources for element in elements for found in element.all(name)]
    starts = [found for found in written if found.get("point") != "end" and found.text]
    # The day of creation stands in for a date, but makes none more exact.
    starts = [found for found in starts if found.name != "dateCreated"] or starts
    date, status = values.issued(remarks, *(found.text for found in starts), cited)
    if date and starts and starts[0].get("qualifier") in ("approximate", "questionable"):
        date = Date(date.year, circa=True)
    return Issued(date, status)


def _detail(parts: list[Element], *types: str) -> str:
    details = (detail for part in parts for detail in part.all("detail") if detail.get("type") in types)
    return next(details, MISSING).first("number", "title").text


def _pages(parts: list[Element]) -> str:
    extents = (extent for part in parts for extent in part.all("extent"))
    ranges = (values.pages(extent["start"].text, extent["end"].text) or extent["list"].text for extent in extents)
    return next(filter(None, ranges), "") or _detail(parts, "page", "pages")


def _keywords(mods: Element) -> Iterator[str]:
    """The parts of a controlled subject make one heading. Free topics may be listed in one subject."""
    for subject in mods.all("subject"):
        if subject.get("authority") == "lcsh":
            yield " – ".join(phrase(part.text) for part in subject if part.name in ("topic", "geographic", "temporal"))
        else:
            yield from subject.plains("topic", "geographic")


def _identifier(scheme: str, value: str) -> Identifier | None:
    known = values.identifier(scheme, value)
    if known and known.scheme != "url":
        return known
    return identifiers.recognise(value) if known or not scheme else None


def _relations(mods: Element) -> Iterator[Relation]:
    for item in mods.all("relatedItem"):
        for found in item.all("identifier"):
            if relation := values.relation(_RELATIONS.get(item.get("type"), ""), found.get("type"), found.text):
                yield relation


def _addresses(mods: Element, numbers: list[tuple[str, str]]) -> tuple[str, tuple[Link, ...]]:
    """The record's own page, and its PDF files."""
    urls = sorted(mods.all("location/url"), key=lambda url: "primary" not in url.get("usage"))
    wanted = (
        url.text for url in urls if url.get("access") != "preview" and not punctuation.is_extra(url.get("displayLabel"))
    )
    return values.page_and_pdfs((*wanted, *(value for scheme, value in numbers if values.scheme(scheme) == "url")))

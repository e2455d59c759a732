"""Dublin Core: simple, qualified, and DSpace's forms of it. It is loose, so values are told by their shape."""

import re
from collections.abc import Iterator

from msgspec import structs

from bibsite import identifiers, limits
from bibsite.model import Record, Relation, Unit
from bibsite.names import Credit
from bibsite.readers import values
from bibsite.readers.base import Remarks
from bibsite.readers.schemas import fields, punctuation
from bibsite.readers.schemas.fields import Fields
from bibsite.readers.values import citation, kinds, roles
from bibsite.readers.values.kinds import Kind
from bibsite.scanners.xml.element import Element
from bibsite.text import markup

NAMES = "dc|qualifieddc|dublin_core|dim|Description"

# DSpace writes "element.qualifier", and the DCMI terms are mostly its qualifiers by themselves.
_MEANINGS = fields.meanings(
    title="title",
    subtitle="title.subtitle",
    type="type",
    degree="degree.level degree.name description.degree type.qualificationlevel",
    year="date.issued issued publicationdate date.published",
    loose_dates="date",
    other_dates="date.copyright datecopyrighted date.created created dateaccepted date.available available",
    abstract="description.abstract abstract",
    descriptions="description",
    keywords="subject",
    publisher="degree.grantor publisher",
    publisher_place="publisher.place",
    language="language language.iso",
    container_title="relation.journal relation.ispartofjournal source.journaltitle citation.title journal.title",
    series="relation.ispartofseries",
    volume="citation.volume identifier.volume description.volume source.volume volume",
    issue="citation.issue identifier.issue description.issue source.issue",
    pages="citation.startpage identifier.spage description.startpage source.beginpage format.pagerange",
    last_page="citation.endpage identifier.epage description.endpage source.endpage",
    event_title="citation.conferencename relation.conference",
    sources="relation.ispartof ispartof source",
    citations="bibliographiccitation identifier.citation",
    doi="identifier.doi relation.doi doi",
    pmid="identifier.pmid",
    arxiv="identifier.arxiv",
    loose_identifiers="identifier.uri identifier.url identifier identifier.other identifier.urn",
    standard_numbers="identifier.isbn identifier.issn identifier.eissn identifier.eisbn relation.issn relation.isbn",
    loose_relations="relation relation.uri relation.projectid",
    rights="rights rights.uri rights.license license accessrights rights.accessrights rights.accesslevel",
    sponsors="description.sponsorship contributor.funder",
    units="contributor.department degree.department",
)
_RELATIONS = """isversionof hasversion haspart references isreferencedby isreplacedby replaces isformatof hasformat
    issupplementto issupplementedby isbasedon requires isrequiredby""".split()
# What is read by its element whatever its qualifier, or says nothing that a bibliography shows.
_KNOWN = re.compile(
    r"""(?: creator | contributor | relation | coverage | spatial | temporal | audience | format
    | extent | medium | modified | date | description | provenance | identifier | rights | alternative | title ) \b""",
    re.X,
)
_PEOPLES_ROLES = ("author", "editor", "translator", "supervisor", "illustrator", "committee member", "reviewer")
_STANDARD_NUMBER = re.compile(r"(?:urn:)?[ep]?-?is[sb]n\b.*|\d{4}-\d{3}[\dX]|[\d-]{9,16}[\dX]", re.I)
_ALTERNATIVE = re.compile(r"info:eu-repo/semantics/altIdentifier/(\w+)/(.+)", re.I)
_NO_ABSTRACT = re.compile(
    r"(?:International|National) audience|Peer.reviewed|Comment: |Includes |Thesis\b|Submitted by"
    r"|Made available in DSpace|Approved for entry|Author Posting"
    r"|This is (?:the|an?) (?:author|accepted|final|pre-?print|post-?print)",
    re.I,
)
# Catalogues add the role to the name: "Voss, Ida [Verfasser]", "Voss, Ida, 1950- editor."
_ROLE = re.compile(r" ?\[([^\[\]]+)\]$|[ ,]+((?:joint )?(?:author|editor|translator|illustrator|compiler))\.?$")
_PERSONAL = re.compile(r"(?:[^\s,;()\d]+ ?){1,3}, ?[^,;\d]{1,40}(?:, [\d-]+\.?)?|(?:[A-Z][^\s,;()\d]* ?){2,3}")


def recognises(element: Element) -> bool:
    if element.name in ("dublin_core", "dim") or _is_xoai(element):
        return True
    titles = element.all("title") or element.all("creator")
    in_namespace = any(re.search(r"purl\.org/dc/|urn:dc", title.raw.tag) for title in titles)
    return in_namespace or (bool(titles) and element.name.endswith("dc"))


def read(element: Element, remarks: Remarks) -> Iterator[Record]:
    named = [(name, value) for name, value in _values(element) if value.text]
    pairs = [_pair(name, value) for name, value in named]
    found = fields.sort([pair for pair in pairs if pair[0] in _MEANINGS], _MEANINGS)
    found.kind = _kind(found)
    found.credits = roles.sort(_credited(named)).by_role()
    found.put("title", found.first("title").removesuffix(" /").replace(" : ", ": "))
    # HAL names itself first. Others give their address.
    publishers = (name for name in found.all("publisher") if name not in ("HAL CCSD", "CCSD"))
    found.put("publisher", *(name.rstrip(" ,") for name in publishers if not identifiers.web_address(name)))
    found.put("keywords", *(word for word in found.all("keywords") if not word.startswith("info:")))
    _date(found)
    _abstract(found)
    _identify(found, element.get("about"))
    _locate(found)
    _relate(found, pairs)
    licence, open_access = values.rights((statement, "") for statement in found.all("rights"))
    record = fields.convert(found, remarks, "dc")
    unread = tuple(name for name in dict(pairs) if not (name in _MEANINGS or name in _RELATIONS or _KNOWN.match(name)))
    units = tuple(Unit(markup.plain(name)) for name in found.all("units"))
    yield structs.replace(record, licence=licence, open_access=open_access, units=units, unread=unread)


def _pair(name: str, value: Element) -> tuple[str, str]:
    """The qualifier of a subject or a type only names its vocabulary. Line ends mean something only in prose."""
    is_prose = name in ("description", "description.abstract", "abstract")
    written = value.markup if is_prose else " ".join(value.markup.split())
    return re.sub(r"^(subject|type)\.(?!qualif).*", r"\1", name), written


def _is_xoai(element: Element) -> bool:
    return element.name == "metadata" and any(schema.get("name") == "dc" for schema in element.all("element"))


def _values(record: Element) -> Iterator[tuple[str, Element]]:
    """Each value under its qualified name, in lower case and without the schema."""
    for child in record:
        if child.name in ("field", "dcvalue"):
            yield f"{child.get('element')}.{child.get('qualifier')}".lower().removesuffix(".none").strip("."), child
        elif child.name == "element":
            yield from _xoai_values(child, ())
        elif child.name == "degree" and len(child.raw):  # ETD-MS
            yield from ((f"degree.{part.name}", part) for part in child)
        else:  # RDF lists several values in one element
            yield from ((child.name.lower(), value) for value in child.all("Seq/li", "Bag/li", "Alt/li") or [child])


def _xoai_values(element: Element, path: tuple[str, ...]) -> Iterator[tuple[str, Element]]:
    """DSpace's own form nests the schema, the element, any qualifier, and the language."""
    for child in element:
        if child.name == "element":
            yield from _xoai_values(child, (*path, element.get("name")))
        elif child.get("name") == "value":
            yield ".".join(path[1:]).lower(), child


def _kind(found: Fields) -> Kind:
    kind = kinds.of(*found.all("type"))
    if kind == Kind("thesis") and (degree := kinds.of(*found.all("degree"))).type == "thesis":
        return degree
    if not kind.type and found.first("loose_identifiers").startswith(("http://arxiv.org/", "https://arxiv.org/")):
        return Kind("article")
    return Kind("dataset") if not kind.type and "corpus" in found.all("type") else kind


def _credited(named: list[tuple[str, Element]]) -> Iterator[tuple[Credit, list[str]]]:
    people = [(name, value) for name, value in named if name.startswith(("creator", "contributor"))]
    limits.check_authors(len(people) // 2)
    # DSpace sites that fill in both give every author twice.
    authors = {value.text for name, value in people if name == "contributor.author"}
    for name, value in people:
        element, _, qualifier = name.partition(".")
        written = " ".join((value["name"].text or value.text).split()).replace(" ,", ",")
        stated = _ROLE.search(written[-100:])
        written = punctuation.name(written.removesuffix(stated[0]) if stated else written)
        parts = roles.named([value.get("role") or (stated[1] or stated[2] if stated else qualifier)])
        if name in _MEANINGS or (element == "creator" and value.text in authors):
            continue
        if qualifier and parts[0] not in _PEOPLES_ROLES:  # such as "orcid" or "affiliation"
            continue
        # A contributor with no role is as often a laboratory or a grant as a person.
        if element == "contributor" and not parts and not _PERSONAL.fullmatch(written[:100]):
            continue
        orcid = next(filter(identifiers.orcid, map(value.get, ("id", "orcid_id", "authority"))), "")
        for credit in values.described(values.name_field(written), orcid, value.texts("affiliation")):
            yield credit, parts or ["author" if element == "creator" else "contributor"]


def _date(found: Fields) -> None:
    """Repositories also list the moment of deposit, with its time of day, and the end of an embargo."""
    loose = sorted(
        (date for date in found.all("loose_dates") if "embargo" not in date.lower()), key=lambda date: ":" in date
    )
    found.put("year", *(found.all("year") or loose or found.all("other_dates"))[:1])


def _abstract(found: Fields) -> None:
    """Descriptions also hold remarks, which are short."""
    descriptions = [written for written in found.all("descriptions") if not _NO_ABSTRACT.match(written)]
    found.add("abstract", *sorted(descriptions, key=lambda written: len(written) < 150))


def _identify(found: Fields, about: str) -> None:
    for written in filter(None, (*found.all("loose_identifiers"), about)):
        if written.startswith(("/pubmed/", "/pmc/")):  # PubMed Central leaves out its host
            written = f"https://www.ncbi.nlm.nih.gov{written}"
        if _STANDARD_NUMBER.fullmatch(written):
            found.add("standard_numbers", written)
        elif identifiers.web_address(written) and values.is_pdf(written):
            found.add("pdf", written)
        elif identifiers.recognise(written):
            found.add("identifier", written)
        elif identifiers.web_address(written) and not found.first("url") and "/api/" not in written:
            found.add("url", written)
        elif written.count(" ") > 2 and not identifiers.web_address(written):
            found.add("citations", written)


def _locate(found: Fields) -> None:
    """The source is a journal's name, its ISSN, or a line such as "Pond Letters; Vol. 7 No. 2 (2020); 3-9"."""
    lines = []
    for source in found.all("sources"):
        written = source.partition(" ; http")[0].rstrip(" ,")  # BASE joins a record's sources
        if _STANDARD_NUMBER.fullmatch(written):
            found.add("standard_numbers", written)
        elif not (identifiers.web_address(written) or identifiers.recognise(written)):
            lines.append(written)
    places = [citation.locate(line) for line in lines]
    if not found.kind.type and any(told.volume for told in places):
        found.kind = Kind("article-journal")
    if found.kind.type in kinds.HELD:
        for line, told in zip(lines, places, strict=True):
            found.add("container_title", told.title if told.volume or told.pages else line)
        for told in (*places, *(_cited(line, found) for line in found.all("citations"))):
            found.add("container_title", told.title if told.volume else "")
            for meaning, value in (("volume", told.volume), ("issue", told.issue), ("pages", told.pages)):
                found.add(meaning, value)
    series, _, number = found.first("series").partition(";")
    found.put("series", series)
    found.put("series_number", number.strip())


def _cited(line: str, found: Fields) -> citation.Location:
    """A citation names the journal after the work's title, or first when it has neither title nor authors."""
    line = re.sub(r"\bIS[SB]N\b.*", "", markup.plain(line[:2000]))
    words = re.escape(markup.plain(found.first("title"))[:500].rstrip(".?!"))
    title = re.search(rf"(?<!\w){words}[.,?!\"'”’]", line, re.I)
    told = citation.locate(line[title.end() :].lstrip(" .,\"'”’") if title else line)
    has_authors = any(credit.name.family in told.title for credit in found.credits["authors"][:1])
    return told._replace(title="") if has_authors or not (title or found.credits["authors"]) else told


def _relate(found: Fields, pairs: list[tuple[str, str]]) -> None:
    """A plain relation may be anything, so its DOI is the work's own only when OpenAIRE's label says so."""
    for written in found.all("loose_relations"):
        if alternative := _ALTERNATIVE.fullmatch(written):
            scheme, value = alternative[1].lower(), alternative[2]
            found.add("standard_numbers" if scheme.endswith(("issn", "isbn")) else "identifier", f"{scheme}:{value}")
        elif grant := values.eu_grant(written):
            found.grants.append(grant)
    found.grants += [values.grant(sponsor) for sponsor in found.all("sponsors") if len(sponsor) < 200]
    for name, written in pairs:
        kind = name.removeprefix("relation.")
        if kind in _RELATIONS and (target := identifiers.recognise(written)):
            # DSpace means the published paper by this, and DataCite the umbrella over all versions.
            found.relations.append(Relation("isvariantformof" if kind == "isversionof" else kind, target))

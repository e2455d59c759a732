"""What the attributes of a DOI mean, in DataCite's XML and JSON alike."""

import re
from collections.abc import Iterable, Iterator

from bibsite import dates, identifiers, limits, names, text
from bibsite.dates import Date
from bibsite.model import Grant, Record
from bibsite.names import Credit
from bibsite.problems import Place
from bibsite.readers import values
from bibsite.readers.syntax.tree import NOTHING, Node
from bibsite.readers.values import kinds, roles
from bibsite.readers.values.kinds import Kind
from bibsite.text import Text

# Relations to the journal, book or series that holds the work.
HOST_RELATIONS = ("ispublishedin", "ispartof")

_PAGE_COUNT = re.compile(r"(\d+) ?(?:pages|pp?\b|seiten)", re.I)
# The form that the schema recommends for `SeriesInformation`: "Pond Letters, 7(2), 3-9".
_SERIES = re.compile(r"(.+?), (\d+)(?: ?\(([^()]+)\))?(?:, (\w+(?: ?[-–] ?\w+)?))?")
_PAPERS = (*kinds.HELD, "article", "book", "report", "thesis")
_INVERTED_NAME = re.compile(r"(?:[a-z]+ )*[^\s,]+, [^,]{1,40}")


def record(node: Node, place: Place, format: str = "datacite") -> Record:
    """From the attributes of a DOI, as DataCite's JSON names them."""
    work_kind = kinds.of_resource_type(node["types"]["resourceTypeGeneral"].text, node["types"]["resourceType"].text)
    host = _host(node, work_kind)
    in_series = work_kind.type in ("book", "report", "thesis")
    numbers = list(_numbers(node, host))
    limits.check_authors(sum(1 for _ in node["creators"]))
    subjects = (subject["subject"].plain or subject.plain for subject in node["subjects"])
    helpers = [(roles.of_contributor_type(helper["contributorType"].text), helper) for helper in node["contributors"]]
    authors = tuple(map(_person, node["creators"]))
    authors_names = {credit.name for credit in authors}
    others = (_person(helper, part) for part, helper in helpers if part not in ("editor", "translator", "funder"))
    licence, open_access = values.rights(
        (found.first("rights", "rightsIdentifier").text or found.text, found.first("rightsUri", "rightsURI").text)
        for found in node["rightsList"]
    )
    doi = _doi(node, work_kind)
    further = filter(None, (values.identifier(scheme, value) for scheme, value in numbers))
    own = [
        values.identifier("doi", doi),
        *(found for found in further if found.scheme != "url" and not _is_doi(found.value)),
    ]
    address = node["url"].text or next((value for scheme, value in numbers if values.term(scheme) == "url"), "")
    return Record(
        place=place,
        format=format,
        key=doi or next((found.value for found in own if found), ""),
        type=work_kind.type,
        genre=work_kind.genre,
        title=_title(node["titles"]),
        authors=authors,
        editors=tuple(_person(helper) for part, helper in (*helpers, *_host_editors(host)) if part == "editor"),
        translators=tuple(_person(helper) for part, helper in helpers if part == "translator"),
        # Dataverse names the authors again, as those to contact.
        contributors=tuple(credit for credit in others if credit.name not in authors_names),
        issued=issued(node["publicationYear"].text, ((d["dateType"].text, d["date"].text) for d in node["dates"])),
        container_title="" if in_series else _host_title(host),
        series=_host_title(host) if in_series else "",
        series_number=host.first("volume", "number").text if in_series else "",
        volume="" if in_series else host["volume"].text,
        issue=host["issue"].text,
        pages="-".join(filter(None, (host["firstPage"].text, host["lastPage"].text))),
        page_count=next((found[1] for size in node["sizes"].texts if (found := _PAGE_COUNT.match(size))), ""),
        chapter=host["number"].text if values.term(host["numberType"].text) == "chapter" else "",
        edition=host["edition"].text,
        version=values.available(node["version"].text),
        publisher=values.available(node["publisher"].plain),
        abstract=_abstract(node["descriptions"]),
        # DataCite adds the fields of science by itself.
        keywords=tuple(subject for subject in subjects if not subject.startswith("FOS: ")),
        language=node["language"].text,
        identifiers=tuple(filter(None, own)),
        isbns=tuple(value for scheme, value in numbers if values.term(scheme) == "isbn"),
        issns=tuple(value for scheme, value in numbers if values.term(scheme).endswith("issn")),
        relations=tuple(filter(None, (values.relation(*related) for related in _related(node)))),
        url=address,
        licence=licence,
        open_access=open_access,
        grants=(
            *map(_grant, node["fundingReferences"]),
            *(_funder(helper) for part, helper in helpers if part == "funder"),
        ),
    )


def issued(year: str, written: Iterable[tuple[str, str]]) -> Date | None:
    """From `publicationYear` and the (`dateType`, date) pairs. A date only ever makes that year more exact."""
    stated = dates.parse(year)
    found = {values.term(date_type): dates.parse(value) for date_type, value in reversed(list(written))}
    candidates = filter(None, (found.get("issued"), found.get("available"), None if stated else found.get("created")))
    return next((date for date in candidates if not stated or date.year == stated.year), stated)


def _doi(node: Node, work_kind: Kind) -> str:
    """An alternate DOI is a repository's way to give a paper's own. Beside data or software, it is their paper's."""
    listed = [*node["identifiers"], *(node["alternateIdentifiers"] if work_kind.type in _PAPERS else ())]
    others = (found.first("identifier", "alternateIdentifier").text for found in listed)
    main = node["doi"].text or (node["id"].text if identifiers.parse("doi", node["id"].text) else "")
    return main or next(filter(_is_doi, others), "")


def _is_doi(written: str) -> bool:
    found = identifiers.recognise(written)
    return bool(found and found.scheme == "doi")


def _title(titles: Node) -> Text:
    """A title with a type is not the main one, and a subtitle belongs to the title in its language."""
    given = [title for title in titles if values.available(title["title"].text or title.text)]
    main = next((title for title in given if not title["titleType"]), given[0] if given else NOTHING)
    subtitles = (
        title["title"].rich
        for title in given
        if values.term(title["titleType"].text) == "subtitle" and title is not main
        if title["lang"].text == main["lang"].text or not (title["lang"] and main["lang"])
    )
    return text.with_subtitle(main["title"].rich or main.rich, next(subtitles, text.NO_TEXT))


def _abstract(descriptions: Node) -> Text:
    typed = [(values.term(found["descriptionType"].text), found["description"] or found) for found in descriptions]
    for wanted in ("abstract", "", "other"):
        if found := next((found for kind, found in typed if kind == wanted and values.available(found.text)), None):
            return found.rich
    return text.NO_TEXT


def _person(node: Node, part: str = "") -> Credit:
    name = node.first("name", "creatorName", "contributorName").text or node.text
    ids = [
        (values.term(found["nameIdentifierScheme"].text), found["nameIdentifier"].text or found.text)
        for found in node["nameIdentifiers"]
    ]
    orcid = next((value for scheme, value in ids if scheme == "orcid" or "orcid.org" in value), "")
    affiliations = node.first("affiliation", "affiliations").texts
    # Dataverse guesses the type from the name, and takes many people for organisations.
    is_person = (orcid or affiliations or part == "contact person") and _INVERTED_NAME.fullmatch(name[:200])
    return names.detailed(
        values.deposited_name(
            name, "" if is_person else node["nameType"].text, node["familyName"].text, node["givenName"].text
        ),
        orcid=orcid,
        ids=(f"gnd:{value.rpartition('/')[2]}" for scheme, value in ids if scheme == "gnd" and value),
        affiliations=map(values.available, affiliations),
        role=part,
    )


def _host(node: Node, work_kind: Kind) -> Node:
    """The journal, book or series: a related item since kernel 4.4, and a line of text before."""
    for wanted in HOST_RELATIONS:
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
                return Node(dict(zip(("title", "volume", "issue", "firstPage"), parts.groups(), strict=True)))
            return Node({"title": line.partition(", ")[0] if work_kind.type in kinds.HELD else line})
    return NOTHING


def _host_title(host: Node) -> str:
    return _title(host["titles"]).plain or host["title"].plain


def _host_editors(host: Node) -> Iterator[tuple[str, Node]]:
    return ((roles.of_contributor_type(helper["contributorType"].text), helper) for helper in host["contributors"])


def _numbers(node: Node, host: Node) -> Iterator[tuple[str, str]]:
    """The work's own identifiers with their types, and the ISBN or ISSN of what holds it."""
    for found in (*node["identifiers"], *node["alternateIdentifiers"]):
        scheme = found.first("identifierType", "alternateIdentifierType").text
        yield scheme, found.first("identifier", "alternateIdentifier").text
    of_hosts = [(scheme, value) for kind, scheme, value in _related(node) if values.term(kind) in HOST_RELATIONS]
    for scheme, value in (*of_hosts, (host["identifierType"].text, host["identifier"].text)):
        if values.term(scheme).endswith(("isbn", "issn")):
            yield scheme, value


def _related(node: Node) -> Iterator[tuple[str, str, str]]:
    for found in node["relatedIdentifiers"]:
        yield found["relationType"].text, found["relatedIdentifierType"].text, found["relatedIdentifier"].text
    for item in node["relatedItems"]:
        found = item["relatedItemIdentifier"]
        yield item["relationType"].text, found["relatedItemIdentifierType"].text, found["relatedItemIdentifier"].text


def _grant(node: Node) -> Grant:
    number, uri = values.available(node["awardNumber"].text), node.first("awardUri", "awardURI").text
    return Grant(node["awardTitle"].plain, values.available(node["funderName"].plain), number, uri)


def _funder(node: Node) -> Grant:
    """Before kernel 4 a funder was a contributor, whose identifier might name the grant."""
    grant = next(
        filter(None, (values.eu_grant(found["nameIdentifier"].text) for found in node["nameIdentifiers"])), Grant()
    )
    return Grant(grant.name, node["name"].plain or grant.funder, grant.number)

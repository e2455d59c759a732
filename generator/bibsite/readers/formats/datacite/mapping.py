"""DataCite: one mapping for its XML and JSON, and the vocabulary that many repositories borrow."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from bibsite import dates, identifiers, limits, names, text
from bibsite.dates import Date
from bibsite.identifiers import Identifier
from bibsite.model import Grant, Licence, Record, Relation
from bibsite.names import Credit
from bibsite.problems import Place
from bibsite.readers.syntax.tree import NOTHING, Node
from bibsite.readers.values import kinds
from bibsite.readers.values.kinds import Kind
from bibsite.text import Text, markup

# By `resourceTypeGeneral`. "Text" and "Other" say nothing.
KINDS = {
    "audiovisual": Kind("motion_picture", ""),
    "award": Kind("document", "Award"),
    "book": Kind("book", ""),
    "bookchapter": Kind("chapter", ""),
    "collection": Kind("collection", ""),
    "computationalnotebook": Kind("software", "Computational notebook"),
    "conferencepaper": Kind("paper-conference", ""),
    "conferenceproceeding": Kind("book", "Proceedings"),
    "datapaper": Kind("article-journal", "Data paper"),
    "dataset": Kind("dataset", ""),
    "dissertation": Kind("thesis", ""),
    "event": Kind("event", ""),
    "film": Kind("motion_picture", ""),
    "image": Kind("graphic", ""),
    "instrument": Kind("document", "Instrument"),
    "interactiveresource": Kind("webpage", ""),
    "journal": Kind("periodical", ""),
    "journalarticle": Kind("article-journal", ""),
    "model": Kind("document", "Model"),
    "outputmanagementplan": Kind("report", "Data management plan"),
    "peerreview": Kind("review", "Peer review"),
    "physicalobject": Kind("document", "Physical object"),
    "poster": Kind("speech", "Poster"),
    "preprint": Kind("article", ""),
    "presentation": Kind("speech", "Presentation"),
    "project": Kind("document", "Project"),
    "report": Kind("report", ""),
    "service": Kind("document", "Service"),
    "software": Kind("software", ""),
    "sound": Kind("song", ""),
    "standard": Kind("standard", ""),
    "studyregistration": Kind("document", "Study registration"),
    "workflow": Kind("software", "Workflow"),
}
# The scheme of an `Identifier`, by `identifierType`.
SCHEMES = {
    "arxiv": "arxiv",
    "doi": "doi",
    "handle": "handle",
    "hdl": "handle",
    "isi": "wos",
    "oai": "oai",
    "openalex": "openalex",
    "pmc": "pmcid",
    "pmcid": "pmcid",
    "pmid": "pmid",
    "pubmed": "pmid",
    "purl": "url",
    "uri": "url",
    "url": "url",
    "urn": "urn",
    "w3id": "url",
    "wos": "wos",
}
# Relations to the journal, book or series that holds the work.
HOST_RELATIONS = ("ispublishedin", "ispartof")

_ACCESS = re.compile(
    r"(open|closed|restricted|embargoed|metadata[ -]?only)[ _-]?access|^(open|closed|restricted)$", re.I
)
_COAR_ACCESS = {"c_abf2": True, "c_f1cf": False, "c_16ec": False, "c_14cb": False}
_LICENCE = re.compile(
    r"licen[cs]e|lizenz|creative ?commons|public ?domain|\bcc[ -]?(0|by|zero)|\b(mit|bsd|l?gpl)\b", re.I
)
_LICENCE_ADDRESS = re.compile(r"https?://[^\s<>\"]*[^\s<>\".,;)]")
_NOT_AVAILABLE = re.compile(r"\(?:(?:un(?:ac|al|ap|as|av|kn)|none|null|tba)\)?(?: .*)?")
_PAGE_COUNT = re.compile(r"(\d+) ?(?:pages|pp?\b|seiten)", re.I)
_EU_GRANT = re.compile(r"info:eu-repo/grantAgreement/([^/]*)/[^/]*/([^/]+)(?:/[^/]*/([^/]*)(?:/([^/]*))?)?", re.I)
# The form that the schema recommends for `SeriesInformation`: "Pond Letters, 7(2), 3-9".
_SERIES = re.compile(r"(.+?), (\d+)(?: ?\(([^()]+)\))?(?:, (\w+(?: ?[-–] ?\w+)?))?")
# The kinds of work that a journal or a book holds.
HELD_TYPES = ("article-journal", "article-magazine", "article-newspaper", "chapter", "paper-conference")
_PAPERS = (*HELD_TYPES, "article", "book", "report", "thesis")
_INVERTED_NAME = re.compile(r"(?:[a-z]+ )*[^\s,]+, [^,]{1,40}")


def record(node: Node, place: Place, format: str = "datacite") -> Record:
    """From the attributes of a DOI, as DataCite's JSON names them."""
    work_kind = kind(node["types"]["resourceTypeGeneral"].text, node["types"]["resourceType"].text)
    host = _host(node, work_kind)
    in_series = work_kind.type in ("book", "report", "thesis")
    numbers = list(_numbers(node, host))
    limits.check_authors(sum(1 for _ in node["creators"]))
    subjects = (subject["subject"].plain or subject.plain for subject in node["subjects"])
    helpers = [(role(helper["contributorType"].text), helper) for helper in node["contributors"]]
    authors = tuple(map(_person, node["creators"]))
    authors_names = {credit.name for credit in authors}
    others = (_person(helper, part) for part, helper in helpers if part not in ("editor", "translator", "funder"))
    licence, open_access = rights(
        (found.first("rights", "rightsIdentifier").text or found.text, found.first("rightsUri", "rightsURI").text)
        for found in node["rightsList"]
    )
    doi = _doi(node, work_kind)
    further = filter(None, (identifier(scheme, value) for scheme, value in numbers))
    own = [identifier("doi", doi), *(found for found in further if found.scheme != "url" and not _is_doi(found.value))]
    address = node["url"].text or next((value for scheme, value in numbers if word(scheme) == "url"), "")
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
        chapter=host["number"].text if word(host["numberType"].text) == "chapter" else "",
        edition=host["edition"].text,
        version=available(node["version"].text),
        publisher=available(node["publisher"].plain),
        abstract=_abstract(node["descriptions"]),
        # DataCite adds the fields of science by itself.
        keywords=tuple(subject for subject in subjects if not subject.startswith("FOS: ")),
        language=node["language"].text,
        identifiers=tuple(filter(None, own)),
        isbns=tuple(value for scheme, value in numbers if word(scheme) == "isbn"),
        issns=tuple(value for scheme, value in numbers if word(scheme).endswith("issn")),
        relations=tuple(filter(None, (relation(*related) for related in _related(node)))),
        url=address,
        licence=licence,
        open_access=open_access,
        grants=(
            *map(_grant, node["fundingReferences"]),
            *(_funder(helper) for part, helper in helpers if part == "funder"),
        ),
    )


def word(written: str) -> str:
    """A term as the tables spell it: "IsVersionOf", "is version of" and "is_version_of" are "isversionof"."""
    return re.sub("[^a-z0-9]", "", written.lower())


def available(written: str) -> str:
    """Nothing, in place of a code for an unknown value such as "(:unav)"."""
    return "" if _NOT_AVAILABLE.fullmatch(written) else written


def kind(general: str, specific: str = "") -> Kind:
    """From `resourceTypeGeneral`, and from the free text beside it where that says more."""
    broad, narrow = KINDS.get(word(general)), kinds.of(specific)
    # Before kernel 4.4 there was no general type for a poster or a talk, so depositors chose the nearest.
    talk = narrow.type == "speech" and word(general) in ("audiovisual", "conferencepaper", "event", "image")
    if not broad or talk or (narrow.type == broad.type and narrow.genre):
        return narrow
    return broad


def identifier(scheme: str, value: str) -> Identifier | None:
    """An identifier of a type that bibsite knows, as written."""
    known = SCHEMES.get(word(scheme))
    return Identifier(known, value) if known and value else None


def relation(kind: str, scheme: str, value: str) -> Relation | None:
    target = identifier(scheme, value) or identifiers.recognise(value)
    return Relation(word(kind), target) if kind and target else None


def credit(name: str, name_type: str = "", family: str = "", given: str = "") -> Credit:
    """A creator or contributor. Depositors often fill in one name part only, or the whole name as a part."""
    name, family, given = available(name), available(family), available(given)
    if word(name_type).startswith("organi"):
        return names.organisation(name or family)
    if family and not given and name != family and name.endswith(f" {family}") and "," not in name:
        given = name.removesuffix(family)
    return names.of(family, given) if family and (given or not name) else names.parse(name or given)


def role(contributor_type: str) -> str:
    """ "ContactPerson" is "contact person"."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", contributor_type).lower()
    return "contributor" if spaced in ("", "other") else spaced


def issued(year: str, written: Iterable[tuple[str, str]]) -> Date | None:
    """From `publicationYear` and the (`dateType`, date) pairs. A date only ever makes that year more exact."""
    stated = dates.parse(year)
    found = {word(date_type): dates.parse(value) for date_type, value in reversed(list(written))}
    candidates = filter(None, (found.get("issued"), found.get("available"), None if stated else found.get("created")))
    return next((date for date in candidates if not stated or date.year == stated.year), stated)


def rights(statements: Iterable[tuple[str, str]]) -> tuple[Licence | None, bool | None]:
    """The licence, and whether the work is open access, from (text, URI) pairs that speak of either."""
    name = url = ""
    is_open: bool | None = None
    for written, uri in statements:
        written = markup.plain(written)
        inside = _LICENCE_ADDRESS.search(written)
        address = identifiers.web_address(uri) or (inside[0] if inside else "")
        access = _access(uri) if _access(uri) is not None else _access(written)
        if access is not None and not _LICENCE.search(f"{written} {uri}"):
            is_open = access if is_open is None else is_open
        elif identifiers.web_address(uri) or _LICENCE.search(written):
            if address and url and address != url:
                continue
            url = url or address
            name = name or (written if written != address and len(written) <= 150 else "")
    if is_open is None and "creativecommons.org" in url:
        is_open = True
    return Licence(name, url) if name or url else None, is_open


def eu_grant(written: str) -> Grant | None:
    """From OpenAIRE's "info:eu-repo/grantAgreement/funder/programme/number/jurisdiction/name/acronym"."""
    found = _EU_GRANT.match(written.strip())
    return Grant(unquote(found[3] or found[4] or ""), found[1], unquote(found[2])) if found else None


def _doi(node: Node, work_kind: Kind) -> str:
    """An alternate DOI is a repository's way to give a paper's own. Beside data or software, it is their paper's."""
    listed = [*node["identifiers"], *(node["alternateIdentifiers"] if work_kind.type in _PAPERS else ())]
    others = (found.first("identifier", "alternateIdentifier").text for found in listed)
    main = node["doi"].text or (node["id"].text if identifiers.parse("doi", node["id"].text) else "")
    return main or next(filter(_is_doi, others), "")


def _is_doi(written: str) -> bool:
    found = identifiers.recognise(written)
    return bool(found and found.scheme == "doi")


def _access(written: str) -> bool | None:
    if found := _ACCESS.search(written if len(written) <= 80 else ""):
        return found[0].lower().startswith("open")
    return _COAR_ACCESS.get(written.rpartition("/")[2])


def _title(titles: Node) -> Text:
    """A title with a type is not the main one, and a subtitle belongs to the title in its language."""
    given = [title for title in titles if available(title["title"].text or title.text)]
    main = next((title for title in given if not title["titleType"]), given[0] if given else NOTHING)
    subtitles = (
        title["title"].rich
        for title in given
        if word(title["titleType"].text) == "subtitle" and title is not main
        if title["lang"].text == main["lang"].text or not (title["lang"] and main["lang"])
    )
    return text.with_subtitle(main["title"].rich or main.rich, next(subtitles, text.NO_TEXT))


def _abstract(descriptions: Node) -> Text:
    typed = [(word(found["descriptionType"].text), found["description"] or found) for found in descriptions]
    for wanted in ("abstract", "", "other"):
        if found := next((found for kind, found in typed if kind == wanted and available(found.text)), None):
            return found.rich
    return text.NO_TEXT


def _person(node: Node, part: str = "") -> Credit:
    name = node.first("name", "creatorName", "contributorName").text or node.text
    ids = [
        (word(found["nameIdentifierScheme"].text), found["nameIdentifier"].text or found.text)
        for found in node["nameIdentifiers"]
    ]
    orcid = next((value for scheme, value in ids if scheme == "orcid" or "orcid.org" in value), "")
    affiliations = node.first("affiliation", "affiliations").texts
    # Dataverse guesses the type from the name, and takes many people for organisations.
    is_person = (orcid or affiliations or part == "contact person") and _INVERTED_NAME.fullmatch(name[:200])
    return names.detailed(
        credit(name, "" if is_person else node["nameType"].text, node["familyName"].text, node["givenName"].text),
        orcid=orcid,
        ids=(f"gnd:{value.rpartition('/')[2]}" for scheme, value in ids if scheme == "gnd" and value),
        affiliations=map(available, affiliations),
        role=part,
    )


def _host(node: Node, work_kind: Kind) -> Node:
    """The journal, book or series: a related item since kernel 4.4, and a line of text before."""
    for wanted in HOST_RELATIONS:
        for item in node["relatedItems"]:
            if word(item["relationType"].text) == wanted and (item["titles"] or item["volume"]):
                return item
    # The API makes up a container for a data set too, and names the repository in it.
    if node["container"]["title"] and word(node["container"]["type"].text) != "datarepository":
        return node["container"]
    for found in node["descriptions"]:
        if word(found["descriptionType"].text) == "seriesinformation":
            line = found["description"].plain[:500]
            if parts := _SERIES.fullmatch(line):
                return Node(dict(zip(("title", "volume", "issue", "firstPage"), parts.groups(), strict=True)))
            return Node({"title": line.partition(", ")[0] if work_kind.type in HELD_TYPES else line})
    return NOTHING


def _host_title(host: Node) -> str:
    return _title(host["titles"]).plain or host["title"].plain


def _host_editors(host: Node) -> Iterator[tuple[str, Node]]:
    return ((role(helper["contributorType"].text), helper) for helper in host["contributors"])


def _numbers(node: Node, host: Node) -> Iterator[tuple[str, str]]:
    """The work's own identifiers with their types, and the ISBN or ISSN of what holds it."""
    for found in (*node["identifiers"], *node["alternateIdentifiers"]):
        scheme = found.first("identifierType", "alternateIdentifierType").text
        yield scheme, found.first("identifier", "alternateIdentifier").text
    of_hosts = [(scheme, value) for kind, scheme, value in _related(node) if word(kind) in HOST_RELATIONS]
    for scheme, value in (*of_hosts, (host["identifierType"].text, host["identifier"].text)):
        if word(scheme).endswith(("isbn", "issn")):
            yield scheme, value


def _related(node: Node) -> Iterator[tuple[str, str, str]]:
    for found in node["relatedIdentifiers"]:
        yield found["relationType"].text, found["relatedIdentifierType"].text, found["relatedIdentifier"].text
    for item in node["relatedItems"]:
        found = item["relatedItemIdentifier"]
        yield item["relationType"].text, found["relatedItemIdentifierType"].text, found["relatedItemIdentifier"].text


def _grant(node: Node) -> Grant:
    number, uri = available(node["awardNumber"].text), node.first("awardUri", "awardURI").text
    return Grant(node["awardTitle"].plain, available(node["funderName"].plain), number, uri)


def _funder(node: Node) -> Grant:
    """Before kernel 4 a funder was a contributor, whose identifier might name the grant."""
    grant = next(filter(None, (eu_grant(found["nameIdentifier"].text) for found in node["nameIdentifiers"])), Grant())
    return Grant(grant.name, node["name"].plain or grant.funder, grant.number)

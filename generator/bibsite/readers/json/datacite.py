"""DataCite's JSON: a DOI's attributes, from its API or from doi.org."""

from collections.abc import Iterator
from typing import Any

from bibsite import names, text
from bibsite.identifiers import Identifier
from bibsite.model import Grant, Link, Record
from bibsite.names import Credit
from bibsite.problems import Place
from bibsite.readers import datacite
from bibsite.readers.base import Item
from bibsite.readers.tree import NOTHING, Node
from bibsite.text import Text

_IN_A_HOST = ("article-journal", "paper-conference", "chapter")


def recognises(item: dict[str, Any]) -> bool:
    return "titles" in item or ("creators" in item and ("publicationYear" in item or "types" in item))


def read(item: Node, place: Place) -> Iterator[Item]:
    doi = item["doi"].text or (item["id"].text if "10." in item["id"].text else "")
    types = item.first("types", "resourceType")
    kind = datacite.kind(types["resourceTypeGeneral"].text, types["resourceType"].text)
    publisher = datacite.available(item["publisher"].plain)
    if publisher == "arXiv" and kind.type in ("", "article-journal"):
        kind = datacite.kind("Preprint")
    contributors = [_credit(person, datacite.role(person["contributorType"].text)) for person in item["contributors"]]
    rights = (
        (r.first("rights", "rightsIdentifier").text, r.first("rightsUri", "rightsURI").text) for r in item["rightsList"]
    )
    licence, is_open = datacite.rights(rights)
    relations = (
        datacite.relation(
            found["relationType"].text, found["relatedIdentifierType"].text, found["relatedIdentifier"].text
        )
        for found in item["relatedIdentifiers"]
    )
    yield Record(
        place=place,
        format="datacite",
        key=doi.removeprefix("https://doi.org/"),
        type=kind.type,
        genre=kind.genre,
        title=_title(item["titles"]),
        authors=tuple(map(_credit, item["creators"])),
        editors=tuple(_credit(c) for c in item["contributors"] if c["contributorType"].text == "Editor"),
        translators=tuple(_credit(c) for c in item["contributors"] if c["contributorType"].text == "Translator"),
        contributors=tuple(c for c in contributors if c.role not in ("editor", "translator", "funder")),
        issued=datacite.issued(
            item["publicationYear"].text, ((d["dateType"].text, d["date"].text) for d in item["dates"])
        ),
        version=item["version"].text,
        publisher=publisher,
        abstract=_abstract(item["descriptions"]),
        keywords=tuple(_subjects(item["subjects"])),
        language=item["language"].text,
        identifiers=tuple(_identifiers(item, doi)),
        relations=tuple(filter(None, relations)),
        url=item["url"].text,
        links=tuple(
            Link("pdf", url) for url in item["contentUrl"].texts if url.startswith("http") and url.endswith(".pdf")
        ),
        licence=licence,
        open_access=is_open,
        grants=(
            *map(_grant, item["fundingReferences"]),
            *(Grant(funder=str(credit.name)) for credit in contributors if credit.role == "funder"),
        ),
        **_host(item, kind.type),
    )


def _title(titles: Node) -> Text:
    main = next((title for title in titles if not title["titleType"]), next(iter(titles), NOTHING))
    subtitles = (title for title in titles if title["titleType"].text == "Subtitle" and title.value is not main.value)
    subtitle = next(
        (title for title in subtitles if title["lang"].text in ("", main["lang"].text) or not main["lang"]), NOTHING
    )
    return text.with_subtitle((main["title"] or main).rich, subtitle["title"].rich)


def _credit(person: Node, role: str = "") -> Credit:
    name = person.first("name", "creatorName", "contributorName") if person.is_mapping else person
    parts = (name, person.first("nameType", "type"), person["familyName"], person["givenName"])
    known = [
        found["nameIdentifier"].text
        for found in person["nameIdentifiers"]
        if "orcid" in (found["nameIdentifierScheme"].text + found["nameIdentifier"].text).lower()
    ]
    return names.detailed(
        datacite.credit(*(part.text for part in parts)),
        orcid=" ".join(known) or (person["id"].text if "orcid" in person["id"].text else ""),
        affiliations=map(datacite.available, person.first("affiliation", "affiliations").texts),
        role=role,
    )


def _abstract(descriptions: Node) -> Text:
    """The first abstract, since the others are mostly its translations."""
    for wanted in ("Abstract", "", "Other"):
        for description in descriptions:
            if description["descriptionType"].text == wanted and description["description"].text:
                return description["description"].rich
    return text.NO_TEXT


def _subjects(subjects: Node) -> Iterator[str]:
    for subject in subjects:
        # DataCite adds the "FOS:" fields of science by itself.
        if not (written := (subject["subject"] or subject).plain).startswith("FOS: "):
            yield written


def _identifiers(item: Node, doi: str) -> Iterator[Identifier]:
    """Depositors give a paper's DOI as the alternate of its data, so a second DOI is not taken for the work's own."""
    if doi:
        yield Identifier("doi", doi)
    for field, prefix in (
        ("identifier", "identifier"),
        ("identifiers", "identifier"),
        ("alternateIdentifiers", "alternateIdentifier"),
    ):
        for written in item[field]:
            found = datacite.identifier(written[f"{prefix}Type"].text, written[prefix].text)
            if found and found.scheme != "url" and (found.scheme != "doi" or not (doi or prefix != "identifier")):
                yield found


def _grant(funding: Node) -> Grant:
    number = funding["awardNumber"]
    return Grant(
        name=funding["awardTitle"].plain,
        funder=funding["funderName"].plain,
        number=(number["awardNumber"] or number).plain,
        id=funding.first("awardUri", "awardURI").text,
    )


def _host(item: Node, kind: str) -> dict[str, Any]:
    related = (
        found for found in item["relatedItems"] if datacite.word(found["relationType"].text) in datacite.HOST_RELATIONS
    )
    host = next(related, None) or item["container"]
    title = _title(host["titles"]).plain or host["title"].plain
    number = host["relatedItemIdentifier"]["relatedItemIdentifier"] or host["identifier"]
    scheme = host["relatedItemIdentifier"]["relatedItemIdentifierType"] or host["identifierType"]
    in_series = host.first("relatedItemType", "type").text in ("Series", "DataRepository") and kind not in _IN_A_HOST
    return {
        "series" if in_series else "container_title": title,
        "volume": host["volume"].text,
        "issue": host["issue"].text,
        "pages": "-".join(filter(None, (host["firstPage"].text, host["lastPage"].text))),
        "edition": host["edition"].plain,
        "issns": (number.text,) if scheme.text in ("ISSN", "EISSN", "LISSN", "ISBN") else (),
    }

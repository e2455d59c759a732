"""DataCite XML of any kernel, and OpenAIRE's profile of it, put in the shape of DataCite's JSON."""

from collections.abc import Iterator
from typing import Any

from bibsite.model import Record
from bibsite.readers.base import Remarks
from bibsite.readers.formats.datacite import mapping as datacite
from bibsite.scanners.tree import Node
from bibsite.scanners.xml.element import Element

_Object = dict[str, Any]
_NAMES = ("creatorName", "contributorName")
_HOST_PARTS = ("volume", "issue", "number", "firstPage", "lastPage", "edition")
_OPENAIRE_HOST = {
    "title": "citationTitle",
    "volume": "citationVolume",
    "issue": "citationIssue",
    "firstPage": "citationStartPage",
    "lastPage": "citationEndPage",
}

NAMES = "resource"


def recognises(element: Element) -> bool:
    return element.name == "resource" and bool(element["titles"] or element["creators"] or element["publicationYear"])


def read(resource: Element, remarks: Remarks) -> Iterator[Record]:
    identifier, resource_type = resource["identifier"], resource["resourceType"]
    is_doi = identifier.get("identifierType").upper() in ("DOI", "")
    attributes = {
        "doi": identifier.text if is_doi else "",
        "identifiers": [] if is_doi else [_object(identifier)],
        "alternateIdentifiers": _objects(resource, "alternateIdentifiers/alternateIdentifier"),
        "creators": list(_people(resource.all("creators/creator"))),
        "contributors": list(_people(resource.all("contributors/contributor"))),
        "titles": _objects(resource, "titles/title"),
        "publisher": resource["publisher"].markup,
        "publicationYear": resource["publicationYear"].text,
        "types": _object(resource_type),
        "subjects": _objects(resource, "subjects/subject"),
        "dates": _objects(resource, "dates/date", "date"),
        "language": resource["language"].text,
        "version": "" if resource["version"].get("uri") else resource["version"].text,
        "sizes": list(resource.texts("sizes/size")),
        "relatedIdentifiers": _objects(resource, "relatedIdentifiers/relatedIdentifier"),
        "relatedItems": [_related_item(item) for item in resource.all("relatedItems/relatedItem")],
        "container": {key: resource[name].markup for key, name in _OPENAIRE_HOST.items()},
        "rightsList": [
            {
                "rights": found.text or found.get("rightsIdentifier"),
                "rightsUri": found.get("rightsURI") or found.get("uri"),
            }
            for found in resource.all("rightsList/rights", "rights", "licenseCondition")
        ],
        "descriptions": _objects(resource, "descriptions/description", "description"),
        "fundingReferences": [
            {part.name: part.markup for part in funding} | {"awardUri": funding["awardNumber"].get("awardURI")}
            for funding in resource.all("fundingReferences/fundingReference")
        ],
    }
    return datacite.read(Node(attributes), remarks, "datacite")


def _object(element: Element) -> _Object:
    """The attributes, and the content under the element's own name."""
    attributes = {str(key).rpartition("}")[2]: value for key, value in element.raw.items()}
    return attributes | {element.name: element.markup}


def _objects(parent: Element, *paths: str) -> list[_Object]:
    return [_object(element) for element in parent.all(*paths)]


def _people(elements: list[Element]) -> Iterator[_Object]:
    """Some depositors put several people in one element, so each further name starts another."""
    for element in elements:
        person = _new_person(element)
        for part in element:
            if part.name in _NAMES:
                if "name" in person:
                    yield person
                    person = _new_person(element)
                person |= {"name": part.text, "nameType": part.get("nameType")}
            elif part.name == "nameIdentifier":
                person["nameIdentifiers"].append(_object(part))
            elif part.name == "affiliation":
                person["affiliation"].append(part.text)
            else:
                person[part.name] = part.text
        yield person if len(element.raw) else person | {"name": element.text}


def _new_person(element: Element) -> _Object:
    return {"contributorType": element.get("contributorType"), "nameIdentifiers": [], "affiliation": []}


def _related_item(item: Element) -> _Object:
    return {name: item[name].text for name in _HOST_PARTS} | {
        "relationType": item.get("relationType"),
        "relatedItemIdentifier": _object(item["relatedItemIdentifier"]),
        "numberType": item["number"].get("numberType"),
        "titles": _objects(item, "titles/title"),
        "contributors": list(_people(item.all("contributors/contributor"))),
    }

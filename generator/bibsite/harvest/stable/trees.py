"""JSON and XML."""

import json
import re
from collections.abc import Iterator, Sequence, Set
from typing import Any
from xml.sax.saxutils import quoteattr

from lxml import etree

from bibsite.harvest.client import parse_xml
from bibsite.harvest.stable.base import Listing, without_emails
from bibsite.scanners.xml.syntax import Entities

_ENVELOPES = ("message", "items", "results", "hits", "data", "bulk", "work", "group")
_IDS = ("id", "key", "put-code", "DOI", "doi", "bibbaseid")
_OPENALEX_SOURCE = "is_core is_in_doaj is_indexed_in_scopus host_organization_lineage host_organization_lineage_names"
# A key that marks a service's records, and the paths in them that change though the work does not.
_VOLATILE = {
    "authorships": (
        "cited_by_count cited_by_api_url cited_by_percentile_year citation_normalized_percentile counts_by_year fwci "
        "updated_date updated relevance_score related_works referenced_works_count concepts topics "
        "primary_topic sustainable_development_goals apc_list apc_paid has_content content_urls has_fulltext "
        "indexed_in locations_count "
        + " ".join(
            f"{location}.source.{key}"
            for location in ("primary_location", "best_oa_location", "locations")
            for key in _OPENALEX_SOURCE.split()
        )
    ),
    "put-code": "last-modified-date display-index contributors.contributor.contributor-email",
    "library": "version meta links library.links data.version data.dateModified data.accessDate",
    "metadata": (
        "stats updated modified revision revision_id owners swh versions.is_latest metadata.relations.version.is_last "
        "parent.access parent.communities.entries.updated parent.communities.entries.revision_id "
        "parent.communities.entries.custom_fields links.thumbnails"
    ),
    "attributes": (
        "relationships attributes.xml attributes.updated attributes.metadataVersion attributes.viewCount "
        "attributes.viewsOverTime attributes.downloadCount attributes.downloadsOverTime attributes.citationCount "
        "attributes.citationsOverTime attributes.versionCount"
    ),
    "bibbaseid": "downloads bibdata.downloads",
    "type": "accessed indexed deposited score is-referenced-by-count",  # CSL and Crossref
}
_CITED_IN_TEXT = re.compile(r"(?i)10\.\d{4,9}/\S+|arxiv(?:[:. ]{1,2}|\.org/\w+/)\d{4}\.\d{4,5}")
_LOCUS = ("author", "year", "volume", "first-page")
_RECORDS = ("record", "entry", "mods", "PubmedArticle", "PubmedBookArticle", "r")
_VOLATILE_XML = (
    "descendant::*[local-name() = 'header']/*[local-name() = 'datestamp']"
    "| *[local-name() = 'about']"
    "| descendant::*[local-name() = 'controlfield'][@tag = '005']"
    "| descendant::*[local-name() = 'recordChangeDate' or local-name() = 'DateRevised' or local-name() = 'access-date']"
    "| descendant::*[local-name() = 'ReferenceList']"
)
# The private fields that XML does not call by their names: in MODS, Zotero's RDF and EndNote.
_PRIVATE_XML = {
    "notes": "descendant::*[local-name() = 'Memo' or local-name() = 'note' and local-name(..) = 'mods' and not(@type)]",
    "file": "descendant::*[local-name() = 'Attachment'] | descendant::url[not(starts-with(normalize-space(), 'http'))]",
}


def of_json(text: str, private: Set[str], tags: Sequence[str]) -> Listing:
    entries = []
    for record in _json_records(list(_json_values(text))):
        if _is_private_child(record, tags):
            continue
        paths = next((paths for marker, paths in _VOLATILE.items() if marker in record), "")
        for path in paths.split():
            _drop(record, path.split("."))
        record |= _references(record)
        # A line for each field keeps a diff readable without spreading an abstract's index over pages.
        fields = (f" {_json(key)}: {_json(value)}" for key, value in sorted(_cleaned(record, private).items()))
        name = next((str(record[key]) for key in _IDS if key in record), "")
        entries.append((name, "{\n" + ",\n".join(fields) + "\n}"))
    return Listing("json", [entry for _, entry in sorted(entries)], head="[\n", between=",\n", tail="\n]\n")


def _json_values(text: str) -> Iterator[Any]:
    """One value, or one on each line."""
    position, decoder, start = 0, json.JSONDecoder(), re.compile(r"\S")
    while found := start.search(text, position):
        value, position = decoder.raw_decode(text, found.start())
        yield value


def _json_records(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, list):
        for item in value:
            yield from _json_records(item)
    elif isinstance(value, dict):
        inner = next((value[key] for key in _ENVELOPES if isinstance(value.get(key), list | dict)), None)
        if inner is not None and not any(key in value for key in _IDS):
            yield from _json_records(inner)
        else:
            yield value


def _is_private_child(item: dict[str, Any], tags: Sequence[str]) -> bool:
    """Whether it is one of Zotero's notes or attachments, and none that `tags` publish."""
    data = item.get("data")
    if not isinstance(data, dict) or data.get("itemType") not in ("note", "attachment", "annotation"):
        return False
    may_be_shown = data.get("parentItem") and (data["itemType"] == "note" or data.get("linkMode") == "linked_url")
    own = data["tags"] if may_be_shown and isinstance(data.get("tags"), list) else []
    return not any(isinstance(tag, dict) and tag.get("tag") in tags for tag in own)


def _references(record: dict[str, Any]) -> dict[str, Any]:
    """OpenAlex's or Crossref's list, sorted, and cut down to what tells which works are cited."""
    if isinstance(works := record.get("referenced_works"), list):
        return {"referenced_works": sorted({str(work).rpartition("/")[2] for work in works})}
    if isinstance(references := record.get("reference"), list):
        cited = {_json(short): short for each in references if isinstance(each, dict) and (short := _cited(each))}
        return {"reference": [cited[key] for key in sorted(cited)]}
    return {}


def _cited(reference: dict[str, Any]) -> dict[str, Any]:
    if doi := reference.get("DOI"):
        return {"DOI": str(doi).lower()}
    if identifiers := _CITED_IN_TEXT.findall(str(reference.get("unstructured", ""))):
        return {"unstructured": " ".join(identifiers)}
    return {part: reference[part] for part in _LOCUS} if all(map(reference.get, _LOCUS)) else {}


def _drop(value: Any, path: list[str]) -> None:
    if isinstance(value, list):
        for item in value:
            _drop(item, path)
    elif isinstance(value, dict) and path[1:]:
        _drop(value.get(path[0]), path[1:])
    elif isinstance(value, dict):
        value.pop(path[0], None)


def _cleaned(value: Any, private: Set[str]) -> Any:
    if isinstance(value, str):
        return without_emails(value)
    if isinstance(value, list):
        return [_cleaned(item, private) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        key: item if "title" in key else _cleaned(item, frozenset() if "inverted_index" in key else private)
        for key, item in value.items()
        if key.lower() not in private and without_emails(key) == key  # the words of OpenAlex's abstracts are keys
    }


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True)


def of_xml(text: str, private: Set[str]) -> Listing:
    if "<!DOCTYPE" in text and "<!ENTITY" not in text:  # dblp's DTD names letters as HTML does
        text = Entities("", len(text)).resolve(text)
    root = parse_xml(re.sub(r"^\s*<\?xml[^>]*>", "", text).encode())
    if next(root.iter(etree.Entity), None) is not None:
        raise ValueError("the entities would be cut off from their DTD")
    etree.strip_attributes(root, "mdate")  # dblp's time stamp
    first = next(filter(_is_record, root.iter()), root)
    if (holder := first.getparent()) is None:
        return Listing("xml", [_xml_entry(root, private)[1]])
    entries = sorted(_xml_entry(record, private) for record in filter(_is_record, holder))
    # The envelope is written anew, without the date and the request that it repeats.
    envelope = [holder, *holder.iterancestors()]
    head = "".join(f"<{_name(element)}{_declaration(element)}>" for element in reversed(envelope))
    tail = "".join(f"</{_name(element)}>" for element in envelope)
    return Listing("xml", [entry for _, entry in entries], head=head + "\n", between="\n", tail=f"\n{tail}\n")


def _is_record(element: etree._Element) -> bool:
    parent = element.getparent()
    return _name(element) in _RECORDS or (parent is not None and parent.tag == "dblp")


def _xml_entry(record: etree._Element, private: Set[str]) -> tuple[str, str]:
    volatile: Any = record.xpath("|".join((_VOLATILE_XML, *(_PRIVATE_XML[n] for n in private & _PRIVATE_XML.keys()))))
    for element in (*volatile, *(element for element in record.iterdescendants() if _name(element).lower() in private)):
        if (parent := element.getparent()) is not None:
            parent.remove(element)
    for element in record.iter():
        if element.text and "@" in element.text and not any(map(_is_title, (element, *element.iterancestors()))):
            element.text = without_emails(element.text) or None
    name = next((element.text for element in record.iter("{*}identifier", "{*}id", "{*}PMID", "{*}controlfield")), "")
    return name or "", etree.tostring(record, encoding="unicode", with_tail=False)


def _is_title(element: etree._Element) -> bool:
    return "title" in _name(element).lower() or element.get("tag") == "245"


def _name(element: etree._Element) -> str:
    return etree.QName(element).localname


def _declaration(element: etree._Element) -> str:
    namespace, parent = etree.QName(element).namespace, element.getparent()
    inherited = etree.QName(parent).namespace if parent is not None else None
    return "" if namespace == inherited else f" xmlns={quoteattr(namespace or '')}"

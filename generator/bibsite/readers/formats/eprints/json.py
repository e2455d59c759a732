"""An EPrints record. Each repository adds fields of its own, so these are the standard ones and the usual additions."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from msgspec import structs

from bibsite import identifiers, limits
from bibsite.model import Grant, Link, LinkKind, Record
from bibsite.names import Credit
from bibsite.readers import values
from bibsite.readers.base import Remarks
from bibsite.readers.schemas import fields
from bibsite.readers.values import kinds, roles
from bibsite.readers.values.kinds import Kind
from bibsite.scanners.tree import Node

_MEANINGS = fields.meanings(
    key="eprintid",
    title="title",
    subtitle="subtitle",
    abstract="abstract",
    date="date year",
    container_title="publication book_title",
    series="series",
    volume="volume",
    issue="number",
    pages="pagerange",
    page_count="pages",
    article_number="article_number",
    edition="edition",
    version="version",
    publisher="publisher",
    publisher_place="place_of_pub",
    event_title="event_title",
    event_place="event_location",
    event_date="event_dates",
    keywords="keywords",
    language="language",
    doi="doi",
    pmid="pmid pubmed_id",
    pmcid="pmc_id",
    identifier="id_number",
    standard_numbers="isbn issn",
    url="official_url uri",
    private="suggestions",
)
_STATUSES = {"inpress": "in press", "accepted": "accepted", "submitted": "submitted"}
_TYPES = {
    "article": Kind("article-journal"),
    "artefact": Kind("document", "Artefact"),
    "composition": Kind("musical_score"),
    "exhibition": Kind("event", "Exhibition"),
    "experiment": Kind("document", "Experiment"),
    "teaching_resource": Kind("document", "Teaching resource"),
}
_CONTENTS: dict[str, LinkKind] = {"presentation": "slides", "supplemental": "supplement", "dataset": "data"}
_TEXTS = ("published", "accepted", "updated", "submitted")  # the best first
_LICENCE = re.compile(r"(cc_by(?:_n[cd]|_sa)*)(?:_(\d)(?:[._](\d))?)?")  # cc_by_nc_4


def recognises(item: dict[str, Any]) -> bool:
    """A record's documents carry its `eprintid` too."""
    return "eprintid" in item and "docid" not in item


def read(item: Node, remarks: Remarks) -> Iterator[Record]:
    state = item["eprint_status"].text
    if state == "deletion":
        return
    found = fields.sort([(name, text) for name in _MEANINGS for text in _listed(item[name]).texts], _MEANINGS)
    found.kind = _kind(item)
    found.lists_keywords = False
    found.credits = roles.sort(_credited(item)).by_role()
    found.grants = list(_grants(item))
    found.add("status", _STATUSES.get(item["ispublished"].text, ""))
    _place_by_kind(found, item)
    documents = _public_documents(item)
    found.add("licence", *(_licence(document) for document in documents if _link_kind(document) == "pdf"))
    record = fields.convert(found, remarks, "eprints")
    is_private = state in ("inbox", "buffer") or item["metadata_visibility"].text == "hide"
    if is_private:
        advice = "to list it, write `hidden: false` in a Markdown file with its `key`"
        remarks.doubt("not-public", f"the repository does not show this record, so the work is hidden; {advice}")
    links = [Link(kind, url) for file in documents if (kind := _link_kind(file)) and (url := _address(file))]
    yield structs.replace(
        record,
        note=item["note"].rich,
        links=(*links, *record.links),
        open_access=any(link.kind == "pdf" for link in links) or None,
        hidden=is_private or None,
    )


def _listed(field: Node) -> Node:
    """Some tools wrap a list in `items`."""
    return field["items"] or field


def _kind(item: Node) -> Kind:
    """The type, and the field that divides that type. A record keeps such a field when its type is changed."""
    written = item["type"].text
    if written == "thesis":
        degree = kinds.of(*(item[name].text for name in ("thesis_type", "thesis_name", "qualification_name")))
        return degree if degree.type == "thesis" else Kind("thesis")
    if written == "conference_item":
        return kinds.of(item["pres_type"].text, written) if item["pres_type"].text != "speech" else Kind("speech")
    if written == "monograph":
        narrow = kinds.of(item["monograph_type"].text)
        return narrow if narrow.type in ("report", "article") else Kind("report")
    kind = _TYPES.get(written) or kinds.of(written)
    return kind if kind.type or not written else Kind("document", written.replace("_", " ").capitalize())


def _place_by_kind(found: fields.Fields, item: Node) -> None:
    kind = found.kind.type
    if kind in kinds.FROM_INSTITUTIONS and item["institution"]:
        found.put("publisher", item["institution"].text)
    if kind in ("chapter", "paper-conference") and item["book_title"]:
        found.put("container_title", item["book_title"].text)
    if kind in ("book", "chapter", "report") and found.first("series"):
        found.move("issue", "series_number")
    number = item["id_number"].text
    if kind in kinds.NUMBERED:
        found.move("issue", "number")
        found.add("number", "" if identifiers.recognise(number) else number)


def _credited(item: Node) -> Iterator[tuple[Credit, list[str]]]:
    for field, role in (
        ("creators", "author"),
        ("corp_creators", "author"),
        ("editors", "editor"),
        ("contributors", "contributor"),
        ("thesis_advisor", "supervisor"),
        ("supervisors", "supervisor"),
    ):
        people = list(_listed(item.first(field, f"{field}_name")))  # the second is how EPrints 3.0 wrote them
        limits.check_authors(len(people))
        for person in people:
            named = roles.named(person["type"].texts) if field == "contributors" else []
            credits = values.literal_name(person.text) if field == "corp_creators" else _credits(person)
            yield from ((credit, named or [role]) for credit in credits)


def _credits(person: Node) -> tuple[Credit, ...]:
    """A person's `id` is most often an e-mail address, and is not read."""
    name = person["name"] or person
    if name.first("family", "given"):
        named = values.name_parts(name["family"].text, name["given"].text, "", name["lineage"].text)
    else:
        named = values.name_field(name.text)
    return values.described(named, person["orcid"].text)


def _grants(item: Node) -> Iterator[Grant]:
    for funder in _listed(item["funders"]):
        grant = values.grant(funder["agency"].text or funder.text, funder["grant_number"].text)
        if grant != Grant():
            yield grant
    yield from (Grant(name=project) for project in _listed(item["projects"]).plains)


def _public_documents(item: Node) -> list[Node]:
    """Those that anybody may download, without the thumbnails and word lists that EPrints derives from them."""

    def rank(document: Node) -> int:
        content = document["content"].text
        return _TEXTS.index(content) if content in _TEXTS else len(_TEXTS)

    def is_derived(document: Node) -> bool:
        return any("isVolatileVersionOf" in relation["type"].text for relation in _listed(document["relation"]))

    public = (document for document in item["documents"] if document["security"].text == "public")
    return sorted((document for document in public if not is_derived(document)), key=rank)


def _link_kind(document: Node) -> LinkKind | None:
    if kind := _CONTENTS.get(document["content"].text):
        return kind
    is_pdf = values.is_pdf(document["main"].text, document.first("mime_type", "format").text)
    return "pdf" if is_pdf and document["content"].text != "coverimage" else None


def _address(document: Node) -> str:
    """The XML gives each file's address, and the JSON only the document's, under which EPrints serves its files."""
    main = document["main"].text
    given = (file["url"].text for file in document["files"] if file["filename"].text == main)
    implied = f"{document['uri'].text}/{quote(main)}" if document["uri"] and main else ""
    return identifiers.web_address(next(given, "") or implied)


def _licence(document: Node) -> str:
    written = document["license"].text
    if commons := _LICENCE.fullmatch(written):
        return f"{commons[1]} {commons[2]}.{commons[3] or 0}" if commons[2] else commons[1]
    return "CC0" if written in ("cc0", "cc_0", "cc_zero") else ""

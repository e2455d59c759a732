"""Records of Zenodo and other InvenioRDM repositories, in the present shape and in Zenodo's older one."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from bibsite import identifiers, text
from bibsite.identifiers import Identifier
from bibsite.model import Grant, Licence, Link, LinkKind, Record, Relation
from bibsite.names import Credit
from bibsite.readers import values
from bibsite.readers.base import Remarks
from bibsite.readers.values import kinds, roles
from bibsite.readers.values.kinds import Kind
from bibsite.scanners.tree import NOTHING, Node

# By subtype, or else by type: those that `kinds` does not know, or that mean something else here.
_KINDS = {
    "section": Kind("chapter"),
    "conferenceproceeding": Kind("book", "Proceedings"),
    "milestone": Kind("report", "Project milestone"),
    "proposal": Kind("document", "Proposal"),
    "taxonomictreatment": Kind("entry", "Taxonomic treatment"),
    "lesson": Kind("document", "Lesson"),
}


def recognises(item: dict[str, Any]) -> bool:
    metadata = item.get("metadata")
    if type(metadata) is dict:
        return "title" in metadata and ("creators" in metadata or "resource_type" in metadata)
    # A `.zenodo.json` file is the metadata alone.
    return "creators" in item and "title" in item and "itemType" not in item


def read(item: Node, remarks: Remarks) -> Iterator[Record]:
    metadata, custom = item["metadata"] or item, item["custom_fields"]
    kind = _kind(metadata)
    journal, imprint, meeting, thesis = (
        _part(name, metadata, custom) for name in ("journal", "imprint", "meeting", "thesis")
    )
    book = metadata["part_of"] or Node({"title": metadata["partof_title"].text, "pages": metadata["partof_pages"].text})
    university = thesis["university"] or custom["thesis:university"]
    publisher = (university or metadata["publisher"] or imprint["publisher"]).plain
    access = (metadata["access_right"] or item["access"]["status"]).text
    credited = [(person, "author") for person in metadata["creators"]]
    credited += ((person, _role(person)) for person in metadata["contributors"])
    credited += ((person, "supervisor") for person in thesis["supervisors"])
    people = roles.sort((credit, [role]) for person, role in credited for credit in _named(person))
    subjects = (subject.first("subject", "term").text for subject in metadata["subjects"])
    issued = values.issued(remarks, metadata["publication_date"].text)
    code = custom["code:codeRepository"].text or metadata["custom"]["code:codeRepository"].text
    doi = (item["pids"]["doi"]["identifier"] or item["doi"] or metadata["doi"]).text
    yield Record(
        place=remarks.place,
        format="inveniordm",
        key=item["id"].text,
        type=kind.type,
        genre=kind.genre or thesis["type"].plain,
        title=_title(metadata),
        authors=people.authors,
        editors=people.editors,
        translators=people.translators,
        contributors=people.contributors,
        issued=issued.date,
        container_title=(journal["title"] or imprint["title"] or book["title"]).plain,
        volume=journal["volume"].text,
        issue=journal["issue"].text,
        pages=values.pages((journal["pages"] or imprint["pages"] or book["pages"]).text),
        edition=imprint["edition"].plain,
        version=metadata["version"].text,
        publisher=publisher or ("Zenodo" if "/zenodo." in doi else ""),
        publisher_place=imprint["place"].plain,
        event_title=meeting.first("title", "acronym").plain,
        event_place=meeting["place"].plain,
        event_date=values.date(meeting["dates"].text),
        abstract=metadata["description"].rich,
        note=metadata["notes"].rich,
        keywords=values.keywords(*metadata["keywords"].texts, *subjects, listed=True),
        language=metadata["language"].text or next((language["id"].text for language in metadata["languages"]), ""),
        identifiers=(Identifier("doi", doi), *_other_identifiers(item, metadata)),
        isbns=imprint["isbn"].texts,
        issns=journal["issn"].texts,
        relations=tuple(_relations(item, metadata)),
        url=item["links"].first("self_html", "html").text,
        links=(*(_pdf(item, kind) if access == "open" else ()), *(Link("code", url) for url in [code] if url)),
        licence=_licence(metadata),
        open_access=None if access == "metadata-only" else values.open_access(f"{access} access"),
        grants=tuple(map(_grant, metadata.first("funding", "grants"))),
    )


def _part(name: str, metadata: Node, custom: Node) -> Node:
    """InvenioRDM has `journal:journal`, Zenodo's records have `journal`, and its deposits have `journal_title`."""
    prefix = "conference_" if name == "meeting" else f"{name}_"
    flat = {key.removeprefix(prefix): value.value for key, value in metadata.members() if key.startswith(prefix)}
    return custom[f"{name}:{name}"] or metadata[name] or Node(flat)


def _kind(metadata: Node) -> Kind:
    written = metadata["resource_type"]
    parts = written["id"].text.split("-", 1) + [part.text for part in (written["type"], written["subtype"])]
    parts += (metadata[key].text for key in ("upload_type", "publication_type", "image_type"))
    for part in reversed(parts):
        kind = _KINDS.get(part) or kinds.of(part)
        if part != "other" and (kind := kind if kind.type else kinds.of_resource_type(part)).type:
            return kind
    return kinds.of(written["title"].text)


def _title(metadata: Node) -> text.Text:
    subtitles = (title for title in metadata["additional_titles"] if title["type"]["id"].text == "subtitle")
    return text.with_subtitle(metadata["title"].rich, next(subtitles, NOTHING)["title"].rich)


def _named(creator: Node) -> tuple[Credit, ...]:
    person = creator["person_or_org"] or creator
    parts = (person[part].text for part in ("name", "type", "family_name", "given_name"))
    orcids = (found["identifier"].text for found in person["identifiers"] if found["scheme"].text == "orcid")
    return values.described(
        values.deposited_name(*parts),
        orcid=next(orcids, person["orcid"].text),
        affiliations=creator.first("affiliations", "affiliation").texts,
    )


def _role(contributor: Node) -> str:
    role = contributor["role"]
    return roles.of_term((role["title"] or role["id"] or contributor["type"]).text)


def _other_identifiers(item: Node, metadata: Node) -> Iterator[Identifier]:
    """Depositors give a paper's DOI as the alternate of its data, so a second DOI is not taken for the work's own."""
    written = [(scheme, item["pids"][scheme]["identifier"].text) for scheme in ("oai", "handle")]
    written += (
        (i["scheme"].text, i["identifier"].text) for i in metadata.first("identifiers", "alternate_identifiers")
    )
    return (found for found in values.labelled(written) if found.scheme not in ("doi", "url"))


def _relations(item: Node, metadata: Node) -> Iterator[Relation]:
    concept = item["conceptdoi"] or item["parent"]["pids"]["doi"]["identifier"]
    if found := identifiers.parse("doi", concept.text):
        yield Relation("isversionof", found)
    for related in metadata["related_identifiers"]:
        kind = (related["relation_type"]["id"] or related["relation"]).text
        if relation := values.relation(kind, related["scheme"].text, related["identifier"].text):
            yield relation


def _pdf(item: Node, kind: Kind) -> Iterator[Link]:
    """The deposit's PDF, when there is one alone or one that the depositor chose to show."""
    files, page = item["files"], item["links"].first("self_html", "html").text
    listed = list(files["entries"].value or ()) if files["entries"].is_mapping else []
    listed = listed or [file.first("key", "filename").text for file in files["entries"] or files]
    found = [name for name in listed if values.is_pdf(name)]
    found = [name for name in found if name == files["default_preview"].text] or found
    label: LinkKind = "pdf" if kind.type != "speech" else "poster" if kind.genre == "Poster" else "slides"
    if len(found) == 1 and page.startswith("http") and kind.type not in kinds.DEPOSITS:
        yield Link(label, f"{page}/files/{quote(found[0], errors='replace')}")


def _licence(metadata: Node) -> Licence | None:
    written = next(iter(metadata.first("rights", "license")), NOTHING)
    url = (written["props"]["url"] or written.first("link", "url")).text
    return values.licence((written["id"] or written["title"] or written).plain, url)


def _grant(funding: Node) -> Grant:
    award = funding["award"] or funding
    return Grant(
        name=award.first("acronym", "title").plain,
        funder=funding["funder"].plain,
        number=award.first("number", "code").plain or award["id"].text.rpartition("::")[2],
    )

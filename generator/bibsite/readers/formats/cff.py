"""CITATION.cff: the software or data that it describes, and the work that its authors prefer to have cited."""

from collections.abc import Iterator
from difflib import get_close_matches

from msgspec import structs

from bibsite import dates, identifiers, problems
from bibsite.identifiers import Identifier
from bibsite.model import Link, Record, Relation
from bibsite.names import Credit
from bibsite.problems import Problem
from bibsite.readers import values
from bibsite.readers.base import Item, Remarks, Segment, attempt
from bibsite.readers.schemas.completion import completed
from bibsite.readers.values import kinds
from bibsite.readers.values.kinds import Kind
from bibsite.scanners import front
from bibsite.scanners.tree import Node
from bibsite.text.fold import words

# Those that `kinds` does not know, or that mean something else here.
_KINDS = {
    "generic": kinds.UNKNOWN,
    "art": Kind("graphic"),
    "edited-work": Kind("book"),
    "music": Kind("song"),
    "serial": Kind("periodical"),
}
_ESSENTIAL = ("authors", "date-released", "identifiers", "preferred-citation", "title")


def read(segment: Segment) -> Iterator[Item]:
    try:
        file = front.load_yaml(segment.text, segment.place())
    except front.Fault as fault:
        yield fault.problem
        return
    yield from file.warnings
    for key, place in file.places.items():
        if key not in _ESSENTIAL and (meant := get_close_matches(key[:100], _ESSENTIAL, 1, 0.85)):
            yield problems.warning(
                "unknown-key", place, f"`{key}` is no key of CFF and is left out; write `{meant[0]}`"
            )
    remarks = Remarks(segment.place())
    own = attempt(remarks.place, _record, file.fields, remarks, "software")
    yield from remarks.problems
    if not (preferred := file.fields["preferred-citation"]).is_mapping:
        yield own
        return
    remarks = Remarks(file.places.get("preferred-citation", segment.place()))
    cited = attempt(remarks.place, _record, preferred, remarks, "")
    yield from remarks.problems
    yield from (own, cited) if isinstance(own, Problem) or isinstance(cited, Problem) else _together(own, cited)


def _together(own: Record, cited: Record) -> Iterator[Record]:
    """The preferred citation is a paper about the software, or only another way to cite the software itself."""
    own_dois, cited_dois = ({d for i in r.identifiers if (d := _doi(i))} for r in (own, cited))
    same_title = words(own.title.plain) == words(cited.title.plain)
    if cited.type in ("", own.type) and same_title and not (own_dois and cited_dois - own_dois):
        yield completed(own, cited)
        return
    # Authors often repeat the paper's DOI at the top, where it would make the software and the paper one work.
    yield structs.replace(
        own,
        identifiers=tuple(found for found in own.identifiers if _doi(found) not in cited_dois),
        url="" if _doi(Identifier("doi", own.url)) in cited_dois else own.url,
        relations=(*own.relations, *(Relation("isdescribedby", i) for i in cited.identifiers if _doi(i))),
    )
    code = tuple(link for link in own.links if link.kind == "code")
    yield structs.replace(cited, links=cited.links or code)


def _doi(written: Identifier) -> str:
    found = identifiers.parse("doi", written.value)
    return found.key if found else ""


def _record(work: Node, remarks: Remarks, usual_type: str) -> Record:
    written = work["type"].text or usual_type
    kind = _KINDS.get(written) or kinds.of(written)
    if work["status"].text == "preprint":
        kind = Kind("article")
    conference, publisher = work["conference"], work.first("publisher", "institution")
    own, concepts = _identifiers(work)
    code, artifact = work["repository-code"].text, work.first("repository-artifact", "repository").text
    links = (Link("code", code), Link("other", artifact, "Download"))
    issue, number = work["issue"].text, work["number"].text
    in_journal = bool(work["journal"])
    exact = work.first("date-published", "date-released").text
    issued = values.issued(remarks, work["year"].text, exact, month=work["month"].text)
    return Record(
        place=remarks.place,
        format="cff",
        type=kind.type,
        genre=work["thesis-type"].plain or kind.genre,
        title=work["title"].rich,
        authors=_people(work["authors"]),
        editors=_people(work["editors"]),
        translators=_people(work["translators"]),
        issued=issued.date,
        status=dates.status(work["status"].text.replace("-", " ")) or issued.status,
        container_title=work.first("journal", "collection-title").plain,
        volume=work["volume"].plain,
        issue=issue or (number if in_journal else ""),
        number="" if in_journal else number,
        pages=values.pages(work["start"].text, work["end"].text),
        page_count=work["pages"].plain,
        chapter=work["section"].plain,
        edition=work["edition"].plain,
        version=work["version"].plain,
        publisher=publisher.plain,
        publisher_place=publisher["city"].plain,
        event_title=conference.plain,
        event_place=conference.first("city", "location").plain,
        event_date=values.date("/".join(filter(None, (conference["date-start"].text, conference["date-end"].text)))),
        abstract=work["abstract"].rich,
        note=work["notes"].rich,
        keywords=values.keywords(*work["keywords"].texts, listed=work["keywords"].is_list),
        language=work["languages"].text,
        identifiers=own,
        relations=tuple(Relation("isversionof", concept) for concept in concepts),
        isbns=work["isbn"].texts,
        issns=work["issn"].texts,
        url=work["url"].text or code,
        links=tuple(link for link in links if identifiers.web_address(link.url)),
        licence=values.licence(" or ".join(work["license"].texts), work["license-url"].text),
    )


def _people(people: Node) -> tuple[Credit, ...]:
    return tuple(c for p in people for c in values.described(_named(p), p["orcid"].text, p["affiliation"].texts))


def _named(person: Node) -> tuple[Credit, ...]:
    if not person.is_mapping:
        return values.name_field(person.text)
    if person.first("family-names", "given-names"):
        parts = ("family-names", "given-names", "name-particle", "name-suffix")
        return values.name_parts(*(person[part].text for part in parts))
    return values.literal_name(person.first("name", "alias").text)


def _identifiers(work: Node) -> tuple[tuple[Identifier, ...], list[Identifier]]:
    """The work's own, with one DOI at most; and the DOI of all its versions, when it has one for this version too."""
    listed = [found for found in work["identifiers"] if found["type"].text == "doi"]
    of_all = [f["value"].text for f in listed if {"concept", "all"} & set(words(f["description"].text))]
    dois = [doi for doi in (work["doi"].text, *(found["value"].text for found in listed)) if doi]
    doi = min(dois, key=lambda written: written in of_all, default="")
    own = values.labelled([("doi", doi), ("pmcid", work["pmcid"].text)])
    others = (identifiers.recognise(f["value"].text) for f in work["identifiers"] if f["type"].text != "doi")
    own += tuple(found for found in others if found and found.scheme in ("arxiv", "handle", "pmid"))
    return own, [Identifier("doi", concept) for concept in of_all if concept != doi]

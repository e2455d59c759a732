"""ORCID's works, from versions 2 and 3 of its API: whole works, or the summaries in a person's list."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import structs

from bibsite import identifiers, names, text
from bibsite.model import Grant, Record, Relation
from bibsite.names import Credit
from bibsite.readers import values
from bibsite.readers.base import Item, Remarks, Segment
from bibsite.readers.schemas.completion import completed
from bibsite.readers.values import kinds, roles
from bibsite.readers.values.kinds import Kind
from bibsite.scanners.tree import Node
from bibsite.text.fold import words

# Those that `kinds` does not know, or that mean something else here.
_KINDS = {
    "lecture-speech": Kind("speech", "Talk"),
    "newsletter-article": Kind("article-magazine"),
    "supervised-student-publication": Kind("thesis"),
    "translation": Kind("book", "Translation"),
    "other": kinds.UNKNOWN,
}
_ROLES = {"editor": "editor", "chair-or-translator": "translator"}
# For these, `journal-title` holds whoever issued the work.
_ISSUED_BY = (*kinds.MONOGRAPHS, *kinds.DEPOSITS)


def recognises(item: dict[str, Any]) -> bool:
    if "work-summary" in item:
        return True
    title = item.get("title")
    # A grant has a title of the same shape, and an organisation.
    return type(title) is dict and type(title.get("title")) is dict and "organization" not in item


def read(item: Node, remarks: Remarks, read_bibtex: Callable[[Segment], Iterator[Item]]) -> Iterator[Record]:
    if "work-summary" in item.value:
        yield from _grouped(item["work-summary"], remarks)
    else:
        citation = Segment(file=remarks.place.file, syntax="bibtex", text=item["citation"]["citation-value"].text)
        quoted = (found for found in read_bibtex(citation) if isinstance(found, Record))
        yield _with_citation(_record(item, remarks), next(quoted, None) if "@" in citation.text else None)


def _grouped(summaries: Node, remarks: Remarks) -> list[Record]:
    """A group holds one summary from each source. Those that share an identifier are one work; others, its versions."""
    records: list[tuple[Record, set[str]]] = []
    for summary in sorted(summaries, key=_preference):
        record, own = _record(summary, remarks), _own_ids(summary)
        dois = {key for key in own if key.startswith("doi:")}
        for index, (earlier, known) in enumerate(records):
            other_doi = dois and dois.isdisjoint(known) and any(key.startswith("doi:") for key in known)
            if not own.isdisjoint(known) and not other_doi:
                records[index] = completed(earlier, record), known | own
                break
        else:
            records.append((record, own))
    return [record for record, _ in records]


def _preference(summary: Node) -> int:
    """The person's preferred source has the highest index."""
    index = summary["display-index"].text
    return -int(index[:9]) if index.isdecimal() else 0


def _record(work: Node, remarks: Remarks) -> Record:
    written = _term(work["type"])
    kind, date = _KINDS.get(written) or kinds.of(written), work["publication-date"]
    ids = list(_external_ids(work))
    people, venue = _credits(work["contributors"]["contributor"]), work["journal-title"].plain
    issued = values.issued(remarks, date["year"].text, month=date["month"].text, day=date["day"].text)
    known = [(relation, own) for relation, scheme, value in ids if (own := values.identifier(scheme, value))]
    return Record(
        place=remarks.place,
        format="orcid",
        key=work["put-code"].text,
        type=kind.type,
        genre=kind.genre,
        title=_title(work["title"], venue),
        authors=people.authors,
        skips_authors=True,  # it may name only the profile's owner
        editors=people.editors,
        translators=people.translators,
        issued=issued.date,
        container_title="" if kind.type in ("speech", *_ISSUED_BY) else venue,
        event_title=venue if kind.type == "speech" else "",
        publisher=venue if kind.type in _ISSUED_BY else "",
        abstract=work["short-description"].rich,
        language=work["language-code"].text,
        identifiers=tuple(found for relation, found in known if relation == "self"),
        relations=tuple(Relation(f"is{kind}", found) for kind, found in known if kind in ("version-of", "part-of")),
        issns=tuple(value for _, scheme, value in ids if scheme in ("isbn", "issn")),
        grants=tuple(Grant(number=value) for _, scheme, value in ids if scheme == "grant-number"),
        url=work["url"].text,
    )


def _title(title: Node, venue: str) -> text.Text:
    """Scopus and ResearcherID repeat the journal as the subtitle."""
    subtitle = title["subtitle"].rich
    return text.with_subtitle(title["title"].rich, text.NO_TEXT if subtitle.plain == venue else subtitle)


def _term(written: Node) -> str:
    """Version 2 writes JOURNAL_ARTICLE for journal-article."""
    return written.text.lower().replace("_", "-")


def _external_ids(work: Node) -> Iterator[tuple[str, str, str]]:
    for found in work["external-ids"]["external-id"]:
        relation = _term(found["external-id-relationship"]) or "self"
        yield relation, _term(found["external-id-type"]), found["external-id-value"].text


def _own_ids(work: Node) -> set[str]:
    own = ((scheme, value) for relation, scheme, value in _external_ids(work) if relation == "self")
    return {
        found.key if (found := identifiers.parse(values.scheme(scheme), value)) else f"{scheme}:{value.lower()}"
        for scheme, value in own
    }


def _credits(contributors: Node) -> roles.Credits:
    """A person is listed once for each of their CRediT roles, and each of those makes an author."""
    found: dict[tuple[object, str], tuple[Credit, ...]] = {}
    for position, contributor in enumerate(contributors):
        role = _term(contributor["contributor-attributes"]["contributor-role"])
        orcid = contributor["contributor-orcid"].first("path", "uri").text
        named = values.described(values.name_field(contributor["credit-name"].text), orcid)
        who = named if orcid or role not in ("", "author") else position
        found[who, _ROLES.get(role, "author")] = named
    return roles.sort((credit, [role]) for (_, role), named in found.items() for credit in named)


def _with_citation(record: Record, quoted: Record | None) -> Record:
    """The BibTeX that a work quotes is often the only place for its authors, volume and pages."""
    ours, theirs = set(words(record.title.plain)), set(words(quoted.title.plain if quoted else ""))
    if not quoted or 2 * len(ours & theirs) < min(len(ours), len(theirs)):
        return record
    if len(quoted.authors) > len(record.authors):
        orcids = {(credit.name.surname, credit.name.given[:1]): credit.orcid for credit in record.authors}
        keys = [(credit.name.surname, credit.name.given[:1]) for credit in quoted.authors]
        authors = (
            names.detailed(credit, orcid=orcids[key]) if key in orcids and keys.count(key) == 1 else credit
            for credit, key in zip(quoted.authors, keys, strict=True)
        )
        record = structs.replace(record, authors=tuple(authors))
    # Attachments and custom fields mean something only on the site that the BibTeX was written for.
    links = tuple(link for link in quoted.links if identifiers.web_address(link.url))
    return completed(record, structs.replace(quoted, links=links, custom=(), collections=(), hidden=None))

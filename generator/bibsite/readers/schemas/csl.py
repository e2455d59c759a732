"""The variables of CSL. Crossref builds on them, and Zotero's fields are renamed to them."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from msgspec import structs

from bibsite import identifiers, limits, names
from bibsite.dates import Date
from bibsite.identifiers import Identifier
from bibsite.model import Record
from bibsite.names import Credit
from bibsite.problems import Place
from bibsite.readers import values
from bibsite.readers.base import Remarks
from bibsite.readers.values import kinds
from bibsite.readers.values.days import Issued
from bibsite.readers.values.kinds import Kind
from bibsite.scanners.tree import Node

_Table = dict[str, tuple[str, Callable[[Node], object]]]

_CONTRIBUTORS = (
    "chair collection-editor compiler composer container-author contributor curator director editorial-director "
    "executive-producer guest host illustrator interviewer narrator organizer original-author performer producer "
    "recipient reviewed-author script-writer series-creator".split()
)
ROLES = ("author", "editor", "translator", *_CONTRIBUTORS)
# What `bibsite export` adds under `custom`.
_OUR_CUSTOM = frozenset(("handle", "arxiv", "more-authors", "page", "people", "records", "keys", "groups", "fields"))
_NOTE_LINE = re.compile(r"(?m)^[^\S\n]*([A-Za-z_][\w .-]{1,30}):[^\S\n]*(\S.*)$\n?")
# Zotero keeps these in a note too, for its own use or that of a plug-in.
_BOOKKEEPING = re.compile(
    r"tex\..*|_eprint|oclc|lccn|google-books-id|open-library-id|ads-bibcode|jstor|mag-id|s2id|zscc|number|_.*"
    r"|container|library-catalog|publication-title|conference-name|page-version-id|accepted|num-pages"
)
_NOTE_VARIABLES = {
    "doi": "DOI", "pmid": "PMID", "pmcid": "PMCID", "isbn": "ISBN", "issn": "ISSN", "arxiv": "arxiv",
    "citation-key": "citation-key", "place": "publisher-place", "version-number": "version", "type": "genre",
    **{name: name for name in "publisher publisher-place original-date original-title event-date event-title".split()},
    **{name: name for name in "handle event-place status genre issued version collection-title chapter-number".split()},
}  # fmt: skip


def read(item: Node, remarks: Remarks) -> Iterator[Record]:
    """An item that is CSL throughout."""
    found = record(item, remarks, "csl-json")
    if any(name.is_mapping and not name.first("family", "given", "literal", "name") for name in item["author"]):
        advice = "give `family` and `given`, or `literal`"
        remarks.warn("no-name", f"an author has no name that bibsite can read and is left out; {advice}")
    unread = item.others(_KNOWN)
    yield structs.replace(found, unread=unread) if unread else found


def record(item: Node, remarks: Remarks, format: str) -> Record:
    # In bibsite's own export, a note is only a note.
    given = _with_note_variables(item.value) if item["note"] and not item["custom"]["records"] else item.value
    item = Node(given)
    fields = _fields(given, _VARIABLES)
    if not _HOMEMADE.keys().isdisjoint(given):
        fields = _fields(given, _HOMEMADE) | fields
    fields["type"], genre = _kind(item)
    fields["genre"] = fields.get("genre") or genre
    dated = item.first("issued", "date") or Node({part: given.get(part) for part in ("year", "month", "day")})
    fields["issued"], status = issued(dated, remarks)
    fields["status"] = fields.get("status") or status
    if "categories" in given:
        fields["keywords"] = (*fields.get("keywords", ()), *keywords(item["categories"]))
    if rights := item.first("license", "copyright").text:
        fields["licence"], fields["open_access"] = values.rights([(rights, "")])
    if "hidden" in given:
        fields["hidden"] = values.flag(item["hidden"]) or values.hidden(item["hidden"].text, remarks)
    if "annote" in given:
        fields["private"] = (("annote", item["annote"].text),)
    own = values.labelled((variable, item[variable].text) for variable in _SCHEMES if variable in given)
    if custom := item["custom"]:
        own += values.labelled((scheme, custom[scheme].text) for scheme in ("handle", "arxiv"))
        fields["more_authors"] = bool(values.flag(custom["more-authors"]))
        others = [member for member in custom.members() if member[0] not in _OUR_CUSTOM] + custom["fields"].members()
        fields["custom"] = tuple((name, "; ".join(value.texts)) for name, value in others)
    if fields.get("number", "").lower().startswith("arxiv:"):
        own += (Identifier("arxiv", fields.pop("number")),)
    elif fields["type"] == "article-journal" and fields.get("pages", fields.get("number")) == fields.get("number"):
        fields["article_number"] = fields.pop("number", "")
    key = item["id"].text
    if key.startswith("https://doi.org/"):
        own += (Identifier("doi", key),)
        fields["authors"] = tuple(map(_as_person, fields.get("authors", ())))
    cited_as = item["citation-key"].text
    return Record(
        place=remarks.place,
        format=format,
        key=key or cited_as,
        other_keys=tuple(other for other in (cited_as, *custom["keys"].texts) if other and key and other != key),
        identifiers=own,
        contributors=tuple(
            structs.replace(credit, role=role)
            for role in _CONTRIBUTORS
            if role in given
            for credit in credits(item[role])
        ),
        **fields,
    )


def credits(listed: Node) -> tuple[Credit, ...]:
    if type(listed.value) is str:
        return values.name_list(listed.text)
    limits.check_authors(len(listed.value) if type(listed.value) is list else 0)
    return tuple([credit for name in listed for credit in _credits(name)])


def issued(written: Node, remarks: Remarks) -> Issued:
    """From `date-parts`, from a `year` with its `month` and `day`, or from text."""
    if written.is_list and (first := next(iter(written), written)).is_mapping:
        written = first
    parts = written if written.is_list else written["date-parts"]
    date, status = values.date_parts(parts), ""
    if not date:
        texts = (parts.text, written["raw"].text, written["literal"].text, written["year"].text, written.text)
        date, status = values.issued(remarks, *texts, month=written["month"].text, day=written["day"].text)
    circa = written["circa"] and values.flag(written["circa"]) is not False
    return Issued(structs.replace(date, circa=True) if date and circa else date, status)


def date(written: Node) -> Date | None:
    """A date that the work is not listed under, and that is therefore worth no warning."""
    if type(written.value) is str:
        return values.date(written.text)
    return issued(written, Remarks(Place(""))).date


def keywords(written: Node) -> tuple[str, ...]:
    return values.keywords(*written.texts, listed=written.is_list)


def _credits(name: Node) -> tuple[Credit, ...]:
    parts = name.value
    if type(parts) is not dict:
        return values.name_field(name.text)
    family, given = parts.get("family"), parts.get("given")
    if len(parts) == 2 and type(family) is str and type(given) is str:
        return values.name_parts(family, given)
    if family and values.flag(name["isInstitution"]):
        named: tuple[Credit, ...] = (names.organisation(name["family"].text),)
    elif family or given:
        particle = f"{name['dropping-particle'].text} {name['non-dropping-particle'].text}".strip()
        named = values.name_parts(name["family"].text, name["given"].text, particle, name["suffix"].text)
    elif name["literal"] or "sequence" in parts:  # only in Crossref's CSL is a `name` always an organisation's
        named = values.literal_name(name.first("literal", "name").text)
    else:
        named = values.name_field(name["name"].text)
    return values.described(named, name.first("ORCID", "orcid").text, name["affiliation"].texts)


def _as_person(credit: Credit) -> Credit:
    """DataCite, whose ids are DOI links, writes "Voss, Ida" as a literal when it was deposited in one piece."""
    return names.parse(credit.name.family) if credit.name.organisation and "," in credit.name.family else credit


def _fields(given: dict[str, Any], table: _Table) -> dict[str, Any]:
    """Most items have few of the many variables, so it is quicker to go by what is there."""
    fields: dict[str, Any] = {}
    for variable, value in given.items():
        if value and (row := table.get(variable)) and row[0] not in fields and (found := row[1](Node(value))):
            fields[row[0]] = found
    return fields


def _kind(item: Node) -> Kind:
    """In CSL an "article" is a preprint, but beside BibTeX's `journal` it has BibTeX's meaning."""
    written = item["type"].text
    return Kind(written) if written in kinds.CSL_TYPES and "journal" not in item.value else kinds.of(written)


def _with_note_variables(item: dict[str, Any]) -> dict[str, Any]:
    """Zotero has no place for many variables, so its users keep them in the note, as lines like "PMID: 123"."""
    found: dict[str, Any] = {}

    def taken(line: re.Match[str]) -> str:
        name = line[1].strip().lower().replace(" ", "-")
        variable = _NOTE_VARIABLES.get(name, "")
        if variable in _SCHEMES and not identifiers.parse(values.scheme(variable), line[2]):
            return line[0]
        if variable:
            found.setdefault(variable, line[2])
        return "" if variable or _BOOKKEEPING.fullmatch(name) else line[0]

    note = Node(item["note"]).text
    limits.check_length(len(note))
    note = _NOTE_LINE.sub(taken, note)
    return found | {variable: value for variable, value in item.items() if value} | {"note": note}


def _plain(value: Node) -> str:
    return value.plain


def _pages(value: Node) -> str:
    return values.pages(value.text)


def _as_written(value: Node) -> str:
    return value.text


_SCHEMES = ("DOI", "doi", "PMID", "PMCID", "arxiv", "handle")
# The field that each variable fills, and how. Older names and Zotero's are here too.
_VARIABLES: _Table = {
    "title": ("title", lambda value: value.rich),
    "original-title": ("original_title", lambda value: value.rich),
    "reviewed-title": ("reviewed_title", lambda value: value.rich),
    "abstract": ("abstract", lambda value: value.rich),
    "note": ("note", lambda value: value.rich),
    "author": ("authors", credits),
    "editor": ("editors", credits),
    "translator": ("translators", credits),
    "event-date": ("event_date", date),
    "original-date": ("original_date", date),
    "status": ("status", _plain),
    "genre": ("genre", _plain),
    "container-title": ("container_title", _plain),
    "container-title-short": ("container_short", _plain),
    "journalAbbreviation": ("container_short", _plain),
    "collection-title": ("series", _plain),
    "collection-number": ("series_number", _as_written),
    "volume": ("volume", _as_written),
    "issue": ("issue", _as_written),
    "page": ("pages", _pages),
    "number-of-pages": ("page_count", _as_written),
    "chapter-number": ("chapter", _as_written),
    "number": ("number", _as_written),
    "edition": ("edition", _plain),
    "version": ("version", _as_written),
    "publisher": ("publisher", _plain),
    "publisher-place": ("publisher_place", _plain),
    "event-title": ("event_title", _plain),
    "event": ("event_title", _plain),
    "event-place": ("event_place", _plain),
    "keyword": ("keywords", keywords),
    "language": ("language", _as_written),
    "ISBN": ("isbns", lambda value: value.texts),
    "ISSN": ("issns", lambda value: value.texts),
    "URL": ("url", _as_written),
}
# Files that people write by hand or script mix in BibTeX's names.
_HOMEMADE: _Table = {
    "authors": ("authors", credits),
    "editors": ("editors", credits),
    "journal": ("container_title", _plain),
    "booktitle": ("container_title", _plain),
    "venue": ("container_title", _plain),
    "pages": ("pages", _pages),
    "keywords": ("keywords", keywords),
    "url": ("url", _as_written),
}
_READ_SINGLY = (
    "id citation-key type issued date year month day hidden categories copyright license annote custom".split()
)
_IGNORED = """accessed archive archive_collection archive_location archive-place authority available-date call-number
    citation-label citation-number dimensions division jurisdiction medium number-of-volumes original-publisher
    original-publisher-place page-first part-number part-title references reviewed-genre scale section
    shortTitle source submitted title-short volume-title year-suffix""".split()
_KNOWN = frozenset((*_VARIABLES, *_HOMEMADE, *_SCHEMES, *_CONTRIBUTORS, *_READ_SINGLY, *_IGNORED))

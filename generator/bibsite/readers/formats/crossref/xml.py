"""Crossref's XML, as it answers (unixref, unixsd) and as publishers deposit it, put in the shape of its JSON."""

from collections.abc import Iterator
from typing import Any

from msgspec import structs

from bibsite import limits
from bibsite.model import Record
from bibsite.problems import Unreadable
from bibsite.readers import values
from bibsite.readers.base import Remarks
from bibsite.readers.formats.crossref import json as crossref
from bibsite.readers.schemas import jats
from bibsite.scanners.tree import Node
from bibsite.scanners.xml.element import MISSING, Element

# A work takes its venue from the element around it. dblp has a `journal` too, but that holds text.
NAMES = (
    r"crossref_result|doi_record|dissertation|posted_content|peer_review|pending_publication|report-paper"
    r"|(?:journal|conference|book|database|standard)(?!>[^<\s])"
)

_WORKS = {
    "journal_article": "journal-article",
    "conference_paper": "proceedings-article",
    "content_item": "book-chapter",
    "dataset": "dataset",
    "dissertation": "dissertation",
    "posted_content": "posted-content",
    "peer_review": "peer-review",
    "pending_publication": "journal-article",
    "component": "component",
}
# Each of these describes what holds the works beside it. With none beside it, it is the work.
_HOSTS = {
    "journal_issue": "journal-issue",
    "journal_metadata": "journal",
    "proceedings_metadata": "proceedings",
    "proceedings_series_metadata": "proceedings",
    "book_metadata": "book",
    "book_series_metadata": "book",
    "book_set_metadata": "book",
    "report-paper_metadata": "report",
    "report-paper_series_metadata": "report",
    "standard_metadata": "standard",
    "database_metadata": "dataset",
}
_ROLES = {"author": "author", "editor": "editor", "translator": "translator", "chair": "chair", "": "author"}
_IN_A_CITATION = {
    "DOI": "doi",
    "unstructured": "unstructured_citation",
    "author": "author",
    "year": "cYear",
    "volume": "volume",
    "first-page": "first_page",
}
_ANSWERS = ("crossref", "doi_record")


def recognises(element: Element) -> bool:
    if element.name in _WORKS:
        return bool(element["doi_data"] or element["titles"] or element["contributors"])
    return element.name in _HOSTS or _is_refusal(element)


def read(work: Element, remarks: Remarks) -> Iterator[Record]:
    if _is_refusal(work):
        asked = " ".join((work["error"].text or work["doi"].text).split())[:200]
        raise Unreadable(f"Crossref sent no record here ({asked or 'unresolved'}); check the DOI and ask again")
    around = _parent(work)
    if work.name in _HOSTS and not _is_a_work_itself(work, around):
        return
    for record in crossref.read(Node(_item(work, around)), remarks):
        yield structs.replace(record, issued=record.issued or values.issued(remarks, _any_year(work)).date)


def _is_refusal(element: Element) -> bool:
    unresolved = element.name == "query" and element.get("status") in ("unresolved", "malformed")
    return unresolved or (element.name == "crossref" and bool(element["error"]))


def _parent(element: Element) -> Element:
    raw = element.raw.getparent()
    return MISSING if raw is None else Element(raw)


def _is_a_work_itself(host: Element, around: Element) -> bool:
    """An answer about a chapter describes its book too, but a deposit registers the book with its chapters."""
    if any(around[name] for name in _WORKS):
        is_deposit = _parent(around).name not in _ANSWERS
        return is_deposit and _HOSTS[host.name] in ("book", "report") and bool(host["doi_data"])
    if around["journal_issue"]:
        return host.name == "journal_issue"
    return True


def _any_year(work: Element) -> str:
    """One that is not a plain number, to be read or reported as in any other format."""
    return work.first("publication_date/year", "posted_date/year", "approval_date/year").text


def _item(work: Element, around: Element) -> dict[str, Any]:
    held = work.name in _WORKS or work.name == "journal_issue"
    hosts = [host for host in around.all(*_HOSTS) if host.name != "journal_issue"]
    host = (hosts[0] if hosts else work["publication"]) if held else work
    issue, event = around["journal_issue"], around["event_metadata"]
    series = host["series_metadata"] or host["set_metadata"]
    titles = [_title(series), _title(host) if held else ""]
    if work.name == "posted_content":
        titles = []  # its `group_title` is a subject
    numbers = {number.get("item_number_type"): number.text for number in work.all("publisher_item/item_number")}
    pages = work["pages"]
    return {
        "DOI": work.first("doi_data/doi", "doi").text,
        "type": _type(work, host),
        "subtype": work.get("type"),
        "title": jats.markup(work.first("titles/title", "proceedings_title", "full_title")),
        "subtitle": jats.markup(work["titles"]["subtitle"]),
        "original-title": work["titles/original_language_title"].markup,
        **_people(work, host if work.name == "content_item" else MISSING),
        **_dates(work, issue if issue else host),
        "container-title": list(filter(None, titles)),
        "short-container-title": host["abbrev_title"].markup,
        "collection-number" if series else "volume": issue["journal_volume/volume"].text or host["volume"].text,
        "issue": issue["issue"].text,
        "page": values.pages(pages["first_page"].text, pages["last_page"].text),
        "article-number": numbers.get("article_number") or numbers.get("article-number"),
        "number": _number(work),
        "edition-number": host["edition_number"].text,
        "degree": work["degree"].text,
        "institution": work.first("institution/institution_name").markup,
        "publisher": host["publisher/publisher_name"].markup or _registrant(work),
        "publisher-location": host["publisher/publisher_place"].markup,
        "event": _event(event),
        "abstract": jats.abstract(work.all("abstract")) or work["description"].markup,
        "language": work.get("language") or host.get("language"),
        "ISBN": list(host.texts("isbn")),
        "ISSN": [*host.texts("issn"), *series.texts("issn")],
        "resource": {"primary": {"URL": work["doi_data/resource"].text}},
        "link": [{"URL": file.text, "content-type": file.get("mime_type")} for file in _files(work)],
        "update-to": [{"DOI": found.text, "type": found.get("type")} for found in work.all("crossmark/updates/update")],
        "reference": [_reference(citation) for citation in work.all("citation_list/citation")],
        **_programs(work.all("program", "crossmark/custom_metadata/program")),
    }


def _type(work: Element, host: Element) -> str:
    if work.name == "content_item" and host.name.startswith("report"):
        return "report-component"
    if work.get("component_type") == "reference_entry":
        return "reference-entry"
    return _WORKS.get(work.name) or _HOSTS[work.name]


def _title(host: Element) -> str:
    return host.first("full_title", "proceedings_title", "titles/title").markup


def _number(work: Element) -> str:
    """A report's or a standard's."""
    if not work.name.startswith(("report", "standard")):
        return ""
    return work.first("designators/std_as_published/std_designator", "publisher_item/item_number").text


def _registrant(work: Element) -> str:
    """Only unixsd names a journal's publisher."""
    query = next(work.raw.iterancestors("{*}query"), None)
    facts = Element(query).all("crm-item") if query is not None else ()
    return next((fact.text for fact in facts if fact.get("name") == "publisher-name"), "")


def _files(work: Element) -> list[Element]:
    return work.all("doi_data/collection/item/resource")


def _people(work: Element, book: Element) -> dict[str, list[dict[str, Any]]]:
    """By role. A chapter also has its book's editors."""
    named = [*work["contributors"], *work.all("person_name")]
    limits.check_authors(len(named))
    if all(person.get("contributor_role") != "editor" for person in named):
        named += (person for person in book["contributors"] if person.get("contributor_role") == "editor")
    people: dict[str, list[dict[str, Any]]] = {}
    for person in named:
        role = _ROLES.get(person.get("contributor_role"), "contributor")
        if person.name == "organization":
            people.setdefault(role, []).append({"literal": person.plain})
        elif person.name == "person_name":
            people.setdefault(role, []).append(_person(person))
    return people


def _person(person: Element) -> dict[str, Any]:
    institutions = (
        ", ".join(found.plains("institution_department", "institution_name", "institution_place"))
        for found in person.all("affiliations/institution")
    )
    return {
        "family": person["surname"].plain,
        "given": person["given_name"].plain,
        "suffix": person["suffix"].text,
        "ORCID": person["ORCID"].text,
        "affiliation": [*person.plains("affiliation"), *institutions],
    }


def _dates(work: Element, host: Element) -> dict[str, Any]:
    """As in the JSON, `issued` is the earliest date of publication."""
    own = work.all("publication_date", "posted_date", "approval_date", "review_date", "database_date/publication_date")
    inherited = host.all("publication_date")
    dated = own or inherited or work.all("database_date/creation_date", "acceptance_date")
    printed = (date for date in (*own, *inherited) if date.get("media_type") in ("print", ""))
    earliest = min(filter(None, map(_parts, dated)), key=lambda parts: [*map(int, parts), 99], default=[])
    return {"issued": {"date-parts": earliest}, "published-print": {"date-parts": _parts(next(printed, MISSING))}}


def _parts(date: Element) -> list[str]:
    """Year, month and day, as far as they are numbers. The months over 12 are seasons and quarters."""
    year, month, day = (date[part].text for part in ("year", "month", "day"))
    if not (len(year) == 4 and year.isdecimal()):
        return []
    if not (len(month) <= 2 and month.isdecimal() and 0 < int(month) <= 12):
        return [year]
    return [year, month, day] if len(day) <= 2 and day.isdecimal() else [year, month]


def _event(event: Element) -> dict[str, Any]:
    date = event["conference_date"]
    ends = {
        end: {"date-parts": [date.get(f"{end}_{part}") for part in ("year", "month", "day")]}
        for end in ("start", "end")
        if date.get(f"{end}_year")
    }
    return {"name": event["conference_name"].markup, "location": event["conference_location"].markup, **ends}


def _reference(citation: Element) -> dict[str, str]:
    return {key: citation[name].text for key, name in _IN_A_CITATION.items()}


def _programs(programs: list[Element]) -> dict[str, Any]:
    """Licences, funding and relations each stand in a `program`."""
    licences: list[dict[str, str]] = []
    funders: list[dict[str, Any]] = []
    relations: dict[str, list[dict[str, str]]] = {}
    for program in programs:
        for licence in program.all("license_ref"):
            licences.append({"URL": licence.text, "content-version": licence.get("applies_to")})
        groups = [found for found in program.all("assertion") if found.get("name") == "fundgroup"]
        funders += (funder for group in groups or [program] for funder in _funders(group))
        for related in program.all("related_item/intra_work_relation", "related_item/inter_work_relation"):
            target = {"id": related.text, "id-type": related.get("identifier-type")}
            relations.setdefault(related.get("relationship-type"), []).append(target)
    return {"license": licences, "funder": funders, "relation": relations}


def _funders(group: Element) -> list[dict[str, Any]]:
    """An award is its group's. A funder's name holds the funder's DOI, which is no part of it."""
    stated = [(found.get("name"), jats.markup(found, "assertion")) for found in group.all("assertion")]
    awards = [value for name, value in stated if name == "award_number"]
    funders = [value for name, value in stated if name == "funder_name"] or [""]
    return [{"name": funder, "award": awards} for funder in funders]

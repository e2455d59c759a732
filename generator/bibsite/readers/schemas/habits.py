"""Habits that several producers share."""

import re

from bibsite import identifiers
from bibsite.readers.schemas.fields import Fields
from bibsite.readers.values import kinds
from bibsite.readers.values.kinds import Kind
from bibsite.text import markup

_ABBREVIATION = re.compile(r"(?:\.\.|\b(?:[A-Za-z]\.){2,}|\b(?:al|etc|spp?|nov|Inc|Ltd|Jr|vs)\.)\Z")
_SHORT_RANGE = re.compile(r"\b([A-Za-z]{0,2})(\d{2,9})-(\d{1,8})\b")
_STANDARD_NUMBER = re.compile(r"\d{4}-\d{3}[\dXx]\b|(?:\d[- ]?){9}[\dXx]\b|IS[SB]N")
# These types say so little that a "type of work" may overrule them.
_LOOSE_TYPES = ("", "document", "article-journal", "paper-conference", "manuscript", "speech", "webpage")


def without_full_stop(title: str) -> str:
    """Bibliographic databases end every title with one, and put a translated title in square brackets."""
    if title.endswith(".") and not _ABBREVIATION.search(title[-20:]):
        title = title[:-1]
    return title[1:-1] if title.rfind("[") == 0 and title.find("]") == len(title) - 1 else title


def full_pages(pages: str) -> str:
    """MEDLINE writes 113-125 as 113-25."""

    def in_full(found: re.Match[str]) -> str:
        prefix, first, last = found.groups()
        whole = first[: -len(last)] + last
        return f"{prefix}{first}-{prefix}{whole}" if len(last) <= len(first) and whole > first else found[0]

    return _SHORT_RANGE.sub(in_full, pages)


def reference_type(written: str) -> Kind:
    """To reference managers, "Conference Proceedings" is one paper in them."""
    kind = kinds.of(written)
    return Kind("paper-conference") if kind.genre == "Proceedings" else kind


def refined(kind: Kind, type_of_work: str) -> Kind:
    """The kind that a record's type gives, made more exact by its free-text "type of work"."""
    if not type_of_work or identifiers.recognise(type_of_work):
        return kind
    named = kinds.of(type_of_work)
    if named.type and kind.type in _LOOSE_TYPES and (named.type != "article-journal" or kind.type in ("", "document")):
        kind = named if named.type != kind.type else Kind(kind.type, named.genre or kind.genre)
    elif named.type == kind.type and named.genre:
        return named
    redundant = type_of_work.lower() == "report" if kind.type == "report" else kinds.names_only(type_of_work, kind)
    if kind.genre or kind.type == "article-journal" or redundant:
        return kinds.with_genre(kind, type_of_work)
    return Kind(kind.type, markup.plain(type_of_work))


def settle(found: Fields) -> None:
    """Reference managers use one set of fields for every type. Give them the meanings that they have for this one."""
    type_ = found.kind.type
    if type_ in ("book", "report", "standard") and not found.first("series"):
        if found.first("secondary_title") != found.first("title"):
            found.move("secondary_title", "series")
    elif type_ == "speech" or (type_ == "paper-conference" and found.first("proceedings")):
        titles = found.values.pop("secondary_title", ())
        found.add("event_title", *(title for title in titles if title != found.first("proceedings")))
    elif type_ == "thesis" and found.first("publisher"):
        found.move("secondary_title", "department")
    found.put(
        "container_title", *found.all("proceedings"), *found.all("secondary_title"), *found.all("container_title")
    )
    if type_ == "thesis" and (degree := kinds.of(found.first("volume"))).type == "thesis":  # EndNote
        found.kind = found.kind if found.kind.genre else degree
        found.put("volume")
    if type_ in ("paper-conference", "dataset"):
        found.custom += [("sponsor", name) for name in found.values.pop("translators", ())]
    if type_ == "speech":
        found.move("publisher_place", "event_place")
    if type_ in kinds.VERSIONED and not found.first("version"):
        found.move("edition", "version")
    elif type_ == "article-journal":
        found.put("edition")  # the day on which it appeared online
    if type_ in ("book", "thesis") and not found.first("last_page") and not re.search("[-–]", found.first("pages")):
        found.move("pages", "page_count")
    if type_ in kinds.NUMBERED:
        numbers = found.all("standard_numbers")
        found.add("number", *(value for value in numbers if type_ == "patent" or not _STANDARD_NUMBER.search(value)))
        found.put("standard_numbers", *(value for value in numbers if value not in found.all("number")))
    if type_ in (*kinds.NUMBERED, "thesis", "speech") and not found.first("number"):
        found.move("issue", "number")
    if found.first("pages").isalnum() and found.first("last_page").isdigit():
        found.put("pages", f"{found.first('pages')}-{found.values.pop('last_page')[0]}")
    found.put("pages", full_pages(found.first("pages")))
    found.custom += [("department", name) for name in found.all("department")]


def web_links_only(found: Fields, meaning: str) -> None:
    """A path on the exporter's computer is private. Aggregators list every copy on the web, and one will do."""
    addresses = found.lines(meaning)
    found.private += [("file", path) for path in addresses if not identifiers.web_address(path)]
    addresses = [address for address in addresses if identifiers.web_address(address)]
    resolvers = [a for a in addresses if (known := identifiers.from_url(a)) and known.scheme in ("doi", "pmid")]
    found.add("identifier", *resolvers)
    found.put(meaning, next((address for address in addresses if address not in resolvers), ""))


def pubmed_number(found: Fields, number: str) -> None:
    """An accession number is a PMID when the record comes from PubMed alone."""
    source = " ".join(found.all("database")).lower()
    if number.isdigit() and re.search(r"pubmed|medline|\bnlm\b", source) and "embase" not in source:
        found.add("pmid", number)

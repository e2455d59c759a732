"""Habits that several producers share."""

import re

from bibsite import identifiers
from bibsite.readers import values
from bibsite.readers.schemas.fields import Fields
from bibsite.readers.values import kinds

_ABBREVIATION = re.compile(r"(?:\.\.|\b(?:[A-Za-z]\.){2,}|\b(?:al|etc|spp?|nov|Inc|Ltd|Jr|vs)\.)\Z")
_STANDARD_NUMBER = re.compile(r"\d{4}-\d{3}[\dXx]\b|(?:\d[- ]?){9}[\dXx]\b|IS[SB]N")


def without_full_stop(title: str) -> str:
    """Bibliographic databases end every title with one, and put a translated title in square brackets."""
    if title.endswith(".") and not _ABBREVIATION.search(title[-20:]):
        title = title[:-1]
    return title[1:-1] if title.rfind("[") == 0 and title.find("]") == len(title) - 1 else title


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
    found.put("pages", values.full_pages(found.first("pages")))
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

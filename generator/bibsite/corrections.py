"""A description as the owner would type it in front matter."""

import re

from bibsite.answers import Values
from bibsite.model import Description
from bibsite.names import Credit
from bibsite.text import write

# The field of a `Description` that each key sets, in the order of a form.
FIELDS = {
    "typed": "as_typed",  # an answer can only empty it, which confirms the other fields
    "title": "title",
    "authors": "authors",
    "editors": "editors",
    "translators": "translators",
    "contributors": "contributors",
    "date": "issued",
    "type": "type",
    "venue": "container_title",
    "event": "event_title",
    "series": "series",
    "volume": "volume",
    "issue": "issue",
    "pages": "pages",
    "edition": "edition",
    "publisher": "publisher",
    "place": "publisher_place",
    "doi": "identifiers",
    "url": "url",
}
KEYS = {field: key for key, field in FIELDS.items()}
_KEPT_CASE = re.compile(r'<span class="nocase">([^<]*)</span>')


def values(described: Description) -> Values:
    """Every key, the empty ones too."""
    return {key: value(described, key) for key in FIELDS}


def value(described: Description, key: str) -> str | list[str]:
    match key:
        case "title":
            return write.csl(described.title)
        case "authors":
            return [*map(name, described.authors), *["others"] * described.more_authors]
        case "editors" | "translators" | "contributors":
            return [*map(name, getattr(described, key))]
        case "type":
            return "preprint" if described.type == "article" else described.type
        case "doi":
            return described.doi
    return str(getattr(described, FIELDS[key]) or "")


def for_reading(typed: str | list[str]) -> list[str]:
    """A value's lines, without the braces and the marks that keep capitals."""
    if isinstance(typed, list):
        return [name.strip("{}") for name in typed]
    return [_KEPT_CASE.sub(r"\1", typed)] if typed else []


def name(credit: Credit) -> str:
    """Braces keep an organisation's name whole."""
    return f"{{{credit.name.family}}}" if credit.name.organisation else credit.name.inverted

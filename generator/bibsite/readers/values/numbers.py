"""Pages, volumes and issues."""

import re

from bibsite.patterns import lazy

_NO_PAGE = lazy(r"(?i)^(?:n\.? ?pag\.?|n/a|null)$")
_SHORT_RANGE = lazy(r"\b([A-Za-z]{0,2})(\d{2,9})-(\d{1,8})\b")
_RANGE_AT_END = lazy(r"\w\s*[-–]+\s*\w*\Z")


def pages(first: str, last: str = "") -> str:
    """The pages from a first and a last one, either of which may hold the whole range."""
    first, last = _NO_PAGE.sub("", first), _NO_PAGE.sub("", last)
    if first and last.strip("+&-") and first != last and not _RANGE_AT_END.search(first[-40:]):
        return f"{first}-{last}"
    start, _, end = first.partition("-")
    return (start if start == end else first) or last


def full_pages(pages: str) -> str:
    """MEDLINE writes 113-125 as 113-25."""

    def in_full(found: re.Match[str]) -> str:
        prefix, first, last = found.groups()
        whole = first[: -len(last)] + last
        return f"{prefix}{first}-{prefix}{whole}" if len(last) <= len(first) and whole > first else found[0]

    return _SHORT_RANGE.sub(in_full, pages)

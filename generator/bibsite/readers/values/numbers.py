"""Pages, volumes and issues."""

import re

_NO_PAGE = re.compile(r"(?i)^(?:n\.? ?pag\.?|n/a|null)$|^article (?=\w+$)")
_RANGE_AT_END = re.compile(r"\w\s*[-–]+\s*\w*\Z")


def pages(first: str, last: str = "") -> str:
    """The pages from a first and a last one, either of which may hold the whole range."""
    first, last = _NO_PAGE.sub("", first), _NO_PAGE.sub("", last)
    if first and last.strip("+&-") and first != last and not _RANGE_AT_END.search(first[-40:]):
        return f"{first}-{last}"
    start, _, end = first.partition("-")
    return (start if start == end else first) or last

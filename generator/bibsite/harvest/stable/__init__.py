"""A download in its own format, but in a fixed order and without volatile or private fields.

Then a diff shows real changes only, and a public repository holds nothing that the site would keep to itself.
"""

from collections.abc import Callable, Set

from bibsite.harvest.stable import lines, trees
from bibsite.harvest.stable.base import Listing

_BY_SYNTAX: dict[str, Callable[[str, Set[str]], Listing]] = {
    "bibtex": lines.bibtex,
    "json": trees.of_json,
    "table": lines.table,
    "tagged": lines.tagged,
    "xml": trees.of_xml,
}


def listing(syntax: str, text: str, private: Set[str]) -> Listing | None:
    """`private` holds lower-case field names. None when the text cannot be taken apart."""
    try:
        return _BY_SYNTAX[syntax](text, private) if syntax in _BY_SYNTAX else None
    except (ValueError, SyntaxError, RecursionError):
        return None

"""A download in its own format, but in a fixed order and without volatile or private fields.

Then a diff shows real changes only, and a public repository holds nothing that the site would keep to itself.
"""

from collections.abc import Set
from contextlib import suppress

from bibsite.harvest.stable import lines, trees
from bibsite.harvest.stable.base import Listing


def listing(syntax: str, text: str, private: Set[str], first_line: int) -> Listing | None:
    """`private` holds lower-case field names, and `first_line` is the first record's.

    None when the text cannot be taken apart.
    """
    with suppress(ValueError, SyntaxError, RecursionError):
        match syntax:
            case "bibtex":
                return lines.bibtex(text, private)
            case "json":
                return trees.of_json(text, private)
            case "table":
                return lines.table(text, private, first_line)
            case "tagged":
                return lines.tagged(text, private)
            case "xml":
                return trees.of_xml(text, private)
    return None

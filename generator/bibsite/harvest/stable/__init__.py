"""A download in its own format, but in a fixed order and without volatile or private fields.

Then a diff shows real changes only, and a public repository holds nothing that the site would keep to itself.
"""

from collections.abc import Sequence, Set
from contextlib import suppress
from typing import NamedTuple

from bibsite.harvest.stable import lines, trees
from bibsite.harvest.stable.base import Listing
from bibsite.scanners.lines import Dialect


class Stretch(NamedTuple):
    """A part of a download that is in one syntax."""

    syntax: str
    text: str
    starts: list[int]  # the lines on which its records start, counted from 0


def listing(
    stretches: Sequence[Stretch], private: Set[str], dialects: Sequence[Dialect], tags: Sequence[str] = ()
) -> Listing | None:
    """None when the download cannot be taken apart.

    `private` holds lower-case field names. Zotero's notes and linked addresses stay if they have one of the `tags`.
    """
    listings = [part for stretch in stretches if (part := _listing(stretch, private, dialects, tags))]
    if len(listings) < len(stretches):
        return None
    return listings[0] if len(listings) == 1 else Listing("txt", sorted(part.text.rstrip("\n") for part in listings))


def _listing(stretch: Stretch, private: Set[str], dialects: Sequence[Dialect], tags: Sequence[str]) -> Listing | None:
    with suppress(ValueError, SyntaxError, RecursionError):
        match stretch.syntax:
            case "bibtex":
                return lines.bibtex(stretch.text, private)
            case "json":
                return trees.of_json(stretch.text, private, tags)
            case "marc-text":
                return lines.marc(stretch.text, stretch.starts)
            case "table":
                return lines.table(stretch.text, private, stretch.starts)
            case "tagged":
                return lines.tagged(stretch.text, private, dialects)
            case "xml":
                return trees.of_xml(stretch.text, private)
    return None

"""What a stretch of BibTeX takes from the rest of its file and from other files."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from bibsite import dates, limits
from bibsite.problems import Unreadable
from bibsite.scanners.bibtex import Word


class Expansion(Struct, frozen=True, array_like=True):
    """A value with its strings filled in."""

    text: str = ""
    doubts: tuple[str, ...] = ()  # warnings for each entry that uses it
    damage: str = ""


class Parent(Struct, frozen=True):
    """An entry that `crossref` or `xdata` names, with what it inherits itself."""

    type: str = ""
    fields: dict[str, str] = {}
    doubt: str = ""
    damage: str = ""


class Loans(Struct, frozen=True, omit_defaults=True):
    # Each name's definitions, and from which of the segment's lines each holds.
    strings: dict[str, list[tuple[int, Expansion]]] = {}
    macros: dict[str, tuple[int, str]] = {}
    parents: dict[str, Parent] = {}
    group_paths: dict[str, str] = {}  # JabRef's groups, by name
    group_members: dict[str, list[str]] = {}  # the groups of each key, as JabRef 2 lists them


def expand(parts: Iterable[str], string: Callable[[str], Expansion | None]) -> Expansion:
    """Join a value's parts. A name that no `@string` defines stands for itself."""
    pieces, length = [], 0
    doubts: dict[str, None] = {}
    for part in parts:
        if isinstance(part, Word):
            found = string(part.lower()) or _undefined(part)
            if found.damage:
                raise Unreadable(found.damage)
            doubts |= dict.fromkeys(found.doubts)
            part = found.text
        length += len(part)
        limits.check_length(length)
        pieces.append(part)
    return Expansion("".join(pieces), tuple(doubts))


def _undefined(word: str) -> Expansion:
    if not word[:1].isalpha() or word.lower() in ("true", "false") or "://" in word or dates.month_number(word):
        return Expansion(str(word))
    return Expansion(str(word), (f"no @string defines `{word[:60]}`; define it, or put the text in braces",))

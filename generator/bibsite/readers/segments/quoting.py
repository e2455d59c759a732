"""Track values: whether what looks like the start of a format is only quoted inside a record of another."""

import re

from bibsite.patterns import lazy
from bibsite.readers.segments.syntaxes import TAGGED
from bibsite.scanners import skip

_BRACE_OR_ENTRY = lazy(r"[{}]|@[a-zA-Z]++[{(]")
_JSON_STRING = lazy(r'"(?>[^"\\\n]++|\\.)*+"')
_JSON_TOKENS = lazy(rf'(?>[^"]++|{_JSON_STRING.pattern})*+')
_WHOLE_CELLS = lazy(
    r"""(?> [^"]++
        | (?<![^,;\t|\n]) " (?>[^"]++|"")*+ "  # ,"a quoted cell"
        | (?<=[^,;\t|\n]) "                    # ,a 5" disk
    )*+""",
    re.X,
)
_QUOTED_CELL = lazy(r'"(?>[^"]++|"")*+"(?![^,;\t|\n])')
_NEXT_TAG = rf"(?x) \n [ \t]*+ (?: (?!TY) (?P<ris>[A-Z][A-Z0-9]) [ ][ ]- | {TAGGED.opener} )"


def end_of_value(syntax: str, text: str, outside: int, position: int) -> int:
    """Where to search on from, when `position` is inside a value that does close. Else 0. `outside` is in none."""
    match syntax:
        case "bibtex":
            return _end_of_braces(text, outside, position)
        case "json":  # a string holds no line end
            quote = skip(_JSON_TOKENS, text, max(outside, text.rfind("\n", outside, position)), position)
            if quote < position and (string := _JSON_STRING.match(text, quote)):
                return string.end()
        case "table":
            quote = skip(_WHOLE_CELLS, text, outside, position)
            if quote < position and (cell := _QUOTED_CELL.match(text, quote)):
                return cell.end()
        case "tagged":
            return _end_of_tagged_value(text, outside, position)
    return 0


def open_braces(text: str, outside: int, position: int) -> int:
    """How many braces of the current BibTeX entry are open at `position`."""
    entry = max(outside, text.rfind("\n@", outside, position - 1))
    return text.count("{", entry, position) - text.count("}", entry, position)


def _end_of_braces(text: str, outside: int, position: int) -> int:
    depth = open_braces(text, outside, position)
    if depth <= 0:
        return 0
    for mark in _BRACE_OR_ENTRY.finditer(text, position):
        if mark[0].startswith("@"):  # the entry was cut off
            return 0
        depth += 1 if mark[0] == "{" else -1
        if not depth:
            return mark.end()
    return 0


def _end_of_tagged_value(text: str, outside: int, position: int) -> int:
    """A value goes on while its lines are indented, and in RIS until the record's next tag."""
    before = text[max(outside, position - 100) : position]
    if re.search(r"(?:\n|^)[ \t]*(?:ER[ \t-]*|EF)\s*\Z", before):
        return 0
    if before.endswith((" ", "\t")) and not before.rstrip(" \t").endswith("\n\n"):
        return position
    last_tag = text.rfind("  -", outside, position)
    if last_tag < 0 or text.endswith("ER", 0, last_tag):
        return 0
    following = re.compile(_NEXT_TAG).search(text, position)
    return following.start() if following and following["ris"] else 0

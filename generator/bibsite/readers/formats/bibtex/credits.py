"""BibTeX's lists of names."""

import re
from functools import lru_cache

from bibsite import limits, names
from bibsite.names import Credit
from bibsite.text import latex

_AND = re.compile(r"\{|\}|a(?<=\sa)nd(?=\s|$)|A(?<=\sA)(?:ND|nd)(?=\s|$)")
_COMMA = re.compile(r"[{}]|(?<!\\),")
_SPACE = re.compile(r"[{}]|(?<!\\)[\s~]+")
_SIGNS = re.compile(r"[\\{~=]")
_EXTENDED = re.compile(r"(?:^|,)\s*\"?(?:family|given)\s*=")
# A space that ends a command, as in `\H o`, is not one between words.
_AFTER_COMMAND = re.compile(r"(\\[a-zA-Z]+)\s+")


def parse(written: str, macros: latex.Macros) -> tuple[Credit, ...]:
    return _credits(latex.expand(written, macros) if macros and "\\" in written else written)


@lru_cache(maxsize=1024)  # the papers of one volume share its editors
def _credits(written: str) -> tuple[Credit, ...]:
    pieces = _outside_braces(_AND, written)
    limits.check_authors(len(pieces))
    return tuple([credit for piece in pieces if (name := piece.strip(" ,\t\n")) for credit in _named(name)])


@lru_cache(maxsize=2**16)
def _named(written: str) -> tuple[Credit, ...]:
    """One name, unless the list was typed with commas or semicolons in place of "and"."""
    if _SIGNS.search(written):
        parts = _outside_braces(_COMMA, written)
        if _EXTENDED.search(written):
            return (_extended(parts),)
        if len(parts) == 1 and _is_group(written):
            whole = latex.plain(written)
            return (names.OTHERS if names.parse(whole) == names.OTHERS else names.organisation(whole),)
        if len(parts) == 2 and written.count(",") > 1:
            return (names.of(latex.plain(parts[0]), latex.plain(parts[1])),)
        written = latex.plain(_tied(written))
    parts = written.split(",")
    typed = ";" in written or len(parts) > 3 or (len(parts) == 3 and all(" " in part.strip() for part in parts))
    if typed or written.endswith((" et al.", " et al")):
        return names.parse_list(written)
    return (names.parse(written),)


def _extended(parts: list[str]) -> Credit:
    """BibLaTeX's `family=Marn, given=Tilde, prefix=de`."""
    pairs = (part.strip().strip('"').partition("=") for part in parts)
    given = {name.strip().lower(): latex.plain(value) for name, _, value in pairs}
    credit = names.of(*(given.get(part, "") for part in ("family", "given", "prefix", "suffix")))
    return names.detailed(credit, orcid=given["orcid"]) if "orcid" in given else credit


def _tied(written: str) -> str:
    """Keep the words of a braced group together."""
    if "{" not in written:
        return written
    words = _outside_braces(_SPACE, _AFTER_COMMAND.sub("\\1\0", written))
    tied = (re.sub(r"(?<=[^\s{\\])\s+(?=[^\s}])", names.TIE, word) for word in words)
    return " ".join(tied).replace("\0", " ")


def _is_group(written: str) -> bool:
    """Whether one pair of braces encloses all of it."""
    depth = 0
    for index, sign in enumerate(written):
        depth += (sign == "{") - (sign == "}")
        if not depth:
            return index == len(written) - 1 > 0
    return False


def _outside_braces(separator: re.Pattern[str], written: str) -> list[str]:
    if "{" not in written and "}" not in written:
        return separator.split(written)
    pieces, depth, start = [], 0, 0
    for found in separator.finditer(written):
        if found[0] in "{}":
            depth += 1 if found[0] == "{" else -1
        elif depth <= 0:
            pieces.append(written[start : found.start()])
            start = found.end()
    return [*pieces, written[start:]]

"""BibTeX's lists of names."""

import re
from functools import lru_cache

from bibsite import limits, names
from bibsite.names import Credit
from bibsite.patterns import lazy
from bibsite.readers import values
from bibsite.text import latex

_AND = lazy(r"\{|\}|a(?<=\sa)nd(?=\s|$)|A(?<=\sA)(?:ND|nd)(?=\s|$)")
_COMMA = lazy(r"[{}]|(?<!\\),")
_SPACE = lazy(r"[{}]|(?<!\\)[\s~]+")
_SIGNS = lazy(r"[\\{~=]")
_EXTENDED = lazy(r"(?:^|,)\s*\"?(?:family|given)\s*=")
# A space that ends a command, as in `\H o`, is not one between words.
_AFTER_COMMAND = lazy(r"(\\[a-zA-Z]+)\s+")
_ASIDE_WITH_AND = lazy(r"(?<=[\w.}] \()[^()]* and [^()]*(?=\))")
_USE_PREFIX = lazy(r"\s+useprefix\s*=.*")  # some exporters leave out the comma before it
# The braces of a style that opens a name do not make it one word, as other braces do.
_STYLED = lazy(
    r"""(?:^|(?<=[,;&])|(?<=\sand\s)) \s* (?:
        \{* \\(?:text(?:bf|it|sc|sl|rm|sf)|emph|underline|uline|ul|hl|bf|it|mkbib(?:bold|emph)) \s*\{  # \textbf{
      | \{* \\(?:textcolor|href) \{[^{}]*\} \{
      | \{+ \\(?:(?:bf|it|em|sc|sl|bfseries|itshape|scshape)\b|color\{[^{}]*\})  # {\bf
    )""",
    re.X,
)


def parse(written: str, macros: latex.Macros) -> tuple[Credit, ...]:
    return _credits(latex.expand(written, macros) if macros and "\\" in written else written)


@lru_cache(maxsize=1024)  # the papers of one volume share its editors
def _credits(written: str) -> tuple[Credit, ...]:
    if "\\" in written:
        limits.check_authors(written.count(" and "))
        written = _unstyled(written)
    if "(" in written:
        written = _ASIDE_WITH_AND.sub(lambda aside: aside[0].replace(" and ", " & "), written)
    pieces = [name for piece in _outside_braces(_AND, written) if (name := piece.strip(" ,\t\n"))]
    limits.check_authors(len(pieces))
    credits = tuple([credit for piece in pieces for credit in _named(piece)])
    if len(credits) == len(pieces) == 2 and credits[1] != names.OTHERS and _may_be_typed(*pieces):
        typed = values.name_field(" and ".join(map(_decoded, pieces)))
        return typed if len(typed) == 3 else credits
    return credits


def _may_be_typed(first: str, last: str) -> bool:
    """ "Ida Voss, Otis Brandt and Bea Quill", where BibTeX itself would see two names."""
    return "," in first and "," not in last and not _is_group(last)


@lru_cache(maxsize=2**16)
def _named(written: str) -> tuple[Credit, ...]:
    """What stands between one "and" and the next."""
    if _SIGNS.search(written):
        parts = _outside_braces(_COMMA, written)
        if _EXTENDED.search(written):
            return (_extended(parts),)
        if len(parts) == 1 and _is_group(written):
            return values.literal_name(latex.plain(written))
        if len(parts) == 2 and written.count(",") > 1:
            return (names.of(latex.plain(parts[0]), latex.plain(parts[1])),)
    return values.name_field(_decoded(written))


def _decoded(written: str) -> str:
    if not _SIGNS.search(written):
        return written
    decoded = latex.plain(_tied(written))
    # A command's argument, as in the owner's own `\me{Ida Voss}`, is no group.
    first, space, rest = decoded.partition(" ")
    return first.replace(names.TIE, " ") + space + rest if written.startswith("\\") else decoded


def _unstyled(written: str) -> str:
    r"""`\textbf{Voss, Ida}` and `{\bf Voss, Ida}` are `Voss, Ida`."""
    for _ in range(3):  # a name may be bold, underlined and coloured
        for style in reversed(list(_STYLED.finditer(written))):
            rest = written[style.end() :]
            for _ in range(style[0].count("{") - style[0].count("}")):
                end = _closing_brace(rest)
                rest = rest[:end] + rest[end + 1 :]
            written = f"{written[: style.start()]} {rest}"
    return written


def _closing_brace(written: str) -> int:
    """Where the group ends that was opened just before this text."""
    depth = 1
    for index, sign in enumerate(written):
        depth += (sign == "{") - (sign == "}")
        if not depth:
            return index
    return len(written)


def _extended(parts: list[str]) -> Credit:
    """BibLaTeX's `family=Marn, given=Tilde, prefix=de`."""
    pairs = (part.strip().strip('"').partition("=") for part in parts)
    given = {name.strip().lower(): latex.plain(_USE_PREFIX.sub("", value)) for name, _, value in pairs}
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
    return written[0] == "{" and written[-1] == "}" and _closing_brace(written[1:]) == len(written) - 2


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

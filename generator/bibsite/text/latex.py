"""LaTeX, as people write it in BibTeX fields, to `Text`.

This is no TeX: a bare `%`, `&` or `$` is text, and an unknown command leaves its argument behind.
"""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from bibsite import limits
from bibsite.text import CODE, KEEP_CASE, MATH, PARAGRAPH, Text, from_marked, markup, one_line, printable
from bibsite.text.symbols import ACCENTS, FONT_COMMANDS, FONT_SWITCHES, SILENT, symbol


class Macro(NamedTuple):
    arguments: int
    body: str


Macros = Mapping[str, Macro]
NO_MACROS: Macros = MappingProxyType({})

_SIGNS = ("{", "\\", "}", "$", "~", "`", "<", "&", "\n", "--", "''")
# Every branch starts with a plain character, which lets the search skip over the rest of the text.
_TOKEN = re.compile(r"\\([a-zA-Z]+\*?|.?)|\{|\}|\$|~|---?|``|''|`(?=\w)|\n[ \t]*\n|://[^\s{}]+", re.S)
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "~": " "}
_COMMAND = re.compile(r"\\([a-zA-Z]+|.)\s*", re.S)
_BRACE = re.compile(r"\\.|[{}]", re.S)
_SIMPLE_GROUP = re.compile(r"\{([^{}\\]*+)\}")
_DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand)\*?\s*\{?\s*\\([a-zA-Z]+)\s*\}?\s*(?:\[(\d)\])?\s*(?=\{)"
    r"|\\[gex]?def\s*\\([a-zA-Z]+)((?:#\d)*)\s*(?=\{)"
)
# Spaces inside the dollars are fine in LaTeX. A command or script tells such a formula from two prices.
_SPACED_MATH = re.compile(r"\$(?!\d[\d.,]*[a-zA-Z]?\b[ ,.])(?=[^$]*?[\\^_=<>])((?:[^$\\]|\\.){1,300}+)\$(?!\d)", re.S)
_BEFORE_DIGIT = re.compile(r"\$(?=[\\^_<>=])((?:[^$\\]|\\.){1,100}+)\$")  # as in `$\sim$5`; no price starts so
_VERB = re.compile(r"([^\w\s{])(.*?)\1")
_URL_ESCAPE = re.compile(
    r"\\text(underscore|asciitilde|tilde|percent)\b ?|\$\\sim\$|\\([_%#&~$])|\\(?:url|path|doi)\b|[{}]"
)
_URL_SIGNS = {"underscore": "_", "asciitilde": "~", "tilde": "~", "percent": "%"}
_SPACE = re.compile(r"\s*")
_MOST_EXPANSIONS = 10_000


def parse(raw: str, macros: Macros = NO_MACROS) -> Text:
    raw = printable(raw)
    if not any(map(raw.__contains__, _SIGNS)):  # several times quicker than a pattern
        return from_marked(raw)
    if macros:
        raw = expand(raw, macros)
    # Crossref and Mendeley leave HTML in their BibTeX.
    marked = _marked(markup.decode_entities(raw.replace(r"\&amp;", r"\&")), 0)
    return from_marked(markup.apply_tags(marked) if "</" in raw or "</" in marked else marked)


def plain(raw: str, macros: Macros = NO_MACROS) -> str:
    return one_line(parse(raw, macros)).plain


def verbatim(raw: str) -> str:
    """A URL, DOI or file name: no prose, but BibTeX's authors escape it all the same."""
    if "\\" in raw or "{" in raw:
        raw = _URL_ESCAPE.sub(lambda m: _URL_SIGNS.get(m[1]) or m[2] or ("~" if m[0][0] == "$" else ""), raw)
    return printable(raw).strip()


def definitions(preamble: str) -> dict[str, Macro]:
    """The commands that a `@preamble` defines. Those that bibsite knows keep their meaning."""
    macros = {}
    for found in _DEFINITION.finditer(preamble):
        name, body = found[1] or found[3], _argument(preamble, found.end())[0]
        if name not in ("url", "href", "doi") and name not in SILENT and name not in FONT_COMMANDS:
            macros[name] = Macro(int(found[2] or 0) or (found[4] or "").count("#"), printable(body))
    return macros


def expand(raw: str, macros: Macros) -> str:
    position = expansions = 0
    while found := _COMMAND.search(raw, position):
        position = found.end()
        if macro := macros.get(found[1]):
            body = macro.body
            end = found.end(1)  # the space after it stays: people mean it
            for number in range(1, macro.arguments + 1):
                argument, end = _argument(raw, end)
                limits.check_length(len(argument) * body.count(f"#{number}"))
                body = body.replace(f"#{number}", argument)
            raw, position = raw[: found.start()] + body + raw[end:], found.start()
            expansions += 1
            limits.check_length(len(raw))
            limits.check_nesting(expansions * limits.NESTING // _MOST_EXPANSIONS)
    return raw


def _argument(raw: str, position: int) -> tuple[str, int]:
    """The group, command or character that comes next, and where it ends."""
    position = _skip_space(raw, position)
    if not raw.startswith("{", position):
        command = _COMMAND.match(raw, position)
        end = command.end() if command else position + 1
        return raw[position:end], end
    if simple := _SIMPLE_GROUP.match(raw, position):
        return simple[1], simple.end()
    depth = 0
    for brace in _BRACE.finditer(raw, position):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        limits.check_nesting(depth)
        if not depth:
            return raw[position + 1 : brace.start()], brace.end()
    return raw[position + 1 :], len(raw)


def _skip_space(raw: str, position: int) -> int:
    space = _SPACE.match(raw, position)
    return space.end() if space else position


def _marked(raw: str, depth: int) -> str:
    limits.check_nesting(depth)
    pieces = []
    closings = ""  # of the font switches in this group
    position = 0
    while token := _TOKEN.search(raw, position):
        pieces.append(raw[position : token.start()])
        sign, command, position = token[0], token[1], token.end()
        if sign in ("$", r"\(", r"\[") and (formula := _formula(raw, token.start())):
            piece, position = formula
        elif command in FONT_SWITCHES:
            piece, position = FONT_SWITCHES[command].open, _skip_space(raw, position)
            closings = FONT_SWITCHES[command].close + closings
            limits.check_nesting(len(closings))
        elif command is not None:
            piece, position = _command(command.rstrip("*") or command, raw, position, depth)
        elif sign == "{":
            inner, position = _argument(raw, token.start())
            piece = _group(inner, depth)
        elif "://" in sign:
            piece = verbatim(sign)
        else:
            piece = PARAGRAPH if sign[0] == "\n" else "" if sign == "}" else _LIGATURES.get(sign, sign)
        pieces.append(piece)
    return "".join((*pieces, raw[position:], closings))


def _group(inner: str, depth: int) -> str:
    """Braces protect case, except around a command, which BibTeX takes for one special character."""
    marked = inner if inner.isalnum() else _marked(inner, depth + 1)
    if inner.startswith("\\") or marked == marked.lower():
        return marked
    return KEEP_CASE.around(marked.replace(KEEP_CASE.open, "").replace(KEEP_CASE.close, ""))


def _formula(raw: str, position: int) -> tuple[str, int] | None:
    found = (
        markup.ANY_MATH.match(raw, position) or _BEFORE_DIGIT.match(raw, position) or _SPACED_MATH.match(raw, position)
    )
    if not found:
        return None
    source = next(part for part in found.groups() if part).strip()
    # Zotero and Mendeley write plain signs as mathematics.
    signs = {"<": "<", ">": ">", r"\less": "<", r"\greater": ">", r"\backslash": "\\"}
    return signs.get(source) or MATH.around(source), found.end()


def _command(name: str, raw: str, position: int, depth: int) -> tuple[str, int]:
    """What the command that ends at `position` prints, and where its arguments end."""
    if name in ACCENTS:
        argument, position = _argument(raw, position)
        base = _marked(argument, depth + 1).strip(KEEP_CASE.open + KEEP_CASE.close + " ")
        if not base[:1].isalpha():
            return (name if not name.isalpha() else "") + _marked(argument, depth + 1), position
        base = base.replace(KEEP_CASE.open, "").replace(KEEP_CASE.close, "")
        return {"ı": "i", "ȷ": "j"}.get(base[0], base[0]) + ACCENTS[name] + base[1:], position
    if name in FONT_COMMANDS:
        argument, position = _argument(raw, position)
        return FONT_COMMANDS[name].around(_marked(argument, depth + 1)), position
    if name in SILENT:
        return "", _argument(raw, position)[1]
    if name in ("url", "path", "doi", "nolinkurl", "href", "ensuremath"):
        argument, position = _argument(raw, position)
        if name == "ensuremath":
            return MATH.around(argument), position
        if name != "href":
            return verbatim(argument), position
        label, position = _argument(raw, position)
        url, label = verbatim(argument), _marked(label, depth + 1)
        return url if label == url else f"{label} ({url})", position
    if name == "verb" and (quoted := _VERB.match(raw, position)):
        return CODE.around(quoted[2]), quoted.end()
    known = symbol(name)
    if known is not None:
        spaced = raw.endswith(" ", 0, position - len(name) - 1)
        return known, _skip_space(raw, position) if _swallows_space(name, known, spaced) else position
    if raw.startswith("{", position) and not raw.startswith("{}", position):
        argument, position = _argument(raw, position)
        return _marked(argument, depth + 1), position
    return name, position


def _swallows_space(name: str, sign: str, after_space: bool) -> bool:
    """TeX swallows the space after every command. People mean it all the same, after a word or a closing sign."""
    if not name.isalpha() or len(sign) != 1:
        return False
    if len(name) <= 2:  # a letter, such as `\\ss`
        return name not in ("S", "P", "mu", "pi")
    return sign in "“‘„«" or (sign in "–—/°_'" and not after_space)

"""LaTeX, as people write it in BibTeX fields, to `Text`.

This is no TeX: a bare `%`, `&` or `$` is text, and an unknown command leaves its argument behind. One that
has no argument, or whose meaning cannot be guessed, stays as written; `unknown` names those.
"""

import re
import sys
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from bibsite import limits
from bibsite.patterns import lazy
from bibsite.text import CODE, KEEP_CASE, MATH, MATH_SPAN, PARAGRAPH, Text, from_marked, markup, one_line, printable
from bibsite.text.symbols import (
    ACCENTS,
    ENVIRONMENT_ARGUMENTS,
    FONT_COMMANDS,
    FONT_SWITCHES,
    PHONETIC,
    SELECTIVE,
    SIGNS_IN_MATH,
    TRANSLITERATION,
    symbol,
)


class Macro(NamedTuple):
    arguments: int
    body: str


Macros = Mapping[str, Macro]
NO_MACROS: Macros = MappingProxyType({})

_SIGNS = ("{", "\\", "}", "$", "~", "`", "<", "&", "\n", "--", "''", "](")
# Every branch starts with a plain character, which lets the search skip over the rest of the text.
_TOKEN = lazy(r"\\([a-zA-Z]+\*?|.?)|\{|\}|\$|~|---?|``|''|`(?=\w)|\n[ \t]*\n|://[^\s{}<>]+", re.S)
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "~": " "}
_COMMAND = lazy(r"\\([a-zA-Z]+|.)\s*", re.S)
_BRACE = lazy(r"\\.|[{}]", re.S)
_SIMPLE_GROUP = lazy(r"\{([^{}\\]*+)\}")
_DEFINITION = lazy(
    r"\\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand)\*?\s*\{?\s*\\([a-zA-Z]+)\s*\}?\s*(?:\[(\d)\])?\s*(?=\{)"
    r"|\\[gex]?def\s*\\([a-zA-Z]+)((?:#\d)*)\s*(?=\{)"
)
# Spaces inside the dollars are fine in LaTeX. A command or script tells such a formula from two prices.
_SPACED_MATH = lazy(r"\$(?!\d[\d.,]*[a-zA-Z]?\b[ ,.])(?=[^$]*?[\\^_=<>])((?>[^$\\]|\\.){1,300}+)\$(?!\d)", re.S)
_BEFORE_DIGIT = lazy(r"\$(?=[\\^_<>=])((?>[^$\\]|\\.){1,100}+)\$")  # as in `$\sim$5`; no price starts so
_VERB = lazy(r"([^\w\s{])(.*?)\1")
_URL_ESCAPE = lazy(r"\\text(underscore|asciitilde|tilde|percent)\b ?|\$\\sim\$|\\([_%#&~$])|\\(?:url|path|doi)\b|[{}]")
_URL_SIGNS = {"underscore": "_", "asciitilde": "~", "tilde": "~", "percent": "%"}
_SPACE = lazy(r"[\s\ue000]*")  # with `names.TIE`, which stands for a space inside the braces of a name
_WORD_COMMAND = lazy(r"\\\\|\\([a-zA-Z]+)")
_CODE_SPAN = lazy(f"{CODE.open}[^{CODE.close}]*")
_OPTION = lazy(r"(?:\[[^\[\]{}]{0,100}\]){0,2}")
_LINK_ADDRESS = lazy(r"\\href\s*\{(?>[^{}]|\{[^{}]*\})*+\}\s*")
_CONDITION = lazy(r"if(?:mmode|true|false|x|defined|[hv]mode|pdf|(?:pdf|xe|lua)tex)")
_BRANCH = lazy(rf"\\({_CONDITION.pattern}|else|fi)(?![a-zA-Z])\s*")
_SPACING = ("kern", "hskip", "vskip", "raise", "lower", "penalty", "spacefactor")
_AMOUNT = lazy(r"\s*+=?[-+]?[\d.]*+(?:\s*+(?:pt|em|ex|mm|cm|mu|sp)|(?<=\d)|\\[a-zA-Z@]+) ?")
_CHARACTER_CODE = lazy(r"""\s*(?:["x](?P<hex>[0-9A-Fa-f]{1,6})|'(?P<octal>[0-7]{1,7})|(?P<decimal>\d{1,7})) ?""")
_ACCENT_IN_MATH = lazy(r"\\(?:acute|grave|check|breve|ddot|dot|tilde|hat|bar) ?\{?(?:\\[a-z]+ ?\{?)?[a-zA-Z]\}*")
_AFTER_GREEK = lazy(r" (?:-\w|[A-Z]\b)")  # as in `NF-\textkappa B`
# Google Scholar, Mendeley and Zotero escape the LaTeX that they were given: `Schr$\backslash$" odinger`.
_ESCAPED_TWICE = lazy(
    r"""
    (?: \$\\backslash\$ | \{\\textbackslash\} )
    (?: (?P<accent>["'`^~]) \ ? (?: \\?\{(?P<braced>[a-zA-Z])\\?\} | (?P<letter>[aeiouyn])(?=[a-z]) )
      | (?P<font>emph|text(?:it|bf|sc|tt|subscript|superscript)) \\\{ (?P<text>(?>[^{}\\]|\{\w+\})++) \\\} (?!\\\$) )
    """,
    re.X,
)
# So does Crossref: `{\textdollar}{\textbackslash}theta{\textdollar}`.
_ESCAPED_FORMULA = lazy(r"((?:\{\\textdollar\}){1,2})((?>\{\\textbackslash\}[a-zA-Z]+[\w +-]{0,20}+)++)\1")
_UMLAUT_APART = lazy(r'(?<=[^\W\d])\{\\"\}([aou])(?=[a-zß])')  # as in `M{\"}owe`
_BUILT_IN = frozenset(("url", "href", "doi", "hspace", *SELECTIVE, *FONT_COMMANDS, *TRANSLITERATION))
_MOST_EXPANSIONS = 10_000


def parse(raw: str, macros: Macros = NO_MACROS) -> Text:
    raw = printable(raw)
    if not any(map(raw.__contains__, _SIGNS)):  # several times quicker than a pattern
        return from_marked(raw)
    if macros:
        raw = expand(raw, macros)
    if "backslash" in raw:
        raw = _ESCAPED_TWICE.sub(_escaped_once, raw)
        raw = _ESCAPED_FORMULA.sub(lambda math: "$" + math[2].replace(r"{\textbackslash}", "\\").strip() + "$", raw)
    if '"}' in raw:
        raw = _UMLAUT_APART.sub(r'\\"\1', raw)
    if "](" in raw:
        raw = markup.MARKDOWN_LINK.sub(r"\\href{\2}{\1}", raw)
    # Crossref and Mendeley leave HTML in their BibTeX, and escape it for LaTeX.
    return from_marked(markup.leftovers(_marked(raw, 0)))


def _escaped_once(match: re.Match[str]) -> str:
    return f"\\{match['accent'] or match['font']}{{{match['braced'] or match['letter'] or match['text']}}}"


def plain(raw: str, macros: Macros = NO_MACROS) -> str:
    return one_line(parse(raw, macros)).plain


def without_addresses(raw: str) -> str:
    """The same LaTeX with each link's text in place of the link, as a title or a name needs it."""
    return _LINK_ADDRESS.sub(r"\\textrm", markup.MARKDOWN_LINK.sub(r"\1", raw))


def unknown(raw: str, macros: Macros = NO_MACROS) -> list[str]:
    """The names of the commands that `parse` leaves as they were written."""
    names = [name for name in dict.fromkeys(_WORD_COMMAND.findall(raw)) if name and not _is_known(name)]
    if not names:
        return []
    prose = _CODE_SPAN.sub("", MATH_SPAN.sub("", parse(raw, macros).source))
    left = set(_WORD_COMMAND.findall(prose))
    return [name for name in names if name in left]


@lru_cache(maxsize=1024)
def _is_known(name: str) -> bool:
    return f"\\{name}" not in _marked(f"\\{name}", 0)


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
        drawn = name in ACCENTS and "\\setbox" in body
        if name not in _BUILT_IN and not drawn:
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
    source = markup.decode_entities(next(part for part in found.groups() if part)).strip()
    if source in ("<", ">"):
        return source, found.end()
    if source.startswith("\\") and source[1:] in SIGNS_IN_MATH:
        return SIGNS_IN_MATH[source[1:]], found.end()
    in_word = raw[position - 1 : position].isalpha() and raw[found.end() : found.end() + 1].islower()
    if in_word and _ACCENT_IN_MATH.fullmatch(source):  # as in `Mu$\tilde{n}$oz`
        return _marked(source, 0), found.end()
    return MATH.around(source), found.end()


def _command(name: str, raw: str, position: int, depth: int) -> tuple[str, int]:
    """What the command that ends at `position` prints, and where its arguments end."""
    if name in ACCENTS:
        return _accented(name, raw, position, depth)
    if name in FONT_COMMANDS:
        argument, position = _argument(raw, position)
        return FONT_COMMANDS[name].around(_marked(argument, depth + 1)), position
    if name in SELECTIVE:
        count, printed = SELECTIVE[name]
        arguments, position = _arguments(raw, position, count)
        return printed.format(*(_marked(argument, depth + 1) for argument in arguments)), position
    if special := _special(name, raw, position, depth):
        return special
    known = symbol(name)
    if known is not None:
        return known, _skip_space(raw, position) if _swallows_space(name, known, raw, position) else position
    return _unknown(name, raw, position, depth)


def _arguments(raw: str, position: int, count: int) -> tuple[list[str], int]:
    """The required arguments. Optional ones are settings, and are passed over."""
    arguments = []
    for _ in range(count):
        option = _OPTION.match(raw, position)
        argument, position = _argument(raw, option.end() if option else position)
        arguments.append(argument)
    return arguments, position


def _accented(name: str, raw: str, position: int, depth: int) -> tuple[str, int]:
    limits.check_nesting(depth)
    inner = _COMMAND.match(raw, _skip_space(raw, position))
    if inner and inner[1] in ACCENTS:  # stacked without braces, as in `\'\^e`
        marked, position = _accented(inner[1], raw, inner.end(), depth + 1)
    else:
        argument, position = _argument(raw, inner.end() if inner and inner[1] == "cyrchar" else position)
        marked = _marked(argument, depth + 1)
    base = marked.replace(KEEP_CASE.open, "").replace(KEEP_CASE.close, "").strip()
    if not base[:1].isalpha():
        return ("" if name.isalpha() else name) + marked, position
    end = 1
    while end < len(base) and unicodedata.combining(base[end]):  # the outer accent goes on top of the inner
        end += 1
    return {"ı": "i", "ȷ": "j"}.get(base[0], base[0]) + base[1:end] + ACCENTS[name] + base[end:], position


def _special(name: str, raw: str, position: int, depth: int) -> tuple[str, int] | None:
    """The commands that each read what follows them in a way of their own."""
    if name in ("url", "path", "doi", "nolinkurl"):
        argument, position = _argument(raw, position)
        return verbatim(argument), position
    if name == "href":
        (address, label), position = _arguments(raw, position, 2)
        url, label = verbatim(address), _marked(label, depth + 1)
        return url if label == url else f"{label} ({url})", position
    if name == "ensuremath":
        argument, position = _argument(raw, position)
        return MATH.around(argument), position
    if name == "textipa":
        argument, position = _argument(raw, position)
        parts = re.split(r"(\\[a-zA-Z]+|\\.)", argument)
        spelled = (part if part.startswith("\\") else part.translate(PHONETIC) for part in parts)
        return _marked("".join(spelled), depth + 1), position
    if name == "begin":
        environment, position = _argument(raw, position)
        return "", _arguments(raw, position, ENVIRONMENT_ARGUMENTS.get(environment.rstrip("*"), 0))[1]
    if name == "verb" and (quoted := _VERB.match(raw, position)):
        return CODE.around(quoted[2]), quoted.end()
    if name == "hspace":  # one of no width only lets the line break
        width, position = _argument(raw, position)
        return " " if re.match(r"[\d.]*[1-9]|\\", width) else "", position
    if name in _SPACING:
        amount = _AMOUNT.match(raw, position)
        return " " if name.endswith("skip") else "", amount.end() if amount else position
    if name in ("char", "symbol", "unichar", "unicode"):
        return _character(raw, position)
    return _conditional(name, raw, position, depth) if _CONDITION.fullmatch(name) else None


def _character(raw: str, position: int) -> tuple[str, int] | None:
    """A character given by its number, as in `\\char"E9` or `\\symbol{233}`."""
    braced = _SIMPLE_GROUP.match(raw, position)
    code = _CHARACTER_CODE.fullmatch(braced[1]) if braced else _CHARACTER_CODE.match(raw, position)
    if not code:
        return None
    number = int(code["hex"], 16) if code["hex"] else int(code["octal"], 8) if code["octal"] else int(code["decimal"])
    return (printable(chr(number)), (braced or code).end()) if 32 <= number <= sys.maxunicode else None


def _conditional(name: str, raw: str, position: int, depth: int) -> tuple[str, int]:
    """The branch that TeX takes in running text, where no package has defined anything."""
    operands, position = _arguments(raw, position, {"ifx": 2, "ifdefined": 1}.get(name, 0))
    holds = name in ("iftrue", "ifhmode") or (name == "ifx" and "undefined" in "".join(operands))
    branches, start, nested = [], _skip_space(raw, position), 0
    for word in _BRANCH.finditer(raw, start):
        if word[1].startswith("if"):
            nested += 1
            limits.check_nesting(nested)
        elif nested:
            nested -= word[1] == "fi"
        else:
            branches.append(raw[start : word.start()])
            start = word.end()
            if word[1] == "fi":
                return _marked(branches[0] if holds else "".join(branches[1:]), depth + 1), start
    return f"\\{name}", position


def _unknown(name: str, raw: str, position: int, depth: int) -> tuple[str, int]:
    """Most commands with one argument only style it. Of any other, the text that it stands for is not known."""
    if not (name.isascii() and name.isalpha()):
        return name, position
    if not raw.startswith("{", position) or raw.startswith("{}", position):
        return f"\\{name}", position
    argument, end = _argument(raw, position)
    start = position - len(name) - 1
    may_be_accent = len(argument) == 1 and raw[max(start - 2, 0) : start].rstrip("{")[-1:].isalpha()
    if may_be_accent or (raw.startswith("{", end) and not raw.startswith(("{}", "{\\"), end)):
        return f"\\{name} ", position
    return _marked(argument, depth + 1), end


def _swallows_space(name: str, sign: str, raw: str, position: int) -> bool:
    """TeX swallows the space after every command. People mean it all the same, after a word or a closing sign."""
    if not name.isalpha() or len(sign) != 1:
        return False
    if len(name) <= 2:  # a letter, such as `\\ss`
        return name not in ("S", "P", "mu", "pi")
    if sign.isalpha():  # a Greek letter is often a word of its own
        return not ("Α" <= sign <= "ω" or sign == "µ") or bool(_AFTER_GREEK.match(raw, position))
    after_space = raw.endswith(" ", 0, position - len(name) - 1)
    return sign in "“‘„«‚" or (sign in "–—/°_'" and not after_space)

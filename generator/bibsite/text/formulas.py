"""A formula's LaTeX source as MathML, and as plain text that keeps its meaning."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from html import escape, unescape

from lxml import etree

from bibsite.patterns import lazy
from bibsite.text import symbols

_MOST_SIGNS = 400  # that may nest; far deeper formulas overflow the converter's stack and end the process
# As in `CO$_2$` and dblp's `5${}^{\mbox{th}}$`: part of a word, in that word's font.
_LONE_SCRIPT = lazy(
    r"""(?:\{\})? ([_^])
        (?: ([0-9+-]) | \{ ([0-9+-]+ | st|nd|rd|th) \} | \{? \\(?:mbox|text|textrm|mathrm) \{ (\w+) \} \}? )""",
    re.X,
)
_BARE_SIGN = lazy(r"\\.|[%#&]")

# What publishers and reviewing services write, and the converter lacks.
_MACROS = {
    "ensuremath": "#1",
    **dict.fromkeys(("mbox", "hbox"), r"\text{#1}"),
    **dict.fromkeys(("germ", "frak"), r"\mathfrak{#1}"),
    "roman": r"\mathrm{#1}",
    "scr": r"\mathscr{#1}",
    "textsubscript": r"{}_{\text{#1}}",
    "textsuperscript": r"{}^{\text{#1}}",
    **dict.fromkeys(("nicefrac", "sfrac"), "{#1}/{#2}"),
}
_TYPESETTING = lazy(
    r"""\\rule \{[^{}]*\} \{[^{}]*\}
      | \\(?:m?kern|[hm]skip|raise|lower) \s* -?[\d.]+ \s* (?:pt|em|ex|mu|mm)
      | \\(?:protect|relax|xspace|mit|(?:un)?boldmath|tiny|scriptsize|footnotesize|small|large|allowbreak)
        (?![a-zA-Z])""",
    re.X,
)
_IN_MATH_MODE = lazy(r"\\ifmmode(.{0,200}?)\\else.{0,200}?\\fi(?![a-zA-Z])")
_TEXT_BOX = lazy(r"\\(?:text|textrm|mbox|hbox) ?\{((?>[^{}]|\{[^{}]*\})*+)\}")
_COMMAND = lazy(r"\\([a-zA-Z]+)|\\.")

_LONGEST_PIECE = 16  # signs; a phone's line holds about twenty of a heading's
_BREAKS = frozenset("=<>≤≥≈∼≃≡→⟶⇒∈⊂⊆+−±×,;")

_RAISED = dict(zip("0123456789+-−=()ni∘′*†±", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ°′*†±", strict=True))
_LOWERED = dict(zip("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True))
_ACCENTS = dict(zip("¯‾_\u0332ˆ^˜~˙¨ˇ˘´`→\u20d7", "\u0304\u0304\u0304\u0304\u0302\u0302\u0303\u0303"
    "\u0307\u0308\u030c\u0306\u0301\u0300\u20d7\u20d7", strict=True))  # fmt: skip
_ONE_TERM = lazy(r"[\d.]+|[^\W\d][\u0300-\u036f\u20d7]?|\([^()]*\)|.?")
_INVISIBLE = lazy("[\u2061-\u2064\ufe00\ufe01]")


@lru_cache(maxsize=256)  # a page shows its title many times
def html(source: str) -> str:
    """What cannot be converted is shown as its source."""
    if lone := _lone_script(source):
        tag = "sub" if lone[0] == "_" else "sup"
        return f"<{tag}>{lone[1]}</{tag}>"
    mathml = _mathml(source)
    if not mathml:
        return f"<code>${escape(source)}$</code>"
    return _breakable(mathml) if mathml.count("</m") > _LONGEST_PIECE else mathml


@lru_cache(maxsize=256)
def plain(source: str) -> str:
    r"""`\sqrt{s}` is "√s", `\frac{a+b}{2}` is "(a+b)/2" and `10^{-3}` is "10⁻³". Else the source, between dollars."""
    if lone := _lone_script(source):
        return script(*lone)
    mathml = _mathml(source)
    return " ".join(_INVISIBLE.sub("", _linear(_parsed(mathml))).split()) if mathml else f"${source}$"


def can_be_shown(source: str) -> bool:
    return bool(_lone_script(source) or _mathml(source))


def script(sign: str, content: str) -> str:
    """A superscript (`^`) or subscript (`_`) in Unicode's own characters, where every font has them."""
    if sign == "^" and content in ("st", "nd", "rd", "th", "®", "™"):
        return content
    letters = _RAISED if sign == "^" else _LOWERED
    if all(letter in letters for letter in content):
        return "".join(map(letters.__getitem__, content))
    return sign + _grouped(content)


def with_signs_escaped(source: str) -> str:
    """In a record, `%` starts no comment, and `&` parts columns only in a matrix or the like."""
    bare = ("%", "#") if "\\begin" in source else ("%", "#", "&")
    return _BARE_SIGN.sub(lambda sign: "\\" + sign[0] if sign[0] in bare else sign[0], source)


def _lone_script(source: str) -> tuple[str, str] | None:
    match = _LONE_SCRIPT.fullmatch(source)
    return (match[1], match[2] or match[3] or match[4]) if match else None


@lru_cache(maxsize=256)
def _mathml(source: str) -> str:
    if sum(map(source.count, "\\{^_")) > _MOST_SIGNS:
        return ""
    source = with_signs_escaped(source)
    return _converted(source) or _converted(_simplified(source))


def _converted(source: str) -> str:
    from math_core import LatexError

    with suppress(LatexError):
        return _converter()(source, displaystyle=False).replace("\n", " ")
    return ""


@cache
def _converter() -> Callable[..., str]:
    from math_core import LatexToMathML

    return LatexToMathML(macros=_MACROS, allow_unreliable_rendering=True, fancy_error=False).convert_with_local_state


def _simplified(source: str) -> str:
    """Without fine typesetting, with no mathematics inside text, and with signs for the commands of running text."""

    def upright(box: re.Match[str]) -> str:
        if "\\" not in box[1] and "$" not in box[1]:
            return box[0]
        return r"\mathrm{" + re.sub(r"(?<!\\) ", "~", box[1].replace("$", "")) + "}"

    source = _TYPESETTING.sub("", _IN_MATH_MODE.sub(r"{\1}", source))
    return _COMMAND.sub(
        lambda command: _known(command[1]) if command[1] else command[0], _TEXT_BOX.sub(upright, source)
    )


@lru_cache(maxsize=256)
def _known(name: str) -> str:
    sign = None if _converted(rf"\{name}{{a}}{{b}}") else symbols.symbol(name)
    return rf"\text{{{sign}}}" if sign and len(sign) == 1 else f"\\{name}"


def _parsed(mathml: str) -> etree._Element:
    return etree.fromstring(re.sub(r"&(?!lt;|gt;|amp;|quot;)\w+;", lambda entity: unescape(entity[0]), mathml))


def _breakable(mathml: str) -> str:
    """Browsers never break a line inside a formula, so a long one is cut after its operators, as TeX would."""
    pieces = [""]
    after_operator = True
    for element in _parsed(mathml):
        pieces[-1] += etree.tostring(element, encoding="unicode", method="html")
        if element.tag == "mo" and element.text in _BREAKS and not after_operator:
            pieces.append("")
        after_operator = element.tag == "mo" and element.text not in (")", "]")
    return "".join(f"<math>{piece}</math>" for piece in pieces if piece)


def _linear(element: etree._Element) -> str:
    parts = [_linear(child) for child in element]
    match element.tag, parts:
        case "mover", [base, accent] if accent in _ACCENTS:
            return unicodedata.normalize("NFC", "".join(letter + _ACCENTS[accent] for letter in base))
        case "munder", [base, "\u0332" | "_"]:
            return "".join(letter + "\u0332" for letter in base)
        case "msup" | "mover", [base, above]:
            return _base(element, base) + script("^", above)
        case "msub" | "munder", [base, below]:
            return _base(element, base) + script("_", below)
        case "msubsup" | "munderover", [base, below, above]:
            return _base(element, base) + script("_", below) + script("^", above)
        case "mfrac", [above, below] if element.get("linethickness") == "0":
            return f"{above} choose {below}"
        case "mfrac", [above, below]:
            fraction = f"{_grouped(above)}/{_grouped(below)}"
            return f"({fraction})" if _has_factor(element) else fraction
        case "msqrt", _:
            return "√" + (f"({''.join(parts)})" if _is_factor(element.getnext()) else _grouped("".join(parts)))
        case "mroot", [base, degree]:
            return _grouped(base) + script("^", f"1/{_grouped(degree)}")
        case "mtable" | "mtr", _:
            return ("; " if element.tag == "mtable" else ", ").join(parts)
        case "mphantom", _:
            return ""
        case "mspace", _:
            return " " if element.get("width", "-")[0] != "-" else ""
        case "mo", [] if element.text == "\u2061":  # between a function and its argument
            return " " if element.get("lspace", "0") != "0" else ""
    return (element.text or "") + "".join(part + (child.tail or "") for part, child in zip(parts, element, strict=True))


def _base(element: etree._Element, base: str) -> str:
    is_sum = element[0].find("mo") is not None and not base.endswith((")", "]", "}", "|", "⟩"))
    return _grouped(base) if is_sum or element[0].tag in ("mfrac", "msqrt") else base


def _has_factor(element: etree._Element) -> bool:
    parent = element.getparent()
    in_row = parent is not None and parent.tag in ("math", "mrow", "msqrt")
    return in_row and (_is_factor(element.getprevious(), ")") or _is_factor(element.getnext()))


def _is_factor(neighbour: etree._Element | None, bracket: str = "(") -> bool:
    return neighbour is not None and (neighbour.tag != "mo" or neighbour.text == bracket)


def _grouped(term: str) -> str:
    return term if _ONE_TERM.fullmatch(term) else f"({term})"

"""HTML, JATS and CSL markup to `Text`, whether it was escaped once, twice or not at all.

Fields in most formats may or may not hold markup, and nothing says which. So a tag counts as one only when it is
a known one and is closed, or needs no closing: `a < b` and a title about `<table>` stay as they are.
"""

import re
import unicodedata
from html import unescape
from html.entities import html5

from bibsite import limits
from bibsite.patterns import lazy
from bibsite.text import (
    BOLD,
    CODE,
    ITALIC,
    KEEP_CASE,
    MATH,
    PARAGRAPH,
    SMALL_CAPS,
    SUBSCRIPT,
    SUPERSCRIPT,
    Style,
    Text,
    from_marked,
    one_line,
    printable,
)

# pandoc's rule: no space inside either dollar, and no digit after the last.
DOLLAR_MATH = lazy(r"(?<!\\)\$(?![\s$])((?>[^$\\]|\\.)++)(?<!\s)\$(?!\d)", re.S)
ANY_MATH = lazy(
    rf"(?<!\\)\$\$((?>[^$\\]|\\.)++)\$\$|\\\((.{{1,2000}}?)\\\)|\\\[(.{{1,2000}}?)\\\]|{DOLLAR_MATH.pattern}", re.S
)

_STYLES = {
    name: style
    for style, names in {
        ITALIC: "i em italic it cite",
        BOLD: "b strong bold",
        SUBSCRIPT: "sub inf subscript",
        SUPERSCRIPT: "sup superscript",
        SMALL_CAPS: "sc scp",
        CODE: "code tt monospace",
    }.items()
    for name in names.split()
}
_BLOCK = Style(PARAGRAPH, PARAGRAPH)
_UNSTYLED = Style("", "")
_BLOCKS = "p div sec title h1 h2 h3 h4 h5 h6 ul ol li list list-item blockquote pre para abstract table tr dl dt dd"
_INLINES = "a span u underline font small big abbr ext-link uri xref named-content styled-content label roman ovl"
_FORMULAS = "inline-formula disp-formula formula alternatives"
_PAIRED = (
    _STYLES
    | dict.fromkeys(_BLOCKS.split(), _BLOCK)
    | dict.fromkeys(f"{_INLINES} {_FORMULAS} tbody thead astrobj".split(), _UNSTYLED)
    | dict.fromkeys(("td", "th"), Style(" ", " "))
)
_UNPAIRED = {"br": " ", "break": " ", "hr": PARAGRAPH, "p": PARAGRAPH, "li": PARAGRAPH}

_TAG = lazy(r"<(/?)(?:[a-z][\w-]{0,20}:)?([a-z][\w-]{0,30})((?:\s+[\w:.-]+\s*=[^<>]*+)?\s*/?)>", re.I)
_PARAGRAPH_END = lazy(r"</(?:\w+:)?(?:p|div|li|a)>", re.I)
_MENTIONED = lazy(r"(?<=\w )<\w+>,? [a-z]")  # as in "the <br> element"
_NAMED_SIGN = lazy(r"<([a-z]{3,20}(?: [a-z]{2,20}){1,3})>")  # Web of Science's "<middle dot>"
_ENTITY = lazy(r"&(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")
_TEX_MATH = lazy(r"<(?:\w+:)?(tex-math|tex)\b[^<>]*>(.{0,5000}?)</(?:\w+:)?\1>", re.S)
_MATHML = lazy(r"<(?:\w+:)?math\b[^<>]*>.{0,50000}?</(?:\w+:)?math>", re.S)
_TEX_WRAPPING = lazy(r"^.*\\begin\{document\}|\\end\{document\}.*$|<!\[CDATA\[|\]\]>", re.S)
_BLANK_LINE = lazy(r"\n[ \t]*\n")
MARKDOWN_LINK = lazy(r"\[([^\[\]]{1,1000})\]\((https?://(?>[^\s()]|\([^\s()]*\)){1,2000}+)\)")
_PLAINLY_LATEX = lazy(
    r"""
    \\["'`^~=.] \{ \\?[a-zA-Z] \}      # M\"{o}we
    | [a-zA-Z{] \\["'`^~] \\?[a-zA-Z]  # M\"owe
    | \\[a-zA-Z]+ \{ [^{}]             # \emph{Lemna}
    | \{ \\[a-zA-Z]+ [ }]              # {\it Lemna}, {\ss}
    | \\text[a-z]{2}                   # \textendash
    | [\w {] \\[&%]                    # Ponds \& Mud
    """,
    re.X,
)
_PROTECTED_TAG = lazy(f"</?{KEEP_CASE.open}[a-zA-Z]{{1,20}}{KEEP_CASE.close}>")
_SIGNS = lazy(r"[<&$\\\n\]]")
_HELD = "\ufde1"  # stands in for a formula while tags are read


def parse(raw: str) -> Text:
    limits.check_length(len(raw))
    raw = printable(raw)
    if not _SIGNS.search(raw):
        return from_marked(raw)
    if "](" in raw:
        raw = MARKDOWN_LINK.sub(r"\1", raw)
    if "\\" in raw and (decoded := _as_latex(raw)):
        return decoded
    raw = _BLANK_LINE.sub(PARAGRAPH, decode_entities(raw))
    formulas: list[str] = []

    def hold(source: str) -> str:
        formulas.append(MATH.around(source.replace(PARAGRAPH, " ")))
        return _HELD

    # One pass, so that the formulas are held in the order of the text.
    def hold_any(found: re.Match[str]) -> str:
        if found["tex"]:
            return hold(_tex_source(found["tex"]))
        if found["mathml"]:
            from bibsite.text import mathml

            return hold(mathml.to_latex(found["mathml"]))
        source = next(part for part in found.groups()[2:] if part)
        return found[0] if PARAGRAPH in source or "</" in source else hold(source)

    if "<" in raw:
        raw = _ALTERNATIVES.sub(_tex_alternative, _NAMED_SIGN.sub(_named_sign, raw))
    marked = apply_tags(_FORMULA.sub(hold_any, raw)).replace(r"\$", "$")
    held = iter(formulas)
    return from_marked(re.sub(_HELD, lambda _: next(held), marked) if formulas else marked)


_FORMULA = lazy(
    r"(?P<tex><(?:\w+:)?tex(?:-math)?\b[^<>]*>.{0,5000}?</(?:\w+:)?tex(?:-math)?>)"
    rf"|(?P<mathml>{_MATHML.pattern})|{ANY_MATH.pattern}",
    re.S,
)
_ALTERNATIVES = lazy(r"<(?:\w+:)?alternatives>.{0,50000}?</(?:\w+:)?alternatives>", re.S)


def plain(raw: str) -> str:
    """One line without formatting, for fields such as a venue or a keyword."""
    return one_line(parse(raw)).plain


def _as_latex(raw: str) -> Text | None:
    """Records that began as BibTeX keep its LaTeX. A Windows path has commands that nobody knows, and is left alone."""
    if "tex-math" in raw or "</tex>" in raw or not _PLAINLY_LATEX.search(_FORMULA.sub("", raw)):
        return None
    from bibsite.text import latex

    raw = re.sub(r"(?<![^\s(])~(?=\d)", r"\\textasciitilde{}", latex.without_addresses(raw))  # it means "about"
    return None if latex.unknown(raw) else latex.parse(raw)


def leftovers(marked: str) -> str:
    """Read the entities and tags that come to light when LaTeX is decoded."""
    marked = decode_entities(marked)
    if "<" not in marked:
        return marked
    if "</math>" in marked or ":math>" in marked:
        from bibsite.text import mathml

        marked = _MATHML.sub(lambda formula: MATH.around(mathml.to_latex(printable(formula[0]))), marked)
    marked = _NAMED_SIGN.sub(_named_sign, marked)
    if KEEP_CASE.open in marked:  # Zotero protects the capitals of `<SUP>`
        marked = _PROTECTED_TAG.sub(lambda tag: printable(tag[0]), marked)
    return apply_tags(marked) if "</" in marked or "<br" in marked.lower() else marked


def decode_entities(raw: str) -> str:
    """Only entities that end in a semicolon, so that `R&D` and `&copy=1` survive."""

    def decoded(found: re.Match[str]) -> str:
        return printable(unescape(found[0])) if found[1][0] == "#" or found[1] + ";" in html5 else found[0]

    for _ in range(3):
        if "&" not in raw:
            break
        raw = _ENTITY.sub(decoded, raw)
    return raw


def apply_tags(raw: str) -> str:
    """Turn the tags that are markup into style marks, and leave the rest as text."""
    if "<" not in raw:
        return raw
    pieces: list[str] = []
    unclosed: list[tuple[str, str, int]] = []
    position = 0
    is_html = bool(_PARAGRAPH_END.search(raw))
    for tag in _TAG.finditer(raw):
        closing, name, attributes = tag[1], tag[2].lower(), tag[3]
        pieces.append(raw[position : tag.start()])
        position = tag.end()
        if closing:
            pieces.append(_close(name, unclosed, pieces) or tag[0])
            continue
        if attributes.endswith("/") and name in _PAIRED:
            pieces.append(" ")
            continue
        if name in _PAIRED and len(unclosed) < limits.NESTING:
            unclosed.append((name, attributes, len(pieces)))
        if name == "img":
            pieces.append("" if "src" in attributes and is_html else tag[0])
        else:
            pieces.append(_UNPAIRED.get(name, tag[0]) if is_html or not _MENTIONED.match(raw, tag.start()) else tag[0])
    return "".join((*pieces, raw[position:])).replace(_NOTHING, "")


_NOTHING = "\ufde2"  # a closing tag that leaves no mark


def _close(name: str, unclosed: list[tuple[str, str, int]], pieces: list[str]) -> str:
    """Mark the matching opening tag and give the closing mark; empty when nothing was open."""
    for depth in reversed(range(len(unclosed))):
        opened, attributes, index = unclosed[depth]
        if opened == name:
            del unclosed[depth:]
            style = _span_style(attributes) if name == "span" else _PAIRED[name]
            pieces[index] = style.open
            return style.close or _NOTHING
    return PARAGRAPH if name == "p" else ""


def _named_sign(spelt: re.Match[str]) -> str:
    try:
        sign = unicodedata.lookup(spelt[1])
    except KeyError:
        return spelt[0]
    return sign if unicodedata.category(sign[0]) in ("Po", "Sm") else spelt[0]  # "<black star>" may be meant


def _span_style(attributes: str) -> Style:
    styles = {"nocase": KEEP_CASE, "small-caps": SMALL_CAPS, "smallcaps": SMALL_CAPS, "italic": ITALIC}
    return next((style for word, style in styles.items() if word in attributes), _UNSTYLED)


def _tex_alternative(alternatives: re.Match[str]) -> str:
    """JATS offers one formula as TeX, MathML and an image; the TeX is the source."""
    found = _TEX_MATH.search(alternatives[0]) or _MATHML.search(alternatives[0])
    return found[0] if found else alternatives[0]


def _tex_source(element: str) -> str:
    source = _TEX_WRAPPING.sub("", element.partition(">")[2].rpartition("<")[0]).strip()
    return source.removeprefix("\\(").removesuffix("\\)").removeprefix("\\[").removesuffix("\\]").strip("$ ")

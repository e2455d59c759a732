"""`Text` as HTML, CSL and LaTeX. Each writer escapes for its own output."""

import re
from collections.abc import Callable
from functools import cache
from html import escape

from bibsite.text import BOLD, CODE, ITALIC, KEEP_CASE, MATH_SPAN, SMALL_CAPS, SUBSCRIPT, SUPERSCRIPT, Style, Text
from bibsite.text.markup import DOLLAR_MATH

_MARK = re.compile("[\ufdd0-\ufddf]")
_WEB_ADDRESS = re.compile(r"https?://(?:(?!&[lg]t;|&quot;|&#x27;)[^\s<>\ufdd0-\ufddf])+(?<![.,;:!?)\]}’”])")


def _marks(styles: dict[Style, tuple[str, str]]) -> Callable[[str], str]:
    """A function that replaces style marks with the given openings and closings."""
    table = {mark: tag for style, tags in styles.items() for mark, tag in zip(style, tags, strict=True)}
    return lambda marked: _MARK.sub(lambda found: table[found[0]], marked)


_SHARED_TAGS = {
    ITALIC: ("<i>", "</i>"),
    BOLD: ("<b>", "</b>"),
    SUBSCRIPT: ("<sub>", "</sub>"),
    SUPERSCRIPT: ("<sup>", "</sup>"),
    SMALL_CAPS: ('<span style="font-variant:small-caps;">', "</span>"),
}
_html_tags = _marks(_SHARED_TAGS | {CODE: ("<code>", "</code>"), KEEP_CASE: ("", "")})
_csl_tags = _marks(_SHARED_TAGS | {CODE: ("", ""), KEEP_CASE: ('<span class="nocase">', "</span>")})
_latex_commands = _marks(
    {
        ITALIC: (r"\emph{", "}"),
        BOLD: (r"\textbf{", "}"),
        SUBSCRIPT: (r"\textsubscript{", "}"),
        SUPERSCRIPT: (r"\textsuperscript{", "}"),
        SMALL_CAPS: (r"\textsc{", "}"),
        CODE: (r"\texttt{", "}"),
        KEEP_CASE: ("{", "}"),
    }
)


def _written(text: Text, prose: Callable[[str], str], math: Callable[[str], str], tags: Callable[[str], str]) -> str:
    if not text.marked:
        return prose(text.plain)
    parts = MATH_SPAN.split(text.marked)
    return "".join(math(part) if n % 2 else tags(prose(part)) for n, part in enumerate(parts))


def html(text: Text) -> str:
    """Inline HTML, with mathematics as MathML."""
    return _written(text, escape, _mathml, _html_tags)


def paragraphs(text: Text) -> str:
    """HTML paragraphs, in which web addresses are links."""
    inline = _written(text, _escape_and_link, _mathml, _html_tags)
    return "<p>" + inline.replace("\n", "</p>\n<p>") + "</p>" if inline else ""


def _escape_and_link(prose: str) -> str:
    return _WEB_ADDRESS.sub(r'<a href="\g<0>">\g<0></a>', escape(prose)) if "://" in prose else escape(prose)


def _mathml(source: str) -> str:
    from math_core import LatexError

    try:
        return _converter()(source, displaystyle=False).replace("\n", " ")
    except LatexError:
        return f"<code>${escape(source)}$</code>"


@cache
def _converter() -> Callable[..., str]:
    from math_core import LatexToMathML

    return LatexToMathML(allow_unreliable_rendering=True, fancy_error=False).convert_with_local_state


def csl(text: Text) -> str:
    """CSL's rich text, with mathematics as `$source$`. `markup.parse` reads it back."""
    # With a formula elsewhere in the text, any literal dollar could pair up with one of its dollars.
    guard = text.plain.count("$") > 1 and bool(DOLLAR_MATH.search(text.plain))
    return _written(text, lambda prose: prose.replace("$", r"\$") if guard else prose, "${}$".format, _csl_tags)


_LATEX_SPECIAL = re.compile(r"[\\{}$&%#_^~<>|\n]|-(?=-)|'(?=')|`")
_LATEX_ESCAPES = {
    "\\": r"\textbackslash{}",
    "{": r"\textbraceleft{}",  # BibTeX counts `\{` as a brace
    "}": r"\textbraceright{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    "-": "-{}",
    "'": "'{}",
    "\n": r" \par{} ",
}


def latex(text: Text) -> str:
    """LaTeX for a BibTeX field or a document. Letters stay Unicode."""
    return _written(text, escape_latex, _latex_math, _latex_commands)


def escape_latex(prose: str) -> str:
    return _LATEX_SPECIAL.sub(lambda found: _LATEX_ESCAPES.get(found[0]) or "\\" + found[0], prose)


def _latex_math(source: str) -> str:
    """A formula whose braces do not balance would end its BibTeX field early, so that one is written as text."""
    depth = 0
    for brace in re.findall("[{}]", source):
        depth += 1 if brace == "{" else -1
        if depth < 0:
            break
    return escape_latex(f"${source}$") if depth else "$" + re.sub(r"(?<!\\)([%#])", r"\\\1", source) + "$"

"""`Text` as HTML, CSL and LaTeX. Each writer escapes for its own output."""

import re
from collections.abc import Callable
from html import escape, unescape

from bibsite.text import (
    BOLD,
    CODE,
    ITALIC,
    KEEP_CASE,
    MATH,
    MATH_SPAN,
    SMALL_CAPS,
    STYLE_MARK,
    SUBSCRIPT,
    SUPERSCRIPT,
    Style,
    Text,
)
from bibsite.text.markup import DOLLAR_MATH

_DIGITS_AFTER_MATH = re.compile(rf"{MATH.close}(\d+)")
_SCRIPT = re.compile(f"({SUBSCRIPT.around('.*?')})|{SUPERSCRIPT.around('.*?')}")
_PLAINLY = '<span data-plain="{}">{}</span>'
_PUNCTUATED_MATH = re.compile(rf"([(\[“‘]?){MATH_SPAN.pattern}([-,.;:!?)\]”’]*)", MATH_SPAN.flags)
_BETWEEN_PIECES = re.compile("(?<=</math>)(?=<math)")
_WEB_ADDRESS = re.compile(r"https?://(?:(?!&[lg]t;|&quot;|&#x27;)[^\s<>\ufdd0-\ufddf])+(?<![.,;:!?)\]}’”])")


def _marks(styles: dict[Style, tuple[str, str]]) -> Callable[[str], str]:
    """A function that replaces style marks with the given openings and closings."""
    table = [(*style, *tags) for style, tags in styles.items()]

    def replaced(marked: str) -> str:
        for opening, closing, start, end in table:
            # A formula may stand between the two marks of a span, so either may be alone here.
            if opening in marked or closing in marked:
                marked = marked.replace(opening, start).replace(closing, end)
        return marked

    return replaced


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
    if MATH.open not in text.marked:
        return tags(prose(text.marked))
    parts = MATH_SPAN.split(text.marked)
    return "".join(math(part) if n % 2 else tags(prose(part)) for n, part in enumerate(parts))


def _html(text: Text, prose: Callable[[str], str], math: Callable[[str, str, str], str]) -> str:
    """`math` gets each formula between the punctuation that touches it."""
    if MATH.open not in text.marked:
        return _html_tags(prose(text.marked)) if text.marked else prose(text.plain)
    parts = _PUNCTUATED_MATH.split(text.marked.replace(KEEP_CASE.open, "").replace(KEEP_CASE.close, ""))
    formulas = [*map(math, parts[1::4], parts[2::4], parts[3::4]), ""]
    return "".join(_html_tags(prose(words)) + formula for words, formula in zip(parts[::4], formulas, strict=True))


def html(text: Text) -> str:
    """Inline HTML, with mathematics as MathML."""
    return _html(text, escape, _mathml)


def paragraphs(text: Text) -> str:
    """HTML paragraphs, in which web addresses are links."""
    inline = _html(text, _escape_and_link, _mathml)
    return "<p>" + inline.replace("\n", "</p>\n<p>") + "</p>" if inline else ""


def _escape_and_link(prose: str) -> str:
    return _WEB_ADDRESS.sub(r'<a href="\g<0>">\g<0></a>', escape(prose)) if "://" in prose else escape(prose)


def _mathml(before: str, source: str, after: str) -> str:
    """Browsers would break a line between a formula and its punctuation."""
    from bibsite.text import formulas

    shown = formulas.html(source)
    if not (before or after) or not shown.startswith("<math"):
        return before + shown + after
    pieces = _BETWEEN_PIECES.split(before + shown + after)
    return "<wbr>".join(f'<span style="white-space:nowrap">{piece}</span>' for piece in pieces)


def plain(text: Text) -> str:
    """For where there is no formatting: formulas, superscripts and subscripts keep their meaning."""
    if not _has_notation(text.marked):
        return text.plain
    from bibsite.text import formulas

    marked = MATH_SPAN.sub(lambda formula: formulas.plain(formula[1]), text.marked)
    return STYLE_MARK.sub("", _SCRIPT.sub(_plain_script, marked))


def copyable(text: Text) -> str:
    """As `html`, with `data-plain` around whatever its characters alone would get wrong, as "10-3" does."""
    if not _has_notation(text.marked):
        return html(text)
    from bibsite.text import formulas

    def prose(written: str) -> str:
        return _SCRIPT.sub(
            lambda span: _PLAINLY.format(escape(unescape(_plain_script(span))), span[0]), escape(written)
        )

    def math(before: str, source: str, after: str) -> str:
        return _PLAINLY.format(escape(before + formulas.plain(source) + after), _mathml(before, source, after))

    return _html(text, prose, math)


def _has_notation(marked: str) -> bool:
    return MATH.open in marked or SUPERSCRIPT.open in marked or SUBSCRIPT.open in marked


def _plain_script(span: re.Match[str]) -> str:
    from bibsite.text import formulas

    return formulas.script("_" if span[1] else "^", STYLE_MARK.sub("", span[0]))


def csl(text: Text) -> str:
    """CSL's rich text, with mathematics as `$source$`. `markup.parse` reads it back."""
    # With a formula elsewhere in the text, any literal dollar could pair up with one of its dollars.
    guard = text.plain.count("$") > 1 and bool(DOLLAR_MATH.search(text.plain))
    if MATH.close in text.marked:  # no digit may follow a closing dollar, so digits join the formula
        text = Text(text.plain, _DIGITS_AFTER_MATH.sub(rf"{{}}\1{MATH.close}", text.marked))
    return _written(text, lambda prose: prose.replace("$", r"\$") if guard else prose, "${}$".format, _csl_tags)


_FORMULA_BEFORE_DIGIT = re.compile(rf"{MATH_SPAN.pattern}(?=\d)")
# Each branch starts with a plain character, which lets the search skip over the rest of the text.
_LATEX_SPECIAL = re.compile("|".join([*map(re.escape, "\\{}$&%#_^~<>|\n`"), "-(?=-)", "'(?=')"]))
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
    if MATH.close in text.marked:  # `latex.parse` would take a dollar before a digit for a price
        text = Text(text.plain, _FORMULA_BEFORE_DIGIT.sub(KEEP_CASE.around(r"\g<0>"), text.marked))
    return _written(text, escape_latex, _latex_math, _latex_commands)


def escape_latex(prose: str) -> str:
    return _LATEX_SPECIAL.sub(lambda found: _LATEX_ESCAPES.get(found[0]) or "\\" + found[0], prose)


# What would leave a formula, or make TeX read, write or define anything.
_ESCAPES_FORMULA = re.compile(
    r"\^\^|(?<!\\)(?:\\\\)*(?:\$|\\$|\\[()\[\]])|\\(?:begin|end)\s*\{(?:document|filecontents|verbatim)"
    r"|\\(?:input|include\w*|[egx]?def|let|futurelet|(?:re)?newcommand|catcode|csname|write|read\w*|open(?:in|out)"
    r"|immediate|special|directlua|usepackage|endinput|par|verb|loop|if(?!f\b)[a-z]*|else|fi|expandafter|scantokens"
    r"|makeatletter|stop|bye)(?![a-zA-Z])"
)


def _latex_math(source: str) -> str:
    """A formula that could end its BibTeX field early or take over the document is written as text."""
    # BibTeX counts `\{` as a brace, and LaTeX does not.
    if _ESCAPES_FORMULA.search(source) or not (_balanced(source) and _balanced(re.sub(r"\\.", "", source))):
        return escape_latex(f"${source}$")
    from bibsite.text import formulas

    return f"${formulas.with_signs_escaped(source)}$"


def _balanced(source: str) -> bool:
    depth = 0
    for brace in re.findall("[{}]", source):
        depth += 1 if brace == "{" else -1
        if depth < 0:
            break
    return not depth

"""A formatted list as LaTeX that compiles whatever the records say."""

import re
import unicodedata
from collections.abc import Iterator
from urllib.parse import quote

from anyascii import anyascii

from bibsite.commands.export.lists import Entry, Listing, marked
from bibsite.commands.export.marks import ENVELOPE
from bibsite.text import MATH_SPAN, write

_PREAMBLE = r"""\documentclass{article}
\usepackage{iftex,amsmath,amssymb}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
  %% Stand-ins for the characters that pdfLaTeX lacks.
  \newcommand\standin[3]{\ifcsname u8:\detokenize{#1}\endcsname\else\DeclareUnicodeCharacter{#2}{#3}\fi}
%s\fi
\usepackage[hidelinks]{hyperref}
\begin{document}
\sloppy
"""
_GREEK = frozenset(
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi "
    "omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega".split()
)
_SIGNS = {"≤": "leq", "≥": "geq", "≈": "approx", "≠": "neq", "∞": "infty", "∼": "sim", "√": "surd", "′": "prime"}


def as_latex(listing: Listing) -> Iterator[str]:
    body = "".join(_parts(listing))
    if listing.fragment:
        yield body
        return
    title = f"\\section*{{{write.escape_latex(listing.title)}}}\n\n{write.escape_latex(listing.total)}\n\n"
    yield _PREAMBLE % "".join(_stand_in(letter) for letter in sorted(set(title + body)) if letter > "ÿ")
    yield title + body + "\\end{document}\n"


def _parts(listing: Listing) -> Iterator[str]:
    environment = "enumerate" if listing.numbered else "itemize"
    for part in listing.parts:
        if part.heading:
            yield f"\\subsection*{{{write.escape_latex(part.heading)}}}\n\n"
        yield f"\\begin{{{environment}}}\n"
        if listing.numbered and part.step > 0:
            yield f"\\setcounter{{enumi}}{{{part.start - 1}}}\n"
        for number, found in part.numbered():
            line = _written(found.before) + _link(found) + _written(found.after)
            no_label = "{}" if line.startswith("[") else ""  # or the bracket would open one
            label = f"[{number}.]" if part.step < 0 else no_label
            yield f"\\item{label} {line}\n"
        yield f"\\end{{{environment}}}\n\n"
    if listing.legend:
        yield f"\\noindent {_written(listing.legend)}\n\n"


def _written(source: str) -> str:
    return write.latex(marked(MATH_SPAN.sub(_standard_formula, source))).replace(ENVELOPE, r"\ensuremath{^\boxtimes}")


def _standard_formula(found: re.Match[str]) -> str:
    """A formula with commands of its author's own is shown as source, as on the site."""
    return found[0] if write.html(marked(found[0])).startswith("<math") else f"${found[1]}$"


def _link(found: Entry) -> str:
    if not found.url:
        return ""
    url = quote(found.url, safe="%/:;()@,=!*&'?#+[]")
    return f"\\url{{{url}}}" if found.label == found.url else f"\\href{{{url}}}{{{write.escape_latex(found.label)}}}"


def _stand_in(letter: str) -> str:
    name = unicodedata.name(letter, "").replace("LAMDA", "LAMBDA")
    word = name.rpartition(" ")[2]
    greek = (word.lower() if "SMALL" in name else word.title()) if name.startswith("GREEK") else ""
    command = greek if greek in _GREEK else _SIGNS.get(letter)
    shown = f"\\ensuremath{{\\{command}}}" if command else write.escape_latex(anyascii(letter))
    return f"  \\standin{{{letter}}}{{{ord(letter):04X}}}{{{shown}}}\n"

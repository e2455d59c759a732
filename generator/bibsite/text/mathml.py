"""MathML to LaTeX, so that every formula has one source for pages and exports alike."""

import re

from lxml import etree

from bibsite.text import squeeze

_LAYOUTS = {
    "msub": "{0}_{1}",
    "msup": "{0}^{1}",
    "msubsup": "{0}_{1}^{2}",
    "munderover": "{0}_{1}^{2}",
    "munder": r"\underset{1}{0}",
    "mover": r"\overset{1}{0}",
    "mfrac": r"\frac{0}{1}",
    "mroot": r"\sqrt[{1}]{0}",
}
_PREFIX = re.compile(r"(?<=<)(/?)\w+:|\s[\w:.-]+=(?:\"[^\"]*\"|'[^']*')(?=[^<>]*>)")
_STRAY = re.compile(r"&|<(?![/a-zA-Z])")
_SPECIAL = re.compile(r"[{}$%#&_]")
_DROPPED = re.compile("[\\\\\u2061-\u2064]")  # backslashes and invisible operators


def to_latex(mathml: str) -> str:
    """Entities are already decoded in `mathml`. What cannot be parsed keeps its characters."""
    tex = re.search(r"<(?:\w+:)?annotation [^<>]*tex[^<>]*>([^<]+)<", mathml, re.I)
    if tex:
        return squeeze(tex[1])
    xml = _STRAY.sub(lambda found: f"&#{ord(found[0])};", _PREFIX.sub(r"\1", mathml))
    try:
        return squeeze(_latex(etree.fromstring(xml, etree.XMLParser(resolve_entities=False))))
    except etree.XMLSyntaxError:
        return _escaped(re.sub("<[^<>]*>", "", mathml))


def _latex(element: etree._Element) -> str:
    name = element.tag
    parts = [_latex(child) for child in element if isinstance(child.tag, str)]
    if name in _LAYOUTS and len(parts) == _LAYOUTS[name].count("{"):
        return _LAYOUTS[name].format(*(f"{{{part}}}" for part in parts))
    content = "".join(parts) or _escaped(element.text or "")
    if name == "msqrt":
        return rf"\sqrt{{{content}}}"
    if name == "mtable":
        return r"\begin{matrix}" + r" \\ ".join(parts) + r"\end{matrix}"
    if name == "mtr":
        return " & ".join(parts)
    if name == "mfenced":
        return f"({','.join(parts)})"
    if name == "mtext" or (name == "mi" and len(content) > 1):
        return rf"\{'text' if name == 'mtext' else 'mathrm'}{{{content}}}" if content else ""
    return "" if name.startswith("annotation") else content


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", _DROPPED.sub("", squeeze(text)))

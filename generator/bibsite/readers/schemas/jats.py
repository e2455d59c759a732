"""JATS's running text, which Crossref's abstracts are written in too."""

from copy import deepcopy

from lxml import etree

from bibsite.readers import values
from bibsite.scanners.xml.element import Element

_NO_PART_OF_THE_TEXT = (
    "fn", "object-id", "institution-id", "email", "fig", "table-wrap", "media", "supplementary-material", "kwd-group",
    "ref-list", "alt-text", "contrib-group", "pub-id", "issn",
)  # fmt: skip
_RENAMED = {"break": "br", "monospace": "code"}
_HEADINGS = ("abstract", "summary")


def markup(element: Element, *also_without: str) -> str:
    """The text with its formatting, without footnotes and their marks, and with each formula once."""
    if not len(element.raw):
        return element.text
    copy = deepcopy(element.raw)
    for raw in list(copy.iterdescendants()):
        inner = Element(raw)
        is_mark = inner.name == "xref" and inner.get("ref-type") != "bibr"
        if is_mark or inner.name in _NO_PART_OF_THE_TEXT or inner.name in also_without:
            _empty(raw)
        elif inner.name == "alternatives":
            kept = inner.first("tex-math", "math")
            raw[:] = [kept.raw] if kept else list(raw)[:1]
        elif inner.name == "title":
            _run_in(raw, inner.text)
        elif inner.name in _RENAMED:
            raw.tag = _RENAMED[inner.name]
    return Element(copy).markup


def abstract(abstracts: list[Element]) -> str:
    """The abstract proper. A teaser, a lay summary or a list of highlights has a type."""
    filled = [found for found in abstracts if found.text]
    proper = (found for found in filled if found.get("abstract-type") in ("", "abstract", "normal", "structured"))
    chosen = next(proper, None) or next(iter(filled), None)
    return markup(chosen, "label") if chosen else ""


def _run_in(raw: etree._Element, heading: str) -> None:
    """A section's heading opens its first paragraph, as in "Methods: We dredged"."""
    following = raw.getnext()
    _empty(raw)
    if following is not None and heading and values.term(heading) not in _HEADINGS:
        following.text = f"{heading.rstrip(':. ')}: {(following.text or '').lstrip()}"


def _empty(raw: etree._Element) -> None:
    """The text that follows the element stays."""
    raw.text, raw[:] = None, []

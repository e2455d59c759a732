"""Any `.csl` style, through citeproc-py."""

import re
import warnings
from functools import cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from lxml import etree

from bibsite.cite import csl, facts
from bibsite.cite.styles.people import Members
from bibsite.model import Work
from bibsite.problems import Refusal
from bibsite.text import BOLD, ITALIC, KEEP_CASE, MATH_SPAN, SMALL_CAPS, SUBSCRIPT, SUPERSCRIPT, Style, Text

_CSL = "{http://purl.org/net/xbiblio/csl}"
_HELD = "\ufde1"  # stands in for a formula, whose case no style may change
_STOP_AFTER_STOP = re.compile(r"(?<=[.?!])(?<!\.\.)([\ufdd0-\ufddf”’]*)\.(?=\s|$)")


def _enclosing(style: Style) -> Any:
    return lambda text: style.around(str(text))


# citeproc-py's interface for an output format.
_MARKED = SimpleNamespace(
    preformat=str,
    Italic=_enclosing(ITALIC),
    Oblique=_enclosing(ITALIC),
    Bold=_enclosing(BOLD),
    Superscript=_enclosing(SUPERSCRIPT),
    Subscript=_enclosing(SUBSCRIPT),
    SmallCaps=_enclosing(SMALL_CAPS),
    Light=str,
    Underline=str,
)


def read(path: str) -> str:
    """The style's XML, checked, and without its citation numbers: a list numbers its own entries."""
    if not find_spec("citeproc"):
        raise Refusal(
            f"{path}:1: error: a .csl style needs bibsite's `csl` extra; add it with `pip install citeproc-py`, "
            "or choose a built-in style"
        )
    try:
        root = etree.fromstring(Path(path).read_bytes(), etree.XMLParser(resolve_entities=False, no_network=True))
    except OSError as fault:
        raise Refusal(f"{path}:1: error: this style cannot be read ({fault.strerror}); check its path") from fault
    except etree.XMLSyntaxError as fault:
        raise Refusal(f"{path}:{fault.lineno or 1}: error: this is not valid XML; download the style again") from fault
    if root.tag != f"{_CSL}style":
        raise Refusal(f"{path}:1: error: this is not a CSL style; download the style's .csl file itself")
    if (parent := root.find(f"{_CSL}info/{_CSL}link[@rel='independent-parent']")) is not None:
        raise Refusal(f"{path}:{parent.sourceline}: error: this style only names another; use {parent.get('href')}")
    if root.find(f"{_CSL}bibliography") is None:
        raise Refusal(f"{path}:1: error: this style defines no bibliography; choose one that does")
    for number in root.findall(f".//{_CSL}*[@variable='citation-number']"):
        if number.tag in (f"{_CSL}text", f"{_CSL}number"):
            number.set("variable", "locator")  # which a bibliography never has
    source = etree.tostring(root, encoding="unicode")
    _parsed(path, source)
    return source


def reference(work: Work, path: str, source: str, members: Members) -> str:
    from citeproc import Citation, CitationItem, CitationStylesBibliography
    from citeproc.source.json import CiteProcJSON

    style = _parsed(path, source)
    try:
        with warnings.catch_warnings(action="ignore"):  # about variables that it does not know
            listing = CitationStylesBibliography(style, CiteProcJSON([_item(work, members)]), _MARKED)
            listing.register(Citation([CitationItem("work")]))
            marked = " ".join("".join(map(str, listing.bibliography())).split())
    except Exception as fault:  # citeproc-py has no exceptions of its own
        message = f"citeproc-py cannot format {work.key} in this style ({fault!r}); choose another style"
        raise Refusal(f"{path}:1: error: {message}") from fault
    formulas = [found[0] for found in MATH_SPAN.finditer(work.title.marked)]
    pieces = _STOP_AFTER_STOP.sub(r"\1", marked).split(_HELD)
    return pieces[0] + "".join(formulas[n % len(formulas)] + piece for n, piece in enumerate(pieces[1:]))


@cache
def _parsed(path: str, source: str) -> Any:
    from citeproc import CitationStylesStyle

    try:
        return CitationStylesStyle(BytesIO(source.encode()), validate=False)
    except Exception as fault:
        raise Refusal(f"{path}:1: error: citeproc-py cannot load this style ({fault}); choose another") from fault


def _item(work: Work, members: Members) -> csl.Item:
    """Style marks pass through the processor as letters would, where tags would be taken for words."""
    item: csl.Item = csl.item(work) | {"id": "work"}
    for unwanted in ("custom", "note", "original-title"):
        item.pop(unwanted, None)
    if work.title:
        item["title"] = _title(work.title)
    if work.event_title:
        item["event"] = work.event_title  # its name before CSL 1.0.2
    if url := facts.url(work):
        item["URL"] = url
    for role, credits in (("author", work.authors), ("editor", work.editors)):
        for index, credit in enumerate(credits):
            if credit.person in members:
                name = item[role][index]
                part = "literal" if "literal" in name else "family"
                name[part] = BOLD.around(name[part])
    return item


def _title(title: Text) -> str:
    held = MATH_SPAN.sub(_HELD, title.source)
    return held.replace(KEEP_CASE.open, '<span class="nocase">').replace(KEEP_CASE.close, "</span>")

"""One stretch of XML to a tree. No DTD is read, and nothing outside the text is ever opened."""

import re
from html import unescape
from html.entities import html5
from typing import Any

from lxml import etree

from bibsite import limits
from bibsite.problems import Unreadable
from bibsite.scanners.xml.element import Element

# Enough for the most authors that a work may have, and small enough for a tree to fit in memory.
_MOST_TAGS = 100 * limits.AUTHORS
_DECLARATION = re.compile(r"<!ENTITY\s+([\w.:-]+)\s+(?:\"([^\"]*)\"|'([^']*)'|SYSTEM|PUBLIC)")
_REFERENCE = re.compile(r"&([\w.:-]+);")
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# What exporters and browsers leave in text that XML does not allow there, and the stretches where it does.
_FLAWS = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|<(?![^\W\d]|[/!?])|\]\]>"
    r"|&(?!(?:amp|lt|gt|quot|apos);)(?:(#\d{1,8}|#[xX][\da-fA-F]{1,8}|[\w.:-]{1,100});)?",
    re.S,
)
_PREFIX = re.compile(r"[<\s]([A-Za-z_][\w.-]{0,40}+):[A-Za-z_]", re.A)
_TOO_DEEP = etree.XPath("/".join("*" * (limits.NESTING + 1)))


class Malformed(Exception):
    """The text is not well-formed. `line` counts from 1 within it."""

    def __init__(self, line: int) -> None:
        self.line = line


class Entities:
    """The entities that a document declares for itself, and HTML's, which are those of dblp's DTD too."""

    def __init__(self, prolog: str, document_length: int) -> None:
        declared = reversed(list(_DECLARATION.finditer(prolog)))
        self._values = {found[1]: found[3] if found[2] is None else found[2] for found in declared}
        self._expanded: dict[str, str] = {}
        # Many records that each stay under the limit must not fill the memory together.
        self._allowance = document_length + 16 * limits.FIELD_LENGTH
        self.refused: list[str] = []  # the outside entities that the last text referred to

    def resolve(self, source: str) -> str:
        """The text with only those references that every parser knows."""
        self.refused = []
        grown = 0

        def mended(found: re.Match[str]) -> str:
            nonlocal grown
            if found[1] not in self._values:
                return _mended(found)
            value = self._expand(found[1], 1)
            grown += len(value)
            self._allowance -= len(value)
            limits.check_length(grown)
            if self._allowance < 0:
                raise Unreadable("this file's entities expand to far more than its size; write their text out")
            return _FLAWS.sub(_mended, value)

        return _CONTROLS.sub(" ", _FLAWS.sub(mended, source))

    def _expand(self, name: str, depth: int) -> str:
        limits.check_nesting(depth)
        value = self._values[name]
        if value is None:
            self.refused.append(name)
            return ""
        if name not in self._expanded:
            pieces, length = _REFERENCE.split(value), 0
            for index in range(1, len(pieces), 2):
                inner = pieces[index]
                pieces[index] = self._expand(inner, depth + 1) if inner in self._values else f"&{inner};"
                length += len(pieces[index])
                limits.check_length(length)
            self._allowance -= length
            self._expanded[name] = "".join(pieces).replace("\n", " ") if self._allowance >= 0 else ""
        return self._expanded[name]


def parse(source: str, entities: Entities) -> Element:
    """The first element of `source`, which may use prefixes that are declared outside it."""
    if source.count("<") + source.count("&") > _MOST_TAGS:
        raise Unreadable(f"this record has more than {_MOST_TAGS:,} tags and entities; shorten it")
    wrapper = _parse(entities.resolve(source), None)
    if _TOO_DEEP(wrapper):
        raise Unreadable(limits.TOO_DEEP)
    if not len(wrapper):
        raise Malformed(1)
    return Element(wrapper[0])


def check(source: str) -> None:
    """Raise `Malformed` unless the tags of `source` are in order. No tree is built."""
    mended = _CONTROLS.sub(" ", _FLAWS.sub(_mended, source))
    _parse(mended, _Nothing())


class _Nothing:
    def close(self) -> None:
        return None


def _parse(source: str, target: Any) -> etree._Element:
    prefixes = sorted(set(_PREFIX.findall(source)) - {"xml", "xmlns"})
    declarations = "".join(f' xmlns:{prefix}="urn:{prefix}"' for prefix in prefixes[:1000])
    data = f"<_{declarations}>{source}</_>".encode()
    strict = _parser(target, recover=False)
    try:
        return etree.fromstring(data, strict)
    except etree.XMLSyntaxError:
        errors = strict.error_log.filter_from_errors()
    # The parser stops logging after 100 errors, so a full log may hide a worse one.
    fatal = next((error for error in errors if error.domain_name != "NAMESPACE" or len(errors) >= 100), None)
    if fatal is None:  # only a namespace is amiss, and those are not read
        return etree.fromstring(data, _parser(target, recover=True))
    # The parser has limits of its own, which lie beyond ours.
    if fatal.message.startswith("Excessive depth"):
        raise Unreadable(limits.TOO_DEEP)
    if "XML_PARSE_HUGE" in fatal.message or "huge text" in fatal.message:
        limits.check_length(limits.FIELD_LENGTH + 1)
    raise Malformed(fatal.line or 1)


def _parser(target: Any, recover: bool) -> etree.XMLParser:
    return etree.XMLParser(
        target=target,
        recover=recover,
        resolve_entities=False,
        no_network=True,
        collect_ids=False,
        remove_comments=True,
        remove_pis=True,
    )


def _mended(found: re.Match[str]) -> str:
    written, name = found[0], found[1]
    if written.startswith("<!--"):  # which may hold the forbidden "--"
        return "\n" * written.count("\n") if written.endswith("-->") else written
    if written.startswith("<!"):
        return written
    if name and (name[0] == "#" or f"{name};" in html5):
        return "".join(f"&#{ord(character)};" for character in _CONTROLS.sub(" ", unescape(written)))
    return written.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

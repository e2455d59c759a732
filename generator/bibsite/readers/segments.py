"""Cut a file into stretches of one syntax each, by content. Page text between them is passed over."""

import re
from collections.abc import Iterator
from functools import cache

from bibsite.readers import files
from bibsite.readers.base import Segment

_XML_ROOTS = (
    "resource|records?|collection|mods|modsCollection|mets|dc|OAI-PMH|searchRetrieveResponse|feed|RDF|xml"
    "|PubmedArticleSet|PubmedArticle|dblp|dblpperson"
)
# What the first line of each syntax looks like.
_OPENERS = {
    "bibtex": r"[ \t]*@[ \t]*[a-zA-Z][\w-]*\s*[{(]",
    "json": r"[ \t]*(?:\{\s*\"[^\"\n]*\"\s*:|\[\s*\{\s*[\"}])",
    "xml": rf"[ \t]*<(?:\?xml\s|!DOCTYPE (?i:(?!html))|(?:[\w.-]+:)?(?:{_XML_ROOTS})[\s>]|(?!html|svg|math)[\w:.-]+\s[^<>]*xmlns)",
    "tagged": r"(?:[ \t]*TY[ \t]{0,3}|PMID|OWN |[A-Z][A-Z0-9]  )- |%[0AT] .*\n+%[!-~] |FN (?:Clarivate|Thomson|ISI)|PT [A-Z]\n",
    "marc-text": r"\d{9}[ \t][0-9A-Z]{3}|=(?:LDR|\d{3})  |001__ |\d{3}\w\w \$\$",
}
# After page text, these may also start in the middle of a line.
_AFTER_PAGE_TEXT = r"|(?P<late_bibtex>@[a-zA-Z]+[ \t]*\{[^\s,{}]*,\s*[\w-]+\s*=)|(?P<late_xml><\?xml\s)"
_XML_ROOT = re.compile(r"<!--.*?-->|<!ENTITY(?:[^>\"']|\"[^\"]*\"|'[^']*')*+>|<([^\W\d][\w:.-]*)", re.S)
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n")
_EMPTY = re.compile(r"(?:\s++|%.*+|---)*+|\s*(?:\[\s*\]|\{\s*\})\s*")
_BINARY_MARC = re.compile(rb"(?:\xef\xbb\xbf)?\s*\d{5}[a-z ].{18}[^\x1e]*\x1e", re.S)
_ENTRY_START = re.compile(r"\n(?=@[a-zA-Z]+\{)")
# Long BibTeX files are cut into pieces, which are parsed in parallel and cached apart.
_PIECE_LENGTH = 200_000


def split(name: str, data: bytes) -> list[Segment] | None:
    """The file's segments, or None when nothing in it is recognised."""
    if _BINARY_MARC.match(data):
        return [Segment(file=name, syntax="marc-binary", data=data)]
    if data.startswith(b"PK\x03\x04"):
        return [Segment(file=name, syntax="xlsx", data=data)] if b"xl/" in data else None
    text = files.decode(data)
    if _EMPTY.fullmatch(text):
        return []
    if syntax := _whole_file_syntax(name.lower(), text):
        return [Segment(file=name, syntax=syntax, text=text)]
    segments, line, position = [], 1, 0
    for syntax, start, end in _stretches("\n" + text):
        line += text.count("\n", position, start - 1)
        position = start - 1
        segments.append(Segment(file=name, syntax=syntax, line=line, text=text[position : end - 1]))
    return segments or None


def _whole_file_syntax(name: str, text: str) -> str:
    markdown = name.endswith((".md", ".markdown"))
    if markdown and name.startswith(("people/", "pages/")):
        return "markdown"
    if re.search(r"(?m)^[\"']?cff-version[\"']?\s*:", text if name.endswith(".cff") else text[:2000]):
        return "cff"
    # Jekyll wants front matter at the top of a BibTeX file too.
    return "markdown" if _FRONT_MATTER.match(text) and (markdown or not _opener("").search(text)) else ""


@cache
def _opener(current: str) -> re.Pattern[str]:
    """Finds the next line that starts any other syntax than the current one."""
    others = "|".join(
        f"(?P<{syntax.replace('-', '_')}>{opener})" for syntax, opener in _OPENERS.items() if syntax != current
    )
    return re.compile(rf"\n(?:{others})" + ("" if current else _AFTER_PAGE_TEXT))


def _stretches(text: str) -> Iterator[tuple[str, int, int]]:
    """Each segment's syntax, start and end. `text` starts with a newline, as every opener does."""
    position = 1
    while position < len(text):
        found = _opener("").search(text, position - (text[position - 1] == "\n"))
        syntax = (found.lastgroup or "").removeprefix("late_").replace("_", "-") if found else ""
        start = found.start(found.lastgroup or 0) if found else len(text)
        if syntax == "bibtex":  # the reader must see a `%` that comments the entry out
            start = max(position, text.rfind("\n", 0, start) + 1)
        if _is_table(text[position : min(start, position + 100_000)]):
            syntax, start = "table", position
        if not syntax:
            return
        position = (_xml_end(text, start) if syntax == "xml" else 0) or _next_syntax(syntax, text, start)
        yield from _pieces(text, start, position) if syntax == "bibtex" else [(syntax, start, position)]


def _is_table(text: str) -> bool:
    if text.isspace() or not text:
        return False
    from bibsite.readers import tables

    return tables.recognises(text)


def _next_syntax(syntax: str, text: str, start: int) -> int:
    for found in _opener(syntax).finditer(text, start):
        if not _inside_record(syntax, text, start, found.start() + 1):
            return found.start() + 1
    return len(text)


def _inside_record(syntax: str, text: str, start: int, position: int) -> bool:
    """Whether a line that looks like an opener is only part of a value. JSON's strings hold no line ends."""
    start = max(start, position - 100_000) if syntax != "table" else start
    match syntax:
        case "bibtex":
            entry = max(start, text.rfind("\n@", start, position))
            return text.count("{", entry, position) > text.count("}", entry, position)
        case "table":
            return text.count('"', start, position) % 2 == 1
        case "tagged":
            return text[position] in " \t" or text.rfind("TY  -", start, position) > text.rfind(
                "ER  -", start, position
            )
    return False


def _xml_end(text: str, start: int) -> int:
    """Where the root element closes, or 0 when it does not."""
    root = next((found for found in _XML_ROOT.finditer(text, start) if found[1]), None)
    if not root:
        return 0
    depth = 0
    tags = re.compile(rf"<(?:(/?){re.escape(root[1])}(?=[\s/>])[^<>]*>|!--.*?-->|!\[CDATA\[.*?\]\]>|(\?xml\s))", re.S)
    for tag in tags.finditer(text, root.start()):
        if tag[2]:  # this document was cut off, and another follows
            return tag.start()
        if tag[1] is not None:
            depth += -1 if tag[1] else not tag[0].endswith("/>")
            if not depth:
                return tag.end()
    return 0


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[str, int, int]]:
    for found in iter(lambda: _ENTRY_START.search(text, start + _PIECE_LENGTH, end), None):
        cut = found.end()
        while _inside_record("bibtex", text, start, cut - 1) and (later := _ENTRY_START.search(text, cut, end)):
            cut = later.end()
        yield "bibtex", start, cut
        start = cut
    yield "bibtex", start, end

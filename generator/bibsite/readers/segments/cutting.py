"""Cut text into stretches of one syntax each, and long stretches into pieces. Page text between them is passed over."""

import re
from collections.abc import Iterator
from zlib import crc32

from bibsite.patterns import lazy
from bibsite.readers.segments.quoting import open_braces
from bibsite.readers.segments.sniffing import first_start, next_start
from bibsite.readers.segments.syntaxes import BIBTEX, CFF, JSON, XML, Syntax

# Signs that what looked like page text is the remains of records. Its reader then says what is wrong.
REMAINS = lazy(
    r"""(?P<json> "(?:title|DOI|doi)" \s* : )
    | (?P<xml> </ (?:\w+:)? (?:subfield|titleInfo|titles|ArticleTitle|creator|author) > )
    | \n [ \t]*+ (?P<bibtex> (?i:title|author) \s*+ = \s*+ [{"] )
    """,
    re.X,
)
_REMAINS_OF = {syntax.name: syntax for syntax in (JSON, XML, BIBTEX)}
_XML_ROOT = lazy(
    r"""<!-- .*? (?:-->|\Z)
    | <!ENTITY (?> [^>"'] | "[^"]*" | '[^']*' )*+ >?
    | < (?P<name> [^\W\d][\w:.-]* )
    """,
    re.S | re.X,
)
_YAML_KEY = lazy(r"(?m)^[\"']?[\w-]+[\"']?:")
_NOT_YAML = lazy(r"\n(?![\s#-]|[\"']?[\w-]+[\"']?:)")
_SHORTEST_PIECE, _LONGEST_PIECE = 80_000, 500_000
_CUT_ODDS = 96


def stretches(text: str) -> Iterator[tuple[Syntax, int, int]]:
    """Each stretch's syntax, start and end."""
    position, roots_close = 0, True
    syntax, start = first_start(text, position)
    while True:
        if not _is_page(text, position, start) and (remains := REMAINS.search(text, position, start)):
            yield _REMAINS_OF[remains.lastgroup or ""], position, start
        elif syntax is CFF and (key := _YAML_KEY.search(text, position, start)):
            start = key.start()
        if not syntax:
            return
        following, position = None, 0
        if syntax is XML:
            # Once a root's end has been sought in vain through the whole file, no later one is.
            position = _xml_end(text, start, len(text) if roots_close else next_start(XML, text, start)[1])
            roots_close &= bool(position)
        if not position:
            following, position = next_start(syntax, text, start)
        if syntax is CFF and (prose := _NOT_YAML.search(text, start, position - 1)):
            following, position = None, prose.end()
        yield syntax, start, position
        syntax, start = (following, position) if following else first_start(text, position)


def pieces(syntax: Syntax, text: str, start: int, end: int) -> Iterator[slice]:
    """The pieces of a stretch, which are parsed in parallel and cached apart.

    A record's own text decides whether a piece starts with it, so an edit leaves the other pieces as they were.
    """
    position = start + _SHORTEST_PIECE
    record_start = re.compile(syntax.record_start, re.X)
    while syntax.record_start and (match := record_start.search(text, position, end)):
        position = match.end()
        chosen = crc32(text[position : position + 80].encode(errors="replace")) % _CUT_ODDS == 0
        due = chosen or position - start > _LONGEST_PIECE
        if due and (syntax is not BIBTEX or open_braces(text, start, position) <= 0):
            yield slice(start, position)
            start, position = position, position + _SHORTEST_PIECE
    yield slice(start, end)


def _is_page(text: str, start: int, end: int) -> bool:
    """A saved web page has scripts and metadata of its own."""
    return text.find("<script", start, end) >= 0 or text.find("<meta", start, end) >= 0


def _xml_end(text: str, start: int, limit: int) -> int:
    """Where the root element closes, or 0 when it does not."""
    root = next((match for match in _XML_ROOT.finditer(text, start, limit) if match["name"]), None)
    if not root:
        return 0
    tags = rf"""< (?: (?P<slash>/?) {re.escape(root["name"])} (?=[\s/>]) [^<>]*+ >
        | !-- .*? (?:-->|\Z)
        | !\[CDATA\[ .*? (?:\]\]>|\Z)
        | (?P<declaration>\?xml\s)
    )"""
    depth = 0
    for tag in re.compile(tags, re.S | re.X).finditer(text, root.start(), limit):
        if tag["declaration"]:  # this document was cut off, and another follows
            following, position = next_start(XML, text[start : tag.start()], 0)
            return start + position if following else tag.start()
        if tag["slash"] is not None:
            depth += -1 if tag["slash"] else not tag[0].endswith("/>")
            if not depth:
                return tag.end()
    return 0

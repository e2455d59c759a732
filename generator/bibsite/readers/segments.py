"""Cut a file into stretches of one syntax each, by content. Page text between them is passed over.

This runs on every build, so it parses nothing. It searches for a line that opens another syntax, and only on finding
one asks whether that line is part of a value. No search goes over the same text twice.
"""

import re
from collections.abc import Iterator
from functools import cache
from zlib import crc32

from bibsite.readers import files
from bibsite.readers.base import Segment

Stretch = tuple[str, int, int]  # a syntax, a start and an end

_XML_ROOTS = (
    "resource|records?|collection|mods|modsCollection|mets|dc|OAI-PMH|searchRetrieveResponse|feed|RDF|xml"
    "|PubmedArticleSet|PubmedArticle|PubmedBookArticle|MedlineCitationSet|MedlineCitation|dblp|dblpperson"
    "|dublin_core|dim|metadata|qualifieddc|entry|result"
)
_TAGGED = (
    r"TY[ \t\xa0]{0,3}[-–]|PMID- ?\d|OWN - |[A-Z][A-Z0-9]  - |%0[ \t\xa0]+[A-Za-z]"
    r"|%[A-Z\d] .*+\n(?:[^%@\n].*+\n){0,5}+\n*+%[A-Z\d] |FN (?:Clarivate|Thomson|ISI)|PT [A-Z][ \t]*\n"
    r"|RT [A-Z].{2,40}+\n++[ \t]*[A-Z][A-Z0-9] |A[UF] .++\n(?: .++\n)*+(?:AF|TI) "
)
_MARC = (
    r"\d{9,}+[ \t](?:FMT|LDR|00\d[_ ]|\d{3}.{0,6}\$\$)"  # Invenio and Aleph
    r"|=(?:LDR|\d{3}) |001__ |\d{3}\w\w \$\$"
)
_BIBTEX = (
    r"@[ \t]*+[a-zA-Z][\w-]*+\s*+(?:\{|\((?=[^()]{0,500}[=\"{]))"
    r"|(?:@[^\n{]{0,200}|[a-zA-Z]++\{[^\s,{}]*+),\s*+[\w-]++\s*+="  # with no brace, or no @
)
# What the first line of each syntax looks like, after any indentation.
_OPENERS = {
    "bibtex": _BIBTEX,
    "json": r"(?:\[\s*+){0,9}+\{\s*+\"[^\"\n]{0,200}+\"\s*+:|\[\s*+\{\s*+[\"}]",
    "xml": rf"<(?:\?xml\s|!DOCTYPE (?i:(?!html))|(?:[\w.-]++:)?(?:{_XML_ROOTS})[\s>]"
    r"|(?!html|svg|math|div)[\w:.-]++\s[^<>]*xmlns)",
    "tagged": _TAGGED,
    "marc_text": _MARC,
    "cff": r"(?<![ \t])[\"']?cff-version[\"']?[ \t]*:",
    # Jekyll wants front matter at the top of a BibTeX file too, but that names no authors.
    "markdown": r"(?<![ \t])---[ \t]*\n(?:[^\n@%-].*+\n|- .*+\n){0,100}?(?:authors?|doi|venue|arxiv|handle):",
}
# A line with a cell that may be the heading of the titles. The reader of tables has the last word.
_HEADER = (
    r"(?=[^,;\t|\n]{0,80}+[,;\t|])(?![@%<{\[]|  |(?<!\n)[,\s}\]])(?:[^,;\t|\n]{0,80}+[,;\t|]){0,200}?[\W_]{0,5}"
    r"(?i:(?:[a-z]{1,12}[ _.]?)??t[ií]t(?:le|el|re|ulo|olo)|ti\b|paper\b|publication\b|display.name)"
)
# Most lines of a syntax are plainly its own, and that is the quickest thing to test.
_OWN_LINES = {
    "bibtex": r"[ \t]*+[a-zA-Z]++ *+=|\}?\n|@(?!comment)[a-z]++\{[^}\n]*+\n",
    "json": r"[ \t]++[\"\]}\[{]|[\]}\[{,]|\"[^\"\n]*+\"\s*+:",
    "tagged": r"(?!ER)[A-Z][A-Z0-9 ]{3}- |%. |[ \t]++[^\W\d]",
    "marc_text": r"\d{9} |=",
}
# What may stand before an opener on its line, when the last of the files that were joined had no final line end.
_LAST_WORDS = {"bibtex": r"(?:[})]|@.*\})?", "tagged": r"(?:ER  - ?|E[RF](?![A-Z]{2}))?"}
# A value may come before an opener too.
_AFTER_A_VALUE = {
    "bibtex": r"@[a-zA-Z]++\{[^\s,{}]*+,\s*+[\w-]++\s*+=",
    "json": _OPENERS["json"],
    "xml": r"<(?:\?xml|rdf:RDF|OAI-PMH|resource|modsCollection)\s",
    "tagged": r"TY  - [A-Z]++ *+\n|PMID- \d++\n|(?:%0|RT) [A-Z][A-Za-z ,]{2,30}+\n(?=[%A-Z]\S )",
    "marc_text": r"=LDR  ",
    "table": r"(?<![,;|\t])(?:\"(?=\w++\"))?(?:Authors?|Key|PMID|PT|Title)\"?[,;|\t]|PT\tAU\t",
}
# What follows a separator is a cell, unless it has quotes or a line end that would have made the cell a quoted one.
_NO_CELL = r"(?:(?<![,;|\t].)|(?<=[,;|][{\[<])|(?=T\tAU)|(?=[^\n,=\"]{0,200}+,?\n))"
# A block of entries that is commented out gets a segment to itself, so that no cut into pieces falls inside it.
_COMMENTED_ENTRIES = r"@(?i:comment)\s*+\{[^{}@]*+@[a-zA-Z]++\{"
_IN_PAGE_TEXT = (
    r"(?<=@)(?P<late_bibtex>[a-zA-Z]++[ \t]*+\{[^\s,{}]*+,\s*+[\w-]++\s*+=)|(?<=<)(?P<late_xml>\?xml\s)"
    r"|(?<=[>`])(?:(?P<late_tagged>TY  - |PMID- \d|%0 [A-Z])|(?P<late_marc_text>\d{9} 001__ |=LDR  ))"
    r"|(?<=<)(?P<script>(?i:script|style)\b)"
)
_SCRIPT_END = re.compile(r"(?i)</(?:script|style)|\Z")
# Signs that what looked like page text is the remains of records. Its reader then says what is wrong.
_REMAINS = re.compile(
    r"(?P<json>\"(?:title|DOI|doi)\"\s*:)|(?P<xml></(?:\w+:)?(?:subfield|titleInfo|titles|ArticleTitle|creator|author)>)"
    r"|\n[ \t]*+(?P<bibtex>(?i:title|author)\s*+=\s*+[{\"])"
)

_XML_ROOT = re.compile(r"<!--.*?(?:-->|\Z)|<!ENTITY(?:[^>\"']|\"[^\"]*\"|'[^']*')*+>?|<([^\W\d][\w:.-]*)", re.S)
_FRONT_MATTER = re.compile(r"\s*+(?:---|\+\+\+)[ \t]*\n")
_YAML_KEY = re.compile(r"(?m)^[\"']?[\w-]+[\"']?:")
_NOT_YAML = re.compile(r"\n(?![\s#-]|[\"']?[\w-]+[\"']?:)")
_REST_OF_LINE = re.compile(".*")
_EMPTY = re.compile(r"(?:\s++|%.*+|---)*+|\s*+(?:\[\s*+\]|\{\s*+\})\s*+")
_MARC_FILE = re.compile(rb"(?:\xef\xbb\xbf)?\s*+\d{5}[a-z ].{18}[^\x1e]*+\x1e", re.S)
_MARC_LEADER = re.compile(rb"\d{5}[a-z ][a-z].{3}22\d{5}.{3}45..\d{12}", re.S)

_BRACE_OR_ENTRY = re.compile(r"[{}]|@[a-zA-Z]++[{(]")
_JSON_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_JSON_TOKENS = re.compile(rf'(?:[^"]++|{_JSON_STRING})*+')
_WHOLE_CELLS = re.compile(r'(?:[^"]++|(?<![^,;\t|\n])"(?:[^"]++|"")*+"|(?<=[^,;\t|\n])")*+')
_QUOTED_CELL = re.compile(r'"(?:[^"]++|"")*+"(?![^,;\t|\n])')
_NEXT_TAG = re.compile(rf"\n[ \t]*+(?:(?!TY)([A-Z][A-Z0-9])  -|{_TAGGED})")

# Long files are cut into pieces, which are parsed in parallel and cached apart.
_RECORD_STARTS = {
    "bibtex": re.compile(r"\n(?=@[a-zA-Z]++\{)"),
    "tagged": re.compile(r"\nER  - ?\n(?=\n*+TY  - )|\n\n(?=PMID- \d)|\nER\n\n(?=PT [A-Z]\n)"),
}
_SHORTEST_PIECE, _LONGEST_PIECE = 80_000, 500_000
_CUT_ODDS = 96


def split(name: str, data: bytes) -> list[Segment] | None:
    """The file's segments, or None when nothing in it is recognised."""
    if data.startswith(b"PK\x03\x04"):
        return [Segment(file=name, syntax="xlsx", data=data)] if b"xl/workbook" in data else None
    if _MARC_FILE.match(data):
        return _around_binary_marc(name, data, 0)
    if b"\x1e" in data and (leader := _MARC_LEADER.search(data)):
        # A field's end before the first sound leader is the remains of a record, which its reader reports.
        return _around_binary_marc(name, data, 0 if b"\x1e" in data[: leader.start()] else leader.start())
    return _split_text(name, files.decode(data), 1)


def _around_binary_marc(name: str, data: bytes, start: int) -> list[Segment]:
    end = data.rfind(b"\x1d", start) + 1
    line = 1 + data.count(b"\n", 0, start)
    before = _split_text(name, files.decode(data[:start]), 1) or []
    after = _split_text(name, files.decode(data[end:]), line + data.count(b"\n", start, end)) if end else None
    cut_off = not after and (not end or data[end:].lstrip()[:1].isdigit())
    marc = Segment(file=name, syntax="marc-binary", line=line, data=data[start : None if cut_off else end])
    return [*before, marc, *(after or [])]


def _split_text(name: str, text: str, line: int) -> list[Segment] | None:
    if syntax := _syntax_by_name(name.lower(), text):
        return [Segment(file=name, syntax=syntax, line=line, text=text)] if text.strip() else []
    segments, counted = [], 0
    for syntax, start, end in _stretches(text):
        for piece in _pieces(syntax, text, start, end):
            line += text.count("\n", counted, piece.start)
            counted = piece.start
            segments.append(Segment(file=name, syntax=syntax.replace("_", "-"), line=line, text=text[piece]))
    if segments or _EMPTY.fullmatch(text):
        return segments
    return [Segment(file=name, syntax="markdown", line=line, text=text)] if _FRONT_MATTER.match(text) else None


def _syntax_by_name(name: str, text: str) -> str:
    """The owner's Markdown and a CITATION.cff may quote any format."""
    if name.endswith((".md", ".markdown")) and (name.startswith(("people/", "pages/")) or _FRONT_MATTER.match(text)):
        return "markdown"
    return "cff" if name.endswith(".cff") and "cff-version" in text else ""


def _stretches(text: str) -> Iterator[Stretch]:
    position, roots_close = 0, True
    syntax, start = _first_opener(text, position)
    while True:
        if not _is_page(text, position, start) and (remains := _REMAINS.search(text, position, start)):
            yield remains.lastgroup or "", position, start
        elif syntax == "cff" and (key := _YAML_KEY.search(text, position, start)):
            start = key.start()
        if not syntax:
            return
        following, position = "", 0
        if syntax == "xml":
            # Once a root's end has been sought in vain through the whole file, no later one is.
            position = _xml_end(text, start, len(text) if roots_close else _next_opener(syntax, text, start)[1])
            roots_close &= bool(position)
        if not position:
            following, position = _next_opener(syntax, text, start)
        if syntax == "cff" and (prose := _NOT_YAML.search(text, start, position - 1)):
            following, position = "", prose.end()
        yield syntax, start, position
        syntax, start = (following, position) if following else _first_opener(text, position)


def _is_page(text: str, start: int, end: int) -> bool:
    """A saved web page has scripts and metadata of its own."""
    return text.find("<script", start, end) >= 0 or text.find("<meta", start, end) >= 0


def _any_opener(but: str) -> str:
    others = {syntax: opener for syntax, opener in _OPENERS.items() if syntax != but or but == "markdown"}
    if but == "bibtex":
        others["bibtex"] = _COMMENTED_ENTRIES
    # Within YAML, an indented line is part of a value.
    indentation = "" if but in ("cff", "markdown") else r"[ \t]*+"
    named = "|".join(f"(?P<{syntax}>{opener})" for syntax, opener in others.items())
    return f"(?:{indentation}(?:{named})|(?P<table>{_HEADER}))"


@cache
def _within(syntax: str) -> re.Pattern[str]:
    """Finds where any other syntax starts. Each table is a syntax of its own."""
    own = f"(?!{_OWN_LINES[syntax]})" if syntax in _OWN_LINES else ""
    before = r"[\n}\]](?![,}\]])" if syntax == "json" else r"\n"
    opener = own + _LAST_WORDS.get(syntax, "") + _any_opener(syntax)
    if syntax not in ("tagged", "table", "marc_text"):
        return re.compile(before + opener)
    others = {other: start for other, start in _AFTER_A_VALUE.items() if other != syntax or other == "table"}
    late = "|".join(f"(?P<late_{other}>{start})" for other, start in others.items())
    after = r"[^\n :\[{]" if syntax == "table" else r"[^\s:\[{]"
    return re.compile(rf"[\n@<{{\[=%\"AKPRT](?:(?<=\n){opener}|(?<={after}(?={late}).){_NO_CELL})")


@cache
def _in_page_text() -> re.Pattern[str]:
    return re.compile(rf"[\n@<>`](?:(?<=\n){_any_opener('')}|{_IN_PAGE_TEXT})")


def _first_opener(text: str, position: int) -> tuple[str, int]:
    """The first syntax at or after `position`, which counts as the start of a line, and where it starts."""
    found = _as_first_line(_in_page_text(), text, position)
    if found and (syntax := _confirmed(found)):
        return syntax, position
    start = position
    while found := _in_page_text().search(text, position):
        position = found.start() + 1
        if found.lastgroup == "script":
            position = end.end() if (end := _SCRIPT_END.search(text, position)) else len(text)
        elif (syntax := _confirmed(found)) == "late_bibtex":
            # The reader must see a `%` that comments the entry out.
            return "bibtex", max(start, text.rfind("\n", start, position) + 1)
        elif syntax:
            return syntax.removeprefix("late_"), position - (syntax == "late_xml")
    return "", len(text)


def _next_opener(syntax: str, text: str, start: int) -> tuple[str, int]:
    """The syntax that follows the one at `start`, and where it starts."""
    if syntax == "bibtex" and (found := _as_first_line(_within(syntax), text, start)):  # one entry on one line
        position = start + found.start(found.lastgroup or 0) - 1
        if text.endswith("}", start, position) and not _depth(text, start, position) and _confirmed(found):
            return _confirmed(found), position
    position = outside = start
    if syntax == "table":  # its own header starts nothing
        position = _skip(_REST_OF_LINE, text, start, len(text))
    while found := _within(syntax).search(text, position):
        if found.lastgroup == syntax == "table":
            found = _after_last_row(found) or found
        position = found.start(found.lastgroup or 0)
        if not (following := _confirmed(found)):
            position = _skip(_REST_OF_LINE, text, position, len(text))
        elif end := _end_of_value(syntax, text, outside, position):
            position = outside = end
        else:
            line_start = text.rfind("\n", start, position) + 1
            following = following.removeprefix("late_")
            return following, line_start if line_start and text[line_start:position].isspace() else position
    return "", len(text)


def _after_last_row(header: re.Match[str]) -> re.Match[str] | None:
    """A row with the next file's start at its end passes for a header. "PaperTitle" is one heading, though."""
    text, start = header.string, header.start("table")
    late = _within("table").search(text, start + 1, start + 100_000)
    if not late or "\n" in text[start : late.end()] or text[late.start() - 1 : late.start() + 1].isalpha():
        return None
    return late if _confirmed(late) and not _end_of_value("table", text, start, late.start()) else None


def _as_first_line(pattern: re.Pattern[str], text: str, position: int) -> re.Match[str] | None:
    """Patterns start with a line end, which makes searching quick. Here there may be none."""
    return pattern.match("\n" + text[position : position + 5000])


def _confirmed(found: re.Match[str]) -> str:
    if found.lastgroup not in ("table", "late_table"):
        return found.lastgroup or ""
    from bibsite.readers.formats import tables

    start = found.start(found.lastgroup)
    end = _skip(_REST_OF_LINE, found.string, start, start + tables.LONGEST_HEADER)
    return "table" if tables.separator_of(found.string[start:end]) else ""


def _end_of_value(syntax: str, text: str, outside: int, position: int) -> int:
    """Where to search on from, when `position` is inside a value that does close. Else 0. `outside` is in none."""
    match syntax:
        case "bibtex":
            depth = _depth(text, outside, position)
            for mark in _BRACE_OR_ENTRY.finditer(text, position) if depth > 0 else ():
                depth += 1 if mark[0] == "{" else -1
                if len(mark[0]) > 1 or not depth:
                    return 0 if len(mark[0]) > 1 else mark.end()
        case "json":  # a string holds no line end
            quote = _skip(_JSON_TOKENS, text, max(outside, text.rfind("\n", outside, position)), position)
            if quote < position and (string := re.compile(_JSON_STRING).match(text, quote)):
                return string.end()
        case "table":
            quote = _skip(_WHOLE_CELLS, text, outside, position)
            if quote < position and (cell := _QUOTED_CELL.match(text, quote)):
                return cell.end()
        case "tagged":
            return _end_of_tagged_value(text, outside, position)
    return 0


def _end_of_tagged_value(text: str, outside: int, position: int) -> int:
    """A value goes on while its lines are indented, and in RIS until the record's next tag."""
    before = text[max(outside, position - 100) : position]
    if re.search(r"(?:\n|^)[ \t]*(?:ER[ \t-]*|EF)\s*\Z", before):
        return 0
    if before.endswith((" ", "\t")) and not before.rstrip(" \t").endswith("\n\n"):
        return position
    last_tag = text.rfind("  -", outside, position)
    if last_tag < 0 or text.endswith("ER", 0, last_tag):
        return 0
    following = _NEXT_TAG.search(text, position)
    return following.start() if following and following[1] else 0


def _depth(text: str, outside: int, position: int) -> int:
    entry = max(outside, text.rfind("\n@", outside, position - 1))
    return text.count("{", entry, position) - text.count("}", entry, position)


def _skip(pattern: re.Pattern[str], text: str, start: int, end: int) -> int:
    return found.end() if (found := pattern.match(text, start, end)) else start


def _xml_end(text: str, start: int, limit: int) -> int:
    """Where the root element closes, or 0 when it does not."""
    root = next((found for found in _XML_ROOT.finditer(text, start, limit) if found[1]), None)
    if not root:
        return 0
    tags = re.compile(
        rf"<(?:(/?){re.escape(root[1])}(?=[\s/>])[^<>]*+>|!--.*?(?:-->|\Z)|!\[CDATA\[.*?(?:\]\]>|\Z)|(\?xml\s))", re.S
    )
    depth = 0
    for tag in tags.finditer(text, root.start(), limit):
        if tag[2]:  # this document was cut off, and another follows
            following, position = _next_opener("xml", text[start : tag.start()], 0)
            return start + position if following else tag.start()
        if tag[1] is not None:
            depth += -1 if tag[1] else not tag[0].endswith("/>")
            if not depth:
                return tag.end()
    return 0


def _pieces(syntax: str, text: str, start: int, end: int) -> Iterator[slice]:
    """A record's own text decides whether a piece starts with it, so an edit leaves the other pieces as they were."""
    position = start + _SHORTEST_PIECE
    while syntax in _RECORD_STARTS and (found := _RECORD_STARTS[syntax].search(text, position, end)):
        position = found.end()
        chosen = crc32(text[position : position + 80].encode(errors="replace")) % _CUT_ODDS == 0
        if (chosen or position - start > _LONGEST_PIECE) and (syntax != "bibtex" or _depth(text, start, position) <= 0):
            yield slice(start, position)
            start, position = position, position + _SHORTEST_PIECE
    yield slice(start, end)

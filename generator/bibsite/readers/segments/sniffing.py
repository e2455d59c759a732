"""Find where each syntax starts.

This runs on every build, so it parses nothing. It searches for a line that opens another syntax, and only on finding
one asks whether that line is part of a value. No search goes over the same text twice.
"""

import re
from functools import cache

from bibsite.readers.segments.quoting import end_of_value, open_braces
from bibsite.readers.segments.syntaxes import BIBTEX, CFF, JSON, MARKDOWN, SYNTAXES, TABLE, Syntax
from bibsite.scanners import skip

Start = tuple[Syntax | None, int]  # None, with the text's length, when nothing starts

# A pattern names its group after the syntax, with "late_" before it for a start in mid-line.
_BY_GROUP = {prefix + syntax.group: syntax for syntax in SYNTAXES for prefix in ("", "late_")}
# What follows a separator is a cell, unless it has quotes or a line end that would have made the cell a quoted one.
_NO_CELL = r"""(?: (?<![,;|\t].) | (?<=[,;|][{\[<]) | (?=T\tAU) | (?=[^\n,="]{0,200}+,?\n) )"""
# A block of entries that is commented out gets a segment to itself, so that no cut into pieces falls inside it.
_COMMENTED_ENTRIES = r"@(?i:comment) \s*+ \{ [^{}@]*+ @[a-zA-Z]++\{"
_IN_PAGE_TEXT = r"""
    (?<=@) (?P<late_bibtex> [a-zA-Z]++ [ \t]*+ \{ [^\s,{}]*+ , \s*+ [\w-]++ \s*+ = )  # Cite: @book{a, title =
    | (?<=<) (?P<late_xml> \?xml\s )
    | (?<=[>`]) (?: (?P<late_tagged> TY[ ][ ]-[ ] | PMID-[ ]\d | %0[ ][A-Z] )         # <pre>TY  - JOUR
                  | (?P<late_marc_text> \d{9}[ ]001__[ ] | =LDR[ ][ ] ) )
    | (?<=<) (?P<script> (?i:script|style)\b )
"""
_SCRIPT_END = re.compile(r"(?i)</(?:script|style)|\Z")
_REST_OF_LINE = re.compile(".*")


def first_start(text: str, position: int) -> Start:
    """The first syntax at or after `position`, which counts as the start of a line."""
    match = _as_first_line(_in_page_text(), text, position)
    if match and (syntax := _confirmed(match)):
        return syntax, position
    start = position
    while match := _in_page_text().search(text, position):
        position = match.start() + 1
        if match.lastgroup == "script":
            position = end.end() if (end := _SCRIPT_END.search(text, position)) else len(text)
        elif match.lastgroup == "late_bibtex":
            # The reader must see a `%` that comments the entry out.
            return BIBTEX, max(start, text.rfind("\n", start, position) + 1)
        elif syntax := _confirmed(match):
            return syntax, match.start() if match.lastgroup == "late_xml" else position
    return None, len(text)


def next_start(syntax: Syntax, text: str, start: int) -> Start:
    """The syntax that follows the one at `start`."""
    if syntax is BIBTEX and (match := _as_first_line(_within(syntax), text, start)):  # one entry on one line
        position = start + match.start(match.lastgroup or 0) - 1
        closed = text.endswith("}", start, position) and not open_braces(text, start, position)
        if closed and (following := _confirmed(match)):
            return following, position
    position = outside = start
    if syntax is TABLE:  # its own header starts nothing
        position = skip(_REST_OF_LINE, text, start)
    while match := _within(syntax).search(text, position):
        if syntax is TABLE and match.lastgroup == "table":
            match = _after_last_row(match) or match
        position = match.start(match.lastgroup or 0)
        if not (following := _confirmed(match)):
            position = skip(_REST_OF_LINE, text, position)
        elif end := end_of_value(syntax.name, text, outside, position):
            position = outside = end
        else:
            line_start = text.rfind("\n", start, position) + 1
            return following, line_start if line_start and text[line_start:position].isspace() else position
    return None, len(text)


def _any_opener(current: Syntax | None) -> str:
    """One table or Markdown file may follow another, but other syntaxes just go on."""
    openers = {syntax: syntax.opener for syntax in SYNTAXES if syntax is not TABLE}
    if current is BIBTEX:
        openers[BIBTEX] = _COMMENTED_ENTRIES
    elif current and current not in (MARKDOWN, TABLE):
        del openers[current]
    # Within YAML, an indented line is part of a value.
    indentation = "" if current in (CFF, MARKDOWN) else r"[ \t]*+"
    named = "|".join(f"(?P<{syntax.group}>{opener})" for syntax, opener in openers.items())
    return f"(?: {indentation} (?:{named}) | (?P<table>{TABLE.opener}) )"


@cache
def _within(current: Syntax) -> re.Pattern[str]:
    """Finds where any other syntax starts."""
    foreign = f"(?!{current.own_line})" if current.own_line else ""
    opener = foreign + current.last_words + _any_opener(current)
    if not current.ends_in_value:
        before = r"[\n}\]] (?![,}\]])" if current is JSON else r"\n"
        return re.compile(before + opener, re.X)
    others = [other for other in SYNTAXES if other.late_opener and (other is not current or other is TABLE)]
    late = "|".join(f"(?P<late_{other.group}>{other.late_opener})" for other in others)
    value_end = r"[^\n :\[{]" if current is TABLE else r"[^\s:\[{]"
    # Starting with the few characters that an opener can start with makes the search quick.
    pattern = rf"""[\n@<{{\[=%"AKPRT] (?: (?<=\n) {opener} | (?<={value_end} (?={late}) .) {_NO_CELL} )"""
    return re.compile(pattern, re.X)


@cache
def _in_page_text() -> re.Pattern[str]:
    return re.compile(rf"[\n@<>`] (?: (?<=\n) {_any_opener(None)} | {_IN_PAGE_TEXT} )", re.X)


def _after_last_row(header: re.Match[str]) -> re.Match[str] | None:
    """A row with the next file's start at its end passes for a header. "PaperTitle" is one heading, though."""
    text, start = header.string, header.start("table")
    late = _within(TABLE).search(text, start + 1, start + 100_000)
    if not late or "\n" in text[start : late.end()] or text[late.start() - 1 : late.start() + 1].isalpha():
        return None
    return late if _confirmed(late) and not end_of_value("table", text, start, late.start()) else None


def _as_first_line(pattern: re.Pattern[str], text: str, position: int) -> re.Match[str] | None:
    """Patterns start with a line end, which makes searching quick. Here there may be none."""
    return pattern.match("\n" + text[position : position + 5000])


def _confirmed(match: re.Match[str]) -> Syntax | None:
    syntax = _BY_GROUP.get(match.lastgroup or "")
    if syntax is not TABLE:
        return syntax
    from bibsite.readers.formats import tables

    start = match.start(match.lastgroup or 0)
    end = skip(_REST_OF_LINE, match.string, start, start + tables.LONGEST_HEADER)
    return TABLE if tables.separator_of(match.string[start:end]) else None

"""Where a title ends.

Quotation marks settle it. Otherwise each sign that could end it gets points, for the sign itself and for what follows.
The title ends at the first sign with `_ENOUGH` points, and is unsure when that, or an earlier one, is a near thing.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bibsite.commands.importing.references import vocabulary as words
from bibsite.commands.importing.references.reference import Typed
from bibsite.commands.importing.references.vocabulary import CAPITAL, MONTH, STATUS, YEAR

_ENOUGH = 3
_LONGEST = 700  # characters
_QUOTES = {
    "``": "''|\"|”",
    "''": "''",
    "‘‘": "’’",
    '"': '"|”',
    "“": "”|\"|“|''|’’",
    "”": "”",
    "„": '“|”|"',
    "«": "»",
    "»": "«",
    "‘": "’|'",
    "'": "'|’",
    "`": "'|’",
    "‚": "‘|’",
}
_SIGN = re.compile(
    rf"""[.,;]*[ ]?\n
    | (?P<stop> \.+[,;]? | (?<=[?!])[.,]? | (?<=[.?!][”"’]) ) (?: [ ]+ | (?<=[a-z]{{3}}\.)(?={CAPITAL}[a-z]) )
    | (?P<comma> [ ]?[,;][ ]* | (?<=,[”"’])[ ] )
    | (?P<bracket> [ ](?=[(\[]) )
    | (?P<dash> [ ](?:[-–—|/]|//|--)[ ] | [ ]?:[ ] )
    | (?P<space> [ ] )""",
    re.X,
)
_ABBREVIATION = re.compile(
    rf"""(?<![\w'’-]) (?: {CAPITAL} | (?:\w\.)+\w | [vc] | vs | St | Mt | Dr | Mrs? | Ms | Jr
    | [Nn]o | spp? | ca | cf | var
    | subsp | nov | gen | etc | Inc | Co | Prof | al | av | ap | apr | [Cc]hr | Jh | bzw | [a-z] | \d\d? ) $""",
    re.X,
)
_IN = re.compile(rf"(?:[Ii]n|[Dd]ans|[Ee]n|Em)(?: ?:| (?=the |\d|[“\"«]|{CAPITAL}))")
_DETAIL = re.compile(
    rf"""(?i: vols? | volumes? | bd | band | tome | t | pp? | pages? | no | nr | chapter
    | version | v ) \.?[ ]? [\dIVX]+ \b
    | (?i: \d+(?:st|nd|rd|th|e|ème|ª|\.)? | second | third | fourth
    | rev(?:ised|\.) ) [ ]? (?i: [eé]d(?:n|ition)? | aufl\w* ) \b
    | (?i: (?:edited|translated|trans\.|ed\.)[ ]by | [eé]ds?\. | trans\. | tr\. | ser\.
    | trad(?:\.|uction|uit) | hrsg\. | hg\. | available | retrieved
         | internet\] | online\] | dataset\] | data[ ]set\] | computer[ ]software | with[ ](?-i:{CAPITAL}\.) )
    | {STATUS}""",
    re.X,
)
_DATE = re.compile(rf"(?:(?:\d\d?\.?[ ])?{MONTH}[ ](?:\d\d?,[ ])?)?{YEAR}[a-z]?(?=[.,;:)\]]|$)", re.X)
_NAME_WORD = (
    rf"(?:{CAPITAL}[\w'’&/-]*\.?|of|and|&|the|for|in|on|de|et|des|du|la|für|und|der|di|[dl]['’]\w+|e[A-Z]\w+|npj)"
)
_PROPER = rf"(?=[^a-z]|e[A-Z]|npj){_NAME_WORD}(?:[ :]+{_NAME_WORD}){{0,11}}"  # "Annals of the Reed Soc."
# "Reed Letters 7(2)", "Reed Lett., vol. 7" and "Reed Letters. 2020;7"
_NUMBERED = re.compile(rf"{_PROPER}(?:[ ]\([^()]*\))?[ ,.]+\(?(?:\d|(?i:vol|no|n°|pp?|bd|jg|v)\b)", re.X)
_IMPRINT = re.compile(
    rf"{_NAME_WORD}(?:[ /]{_NAME_WORD}){{0,3}}(?:,[ ]{_NAME_WORD})?[ ]?:[ ]{_PROPER}[ ]?(?:[,;.)]|\d|$)"
)
_ONLY_NAMES = re.compile(rf"(?:{_PROPER}[ ,.:;]+){{1,3}}\(?(?:{YEAR}|$)")
_EDITOR = re.compile(rf"(?:{CAPITAL}[\w.-]*[ ]+|and[ ]){{2,7}}\((?:[Ee]ds?|trans|Hrsg)\b")  # "Ida Voss (ed.)"
_PART = re.compile(r"(?:[IVX]+|\d)[.:] [A-Z]|Part [IVX\d]+\b")  # "Reeds. II. The north"
_PHRASE = re.compile(r"(?:[^,.;:()\n]|(?<=\b\w)\.|(?<=\b[A-Z][a-z])\.|(?<=Tech)\.)*\.?")
_UNMISTAKABLE = re.compile(
    r"(?:In )?Proc(?:\.|eedings) |Journal of |(?:IEEE|ACM) Trans|Ph\.?D\.? [TtDd]|Tech(?:nical|\.) [Rr]ep|arXiv|In: "
)
_LOCATOR = re.compile(
    rf"\bpp?\. ?\d|\d ?\(\d+\)|\b[Vv]ol\. ?\d|\d: ?\d+ ?[-–]|\({YEAR}\)|\b(?:Proc\.|Proceedings|Press\b)"
)
_VOLUME = re.compile(r"\d+ ?(?:\(\d|: ?\d)")
_KINDS = (words.THESIS, words.REPORT, words.PRESENTED, words.UNPUBLISHED, words.PATENT)
_VENUES = (words.MEETING, words.PERIODICAL, words.PUBLISHER, words.INSTITUTION)


class Title(NamedTuple):
    text: str
    rest: str
    sure: bool
    marked: bool = False  # by quotation marks, italics, a link or a line of its own


class _Cut(NamedTuple):
    sign: re.Match[str]
    points: int
    marked: bool = False


def opening(text: str, typed: Typed, commas: bool) -> Title:
    """The title with which the text opens. `commas` says that the style parts its elements by commas."""
    if quoted := _quoted(text):
        return quoted
    sure = True
    cuts = list(_cuts(text, typed, commas))
    for at, (sign, points, marked) in enumerate(cuts):
        if points >= _ENOUGH and not marked and _gives_way(text, cuts[at:], commas):
            sure = sure and sign.lastgroup != "stop"
        elif points >= _ENOUGH:
            return _title(text[: sign.start()], text[sign.end() :], sure and points > _ENOUGH, marked)
        elif points == _ENOUGH - 1 and sign.lastgroup != "comma":
            sure = False
    # With no good end, the best of the bad ones is still better than a title that holds the whole source.
    sign, points, _ = max(cuts, key=lambda cut: cut.points, default=(None, 0, False))
    if sign and points > 0 and (re.search(r"\d", text[sign.end() :]) or points > 1):
        return _title(text[: sign.start()], text[sign.end() :], False)
    return _title(text, "", sure, _is_marked(text, typed))


def _gives_way(text: str, cuts: list[_Cut], commas: bool) -> bool:
    """Whether the title goes on to a clearer end, as in "Reeds of Elm, Ohio. Fen Notes 7" or after a subtitle."""
    sign, points, _ = cuts[0]
    clear = (cut.sign for cut in cuts[1:] if cut.points > _ENOUGH + 1 and cut.sign.lastgroup in ("stop", "bracket"))
    later = next(clear, None)
    between = text[sign.end() : later.start()] if later else ""
    if (
        not between
        or _DETAIL.match(between)
        or _IN.match(between)
        or any(cue.search(between) for cue in (*_KINDS, *_VENUES))
    ):
        return False
    if re.search(r"\d", re.sub(rf"{YEAR} ?[-–] ?\d+", "", between)) or _DATE.match(text, later.end() if later else 0):
        return False
    if sign.lastgroup == "stop":
        return points == _ENOUGH
    is_abbreviated = re.search(r"(?:^|\. )\w{1,7}$", between) and not re.search(
        r"^\w{5,}[ ,]+[A-Za-z]\w+ ", text[later.end() :] if later else ""
    )
    return (
        sign.lastgroup == "comma"
        and not (is_abbreviated and commas)
        and not (commas and points > _ENOUGH + 1 and ": " in between)
    )


def is_source(text: str) -> bool:
    """Whether the text opens as a journal, a meeting or a publisher does, and not as a title."""
    phrase = _phrase(text)
    if _DETAIL.match(text) or _DATE.match(text) or _UNMISTAKABLE.match(text) or not re.search(r"[^\W\d]{2}", text):
        return True
    if any(kind.match(text) for kind in _KINDS[:3]):
        return True
    if _lower_case_words(phrase) > 0:
        return False
    numbered = _NUMBERED.match(text)
    abbreviated = numbered and all(len(word) < 10 for word in re.findall(r"(\w+)\.", numbered[0]))
    has_cue = (
        words.PERIODICAL.match(phrase) or words.PUBLISHER.search(phrase) or words.CITY.fullmatch(phrase.rstrip("."))
    )
    return bool(
        has_cue or (abbreviated and len(phrase.split()) < 3 and not re.search(r"\w \w+[.,] \w+ [A-Z]", text[:60]))
    )


def _quoted(text: str) -> Title | None:
    """A title may also open with a quotation, and then goes on after it."""
    for opener, closers in _QUOTES.items():
        if not text.startswith(opener):
            continue
        for closer in re.finditer(rf"(?<=.)(?:{closers})(?!\w)", text[len(opener) : _LONGEST]):
            inside, rest = text[len(opener) :][: closer.start()], text[len(opener) + closer.end() :]
            if opener in "“«" and inside.count(opener) > inside.count(closer[0]):
                continue
            if opener == '"' and inside.count('"') % 2:
                continue
            if inside.rstrip().endswith((",", ".")) or re.match(r" ?[,.;\n]|\s*$", rest):
                return _title(inside, rest, True, True)
            if rest.startswith((":", "?", "!")) or re.match(r" (?!in\b|arXiv|with\b|presented|to appear)[a-z]", rest):
                continue
            if len(opener) == 1 and opener in "'‘`" and inside.endswith("s") and re.search(closers, rest):
                continue
            return _title(inside, rest, True, True)
        return None
    return None


def _title(text: str, rest: str, sure: bool, marked: bool = False) -> Title:
    text = text.strip(" ,;:\n")
    if text.endswith(".") and not re.search(r"\b\w\.\w\.$|\.\.\.$", text):
        text = text[:-1].rstrip()
    is_clean = not _LOCATOR.search(text) and len(text) < 300 and text.count("(") == text.count(")")
    return Title(text, rest.lstrip(" ,.;:\n"), sure and (marked or is_clean), marked)


def _cuts(text: str, typed: Typed, commas: bool) -> Iterator[_Cut]:
    for sign in _SIGN.finditer(text, 1, _LONGEST):
        before, after = text[: sign.start()], text[sign.end() :]
        if not after.strip(" ."):
            return
        if "\n" in sign[0]:
            yield _Cut(sign, 2 * _ENOUGH, True)
        elif _is_marked(before, typed) and (sign.lastgroup != "space" or not after[0].islower() or _IN.match(after)):
            yield _Cut(sign, -1 if sign[0].strip() == ":" else 2 * _ENOUGH, True)
        elif not _is_inside_mark(text, sign.start(), typed):
            yield _Cut(sign, _points(sign, before, after, typed, commas))


def _is_marked(text: str, typed: Typed) -> bool:
    """Whether just this text is set off. One or two words in italics may be a species."""
    bare = text.strip(" .,")
    spans = (
        *typed.bold,
        *(label for label, _ in typed.links),
        *(span for span in typed.italics if span.count(" ") > 1),
    )
    return any(span.strip(" .,") == bare for span in spans)


def _is_inside_mark(text: str, at: int, typed: Typed) -> bool:
    for span in (*typed.italics, *(label for label, _ in typed.links)):
        start = text.find(span := span.strip(" .,"))
        if 0 <= start < at < start + len(span):
            return True
    return False


def _points(sign: re.Match[str], before: str, after: str, typed: Typed, commas: bool) -> int:
    in_italics = any(after.startswith(span) and span[0].isupper() for span in typed.italics)
    if sign.lastgroup == "space":
        if before.rpartition(" ")[2].lower() in words.FUNCTION_WORDS or " " not in before:
            return 0
        numbered = _NUMBERED.match(after)
        # A line break between title and journal is often lost in copying.
        after_break = (
            numbered
            and ". " not in numbered[0][:-3]
            and re.search(r" [a-z]+$", before)
            and _VOLUME.match(after, numbered.end() - 1)
        )
        return _ENOUGH if _UNMISTAKABLE.match(after) or (in_italics and numbered) or after_break else 0
    follows = max(_source_points(after.lstrip("([")), 4 if in_italics and _lower_case_words(_phrase(after)) < 2 else 0)
    if before.count("(") > before.count(")"):
        follows -= 3
    if sign.lastgroup == "stop":
        if _ABBREVIATION.search(before) and "," not in sign[0]:
            return follows - 1
        if (after[0].islower() and follows < 3) or _PART.match(after):
            return 0
        is_question = not sign[0].strip()
        return follows + (1 if is_question else 3)
    if sign.lastgroup == "comma":
        return follows + (1 if commas else -1)
    if sign.lastgroup == "bracket":
        return _bracket_points(after, follows)
    return follows - (2 if ":" in sign[0] else 1) if follows > 3 else 0


def _bracket_points(after: str, follows: int) -> int:
    """Brackets close a title when they hold an imprint, a date, an edition or a kind of work."""
    inside = re.split(r"[)\]]", after[1:], maxsplit=1)[0]
    has_imprint = re.search(rf"[,:;] .*\b{YEAR}$", inside) and not re.search(rf"{YEAR} ?[-–]", inside)
    if (
        has_imprint
        or _DETAIL.match(after[1:])
        or _DATE.fullmatch(inside)
        or any(kind.search(inside) for kind in _KINDS)
    ):
        return _ENOUGH + 2
    if after.startswith("[") and re.fullmatch(r"[A-Z][a-z’' ]+", inside):
        return _ENOUGH + 1
    return _ENOUGH if follows > 3 or re.search(r"[A-Za-z]{4}.*[ ,]\d+$|\beds?\b|(?i:report)$", inside) else 0


def _source_points(text: str) -> int:
    """From -1 for what reads like more of a title, to 4 for what can only be the source."""
    phrase = _phrase(text)
    lower = _lower_case_words(phrase)
    if _DETAIL.match(text) or _UNMISTAKABLE.match(text) or any(kind.match(text) for kind in _KINDS):
        return 4
    if _IN.match(text):
        return 4
    if _DATE.match(text) or _EDITOR.match(text):
        return 4
    if any(cue.search(phrase) for cue in (*_KINDS, *_VENUES)) and not text[0].islower():
        return 4 if lower < 2 else 2
    if _IMPRINT.match(text) or words.CITY.match(text):
        return 4 if words.CITY.match(text) or not words.COMMON_WORD.search(text.partition(":")[0]) else 1
    if numbered := _NUMBERED.match(text):
        # In "Reeds, Sedges. Marsh 7" the journal starts later.
        return 1 if re.search(r"[a-z]{7}\. [A-Z]", numbered[0]) else 4
    if text[0].islower():
        return -1
    if re.match(r"[^,.;]{3,80}[,.]? \(?(?:\d+ ?[(:,]|(?i:vol|no|n°|pp?)\b)", text):
        return 3
    if _ONLY_NAMES.match(text):
        return 2
    return 1 if lower == 0 else 0 if lower < 3 else -1


def _phrase(text: str) -> str:
    match = _PHRASE.match(text, 0, 200)
    return match[0] if match else ""


def _lower_case_words(phrase: str) -> int:
    return sum(word.islower() and len(word) > 3 and word not in words.FUNCTION_WORDS for word in phrase.split())

"""Where a title ends.

Quotation marks settle it. Otherwise each sign that could end it gets points, for the sign itself and for what follows.
The title ends at the first sign with `_ENOUGH` points, and is unsure when that, or an earlier one, is a near thing.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bibsite.commands.importing.references import bylines, cues
from bibsite.commands.importing.references.reference import Typed
from bibsite.commands.importing.references.vocabulary import CAPITAL, FUNCTION_WORDS, YEAR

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
    rf"""(?<![\w'’-]) (?: {CAPITAL} | [a-z] | (?:\w\.)+\w | \d\d? | Jr | [Nn]o | spp? | ca | var | subsp | nov | gen
    | etc | Inc | Co | al | av | ap | apr | [Cc]hr | Jh ) $""",
    re.X,
)
_NEVER_LAST = re.compile(r"\b(?:vs|St|Mt|Dr|Mrs?|Prof|cf|bzw)$")
_GOES_ON = re.compile(r"(?:[IVX]+|\d)[.:] (?!Aufl)[A-Z]|Part [IVX\d]+\b|Jahrh|Jh\b")  # "Reeds. II. The north"
_LOCATOR = re.compile(rf"\bpp?\. ?\d|\d ?\(\d+\)|\b[Vv]ol\. ?\d|\d: ?\d+ ?[-–]|\({YEAR}\)|\bProc(?:\.|eedings)|Press\b")
_JOURNAL_IN_FULL = re.compile(r"\. [A-Z]\w{7,} [\w ]+,")  # which no abbreviation would precede
_PLACE_IN_TITLE = re.compile(r"(?:[A-Z][a-z]+ )?[A-Z][a-z]{3,}(?:\. [A-Z][a-z]{5}|: \w+ \w+ \w)")  # ", Ohio. Marshes 7"
_BEFORE_INITIALS = re.compile(rf"(?:,|(?<=”)) (?={CAPITAL}\.)")
_VOLUME = re.compile(r"\d+ ?(?:\(\d|: ?\d)")
_DATES_OF_HISTORY = re.compile(rf"{YEAR}(?: ?[-–/] ?\d+|er|s)?|\d+\. J")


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
    quoted, (line, _, rest) = _quoted(text), text.partition("\n")
    if rest and line in (*typed.bold, *dict(typed.links)) and not (quoted and len(line) - len(quoted.text) < 5):
        return _title(line, rest, sure=not _LOCATOR.search(line), marked=True)
    if quoted:
        return quoted._replace(sure=not _may_be_subtitle(quoted.rest, typed, commas))
    sure = True
    cuts = list(_cuts(text, typed, commas))
    for at, (sign, points, marked) in enumerate(cuts):
        if points < _ENOUGH:
            sure = sure and (points < _ENOUGH - 1 or sign.lastgroup == "comma")
            continue
        stretch = "" if marked else _stretch(text, sign.end(), cuts[at + 1 :])
        if stretch and _belongs_to_title(stretch, text[sign.end() + len(stretch) :], cuts[at], commas):
            sure = sure and sign.lastgroup == "comma" and not commas
            continue
        title, rest = text[: sign.start()], text[sign.end() :]
        is_clear = points > _ENOUGH and not _is_contested(title, sign, rest, stretch)
        return _title(title, rest, sure and (marked or is_clear), marked)
    # With no good end, the best of the bad ones is still better than a title that holds the whole source.
    last_resort = max(cuts, key=lambda cut: cut.points, default=None)
    if last_resort and last_resort.points > (0 if re.search(r"\d", text[last_resort.sign.end() :]) else 1):
        return _title(text[: last_resort.sign.start()], text[last_resort.sign.end() :], sure=False)
    marked = text.strip(" .,") in _marks(typed)
    return _title(text, "", sure and (marked or not re.search(r"[,.] ", text)), marked)


def before_names(text: str, longer: Title) -> Title | None:
    """The title as far as a comma, where the `longer` one runs on into names: "Reeds, I. Voss and O. Brandt"."""
    comma = _BEFORE_INITIALS.search(text, 0, len(longer.text) + 12)
    if longer.marked or not comma or not re.search(r"\b[a-z]{3}", text[: comma.start()]):
        return None
    byline = bylines.best(text[comma.end() :])
    if not byline or byline.points < 5 or byline.edited or byline.loose:
        return None
    return _title(text[: comma.start()], text[comma.end() :], sure=True)


def with_its_year(title: Title, text: str, typed: Typed) -> Title:
    """For a reference that has had its date: "Reeds in the north, 2010: a census. Fen Letters" goes on."""
    if title.marked or not re.match(rf", {YEAR}[.:] ", text[len(title.text) :]):
        return title
    more = opening(title.rest, typed, commas=False)
    sure = more.sure and (title.sure or ". " not in title.text)
    return more._replace(text=f"{title.text}, {more.text}", sure=sure) if more.rest else title


def _is_contested(title: str, sign: re.Match[str], rest: str, stretch: str) -> bool:
    """Whether there is a case for ending the title a little earlier or later."""
    if stretch and (sign.lastgroup == "comma" or cues.points(rest) < cues.CERTAIN):
        return True
    ends_in_names = re.search(rf", {CAPITAL}[\w&]*(?: {CAPITAL}\w*){{0,3}}$", title)  # such as a place or a publisher
    return bool(ends_in_names and (sign.lastgroup == "comma" or not rest[0].isalpha()))


def _stretch(text: str, start: int, later: list[_Cut]) -> str:
    """What lies between `start` and a certain source, if nothing in it shows that it is a source itself."""
    for sign, points, _ in later:
        after = text[sign.end() :].lstrip("([")
        if points <= _ENOUGH or cues.points(after) < cues.CERTAIN:
            continue
        stretch = text[start : sign.start()]
        if cues.is_detail(text[start:]) or cues.IN.match(stretch) or cues.names_a_source(stretch):
            return ""
        if (byline := bylines.best(text[start:])) and byline.points >= 6 and not byline.organisation:
            return ""
        is_numbered = re.search(r"\d", _DATES_OF_HISTORY.sub("", stretch))
        is_dated_venue = (cues.DATE.match(after) or cues.NUMBER.match(after)) and len(stretch.split()) < 8
        return "" if is_numbered or is_dated_venue else stretch
    return ""


def _belongs_to_title(stretch: str, source: str, cut: _Cut, commas: bool) -> bool:
    """As a subtitle does, or the end of "Reeds of Elm, Ohio". A series or a journal's first word does not."""
    if cut.sign.lastgroup == "stop":
        is_series = re.search(r"(?i)\b(?:series|texts|notes|monographs|reihe|beiträge|collection)\b", stretch)
        return cut.points <= _ENOUGH + 1 and not is_series and (cut.points == _ENOUGH or len(stretch.split()) > 4)
    if cut.sign.lastgroup == "comma" and commas:
        return (cut.points == _ENOUGH and " " in stretch) or bool(_JOURNAL_IN_FULL.match(source))
    return cut.sign.lastgroup != "bracket"


def _may_be_subtitle(rest: str, typed: Typed, commas: bool) -> bool:
    """Whether a title that opens with a quotation may go on."""
    if not rest or cues.points(rest) == cues.CERTAIN or (typed.italics and rest.startswith(typed.italics)):
        return False
    return len(_stretch(rest, 0, list(_cuts(rest, typed, commas))).split()) > 2


def _quoted(text: str) -> Title | None:
    opener = next((opener for opener in _QUOTES if text.startswith(opener)), "")
    if not opener:
        return None
    for closer in re.compile(rf"(?:{_QUOTES[opener]})(?!\w)").finditer(text, len(opener) + 1, _LONGEST):
        inside, rest = text[len(opener) : closer.start()], text[closer.end() :]
        if _is_inner(opener, closer[0], inside):
            continue
        is_punctuated = inside.rstrip().endswith((",", ".")) or re.match(r" ?[,.;\n]|\s*$", rest)
        goes_on = re.match(r"[:?!]|-\w| [-–] | (?!in\b|arXiv|with\b|presented|to appear)[a-z]", rest)
        is_apostrophe = closer[0] in "'’" and inside.endswith("s") and closer[0] in rest
        if is_punctuated or not (is_apostrophe or (goes_on and cues.points(rest.lstrip(" -–:")) < cues.CERTAIN)):
            return _title(inside, rest, sure=True, marked=True)
    return None


def _is_inner(opener: str, closer: str, inside: str) -> bool:
    """Whether the mark closes a quotation inside the title."""
    if opener == '"':
        return inside.count('"') % 2 == 1 or (closer == "”" and inside.count("“") > inside.count("”"))
    return opener in "“«" and inside.count(opener) > inside.count(closer)


def _title(text: str, rest: str, sure: bool, marked: bool = False) -> Title:
    text = text.strip(" ,;:\n")
    if text.endswith("”") and not re.search('[“„"]', text):
        text = text[:-1].rstrip(",")
    if text.endswith(".") and not re.search(r"\b\w\.\w\.$|\.\.\.$", text):
        text = text[:-1].rstrip()
    is_clean = not _LOCATOR.search(text) and len(text) < 300 and text.count("(") == text.count(")")
    return Title(text, rest.lstrip(" ,.;:\n"), sure and (marked or is_clean), marked)


def _cuts(text: str, typed: Typed, commas: bool) -> Iterator[_Cut]:
    marks, uncut = _marks(typed), _uncut(text, typed)
    for sign in _SIGN.finditer(text, 1, _LONGEST):
        before, after = text[: sign.start()], text[sign.end() :]
        if not after.strip(" ."):
            return
        if "\n" in sign[0]:
            yield _Cut(sign, 2 * _ENOUGH, True)
        elif before.strip(" .,") in marks and (
            sign.lastgroup != "space" or not after[0].islower() or cues.IN.match(after)
        ):
            yield _Cut(sign, -1 if sign[0].strip() == ":" else 2 * _ENOUGH, True)
        elif not any(sign.start() in inside for inside in uncut):
            yield _Cut(sign, _points(sign, before, after, typed, commas))


def _marks(typed: Typed) -> set[str]:
    """What is set off as a title may be. One or two words in italics may be a species."""
    spans = (*typed.bold, *dict(typed.links), *(span for span in typed.italics if span.count(" ") > 1))
    return {span.strip(" .,") for span in spans}


def _uncut(text: str, typed: Typed) -> list[range]:
    """The positions inside italics, bold type and links."""
    spans = (span.strip(" .,") for span in typed.spans)
    return [range(start + 1, start + len(span)) for span in spans if (start := text.find(span)) >= 0]


def _points(sign: re.Match[str], before: str, after: str, typed: Typed, commas: bool) -> int:
    in_italics = any(after.startswith(span) and span[0].isupper() for span in typed.italics)
    if sign.lastgroup == "space":
        return _ENOUGH if _lacks_a_sign(before, after, in_italics) else 0
    follows = cues.CERTAIN if in_italics and cues.lower_case_words(after) < 2 else cues.points(after.lstrip("(["))
    if before.count("(") > before.count(")"):
        follows -= cues.CERTAIN
    match sign.lastgroup:
        case "stop" if _NEVER_LAST.search(before) or _GOES_ON.match(after):
            return 0
        case "stop" if _ABBREVIATION.search(before) and "," not in sign[0]:
            return follows - 1
        case "stop" if after[0].islower() and follows < 3:
            return 2 if re.search(r"[a-z\d]{4}$", before) else 0
        case "stop":
            return follows + (3 if sign[0].strip() else 1)  # a question may go on
        case "comma" if not commas and _PLACE_IN_TITLE.match(after):
            return 0
        case "comma":
            return follows + (1 if commas else -1)
        case "bracket":
            return _bracket_points(after, follows)
    return follows - (2 if ":" in sign[0] else 1) if follows == cues.CERTAIN else 0


def _lacks_a_sign(before: str, after: str, in_italics: bool) -> bool:
    """Whether the source follows after a mere space, as when a line break was lost in copying."""
    if after[0].islower() and not after.startswith("arXiv"):
        return False
    if " " not in before or before.rpartition(" ")[2].lower() in FUNCTION_WORDS:
        return False
    if cues.UNMISTAKABLE.match(after):
        return True
    numbered = cues.NUMBERED.match(after)
    if not numbered or in_italics:
        return bool(numbered)
    is_one_name = ". " not in numbered[0][:-3] and re.search(r" [a-z]+$", before)
    return bool(is_one_name and _VOLUME.match(after, numbered.end() - 1))


def _bracket_points(after: str, follows: int) -> int:
    """Brackets close a title when they hold an imprint, a date, an edition or a kind of work."""
    inside = re.split(r"[)\]]", after[1:], maxsplit=1)[0]
    if re.match(r"[)\]] (?!in\b|pp?\.|vol|doi|with\b)[a-z]+ ", after[len(inside) + 1 :]):
        return 0  # the sentence goes on, as in "Voss's (1997) theory of reeds"
    if re.fullmatch(r"[Ii]n [A-Z][a-z]+", inside):
        return 0  # the work's language, and no book that it is in
    is_imprint = re.search(rf"[,:;] .*\b{YEAR}$", inside) and not re.search(rf"{YEAR} ?[-–]", inside)
    if is_imprint or cues.is_detail(after[1:]) or any(kind.search(inside) for kind in cues.KINDS):
        return _ENOUGH + 2
    if after.startswith("[") and re.fullmatch(r"[A-Z][a-z’' ]+", inside):  # [Poster]
        return _ENOUGH + 1
    is_series = re.search(r"[A-Za-z]{4}.*[ ,]\d+$|\beds?\b", inside)
    is_all_that_follows = len(after.rstrip(". ")) == len(inside) + 2 and re.search("[A-Z].*[a-z]{3}", inside)
    return _ENOUGH if follows == cues.CERTAIN or is_series or is_all_that_follows else 0

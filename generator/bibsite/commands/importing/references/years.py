"""Which of a reference's numbers is its date."""

import re
from typing import NamedTuple

from bibsite import dates
from bibsite.commands.importing.references.vocabulary import MONTH, STATUS, YEAR

_DAY = r"\d\d?(?:st|nd|rd|th)?(?:[ ]?[-–]+[ ]?\d\d?)?"
_UNDATED = r"n\.[ ]?d\.? | o\.[ ]?J\. | s\.[ ]?d\."
# As it stands after the names: "(2020a).", "2020, April 3:", "(1859) 1964." or "(in press)".
_LEADING = re.compile(
    rf"""[\s,.:;]* (?: [(\[]{YEAR}[)\]][ ](?={YEAR}\.) )?
    (?: [(\[][ ]? (?P<bracketed> (?:{MONTH}[ ])? {YEAR}[^()\[\]]{{0,25}}(?:\[{YEAR}\])?
        | {STATUS}(?:[ ,][^()\[\]]{{1,50}})? | {_UNDATED} ) [ ]?[)\]]
      | (?P<bare> {YEAR}[a-z]? (?: [-–/]\d{{2,4}} | [ ][-–][ ]{YEAR} | (?:\.\d\d){{1,2}}(?=\s) )?
        (?:,[ ]{MONTH}(?:[ ]{_DAY})?(?=[.:,]))? (?:[ ]\[{YEAR}\])? (?![\w-])
        | {STATUS}(?=[.:,]) | {_UNDATED} )
    ) [\s,.:;–—-]*""",
    re.X,
)
_ANYWHERE = re.compile(
    rf"""(?: (?:(?<![\w:(.–-]){_DAY}\.?[ ])? \b{MONTH} (?:[-–/]{MONTH})? ,?[ ] (?:{_DAY},?[ ])? )?
    (?<![\w/–-]) (?<!\d\.) (?P<year>{YEAR}) [a-z]? (?![\w/–-]|\.\d|[ ]?[-–‐‑−][ ]?\d)
    (?: ;?[ ]{MONTH} (?:[ ]\d\d?\b(?![(:]))? (?=[;:.]|[ ][\d(]) )?""",
    re.X,
)
_IN_FIGURES = re.compile(rf"(?:\b(?:v\.|vom) )?\b(?P<day>[0-3]?\d)\.(?P<month>0?[1-9]|1[0-2])\.(?P<year>{YEAR})\b")
_NUMBERS_SOMETHING = re.compile(
    r"(?i)(?:(?<!\d )\bpp?\.? ?|, (?-i:S)\. ?|\b(?:pages?|vol|volume|no|nr|lncs|lnai)\.? ?|[\d)] ?: ?|\d ?[-–]+ )$"
)


class Dated(NamedTuple):
    date: str = ""
    status: str = ""
    rest: str = ""  # the text without them
    sure: bool = True


def leading(text: str) -> Dated | None:
    """The date with which the text opens."""
    match = _LEADING.match(text)
    if not match:
        return None
    written = match["bracketed"] or match["bare"]
    return Dated(_date(written), dates.status(written), text[match.end() :])


def within(source: str, heading: int | None) -> Dated:
    """A year in brackets or with a month outranks a bare one, which may be a page or part of a meeting's name."""
    if (day := _IN_FIGURES.search(source)) and len(re.findall(YEAR, source)) == 1:
        rest = f"{source[: day.start()]}, {source[day.end() :]}"
        return Dated(str(dates.of(day["year"], int(day["month"]), day["day"])), "", rest)
    years = [match for match in _ANYWHERE.finditer(source) if not _NUMBERS_SOMETHING.search(source[: match.start()])]
    status = re.search(
        rf"\(?\b{STATUS}(?:[ ]for[ ]publication)?(?:[ ](?:in|at|to|for)\b(?:[ ]the\b)?)?\)?", source, re.X
    )
    if not years:
        if status:
            return Dated("", dates.status(status[0]), source.replace(status[0], " "))
        span = re.search(rf"(?:[ (]|\d[/.])({YEAR})(?:[-–/]\d{{2,4}}\)?\.?$|(?<=[/.]....)|-\d\d-\d\d)", source)
        return Dated(span[1], "", source, sure=False) if span and not heading else Dated("", "", source)
    ranks = [_rank(match, source) for match in years]
    likeliest = [match for match, rank in zip(years, ranks, strict=True) if rank == max(ranks)]
    likeliest = [match for match in likeliest if match["year"] == str(heading)] or likeliest
    chosen = next((match for match in likeliest if match["year"] >= "1900"), likeliest[0])
    rest = f"{source[: chosen.start()]}, {source[chosen.end() :]}" if max(ranks) else source
    rest = re.sub(r"\(\W*\)", ", ", rest.replace(status[0], " ") if status else rest)
    sure = len({match["year"] for match in likeliest}) == 1
    return Dated(_date(chosen[0]), dates.status(status[0]) if status else "", rest, sure)


def _rank(match: re.Match[str], source: str) -> int:
    before, after = source[: match.start()], source[match.end() :]
    if re.match(r" [^\W\d]{2}", after) and match[0] == match["year"]:
        return 0  # "2020 Meeting on Reeds"
    if after.startswith(tuple('"”“»')) or re.search(
        r"(?i)\b(?:since|after|before|around|nach|seit|vor|um|depuis|après|desde) $", before
    ):
        return 0  # in a title, such as "Reeds since 1945"
    if (before.endswith("(") and after.startswith(")")) or re.match(r" ?; ?\d", after):
        return 4
    if len(match[0]) > len("2020a"):
        return 3
    return 1 if re.search(r"\b[A-Z]{3,} $", before) else 2  # "FEN 2020" may have been printed a year later


def _date(written: str) -> str:
    year = re.search(YEAR, written)
    if not year:
        return ""
    month = re.search(MONTH, written, re.X)
    day = re.search(r"(?<!\d)\d\d?(?!\d)", written) if month else None
    return str(dates.of(year[0], dates.month_number(month[0]) if month else 0, day[0] if day else 0))

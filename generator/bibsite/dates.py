"""Dates as records give them: often partial, sometimes a range, sometimes a word."""

import calendar
import datetime
import re
from functools import lru_cache

from msgspec import Struct

from bibsite.patterns import lazy
from bibsite.text.fold import fold


class Date(Struct, frozen=True, order=True, omit_defaults=True, gc=False):
    year: int
    month: int = 0
    day: int = 0
    circa: bool = False
    until: tuple[int, ...] = ()  # the parts of a range's last day

    @property
    def parts(self) -> tuple[int, ...]:
        return (self.year, self.month, self.day)[: 3 if self.day else 2 if self.month else 1]

    def __str__(self) -> str:
        """ISO 8601, as far as it is known, without the end of a range."""
        return "-".join((f"{self.year:04}", *(f"{part:02}" for part in self.parts[1:])))


# English, German, French, Spanish, Italian and Dutch; three letters or more of any of these name the month.
_MONTH_NAMES = (
    "january januar janvier enero gennaio januari",
    "february februar fevrier febrero febbraio februari",
    "march marz maerz mrz mars marzo maart",
    "april avril abril aprile",
    "may mai mayo maggio mei",
    "june juni juin junio giugno",
    "july juli juillet julio luglio",
    "august aout agosto augustus",
    "september septembre septiembre settembre",
    "october oktober octobre octubre ottobre",
    "november novembre noviembre",
    "december dezember decembre diciembre dicembre",
)
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in range(3, len(name) + 1)
}
_YEAR = r"(?<!\d)(\d{4})(?!\d)"
_YEAR_FIRST = lazy(_YEAR + r"(?:[-/.年]\s?(\d{1,2})(?!\d)(?:[-/.月]\s?(\d{1,2})(?!\d))?)?")
_SPACED = lazy(r"(\d{4}) +(\d\d?)(?: +(\d\d?))?")  # "2021 04"
_YEAR_LAST = lazy(r"(?<![\d-])(?:(\d{1,2})([-/.])\s?)?(\d{1,2})[-/.]\s?" + _YEAR)
_COMPACT = lazy(r"(?<!\d)([12]\d{3})(0\d|1[0-2])([0-3]\d)(?:\d{6})?(?!\d)")
_ANCIENT = lazy(r"(-)?(\d{3,4})|(\d{1,4}) ?(bce?|b\.c\.(?:e\.)?)")
_BEFORE_OUR_ERA = lazy(r"(-0\d{3})-(\d\d)(?:-(\d\d))?")
_RANGE = lazy(r"(.*\d{4}.*?)(?:/| ?--? ?| to )(\d{4}(?:-\d\d?){0,2})")
_SHORT_RANGE = lazy(r"(\d\d)(\d\d)(?:/|--?)(\d\d)")  # "1972-73", where the end can be no month
_CIRCA = lazy(r"\b(ca?\.|ca\b|circa|approx|about|um\b)|[?~%]")
_DAY = lazy(r"(?<![\d:])(\d{1,2})(?![\d:])")
DAY_ZERO = datetime.date(1899, 12, 30)  # a spreadsheet stores a date as the days since then
_DAY_NUMBER = lazy(r"([0-9]{5})(?:[.,][0-9]+)?")
_STATUS = lazy(
    r"forthcoming|in[ -]?press|to appear|accepted|submitted|under review|in review|in prep(?:aration)?|in revision"
    r"|unpublished|im druck|im erscheinen|à paraître",
    re.I,
)


def of(year: object, month: object = 0, day: object = 0) -> Date | None:
    """A date from separate parts, given as numbers or text. A part that cannot be right is left out."""
    whole = parse(str(year)) if year else None
    if whole is None or whole.month or not month:
        return whole
    named = fold(str(month))
    number = month_number(named)
    if not day and _names_month(named):
        day = named  # "9 Dec", "May 23-27"
    days = _DAY.search(str(day))
    return _checked(whole.year, number, int(days[1]) if days else 0, whole.circa)


def month_number(written: str) -> int:
    """The first month named or numbered, or 0."""
    folded = fold(written)
    if number := next((_MONTHS[word] for word in re.findall("[a-z]+", folded) if word in _MONTHS), 0):
        return number
    found = _DAY.search(folded)
    return int(found[1]) if found and int(found[1]) <= 12 else 0


@lru_cache(maxsize=4096)
def parse(written: str) -> Date | None:
    """The date in `written`, or None. One that `is_ambiguous` keeps only its year."""
    written = written.strip().replace("–", "-").lower()[:200]
    if (years := _SHORT_RANGE.fullmatch(written)) and int(years[3]) > max(12, int(years[2])):
        written = f"{years[1]}{years[2]}-{years[1]}{years[3]}"
    if (ends := _RANGE.fullmatch(written)) and (first := _single(ends[1])) and (last := _single(ends[2])):
        return Date(first.year, first.month, first.day, first.circa, last.parts if last > first else ())
    return _single(written)


def is_ambiguous(written: str) -> bool:
    """Whether day and month could be read either way, as in 03/04/2020. With dots, the day is first everywhere."""
    match = _YEAR_LAST.search(written)
    if not (match and match[1]) or match[2] == ".":
        return False
    first, second = int(match[1]), int(match[3])
    return first != second and 1 <= first <= 12 and second <= 12


def from_day_number(written: str) -> Date | None:
    """A spreadsheet's count of days, from 1970 to 2049. Earlier ones look like mistyped years, such as 20201."""
    match = _DAY_NUMBER.fullmatch(written)
    if not match:
        return None
    day = DAY_ZERO + datetime.timedelta(int(match[1]))
    return Date(day.year, day.month, day.day) if 1970 <= day.year < 2050 else None


def status(written: str) -> str:
    """ "forthcoming", "in press" and the like, when that stands for a date."""
    found = _STATUS.search(written)
    return found[0].lower().replace("inpress", "in press").replace("-", " ") if found else ""


def _names_month(folded: str) -> bool:
    return any(word in _MONTHS for word in re.findall("[a-z]+", folded))


def _single(written: str) -> Date | None:
    circa = bool(_CIRCA.search(written))
    if found := _ANCIENT.fullmatch(written):
        return _checked(int(found[2] or found[3]) * (-1 if found[1] or found[4] else 1), 0, 0, circa)
    if found := _BEFORE_OUR_ERA.fullmatch(written):
        return _checked(int(found[1]), int(found[2]), int(found[3] or 0), circa)
    if found := _COMPACT.search(written):
        return _checked(int(found[1]), int(found[2]), int(found[3]), circa)
    named = _names_month(fold(written))
    if not named and (found := _YEAR_LAST.search(written)):
        day, month = (0, 0) if is_ambiguous(written) else (int(found[1] or 0), int(found[3]))
        day, month = (month, day) if month > 12 and day else (day, month)
        return _checked(int(found[4]), month, day, circa)
    found = _SPACED.fullmatch(written) or _YEAR_FIRST.search(written)
    if not found:
        return None
    if found[2] or not named:
        return _checked(int(found[1]), int(found[2] or 0), int(found[3] or 0), circa)
    days = _DAY.search(written)
    return _checked(int(found[1]), month_number(written), int(days[1]) if days else 0, circa)


def _checked(year: int, month: int, day: int, circa: bool) -> Date | None:
    if not year or abs(year) > 2999:
        return None
    if not 1 <= month <= 12:
        return Date(year, circa=circa)
    longest = calendar.monthrange(year if year > 0 else 4, month)[1]
    return Date(year, month, day if day <= longest else 0, circa)

"""When a work appeared."""

import re
from functools import lru_cache
from typing import NamedTuple

from msgspec import structs

from bibsite import dates, problems
from bibsite.dates import Date
from bibsite.patterns import lazy
from bibsite.problems import Problem
from bibsite.readers.base import Remarks
from bibsite.scanners.tree import Node

_YEAR = lazy(r"\d{4}")
_UNDATED = lazy(
    r"""\W* (?: n\.?[ ]?d\.? | n/?a | none | no[ ]date | undated | unknown | o\.[ ]?j\. | s\.[ ]?[ad]\. | 0+
    | c?(?:1\d|20)\d?[-u?]+ | .*not[ ]identified | .*nicht[ ]ermittelbar  # as in catalogues: "[19--]"
    )? [\W0]*""",
    re.I | re.X,
)
_DAYS = lazy(r"(?<![\d-])(\d\d?) ?[-–] ?(\d\d?) (\w+,? \d{4})")
_WHOLE_DATE = lazy(r"\d{4}([-/])0?[1-9]\d?\1(?:0?[1-9]\d?)(?!\d)")


class Issued(NamedTuple):
    date: Date | None
    status: str  # "in press" and the like, where that is written for a date


def issued(remarks: Remarks, *written: str, month: str = "", day: str = "") -> Issued:
    """The date of a work, from its years and dates with the most trusted first.

    The first that can be read gives the year. The others add a month and day when they agree, or have no year.
    """
    settled, remark = _issued(written, month, day)
    if remark:
        remarks.problems.append(structs.replace(remark, place=remarks.place))
    return settled


@lru_cache(maxsize=4096)
def _issued(written: tuple[str, ...], month: str, day: str) -> tuple[Issued, Problem | None]:
    given = [value for value in map(str.strip, written) if value]
    status = dates.status(" ".join(given))
    known = [date for value in given if (date := dates.from_day_number(value) or dates.parse(value))]
    if not known:
        if unclear := [value for value in given if not (_UNDATED.fullmatch(value[:50]) or dates.status(value))]:
            message = f"{unclear[0][:40]!r} is no date, so it is left out; write it as 2020 or 2020-04-03"
            return Issued(None, status), problems.warning("bad-date", None, message)
        return Issued(None, status), None
    year = known[0].year
    yearless = (value for value in given if (value[0].isalpha() or " " in value) and not _YEAR.search(value))
    known += filter(None, (dates.parse(f"{value} {year}") for value in yearless))
    if month:
        known.append(dates.of(year, month, day) or known[0])
    best = max((date for date in known if date.year == year), key=lambda date: len(date.parts))
    if not best.month and (ambiguous := next(filter(dates.is_ambiguous, given), "")):
        message = f"{ambiguous[:40]!r} could be day/month or month/day, so only its year is kept"
        return Issued(best, status), problems.warning("ambiguous-date", None, f"{message}; write it as YYYY-MM-DD")
    if not best.day and (impossible := next(filter(_is_impossible, given), "")):
        message = f"{impossible[:40]!r} is no day of the calendar, so it is read as {best}; correct it"
        return Issued(best, status), problems.doubt("bad-date", None, message)
    return Issued(best, status), None


def date(written: str) -> Date | None:
    """A date that the work is not listed under, and that is worth no warning. A meeting's may be "10-14 July 2023"."""
    days = _DAYS.search(written[:200])
    if days and (first := dates.parse(f"{days[1]} {days[3]}")):
        return span(first, dates.parse(f"{days[2]} {days[3]}"))
    return (dates.from_day_number(written) or dates.parse(written)) if written else None


def date_parts(ends: Node) -> Date | None:
    """From CSL's [[2020, 4, 3], [2020, 4, 5]], or from one list of parts."""
    if not ends.is_list:
        return None
    spans = ends.value if ends.value and type(ends.value[0]) is list else [ends.value]
    first, *later = (
        _of_parts(*(Node(part).text for part in span[:3])) if type(span) is list else None for span in spans
    )
    return span(first, later[0]) if later else first


def span(first: Date | None, last: Date | None) -> Date | None:
    return structs.replace(first, until=last.parts) if first and last and last > first else first


def _is_impossible(written: str) -> bool:
    date = dates.parse(written) if _WHOLE_DATE.match(written) else None
    return bool(date and not date.day)


@lru_cache(maxsize=4096)
def _of_parts(year: str = "", month: str = "", day: str = "") -> Date | None:
    # `dates` takes no short number for a year, but here it can be nothing else.
    if short := re.fullmatch(r"-?[1-9]\d{0,2}", year):
        return Date(int(short[0]))
    return dates.of(year, month, day)

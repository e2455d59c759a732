"""The works as CSV that a spreadsheet opens as it is, and never computes."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from bibsite.cite import facts
from bibsite.commands.export import filters
from bibsite.model import Group, Work
from bibsite.names import Credit
from bibsite.text import Text

COLUMNS = (
    "Section", "Type", "Genre", "Authors", "Editors", "Members", "Title", "Venue", "Year", "Reporting year", "Volume",
    "Issue", "Pages", "Publisher", "DOI", "URL", "Open access", "Keywords", "Groups", "Key", "Reference",
    "Retracted",
)  # fmt: skip

_LONGEST_CELL = 32_000  # Excel holds 32,767 UTF-16 units, and spills the rest into further rows
_SIGN = "[=+\\-@＝＋－＠]"
_STARTS_FORMULA = re.compile(rf'[\s"]*{_SIGN}')
# Where the list separator is the other one, Excel also starts a cell here.
_STARTS_INNER_FORMULA = {separator: re.compile(rf'{other}(?="*{_SIGN})') for separator, other in (",;", ";,")}
_LIKE_A_DATE = re.compile(r"(?<=\w)[-/](?=\w)")


class Row(NamedTuple):
    section: str
    work: Work
    reference: Text


def as_csv(rows: Iterable[Row], members: Set[str], groups: Mapping[str, Group], separator: str) -> str:
    """The byte order mark tells Excel that this is UTF-8."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter=separator)
    writer.writerow(COLUMNS)
    writer.writerows([_inert(cell, separator) for cell in _cells(row, members, groups)] for row in rows)
    return "\ufeff" + buffer.getvalue()


def _cells(row: Row, members: Set[str], groups: Mapping[str, Group]) -> tuple[str, ...]:
    work = row.work
    ours = members & set(filters.creators(work))
    credits = {c.person: c for c in (*work.authors, *work.editors, *work.translators) if c.person in ours}
    return (
        row.section,
        "preprint" if work.type == "article" else work.type,
        work.genre,
        _names(work.authors) + ("; et al." if work.more_authors else ""),
        _names(work.editors),
        _names(credits.values()),
        work.title.plain,
        work.venue,
        str(work.year or work.status),
        str(filters.reporting_year(work) or ""),
        # With a hyphen or a slash, Excel takes 3-9 for a day in March.
        *(_LIKE_A_DATE.sub("–", numbers) for numbers in (work.volume, work.issue, work.pages)),
        work.publisher,
        facts.doi(work),
        facts.url(work),
        {True: "yes", False: "no", None: ""}[work.open_access],
        "; ".join(work.keywords),
        "; ".join(groups[slug].name for slug in work.groups if slug in groups),
        work.key,
        row.reference.plain,
        "yes" if work.retracted else "",
    )


def _names(credits: Iterable[Credit]) -> str:
    return "; ".join(credit.name.inverted for credit in credits)


def _inert(cell: str, separator: str) -> str:
    cell = _STARTS_INNER_FORMULA[separator].sub(r"\g<0> ", cell)
    if len(cell) * 2 > _LONGEST_CELL and len(units := cell.encode("utf-16-le")) > 2 * _LONGEST_CELL:
        cell = units[: 2 * _LONGEST_CELL].decode("utf-16-le", "ignore") + "…"
    return "'" + cell if _STARTS_FORMULA.match(cell) else cell

"""The journal, book or proceedings that holds a work. Field 773 says which, with other subfields in each dialect."""

import re
from typing import NamedTuple

from bibsite.readers.formats.marc.dialects import Dialect
from bibsite.readers.formats.marc.fields import NO_FIELD, Entry, Field
from bibsite.readers.schemas import punctuation
from bibsite.readers.values import citation


class Host(NamedTuple):
    title: str = ""
    short: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""
    date: str = ""
    imprint: str = ""  # "Leeds : Pond Press, 1998"
    numbers: tuple[str, ...] = ()  # ISSNs and ISBNs
    doi: str = ""  # an article's own, but perhaps a chapter's book's


def host(entry: Entry, dialect: Dialect) -> Host:
    # 909C4 is where Invenio keeps the journal unless it is told otherwise.
    fields = entry.all("773") + [f for f in entry.all("909") if f.indicators == "C4" and dialect != "standard"]
    fields = [field for field in fields if "rratum" not in field("m") and not (dialect == "zenodo" and field("i"))]
    field = next((field for field in fields if field("t") or field("p")), fields[0] if fields else NO_FIELD)
    if dialect == "standard" and not (field("v") or field("c")):
        return _standard(field, fields)
    told = citation.locate(field("g"))
    pages_in_p = dialect == "join2" or bool(field("t") and re.fullmatch(r"\w?\d[\w\s–-]*", field("p")))
    # join2 describes the book in one line: "Banks / Brandt, Otis (Editor) ; Leeds : Pond Press, 2021".
    book = re.split(" [/;] ", entry.value("295", "a"))[0] if dialect == "join2" else ""
    return Host(
        title=punctuation.journal(book or field("t") or ("" if pages_in_p else field("p"))),
        volume=field("v") or told.volume,
        issue=("" if field("n") == "bookpart" else field("n")) or told.issue,
        pages=field("p" if pages_in_p else "c") or told.pages or (field("g") if dialect == "zenodo" else ""),
        date=field("y") or told.date,
        imprint=f"{field('a')} : {field('b')}" if dialect == "zenodo" and field("b") else "",
        numbers=tuple(field.all("xz")),
        doi=field("a") if dialect != "zenodo" and not field("i") else "",
    )


def _standard(field: Field, fields: list[Field]) -> Host:
    # German catalogues give the numbers in a field of their own, as "volume:7" and "pages:3-9".
    labelled = dict(value.partition(":")[::2] for other in fields if not other("t") for value in other.all("g"))
    told = citation.locate(", ".join(field.all("g")))
    title = (field("t") or field("p") or field("s")).partition(" / ")[0]
    if title.startswith("In: ") and not field("g"):  # a whole citation
        told = citation.locate(title.removeprefix("In: "))
        title = told.title
    # $q is "volume:issue<first page".
    enumeration, _, first_page = field("q").partition("<")
    volume, _, issue = enumeration.partition(":")
    return Host(
        title=punctuation.journal(title),
        short=field("p") if field("t") else "",
        volume=labelled.get("volume") or told.volume or volume,
        issue=labelled.get("number") or told.issue or issue,
        pages=labelled.get("pages") or told.pages or first_page,
        date=labelled.get("year") or told.date or field("d"),
        imprint=field("d"),
        numbers=tuple(field.all("xz")),
    )

"""What databases write into BibTeX that no style would understand."""

import re

from bibsite.names import Credit
from bibsite.patterns import lazy
from bibsite.readers.formats.bibtex.entry import Values

_SCOPUS_NOTE = lazy(r"(?i)cited by:? \d+")
_IN_SCOPUS_NOTE = {
    "oa": lazy(r"; (All Open Access[^;]*)"),
    "eventtitle": lazy(r"; Conference name: ([^;]+)"),
    "eventdate": lazy(r"; Conference date: ([^;]+?)(?: through |;|$)", re.I),
}


def undo_habits(entry: Values) -> None:
    """Put the values in the fields that are meant for them."""
    written = entry.written
    if "note" in written and _SCOPUS_NOTE.match(written["note"]):
        note = written.pop("note")
        for name, pattern in _IN_SCOPUS_NOTE.items():
            if part := pattern.search(note):
                written.setdefault(name, part[1])
    if "unique-id" in written and "address" in written and re.search(r"\d|, .*, ", written["address"]):
        written["publisher-address"] = written.pop("address")  # Web of Science gives the street and postcode
    if "ebscohost.com/" in written.get("url", "") and "title" in written:
        from bibsite.readers.schemas import habits

        written["title"] = habits.without_full_stop(written["title"])


def with_orcids(authors: tuple[Credit, ...], written: str) -> tuple[Credit, ...]:
    """Web of Science has "Voss, Ida/0000-0002-1825-0097" on each line."""
    from bibsite.readers.schemas import wos

    return tuple(wos.with_orcids(list(authors), re.sub(r"(?<=-\d{3}[\dX])[\s,]+", ";", written.strip("{}"))))

"""A work as a RIS record, with the tags that Zotero and EndNote agree on."""

import re
from collections.abc import Iterator

from bibsite.cite import facts
from bibsite.dates import Date
from bibsite.model import Work
from bibsite.names import Name

_TYPES = {
    "article-journal": "JOUR", "article-magazine": "MGZN", "article-newspaper": "NEWS", "article": "UNPB",
    "review": "JOUR", "review-book": "JOUR", "periodical": "JFULL", "paper-conference": "CPAPER", "speech": "SLIDE",
    "book": "BOOK", "chapter": "CHAP", "entry": "ENCYC", "entry-encyclopedia": "ENCYC", "entry-dictionary": "DICT",
    "thesis": "THES", "report": "RPRT", "standard": "STAND", "patent": "PAT", "pamphlet": "PAMP",
    "manuscript": "MANSCPT", "dataset": "DATA", "software": "COMP", "webpage": "ELEC", "post": "BLOG",
    "post-weblog": "BLOG", "motion_picture": "VIDEO", "broadcast": "MPCT", "song": "SOUND", "musical_score": "MUSIC",
    "graphic": "ART", "figure": "FIGURE", "map": "MAP", "legal_case": "CASE", "legislation": "STAT", "bill": "BILL",
    "hearing": "HEAR", "personal_communication": "PCOMM",
}  # fmt: skip
_RANGE = re.compile(r"(\w+)-(\w+)")


def entry(work: Work, *, abstract: bool = False, custom: bool = False) -> str:
    """One record, ending in a newline. RIS has no place for the owner's fields: `custom` adds the link to the PDF."""
    lines = [f"{tag}  - {value}\n" for tag, value in _tags(work) if value]
    if abstract and work.abstract:
        lines.append(f"AB  - {_one_line(work.abstract.plain)}\n")
    if custom and (pdf := work.link("pdf")) and not pdf.file:
        lines.append(f"L1  - {pdf.url}\n")
    return "".join(lines) + "ER  - \n"


def _tags(work: Work) -> Iterator[tuple[str, str]]:
    yield "TY", _TYPES.get(work.type, "GEN")
    yield "ID", work.key
    # In a book's own record, A2 is the editor of its series.
    editor = "ED" if work.type == "book" else "A2"
    for tag, credits in (("AU", work.authors), (editor, work.editors), ("A4", work.translators)):
        for credit in credits:
            yield tag, _name(credit.name)
        if tag == "AU" and credits and work.more_authors:
            yield tag, "et al."
    pages = _RANGE.fullmatch(work.pages)
    yield from (
        ("TI", work.title.plain),
        ("T2", work.venue),
        ("J2", work.container_short),
        ("T3", work.series),
        ("C3", work.event_title if work.container_title else ""),
        ("PY", str(work.issued.year) if work.issued else work.status),
        ("DA", _date(work.issued) if work.issued and work.issued.month else ""),
        ("VL", work.volume),
        ("IS", work.issue or work.number),
        ("SV", work.series_number),
        ("SP", pages[1] if pages else work.pages),
        ("EP", pages[2] if pages else ""),
        ("ET", work.edition or work.version),
        ("M3", work.genre or ("Preprint" if work.type == "article" else "")),
        ("PB", work.publisher),
        ("CY", work.publisher_place or work.event_place),
        ("DO", facts.doi(work)),
        ("UR", facts.url(work)),
        ("LA", work.language),
        ("N1", _one_line(work.note.plain)),
    )
    for tag, values in (("SN", work.isbns + work.issns), ("KW", work.keywords)):
        for value in values:
            yield tag, value


def _name(name: Name) -> str:
    """A closing comma keeps a name of several words whole."""
    if name.given:
        return f"{name.surname}, {name.given}, {name.suffix}" if name.suffix else f"{name.surname}, {name.given}"
    return f"{name.surname}," if name.organisation or " " in name.surname else name.surname


def _date(date: Date) -> str:
    return f"{date.year}/{date.month:02}/{f'{date.day:02}' if date.day else ''}/"


def _one_line(text: str) -> str:
    """A second line could pass for a tag."""
    return text.replace("\n", " ")

"""A work as a RIS record, with the tags that Zotero and EndNote agree on."""

import re

from bibsite.cite import facts
from bibsite.dates import Date
from bibsite.model import Work
from bibsite.names import Credit, Name
from bibsite.text import KEEP_CASE, SMALL_CAPS, Text, write

_TYPES = {
    "article-journal": "JOUR", "article-magazine": "MGZN", "article-newspaper": "NEWS", "article": "UNPB",
    "review": "JOUR", "review-book": "JOUR", "periodical": "SER", "paper-conference": "CPAPER", "speech": "SLIDE",
    "book": "BOOK", "chapter": "CHAP", "entry": "ENCYC", "entry-encyclopedia": "ENCYC", "entry-dictionary": "DICT",
    "thesis": "THES", "report": "RPRT", "standard": "STAND", "patent": "PAT", "pamphlet": "PAMP",
    "manuscript": "MANSCPT", "dataset": "DATA", "software": "COMP", "webpage": "ELEC", "post": "BLOG",
    "post-weblog": "BLOG", "motion_picture": "VIDEO", "broadcast": "MPCT", "song": "SOUND", "musical_score": "MUSIC",
    "graphic": "ART", "figure": "FIGURE", "map": "MAP", "legal_case": "CASE", "legislation": "STAT", "bill": "BILL",
    "hearing": "HEAR", "personal_communication": "PCOMM",
}  # fmt: skip
_BY_ADDRESS = ("handle", "pmid", "pmcid")  # RIS has no tags for these
_END = "ER  - \n"
_RANGE = re.compile(r"(\w+)-(\w+)")


def entry(work: Work, *, abstract: bool = False, custom: bool = False) -> str:
    """One record, ending in a newline. RIS has no place for the owner's fields: `custom` adds the link to the PDF."""
    text = f"TY  - {_TYPES.get(work.type, 'GEN')}\nID  - {work.key}\n{_names('AU', work.authors)}"
    if work.authors and work.more_authors:
        text += "AU  - et al.\n"
    # In a book's own record, A2 is the editor of its series.
    text += _names("ED" if work.type == "book" else "A2", work.editors) + _names("A4", work.translators)
    for tag, value in _tags(work):
        if value:
            text += f"{tag}  - {value}\n"
    if custom and (pdf := work.link("pdf")) and not pdf.file:
        text += f"L1  - {pdf.url}\n"
    return with_abstract(text + _END, work) if abstract else text + _END


def with_abstract(written: str, work: Work) -> str:
    return f"{written.removesuffix(_END)}AB  - {_rich(work.abstract)}\n{_END}" if work.abstract else written


def _tags(work: Work) -> list[tuple[str, str]]:
    in_proceedings = work.type == "paper-conference" and work.event_title and work.container_title
    pages = _RANGE.fullmatch(work.pages)
    tags = [
        ("TI", _rich(work.title)),
        ("TT", _rich(work.original_title)),
        ("T2", work.event_title if in_proceedings else work.venue),
        ("J2", work.container_short),
        ("T3", work.series),
        ("C3", work.container_title if in_proceedings else ""),
        ("PY", str(work.issued.year) if work.issued else work.status),
        ("DA", _date(work.issued) if work.issued and work.issued.month else ""),
        ("VL", work.volume),
        ("IS", work.issue or work.number),
        ("SV", work.series_number),
        (
            "SP",
            pages[1]
            if pages
            else facts.exported_pages(work.pages) or (work.page_count if work.type in ("book", "thesis") else ""),
        ),
        ("EP", pages[2] if pages else ""),
        ("C7", work.article_number),
        ("ET", work.edition or work.version),
        ("M3", work.genre or ("Preprint" if work.type == "article" else "")),
        ("PB", work.publisher),
        ("CY", work.publisher_place or work.event_place),
        ("DO", facts.doi(work)),
        ("SE", work.chapter),
        ("UR", work.url),
        ("LA", work.language),
        ("N1", _rich(work.note)),
    ]
    for found in work.identifiers:
        if found.scheme in _BY_ADDRESS and found.url != work.url:
            tags.append(("UR", found.url))
    for number in work.isbns + work.issns:
        tags.append(("SN", number))
    for keyword in work.keywords:
        tags.append(("KW", keyword))
    return tags


def _names(tag: str, credits: tuple[Credit, ...]) -> str:
    return "".join([f"{tag}  - {_name(credit.name)}\n" for credit in credits]) if credits else ""


def _name(name: Name) -> str:
    """As in EndNote, a closing comma keeps a name of several words whole, and a comma inside it is doubled."""
    if name.given:
        return f"{name.surname}, {name.given}, {name.suffix}" if name.suffix else f"{name.surname}, {name.given}"
    return f"{name.surname.replace(',', ',,')}," if name.organisation or " " in name.surname else name.surname


def _date(date: Date) -> str:
    return f"{date.year}/{date.month:02}/{f'{date.day:02}' if date.day else ''}/"


def _rich(text: Text) -> str:
    """With the tags that Zotero reads, and on one line, since a second could pass for a field."""
    if not text.plain:
        return ""
    if marked := text.marked:
        for mark in KEEP_CASE + SMALL_CAPS:  # RIS has no place for these
            marked = marked.replace(mark, "")
        text = Text(text.plain, marked)
    return write.csl(text).replace("\n", " ")

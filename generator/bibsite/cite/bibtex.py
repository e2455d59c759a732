"""A work as a BibTeX entry: BibTeX's own types and field names, and BibLaTeX's fields for what those cannot say."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice

from msgspec import structs

from bibsite.cite import facts
from bibsite.dates import Date
from bibsite.model import Work
from bibsite.names import Credit, Name
from bibsite.text import KEEP_CASE, MATH, Text, one_line, symbols, write

# An entry type, and the CSL type that it means unless `entrysubtype` names another.
_MEANINGS = {
    "article": "article-journal",
    "inproceedings": "paper-conference",
    "incollection": "chapter",
    "book": "book",
    "proceedings": "book",
    "booklet": "pamphlet",
    "techreport": "report",
    "unpublished": "manuscript",
    "phdthesis": "thesis",
    "mastersthesis": "thesis",
    "misc": "document",
}
_TYPES = (
    dict.fromkeys(facts.IN_PERIODICALS, "article")
    | dict.fromkeys(facts.IN_BOOKS, "incollection")
    | {meaning: kind for kind, meaning in reversed(_MEANINGS.items())}
)
_SUBTYPES = {"article": "preprint", "article-magazine": "magazine", "article-newspaper": "newspaper"}
_IMPLIED_GENRES = {"phdthesis": "PhD thesis", "mastersthesis": "Master's thesis", "proceedings": "Proceedings"}
_CONTAINERS = {"article": "journal", "inproceedings": "booktitle", "incollection": "booktitle"}
_PUBLISHERS = {"phdthesis": "school", "mastersthesis": "school", "techreport": "institution"}
_CONTRIBUTORS = {
    "container author": "bookauthor",
    "supervisor": "supervisor",
    "holder": "holder",
    "reviewed author": "reviewedauthor",
}
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()

_LINK_FIELDS = {"supplement": "supp"}  # al-folio's name, where it differs from the link's kind
_VERBATIM_CUSTOM = ("altmetric", "dimensions", "hal", "eprint")
# A custom field must not stand in for one of ours, or tell BibTeX or Biber what to do.
_RESERVED = frozenset(
    "author editor translator title subtitle year month date crossref xref xdata ids entryset entrysubtype related "
    "relatedoptions options execute aliasof abstract".split()
)
MOST_FIELDS = 80  # Biber dies without a word at about 100, which a database's table can reach
_SPLITS_NAME = re.compile(r"[,;=]|(?<!\S)and(?!\S)", re.I)
_ACCENTS = {symbols.ACCENTS[command]: command for command in "`'^~=u.\"rHvdck"}
_LETTERS = dict(zip("łŁøØßæÆœŒıđĐ", "l L o O ss ae AE oe OE i dj DJ".split(), strict=True))
_SPAN = f"{KEEP_CASE.open}[^{KEEP_CASE.close}]*{KEEP_CASE.close}|{MATH.open}[^{MATH.close}]*{MATH.close}"
_PROTECTED = re.compile(
    rf"""{_SPAN}
      | \b\w[^\WA-Z]*+[A-Z]\w* (?:-[A-Z]\d*\b)*  # DNA, pH, PondGPT-X
      | (?<=.)\b (?!A\ ) [A-Z]\d*\b | (?<=-)A\b  # vitamin D, but not the article""",
    re.X,
)
_MAY_NEED_PROTECTION = re.compile(r"[A-Z](?:(?<=\w[A-Z])|(?![a-z]))")
_LOWER_DEGREE = re.compile(
    r"""(?i: master | magist | bachelor | diplom | undergrad | honou?rs | licen[cz] | maestr[ií]a | mestrado )
      | \b[MB]\.?\ ?(?:Sc?|A|Eng|Phil|Res|Tech)\b""",
    re.X,
)


def entry(work: Work, *, abstract: bool = False, custom: bool = False) -> str:
    """One entry, ending in a newline. `custom` adds al-folio's fields, the owner's own and the work's other keys."""
    kind, fields = _fields(work)
    if custom:
        fields = _with_owners_fields(fields, work)[0]
        fields["ids"] = ", ".join(work.other_keys)
    elif work.genre and not facts.cited_genre(work):
        fields["type"] = ""
    written = _written(kind, work.key, fields)
    return with_abstract(written, work) if abstract else written


def with_abstract(written: str, work: Work) -> str:
    """The work's entry, with its abstract as the last field."""
    return f"{written[:-2]}  abstract = {{{write.latex(work.abstract)}}},\n}}\n" if work.abstract else written


def under_every_key(works: Sequence[Work]) -> Iterator[str]:
    """Each entry, and a copy under each other key, for programs that do not follow `ids`. `aliasof` marks a copy.

    That includes the keys that only Biber rejects, such as `o'fen2020`, which a work itself never has.
    """
    taken = {key.lower() for work in works for key in (work.key, *work.other_keys)}
    for work in works:
        kind, fields = _fields(work)
        fields = _with_owners_fields(fields, work)[0]
        yield with_abstract(_written(kind, work.key, fields), work)
        others = list(work.other_keys)
        for source in work.sources:
            if source.format == "bibtex" and re.fullmatch(r"[^\s,{}]+", source.key) and source.key.lower() not in taken:
                taken.add(source.key.lower())
                others.append(source.key)
        for other in others:
            yield with_abstract(_written(kind, other, fields | {"aliasof": work.key}), work)


def left_out(work: Work) -> list[str]:
    """The owner's fields for which an entry has no room."""
    return _with_owners_fields(_fields(work)[1], work)[1] if work.custom else []


def _written(kind: str, key: str, fields: dict[str, str]) -> str:
    text = f"@{kind}{{{key},\n"
    for field, value in fields.items():
        if value:
            text += f"  {field} = {value},\n" if field == "month" else f"  {field} = {{{value}}},\n"
    return text + "}\n"


def _fields(work: Work) -> tuple[str, dict[str, str]]:
    kind = _type(work)
    fields = {
        "author": _names(work.authors) + " and others" * (work.more_authors and bool(work.authors)),
        "title": _title(work.title),
    }
    if work.editors:
        fields["editor"] = _names(work.editors)
    if work.translators:
        fields["translator"] = _names(work.translators)
    for role, field in _CONTRIBUTORS.items() if work.contributors else ():
        fields[field] = _names(tuple(credit for credit in work.contributors if credit.role.replace("-", " ") == role))
    for field, value in _publication(work, kind):
        if value:
            fields[field] = _escaped(value)
    if work.pages:
        fields["pages"] = facts.pages(fields["pages"], "--")
    fields |= _dates(work)
    fields |= _identifiers(work)
    if work.original_title.plain:
        fields["origtitle"] = _title(work.original_title)
    if work.reviewed_title.plain:
        fields["reviewedtitle"] = _title(work.reviewed_title)
    if work.note.plain:
        fields["note"] = write.latex(one_line(work.note))
    return kind, fields


def _with_owners_fields(ours: dict[str, str], work: Work) -> tuple[dict[str, str], list[str]]:
    """The fields that fit, and the names of the rest."""
    fields = {field: value for field, value in ours.items() if value}
    if any(credit.marks for credit in work.authors):
        fields["author"] = " and ".join([*map(_marked_name, work.authors), *["others"] * work.more_authors])
    for name, value in _owners_fields(work):
        field = re.sub(r"[^a-z0-9_:.+-]+", "_", name.lower()).strip("_")
        if value and field[:1].isalpha() and field not in _RESERVED:
            fields[field] = fields.get(field) or value
    return dict(islice(fields.items(), MOST_FIELDS)), list(fields)[MOST_FIELDS:]


def _type(work: Work) -> str:
    kind = _TYPES.get(work.type, "misc")
    if kind == "phdthesis" and (work.below_doctorate or _LOWER_DEGREE.search(work.genre)):
        return "mastersthesis"
    if kind == "book" and work.genre == "Proceedings":
        return "proceedings"
    return kind


def _publication(work: Work, kind: str) -> tuple[tuple[str, str], ...]:
    """Where and how the work appeared, as plain text."""
    container = work.container_title
    if kind == "misc":  # BibTeX's styles print no other field that says where
        container = work.venue or work.publisher
    genre = work.genre or ("Thesis" if work.type == "thesis" else "")
    subtype = "" if work.type in (_MEANINGS[kind], "") else _SUBTYPES.get(work.type, work.type.replace("_", " "))
    # `number` is a journal's issue, a book's place in its series, and the number of anything else.
    in_series = kind in ("book", "proceedings", "incollection", "inproceedings")
    number = work.issue if kind == "article" else work.series_number if in_series else work.number
    return (
        (_CONTAINERS.get(kind, "howpublished"), container),
        ("shortjournal", work.container_short),
        ("series", work.series),
        ("volume", work.volume),
        ("number", number or work.number or work.series_number),
        ("issue", "" if kind == "article" else work.issue),
        ("chapter", work.chapter),
        ("pages", work.pages),
        ("articleno", work.article_number),
        ("pagetotal", work.page_count),
        ("edition", work.edition),
        ("version", work.version),
        ("type", "" if genre == _IMPLIED_GENRES.get(kind) else genre),
        ("entrysubtype", "" if subtype == "preprint" and work.arxiv else subtype),
        (_PUBLISHERS.get(kind, "publisher"), work.publisher),
        ("address", work.publisher_place),
        ("eventtitle", work.event_title),
        ("venue", work.event_place),
        ("language", work.language),
        ("keywords", facts.keywords(work)),
    )


def _dates(work: Work) -> dict[str, str]:
    fields = {}
    if issued := work.issued:
        fields["year"] = str(issued.year)
        if issued.month:
            fields["month"] = _MONTHS[issued.month - 1]
        if issued.day or issued.until or issued.circa:
            fields["date"] = _date(issued)
    if work.status:
        fields["pubstate" if issued else "year"] = _escaped(work.status)
    if work.event_date:
        fields["eventdate"] = _date(work.event_date)
    if work.original_date:
        fields["origdate"] = _date(work.original_date)
    return fields


def _date(date: Date) -> str:
    start = f"{date}~" if date.circa else str(date)
    end = "-".join(f"{part:02}" for part in date.until)
    return f"{start}/{end}" if date.until else start


def _identifiers(work: Work) -> dict[str, str]:
    fields = {}
    if doi := work.doi:
        fields["doi"] = _verbatim(doi)
    if number := work.arxiv:
        fields |= {"eprint": _verbatim(number), "archiveprefix": "arXiv"}
    for found in work.identifiers:
        if found.scheme in ("handle", "pmid", "pmcid"):
            fields.setdefault(found.scheme, _verbatim(found.value))
    if work.isbns:
        fields["isbn"] = _verbatim(", ".join(work.isbns))
    if work.issns:
        fields["issn"] = _verbatim(", ".join(work.issns))
    if work.url:
        fields["url"] = _verbatim(work.url)
    return fields


def _owners_fields(work: Work) -> Iterator[tuple[str, str]]:
    """al-folio's fields, with attachments as they were written, and the fields that mean nothing to bibsite."""
    yield "arxiv", _verbatim(work.arxiv)
    for link in work.links:
        if link.kind != "other":
            yield _LINK_FIELDS.get(link.kind, link.kind), _verbatim(link.written or link.url)
    # In al-folio, `award` is the longer text and `award_name` the button's label.
    yield "award", write.latex(work.award_note) or _escaped(work.award)
    yield "award_name", _escaped(work.award) if work.award_note and work.award != work.award_note.plain else ""
    yield "selected", "true" if work.selected else ""
    for name, value in work.custom:
        is_link = value.startswith(("https://", "http://")) and " " not in value
        verbatim = is_link or name in _VERBATIM_CUSTOM or name.endswith(("_id", "url"))
        yield name, _verbatim(value) if verbatim else _escaped(value)
    for name, text in work.annotations:
        yield name, write.latex(text)


def _names(credits: tuple[Credit, ...]) -> str:
    return " and ".join([_name(credit.name) for credit in credits])


def _marked_name(credit: Credit) -> str:
    """al-folio shows these signs as superscripts when they follow the family name."""
    signs = "".join(mark for mark in credit.marks if mark in "*†‡§¶")
    return _name(structs.replace(credit.name, family=credit.name.family + signs))


@lru_cache(maxsize=2**14)
def _name(name: Name) -> str:
    if name.organisation:
        return f"{{{write.escape_latex(name.family)}}}"
    family, given = _name_part(name.surname), _name_part(name.given)
    if not given:
        return f"{{{family}}}" if " " in family else family
    return f"{family}, {_name_part(name.suffix)}, {given}" if name.suffix else f"{family}, {given}"


def _name_part(part: str) -> str:
    """BibTeX cuts initials and labels out of names by the byte, which would split a letter of UTF-8."""
    if part.isascii() and part.isalpha() and part.lower() != "and":
        return part
    written = write.escape_latex(part)
    if not written.isascii():
        written = "".join(map(_as_command, written))
    return f"{{{written}}}" if _SPLITS_NAME.search(part) else written


@cache
def _as_command(letter: str) -> str:
    """Letters of other scripts, and those with two accents, have none in plain LaTeX."""
    if letter in _LETTERS:
        return f"{{\\{_LETTERS[letter]}}}"
    parts = unicodedata.normalize("NFD", letter)
    base = parts[0]
    accent = _ACCENTS.get(parts[1:]) if base.isascii() else None
    if not accent:
        return letter
    return f"{{\\{accent}{{{base}}}}}" if accent.isalpha() else f"{{\\{accent}{base}}}"


def _title(title: Text) -> str:
    """BibTeX's styles put a title in lower case, so acronyms and formulas get braces if they have none."""
    if title.plain.isupper() and not title.marked and " " in title.plain:
        return write.latex(title)
    if title.marked or _MAY_NEED_PROTECTION.search(title.plain):
        title = Text(title.plain, _PROTECTED.sub(_protected, title.source))
    return write.latex(title)


def _protected(found: re.Match[str]) -> str:
    span = found[0]
    if span[0] == KEEP_CASE.open:
        # Braces that open with a command are one letter to BibTeX, and protect nothing.
        return span if span[1].isalnum() or span[1] == MATH.open else KEEP_CASE.around(span)
    if span == span.lower():
        return span
    return KEEP_CASE.around(KEEP_CASE.around(span) if span[0] == "_" else span)


_escaped = lru_cache(maxsize=1024)(write.escape_latex)  # venues and publishers recur


def _verbatim(value: str) -> str:
    """Addresses and identifiers are not LaTeX. Only a brace or a backslash could upset the entry."""
    return value.replace("{", "%7B").replace("}", "%7D").replace("\\", "%5C")

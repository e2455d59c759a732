"""What a MARC 21 bibliographic record means, in the standard and in the dialects of Invenio's repositories."""

import re
from collections.abc import Iterator

from bibsite import dates, identifiers, text
from bibsite.model import Grant, Record, Relation, Unit
from bibsite.problems import Unreadable
from bibsite.readers import values
from bibsite.readers.base import Remarks
from bibsite.readers.formats.marc import access, dialects
from bibsite.readers.formats.marc.credits import credits
from bibsite.readers.formats.marc.dialects import Dialect
from bibsite.readers.formats.marc.fields import NO_FIELD, Entry, Field
from bibsite.readers.formats.marc.host import Host, host
from bibsite.readers.schemas import punctuation
from bibsite.readers.schemas.punctuation import phrase
from bibsite.readers.values import kinds
from bibsite.readers.values.days import Issued
from bibsite.text import Text, markup

_SUBJECTS = ("600", "610", "611", "630", "650", "651")
_IMPRINT = re.compile(r"([^:]*):(.*?)(?:,[^,]*\d{4}.*)?")


def read(entry: Entry, remarks: Remarks, format: str) -> Iterator[Record]:
    """The record, or nothing when the entry describes no work."""
    if not dialects.is_work(entry):
        return
    if entry.has("200") and not entry.has("245"):
        raise Unreadable("this record is in UNIMARC, which bibsite does not read; export it as MARC 21")
    dialect = dialects.dialect(entry)
    kind = dialects.kind(entry, dialect)
    people = credits(entry, dialect)
    within = host(entry, dialect)
    own, relations = list(access.own_identifiers(entry, dialect)), list(access.relations(entry, dialect))
    # The publisher's DOI comes before the one that the repository gave its copy.
    copies = {field("a") for field in entry.all("024") if field("2").lower() == "datacite_doi"}
    own.sort(key=lambda found: found.value in copies)
    if doi := identifiers.parse("doi", within.doi):
        if kind.type == "article-journal" and all(found.scheme != "doi" for found in own):
            own.append(doi)
        elif all(doi.key != found.key for found in own):
            relations.append(Relation("ispartof", doi))
    publisher_place, publisher = _imprint(entry, dialect, within, kind.type)
    meeting, series = entry.first("111", "711"), entry.first("490", "440", "830")
    number = _report_number(entry, dialect)
    # Citation styles would take a report number for the article's number in its journal.
    number_is_cited = not (within.title and kind.type in kinds.HELD)
    page, links = access.links(entry)
    licence, open_access = access.rights(entry, dialect)
    reported = dates.parse(entry.value("914", "y")) if dialect == "join2" else None
    issued = _issued(entry, dialect, within, remarks)
    titled = entry.first("245", "246", "242", "130")
    in_own_script, translated_from = _title(entry.in_other_script(titled)), _original_title(entry)
    custom = [] if number_is_cited or not number else [("report-number", number)]
    if in_own_script and translated_from:
        custom.append(("title-in-script", in_own_script.plain))
    yield Record(
        place=remarks.place,
        format=format,
        key=entry.first("001").data.strip(" \\"),
        type=kind.type,
        genre=kind.genre,
        title=_title(titled) or in_own_script or markup.parse(meeting("a")),
        authors=people.authors,
        more_authors=bool(people.authors and re.search(r"et al\b|and \w* ?others|\[u\. ?a", entry.value("245", "c"))),
        editors=people.editors,
        translators=people.translators,
        contributors=people.contributors,
        issued=issued.date,
        status=issued.status,
        container_title=within.title,
        container_short=within.short,
        series=punctuation.journal(series("a")),
        series_number=phrase(series("v")),
        volume=within.volume,
        issue=within.issue,
        pages=values.pages(within.pages) or _pages(entry, dialect),
        page_count=punctuation.page_count(entry.value("300", "a")),
        number=number if number_is_cited else "",
        edition=phrase(entry.value("250", "a")),
        version=entry.value("251", "a"),
        publisher=publisher,
        publisher_place=publisher_place,
        event_title=punctuation.journal(meeting("a")) or meeting("g"),
        event_place=", ".join(filter(None, (_unbracketed(meeting("c")), meeting("w") if dialect == "join2" else ""))),
        event_date=values.date(_unbracketed(meeting("d")) or meeting("9")),
        original_title=translated_from or in_own_script,
        original_date=values.date(_original_date(entry)),
        abstract=_abstract(entry, dialect),
        note=text.join(" ", *map(markup.parse, _notes(entry))),
        keywords=values.keywords(*_keywords(entry), listed=True),
        language=_language(entry),
        identifiers=tuple(own),
        isbns=(*entry.values("020", "a"), *_numbers(entry, "isbn"), *within.numbers),
        issns=(*entry.values("022", "a"), *_numbers(entry, "issn")),
        relations=tuple(filter(None, relations)),
        url=page,
        links=links,
        licence=licence,
        open_access=open_access,
        grants=tuple(_grants(entry, dialect)),
        units=tuple(_units(entry, dialect)),
        programmes=_programme_parts(entry, "l") if dialect == "join2" else (),
        topics=_programme_parts(entry, "v") if dialect == "join2" else (),
        reporting_year=reported.year if reported else None,
        custom=tuple(custom),
    )


def _title(field: Field) -> Text:
    """$a, then its subtitle and parts. The sign that closes one says what the next is."""
    title, sign = "", ""
    for code, value in field.subfields:
        part = punctuation.trimmed(value.strip())
        if code in ("a", "b", "n", "p") and part and not (code == "b" and sign == "="):  # "=" opens a translation
            separator = "; " if sign == ";" else ": " if code == "b" else ", " if sign == "," else ". "
            if title:
                title += " " if title.endswith(("?", "!", separator[0])) else separator
            title += part.lstrip(": ")
        sign = value.rstrip()[-1:]
    return markup.parse((title or punctuation.trimmed(field("k"))).replace(" : ", ": "))


def _original_title(entry: Entry) -> Text:
    uniform = entry.first("240", "130")
    return markup.parse(punctuation.trimmed(entry.value("765", "t") or (uniform("a") if uniform("l") else "")))


def _original_date(entry: Entry) -> str:
    is_reprint = entry.fixed("008", 6) == "r"
    return entry.value("534", "c") or (entry.fixed("008", 11, 15) if is_reprint else "")


def _publication(entry: Entry) -> list[Field]:
    """Of the 264 fields, only those with a second indicator of 1 speak of publication."""
    return [*(field for field in entry.all("264") if field.indicators[1] == "1"), *entry.all("260")]


def _imprint(entry: Entry, dialect: Dialect, within: Host, work_type: str) -> tuple[str, str]:
    """The place and the publisher, which for a thesis is its university."""
    fields = _publication(entry) + ([] if dialect == "standard" or within.title else entry.all("269", "264"))
    field = next(
        (f for f in fields if f("b") and not identifiers.web_address(f("b"))), fields[0] if fields else NO_FIELD
    )
    place, publisher = phrase(field("a")), phrase(field("b"))
    if not publisher and (told := _IMPRINT.fullmatch(within.imprint[:300])):
        place, publisher = phrase(told[1]), phrase(told[2])
    return place, (_university(entry.first("502")) if work_type == "thesis" else "") or publisher


def _university(note: Field) -> str:
    if note("c") and not note("c").rstrip(".").isdigit():
        return phrase(note("c"))
    if note("a") and note("b"):  # CDS once had the degree in $a and the university in $b
        return phrase(note("b"))
    told = re.search(r"\) ?(?:--|—|-) ?(.+?)(?:, \d{4}.*)?$", note("a")[:300])  # "Thesis (Ph. D.)--Leeds, 1998."
    return phrase(told[1]) if told else ""


def _issued(entry: Entry, dialect: Dialect, within: Host, remarks: Remarks) -> Issued:
    # CDS dates the preprint in 260, and the article in 773.
    if dialect == "invenio" and within.volume and dates.parse(within.date):
        return values.issued(remarks, within.date)
    written = [value for field in _publication(entry) for value in field.all("c") if not value.startswith("info:")]
    if dialect != "standard":
        written += entry.values("269", "ac")
    coded = entry.fixed("008", 7, 11) if entry.fixed("008", 7, 11).isdigit() else ""
    # "1419 [1998]" and "1997 [i.e. 1998]" give the year in brackets, as 008 does.
    if coded and any(re.search(rf"\d{{4}}.*{coded}\]", value[:100]) for value in written):
        return values.issued(remarks, coded)
    if not any(map(dates.parse, written)):
        elsewhere = (within.date, *entry.values("502", "dc"), *entry.values("264", "c"), coded)
        written += filter(dates.parse, elsewhere)
    # In a catalogue "c1998" and "c.1998" are dates of copyright, and only "ca. 1998" is a guess.
    return values.issued(remarks, *(re.sub(r"\bc\. ?(?=\d)", "", value) for value in written))


def _pages(entry: Entry, dialect: Dialect) -> str:
    """join2 gives a chapter's pages as its extent."""
    found = re.fullmatch(r"(?:[pS]\. ?)?(\d+ ?- ?\d+)", entry.value("300", "a"))
    return found[1] if found and dialect != "zenodo" else ""


def _report_number(entry: Entry, dialect: Dialect) -> str:
    """In the standard, 037 is a stock number."""
    fields = entry.all("088", "027") if dialect == "standard" else entry.all("037", "088")
    numbers = (field("a") for field in fields if "arxiv" not in (field("9") + field("a")).lower())
    return next(filter(None, numbers), "")


def _numbers(entry: Entry, scheme: str) -> Iterator[str]:
    return (field("a") for field in entry.all("024") if field("2").lower() == scheme)


def _abstract(entry: Entry, dialect: Dialect) -> Text:
    """Further summaries repeat the first from another source or in another language."""
    # With a second indicator, InvenioRDM's 520 holds a format or a size.
    summaries = (field for field in entry.all("520") if field.indicators[1] == " " or dialect == "standard")
    return markup.parse(next(filter(None, (" ".join(field.all("ab")) for field in summaries)), ""))


def _notes(entry: Entry) -> Iterator[str]:
    """General notes, without those on one library's copy and the flags of a repository's staff."""
    return (field("a") for field in entry.all("500") if not field("5") and not field("a").startswith("*"))


def _keywords(entry: Entry) -> Iterator[str]:
    for field in entry.all(*_SUBJECTS):
        # Old Zenodo files the licence of its metadata here, and join2 the journal's subject code.
        if field("2") not in ("opendefinition.org", "ddc"):
            heading = " ".join(field.all("abt" if field.tag < "650" else "a"))
            yield " – ".join(phrase(part) for part in (heading, *field.all("xyz")) if part)
    yield from map(phrase, values.keywords(*entry.values("653", "a"), listed=True))


def _language(entry: Entry) -> str:
    stated = entry.value("041", "a")
    if len(stated) in (6, 9) and stated.islower() and entry.fixed("008", 35, 38) in stated:  # "engger"
        stated = stated[:3]
    note = entry.value("546", "a")
    return stated or entry.fixed("008", 35, 38).strip() or (note if note.isalpha() else "")


def _grants(entry: Entry, dialect: Dialect) -> Iterator[Grant]:
    for field in entry.all("536"):
        name, number = markup.plain(field("a")), field("c") or field("b") or field("f")
        if european := values.eu_grant(number):
            yield Grant(name or european.name, european.funder, european.number)
        elif dialect == "standard":  # where $a is a sentence about the sponsor
            yield Grant(funder=phrase(field("a")), number=phrase(number))
        elif name or number:
            yield Grant(name.removesuffix(f" ({number})"), number=number, id=field("0") if dialect == "join2" else "")


def _programme_parts(entry: Entry, code: str) -> tuple[str, ...]:
    """The indicators 0 and 2 give the work's place in the funding periods before and after its own."""
    fields = [field for field in entry.all("913") if field.indicators[0] not in "02"]
    return tuple(dict.fromkeys(markup.plain(field(code)) for field in fields if field(code)))


def _units(entry: Entry, dialect: Dialect) -> Iterator[Unit]:
    for field in entry.all("920") if dialect == "join2" else ():
        if field.indicators[0] == "1" and (field("l") or field("k")):
            yield Unit(markup.plain(field("l") or field("k")), field("k"), field("0"))
    # CDS names the department in 710 $5.
    for short in entry.values("710", "5") if dialect == "invenio" else ():
        yield Unit(short, short)


def _unbracketed(written: str) -> str:
    """A part of "(3rd : 1992 : Leeds, England)"."""
    part = punctuation.trimmed(written)
    return part if part.count("(") == part.count(")") else phrase(part.strip("()"))

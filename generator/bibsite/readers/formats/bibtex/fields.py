"""What the fields of one entry mean."""

import re
from collections.abc import Callable
from typing import Any

from msgspec import structs

from bibsite import dates, identifiers, names, preprints, text
from bibsite.model import Record
from bibsite.names import Credit
from bibsite.patterns import lazy
from bibsite.problems import Place
from bibsite.readers import values
from bibsite.readers.base import Draft, Remarks
from bibsite.readers.formats.bibtex import pointers, producers
from bibsite.readers.formats.bibtex.entry import Values
from bibsite.readers.values import flags, kinds, roles
from bibsite.readers.values.kinds import Kind
from bibsite.text import Text, latex
from bibsite.text.fold import words

# Those that `kinds` does not know, or that mean something else here.
_TYPES = {
    "misc": kinds.UNKNOWN,
    "techreport": Kind("report"),
    "mastersthesis": Kind("thesis", "Master's thesis"),
    "collection": Kind("book"),
    "mvbook": Kind("book"),
    "mvcollection": Kind("book"),
    "reference": Kind("book"),
    "mvreference": Kind("book"),
    "mvproceedings": Kind("book", "Proceedings"),
    "bookinbook": Kind("chapter"),
    "suppbook": Kind("chapter"),
    "suppcollection": Kind("chapter"),
    "suppperiodical": Kind("article-journal"),
    "inreference": Kind("entry-encyclopedia"),
    "online": Kind("webpage"),
    "electronic": Kind("webpage"),
    "www": Kind("webpage"),
    "softwareversion": Kind("software"),
    "movie": Kind("motion_picture"),
    "music": Kind("song"),
    "letter": Kind("personal_communication"),
    "jurisdiction": Kind("legal_case"),
    "review": Kind("review"),
}
_GENRES = {
    "phdthesis": "PhD thesis",
    "mathesis": "Master's thesis",
    "bathesis": "Bachelor's thesis",
    "candthesis": "Candidate thesis",
    "techreport": "Technical report",
    "resreport": "Research report",
    "datacd": "Data CD",
    "audiocd": "Audio CD",
    "patent": "Patent",
    "patreq": "Patent application",
}
_COUNTRIES = {"de": "German", "eu": "European", "fr": "French", "uk": "British", "us": "U.S."}
_GENRES |= {
    key + code: f"{country} {_GENRES[key].lower()}"
    for key in ("patent", "patreq")
    for code, country in _COUNTRIES.items()
}
# BibLaTeX's keys for words that it translates, in `series` and in a patent's `location`.
_SERIES = {"newseries": "New series", "oldseries": "Old series"}
_PLACES = {
    "countryde": "Germany",
    "countryeu": "European Union",
    "countryep": "European Union",
    "countryfr": "France",
    "countryuk": "United Kingdom",
    "countryus": "United States",
}
_UNIVERSITY = lazy(r"(?i)univ(?:ersi|\b)|hochschule|polytech|politec|institute of technology|\bETH\b")
_SUBTYPES = (*kinds.PERIODICAL[1:], "entry", "entry-dictionary", "entry-encyclopedia")  # of @article and @incollection
_FURTHER_EDITORS = ("editora", "editorb", "editorc")
_HELPERS = """bookauthor reviewedauthor supervisor advisor commentator annotator introduction foreword afterword
    holder""".split()
# These tell of the export or the typesetting, not of the work.
_BOOKKEEPING = frozenset(
    "timestamp bibsource urldate adsnote added-at date-added date-modified creationdate modificationdate interhash "
    "intrahash options sortkey sortyear presort indextitle indexsorttitle hyphenation langidopts "
    "key lastchecked lastaccessed bibdate acknowledgement da source publication_stage".split()
)
_ADDRESS_ALONE = lazy(r"(?:(?:Available|URL|Online)[\w ]{0,12}:? ?)?(?:\\url ?\{)?((?:https?|ftp)://[^\s{}]+)\}?")
_CORRESPONDING = lazy(r"(\d+)\s*=[^;]*corresponding")


class Reading(Draft):
    """An entry on its way through `STEPS`. Each takes values from it, so their order matters."""

    kind: Kind
    badge: str  # al-folio's `abbr`, which an export must give back under that name

    def __init__(self, place: Place, entry_type: str, key: str, entry: Values) -> None:
        super().__init__(place)
        self.entry_type = entry_type
        self.entry = entry
        self.fields = {"place": place, "format": "bibtex", "key": key}


def record(entry_type: str, key: str, entry: Values, remarks: Remarks) -> Record:
    draft = Reading(remarks.place, entry_type, key, entry)
    for step in STEPS:
        step(draft)
    remarks.problems += draft.problems
    return draft.record


def _identify(draft: Reading) -> None:
    entry = draft.entry
    producers.undo_habits(entry)
    retracted = flags.retracted(entry.written.get("type", ""), entry.written.get("document_type", ""))
    kind = _kind(draft.entry_type, entry)
    own = pointers.own_identifiers(draft.fields["key"], entry)
    _settle_howpublished(kind, own, entry)
    if kind.type in (*kinds.VAGUE, "article") and "journal" not in entry and (server := _server(entry)):
        kind, entry.written["journal"] = Kind("article", kind.genre), server
    draft.kind, draft.badge = kind, entry.written.get("abbr", "")
    draft.fields |= {
        "type": kind.type,
        "genre": kind.genre,
        "below_doctorate": draft.entry_type == "mastersthesis" and kind.genre != "Master's thesis",
        "retracted": retracted,
        "identifiers": tuple(own),
        "other_keys": tuple(filter(None, map(str.strip, entry.raw("ids").split(",")))),
    }


def _date_and_links(draft: Reading) -> None:
    url, links = pointers.url_and_links(draft.entry)
    issued, status = _issued(draft.entry, draft)
    draft.fields |= {"issued": issued, "status": status, "url": url or _address_in(draft.entry), "links": links}


def _people(draft: Reading) -> None:
    entry = draft.entry
    draft.fields |= {
        "authors": _authors(entry),
        "editors": entry.credits("editor", "editors"),
        "translators": entry.credits("translator"),
        "contributors": _contributors(entry),
    }


def _description(draft: Reading) -> None:
    entry = draft.entry
    draft.fields |= {
        "abstract": entry.text("abstract", "abstractnote"),
        "note": _note(entry),
        "keywords": _keywords(entry),
        "language": entry.plain("langid", "language"),
    }


def _finish(draft: Reading) -> None:
    entry = draft.entry
    licence = entry.verbatim("license", "licence", "copyright", "rights")
    access = entry.written.get("oa") or entry.written.get("open_access")  # stays a custom field, for its route
    funding = entry.plain("funding-acknowledgement", "funding", "grants")
    draft.record = Record(
        **draft.fields,
        isbns=_listed(entry.raw("isbn")),
        issns=_listed(entry.raw("issn"), entry.raw("eissn")),
        licence=values.licence(licence) if licence else None,
        open_access=values.open_access(latex.plain(access)) if access else None,
        grants=tuple(values.grants(funding)) if funding else (),
        award=entry.plain("award_name", "award"),
        award_note=entry.text("award"),  # al-folio's sentence about the award that `award_name` names
        selected=values.yes_or_no(entry.plain("selected")),
        hidden=values.hidden(entry.plain("hidden"), draft),
        sort_names=tuple(credit.name for credit in entry.credits("sortname")) if "sortname" in entry else (),
        sort_title=entry.plain("sorttitle"),
        # Last, since these are the fields that nothing above has taken.
        private=tuple((name, entry.raw(name)) for name in list(entry.written) if values.is_private(name)),
        custom=(
            *((name, entry.plain(name)) for name in list(entry.written) if name not in _BOOKKEEPING),
            *([("abbr", latex.plain(draft.badge, entry.macros))] if draft.badge else ()),
        ),
    )


STEPS: tuple[Callable[[Reading], None], ...] = (
    _identify,
    _date_and_links,
    _people,
    lambda draft: draft.fields.update(_titles(draft.kind, draft.entry)),
    lambda draft: draft.fields.update(_numbers(draft.kind, draft.entry)),
    lambda draft: draft.fields.update(_imprint(draft.kind, draft.entry)),
    _description,
    _finish,
)


def _kind(entry_type: str, entry: Values) -> Kind:
    """The entry's type, which its `type` field may refine."""
    kind = _TYPES.get(entry_type) or kinds.of(entry_type)
    subtype = kinds.of(entry.written["entrysubtype"]) if "entrysubtype" in entry else kinds.UNKNOWN
    if subtype.type and (kind.type in kinds.VAGUE or subtype.type in _SUBTYPES):
        entry.raw("entrysubtype")
        genre = entry.plain("type")
        return Kind(subtype.type, _GENRES.get(genre, genre) or subtype.genre)
    written = entry.plain("type", "entrysubtype", "document_type")
    if not written:
        is_in_journal = entry_type == "misc" and "journal" in entry and "volume" in entry
        return Kind("article-journal") if is_in_journal else kind
    named = kinds.of(_GENRES.get(written, written))
    if kind.type in kinds.VAGUE and named.type:
        return Kind(named.type, _GENRES.get(written) or named.genre)
    if named.type in ("chapter", "paper-conference") and entry.written.get("source") == "Scopus":
        return named  # its entry type is that of the book or series that holds the work
    if kind.type == "article-journal" and written.lower() in ("magazine", "newspaper"):
        return Kind(f"article-{written.lower()}")
    if kind.type in (*kinds.PERIODICAL, *kinds.BOOKLIKE):  # databases write "Article" or "Conference paper" here
        if kind.type in kinds.BOOKLIKE and named.type == "article-journal":  # an editorial in a book
            return Kind(kind.type, named.genre or kind.genre)
        is_exact = named.genre and named.type in (*kinds.PERIODICAL, *kinds.BOOKLIKE)
        return named if is_exact else kinds.with_genre(kind, written)
    return Kind(kind.type, _GENRES.get(written, written))


def _settle_howpublished(kind: Kind, own: list[identifiers.Identifier], entry: Values) -> None:
    """For BibTeX's styles it may repeat the meeting or publisher, or name the archive or website."""
    written = entry.written.get("howpublished")
    if not written or "://" in written:
        return
    if written in (entry.written.get("eventtitle"), entry.written.get("publisher")):
        entry.raw("howpublished")
    elif "booktitle" not in entry and "journal" not in entry:
        on_arxiv = kind.type in kinds.VAGUE and any(found.scheme == "arxiv" for found in own)
        if (
            on_arxiv
            or kind.type in kinds.HOSTED
            or (kind.type not in ("", "manuscript", "pamphlet") and "publisher" in entry)
        ):
            entry.written["journal"] = entry.raw("howpublished")


def _server(entry: Values) -> str:
    """That of an `eprint` whose number is not known as an identifier."""
    server = entry.written.get("eprinttype") or entry.written.get("archiveprefix") or ""
    if server.lower() == "hal":
        return "HAL"
    return server.replace("rxiv", "Rxiv").replace("ssrn", "SSRN") if server and preprints.server(server) else ""


def _issued(entry: Values, remarks: Remarks) -> tuple[dates.Date | None, str]:
    date = entry.verbatim("date")  # its `~` means "about"
    year, month, day, state = map(entry.plain, ("year", "month", "day", "pubstate"))
    issued, status = values.issued(remarks, date, year, month=month, day=day)
    if state:
        return issued, dates.status(state) or {"inpreparation": "in preparation"}.get(state, state)
    return issued, status if year or date else dates.status(entry.written.get("note", ""))


def _authors(entry: Values) -> tuple[Credit, ...]:
    authors = entry.credits("author", "authors")
    if not authors and "collaboration" in entry:
        return (names.organisation(entry.plain("collaboration")),)
    if "author+an" in entry:
        marked = {int(number) for number in _CORRESPONDING.findall(entry.raw("author+an"))}
        authors = tuple(names.detailed(credit, corresponding=n in marked) for n, credit in enumerate(authors, 1))
    return producers.with_orcids(authors, entry.raw("orcid-numbers")) if "orcid-numbers" in entry else authors


def _contributors(entry: Values) -> tuple[Credit, ...]:
    found: list[Credit] = []
    for name in [name for name in entry.written if name in _HELPERS or name in _FURTHER_EDITORS]:
        role = entry.plain(f"{name}type") or ("editor" if name in _FURTHER_EDITORS else roles.of_term(name))
        found += (structs.replace(credit, role=role.lower()) for credit in entry.credits(name))
    return tuple(found)


def _titles(kind: Kind, entry: Values) -> dict[str, Any]:
    title = _with_subtitle("", entry)
    journal = _with_subtitle("journal", entry).plain if "journaltitle" in entry else entry.plain("journal")
    book = _with_subtitle("book", entry).plain if "booksubtitle" in entry else entry.plain("booktitle")
    whole = _with_subtitle("main", entry).plain
    if kind.type == "book":  # its `booktitle` is only there for its chapters to inherit
        # One that says more than the title may be all that tells a companion volume from the main one.
        title, book = title or text.literal(book), book if title and _says_more(book, title.plain) else ""
    elif kind.type == "chapter" and not book and re.search(r"[^\W\d]{4}.* ", entry.written.get("chapter", "")):
        title, book = entry.text("chapter"), title.plain  # BibTeX's @inbook has the book's title in `title`
    series = entry.plain("series")
    return {
        "title": title,
        "container_title": (journal or book) if kind.type in kinds.PERIODICAL else (book or journal or whole),
        "container_short": entry.plain("abbr", "shortjournal", "journal-iso", "abbrev_source_title"),
        "series": _SERIES.get(series, series) or (whole if book else ""),
        "reviewed_title": entry.text("reviewedtitle"),
        "original_title": entry.text("origtitle"),
        "original_date": values.date(entry.verbatim("origdate", "origyear")),
    }


def _says_more(one: str, other: str) -> bool:
    return not set(words(one)) <= set(words(other))


def _with_subtitle(prefix: str, entry: Values) -> Text:
    title = entry.text(f"{prefix}title")
    return text.with_subtitle(title, entry.text(f"{prefix}subtitle")) if f"{prefix}subtitle" in entry else title


def _numbers(kind: Kind, entry: Values) -> dict[str, Any]:
    number, issue = entry.plain("number"), entry.plain("issue")
    if ":" in entry.written.get("eid", "") or entry.written.get("eid", "").startswith("2-s2.0"):
        article = entry.plain("articleno", "article-number", "art_number")  # ADS and Scopus put their ids in `eid`
    else:
        article = entry.plain("articleno", "article-number", "art_number", "eid")
    numbers = {
        "volume": entry.plain("volume"),
        "issue": issue,
        "pages": values.pages(entry.plain("pages")),
        "article_number": article,
        "page_count": entry.plain("pagetotal", "numpages"),
        "chapter": entry.plain("chapter"),
        "edition": entry.plain("edition"),
        "version": entry.plain("version"),
    }
    if kind.type in kinds.PERIODICAL:
        return numbers | {"issue": number or issue}
    if kind.type in kinds.BOOKLIKE:
        return numbers | {"issue" if kind.type == "paper-conference" and not issue else "series_number": number}
    return numbers | {"number": number or entry.plain("reportnumber")}


def _imprint(kind: Kind, entry: Values) -> dict[str, Any]:
    issuers = (
        ("school", "institution", "publisher") if kind.type in kinds.FROM_INSTITUTIONS else ("publisher", "school")
    )
    publisher = entry.plain(*issuers, "institution", "organization", "howpublished")
    if kind.type == "thesis" and not _UNIVERSITY.search(publisher):
        publisher = _with_university(publisher, entry)
    place, elsewhere = entry.plain("address", "location", "place"), ""
    if "country" in place:
        place = ", ".join(_PLACES.get(key, key) for key in place.split(" and "))
    if kind.type in kinds.PRESENTED:  # the ACM puts the meeting's place beside the publisher's
        elsewhere = entry.plain("venue", "location", "city")
    return {
        "publisher": publisher,
        "publisher_place": place or entry.plain("city"),
        "event_title": entry.plain("eventtitle"),
        "event_place": elsewhere or (entry.plain("venue") if kind.type == "book" else ""),
        "event_date": values.date(entry.plain("eventdate")),
    }


def _with_university(school: str, entry: Values) -> str:
    """When `school` names the department, the university is in one of these."""
    for name in ("institution", "university", "organization", "publisher", "address", "location"):
        if name in entry and (name in ("institution", "university") or _UNIVERSITY.search(entry.written[name])):
            university = entry.plain(name)
            return university if school in university else f"{school}, {university}"
    return school


def _address_in(entry: Values) -> str:
    """Before styles knew `url`, people put the address in one of these."""
    for name in ("howpublished", "note"):
        if name in entry and (found := _ADDRESS_ALONE.fullmatch(entry.written[name])):
            entry.raw(name)
            return identifiers.web_address(latex.verbatim(found[1]))
    return ""


def _note(entry: Values) -> Text:
    if "note" not in entry and "addendum" not in entry and "howpublished" not in entry:
        return text.NO_TEXT
    return text.join(". ", entry.text("howpublished"), entry.text("note"), entry.text("addendum"))


def _keywords(entry: Values) -> tuple[str, ...]:
    found: list[str] = []
    for name in ("keywords", "keyword", "author_keywords"):
        if name in entry:
            # A comma inside braces is part of a keyword.
            entry.written[name] = re.sub(r"\{[^{}]*,[^{}]*\}(?=\s*(?:,|$))", _tie_commas, entry.written[name])
            found += values.keywords(entry.plain(name))
    return tuple(found)


def _tie_commas(group: re.Match[str]) -> str:
    return group[0] if group[0] == group.string else group[0].replace(",", names.TIE)


def _listed(*written: str) -> tuple[str, ...]:
    return tuple(value.replace("--", "-") for value in written if value)

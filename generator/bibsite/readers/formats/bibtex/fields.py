"""What the fields of one entry mean."""

import re
from typing import Any

from msgspec import structs

from bibsite import dates, identifiers, names, text
from bibsite.dates import Date
from bibsite.model import Grant, Record
from bibsite.names import Credit
from bibsite.problems import Place
from bibsite.readers import tidy
from bibsite.readers.formats.bibtex import pointers
from bibsite.readers.formats.bibtex.entry import Values
from bibsite.readers.values import kinds
from bibsite.readers.values.kinds import Kind
from bibsite.text import Text, latex
from bibsite.text.fold import fold, words

# Those that `kinds` does not know, or that mean something else here.
_TYPES = {
    "misc": kinds.UNKNOWN,
    "techreport": Kind("report"),
    "manual": Kind("report", "Manual"),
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
}
_PERIODICAL = ("article-journal", "article-magazine", "article-newspaper", "periodical", "review", "review-book")
_BOOKLIKE = ("book", "chapter", "paper-conference", "entry-encyclopedia")
_VAGUE = ("", "document", "manuscript", "webpage")
_SUBTYPES = (*_PERIODICAL[1:], "entry", "entry-dictionary", "entry-encyclopedia")  # of @article and @incollection
_HOSTED = ("article", "webpage", "post", "post-weblog")
_ROLES = {
    "bookauthor": "container author",
    "supervisor": "supervisor",
    "advisor": "supervisor",
    "commentator": "commentator",
    "annotator": "annotator",
    "introduction": "introduction",
    "foreword": "foreword",
    "afterword": "afterword",
    "holder": "holder",
    "editora": "editor",
    "editorb": "editor",
    "editorc": "editor",
}
# These tell of the export or the typesetting, not of the work.
_BOOKKEEPING = frozenset(
    "timestamp bibsource urldate adsnote added-at date-added date-modified creationdate modificationdate interhash "
    "intrahash options sortkey sorttitle sortyear sortname presort indextitle indexsorttitle hyphenation langidopts "
    "key lastchecked lastaccessed bibdate acknowledgement da source publication_stage".split()
)
_ADDRESS_ALONE = re.compile(r"(?:(?:Available|URL|Online)[\w ]{0,12}:? ?)?(?:\\url ?\{)?((?:https?|ftp)://[^\s{}]+)\}?")
_SCOPUS_NOTE = re.compile(r"(?i)cited by:? \d+")
_CORRESPONDING = re.compile(r"(\d+)\s*=[^;]*corresponding")
_WOS_ORCID = re.compile(r"([^/\n]+)/(\d{4}-\d{4}-\d{4}-\d{3}[\dX])")


def record(entry_type: str, key: str, values: Values, place: Place, groups: tuple[str, ...]) -> Record:
    kind = _kind(entry_type, values)
    own = pointers.own_identifiers(key, values)
    _settle_howpublished(kind, own, values)
    badge = values.written.get("abbr")  # al-folio's, which an export must give back under that name
    url, links = pointers.url_and_links(values)
    if "ebscohost.com/" in url and "title" in values.written:
        from bibsite.readers.schemas import habits

        values.written["title"] = habits.without_full_stop(values.written["title"])
    issued, status = _issued(values)
    authors = _authors(values)
    return Record(
        place=place,
        format="bibtex",
        key=key,
        other_keys=tuple(filter(None, map(str.strip, values.raw("ids").split(",")))),
        type=kind.type,
        genre=kind.genre,
        authors=authors,
        editors=values.credits("editor", "editors"),
        translators=values.credits("translator"),
        contributors=_contributors(values),
        issued=issued,
        status=status,
        url=url or _address_in(values),
        **_titles(kind, values),
        **_numbers(kind, values),
        **_imprint(kind, values),
        abstract=values.text("abstract", "abstractnote"),
        note=_note(values),
        keywords=_keywords(values),
        language=values.plain("langid", "language"),
        identifiers=tuple(own),
        isbns=_listed(values.raw("isbn")),
        issns=_listed(values.raw("issn"), values.raw("eissn")),
        links=links,
        licence=pointers.licence(values),
        grants=_grants(values),
        collections=groups,
        **_honours(values),
        # Last, since these are the fields that nothing above has taken.
        private=tuple((name, values.raw(name)) for name in list(values.written) if tidy.PRIVATE.fullmatch(name)),
        custom=(
            *((name, values.plain(name)) for name in list(values.written) if name not in _BOOKKEEPING),
            *([("abbr", latex.plain(badge, values.macros))] if badge else ()),
        ),
    )


def _kind(entry_type: str, values: Values) -> Kind:
    """The entry's type, which its `type` field may refine."""
    kind = _TYPES.get(entry_type) or kinds.of(entry_type)
    subtype = kinds.of(values.written["entrysubtype"]) if "entrysubtype" in values else kinds.UNKNOWN
    if subtype.type and (kind.type in _VAGUE or subtype.type in _SUBTYPES):
        values.raw("entrysubtype")
        genre = values.plain("type")
        return Kind(subtype.type, _GENRES.get(genre, genre) or subtype.genre)
    written = values.plain("type", "entrysubtype")
    if not written:
        return kind
    named = kinds.of(_GENRES.get(written, written))
    if kind.type in _VAGUE and named.type:
        return Kind(named.type, _GENRES.get(written) or named.genre)
    if kind.type == "article-journal" and written.lower() in ("magazine", "newspaper"):
        return Kind(f"article-{written.lower()}")
    if kind.type in _PERIODICAL or kind.type in _BOOKLIKE:  # databases write "Article" or "Conference paper" here
        return named if named.type in (*_PERIODICAL, *_BOOKLIKE) and named.genre else kind
    return Kind(kind.type, _GENRES.get(written, written))


def _settle_howpublished(kind: Kind, own: list[identifiers.Identifier], values: Values) -> None:
    """For BibTeX's styles it may repeat the meeting or publisher, or name the archive or website."""
    written = values.written.get("howpublished")
    if not written or "://" in written:
        return
    if written in (values.written.get("eventtitle"), values.written.get("publisher")):
        values.raw("howpublished")
    elif "booktitle" not in values and "journal" not in values:
        on_arxiv = kind.type in _VAGUE and any(found.scheme == "arxiv" for found in own)
        if (
            on_arxiv
            or kind.type in _HOSTED
            or (kind.type not in ("", "manuscript", "pamphlet") and "publisher" in values)
        ):
            values.written["journal"] = values.raw("howpublished")


def _issued(values: Values) -> tuple[Date | None, str]:
    date = values.verbatim("date")  # its `~` means "about"
    year, month, day, state = map(values.plain, ("year", "month", "day", "pubstate"))
    issued = (dates.parse(date) if date else None) or dates.of(year, month, day)
    if issued and month and not issued.month:
        issued = dates.of(issued.year, month, day)
    if state:
        return issued, dates.status(state) or {"inpreparation": "in preparation"}.get(state, state)
    return issued, dates.status(year or date or values.written.get("note", "")) if not (
        issued and year.isdigit()
    ) else ""


def _authors(values: Values) -> tuple[Credit, ...]:
    authors = values.credits("author", "authors")
    if not authors and "collaboration" in values:
        return (names.organisation(values.plain("collaboration")),)
    if "author+an" in values:
        marked = {int(number) for number in _CORRESPONDING.findall(values.raw("author+an"))}
        authors = tuple(names.detailed(credit, corresponding=n in marked) for n, credit in enumerate(authors, 1))
    if "orcid-numbers" in values:  # Web of Science: "Voss, Ida/0000-0002-1825-0097"
        known = {_likeness(names.parse(name)): id for name, id in _WOS_ORCID.findall(values.raw("orcid-numbers"))}
        alike = [_likeness(credit) for credit in authors]
        authors = tuple(
            names.detailed(credit, orcid=known[name]) if name in known and alike.count(name) == 1 else credit
            for credit, name in zip(authors, alike, strict=True)
        )
    return authors


def _likeness(credit: Credit) -> str:
    return fold(f"{credit.name.surname}, {credit.name.given[:1]}")


def _contributors(values: Values) -> tuple[Credit, ...]:
    found: list[Credit] = []
    for name in [name for name in values.written if name in _ROLES]:
        role = values.plain(f"{name}type") or _ROLES[name]
        found += (structs.replace(credit, role=role.lower()) for credit in values.credits(name))
    return tuple(found)


def _titles(kind: Kind, values: Values) -> dict[str, Any]:
    title = _with_subtitle("", values)
    journal = _with_subtitle("journal", values).plain if "journaltitle" in values else values.plain("journal")
    book = _with_subtitle("book", values).plain if "booksubtitle" in values else values.plain("booktitle")
    whole = _with_subtitle("main", values).plain
    if kind.type == "book":  # its `booktitle` is only there for its chapters to inherit
        # One that says more than the title may be all that tells a companion volume from the main one.
        title, book = title or text.literal(book), book if title and _says_more(book, title.plain) else ""
    elif kind.type == "chapter" and not book and re.search(r"[^\W\d]{4}.* ", values.written.get("chapter", "")):
        title, book = values.text("chapter"), title.plain  # BibTeX's @inbook has the book's title in `title`
    return {
        "title": title,
        "container_title": (journal or book) if kind.type in _PERIODICAL else (book or journal or whole),
        "container_short": values.plain("abbr", "shortjournal", "journal-iso", "abbrev_source_title"),
        "series": values.plain("series") or (whole if book else ""),
        "original_title": values.text("origtitle"),
        "original_date": dates.parse(values.verbatim("origdate", "origyear")),
    }


def _says_more(one: str, other: str) -> bool:
    return not set(words(one)) <= set(words(other))


def _with_subtitle(prefix: str, values: Values) -> Text:
    title = values.text(f"{prefix}title")
    return text.with_subtitle(title, values.text(f"{prefix}subtitle")) if f"{prefix}subtitle" in values else title


def _numbers(kind: Kind, values: Values) -> dict[str, Any]:
    number, issue = values.plain("number"), values.plain("issue")
    numbers = {
        "volume": values.plain("volume"),
        "issue": issue,
        "pages": values.plain("pages", "eid", "articleno", "article-number", "art_number"),
        "page_count": values.plain("pagetotal", "numpages"),
        "chapter": values.plain("chapter"),
        "edition": values.plain("edition"),
        "version": values.plain("version"),
    }
    if kind.type in _PERIODICAL:
        return numbers | {"issue": number or issue}
    if kind.type in _BOOKLIKE:
        return numbers | {"issue" if kind.type == "paper-conference" and not issue else "series_number": number}
    return numbers | {"number": number or values.plain("reportnumber")}


def _imprint(kind: Kind, values: Values) -> dict[str, Any]:
    issuers = ("school", "institution", "publisher") if kind.type in ("thesis", "report") else ("publisher", "school")
    publisher = values.plain(*issuers, "institution", "organization", "howpublished")
    place, elsewhere = values.plain("address", "location", "place"), ""
    if kind.type in ("paper-conference", "speech"):  # the ACM puts the meeting's place beside the publisher's
        elsewhere = values.plain("venue", "location", "city")
    return {
        "publisher": publisher,
        "publisher_place": place or values.plain("city"),
        "event_title": values.plain("eventtitle"),
        "event_place": elsewhere or (values.plain("venue") if kind.type == "book" else ""),
        "event_date": dates.parse(values.plain("eventdate")),
    }


def _address_in(values: Values) -> str:
    """Before styles knew `url`, people put the address in one of these."""
    for name in ("howpublished", "note"):
        if name in values and (found := _ADDRESS_ALONE.fullmatch(values.written[name])):
            values.raw(name)
            return identifiers.web_address(latex.verbatim(found[1]))
    return ""


def _note(values: Values) -> Text:
    if "note" not in values and "addendum" not in values and "howpublished" not in values:
        return text.NO_TEXT
    if _SCOPUS_NOTE.match(values.written.get("note", "")):
        values.raw("note")
    return text.join(". ", values.text("howpublished"), values.text("note"), values.text("addendum"))


def _keywords(values: Values) -> tuple[str, ...]:
    found: list[str] = []
    for name in ("keywords", "keyword", "author_keywords"):
        if name in values:
            # A comma inside braces is part of a keyword.
            values.written[name] = re.sub(r"\{[^{}]*,[^{}]*\}(?=\s*(?:,|$))", _tie_commas, values.written[name])
            written = values.plain(name)
            found += (word.replace(names.TIE, ",").strip() for word in written.split(";" if ";" in written else ","))
    return tuple(found)


def _tie_commas(group: re.Match[str]) -> str:
    return group[0] if group[0] == group.string else group[0].replace(",", names.TIE)


def _listed(*written: str) -> tuple[str, ...]:
    return tuple(value.replace("--", "-") for value in written if value)


def _grants(values: Values) -> tuple[Grant, ...]:
    """Web of Science and Scopus write "Funder [1, 2]; Funder"."""
    grants: list[Grant] = []
    for written in filter(None, values.plain("funding-acknowledgement", "funding", "grants").split(";")):
        funder, _, numbers = written.partition("[")
        grants += (Grant(funder=funder.strip(), number=number.strip(" ]")) for number in numbers.split(","))
    return tuple(grants)


def _honours(values: Values) -> dict[str, Any]:
    """al-folio's `award` is a sentence about the award that `award_name` names."""
    award = values.plain("award_name")
    return {
        "award": award or values.plain("award"),
        "award_note": values.text("award"),
        "selected": values.flag("selected"),
        "hidden": values.flag("hidden"),
    }

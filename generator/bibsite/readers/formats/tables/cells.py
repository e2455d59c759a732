"""What one row says, once the habits of databases, typists and spreadsheet programs are undone."""

import re
from datetime import timedelta

from bibsite import dates, identifiers
from bibsite.readers import values
from bibsite.readers.formats.tables import authors, columns
from bibsite.readers.formats.tables.columns import Meanings
from bibsite.readers.schemas import fields, habits
from bibsite.readers.schemas.fields import Fields, Pairs
from bibsite.readers.values import kinds, references
from bibsite.readers.values.kinds import Kind

_NOTHING = frozenset(("NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "#N/A", "-", "–", "—", "?"))
_NUMBERS = ("year", "month", "day", "volume", "issue", "number", "pages", "last_page", "article_number", "pmid")
_DRESSED_NUMBER = re.compile(r"'?(\d+)(?:[.,]0+)?")
_DAY_NUMBER = re.compile(r"(?!19|20)([1-5]\d{4})(?:[.,]\d+)?")  # 20201 is rather a mistyped year
# What a spreadsheet makes of "3-9": "09-Mar", "Mar-09" or a whole date.
_RANGE_AS_DATE = re.compile(r"(\d\d?)[-. ]+([^\W\d]{3})|([^\W\d]{3})[- ]\d\d|\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4}")
_DATABASES = ("scopus", "embase", "medline", "pubmed", "web of science", "google scholar", "crossref")
_EXTRA_LINE = re.compile(r"(?i)(?<!\S)(doi|pmid|pmcid|arxiv|citation key): *(\S+)")
_CITATION = re.compile(r"(\d{4}(?: \w{3}(?: \d\d?)?)?)[^;:.]*;([^(:.]+)(?:\(([^)]*)\))?(?::([^.]+))?")
_EMBASE_SOURCE = re.compile(
    r"(?P<container_title>.+?) \((?P<year>\d{4})\)(?: (?P<volume>[^\s:.()]+)(?::(?P<issue>[^\s.()]+))?(?<!Article))?"
    r"[^(]*?(?:\((?P<pages>[\w-]+)\)|Article Number: (?P<article_number>\w+))?\.? Date of Publication: (?P<date>.*)"
)
_MEETING = re.compile(r"(?i)\b(?:conference|workshop|symposium|congress)\b")
_JOURNAL_HEADINGS = frozenset(("journal", "journaltitle", "journalname", "zeitschrift", "revue", "revista", "rivista"))
_FLATTENED = re.compile(r"[a-z0-9]+[._][a-z0-9._]+")
_WORTH_KEEPING = ("cited_by_count", "is_retracted", "primary_topic.display_name")
_SCHOLAR_LABELS = ("CITATION", "HTML", "PDF", "DOC")
_SENTENCE = re.compile(r"\b(?:was|were|is|are|has|have|thanks?|acknowledges?)\b")


def interpret(pairs: Pairs, meanings: Meanings, headings: frozenset[str]) -> Fields:
    """`headings` are all the table's, in their plain form. They tell which program wrote it."""
    pairs = [(name, cell) for name, cell in pairs if cell not in _NOTHING or _is_title(name, meanings)]
    # ="007" keeps a spreadsheet from reading a value as a number.
    found = fields.sort([(n, c[2:-1] if c.startswith('="') and c.endswith('"') else c) for n, c in pairs], meanings)
    _undo_spreadsheet(found)
    _read_citations(found)
    if not found.first("title"):  # Web of Science's regional indexes have not translated them all
        found.move("original_title", "title")
    found.connections += references.of_wos(cited for cell in found.all("references") for cited in cell.split("; "))
    if found.first("container_title").lower() in _DATABASES:  # the "Source" of the row, not of the work
        found.put("container_title")
    if identifiers.web_address(found.first("container_title")):
        found.move("container_title", "url")
    if found.first("anthology"):  # Dimensions, whose source is then the series
        found.move("container_title", "series")
        found.move("anthology", "container_title")
    if headings & {"plink", "lensid"}:  # EBSCO and Lens
        found.put("title", habits.without_full_stop(found.first("title")))
    if "plink" in headings:
        _count_to_last_page(found)
    kind = _kind(found, headings, {columns.plain(name) for name, _ in pairs})
    found.kind = kinds.with_genre(kind, *found.all("type"))
    authors.take(found, headings)
    _by_type(found)
    if not (found.first("year") or found.first("date")):
        found.move("online_date", "date")
    found.lists_keywords = False
    _funding(found)
    for meaning in ("pdf", "code", "data", "slides", "poster", "video", "website"):
        # The column may only say whether there is such a thing.
        found.put(meaning, *[value for value in found.all(meaning) if re.search(r"[./]\w", value)][:1])
    found.put("url", found.first("url"))
    if found.first("licence") == found.first("publisher"):  # IEEE names who holds the copyright
        found.put("licence")
    if "authorshipsauthordisplayname" in headings:  # OpenAlex flattens all of its JSON into some 160 columns
        found.custom = [pair for pair in found.custom if not _FLATTENED.fullmatch(pair[0]) or pair[0] in _WORTH_KEEPING]
    found.add("identifier", found.first("key") if "openalex.org" in found.first("key") else "")
    return found


def _is_title(name: str, meanings: Meanings) -> bool:
    return meanings.get(name, ("", 0))[0] == "title"


def _undo_spreadsheet(found: Fields) -> None:
    for meaning in _NUMBERS:
        if dressed := _DRESSED_NUMBER.fullmatch(found.first(meaning)):
            found.put(meaning, dressed[1])
    for meaning in ("year", "date", "online_date", "event_date"):
        if days := _DAY_NUMBER.fullmatch(found.first(meaning)):
            found.all(meaning)[0] = str(dates.DAY_ZERO + timedelta(int(days[1])))
    for meaning in ("pages", "issue", "number"):
        turned = _RANGE_AS_DATE.fullmatch(written := found.first(meaning))
        month = turned and (turned[2] or turned[3])
        if turned and (not month or dates.month_number(month)):
            found.put(meaning)
            found.doubts.append(
                f"a spreadsheet has turned the {meaning} into the date {written!r}, which is left out; "
                "format the column as text and type it again"
            )


def _count_to_last_page(found: Fields) -> None:
    first, count = found.first("pages"), found.first("page_count")
    if re.fullmatch(r"\d{1,9}-\d{1,9}", f"{first}-{count}") and int(count):
        found.add("last_page", str(int(first) + int(count) - 1))


def _read_citations(found: Fields) -> None:
    """Some producers keep several fields in one cell."""
    # Zotero writes spaces for the line ends in Extra. Only in first place can "Book DOI:" be told from two lines.
    extra = found.first("extra")
    for label, value in _EXTRA_LINE.findall(extra, 0 if _EXTRA_LINE.match(extra) else extra.find(":") + 1):
        if label.lower() == "citation key":
            found.put("key", value)
        else:
            found.add(label.lower(), value)
    found.private += [("extra", value) for value in found.all("extra")]
    if found.first("pmid") and (cited := _CITATION.search(found.first("citation")[:1000])):  # PubMed
        found.put("title", habits.without_full_stop(found.first("title")))
        day, volume, issue, pages = cited.groups("")
        for meaning, value in (("date", day), ("volume", volume), ("issue", issue)):
            found.add(meaning, value)
        found.add("pages", values.full_pages(pages))
    else:
        found.custom += [("citation", value) for value in found.all("citation")]
    sources = found.all("container_title")
    if sources and "Date of Publication" in sources[-1] and (source := _EMBASE_SOURCE.fullmatch(sources[-1][:500])):
        sources.pop()
        for meaning, value in source.groupdict("").items():
            found.add(meaning, value)


def _kind(found: Fields, headings: frozenset[str], filled: set[str]) -> Kind:
    written = found.all("type")
    kind = next((kind for value in written if (kind := kinds.of(value)).type), kinds.UNKNOWN)
    if not kind.type:
        genre = found.first("type")
        return Kind(_implied_type(found, filled), "" if len(genre) < 2 or genre in _SCHOLAR_LABELS else genre)
    if kind.genre == "Proceedings" and found.first("authors") and found.first("container_title"):
        return Kind("paper-conference")
    if len(written) > 1 and "itemtype" in headings:  # Zotero has a second column for the kind of thesis or report
        return kinds.refined(kind, written[1])
    if written[1:] == ["J"] and "Article" in written[0]:  # Web of Science: a journal printed this "Proceedings Paper"
        return Kind("article-journal")
    return kind


def _implied_type(found: Fields, filled: set[str]) -> str:
    """`filled` has the headings of the cells that are not empty."""
    venue, numbered = found.first("container_title"), found.first("volume") or found.first("issue")
    if _MEETING.search(venue) or found.first("event_title") or (venue.startswith("Proc") and not numbered):
        return "paper-conference"
    if venue and (numbered or found.first("pmid") or filled & _JOURNAL_HEADINGS):
        return "article-journal"
    return "chapter" if venue and "booktitle" in filled else ""


def _by_type(found: Fields) -> None:
    type_ = found.kind.type
    if type_ in kinds.FROM_INSTITUTIONS:
        found.move("institution", "publisher")
    found.custom += [("institution", value) for value in found.all("institution")]
    if type_ not in kinds.NUMBERED and not found.first("issue") and found.first("volume"):
        found.move("number", "issue")
    if type_ == "speech" and not found.first("event_title"):
        found.move("container_title", "event_title")
    if type_ == "speech":
        found.move("publisher_place", "event_place")
    if type_ == "book" and not found.first("series"):
        found.move("container_title", "series")
    if type_ not in kinds.MONOGRAPHS:
        found.put("page_count")
    if found.first("status") and not dates.status(found.first("status")):
        found.custom.append(("status", found.first("status")))


def _funding(found: Fields) -> None:
    written = found.first("funding").replace("|", ";")
    if _SENTENCE.search(written.partition(";")[0]):  # a paper's acknowledgement, and no list
        found.custom.append(("funding", written))
    else:
        found.grants = list(values.grants(written))

"""What a record says about its identity, in a form that can be compared."""

import re

from msgspec import Struct

from bibsite import likeness, preprints
from bibsite.identifiers import Identifier
from bibsite.merge import titles
from bibsite.merge.titles import Title
from bibsite.model import Description, Record
from bibsite.names import Name
from bibsite.patterns import lazy
from bibsite.text import Text
from bibsite.text.fold import fold, words

Pages = tuple[int, int]  # the first and the last, which is 0 when only one is given


class Traits(Struct, frozen=True, gc=False):
    """An empty value is one that the record does not give."""

    record: Record
    names: frozenset[str]  # its identifiers
    title: Title | None
    form: str
    people: tuple[Name, ...]  # the first authors, or else editors
    surnames: tuple[str, ...]
    venues: tuple[str, ...]
    volume: frozenset[int]
    issue: frozenset[int]
    pages: Pages | None
    edition: str


# Types that sources mix up are one form. The others, such as "document", fit any.
_FORMS = {
    type_: form
    for form, types in {
        "article": "article-journal article-magazine article-newspaper review review-book",
        "paper": "paper-conference",
        "chapter": "chapter entry-encyclopedia entry-dictionary",
        "book": "book",
        "thesis": "thesis",
        "report": "report",
        "talk": "speech",
        "dataset": "dataset",
        "software": "software",
        "patent": "patent",
        "post": "post post-weblog",
        "recording": "motion_picture broadcast song",
    }.items()
    for type_ in types.split()
}
PUBLISHED_FORMS = frozenset(("article", "paper", "chapter"))
_PEOPLE_COMPARED = 30
_NOBODY = frozenset(("anonymous", "anon", "unknown"))
_NUMBER = lazy(r"(?<!\d)\d{1,9}(?!\d)")
_PAGES = lazy(
    r"""(?:\d+:|\d(?=s\d))? [a-z]{0,3} (\d{1,9})           # 233, S12, 7:1, and 2S12 in supplement 2
        (?: - (?:\d+:|\d(?=s\d))? [a-z]{0,3} (\d{1,9}) )?
        (?! [\d-] | \.\d+e\+ )                             # a spreadsheet turns e100123 into 1.00E+05""",
    re.I | re.X,
)
_WEEKS = 53  # no journal has more issues in a year
_SUBMITTED = lazy(
    r"""\W* (?:(?:manuscript|paper)\ )?
        (?: submitted \b (?! :?\ (?:on\b|in\b|\d) )   # "Submitted to Ponds", but no date or "in partial fulfilment"
          | (?:under|in) \ (?:review|revision|submission|preparation) \b )""",
    re.I | re.X,
)
_EDITIONS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_COUNTS = "one two three four five six seven eight nine ten".split()
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx".split()


def of(record: Record) -> Traits:
    people = tuple(
        credit.name
        for credit in (record.authors or record.editors)[:_PEOPLE_COMPARED]
        if likeness.surname_key(credit.name) not in _NOBODY
    )
    page_range = pages(record.pages)
    return Traits(
        record,
        frozenset(identifying(record)),
        titles.parse(record.title.plain) if record.title else None,
        form(record),
        people,
        tuple(map(likeness.surname_key, people)),
        tuple(filter(None, (record.container_title, record.container_short, record.event_title))),
        _volume(record),
        _issue(record, page_range),
        page_range,
        _edition(record.edition or _noted_edition(record)),
    )


def identifying(record: Description) -> list[str]:
    """The identifiers that join records: its own, and those that it is identical to."""
    found = record.identifiers
    if record.relations:
        found += tuple(relation.target for relation in record.relations if relation.kind == "isidenticalto")
    return [identifier.key for identifier in found if identifies(identifier)]


def identifies(found: Identifier) -> bool:
    """An ISBN or ISSN is as often the host's, and a web address may be any page."""
    return found.scheme != "url" and not (found.scheme == "urn" and found.value[4:9].lower() in ("isbn:", "issn:"))


def form(record: Description) -> str:
    venue = record.container_title
    has_appeared = venue and (record.volume or record.pages)
    if preprints.server(venue) or (record.type == "article" and not has_appeared):
        return "preprint"
    if not record.type and record.identifier("arxiv"):
        return "preprint"
    stated = _FORMS.get(record.type, "")
    return "preprint" if (not stated or stated in PUBLISHED_FORMS) and _is_submitted(record) else stated


def _is_submitted(record: Description) -> bool:
    """A manuscript may change, or go to another journal, so it is a version of its paper as a preprint is."""
    if record.volume or record.pages or record.doi:
        return False
    return any(_SUBMITTED.match(said) for said in (record.status, record.note.plain, record.container_title) if said)


def is_garbled(record: Record) -> bool:
    """Whether a database has left a mark on the title, volume, issue or pages that comparing must see past."""
    title = record.title.plain
    odd_pages = re.search(r"\dS\d|E\+", record.pages) or (record.pages and record.issue == record.pages)
    return bool(odd_pages) or _is_cut(record.volume) or titles.without_noise(title) != title


def _is_cut(volume: str) -> bool:
    """Embase cuts "31 (Supplement 1)" to "1)"."""
    return volume.endswith(")") and "(" not in volume


def only_announces(note: Text) -> bool:
    """BibTeX has no field for "to appear", so it stands in the note."""
    return bool(re.fullmatch(r"(?i)\W*(to appear|in press|forthcoming|accepted( for publication)?)\W*", note.plain))


def pages(written: str) -> Pages | None:
    """ "233-42" is (233, 242). A range that a spreadsheet took for a date, such as "21-Aug", is None."""
    found = _PAGES.match(written)
    if not found:
        return None
    first, last = found[1], found[2] or ""
    return int(first), int(first[: -len(last)] + last) if last else 0


def _volume(record: Record) -> frozenset[int]:
    """Scopus and others put the year where a volume is missing."""
    return frozenset() if _is_cut(record.volume) else _numbers(record.volume) - {record.year}


def _issue(record: Record, page_range: Pages | None) -> frozenset[int]:
    """Embase writes "12 (3)" for the volume, and gives an article's number as its issue too."""
    numbers = _numbers(record.issue) | _numbers(record.volume.partition("(")[2])
    return numbers - {page_range[0]} if page_range and page_range[0] > _WEEKS else numbers


def _numbers(written: str) -> frozenset[int]:
    for numerals in (_ROMAN, _COUNTS):
        if written.lower() in numerals:
            return frozenset((numerals.index(written.lower()) + 1,))
    return frozenset(map(int, _NUMBER.findall(written)))


def _noted_edition(record: Record) -> str:
    found = record.type == "book" and re.match(r"(?i)(\w+)\.? (?:ed\.|edn|edition|aufl)", record.note.plain)
    return found[1] if found else ""


def _edition(written: str) -> str:
    if number := _NUMBER.search(written):
        return number[0]
    return next((str(_EDITIONS.index(word) + 1) for word in words(written) if word in _EDITIONS), fold(written))

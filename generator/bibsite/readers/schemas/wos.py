"""Web of Science's fields, which are the tags of its plain text and the columns of its tables."""

import re

from bibsite.names import Credit
from bibsite.readers import values
from bibsite.readers.schemas import credits, fields, habits
from bibsite.readers.schemas.fields import Fields, Pairs
from bibsite.readers.values import kinds, references
from bibsite.readers.values.kinds import Kind

MEANINGS = fields.meanings(
    medium="PT",
    type="DT",
    title="TI",
    original_title="FT Z1",
    authors="AF AU",
    editors="BE ED",
    organisations="CA",
    year="PY",
    date="PD",
    early_access="EA",
    container_title="SO",
    container_short="JI J9",
    series="SE",
    volume="VL",
    issue="IS",
    pages="BP",
    last_page="EP",
    page_range="PS",
    article_number="AR",
    page_count="PG",
    publisher="PU",
    publisher_place="PI",
    event_title="CT",
    event_date="CY",
    event_place="CL",
    abstract="AB",
    keywords="DE",
    language="LA",
    doi="DI",
    book_doi="D2",
    pmid="PM",
    accession="UT",
    standard_numbers="SN EI BN",
    addresses="C1",
    correspondence="RP",
    orcids="OI",
    funding="FU",
    open_access="OA",
    private="EM",
    ignored="NR GA PA U1 U2 DA RI Z9 HC HP ER",
)
_LISTS = ("AU", "AF", "BE", "ED", "CA")
_MEDIA = {"J": "article-journal", "C": "paper-conference", "B": "chapter", "S": "chapter", "P": "patent"}
_ADDRESS = re.compile(r"\[([^\[\]]+)\]([^\[]+)")
_CORRESPONDENT = re.compile(r"(?:^|\.; |\n)([^()\n]{1,500}?) \((?:corresponding|reprint) author\)")


def interpret(pairs: Pairs) -> Fields:
    """Plain text has a name on each line, where a table has semicolons."""
    cited = [reference for tag, value in pairs if tag == "CR" for reference in re.split(r"\n|; ", value)]
    has_full_names = any(tag == "AF" for tag, _ in pairs)
    pairs = [
        (tag, re.sub(r"\n\s*|;\s*" if tag in _LISTS else r"\n\s*", "\n" if tag in (*_LISTS, "RP") else " ", value))
        for tag, value in pairs
        if tag != "CR" and not (tag == "AU" and has_full_names)
    ]
    found = fields.sort(pairs, MEANINGS)
    found.kind = kinds.with_genre(_kind(found), found.first("type"))
    credits.take(found)
    found.credits["authors"] = _authors(found)
    found.grants = list(values.grants(found.first("funding")))
    found.connections = [*references.pointing("ispartof", "doi", found.all("book_doi")), *references.of_wos(cited)]
    found.put("key", accession := found.first("accession"))
    found.add("identifier", accession.replace("ISI:", "WOS:").replace("MEDLINE:", "PMID:"))
    if accession.startswith("MEDLINE:"):
        found.put("title", habits.without_full_stop(found.first("title")))
    found.add("pages", values.full_pages(found.first("page_range")))
    if not found.first("year"):
        found.move("early_access", "year")
    if found.first("series") and found.kind.type in kinds.BOOKLIKE:  # then it is the series that is abbreviated
        found.put("container_short")
    if found.first("event_place") == "ELECTR NETWORK":  # held online
        found.put("event_place")
    if found.kind.type != "book":
        found.put("page_count")
    elif found.first("container_title").casefold() == found.first("title").casefold():
        found.put("container_title")
    return found


def _kind(found: Fields) -> Kind:
    named, medium = kinds.of(found.first("type")), found.first("medium")
    if medium == "J" and "Article" in found.first("type"):  # also a "Proceedings Paper" that a journal printed
        return Kind("article-journal")
    if medium in ("B", "S") and named.type == "article-journal":
        return Kind("chapter", named.genre)
    return named if named.type else Kind(_MEDIA.get(medium, ""))


def _authors(found: Fields) -> list[Credit]:
    authors = credits.affiliate(found.credits["authors"], addresses(found.first("addresses")))
    authors = with_orcids(authors, found.first("orcids"))
    return credits.correspond(authors, ";".join(_CORRESPONDENT.findall(found.first("correspondence"))))


def addresses(written: str) -> Pairs:
    """From "[Voss, Ida; Brandt, Otis] Pond Inst, Leeds, England."."""
    return [(named, place.strip(" .;")) for named, place in _ADDRESS.findall(written)]


def with_orcids(authors: list[Credit], written: str) -> list[Credit]:
    """From "Voss, Ida/0000-0002-1825-0097; ...", in no order and as the profiles spell the names."""
    parts = (part.rpartition("/") for part in written.split(";"))
    return credits.identify(authors, ((name, orcid.replace(" ", "")) for name, _, orcid in parts if name))

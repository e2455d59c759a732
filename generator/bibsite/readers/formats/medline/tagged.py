"""MEDLINE: PubMed's .nbib files, and ERIC's imitation of them."""

import re
from collections.abc import Iterator

from bibsite import identifiers, limits, names, preprints
from bibsite.identifiers import Identifier
from bibsite.model import Connection, Relation
from bibsite.names import Credit
from bibsite.readers import values
from bibsite.readers.schemas import fields, habits
from bibsite.readers.schemas.fields import Fields, Pairs
from bibsite.readers.values import kinds, references
from bibsite.readers.values.kinds import Kind
from bibsite.scanners.lines import Dialect

# The kinds of link to another work, each with its tag.
_LINKED = {
    "corrects": "EFR",
    "iscorrectedby": "EIN",
    "retracts": "ROF",
    "isretractedby": "RIN",
    "iscommenton": "CON",
    "hascomment": "CIN",
}
_MEANINGS = fields.meanings(
    type="PT",
    pmid="PMID",
    key="OID",
    pmcid="PMC",
    title="TI",
    book="BTI",
    original_title="TT",
    year="DP",
    container_title="JT",
    container_short="TA",
    series="CTI",
    volume="VI",
    issue="IP",
    pages="PG",
    edition="EN",
    publisher="PB",
    publisher_place="PL",
    abstract="AB OAB",
    keywords="OT",
    headings="MH",
    language="LA",
    standard_numbers="IS ISSN ISBN",
    locations="LID AID",
    grants="GR",
    databanks="SI",
    earlier="UOF",
    later="UIN",
    **_LINKED,
    # Names are read in their order. The rest is the database's own housekeeping, or speaks of other works.
    ignored="""FAU AU CN AD AUID FED ED FIR IR IRAD OWN STAT DA DCOM LR JID SB OTO OABL EDAT MHDA CRDT PHST PMCR PST SO
        RF""",
)
_ROLES = {"FAU": "authors", "AU": "authors", "CN": "authors", "FED": "editors", "ED": "editors"}
_LABELLED = re.compile(r"(.*?)\s*\[(\w+)\]")
_ELECTRONIC_PAGE = re.compile(r"[eE]?\d{1,9}")


def _interpret(pairs: Pairs) -> Fields:
    pairs = [(tag, value if tag in ("AB", "OAB") else " ".join(value.split())) for tag, value in pairs]
    found = fields.sort(pairs, _MEANINGS)
    found.credits = _credits(pairs)
    found.kind = kinds.with_genre(_kind(found), *found.all("type"))
    found.move("book", "container_title" if found.first("title") else "title")
    for meaning in ("title", "original_title"):
        found.put(meaning, habits.without_full_stop(found.first(meaning)))
    found.put("pages", values.full_pages(found.first("pages")))
    found.add("key", found.first("pmid"))
    found.put("standard_numbers", *(number.replace("ISSN-", "ISSN ") for number in found.all("standard_numbers")))
    if not found.first("publisher"):
        found.put("publisher_place")  # a journal's country
    found.add("keywords", *(heading.partition("/")[0] for heading in found.all("headings")))
    found.grants = [values.slashed_grant(written) for written in found.all("grants")]
    found.relations = list(_relations(found))
    found.connections = list(_connections(found))
    for location in found.all("locations"):
        _locate(found, location)
    return found


def _kind(found: Fields) -> Kind:
    if found.first("book"):
        return Kind("chapter" if found.first("title") else "book")
    # Most of PubMed's types describe a study ("Dataset", "Lecture", "Technical Report") that is in a journal.
    named = kinds.of(*found.all("type"))
    in_journal = found.first("container_title") or found.first("container_short") or found.first("pmid")
    if "Preprint" in found.all("type"):
        return Kind("article")
    return Kind("article-journal") if in_journal and named.type != "article-journal" else named


def _credits(pairs: Pairs) -> dict[str, list[Credit]]:
    """FAU has a name in full, and the AU after it the same in short. AD and AUID belong to the name before them."""
    found: dict[str, list[Credit]] = {"authors": [], "editors": []}
    current: list[Credit] = []
    early: list[str] = []  # before 2014 there was one address, the first author's
    previous = ""
    for tag, value in pairs:
        if tag in _ROLES and previous != "F" + tag:
            current = found[_ROLES[tag]]
            current += [names.organisation(value)] if tag == "CN" else _people(tag, value)
            limits.check_authors(len(current))
        elif tag in ("FIR", "IR"):
            current = []
        elif tag == "AD" and not any(found.values()):
            early.append(value)
        elif tag == "AD" and current:
            current[-1] = names.detailed(current[-1], affiliations=[value])
        elif tag == "AUID" and current and "orcid" in value.lower():
            current[-1] = names.detailed(current[-1], orcid=value)
        previous = tag
    if early and found["authors"]:
        found["authors"][0] = names.detailed(found["authors"][0], affiliations=early)
    return found


def _people(tag: str, written: str) -> tuple[Credit, ...]:
    # The short form is always the family name and then initials, however many: "de Marn TJKL Jr".
    short = re.fullmatch(r"([^,]+?) ([A-Z]{1,5})(?: (Jr|Sr|\d\w\w))?", written) if tag in ("AU", "ED") else None
    if short:
        return (names.of(short[1], ". ".join(short[2]) + ".", suffix=short[3] or ""),)
    return values.name_field(written)


def _relations(found: Fields) -> Iterator[Relation]:
    for written in found.all("databanks"):
        if (doi := written.partition("/")[2]).startswith("10."):
            yield Relation("references", Identifier("doi", doi))
    # A preprint is "updated in" the published paper. So is a systematic review in its next edition, a different work.
    for citation in found.all("later") if found.kind.type == "article" else ():
        yield Relation("ispreprintof", Identifier("doi", citation))
    for citation in filter(preprints.server, found.all("earlier")):
        yield Relation("haspreprint", Identifier("doi", citation))


def _connections(found: Fields) -> Iterator[Connection]:
    for kind in _LINKED:
        for citation in found.all(kind):
            pmids = re.findall(r"PMID: ?(\d+)", citation)
            yield from references.pointing(kind, "pmid", pmids) or references.pointing(kind, "doi", [citation])


def _locate(found: Fields, location: str) -> None:
    labelled = _LABELLED.fullmatch(location[:2000])
    value, label = labelled.groups() if labelled else (location, "")
    if label == "doi":
        found.add("doi", value.replace(" ", ""))
    elif identifiers.recognise(value):
        found.add("identifier", value)
    elif identifiers.web_address(value):
        found.add("url", value)
    elif _ELECTRONIC_PAGE.fullmatch(value) and (not label or value[0] in "eE"):
        found.add("article_number", value)


def _needs_end(pairs: Pairs) -> bool:
    """PubMed closes every article with its citation."""
    tags = {tag for tag, _ in pairs}
    return {"PMID", "OWN", "STAT"} <= tags and "BTI" not in tags and not tags & {"JT", "AID"}


DIALECT = Dialect(
    format="medline",
    opener=r"PMID- ?\d|OWN - ",
    tag=re.compile(r"[ \t]*+([A-Z]{4}|[A-Z]{3}(?= )|[A-Z]{2}(?=  )) *-(?: |$)"),
    once=("PMID", "OWN", "TI"),
    prose=(),
    strays=r"(?:[A-Z]{4}|[A-Z]{3} |(?:DP|VI|IP|PG|JT|TA|MH|OT|TI|AU|AB|AD|IS|LA|PT|SO)  )- ",
    interpret=_interpret,
    end="SO",
    needs_end=_needs_end,
)

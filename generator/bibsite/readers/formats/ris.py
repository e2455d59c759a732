"""RIS, in its 2001 and 2011 forms and as its many producers bend it."""

import re

from bibsite import dates
from bibsite.readers import values
from bibsite.readers.schemas import credits, fields, habits
from bibsite.readers.schemas.fields import Fields, Pairs
from bibsite.readers.values import kinds
from bibsite.readers.values.kinds import Kind
from bibsite.scanners.lines import Dialect

_TYPES = {
    code: kind
    for kind, codes in {
        Kind("article-journal"): "JOUR EJOUR JFULL INPR",
        Kind("article-journal", "Abstract"): "ABST",
        Kind("article-magazine"): "MGZN",
        Kind("article-newspaper"): "NEWS",
        Kind("paper-conference"): "CONF CPAPER",
        Kind("book"): "BOOK EBOOK EDBOOK CTLG CLSWK",
        Kind("chapter"): "CHAP ECHAP",
        Kind("thesis"): "THES",
        Kind("report"): "RPRT GOVDOC",
        Kind("manuscript"): "UNPB UNPD MANSCPT",
        Kind("speech"): "SLIDE",
        Kind("dataset"): "DATA DBASE AGGR",
        Kind("software"): "COMP",
        Kind("patent"): "PAT",
        Kind("standard"): "STAND",
        Kind("webpage"): "ELEC WEB MULTI",
        Kind("post-weblog"): "BLOG",
        Kind("entry-dictionary"): "DICT",
        Kind("entry-encyclopedia"): "ENCYC",
        Kind("motion_picture"): "MPCT VIDEO ADVS",
        Kind("song"): "SOUND",
        Kind("musical_score"): "MUSIC",
        Kind("graphic"): "ART",
        Kind("figure"): "FIGURE CHART",
        Kind("map"): "MAP",
        Kind("pamphlet"): "PAMP",
        Kind("periodical"): "SER",
        Kind("personal_communication"): "PCOMM ICOMM",
        Kind("legal_case"): "CASE",
        Kind("legislation"): "STAT",
        Kind("regulation"): "LEGAL",
        Kind("bill"): "BILL UNBILL",
        Kind("hearing"): "HEAR",
        Kind("document"): "GEN STD",
    }.items()
    for code in codes.split()
}
_MEANINGS = fields.meanings(
    type="TY",
    type_of_work="M3",
    key="ID",
    title="TI T1 CT",
    original_title="TT",
    authors="AU A1",
    editors="ED A2",
    translators="A4",
    year="PY Y1 YR",
    date="DA",
    secondary_title="T2 BT",
    container_title="JF JO",
    container_short="J2 JA JI J1",
    series="T3",
    series_number="SV",
    volume="VL VO",
    issue="IS",
    pages="SP",
    last_page="EP",
    article_number="C7",
    edition="ET",
    publisher="PB PU",
    publisher_place="CY PP PI",
    abstract="AB N2",
    keywords="KW K1",
    language="LA",
    doi="DO DI DOI",
    pmid="PMID PM",
    pmcid="PMCID PMC",
    standard_numbers="SN ISSN ISBN",
    url="UR URL",
    pdf="L1",
    html="L2",
    funding="FU",
    open_access="OA",
    database="DB DP",
    private="N1 RN L4 AV",
    ignored="Y2 LK CR RP ER",  # Y2 is mostly the day of access, and LK a library's link resolver
)
_EDITED_WHOLES = fields.meanings(editors="ED A3 A2", series_number="SV M1")
_BY_TYPE = {
    "book": _MEANINGS | _EDITED_WHOLES,
    "chapter": _MEANINGS | fields.meanings(chapter="SE"),
    "paper-conference": _MEANINGS | fields.meanings(proceedings="C3 BT", event_title="CP"),
    "thesis": _MEANINGS | fields.meanings(supervisors="A3"),
    "report": _MEANINGS | fields.meanings(number="M1"),
}
# Where producers put a DOI or another identifier when they do not use DO.
_HIDING_PLACES = ("AN", "M3", "L3", "N1", "M1", "M2", "U2", "ID")
_SHORT_ISSUE = re.compile(r"\d{1,4}(?:[-/]\d{1,4})?")
_LABELLED_PMID = re.compile(r"PUBMED (\d+)")


def _interpret(pairs: Pairs) -> Fields:
    pairs = _in_usual_tags(pairs)
    tags = dict(reversed(pairs))
    code = tags.get("TY", "").upper()
    kind = kinds.refined(_TYPES.get(code) or kinds.of(code), tags.get("M3", ""))
    found = fields.sort(_one_list_of_authors(pairs), _BY_TYPE.get(kind.type, _MEANINGS))
    found.kind = kind
    _titles(found, tags)
    _identifiers(found, tags)
    _dates(found, tags)
    if kind.type == "article-journal":
        found.add("issue", *(tags[tag] for tag in ("CP", "M1") if _SHORT_ISSUE.fullmatch(tags.get(tag, ""))))
    if tags.get("DB") == "Scopus":
        found.add("open_access", *(value for tag, value in pairs if tag == "N1" and "All Open Access" in value))
    if re.search(r"\b(?:Tel|e-mail|Web site): ", found.first("publisher")):  # ERIC adds where to order
        found.put("publisher", found.first("publisher").partition(". ")[0])
    habits.settle(found)
    _credits(found, pairs, tags, code)
    found.grants = list(values.grants("; ".join(found.lines("funding"))))
    habits.web_links_only(found, "pdf")
    habits.web_links_only(found, "html")
    return found


def _in_usual_tags(pairs: Pairs) -> Pairs:
    """Some databases give a tag a meaning of their own."""
    tags = dict(pairs)
    if "psyc" in tags.get("DB", "").lower() and "Y1" in tags:
        # In Ovid's PsycInfo, M1 has the cited works, A2 their authors, and M3 a class such as "Therapy [3311]".
        editors = [("ED", value.partition(" [Ed")[0]) for tag, value in pairs if tag == "A2" and " [Ed" in value]
        return [(tag, value) for tag, value in pairs if tag not in ("M1", "A2") and not _is_class(tag, value)] + editors
    if "WE" in tags or ("PU" in tags and tags.get("AN", "").startswith("WOS:")):
        # In Web of Science, C3 has the authors' institutions, and not the proceedings.
        return [("institutions" if tag == "C3" else tag, value) for tag, value in pairs]
    if tags.get("DB") == "PMC":  # which lists the days of submission and acceptance as dates of publication
        ids = [("PMCID", tags.get("AN", "")), ("PMID", tags.get("U1", "").partition("[pmid]")[0])]
        kept = [(tag, value) for tag, value in pairs if tag != "PY" or not value[-1].isalpha()]
        return kept + [(tag, value) for tag, value in ids if value.removeprefix("PMC").isdigit()]
    return pairs


def _is_class(tag: str, value: str) -> bool:
    return tag == "M3" and value.endswith("]")


def _one_list_of_authors(pairs: Pairs) -> Pairs:
    """AU and A1 mean the same. Some producers mix them, and some give every name under both."""
    repeats = {value for tag, value in pairs if tag == "AU"}
    return [("AU" if tag == "A1" else tag, value) for tag, value in pairs if tag != "A1" or value not in repeats]


def _titles(found: Fields, tags: dict[str, str]) -> None:
    secondary = found.all("secondary_title")
    if not found.first("title"):
        if "BT" in tags and found.kind.type in ("book", "manuscript", "report", "thesis"):
            found.put("title", secondary.pop())
        elif "ST" in tags:
            found.put("title", tags["ST"])
    elif secondary and _is_from_pure(tags) and tags["T2"] != tags.get("BT"):
        found.put("subtitle", secondary.pop(0))
    elif _ends_titles_with_full_stop(tags):
        found.put("title", habits.without_full_stop(found.first("title")))
    if len(secondary) > 1 and found.kind.type == "paper-conference" and secondary[1] != secondary[0]:
        found.add("event_title", secondary.pop(1))  # Scopus
    if "JF" in tags and found.kind.type in kinds.IN_PERIODICALS:  # then T2 may be a section or a special issue
        secondary.clear()
    # JO is the full name or the abbreviation, whichever the other tags leave open.
    journal = [*found.all("proceedings"), *secondary, *found.all("container_title")]
    if "JO" in tags and journal[0] != tags["JO"]:
        found.add("container_short", tags["JO"])
    if not journal and "SO" in tags:  # Ovid's own tagged form: "Pond Letters. 7(2):3-9, 2020."
        found.add("container_title", tags["SO"].partition(". ")[0])
    elif not journal and found.kind.type == "article-journal":
        found.move("container_short", "container_title")
    if "J2" not in tags and found.first("container_short") in journal[:1]:
        found.put("container_short")


def _ends_titles_with_full_stop(tags: dict[str, str]) -> bool:
    """Ovid, EBSCO, dblp and Lens do."""
    if tags.get("UR", "").startswith("https://lens.org/"):
        return True
    from_dblp = tags.get("ID", "").startswith("DBLP:") and tags.get("PY", "").endswith("//")
    return from_dblp or ("T1" in tags and ("DB" in tags or tags.get("Y1", "").endswith("//")))


def _is_from_pure(tags: dict[str, str]) -> bool:
    """Elsevier's Pure puts the subtitle in T2, straight after T1. It gives the date twice, and a type of work."""
    order = list(reversed(tags))
    adjacent = "T1" in tags and order[order.index("T1") + 1 :][:1] == ["T2"]
    return adjacent and "M3" in tags and "PY" in tags and tags["PY"] == tags.get("Y1")


def _dates(found: Fields, tags: dict[str, str]) -> None:
    # Publishers give the day of going online in Y1, often with its year in PY, and the issue's date in DA.
    online, printed = dates.parse(tags.get("Y1", "")), dates.parse(tags.get("DA", ""))
    if online and printed and online.day:
        other_years = [year for year in found.all("year") if str(online.year) not in year]
        found.put("year", *other_years, tags["DA"], tags["Y1"])
    if " through " in tags.get("Y2", ""):  # Scopus and Pure give the days of a conference
        found.add("event_date", tags["Y2"].partition(" through ")[0])
        if tags.get("DB") == "Scopus":
            found.move("publisher_place", "event_place")
    if tags.get("TY", "").upper() == "INPR":
        found.add("status", "in press")


def _identifiers(found: Fields, tags: dict[str, str]) -> None:
    # A note counts only when it is nothing but the identifier.
    found.add("identifier", *(value for tag in _HIDING_PLACES if len((value := tags.get(tag, "")).split()) <= 2))
    database = found.first("database").lower()
    if tags.get("C2", "").startswith("PMC"):
        found.add("pmcid", tags["C2"].split()[0])
    for tag, producer in (("C2", "scopus"), ("C5", "embase")):
        if database == producer and tags.get(tag, "").isdigit():
            found.add("pmid", tags[tag])
    if labelled := _LABELLED_PMID.search(tags.get("C3", "")):  # Cochrane
        found.add("pmid", labelled[1])
    habits.pubmed_number(found, tags.get("AN") or (tags.get("ID", "") if database.startswith("ovid") else ""))


def _credits(found: Fields, pairs: Pairs, tags: dict[str, str], code: str) -> None:
    if code == "PAT":  # A2 is the issuing office
        found.move("editors", "publisher")
    elif code == "EDBOOK" and not found.first("editors"):
        found.move("authors", "editors")
    elif found.kind.type == "book" and "A3" in tags and "A2" in tags:  # then A2 edits the series
        found.put("editors", *(value for tag, value in pairs if tag in ("ED", "A3")))
    found.put("editors", *dict.fromkeys(found.all("editors")))
    credits.take(found)
    if orcids := [(value.partition(";")[0], value) for tag, value in pairs if tag == "AI" and "ORCID" in value]:  # Ovid
        found.credits["authors"] = credits.identify(found.credits["authors"], orcids)
    if addresses := _addresses(pairs):
        found.credits["authors"] = credits.affiliate(found.credits["authors"], addresses)
        found.custom = [(tag, value) for tag, value in found.custom if tag not in ("M1", "C1", "AD")]


def _addresses(pairs: Pairs) -> Pairs:
    """Embase names the authors in M1, and Ovid in AD. OpenAlex and others put C1 or AD after each author."""
    named = [pair for tag, value in pairs if tag in ("M1", "AD") for pair in credits.parenthesised(value)]
    authors = {value for tag, value in pairs if tag in ("AU", "A1")}
    parts = (value.partition(": ") for tag, value in pairs if tag == "AD")
    named += [(name, address) for name, _, address in parts if address and name in authors]
    following: Pairs = []
    author, interleaved = "", False
    for tag, value in pairs:
        if tag in ("AU", "A1"):
            author, interleaved = value, interleaved or bool(following)
        elif tag in ("C1", "AD") and author:
            following.append((author, value))
        else:
            author = ""
    return named or (following if interleaved else [])


DIALECT = Dialect(
    format="ris",
    opener=r"TY[ \t]{0,3}-",
    # Only a known tag may be spaced loosely, or a line of an abstract could pass for one.
    tag=re.compile(
        rf"[ \t]*+((?:{'|'.join(_MEANINGS)})(?=[ \t]{{0,3}}-(?:\s|$))|TY(?=[ \t]{{0,3}}-)|ER(?=\s*$)"
        r"|[A-Z][A-Z0-9]{1,4}(?=  -))[ \t]*-?"
    ),
    once=("TY", "TI", "T1"),
    prose=("AB", "N1", "N2", "RN"),
    strays=r"(?!DP|VI|IP|PG|JT|TA|MH|OT|ER)[A-Z][A-Z0-9]  - ",
    interpret=_interpret,
    end="ER",
    needs_end=lambda pairs: not any(tag in ("UI", "VN") for tag, _ in pairs),  # Ovid's own tagged form has none
)

"""An article in JATS or NLM's older tags: its front matter, and which works it cites. Its text is not read."""

import re
from collections.abc import Iterator

from msgspec import structs

from bibsite import limits, names
from bibsite.model import Connection, Grant, Licence, Record, Relation
from bibsite.names import Credit
from bibsite.readers import values
from bibsite.readers.base import Remarks
from bibsite.readers.schemas import fields, jats
from bibsite.readers.values import kinds, references, roles
from bibsite.readers.values.kinds import Kind
from bibsite.scanners.xml.element import MISSING, Element
from bibsite.text import markup

NAMES = "article"

_ARTICLE = Kind("article-journal")
_RELATIONS = {"preprint": "haspreprint", "published-article": "ispreprintof"}
_NOTICES = {
    "corrected-article": "corrects",
    "correction-forward": "iscorrectedby",
    "retracted-article": "retracts",
    "retraction-forward": "isretractedby",
}
_CITED_NAMES = ("person-group/name", "person-group/string-name", "name", "string-name")
_IN_PRINT = ("ppub", "print", "collection", "epub-ppub", "cover", "issue")
_NO_DATE_OF_PUBLICATION = re.compile(r"release|submitted|received|accepted|preprint|update|corrected|retracted")
_MARK = re.compile(r"\s*<sup>[^<>]{0,8}</sup>")  # an affiliation's number, where it is no `label`


def recognises(element: Element) -> bool:
    return element.name == "article" and bool(element["front"])


def read(article: Element, remarks: Remarks) -> Iterator[Record]:
    meta, journal = article["front/article-meta"], article["front/journal-meta"]
    found = fields.Fields(kind=_kind(article), grants=list(_grants(meta)))
    found.credits = roles.sort(_credited(meta)).by_role()
    found.relations = list(filter(None, _relations(meta)))
    found.connections = [*_notices(meta), *_cited(article)]
    meetings = [meeting for meeting in meta.all("conference") if meeting.get("content-type") != "session"]
    meeting = meetings[-1] if meetings else MISSING  # a congress comes before the conference within it
    for meaning, element in {
        "title": meta["title-group/article-title"],
        "subtitle": meta["title-group/subtitle"],
        "container_title": journal.first("journal-title-group/journal-title", "journal-title") or _short(journal),
        "container_short": _short(journal),
        "publisher": journal["publisher/publisher-name"],
        "volume": meta["volume"],
        "issue": meta["issue"],
        "pages": meta.first("fpage", "page-range"),
        "last_page": MISSING if "-" in meta["lpage"].text else meta["lpage"],  # SPIE: 125120E to 125120E-9
        "article_number": meta["elocation-id"],
        "event_title": meeting["conf-name"],
        "event_place": meeting["conf-loc"],
        "event_date": meeting["conf-date"],
    }.items():
        found.add(meaning, jats.markup(element))
    for number in meta.all("article-id"):
        if (scheme := values.own_scheme(number.get("pub-id-type"))) and number.get("specific-use") != "version":
            found.add(scheme, f"PMC{number.text}" if scheme == "pmcid" and number.text.isdecimal() else number.text)
    found.add("identifier", *(number.text for number in meta.all("article-id") if "://" in number.text))
    found.add("key", found.first("doi"), found.first("pmcid"), *meta.texts("article-id"))
    found.add("date", *_dates(meta))
    found.add("abstract", jats.abstract(meta.all("abstract")))
    found.add("keywords", *_keywords(meta))
    found.add("language", article.get("lang"))
    found.add("standard_numbers", *journal.texts("issn", "isbn"), *meta.texts("isbn"))
    page, pdfs = values.page_and_pdfs(uri.get("href") for uri in meta.all("self-uri"))
    found.add("url", page)
    licence, is_open = _rights(meta)
    record = fields.convert(found, remarks, "jats")
    yield structs.replace(record, links=pdfs, licence=licence, open_access=is_open)


def _kind(article: Element) -> Kind:
    """Most types are a journal's sections, such as "brief-report", and name no other kind of publication."""
    kind = kinds.of_reference_type(article.get("article-type"))
    return kind if kind.type in ("article", "article-journal", "paper-conference", "review-book") else _ARTICLE


def _short(journal: Element) -> Element:
    stated = journal.first("journal-title-group/abbrev-journal-title", "abbrev-journal-title")
    ids = (found for found in journal.all("journal-id") if found.get("journal-id-type") in ("nlm-ta", "iso-abbrev"))
    return stated or next(ids, MISSING)


def _dates(meta: Element) -> list[str]:
    """The issue's date first, since a paper is cited by that year. Another of the same year may add the day."""
    dated = []
    for date in meta.all("pub-date"):
        labels = [date.get(name) for name in ("pub-type", "date-type", "publication-format")]
        if not _NO_DATE_OF_PUBLICATION.search(" ".join(labels)):
            dated.append((set(labels).isdisjoint(_IN_PRINT), _date(date)))
    written = [date for _, date in sorted(dated, key=lambda ranked: ranked[0]) if date]
    return written or list(meta.texts("permissions/copyright-year", "copyright-year"))


def _date(date: Element) -> str:
    year, month, day = (date[part].text for part in ("year", "month", "day"))
    if not year:
        return date.get("iso-8601-date") or date["string-date"].text
    if not month.strip("0"):
        return year
    parts = (year, month, day) if day.strip("0") else (year, month)
    return "-".join(parts) if month.isdecimal() else " ".join(reversed(parts))


def _keywords(meta: Element) -> Iterator[str]:
    for group in meta.all("kwd-group"):
        if not re.search(r"(?i)abbrev|pacs|msc|jel|code", group.get("kwd-group-type")):
            yield from map(jats.markup, group.all("kwd"))


def _credited(meta: Element) -> Iterator[tuple[Credit, list[str]]]:
    """An editor of an article is the journal's, who handled it, and has no part in the work."""
    groups = meta.all("contrib-group")
    if not meta.all("contrib-group/contrib/name", "contrib-group/contrib/string-name"):
        groups += meta.all("contrib-group/contrib/collab/contrib-group")  # a collaboration signs for its members
    limits.check_authors(sum(len(group.all("contrib")) for group in groups))
    by_id = {raw.get("id", ""): Element(raw) for raw in meta.raw.iter("{*}aff", "{*}aff-alternatives")}
    places = {name: _place(element) for name, element in by_id.items()}
    referred = {name for raw in meta.raw.iter("{*}xref", "{*}contrib") for name in raw.get("rid", "").split()}
    for group in groups:
        # A lone affiliation that nobody refers to is that of the whole group.
        beside = group.all("aff") or meta.all("aff")
        shared = [_place(beside[0])] if len(beside) == 1 and beside[0].get("id") not in referred else []
        for contrib in group.all("contrib"):
            written = contrib.get("contrib-type") or group.get("content-type") or "author"
            if "non-byline" in written or not re.search(r"(?i)^(?:author|collab|transl)|-author$", written):
                continue
            links = (name for link in (contrib, *contrib.all("xref")) for name in link.get("rid").split())
            own = [*map(_place, contrib.all("aff")), *(places[name] for name in links if name in places)]
            role = "translator" if written.lower().startswith("transl") else "author"
            yield from ((credit, [role]) for credit in _credits(contrib, own or shared))
        if group["etal"]:
            yield names.OTHERS, ["author"]


def _credits(contrib: Element, places: list[str]) -> tuple[Credit, ...]:
    name = contrib.first("name", "name-alternatives/name", "string-name", "name-alternatives/string-name")
    if collab := contrib.first("collab", "collab-alternatives/collab", "collab-name", "collab-wrap/collab-name"):
        named = values.literal_name(markup.plain(jats.markup(collab)))
    elif name["surname"] or name["given-names"]:
        named = values.name_parts(name["surname"].plain, name["given-names"].plain, "", name["suffix"].text)
    else:
        named = values.name_field(name.plain)
    orcids = (found.text for found in contrib.all("contrib-id") if found.get("contrib-id-type").lower() == "orcid")
    corresponds = contrib.get("corresp") == "yes" or any(x.get("ref-type") == "corresp" for x in contrib.all("xref"))
    credits = values.described(named, next(orcids, ""), places, corresponding=corresponds)
    if contrib.get("equal-contrib") == "yes":
        return tuple(structs.replace(credit, marks=("*", *credit.marks)) for credit in credits)
    return credits


def _place(aff: Element) -> str:
    """An affiliation's parts may stand side by side with nothing between them."""
    aff = aff["aff"] or aff
    for raw in aff.raw.iter("{*}institution", "{*}institution-wrap", "{*}addr-line", "{*}country", "{*}city"):
        if raw.getnext() is not None and not (raw.tail or "").strip():
            raw.tail = ", "
    written = _MARK.sub("", jats.markup(aff, "label"))
    return re.sub(r"\s*,[\s,]*", ", ", " ".join(written.split())).strip(" ,;")


def _rights(meta: Element) -> tuple[Licence | None, bool | None]:
    """A licence's paragraph is a sentence about it, so only its address is read."""
    addresses = []
    for licence in meta.all("permissions/license", "license"):
        inside = (Element(raw).get("href") or raw.text or "" for raw in licence.raw.iter("{*}ext-link", "{*}uri"))
        mentioned = re.findall(r"https?://creativecommons\.org/[\w./-]+[\w/]", licence.text)
        addresses += [licence.get("href"), *licence.texts("license_ref"), *inside, *mentioned]
    commons = [address for address in addresses if "creativecommons.org" in address]
    return values.rights(("", address) for address in (commons or list(filter(None, addresses)))[:1])


def _grants(meta: Element) -> Iterator[Grant]:
    for award in meta.all("funding-group/award-group", "support-group/funding-group/award-group"):
        source = award["funding-source"]
        named = (found for found in source.all("named-content") if found.get("content-type").endswith("name"))
        funder = source.first("institution-wrap/institution", "institution") or next(named, source)
        for number in [jats.markup(found) for found in award.all("award-id")] or [""]:
            if funder.text or number:
                yield values.grant(jats.markup(funder, *(("named-content",) if funder is source else ())), number)


def _relations(meta: Element) -> Iterator[Relation | None]:
    for related in meta.all("related-article"):
        if kind := _RELATIONS.get(related.get("related-article-type")):
            yield values.relation(kind, related.get("ext-link-type"), related.get("href"))


def _notices(meta: Element) -> Iterator[Connection]:
    for related in meta.all("related-article"):
        if kind := _NOTICES.get(related.get("related-article-type")):
            yield from references.pointing(kind, values.scheme(related.get("ext-link-type")), [related.get("href")])


def _cited(article: Element) -> Iterator[Connection]:
    """A reference may be divided into elements, or be one text with or without a link."""
    for reference in article.all("back/ref-list/ref", "back/ref-list/ref-list/ref", "back/sec/ref-list/ref"):
        for citation in reference.all("element-citation", "mixed-citation", "nlm-citation", "citation"):
            numbered = [
                connection
                for number in citation.all("pub-id")
                for connection in references.pointing(
                    "references", values.scheme(number.get("pub-id-type")), [number.text]
                )
            ]
            written = " ".join([*map(str, citation.raw.itertext()), *(link.get("href") for link in citation)])
            author = citation.first(*(f"{path}/surname" for path in _CITED_NAMES))
            place = (citation[part].text for part in ("year", "volume", "fpage"))
            yield from numbered or references.in_reference(written) or references.by_locus(author.text, *place)

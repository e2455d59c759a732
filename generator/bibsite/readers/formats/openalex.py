"""OpenAlex's works."""

import re
from collections.abc import Iterator
from typing import Any

from bibsite import limits
from bibsite.model import Grant, Link, Record
from bibsite.names import Credit, Name
from bibsite.readers import values
from bibsite.readers.base import Remarks
from bibsite.readers.values import kinds, references
from bibsite.readers.values.kinds import Kind
from bibsite.scanners.tree import Node
from bibsite.text import Text, markup

# OpenAlex guesses keywords, and those it is less sure of are often about something else.
_LEAST_KEYWORD_SCORE = 0.6
# A script's own JSON may have little more in common with OpenAlex's than `publication_year`.
_READ = frozenset("id ids doi type title display_name publication_year publication_date abstract language".split())


def recognises(item: dict[str, Any]) -> bool:
    own = item.get("id")
    return "authorships" in item or "publication_year" in item or (type(own) is str and "openalex.org/W" in own)


def read(item: Node, remarks: Remarks) -> Iterator[Record]:
    location, biblio, ids = item.first("primary_location", "host_venue"), item["biblio"], item["ids"]
    source = location["source"] or location
    kind, venue = _kind(item, location), source["display_name"].plain
    # A repository is a venue only for a preprint. For a book or chapter the source is a series or a publisher's shelf.
    if source["type"].text == "repository":
        venue = re.sub(r" \(.*\)$", "", venue)
        host: dict[str, Any] = {"container_title" if kind.type == "article" else "publisher": venue}
    else:
        series = venue if source["type"].text == "book series" else ""
        named = location["raw_source_name"].plain
        venue = "" if series or source["type"].text == "ebook platform" else venue
        host = {
            "container_title": venue or (named if named != series and kind.type != "book" else ""),
            "series": series,
            "publisher": source.first("host_organization_name", "publisher").plain,
        }
    own = {"doi": item["doi"] or ids["doi"], "pmid": ids["pmid"], "pmcid": ids["pmcid"], "openalex": item["id"]}
    # The first of January stands for any day of a year.
    issued = values.issued(remarks, item["publication_date"].text.removesuffix("-01-01"), item["publication_year"].text)
    keywords = (word.first("display_name", "keyword").text for word in item["keywords"] if _is_likely(word))
    pdf = (item["best_oa_location"]["pdf_url"] or location["pdf_url"]).text
    yield Record(
        place=remarks.place,
        format="openalex",
        key=item["id"].text.rpartition("/")[2],
        type=kind.type,
        genre=kind.genre,
        title=item.first("title", "display_name").rich,
        authors=tuple(credit for authorship in item["authorships"] for credit in _credits(authorship)),
        more_authors=_is_cut_off(item),
        issued=issued.date,
        status=issued.status,
        volume=biblio["volume"].text,
        issue=biblio["issue"].text,
        pages=values.pages(biblio["first_page"].text, biblio["last_page"].text),
        abstract=_abstract(item["abstract_inverted_index"]) or item["abstract"].rich,
        keywords=values.keywords(*keywords, listed=True),
        language=item["language"].text,
        identifiers=values.labelled((scheme, value.text) for scheme, value in own.items()),
        connections=references.pointing("references", "openalex", item["referenced_works"].texts),
        issns=source["issn"].texts,
        url=location.first("landing_page_url", "url").text,
        links=(Link("pdf", pdf),) if pdf.startswith("http") else (),
        licence=values.licence(location["license"].text),
        open_access=values.flag(item["open_access"]["is_oa"]),
        grants=tuple(_grants(item)),
        retracted=values.flag(item["is_retracted"]) or None,
        unread=() if "authorships" in item.value else item.others(_READ),
        **host,
    )


def _is_cut_off(item: Node) -> bool:
    """Lists of works end each one's authors at the hundredth, and no longer set the flag for that."""
    positions = [authorship["author_position"].text for authorship in item["authorships"]]
    return bool(values.flag(item["is_authors_truncated"])) or (len(positions) == 100 and positions[-1] != "last")


def _kind(item: Node, location: Node) -> Kind:
    """OpenAlex long called a conference paper an "article"; what the publisher said is more exact."""
    own, deposited = item["type"].text, (item["type_crossref"] or location["raw_type"]).text
    if own in ("article", "other", "review", "letter", ""):
        if location["source"]["type"].text == "conference":
            return Kind("paper-conference")
        if location["source"]["type"].text == "repository" and location["version"].text == "submittedVersion":
            return Kind("article")
        return kinds.CROSSREF_TYPES.get(deposited) or kinds.of(deposited, own)
    return kinds.of(own) if kinds.of(own).type else kinds.of(deposited)


def _credits(authorship: Node) -> tuple[Credit, ...]:
    author = authorship["author"]
    printed, profile = (
        values.name_field(re.sub(r"(?<=[a-z]{2})(?=[A-Z]\.)", " ", name.text))  # "IdaK. Voss"
        for name in (authorship["raw_author_name"], author["display_name"])
    )
    institutions = [institution["display_name"].text for institution in authorship["institutions"]]
    return values.described(
        profile if not printed or (profile and _spells_out(profile[0].name, printed[0].name)) else printed,
        orcid=(authorship["raw_orcid"] or author["orcid"]).text,
        affiliations=authorship.first("raw_affiliation_strings", "raw_affiliation_string").texts or institutions,
        corresponding=bool(values.flag(authorship["is_corresponding"])),
    )


def _spells_out(profile: Name, printed: Name) -> bool:
    same = printed.surname == profile.surname and printed.given[:1] == profile.given[:1]
    return same and len(printed.given) < len(profile.given)


def _abstract(index: Node) -> Text:
    placed = [(int(at), word) for word, places in index.members() for at in places.texts if at.isdecimal()]
    limits.check_length(sum(len(word) + 1 for _, word in placed))
    return markup.parse(re.sub(r"^Abstract (?=[A-Z])", "", " ".join(word for _, word in sorted(placed))))


def _is_likely(keyword: Node) -> bool:
    try:
        return float(keyword["score"].text) >= _LEAST_KEYWORD_SCORE
    except ValueError:
        return True


def _grants(item: Node) -> Iterator[Grant]:
    funded = set()
    for grant in item.first("awards", "grants"):
        funded.add(funder := grant["funder_display_name"].plain)
        yield Grant(grant["display_name"].plain, funder, grant.first("funder_award_id", "award_id").plain)
    others = (funder["display_name"].plain for funder in item["funders"])
    yield from (Grant(funder=funder) for funder in others if funder not in funded)

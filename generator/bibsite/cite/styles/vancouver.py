"""Vancouver, as in the National Library of Medicine's Citing Medicine."""

import re
from functools import lru_cache

from bibsite.cite import facts
from bibsite.cite.styles import parts, people, quotes, roles
from bibsite.cite.styles.parts import joined, sentences, wrapped
from bibsite.cite.styles.people import Members
from bibsite.model import Work
from bibsite.names import Credit
from bibsite.text import ITALIC

_MOST_NAMES = 6
_STOP = re.compile(r"\.(?!\w)")  # of "Phys. Rev.", and not of "Ponds.org"


def reference(work: Work, members: Members) -> str:
    creators = _names(work.authors, members, work.more_authors)
    if lead := roles.lead(work):
        creators = _helper(lead, members)
    doi = facts.doi(work)
    url = "" if doi else facts.url(work)
    status = parts.capitalised(work.status)
    review = ""
    if parts.may_be_review(work):
        review = parts.review(work, lambda credits: _names(credits, members), work.reviewed_title.source)
        review = review.replace(ITALIC.open, "").replace(ITALIC.close, "")  # this style has none
    text = sentences(creators, *_title_and_source(work, members, " [Internet]" if url else ""), review, status)
    return joined(" ", text, wrapped("doi:", doi), _in_pubmed(work), wrapped("Available from: ", url))


def _in_pubmed(work: Work) -> str:
    pmid, pmcid = work.identifier("pmid"), work.identifier("pmcid")
    return sentences(joined("; ", wrapped("PubMed PMID: ", pmid), wrapped("PubMed Central PMCID: ", pmcid)))


def _title_and_source(work: Work, members: Members, medium: str) -> tuple[str, ...]:
    title, container = quotes.nested(work.title.source), quotes.nested(work.container_title)
    year = parts.year(work.issued)
    pages = facts.article_number(work) or parts.pages(work.pages, 1)
    if container and (work.type in facts.IN_PERIODICALS or work.type in facts.ON_THE_WEB):
        journal = work.container_short.replace(".", "") or _STOP.sub("", container)
        issue = joined(":", work.volume + wrapped("(", work.issue, ")"), pages)
        translators = [_helper(part, members) for part in roles.translators(work)]
        when = joined(";" if work.volume or work.issue else ":", _date(work), issue)
        return title, *translators, journal + medium, when
    if parts.is_presented(work):
        event = joined("; ", work.event_title or container, _date(work), work.event_place)
        kind = work.genre or ("Paper" if work.type == "paper-conference" else "")
        presented = "Presented" if kind in ("", "Presentation") else f"{kind} presented"
        return title + medium, f"{presented} at: {event}"
    if work.type == "article":
        return title + medium, container, joined("; ", "" if container else work.publisher, year)
    volume = joined(", ", parts.volume(work, "Vol. "), parts.lone_issue(work, "No. "))
    numbers = (parts.edition(work.edition), "" if work.series else volume)
    place = wrapped("[", work.publisher_place, "]") if work.type == "thesis" else work.publisher_place
    imprint = joined("; ", joined(": ", place, work.publisher), _date(work, 2) if work.type == "report" else year)
    series = wrapped("(", joined("; ", work.series, work.series_number or work.volume), ")") if work.series else ""
    helpers = [_helper(part, members) for part in roles.helpers(work)]
    pages = wrapped("p. ", pages) if parts.is_part(work) else ""
    if container:
        owners = _names(roles.book_authors(work), members)
        if not owners and work.editors and helpers:
            owners = helpers.pop(0)
        book = (f"In: {owners}", container + medium) if owners else (f"In: {container}{medium}",)
        return title, *book, *numbers, *helpers, imprint, pages, series
    if work.type == "thesis":
        genre, number = work.genre or "thesis", work.number
    elif work.number:
        genre, number = "", parts.designation(work)
    else:
        genre, number = work.genre if work.type != "book" else "", ""
    title = joined(" ", title, wrapped("[", genre, "]")) + medium
    return title, *numbers, wrapped("Version ", work.version), *helpers, imprint, pages, series, number


def _date(work: Work, precision: int = 3) -> str:
    date = work.issued
    if not (date and date.month):
        return parts.year(date)
    return joined(" ", parts.year(date), parts.MONTHS[date.month][:3], str(date.day or "") if precision > 2 else "")


def _names(credits: tuple[Credit, ...], members: Members, more: bool = False) -> str:
    names = ", ".join([people.forms(credit, members).bare_initials_last for credit in credits[:_MOST_NAMES]])
    return f"{names}, et al." if names and (more or len(credits) > _MOST_NAMES) else names


@lru_cache(maxsize=64)  # a volume's papers share its editors
def _helper(part: roles.Part, members: Members) -> str:
    return f"{_names(part[1], members)}, {roles.label(part, roles.NOUNS)}"

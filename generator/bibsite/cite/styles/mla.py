"""MLA, 9th edition."""

import re

from bibsite.cite import facts
from bibsite.cite.styles import parts, people, quotes, roles
from bibsite.cite.styles.headline import headline
from bibsite.cite.styles.parts import capitalised, italic, joined, quoted, sentences, wrapped
from bibsite.cite.styles.people import Members
from bibsite.model import Work
from bibsite.names import Credit

_MONTHS = ("", *"Jan. Feb. Mar. Apr. May June July Aug. Sept. Oct. Nov. Dec.".split())
_QUOTED = frozenset("article paper-conference speech dataset manuscript document post post-weblog".split())
_SEVERAL = re.compile(r"\d+[-–]\d+")
_DATED_BY_YEAR = facts.IN_BOOKS | {"book", "thesis", "motion_picture"}


def reference(work: Work, members: Members) -> str:
    title = headline(work.title.source, work.language)
    title = quoted(title) if parts.is_in_container(work) or work.type in _QUOTED else italic(quotes.nested(title))
    creators = _names(work.authors, members, inverted=True, more=work.more_authors)
    if lead := roles.lead(work):
        creators = f"{_names(lead[1], members, inverted=True)}, {roles.label(lead, roles.NOUNS)}"
    review = ""
    if parts.may_be_review(work):
        review = parts.review(work, lambda credits: _names(credits, members), headline(work.reviewed_title.source, ""))
    return sentences(creators, title, review, parts.year(work.original_date), *_source(work, members))


def _source(work: Work, members: Members) -> tuple[str, ...]:
    link = facts.link(work)
    if parts.is_presented(work):
        meeting = work.event_title or work.container_title
        return work.genre, joined(", ", meeting, _date(work), work.event_place, link)
    date = _date(work)
    if work.type == "thesis":
        university = work.publisher or work.publisher_place
        return joined(", ", date, link), joined(", ", university, work.genre or ("thesis" if university else "Thesis"))
    container = italic(quotes.nested(headline(work.container_title, work.language)))
    periodical = work.type in facts.IN_PERIODICALS or (parts.is_in_periodical(work) and not work.publisher)
    details = joined(
        ", ",
        wrapped("by ", _names(roles.book_authors(work), members)) if work.contributors else "",
        *[f"{roles.VERBS[role]} by {_names(credits, members)}" for role, credits in reversed(roles.helpers(work))],
        parts.edition(work.edition),
        wrapped("version ", work.version),
        parts.volume(work),
        wrapped("nos. " if _SEVERAL.fullmatch(work.issue) else "no. ", work.issue),
        parts.designation(work) if work.number else "",
    )
    pages = wrapped("article ", facts.article_number(work)) or parts.labelled_pages(work.pages, 2)
    publication = joined(
        ", ",
        joined(", ", container, details) if container else capitalised(details),
        "" if periodical or work.publisher == work.container_title else parts.publisher(work),
        date,
        pages if parts.is_part(work) else "",
        link,
    )
    return publication, joined(" ", headline(work.series, work.language), work.series_number) if work.series else ""


def _date(work: Work) -> str:
    date = work.issued
    if date and date.month and (work.type not in _DATED_BY_YEAR or parts.is_presented(work)):
        day = str(date.day) if date.day and work.type != "article-journal" else ""
        return joined(" ", day, _MONTHS[date.month], parts.year(date))
    return parts.year(date) or work.status


def _names(credits: tuple[Credit, ...], members: Members, *, inverted: bool = False, more: bool = False) -> str:
    if not credits:
        return ""
    forms = people.forms(credits[0], members)
    first = forms.inverted if inverted else forms.in_full
    if more or len(credits) > 2:
        return f"{first}, et al." if inverted else f"{first} et al."
    if len(credits) == 1:
        return first
    return people.series([first, people.forms(credits[1], members).in_full], comma_in_pair=inverted)

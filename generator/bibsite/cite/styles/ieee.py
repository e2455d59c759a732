"""IEEE."""

from functools import lru_cache

from bibsite.cite import facts
from bibsite.cite.styles import parts, people, quotes, roles
from bibsite.cite.styles.parts import italic, joined, quoted, sentences, wrapped
from bibsite.cite.styles.people import Members
from bibsite.model import Work
from bibsite.names import Credit

_MOST_NAMES = 6
_MONTHS = ("", *"Jan. Feb. Mar. Apr. May Jun. Jul. Aug. Sep. Oct. Nov. Dec.".split())
_IN_ITALICS = frozenset(("book", "standard", "software", "motion_picture", "graphic", "song", "periodical"))
_ET_AL = italic("et al.")
_ROLES: roles.Labels = {
    "editor": ("Ed.", "Eds."),
    "translator": ("Trans.", "Trans."),
    "both": ("Ed. and Trans.", "Eds. and Trans."),
}


def reference(work: Work, members: Members) -> str:
    creators = _names(work.authors, members, work.more_authors)
    if lead := roles.lead(work):
        creators = _helpers([lead], members)
    if work.type in _IN_ITALICS:
        body = _book(work, members)
    else:
        source = _source(work, members)
        if parts.may_be_review(work):
            review = parts.review(work, lambda credits: _names(credits, members), work.reviewed_title.source)
            source = joined(", ", review[:1].lower() + review[1:], source)
        body = joined(" ", quoted(work.title.source, "," if source else "."), source)
    text = joined(", ", creators, body)
    if doi := facts.doi(work):
        if work.type == "article-journal" and (work.container_title or work.issued):
            return f"{text}, doi: {doi}."
        return joined(" ", sentences(text), f"doi: {doi}.")
    return joined(" ", sentences(text), wrapped("[Online]. Available: ", facts.url(work)))


def _book(work: Work, members: Members) -> str:
    volume = joined(", ", parts.volume(work), wrapped("no. ", work.issue))
    details = (parts.edition(work.edition), "" if work.series else volume, wrapped("version ", work.version))
    translators = _helpers([part for part in roles.helpers(work) if part[0] != "editor"], members)
    title = joined(", ", italic(quotes.nested(work.title.source)), *details, work.number, translators)
    series = joined(", ", _series(work), volume) if work.series else ""
    return sentences(title, series, joined(", ", _imprint(work), _date(work, 1 if work.type == "book" else 3)))


def _source(work: Work, members: Members) -> str:
    """All that follows a quoted title."""
    volume, article = parts.volume(work), wrapped("Art. no. ", facts.article_number(work))
    pages = "" if article else parts.labelled_pages(work.pages)
    if work.type in facts.IN_PERIODICALS:
        date = _date(work, 3 if work.type in ("article-magazine", "article-newspaper") else 2)
        translators = _helpers(roles.translators(work), members) if work.translators else ""
        journal = italic(work.container_short or work.container_title)
        issue = wrapped("no. ", work.issue.replace("-", "–"))
        return joined(", ", translators, journal, volume, issue, pages, date, article)
    if parts.is_presented(work):
        date = _date(work, 3 if work.type == "speech" else 2)
        return joined(", ", f"presented at the {parts.meeting(work)}", date)
    if work.type in facts.IN_BOOKS:
        book = wrapped("in ", italic(quotes.nested(work.container_title)))
        editors = joined(", ", _names(roles.book_authors(work), members), _helpers(roles.helpers(work), members))
        imprint = joined(
            ", ", _imprint(work), _date(work, 2 if work.type == "paper-conference" else 1), pages or article
        )
        if work.series:
            series = joined(", ", book, parts.edition(work.edition), editors, _series(work), volume)
            return joined(" ", sentences(series), imprint)
        return joined(", ", book, parts.edition(work.edition), volume, editors, imprint)
    if work.type == "thesis":
        return joined(", ", work.genre or "Thesis", work.publisher, work.publisher_place, _date(work, 1))
    if work.type == "report":
        return joined(", ", work.publisher, work.publisher_place, parts.designation(work), _date(work, 2))
    if work.type == "article":
        return joined(", ", _date(work, 3), italic(work.container_title or work.publisher))
    if work.type == "patent":
        return joined(", ", parts.designation(work), _date(work, 3))
    where = joined(", ", work.container_title, work.publisher, work.publisher_place)
    return joined(", ", work.genre, wrapped("version ", work.version), where, work.number, _date(work, 3))


def _series(work: Work) -> str:
    return joined(", ", f"in {work.series}", wrapped("no. ", work.series_number)) if work.series else ""


def _imprint(work: Work) -> str:
    return joined(": ", work.publisher_place, work.publisher)


def _date(work: Work, precision: int) -> str:
    """The year, month and day, as far as `precision` counts, and any status."""
    date = work.issued
    text = parts.year(date)
    if date and date.month and precision > 1:
        text = joined(" ", _MONTHS[date.month], f"{date.day:02}," if date.day and precision > 2 else "", text)
    return joined(", ", text, parts.capitalised(work.status)) if work.status else text


def _names(credits: tuple[Credit, ...], members: Members, more: bool = False) -> str:
    if credits and (more or len(credits) > _MOST_NAMES):
        return f"{people.forms(credits[0], members).initials_first} {_ET_AL}"
    return people.series([people.forms(credit, members).initials_first for credit in credits])


def _helpers(helpers: list[roles.Part], members: Members) -> str:
    return ", ".join([_helper(part, members) for part in helpers])


@lru_cache(maxsize=64)  # a volume's papers share its editors
def _helper(part: roles.Part, members: Members) -> str:
    return f"{_names(part[1], members)}, {roles.label(part, _ROLES)}"

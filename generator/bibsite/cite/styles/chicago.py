"""Chicago, 18th edition, author-date."""

from functools import lru_cache

from bibsite.cite import facts
from bibsite.cite.styles import parts, people, quotes, roles
from bibsite.cite.styles.headline import headline
from bibsite.cite.styles.parts import capitalised, italic, joined, quoted, sentences, wrapped
from bibsite.cite.styles.people import Members
from bibsite.model import Work
from bibsite.names import Credit

_MOST_NAMES, _NAMES_BEFORE_ET_AL = 6, 3
_QUOTED = facts.ON_THE_WEB | {"article", "paper-conference", "speech", "thesis", "dataset", "manuscript", "document"}
_DATED_BY_DAY = facts.ON_THE_WEB | {"article", "dataset", "software"}
_ROLES: roles.Labels = {
    "editor": ("ed.", "eds."),
    "translator": ("trans.", "trans."),
    "both": ("ed. and trans.", "eds. and trans."),
}


def reference(work: Work, members: Members) -> str:
    title = headline(work.title.source, work.language)
    title = quoted(title) if parts.is_in_container(work) or work.type in _QUOTED else italic(quotes.nested(title))
    creators = _names(work.authors, members, inverted=True, more=work.more_authors)
    if lead := roles.lead(work):
        creators = f"{_names(lead[1], members, inverted=True)}, {roles.label(lead, _ROLES)}"
    opening: tuple[str, ...] = (creators, _year(work), title) if creators else (title, _year(work))
    status = capitalised(work.status) if work.issued else ""
    if parts.may_be_review(work):
        reviewed = headline(work.reviewed_title.source, "")
        opening += (parts.review(work, lambda credits: _names(credits, members), reviewed),)
    return sentences(*opening, *_source(work, members), status, facts.link(work))


def _source(work: Work, members: Members) -> tuple[str, ...]:
    container = italic(quotes.nested(headline(work.container_title, work.language)))
    if parts.is_in_periodical(work):
        translators = _helpers(roles.translators(work), members) if work.translators else []
        return *map(capitalised, translators), _periodical(work, container)
    day = parts.month_and_day(work.issued)
    if parts.is_presented(work):
        if work.type == "paper-conference":
            return wrapped("Paper presented at ", parts.meeting(work)), day
        return work.genre, joined(", ", parts.meeting(work), day)
    if work.type == "thesis":
        return (joined(", ", work.genre or "Thesis", work.publisher or work.publisher_place),)
    if work.type == "patent":
        return (
            joined(", ", joined(" ", work.genre, work.number), wrapped("issued ", day, f", {parts.year(work.issued)}")),
        )
    if work.type == "article":
        return (joined(", ", "Preprint", work.container_title or work.publisher, day),)
    if work.type in facts.ON_THE_WEB:
        return (joined(", ", work.container_title if work.type == "webpage" else container, work.publisher, day),)
    details = [
        parts.edition(work.edition),
        wrapped("by ", _names(roles.book_authors(work), members)),
        *_helpers(roles.helpers(work), members),
        joined(", ", parts.volume(work), parts.lone_issue(work)),
    ]
    if container:
        details = [joined(", ", f"In {container}", *details)]
    else:
        genre = "Unpublished manuscript" if work.type == "manuscript" and not work.genre else ""
        number = parts.designation(work, headline(work.genre, "en")) if work.type != "book" else ""
        details = [*map(capitalised, details), wrapped("Version ", work.version), genre, number]
        if parts.is_part(work):  # with no book's title, only these say where it is
            details.append(capitalised(parts.labelled_pages(work.pages)))
    series = joined(" ", headline(work.series, work.language), work.series_number) if work.series else ""
    return (*details, series, joined(", ", parts.publisher(work), day if work.type in _DATED_BY_DAY else ""))


def _helpers(helpers: list[roles.Part], members: Members) -> list[str]:
    return [f"{roles.VERBS[role]} by {_names(credits, members)}" for role, credits in helpers]


def _periodical(work: Work, name: str) -> str:
    day = parts.month_and_day(work.issued)
    if work.type in ("article-magazine", "article-newspaper") and day:
        return f"{name}, {day}"
    pages = facts.article_number(work) or _pages(work.pages)
    if work.volume:
        volume = f", {work.series}, vol. {work.volume}" if work.series else f" {work.volume}"
        return joined(": ", name + volume + wrapped(" (", work.issue or parts.month(work.issued), ")"), pages)
    if work.issue:
        return joined(": ", f"{name}, no. {work.issue}", pages)
    return joined(", ", name, work.series, day if work.type != "paper-conference" else "", pages)


def _pages(written: str) -> str:
    return ", ".join([parts.page_range(first, last, _digits(first)) for first, last in facts.page_ranges(written)])


def _digits(first: str) -> int:
    """How many a last page keeps: 71–72 and 100–104, but 101–8 and 321–28."""
    if len(first) < 3 or first.endswith("00"):
        return 0
    return 1 if first[-2] == "0" else 2


def _year(work: Work) -> str:
    year = parts.year(work.issued) or capitalised(work.status) or "n.d."
    return f"({parts.year(work.original_date)}) {year}" if work.original_date else year


@lru_cache(maxsize=64)  # a volume's papers share its editors
def _names(credits: tuple[Credit, ...], members: Members, *, inverted: bool = False, more: bool = False) -> str:
    if not credits:
        return ""
    if more or len(credits) > _MOST_NAMES:
        credits, more = credits[:_NAMES_BEFORE_ET_AL], True
    names = [people.forms(credit, members).in_full for credit in credits]
    if inverted:
        names[0] = people.forms(credits[0], members).inverted_without_particle
    return f"{', '.join(names)}, et al." if more else people.series(names, comma_in_pair=inverted)

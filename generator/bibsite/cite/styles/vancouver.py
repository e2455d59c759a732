"""Vancouver, as in the National Library of Medicine's Citing Medicine."""

from functools import lru_cache

from bibsite.cite import facts
from bibsite.cite.styles import parts, people
from bibsite.cite.styles.parts import joined, sentences, wrapped
from bibsite.cite.styles.people import Members
from bibsite.model import Work
from bibsite.names import Credit

_MOST_NAMES = 6


def reference(work: Work, members: Members) -> str:
    creators = _names(work.authors, members, work.more_authors)
    if parts.is_under_editors(work):
        creators = _editors(work.editors, members)
    doi = facts.doi(work)
    url = "" if doi else facts.url(work)
    status = parts.capitalised(work.status)
    text = sentences(creators, *_title_and_source(work, members, " [Internet]" if url else ""), status)
    return joined(" ", text, wrapped("doi:", doi), wrapped("Available from: ", url))


def _title_and_source(work: Work, members: Members, medium: str) -> tuple[str, ...]:
    title, container, year = work.title.source, work.container_title, parts.year(work.issued)
    pages = parts.pages(work.pages, 1)
    if container and (work.type in facts.IN_PERIODICALS or work.type in facts.ON_THE_WEB):
        journal = work.container_short.replace(".", "") or container
        issue = joined(":", work.volume + wrapped("(", work.issue, ")"), pages)
        return title, journal + medium, joined(";" if work.volume or work.issue else ":", _date(work), issue)
    if parts.is_presented(work):
        event = joined("; ", work.event_title or container, _date(work), work.event_place)
        kind = work.genre or ("Paper" if work.type == "paper-conference" else "")
        return title + medium, f"{kind} presented at: {event}" if kind else f"Presented at: {event}"
    if work.type == "article":
        return title + medium, container, joined("; ", "" if container else work.publisher, year)
    numbers = (parts.edition(work.edition), wrapped("Vol. ", work.volume) if not work.series else "")
    place = wrapped("[", work.publisher_place, "]") if work.type == "thesis" else work.publisher_place
    imprint = joined("; ", joined(": ", place, work.publisher), _date(work, 2) if work.type == "report" else year)
    series = wrapped("(", joined("; ", work.series, work.series_number or work.volume), ")") if work.series else ""
    if container:
        editors = _editors(parts.other_editors(work), members)
        book = (f"In: {editors}", container + medium) if editors else (f"In: {container}{medium}",)
        return title, *book, *numbers, imprint, wrapped("p. ", pages), series
    genre = work.genre or ("thesis" if work.type == "thesis" else "")
    title = joined(" ", title, wrapped("[", genre if work.type != "book" else "", "]")) + medium
    editors = _editors(parts.other_editors(work), members)
    translators = wrapped("", _names(work.translators, members), _label(work.translators, "translator"))
    number = parts.designation(work) if work.number else ""
    return title, *numbers, wrapped("Version ", work.version), editors, translators, imprint, series, number


def _date(work: Work, precision: int = 3) -> str:
    date = work.issued
    if not (date and date.month):
        return parts.year(date)
    return joined(" ", parts.year(date), parts.MONTHS[date.month][:3], str(date.day or "") if precision > 2 else "")


def _names(credits: tuple[Credit, ...], members: Members, more: bool = False) -> str:
    names = ", ".join([people.forms(credit, members).bare_initials_last for credit in credits[:_MOST_NAMES]])
    return f"{names}, et al." if names and (more or len(credits) > _MOST_NAMES) else names


@lru_cache(maxsize=64)  # a volume's papers share its editors
def _editors(editors: tuple[Credit, ...], members: Members) -> str:
    return wrapped("", _names(editors, members), _label(editors, "editor"))


def _label(credits: tuple[Credit, ...], role: str) -> str:
    return f", {role}s" if len(credits) > 1 else f", {role}"

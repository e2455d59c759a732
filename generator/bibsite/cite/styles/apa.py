"""APA, 7th edition."""

from functools import lru_cache

from bibsite.cite import facts
from bibsite.cite.styles import parts, people
from bibsite.cite.styles.headline import headline
from bibsite.cite.styles.parts import italic, joined, sentences, wrapped
from bibsite.cite.styles.people import Members
from bibsite.model import Work
from bibsite.names import Credit

_MOST_NAMES = 20
_DATED_BY_DAY = facts.ON_THE_WEB | {"article-magazine", "article-newspaper", "motion_picture", "broadcast", "interview"}
_MEDIA = {
    "dataset": "Dataset",
    "software": "Computer software",
    "manuscript": "Unpublished manuscript",
    "motion_picture": "Video recording",
    "graphic": "Graphic",
    "map": "Map",
}


def reference(work: Work, members: Members) -> str:
    title, source = _title_and_source(work, members)
    if work.authors:
        opening = sentences(_inverted(work.authors, members, work.more_authors), _date(work), title)
    elif parts.is_under_editors(work):
        opening = sentences(f"{_inverted(work.editors, members)} ({_editors_label(work)})", _date(work), title)
    else:
        opening = sentences(title, _date(work))
    status = parts.capitalised(work.status) if work.issued else ""
    original = f"(Original work published {parts.year(work.original_date)})" if work.original_date else ""
    return joined(" ", opening, sentences(*source, status), facts.link(work), original)


def _title_and_source(work: Work, members: Members) -> tuple[str, tuple[str, ...]]:
    title = work.title.source
    if parts.is_in_periodical(work):
        issue = italic(work.volume) + wrapped("(", work.issue, ")")
        periodical = italic(joined(", ", headline(work.container_title, work.language), work.series))
        return title, (joined(", ", periodical, issue, parts.pages(work.pages)),)
    if parts.is_presented(work):
        return _described(work, italic(title)), (parts.meeting(work),)
    if work.type == "thesis":
        # The university goes inside the brackets when the thesis is published.
        published = bool(facts.link(work))
        kind = joined(", ", work.genre or "Thesis", work.publisher if published else "")
        return joined(" ", italic(title), f"[{kind}]"), ("" if published else work.publisher,)
    if work.type in ("post", "post-weblog") and work.container_title:
        return title, (italic(work.container_title),)
    if work.type in ("article", "webpage"):
        return _described(work, italic(title)), (work.container_title or work.publisher,)
    details = wrapped("(", _details(work, members), ")")
    if work.container_title:
        editors = wrapped("", _in_order(parts.other_editors(work), members), f" ({_editors_label(work)})")
        book = joined(" ", joined(", ", editors, italic(work.container_title)), details)
        return _described(work, title), (f"In {book}", work.publisher)
    return _described(work, joined(" ", italic(title), details)), (work.publisher,)


def _described(work: Work, title: str) -> str:
    numbered = work.number and not parts.is_presented(work)  # then the genre stands with the number
    genre = "" if numbered or work.type in ("book", "paper-conference") else work.genre
    return joined(" ", title, wrapped("[", genre or _MEDIA.get(work.type, ""), "]"))


def _details(work: Work, members: Members) -> str:
    """What follows a book's or report's title in parentheses."""
    helpers = []
    if work.editors and work.authors and not work.container_title:
        helpers.append(f"{_in_order(work.editors, members)}, {_editors_label(work)}")
    if work.translators:
        helpers.append(f"{_in_order(work.translators, members)}, Trans.")
    numbers = joined(
        ", ",
        wrapped("Version ", work.version),
        parts.edition(work.edition),
        wrapped("Vol. ", work.volume),
        parts.labelled_pages(work.pages) if work.container_title else "",
    )
    number = parts.designation(work, headline(work.genre, "en")) if work.number else ""
    return joined("; ", *helpers, number, numbers)


def _date(work: Work) -> str:
    if not work.issued:
        return f"({work.status or 'n.d.'})"
    if work.issued.month and (work.type in _DATED_BY_DAY or parts.is_presented(work)):
        return f"({parts.year(work.issued)}, {parts.month_and_day(work.issued)})"
    return f"({parts.year(work.issued)})"


def _inverted(credits: tuple[Credit, ...], members: Members, more: bool = False) -> str:
    names = [people.forms(credit, members).initials_last for credit in credits[:_MOST_NAMES]]
    if more:
        return f"{', '.join(names)}, et al."
    if len(credits) > _MOST_NAMES:
        return f"{', '.join(names[:-1])}, … {people.forms(credits[-1], members).initials_last}"
    return people.series(names, "&", comma_in_pair=True)


@lru_cache(maxsize=64)  # a volume's papers share its editors
def _in_order(credits: tuple[Credit, ...], members: Members) -> str:
    return people.series([people.forms(credit, members).initials_first for credit in credits], "&")


def _editors_label(work: Work) -> str:
    return "Eds." if len(work.editors) > 1 else "Ed."

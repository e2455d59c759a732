"""APA, 7th edition."""

from functools import lru_cache

from bibsite.cite import facts
from bibsite.cite.styles import parts, people, quotes, roles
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
_ROLES: roles.Labels = {
    "editor": ("Ed.", "Eds."),
    "translator": ("Trans.", "Trans."),
    "both": ("Ed. & Trans.", "Eds. & Trans."),
}


def reference(work: Work, members: Members) -> str:
    title, source = _title_and_source(work, members)
    if work.authors:
        opening = sentences(_inverted(work.authors, members, work.more_authors), _date(work), title)
    elif lead := roles.lead(work):
        opening = sentences(f"{_inverted(lead[1], members)} ({roles.label(lead, _ROLES)})", _date(work), title)
    else:
        opening = sentences(title, _date(work))
    status = parts.capitalised(work.status) if work.issued else ""
    original = f"(Original work published {parts.year(work.original_date)})" if work.original_date else ""
    return joined(" ", opening, sentences(*source, status), facts.link(work), original)


def _title_and_source(work: Work, members: Members) -> tuple[str, tuple[str, ...]]:
    title = quotes.nested(work.title.source)
    if parts.is_in_periodical(work):
        issue = italic(work.volume) + wrapped("(", work.issue, ")")
        periodical = italic(joined(", ", headline(work.container_title, work.language), work.series))
        if work.translators:
            title = joined(" ", title, wrapped("(", _helpers(roles.translators(work), members), ")"))
        if parts.may_be_review(work):
            title = joined(" ", title, wrapped("[", _review(work, members), "]"))
        pages = wrapped("Article ", facts.article_number(work)) or parts.pages(work.pages)
        return title, (joined(", ", periodical, issue, pages),)
    if parts.is_presented(work):
        return _described(work, italic(title)), (parts.meeting(work),)
    if work.type == "thesis":
        # The university goes inside the brackets when the thesis is published.
        published = bool(facts.link(work))
        kind = joined(", ", work.genre or "Thesis", work.publisher if published else "")
        number = wrapped("(Publication No. ", work.number, ")")
        return joined(" ", italic(title), number, f"[{kind}]"), ("" if published else work.publisher,)
    if work.type in ("post", "post-weblog") and work.container_title:
        return title, (italic(work.container_title),)
    if work.type in ("article", "webpage"):
        return _described(work, italic(title)), (work.container_title or work.publisher,)
    helpers = roles.helpers(work)
    if not work.container_title:
        title = joined(" ", italic(title), _details(work, helpers, members))
        if parts.may_be_review(work) and (review := _review(work, members)):
            return f"{title} [{review}]", (work.publisher,)
        return _described(work, title), (work.publisher,)
    owners = _in_order(authors, members) if (authors := roles.book_authors(work)) else ""
    if not owners and helpers and helpers[0][0] != "translator":
        editors = helpers.pop(0)
        owners = f"{_in_order(editors[1], members)} ({roles.label(editors, _ROLES)})"
    book = joined(
        " ", joined(", ", owners, italic(quotes.nested(work.container_title))), _details(work, helpers, members)
    )
    return _described(work, title), (f"In {book}", work.publisher)


def _described(work: Work, title: str) -> str:
    numbered = work.number and not parts.is_presented(work)  # then the genre stands with the number
    genre = "" if numbered or work.type in ("book", "paper-conference") else work.genre
    return joined(" ", title, wrapped("[", genre or _MEDIA.get(work.type, ""), "]"))


def _review(work: Work, members: Members) -> str:
    return parts.review(work, lambda credits: _in_order(credits, members), work.reviewed_title.source, "the book ")


def _details(work: Work, helpers: list[roles.Part], members: Members) -> str:
    """What follows a book's or report's title in parentheses."""
    pages = wrapped("Article ", facts.article_number(work)) or parts.labelled_pages(work.pages)
    numbers = joined(
        ", ",
        wrapped("Version ", work.version),
        parts.edition(work.edition),
        parts.volume(work, "Vol. "),
        parts.lone_issue(work, "No. "),
        pages if parts.is_part(work) else "",
    )
    number = parts.designation(work, headline(work.genre, "en")) if work.number else ""
    return wrapped("(", joined("; ", _helpers(helpers, members), number, numbers), ")")


def _helpers(helpers: list[roles.Part], members: Members) -> str:
    return "; ".join([f"{_in_order(part[1], members)}, {roles.label(part, _ROLES)}" for part in helpers])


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

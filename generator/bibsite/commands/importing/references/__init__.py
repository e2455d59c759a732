"""Divide a typed reference into its parts, and say when that may have gone wrong. Only `import` uses this package.

There are few ways to lay a reference out: names and then the title, the title and then names, or a title alone. Each
way that fits gets points for its names and for its title. The best wins, and is unsure if a different one comes close.
"""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import structs

from bibsite import names
from bibsite.commands.importing.references import bylines, cues, lines, pointers, sources, titles, years
from bibsite.commands.importing.references.bylines import Byline
from bibsite.commands.importing.references.reference import Parts, Source, Typed
from bibsite.commands.importing.references.titles import Title
from bibsite.commands.importing.references.vocabulary import CAPITAL, MEETING, PRESENTED, YEAR
from bibsite.commands.importing.references.years import Dated
from bibsite.text.fold import words

__all__ = ["DITTO", "LABEL", "NO_AUTHORS", "ONLY_COAUTHORS", "Parts", "Source", "Typed", "divide", "unlabelled"]

LABEL = re.compile(
    r"""[ \t]* (?: \[ [\w+ .-]{1,20} \] [.:]? | \( (?!(?:19|20)\d\d) \d{1,4} \)
    | [A-Z]{0,2} (?!(?:19|20)\d\d) \d{1,4} (?: [.)](?!\d) | (?=\s+(?:(?:d[aeiu]|v[ao]n)[ ])?[^\W\da-z]) )
    | [•◦▪■●○‣·►➢\uf0b7] | [-–*+](?=\s+[^\s–-]) ) \s*""",
    re.X,
)
DITTO = re.compile(r"(?:[-–—_] ?){2,}|—(?=[.,])|(?:Ders|Dies|Idem|Eadem|Id)\b\.?")
_WITH = re.compile(r"(?:^|[(,\n] ?)(?:[Jj]oint(?: work)? with|[Ww]ith|(?:[Zz]usammen )?mit|avec|con) ")
_BY = re.compile(r"^(?:[Bb]y|Authors?:) ", re.M)
_INITIAL = re.compile(rf"\b{CAPITAL}\b")
_NAME_IN_TITLE = re.compile(rf", (?:{CAPITAL}\.[ -]?){{1,3}}{CAPITAL}\w|^in {CAPITAL}|[a-z][†‡]")
_FOOTNOTE = re.compile(rf"[^.]*\([^()]*{YEAR}\)[^.]*\.?")  # Ida Voss, Reeds: A Life (Elm: Fen Press, 2020)
NO_AUTHORS, ONLY_COAUTHORS = "no authors were found", "it names only co-authors"
_NAME_AND_WORD = re.compile(rf"{CAPITAL}\w+ \w+, \w{{3,}}[\w ]*")  # Ida Voss, Reeds
_DBLP = re.compile(rf"{YEAR}: [\d:-]+$|[\d)]: [\d:-]+ \({YEAR}\)$")  # whose names end with a colon
_TWO_IN_ONE = re.compile(r", (?:\w\. ){2,}[A-Z]\w\w")  # Voss, I. O. Brandt
_VENUE_AND_YEAR = re.compile(rf", [A-Z]{{2}}\.? {YEAR} $")  # Elm, OH. 2020
_MARGIN = 1.5  # by which the best layout must lead
_SET_OFF = 2  # points for a title that is set off, which are the most that one can get
_NOBODY = Byline((), 0, 0)


class _Layout(NamedTuple):
    points: float
    byline: Byline
    title: Title
    dated: Dated | None = None  # a date that stands before the title


def divide(typed: Typed, previous: Parts | None = None) -> Parts:
    """`previous` is the reference above, whose authors a dash may stand for."""
    pointed = pointers.take(structs.replace(typed, text=lines.without_dots(unlabelled(lines.badge_last(typed.text)))))
    layouts = (layout for layout in _layouts(pointed.rest, typed, previous) if _fits_list(layout.byline, typed))
    best, *others = sorted(layouts, key=lambda layout: -layout.points)
    rival = next((other for other in others if other.title.text != best.title.text), None)
    is_close = rival and best.points - rival.points < _MARGIN
    byline, title = best.byline, best.title

    later = years.within(title.rest, typed.year)
    dated = best.dated or later
    date = dated.date or ("" if dated.status or not typed.year else str(typed.year))
    rest = later.rest if later.date[:4] in ("", date[:4]) else title.rest
    source = sources.describe(rest, typed, has_arxiv="arxiv" in dict(pointed.identifiers))
    if byline.edited:
        source = structs.replace(source, editors=byline.names, type=source.type or "book")
    status = dated.status or later.status
    is_implied = not byline.end and not byline.edited  # the list's owner goes without saying
    if is_implied and typed.owner:
        byline = Byline((typed.owner, *byline.names), 0, 0)
    doubts = {
        "it seems to have no title": not title.text or _title_points(title) < -3,
        NO_AUTHORS: not byline.names,
        ONLY_COAUTHORS: byline.loose and not byline.end,
        "its source may hold its authors": is_implied and _is_signed(title.rest),
        "it does not name the list's author": _lacks(typed.owner, byline) and not is_implied,
        "the names have no regular form": byline.loose or any(map(_TWO_IN_ONE.search, byline.names)),
        "its author was taken for an organisation": byline.organisation,
        "it is unclear where the names end": is_close or _may_be_title(byline, pointed.rest, title),
        "it is unclear where the title ends": not title.sure,
        "its title may hold names": not title.marked and _NAME_IN_TITLE.search(title.text),
        "no year was found": not (date or status or best.dated),
        "it has several years": not dated.sure,
    }
    return Parts(
        title=title.text or pointed.rest or ("" if pointed.identifiers else typed.text),
        authors=() if byline.edited or byline.organisation else byline.names,
        organisation=byline.names[0] if byline.organisation else "",
        date=date,
        status=status,
        source=source,
        identifiers=pointed.identifiers,
        links=pointed.links,
        unsure=next((doubt for doubt, holds in doubts.items() if holds), ""),
        unsigned=is_implied,
    )


def unlabelled(text: str) -> str:
    label = LABEL.match(text)
    return text[label.end() :] if label else text


def _fits_list(byline: Byline, typed: Typed) -> bool:
    """Where most references name nobody, a few capitalised words are a title or a journal, and no name."""
    if not typed.among_unsigned or not byline.end or (typed.owner and not _lacks(typed.owner, byline)):
        return True
    if byline.loose or byline.organisation:
        return False
    return byline.points >= 5 and (len(byline.names) > 1 or bool(_INITIAL.search(byline.names[0])))


def _lacks(owner: str, byline: Byline) -> bool:
    """Then the "names" may be the start of a title."""
    if not owner or "others" in byline.names:
        return False
    return not set(words(names.parse(owner).name.family)) <= set(words(" ".join(byline.names)))


def _is_signed(source: str) -> bool:
    byline = bylines.best(source)
    return bool(byline and byline.points >= 3 and not byline.organisation and not cues.is_source(source))


def _may_be_title(byline: Byline, text: str, title: Title) -> bool:
    """Whether the last of several names has no initial, nor an "and" or any sign to part it from the title."""
    if len(byline.names) < 2 or title.marked or not re.fullmatch(r"\w{2,}(?: \w*[a-z]\w*)+", byline.names[-1]):
        return False
    return text[byline.end :].startswith(",") and not re.search(r" (?:and|&|und|et) ", text[: byline.end])


def _layouts(text: str, typed: Typed, previous: Parts | None) -> Iterator[_Layout]:
    if previous and (ditto := DITTO.match(text)):
        same = previous.authors or previous.source.editors or (previous.organisation,)
        yield _names_first(text, Byline(same, ditto.end(), 10, organisation=bool(previous.organisation)), typed, None)
    margin = years.leading(text)  # a CV has the year in the margin
    if margin and margin.rest:
        text = margin.rest
    to_beat = -math.inf
    readings = (*bylines.readings(text), *_before_a_mark(text, typed))
    for byline in sorted(readings, key=_points, reverse=True)[:8]:
        if byline.points + _SET_OFF < to_beat:
            break  # no title could make it a rival
        yield (layout := _names_first(text, byline, typed, margin))
        to_beat = max(to_beat, layout.points - _MARGIN)
    yield from _title_first(text, typed, margin)
    yield from _occasion_first(text, typed, margin)


def _before_a_mark(text: str, typed: Typed) -> Iterator[Byline]:
    """Names that end with no sign, where a title in italics, in bold or in a link starts."""
    for span in typed.spans:
        before = text[: max(text.find(span), 0)].rstrip()
        if span.count(" ") > 2 and before[-1:].isalpha() and not bylines.is_only_names(span):
            yield from (byline for byline in bylines.readings(before) if byline.end == len(before))


def _names_first(text: str, byline: Byline, typed: Typed, margin: Dated | None) -> _Layout:
    rest = text[byline.end :]
    dated = years.leading(rest)
    gap = rest.removesuffix(dated.rest) if dated else rest[: len(rest) - len(rest.lstrip(" ,.:;–—|\n-"))]
    # After a colon or a bare year, a style may go on with either sign.
    commas = not gap.rstrip().endswith(".") and (bool(gap.strip()) or not text[: byline.end].endswith("."))
    is_lncs = gap.startswith(":") and re.search(rf"\({YEAR}\)\.?$", rest)
    is_springer = gap.endswith(") ") and re.search(r"[a-z]\. [A-Z][\w ]+ \d+(?:\(\d+\))?:\w*\d", rest)
    title = titles.opening(rest[len(gap) :], typed, commas and not (is_lncs or is_springer))
    if dated:
        title = titles.with_its_year(title, rest[len(gap) :], typed)
    points = byline.points + _title_points(title)
    is_footnote = len(byline.names) > 1 and _FOOTNOTE.fullmatch(text)
    is_one_name = _NAME_AND_WORD.fullmatch(text, 0, byline.end) and not _DBLP.search(title.rest)
    if rest.startswith(":") and (is_footnote or is_one_name):
        points -= 4  # the last "name" is the title, before its subtitle
    if pointers.names_the_work(text[: byline.end], typed) or _cuts_a_mark(text, byline, typed):
        points -= 4
    return _Layout(points, byline, title, dated or margin)


def _cuts_a_mark(text: str, byline: Byline, typed: Typed) -> bool:
    """Whether the names end inside italics or later bold type, or inside a first line that is set off as a whole."""
    line = text.partition("\n")[0]
    is_set_off = line != text and line in (*typed.bold, *dict(typed.links))
    spans = [*typed.italics, *(span for span in typed.bold if not text.startswith(span))]
    if is_set_off:
        spans.append(line)
    return any(0 <= (start := text.find(span)) < byline.end < start + len(span.rstrip(" .,:;")) for span in spans)


def _title_first(text: str, typed: Typed, margin: Dated | None) -> Iterator[_Layout]:
    """With names after the title, with co-authors among its source, or with nobody."""
    title = titles.opening(text, typed, commas=False)
    title = titles.before_names(text, title) or title
    points = _title_points(title)
    yield _Layout(points - (1 if title.marked else 2.5), _NOBODY, title, margin)
    dated = years.leading(title.rest)
    rest = lines.names_line_first(_BY.sub("", dated.rest if dated else title.rest))
    byline = max((one for one in bylines.readings(rest) if _follows_title(one, rest, title)), key=_points, default=None)
    if byline and points > -2:
        source = rest[byline.end :].lstrip(" ,.;:\n")
        if _stops_short(rest[byline.end :]):
            byline = byline._replace(loose=True)
        points += 3 if f"\n{rest[: byline.end]}" in _BY.sub("", text) else 0  # the names have a line of their own
        yield _Layout(points + min(byline.points, 8) - 2, byline, title._replace(rest=source), dated or margin)
    elif together := _WITH.search(title.rest):
        rest = title.rest[together.end() :]
        if byline := bylines.best(rest.replace(")", ".")):
            source = (title.rest[: together.start()] + rest[byline.end :].lstrip(")")).lstrip(" ,.")
            yield _Layout(points + 2, byline._replace(end=0, loose=True), title._replace(rest=source), margin)


def _stops_short(after: str) -> bool:
    """Whether the names' line goes on with what may be more of them, above the source's line."""
    rest, _, source = after.partition("\n")
    return bool(re.search(YEAR, source) and re.fullmatch(r", \D+", rest) and not cues.names_a_source(rest))


def _follows_title(byline: Byline, text: str, title: Title) -> bool:
    """Whether these are the authors, and not a book's editors or a journal such as "J. Reed Res."."""
    first, last = byline.names[0], byline.names[-1]
    if (
        byline.organisation
        or text[byline.end :].startswith(": ")
        or any(one.edited and one.points > 2 for one in bylines.readings(text))
    ):
        return False
    if len(byline.names) < 3 and cues.is_source(text[: byline.end]):
        return False
    if byline.loose and re.search(r"\d", text[: byline.end]):
        return False
    if "," not in first and re.search(r"(?: and|&) [^,]+, (?!Jr|et al)[^&]+$", text[: byline.end]):
        return False  # "and" comes before the last name
    is_abbreviated = "." in first and re.match(r"\. [A-Z][a-z]+\.", text[byline.end :])  # I. Voss, Fen Res. Lett.
    if "." not in last and (is_abbreviated or cues.names_a_source(last)):
        return False
    if _NAME_AND_WORD.fullmatch(first):  # a name and a journal
        return False
    goes_on = text[byline.end :].startswith(",") and not re.match(r", (?:\d|vol|no\b|pp?\.)", text[byline.end :])
    least = (1.5 if goes_on else 3) if title.marked else 5
    return byline.points >= least and (not byline.loose or len(byline.names) > 2)


def _points(byline: Byline) -> float:
    return byline.points


def _occasion_first(text: str, typed: Typed, margin: Dated | None) -> Iterator[_Layout]:
    """As in: Invited talk at Elm College, "Reeds", 2020."""
    quote = re.search(r'(?<= )[“"«„]', text)
    lead = text[: quote.start()] if quote else ""
    is_meeting = (MEETING.search(lead) or _VENUE_AND_YEAR.search(lead)) and not re.search(r"\b[A-Z]\.", lead)
    is_talk = is_meeting and typed.kind in ("talk", "poster")
    if is_talk or PRESENTED.search(lead):
        title = titles.opening(text[len(lead) :], typed, commas=True)
        yield _Layout(12 if is_talk else 1, _NOBODY, title._replace(rest=lead + title.rest), margin)


def _title_points(title: Title) -> float:
    """0 for an ordinary title, more for one that is set off, and less for what looks like names or a source."""
    if not re.search(r"[^\W\d]{2}", title.text) and (not title.marked or re.search(r"\d[.\d]", title.text)):
        return -8
    if bylines.is_only_names(title.text) and re.search(r",|\b[A-Z]\b| and ", title.text):
        return -5 if not title.marked or re.search(r",|\b[A-Z]\b", title.text) else -2
    if title.marked:
        return _SET_OFF if " " in title.text else 0
    if re.fullmatch(r"\([^()]*\)", title.text):
        return -8
    whole = f"{title.text}. {title.rest}"
    if cues.is_source(whole) or bylines.goes_on(whole) or re.match(r"\([^)]*$", title.text):
        return -4
    byline = bylines.best(title.text)
    if byline and byline.points >= 5 and not (byline.organisation or byline.loose):
        return -3
    return -1.5 if " " not in title.text or title.text[0].islower() else 0

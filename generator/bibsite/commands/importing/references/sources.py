"""What follows a title: the journal, book, meeting or university, with its numbers."""

import re
from typing import Any

from msgspec import structs

from bibsite.commands.importing.references import bylines, cues
from bibsite.commands.importing.references import vocabulary as words
from bibsite.commands.importing.references.reference import Source, Typed
from bibsite.commands.importing.references.vocabulary import CAPITAL, EDITED, YEAR
from bibsite.readers import values

_RANGE = r"[A-Za-z]{0,2}\d+(?:[ ]?[-–—‐−]+[ ]?[A-Za-z]{0,2}\d+)?"
_PAGES = re.compile(rf"\b(?:pages?|[Pp]p?\b\.?|S\.|Seiten?|[Aa]rticle(?: [Nn]o\.)?|Art\. no\.) ?({_RANGE})")
_VOLUME = re.compile(r"\b(?i:volume|vol|v|band|bd|jahrgang|jg|tome|t)\b\.? ?(\d+\w?|[IVXLC]+\b)")
_ISSUE = re.compile(r"\b(?i:number|num|no|nr|n|issue|heft|h)(?:\b\.?|[°º]) ?(\d+(?:[-–/]\d+)?)")
_EDITION = re.compile(r"\b(\d+)(?:st|nd|rd|th|e|ème|\.)? ?(?i:[eé]d(?:ition|n)?|aufl(?:age)?)\b\.?")
_NUMBERS = re.compile(
    rf"""(?<![\w'’/–-]) (?P<volume>\d{{1,4}}[A-Z]?)                            # 7
    (?: [ ,]*\( (?P<issue>[^()]{{1,14}}) \)
    | (?:\.|,[ ]) (?P<listed>\d{{1,2}}) (?=[ ,:]+\w*\d|[ ,.]*$)  )?  # (2), or .2
    (?: [ ,:;.]+ (?P<pages>{_RANGE}) )? (?=[ ]*(?:[,.;:(\n]|$))              # :3-9""",
    re.X,
)
_BARE_PAGES = re.compile(r"(?<![\w-])(\d+ ?[-–—]+ ?\d+)(?=[ ]*(?:[,.;)]|$))")
_IN = re.compile(r"^(?:[Ii]n|\(?Published (?:in|at)|[Dd]ans|[Ee]n)(?: ?: ?| )(?:the )?")
_EDITED_BY = re.compile(r"\b(?:[Ee]dited by|[Ee]ds?\.(?: by)?|[Hh](?:rs)?g\. v(?:on|\.)) ")
_PLACE = rf"{CAPITAL}[\w'’-]+(?:[ /](?:am |upon |de )?{CAPITAL}[\w'’-]+){{0,2}}(?:,[ ]{CAPITAL}[\w.]+)?"
_IMPRINT = re.compile(
    rf"(?:^|(?<=[.,(¦] )|(?<=¦  )|(?<=\())(?!In:)({_PLACE}) ?: ([^,;:()\d\n]+?)(?=[,;()\n]|\. |\.?$| ?\d)"
)
_NAME_OF_MEETING = re.compile(
    r"""[^()]{1,150} \( [A-Z][^(),]{1,20} \) (?=[,.]|$)             # as far as its acronym
    | [^,]+ (?: (?:,[ ][^,]{1,30}){0,2} ,[ ](?:[^,]{1,30}[ ])?and[ ][^,]+ )?  # on Reeds, Sedges, and Rushes""",
    re.X,
)
_JOURNAL = re.compile(r"\b(?:Journal|Transactions|Letters|Zeitschrift)\b")  # even after "in"
_GAP = " ¦ "  # stands where something was taken out


class _Rest:
    """The text from which one part after another is taken."""

    def __init__(self, text: str) -> None:
        self.text = text

    def take(self, pattern: re.Pattern[str], group: int = 1) -> str:
        match = pattern.search(self.text)
        if match:
            self.drop(*match.span())
        return match[group] if match else ""

    def drop(self, start: int, end: int) -> None:
        self.text = self.text[:start] + _GAP + self.text[end:]

    def pieces(self, signs: str = "") -> list[str]:
        return [piece for piece in map(_trimmed, re.split(rf"¦|\n|, ?,| , {signs}", self.text)) if piece]


def describe(text: str, typed: Typed, has_arxiv: bool) -> Source:
    """`text` is without its date."""
    text = text[:1000].lstrip(" ,.")
    if (law := cues.LAW_REVIEW.match(text)) and not words.MEETING.search(text):
        return Source(type="article-journal", editors=(), **law.groupdict(""))
    is_inside = bool(_IN.match(text))
    rest = _Rest(_IN.sub("", text))
    if not is_inside and (special := _unpublished(rest, has_arxiv)):
        return special
    fields: dict[str, Any] = {"edition": rest.take(_EDITION), "editors": _editors(rest)}
    fields |= {"pages": rest.take(_PAGES), "volume": rest.take(_VOLUME), "issue": rest.take(_ISSUE)}
    is_meeting = bool(words.MEETING.search(text)) and not re.search(r"Nat(?:iona)?l\.? Acad|R(?:oyal|\.)? Soc", text)
    is_meeting = is_meeting and typed.kind != "article-journal"
    is_held = is_inside or is_meeting or bool(fields["editors"] and fields["pages"])
    if not is_held or not (fields["editors"] or is_meeting or _IMPRINT.search(rest.text)):
        fields |= _numbers(rest, fields)
    fields["pages"] = values.pages(re.sub(r" ?[-–—‐−]+ ?", "-", fields["pages"] or rest.take(_BARE_PAGES)))
    is_numbered = bool(fields["issue"] or (fields["volume"] and (fields["pages"] or not words.PUBLISHER.search(text))))
    imprint = _IMPRINT.search(rest.text)
    is_subtitle = imprint and not (imprint.start() or words.PUBLISHER.search(text) or words.CITY.search(imprint[1]))
    if is_numbered and not (is_meeting or fields["editors"] or (imprint and not is_subtitle)):
        return Source(type="article-journal", venue=_venue(rest, typed, whole=True), **fields)
    fields |= _imprint(rest, first_is_venue=is_held)
    if is_meeting and typed.kind in ("talk", "poster") and not (fields["pages"] or is_inside):
        return Source(type=typed.kind, venue=_venue(rest, typed))
    if is_held:
        kind = "paper-conference" if is_meeting else "chapter" if fields["editors"] or fields["publisher"] else ""
        likeliest = "article-journal" if _JOURNAL.search(text) else "paper-conference"
        return Source(type=kind or typed.kind or likeliest, venue=_venue(rest, typed), **fields)
    if fields["publisher"] or fields["place"] or fields["edition"]:
        return Source(type=typed.kind or "book", **fields)
    venue = _venue(rest, typed, whole=bool(words.PERIODICAL.search(text)))
    if typed.kind == "book":
        return structs.replace(Source(type="book", **fields), publisher=venue)
    is_periodical = words.PERIODICAL.search(venue) or (venue and fields["pages"])
    is_published = is_periodical and typed.kind in ("", "preprint")  # since its heading was typed
    return Source(type="article-journal" if is_published else typed.kind, venue=venue, **fields)


def _unpublished(rest: _Rest, has_arxiv: bool) -> Source | None:
    """A thesis, report, patent, talk or preprint."""
    text = rest.text
    if thesis := rest.take(words.THESIS, 0):
        return Source(type=_degree(thesis), publisher=_institution(rest))
    if presented := words.PRESENTED.search(text):
        kind = "paper-conference" if "paper" in presented[0].lower() else "talk"
        after, before = _Rest(text[presented.end() :]), _Rest(text[: presented.start()])
        meeting = next(iter(after.pieces("|[,;]|: *$") or before.pieces(r"|[,;]|(?<=\w{4})\. ")), "")
        return Source(
            type="poster" if "poster" in text.lower() else kind, venue=re.sub("^(?:at |to )?(?:the )?", "", meeting)
        )
    is_patent = bool(words.PATENT.search(text))
    if is_patent or (words.REPORT.search(text) and not re.search(r"\d ?\(\d+\)", text)):
        rest.take(words.REPORT, 0)
        number = rest.take(re.compile(r"(?:\b[Nn]o\.? ?)?((?:[A-Z]+[ -])?[\w/-]*\d(?:[\w/.-]|,(?=\d))*\w|\d)"))
        return (
            Source(type="patent", number=number)
            if is_patent
            else Source(type="report", number=number, publisher=_institution(rest))
        )
    first = next(iter(rest.pieces("|[,.]")), "")
    if re.search(r"(?i)rxiv|preprint|^corr\b|^ssrn", first) or (has_arxiv and not first):
        server = re.search(r"(?i)\w+rxiv|ssrn", text)
        return Source(type="preprint", venue=server[0] if server else "")
    return None


def _degree(written: str) -> str:
    for degree, pattern in {"PhD": "ph|d.?phil|do[ck]t|.*doctorat", "Master's": "m", "Bachelor's": "b"}.items():
        if re.match(pattern, written.lower().removeprefix("unpublished ")):
            return f"{degree} thesis"
    return "thesis"


def _institution(rest: _Rest) -> str:
    pieces = rest.pieces(r"|[,;:\[\]]|(?<=\w{5})\. ")
    universities = [piece for piece in pieces if "Univ" in piece]
    return next(iter(universities or [piece for piece in pieces if words.INSTITUTION.search(piece)] or pieces), "")


def _editors(rest: _Rest) -> tuple[str, ...]:
    """Before the book with "(Eds.)" after them, or after it, in that way or with "edited by"."""
    if re.search(rf"\b{EDITED}", rest.text, re.X):
        for start in (0, *(sign.end() for sign in re.finditer(r"[,.?] ", rest.text))):
            edited = [byline for byline in bylines.readings(rest.text[start:]) if byline.edited]
            if edited and (byline := max(edited, key=lambda byline: byline.points)).points > 2:
                rest.drop(start, start + byline.end)
                return byline.names
    if (label := _EDITED_BY.search(rest.text)) and (named := bylines.best(rest.text[label.end() :])):
        rest.drop(label.start(), label.end() + named.end)
        return named.names
    return ()


def _numbers(rest: _Rest, known: dict[str, Any]) -> dict[str, str]:
    """A journal's numbers where no word labels them."""
    if known["volume"]:
        return {"issue": known["issue"] or rest.take(re.compile(r"¦ *\((\d[\d/–-]*)\)"))}
    match = _NUMBERS.search(rest.text, 2)
    if not match or re.fullmatch(YEAR, match[0]):
        return {}
    rest.drop(*match.span())
    issue, pages = match["issue"] or match["listed"] or "", match["pages"] or known["pages"]
    if match["listed"] and not pages:
        issue, pages = ("", issue) if "," in match[0] else (issue, "")
    return {"volume": match["volume"], "issue": known["issue"] or issue, "pages": pages}


def _imprint(rest: _Rest, first_is_venue: bool) -> dict[str, str]:
    for match in reversed(list(_IMPRINT.finditer(rest.text))):
        if not first_is_venue or _trimmed(rest.text[: match.start()].replace("¦", "")):
            rest.drop(*match.span())
            place, publisher = match[1], _trimmed(match[2].partition("¦")[0])
            swapped = words.PUBLISHER.search(place) or words.CITY.fullmatch(publisher)  # as chemists write it
            return {"place": publisher, "publisher": place} if swapped else {"place": place, "publisher": publisher}
    pieces = rest.pieces(r"|[,;()]|(?<=\w{4})\. ")[int(first_is_venue) :]
    publisher = next((piece for piece in pieces if words.PUBLISHER.search(piece)), "")
    place = next((piece for piece in pieces if words.CITY.fullmatch(piece)), "")
    if place and not publisher and len(pieces) == 2 and not first_is_venue:
        publisher = pieces[1 - pieces.index(place)]
    for taken in filter(None, (publisher, place)):
        start = rest.text.rfind(taken)
        rest.drop(start, start + len(taken))
    return {"place": place, "publisher": publisher}


def _venue(rest: _Rest, typed: Typed, whole: bool = False) -> str:
    """What is in italics, or else the first piece. A journal's abbreviation is not cut at its dots."""
    first = next(iter(rest.pieces("" if whole else r"|(?<=[a-z]{7})\. ")), "")
    if not whole and (name := _NAME_OF_MEETING.match(first)):
        first = _trimmed(name[0])
    for span in map(_trimmed, typed.italics):
        if (
            span
            and span in rest.text
            and (first.startswith(span) or span.startswith(first))
            and 2 * len(span) > len(first)
        ):
            return _trimmed(re.sub(r",? \d+$", "", span)) if whole else span
    return first


def _trimmed(text: str) -> str:
    """Without the signs around it, save the dot of an abbreviation such as "Reed Res. Lett."."""
    text = text.lstrip(" ,.;:)]–-").rstrip(" ,;:([–-")
    if text.count("(") > text.count(")"):
        text = text.rpartition("(")[0].rstrip(" ,") or text.lstrip("(")
    if text.count(")") > text.count("("):
        text = text.rpartition(")")[0]
    if text.endswith(".") and not re.search(r"\w\. .*\b\w{1,7}\.$", text):
        text = text.rstrip(". ,")
    return text if re.search(r"[^\W\d]", text) else ""

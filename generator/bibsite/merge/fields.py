"""Which value wins: the owner's, then the most complete, then that of the most authoritative kind of source."""

import re
from collections.abc import Callable, Hashable, Sequence
from operator import attrgetter
from typing import Any

from bibsite.merge import credits, titles, traits, venues
from bibsite.merge.clusters import content
from bibsite.model import CREDIT_FIELDS, Description, Link, Prose, Record
from bibsite.text import KEEP_CASE, Text

FIELDS = Description.__struct_fields__
NOTHING = Description()
values_of = attrgetter(*FIELDS)

_IMPRINT = ("container_title", "container_short", "volume", "pages", "number", "version", "publisher")
_VAGUE_TYPES = ("document", "manuscript", "webpage", "entry")
_DIGITS = re.compile(r"\d+(?:-\d+)?")


def ranked(records: Sequence[Record]) -> list[int]:
    """The records' positions: the owner's first, then by authority and fullness, and last a paper's preprint."""
    preprints = overtaken(records)

    def rank(at: int) -> tuple[bool, bool, int, int, bytes]:
        record = records[at]
        fullness = sum(map(bool, values_of(record)))
        return not record.ruling, at in preprints, -record.authority, -fullness, content(record)

    return sorted(range(len(records)), key=rank)


def merge(records: Sequence[Record]) -> tuple[Description, list[list[str]]]:
    """The fields of one work from its ranked records, and the names of the fields that each record gave."""
    merged: dict[str, Any] = {}
    givers: dict[str, list[int]] = {}
    preprints = overtaken(records)
    for field, values in zip(FIELDS, zip(*map(values_of, records), strict=True), strict=True):
        if field in ("selected", "hidden", "open_access", "retracted"):
            offers = {at: value for at, value in enumerate(values) if value is not None}
        elif any(values) and field != "more_authors":
            offers = {at: value for at, value in enumerate(values) if value}
        else:
            continue
        if preprints and field in SINGLE and (field in _IMPRINT or offers.keys() - preprints):
            offers = {at: value for at, value in offers.items() if at not in preprints}
        offers = _standing(field, offers, records, merged)
        if not offers:
            continue
        if field in _UNITED:
            merged[field], givers[field] = _unite(field, offers, records)
            continue
        best = _best(field, offers, records)
        merged[field], givers[field] = offers[best], [best]
        if field in CREDIT_FIELDS:
            others = [offer for at, offer in offers.items() if at != best]
            merged[field] = credits.unite(offers[best], others, keep_names=bool(records[best].ruling))
            if field == "authors":
                merged["more_authors"] = records[best].more_authors
        elif field == "body":
            merged[field], givers[field] = _in_one_note(list(offers.values())), list(offers)
    if "relations" in merged:
        own = {found.key for found in merged.get("identifiers", ())}
        merged["relations"] = tuple(found for found in merged["relations"] if found.target.key not in own)
    given: list[list[str]] = [[] for _ in records]
    for field, positions in givers.items():
        for at in positions:
            given[at].append(field)
    return Description(**merged), given


def overtaken(records: Sequence[Record]) -> set[int]:
    """The preprints, if a record describes the published paper. They only fill its gaps."""
    forms = ["" if record.ruling else traits.form(record) for record in records]
    published = not traits.PUBLISHED_FORMS.isdisjoint(forms)
    return {at for at, form in enumerate(forms) if published and form == "preprint"}


def _in_one_note(notes: list[Prose]) -> Prose:
    """Links and citations are followed from the place of the first note that has any."""
    place = next((note.place for note in notes if note.place), None)
    return Prose("".join(note.html for note in notes), tuple(file for note in notes for file in note.files), place)


def _standing(field: str, offers: dict[int, Any], records: Sequence[Record], merged: dict[str, Any]) -> dict[int, Any]:
    """Drop the offers that the fields already chosen have overtaken."""
    if any(record.as_typed for record in records):  # an unsure reference only fills the gaps in a better record
        sure = {at: offer for at, offer in offers.items() if not records[at].as_typed}
        is_settled = any(
            (record.title or record.authors or record.issued) and not record.as_typed for record in records
        )
        if (sure and field in SINGLE) or (is_settled and field == "as_typed"):
            offers = sure
    if field == "genre":
        fitting = (merged.get("type"), "", *_VAGUE_TYPES)
        return {at: genre for at, genre in offers.items() if records[at].type in fitting}
    if field == "issued" and (printed := _printed_years([records[at] for at in offers])):
        return {at: date for at, date in offers.items() if date.year >= min(printed) or records[at].ruling}
    if field in ("status", "note") and any(map(_has_appeared, records)):  # "in press" no longer
        return {
            at: offer
            for at, offer in offers.items()
            if records[at].ruling or (field == "note" and not traits.only_announces(offer))
        }
    return offers


def _printed_years(records: Sequence[Record]) -> set[int]:
    """The years given for the volume. Some indexes add the volume later, and keep the day of going online."""
    placed = {(record.issued, record.authority) for record in records if record.volume and record.issued}
    online = {
        date.year
        for date, authority in placed
        if date.day and any(0 < later.year - date.year <= 2 and rival >= authority for later, rival in placed)
    }
    return {date.year for date, _ in placed} - online


def _has_appeared(record: Record) -> bool:
    announced = record.status or traits.only_announces(record.note)
    return bool(record.issued and not announced and (record.volume or record.ruling))


def _best(field: str, offers: dict[int, Any], records: Sequence[Record]) -> int:
    first = min(offers)
    if len(offers) == 1 or records[first].ruling:
        return first
    if field == "authors":
        return max(offers, key=lambda at: (len(offers[at]), not records[at].more_authors))
    rivals = list(dict.fromkeys(offers.values()))[:24]
    completeness = _COMPLETENESS.get(field)
    if not completeness or len(rivals) == 1:
        return first
    return max(offers, key=lambda at: completeness(offers[at], rivals))


def _title(title: Text, rivals: list[Text]) -> tuple[bool, ...]:
    plain = title.plain
    letters = titles.letters(plain)
    # A remark in square brackets is a database's, and makes no title fuller.
    others = [(titles.letters(rival.plain), rival) for rival in rivals if not rival.plain.endswith(("]", "]."))]
    return (
        not any(other != letters and other.startswith(letters) for other, _ in others),
        not plain.endswith(("...", "…", "]", "].")),
        _mixed_case(plain),
        not any(other == letters and _detail(rival) > _detail(title) for other, rival in others),
        not plain.endswith((".", "*")),
    )


def _detail(title: Text) -> tuple[bool, bool]:
    """Whether it has formatting, and accents."""
    styled = title.source.replace(KEEP_CASE.open, "").replace(KEEP_CASE.close, "") != title.plain
    return styled, not title.plain.isascii() and any(sign.isalpha() and not sign.isascii() for sign in title.plain)


def _venue(venue: str, rivals: list[str]) -> tuple[bool, ...]:
    in_full = not any(venues.abbreviates(venue, rival) for rival in rivals)
    # "NeuroImage" is as a source spells it, and "Neuroimage" may have been made from capitals.
    spellings = (rival for rival in rivals if rival.casefold() == venue.casefold() and _mixed_case(rival))
    return in_full, _mixed_case(venue), all(_inner_capitals(venue) >= _inner_capitals(rival) for rival in spellings)


def _inner_capitals(venue: str) -> int:
    return len(re.findall(r"[a-z][A-Z]", venue))


def _abstract(abstract: Text, rivals: list[Text]) -> bool:
    """Lengths that differ by a copyright line are equally complete."""
    return len(abstract.plain) >= 0.9 * max(len(rival.plain) for rival in rivals)


def _pages(pages: str, rivals: list[str]) -> tuple[bool, ...]:
    first, last = traits.pages(pages) or (0, 0)
    return first > 0, last > 0 and first > 1, last > 0, pages.endswith(str(last))


def _mixed_case(text: str) -> bool:
    return not (text.isupper() or text.islower())


# Greatest for the most complete value, given all that are on offer.
_COMPLETENESS: dict[str, Callable[[Any, list[Any]], Any]] = {
    "type": lambda type_, rivals: type_ not in _VAGUE_TYPES,
    "title": _title,
    "original_title": _title,
    "abstract": _abstract,
    "pages": _pages,
    "licence": lambda licence, rivals: (bool(licence.url), bool(licence.name)),
    "url": lambda url, rivals: "doi.org/" not in url,  # the DOI is linked anyway
    **dict.fromkeys(("container_title", "event_title", "series", "publisher"), _venue),
    **dict.fromkeys(("volume", "issue"), lambda number, rivals: bool(_DIGITS.fullmatch(number))),
    **dict.fromkeys(("issued", "event_date", "original_date"), lambda date, rivals: (len(date.parts), not date.circa)),
    **dict.fromkeys(CREDIT_FIELDS, lambda people, rivals: len(people)),
    **dict.fromkeys(("selected", "hidden", "open_access"), lambda flag, rivals: flag),
    "retracted": lambda flag, rivals: not flag,  # some indexes mark the notice as well as the paper
}

# The fields whose items are united, and what makes two items the same.
_UNITED: dict[str, Callable[[Any], Hashable]] = {
    "keywords": str.casefold,
    "identifiers": attrgetter("key"),
    "relations": lambda relation: (relation.kind, relation.target.key),
    "isbns": lambda isbn: re.sub("[- ]", "", isbn),
    "links": lambda link: (link.kind, link.url or link.written),
    "custom": lambda field: field[0],
    **dict.fromkeys(("issns", "grants", "units", "collections", "annotations"), lambda item: item),
}


# The fields that take one record's value.
SINGLE = tuple(field for field in FIELDS if field not in (*_UNITED, "body", "more_authors"))


def _unite(field: str, offers: dict[int, Any], records: Sequence[Record]) -> tuple[tuple[Any, ...], list[int]]:
    sameness = _UNITED[field]
    united: list[Any] = []
    seen: set[Hashable] = set()
    givers = []
    corrected = {_slot(item) for at, offer in offers.items() if _corrects(records[at], field) for item in offer}
    for at, offer in offers.items():
        new = [item for item in offer if sameness(item) not in seen]
        if corrected and not records[at].ruling:
            new = [item for item in new if _slot(item) not in corrected - {"other"}]
        if new:
            united += new
            seen.update(map(sameness, new))
            givers.append(at)
    return tuple(united), givers


def _corrects(record: Record, field: str) -> bool:
    """The owner's PDF replaces a source's dead link, and the DOI that the owner gives a key replaces a wrong one."""
    ruling = record.ruling
    return bool(ruling and (field == "links" or (field == "identifiers" and ruling.key and not ruling.same_as)))


def _slot(item: Any) -> str:
    return str(item.kind if isinstance(item, Link) else item.scheme)

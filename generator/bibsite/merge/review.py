"""What the owner should look at: identifiers on several works, conflicts, likely duplicates and gaps."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bibsite.merge import evidence, fields, keys, points, titles, traits
from bibsite.merge.identity import Identity
from bibsite.merge.rulings import listed
from bibsite.merge.titles import Likeness
from bibsite.merge.traits import Traits
from bibsite.merge.works import Draft
from bibsite.model import Record, Work
from bibsite.problems import Place, Problem, doubt, warning
from bibsite.text import write

# Slips in these are common. A difference in another point, such as the edition, is meant.
_SLIPS = ("identifiers", "years", "pages", "types", "authors", "venues", "links", "titles", "book titles")
_PASTE = "save this in the records folder as a new .md file"


def shared_identifiers(identity: Identity, drafts: Sequence[Draft]) -> Iterator[Problem]:
    """One warning for each identifier on several works, until the owner rules on two of them."""
    clusters, directory = identity.clusters, identity.directory
    holders: dict[str, list[Draft]] = defaultdict(list)
    for draft in drafts:
        if not identity.sharing.isdisjoint(draft.members):
            for found in filter(traits.identifies, draft.description.identifiers):
                holders[found.key].append(draft)
    for name in sorted(name for name, sharing in holders.items() if len(sharing) > 1):
        sharing = holders[name]
        if clusters.any_forbidden([draft.members[0] for draft in sharing]):
            continue
        *others, last = sorted(sharing, key=_place)
        scheme, _, value = name.partition(":")
        message = (
            f"{value} is also on {listed(map(_place, others))}, but the works differ and stay apart; correct the"
            f" {'DOI' if scheme == 'doi' else 'identifier'}, or settle it with `distinct_from` or `same_as`"
        )
        fix = directory.note(last.members[0], distinct_from=[directory.name(others[0].members[0])])
        yield warning("shared-identifier", _place(last), message, fix)


def conflicts(identity: Identity, draft: Draft, work: Work) -> Iterator[Problem]:
    """Where a work's records disagree on what matters, and the owner has not decided."""
    records = sorted((identity.clusters.records[index] for index in draft.members), key=lambda record: record.place)
    preprints = fields.overtaken(records)  # these are expected to differ
    records = [record for at, record in enumerate(records) if at not in preprints]
    notes = [record for record in records if record.ruling]
    givers = {field: source.place for source in work.sources for field in source.fields}

    def conflict(field: str, key: str, value: object, dissent: list[tuple[Record, str]]) -> Iterator[Problem]:
        if dissent and not any(getattr(note, field) for note in notes):
            record, said = dissent[0]
            message = f"{said} at {givers[field]}, which is shown; correct the wrong one, or {_PASTE}"
            fix = identity.directory.note(draft.members[0], **{key: value})
            yield doubt(f"conflicting-{key}".replace("date", "year"), record.place, message, fix)

    years = [(r, f"the year is {r.year} here but {work.year}") for r in records if r.year not in (None, work.year)]
    yield from conflict("issued", "date", str(work.issued), years)

    shown = titles.parse(work.title.plain)
    retitled = [
        (r, f"the title is {_quoted(r)} here but {_quoted(work)}")
        for r in records
        if r.title and titles.compare(titles.parse(r.title.plain), shown) < Likeness.SHORTENED
    ]
    yield from conflict("title", "title", write.csl(work.title), retitled)

    counts = [
        (r, f"the number of authors is {len(r.authors)} here but {len(work.authors)}")
        for r in records
        if r.authors and not r.more_authors and len(r.authors) != len(work.authors)
    ]
    names = [{"literal": c.name.family} if c.name.organisation else c.name.inverted for c in work.authors if counts]
    yield from conflict("authors", "authors", [*names, *["others"] * work.more_authors], counts)

    for field in fields.SINGLE if len(notes) > 1 else ():
        chosen = next((note for note in notes if note.place == givers.get(field)), None)
        for note in notes:
            if chosen and getattr(note, field) not in (getattr(chosen, field), getattr(fields.NOTHING, field)):
                message = f"{chosen.place} sets the same field ({field}) of this work and wins; remove one of them"
                yield doubt("conflicting-corrections", note.place, message)


def duplicates(identity: Identity, drafts: Sequence[Draft], works: Sequence[Work]) -> Iterator[Problem]:
    """Works that look alike, and that one slip or too little evidence keeps apart."""
    clusters, directory = identity.clusters, identity.directory
    position = {clusters.head[draft.members[0]]: at for at, draft in enumerate(drafts)}
    seen: set[tuple[int, int]] = set()
    doubted: set[int] = set()  # each work gets one doubt, or a dozen look-alikes would get 66
    for pair in identity.look_alikes:
        heads = [clusters.head[index] for index in pair]
        if not all(head in position for head in heads) or clusters.forbidden(*pair):
            continue
        first, second = sorted((position[head] for head in heads), key=lambda at: (_place(drafts[at]), works[at].slug))
        if second in doubted or (first, second) in seen or _are_versions(works[first], works[second]):
            continue
        if not _look_alike(*map(clusters.traits, pair)):
            continue
        seen.add((first, second))
        differences = evidence.objections(*map(clusters.sample, pair))
        if len(differences) > 1 or not set(differences).issubset(_SLIPS):
            continue
        doubted.add(second)
        why = f"their {differences[0]} differ" if differences else "too little shows that they are one"
        message = (
            f"{_quoted(works[second])} may be the work at {_place(drafts[first])}, but {why}; to join them,"
            f" {_PASTE}, or write `distinct_from` for `same_as` to keep them apart"
        )
        fix = directory.note(drafts[second].members[0], same_as=[directory.name(drafts[first].members[0])])
        yield doubt("likely-duplicate", _place(drafts[second]), message, fix)


def gaps(identity: Identity, draft: Draft, work: Work) -> Iterator[Problem]:
    lacking = {
        "title": not work.title,
        "authors": not (work.authors or work.editors),
        "date": not (work.issued or work.status),
        "venue": traits.form(work) in traits.PUBLISHED_FORMS and not (work.venue or work.series),
    }
    if missing := [key for key, lacks in lacking.items() if lacks]:
        what = " and no ".join(missing).replace("date", "year").replace("authors", "author")
        message = f"{_quoted(work)} has no {what}; complete the record, or fill in and {_PASTE}"
        yield doubt(
            "incomplete", _place(draft), message, identity.directory.note(draft.members[0], **dict.fromkeys(missing))
        )


def lost_keys(identity: Identity, draft: Draft, work: Work) -> Iterator[Problem]:
    """The owner's BibTeX keys that no longer cite this work."""
    kept = {key.lower() for key in (work.key, *work.other_keys)}
    for record in (identity.clusters.records[index] for index in draft.members):
        if record.key_cited == "yes" and record.key and record.key.lower() not in kept:
            why = "is another work's too" if keys.is_safe(record.key) else "would break BibTeX or Biber"
            message = f"the key {record.key!r} {why}, so this work is cited as {work.key}; give it a key of its own"
            yield doubt("changed-key", record.place, message)


def hidden(drafts: Sequence[Draft]) -> Iterator[Problem]:
    """One doubt for each file that describes a hidden work."""
    files = defaultdict(list)
    for draft in drafts:
        places = sorted((source.place for source in draft.sources), reverse=True)
        for file, place in {place.file: place for place in places}.items():
            files[file].append(place)
    for places in files.values():
        what = "a hidden work" if len(places) == 1 else f"{len(places):,} hidden works"
        message = f"this file holds {what}, which the site leaves out; remove what a public repository must not show"
        yield doubt("hidden-work", min(places), message)


def _look_alike(one: Traits, other: Traits) -> bool:
    if not (one.title and other.title) or one.title.generic or not one.names.isdisjoint(other.names):
        return False
    years = one.record.year, other.record.year
    if years[0] and years[1] and abs(years[0] - years[1]) > 2:
        return False
    alike, people = titles.compare(one.title, other.title), points.authors(one, other)
    if alike == Likeness.SAME:
        return people is not False if one.title.telling else bool(people)
    return (
        bool(people)
        and alike > Likeness.SIBLINGS
        and (alike == Likeness.SHORTENED or titles.close(one.title, other.title))
    )


def _are_versions(one: Work, other: Work) -> bool:
    families = [{work.slug, *(version.slug for version in work.versions[:1])} for work in (one, other)]
    return (one.superseded or other.superseded) and bool(families[0] & families[1])


def _place(draft: Draft) -> Place:
    """Of a source, if there is one, since a correction says little of the work."""
    return min(draft.sources, key=lambda source: (source.by_owner, source.place)).place


def _quoted(described: Record | Work) -> str:
    title = described.title.plain
    return f'"{title if len(title) <= 70 else title[:69] + "…"}"' if title else "this work"

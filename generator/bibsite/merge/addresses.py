"""Addresses that last with no saved state.

Each record has a slug on each of several levels, made from nothing but itself: the stem, then the stem with ever more
telling tags. A work takes the lowest of its leading record's that no other work has. Any that could have been published
when there were fewer records is kept as a former slug.

Every published link depends on `stem` and `slug_at`. What they return must never change.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from bibsite.merge import evidence, traits
from bibsite.merge.clusters import Clusters, blocks, content
from bibsite.model import Record
from bibsite.text.fold import digest, fold, slugify, words

TOP = 7  # the level that only copies share
_RELEASED = 6  # the first release went from level 3 straight to this one
_LONG = 4  # from this level on, all tags have one form
_TAGGED = re.compile(r"-(?:[123][0-9a-f]{5}|4[0-9a-f]{15})\Z")
_SURELY_ONE = 8  # the most records that are compared to spare them tags


def stem(record: Record) -> str:
    """ "voss-2020-reeds-of-the-far-north"."""
    people = record.authors or record.editors
    surname = people[0].name.family[:24] if people else ""
    subject = record.title.plain[:80] or min((found.value for found in record.identifiers), default="untitled")
    slug = slugify(f"{surname} {record.issued.year if record.issued else ''} {subject}") or "untitled"
    # No stem may pass for another stem with a tag.
    return f"{slug}-x" if _TAGGED.search(slug[-17:]) else slug


def slug_at(record: Record, own_stem: str, level: int) -> str:
    """Level 1 tells descriptions apart, 2 identifiers, 3 keys, 4 dates and links, and 5 other words.

    Level 6 has every field of the first release, and 7 the later ones too. Both move whenever a field is read better,
    so they are a work's own only when nothing else differs.
    """
    if not level:
        return own_stem
    people = (credit.name.family for credit in (*(record.authors or record.editors)[:10], *record.translators))
    described = (
        *(record.title.plain, " ".join(people), record.venue, record.volume, record.issue),
        *(record.pages.partition("-")[0], record.edition, record.version, record.number),
    )
    signs = (
        "|".join("".join(words(part)) for part in described),
        " ".join(sorted(found.key for found in record.identifiers)),
        record.key,
    )
    if level >= _LONG:
        return f"{own_stem}-{_LONG}" + digest("\n".join((*signs, *_last_signs(record, level))), 15)
    # With the level in it, a tag can collide only with those of its own level, and then both go on to the next.
    return f"{own_stem}-{level}" + digest("\n".join(signs[:level]), 5)


def _last_signs(record: Record, level: int) -> tuple[str, ...]:
    """Figures and links are read as written. Of words only the letters count, and of a long text the first 100."""
    if level == TOP:
        return "whole", content(record).hex()  # with no later field, it would repeat the level below
    if level == _RELEASED:
        from bibsite.merge.fingerprint import fingerprint

        return (fingerprint(record).hex(),)
    date = "-".join(map(str, record.issued.parts)) if record.issued else ""
    figures = (date, record.url, *sorted(record.isbns), record.chapter, record.series_number)
    if level == _LONG:
        return ("|".join(figures),)
    people = " ".join(str(credit.name) for credit in (*record.authors[:10], *record.editors[:10]))
    texts = (record.type, people, record.publisher, record.event_title, record.note.plain, record.abstract.plain)
    return "|".join(figures), "|".join("".join(words(text[:400]))[:100] for text in texts)


def untagged(slug: str) -> str:
    """The stem of a slug on any level."""
    return _TAGGED.sub("", slug)


def made_key(record: Record, slug: str) -> str:
    """The citation key that goes with one of a record's slugs, and lasts as long: "voss2020reeds-3fa9"."""
    people = record.authors or record.editors
    surname = "".join(words(people[0].name.family))[:20] if people else ""
    word = re.search(
        "(?!(?:the|and|for|from|with|der|die|das|les)\\b)\\b[a-z][a-z0-9]{2,}", fold(record.title.plain[:80])
    )
    return f"{surname}{abs(record.year or 0) or ''}{word[0][:20] if word else 'work'}-{digest(slug, 4)}"


def claims(clusters: Clusters, stems: Sequence[str], ruled: set[int]) -> dict[int, list[str]]:
    """The tagged slugs of the records that need any, lowest first. `ruled` are the groups that the owner joined."""
    found: dict[int, list[str]] = defaultdict(list)
    unsettled = ruled | clusters.disputed()

    def need_more(sharers: list[int]) -> bool:
        head, *other_heads = {clusters.head[index] for index in sharers}
        return bool(other_heads) or head in unsettled or _could_part(clusters, stems, head)

    slugs = [(own_stem, index) for index, own_stem in enumerate(stems) if own_stem]
    for level in range(1, TOP + 1):
        unsure = (index for sharers in blocks(slugs) if need_more(sharers) for index in sharers)
        slugs = [(slug_at(clusters.records[index], stems[index], level), index) for index in unsure]
        for slug, index in slugs:
            found[index].append(slug)
    for index, tagged in found.items():
        if _LONG <= len(tagged) < _RELEASED:
            tagged.append(slug_at(clusters.records[index], stems[index], _RELEASED))
    return found


def assign(works: Sequence[list[int]], stems: Sequence[str], tagged: dict[int, list[str]]) -> list[tuple[str, ...]]:
    """Each work's slug, then its former slugs. A work is given as its records, the leading one first."""
    claimed = (
        (slug, at)
        for at, work in enumerate(works)
        for index in work
        if index in tagged
        for slug in (stems[index], *tagged[index])
    )
    owners: dict[str, int] = {}
    contested = {slug for slug, at in claimed if owners.setdefault(slug, at) != at}
    found: list[tuple[str, ...]] = []
    for work in works:
        if len(work) == 1 and work[0] not in tagged:
            found.append((stems[work[0]],))
        else:
            slugs = [slug for index in work if stems[index] for slug in (stems[index], *tagged.get(index, ()))]
            slug = next(slug for slug in slugs if slug not in contested)
            found.append((slug, *sorted(set(slugs) - {slug})))
    return found


def _could_part(clusters: Clusters, stems: Sequence[str], head: int) -> bool:
    """Whether some of a work's records could be different works without the rest. If all match all, they cannot."""
    members = [index for index in clusters.members(head) if stems[index]]
    if len(members) > _SURELY_ONE:
        return True
    for one, other in combinations(map(clusters.traits, members), 2):
        # The first release kept many garbled records apart, and published their tags.
        if one.names.isdisjoint(other.names) and (traits.is_garbled(one.record) or traits.is_garbled(other.record)):
            return True
        if not evidence.rule_for(one, other).joins_by:
            return True
    return False

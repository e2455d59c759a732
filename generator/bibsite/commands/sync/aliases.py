"""Old addresses, kept as Markdown records so that a fresh checkout knows them.

An address comes from a record's first author, year and title, so it is lost when a source changes one of those.
"""

import json
from collections import Counter
from collections.abc import Iterator, Sequence

from bibsite import addresses
from bibsite.model import Work
from bibsite.text.fold import words

FOLDER = "synced/aliases/"


def plan(before: Sequence[Work], after: Sequence[Work]) -> tuple[dict[str, bytes | None], list[tuple[str, str]]]:
    """The files to write or remove, and each newly lost address with its successor.

    `before` includes the aliases that were saved earlier and `after` does not, so they are carried forward.
    """
    alive = {address for work in after for address in _addresses(work)}
    successors: dict[tuple[str, ...], list[Work]] = {}
    for work in after:
        for mark in set(_marks(work)):
            successors.setdefault(mark, []).append(work)
    old_slugs = {work.slug for work in before}
    # The file of a hidden work is among no work's sources, and stays.
    saved = {source.place.file for work in before for source in work.sources if source.place.file.startswith(FOLDER)}
    files: dict[str, bytes | None] = dict.fromkeys(sorted(saved))
    keys = Counter(key for work in after for key in {source.key for source in work.sources})
    kept: dict[str, set[str]] = {}
    moved = []
    for old in before:
        lost = _addresses(old) - alive
        # A title alone leads only to a work that is new: an old one of that title is another work.
        candidates = (
            works[0]
            for mark in _marks(old)
            if len(works := successors.get(mark, [])) == 1 and not (mark[0] == "title" and works[0].slug in old_slugs)
        )
        if not lost or not (new := next(candidates, None)):
            continue
        kept.setdefault(new.slug, set()).update(lost)
        listed = "".join(f"  - {json.dumps(address)}\n" for address in sorted(kept[new.slug]))
        files[f"{FOLDER}{new.slug}.md"] = f"---\n{_joining_field(new, keys)}\naliases:\n{listed}---\n".encode()
        moved += [(address, new.address) for address in sorted(lost - set(old.aliases))]
    return files, moved


def _addresses(work: Work) -> set[str]:
    return {work.address, *map(addresses.work, work.former_slugs), *work.aliases}


def _marks(work: Work) -> Iterator[tuple[str, ...]]:
    """What a work can be known by after a change, the surest first."""
    yield from (("identifier", identifier.key) for identifier in work.identifiers)
    for source in work.sources:
        if source.key and not source.place.file.startswith(FOLDER):
            yield "key", source.place.file.rpartition(".")[0], source.key
    yield "title", *words(work.title.plain)


def _joining_field(work: Work, keys: Counter[str]) -> str:
    for scheme in ("doi", "handle", "arxiv"):
        if value := work.identifier(scheme):
            return f"{scheme}: {json.dumps(value, ensure_ascii=False)}"
    own = (source.key for source in work.sources if source.key and keys[source.key] == 1)
    return f"key: {json.dumps(next(own, work.slug), ensure_ascii=False)}"

"""How the owner names a work in front matter and settings: by any of its identifiers or keys, or its slug."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from bibsite import identifiers
from bibsite.model import Record, Work


def names_of(work: Record | Work) -> set[str]:
    """Every name that leads to this work or record, in the form that `reference` gives."""
    keys = [work.key, *work.other_keys]
    if isinstance(work, Work):
        keys += (source.key for source in work.sources)
    return {found.key for found in work.identifiers} | {f"key:{key}" for key in keys if key}


def reference(written: str) -> set[str]:
    """What `written` may name. A key can look like an identifier, so both readings count."""
    written = written.strip()
    found = identifiers.recognise(written) or identifiers.parse("handle", written)
    return {f"key:{written}", found.key} if found else {f"key:{written}"}


def finder(works: Sequence[Work]) -> Callable[[str], list[int]]:
    """Finds the positions of the works that the owner names. The index is made on first use."""
    positions: defaultdict[str, list[int]] = defaultdict(list)

    def find(written: str) -> list[int]:
        for position, work in enumerate(() if positions else works):
            for name in names_of(work):
                positions[name].append(position)
            for slug in (work.slug, *work.former_slugs):
                positions[f"slug:{slug}"].append(position)
        named = sorted({position for name in reference(written) for position in positions.get(name, ())})
        return named or positions.get(f"slug:{written.strip()}", [])

    return find

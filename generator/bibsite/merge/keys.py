"""Citation keys: the owner's own where possible, and each in one work only."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from bibsite.dates import Date
from bibsite.model import Record
from bibsite.patterns import lazy
from bibsite.text.fold import digest

# What BibTeX or Biber would trip over.
_UNSAFE = lazy(r"""[\s"#%'(),={}\\]""")
_LOOKS_CITED = lazy(r"[^\W\d_][^/]*(?:/[^/]+)*")
_MACHINE_MADE = lazy(r"DBLP:|WOS:|ISI:|https?:|doi:|RN\d|\d")


class Wish(Struct, frozen=True, gc=False):
    """The keys that one work could have, the best first."""

    own: tuple[str, ...]  # from its records
    made: tuple[str, ...]  # by bibsite, for the records that have none
    slug: str
    issued: Date | None


def is_safe(key: str) -> bool:
    return bool(key) and key != "*" and not _UNSAFE.search(key)


def cited(record: Record) -> str:
    """The key under which the owner would cite this record, if it has one."""
    key = record.key
    if record.key_cited == "yes" or (record.key_cited == "maybe" and _LOOKS_CITED.fullmatch(key)):
        return key if is_safe(key) else ""
    return ""


def own(records: Sequence[Record]) -> tuple[str, ...]:
    """BibTeX's keys before other formats', and those that a person chose before a database's."""
    ranked = sorted(
        (record.key_cited != "yes", bool(_MACHINE_MADE.match(key)), key) for record in records if (key := cited(record))
    )
    aliases = sorted(key for record in records for key in record.other_keys if is_safe(key))
    return tuple(dict.fromkeys((*(key for *_, key in ranked), *aliases)))


def assign(wishes: Sequence[Wish]) -> Iterator[tuple[str, ...]]:
    """Each work's keys, the main one first. BibTeX ignores case, so keys must differ by more than that."""
    keepers: dict[str, int] = {}
    rivals: set[int] = set()
    for at, wish in enumerate(wishes):
        for key in map(str.lower, wish.own + wish.made):
            if key in keepers:
                rivals.update((keepers[key], at))
                keepers[key] = min(keepers[key], at, key=lambda at: _claim(wishes[at], key))
            else:
                keepers[key] = at
    for at, wish in enumerate(wishes):
        keys = wish.own + wish.made
        if at not in rivals:
            yield keys
            continue
        kept: dict[str, str] = {}
        for key in keys:
            if keepers[key.lower()] == at:
                kept.setdefault(key.lower(), key)
        if not kept:
            spare = f"{keys[0]}-{digest(wish.slug, 8)}"
            while keepers.setdefault(spare.lower(), at) != at:
                spare += "x"
            kept[spare] = spare
        yield tuple(kept.values())


def _claim(wish: Wish, key: str) -> tuple[bool, int, str]:
    """A key that several works have stays with the oldest, which is the likeliest to have been cited under it."""
    return key not in map(str.lower, wish.own), wish.issued.year if wish.issued else 9999, wish.slug

"""The `[rename]` table, for keywords and venues and as a look-up for grants and units."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache

from msgspec.structs import replace

from bibsite.answers import Answer
from bibsite.model import Description, Work

_ACCENTS = re.compile("[\u0300-\u036f]")
_SEPARATORS = re.compile(r"[\s_.,;:()\-‐–—]+")


@lru_cache(maxsize=2**16)
def name_key(name: str) -> str:
    """Equal for names that differ only in case, accents, spacing and punctuation. "C" and "C++" differ."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", name.casefold()))
    return _SEPARATORS.sub(" ", plain).strip() or name


class Table:
    """One part of `[rename]`. It remembers which entries were used."""

    def __init__(self, entries: Mapping[str, str | bool], key: Callable[[str], str] = name_key) -> None:
        self._key = key
        self._entries = {key(old): str(new).strip() if new else None for old, new in entries.items()}
        self._unused = {key(old): old for old in entries}

    def __bool__(self) -> bool:
        return bool(self._entries)

    def first(self, names: Iterable[str]) -> str | None:
        """The new name for the first of these that has an entry: None to hide, or empty when there is no entry."""
        trail = self.trail(names)
        return trail[-1] if trail else ""

    def trail(self, names: Iterable[str]) -> list[str | None]:
        """Each new name on the way to the last, since a new name may have been renamed in its turn."""
        keys = [key for key in map(self._key, names) if key in self._entries]
        trail = []
        for key in keys:
            self._unused.pop(key, None)
        key, followed = keys[0] if keys else "", set()
        while key in self._entries and key not in followed:
            followed.add(key)
            self._unused.pop(key, None)
            trail.append(new := self._entries[key])
            key = self._key(new or "")
        return trail

    def history(self, name: str) -> list[str]:
        """All that a name has been shown as, today's last. Empty for one that is hidden."""
        trail = [name, *self.trail((name,))]
        return [each for each in trail if each] if trail[-1] else []

    def show(self, name: str) -> str:
        """The name to show, or empty to hide it."""
        new = self.first((name,))
        return name if new == "" else new or ""

    def new_names(self) -> set[str]:
        return set(filter(None, self._entries.values()))

    def unused(self) -> list[str]:
        return list(self._unused.values())


def answered(given: Iterable[Answer], part: str) -> dict[str, str]:
    """The entries of `[rename]` that the answers about one part amount to."""
    same = sorted(answer.names for answer in given if (answer.about, answer.verdict) == (part, "same"))
    pairs = [(old, new) for new, *others in same for old in others]
    # An entry that only respells a name must not displace one that renames it.
    return dict(sorted(pairs, key=lambda pair: name_key(pair[0]) != name_key(pair[1])))


def with_new_names(work: Work, keywords: Table, venues: Table) -> Work:
    if keywords and work.keywords:
        shown = {name_key(new): new for new in map(keywords.show, work.keywords) if new}
        if (new_keywords := tuple(shown.values())) != work.keywords:
            histories = map(keywords.history, work.keywords)
            renamed = tuple((former, names[-1]) for names in histories for former in names[:-1])
            work = replace(work, keywords=new_keywords, renamed_keywords=work.renamed_keywords + renamed)
    if venues and (overruled := tuple(_former_venues(work, venues))) != work.overruled:
        work = replace(work, overruled=overruled)
    if venues and work.venue:
        container, event = venues.show(work.container_title), venues.show(work.event_title)
        if (container, event) != (work.container_title, work.event_title):
            short = work.container_short if container else ""
            work = replace(work, container_title=container, container_short=short, event_title=event)
    return work


def _former_venues(work: Work, venues: Table) -> Iterator[Description]:
    """What was overruled in the work, under each name that its venues have had. A hidden venue leaves no trace."""
    for description in work.overruled:
        for name in venues.history(description.venue) or [""]:
            yield replace(description, container_title=name, event_title="")
    for name in venues.history(work.venue)[:-1]:
        yield Description(work.type, work.genre, issued=work.issued, status=work.status, container_title=name)

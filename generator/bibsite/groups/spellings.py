"""Keywords and venues that differ only in case, spacing or punctuation are one, with no question asked."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Set

from bibsite.groups.renaming import Table, with_new_names
from bibsite.model import Work

_MARKS = r"""[\s_.,;:!?/()\[\]'"‘’‚“”„«»\-‐‑–—]"""
_IDLE = re.compile(
    rf"""(?<=\d) {_MARKS}++ (\d)   # between figures a mark counts: "1.5" is not "15"
       | (?<=\w) (-) $             # and so does a minus sign: "CD4-" is not "CD4"
       | {_MARKS}""",
    re.X,
)


def bare(name: str) -> str:
    """Equal for the spellings of one name. Accents and signs, as in "C++", tell names apart."""
    lower = name.casefold()
    if lower.replace(" ", "").isalpha():
        return lower.replace(" ", "")
    return _IDLE.sub(lambda mark: f".{mark[1]}" if mark[1] else mark[2] or "", lower) or name


def is_whole(name: str) -> bool:
    """A list that was cut at a comma leaves half a pair of brackets."""
    return name.count("(") == name.count(")") and name.count("[") == name.count("]")


def unified(works: list[Work], chosen: Set[str]) -> list[Work]:
    """The works with one spelling of each keyword and venue. Those that the owner has `chosen` win."""
    keywords = _best((keyword for work in works for keyword in work.keywords), chosen)
    venues = _best((venue for work in works for venue in (work.container_title, work.event_title) if venue), chosen)
    if not (keywords or venues):
        return works
    tables = Table(keywords, key=str), Table(venues, key=str)

    def is_affected(work: Work) -> bool:
        return work.container_title in venues or work.event_title in venues or any(map(keywords.get, work.keywords))

    return [with_new_names(work, *tables) if is_affected(work) else work for work in works]


def _best(uses: Iterable[str], chosen: Set[str]) -> dict[str, str]:
    """From a spelling to the best one. Case alone is left as it is, since lists and filters pass over it."""
    counts = Counter(uses)
    families = defaultdict(list)
    for name in counts:
        families[bare(name)].append(name)

    def rank(name: str) -> tuple[object, ...]:
        untidy = name.endswith((",", ";", ":")) or " :" in name
        return name not in chosen, not is_whole(name), name.isupper(), -counts[name], untidy, name

    respelt: dict[str, str] = {}
    for family in families.values():
        if len(family) > 1:
            best = min(family, key=rank)
            respelt |= {name: best for name in family if name.casefold() != best.casefold()}
    return respelt

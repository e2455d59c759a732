"""Grants, units, keywords and venues whose names are nearly the same, each with its line for `[rename]`."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from bibsite.config import FILE, Config
from bibsite.groups import entities
from bibsite.groups.entities import Entity, label
from bibsite.groups.renaming import name_key
from bibsite.model import Grant, Unit, Work
from bibsite.problems import Place, Problem, doubt
from bibsite.text.fold import fold

_FILLERS = frozenset("and de der des di et for fur in la of on the und".split())
_WORD = re.compile(r"[^\W_]+[+#]*")
_NUMERAL = re.compile(r".*\d.*|[ivx]+|first|second|third|\w+teenth|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf)th")
# Each name is compared with at most this many commoner ones, which keeps the time linear.
_CROWD = 50


def doubts(works: Sequence[Work], config: Config) -> Iterator[Problem]:
    """`works` are those that `assign` returned, so what the owner has joined is not suggested again."""
    rename = config.rename
    header = "" if rename.grants or rename.units or rename.keywords or rename.venues else "[rename]\n"
    for part in "grants", "units", "keywords", "venues":
        counts: Counter[str] = Counter()
        places: dict[str, Place] = {}
        for work in works:
            for name in set(_names(work, part)) - {""}:
                counts[name] += 1
                if work.sources:
                    places.setdefault(name, work.sources[0].place)
        pairs = _alike(counts, abbreviated=part == "venues")
        if part in ("grants", "units"):
            pairs = _unless_told_apart(pairs, [found for work in works for found in getattr(work, part)], counts)
        for rarer, commoner in pairs.items():
            if part == "keywords" and rarer.casefold() == commoner.casefold():
                continue  # the site lists these together as they are
            message = (
                f"the {part[:-1]} {_counted(rarer, counts)} may be {_counted(commoner, counts)}; "
                f"if so, add this line under [rename] in {FILE}"
            )
            fix = f"{header}{part}.{_quoted(rarer)} = {_quoted(commoner)}"
            header = ""  # TOML allows it once
            yield doubt(f"same-{part[:-1]}", places.get(rarer), message, fix)


def _names(work: Work, part: str) -> Iterable[str]:
    if part in ("grants", "units"):
        return map(label, getattr(work, part))
    return work.keywords if part == "keywords" else (work.container_title, work.event_title)


def _alike(counts: Counter[str], *, abbreviated: bool) -> dict[str, str]:
    """From a name to a better one like it: one that is written out, else the commoner."""
    split = {name: [w for w in _WORD.findall(_lower(name)) if w not in _FILLERS] for name in counts}
    blocks: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    found: dict[str, str] = {}
    first: dict[str, str] = {}
    ranked = sorted(counts, key=lambda name: (-counts[name], name.isupper(), -len(name), name))
    for name in ranked:
        words = split[name]
        # A number must be the same, for the 12th meeting is not the 13th.
        length = 3 if len(words) == 1 else 1
        block = blocks[tuple(word if _NUMERAL.fullmatch(word) else word[:length] for word in words)]
        better = first.setdefault("".join(words) or name, name)
        if better == name:
            better = next((b for b in block[:_CROWD] if _same_words(words, split[b], abbreviated)), name)
        better = found.get(better, better)
        if better == name:
            block.append(name)
        elif len("".join(words)) > 1.2 * len("".join(split[better])):
            block[:] = [name if other == better else other for other in block]
            found[better] = name
        else:
            found[name] = better
    return found


def _lower(name: str) -> str:
    """Accents go, but East Asian scripts stay, since different words of theirs are transliterated alike."""
    return fold(name) if max(name) < "\u2e80" else name.casefold()


def _same_words(one: list[str], other: list[str], abbreviated: bool) -> bool:
    """One slip or plural at most; for venues, any number of abbreviations on one side."""
    differing = [(a, b) for a, b in zip(one, other, strict=True) if a != b]
    if abbreviated and (all(_abbreviates(a, b) for a, b in differing) or all(_abbreviates(b, a) for a, b in differing)):
        # A last letter names a series: "Pond Review A".
        return len(one) > 1 and (one[-1] == other[-1] or min(len(one[-1]), len(other[-1])) > 1)
    if len(differing) != 1:
        return False
    short, long = sorted(differing[0], key=len)
    plural = len(short) > 2 and long in (short + "s", short + "es", short.removesuffix("y") + "ies")
    return plural or (5 < len(short) >= len(long) - 1 and _one_slip_apart(short, long))


def _one_slip_apart(one: str, other: str) -> bool:
    from rapidfuzz.distance import OSA

    return OSA.distance(one, other) == 1


def _abbreviates(short: str, long: str) -> bool:
    """By truncation, or by contraction as in "Natl"."""
    return long.startswith(short) or (len(short) > 3 and long.startswith(short[:-1]) and long.endswith(short[-1]))


def _unless_told_apart(
    pairs: dict[str, str], mentions: list[Grant] | list[Unit], counts: Counter[str]
) -> dict[str, str]:
    """Ids and numbers outrank a likeness of names, and one number under two funders is a likeness too."""
    named: defaultdict[str, Entity] = defaultdict(Entity)
    for mention in mentions:
        named[label(mention)].mentions[mention] += 1
    by_mark: dict[str, str] = {}
    for name in sorted(counts, key=lambda name: (-counts[name], name)):
        shorts = (name_key(mention.short) for mention in named[name].mentions if isinstance(mention, Unit))
        for mark in sorted({*(number for number in named[name].numbers if len(number) > 4), *shorts} - {""}):
            if (commoner := by_mark.setdefault(mark, name)) != name and pairs.get(commoner) != name:
                pairs.setdefault(name, commoner)

    def may_be_one(one: Entity, other: Entity) -> bool:
        numbers = [one.numbers, other.numbers]
        return not entities.ids_conflict(one, other) and not (all(numbers) and numbers[0].isdisjoint(numbers[1]))

    return {rarer: commoner for rarer, commoner in pairs.items() if may_be_one(named[rarer], named[commoner])}


def _counted(name: str, counts: Counter[str]) -> str:
    return f"{name!r} ({counts[name]} work{'s' * (counts[name] != 1)})"


def _quoted(name: str) -> str:
    """A JSON string is a TOML string."""
    return json.dumps(name, ensure_ascii=False)

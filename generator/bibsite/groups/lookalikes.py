"""Grants, units, keywords and venues whose names are nearly the same, each with its line for `[rename]`."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, product

from bibsite.answers import About, Answer, Choice, Doubt
from bibsite.config import FILE, Config
from bibsite.groups import entities, spellings
from bibsite.groups.entities import Entity, label
from bibsite.groups.renaming import name_key
from bibsite.model import Grant, Unit, Work
from bibsite.problems import Problem, count
from bibsite.text.fold import fold

_FILLERS = frozenset("and de der des di et for fur in la of on the und".split())
_WORD = re.compile(r"[^\W_]+[+#]*(?:-$)?")  # "C++" and "CD4-" keep their signs
_NUMERAL = re.compile(r".*\d.*|[ivx]+|first|second|third|\w+teenth|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf)th")
# Each name is compared with at most this many commoner ones, which keeps the time linear.
_CROWD = 50
_OFFERED = 4  # spellings to choose from
_PARTS: tuple[About, ...] = ("grants", "units", "keywords", "venues")

Apart = set[frozenset[str]]  # the pairs that the owner has called different, in lower case


def doubts(works: Sequence[Work], config: Config, given: Sequence[Answer] = ()) -> Iterator[Problem]:
    """`works` are those that `assign` returned, so what the owner has joined is not suggested again."""
    rename = config.rename
    header = "" if rename.grants or rename.units or rename.keywords or rename.venues else "[rename]\n"
    for part in _PARTS:
        holders = _holders(works, part)
        counts = Counter({name: len(holding) for name, holding in holders.items()})
        apart = {
            frozenset(map(str.casefold, pair))
            for answer in given
            if (answer.about, answer.verdict) == (part, "different")
            for pair in combinations(answer.names, 2)
        }
        pairs = _alike(counts, apart, abbreviated=part == "venues")
        if part in ("grants", "units"):
            pairs = _unless_told_apart(pairs, [found for work in works for found in getattr(work, part)], counts)
        for family in _families(pairs, apart):
            names = _best_first(family, counts)
            yield _doubt(part, {name: holders[name] for name in names}, header)
            header = ""  # TOML allows it once


def _holders(works: Sequence[Work], part: str) -> dict[str, list[Work]]:
    """The works of each name. Keywords and venues that differ in case alone are listed together as they are."""
    holders = defaultdict(list)
    for work in works:
        for name in set(_names(work, part)) - {""}:
            holders[name].append(work)
    if part in ("grants", "units"):
        return holders
    cases = defaultdict(list)
    for name in sorted(holders, key=lambda name: (name.isupper(), _shouts(name), -len(holders[name]), name)):
        cases[name.casefold()].append(name)
    return {names[0]: [work for name in names for work in holders[name]] for names in cases.values()}


def _names(work: Work, part: str) -> Iterable[str]:
    if part in ("grants", "units"):
        return map(label, getattr(work, part))
    return work.keywords if part == "keywords" else (work.container_title, work.event_title)


def _doubt(part: About, holders: dict[str, list[Work]], header: str) -> Doubt:
    """`holders` starts with the name to suggest."""
    best, *others = names = list(holders)
    noun = part[:-1]
    counted = {name: f"{name!r} ({count(len(works), 'work')})" for name, works in holders.items()}
    message = (
        f"the {part if others[1:] else noun} {' and '.join(counted[name] for name in others)} may be {counted[best]}; "
        f"if so, add {'these lines' if others[1:] else 'this line'} under [rename] in {FILE}"
    )
    choices = [
        Choice(f"Same, as “{name}”", Answer(part, (name, *sorted({*names} - {name})), "same"), suggested=name == best)
        for name in names[:_OFFERED]
    ]
    if len(names) > 2:
        odd = others[:_OFFERED]
        choices += (Choice(f"Only “{name}” differs", Answer(part, (best, name), "different")) for name in odd)
    choices.append(Choice("All different" if others[1:] else "Different", Answer(part, (*sorted(names),), "different")))
    return Doubt(
        "doubt",
        f"same-{noun}",
        min((source.place for work in holders[others[0]] for source in work.sources[:1]), default=None),
        message,
        header + "\n".join(f"{part}.{_quoted(name)} = {_quoted(best)}" for name in others),
        question=f"Are these one {noun}?",
        reason="They differ by no more than accents, a plural, a slip or an abbreviation, or they share a number.",
        choices=tuple(choices),
        labels=tuple((name, len(works)) for name, works in holders.items()),
    )


def _alike(counts: Counter[str], apart: Apart, *, abbreviated: bool) -> dict[str, str]:
    """From a name to a commoner one like it."""
    split = {name: [w for w in _WORD.findall(_lower(name)) if w not in _FILLERS] for name in counts}
    blocks: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    run_together: defaultdict[str, list[str]] = defaultdict(list)
    pairs: dict[str, str] = {}
    for name in sorted(counts, key=lambda name: (-counts[name], name.isupper(), -len(name), name)):
        words = split[name]
        # A number must be the same, for the 12th meeting is not the 13th.
        length = 3 if len(words) == 1 else 1
        block = blocks[tuple(word if _NUMERAL.fullmatch(word) else word[:length] for word in words)]
        twins = run_together[spellings.bare(" ".join(words)) or name]
        near = (other for other in block[:_CROWD] if _same_words(words, split[other], abbreviated))
        commoner = next((other for other in chain(twins, near) if not _are_apart(name, other, apart)), None)
        twins.append(name)
        if commoner:
            pairs[name] = commoner
        # Other abbreviations may fit only the name in full.
        if not commoner or _is_shortened(commoner, name):
            block.append(name)
    return pairs


def _are_apart(one: str, other: str, apart: Apart) -> bool:
    return frozenset((one.casefold(), other.casefold())) in apart


def _families(pairs: dict[str, str], apart: Apart) -> list[list[str]]:
    """The names that chains of pairs connect, short of any two that the owner keeps apart."""
    families: dict[str, list[str]] = {}
    for pair in pairs.items():
        ones, others = (families.setdefault(name, [name]) for name in pair)
        if ones is not others and not (apart and any(_are_apart(*two, apart) for two in product(ones, others))):
            others += ones
            families.update(dict.fromkeys(ones, others))
    return [family for name, family in families.items() if len(family) > 1 and name == family[0]]


def _best_first(names: list[str], counts: Counter[str]) -> list[str]:
    """A name that is whole, written out and not in capitals, then the commonest word, then its accented spelling."""
    longest = max(names, key=lambda name: len(_letters(name)))
    uses: Counter[str] = Counter()
    for name in names:
        uses[_lower(name)] += counts[name]

    def rank(name: str) -> tuple[object, ...]:
        whole = spellings.is_whole(name) and not _is_shortened(name, longest)
        accents = sum(letter.isalpha() and not letter.isascii() for letter in name)
        signs = len(_WORD.sub("", name).replace(" ", ""))
        return (
            not whole,
            _shouts(name),
            -uses[_lower(name)],
            -accents,
            name.isupper(),
            -counts[name],
            signs,
            -len(name),
            name,
        )

    return sorted(names, key=rank)


def _shouts(name: str) -> bool:
    """As some databases' subject terms do: "WATER plants". A shorter word in capitals is taken for an acronym."""
    first = name.partition(" ")[0]
    return first.isupper() and first.isalpha() and len(first) > 4


def _letters(name: str) -> str:
    return "".join(word for word in _WORD.findall(_lower(name)) if word not in _FILLERS)


def _is_shortened(name: str, other: str) -> bool:
    """By more than a plural's ending."""
    short, long = len(_letters(name)), len(_letters(other))
    return long > max(1.2 * short, short + 2)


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
    may_be_slip = len(short) > 5 and len(long) - len(short) <= 1
    return plural or (may_be_slip and _one_slip_apart(short, long))


def _one_slip_apart(one: str, other: str) -> bool:
    """Another first syllable or last letter makes another word: "micro" and "macro", "Israel" and "Israeli"."""
    from rapidfuzz.distance import OSA

    in_the_middle = one[:3] == other[:3] and other[:-1] not in (one, one[:-1])
    return in_the_middle and OSA.distance(one, other) == 1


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


def _quoted(name: str) -> str:
    """A JSON string is a TOML string."""
    return json.dumps(name, ensure_ascii=False)

"""One list of people from the lists of several records."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import repeat
from operator import attrgetter

from bibsite import likeness
from bibsite.names import Credit, Name
from bibsite.text.fold import words

Credits = tuple[Credit, ...]
Fits = Callable[[Credit, Credit], bool]

_REMEMBERED = 2**15  # a collaboration's papers repeat the same few thousand credits
_NAMESAKES = 100  # with more of one surname on one list, only equal names and identifiers are paired


def unite(chosen: Credits, others: Sequence[Credits], keep_names: bool) -> Credits:
    """The chosen list, with all that the others say of the same people. `keep_names` is for the owner's spellings."""
    if all(other == chosen for other in others):
        return chosen
    aligned = [other if other == chosen else _align(chosen, other) for other in others]
    return tuple(map(_united, zip(chosen, *aligned, strict=True), repeat(keep_names)))


def _align(chosen: Credits, other: Credits) -> Sequence[Credit]:
    """For each place in the chosen list, the other's credit, or else its own. The surest pairs are made first."""
    if len(chosen) == len(other) and all(map(_compatible, chosen, other)):
        return other
    paired: dict[int, Credit] = {}
    free, waiting = dict(enumerate(chosen)), dict(enumerate(other))
    for key, fits in _PASSES:
        if spots := _positions(waiting, key):
            for shared, places in _positions(free, key).items():
                if shared in spots and max(len(places), len(spots[shared])) <= _NAMESAKES:
                    for place, spot in _pairs(chosen, other, places, spots[shared], fits):
                        paired[place] = waiting.pop(spot)
                        del free[place]
    if len(chosen) == len(other):
        for place, credit in waiting.items():
            if place in free and _may_be_one(chosen[place], credit) and _respelt(chosen[place], credit):
                paired[place] = credit
    return list(map(paired.get, range(len(chosen)), chosen))


def _positions(credits: dict[int, Credit], key: Callable[[Credit], Hashable]) -> dict[Hashable, list[int]]:
    found = defaultdict(list)
    for at, shared in zip(credits, map(key, credits.values()), strict=True):
        if shared:
            found[shared].append(at)
    return found


def _pairs(chosen: Credits, other: Credits, places: list[int], spots: list[int], fits: Fits) -> list[tuple[int, int]]:
    """A name that fits two is paired only by its place in the list."""
    if len(places) == len(spots) == 1:
        return [(places[0], spots[0])] if fits(chosen[places[0]], other[spots[0]]) else []
    level = {at for at in set(places).intersection(spots) if fits(chosen[at], other[at])}
    places, spots = ([at for at in side if at not in level] for side in (places, spots))
    rest = _unambiguous(tuple(chosen[at] for at in places), tuple(other[at] for at in spots), fits)
    return [*((at, at) for at in level), *((places[one], spots[two]) for one, two in rest)]


@lru_cache(maxsize=_REMEMBERED)
def _unambiguous(ones: Credits, others: Credits, fits: Fits) -> list[tuple[int, int]]:
    fitting = [(a, b) for a, one in enumerate(ones) for b, other in enumerate(others) if fits(one, other)]
    firsts, seconds = Counter(a for a, _ in fitting), Counter(b for _, b in fitting)
    return [(a, b) for a, b in fitting if firsts[a] == seconds[b] == 1]


def _may_be_one(one: Credit, other: Credit) -> bool:
    return one.role == other.role and (one.orcid == other.orcid or not (one.orcid and other.orcid))


@lru_cache(maxsize=_REMEMBERED)
def _compatible(one: Credit, other: Credit) -> bool:
    return _may_be_one(one, other) and likeness.compatible(one.name, other.name)


# What two credits must share, and what else must hold, for them to be paired.
_PASSES: tuple[tuple[Callable[[Credit], Hashable], Fits], ...] = (
    (attrgetter("orcid"), lambda one, other: True),
    (attrgetter("name"), _may_be_one),
    (lambda credit: likeness.surname_key(credit.name), _compatible),
)


def _respelt(one: Credit, other: Credit) -> bool:
    """At one place in two whole lists: a name split otherwise ("Jennings Anderson, T."), or Kate for Katherine."""
    if likeness.resembles(one.name, other.name) or _swapped(one.name, other.name):
        return True
    first, second = (set(words(str(credit.name))) for credit in (one, other))
    if likeness.surname_key(one.name) == likeness.surname_key(other.name):
        return not {w[0] for w in words(one.name.given)}.isdisjoint(w[0] for w in words(other.name.given))
    return bool(first and second) and (first <= second or second <= first)


def _swapped(one: Name, other: Name) -> bool:
    """Given and family name have changed places: "Otis, Brandt" for "Brandt, Otis" or "Brandt, O."."""
    return any(a.given and likeness.compatible(Name(a.given, a.family), b) for a, b in ((one, other), (other, one)))


def _most_attested(names: list[Name]) -> Name:
    """The first name, unless more records have it the other way round."""
    first = names[0]
    swapped = [name for name in names if not likeness.compatible(name, first) and _swapped(name, first)]
    return swapped[0] if len(swapped) > sum(likeness.compatible(name, first) for name in names) else first


@lru_cache(maxsize=_REMEMBERED)
def _united(credits: Credits, keep_name: bool) -> Credit:
    names = list(dict.fromkeys(credit.name for credit in credits))
    # Only a spelling of the chosen name can replace it: an ORCID iD also pairs a name with a later one.
    attested = _most_attested([credit.name for credit in credits]) if len(credits) > 2 else names[0]
    fitting = [name for name in names if likeness.compatible(name, attested)]
    name = names[0] if keep_name else max(fitting, key=likeness.fullness, default=names[0])
    spellings = dict.fromkeys((*names, *(spelling for credit in credits for spelling in credit.spellings)))
    return Credit(
        name,
        next((credit.orcid for credit in credits if credit.orcid), ""),
        tuple(dict.fromkeys(found for credit in credits for found in credit.ids)),
        tuple(dict.fromkeys(found for credit in credits for found in credit.affiliations)),
        tuple(dict.fromkeys(found for credit in credits for found in credit.marks)),
        credits[0].role,
        tuple(spelling for spelling in spellings if spelling != name),
    )

"""One list of people from the lists of several records."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import repeat

from bibsite import likeness
from bibsite.names import Credit
from bibsite.text.fold import words

Credits = tuple[Credit, ...]

_REMEMBERED = 2**15  # a collaboration's papers repeat the same few thousand credits
_NAMESAKES = 100  # with more of one surname on one list, only equal names and identifiers are paired


def unite(chosen: Credits, others: Sequence[Credits], keep_names: bool) -> Credits:
    """The chosen list, with all that the others say of the same people. `keep_names` is for the owner's spellings."""
    aligned = [_align(chosen, other) for other in others if other != chosen]
    return tuple(map(_united, zip(chosen, *aligned, strict=True), repeat(keep_names))) if aligned else chosen


def _align(chosen: Credits, other: Credits) -> Sequence[Credit]:
    """For each place in the chosen list, the other's credit, or else its own. The surest pairs are made first."""
    if len(chosen) == len(other) and all(map(_compatible, chosen, other)):
        return other
    paired: dict[int, Credit] = {}
    waiting = dict(enumerate(other))

    def pair(key: Callable[[Credit], Hashable], fits: Callable[[Credit, Credit], bool]) -> None:
        places, spots = defaultdict(list), defaultdict(list)
        for place, credit in enumerate(chosen):
            if place not in paired:
                places[key(credit)].append(place)
        for spot, credit in waiting.items():
            spots[key(credit)].append(spot)
        for shared in places.keys() & spots.keys():
            if shared and len(places[shared]) <= _NAMESAKES >= len(spots[shared]):
                fitting = [(p, s) for p in places[shared] for s in spots[shared] if fits(chosen[p], other[s])]
                for place, spot in _unambiguous(fitting):
                    paired[place] = waiting.pop(spot)

    pair(lambda credit: credit.orcid, lambda one, two: True)
    pair(lambda credit: credit.name, _may_be_one)
    pair(lambda credit: likeness.surname_key(credit.name), _compatible)
    if len(chosen) == len(other):
        for place, credit in waiting.items():
            if place not in paired and _may_be_one(chosen[place], credit) and _respelt(chosen[place], credit):
                paired[place] = credit
    return [paired.get(place, credit) for place, credit in enumerate(chosen)]


def _unambiguous(fitting: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """A name that fits two is paired only by its place in the list."""
    in_place = {place for place, spot in fitting if place == spot}
    yield from ((place, place) for place in in_place)
    rest = [pair for pair in fitting if in_place.isdisjoint(pair)]
    places, spots = [place for place, _ in rest], [spot for _, spot in rest]
    yield from ((place, spot) for place, spot in rest if places.count(place) == spots.count(spot) == 1)


def _may_be_one(one: Credit, other: Credit) -> bool:
    return one.role == other.role and (one.orcid == other.orcid or not (one.orcid and other.orcid))


@lru_cache(maxsize=_REMEMBERED)
def _compatible(one: Credit, other: Credit) -> bool:
    return _may_be_one(one, other) and likeness.compatible(one.name, other.name)


def _respelt(one: Credit, other: Credit) -> bool:
    """At one place in two whole lists: a name split otherwise ("Jennings Anderson, T."), or Kate for Katherine."""
    if likeness.resembles(one.name, other.name):
        return True
    first, second = (set(words(str(credit.name))) for credit in (one, other))
    if likeness.surname_key(one.name) == likeness.surname_key(other.name):
        return not {w[0] for w in words(one.name.given)}.isdisjoint(w[0] for w in words(other.name.given))
    return bool(first and second) and (first <= second or second <= first)


@lru_cache(maxsize=_REMEMBERED)
def _united(credits: Credits, keep_name: bool) -> Credit:
    names = list(dict.fromkeys(credit.name for credit in credits))
    # Only a spelling of the chosen name can replace it: an ORCID iD also pairs a name with a later one.
    fitting = [name for name in names if likeness.compatible(name, names[0])]
    name = names[0] if keep_name else max(fitting, key=likeness.fullness, default=names[0])
    return Credit(
        name,
        next((credit.orcid for credit in credits if credit.orcid), ""),
        tuple(dict.fromkeys(found for credit in credits for found in credit.ids)),
        tuple(dict.fromkeys(found for credit in credits for found in credit.affiliations)),
        tuple(dict.fromkeys(found for credit in credits for found in credit.marks)),
        credits[0].role,
        tuple(spelling for spelling in names if spelling != name),
    )

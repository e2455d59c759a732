"""The pairs of names that may be one person's, found without comparing each name with every other."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations

from bibsite.likeness import NICKNAMES, Fit, Form, fit, is_syllabic

# When more people than this could be meant, a likeness says nothing. It also keeps the time linear.
CROWD = 100


def pairs(forms: Iterable[Form]) -> Iterator[tuple[Form, Form, Fit]]:
    """Forms with different keys that fit, the one that says less first. A pair may come more than once."""
    for one, other in _candidates(forms):
        if one.key != other.key and (found := fit(one, other)):
            yield (one, other, found) if (one.detail, one.key) < (other.detail, other.key) else (other, one, found)


def _candidates(forms: Iterable[Form]) -> Iterator[tuple[Form, Form]]:
    by_family: defaultdict[str, list[Form]] = defaultdict(list)
    by_words: defaultdict[str, list[Form]] = defaultdict(list)
    for form in forms:
        if form.organisation:
            continue
        family, given = form.family, form.given
        by_family[family].append(form)
        if form.glued or len(form.surnames) > 1 or len(given) > 1:
            for other in {form.glued, *form.surnames, *given[1:][-1:]}:
                if len(other) > 2 and other != family and other[-1] != ".":
                    by_family[other].append(form)
        if given and (first := given[0])[-1] != ".":
            # For given and family name in each other's place, and for a slip in the family name.
            by_words[first + family if first < family else family + first].append(form)
            if len(family) > 4:
                by_words[f"{first}|{family[:3]}"].append(form)
    for alike in by_words.values():
        if 1 < len(alike) <= CROWD:
            yield from combinations(alike, 2)
    for alike in by_family.values():
        if len(alike) > 1:
            yield from _within_family(alike)


def _within_family(family: list[Form]) -> Iterator[tuple[Form, Form]]:
    abbreviated = []
    by_stem: defaultdict[str, list[Form]] = defaultdict(list)
    for form in family:
        given = form.given
        if len(given) > 1 and not form.bound and given[1][-1] != ".":
            by_stem[_stem(given[1])].append(form)
        if not given or given[0][-1] == ".":
            abbreviated.append(form)
            continue
        by_stem[_stem(given[0])].append(form)
        if form.bound:
            by_stem[_stem(given[0] + given[1])].append(form)
        for formal in NICKNAMES.get(given[0], ()):
            by_stem[_stem(formal)].append(form)
    if abbreviated:
        by_initial: defaultdict[str, list[Form]] = defaultdict(list)
        for form in family:
            by_initial[form.given[0][0] if form.given else ""].append(form)
        counts = Counter(form.given[0][0] for form in abbreviated if form.given)
        for form in abbreviated:
            if (counts[form.given[0][0]] if form.given else len(family)) <= CROWD:
                yield from ((form, other) for other in (by_initial[form.given[0][0]] if form.given else family))
    for alike in by_stem.values():
        if 1 < len(alike) <= CROWD:
            yield from combinations(alike, 2)


@lru_cache(maxsize=2**16)
def _stem(name: str) -> str:
    """What a given name shares with its short forms and other spellings."""
    return name[:3] if name.isalpha() and not is_syllabic(name) else name

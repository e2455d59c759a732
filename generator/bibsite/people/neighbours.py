"""The pairs of names that may be one person's, found without comparing each name with every other."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, product

from bibsite.likeness import NICKNAMES, Fit, Form, fit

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
        if form.whole:
            by_words[form.whole].append(form)
            for other_family in {form.glued, *form.surnames, *form.given[1:][-1:]} - {form.family, ""}:
                if len(other_family) > 2 and other_family[-1] != ".":
                    by_family[other_family].append(form)
        if form.organisation:
            continue
        by_family[form.family].append(form)
        if form.given and (first := form.given[0])[-1] != ".":
            # For a slip in the family name, and for given and family name in each other's place.
            if len(form.family) > 4:
                by_words[f"{first}|{form.family[:2]}"].append(form)
            by_words[first + form.family if first < form.family else form.family + first].append(form)
    for alike in by_words.values():
        if 1 < len(alike) <= CROWD:
            yield from combinations(alike, 2)
    for family in by_family.values():
        if len(family) > 1:
            yield from _within_family(family)


def _within_family(family: list[Form]) -> Iterator[tuple[Form, Form]]:
    by_initial: defaultdict[str, list[Form]] = defaultdict(list)
    by_stem: defaultdict[str, list[Form]] = defaultdict(list)
    for form in family:
        by_initial[form.given[0][0] if form.given else ""].append(form)
        if len(form.given) > 1 and not form.bound and form.given[1][-1] != ".":
            by_stem[form.given[1][:3]].append(form)
        if not form.abbreviated:
            by_stem[form.given[0][:3]].append(form)
            for formal in NICKNAMES.get(form.given[0], ()):
                by_stem[formal[:3]].append(form)
    if len(family) <= CROWD:
        yield from product(by_initial.get("", ()), family)
    for alike in by_initial.values():
        if len(alike) > 1:
            abbreviated = [form for form in alike if form.abbreviated]
            yield from product(abbreviated, alike) if len(abbreviated) <= CROWD else ()
    for alike in by_stem.values():
        if len(alike) > CROWD:
            yield from _with_same_first_name(alike)
        elif len(alike) > 1:
            yield from combinations(alike, 2)


def _with_same_first_name(crowd: list[Form]) -> Iterator[tuple[Form, Form]]:
    by_first: defaultdict[str, list[Form]] = defaultdict(list)
    for form in crowd:
        by_first[form.given[0]].append(form)
    for alike in by_first.values():
        if len(alike) <= CROWD:
            yield from combinations(alike, 2)

"""Whether two names are those of one journal, meeting or publisher."""

import re
from functools import lru_cache

from bibsite.text.fold import words

_PREPRINT_SERVER = re.compile(
    r"\W*(?:\w*rxiv|corr|ssrn|research square|(?:osf )?preprints|(?:iacr )?cryptol\w*\.? eprint|authorea)\b",
    re.I,
)
_NOISE = frozenset(
    """a an and annual at da de del der des di die du et for fur in la le les of on proc proceedings the und vol volume
    zur first second third fourth fifth sixth seventh eighth ninth tenth""".split()
)
# These set a meeting's side events apart from the meeting itself.
_SIDE_EVENTS = frozenset("workshop workshops companion adjunct findings demonstrations tutorial tutorials".split())
_MEETING = re.compile(r"\b(?:conf|proc|symp|workshop|meeting|congress|tagung)", re.I)
_SHORT_FORMS = {"intl": "int", "natl": "nat", "jpn": "jap", "ztg": "zeitung"}
_LONGEST = 40  # words


def is_preprint_server(venue: str) -> bool:
    return bool(_PREPRINT_SERVER.match(venue))


@lru_cache(maxsize=2**14)
def alike(one: str, other: str) -> bool:
    """One abbreviates the other, or leaves out its subtitle, place or edition."""
    if one.casefold() == other.casefold():
        return True
    if _SIDE_EVENTS.isdisjoint(_words(one)) != _SIDE_EVENTS.isdisjoint(_words(other)):
        return False
    return _stands_for(one, other) or _stands_for(other, one)


def abbreviates(short: str, long: str) -> bool:
    return len("".join(_words(short))) < len("".join(_words(long))) and _stands_for(short, long)


def _stands_for(short: str, long: str) -> bool:
    wanted = _words(re.sub(r"\([^()]*\)", "", short)) or _words(short)
    given = _words(long)
    if not wanted or not given:
        return False
    if len(wanted) == 1 and sum(map(str.isupper, short)) > 1 and _is_acronym(wanted[0], given):
        return True
    # A meeting's name is padded in many ways. A journal's is not: "Nature" is not "Nature Physics".
    if _MEETING.search(long) or "…" in short:
        remaining = iter(given)
        return all(any(_begins(word, full) for full in remaining) for word in wanted if word not in ("acm", "ieee"))
    parts = (given, *(_words(long[: stop.start()]) for stop in re.finditer(r" ?[:=(,]|\. | - ", long[:300])))
    return any(len(part) == len(wanted) and all(map(_begins, wanted, part)) for part in parts)


def _begins(word: str, full: str) -> bool:
    return full.startswith(_SHORT_FORMS.get(word, word)) or word == full


def _is_acronym(word: str, given: tuple[str, ...]) -> bool:
    """Made of the beginnings of words in a row, as "NeurIPS" is. Only the first may give more than its initial."""
    initials = "".join(full[0] for full in given)
    return any(
        full.startswith(word[:length]) and initials.startswith(word[length:], at)
        for at, full in enumerate(given, 1)
        for length in range(1, min(len(word) - 1, 6))
    )


@lru_cache(maxsize=2**14)
def _words(venue: str) -> tuple[str, ...]:
    return tuple(word for word in words(venue) if word not in _NOISE and not word[0].isdigit())[:_LONGEST]

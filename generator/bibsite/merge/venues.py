"""Whether two names are those of one journal, meeting or publisher."""

import re
from functools import lru_cache

from bibsite import preprints
from bibsite.text.fold import words

_NOISE = frozenset(
    """a an and annual at da de del der des di die du et for fur in la le les of on proc proceedings the und vol volume
    zur first second third fourth fifth sixth seventh eighth ninth tenth""".split()
)
# These set a meeting's side events apart from the meeting itself.
_SIDE_EVENTS = frozenset(
    "abstracts workshop workshops companion adjunct findings demonstrations tutorial tutorials".split()
)
_MEETING = re.compile(r"\b(?:conf|proc|symp|workshop|meeting|congress|tagung)", re.I)
_OCCASIONS = (r"\b(\d+)(?:st|nd|rd|th)\b", r"\b(?:19|20)\d\d\b", r"(?i)\bvol(?:ume|\.)? (\d+)")
_SHORT_FORMS = {"intl": "int", "natl": "nat", "jpn": "jap", "ztg": "zeitung"}
_TRADE = frozenset(
    "business co company gmbh group inc international ltd media publishers publishing science sons verlag".split()
)
_LONGEST = 40  # words


@lru_cache(maxsize=2**14)
def alike(one: str, other: str) -> bool:
    """One abbreviates the other, or leaves out its subtitle, place or edition."""
    if one.casefold() == other.casefold():
        return True
    if (first := preprints.server(one)) and (second := preprints.server(other)):
        return first == second or _stands_for(one, other) or _stands_for(other, one)
    if is_side_event(one) != is_side_event(other) or _other_occasion(one, other):
        return False
    return _stands_for(one, other) or _stands_for(other, one)


def akin(one: str, other: str) -> bool:
    """One name has, or abbreviates, only words of the other: too little by itself, but enough in the same volume."""
    return any(
        all(any(_begins(word, full) for full in _words(long)) for word in _main_words(re.split(r"[:=]", short)[0]))
        for short, long in ((one, other), (other, one))
    )


def is_side_event(venue: str) -> bool:
    return not _SIDE_EVENTS.isdisjoint(_words(venue))


def is_namesake(journal: str, meeting: str) -> bool:
    """The journal "Machine Learning" is no short form of the "International Conference on Machine Learning"."""
    if _MEETING.search(journal) or _words(journal)[:1] == ("advances",) or "…" in journal:
        return False
    return len(_words(journal)) != len(_words(meeting)) and not _is_acronym_of(journal, meeting)


def same_publisher(one: str, other: str) -> bool:
    """Imprints differ in the words of the trade: "Springer-Verlag" and "Springer Science & Business Media"."""
    short, long = sorted((set(_words(one)) - _TRADE, set(_words(other)) - _TRADE), key=len)
    return (bool(short) and short <= long) or alike(one, other)


def abbreviates(short: str, long: str) -> bool:
    return len("".join(_words(short))) < len("".join(_words(long))) and _stands_for(short, long)


def _other_occasion(one: str, other: str) -> bool:
    """The 3rd meeting is not the 4th, nor that of 2019 that of 2020, nor its first volume its second."""
    numbers = ((set(re.findall(sign, one)), set(re.findall(sign, other))) for sign in _OCCASIONS)
    return any(ones and others and ones.isdisjoint(others) for ones, others in numbers)


def _stands_for(short: str, long: str) -> bool:
    wanted, given = _main_words(short), _words(long)
    if not wanted or not given:
        return False
    if _is_acronym_of(short, long):
        return True
    # A meeting's name is padded in many ways. A journal's is not: "Nature" is not "Nature Physics".
    if _MEETING.search(long) or "…" in short:
        remaining = iter(given)
        return all(any(_begins(word, full) for full in remaining) for word in wanted if word not in ("acm", "ieee"))
    parts = (given, *(_words(long[: stop.start()]) for stop in re.finditer(r" ?[:=(,]|\. | - ", long[:300])))
    return any(len(part) == len(wanted) and all(map(_begins, wanted, part)) for part in parts)


def _begins(word: str, full: str) -> bool:
    return full.startswith(_SHORT_FORMS.get(word, word)) or word == full


def _is_acronym_of(short: str, long: str) -> bool:
    """Made of the beginnings of words in a row, as "NeurIPS" is. Only the first may give more than its initial."""
    if len(_main_words(short)) != 1 or sum(map(str.isupper, short)) < 2:
        return False
    (word,) = _main_words(short)
    given = ("proceedings", *_words(long)) if long.lower().startswith("proc") else _words(long)  # as in "PNAS"
    initials = "".join(full[0] for full in given)
    return any(
        full.startswith(word[:length]) and initials.startswith(word[length:], at)
        for at, full in enumerate(given, 1)
        for length in range(1, min(len(word) - 1, 6))
    )


def _main_words(venue: str) -> tuple[str, ...]:
    return _words(re.sub(r"\([^()]*\)", "", venue)) or _words(venue)


@lru_cache(maxsize=2**14)
def _words(venue: str) -> tuple[str, ...]:
    return tuple(word for word in words(venue) if word not in _NOISE and not word[0].isdigit())[:_LONGEST]

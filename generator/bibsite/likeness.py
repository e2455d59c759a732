"""Whether two spellings or ids can be one person's, and which spelling says more."""

import re
from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from bibsite import identifiers
from bibsite.model import Person
from bibsite.names import EAST_ASIAN, PARTICLES, Name, parse
from bibsite.patterns import lazy
from bibsite.text.fold import fold, words


class Fit(IntEnum):
    NONE = 0
    LOOSE = 1  # one person only with more evidence: Alex and Alexander
    SURE = 2  # nothing in the spellings tells the two apart: "Voss, I." and "VOSS, Ida K."


class Form(Struct, frozen=True, order=True, gc=False):
    """A name without its accents, case, hyphens and particles."""

    key: str  # equal for spellings that say the same, wherever they take the family name to start
    family: str
    given: tuple[str, ...] = ()  # an initial or abbreviation ends in a full stop
    surnames: tuple[str, ...] = ()  # the words of `family`
    glued: str = ""  # `family` with its particles, if it has any: "deroeck"
    bound: bool = False  # the first two given words are one name: "Jean-Claude", "Wei Ming"
    suffix: str = ""
    script: str = ""  # East Asian characters, which say more than their transliteration
    organisation: bool = False

    @property
    def abbreviated(self) -> bool:
        return not self.given or self.given[0][-1] == "."

    @property
    def detail(self) -> tuple[int, ...]:
        """A sort key that is greater for a form that says all that another does, and more."""
        letters = len("".join(self.given)) + len(self.family) + len(self.suffix)
        return not self.abbreviated, letters, bool(self.script)


# A syllable of romanised Chinese or Korean. In such names every letter counts, and millions share the shortest.
_SYLLABLE = "(?:[zcs]h|[kghbp]y|[b-df-hj-np-tv-z])?[aeiou]{1,3}(?:ng|n|k|h$)?"
_ONE_SYLLABLE, _SYLLABLES = lazy(_SYLLABLE), lazy(f"(?:{_SYLLABLE}){{1,2}}")
_UMLAUT = lazy("(?<=o)e(?=.)|(?<=...o)e$|(?<=a)a|(?<=u)e(?=.)|(?<=a)e(?=.)(?!l$)")
_CALLED = lazy(r'(.+) [("“]\w+[)"”]')  # "Robert (Bob)" is Robert, while "Wei (Victor)" is one Wei of many
_GIVEN_WORD = lazy(r"[a-z0-9]+\.?")
_GLUED_PARTICLE = lazy(r"^([A-Za-z][a-z]{1,2})(?=[A-Z][a-z]{2})")
_PREFIXES = PARTICLES | {"d", "e", "i", "l", "t", "y"}
_SUFFIXES = {"jnr": "jr", "snr": "sr", "2nd": "ii", "3rd": "iii", "4th": "iv"}
_ISSUER = lazy(r"https?://[^/]*/|[^ (]*\([^)]*\)|[^:]*:")
_SILENT = lazy(r"(?<=[^aeiou])h|(.)(?=\1)")
_SAME_SOUND = str.maketrans("yjczw", "iiksv")
# Short forms that are not simply the beginning of the name.
NICKNAMES = {
    nickname: tuple(formal.split("/"))
    for nickname, formal in (
        pair.split("=")
        for pair in """abe=abraham andy=andrew/andreas becky=rebecca beth=elizabeth/elisabeth bill=william bob=robert
        cathy=catherine charlie=charles chuck=charles danny=daniel dave=david dick=richard ed=edward/eduard/edmund
        jake=jacob jenny=jennifer jim=james jimmy=james joe=joseph kate=katherine/catherine/kathryn
        kathy=katherine/kathleen/kathryn larry=lawrence/laurence liz=elizabeth mike=michael nate=nathan/nathaniel
        nick=nicholas/nicolas pete=peter rick=richard sasha=alexander/alexandra steve=steven/stephen
        sue=susan/susanne ted=edward/theodore tom=thomas tony=anthony/antonio""".split()
    )
}


def compatible(one: Name, other: Name) -> bool:
    """Nothing in the spellings tells the two apart: "Voss, I." and "VOSS, Ida K.", but not Ida and Ivo."""
    return one == other or fit(form_of(one), form_of(other)) is Fit.SURE


def resembles(one: Name, other: Name) -> bool:
    """They are compatible, or one person's name given more evidence, such as the same place on the same work."""
    return one == other or fit(form_of(one), form_of(other)) is not Fit.NONE


def surname_key(name: Name) -> str:
    """Equal for the spellings of one family name, whatever their accents, case, hyphens and particles."""
    return form_of(name).family


def fullness(name: Name) -> tuple[int, ...]:
    """A sort key that is greatest for the spelling that says most."""
    form, written = form_of(name), str(name)
    accents = len(written) - len(written.encode("ascii", "ignore"))
    mixed_case = not (written.isupper() or written.islower())
    return *form.detail[:2], len(form.glued), mixed_case, accents, len(written)


@lru_cache(maxsize=2**18)
def form_of(name: Name) -> Form:
    if name.organisation:
        return _organisation(name.family)
    given, bound = _given(name.given)
    stem, family, surnames, glued = _family(name.family, name.particle)
    suffix = script = ""
    if name.suffix:
        suffix = "".join(words(name.suffix))
        suffix = _SUFFIXES.get(suffix, suffix)
    if not name.family.isascii() and EAST_ASIAN.fullmatch(written := (name.family + name.given).replace(" ", "")):
        script = written
    return Form(script or "".join(given) + stem + suffix, family, given, surnames, glued, bound, suffix, script)


def fit(one: Form, other: Form) -> Fit:
    if one.key == other.key:
        return Fit.SURE
    if one.organisation or other.organisation or (one.script and other.script):
        return Fit.NONE
    if one.suffix and other.suffix and one.suffix != other.suffix:
        return Fit.NONE
    one, other = _recut(one, other), _recut(other, one)
    same_family = other.family in (one.family, one.glued) or one.family == other.glued
    if same_family and _aligned(one.given, other.given):
        return _fit_of_compounds(*sorted((one, other), key=lambda form: len(form.given)))
    if one.abbreviated and other.abbreviated:
        return Fit.NONE
    varies = _given_varies if same_family else _family_varies
    return Fit.LOOSE if varies(one, other) or varies(other, one) else Fit.NONE


def is_common(form: Form) -> bool:
    """Two syllables, like "Yang Liu": too many people share the name for a likeness to mean much."""
    return len(form.given) == 1 and all(map(_ONE_SYLLABLE.fullmatch, (form.given[0], form.family)))


def _is_widely_shared(form: Form) -> bool:
    """A Chinese or Korean name, such as "Xiaoming Wang", which two colleagues often have."""
    return bool(form.script or (_ONE_SYLLABLE.fullmatch(form.family) and all(map(is_syllabic, form.given))))


def is_distinctive(form: Form) -> bool:
    """Whether two colleagues would hardly have this name. They may well share initials, or a Chinese or Korean name."""
    return not (form.abbreviated or _is_widely_shared(form))


def is_swap(one: Name, other: Name) -> bool:
    """Whether given and family name have changed places, and nothing else differs."""
    return one != other and (one.given, one.family) == (other.family, other.given)


def is_syllabic(word: str) -> bool:
    """One or two syllables, like "Wei" or "Xiaoming". Such a name has no short form and no second spelling."""
    return bool(_SYLLABLES.fullmatch(word))


def is_mistyped(one: Form, other: Form) -> bool:
    """Whether they differ only by a letter lost or two exchanged inside the first given name: "Wolfang".

    Another letter or another ending makes another name: Martin and Marvin, Marina and Mariana.
    """
    if one.abbreviated or other.abbreviated or one.family != other.family:
        return False
    short, long = sorted((one.given[0], other.given[0]), key=len)
    if len(long) < 6 or short == long or is_syllabic(long) or not _aligned(one.given[1:], other.given[1:]):
        return False
    lost = (long[:at] + long[at + 1 :] for at in range(1, min(len(long), 40) - 3))
    exchanged = (long[:at] + long[at + 1] + long[at] + long[at + 2 :] for at in range(1, min(len(long), 40) - 2))
    return short in (lost if len(short) < len(long) else exchanged)


def issuer(id: str) -> str:
    """The part of an id that says who gave it out: "P:(DE-Juel1)", "dblp:". Two ids from one issuer differ for good."""
    found = _ISSUER.match(id)
    return found[0] if found else ""


def real_id(id: str) -> bool:
    """False for a placeholder, such as the "P:(DE-HGF)0" that a repository gives to every outsider."""
    return not identifiers.is_placeholder(id.removeprefix(issuer(id)))


class Directory:
    """Finds the people whom the owner may mean by a slug, an ORCID iD or a name."""

    def __init__(self, persons: Sequence[Person]) -> None:
        self._persons = persons

    def find(self, written: str) -> list[Person]:
        """The closest reading that finds anybody. Of those who share a name, the members are meant."""
        if exact := self._index.get(identifiers.orcid(written) or written):
            return exact
        name = parse(written).name
        found = self._index.get(f"={form_of(name).key}") or [
            person
            for person in self._persons
            if written in person.former_slugs or any(compatible(own, name) for own in (person.name, *person.spellings))
        ]
        return [person for person in found if person.profile] or found

    @cached_property
    def _index(self) -> dict[str, list[Person]]:
        index = defaultdict(list)
        for person in self._persons:
            spellings = (f"={form_of(name).key}" for name in (person.name, *person.spellings))
            for key in {person.slug, person.orcid or person.slug, *spellings}:
                index[key].append(person)
        return index


def _organisation(written: str) -> Form:
    """Its key is the one that the same words have when a record takes them for a person's."""
    key, family, *_ = _family(re.sub("(?i)^the | and(?= )", "", written), "")
    return Form(written if EAST_ASIAN.fullmatch(written) else key, family, organisation=True)


@lru_cache(maxsize=2**17)
def _family(family: str, particle: str) -> tuple[str, str, tuple[str, ...], str]:
    """The family name's part of the key, the name in one word, its words, and that word with the particles."""
    if not particle and family.isascii() and family.isalpha() and family.istitle():
        word = "lu" if family in ("Lv", "Lyu") else _plain_word(family.lower())  # how passports write "Lü"
        return f"|{word}|", word, (word,), ""
    if (glued := _GLUED_PARTICLE.match(family)) and glued[1].lower() in PARTICLES:
        family = f"{glued[1]} {family[glued.end() :]}"
    *first, last = words(f"{particle} {family}") or [family]
    inner = [_plain_word(word) if len(word) > 1 else word + "." for word in first if word not in _PREFIXES]
    surnames = (*inner, _plain_word(last))
    whole, joined = "".join(surnames), "".join(map(_plain_word, (*first, last)))
    return f"{''.join(inner)}|{surnames[-1]}|", whole, surnames, joined if joined != whole else ""


@lru_cache(maxsize=2**17)
def _given(written: str) -> tuple[tuple[str, ...], bool]:
    if written.isascii() and written.isalpha() and len(written) > 1:
        return (_plain_word(written.lower()),), False
    if (called := _CALLED.fullmatch(written)) and not is_syllabic(called[1].lower()):
        written = called[1]
    folded = fold(written.replace("'", "").replace("’", ""))
    given = tuple(word + "." if len(word) == 1 else _plain_word(word) for word in _GIVEN_WORD.findall(folded))
    bound = len(given) > 1 and ("-" in folded.split()[0] or all(map(_ONE_SYLLABLE.fullmatch, given[:2])))
    return given, bound


def _plain_word(word: str) -> str:
    """ "ö" has been folded to "o" and "đ" to "d", so "oe" and "dj" follow. "Xue" and "Jaemin" hide no umlaut."""
    if "oe" in word or "aa" in word or (("ue" in word or "ae" in word) and not _is_asian(word)):
        word = _UMLAUT.sub("", word)
    return word.replace("dj", "d")


def _is_asian(word: str) -> bool:
    return bool(_ONE_SYLLABLE.fullmatch(word) or (is_syllabic(word) and re.search("[jqxyln]ue|(?<![mp])ae", word)))


def _recut(one: Form, other: Form) -> Form:
    """The first with its family name starting where the other's does: "R. Olmedo Varela" by "Olmedo Varela, Rosa"."""
    more = len(other.surnames) - len(one.surnames)
    if 0 < more < len(one.given) and (*one.given[-more:], *one.surnames) == other.surnames:
        return replace(one, given=one.given[:-more], family=other.family, surnames=other.surnames)
    return one


def _aligned(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """Word by word, as far as both go, each given name is the other or abbreviates it."""
    while one and other:
        a, b = one[0], other[0]
        if a == b or (a[-1] == "." and b.startswith(a[:-1])) or (b[-1] == "." and a.startswith(b[:-1])):
            one, other = one[1:], other[1:]
        elif a == "".join(other[:2]):
            one, other = one[1:], other[2:]
        elif b == "".join(one[:2]):
            one, other = one[2:], other[1:]
        else:
            return False
    return True


def _fit_of_compounds(short: Form, long: Form) -> Fit:
    """A given name in two parts has no middle name: Jean is not simply Jean-Claude, and Wei is not Wei-Ming."""
    if len(short.given) != 1 or len(long.given) < 2 or short.abbreviated:
        return Fit.SURE
    name, (first, second, *_) = short.given[0], long.given
    if long.bound and name == first:
        return Fit.NONE if is_common(short) else Fit.LOOSE
    if long.abbreviated and second[-1] != ".":
        return Fit.LOOSE  # "J. Scott" goes by Scott, and is seldom the one who signs John
    if long.abbreviated and _ONE_SYLLABLE.fullmatch(short.family) and _SYLLABLES.fullmatch(name):
        # "X. M." can be Xiaoming; "X. L." is likelier to be somebody else.
        return Fit.SURE if second[0] in name[1:] or is_common(short) else Fit.LOOSE
    return Fit.SURE


def _given_varies(short: Form, long: Form) -> bool:
    """A short form, another transliteration, or a second name that the person goes by."""
    if short.abbreviated:
        return False
    name, first = short.given[0], long.given[0]
    if not long.bound and len(short.given) < len(long.given) and short.given == long.given[1 : len(short.given) + 1]:
        return not is_common(short)
    if long.abbreviated or long.bound or not (name.isalpha() and _aligned(short.given[1:], long.given[1:])):
        return False
    if first in NICKNAMES.get(name, ()) or is_mistyped(short, long):
        return True
    if is_syllabic(name) and (is_syllabic(first) or is_syllabic(first.removeprefix(name))):
        return False
    # Three more letters, since Daniel is not Daniela, nor Paul Paula.
    return (first.startswith(name) and 3 <= len(name) <= len(first) - 3) or _sound(name) == _sound(first)


def _family_varies(short: Form, long: Form) -> bool:
    """A second family name, a slip of one letter, or given and family name in each other's place."""
    if short.abbreviated or long.abbreviated or is_common(short):
        return False
    if "".join(short.given) == long.family and short.family == "".join(long.given):
        return True
    if short.family in long.given[1:]:
        return not long.bound and _aligned(short.given, long.given[: long.given.index(short.family, 1)])
    if not _aligned(short.given, long.given):
        return False
    if set(short.surnames) < set(long.surnames):
        return len(short.family) > 1
    if len(long.family) < 5 or not long.family.isalpha() or _ONE_SYLLABLE.fullmatch(short.family):
        return False
    return _one_slip_apart(short.family, long.family) or _sound(short.family) == _sound(long.family)


def _sound(word: str) -> str:
    return _SILENT.sub("", word.replace("ph", "f").replace("x", "ks").translate(_SAME_SOUND))


def _one_slip_apart(short: str, long: str) -> bool:
    at = next((index for index, (a, b) in enumerate(zip(short, long, strict=False)) if a != b), len(short))
    return len(short) <= len(long) and long[at + 1 :] in (short[at:], short[at + 1 :])

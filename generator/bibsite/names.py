"""Names of people and organisations, as a record spells them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from bibsite import identifiers
from bibsite.text import markup, squeeze

Mark = Literal["*", "†", "‡", "§", "¶", "#", "corresponding"]


class Name(Struct, frozen=True, order=True, array_like=True, omit_defaults=True, gc=False):
    """One spelling. An organisation's whole name is in `family`."""

    family: str
    given: str = ""
    particle: str = ""  # "de", "van der"
    suffix: str = ""  # "Jr."
    organisation: bool = False

    @property
    def surname(self) -> str:
        if not self.particle:
            return self.family
        return self.particle + ("" if self.particle.endswith(("'", "’", "-")) else " ") + self.family

    def __str__(self) -> str:
        """In reading order: "Tilde de Marn", "王小明"."""
        if not self.given:
            return self.surname
        if not self.family.isascii() and EAST_ASIAN.fullmatch(self.family + self.given):
            return self.family + self.given
        return f"{self.given} {self.surname} {self.suffix}" if self.suffix else f"{self.given} {self.surname}"

    @property
    def inverted(self) -> str:
        """ "de Marn, Tilde"."""
        return ", ".join(part for part in (self.surname, self.given, self.suffix) if part)


class Credit(Struct, frozen=True, omit_defaults=True, gc=False):
    """A name's appearance on one record."""

    name: Name
    orcid: str = ""
    ids: tuple[str, ...] = ()  # other person ids, each unique across sources: "P:(DE-Juel1)192254", "dblp:82/3121"
    affiliations: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()  # "*" usually means an equal contribution
    role: str = ""  # a contributor's, in lower case
    spellings: tuple[Name, ...] = ()  # how the work's other records write it, once they are merged
    person: str = ""  # the slug of the `Person`, once people are resolved


# Holds a braced group of a BibTeX name together while the name is split.
TIE = "\ue000"
OTHERS = Credit(Name("others", organisation=True))

EAST_ASIAN = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0002ffff]+")
PARTICLES = frozenset(
    "af al av da dal das de degli dei del dela della den der des di do dos du el la le lo op ten ter "
    "te van vande vanden vander vom von zu zum zur".split()
)
_SUFFIX = re.compile(r"(?:[JS]n?r\.?|JR\.?|II|III|IV|2nd|3rd|[4-9]th)")
_TITLE = re.compile(r"^(?:(?:Prof|Dr|Mr|Mrs|Ms)\.(?:-Ing\.)? )+(?=\S+ )|,? (?:Ph\.? ?D\.?)$")
_OTHERS = re.compile(r"(?:and |& )?others|(?:et\.? ?al(?:ii)?\.?|u\. ?a\.|\.\.\.|…)|al\., et", re.I)
_TRAILING_OTHERS = re.compile(r",? (?:et\.? al\.?|and others|u\. ?a\.)$")
_ORGANISATION = re.compile(
    r"\b(?:collaborations?|consortium|committee|group|team|project|institut[eo]?|universit(?:y|ät|é|à)|universidad"
    r"|association|society|organi[sz]ation|foundation|council|cent(?:er|re) (?:for|of)|laboratory|department|ministry"
    r"|agency|commission|network|initiative|investigators|contributors|developers|community|corporation|company|academy"
    r"|administration|office|bureau|library|museum|task force|inc|ltd|llc|gmbh)\b",
    re.I,
)
_MARKS = re.compile(r"\$[^$]*\$|[*∗⋆†‡§¶#✉]|[⁰¹²³⁴-⁹]+(?:,[⁰¹²³⁴-⁹]+)*|(?<=[^\W\d]{2})\d(?:,\d)*(?=[*†,]|$)")
_MARK_SIGNS: dict[str, Mark] = {
    "*": "*", "∗": "*", "⋆": "*", r"\ast": "*", r"\star": "*", "†": "†", r"\dag": "†", "‡": "‡", r"\ddag": "‡",
    "§": "§", r"\S": "§", "¶": "¶", "#": "#", "✉": "corresponding",
}  # fmt: skip
_EMAIL = re.compile(
    r"[\s,;]*([<(\[])?(?:(?:Electronic address|E-?mail(?: address)?):\s*)?"
    r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)*\.[^\W\d_]{2,}\b(?(1)[>)\]]?)\.?",
    re.I,
)
_HOMONYM = re.compile(r" (0\d{3})(?=,|$)")
_LIFE_DATES = re.compile(r",? \(?(?:b\. |d\. |ca\. )?\d{4}\??-(?:\d{4})?\)?\.?$")
_INITIALS = re.compile(r"(?:[^\W\d_]\.?-?){1,4}")
_SEPARATOR = re.compile(r"\s*(?:[;|\n]|,?\s(?:and|AND|&|und)\s)\s*")


@lru_cache(maxsize=2**17)
def parse(written: str) -> Credit:
    """One name written in one piece: "Voss, Ida", "Ida Voss", "Voss IK", "The ATLAS Collaboration".

    "others" and "et al." give `OTHERS`, which the reading of a record turns into `more_authors`.
    """
    written = _TITLE.sub("", without_emails(_plain(written)))
    if _OTHERS.fullmatch(written):
        return OTHERS
    written, marks = _take_marks(written)
    ids: tuple[str, ...] = ()
    if homonym := _HOMONYM.search(written):
        written = _HOMONYM.sub("", written)
        ids = (f"dblp:{_split(written)} {homonym[1]}",)
    return Credit(_split(_LIFE_DATES.sub("", written).strip(" ,;")), ids=ids, marks=marks)


def of(family: str, given: str = "", particle: str = "", suffix: str = "") -> Credit:
    """A name whose parts the record gives separately."""
    family, family_marks = _take_marks(without_emails(_plain(family)))
    given, given_marks = _take_marks(without_emails(_plain(given)))
    if _OTHERS.fullmatch(f"{given} {family}".strip()):
        return OTHERS
    if not family or not (given or particle):
        whole = family or given
        name = Name(whole, organisation=True) if _ORGANISATION.search(whole) else _person(whole, "", suffix=suffix)
    else:
        name = _person(family, given, squeeze(particle), squeeze(suffix))
    return Credit(name, marks=family_marks + given_marks)


def organisation(written: str) -> Credit:
    return Credit(Name(without_emails(_plain(written)), organisation=True))


def detailed(
    credit: Credit,
    *,
    orcid: str = "",
    ids: Iterable[str] = (),
    affiliations: Iterable[str] = (),
    corresponding: bool = False,
    role: str = "",
) -> Credit:
    """The credit with what else the record says of it. A wrong ORCID iD and e-mail addresses are left out."""
    places = (without_emails(markup.plain(place)).strip(" ,;") for place in affiliations)
    return Credit(
        credit.name,
        identifiers.orcid(orcid) or credit.orcid,
        tuple(dict.fromkeys(filter(None, (*credit.ids, *ids)))),
        tuple(dict.fromkeys(filter(None, (*credit.affiliations, *places)))),
        (*credit.marks, "corresponding") if corresponding and "corresponding" not in credit.marks else credit.marks,
        role.lower() or credit.role,
    )


def parse_list(written: str) -> tuple[Credit, ...]:
    """Names that somebody typed or a table holds, separated by semicolons, "and" or commas."""
    written, more = _TRAILING_OTHERS.subn("", markup.decode_entities(written).strip())
    semicolons = ";" in written
    pieces = re.split(r"\s*;\s*(?:and |& )?", written) if semicolons else _SEPARATOR.split(written)
    parts = [name for piece in pieces for name in ([piece] if semicolons else _comma_separated(piece))]
    return tuple(parse(part) for part in parts if part.strip(" ,.")) + (OTHERS,) * more


def without_emails(text: str) -> str:
    return _EMAIL.sub("", text).strip() if "@" in text else text


def _plain(written: str) -> str:
    """Superscripts in a name are marks or affiliation numbers, and `_take_marks` reads formulas as such."""
    return markup.plain(re.sub(r"<sup>([^<]*)</sup>", r"$^{\1}$", written) if "<" in written else written)


def _take_marks(written: str) -> tuple[str, tuple[Mark, ...]]:
    found = "".join(_MARKS.findall(written))
    if not found or _ORGANISATION.search(written):
        return written, ()
    marks = dict.fromkeys(mark for sign, mark in _MARK_SIGNS.items() if sign in found)
    return squeeze(_MARKS.sub("", written)).replace(" ,", ","), tuple(marks)


def _comma_separated(written: str) -> list[str]:
    """Commas part names ("Ida Voss, Otis Brandt"), a name ("Voss, Ida"), or both ("Voss, I., Brandt, O.")."""
    parts: list[str] = []
    for part in filter(None, (part.strip() for part in written.split(","))):
        if parts and _SUFFIX.fullmatch(part):
            parts[-1] += f" {part}"
        else:
            parts.append(part)
    names: list[str] = []
    awaits_given = False
    for part in parts:
        words = [word for word in part.split() if word.lower() not in PARTICLES and not _SUFFIX.fullmatch(word)]
        initials = all(_is_initials(word) for word in words)
        if awaits_given or (names and initials and "," not in names[-1]):
            names[-1] += f", {part}"
            awaits_given = False
        else:
            names.append(part)
            awaits_given = len(words) == 1 and not EAST_ASIAN.fullmatch(part) and not _OTHERS.fullmatch(part)
    # "Olmedo Varela, Rosa": a lone word cannot be a name of its own after a full one.
    if len(parts) == len(names) == 2 and awaits_given:
        return [written]
    return names


def _is_initials(word: str) -> bool:
    return word.isupper() and bool(_INITIALS.fullmatch(word))


def _split(written: str) -> Name:
    parts = [part for part in map(str.strip, written.replace("，", ",").split(",")) if part] or [""]
    # "Group, Ida" is a person; "Pond Group, Leeds" is not.
    if _ORGANISATION.search(written) and (" " in parts[0].replace(TIE, " ") or len(parts) == 1):
        return Name(written.replace(TIE, " "), organisation=True)
    suffix = ""
    if len(parts) > 1 and (suffixes := [part for part in parts[1:] if _SUFFIX.fullmatch(part)]):
        # "Voss, IV" has initials, as "Voss, Ida, IV" has a suffix.
        if len(parts) > 2 or " " in parts[0] or not suffixes[0].isupper():
            suffix = suffixes[0]
            parts.remove(suffix)
    if len(parts) > 1:
        return _person(parts[0], " ".join(parts[1:]), suffix=suffix)
    return _from_reading_order(parts[0].split(), suffix)


def _from_reading_order(words: list[str], suffix: str) -> Name:
    if len(words) > 2 and _SUFFIX.fullmatch(words[-1]):
        *words, suffix = words
    if len(words) < 2:
        whole = "".join(words)
        return Name(whole.replace(TIE, " "), organisation=True) if TIE in whole else _person(whole, "", suffix=suffix)
    if EAST_ASIAN.fullmatch("".join(words)):
        return Name(words[0], "".join(words[1:]))
    # "Smith JK" and "Smith J. K.", but not "Wei LI" beside which "JOHN DOE" is no different.
    shouting = "".join(words).isupper()
    cut = len(words)
    while cut > 1 and _is_initials(last := words[cut - 1]) and ("." in last or len(last) <= (1 if shouting else 3)):
        cut -= 1
    if cut < len(words) and not (_is_initials(words[0]) and ("." in words[0] or len(words[0]) == 1)):
        return _person(" ".join(words[:cut]), " ".join(words[cut:]), suffix=suffix)
    # A capital particle may be a given name ("Van Morrison", "Le Song"), so it counts only after one.
    start = next(
        (
            index
            for index, word in enumerate(words[:-1])
            if (word.islower() and not "".join(words).islower() and len(word.rstrip(".")) > 1)
            or (word.lower() in PARTICLES and (index or word.islower()))
        ),
        len(words) - 1,
    )
    return _person(" ".join(words[start:]), " ".join(words[:start]), suffix=suffix)


def _person(family: str, given: str, particle: str = "", suffix: str = "") -> Name:
    """Give a name its usual case, and move particles and suffixes to their own parts."""
    shouting = family.isupper() and len(family) > 1
    surnames, givens = (_capitalised(family) if shouting and given else family).split(), given.split()
    if not suffix and len(givens) > 1 and _SUFFIX.fullmatch(givens[-1]):
        suffix = givens.pop()
    if not suffix and len(surnames) > 1 and _SUFFIX.fullmatch(surnames[-1]):
        suffix = surnames.pop()
    particles = particle.split()
    while len(givens) > 1 and givens[-1] in PARTICLES:  # "Beethoven, Ludwig van"
        particles.insert(0, givens.pop())
    while len(surnames) > 1 and surnames[0].islower() and not surnames[-1].islower():
        particles.append(surnames.pop(0))
    given = " ".join(_given_name(word, shouting) for word in givens)
    return Name(*(part.replace(TIE, " ") for part in (" ".join(surnames), given, " ".join(particles), suffix)))


def _given_name(word: str, shouting: bool) -> str:
    """ "JK" and "J.K." are "J. K."; "ZOE" is "Zoe" beside a family name in capitals."""
    if not word.isupper():
        return word
    letters = sum(letter.isalpha() for letter in word)
    vowels = any(letter in "AEIOUY" or not letter.isascii() for letter in word)
    if _is_initials(word) and ("." in word[:2] or letters <= 2 or not vowels or (letters == 3 and not shouting)):
        return "-".join(" ".join(f"{letter}." for letter in part if letter != ".") for part in word.split("-"))
    return _capitalised(word)


def _capitalised(shouted: str) -> str:
    return re.sub(r"\bMc([a-z])", lambda found: "Mc" + found[1].upper(), shouted.title())

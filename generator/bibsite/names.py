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
_NEVER_A_SURNAME = (
    "collaborations?|consortium|committee|team|project|institut(?:[eo]|es)?|universit(?:y|ät|é|à)|universidad"
    "|association|society|organi[sz]ation|foundation|laborator(?:y|ies)|department|ministry|agency|commission|network"
    "|initiative|investigators|contributors|collaborators|developers|community|corporation|academy|administration"
    "|library|museum|hospital|federation|observatory|programme|research|gesellschaft|forschungszentrum"
)
_ORGANISATION = re.compile(
    rf"\b(?:{_NEVER_A_SURNAME}|group|council|office|bureau|task force|inc|ltd|llc|gmbh"
    r"|(?:cent(?:er|re)s?|school|college|board|panel) (?:for|of|on))\b|(?<= )(?:company|trust|labs?|cent(?:er|re))$",
    re.I,
)
# What an exporter makes of an organisation that it took for a person: "Collaboration, The ATLAS".
_INVERTED_ORGANISATION = re.compile(rf"({_NEVER_A_SURNAME}|group(?=, \w{{2,}} \w{{2}})), ([^,]+)", re.I)
_LEGAL_FORM = re.compile(r"(?:inc|ltd|llc|gmbh)\.?", re.I)
_ORDINARY = re.compile(r"([A-Z][a-z]{1,40}), ([A-Z][a-z]{1,40}(?:-[A-Z][a-z]{1,40})?)")
_ASIDE = re.compile(r"(.{2,200}) \(([^()]*)\)")
_ROLE = re.compile(r"(?:eds?|editors?|hrsg|hg|trans)\.?", re.I)
_GLUED_INITIAL = re.compile(r"(?<=\b[A-Z]\.)(?=[A-Z][a-z])")
_FULL_STOP = re.compile(r"(?:(?<=[a-z]{4})|(?<=[A-Za-z][a-z][aeiy]))\.$")
# Capitals that are a short family name, as in "WEI LI" and "Ann LEE", and not initials.
_PRONOUNCEABLE = re.compile(r"[B-DF-HJ-NP-TV-Z]{1,2}[AEIOU]{1,2}[A-Z]?|NG|OH|AN")
_MARKS = re.compile(r"\$[^$]*\$|[*∗⋆†‡§¶#✉]|[⁰¹²³⁴-⁹]+(?:,[⁰¹²³⁴-⁹]+)*|(?<=[^\W\d]{2})\d(?:,\d)*(?=[*†,]|$)")
_MARK_SIGNS: dict[str, Mark] = {
    "*": "*", "∗": "*", "⋆": "*", r"\ast": "*", r"\star": "*", "†": "†", r"\dag": "†", "‡": "‡", r"\ddag": "‡",
    "§": "§", r"\S": "§", "¶": "¶", "#": "#", "✉": "corresponding",
}  # fmt: skip
_EMAIL = re.compile(
    r"[\s,;]*([<(\[])?(?:(?:Electronic\s+address|E-?mail(?:\s+address)?):\s*)?"
    r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)*\.[^\W\d_]{2,}\b(?(1)[>)\]]?)\.?",
    re.I,
)
_HOMONYM = re.compile(r" (0\d{3})(?=,|$)")
_LIFE_DATES = re.compile(r",? \(?(?:b\. |d\. |ca\. )?\d{4}\??-(?:\d{4})?\)?\.?$")
_INITIALS = re.compile(r"(?:[^\W\d_]\.?-?){1,4}")
_SHOUTED = re.compile(r"(?=.*[AEIOU])[A-ZÀ-Þ]{4,}")
_SEPARATOR = re.compile(r"\s*([|\n]|,?\s(?:and|AND|&|und)\s)\s*")


@lru_cache(maxsize=2**17)
def parse(written: str) -> Credit:
    """One name written in one piece: "Voss, Ida", "Ida Voss", "Voss IK", "The ATLAS Collaboration".

    "others" and "et al." give `OTHERS`, which the reading of a record turns into `more_authors`.
    """
    if (ordinary := _ORDINARY.fullmatch(written)) and _is_plain_word(ordinary[1]) and _is_plain_word(ordinary[2]):
        return Credit(Name(ordinary[1], ordinary[2]))
    written = _TITLE.sub("", without_emails(_plain(written.replace("~", " "))))
    if _OTHERS.fullmatch(written):
        return OTHERS
    written, affiliations = _take_aside(_TRAILING_OTHERS.sub("", written))
    written, marks = _take_marks(written)
    ids: tuple[str, ...] = ()
    if homonym := _HOMONYM.search(written):
        written = _HOMONYM.sub("", written)
        ids = (f"dblp:{_split(written)} {homonym[1]}",)
    return Credit(_split(_LIFE_DATES.sub("", written).strip(" ,;")), "", ids, affiliations, marks)


def of(family: str, given: str = "", particle: str = "", suffix: str = "") -> Credit:
    """A name whose parts the record gives separately."""
    family, family_marks = _take_marks(without_emails(_plain(family)))
    given, given_marks = _take_marks(without_emails(_plain(given)))
    if _OTHERS.fullmatch(f"{given} {family}".strip()):
        return OTHERS
    given = _written_out(given)
    if not family or not (given or particle):
        whole = family or given
        name = Name(whole, organisation=True) if _ORGANISATION.search(whole) else _person(whole, "", suffix=suffix)
    elif _INVERTED_ORGANISATION.fullmatch(f"{family}, {given}"):
        name = Name(f"{given} {family}", organisation=True)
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
    written = (
        re.sub(r"(?<=[^\W\d]{2}\d)(?:,\d)+\b", "", written.replace("，", ",")).replace("、", ",").replace("；", ";")
    )
    if ";" in written:
        parts = re.split(r"\s*;\s*(?:and |& )?", written)
    else:
        parts = [name for piece in _pieces(written) for name in _comma_separated(piece)]
    return tuple(parse(part) for part in parts if part.strip(" ,.") or "..." in part) + (OTHERS,) * more


def without_emails(text: str) -> str:
    return _EMAIL.sub("", text).strip() if "@" in text else text


def _plain(written: str) -> str:
    """Superscripts in a name are marks or affiliation numbers, and `_take_marks` reads formulas as such."""
    return markup.plain(re.sub(r"<sup>([^<]*)</sup>", r"$^{\1}$", written) if "<" in written else written)


@lru_cache(maxsize=2**16)
def _is_plain_word(word: str) -> bool:
    """Most names are two such words, and need none of the other rules."""
    return not (_ORGANISATION.search(word) or _SUFFIX.fullmatch(word) or word in ("Al", "Et"))


def _take_aside(written: str) -> tuple[str, tuple[str, ...]]:
    """What follows a person's name in brackets may be a role, an affiliation, or the initials written out."""
    found = _ASIDE.fullmatch(written) if written.endswith(")") else None
    if not found or " " not in found[1] or _ORGANISATION.search(found[1]):
        return written, ()
    name, aside = found.groups()
    if _ORGANISATION.search(aside):
        return name, (aside,)
    family, comma, given = written.partition(", ")
    return name if _ROLE.fullmatch(aside) else family + comma + _written_out(given), ()


def _written_out(given: str) -> str:
    """A catalogue's "I. K. (Ida Kay)"."""
    found = _ASIDE.fullmatch(given) if given.endswith(")") else None
    initials = re.findall(r"(\w)\.", found[1]) if found else []
    return found[2] if found and initials and initials == [word[0] for word in found[2].split()] else given


def _take_marks(written: str) -> tuple[str, tuple[Mark, ...]]:
    found = "".join(_MARKS.findall(written))
    if not found or _ORGANISATION.search(written):
        return written, ()
    marks = dict.fromkeys(mark for sign, mark in _MARK_SIGNS.items() if sign in found)
    return squeeze(_MARKS.sub("", written)).replace(" ,", ","), tuple(marks)


def _pieces(written: str) -> list[str]:
    """Cut at separators, but not between an organisation and a lone word: "Food and Drug Administration"."""
    first, *rest = _SEPARATOR.split(written)
    pieces = [first]
    for separator, piece in zip(rest[::2], rest[1::2], strict=True):
        sides = pieces[-1][-200:], piece
        if separator.strip() in ("and", "&") and any(
            lone.isalpha() and _ORGANISATION.search(other) and "," not in other for lone, other in (sides, sides[::-1])
        ):
            pieces[-1] += f" {separator.strip()} {piece}"
        else:
            pieces.append(piece)
    return pieces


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
            awaits_given = len(words) == 1 and not EAST_ASIAN.fullmatch(part[1:]) and not _OTHERS.fullmatch(part)
    # "Olmedo Varela, Rosa": a lone word cannot be a name of its own after a full one.
    if len(parts) == len(names) == 2 and awaits_given:
        return [written]
    return names


def _is_initials(word: str) -> bool:
    return word.isupper() and bool(_INITIALS.fullmatch(word))


def _split(written: str) -> Name:
    parts = [part for part in map(str.strip, written.replace("，", ",").split(",")) if part] or [""]
    # "Group, Ida" is a person; "Pond Group, Leeds" is not.
    if _ORGANISATION.search(written):
        whole = written.replace(TIE, " ")
        if inverted := _INVERTED_ORGANISATION.fullmatch(whole):
            return Name(f"{inverted[2]} {inverted[1]}", organisation=True)
        if " " in parts[0].replace(TIE, " ") or len(parts) == 1 or _LEGAL_FORM.fullmatch(parts[-1]):
            return Name(whole, organisation=True)
    parts[-1] = _FULL_STOP.sub("", parts[-1])
    suffix = next((part for part in parts[1:] if _SUFFIX.fullmatch(part)), "")
    if len(parts) == 2 and " " not in parts[0] and suffix.isupper():
        suffix = ""  # "Voss, IV" has initials, as "Voss, Ida, IV" has a suffix.
    elif suffix:
        parts.remove(suffix)
    if len(parts) > 1:
        return _person(parts[0], " ".join(parts[1:]), suffix=suffix)
    return _from_reading_order(_GLUED_INITIAL.sub(" ", parts[0]).split(), suffix)


def _from_reading_order(words: list[str], suffix: str) -> Name:
    if len(words) > 2 and _SUFFIX.fullmatch(words[-1]):
        *words, suffix = words
    if len(words) < 2:
        whole = "".join(words)
        return Name(whole.replace(TIE, " "), organisation=True) if TIE in whole else _person(whole, "", suffix=suffix)
    if EAST_ASIAN.fullmatch("".join(words)):
        return Name(words[0], "".join(words[1:]))
    shouting, whispering = "".join(words).isupper(), "".join(words).islower()
    cut = len(words)
    while cut > 1 and _are_trailing_initials(words[cut - 1], shouting):
        cut -= 1
    if cut < len(words) and not (_is_initials(words[0]) and ("." in words[0] or len(words[0]) == 1)):
        return _person(" ".join(words[:cut]), " ".join(words[cut:]), suffix=suffix)
    if len(words) == 2 and _SHOUTED.fullmatch(words[0]) and words[1].istitle() and "." not in words[1]:
        return _person(words[0], words[1], suffix=suffix)  # "VOSS Ida"
    # A capital particle may be a given name ("Van Morrison", "Le Song"), so it counts only after one.
    start = next(
        (
            index
            for index, word in enumerate(words[:-1])
            if (word.islower() and not whispering and len(word.rstrip(".")) > 1)
            or (word.lower() in PARTICLES and (index or word.islower()))
            or (index and (word in ("St.", "St", "Mc") or words[index + 1] in ("y", "i", "e")))
        ),
        len(words) - 1,
    )
    return _person(" ".join(words[start:]), " ".join(words[:start]), suffix=suffix)


def _are_trailing_initials(word: str, shouting: bool) -> bool:
    """ "Smith JK", "SMITH JK" and "Smith MA" end in initials; "WEI MA" and "Ann LEE" do not."""
    if not _is_initials(word):
        return False
    if "." in word or max(map(len, word.split("-"))) == 1 or (word.isascii() and set(word).isdisjoint("AEIOUY")):
        return word != "NG" or not shouting
    if len(word) == 2:
        return not (shouting and _PRONOUNCEABLE.fullmatch(word))
    return len(word) == 3 and not shouting and not _PRONOUNCEABLE.fullmatch(word)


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
    family, given, particle = (part.replace(TIE, " ") for part in (" ".join(surnames), given, " ".join(particles)))
    return Name(family, given, particle, suffix)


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

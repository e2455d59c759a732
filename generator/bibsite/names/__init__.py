"""Names of people and organisations, as a record spells them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import Literal

from msgspec import Struct

from bibsite import identifiers
from bibsite.names import capitals, organisations
from bibsite.text import markup, squeeze

Mark = Literal["*", "†", "‡", "§", "¶", "#", "corresponding"]


class Name(Struct, frozen=True, order=True, array_like=True, omit_defaults=True, gc=False, cache_hash=True):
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
_START_A_SURNAME = frozenset("St. St Mc Mac Ó Ní".split())
_FOLLOW_A_SURNAME = frozenset("y i e Filho Júnior Junior Sobrinho".split())
_SUFFIX = re.compile(r"(?:[JS]n?r\.?|JR\.?|II|III|IV|2nd|3rd|[4-9]th)")
_TITLES = "Prof Professor Dr Mr Mrs Ms Sir".split()
_TITLE = rf"(?:(?:{'|'.join(_TITLES)})\.?(?:-Ing\.)? )+"
_DEGREES = r"(?:,? M\.?D\.?)?(?:,? (?:Ph\.? ?D|[BM]\.?Sc|DPhil|MBBS)\.?)+(?:, M\.?D\.?)?"
_HONOURS = re.compile(rf"^{_TITLE}(?=[^\s,]+ )|(?<=, ){_TITLE}|{_DEGREES}$")
_OTHERS = re.compile(r"(?:and |& )?others|(?:et\.? ?al(?:ii)?\.?|u\. ?a\.|\.\.\.|…)|al\., et", re.I)
_TRAILING_OTHERS = re.compile(r",? (?:et\.? al\.?|and others|u\. ?a\.)$")
# Most names are a few such words, and need none of the other rules.
_WORD = "[A-ZÀ-ÖØ-Þ][a-zß-öø-ÿ]{1,40}"
_ORDINARY = re.compile(rf"({_WORD}), (({_WORD})(?:[ -]({_WORD})| [A-Z]\.)?|[A-Z]\.(?: [A-Z]\.)?)")
_RESERVED = frozenset(map(str.title, (*organisations.WORDS, *_TITLES, *"jr sr jnr snr et al others".split())))
_ASIDE = re.compile(r"(.{2,200}) \(([^()]*)\)")
_ROLE = re.compile(r"(?:eds?|editors?|hrsg|hg|trans|née .*|geb\. .*)\.?", re.I)
_LIFE_DATES = r",? \(?(?:b\. |d\. |ca\. )?\d{4}\??-(?:\d{4})?\)?"
_CATALOGUED = re.compile(rf"(?:{_LIFE_DATES}|, (?:author|editor|translator)| \[(?:Hrsg|Hg|[Ee]ds?)\.?\]){{1,2}}\.?$")
_SPEAKER = re.compile(
    r"((?:\S+ ){2,4}?)?(?:for|[Oo]n behalf of) (?=the )(.*(?:Collaboration|Consortium|Group|Investigators|Team))"
)
_GLUED_INITIAL = re.compile(r"(?<=\b[A-Z]\.)(?=[A-Z][a-z])|(?<=\b[A-Z][a-z]\.)(?=[A-Z])")
_FULL_STOP = re.compile(r"(?:(?<=[a-z]{4})|(?<=[A-Za-z][a-z][aeiy]))\.$")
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
_SEPARATOR = re.compile(r"\s*([|\n]|,?\s(?:and|AND|&|und)\s)\s*")


@lru_cache(maxsize=2**17)
def parse(written: str) -> Credit:
    """One name written in one piece: "Voss, Ida", "Ida Voss", "Voss IK", "The ATLAS Collaboration".

    "others" and "et al." give `OTHERS`, which the reading of a record turns into `more_authors`.
    """
    if ordinary := _ordinary(written):
        return ordinary
    written = _HONOURS.sub("", without_emails(_plain(written.replace("~", " "))))
    if _OTHERS.fullmatch(written):
        return OTHERS
    written, affiliations = _take_aside(_TRAILING_OTHERS.sub("", written))
    written, marks = _take_marks(written)
    ids: tuple[str, ...] = ()
    if homonym := _HOMONYM.search(written):
        written = _HOMONYM.sub("", written)
        ids = (f"dblp:{_split(written)} {homonym[1]}",)
    return Credit(_split(_CATALOGUED.sub("", written).strip(" ,;")), "", ids, affiliations, marks)


def of(family: str, given: str = "", particle: str = "", suffix: str = "") -> Credit:
    """A name whose parts the record gives separately."""
    if not (particle or suffix) and (ordinary := _ordinary(f"{family}, {given}")):
        return ordinary
    family, family_marks = _take_marks(without_emails(_plain(family)))
    given, given_marks = _take_marks(without_emails(_plain(given)))
    if _OTHERS.fullmatch(f"{given} {family}".strip()):
        return OTHERS
    given = _written_out(given)
    if not family or not (given or particle):
        whole = family or given
        name = Name(whole, organisation=True) if organisations.named_in(whole) else _person(whole, "", suffix=suffix)
    elif organisations.was_inverted(family, given):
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


def _ordinary(written: str) -> Credit | None:
    found = _ORDINARY.fullmatch(written)
    return Credit(Name(found[1], found[2])) if found and _RESERVED.isdisjoint(found.groups()) else None


def _plain(written: str) -> str:
    """Superscripts in a name are marks or affiliation numbers, and `_take_marks` reads formulas as such."""
    return markup.plain(re.sub(r"<sup>([^<]*)</sup>", r"$^{\1}$", written) if "<" in written else written)


def _take_aside(written: str) -> tuple[str, tuple[str, ...]]:
    """What follows a person's name in brackets may be a role, an affiliation, or the initials written out."""
    if (speaker := _SPEAKER.fullmatch(written)) and not organisations.named_in((speaker[1] or "").strip()):
        return (speaker[1].strip(), (speaker[2],)) if speaker[1] else (speaker[2], ())
    found = _ASIDE.fullmatch(written) if written.endswith(")") else None
    if not found or " " not in found[1] or organisations.named_in(found[1]):
        return written, ()
    name, aside = found.groups()
    if organisations.named_in(aside):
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
    if not found or organisations.named_in(written):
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
            lone.isalpha() and organisations.named_in(other) and "," not in other
            for lone, other in (sides, sides[::-1])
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
        initials = all(capitals.is_initials(word) for word in words)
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


def _split(written: str) -> Name:
    parts = [part for part in map(str.strip, written.replace("，", ",").split(",")) if part] or [""]
    whole = written.replace(TIE, " ")
    # "Group, Ida" is a person; "Pond Group, Leeds" is not.
    if organisations.named_in(whole):
        if len(parts) == 2 and organisations.was_inverted(*parts):
            return Name(f"{parts[1]} {parts[0]}".replace(TIE, " "), organisation=True)
        legal = parts[-1].lower().rstrip(".") in organisations.LEGAL_FORMS
        if " " in parts[0].replace(TIE, " ") or len(parts) == 1 or legal:
            return Name(whole, organisation=True)
    parts[-1] = _FULL_STOP.sub("", parts[-1])
    suffix = next((part for part in parts[1:] if _SUFFIX.fullmatch(part)), "")
    if len(parts) == 2 and " " not in parts[0] and suffix.isupper():
        suffix = ""  # "Voss, IV" has initials, as "Voss, Ida, IV" has a suffix.
    elif suffix:
        parts.remove(suffix)
    if len(parts) > 1:
        return _person(parts[0], " ".join(parts[1:]), suffix=suffix)
    return _from_reading_order(_GLUED_INITIAL.sub(" ", parts[0].replace(". -", ".-")).split(), suffix)


def _from_reading_order(words: list[str], suffix: str) -> Name:
    if len(words) > 2 and _SUFFIX.fullmatch(words[-1]):
        *words, suffix = words
    if len(words) < 2:
        whole = "".join(words)
        return Name(whole.replace(TIE, " "), organisation=True) if TIE in whole else _person(whole, "", suffix=suffix)
    if EAST_ASIAN.fullmatch("".join(words)):
        return Name(words[0], "".join(words[1:]))
    shouting, whispering = "".join(words).isupper(), "".join(words).islower()
    if not shouting and (marked := _marked_family(words)):
        return _person(*marked, suffix=suffix)
    cut = len(words)
    while cut > 1 and capitals.end_a_name(words[cut - 1], shouting):
        cut -= 1
    if cut < len(words) and not (capitals.is_initials(words[0]) and ("." in words[0] or len(words[0]) == 1)):
        return _person(" ".join(words[:cut]), " ".join(words[cut:]), suffix=suffix)
    # A capital particle may be a given name ("Van Morrison", "Le Song"), so it counts only after one.
    start = next(
        (
            index
            for index, word in enumerate(words[:-1])
            if (word.islower() and not whispering and len(word.rstrip(".")) > 1)
            or (word.lower() in PARTICLES and (index or word.islower()))
            or (index and (word in _START_A_SURNAME or words[index + 1] in _FOLLOW_A_SURNAME))
        ),
        len(words) - 1,
    )
    return _person(" ".join(words[start:]), " ".join(words[:start]), suffix=suffix)


def _marked_family(words: list[str]) -> tuple[str, str] | None:
    """The family and given name, where capitals at either end mark the first: "LE GALL Jean", "Jean DUPONT"."""
    runs = [list(run) for _, run in groupby(words, capitals.could_be_shouted)]
    if len(runs) == 2:
        family, given = runs if capitals.could_be_shouted(words[0]) else runs[::-1]
        if not given[-1].islower() and capitals.is_family_name(family[-1], " ".join(given)):
            return " ".join(family), " ".join(given)
    return None


def _person(family: str, given: str, particle: str = "", suffix: str = "") -> Name:
    """Give a name its usual case, and move particles and suffixes to their own parts."""
    surnames = (capitals.quiet(family) if given and family.isupper() else family).split()
    givens = given.replace(". -", ".-").split()
    if not suffix and len(givens) > 1 and _SUFFIX.fullmatch(givens[-1]):
        suffix = givens.pop()
    if not suffix and len(surnames) > 1 and _SUFFIX.fullmatch(surnames[-1]):
        suffix = surnames.pop()
    particles = particle.split()
    while len(givens) > 1 and (givens[-1] in PARTICLES or givens[-1] in ("'t", "’t")):  # "Beethoven, Ludwig van"
        particles.insert(0, givens.pop())
    while len(surnames) > 1 and surnames[0].islower() and not surnames[-1].islower():
        particles.append(surnames.pop(0))
    given = " ".join(capitals.given_name(word, family) for word in givens)
    family, given, particle = (part.replace(TIE, " ") for part in (" ".join(surnames), given, " ".join(particles)))
    return Name(family, given, particle, suffix)

"""Names of people and organisations, as a record spells them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from bibsite import identifiers
from bibsite.names import capitals, organisations
from bibsite.names.name import EAST_ASIAN, OTHERS, TIE, Credit, Mark, Name
from bibsite.names.parts import PARTICLES, SUFFIX, person, split
from bibsite.names.suspects import is_impossible
from bibsite.text import markup, squeeze

__all__ = [
    "EAST_ASIAN", "OTHERS", "PARTICLES", "TIE", "Credit", "Mark", "Name", "detailed", "is_impossible", "of",
    "organisation", "parse", "parse_list", "without_emails",
]  # fmt: skip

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
        ids = (f"dblp:{split(written)} {homonym[1]}",)
    return Credit(split(_CATALOGUED.sub("", written).strip(" ,;")), "", ids, affiliations, marks)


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
        name = Name(whole, organisation=True) if organisations.named_in(whole) else person(whole, "", suffix=suffix)
    elif organisations.was_inverted(family, given):
        name = Name(f"{given} {family}", organisation=True)
    else:
        name = person(family, given, squeeze(particle), squeeze(suffix))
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
        if parts and SUFFIX.fullmatch(part):
            parts[-1] += f" {part}"
        else:
            parts.append(part)
    names: list[str] = []
    awaits_given = False
    for part in parts:
        words = [word for word in part.split() if word.lower() not in PARTICLES and not SUFFIX.fullmatch(word)]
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

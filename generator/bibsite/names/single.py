"""One name, written in one piece or in parts."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec import structs

from bibsite import identifiers
from bibsite.names import asides, dress, organisations
from bibsite.names.name import OTHERS, Credit, Name
from bibsite.names.parts import person, split
from bibsite.patterns import lazy
from bibsite.text import markup, squeeze

AND_OTHERS = lazy(
    r"""(?:and\ |&\ )?others | et\.?\ ?al(?:ii|\.)?\.? | (?-i:al|[Aa]l\.) | al\.,\ et
    | u\.\ ?a\. | (?:и\ )?др\. | 等 | ほか | \.\.\. | …""",
    re.I | re.X,
)
TRAILING_OTHERS = lazy(
    r"""(?: ,?\ (?:(?:and\ |&\ )?et\.?\ al\.? | and\ others | u\.\ ?a\. | и\ др\.) | [,，、]?\ ?等 )$
    | \ et\ al\.?(?=,\ [^,]+$)  # taken for a part of the family name: "Voss et al., Ida"
    """,
    re.X,
)
# Most names are a few such words, and need none of the other rules.
_WORD = "[A-ZÀ-ÖØ-Þ][a-zß-öø-ÿ]{1,40}"
_ORDINARY = lazy(rf"({_WORD}), (({_WORD})(?:[ -]({_WORD})| [A-Z]\.)?|[A-Z]\.(?: [A-Z]\.)?)")
_RESERVED = frozenset(map(str.title, (*organisations.WORDS, *dress.TITLES, *"jr sr jnr snr et al others".split())))
_HOMONYM = lazy(r" (0\d{3})(?=,|$)")


@lru_cache(maxsize=2**17)
def parse(written: str) -> Credit:
    """One name written in one piece: "Voss, Ida", "Ida Voss", "Voss IK", "The ATLAS Collaboration".

    "others" and "et al." give `OTHERS`, which the reading of a record turns into `more_authors`.
    """
    if credit := ordinary(written):
        return credit
    written = dress.without_missing_parts(dress.unwrapped(written))
    written = dress.without_honours(dress.plain(written.replace("~", " ")))
    if AND_OTHERS.fullmatch(written):
        return OTHERS
    beside = asides.take(dress.without_catalogue_notes(TRAILING_OTHERS.sub("", written)))
    written, marks = dress.take_marks(beside.name)
    ids: tuple[str, ...] = ()
    if homonym := _HOMONYM.search(written):
        written = _HOMONYM.sub("", written)
        ids = (f"dblp:{split(written)} {homonym[1]}",)
    name = split(written.strip(" ,;"))
    return Credit(name, beside.orcid, ids, beside.affiliations, marks + beside.marks)


def of(family: str, given: str = "", particle: str = "", suffix: str = "") -> Credit:
    """A name whose parts the record gives separately."""
    if not (particle or suffix) and (credit := ordinary(f"{family}, {given}")):
        return credit
    bare_family, bare_given = (dress.without_missing_parts(dress.unwrapped(part)) for part in (family, given))
    if (family and not bare_family) or (given and not bare_given):  # the other part holds the whole name
        return parse(bare_family or bare_given)
    family, given = dress.plain(bare_family), asides.written_out(dress.plain(bare_given))
    if AND_OTHERS.fullmatch(f"{given} {family}".strip()):
        return OTHERS
    beside = asides.take(f"{family},\n{given}")
    family, _, given = beside.name.partition(",\n")
    family, family_marks = dress.take_marks(family.strip())
    given, given_marks = dress.take_marks(given.strip())
    if not family or not (given or particle):
        whole = family or given
        name = Name(whole, organisation=True) if organisations.named_in(whole) else person(whole, "", suffix=suffix)
    elif organisations.was_inverted(family, given):
        name = Name(f"{given} {family}", organisation=True)
    else:
        name = person(family, given, squeeze(particle), squeeze(suffix))
    return Credit(name, beside.orcid, (), beside.affiliations, family_marks + given_marks + beside.marks)


def organisation(written: str) -> Credit:
    return Credit(Name(dress.plain(dress.unwrapped(written)), organisation=True))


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
    places = (dress.without_emails(markup.plain(place)).strip(" ,;") for place in affiliations)
    is_newly_marked = corresponding and "corresponding" not in credit.marks
    return structs.replace(
        credit,
        orcid=identifiers.orcid(orcid) or credit.orcid,
        ids=tuple(dict.fromkeys(filter(None, (*credit.ids, *ids)))),
        affiliations=tuple(dict.fromkeys(filter(None, (*credit.affiliations, *places)))),
        marks=(*credit.marks, "corresponding") if is_newly_marked else credit.marks,
        role=role.lower() or credit.role,
    )


def ordinary(written: str) -> Credit | None:
    found = _ORDINARY.fullmatch(written)
    return Credit(Name(found[1], found[2])) if found and _RESERVED.isdisjoint(found.groups()) else None

"""What stands beside a name, mostly in brackets: a remark, an affiliation, a nickname, or another script."""

import re
from typing import NamedTuple

from bibsite import identifiers
from bibsite.names import organisations
from bibsite.names.name import EAST_ASIAN, TIE, Mark
from bibsite.names.parts import PARTICLES, SUFFIX
from bibsite.patterns import lazy

BRACKETED = lazy(rf"[ {TIE}]?[(\[（【]((?>[^()\[\]（）【】]|\([^()]*\)){{1,200}}+)[)\]）】]")
_REMARK_WORDS = frozenset(
    """advisor adviser author authors autor autorin candidate chair chairs compiler contribution convener convenor
    coord coordinator corresponding deceased dir director ed editor editors eds equal geb herausgeber herausgeberin hg
    historiker historikerin host hrsg illustrator invited keynote lead member mentor moderator née org organiser
    organizer panelist phd pi postdoc presenter presenting president prof professor rapporteur secretary speaker
    student supervisor they trans translator undergraduate verfasser verfasserin""".split()
)
_MARK_WORDS: dict[Mark, str] = {"corresponding": r"correspond|通[讯信]作者|✉", "*": r"\bequal|co-first|\*", "†": "†"}
_LATIN = lazy("[A-Za-z]")
_NICKNAME = lazy(r"[\"“'‘]?[^\W\d][^\s\d/,;:]*(?: [^\s\d/,;:]+)?")
_SECOND_SCRIPT = lazy(rf"(?<=[A-Za-zÀ-ž.])(?: {EAST_ASIAN.pattern})+(?=,|$)")  # "Lin 林, Xiaowei 小苇"
_WRITTEN_OUT = lazy(r"(.{2,200}) \(([^()]*)\)")
_SPEAKER = lazy(
    r"((?:\S+ ){2,4}?)?(?:for|[Oo]n behalf of) (?=the )(.*(?:Collaboration|Consortium|Group|Investigators|Team))"
)


class Parted(NamedTuple):
    name: str
    affiliations: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    orcid: str = ""


def take(written: str) -> Parted:
    """The name without its asides, and what they say. An organisation's brackets are part of its name."""
    if (speaker := _SPEAKER.fullmatch(written)) and not organisations.named_in((speaker[1] or "").strip()):
        return Parted(speaker[1].strip(), (speaker[2],)) if speaker[1] else Parted(speaker[2])
    if not written.isascii() and " " in (latin := _SECOND_SCRIPT.sub("", written)):
        written = written if organisations.named_in(written) else latin
    bare = BRACKETED.sub("", written)
    if bare == written or not bare.strip(" ,\n") or organisations.named_in(bare.strip()):
        return Parted(written)
    if " " not in bare.strip() and organisations.named_in(written):  # "Sedge (Organization)"
        return Parted(written)
    family, comma, given = written.partition(", ")
    written = family + comma + written_out(given)
    asides = [aside.replace(TIE, " ") for aside in BRACKETED.findall(written)]
    said = " ".join(asides).lower()
    return Parted(
        BRACKETED.sub(lambda aside: _kept(aside, bare), written).strip(" "),
        tuple(filter(organisations.named_in, asides)),
        tuple(mark for mark, words in _MARK_WORDS.items() if re.search(words, said)),
        next(filter(None, map(identifiers.orcid, asides)), ""),
    )


def written_out(given: str) -> str:
    """A catalogue's "I. K. (Ida Kay)"."""
    found = _WRITTEN_OUT.fullmatch(given) if given.endswith(")") else None
    initials = re.findall(r"(\w)\.", found[1]) if found else []
    return found[2] if found and initials and initials == [word[0] for word in found[2].split()] else given


def _kept(found: re.Match[str], name: str) -> str:
    """What stays of an aside. A nickname does, as in "Lin, Xiaowei (Sedge)", unless it would be the family name."""
    aside = found[1].replace(TIE, " ").strip()
    if PARTICLES.issuperset(aside.split()) or SUFFIX.fullmatch(aside):
        return f" {aside}"
    other_script = bool(_LATIN.search(aside)) != bool(_LATIN.search(name))
    if other_script or not _REMARK_WORDS.isdisjoint(re.findall(r"\w+", aside.lower())):
        return ""
    if not _NICKNAME.fullmatch(aside) or organisations.named_in(aside):
        return ""
    if found[0][0] not in (" ", TIE) and aside.islower():  # "Alex(andra)", "I[da]"
        return found[0]
    if aside[0].islower() or (aside.isalpha() and aside.isupper() and len(aside) > 2 and not name.isupper()):
        return ""
    ends_the_name = not any(map(str.isalpha, found.string[found.end() :]))
    return "" if ends_the_name and "," not in name and " " in name else found[0]

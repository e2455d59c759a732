"""Names that were read, but that nobody can have."""

from bibsite.names.name import Name
from bibsite.names.parts import PARTICLES
from bibsite.patterns import lazy

_STAND_INS = frozenset(
    """admin administrator author authors editor editors firstname lastname n/a null surname
    tba tbd undefined""".split()
)
_STRAY_SIGN = lazy(r"[\d,;:&=@|/\\<>{}$%!?、，；]")
_JOINING_WORD = lazy(r"\S (?:and|und|with|et al\.?) | et al\b")
_ONLY_INITIALS = lazy(r"(?:(?:[A-Za-z]\.|[A-Z]\b)[ -]?)+")  # also "o.A.", which says that there is no author
_CUT_AMONG_INITIALS = lazy(r"[A-Z]\., \w{2,} [A-Z]\.")  # "Voss I. K." became "K., Voss I."
_MOST_WORDS = 8  # not counting particles and initials


def is_impossible(name: Name) -> bool:
    """Whether this is a placeholder, a fragment, a sentence or several people, rather than somebody's name."""
    whole = f"{name.given} {name.surname}".strip()
    if _STAND_INS.issuperset(whole.lower().split()):
        return True
    if name.organisation:
        return not any(map(str.isalnum, whole))
    if not any(map(str.isalpha, name.family)) or _ONLY_INITIALS.fullmatch(whole):
        return True
    if _STRAY_SIGN.search(whole) or _JOINING_WORD.search(whole) or _CUT_AMONG_INITIALS.fullmatch(name.inverted):
        return True
    # Brackets may hold a nickname or an earlier family name, but not the family name itself.
    if name.family[0] in "([" or whole.count("(") != whole.count(")") or whole.count("[") != whole.count("]"):
        return True
    words = whole.split()
    return len(words) > _MOST_WORDS and sum(len(word) > 2 and word not in PARTICLES for word in words) > _MOST_WORDS

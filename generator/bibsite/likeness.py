"""Whether two spellings can be one person's name, and which of them says more."""

from functools import lru_cache

from bibsite.names import Name
from bibsite.text.fold import words


def compatible(one: Name, other: Name) -> bool:
    """Nothing in the spellings tells the two apart: "Voss, I." and "VOSS, Ida K.", but not Ida and Ivo."""
    if one == other:
        return True
    if surname_key(one) != surname_key(other):
        return False
    pairs = zip(words(one.given), words(other.given), strict=False)
    return all(a == b or (a[0] == b[0] and 1 in (len(a), len(b))) for a, b in pairs)


@lru_cache(maxsize=2**17)
def surname_key(name: Name) -> str:
    """Equal for the spellings of one family name, whatever their accents, case, hyphens and particles."""
    return "".join(words(name.family)).replace("ae", "a").replace("oe", "o").replace("ue", "u")


def fullness(name: Name) -> tuple[int, ...]:
    """A sort key that is greatest for the spelling that says most."""
    given = words(name.given)
    return sum(len(word) > 1 for word in given), len(given), sum(not letter.isascii() for letter in str(name))

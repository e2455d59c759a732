"""Names as the styles write them."""

import re
from functools import lru_cache

from msgspec import Struct, structs

from bibsite.names import Credit, Name
from bibsite.text import BOLD

Members = frozenset[str]  # the slugs of the people to set in bold
NOBODY: Members = frozenset()

_GIVEN_NAME = re.compile(r"([-‐‑]?)[^\w\s.‐‑-]*((?:d['’])?)([^\W\d_])([^\s.‐‑-]*)(\.?)")
_ASIDE = re.compile(r"(?<=\S) \([^()]*\)")  # a nickname, or the initials in full, as libraries add them
_JOINING = frozenset("De Del La Las Los Da Das Do Dos".split())  # particles, even with a capital, inside a name


class Forms(Struct, frozen=True, gc=False):
    """A page shows every style, so a name's forms are made together."""

    in_full: str  # Tilde Kay de Marn
    initials_first: str  # T. K. de Marn
    initials_last: str  # de Marn, T. K.
    bare_initials_last: str  # de Marn TK
    inverted: str  # de Marn, Tilde Kay
    inverted_without_particle: str  # Marn, Tilde Kay de


def forms(credit: Credit, members: Members) -> Forms:
    found = _forms(credit.name)
    return Forms(*map(BOLD.around, structs.astuple(found))) if credit.person in members else found


def series(names: list[str], conjunction: str = "and", *, comma_in_pair: bool = False) -> str:
    """ "A and B", "A, B, and C"."""
    if len(names) < 2:
        return "".join(names)
    comma = "," if comma_in_pair or len(names) > 2 else ""
    return f"{', '.join(names[:-1])}{comma} {conjunction} {names[-1]}"


@lru_cache(maxsize=2**14)
def _forms(name: Name) -> Forms:
    given, surname, suffix, full = name.given, name.surname, name.suffix, str(name)
    # Organisations, single names and names in scripts without capitals are neither shortened nor turned round.
    if not given or (not given.isascii() and given.upper() == given.lower()):
        return Forms(full, full, full, full, full, full)
    initials, letters = _initials(given)
    after_comma = f", {suffix}" if suffix else ""
    inverted = f"{surname}, {given}{after_comma}"
    return Forms(
        full,
        f"{initials} {surname} {suffix}".rstrip(),
        f"{surname}, {initials}{after_comma}",
        f"{surname} {letters} {suffix.rstrip('.')}".rstrip(),
        inverted,
        f"{name.family}, {given} {name.particle}{after_comma}" if name.particle else inverted,
    )


def _initials(given: str) -> tuple[str, str]:
    """ "Jean-Luc Ida" gives "J.-L. I." and "JLI", and "Rosa de los Ríos" gives "R. de los R." and "RR"."""
    if given.isalpha():
        letter = given[0].upper()
        return letter + ".", letter
    dotted = letters = ""
    words = _GIVEN_NAME.findall(_ASIDE.sub("", given))
    for index, (hyphen, elided, letter, rest, stop) in enumerate(words):
        joins = index < len(words) - 1 and letter + rest in _JOINING
        if letters and not hyphen and (joins or (letter.islower() and not given.islower())):
            dotted += f" {elided}{letter.lower()}{rest}{stop}"
        else:
            dotted += f"{'-' if hyphen else ' '}{elided}{letter.upper()}."
            letters += letter.upper()
    return dotted.lstrip(" -"), letters

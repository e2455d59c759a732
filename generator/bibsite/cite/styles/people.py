"""Names as the styles write them."""

import re
from collections.abc import Callable, Set
from functools import lru_cache

from bibsite.names import Credit, Name
from bibsite.text import BOLD

Members = Set[str]  # the slugs of the people to set in bold
Form = Callable[[Name], str]
NOBODY: Members = frozenset()

_remembered = lru_cache(maxsize=2**14)
_GIVEN_NAME = re.compile(r"(-?)[^\w\s.-]*([^\W\d_])[^\s.-]*")


def written(credits: tuple[Credit, ...], form: Form, members: Members) -> list[str]:
    return [BOLD.around(form(c.name)) if c.person in members else form(c.name) for c in credits]


def series(names: list[str], conjunction: str = "and", *, comma_in_pair: bool = False) -> str:
    """ "A and B", "A, B, and C"."""
    if len(names) < 2:
        return "".join(names)
    comma = "," if comma_in_pair or len(names) > 2 else ""
    return f"{', '.join(names[:-1])}{comma} {conjunction} {names[-1]}"


def _is_whole(name: Name) -> bool:
    """Organisations, single names and names in scripts without capitals are neither shortened nor turned round."""
    return not name.given or (not name.given.isascii() and name.given.upper() == name.given.lower())


def _initials(given: str) -> str:
    """ "Jean-Luc Ida" gives "J.-L. I."."""
    if given.isalpha():
        return given[0].upper() + "."
    return "".join(f"{hyphen or ' '}{letter.upper()}." for hyphen, letter in _GIVEN_NAME.findall(given)).lstrip(" -")


@_remembered
def in_full(name: Name) -> str:
    """ "Tilde de Marn"."""
    return str(name)


def inverted(name: Name) -> str:
    """ "de Marn, Tilde"."""
    return str(name) if _is_whole(name) else name.inverted


def inverted_without_particle(name: Name) -> str:
    """ "Marn, Tilde de"."""
    if name.particle and not _is_whole(name):
        return Name(name.family, f"{name.given} {name.particle}", suffix=name.suffix).inverted
    return inverted(name)


@_remembered
def initials_first(name: Name) -> str:
    """ "T. de Marn"."""
    return str(name) if _is_whole(name) else f"{_initials(name.given)} {name.surname} {name.suffix}".rstrip()


@_remembered
def initials_last(name: Name) -> str:
    """ "de Marn, T."."""
    if _is_whole(name):
        return str(name)
    return f"{name.surname}, {_initials(name.given)}" + (f", {name.suffix}" if name.suffix else "")


@_remembered
def bare_initials_last(name: Name) -> str:
    """ "de Marn TK"."""
    if _is_whole(name):
        return str(name)
    letters = _initials(name.given).replace(".", "").replace(" ", "").replace("-", "")
    return f"{name.surname} {letters} {name.suffix.rstrip('.')}".rstrip()

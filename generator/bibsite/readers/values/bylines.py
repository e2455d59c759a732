"""Names and lists of names."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bibsite import limits, names
from bibsite.names import Credit
from bibsite.readers.values.terms import available, term

_NOBODY = re.compile(
    r"""\[ (?: anonymous | s\.[ ]?n\. | no[ ]authors?[ ].* ) \] \.?  # [Anonymous], [No author name available]
    | no[ ]authors?[ ] (?: listed | name[ ]available ) \.?
    | (?> (?: n/a | none | unknown ) \W*+ )++                        # Unknown, Unknown
    | null | -+
    """,
    re.I | re.X,
)
_SPACES = re.compile(r"[^\S\n]{2,}")


def name_list(written: str) -> tuple[Credit, ...]:
    """The names in a field that is meant for all of them, as a table's cell is."""
    return names.parse_list(_SPACES.sub(" ", written)) if _holds_names(written) else ()


def name_field(written: str) -> tuple[Credit, ...]:
    """The names in a field that is meant for one: that one, or several that plainly stand in it, or none."""
    return names.parse_field(" ".join(written.split())) if _holds_names(written) else ()


def literal_name(written: str) -> tuple[Credit, ...]:
    """The names in a field that is meant for an organisation: that one, a whole list of people, or none."""
    return names.parse_literal(" ".join(written.split())) if _holds_names(written) else ()


@lru_cache(maxsize=2**17)
def name_parts(family: str, given: str, particle: str = "", suffix: str = "") -> tuple[Credit, ...]:
    """A name in separate fields. Publishers deposit whole names, such as "I. K. Voss", as family names."""
    limits.check_length(len(family) + len(given))
    if not given and not particle and ("," in family or re.search(r"\b[A-Z]\.", family)):
        return name_field(family)
    return (names.of(family, given, particle, suffix),)


def described(
    named: tuple[Credit, ...],
    orcid: str = "",
    affiliations: Sequence[str] = (),
    ids: Iterable[str] = (),
    corresponding: bool = False,
) -> tuple[Credit, ...]:
    """The names of one field with what stands beside it. An identifier fits nobody if the field held several."""
    if len(named) > 1:
        orcid, ids = "", ()
    if not (orcid or affiliations or ids or corresponding):
        return named
    return tuple(
        names.detailed(credit, orcid=orcid, ids=ids, affiliations=affiliations, corresponding=corresponding)
        for credit in named
    )


def deposited_name(whole: str, name_type: str = "", family: str = "", given: str = "") -> tuple[Credit, ...]:
    """A name from a form with a box for the whole and for each part. Depositors often fill in only some."""
    whole, family, given = available(whole), available(family), available(given)
    if term(name_type).startswith("organi"):
        return literal_name(whole or family)
    if family and not given and whole != family and whole.endswith(f" {family}") and "," not in whole:
        given = whole.removesuffix(family)
    return name_parts(family, given) if family and (given or not whole) else name_field(whole or given)


def _holds_names(written: str) -> bool:
    limits.check_authors(max(written.count(";"), written.count(",") // 2, written.count(" and ")))
    return bool(written) and not is_nobody(written)


def is_nobody(written: str) -> bool:
    return bool(_NOBODY.fullmatch(written.strip()))

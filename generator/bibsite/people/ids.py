"""ORCID iDs and other ids of people: which can be believed, and which tell two people apart."""

from collections import Counter
from collections.abc import Iterable, Set
from functools import lru_cache

from bibsite.likeness import issuer, real_id
from bibsite.names import Credit

ORCID = "orcid:"
# A program assigns these and often gives one person several, so two of them do not prove two people.
_ASSIGNED_BY_PROGRAM = ("openalex:", "scopus:", "wos:", "researcherid:")


@lru_cache(maxsize=2**16)
def of(orcid: str, others: tuple[str, ...] = ()) -> tuple[str, ...]:
    """A credit's ids, without placeholders."""
    real = sorted(filter(real_id, others))
    return (ORCID + orcid, *real) if orcid else tuple(real)


def repeated(credits: Iterable[Credit]) -> set[str]:
    """Ids in two places of one list, as when a form copies the depositor's iD to every author."""
    counts = Counter([id for credit in credits for id in of(credit.orcid, credit.ids)])
    return {id for id, count in counts.items() if count > 1}


def orcids(known: Iterable[str]) -> list[str]:
    return sorted(id.removeprefix(ORCID) for id in known if id.startswith(ORCID))


def conflict(one: Set[str], other: Set[str]) -> bool:
    """One issuer knows both, by different ids. ORCID's word outranks the others'."""
    if not (one and other):
        return False
    disputed = ({*map(_issuer, one)} & {*map(_issuer, other)}) - {*map(_issuer, one & other), ""}
    return ORCID in disputed or (bool(disputed) and one.isdisjoint(other))


def repeat_an_issuer(known: Set[str]) -> bool:
    issuers = [*filter(None, map(_issuer, known))]
    return len(set(issuers)) < len(issuers)


@lru_cache(maxsize=2**16)
def _issuer(id: str) -> str:
    if id.lower().startswith(_ASSIGNED_BY_PROGRAM):
        return ""
    # dblp knows a person both as "82/3121" and as "Ida Voss 0002".
    return f"{issuer(id)} " if " " in id else issuer(id) or "?"

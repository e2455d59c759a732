"""Crossref's search for a reference in free text."""

from bibsite.harvest.client import Client

_HITS = 5
_LONGEST = 600  # characters of a query


def crossref(reference: str, client: Client) -> bytes:
    """The best hits, in Crossref's JSON. It ranks and does not filter, so the caller must check each."""
    half = _LONGEST // 2  # a long list of names is cut in the middle, so that the title stays
    text = reference if len(reference) <= _LONGEST else f"{reference[:half]} {reference[-half:]}"
    answer = client.get(f"{client.services.crossref}/works", {"query.bibliographic": text, "rows": _HITS})
    answer.json()  # raises for what is cut off
    return answer.body

"""Identifiers, by the names that formats have for their schemes."""

from collections.abc import Iterable
from functools import lru_cache

from bibsite import identifiers
from bibsite.identifiers import Identifier
from bibsite.model import Relation
from bibsite.readers.values.terms import term

_NAMES = {
    "arxiv": "arxivid",
    "dblp": "",
    "doi": "",
    "handle": "hdl",
    "oai": "",
    "openalex": "",
    "pmcid": "pmc pubmedcentral",
    "pmid": "pubmed pubmedid",
    "url": "uri purl w3id",
    "urn": "",
    "wos": "isi wosuid",
}
_SCHEMES = {name: scheme for scheme, others in _NAMES.items() for name in (scheme, *others.split())}


def scheme(name: str) -> str:
    """The scheme that a field's name or a type's label stands for, or nothing."""
    return _SCHEMES.get(name) or _SCHEMES.get(term(name), "")


@lru_cache(maxsize=1024)
def own_scheme(field: str) -> str:
    """The scheme of a field that is named after one. A field for an address holds a link, and no identifier."""
    return "" if scheme(field) == "url" else scheme(field)


def identifier(name: str, written: str) -> Identifier | None:
    """The identifier as written, if bibsite knows its scheme. Every record's are checked and normalised later."""
    known = scheme(name)
    return Identifier(known, written) if known and written else None


def labelled(written: Iterable[tuple[str, str]]) -> tuple[Identifier, ...]:
    """The identifiers among pairs of a scheme's name and a value."""
    return tuple(filter(None, (identifier(name, value) for name, value in written)))


def relation(kind: str, name: str, written: str) -> Relation | None:
    """A relation such as "IsVersionOf" to an identifier, which may say its own scheme."""
    target = identifier(name, written) or identifiers.recognise(written)
    return Relation(term(kind), target) if kind and target else None

"""Grants."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from bibsite.model import Grant
from bibsite.patterns import lazy
from bibsite.text import markup

_EU_GRANT = lazy(r"info:eu-repo/grantAgreement/([^/]*)/[^/]*/([^/]+)(?:/[^/]*/([^/]*)(?:/([^/]*))?)?", re.I)
_FUNDER = lazy(r"([^;\[]+)(?:\[([^\[\]]*)\])?")
_UNBRACKETED = lazy(
    r"""(.+?)
    (?: ,[ ] (?!UK\b|USA?\b) (?=\S*[A-Z]\S*[A-Z]) [^,():\s]{1,20} )?  # its acronym: "Pond Fund, PF"
    (?: (?: ,[ ]\( | \(grant[ ]numbers: ) (.*) \)                     # Scopus: ", (12, 13)"; IEEE: "(grant numbers:12)"
      | :[ ] (.*\d.*)                                                  # Scopus: ": 12, 13"
    )?""",
    re.X,
)


def grant(funder: str, number: str = "") -> Grant:
    return Grant(funder=markup.plain(funder), number=markup.plain(number))


def grants(written: str) -> Iterator[Grant]:
    """From "Pond Research Council [P-1, P-2]; Reed Trust", in which a funder may be followed by who told of it."""
    written = re.sub(r"Funding Source: [^;]*", "", written)
    for funder, numbers in _FUNDER.findall(written) if "[" in written else _unbracketed(written):
        if funder.strip():
            yield from (grant(funder, number) for number in numbers.split(","))


def eu_grant(written: str) -> Grant | None:
    """From OpenAIRE's "info:eu-repo/grantAgreement/funder/programme/number/jurisdiction/name/acronym"."""
    match = _EU_GRANT.match(written.strip())
    return Grant(unquote(match[3] or match[4] or ""), match[1], unquote(match[2])) if match else None


def slashed_grant(written: str) -> Grant:
    """From MEDLINE's number/acronym/agency/country. Any may be missing, and a number may hold slashes."""
    parts = written.split("/")
    if len(parts) < 3:
        return grant(parts[0])
    number = parts[:-2]
    if len(number) > 1 and re.fullmatch(r"[A-Z]{2}|[A-Z]+_", number[-1]):
        number.pop()
    return grant(parts[-2], "/".join(number))


def _unbracketed(written: str) -> Iterator[tuple[str, str]]:
    for part in re.split(r";|\n(?![ \t])", written):
        named = _UNBRACKETED.fullmatch(" ".join(part.split())) if len(part) <= 500 else None
        yield (named[1], named[2] or named[3] or "") if named else (part, "")

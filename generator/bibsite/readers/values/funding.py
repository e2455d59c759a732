"""Grants."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from bibsite.model import Grant
from bibsite.text import markup

_EU_GRANT = re.compile(r"info:eu-repo/grantAgreement/([^/]*)/[^/]*/([^/]+)(?:/[^/]*/([^/]*)(?:/([^/]*))?)?", re.I)
_FUNDER = re.compile(r"([^;\[]+)(?:\[([^\[\]]*)\])?")


def grant(funder: str, number: str = "") -> Grant:
    return Grant(funder=markup.plain(funder), number=markup.plain(number))


def grants(written: str) -> Iterator[Grant]:
    """From "Pond Research Council [P-1, P-2]; Reed Trust", in which a funder may be followed by who told of it."""
    for funder, numbers in _FUNDER.findall(re.sub(r"Funding Source: [^;]*", "", written)):
        if funder.strip():
            yield from (grant(funder, number) for number in numbers.split(","))


def eu_grant(written: str) -> Grant | None:
    """From OpenAIRE's "info:eu-repo/grantAgreement/funder/programme/number/jurisdiction/name/acronym"."""
    match = _EU_GRANT.match(written.strip())
    return Grant(unquote(match[3] or match[4] or ""), match[1], unquote(match[2])) if match else None

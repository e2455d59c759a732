"""A record's lists of names."""

import re

from msgspec import structs

from bibsite import limits, names
from bibsite.model import CREDIT_FIELDS
from bibsite.names import Credit, organisations
from bibsite.readers.tidy.wording import Fields
from bibsite.readers.values.letters import repaired

_NON_FILING = re.compile(r"(?:<<|¬)([^<>¬]{1,20})(?:>>|¬)")  # "Marn, Tilde <<von>>"


def tidy(fields: Fields) -> None:
    if fields["authors"] and fields["authors"][-1].name == names.OTHERS.name:
        fields["more_authors"] = True
    for role in CREDIT_FIELDS:
        if fields[role]:
            limits.check_authors(len(fields[role]))
            fields[role] = _listed(fields[role])


def _listed(credits: tuple[Credit, ...]) -> tuple[Credit, ...]:
    """Two people may have one name. An organisation that is named twice, as in MARC's 110 and 710, is one."""
    kept = []
    bodies = set()
    for credit in map(_mended, credits):
        if credit.name.organisation:
            body = (organisations.key(credit.name.family), credit.role)
            if body in bodies or credit.name == names.OTHERS.name:
                continue
            bodies.add(body)
        if credit.name.family:
            kept.append(structs.replace(credit, guess="") if credit.guess else credit)
    return tuple(kept)


def _mended(credit: Credit) -> Credit:
    name = credit.name
    written = f"{name.particle}\n{name.family}\n{name.given}"
    if written.isascii() and "<" not in written:
        return credit
    mended = _NON_FILING.sub(r"\1", repaired(written))
    if mended == written:
        return credit
    particle, family, given = mended.split("\n")
    parsed = names.organisation(family) if name.organisation else names.of(family, given, particle, name.suffix)
    return structs.replace(credit, name=parsed.name)

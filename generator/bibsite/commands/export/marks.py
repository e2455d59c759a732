"""Authors' marks in a report, such as the asterisk for an equal contribution."""

from collections.abc import Iterable

from msgspec.structs import replace

from bibsite.config.site import Site
from bibsite.model import Work
from bibsite.names import EAST_ASIAN, Credit, Name
from bibsite.render.words import Catalogue

ENVELOPE = "✉"


def in_names(work: Work) -> Work:
    """With the signs as part of the family names, so that every style prints them, a `.csl` file's too."""
    return replace(work, authors=tuple(map(_signed, work.authors)))


def legend(works: Iterable[Work], settings: Site, words: Catalogue) -> str:
    """What the signs mean, as far as that is known."""
    meanings = {"*": words["equal"], "corresponding": words["corresponding"]}
    meanings |= {field.sign: field.label for field in settings.fields if field.sign and field.label}
    used = {mark for work in works for credit in work.authors for mark in credit.marks}
    return "; ".join(f"{_sign(mark)} {meaning}" for mark, meaning in meanings.items() if mark in used)


def _signed(credit: Credit) -> Credit:
    if not credit.marks:
        return credit
    name = Name(str(credit.name)) if EAST_ASIAN.fullmatch(str(credit.name)) else credit.name
    return replace(credit, name=replace(name, family=name.family + "".join(map(_sign, credit.marks))))


def _sign(mark: str) -> str:
    return ENVELOPE if mark == "corresponding" else mark

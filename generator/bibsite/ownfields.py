"""What the owner's own fields hold, as `site.fields` says to read them."""

import re
from collections.abc import Iterator
from typing import get_args

from bibsite import identifiers
from bibsite.config.site import OwnField, Site
from bibsite.model import Link, Work
from bibsite.names.name import Mark

_NOT_HANDED_OUT = ("*", "corresponding")  # records use these themselves


def spelt(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.strip().lower())


def value(work: Work, name: str) -> str:
    return next((value for field, value in work.custom if spelt(field) == spelt(name)), "")


def label(name: str, settings: Site) -> str:
    """The owner's label, or else the name as words: "Press release"."""
    labels = (field.label for field in settings.fields if field.label and spelt(field.name) == spelt(name))
    return next(labels, spelt(name).replace("_", " ").capitalize())


def addresses_in(written: str) -> list[str]:
    """The web addresses and DOIs of a field that holds nothing else."""
    urls = []
    for part in re.split(r"[,;]?\s+(?:and\s+)?|[,;](?=https?://)", identifiers.unlinked(written)):
        doi = identifiers.parse("doi", part) if part.lower().startswith(("10.", "doi:")) else None
        urls.append(doi.url if doi else identifiers.web_address(part))
    return urls if all(urls) else []


def buttons(work: Work, settings: Site) -> tuple[Link, ...]:
    return tuple(
        Link("other", url, label(field.name, settings))
        for field in settings.fields
        if field.show == "button"
        for url in addresses_in(value(work, field.name))
    )


def facts(work: Work, settings: Site) -> Iterator[tuple[str, str]]:
    """Labels and texts. A button's field that holds no link is shown in this way too."""
    for field in settings.fields:
        written = value(work, field.name)
        is_fact = field.show == "fact" or (field.show == "button" and not addresses_in(written))
        if written and is_fact and all(spelt(name) != spelt(field.name) for name, _ in work.annotations):
            yield label(field.name, settings), written


def marks(settings: Site) -> Iterator[tuple[OwnField, Mark]]:
    fields = [field for field in settings.fields if field.show == "mark"]
    taken = {*_NOT_HANDED_OUT, *(field.sign for field in fields)}
    free = (mark for mark in get_args(Mark) if mark not in taken)
    for field in fields:
        yield field, field.sign or ("corresponding" if "corresponding" in field.name.lower() else next(free, "#"))


def legend(work: Work, settings: Site) -> dict[Mark, str]:
    """What the marks that the owner's fields gave this work's authors mean."""
    return {
        mark: label(field.name, settings)
        for field, mark in marks(settings)
        if value(work, field.name) and any(mark in credit.marks for credit in work.authors)
    }

"""Where a work's records disagree, or its byline repeats a name, and which value is the likelier."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence

from bibsite import likeness
from bibsite.merge import titles
from bibsite.merge.titles import Likeness
from bibsite.model import Description, Record, Work
from bibsite.names import Credit

WORDS = {"date": "year", "title": "title", "authors": "authors"}  # for each key of front matter that is compared
_FEW = 5  # in a longer list, namesakes are likelier than a slip
_MANY = 50


def dissents(key: str, record: Record, work: Work) -> bool:
    if key == "date":
        return record.year not in (None, work.year)
    if key == "authors":
        return bool(record.authors) and not record.more_authors and len(record.authors) != len(work.authors)
    if not record.title:
        return False
    return titles.compare(titles.parse(record.title.plain), titles.parse(work.title.plain)) < Likeness.SHORTENED


def likeliest(key: str, work: Work, records: Sequence[Record]) -> tuple[Description | None, str]:
    """The one whose value to suggest, if any, and a sentence that says why."""
    if key == "authors":
        return _likeliest_authors(work, records)
    if key == "date":
        named = re.findall(r"\d+", work.venue)
        if dated := [offer for offer in (work, *records) if str(offer.year) in named]:
            return dated[0], f"Its venue's name says {dated[0].year}."
        if any(record.issued and record.issued.day and record.issued.year < (work.year or 0) for record in records):
            return work, "The earlier date may be the day when it went online."
    return work, ""


def _likeliest_authors(work: Work, records: Sequence[Record]) -> tuple[Description | None, str]:
    """The longest list is shown, but catalogues and databases add editors and supervisors to the authors."""
    sound = [r for r in records if r.authors and not r.more_authors and not _has_slip(r.authors)]
    for record in sound:
        if len(record.authors) < len(work.authors):
            missing = _people(work.authors) - _people(record.authors)
            if not missing and _has_slip(work.authors):
                return record, "The longer list repeats a name."
            if missing and missing <= _people(record.editors):
                return record, "One record has the further names as editors."
    votes = Counter(len(record.authors) for record in sound)
    shown = len(work.authors)
    if 2 * votes[shown] > len(sound):
        return work, "Most records have the longer list." if len(sound) > 1 else ""
    # A list that lacks more than one name was cut short, however often it has been copied.
    if len(sound) > 1 and 2 * votes[shown - 1] > len(sound):
        return next(r for r in sound if len(r.authors) == shown - 1), "Most records have the shorter list."
    return None, ""


def _people(credits: Sequence[Credit]) -> set[tuple[str, ...]]:
    forms = (likeness.form_of(credit.name) for credit in credits)
    return {(form.family, *form.given[:1]) for form in forms}


def repeats(credits: Sequence[Credit]) -> list[int]:
    """The places in a list that name somebody again, where that may be a slip."""
    if not 1 < len(credits) <= _MANY:
        return []
    firsts: dict[Hashable, int] = {}
    again = [at for at, credit in enumerate(credits) if firsts.setdefault(_identity(credit), at) != at]
    return [at for at in again if len(credits) <= _FEW or is_distinctive(credits[at])]


def _identity(credit: Credit) -> Hashable:
    """All that could tell two credits apart. A catalogue may have a name both ways round."""
    form = likeness.form_of(credit.name)
    name = frozenset((" ".join(form.given), form.family))
    return name, form.suffix, form.script, credit.orcid, credit.ids, credit.affiliations


def _has_slip(credits: Sequence[Credit]) -> bool:
    return any(is_distinctive(credits[at]) for at in repeats(credits))


def is_distinctive(credit: Credit) -> bool:
    return likeness.is_distinctive(likeness.form_of(credit.name))

"""Which records are one work, and which value wins. docs/merging.md gives the rules.

`identity` groups the records, by the rules in `evidence` and the owner's `rulings`. `works` turns each group into a
work, with its `fields`, `addresses` and `keys`, and `versions` links the works.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING

from bibsite import filing
from bibsite.merge import identity, versions, works
from bibsite.merge.identity import Identity
from bibsite.merge.works import Draft
from bibsite.model import Record, Work
from bibsite.problems import Problem, Report

if TYPE_CHECKING:
    from bibsite.merge.review import Survey


def into_works(records: Sequence[Record], report: Report) -> tuple[Work, ...]:
    """The works, newest first, without the hidden ones."""
    found = identity.establish(records, report)
    listed, _ = _drafts(found)
    finished = _finished(found, listed)
    if found.sharing:
        from bibsite.merge.review import Survey

        for problem in Survey(found, listed, finished).shared_identifiers():
            report(problem)
    return tuple(_newest_first(finished))


def doubts(records: Sequence[Record]) -> Iterator[Problem]:
    """What `bibsite check` adds to the warnings of `into_works`."""
    return survey(records).doubts()


def survey(records: Sequence[Record]) -> "Survey":
    from bibsite.merge.review import Survey

    found = identity.establish(records, lambda problem: None, for_review=True)
    listed, hidden = _drafts(found)
    return Survey(found, listed, _finished(found, listed), hidden)


def _drafts(found: Identity) -> tuple[list[Draft], list[Draft]]:
    """The listed and the hidden."""
    listed: list[Draft] = []
    hidden: list[Draft] = []
    for group in found.groups:
        draft = works.draft(found, group)
        (hidden if draft.description.hidden else listed).append(draft)
    return listed, hidden


def _finished(found: Identity, drafts: list[Draft]) -> list[Work]:
    leads = [draft.members[0] for draft in drafts]
    return versions.link(list(works.finish(found, drafts)), leads, found)


def _newest_first(listed: list[Work]) -> Iterator[Work]:
    """Then by first author. Few works share that too, so only they need their titles filed."""
    aged = sorted(((_age(work), work) for work in listed), key=itemgetter(0))
    for _, run in groupby(aged, key=itemgetter(0)):
        tied = [work for _, work in run]
        yield from sorted(tied, key=lambda work: (filing.by_title(work), work.slug)) if len(tied) > 1 else tied


def _age(work: Work) -> tuple[int, int, int, str]:
    """What is forthcoming comes first, and what is merely undated last."""
    (first,) = filing.by_names(work, 1)
    if date := work.issued:
        return -date.year, -date.month, -date.day, first
    return -9999 if work.status else 9999, 0, 0, first

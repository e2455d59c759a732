"""Preprints that may have come out under another title."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bibsite import likeness
from bibsite.merge import traits
from bibsite.model import Work
from bibsite.text.fold import words

_LONGEST_DELAY = 3  # years
_CROWD = 50  # with more papers by the same people, their names say nothing
_STEM = 5  # letters, so that "learning" meets "learned"
_FILLERS = frozenset("about from into over their through toward towards under using what when with without".split())


def pairs(works: Sequence[Work]) -> Iterator[tuple[int, int]]:
    """The positions of each preprint that has no paper, and of the likeliest paper that has no preprint."""
    alone = [(at, traits.form(work)) for at, work in enumerate(works) if work.authors and not work.versions]
    preprints = [at for at, form in alone if form == "preprint"]
    papers = defaultdict(list)
    for at, form in alone if preprints else ():
        if form in traits.PUBLISHED_FORMS and not works[at].arxiv:
            papers[_team(works[at])].append(at)
    for at in preprints:
        preprint, candidates = works[at], papers[_team(works[at])]
        timely = [other for other in candidates if len(candidates) <= _CROWD and _follows(works[other], preprint)]
        if timely:
            share, _, best = max((_shared(preprint, works[other]), works[other].slug, other) for other in timely)
            # One or two people write many papers, and a larger team seldom more than one on a subject.
            if share >= (0.3 if len(preprint.authors) > 2 else 0.5):
                yield at, best


def _team(work: Work) -> frozenset[str]:
    return frozenset(likeness.surname_key(credit.name) for credit in work.authors)


def _follows(paper: Work, preprint: Work) -> bool:
    return not (paper.year and preprint.year) or 0 <= paper.year - preprint.year <= _LONGEST_DELAY


def _shared(one: Work, other: Work) -> float:
    """The share of the shorter title's telling words that the other has too."""
    ones, others = (
        {word[:_STEM] for word in words(work.title.plain) if len(word) > 3 and word not in _FILLERS}
        for work in (one, other)
    )
    return len(ones & others) / max(min(len(ones), len(others)), 1)

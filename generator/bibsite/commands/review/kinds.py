"""The kinds of doubt, from the most harmful to the least."""

from typing import NamedTuple

from bibsite.answers import Doubt
from bibsite.problems import Place, Problem

_SEVERITIES = ("error", "warning", "doubt")
WORKS, MEMBERS, PEOPLE, LABELS, UPKEEP = range(5)  # what a wrong answer would harm


class Kind(NamedTuple):
    harm: int
    title: str


KINDS = {
    "shared-identifier": Kind(WORKS, "One identifier on two works"),
    "likely-duplicate": Kind(WORKS, "Likely duplicates"),
    "retitled-preprint": Kind(WORKS, "Preprints that may have come out"),
    "unsure-reference": Kind(WORKS, "Typed references to confirm"),
    "guessed-encoding": Kind(WORKS, "Guessed encodings"),
    "unread-fields": Kind(WORKS, "Records that were hardly understood"),
    "typed-list": Kind(WORKS, "Pages that may be lists of works"),
    "attached-records": Kind(WORKS, "Attached files that hold records"),
    "not-looked-up": Kind(WORKS, "Works that are only named"),
    "not-public": Kind(WORKS, "Records that their repository hides"),
    "news-as-work": Kind(WORKS, "News that is listed as a work"),
    "first-author-only": Kind(WORKS, "Works with only their first author"),
    "placeholder-author": Kind(WORKS, "User names as authors"),
    "repeated-name": Kind(WORKS, "Names typed twice"),
    "conflicting-title": Kind(WORKS, "Titles that disagree"),
    "conflicting-year": Kind(WORKS, "Years that disagree"),
    "conflicting-authors": Kind(WORKS, "Authors that disagree"),
    "conflicting-corrections": Kind(WORKS, "Corrections that disagree"),
    "stale-answer": Kind(WORKS, "Answers that no longer fit"),
    "suspect-value": Kind(WORKS, "Suspect values"),
    "bad-date": Kind(WORKS, "Impossible dates"),
    "private-fields": Kind(WORKS, "Files with private fields"),
    "hidden-work": Kind(WORKS, "Files with hidden works"),
    "incomplete": Kind(WORKS, "Incomplete works"),
    "same-profile": Kind(PEOPLE, "Profiles with one name"),
    "same-person": Kind(PEOPLE, "People who may be one"),
    "initials-only": Kind(PEOPLE, "Initials taken for a person"),
    "swapped-name": Kind(PEOPLE, "Swapped names"),
    "unclear-mark": Kind(PEOPLE, "Marks that fit no one author"),
    "same-unit": Kind(LABELS, "Units that may be one"),
    "same-grant": Kind(LABELS, "Grants that may be one"),
    "same-venue": Kind(LABELS, "Venues that may be one"),
    "same-keyword": Kind(LABELS, "Keywords that may be one"),
    "broken-link": Kind(UPKEEP, "Links that lead nowhere"),
    "bad-picture": Kind(UPKEEP, "Pictures that cannot be used"),
    "remote-picture": Kind(UPKEEP, "Pictures on other hosts"),
    "bad-alias": Kind(UPKEEP, "Old addresses that cannot be kept"),
    "many-groups": Kind(UPKEEP, "Groups of a single work"),
    "pdf-without-text": Kind(UPKEEP, "PDFs that cannot be searched"),
    "field-with-links": Kind(UPKEEP, "Fields that could be buttons"),
    "changed-key": Kind(UPKEEP, "Changed citation keys"),
    "unused-rename": Kind(UPKEEP, "Unused renamings"),
    "unknown-language": Kind(UPKEEP, "A language with no words"),
    "leftover-files": Kind(UPKEEP, "Leftover files"),
}
_POSITIONS = {name: at for at, name in enumerate(KINDS)}


def of(name: str) -> Kind:
    """A kind with no row comes from a reader, and so concerns a work."""
    return KINDS.get(name) or Kind(WORKS, name.replace("-", " ").capitalize())


def rank(problem: Problem) -> tuple[object, ...]:
    """Errors and warnings by file and line, then doubts by harm."""
    where = problem.place or Place(""), problem.kind, problem.message
    if problem.severity != "doubt":
        return _SEVERITIES.index(problem.severity), *where
    harm = MEMBERS if isinstance(problem, Doubt) and problem.of_member else of(problem.kind).harm
    return _SEVERITIES.index("doubt"), harm, _POSITIONS.get(problem.kind, len(KINDS)), *where

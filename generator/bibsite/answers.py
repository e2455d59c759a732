"""The owner's answers to doubts, the file that holds them, and doubts in the form that can be answered."""

import json
import re
import textwrap
from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec import Struct, field

from bibsite.problems import Place, Problem

FILE = "bibsite-answers.yml"  # at the top of the records folder
FORMAT = "answer"  # of the records that answers about works become
VERSION = 1

About = Literal["works", "people", "keywords", "venues", "units", "grants", "files"]
Verdict = Literal["same", "different", "correct", "leave"]
Values = dict[str, str | list[str]]  # by the keys of front matter

_HEAD = f"""\
# Your answers to bibsite's doubts, one on each line. To take one back, delete its line.
version: {VERSION}
answers:"""
_ITEM = re.compile(r" *-(?: |$)")
_WORD = re.compile(r"[a-z][a-z_-]*")
CONFLICT_MARK = re.compile(r"(?m)^(?:<{7}|={7}|>{7}|\|{7})(?: .*)?$")


class Answer(Struct, frozen=True, omit_defaults=True):
    about: About
    names: tuple[str, ...]  # of people or labels that are the same, the first is shown
    verdict: Verdict
    doubt: str = ""  # the kind that it settles, where the verdict alone does not
    part: str = ""  # the field that was doubted, for a kind that can come once for each
    values: Values = field(default_factory=dict)  # what "correct" sets; an empty value takes the record's away
    works: tuple[str, ...] = ()  # that are the first person's, or with "different" are not
    orcid: str = ""  # of the first person
    place: Place | None = None  # once it has been read from the file
    written: str = ""  # as it stands there

    def line(self) -> str:
        parts = {
            self.about: self.names,
            "answer": self.verdict,
            "set": self.values,
            "with": self.works,
            "orcid": self.orcid,
            "doubt": self.doubt,
            "field": self.part,
        }
        return "- {" + ", ".join(f"{key}: {_yaml(value)}" for key, value in parts.items() if value) + "}"


def _yaml(value: object) -> str:
    """JSON is YAML, and quotes whatever needs it."""
    return value if isinstance(value, str) and _WORD.fullmatch(value) else json.dumps(value, ensure_ascii=False)


class Choice(Struct, frozen=True):
    label: str
    answer: Answer
    suggested: bool = False


class Doubt(Problem, frozen=True, kw_only=True):
    """A problem with all that is needed to ask the owner about it."""

    question: str
    reason: str
    choices: tuple[Choice, ...]  # the last one leaves things as they are
    works: tuple[str, ...] = ()  # slugs, to show side by side
    people: tuple[str, ...] = ()  # likewise
    labels: tuple[tuple[str, int], ...] = ()  # each with its number of works
    editable: tuple[str, ...] = ()  # the keys of the first work that the owner would correct
    of_member: bool = False

    @property
    def dismissal(self) -> Answer:
        """It is made of lasting names, so its line also identifies the doubt."""
        return self.choices[-1].answer

    @property
    def suggestion(self) -> Answer | None:
        return next((choice.answer for choice in self.choices if choice.suggested), None)


def stale(place: Place | None, why: str) -> Problem:
    return Problem("doubt", "stale-answer", place, f"this answer cannot be followed, as {why}; correct or delete it")


class Entry(NamedTuple):
    """One answer's text, whether or not it can be read."""

    text: str  # from its dash, at the margin
    line: int = 0
    comments: str = ""  # the lines above it


def split(text: str) -> tuple[str, list[Entry], str]:
    """The file's head, its entries and the comments after them. Both sides of a git conflict count."""
    lines = CONFLICT_MARK.sub("", text).split("\n")
    dashes = {at: len(match[0].rstrip()) for at, line in enumerate(lines) if (match := _ITEM.match(line))}
    starts: list[int] = []
    for at, indent in dashes.items():  # a deeper dash belongs to a list inside the entry before
        if not starts or indent <= dashes[starts[-1]] or lines[starts[-1]].rstrip().endswith("}"):
            starts.append(at)
    entries, comments = [], ""
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        own, following = lines[start:end], []
        while not own[-1].strip() or own[-1].lstrip().startswith("#"):
            following.append(own.pop().strip())
        entries.append(Entry(textwrap.dedent("\n".join(own)).rstrip(), start + 1, comments))
        comments = "".join(f"{line}\n" for line in reversed(following) if line)
    return "\n".join(lines[: starts[0] if starts else None]).rstrip(), entries, comments


def changed(text: str, added: Iterable[str], removed: Iterable[str]) -> str:
    """The file with these entries added and removed, and sorted. What the owner typed stays as it is."""
    head, entries, last_comments = split(text)
    comments = dict.fromkeys(added, "")
    for entry in entries:
        comments[entry.text] = comments.get(entry.text, "") + entry.comments
    for entry_text in removed:
        comments.pop(entry_text, None)
    body = "".join(f"{comments[entry_text]}{entry_text}\n" for entry_text in sorted(comments))
    return f"{head or _HEAD}\n{body}{last_comments}"

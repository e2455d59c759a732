"""Problems as GitHub Actions shows them: annotations on their lines, and a table in the run's summary."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bibsite.cli.lines import say
from bibsite.problems import Problem, count

_ANNOTATIONS = 10  # of each level; GitHub drops any more
_SUMMARY_BYTES = 900_000  # GitHub drops a summary of over 1 MiB whole
_REFUSAL = re.compile(r"(?:(?P<file>.+?):(?P<line>\d+)|.+?): error: (?P<message>.*)", re.S)


class _Note(NamedTuple):
    level: str
    file: str
    line: int
    message: str


def annotate(problems: Iterable[Problem], records: str) -> None:
    _publish(
        _Note(
            "error" if problem.severity == "error" else "warning",
            problem.place.path(Path(records)) if problem.place else "",
            problem.place.line if problem.place else 0,
            problem.message,
        )
        for problem in problems
    )


def annotate_refusal(lines: Iterable[str]) -> None:
    """The lines of a `Refusal`, which name a line of the settings or of a template."""
    _publish(map(_note_of, lines))


def _note_of(refusal: str) -> _Note:
    match = _REFUSAL.fullmatch(refusal)
    if match and match["file"]:
        return _Note("error", match["file"], int(match["line"]), match["message"])
    return _Note("error", "", 0, refusal)


def _publish(unsorted: Iterable[_Note]) -> None:
    notes = sorted((note._replace(file=_in_repository(note.file)) for note in unsorted), key=lambda note: note.level)
    for level in ("error", "warning"):
        for note in [note for note in notes if note.level == level][:_ANNOTATIONS]:
            file = _escape(note.file).replace(":", "%3A").replace(",", "%2C")
            # The runner reads both streams, and standard output may be carrying an export.
            say(f"::{level}{f' file={file},line={note.line}' if file else ''}::{_escape(note.message)}")
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        with suppress(OSError), Path(summary).open("a", encoding="utf-8", errors="replace") as stream:
            stream.write(_summary(notes))


def _in_repository(file: str) -> str:
    """A step may run in a subfolder, but annotations name files from the top."""
    top = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve()
    path = Path(file).resolve()
    return path.relative_to(top).as_posix() if file and path.is_relative_to(top) else file


def _escape(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _summary(notes: list[_Note]) -> str:
    errors = sum(note.level == "error" for note in notes)
    lines = [
        f"### bibsite: {count(errors, 'error')}, {count(len(notes) - errors, 'warning')}\n",
        "| | Where | Problem |\n| --- | --- | --- |",
    ]
    size = 0
    for shown, note in enumerate(notes):
        row = f"| {note.level} | {_cell(f'{note.file}:{note.line}') if note.file else ''} | {_cell(note.message)} |"
        size += len(row.encode(errors="replace")) + 1
        if size > _SUMMARY_BYTES:
            lines.append(f"\nThe other {len(notes) - shown:,} are in the log.")
            break
        lines.append(row)
    return "\n".join(lines) + "\n\n"


def _cell(text: str) -> str:
    """A record's text can be no markup, link or mention."""
    return re.sub(r"[\\`*_\[\]<>|&~$@#!]|:(?=//)", lambda sign: f"&#{ord(sign[0])};", " ".join(text.split()))

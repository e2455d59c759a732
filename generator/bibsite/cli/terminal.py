"""Messages and progress, on standard error."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic

from bibsite.cli.lines import one_line, say
from bibsite.problems import Place, Problem, Progress, count, folded

__all__ = ["Progress", "count", "path_of", "progress", "refuse", "result", "say", "show", "typed"]

_PATIENCE = 0.5  # seconds before a progress bar appears


def typed(argument: str) -> str:
    """An argument that is text, not a path. Bytes that the locale cannot decode are taken for UTF-8."""
    return argument.encode(errors="surrogateescape" if os.name == "posix" else "replace").decode(errors="replace")


def result(text: str | bytes) -> None:
    """To standard output, in UTF-8 whatever the locale."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode(errors="replace") if isinstance(text, str) else text)
    sys.stdout.buffer.flush()


def path_of(place: Place, records: str) -> str:
    return place.path(Path(records))


def show(problems: Iterable[Problem], records: str, *, fixes: bool = False) -> None:
    """Print problems; under GitHub Actions, all but the doubts also as annotations and in the run's summary.

    `fixes` is for `check`. It adds the lines to paste, which stand at the margin as front matter must. A terminal
    gets repeats as one line, and a script every one.
    """
    problems = list(problems)
    for problem in folded(problems) if sys.stderr.isatty() else problems:
        say(problem.line(Path(records)))
        if fixes and problem.fix:
            for line in ("", *problem.fix.strip("\n").split("\n"), ""):
                say(line)
    if os.environ.get("BIBSITE_TRACEBACK"):
        for trace in dict.fromkeys(problem.trace for problem in problems):
            for line in trace.splitlines():
                say(line)
    faults = [problem for problem in problems if problem.severity != "doubt"]
    if faults and os.environ.get("GITHUB_ACTIONS") == "true":
        from bibsite.cli import github

        github.annotate(faults, records)


def refuse(lines: tuple[str, ...]) -> None:
    for line in lines:
        say(line)
    if os.environ.get("GITHUB_ACTIONS") == "true":
        from bibsite.cli import github

        github.annotate_refusal(lines)


@contextmanager
def progress() -> Iterator[Progress]:
    """A function to call with a step's name, the amount done and its total. It draws a bar on a terminal."""
    if not sys.stderr.isatty():
        yield lambda step, done, total: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress as Bar

    start = monotonic()
    bar = Bar(console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False)
    task = bar.add_task("")

    def update(step: str, done: int, total: int) -> None:
        if monotonic() - start > _PATIENCE:
            bar.start()
            description = escape(one_line(step))
            bar.update(task, description=description, completed=done, total=total or None, refresh=True)

    try:
        yield update
    finally:
        if bar.live.is_started:
            bar.stop()

"""`bibsite check`."""

import json
import sys
from collections import Counter

import click
from msgspec.structs import replace

from bibsite import answers, config
from bibsite.cli import terminal
from bibsite.problems import Place, Problem, folded

_FEW = 3  # of each kind, on a terminal


@click.command("check", short_help="Report problems and doubts, or accept suggestions.")
@click.argument("records", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print the problems as a JSON array, for scripts.")
@click.option("--kind", "kinds", multiple=True, metavar="KIND", help="Show all of this kind only. Can be repeated.")
@click.option("--fix", is_flag=True, help="Accept the suggestions of the named kinds, and save them as answers.")
def command(records: str | None, as_json: bool, kinds: tuple[str, ...], fix: bool) -> None:
    """Report problems in RECORDS, a folder or one file. Without --fix, write nothing.

    Beyond what a build says, it lists the doubts that only you can settle, the most harmful first: likely duplicates,
    conflicts between records, likely same people and so on. `bibsite serve` has a page for answering them. It exits
    with 1 if a record or file could not be read.

    \b
    Example:
      bibsite check
      bibsite check --kind likely-duplicate
      bibsite check --fix --kind same-keyword
    """
    from bibsite.commands import check

    if fix:
        _require_known(kinds)
    settings = config.load(records=records)
    with terminal.progress() as progress:
        accepted, found = check.fix(settings, kinds, progress) if fix else (0, check.check(settings, progress))
    if fix:
        saved = f", as answers in {terminal.path_of(Place(answers.FILE), settings.records)}" if accepted else ""
        terminal.say(f"Accepted {terminal.count(accepted, 'suggestion')}{saved}.")

    chosen = [problem for problem in found if not kinds or problem.kind in kinds]
    if as_json:
        rows = [_row(problem, settings.records) for problem in chosen]
        terminal.result(json.dumps(rows, ensure_ascii=False, indent=2) + "\n")
    elif sys.stderr.isatty() and not kinds:
        _overview(chosen, settings.records)
    elif not fix:
        terminal.show(chosen, settings.records, fixes=True)
    elif chosen:
        terminal.say("The rest have no suggestion. Answer them on the review page of `bibsite serve`.")
    terminal.say(_summary(found, chosen, kinds))
    raise SystemExit(int(any(problem.severity == "error" for problem in found)))


def _require_known(kinds: tuple[str, ...]) -> None:
    from difflib import get_close_matches

    from bibsite.commands.review.kinds import KINDS

    if not kinds:
        raise click.UsageError("--fix needs the kind whose suggestions to accept, as in `--kind same-keyword`.")
    for kind in kinds:
        if kind not in KINDS:
            (nearest,) = get_close_matches(kind, KINDS, n=1, cutoff=0)
            raise click.UsageError(f"No doubt is of the kind {kind!r}. Did you mean {nearest}?")


def _overview(problems: list[Problem], records: str) -> None:
    """A count for each kind, then the first few of each."""
    from bibsite.commands.review import kinds

    by_kind: dict[tuple[str, str], list[Problem]] = {}
    for problem in problems:
        by_kind.setdefault((problem.severity, problem.kind), []).append(problem)
    for (severity, kind), alike in by_kind.items():
        title = kinds.of(kind).title if severity == "doubt" else ""
        noun = severity if len(alike) == 1 else f"{severity}s"
        terminal.say(f"{len(alike):>7,} {noun:<9} {kind:<24} {title}".rstrip())
    for (_, kind), alike in by_kind.items():
        terminal.say("")
        # The advice would speak of lines to paste, which only `--kind` shows.
        lines = folded(replace(p, message=p.finding) if isinstance(p, answers.Doubt) else p for p in alike)
        terminal.show(lines[:_FEW], records)
        if lines[_FEW:]:
            terminal.say(f"  and {len(lines) - _FEW:,} more: bibsite check --kind {kind}")
    if any(problem.severity == "doubt" for problem in problems):
        terminal.say("")
        terminal.say("Answer doubts on the review page of `bibsite serve`, or with `bibsite check --fix --kind KIND`.")


def _summary(found: list[Problem], chosen: list[Problem], kinds: tuple[str, ...]) -> str:
    def counted(problems: list[Problem]) -> str:
        counts = Counter(problem.severity for problem in problems)
        return ", ".join(terminal.count(number, severity) for severity, number in counts.items()) or "no problems"

    others = [problem for problem in found if kinds and problem.kind not in kinds]
    if not others:
        return f"Found {counted(chosen)}."
    names = ", ".join(dict.fromkeys(problem.kind for problem in others))
    which = "that kind" if len(kinds) == 1 else "those kinds"
    return f"Found {counted(chosen)} of {which}, and {counted(others)} of others: {names}."


def _row(problem: Problem, records: str) -> dict[str, object]:
    place = problem.place
    return {
        "severity": problem.severity,
        "kind": problem.kind,
        "file": terminal.path_of(place, records) if place else None,
        "line": place.line if place else None,
        "message": problem.message,
        "fix": problem.fix,
    }

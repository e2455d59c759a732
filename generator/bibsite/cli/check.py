"""`bibsite check`."""

import json
from collections import Counter

import click

from bibsite import config
from bibsite.cli import terminal
from bibsite.problems import Problem


@click.command("check", short_help="Report problems and doubts, and write nothing.")
@click.argument("records", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print the problems as a JSON array, for scripts.")
def command(records: str | None, as_json: bool) -> None:
    """Report problems in RECORDS, a folder or one file, and write nothing.

    Beyond what a build says, it lists conflicts between records, likely duplicates, likely same people, missing
    essentials, and the files that hold private fields or hidden works. Where you must decide, it gives lines to paste.
    It exits with 1 if a record or file could not be read.

    \b
    Example:
      bibsite check
      bibsite check records/library.bib --json
    """
    from bibsite.commands.check import check

    settings = config.load(records=records)
    with terminal.progress() as progress:
        found = check(settings, progress)
    if as_json:
        rows = [_row(problem, settings.records) for problem in found]
        terminal.result(json.dumps(rows, ensure_ascii=False, indent=2) + "\n")
    else:
        terminal.show(found, settings.records, fixes=True)
    counts = Counter(problem.severity for problem in found)
    summary = ", ".join(terminal.count(number, severity) for severity, number in counts.items())
    terminal.say(f"Found {summary or 'no problems'}.")
    raise SystemExit(int("error" in counts))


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

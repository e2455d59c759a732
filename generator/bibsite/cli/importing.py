"""`bibsite import`."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click
from msgspec import structs

from bibsite import config
from bibsite.cli import terminal
from bibsite.cli.lines import one_line
from bibsite.problems import count

if TYPE_CHECKING:
    from bibsite.commands.importing.plan import Plan
    from bibsite.commands.importing.writing import Step


@click.command("import", short_help="Turn another tool's site, a typed list or PDFs into records.")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...", type=click.Path(path_type=Path))
@click.option("--dry-run", is_flag=True, help="Show the plan, and write nothing.")
@click.option("--look-up", is_flag=True, help="Ask the DOI registries and Crossref about typed references and PDFs.")
@click.option("--author", default="", metavar="NAME", help="Whose typed list it is, where it leaves that name out.")
def command(paths: tuple[Path, ...], dry_run: bool, look_up: bool, author: str) -> None:
    """Turn another tool's site, a typed list of references or PDFs into files in records/.

    It never changes a PATH or overwrites a file, so running it twice changes nothing.

    \b
    Examples:
      bibsite import ../old-site
      bibsite import cv.docx --look-up
      bibsite import ../papers --dry-run
    """
    from bibsite.commands import importing
    from bibsite.commands.importing import writing
    from bibsite.commands.importing.plan import Job

    for path in paths:
        if not path.exists():
            raise click.BadParameter(f"there is no file or folder {path}", param_hint="PATH")
    settings = config.load()
    with terminal.progress() as progress:
        plans = importing.plans(paths, Job(config=settings, look_up=look_up, author=author.strip(), progress=progress))
    steps = writing.steps([file for plan in plans for file in plan.files], paths, settings)
    is_news = any(plan.publishes for plan in plans) and any(step.state == "new" for step in steps)
    if is_news and not dry_run and _is_attended():
        for plan in plans:
            for remark in plan.remarks if plan.publishes else ():
                terminal.say(one_line(remark))
        click.confirm("Attach them?", default=False, abort=True, err=True)
        plans = [structs.replace(plan, remarks=()) if plan.publishes else plan for plan in plans]
    if not dry_run:
        writing.write(steps, settings)
    problems = [problem for plan in plans for problem in plan.problems]
    terminal.show(problems, settings.records)
    terminal.result("".join(f"{one_line(line)}\n" for line in _account(plans, steps, dry_run)))
    if dry_run:
        terminal.say("This was a dry run, so nothing was written.")
    if any(problem.severity == "error" for problem in problems):
        raise SystemExit(1 if steps else 2)


def _is_attended() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def _account(plans: Sequence["Plan"], steps: Sequence["Step"], dry_run: bool) -> Iterator[str]:
    for step in steps:
        if step.state == "differs":
            yield f"Kept {step.path.as_posix()}, which differs from what the import would write"
        elif step.state == "new" and dry_run:
            yield f"Would create {step.path.as_posix()}"
    for plan in plans:
        yield from plan.remarks
    for plan in plans:
        yield from (f"Left out {left.what}: {left.why}" for left in plan.left_out)
    came = [count(item.number, item.noun, item.plural) for plan in plans for item in plan.came if item.number]
    states = Counter(step.state for step in steps)
    files = count(states["new"], "new file")
    if there := states["same"] + states["differs"]:
        files += f", {there:,} there already"
    yield f"{'Would import' if dry_run else 'Imported'} {', '.join(came) or 'nothing'} ({files})."

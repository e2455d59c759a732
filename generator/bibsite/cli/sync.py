"""`bibsite sync`."""

import sys
import time

import click

from bibsite import config
from bibsite.cli import terminal
from bibsite.problems import Problem

_LISTED = 10  # works of each kind of change, unless it is a dry run


@click.command("sync")
@click.option("--dry-run", is_flag=True, help="Fetch, and list what would change, but write nothing.")
@click.option("--complete", is_flag=True, help="Fetch the registry's record for works with a DOI and little else.")
@click.option("--force", is_flag=True, help="Accept an answer that has lost over half of a source's records.")
def command(dry_run: bool, complete: bool, force: bool) -> None:
    """Fetch the sources in bibsite.toml into records/synced/.

    A source that fails keeps its stored records and does not stop the others. With `look_up = true` under
    [citations], it also asks OpenAlex what became of each work.

    \b
    Example:
      bibsite sync --dry-run
    """
    raise SystemExit(run(config.load(), dry_run=dry_run, complete=complete, force=force))


def run(settings: config.Config, *, dry_run: bool = False, complete: bool = False, force: bool = False) -> int:
    from bibsite.commands import fetching, sync

    found: list[Problem] = []
    with terminal.progress() as progress:
        plan = sync.plan(settings, sync.Options(complete, force, _logged(progress)), found.append)
    if not dry_run:
        fetching.save(plan.changes, settings)
    for difference in plan.differences:
        kinds = {"added": difference.added, "changed": difference.changed, "removed": difference.removed}
        counts = ", ".join(f"{len(records):,} {kind}" for kind, records in kinds.items() if records)
        terminal.result(f"{settings.records.rstrip('/')}/{difference.file}: {counts or 'no change'}\n")
        for kind, records in kinds.items():
            shown = records if dry_run or kind == "removed" else records[:_LISTED]
            for record in shown:
                terminal.result(f"  {kind}: {record.title.plain or record.doi} ({record.year or 'no date'})\n")
            if len(records) > len(shown):
                terminal.result(f"  and {len(records) - len(shown):,} more\n")
    if look_up := plan.look_up:
        known = f"{len(look_up.findings):,} of {look_up.asked:,} DOIs known, {look_up.recounted:,} with a new count"
        terminal.result(f"{settings.records.rstrip('/')}/{sync.citations.FILE}: {known}\n")
        for work in look_up.retracted:
            terminal.result(f"  retracted: {work.title.plain or work.doi} ({work.year or 'no date'})\n")
    for old, new in plan.aliases:
        terminal.result(f"{old} now leads to {new}\n")
    terminal.show(found, settings.records)
    if dry_run:
        terminal.say("This was a dry run, so nothing was written.")
    return int(any(problem.severity == "error" for problem in found))


def _logged(progress: terminal.Progress) -> terminal.Progress:
    """A log has no bar, so there a long run says where it is every half minute."""
    if sys.stderr.isatty():
        return progress
    last = time.monotonic()

    def update(step: str, done: int, total: int) -> None:
        nonlocal last
        if time.monotonic() - last > 30:
            last = time.monotonic()
            terminal.say(f"{step}: {done:,} of {total:,}" if total else step)

    return update

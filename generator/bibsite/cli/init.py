"""`bibsite init`."""

from contextlib import chdir
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bibsite import config, identifiers
from bibsite.cli import terminal

if TYPE_CHECKING:
    from bibsite.commands.init import Upgraded


@click.command("init")
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(file_okay=False, path_type=Path))
@click.option("--orcid", metavar="ID", help="Start a personal site from this ORCID iD, and fetch its works.")
@click.option(
    "--weekly-sync/--no-weekly-sync",
    default=None,
    help="Add a workflow that syncs, commits and deploys every week.  [default: with --orcid]",
)
@click.option(
    "--install-from",
    metavar="SOURCE",
    help="Where the workflows get bibsite: an https git URL ending in @COMMIT, or a wheel.  [default: this copy]",
)
@click.option("--upgrade", is_flag=True, help="Have the workflows install this bibsite. Edited ones are left alone.")
def command(
    folder: Path, orcid: str | None, weekly_sync: bool | None, install_from: str | None, upgrade: bool = False
) -> None:
    """Start a folder that builds and publishes as it is.

    In an existing folder, only what is missing is added.

    \b
    Examples:
      bibsite init my-lab
      bibsite init my-site --orcid 0000-0002-1825-0097
      bibsite init --upgrade
    """
    from bibsite.cli import sync
    from bibsite.commands import init
    from bibsite.commands.init import pin

    if orcid is not None and not (orcid := identifiers.orcid(orcid)):
        raise click.BadParameter("this is no ORCID iD; check its 16 digits", param_hint="--orcid")
    if upgrade and (orcid or weekly_sync is not None):
        raise click.UsageError("--upgrade adds nothing; give --orcid or --weekly-sync in a command of its own")
    if upgrade and not folder.is_dir():
        raise click.BadParameter(f"there is no folder {folder}", param_hint="DIR")
    pinned = pin.choose(install_from)
    if upgrade:
        with chdir(folder):
            _show_upgrade(folder, init.renew(pinned))
        return
    folder.mkdir(parents=True, exist_ok=True)
    with chdir(folder):
        started = init.start(pinned, orcid=orcid or "", weekly=bool(orcid) if weekly_sync is None else weekly_sync)
        _list(folder, {"Created": started.created, "Kept": started.kept})
        if started.outdates:  # an older bibsite could not publish all that this one syncs
            _show_upgrade(folder, init.renew(pinned))
        failed = sync.run(config.load()) if orcid else 0
    steps = started.steps if folder == Path() else started.steps.replace("Next:", f"Next, in {folder}:", 1)
    terminal.result(steps)
    if failed:
        terminal.say("The folder is ready, but not all works were fetched; run `bibsite sync` in it to try again.")
    raise SystemExit(failed)


def _show_upgrade(folder: Path, upgraded: "Upgraded") -> None:
    _list(folder, {"Updated": upgraded.updated, "Removed": upgraded.removed, "Kept your edited": upgraded.edited})
    terminal.result(upgraded.steps)


def _list(folder: Path, paths_by_verb: dict[str, list[str]]) -> None:
    for verb, paths in paths_by_verb.items():
        terminal.result("".join(f"{verb} {(folder / path).as_posix()}\n" for path in paths))

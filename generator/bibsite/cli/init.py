"""`bibsite init`."""

from contextlib import chdir
from pathlib import Path

import click

from bibsite import config, identifiers
from bibsite.cli import terminal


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
def command(folder: Path, orcid: str | None, weekly_sync: bool | None, install_from: str | None) -> None:
    """Start a folder that builds and publishes as it is.

    In an existing folder, only what is missing is added.

    \b
    Examples:
      bibsite init my-lab
      bibsite init my-site --orcid 0000-0002-1825-0097
    """
    from bibsite.cli import sync
    from bibsite.commands import init
    from bibsite.commands.init import pin

    if orcid is not None and not (orcid := identifiers.orcid(orcid)):
        raise click.BadParameter("this is no ORCID iD; check its 16 digits", param_hint="--orcid")
    pinned = pin.choose(install_from)
    folder.mkdir(parents=True, exist_ok=True)
    with chdir(folder):
        started = init.start(pinned, orcid=orcid or "", weekly=bool(orcid) if weekly_sync is None else weekly_sync)
        for verb, paths in (("Created", started.created), ("Kept", started.kept)):
            terminal.result("".join(f"{verb} {(folder / path).as_posix()}\n" for path in paths))
        failed = sync.run(config.load()) if orcid else 0
    steps = started.steps if folder == Path() else started.steps.replace("Next:", f"Next, in {folder}:", 1)
    terminal.result(steps)
    if failed:
        terminal.say("The folder is ready, but not all works were fetched; run `bibsite sync` in it to try again.")
    raise SystemExit(failed)

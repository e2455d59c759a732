"""`bibsite export`."""

from pathlib import Path

import click

from bibsite import build, config
from bibsite.cite import csl
from bibsite.cli import terminal
from bibsite.problems import Problem


@click.command("export")
@click.argument("records", required=False)
@click.option("--format", "form", type=click.Choice(["csl-json"]), required=True)
@click.option("-o", "--output", metavar="FILE")
@click.option("--no-cache", is_flag=True)
def command(records: str | None, form: str, output: str | None, no_cache: bool) -> None:
    """Print or save the merged works."""
    settings = config.load(records=records)
    found: list[Problem] = []
    try:
        library = build.read(settings, build.Options(cache=not no_cache), found.append)
        works = build.collate(library, settings, found.append).works
    finally:
        terminal.show((problem for problem in found if problem.severity != "doubt"), settings.records)
    text = "".join(csl.array(csl.item(work, abstract=True, custom=True) for work in works))
    if output:
        Path(output).write_bytes(text.encode())
    else:
        terminal.result(text)
    raise SystemExit(int(any(problem.severity == "error" for problem in found)))

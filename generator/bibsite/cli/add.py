"""`bibsite add`."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bibsite import config, limits
from bibsite.cli import terminal
from bibsite.problems import Place, Problem, Refusal, Report

if TYPE_CHECKING:
    from bibsite.commands.add import Added


@click.command("add")
@click.argument("ids", nargs=-1, metavar="[ID|FILE]...")
def command(ids: tuple[str, ...]) -> None:
    """Fetch single works' records into records/added/.

    An ID is a DOI, an arXiv number, a PMID, a Handle, or the address of a Zenodo, Invenio or dblp record. A FILE is
    a list of them, or a table or text with DOIs in it. With neither, or with -, standard input is read.

    \b
    Examples:
      bibsite add 10.5555/reeds arXiv:2101.00001 pmid:12345678
      bibsite add dois.txt
    """
    from bibsite.commands.add import add

    found: list[Problem] = []
    if not (ids or sys.stdin.isatty()):
        ids = ("-",)
    wanted = [one for written in ids for one in _wanted(written, found.append)]
    if not wanted:
        raise click.UsageError("name at least one work, as in `bibsite add 10.5555/reeds`")
    settings = config.load()
    with terminal.progress() as progress:
        added = add(list(dict.fromkeys(wanted)), settings, progress, found.append)
    later = {item.file for item in added if item.fresh}
    for item in added:
        terminal.result(_verdict(item, later, settings.records) + "\n")
        later.discard(item.file)
    terminal.show(found, settings.records)
    raise SystemExit(int(any(problem.severity == "error" for problem in found)))


def _wanted(written: str, report: Report) -> list[str]:
    """The IDs that one argument stands for."""
    from bibsite.commands import wanted

    if written == "-":
        return wanted.in_file("standard input", sys.stdin.buffer.read(), report)
    if not os.path.isfile(written):  # noqa: PTH113 (an ID may be too long for a path, which this one forgives)
        return [terminal.typed(written)]
    try:
        with Path(written).open("rb") as stream:
            data = stream.read(limits.FILE_BYTES + 1)
    except OSError as fault:
        raise Refusal(f"{written}: error: this file cannot be opened: {fault.strerror}") from fault
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"{written}: error: this file is over the limit of 256 MB; split it")
    if not (ids := wanted.in_file(written, data, report)):
        advice = "give a list, a table or plain text, or try `bibsite import`"
        raise Refusal(f"{written}: error: no DOI, arXiv number, PMID or Handle was found in this file; {advice}")
    return ids


def _verdict(item: "Added", later: set[str], records: str) -> str:
    """`later` holds the files that were saved from this one on."""
    path = terminal.path_of(Place(item.file), records)
    if not item.fresh:
        return f"{item.written}: already saved in {path}"
    if not item.work:
        return f"{item.written}: saved in {path}; it joins a work that you have hidden"
    title = f'"{item.work.title.plain}" ({item.work.year or "no date"})'
    earlier = [source.place for source in item.work.sources if source.place.file not in later]
    if not earlier:
        return f"{item.written}: saved in {path}; a new work, {title}"
    return f"{item.written}: saved in {path}; it joins {title} from {terminal.path_of(earlier[0], records)}"

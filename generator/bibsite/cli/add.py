"""`bibsite add`."""

import re
import sys
from typing import TYPE_CHECKING

import click

from bibsite import config
from bibsite.cli import terminal
from bibsite.problems import Place, Problem

if TYPE_CHECKING:
    from bibsite.commands.add import Added


@click.command("add")
@click.argument("ids", nargs=-1, metavar="[ID]...")
def command(ids: tuple[str, ...]) -> None:
    """Fetch single works' records into records/added/.

    An ID is a DOI, an arXiv number, a PMID, a Handle, or the address of a Zenodo, Invenio or dblp record. With no ID,
    or with -, they are read from standard input.

    \b
    Examples:
      bibsite add 10.5555/reeds arXiv:2101.00001 pmid:12345678
      bibsite add < dois.txt
    """
    from bibsite.commands.add import add

    wanted = [terminal.typed(written) for written in ids if written != "-"]
    if "-" in ids or not (ids or sys.stdin.isatty()):
        wanted += _listed(sys.stdin.buffer.read())
    if not wanted:
        raise click.UsageError("name at least one work, as in `bibsite add 10.5555/reeds`")
    settings = config.load()
    found: list[Problem] = []
    with terminal.progress() as progress:
        added = add(list(dict.fromkeys(wanted)), settings, progress, found.append)
    later = {item.file for item in added if item.fresh}
    for item in added:
        terminal.result(_verdict(item, later, settings.records) + "\n")
        later.discard(item.file)
    terminal.show(found, settings.records)
    raise SystemExit(int(any(problem.severity == "error" for problem in found)))


def _listed(data: bytes) -> list[str]:
    """Separated by white space. A line that starts with # is a comment."""
    from bibsite.readers.encodings import decode

    text = re.sub(r"(?m)^\s*#.*", "", decode(data))
    text = re.sub(r"(?i)\b(doi|arxiv|pmid|hdl|handle)(?::[ \t]*|[ \t]+)", r"\1:", text)
    return [word.rstrip(",;") for word in text.split()]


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

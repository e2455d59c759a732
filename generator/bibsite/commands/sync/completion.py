"""The registry's record for each work that has a DOI and little else."""

from collections.abc import Mapping, Sequence, Set

from bibsite import problems
from bibsite.commands import fetching
from bibsite.commands.fetching import Fetched
from bibsite.commands.sync import aliases
from bibsite.config import Config
from bibsite.harvest.client import Client, Failure
from bibsite.identifiers import Identifier
from bibsite.model import Record
from bibsite.problems import Report

FOLDER = "synced/doi/"
_PATIENCE = 3  # failures in a row, after which the resolver is taken to be down


def plan(
    files: Mapping[str, Sequence[Record]], chosen: Set[str], client: Client, config: Config, report: Report
) -> tuple[list[str], list[Fetched]]:
    """The registry's files that complete no record any more, and new ones for the works in the chosen files."""
    by_doi: dict[str, list[Record]] = {}
    for file, records in files.items():
        for record in records if not file.startswith((FOLDER, aliases.FOLDER)) else ():
            if record.doi:
                by_doi.setdefault(_stem(record), []).append(record)
    stored = {file.rpartition(".")[0]: file for file in files if file.startswith(FOLDER)}
    wanted = [
        records[0]
        for stem, records in sorted(by_doi.items())
        if stem not in stored and _is_thin(records) and any(record.place.file in chosen for record in records)
    ]
    fetched, failures = [], 0
    for done, record in enumerate(wanted):
        client.progress("Completing works from their DOIs", done, len(wanted))
        try:
            fetched.append(fetching.one_work(Identifier("doi", record.doi), FOLDER.rstrip("/"), client, config))
            failures = 0
        except Failure as failure:
            report(fetching.failed("warning", record.place, f"{record.doi} was not completed", failure))
            failures = failures + 1 if failure.passing else 0
            if failures == _PATIENCE:
                report(problems.error("fetch", None, "the DOI resolver keeps failing; sync again to complete the rest"))
                break
    return [file for stem, file in stored.items() if stem not in by_doi], fetched


def _stem(record: Record) -> str:
    return fetching.stem_of(Identifier("doi", record.doi), FOLDER.rstrip("/"))


def _is_thin(records: Sequence[Record]) -> bool:
    """Whether all these records of one DOI together fall short of a citation."""
    if any(record.hidden for record in records):
        return False
    return not (
        any((record.authors or record.editors) and not record.more_authors for record in records)
        and any(record.title for record in records)
        and any(record.issued for record in records)
        and any(record.venue or record.publisher for record in records)
        and any(record.pages or record.volume or record.publisher for record in records)
    )

"""Save single works' records in the records folder."""

from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from bibsite import merge, problems
from bibsite.build import Progress
from bibsite.commands import fetching
from bibsite.config import Config
from bibsite.harvest import lookup
from bibsite.harvest.client import Client, Failure
from bibsite.model import Record, Work
from bibsite.problems import Report

FOLDER = "added"
_UNKNOWN = "this is no DOI, arXiv number, PMID or Handle, nor a Zenodo, Invenio or dblp record, nor a file"


class Added(NamedTuple):
    written: str
    file: str
    fresh: bool  # False when an earlier `add` saved it
    work: Work | None  # None when the owner hides it


def add(wanted: Sequence[str], config: Config, progress: Progress, report: Report) -> list[Added]:
    """One that fails does not stop the others. A file that is there already stays, since it may have been edited."""
    records: list[Record] = list(fetching.library(config).records)
    saved = {record.place.file.rpartition(".")[0]: record.place.file for record in records}
    done: list[tuple[str, str, bool]] = []
    with closing(Client(config.services, progress)) as client:
        for number, written in enumerate(wanted):
            progress(written, number, len(wanted))
            try:
                target = lookup.target(written)
                if not target:
                    raise Failure(_UNKNOWN)
                stem = fetching.stem_of(target, FOLDER)
                if fresh := stem not in saved:
                    fetched = fetching.one_work(target, FOLDER, client, config)
                    fetching.save({fetched.file: fetched.data}, config)
                    saved[stem] = fetched.file
                    records += fetched.records
                    for remark in fetched.remarks:
                        report(problems.warning("fetch", None, f"{written}: {remark}"))
                done.append((written, saved[stem], fresh))
            except Failure as failure:
                report(fetching.failed("error", None, f"{written} was not added", failure))
    works = merge.into_works(sorted(records, key=lambda record: record.place), lambda problem: None)
    by_file = {source.place.file: work for work in works for source in work.sources}
    return [Added(written, file, fresh, by_file.get(file)) for written, file, fresh in done]

"""The text of attached PDFs, through the cache and the pool."""

import hashlib
from pathlib import Path

from bibsite import problems
from bibsite.build import cache, workers
from bibsite.build.outcome import Options
from bibsite.config import Config
from bibsite.model import Library
from bibsite.problems import Report
from bibsite.readers import pdf_text


def texts(library: Library, config: Config, options: Options, pool: workers.Pool, report: Report) -> dict[str, str]:
    """The words of each record's PDF, by its path in the records folder. The cache knows a file by its bytes."""
    records = config.path(config.records)
    folder = records.parent if records.is_file() else records
    places = {
        link.file: record.place
        for record in library.records
        for link in record.links
        if link.kind == "pdf" and link.file
    }
    digests = {file: _digest(folder / file) for file in places}
    cache_file = cache.file_for(config, "pdfs", records) if options.cache else None
    known = cache.load(cache_file, dict[bytes, str]) or {}
    new = {digest: folder / file for file, digest in digests.items() if digest not in known}
    for done, (digest, words) in enumerate(zip(new, pool.map(pdf_text.words, new.values()), strict=True), 1):
        known[digest] = words
        options.progress("Reading PDFs", done, len(new))
    if new:
        cache.store(cache_file, {digest: known[digest] for digest in digests.values()})
    for file, place in places.items():
        if not known[digests[file]]:
            message = f"{file!r} is a scan, encrypted or damaged, so its text is not searched; attach a copy with text"
            report(problems.doubt("pdf-without-text", place, message))
    return {file: known[digest] for file, digest in digests.items()}


def _digest(path: Path) -> bytes:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()

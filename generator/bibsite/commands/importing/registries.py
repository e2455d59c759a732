"""`--look-up`: the registry's record for an identifier, and Crossref's search for a reference that has none."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from rapidfuzz import fuzz

from bibsite import identifiers, problems, readers
from bibsite.commands.importing.plan import File, Job
from bibsite.identifiers import Identifier
from bibsite.model import Record
from bibsite.problems import Report
from bibsite.text.fold import words

if TYPE_CHECKING:
    from bibsite.harvest.client import Client

_FOLDER = "added"  # as `bibsite add` has it, so that neither fetches what the other has
_PATIENCE = 3  # failures in a row, after which the services count as down
_SAME_TITLE = 96  # percent, which allows for a slip


class Registered(NamedTuple):
    file: File
    record: Record


class Registries:
    """Without `--look-up` it finds nothing, and loads nothing."""

    def __init__(self, job: Job, report: Report) -> None:
        self._job, self._report = job, report
        self._client: Client | None = None
        self._failures = 0

    def close(self) -> None:
        if self._client:
            self._client.close()

    def of_reference(self, text: str, typed: Record | None) -> Registered | None:
        """A mistyped DOI leads to another work, so its record too must be borne out by the text."""
        if typed is None:
            return None
        own = next((own for scheme in ("doi", "arxiv") for own in typed.identifiers if own.scheme == scheme), None)
        if own is None:
            return self._asking(f'"{text[:60]}"', lambda client: self._search(text, typed, client))
        registered = self.of_identifier(own)
        if registered and not _is_mentioned(registered.record, text):
            message = (
                f'{own.value} is "{registered.record.title.plain}", and not "{text[:60]}"; correct it in the record'
            )
            self._report(problems.warning("fetch", None, message))
            return None
        return registered

    def of_identifier(self, wanted: Identifier) -> Registered | None:
        return self._asking(wanted.value, lambda client: self._fetch(wanted, client))

    def _search(self, text: str, typed: Record, client: "Client") -> Registered | None:
        from bibsite.harvest import searching

        answer = readers.read_bytes("hits.json", searching.crossref(text, client))
        hits = [hit for hit in answer if isinstance(hit, Record) and _agrees(hit, typed, text)]
        if len(hits) > 1:  # a paper and its preprint, or a talk that was given twice
            hits = [hit for hit in hits if hit.type == typed.type]
        wanted = identifiers.parse("doi", hits[0].doi) if len(hits) == 1 else None
        return self._fetch(wanted, client) if wanted else None

    def _fetch(self, wanted: Identifier, client: "Client") -> Registered:
        from bibsite.commands import fetching

        config = self._job.config
        for saved in sorted(config.path(config.records).glob(f"{fetching.stem_of(wanted, _FOLDER)}.*")):
            for record in readers.read_bytes(saved.name, saved.read_bytes()):
                if isinstance(record, Record):
                    return Registered(File(f"{_FOLDER}/{saved.name}", saved), record)
        fetched = fetching.one_work(wanted, _FOLDER, client, config)
        for remark in fetched.remarks:
            self._report(problems.warning("fetch", None, f"{wanted.value}: {remark}"))
        return Registered(File(fetched.file, fetched.data), fetched.records[0])

    def _asking(self, subject: str, ask: Callable[["Client"], Registered | None]) -> Registered | None:
        if not self._job.look_up or self._failures >= _PATIENCE:
            return None
        from bibsite.commands import fetching
        from bibsite.harvest.client import Client, Failure

        self._client = self._client or Client(self._job.config.services, self._job.progress)
        try:
            registered = ask(self._client)
        except Failure as failure:
            self._report(fetching.failed("warning", None, f"{subject} was not looked up", failure))
            self._failures = 0 if failure.status in (400, 404, 406, 410) else self._failures + 1
            if self._failures == _PATIENCE:
                self._report(problems.error("fetch", None, "the rest was not looked up; import again later"))
            return None
        self._failures = 0
        return registered


def _agrees(hit: Record, typed: Record, text: str) -> bool:
    """In title, year and an author. Where the division is unsure, the title need only stand in the text."""
    title, flat = _flat(hit.title.plain), f" {_flat(text)} "
    guess = _flat(typed.title.plain)
    is_whole = (
        bool(typed.as_typed) and f" {title} " in flat and len(title.split()) > 3 and len(title) > 0.5 * len(guess)
    )
    numbers = [[word for word in one.split() if word.isdigit() or not word.strip("ivx")] for one in (title, guess)]
    same_title = is_whole or (fuzz.ratio(title, guess) >= _SAME_TITLE and numbers[0] == numbers[1])
    # The text without its title, where "Reed" is no author.
    byline = flat.replace(f" {title} ", " ")
    same_author = any(f" {_flat(credit.name.family)} " in byline for credit in hit.authors or hit.editors)
    return bool(title) and same_title and same_author and hit.year is not None and hit.year == typed.year


def _is_mentioned(record: Record, text: str) -> bool:
    """By its title, or by its first author where the style gives no titles. A bare DOI has nothing to contradict."""
    flat = _flat(" ".join(word for word in text.split() if "10." not in word))
    first = next((_flat(credit.name.family) for credit in record.authors or record.editors), "")
    has_title = fuzz.partial_ratio(_flat(record.title.plain), flat) >= 80
    return has_title or f" {first} " in f" {flat} " or len(flat.split()) < 3


def _flat(text: str) -> str:
    return " ".join(words(text))

"""OpenAlex: the works of an author or an institution, and what it knows of given DOIs."""

import json
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import quote

from msgspec import Struct, ValidationError, convert

from bibsite.config.sync import SyncSource
from bibsite.harvest import paging
from bibsite.harvest.client import Client, Failure
from bibsite.harvest.paging import Download

_FIELDS = {"A": "author.id", "I": "institutions.lineage"}
_LISTED_AUTHORS = 100  # where lists cut a work's authors off, without saying so
_MOST_FURTHER_AUTHORS = 300_000  # in one source, which keeps its file within what GitHub accepts
_BATCH = 50  # DOIs; a filter takes 100
_BATCH_BYTES = 3_000  # an address may have about 4,000


class _Access(Struct, frozen=True):
    oa_url: str | None = None


class _Location(Struct, frozen=True):
    pdf_url: str | None = None


class Facts(Struct, frozen=True):
    """The fields that a look-up selects, under OpenAlex's names."""

    id: str
    doi: str | None
    cited_by_count: int
    type: str | None = None
    is_retracted: bool | None = None
    open_access: _Access | None = None
    best_oa_location: _Location | None = None
    referenced_works: tuple[str, ...] | None = None

    @property
    def free_copy(self) -> str:
        return (self.best_oa_location or _Location()).pdf_url or (self.open_access or _Access()).oa_url or ""


def works(source: SyncSource, client: Client) -> Download:
    field = "author.orcid" if source.person else _FIELDS[source.value[0]]
    listed = _listed({"filter": f"authorships.{field}:{source.value}"}, client)
    long = [work for work in listed if len(work.get("authorships") or ()) >= _LISTED_AUTHORS]
    room = _MOST_FURTHER_AUTHORS // max(len(long), 1)
    for done, work in enumerate(long):
        client.progress("", done, len(long))
        work |= _all_authors(work["id"], source.value, room, client)
    return paging.json_list(listed)


def _all_authors(work: str, owner: str, room: int, client: Client) -> dict[str, Any]:
    """The fields that give a work its whole list of authors. If that has no room, the source's own people stay."""
    authorships = _ask(f"works/{quote(work.rpartition('/')[2])}", {"select": "id,authorships"}, client)["authorships"]
    head, further = authorships[:_LISTED_AUTHORS], authorships[_LISTED_AUTHORS:]
    if truncated := len(further) > room:
        further = [authorship for authorship in further if f'/{owner}"' in json.dumps(authorship)]
    named = [{key: authorship.get(key) for key in ("author", "raw_author_name")} for authorship in further]
    return {"authorships": head + named, "is_authors_truncated": truncated}


def batches(dois: Sequence[str]) -> Iterator[list[str]]:
    """As many DOIs at a time as one request takes. One that holds a filter's own signs goes alone."""
    batch: list[str] = []
    for doi in dois:
        if not _fits_a_filter(doi):
            yield [doi]
            continue
        if batch and (len(batch) == _BATCH or len(quote("|".join((*batch, doi)), safe="")) > _BATCH_BYTES):
            yield batch
            batch = []
        batch.append(doi)
    if batch:
        yield batch


def facts(batch: list[str], client: Client) -> list[Facts]:
    """An unknown DOI has no answer, and another may have two."""
    select = {"select": ",".join(Facts.__struct_fields__)}
    try:
        answers = _together(batch, select, client) if _fits_a_filter(batch[0]) else _single(batch[0], select, client)
        return convert(answers, list[Facts])
    except (LookupError, TypeError, ValidationError) as fault:
        raise Failure("the answer is not what OpenAlex documents; check `services.openalex`") from fault


def _fits_a_filter(doi: str) -> bool:
    return not any(sign in doi for sign in ",|+!*")


def _together(dois: list[str], query: dict[str, str], client: Client) -> list[Any]:
    try:
        # By default, lists leave out most data sets and repositories' records.
        return _listed({"filter": "doi:" + "|".join(dois), "corpus": "all", **query}, client)
    except Failure as failure:
        if failure.status != 400:
            raise
        # One DOI that the filter rejects would otherwise end every week's look-up at this batch.
        return [answer for doi in dois for answer in _single(doi, query, client)]


def _single(doi: str, query: dict[str, str], client: Client) -> list[Any]:
    try:
        return [_ask(f"works/doi:{quote(doi, safe='')}", query, client)]
    except Failure as failure:
        if failure.status == 404:
            return []
        raise


def _listed(query: dict[str, str], client: Client) -> list[Any]:
    def pages() -> Iterator[tuple[list[Any], int]]:
        cursor = "*"
        while cursor:
            page = _ask("works", query | {"per_page": "100", "cursor": cursor}, client)
            yield page["results"], page["meta"]["count"]
            cursor = page["meta"]["next_cursor"]

    return paging.collect(pages(), lambda work: work["id"], client)


def _ask(path: str, query: dict[str, str], client: Client) -> Any:
    headers = client.bearer("OPENALEX_API_KEY")
    try:
        return client.get(f"{client.services.openalex}/{path}", query, headers=headers, pause=0.1).json()
    except Failure as failure:
        if failure.status != 429 or headers:
            raise
        advice = "without a key, all who use your IP address share one daily allowance, so set OPENALEX_API_KEY"
        raise Failure(f"{failure}; {advice}", 429) from failure

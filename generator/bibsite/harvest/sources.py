"""All the records of one source. A list that is shorter than the service says it is counts as cut off."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote

from lxml import etree

from bibsite import limits
from bibsite.config.sync import SyncSource
from bibsite.harvest.client import Client, Failure

T = TypeVar("T")

_ATOM = "{http://www.w3.org/2005/Atom}"
_OAI = "{http://www.openarchives.org/OAI/2.0/}"
_ORCID_JSON = {"Accept": "application/vnd.orcid+json"}
_SEARCH_WINDOW = 10_000  # where numbered pages end at OpenAlex and Zenodo


class Download(NamedTuple):
    data: bytes
    counted: bool = False  # it is known to be whole, so an unreadable record in it is the source's own flaw


def fetch(source: SyncSource, client: Client) -> Download:
    try:
        return _FETCHERS[source.kind](source, client)
    except (LookupError, TypeError, ValueError, AttributeError) as fault:
        raise Failure("the answer is not what the service documents; check its address in the settings") from fault


def orcid_name(orcid: str, client: Client) -> str:
    """The name under which somebody publishes; empty when it is not public."""
    person = client.get(f"{client.services.orcid}/{orcid}/person", headers=_ORCID_JSON, pause=0.1).json()
    try:
        credit, given, family = (
            ((person["name"] or {}).get(part) or {}).get("value") or ""
            for part in ("credit-name", "given-names", "family-name")
        )
    except (LookupError, TypeError, AttributeError):
        return ""
    return " ".join(str(credit or f"{given} {family}").split())


def _orcid(source: SyncSource, client: Client) -> Download:
    # Summaries name no authors. Every version in a group is kept: each may know something that the others do not.
    url = f"{client.services.orcid}/{source.value}/works"
    groups = client.get(url, headers=_ORCID_JSON, pause=0.1).json()["group"]
    codes = sorted({int(summary["put-code"]) for group in groups for summary in group["work-summary"]})

    def pages() -> Iterator[tuple[list[Any], int]]:
        for start in range(0, len(codes), 50):
            wanted = ",".join(map(str, codes[start : start + 50]))
            bulk = client.get(f"{url}/{wanted}", headers=_ORCID_JSON, pause=0.1).json()["bulk"]
            yield [item["work"] for item in bulk if item.get("work")], len(codes)

    works = _collect(pages(), lambda work: work["put-code"], client)
    if (nameless := list(filter(_names_nobody, works))) and (name := orcid_name(source.value, client)):
        for work in nameless:
            work["contributors"] = {"contributor": _owner_and_others(name, source.value, work.get("type"))}
    return _json_list(works)


def _names_nobody(work: dict[str, Any]) -> bool:
    contributors = (work.get("contributors") or {}).get("contributor") or ()
    citation = (work.get("citation") or {}).get("citation-value") or ""
    return not (
        any((contributor.get("credit-name") or {}).get("value") for contributor in contributors)
        or re.search(r"(?i)\b(author|editor)\s*=", citation)
        or work.get("type") == "supervised-student-publication"
    )


def _owner_and_others(name: str, orcid: str, kind: str | None) -> list[dict[str, Any]]:
    """A work in somebody's record is theirs. Only of a thesis is it known that it is theirs alone."""
    owner = {"credit-name": {"value": name}, "contributor-orcid": {"path": orcid}}
    if kind == "edited-book":
        return [owner | {"contributor-attributes": {"contributor-role": "editor"}}]
    return [owner] if kind == "dissertation-thesis" else [owner, {"credit-name": {"value": "et al."}}]


def _dblp(source: SyncSource, client: Client) -> Download:
    return Download(client.get(f"{client.services.dblp}/pid/{source.value}.bib", pause=2).data())


def _openalex(source: SyncSource, client: Client) -> Download:
    field = "authorships.author.id" if source.value.startswith("A") else "authorships.institutions.lineage"
    key = client.key("OPENALEX_API_KEY")

    def pages() -> Iterator[tuple[list[Any], int]]:
        cursor = "*"
        for number in count(1):
            # Cursors are reported to need a key. Numbered pages need none, but end sooner.
            paging = {"cursor": cursor, "api_key": key} if key else {"page": str(number)}
            query = {"filter": f"{field}:{source.value}", "per_page": "100", **paging}
            page = client.get(f"{client.services.openalex}/works", query, pause=0.1).json()
            if not key and page["meta"]["count"] > _SEARCH_WINDOW:
                raise Failure("OpenAlex gives over 10,000 works only with a key; set OPENALEX_API_KEY")
            yield page["results"], page["meta"]["count"]
            if key and not (cursor := page["meta"]["next_cursor"]):
                return

    return _json_list(_collect(pages(), lambda work: work["id"], client))


def _arxiv(source: SyncSource, client: Client) -> Download:
    def pages() -> Iterator[tuple[list[etree._Element], int]]:
        start = 0
        while True:
            query = {"search_query": source.value, "sortBy": "submittedDate", "sortOrder": "ascending"}
            entries, total = arxiv_entries({**query, "start": str(start), "max_results": "500"}, client)
            if total > 30_000:
                raise Failure(f"the query finds {total:,} papers, and arXiv gives at most 30,000; narrow it")
            yield entries, total
            start += len(entries)

    return arxiv_feed(_collect(pages(), lambda entry: entry.findtext(_ATOM + "id"), client))


def arxiv_entries(query: dict[str, str], client: Client) -> tuple[list[etree._Element], int]:
    feed = client.get(f"{client.services.arxiv}/query", query, pause=3).xml()
    entries = feed.findall(_ATOM + "entry")
    if entries and "/api/errors" in entries[0].findtext(_ATOM + "id", ""):
        raise Failure(f"arXiv says: {entries[0].findtext(_ATOM + 'summary', '').strip()[:200]}")
    total = feed.findtext("{*}totalResults", "").strip()
    if not total.isdecimal():
        raise Failure("the answer is no arXiv feed; check `services.arxiv`")
    return entries, int(total)


def arxiv_feed(entries: list[etree._Element]) -> Download:
    return _xml_list(f'<feed xmlns="{_ATOM[1:-1]}">', entries, "</feed>")


def _zenodo(source: SyncSource, client: Client) -> Download:
    headers = _bearer(client.key("ZENODO_TOKEN"))

    def pages() -> Iterator[tuple[list[Any], int]]:
        # With the newest versions alone, each release would take the page of the one before off the site.
        query = {"communities": source.value, "all_versions": "true", "sort": "mostrecent"}
        for number in count(1):
            paging = {"size": "100" if headers else "25", "page": str(number)}
            answer = client.get(f"{client.services.zenodo}/api/records", query | paging, headers=headers, pause=2)
            hits = answer.json()["hits"]
            if hits["total"] > _SEARCH_WINDOW:
                raise Failure("Zenodo's search gives at most 10,000 records; check the name, or use an `oai` source")
            yield hits["hits"], hits["total"]

    return _json_list(_collect(pages(), lambda record: record["id"], client))


def _zotero(source: SyncSource, client: Client) -> Download:
    headers = {"Zotero-API-Version": "3", **_bearer(client.key("ZOTERO_API_KEY"))}
    collection = f"/collections/{source.collection}" if source.collection else ""

    def listed(path: str, order: dict[str, str]) -> list[Any]:
        def pages() -> Iterator[tuple[list[Any], int]]:
            for start in count(0, 100):
                query = {"format": "json", **order, "limit": "100", "start": str(start)}
                url = f"{client.services.zotero}/groups/{source.value}{path}"
                answer = client.get(url, query, headers=headers, pause=0.2)
                yield answer.json(), int(answer.headers["Total-Results"])

        return _collect(pages(), lambda item: item["key"], client)

    items = listed(f"{collection}/items/top", {"sort": "dateAdded", "direction": "asc"})
    if any(item["data"].get("collections") for item in items):  # which an item names by key alone
        items += listed("/collections", {})
    return _json_list(items)


def _oai(source: SyncSource, client: Client) -> Download:
    # The whole set every time: few repositories can be trusted to say what they deleted.
    try:
        return oai_list(_oai_records(source, client))
    except Failure as failure:
        if failure.status != 422:
            raise
    return oai_list(_oai_records(source, client))  # the token expired


def _oai_records(source: SyncSource, client: Client) -> list[etree._Element]:
    query = {"metadataPrefix": source.format or "oai_dc"} | ({"set": source.set} if source.set else {})
    records: dict[str, etree._Element] = {}
    tokens: set[str] = set()
    total = size = 0
    while True:
        listing = oai_ask(source.value, "ListRecords", query, client)
        for record in listing.iterfind(_OAI + "record"):
            records[record.findtext(f"{_OAI}header/{_OAI}identifier", "")] = record
        size = _check_size(size + len(etree.tostring(listing)))
        resumption = listing.find(_OAI + "resumptionToken")
        token = (resumption.text or "").strip() if resumption is not None else ""
        if resumption is not None and (stated := resumption.get("completeListSize", "")).isdecimal():
            total = int(stated)
        client.progress("", len(records), total)
        if not token:
            break
        if token in tokens:
            raise Failure("the repository sends the same page again and again; tell its keepers")
        tokens.add(token)
        query = {"resumptionToken": token}
    if len(records) < total * 0.9:  # the protocol lets the size be an estimate
        raise Failure(_short(len(records), total))
    return list(records.values())


def oai_ask(url: str, verb: str, query: dict[str, str], client: Client) -> etree._Element:
    pause = 3 if "arxiv.org" in url else 2
    root = client.get(url, {"verb": verb, **query}, pause=pause).xml()
    if (error := root.find(_OAI + "error")) is not None:
        code = error.get("code", "")
        if code == "noRecordsMatch" and "resumptionToken" not in query:
            return error
        # Zenodo says `badResumptionToken` with this status.
        status = 422 if code == "badResumptionToken" else 0
        raise Failure(f"the repository says {code[:40]}: {(error.text or '').strip()[:200]}", status)
    if (found := root.find(_OAI + verb)) is None:
        raise Failure("the answer is not OAI-PMH; check the address")
    return found


def oai_list(records: list[etree._Element]) -> Download:
    present = [record for record in records if record.find(_OAI + "metadata") is not None]
    return _xml_list(f'<OAI-PMH xmlns="{_OAI[1:-1]}"><ListRecords>', present, "</ListRecords></OAI-PMH>")


def _url(source: SyncSource, client: Client) -> Download:
    def key(variable: re.Match[str]) -> str:
        if not (value := client.key(variable[1])):
            raise Failure(f"its address needs {variable[1]}, which is not set in the environment")
        return quote(value, safe="")

    # Only bibsite's own variables: the settings of a cloned repository must not be able to send off any other.
    return Download(client.get(re.sub(r"\$\{(BIBSITE_\w+)\}", key, source.value)).data())


def _collect(pages: Iterable[tuple[list[T], int]], identify: Callable[[T], object], client: Client) -> list[T]:
    """Walk pages of (items, total) until all have come. Lists shift during a walk, so an item may come twice."""
    found: dict[object, T] = {}
    total = size = 0
    for items, stated in pages:
        known, total = len(found), max(total, stated)
        found |= {identify(item): item for item in items}
        size = _check_size(size + sum(len(_serialised(item)) for item in items))
        client.progress("", len(found), total)
        if len(found) in (known, total):
            break
    if len(found) < total:
        raise Failure(_short(len(found), total))
    return list(found.values())


def _short(found: int, total: int) -> str:
    return f"only {found:,} of {total:,} records came; try again later"


def _check_size(size: int) -> int:
    if size > limits.FILE_BYTES:
        raise Failure("its records are over the limit of 256 MB for one file; split it into smaller sources")
    return size


def _bearer(key: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {key}"} if key else {}


def _serialised(item: object) -> str:
    if isinstance(item, etree._Element):
        return etree.tostring(item, encoding="unicode", with_tail=False)
    return json.dumps(item)


def _json_list(items: list[Any]) -> Download:
    return Download(json.dumps(items).encode(), counted=True)


def _xml_list(head: str, items: list[etree._Element], tail: str) -> Download:
    return Download("\n".join((head, *map(_serialised, items), tail)).encode() if items else b"", counted=True)


_FETCHERS: dict[str, Callable[[SyncSource, Client], Download]] = {
    "orcid": _orcid,
    "dblp": _dblp,
    "openalex": _openalex,
    "arxiv": _arxiv,
    "zenodo": _zenodo,
    "zotero": _zotero,
    "oai": _oai,
    "url": _url,
}

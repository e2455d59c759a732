"""All the records of one source."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import Any
from urllib.parse import quote

from lxml import etree

from bibsite.config.sync import SyncSource
from bibsite.harvest import openalex, paging, queries, reasons
from bibsite.harvest.client import ATTEMPTS, Barred, Client, Failure, parse_xml
from bibsite.harvest.paging import Download

_ATOM = "{http://www.w3.org/2005/Atom}"
_OAI = "{http://www.openarchives.org/OAI/2.0/}"
_ORCID_JSON = {"Accept": "application/vnd.orcid+json"}
_SEARCH_WINDOW = 10_000  # where pages end at arXiv and Zenodo
_OAI_ADVICE = {
    "badArgument": "check `format` and `set`; the repository lists its formats at ?verb=ListMetadataFormats",
    "badResumptionToken": "try again later",
    "cannotDisseminateFormat": "choose a `format` from those that it lists at ?verb=ListMetadataFormats",
    "noSetHierarchy": "remove `set`",
}


class _TokenExpired(Failure):
    pass


def fetch(source: SyncSource, client: Client, tags: Sequence[str] = ()) -> Download:
    """`tags` are those of the Zotero notes and linked addresses to fetch too."""
    try:
        if source.kind == "zotero":
            return _zotero(source, client, tags)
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
    try:
        groups = client.get(url, headers=_ORCID_JSON, pause=0.1).json()["group"]
    except Failure as failure:
        if failure.status != 409:
            raise
        stated = reasons.stated(failure.body) or "this iD is deactivated, locked or unclaimed"
        raise Barred(f"ORCID says: {stated}; ask its owner, or take the iD out of the profile or settings") from failure
    codes = sorted({int(summary["put-code"]) for group in groups for summary in group["work-summary"]})

    def pages() -> Iterator[tuple[list[Any], int]]:
        for start in range(0, len(codes), 50):
            wanted = ",".join(map(str, codes[start : start + 50]))
            bulk = client.get(f"{url}/{wanted}", headers=_ORCID_JSON, pause=0.1).json()["bulk"]
            yield [item["work"] for item in bulk if item.get("work")], len(codes)

    works = paging.collect(pages(), lambda work: work["put-code"], client)
    if (nameless := list(filter(_names_nobody, works))) and (name := orcid_name(source.value, client)):
        for work in nameless:
            work["contributors"] = {"contributor": _owner_and_others(name, source.value, work.get("type"))}
    return paging.json_list(works)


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
    url = f"{client.services.dblp}/pid/{source.value}.bib"
    try:
        return Download(client.get(url, pause=2).data())
    except Failure as failure:
        if not (failure.is_web_page and failure.status in (0, 403, 429)):
            raise
        advice = f"open {url} in a browser, and save it among your records"
        raise Barred(f"dblp sent a web page, as it does to check for bots; {advice}") from failure


def _arxiv(source: SyncSource, client: Client) -> Download:
    def pages() -> Iterator[tuple[list[etree._Element], int]]:
        start = 0
        while True:
            query = {"search_query": source.value, "sortBy": "submittedDate", "sortOrder": "ascending"}
            for _ in range(ATTEMPTS):  # now and then a page is empty for no reason
                entries, total = arxiv_entries({**query, "start": str(start), "max_results": "500"}, client)
                if entries:
                    break
            if total > _SEARCH_WINDOW:
                raise Failure(f"the query finds {total:,} papers, and arXiv gives at most 10,000; narrow it")
            yield entries, total
            start += len(entries)

    return arxiv_feed(paging.collect(pages(), lambda entry: entry.findtext(_ATOM + "id"), client))


def arxiv_entries(query: dict[str, str], client: Client) -> tuple[list[etree._Element], int]:
    feed = client.get(f"{client.services.arxiv}/query", query, pause=3, sporadic=(406,)).xml()
    entries = feed.findall(_ATOM + "entry")
    if entries and "/api/errors" in entries[0].findtext(_ATOM + "id", ""):
        raise Failure(f"arXiv says: {reasons.one_line(entries[0].findtext(_ATOM + 'summary', ''))}; check the query")
    total = feed.findtext("{*}totalResults", "").strip()
    if not total.isdecimal():
        raise Failure("the answer is no arXiv feed; check `services.arxiv`")
    return entries, int(total)


def arxiv_feed(entries: list[etree._Element]) -> Download:
    return paging.xml_list(f'<feed xmlns="{_ATOM[1:-1]}">', entries, "</feed>")


def _zenodo(source: SyncSource, client: Client) -> Download:
    headers = client.bearer("ZENODO_TOKEN")

    def pages() -> Iterator[tuple[list[Any], int]]:
        # With the newest versions alone, each release would take the page of the one before off the site.
        query = {"communities": source.value, "all_versions": "true", "sort": "mostrecent"}
        for number in count(1):
            page = {"size": "100" if headers else "25", "page": str(number)}
            answer = client.get(f"{client.services.zenodo}/api/records", query | page, headers=headers, pause=2)
            hits = answer.json()["hits"]
            if hits["total"] > _SEARCH_WINDOW:
                raise Failure("Zenodo's search gives at most 10,000 records; check the name, or use an `oai` source")
            yield hits["hits"], hits["total"]

    return paging.json_list(paging.collect(pages(), lambda record: record["id"], client))


def _zotero(source: SyncSource, client: Client, tags: Sequence[str]) -> Download:
    headers = {"Zotero-API-Version": "3", **client.bearer("ZOTERO_API_KEY")}

    def listed(path: str, order: dict[str, str]) -> list[Any]:
        def pages() -> Iterator[tuple[list[Any], int]]:
            for start in count(0, 100):
                query = {"format": "json", **order, "limit": "100", "start": str(start)}
                url = f"{client.services.zotero}/groups/{source.value}{path}"
                answer = client.get(url, query, headers=headers, pause=0.2)
                yield answer.json(), int(answer.headers["Total-Results"])

        return paging.collect(pages(), lambda item: item["key"], client)

    def children(items: list[Any]) -> list[Any]:
        parents = {item["key"] for item in items}
        # A leading hyphen would ask for those without the tag.
        queries = ({**order, "itemType": "note || attachment", "tag": re.sub("^-", r"\\-", tag)} for tag in tags)
        tagged = {child["key"]: child for query in queries for child in listed("/items", query)}
        return [child for child in tagged.values() if child["data"].get("parentItem") in parents]

    order = {"sort": "dateAdded", "direction": "asc"}
    if not source.collection:
        items = listed("/items/top", order)
        filed = any(item["data"].get("collections") for item in items)  # which an item names by key alone
        return paging.json_list(items + children(items) + _outside_the_bin(listed("/collections", {}) if filed else []))
    collections = _outside_the_bin(listed("/collections", {}))
    if all(collection["key"] != source.collection for collection in collections):
        raise Failure("the group has no such collection, or it is in the bin; check `collection`")
    # A collection's items leave out those of its subcollections.
    keys = [source.collection, *(collection["key"] for collection in _below(source.collection, collections))]
    by_key = {item["key"]: item for key in keys for item in listed(f"/collections/{key}/items/top", order)}
    return paging.json_list([*by_key.values(), *children([*by_key.values()]), *collections])


def _outside_the_bin(collections: list[Any]) -> list[Any]:
    """Those in the bin are listed like the others, and what lies below them need not be marked."""
    return _below(False, [collection for collection in collections if not collection["data"].get("deleted")])


def _below(top: str | bool, collections: list[Any]) -> list[Any]:
    """The subcollections at any depth. Zotero calls the top of a library `false`."""
    children: dict[str | bool, list[Any]] = {}
    for collection in collections:
        children.setdefault(collection["data"].get("parentCollection") or False, []).append(collection)
    below = children.pop(top, [])
    for collection in below:  # which grows meanwhile
        below.extend(children.pop(collection["key"], ()))
    return below


def _oai(source: SyncSource, client: Client) -> Download:
    # The whole set every time: few repositories can be trusted to say what they deleted.
    with suppress(_TokenExpired):
        return oai_list(_oai_records(source, client))
    return oai_list(_oai_records(source, client))


def _oai_records(source: SyncSource, client: Client) -> list[etree._Element]:
    query = {"metadataPrefix": source.format or "oai_dc"} | ({"set": source.set} if source.set else {})
    records: dict[str, etree._Element] = {}
    tokens: set[str] = set()
    total = size = 0
    while True:
        listing = oai_ask(source.value, "ListRecords", query, client)
        for record in listing.iterfind(_OAI + "record"):
            records[record.findtext(f"{_OAI}header/{_OAI}identifier", "")] = record
        size = paging.check_size(size + len(etree.tostring(listing)))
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
        raise paging.cut_off(len(records), total)
    return list(records.values())


def oai_ask(url: str, verb: str, query: dict[str, str], client: Client) -> etree._Element:
    root = _oai_answer(url, {"verb": verb, **query}, client)
    if (error := root.find(_OAI + "error")) is not None:
        code = error.get("code", "")
        if code == "noRecordsMatch" and "resumptionToken" not in query:
            return error
        stated = reasons.one_line(f"{code}: {error.text}" if error.text else code)
        message = f"the repository says {stated}; {_OAI_ADVICE.get(code, 'check the settings')}"
        raise _TokenExpired(message) if code == "badResumptionToken" else Failure(message)
    if (answer := root.find(_OAI + verb)) is None:
        raise Failure("the answer is not OAI-PMH; check the address")
    return answer


def _oai_answer(url: str, query: dict[str, str], client: Client) -> etree._Element:
    """Most repositories send their errors with the status 200, but Zenodo and InvenioRDM with 422."""
    try:
        return client.get(url, query, pause=3 if "arxiv.org" in url else 2).xml()
    except Failure as failure:
        with suppress(etree.XMLSyntaxError):
            if (root := parse_xml(failure.body)).find(_OAI + "error") is not None:
                return root
        if failure.status == 422 and "resumptionToken" in query:
            raise _TokenExpired(str(failure)) from failure
        raise


def oai_list(records: list[etree._Element]) -> Download:
    present = [record for record in records if record.find(_OAI + "metadata") is not None]
    return paging.xml_list(f'<OAI-PMH xmlns="{_OAI[1:-1]}"><ListRecords>', present, "</ListRecords></OAI-PMH>")


def _url(source: SyncSource, client: Client) -> Download:
    def key(variable: re.Match[str]) -> str:
        if not (value := client.key(variable[1])):
            raise Failure(f"its address needs {variable[1]}, which is not set in the environment")
        return quote(value, safe="")

    # Only bibsite's own variables: the settings of a cloned repository must not be able to send off any other.
    return Download(client.get(re.sub(r"\$\{(BIBSITE_\w+)\}", key, source.value)).data())


_FETCHERS: dict[str, Callable[[SyncSource, Client], Download]] = {
    "orcid": _orcid,
    "dblp": _dblp,
    "openalex": openalex.works,
    "arxiv": _arxiv,
    "pubmed": queries.pubmed,
    "inspire": queries.inspire,
    "hal": queries.hal,
    "zenodo": _zenodo,
    "oai": _oai,
    "url": _url,
}

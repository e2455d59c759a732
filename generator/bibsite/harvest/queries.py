"""The indexes of a field or a country: PubMed, INSPIRE and HAL. Each takes a query, or a person's ORCID iD."""

import re
from collections.abc import Iterator
from math import ceil
from typing import Any

from lxml import etree

from bibsite.config.sync import SyncSource
from bibsite.harvest import paging, reasons
from bibsite.harvest.client import Answer, Client, Failure
from bibsite.harvest.paging import Download

_PUBMED_MOST = 9_999
_PUBMED_PAGE = 200
_INSPIRE_MOST = 10_000
_INSPIRE_PAGE = 500
_INSPIRE_AUTHOR = re.compile(r"[^\W\d][\w'-]*(?:\.[\w'-]+)*\.\d+")  # A.Example.1
_INSPIRE_ENTRY = re.compile(r"(?m)^(?=@\w+\{|% Bibtex generation failed)")
_HAL_PAGE = 500
# What a bare value stands for: a laboratory's number, a collection's code, or a person's idHAL.
_HAL_FIELDS = {r"\d+": "structId_i", r"[A-Z\d_-]+": "collCode_s", r"[a-z\d._-]+": "authIdHal_s"}


def pubmed(source: SyncSource, client: Client) -> Download:
    term = f"orcid {source.value}[auid]" if source.person else source.value
    search = _ask_pubmed("esearch", {"term": term, "retmax": str(_PUBMED_MOST)}, client)
    total = int(search.findtext("Count", ""))
    if total > _PUBMED_MOST:
        advice = "split it into sources by date, as with AND 2020:2024[dp]"
        raise Failure(f"the query finds {total:,} papers, and PubMed gives at most {_PUBMED_MOST:,}; {advice}")
    # PubMed searches without what it does not know, and so may find the papers of strangers.
    unknown = reasons.one_line(", ".join(element.text or "" for element in search.iterfind("ErrorList/*")))
    if unknown and source.person:
        return Download(b"", counted=True)
    ids = [element.text or "" for element in search.iterfind("IdList/Id")]

    def pages() -> Iterator[tuple[list[etree._Element], int]]:
        for start in range(0, total, _PUBMED_PAGE):
            wanted = ids[start : start + _PUBMED_PAGE]
            yield pubmed_articles(wanted, client) if wanted else [], total

    download = pubmed_list(paging.collect(pages(), lambda article: article.findtext("*/PMID"), client))
    remark = f"PubMed does not know {unknown}, and searched without that; check the query"
    return download._replace(remarks=(remark,) if unknown else ())


def pubmed_articles(ids: list[str], client: Client) -> list[etree._Element]:
    listing = _ask_pubmed("efetch", {"id": ",".join(ids)}, client)
    return list(listing.iterchildren("PubmedArticle", "PubmedBookArticle"))


def pubmed_list(articles: list[etree._Element]) -> Download:
    return paging.xml_list("<PubmedArticleSet>", articles, "</PubmedArticleSet>")


def _ask_pubmed(tool: str, query: dict[str, str], client: Client) -> etree._Element:
    optional = {"api_key": client.key("NCBI_API_KEY"), "email": client.contact}
    query = {"db": "pubmed", "retmode": "xml", "tool": "bibsite", **query}
    query |= {name: value for name, value in optional.items() if value}
    root = client.get(f"{client.services.pubmed}/{tool}.fcgi", query, pause=0.4).xml()
    if error := root.findtext("ERROR"):  # with the status 200
        raise Failure(f"PubMed says: {reasons.one_line(error)}; check the query, or try again later")
    return root


def inspire(source: SyncSource, client: Client) -> Download:
    query = {"q": _inspire_query(source, client), "sort": "mostrecent"}
    if not query["q"]:
        return Download(b"", counted=True)
    # BibTeX states no total.
    counted = _ask_inspire("literature", query | {"size": "1", "fields": "control_number"}, client)
    total = counted.json()["hits"]["total"]
    if total > _INSPIRE_MOST:
        advice = "split it into sources by date, as with `and date > 2019`"
        raise Failure(f"the query finds {total:,} papers, and INSPIRE gives at most {_INSPIRE_MOST:,}; {advice}")

    def pages() -> Iterator[tuple[list[str], int]]:
        for number in range(1, ceil(total / _INSPIRE_PAGE) + 1):
            page = {"format": "bibtex", "size": str(_INSPIRE_PAGE), "page": str(number)}
            text = _ask_inspire("literature", query | page, client).data().decode(errors="replace")
            yield [entry.strip() for entry in _INSPIRE_ENTRY.split(text)[1:]], total

    entries = paging.collect(pages(), lambda entry: entry, client)
    remarks = (f"a record is left out: {reasons.one_line(entry[1:])}" for entry in entries if entry.startswith("%"))
    # Only its reader can tell whether the last entry is whole.
    return Download("\n\n".join(entry for entry in entries if entry.startswith("@")).encode(), remarks=tuple(remarks))


def _inspire_query(source: SyncSource, client: Client) -> str:
    """Empty for somebody whom INSPIRE does not know."""
    if not source.person:
        return f"a {source.value}" if _INSPIRE_AUTHOR.fullmatch(source.value) else source.value
    try:
        author = _ask_inspire(f"orcid/{source.value}", {}, client).json()
    except Failure as failure:
        if failure.status == 404:
            return ""
        raise
    return f"authors.recid:{int(author['metadata']['control_number'])}"


def _ask_inspire(path: str, query: dict[str, str], client: Client) -> Answer:
    # It allows 15 requests in 5 seconds, and counts those that it refuses.
    return client.get(f"{client.services.inspire}/{path}", query, pause=0.4, rest=5)


def hal(source: SyncSource, client: Client) -> Download:
    query = {"q": _hal_query(source), "wt": "json", "fl": "docid,label_bibtex", "sort": "docid asc"}

    def pages() -> Iterator[tuple[list[Any], int]]:
        cursor = "*"
        while True:
            answer = client.get(
                f"{client.services.hal}/search/", query | {"rows": str(_HAL_PAGE), "cursorMark": cursor}
            )
            page = answer.json()
            if "error" in page:  # with the status 200
                raise Failure(f"HAL says: {reasons.stated(answer.body)}; check the query")
            yield page["response"]["docs"], page["response"]["numFound"]
            cursor = page["nextCursorMark"]

    documents = paging.collect(pages(), lambda document: document["docid"], client)
    return Download("\n".join(document["label_bibtex"] for document in documents).encode(), counted=True)


def _hal_query(source: SyncSource) -> str:
    if source.person:
        return f'authORCIDIdExt_s:"{source.value}"'
    fields = (field for shape, field in _HAL_FIELDS.items() if re.fullmatch(shape, source.value))
    return next((f'{field}:"{source.value}"' for field in fields), source.value)

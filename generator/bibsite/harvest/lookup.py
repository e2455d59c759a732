"""One work's record, from whoever keeps it."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from urllib.parse import quote, unquote, urljoin

from lxml import etree

from bibsite import identifiers
from bibsite.harvest import queries, sources
from bibsite.harvest.client import Answer, Client, Failure
from bibsite.harvest.paging import Download
from bibsite.identifiers import Identifier

# One way to get the record. Nothing is asked until it is called.
Way = Callable[[], Download]

_CSL = "application/vnd.citationstyles.csl+json"
_DATACITE = "application/vnd.datacite.datacite+xml"
_READABLE = (_DATACITE, _CSL, "application/marcxml+xml", "application/mods+xml", "application/x-bibtex")
_INVENIO = re.compile(r"(https?://[^\s/?#@]+(?:/[^\s/?#]+)*?)/(?:api/)?(records?)/(\d+|\w{5}-\w{5})(?:[/?#].*)?")
_ZENODO = re.compile(r"https?://(?:www\.)?zenodo\.org")
_ZENODO_DOI = re.compile(r"https?://(?:www\.)?zenodo\.org/doi/(10\..+)")
_DSPACE = re.compile(r"(https?://[^\s/?#@]+)[^\s?#]*?/handle/(\d[^\s/?#]*/[^\s/?#;]+)")


def target(written: str) -> Identifier | None:
    """What the user means. The scheme "url" stands for a record's page in a repository."""
    written = written.strip()
    if re.fullmatch("[0-9]+", written):
        return identifiers.parse("pmid", written)
    if doi := _ZENODO_DOI.fullmatch(written):
        return identifiers.parse("doi", unquote(doi[1]))
    if page := _DSPACE.match(written):  # nearer than the resolver, and it serves unregistered prefixes too
        return Identifier("url", page[0])
    identifier = identifiers.recognise(written)
    if identifier and identifier.scheme in ("doi", "arxiv", "pmid", "handle", "dblp"):
        return identifier
    if page := _INVENIO.fullmatch(written):
        return Identifier("url", f"{page[1]}/{page[2]}/{page[3]}")
    # A publisher's address often ends in the DOI, and the registry will say whether it is one.
    return identifiers.parse("handle", re.sub(r"(?:/(?:full|abstract|pdf))?(?:[?#].*)?$", "", written))


def ways(wanted: Identifier, client: Client) -> Iterator[Way]:
    """The best first. The caller takes the first that gives a readable record."""
    services, value = client.services, wanted.value
    match wanted.scheme:
        case "doi":
            url = services.doi + wanted.url.removeprefix("https://doi.org")
            # Each agency answers in the first format that it has, but some heed only a lone one.
            for accept in (f"{_DATACITE}, {_CSL};q=0.9, application/x-bibtex;q=0.5", _CSL):
                yield partial(_file, url, client, accept=accept, pause=0.3)
        case "arxiv":
            yield lambda: sources.arxiv_feed(sources.arxiv_entries({"id_list": value}, client)[0])
        case "pmid":
            yield lambda: queries.pubmed_list(queries.pubmed_articles([value], client))
        case "dblp":
            yield partial(_file, f"{services.dblp}/rec/{value}.bib?param=1", client, pause=2)
        case "handle":
            yield from _from_page(_resolve(value, client), value, client)
        case _:
            page = _DSPACE.match(value)
            yield from _from_page(value, page[2] if page else "", client)


def _file(url: str, client: Client, accept: str = "*/*", pause: float = 1) -> Download:
    return Download(client.get(url, headers={"Accept": accept}, pause=pause).data())


def _resolve(handle: str, client: Client) -> str:
    answer = client.get(f"{client.services.handle}/api/handles/{quote(handle)}", {"type": "URL"}).json()
    try:
        return next(str(value["data"]["value"]) for value in answer["values"] if value["type"] == "URL")
    except (LookupError, TypeError, StopIteration) as fault:
        raise Failure("this Handle leads to no web address") from fault


def _from_page(url: str, handle: str, client: Client) -> Iterator[Way]:
    """A Handle has no metadata of its own, so the repository behind it is asked in the ways that are common."""
    if record := _INVENIO.fullmatch(url):
        top = client.services.zenodo if _ZENODO.fullmatch(record[1]) else record[1]
        if record[2] == "record" and top != client.services.zenodo:  # Invenio 1, as at CDS and join2
            yield partial(_file, f"{top}/record/{record[3]}?of=xm", client)
        yield partial(_file, f"{top}/api/records/{record[3]}", client, accept="application/json")
        return
    page = client.get(url, headers={"Accept": "text/html"})
    offered = _described_by(page)
    for kind in _READABLE:
        if kind in offered:
            with suppress(ValueError):  # a link that is no address
                yield partial(_file, urljoin(str(page.url), offered[kind]), client, accept=kind)
    for path in ("/server/oai/request", "/oai/request"):  # DSpace from version 7, and before it
        yield partial(_oai_record, str(page.url.join(path)), handle, client)


def _described_by(page: Answer) -> dict[str, str]:
    """The Signposting links to the page's record, by media type."""
    links = [
        {"href": link[1], **dict(re.findall(r'(\w+)\s*=\s*"?([^";,]*)', link[2]))}
        for link in re.finditer(r"<([^<>]*)>([^<]*)", page.headers.get("Link", ""))
    ]
    document = etree.fromstring(page.body or b" ", etree.HTMLParser(no_network=True))
    if document is not None:
        links += ({key: link.get(key, "") for key in ("href", "rel", "type")} for link in document.iter("link"))
    return {link.get("type", ""): link["href"] for link in links if link.get("rel") == "describedby"}


def _oai_record(url: str, handle: str, client: Client) -> Download:
    repository = sources.oai_ask(url, "Identify", {}, client).findtext(".//{*}repositoryIdentifier", "").strip()
    query = {"metadataPrefix": "oai_dc", "identifier": f"oai:{repository}:{handle}"}
    return sources.oai_list(sources.oai_ask(url, "GetRecord", query, client).findall("{*}record"))

"""The fields that point elsewhere: identifiers, links and attachments."""

import re

from bibsite import identifiers
from bibsite.identifiers import Identifier
from bibsite.model import Licence, Link, LinkKind
from bibsite.readers.formats.bibtex.entry import Values

_SCHEMES = {
    "doi": "doi",
    "handle": "handle",
    "hdl": "handle",
    "arxiv": "arxiv",
    "arxivid": "arxiv",
    "pmid": "pmid",
    "pubmed": "pmid",
    "pubmed_id": "pmid",
    "pmcid": "pmcid",
    "pmc": "pmcid",
    "urn": "urn",
    "unique-id": "wos",
}
# al-folio's names, and the labels that follow BibBase's `url_`.
_LINKS: dict[str, LinkKind] = {
    "pdf": "pdf",
    "code": "code",
    "data": "data",
    "dataset": "data",
    "slides": "slides",
    "poster": "poster",
    "video": "video",
    "supp": "supplement",
    "supplement": "supplement",
    "html": "html",
    "website": "website",
    "blog": "blog",
    "preview": "preview",
}
_LABELLED: dict[str, LinkKind] = _LINKS | {"paper": "pdf", "project": "website", "talk": "video", "software": "code"}
_NEXT_ADDRESS = re.compile(r"[\s,;]+(?=(?:https?|ftp)://)")
_FILE_OR_ADDRESS = re.compile(r"://|^www\.|^[\w+.-]+:\S|\.\w{1,5}$")
_NO_FILES = re.compile(r"[a-zA-Z][\w+.-]+:|www\.")


def own_identifiers(key: str, values: Values) -> list[Identifier]:
    found = [Identifier(_SCHEMES[name], values.verbatim(name)) for name in list(values.written) if name in _SCHEMES]
    if key.startswith("DBLP:"):
        found.append(Identifier("dblp", key))
    if "biburl" in values and (record := identifiers.from_url(values.verbatim("biburl"))):
        found.append(record)
    if "eprint" in values and "://" not in values.written["eprint"]:
        archive = values.written.get("eprinttype") or values.written.get("archiveprefix") or "arxiv"
        scheme = _SCHEMES.get(archive.strip("{}").lower())
        written = values.written["eprint"]
        if scheme and (eprint := identifiers.parse(scheme, written)):
            found.append(eprint)
            for name in ("eprint", "eprinttype", "archiveprefix"):
                values.raw(name)
    return found


def url_and_links(values: Values) -> tuple[str, tuple[Link, ...]]:
    addresses = _NEXT_ADDRESS.split(values.verbatim("url", "ee", "link"))
    links = []
    for name in list(values.written):
        if name in _LINKS:
            # `code = {A12}` is somebody's own field, not a file.
            if _FILE_OR_ADDRESS.search(values.written[name].rstrip("}")):
                links.append(Link(_LINKS[name], values.verbatim(name)))
        elif name.startswith("url") and name not in ("urldate", "urlyear", "urlmonth", "urlday"):
            label = name[3:].strip("_- ").replace("_", " ")
            address = values.verbatim(name)
            kind = _LABELLED.get(label, "other")
            if label == "paper" and not _is_pdf(address):
                addresses.append(address)
            else:
                links.append(Link(kind, address, label.capitalize() if kind == "other" else ""))
        elif name == "eprint" and "://" in values.written[name]:  # as publishers write it
            address = values.verbatim(name)
            links.append(Link("html" if "/abs/" in address or "doi.org/" in address else "pdf", address))
    url, *others = [address for address in addresses if address] or [""]
    links += (Link("pdf" if _is_pdf(other) else "other", other) for other in others if _NO_FILES.match(other))
    if _is_pdf(url) and not any(link.kind == "pdf" for link in links):
        links.append(Link("pdf", url))
    return url, tuple(links)


def licence(values: Values) -> Licence | None:
    written = values.verbatim("license", "licence", "copyright", "rights")
    if not written:
        return None
    return Licence(url=written) if identifiers.web_address(written) and " " not in written else Licence(written)


def _is_pdf(address: str) -> bool:
    return address.lower().partition("?")[0].endswith(".pdf")

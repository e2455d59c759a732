"""The fields that point elsewhere: identifiers, links and attachments."""

import re

from bibsite import identifiers
from bibsite.identifiers import Identifier
from bibsite.model import Link, LinkKind
from bibsite.readers import values
from bibsite.readers.formats.bibtex.entry import Values
from bibsite.text import latex

# The labels after BibBase's `url_` that are no kinds of link by themselves.
_LABELLED: dict[str, LinkKind] = {"paper": "pdf", "talk": "video", "software": "code"}
_CHECKED = ("doi", "handle", "arxiv")  # a bad one gets a warning later
_FILE_OR_ADDRESS = re.compile(r"://|^www\.|^[\w+.-]+:\S|\.\w{1,5}$")
_NO_FILES = re.compile(r"[a-zA-Z][\w+.-]+:|www\.")


def own_identifiers(key: str, entry: Values) -> list[Identifier]:
    found = []
    for name in list(entry.written):
        scheme = values.own_scheme("wos" if name == "unique-id" else name)
        # `isi = {yes}` is somebody's own field.
        if scheme and (scheme in _CHECKED or identifiers.parse(scheme, latex.verbatim(entry.written[name]))):
            found.append(Identifier(scheme, entry.verbatim(name)))
    if key.startswith("DBLP:"):
        found.append(Identifier("dblp", key))
    if "biburl" in entry and (record := identifiers.from_url(entry.verbatim("biburl"))):
        found.append(record)
    if "eprint" in entry and "://" not in entry.written["eprint"]:
        archive = entry.written.get("eprinttype") or entry.written.get("archiveprefix") or "arxiv"
        scheme = values.own_scheme(archive)
        written = entry.written["eprint"]
        if scheme and (eprint := identifiers.parse(scheme, written)):
            found.append(eprint)
            for name in ("eprint", "eprinttype", "archiveprefix"):
                entry.raw(name)
    return found


def url_and_links(entry: Values) -> tuple[str, tuple[Link, ...]]:
    addresses = values.addresses(entry.verbatim("url", "ee", "link"))
    links = []
    for name in list(entry.written):
        if kind := values.link_kind(name):
            # `code = {A12}` is somebody's own field, not a file.
            if _FILE_OR_ADDRESS.search(entry.written[name].rstrip("}")):
                links.append(Link(kind, entry.verbatim(name)))
        elif name.startswith("url") and name not in ("urldate", "urlyear", "urlmonth", "urlday"):
            label = name[3:].strip("_- ").replace("_", " ")
            address = entry.verbatim(name)
            kind = values.link_kind(label) or _LABELLED.get(label, "other")
            if label == "paper" and not values.is_pdf(address):
                addresses.append(address)
            else:
                links.append(Link(kind, address, label.capitalize() if kind == "other" else ""))
        elif name == "eprint" and "://" in entry.written[name]:  # as publishers write it
            address = entry.verbatim(name)
            links.append(Link("html" if "/abs/" in address or "doi.org/" in address else "pdf", address))
    url, *others = [address for address in addresses if address] or [""]
    links += (Link("pdf" if values.is_pdf(other) else "other", other) for other in others if _NO_FILES.match(other))
    if values.is_pdf(url) and not any(link.kind == "pdf" for link in links):
        links.append(Link("pdf", url))
    return url, tuple(links)

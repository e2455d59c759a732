"""Web addresses, and what kind of link each is."""

import re
from collections.abc import Iterable

from bibsite.identifiers import web_address
from bibsite.model import Link, LinkKind

_BETWEEN_ADDRESSES = re.compile(r"\n| {3,}|[;,|\s](?=(?:https?|ftp)://)")
_PDF = re.compile(r"\.pdf(?:[?#]|$)", re.I)
_LABELS: dict[LinkKind, str] = {
    "pdf": "",
    "code": "",
    "data": "dataset",
    "slides": "",
    "poster": "",
    "video": "",
    "supplement": "supp",
    "html": "",
    "website": "project",
    "blog": "",
    "preview": "",
}
_KINDS = {label: kind for kind, others in _LABELS.items() for label in (kind, *others.split())}


def addresses(*written: str) -> list[str]:
    """Each address or file name once, from fields that may hold several."""
    parts = (part.strip(" \t;,|") for value in written for part in _BETWEEN_ADDRESSES.split(value))
    return list(dict.fromkeys(f"https:{part}" if part.startswith("//www.") else part for part in parts if part))


def is_pdf(address: str, media_type: str = "") -> bool:
    return bool(_PDF.search(address)) or "pdf" in media_type.lower()


def page_and_pdfs(written: Iterable[str]) -> tuple[str, tuple[Link, ...]]:
    """From addresses that are not told apart: the first that is no PDF file, and those that are."""
    urls = list(filter(web_address, written))
    return next((url for url in urls if not is_pdf(url)), ""), tuple(Link("pdf", url) for url in urls if is_pdf(url))


def link_kind(label: str) -> LinkKind | None:
    """The kind of link that a field of this name holds, such as `code` or `supp`."""
    return _KINDS.get(label.lower())

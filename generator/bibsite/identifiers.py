"""Persistent identifiers in every spelling, and the web addresses that may become links."""

import re
import string
from collections.abc import Callable
from html import unescape
from urllib.parse import quote, unquote

from msgspec import Struct

from bibsite.patterns import lazy


class Identifier(Struct, frozen=True, order=True, array_like=True, gc=False):
    """`scheme` is "doi", "handle", "arxiv", "pmid", "pmcid", "oai", "dblp", "wos", "openalex", "urn" or "url"."""

    scheme: str
    value: str

    @property
    def key(self) -> str:
        """Equal for equal identifiers. DOIs ignore case, for ASCII letters only."""
        if self.scheme != "doi":
            return f"{self.scheme}:{self.value}"
        return "doi:" + (self.value.lower() if self.value.isascii() else self.value.translate(_ASCII_LOWER))

    @property
    def url(self) -> str:
        """Where it resolves; empty when it has no resolver."""
        if self.scheme == "url":
            return web_address(self.value)
        resolver = _RESOLVERS.get(self.scheme)
        if not resolver:
            return ""
        if _PLAIN_IN_URL.fullmatch(self.value):
            return resolver + self.value
        return resolver + _DOT_SEGMENT.sub(r"\1%2F", quote(self.value, safe="/:;()@,=!*$&'", errors="replace"))


_LONGEST = 2000  # characters that are searched for an identifier
_ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_PLAIN_IN_URL = lazy(r"[a-zA-Z0-9._-]++(?>/(?!\.)[a-zA-Z0-9._-]*+)*+")
_DOT_SEGMENT = lazy(r"(/\.\.?)/")
_RESOLVERS = {
    "doi": "https://doi.org/",
    "handle": "https://hdl.handle.net/",
    "arxiv": "https://arxiv.org/abs/",
    "pmid": "https://pubmed.ncbi.nlm.nih.gov/",
    "pmcid": "https://pmc.ncbi.nlm.nih.gov/articles/",
    "dblp": "https://dblp.org/rec/",
    "openalex": "https://openalex.org/",
}

_DOI = lazy(r"(?<![\d.])10\.\d{3,9}(?:\.\d+)*/\S+")
# Where other text is glued to a DOI. Old ones hold brackets and signs of every kind: "10.5555/(X)1:2<3::A>3.0.CO;2-#".
_AFTER_DOI = lazy(
    r"""["“”«»，。；、（] | </ | <(?:a|br|p|i|b|span)/?(?:>|$) | \]\( | \[(?:doi|pii|pubmed|crossref)\b
      | https?:// | [,;|](?:doi:)?10\.\d{4,}/ | [.,;](?:pmid|pmcid|epub)\b  # a further identifier
      | [?&][a-z_]+= | \#[a-z]{2}  # the rest of an address""",
    re.I | re.X,
)
_PUBLISHERS_VIEW = lazy(r"(?:/(?:abstract|full|fulltext\.html|e?pdf|meta|html)|(?:\.full)?\.pdf|\.full)$")
_LINK = lazy(
    r"""<a\s[^<>]{0,200}?href\s*=\s*["']?([^\s"']+?)["']?(?=[\s>](?!3\.0\.)|$)  # HTML, around old DOIs too
      | \]\(<?((?:[^\s()]|\([^\s()]*\))+?)>?(?:\ "[^"]*")?\)  # Markdown
      | \\(?:url|href)\{([^{}]+)\}
      | ^<(\w+://\S+)>$""",
    re.I | re.X,
)
_DOI_PLACEHOLDER = lazy(r"10\.(0+|\d+)/(x+|n+(\.n+)?|0+|n/?a|tb[ad]|todo|none|null|xx+[\W_x]*|\W+)|10\.0+/.*", re.I)
_DOI_RESOLVER = lazy(r"(?:^|[/.=-])doi[.-]org[^/]*/(?:urn:doi:|doi:)?(10\..*)", re.I)
_HANDLE = lazy(r"\d+(?:\.[\w-]+)*/[^\s?#]+")
_HANDLE_RESOLVER = lazy(r"(?:^|[/=])(?:hdl[.-])?handle[.-]net[^/]*/([^?#]+)", re.I)
_HANDLE_PATH = lazy(r"/handle/(\d+(?:\.[\w-]+)*/[^/?#;\s]+)")
_DUMMY_HANDLE_PREFIX = "123456789/"  # DSpace's default, shared by every site that never registered one
_ARXIV_NUMBER = r"(\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z]+(?:-[a-z]+)?(?:\.[a-z]{2})?/\d{7})(?:v\d+)?(?!\d)"
_BARE_ARXIV = lazy(_ARXIV_NUMBER, re.I)
_ARXIV = lazy(rf"(?:^|arxiv(?:\.org/(?:abs|pdf|html)/|\.org:|\s*[:./]?\s*)|abs/){_ARXIV_NUMBER}", re.I)
_ARXIV_DOI = lazy(r"10\.48550/arxiv\.", re.I)
_IN_URLS = {
    "arxiv": lazy(rf"arxiv\.org/(?:abs|pdf|html)/{_ARXIV_NUMBER}", re.I),
    "pmid": lazy(r"(?:pubmed\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov/pubmed|pubmed\.gov)/(\d+)"),
    "pmcid": lazy(r"nih\.gov/(?:pmc/)?articles/(PMC\d+)"),
    "dblp": lazy(r"dblp\.[\w.-]+/rec/(?:bibtex/|bib[\d]?/|html/)?(\w+/[\w/-]+)"),
    "openalex": lazy(r"openalex\.org/(?:works/)?(W\d+)"),
}
_MAY_IDENTIFY = lazy("doi|handle|arxiv|pubmed|nih|dblp|openalex")
_LABEL = lazy(r"(?:info:|urn:(?=doi))?(doi|hdl|handle|arxiv|pmid|pmcid|dblp|wos)\s*[:/ ]\s*(.+)", re.I)
_WEB_ADDRESS = lazy(r"(?:(?:https?|ftp)://[^\s/]|mailto:)[^\x00-\x1f]*", re.I)
_PLACEHOLDER = lazy(
    r"\W*(n/?\.?a\.?|none|null|nan|tb[ad]|todo|unknown|no ?doi|0+|x+|https?://(dx\.)?doi\.org/?)?\W*", re.I
)


def parse(scheme: str, written: str) -> Identifier | None:
    """The identifier in a field that is meant for `scheme`.

    The result may have another scheme: a DOI is also a Handle, and arXiv's DOI is its number.
    """
    written = written.strip()
    if (target := unlinked(written)) != written:
        # The target may be a publisher's page, and the identifier only the link's text.
        shown = _LINK.sub(" ", written[:_LONGEST]).replace("</a>", "").strip("<>[] ")
        return _parse(scheme, target) or _parse(scheme, shown)
    return _parse(scheme, written)


def unlinked(written: str) -> str:
    """The target of a link in HTML, Markdown or LaTeX. Any other text is returned as it is."""
    link = _LINK.search(written[:_LONGEST]) if "<" in written or "](" in written or "{" in written else None
    return link[link.lastindex or 0].replace("&amp;", "&") if link else written


def recognise(written: str) -> Identifier | None:
    """An identifier that says what it is: by a label, a resolver's address, or the shape of a DOI or arXiv number."""
    written = written.strip()
    if (target := unlinked(written)) != written and (linked := from_url(target)):
        return linked
    if labelled := _LABEL.fullmatch(written):
        return parse(labelled[1].lower().replace("hdl", "handle"), labelled[2])
    if written.startswith("10."):
        return parse("doi", written)
    if written.lower().startswith(("oai:", "urn:")):
        return parse(written[:3].lower(), written)
    return _parse_as("arxiv", written) if _BARE_ARXIV.fullmatch(written) else from_url(written)


def from_url(url: str) -> Identifier | None:
    """What a resolver's or repository's address stands for. A DOI inside a publisher's address is too weak a sign."""
    if not _MAY_IDENTIFY.search(url.lower()):
        return None
    decoded = unquote(url.strip())
    if found := _DOI_RESOLVER.search(decoded) or _HANDLE_RESOLVER.search(decoded):
        return parse("handle", found[1])
    if found := _HANDLE_PATH.search(decoded):
        return parse("handle", found[1])
    for scheme, pattern in _IN_URLS.items():
        if found := pattern.search(decoded):
            return _parse_as(scheme, found[1])
    return None


def is_placeholder(written: str) -> bool:
    """Whether a field only says that there is no identifier."""
    return bool(_PLACEHOLDER.fullmatch(written[:50])) or _DUMMY_HANDLE_PREFIX in written


def orcid(written: str) -> str:
    """The bare iD, or empty when its check digit or its block is wrong."""
    found = re.search(r"(?<!\d)(\d{4})[- ]?(\d{4})[- ]?(\d{4})[- ]?(\d{3}[\dX])(?!\d)", written.upper())
    if not found:
        return ""
    digits = "".join(found.groups())
    total = 0
    for digit in digits[:15]:
        total = (total + int(digit)) * 2
    issued = 15_000_000 <= int(digits[:15]) <= 35_000_000 or digits.startswith("0009")
    return "-".join(found.groups()) if issued and "0123456789X"[(12 - total % 11) % 11] == digits[15] else ""


def web_address(written: str) -> str:
    """The address if it may become a link (http, https, ftp or mailto), else empty."""
    written = written.strip()
    if written.startswith("www."):
        written = "https://" + written
    return written.replace(" ", "%20") if _WEB_ADDRESS.fullmatch(written) else ""


def _parse(scheme: str, written: str) -> Identifier | None:
    if scheme == "url":
        return from_url(written) or (Identifier("url", url) if (url := web_address(written)) else None)
    if scheme in ("doi", "handle"):
        if found := _doi(written):
            return _parse_as("arxiv", found) if _ARXIV_DOI.match(found) else Identifier("doi", found)
        if scheme == "doi":
            return from_url(written)
    return _parse_as(scheme, written)


def _doi(written: str) -> str:
    if "%" in written and (not written.startswith("10.") or "/" not in written):
        written = unquote(written)
    if not written.startswith("10."):
        written = re.sub(r"(?i)(?<=doi)\.(?=10\.)", " ", written)
        written = re.sub(r"(?i)^urn:doi:(10\.\d+):", r"\1/", written)
    written = written[:_LONGEST].replace("\\_", "_").replace("{_}", "_")
    if "&" in written:
        written = re.sub(r"&#?\w+;", lambda entity: unescape(entity[0]), written)
    found = _DOI.search(written.replace("–", "-").replace("‐", "-").replace("/ ", "/"))
    if not found:
        return ""
    doi = _AFTER_DOI.split(found[0], maxsplit=1)[0].rstrip(".,;")
    if "://" in written[: found.start()] and not _DOI_RESOLVER.search(written):
        doi = _PUBLISHERS_VIEW.sub("", doi)
    if (quote_mark := written[: found.start()][-1:]) in ("'", "*", "`"):
        doi = doi.rstrip(quote_mark)
    while doi[-1] in ")]}>" and doi.count(doi[-1]) > doi.count("([{<"[")]}>".index(doi[-1])]):
        doi = doi[:-1].rstrip(".,;")
    return "" if (doi.endswith("/") and doi.count("/") == 1) or _DOI_PLACEHOLDER.fullmatch(doi) else doi


def _handle(written: str) -> str:
    decoded = unquote(written) if "://" in written else written
    inner = _HANDLE_RESOLVER.search(decoded) or _HANDLE_PATH.search(decoded)
    found = _HANDLE.fullmatch(inner[1] if inner else re.sub(r"(?i)^(info:)?(hdl|handle)\s*[:/]\s*", "", decoded))
    return found[0].rstrip("/.") if found and not found[0].startswith((_DUMMY_HANDLE_PREFIX, "10.")) else ""


def _arxiv(written: str) -> str:
    found = _ARXIV.search(written)
    number = re.sub(r"\.[a-z]{2}/", "/", found[1].lower()) if found else ""
    return "" if number.endswith((".0000", ".00000")) else number


def _matching(pattern: str, prefix: str = "") -> Callable[[str], str]:
    return lambda written: prefix + found[1] if (found := re.fullmatch(pattern, written, re.I)) else ""


_NORMALISERS = {
    "handle": _handle,
    "arxiv": _arxiv,
    "pmid": _matching(r"(?:\D*|.*/)0*([1-9]\d{0,8})(?:\.0|[/.]|[ ;,].*)?"),
    "pmcid": _matching(r"(?:.*\D)?([1-9]\d{0,8})(?:\.\d)?/?", "PMC"),
    "dblp": _matching(r"(?:dblp:)?(\w+/[\w/.-]+)"),
    "oai": _matching(r"(oai:[^\s:]+:\S+)"),
    "urn": _matching(r"(?:.*/)?(urn:\S+)"),
    "wos": _matching(r"(?:wos:|isi:)?([A-Z0-9]{15})"),
    "openalex": _matching(r"(?:.*/)?(W\d+)"),
}


def _parse_as(scheme: str, written: str) -> Identifier | None:
    value = _NORMALISERS[scheme](written[:_LONGEST]) if scheme in _NORMALISERS else ""
    return Identifier(scheme, value) if value else None

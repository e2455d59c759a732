"""The `[[sources]]` that `sync` fetches, and the `[services]` that it and `add` ask."""

import re

from msgspec import Struct, structs

from bibsite import identifiers

MEMBERS = "members"  # as an `orcid`: the iD of every profile

_URL = r"https?://[^\s/?#@]+(?:[/?]\S*)?"
# For each kind of source: what it may look like, with the bare value as the group, and an example.
_SHAPES = {
    "orcid": (rf"(?:(?:https?://)?orcid\.org/)?([\dXx-]{{19}}|{MEMBERS})/?", '"0000-0002-1825-0097" or "members"'),
    "dblp": (r"(?:https?://[^/]+/pid/)?(\w+/[\w-]+)(?:\.\w+)?", '"12/3456", the end of the person\'s address'),
    "openalex": (r"(?i)(?:https?://\S+/)?([AI]\d+)", '"A1234567890" (an author) or "I1234567890" (an institution)'),
    "arxiv": (r"(.+)", '"au:Reed AND cat:q-bio.PE"'),
    "zenodo": (r"(?:https?://[^/]+/communities/)?([\w.-]+)(?:[/?].*)?", '"reed-lab", the name of a community'),
    "zotero": (r"(?:https?://[^/]+/groups/)?(\d+)(?:/.*)?", '"1234567", the number of a group'),
    "oai": (r"(https?://[^\s/?#@]+[^\s?#]*)(?:\?verb=\w+)?", '"https://example.org/oai", with no query'),
    "url": (f"({_URL})", '"https://example.org/papers.bib", with no password'),
}
_BELONGS_TO = {"set": "oai", "format": "oai", "collection": "zotero"}


class SyncSource(Struct, frozen=True, kw_only=True):
    orcid: str = ""
    dblp: str = ""
    openalex: str = ""
    arxiv: str = ""
    zenodo: str = ""
    zotero: str | int = ""
    collection: str = ""
    oai: str = ""
    set: str = ""
    format: str = ""
    url: str = ""

    name: str = ""  # of its file, without the extension
    complete: bool = False  # fetch the registry's record for its works that have a DOI and little else

    def __post_init__(self) -> None:
        if sum(bool(getattr(self, kind)) for kind in _SHAPES) != 1:
            raise ValueError(f"each [[sources]] table needs exactly one of {', '.join(_SHAPES)}")
        shape, example = _SHAPES[self.kind]
        found = re.fullmatch(shape, self.value.strip())
        value = found[1] if found else ""
        if self.orcid and value != MEMBERS:
            value = identifiers.orcid(value)
        if not value:
            raise ValueError(f"`{self.kind}` is mistyped; it should look like {example}")
        structs.force_setattr(self, self.kind, value.upper() if self.openalex else value)
        for key, kind in _BELONGS_TO.items():
            if getattr(self, key) and kind != self.kind:
                raise ValueError(f"`{key}` goes only with `{kind}`")
        if not re.fullmatch(r"[A-Z0-9]*", self.collection):
            raise ValueError('`collection` should look like "ABCD2345", the end of the collection\'s address')
        if self.name and not re.fullmatch(r"[a-z0-9][a-z0-9_-]*(/[a-z0-9][a-z0-9_-]*)*", self.name):
            raise ValueError("`name` may hold lower-case letters, digits, - and _, with / after a subfolder")

    @property
    def kind(self) -> str:
        return next(kind for kind in _SHAPES if getattr(self, kind))

    @property
    def value(self) -> str:
        return str(getattr(self, self.kind))


class Services(Struct, frozen=True, kw_only=True):
    """Each service's base URL, and how long to wait for any of them."""

    arxiv: str = "https://export.arxiv.org/api"
    dblp: str = "https://dblp.org"
    doi: str = "https://doi.org"
    handle: str = "https://hdl.handle.net"
    openalex: str = "https://api.openalex.org"
    orcid: str = "https://pub.orcid.org/v3.0"
    pubmed: str = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils"
    zenodo: str = "https://zenodo.org"
    zotero: str = "https://api.zotero.org"

    timeout: float = 60  # seconds of silence
    longest_wait: float = 300  # the longest `Retry-After` to sit out, in seconds

    def __post_init__(self) -> None:
        for key, value in structs.asdict(self).items():
            if not isinstance(value, str):
                if not 0 < value <= 86_400:
                    raise ValueError(f"`{key}` must be a number of seconds, above 0 and at most 86400")
            elif re.fullmatch(_URL, value):
                structs.force_setattr(self, key, value.rstrip("/"))
            else:
                raise ValueError(f"`{key}` must start with https:// or http:// and hold no password")

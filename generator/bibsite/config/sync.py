"""The `[[sources]]` that `sync` fetches, its look-up of `[citations]`, and the `[services]` that are asked."""

import re

from msgspec import Struct, structs

from bibsite import identifiers

MEMBERS = "members"  # in place of an ORCID iD: that of every profile

_BY_PERSON = ("orcid", "openalex", "pubmed", "inspire", "hal")  # the kinds that take an ORCID iD
_ORCID = r"(?:(?:https?://)?orcid\.org/)?\d{4}-\d{4}-\d{4}-\d{3}[\dXx]/?"
_URL = r"https?://[^\s/?#@]+(?:[/?]\S*)?"
# For each kind of source: what it may look like, with the bare value as the group, and an example.
_SHAPES = {
    "orcid": (f"({_ORCID})", '"0000-0002-1825-0097" or "members"'),
    "dblp": (r"(?:https?://[^/]+/pid/)?(\w+/[\w-]+)(?:\.\w+)?", '"12/3456", the end of the person\'s address'),
    "openalex": (r"(?i)(?:https?://\S+/)?([AI]\d+)", '"A1234567890" (an author) or "I1234567890" (an institution)'),
    "arxiv": (r"(.+)", '"au:Reed AND cat:q-bio.PE"'),
    "pubmed": (r"(.+)", '"Reed A[au] AND wetlands[mh]", or an ORCID iD'),
    "inspire": (r"(.+)", '"A.Reed.1", a query or an ORCID iD'),
    "hal": (r"(.+)", '"ada-reed" (an idHAL), "REED-LAB" (a collection), a query or an ORCID iD'),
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
    pubmed: str = ""
    inspire: str = ""
    hal: str | int = ""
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
        written = self.value.strip()
        if self.kind in _BY_PERSON and written == MEMBERS:
            value = written
        elif self.kind in _BY_PERSON and re.fullmatch(_ORCID, written):
            value = identifiers.orcid(written)
        else:
            match = re.fullmatch(shape, written.upper() if self.openalex else written)
            value = match[1] if match else ""
        if not value:
            raise ValueError(f"`{self.kind}` is mistyped; it should look like {example}")
        structs.force_setattr(self, self.kind, value)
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

    @property
    def person(self) -> str:
        """The ORCID iD whose works these are, or `MEMBERS`; empty for any other source."""
        names_one = self.value == MEMBERS or re.fullmatch(_ORCID, self.value)
        return self.value if self.kind in _BY_PERSON and names_one else ""


class Citations(Struct, frozen=True, kw_only=True):
    look_up: bool = False  # `sync` asks OpenAlex about every DOI
    counts: bool = True  # the site shows how often each work was cited


class Services(Struct, frozen=True, kw_only=True):
    """Each service's base URL, and how long to wait for any of them."""

    arxiv: str = "https://export.arxiv.org/api"
    crossref: str = "https://api.crossref.org"
    dblp: str = "https://dblp.org"
    doi: str = "https://doi.org"
    hal: str = "https://api.archives-ouvertes.fr"
    handle: str = "https://hdl.handle.net"
    inspire: str = "https://inspirehep.net/api"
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

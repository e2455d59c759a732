"""How readers tell `links` that one work points to another: the kinds of link, and the names for its target."""

from bibsite.text.fold import words

# A work's page shows them in this order. Each kind is beside its reverse; most are DataCite's, in lower case.
_PAIRS = (
    ("isretractedby", "retracts"),
    ("iscorrectedby", "corrects"),
    ("ispartof", "haspart"),
    ("reviews", "isreviewedby"),
    ("istranslationof", "hastranslation"),
    ("isreprintof", "hasreprint"),
    ("iscommenton", "hascomment"),
    ("issupplementto", "issupplementedby"),
    ("related", "related"),
    ("references", "isreferencedby"),
)
KINDS = tuple(dict.fromkeys(kind for pair in _PAIRS for kind in pair))
REVERSE = dict(_PAIRS) | {reverse: kind for kind, reverse in _PAIRS}
# The relations between the versions of one work, which are shown as versions and never as links.
VERSIONS = frozenset("haspreprint ispreprintof isversionof hasversion isnewversionof ispreviousversionof".split())

# A target is an identifier's `key`, a `locus`, a record's `uri`, or one of these before what somebody typed.
BIBTEX_KEY = "bibtex:"
OWNERS_NAME = "owner:"  # alone, it says that there is no such work

LOCUS = "locus:"


def locus(surname: str, year: str, volume: str, first_page: str) -> str:
    """Names an article as a reference without a DOI does. Empty unless all four are known."""
    parts = ["".join(words(part)) for part in (surname, year, volume, first_page)]
    return LOCUS + " ".join(parts) if all(parts) else ""

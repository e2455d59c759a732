"""Whose MARC a record is, whether it describes a work, and of what kind."""

import re
from typing import Literal

from bibsite.readers import values
from bibsite.readers.formats.marc.fields import Entry
from bibsite.readers.values import citation, kinds
from bibsite.readers.values.kinds import UNKNOWN, Kind

# "invenio" is CDS, INSPIRE and the other Invenio sites. Tags from 900 on mean something else in each dialect.
Dialect = Literal["standard", "invenio", "join2", "zenodo"]

_JOIN2_TYPES = "PUB:(DE-HGF)"
# By join2's code in 336 $m.
_JOIN2_KINDS = {
    "abstract": Kind("paper-conference", "Abstract"),
    "bachelor": Kind("thesis", "Bachelor's thesis"),
    "book": Kind("book"),
    "conf": Kind("speech", "Talk"),
    "contb": Kind("chapter"),
    "contrib": Kind("paper-conference"),
    "diploma": Kind("thesis", "Diploma thesis"),
    "habil": Kind("thesis", "Habilitation thesis"),
    "intrep": Kind("report"),
    "journal": Kind("article-journal"),
    "master": Kind("thesis", "Master's thesis"),
    "phd": Kind("thesis", "PhD thesis"),
    "poster": Kind("speech", "Poster"),
    "proc": Kind("book", "Proceedings"),
    "talk": Kind("speech", "Talk"),
}
# The collections in 980 that name a kind, the most specific first. The others name communities and workflows.
_COLLECTIONS = {
    name: kinds.of(name)
    for name in """poster presentation slides talk thesis conferencepaper bookchapter proceedings book patent software
        dataset video image photo workingpaper deliverable datamanagementplan article report preprint""".split()
} | {
    "section": Kind("chapter"),
    "published": Kind("article-journal"),
    "technicalnote": kinds.of("technical note"),
    "note": Kind("report"),
    "softwaredocumentation": kinds.of("software documentation"),
    "lesson": Kind("speech", "Lecture"),
}
_NO_WORKS = {"deleted", "authority", "hepnames", "institution", "dummy"}
_AUTHORITY_TAGS = ("150", "151", "155", "400", "410", "411", "430", "450", "451", "670")
# By position 6 of the leader, for what is not text.
_MATERIALS = {
    "c": "musical_score", "d": "musical_score", "e": "map", "f": "map", "g": "motion_picture", "i": "song", "j": "song",
    "k": "graphic", "p": "collection",
}  # fmt: skip
_ALEPH_FORMATS = {"BK": "book", "SE": "periodical", "MP": "map", "MU": "musical_score", "CF": "software"}
_DEGREES = {
    r"\bph\.? ?d|doctor|dissertation|\bdiss\b|\bth\.? ?d\b|\bd\.? ?phil": "PhD thesis",
    r"master|\bm\.? ?(?:a|sc?)\b": "Master's thesis",
    r"bachelor|\bb\.? ?(?:a|sc?)\b": "Bachelor's thesis",
    r"diplom": "Diploma thesis",
    r"habil": "Habilitation thesis",
}


def dialect(entry: Entry) -> Dialect:
    if _JOIN2_TYPES in entry.values("336", "2") or entry.first("100", "700")("0").startswith("P:("):
        return "join2"
    if any(value.startswith(("I:(DE-", "G:(DE-")) for value in (*entry.values("920", "0"), *entry.values("536", "0"))):
        return "join2"
    relates_by_scheme = any(field("i") and values.scheme(field("n")) for field in entry.all("773"))
    if relates_by_scheme or "zenodo" in entry.value("909", "o") or "opendefinition.org" in entry.values("650", "2"):
        return "zenodo"
    if entry.first("003").data.strip() == "SzGeCERN" or entry.fixed("LDR", 5, 8) == "coc":
        return "invenio"
    catalogued = entry.has("008", "040", "FMT") or (entry.has("LDR") and not entry.has("980", "909"))
    return "standard" if catalogued else "invenio"


def is_work(entry: Entry) -> bool:
    """Deleted, authority, holdings and classification records are not."""
    if entry.fixed("LDR", 5) == "d" or entry.fixed("LDR", 6) in "quvwxyz" or entry.has("DEL"):
        return False
    flags = {value.lower() for value in (*entry.values("980", "ac"), *entry.values("STA", "a"))}
    if flags & _NO_WORKS or entry.first("FMT").data.strip() in ("AU", "HO"):
        return False
    # join2 files its people, institutes, grants and journals under these collections.
    return entry.has("245") or not (entry.has(*_AUTHORITY_TAGS) or flags & {"p", "i", "g", "peri"})


def kind(entry: Entry, dialect: Dialect) -> Kind:
    found = _join2_kind(entry) if dialect == "join2" else UNKNOWN
    if not found.type and dialect != "standard":
        found = _collection_kind(entry, dialect)
    if not found.type:
        found = Kind("thesis") if entry.has("502") else _catalogue_kind(entry, dialect)
    if found == Kind("thesis"):
        note = " ".join(entry.values("502", "ab")).lower()
        degrees = (genre for pattern, genre in reversed(_DEGREES.items()) if re.search(pattern, note))
        return Kind("thesis", next(degrees, ""))
    return found


def _join2_kind(entry: Entry) -> Kind:
    """336 is repeated for other vocabularies, which lack many kinds. Of join2's own, the main one has $b."""
    own = [field for field in entry.all("336") if _JOIN2_TYPES in field("2") + field("0")]
    if not own:
        return kinds.of(*entry.values("336", "a"))
    main = next((field for field in own if field("b")), own[0])
    found = _JOIN2_KINDS.get(main("m") or main("b")) or kinds.of(main("a"))
    if found.genre == "Talk" and main("x").lower().startswith(("invited", "plenary")):
        return Kind("speech", "Invited talk")
    return found if found.type else Kind("document", main("a"))


def _collection_kind(entry: Entry, dialect: Dialect) -> Kind:
    written = (value for value in entry.values("980", "ab") if not value.startswith("user-"))
    collections = {values.term(value.removeprefix("publication-")) for value in written}
    found = next((kind for name, kind in _COLLECTIONS.items() if name in collections), UNKNOWN)
    # CDS and INSPIRE keep a paper among the preprints after it has appeared.
    published = dialect == "invenio" and any(field("p") and field("v") for field in entry.all("773"))
    return Kind("article-journal") if published and found.type == "article" else found


def _catalogue_kind(entry: Entry, dialect: Dialect) -> Kind:
    # Invenio writes one leader for every record.
    material, level = (entry.fixed("LDR", 6), entry.fixed("LDR", 7)) if dialect == "standard" else (" ", " ")
    host = next((field for field in entry.all("773") if field("t")), entry.first("773"))
    if material in _MATERIALS:
        return Kind(_MATERIALS[material])
    if material == "m" and entry.fixed("008", 26) != "d":
        return Kind("software" if entry.fixed("008", 26) in "bg" else "dataset")
    if level in "ab" or (level == " " and dialect != "zenodo" and (host("t") or host("p"))):
        if level == "b" or host("x") or host("v") or host("7")[3:4] == "s" or citation.locate(host("g")).issue:
            return Kind("article-journal")
        if entry.has("111", "711"):
            return Kind("paper-conference")
        in_book = host("z") or host("7")[3:4] == "m" or (host("d") and not citation.locate(host("g")).volume)
        return Kind("chapter" if in_book else "article-journal")
    if level in "si":
        return Kind("periodical" if level == "s" else "webpage")
    contents = entry.fixed("008", 24, 28)
    if "m" in contents or "t" in contents:
        return Kind("thesis" if "m" in contents else "report")
    if level != " ":
        return Kind("manuscript") if material == "t" else Kind("book", "Proceedings" if entry.has("111") else "")
    has_isbn = entry.has("020")
    return Kind(_ALEPH_FORMATS.get(entry.first("FMT").data.strip(), "book" if has_isbn or entry.has("008") else ""))

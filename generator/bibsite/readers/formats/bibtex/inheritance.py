"""What an entry takes from those that its `xdata` and `crossref` name."""

from collections.abc import Callable

from bibsite.problems import Unreadable
from bibsite.readers.formats.bibtex.loans import Parent

Fields = dict[str, str]

# These describe the whole book or issue. Its DOI, links, abstract and keywords are not its parts'.
_SHARED = frozenset(
    "author editor translator publisher address location organization institution school series volume number issue "
    "edition isbn issn booktitle booksubtitle journal journaltitle shortjournal maintitle mainsubtitle eventtitle "
    "eventdate venue language langid abbr".split()
)
_DATE = ("date", "year", "month", "day")


def inherit(kind: str, own: Fields, parent: Callable[[str], Parent]) -> tuple[Fields, list[str]]:
    """The entry's fields with the inherited ones, and warnings about parents that were not found."""
    fields, doubts = dict(own), []
    for link in ("xdata", "crossref"):
        for key in keys_in(fields.pop(link, "")):
            found = parent(key)
            if found.damage:
                raise Unreadable(found.damage)
            doubts += [found.doubt] if found.doubt else []
            lent = dict(found.fields) if link == "xdata" else _lent(found, kind, fields)
            if "year" in fields or "date" in fields:
                same_year = "year" in fields and "month" not in fields and fields["year"] == lent.get("year")
                lent = {name: value for name, value in lent.items() if same_year or name not in _DATE}
            fields = lent | fields
    return fields, doubts


def with_reviewed(own: Fields, parent: Callable[[str], Parent]) -> Fields:
    """A review's fields, with the title and authors of the first entry that its `related` names."""
    keys = keys_in(own.get("related", ""))
    reviewed = parent(keys[0]).fields if keys else {}
    return {f"reviewed{name}": reviewed[name] for name in ("title", "author") if name in reviewed} | own


def keys_in(value: str) -> list[str]:
    return [key.strip().lower() for key in value.split(",") if key.strip()]


def _lent(parent: Parent, kind: str, own: Fields) -> Fields:
    lent = {name: value for name, value in parent.fields.items() if name in _SHARED or name in _DATE}
    if "title" not in own:
        prefix = ""
    elif parent.type.startswith("mv") and not kind.startswith("in"):
        prefix = "main"
    else:
        prefix = "journal" if parent.type == "periodical" else "book"
    if f"{prefix}title" in own:
        lent.pop(f"{prefix}subtitle", None)
    elif f"{prefix}title" not in lent and parent.type != "article":
        lent |= {prefix + name: parent.fields[name] for name in ("title", "subtitle") if name in parent.fields}
    return lent

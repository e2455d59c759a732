"""The people and organisations of a MARC record."""

import re
from collections.abc import Iterator

from msgspec import structs

from bibsite import identifiers, limits, names, text
from bibsite.names import Credit
from bibsite.readers import values
from bibsite.readers.formats.marc.dialects import Dialect
from bibsite.readers.formats.marc.fields import Entry, Field
from bibsite.readers.schemas import punctuation
from bibsite.readers.values import roles

_ORCID = re.compile(r"orcid|^\d{4}-\d{4}-\d{4}-\d{3}[\dX]$", re.I)
_AUTHORITY_ID = re.compile(r"(?:AUTHOR\|)?\(([\w-]+)\) ?(\S+)")
_AUTHORITY_URI = re.compile(
    r"https?://(?:d-nb\.info/(gnd)|(viaf)\.org/viaf|id\.(loc)\.gov/authorities/names)/([\w-]+)/?"
)
# join2 gives every outsider, and every outside institution, the number 0.
_PLACEHOLDER = re.compile(r"[PI]:\([\w-]+\)0")


def credits(entry: Entry, dialect: Dialect) -> roles.Credits:
    return roles.sort(_credited(entry, dialect))


def _credited(entry: Entry, dialect: Dialect) -> Iterator[tuple[Credit, list[str]]]:
    # With a title in $t, a name stands for another work.
    people = [
        field for field in entry.all("100", "700", "720") if field("a") and (field.tag == "100" or not field("t"))
    ]
    limits.check_authors(len(people) // 2)
    institutions: dict[str, list[str]] = {}
    if dialect == "join2":
        if all(field("b").isdecimal() for field in people):
            people.sort(key=lambda field: int(field("b")))
        for field in entry.all("910"):
            if not _PLACEHOLDER.fullmatch(field("0")):
                institutions.setdefault(field("b") or field("6"), []).append(field("a"))
    statement = text.squeeze(entry.value("245", "c"))[:1000]
    for field in entry.all("110"):
        yield _respelt(_body(field), entry.in_other_script(field), dialect), _main_roles(field)
    for field in people:
        named = _people(field, dialect, institutions.get(field("b")) or institutions.get(field("0"), []))
        for person in (_respelt(named[0], entry.in_other_script(field), dialect),) if len(named) == 1 else named:
            yield person, _main_roles(field) if field.tag == "100" else _added_roles(field, person, statement, entry)
    if dialect == "invenio":
        yield from ((person, ["supervisor"]) for field in entry.all("701") for person in _people(field, dialect, []))
    for field in entry.all("710"):
        if dialect != "standard" and field("g"):
            yield names.organisation(_collaboration(field("g"))), ["author"]
        elif field("a") and not field("t"):
            alone = dialect != "standard" and not people
            body = _respelt(_body(field), entry.in_other_script(field), dialect)
            yield body, roles.named(field.all("e4")) or ["author" if alone else "contributor"]


def _respelt(credit: Credit, other_script: Field, dialect: Dialect) -> Credit:
    """The credit with its name in another script as a further spelling, by which the person is found too."""
    if not other_script("a"):
        return credit
    others = (_body(other_script),) if credit.name.organisation else _people(other_script, dialect, [])
    return structs.replace(credit, spellings=tuple(other.name for other in others[:1] if other.name != credit.name))


def _main_roles(field: Field) -> list[str]:
    """The main entry is the work's creator, whatever the craft, unless it is an editor or a translator."""
    named = roles.named(field.all("e4"))
    return [role for role in named if role in ("author", "editor", "translator")] or ["author"]


def _added_roles(field: Field, person: Credit, statement: str, entry: Entry) -> list[str]:
    """Older catalogues give no role, and leave it to the words of the title page."""
    if named := roles.named(field.all("e4")):
        return named
    if field("5"):  # about one library's copy
        return []
    if statement and (role := roles.in_statement(person.name.family, statement)):
        return [role]
    if statement and any(punctuation.name(name) == punctuation.name(field("a")) for name in entry.values("600", "a")):
        return ["contributor"]  # the one whom the book is about, or honours
    return ["editor" if statement and not entry.has("100") and roles.opens_with_editors(statement) else "author"]


def _people(field: Field, dialect: Dialect, institutions: list[str]) -> tuple[Credit, ...]:
    written = punctuation.name(re.sub("[،，] ?", ", ", field("a")))
    if dialect == "standard" and field.indicators[0] == "0" and "," not in written:  # a forename: "Hildegard"
        return (_detailed(names.of(f"{written} {punctuation.trimmed(field('b'))}"), field, dialect, institutions),)
    suffix = re.match(r"(?:[JS]r\.|I{2,3}\b|IV\b)", field("c"))
    people = values.name_field(f"{written}, {suffix[0]}" if suffix else written)
    return (_detailed(people[0], field, dialect, institutions),) if len(people) == 1 else people


def _detailed(credit: Credit, field: Field, dialect: Dialect, institutions: list[str]) -> Credit:
    places = field.all("u") or field.all("v")
    if dialect == "join2":  # where "fzj" only flags a member of staff
        places = [place for place in places if not (place.isalpha() and place.islower())]
    elif dialect == "standard":
        places = [punctuation.trimmed(place) for place in field.all("u")]
    numbers = field.all("01ijk")
    return names.detailed(
        credit,
        orcid=next(filter(None, (identifiers.orcid(number) for number in numbers if _ORCID.search(number))), ""),
        ids=map(_authority_id, numbers),
        affiliations=(*places, *institutions),
        corresponding=any("orresponding" in role for role in field.all("e")),
    )


def _authority_id(written: str) -> str:
    """A person's number, in a form that no other source's number has."""
    if _ORCID.search(written) or _PLACEHOLDER.fullmatch(written):
        return ""
    if written.startswith("P:("):
        return written
    if found := re.search(r"INSPIRE-\d+", written):
        return f"inspire:{found[0]}"
    if found := _AUTHORITY_URI.fullmatch(written):
        return f"{found[1] or found[2] or found[3]}:{found[4]}"
    found = _AUTHORITY_ID.fullmatch(written)
    return f"{found[1].lower().replace('de-588', 'gnd')}:{found[2]}" if found else ""


def _body(field: Field) -> Credit:
    return names.organisation(". ".join(punctuation.trimmed(part) for part in field.all("ab")).replace(".. ", ". "))


def _collaboration(written: str) -> str:
    """INSPIRE leaves the word out."""
    return written if re.search(r"(?i)collaboration|group|team|consortium", written) else f"{written} Collaboration"

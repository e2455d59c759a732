"""The people in a row, and what its other cells say of them."""

import re

from bibsite import names
from bibsite.names import Credit
from bibsite.readers import values
from bibsite.readers.schemas import credits, wos
from bibsite.readers.schemas.fields import Fields

# Producers with one of these headings always part names with semicolons, so "Olmedo Varela, Rosa Maria" is one person.
_SEMICOLON_SIGNS = frozenset(("abstractnote", "authorfullnames", "pubyear", "authorsprimary"))
_SPRINGER_SIGNS = frozenset(("itemtitle", "itemdoi"))
_SCOPUS_ID = re.compile(r" \(\d{9,12}\)")
_GLUED_INITIALS = re.compile(r"(?<=\b[A-Z]\.)(?=[A-Z][^\W\d]+(?:[ -][^\W\d]{2,})* [A-Z]\.)")
_VANCOUVER_LIST = re.compile(r"\s*[^,]+ [A-Z]{1,4}(?: Jr| \d\w\w)?, (?:[^,]+ [A-Z]{1,4}\b|et al)")
_GLUED_TITLE = re.compile(r"(?:(?:Prof|Dr|Assoc|Asst|Mr|Mrs|Ms)\.(?:-Ing\.)? )+")
_NAME_PREFIXES = ("Mc", "Mac", "De", "Di", "Du", "La", "Le", "Van", "Von", "Fitz", "Al", "El", "Da", "Del")


def take(found: Fields, headings: frozenset[str]) -> None:
    for role in ("authors", "editors", "translators"):
        found.credits[role] = _names(found.first(role), headings)
    found.credits["authors"] = _detailed(found.credits["authors"], found)
    found.credits["authors"] += (credit for cell in found.all("coauthors") for credit in _names(cell, headings))
    found.credits["authors"] += map(names.organisation, filter(str.strip, found.first("organisations").split(";")))
    supervisors = _names(found.first("supervisors"), headings)
    found.credits["contributors"] = [names.detailed(credit, role="supervisor") for credit in supervisors]


def _names(written: str, headings: frozenset[str]) -> list[Credit]:
    if not written or values.is_nobody(written):
        return []
    written = _SCOPUS_ID.sub("", written)
    if headings >= _SPRINGER_SIGNS:
        return list(values.name_list(_unglued(written)))
    if "eid" in headings:  # Scopus once joined editors with nothing between them: "Voss I.Brandt O."
        written = _GLUED_INITIALS.sub(", ", written)
    if headings & _SEMICOLON_SIGNS:
        return list(values.name_list(written + ";"))
    if "|" in written and ";" not in written:
        return list(values.name_list(written.replace("|", ";")))
    if re.fullmatch(r"\[['\"].*['\"]\]", written):  # a list as Python prints it
        written = re.sub(r"['\"], ['\"]", "; ", written[2:-2]) + ";"
    # PubMed ends "Voss I, Brandt O." with a full stop, and parts a collaboration from the people with a semicolon.
    parts = written.removesuffix(".").split(";")
    if len(parts) > 1 and any(map(_VANCOUVER_LIST.match, parts)):
        lists = (part if _VANCOUVER_LIST.match(part) else f"{part};" for part in parts)
        return [credit for listed in lists for credit in values.name_list(listed)]
    return list(values.name_list(written))


def _unglued(written: str) -> str:
    """SpringerLink joins names with nothing between them: "Ida VossOtis McBrandt"."""
    cuts = [0]
    written = _GLUED_TITLE.sub(";", written)
    for at in range(1, len(written)):
        if written[at].isupper() and written[at - 1].islower():
            name = written[max(cuts[-1], at - 100) : at].rpartition(";")[2]
            if " " in name and re.split(r"[ -]", name)[-1] not in _NAME_PREFIXES:
                cuts.append(at)
    return ";".join(written[start:end] for start, end in zip(cuts, [*cuts[1:], None], strict=True)) + ";"


def _detailed(authors: list[Credit], found: Fields) -> list[Credit]:
    orcids, corresponding = found.first("orcids"), found.first("corresponding")
    if "orcid.org" in orcids and len(each := orcids.split("|")) == len(authors):  # OpenAlex
        authors = [names.detailed(credit, orcid=orcid) for credit, orcid in zip(authors, each, strict=True)]
    elif orcids:
        authors = wos.with_orcids(authors, orcids)
    if {"true", "false"} >= set(each := corresponding.lower().split("|")) and len(each) == len(authors):
        authors = [names.detailed(c, corresponding=flag == "true") for c, flag in zip(authors, each, strict=True)]
    elif corresponding:
        authors = credits.correspond(authors, re.sub(r"\([^()]*\)", "", corresponding))
    return _affiliated(authors, found.first("addresses"))


def _affiliated(authors: list[Credit], written: str) -> list[Credit]:
    if not written:
        return authors
    if written.startswith("["):  # Web of Science
        return credits.affiliate(authors, wos.addresses(written))
    if written.startswith("("):  # Embase
        return credits.affiliate(authors, credits.parenthesised(written))
    if written.endswith(")") and (
        each := re.findall(r"(?:^|(?<=;))([^;()]++)\(((?>[^()]|\([^()]*\))*+)\)(?:;|$)", written)
    ):
        named = ((name, place) for name, places in each for place in places.split(";"))  # Dimensions
        if (affiliated := credits.affiliate(authors, named)) != authors:
            return affiliated
    places = written.split(";")  # Scopus and IEEE have one for each author, Scopus with the name in front
    if len(places) != len(authors):
        return authors
    return [names.detailed(c, affiliations=_place(c, place.strip())) for c, place in zip(authors, places, strict=True)]


def _place(credit: Credit, written: str) -> list[str]:
    if written.startswith(credit.name.surname):
        written = re.sub(r"^[^,]*(?:, (?:[^\W\d]{1,2}\.-? ?)+)?(?:,|$)", "", written)
    return [] if written == "NA" else [written]

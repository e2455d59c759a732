"""EndNote's .enw files, and the Refer format that they grew from."""

import re

from bibsite.readers.schemas import credits, fields, habits
from bibsite.readers.schemas.fields import Fields, Pairs
from bibsite.readers.values import kinds
from bibsite.readers.values.kinds import Kind
from bibsite.scanners.lines import Dialect

_MEANINGS = fields.meanings(
    type="%0",
    type_of_work="%9",
    key="%F",
    title="%T",
    original_title="%Q",
    authors="%A",
    editors="%E",
    translators="%?",
    year="%D",
    date="%8",
    secondary_title="%B",
    container_title="%J",
    container_short="%O",
    series="%S",
    volume="%V",
    issue="%N",
    pages="%P",
    edition="%7",
    publisher="%I",
    publisher_place="%C",
    abstract="%X",
    keywords="%K",
    language="%G",
    resource_number="%R",
    identifier="%M",
    standard_numbers="%@",
    url="%U",
    pdf="%>",
    database="%~ %W",
    private="%Z %< %^",
    ignored="%[ %=",  # when it was accessed and modified
)
_BY_TYPE = {
    "chapter": _MEANINGS | fields.meanings(chapter="%&"),
    "paper-conference": _MEANINGS | fields.meanings(tertiary_authors="%Y"),
    "thesis": _MEANINGS | fields.meanings(supervisors="%Y"),
}


def _interpret(pairs: Pairs) -> Fields:
    tags = dict(reversed(pairs))
    kind = kinds.refined(kinds.of_reference_type(tags["%0"]) if "%0" in tags else _implied(tags), tags.get("%9", ""))
    found = fields.sort(pairs, _BY_TYPE.get(kind.type, _MEANINGS))
    found.kind = kind
    if tags.get("%0") == "Edited Book" and "%E" not in tags:
        found.move("authors", "editors")
    if "%E" not in tags:
        found.move("tertiary_authors", "editors")  # the ACL Anthology's editors
    if "%A" not in tags and "%0" not in tags:
        found.move("original_title", "organisations")  # as in Refer
    # %R is a DOI to EndNote, and a report's number to Refer.
    found.move("resource_number", "doi" if "10." in tags.get("%R", "") else "number")
    if kind.type == "paper-conference" and "%B" not in tags and "%J" not in tags:
        found.move("series", "container_title")
    elif kind.type in kinds.IN_PERIODICALS and "%J" in tags:  # then %B may be a section, a special issue or a year
        found.put("secondary_title")
    if tags.get("%2", "").startswith("PMC"):
        found.add("pmcid", tags["%2"].split()[0])
    found.put("title", found.first("title").replace(" : ", ": "))  # as library catalogues space it
    habits.pubmed_number(found, tags.get("%M", ""))
    habits.settle(found)
    credits.take(found)
    habits.web_links_only(found, "pdf")
    found.lists_keywords = False
    return found


def _implied(tags: dict[str, str]) -> Kind:
    if "%J" in tags or {"%B", "%V", "%N"} <= tags.keys():
        return Kind("article-journal")
    if re.search(r"(?i)proceedings|conference|workshop|symposium", tags.get("%B", "")):
        return Kind("paper-conference")
    return kinds.UNKNOWN


DIALECT = Dialect(
    format="endnote",
    opener=r"%0[ \t]+[A-Za-z]",
    tag=re.compile(r"[ \t]*+(%[!-~])(?:[ \t]|$)"),
    once=("%0", "%T"),
    prose=("%X", "%Z", "%<"),
    strays=r"%[A-Z0-9][ \t]",
    interpret=_interpret,
)

"""RefWorks' tagged format, which many library catalogues and publishers also offer."""

import re

from bibsite.readers.schemas import credits, fields, habits
from bibsite.readers.schemas.fields import Fields, Pairs
from bibsite.readers.values import kinds
from bibsite.scanners.lines import Dialect

_MEANINGS = fields.meanings(
    type="RT",
    key="ID",
    title="T1",
    original_title="OT",
    authors="A1",
    editors="A2",
    translators="A4",
    year="YR",
    date="FD",
    secondary_title="T2",
    container_title="JF",
    container_short="JO",
    series="T3",
    volume="VO",
    issue="IS",
    pages="SP",
    last_page="OP",
    edition="ED",
    publisher="PB",
    publisher_place="PP",
    abstract="AB",
    keywords="K1",
    language="LA",
    doi="DO",
    pmid="PMID",
    pmcid="PMCID",
    standard_numbers="SN",
    url="UL LK",
    private="NO",
    ignored="SR RD CR",
)


def _interpret(pairs: Pairs) -> Fields:
    found = fields.sort([(tag.upper(), value) for tag, value in pairs], _MEANINGS)
    found.kind = kinds.of_reference_type(found.first("type"))
    if not (found.first("container_title") or found.first("secondary_title")):
        found.move("container_short", "container_title")
    elif found.first("container_title") and found.kind.type in kinds.IN_PERIODICALS:
        found.put("secondary_title")
    habits.settle(found)
    credits.take(found)
    return found


DIALECT = Dialect(
    format="refworks",
    opener=r"RT [A-Z][A-Za-z ,/()-]{2,40}$",
    # CNKI writes some tags in lower case. Only a lone number after one tells it from a word of an abstract.
    tag=re.compile(r"[ \t]*+(?!FN |VR |PT )([A-Z][A-Z0-9]|PMC?ID|vo|(?:is|sp|op|yr)(?= [\d-]+\s*$))(?: (?! -)|$)"),
    once=("RT", "T1"),
    prose=("AB", "NO"),
    strays=r"(?:A1|T1) [^\s-]",
    interpret=_interpret,
)

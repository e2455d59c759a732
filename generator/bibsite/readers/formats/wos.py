"""Web of Science's plain text."""

import re

from bibsite.readers.schemas import wos
from bibsite.scanners.lines import Dialect

NO_RECORDS = re.compile(r"FN .*\s+VR .*\s+EF\s*\Z")
DIALECT = Dialect(
    format="wos",
    opener=r"(?<!^   )PT [A-Z][ \t]*$",  # after three spaces it is the "Part I" of a wrapped title
    tag=re.compile(r"[ \t]*+([A-Z][A-Z0-9](?= (?! -)|$)) ?"),
    once=("PT", "TI"),
    prose=(),
    strays=r"(?:AU|AF|TI) [^\s-]",
    interpret=wos.interpret,
    end="ER",
    needs_end=lambda pairs: True,
)

"""CSV and TSV: what databases export, and lists that people type."""

import re

_HEADER = re.compile(r'(?im)(?:^|[,;\t])"?(?:title|titel|ti)"?[,;\t]"?(?:authors?|year|so|publication)"?[,;\t\n]')


def recognises(text: str) -> bool:
    """Whether one of the first lines is the header of a table of publications."""
    return bool(_HEADER.search(text[:10_000]))

"""The words of a PDF, for the search."""

import logging
import re
import warnings
from pathlib import Path

import pypdf

_BROKEN_WORD = re.compile(r"\b(\w++)-\n(\w+)")


def words(path: Path) -> str:
    """Each once, between spaces. Empty for a file that is damaged, encrypted or only a scan."""
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        with path.open("rb") as stream, warnings.catch_warnings(action="ignore"):
            text = "\n".join([page.extract_text() for page in pypdf.PdfReader(stream).pages])
    except Exception:  # on a damaged file, pypdf raises errors of any class
        return ""
    # The hyphen at a line's end may break a word or join two, so both readings are kept.
    rejoined = map("".join, _BROKEN_WORD.findall(text))
    return " ".join(dict.fromkeys([*text.split(), *rejoined])).encode(errors="replace").decode()

"""Bytes to text. chardet decides, given what the owner sets or the file declares."""

import json
import re
from collections.abc import Callable
from typing import NamedTuple

from bibsite import problems
from bibsite.problems import Place, Problem

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# Those that bibliographies are saved in. With all of chardet's, a German name passes for Vietnamese and LaTeX for HZ.
_LEGACY = """cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp874 iso8859-1 iso8859-2 koi8-r mac-roman
    gb18030 big5hkscs cp932 euc_jis_2004 iso2022_jp_2 cp949""".split()
_DECLARATION = re.compile(
    rb"""%[ ]Encoding:[ ] ([\w-]+)                    # JabRef: % Encoding: Cp1250
    | <\?xml [^>]* encoding=["'] ([\w-]+)             # <?xml version="1.0" encoding="ISO-8859-2"?>
    """,
    re.X,
)


class Encoding(NamedTuple):
    name: str
    guessed: bool = False

    def decode(self, data: bytes) -> str:
        """The text, with "\\n" between its lines."""
        text = data.decode(self.name, "replace")
        if "\r" in text:
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        # Files that were joined end to end have byte order marks in the middle.
        return text.replace("\ufeff", "")


Detect = Callable[[bytes, str], Encoding]


def detect(data: bytes, setting: str = "") -> Encoding:
    """Unicode is always a candidate, since editors save a file again as UTF-8 and leave its declaration."""
    import chardet
    from chardet.registry import lookup_encoding

    declaration = _DECLARATION.search(data[:1000])
    declared = lookup_encoding((declaration[1] or declaration[2]).decode()) if declaration else None
    # A declaration of Unicode adds nothing, and is often untrue.
    given = lookup_encoding(setting) or (None if declared in _UNICODE else declared)
    verdict = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=[*_UNICODE, *([given] if given else _LEGACY)],
        no_match_encoding=given or "cp1252",
        compat_names=False,
    )
    # It names none for what it takes for binary, as it does a list that starts with "BMJ" or has a control character.
    name = verdict["encoding"] or given or "utf-8"
    return Encoding(name, guessed=not given and name not in _UNICODE)


def decode(data: bytes) -> str:
    """The text of bytes that no setting speaks of."""
    return detect(data).decode(data)


def doubt(place: Place, guess: str, text: str) -> Problem | None:
    """For text that starts at `place` and whose encoding was guessed. None when no letter depends on the guess."""
    letter = re.search(r"[^\x00-\x7f]", text)
    if not letter:
        return None
    start = letter.start()
    sample = text[max(0, start - 10) : start].rpartition("\n")[2] + text[start : start + 20].partition("\n")[0]
    message = (
        f"this file is not UTF-8, so its encoding was guessed to be {guess}, which gives {sample!r};"
        " save it as UTF-8, or name its encoding in the setting `reading.encodings`"
    )
    fix = f'[reading.encodings]\n{json.dumps(place.file, ensure_ascii=False)} = "{guess}"'
    return problems.doubt("guessed-encoding", Place(place.file, place.line + text.count("\n", 0, start)), message, fix)

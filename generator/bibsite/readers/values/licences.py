"""Licences, and whether a work is open access."""

import re
from collections.abc import Iterable

from bibsite import identifiers
from bibsite.model import Licence
from bibsite.readers.values.flags import yes_or_no
from bibsite.text import markup

_CREATIVE_COMMONS = re.compile(r"cc[ -](by(?:[ -](?:nc|nd|sa))*)(?:[ -](\d\.\d))?", re.I)
_COMMONS_ADDRESS = re.compile(r"creativecommons\.org/(?:licenses/([a-z-]+)/(\d\.\d)|publicdomain/(zero))")
_VAGUE = re.compile(r"other.*|notspecified|unspecified.*|implied-oa|publisher-specific.*|noassertion", re.I)
_ACCESS = re.compile(
    r"(open|closed|restricted|embargoed|metadata[ -]?only)[ _-]?access|^(open|closed|restricted)$", re.I
)
_COAR_ACCESS = {"c_abf2": True, "c_f1cf": False, "c_16ec": False, "c_14cb": False}
_LICENCE = re.compile(
    r"licen[cs]e|lizenz|creative ?commons|public ?domain|\bcc[ -]?(0|by|zero)|\b(mit|bsd|l?gpl)\b", re.I
)
_LICENCE_ADDRESS = re.compile(r"https?://[^\s<>\"]*[^\s<>\".,;)]")
_OPEN_ROUTE = re.compile(r"(?i)\b(?:gold|green|hybrid|bronze|diamond|all oa)\b")


def licence(name: str, url: str = "") -> Licence | None:
    """Creative Commons' ids and addresses say the same, so either gives the other."""
    if name.startswith(("http://", "https://")):
        name, url = "", url or name
    if not name and (address := _COMMONS_ADDRESS.search(url)):
        name = "cc0" if address[3] else f"cc-{address[1]}-{address[2]}"
    if re.fullmatch(r"(?i)cc-?(0|zero)(-1\.0)?", name):
        return Licence("CC0 1.0", url or "https://creativecommons.org/publicdomain/zero/1.0/")
    if found := _CREATIVE_COMMONS.fullmatch(name):
        terms, version = found[1].lower().replace(" ", "-"), found[2] or ""
        implied = version and f"https://creativecommons.org/licenses/{terms}/{version}/"
        return Licence(f"CC {terms.upper()} {version}".strip(), url or implied)
    name = "" if _VAGUE.fullmatch(name) else name
    return Licence(name, url) if name or url else None


def open_access(written: str) -> bool | None:
    """From "yes", "closed", COAR's code, or a route such as "Green Published"."""
    answers = (yes_or_no(written), _access(written), True if _OPEN_ROUTE.search(written) else None)
    return next((answer for answer in answers if answer is not None), None)


def rights(statements: Iterable[tuple[str, str]]) -> tuple[Licence | None, bool | None]:
    """The licence, and whether the work is open access, from (text, URI) pairs that speak of either."""
    name = url = ""
    is_open: bool | None = None
    for written, uri in statements:
        written = markup.plain(written)
        inside = _LICENCE_ADDRESS.search(written)
        address = identifiers.web_address(uri) or (inside[0] if inside else "")
        access = _access(uri) if _access(uri) is not None else _access(written)
        if access is not None and not _LICENCE.search(f"{written} {uri}"):
            is_open = access if is_open is None else is_open
        elif identifiers.web_address(uri) or _LICENCE.search(written):
            if address and url and address != url:
                continue
            url = url or address
            name = name or (written if written != address and len(written) <= 150 else "")
    if is_open is None and "creativecommons.org" in url:
        is_open = True
    return Licence(name, url) if name or url else None, is_open


def _access(written: str) -> bool | None:
    if match := _ACCESS.search(written if len(written) <= 80 else ""):
        return match[0].lower().startswith("open")
    return _COAR_ACCESS.get(written.rpartition("/")[2])

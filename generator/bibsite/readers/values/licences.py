"""Licences that a record names by a short id, such as SPDX's."""

import re

from bibsite.model import Licence

_CREATIVE_COMMONS = re.compile(r"cc[ -](by(?:[ -](?:nc|nd|sa))*)(?:[ -](\d\.\d))?", re.I)
_COMMONS_ADDRESS = re.compile(r"creativecommons\.org/(?:licenses/([a-z-]+)/(\d\.\d)|publicdomain/(zero))")
_VAGUE = re.compile(r"other.*|notspecified|unspecified.*|implied-oa|publisher-specific.*|noassertion", re.I)


def of(name: str, url: str = "") -> Licence | None:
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

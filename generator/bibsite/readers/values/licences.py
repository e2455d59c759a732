"""Licences, and whether a work is open access."""

import re
from collections.abc import Iterable

from bibsite import identifiers, names
from bibsite.model import Licence
from bibsite.patterns import lazy
from bibsite.readers.values.flags import yes_or_no
from bibsite.text import markup

_COMMONS_ID = lazy(r"cc[ _-]?(by(?:[ _-](?:nc|nd|sa))*)(?:[ _-](\d\.\d))?", re.I)
_ZERO_ID = lazy(r"cc[ -]?(?:0|zero)(?:[ -]1\.0)?", re.I)
_COMMONS_ADDRESS = lazy(r"creativecommons\.org/(?:licenses/([a-z-]+)/(\d\.\d)|publicdomain/(zero))")
_COMMONS = lazy(r"creative ?commons|\bcc[ -]?(?:by|0|zero)\b", re.I)
_NAMES_A_LICENCE = lazy(rf"{_COMMONS.pattern}|licen[cs]e|lizenz|public ?domain|\b(?:mit|bsd|l?gpl)\b", re.I)
_VAGUE = lazy(r"other.*|notspecified|unspecified.*|implied-oa|publisher-specific.*|noassertion", re.I)
_ADDRESS = lazy(r"https?://[^\s<>\"]*[^\s<>\".,;)]")
_LONGEST_NAME = 150  # more is the licence's text

_CLOSED = lazy(
    r"""\b(?:closed|restricted|embargoed|metadata[ -]?only|(?:not?|non)[ -]open)[ _-]?access
      | ^(?:closed|restricted|embargoed)$ | \bc_(?:f1cf|16ec|14cb)$  # COAR's codes""",
    re.I | re.X,
)
_OPEN = lazy(
    r"""open[ _-]?access | ^(?:open|oa|unrestricted)$ | \bc_abf2$
      | ^(?:unrestricted|free)[ ](?:online[ ])?access | ^kostenfrei  # as catalogues label a link""",
    re.I | re.X,
)
_OPEN_ROUTE = lazy(r"\b(?:gold|green|hybrid|bronze|diamond|all oa)\b", re.I)


def licence(name: str, url: str = "") -> Licence | None:
    """From a field that is meant for a licence. Creative Commons' ids and addresses each give the other."""
    if inside := _ADDRESS.search(name):
        url = url or inside[0]
    if len(name) > _LONGEST_NAME or _ADDRESS.match(name) or _VAGUE.fullmatch(name):
        name = ""
    if not name and (address := _COMMONS_ADDRESS.search(url)):
        name = "cc0" if address[3] else f"cc-{address[1]}-{address[2]}"
    if _ZERO_ID.fullmatch(name):
        return Licence("CC0 1.0", url or "https://creativecommons.org/publicdomain/zero/1.0/")
    if commons := _COMMONS_ID.fullmatch(name):
        terms, version = re.sub("[ _]", "-", commons[1].lower()), commons[2] or ""
        implied = version and f"https://creativecommons.org/licenses/{terms}/{version}/"
        return Licence(f"CC {terms.upper()} {version}".strip(), url or implied)
    return Licence(name, url) if name or url else None


def open_access(written: str) -> bool | None:
    """From "yes", "closed", COAR's code, or a route such as "Green Published"."""
    answers = (yes_or_no(written), _access(written), True if _OPEN_ROUTE.search(written) else None)
    return next((answer for answer in answers if answer is not None), None)


def labels_open_copy(label: str) -> bool:
    """Whether a link's label says that anybody may read what it leads to."""
    return bool(_access(label[:_LONGEST_NAME]))


def rights(statements: Iterable[tuple[str, str]]) -> tuple[Licence | None, bool | None]:
    """The licence, and whether the work is open access, from (text, URI) pairs that may speak of either or neither."""
    name = url = ""
    is_open: bool | None = None
    for written, uri in statements:
        inside = _ADDRESS.search(written)
        written, address = markup.plain(written), identifiers.web_address(uri)
        access = _access_alone(written, uri)
        if access is not None:
            is_open = access if is_open is None else is_open
        elif address or _NAMES_A_LICENCE.search(written):
            address = address or (inside[0] if inside else "")
            if not (address and url and address != url):  # or it is a second licence
                name, url = name or written, url or address
    return licence(name, url), _implied(name, url) if is_open is None else is_open


def settled(given: Licence) -> tuple[Licence | None, bool | None]:
    """A record's licence as it is shown, and what it says of open access."""
    name = names.without_emails(markup.plain(given.name))
    access = _access_alone(name, given.url)
    if access is not None:
        return None, access
    return licence(name, identifiers.web_address(given.url)), _implied(name, given.url)


def _implied(name: str, url: str) -> bool | None:
    return True if _COMMONS.search(f"{name} {url}") else None


def _access_alone(written: str, uri: str) -> bool | None:
    """What a statement says of access, if it names no licence."""
    if _NAMES_A_LICENCE.search(f"{written} {uri}"):
        return None
    by_uri = _access(uri)
    return _access(written) if by_uri is None else by_uri


def _access(written: str) -> bool | None:
    if len(written) > _LONGEST_NAME:
        return None
    if _CLOSED.search(written):
        return False
    return True if _OPEN.search(written) else None

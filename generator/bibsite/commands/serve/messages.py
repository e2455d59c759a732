"""What the server hands to a route, and gets back."""

from collections.abc import Mapping
from typing import NamedTuple


class Request(NamedTuple):
    method: str  # HEAD counts as GET
    path: str  # decoded
    query: str  # as it was sent
    headers: Mapping[str, str] = {}  # by their names in lower case
    body: bytes = b""


class Response(NamedTuple):
    status: int
    suffix: str = ".txt"  # tells the type of the body
    body: bytes = b""
    location: str = ""
    headers: tuple[tuple[str, str], ...] = ()

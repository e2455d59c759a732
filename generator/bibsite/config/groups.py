"""The `[[groups]]`, `[rename]` and `[members]` tables."""

from msgspec import Struct


class Grouping(Struct, frozen=True, kw_only=True):
    name: str


class Rename(Struct, frozen=True, kw_only=True):
    """From a name or id in the records to the name to show."""


class Members(Struct, frozen=True, kw_only=True):
    within_tenure: bool = False

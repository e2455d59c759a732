"""The `[[sections]]` of a formatted list."""

from msgspec import Struct


class Section(Struct, frozen=True, kw_only=True):
    title: str

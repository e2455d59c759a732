"""The `[[sources]]` that `sync` fetches, and the `[services]` that it and `add` ask."""

from msgspec import Struct


class SyncSource(Struct, frozen=True, kw_only=True):
    name: str = ""


class Services(Struct, frozen=True, kw_only=True):
    """Each service's base URL."""

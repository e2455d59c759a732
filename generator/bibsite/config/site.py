"""The `[site]` table: how the site looks and what it holds."""

from typing import Literal

from msgspec import Struct


class Site(Struct, frozen=True, kw_only=True):
    group_by: Literal["year", "type", "author"] = "year"
    entries: Literal["compact", "full"] = "compact"
    style: str = "apa"  # a built-in style, or the path of a `.csl` file
    author_pages: Literal["all", "members"] = "all"
    search_abstracts: bool = True

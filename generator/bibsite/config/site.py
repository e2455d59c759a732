"""The `[site]` table: how the site looks and what it holds."""

import re
from typing import Literal, get_args

from msgspec import Struct

from bibsite.identifiers import web_address
from bibsite.model import CSL_TYPES

Browse = Literal["years", "types", "venues", "keywords"]
Citation = Literal["apa", "ieee", "chicago", "mla", "vancouver", "bibtex", "ris", "csl-json"]
Download = Literal["bibtex", "ris", "csl-json"]
Metadata = Literal["scholar", "json-ld", "open-graph", "abstract"]

# The names that reports take too. CSL's own "article" is a preprint.
_TYPE_NAMES = {
    "article": "article-journal",
    "preprint": "article",
    "conference paper": "paper-conference",
    "talk": "speech",
    "poster": "poster",
}


def is_link(written: str) -> bool:
    """Whether the owner may link to this: a web address, or a path on the site or its host."""
    return bool(web_address(written) or re.fullmatch(r"(?!//)[^:\\\x00-\x20]+", written))


class MenuLink(Struct, frozen=True, kw_only=True):
    title: str
    url: str  # a web address, or a page of the site

    def __post_init__(self) -> None:
        if not is_link(self.url):
            raise ValueError(f"`url` must be an http, https, ftp or mailto address or a page's path, not {self.url!r}")


class OwnField(Struct, frozen=True, kw_only=True):
    """How to show a field that has no meaning to bibsite."""

    name: str
    show: Literal["button", "mark", "fact"]
    label: str = ""
    sign: Literal["", "*", "†", "‡", "§", "¶", "#"] = ""  # of a mark


class OldAddress(Struct, frozen=True, kw_only=True):
    old: str
    new: str  # a page of the site, such as "people.html"


class Site(Struct, frozen=True, kw_only=True):
    group_by: Literal["year", "type", "author"] = "year"
    entries: Literal["compact", "full"] = "compact"
    style: str = "apa"  # a built-in style, or the path of a `.csl` file
    page_size: int = 100
    numbered: bool = False  # lists count down
    type_order: tuple[str, ...] = ()  # the types that come first

    logo: str = ""  # an image file, or a web address
    accent: str = ""
    menu: tuple[MenuLink, ...] = ()
    footer: str = ""  # text, with links as in Markdown
    extra_css: str = ""  # a file
    news: int = 4  # items on the front page
    fields: tuple[OwnField, ...] = ()
    redirects: tuple[OldAddress, ...] = ()
    keep_file_paths: bool = False  # attached documents are also published at their paths in the records folder

    # Less of each of these makes a smaller site.
    author_pages: Literal["all", "members"] = "all"
    browse: tuple[Browse, ...] = get_args(Browse)
    cite: tuple[Citation, ...] = get_args(Citation)
    downloads: tuple[Download, ...] = get_args(Download)
    metadata: tuple[Metadata, ...] = get_args(Metadata)
    embed: bool = True
    search_abstracts: bool = True
    search_pdfs: bool = False

    def __post_init__(self) -> None:
        if self.accent and not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", self.accent):
            raise ValueError(f'`accent` must be a colour such as "#1f5f8b", not {self.accent!r}')
        if self.news < 0:
            raise ValueError("`news` must be 0 or more")
        for name in self.type_order:
            if name not in _TYPE_NAMES and name not in CSL_TYPES:
                usual = ", ".join([*_TYPE_NAMES, "book", "chapter", "thesis", "report", "dataset", "software"])
                raise ValueError(f"`type_order` has no type {name!r}; write one of {usual}, or another of CSL's")
        if self.page_size < 2:
            raise ValueError("`page_size` must be 2 or more")

    @property
    def first_kinds(self) -> tuple[str, ...]:
        """`type_order`, as works name their types."""
        return tuple(_TYPE_NAMES.get(name, name) for name in self.type_order)

"""What all pages have in common."""

from msgspec import Struct

from bibsite.config.site import Site


class Page(Struct, frozen=True, tag=True, tag_field="_", omit_defaults=True, gc=False):
    """A file of the site. It holds all that it shows beyond the frame, so an equal page need not be rendered again."""

    address: str

    def gives(self, address: str) -> bool:
        """Whether rendering this page yields the file of that address, or a piece of it."""
        return address == self.address


class Row(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A part of a page. Pages repeat these by the hundred thousand, so they are stored without their fields' names."""


class Pointer(Row, frozen=True):
    """A name, with the page that it leads to if there is one."""

    label: str
    address: str = ""
    count: int = 0  # of the works behind it, where the page shows that
    detail: str = ""


class MenuItem(Row, frozen=True):
    url: str  # an address in the site, a path on its host, or a web address
    title: str = ""  # the owner's
    word: str = ""  # names an interface word, in place of a title


class Frame(Struct, frozen=True, kw_only=True):
    """What every page shows. A count or a date in here would make each new record rewrite the whole site."""

    title: str
    description: str
    base_url: str
    language: str
    settings: Site
    menu: tuple[MenuItem, ...]
    browse: tuple[str, ...]  # the directories that have something in them: "years", "types", "venues", "keywords"
    members: tuple[str, ...]  # their slugs

"""What an old site holds, in terms that are the same for every tool."""

from collections.abc import Iterator

from msgspec import Struct

from bibsite.commands.importing.plan import LeftOut
from bibsite.scanners.tree import Node


class Copy(Struct, frozen=True):
    """A file that the readers understand as it is: works or a person."""

    source: str  # in the repository
    name: str  # in the records folder
    content: bytes


class Text(Struct, frozen=True, kw_only=True):
    """A page or a post, which has to be rewritten."""

    source: str
    address: str  # on the old site; "/" is the front page, and an entry that is only in a list has none
    title: str = ""
    body: str = ""  # with the old site's tags and links
    is_news: bool = False
    date: str = ""
    summary: str = ""
    image: str = ""
    link: str = ""  # where it leads, if it only points elsewhere
    redirects: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()  # its categories and tags
    collection: str = ""  # such as "projects"; one page lists the texts of each
    category: str = ""  # its heading in that list
    lists: tuple[str, ...] = ()  # the collections that this page lists
    categories: tuple[str, ...] = ()  # the only ones that it lists, if any
    position: int = 0  # in its list


class Contents(Struct, frozen=True, kw_only=True):
    tool: str
    title: str
    description: str = ""
    urls: tuple[str, ...] = ()  # the first is the one that the settings give
    language: str = ""
    owner: str = ""  # whoever the settings name; on a lab's site, its head
    copies: tuple[Copy, ...] = ()
    texts: tuple[Text, ...] = ()
    menu: tuple[tuple[str, str], ...] = ()  # titles and addresses
    sections: tuple[str, ...] = ()  # of the people page
    top: str = ""  # the folder that stands for the top of the records folder, with its slash
    left_out: tuple[LeftOut, ...] = ()


def menu_items(menu: Node) -> Iterator[tuple[str, str]]:
    """The links at any depth of a menu's settings."""
    if address := menu.first("url", "link", "permalink", "href", "pageRef").text:
        yield menu.first("title", "name", "text").plain, address
    for part in menu if menu.is_list else (value for _, value in menu.members()):
        yield from menu_items(part)


def with_address(content: bytes, address: str) -> bytes:
    """A record that says where its page was, which the old site knew from its settings."""
    opening, line_end, rest = content.partition(b"\n")
    if not opening.rstrip().endswith((b"---", b"+++")) or '"' in address or "\\" in address:
        return content
    sign = ":" if b"---" in opening else " ="
    return opening + line_end + f'permalink{sign} "{address}"\n'.encode() + rest

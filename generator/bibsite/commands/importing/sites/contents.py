"""What an old site holds, in terms that are the same for every tool."""

import json
import re
from collections.abc import Iterator

from msgspec import Struct

from bibsite.commands.importing.plan import LeftOut
from bibsite.scanners.tree import Node

_GROUP = re.compile(r"\b(?:lab|labs|laboratory|group|team|cent(?:er|re)|institute|project)\b", re.I)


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
    served: tuple[tuple[str, str], ...] = ()  # each document that the site had an address for, and that address
    left_out: tuple[LeftOut, ...] = ()


def menu_items(menu: Node) -> Iterator[tuple[str, str]]:
    """The links at any depth of a menu's settings."""
    if address := menu.first("url", "link", "permalink", "href", "pageRef").text:
        yield menu.first("title", "name", "text").plain, address
    for part in menu if menu.is_list else (value for _, value in menu.members()):
        yield from menu_items(part)


def names_a_group(name: str) -> bool:
    return bool(_GROUP.search(name))


def with_key(content: bytes, key: str, value: str) -> bytes:
    """A file whose front matter also says what the old site knew from its settings, such as the page's address."""
    opening, line_end, rest = content.partition(b"\n")
    if not opening.rstrip().endswith((b"---", b"+++")):
        return content
    sign = ":" if b"---" in opening else " ="
    return opening + line_end + f"{key}{sign} {json.dumps(value, ensure_ascii=False)}\n".encode(errors="replace") + rest

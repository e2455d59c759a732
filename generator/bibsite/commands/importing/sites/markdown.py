"""The Markdown of an old site's page: without its theme's layout, and with links that work in the records folder."""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from bibsite import addresses
from bibsite.commands.importing.sites.files import Files
from bibsite.config.reading import Reading
from bibsite.readers.attachments import SCHEME

_UNSEEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|svg|form)\b.*?(?:</\1>|\Z)|<(?:link|meta)\b[^<>]*>", re.S | re.I
)
_FRAME = re.compile(
    r"""<(?:iframe|video|source|embed)\b[^<>]*?\bsrc=["']([^"']+)["'][^<>]*>(?:.{0,500}?</iframe>)?""", re.I | re.S
)
_BOX = re.compile(r"<(/?)(?:div|section|article|center|header|main)\b[^<>]*>", re.I)
_LIST_ITEM = re.compile(r" *(?:[-*+]|\d+\.) ")
_CODE = re.compile(r"(?ms)(^ *```.*?^ *```|`[^`\n]+`)")
_ADDRESS = re.compile(
    r"""(?P<before> \]\(\s*+ | ^\[[^\]^\n]+\]:[ ]++ | \b(?:href|src)=["'] )
        (?: <(?P<enclosed>[^<>\n]*)>
          | (?<=["']) (?P<quoted>[^"'<>\n]*)
          | (?P<bare> (?>[^\s()]|\([^\s()]*\))++ ) )""",
    re.M | re.X,
)


def without_layout(markdown: str) -> str:
    """Markdown is not read inside a `div`, and what was indented there would pass for code."""
    pieces = re.split(r"(?ms)(^ *```.*?^ *```)", markdown)
    for position in range(0, len(pieces), 2):
        text = _FRAME.sub(r"\n\n[\1](<\1>)\n\n", _UNSEEN.sub("", pieces[position]))
        pieces[position] = re.sub(r"\n\s*\n", "\n\n", "\n".join(_unboxed(text)))
    return "".join(pieces)


def _unboxed(text: str) -> Iterator[str]:
    depth = 0
    for line in text.split("\n"):
        is_layout = (depth or line.lstrip().startswith("<")) and not _LIST_ITEM.match(line)
        depth = max(0, depth + sum(-1 if slash else 1 for slash in _BOX.findall(line)))
        yield _BOX.sub("\n\n", line.lstrip() if is_layout else line)


def letters(markdown: str) -> int:
    """How much it says, headings and addresses aside."""
    return len(re.sub(r"(?m)^#.*|<[^<>]*>|\]\([^()]*\)|\W", "", markdown))


def shows_something(markdown: str) -> bool:
    return bool(letters(markdown)) or "![" in markdown or "<img" in markdown


class Links(NamedTuple):
    files: Files
    reading: Reading
    lists: dict[str, str]  # the new addresses of the old site's lists

    def followed(self, markdown: str, beside: str, page: str) -> str:
        """`beside` is the text's file, and `page` its old address."""

        def replaced(link: re.Match[str]) -> str:
            written = link["enclosed"] or link["quoted"] or link["bare"] or ""
            address = self._address(written.strip(), beside, page)
            return link["before"] + address.replace(" ", "%20").replace("(", "%28").replace(")", "%29")

        pieces = _CODE.split(markdown)
        pieces[::2] = [_ADDRESS.sub(replaced, piece) for piece in pieces[::2]]
        return "".join(pieces)

    def _address(self, written: str, beside: str, page: str) -> str:
        """A page keeps its old address from the top, which is now its alias."""
        path, mark, fragment = written.partition("#")
        own = self.reading.old_path(path)
        if not path or (SCHEME.match(path) and not own) or path.startswith("/pages/"):
            return written
        base = urlsplit(next(iter(self.reading.old_urls), "")).path.rstrip("/")
        path = unescape(own or (path.removeprefix(base) if path.startswith(f"{base}/") else path))
        if path.endswith(".md"):  # as Hugo's `ref` takes it
            path = "/" + re.sub(r"(?:/_?index)?\.md$", "/", path).lstrip("./")
        from_top = _joined(page, path)
        if name := self.files.take(path, beside, from_top):
            return quote(name) + mark + fragment
        if not bare(from_top) or bare(from_top) in self.lists:
            return self.lists.get(bare(from_top), addresses.FRONT)
        if re.match(r"(?:www\.[\w.-]+|[\w.-]+\.(?:com|org|edu|net))(?:/|$)", written):  # which lacks only its scheme
            return f"https://{written}"
        return written if own else from_top + mark + fragment


def bare(address: str) -> str:
    """One spelling for /team, /team/, /team.html and /team/index.html."""
    return unquote(address).removesuffix("index.html").removesuffix(".html").strip("/")


def _joined(page: str, path: str) -> str:
    parts = [] if path.startswith("/") else page.split("/")[1:-1]
    for part in path.removeprefix("/").split("/"):
        parts = parts[:-1] if part == ".." else parts if part == "." else [*parts, part]
    return re.sub("//+", "/", "/" + "/".join(parts))

"""Tell bibsite's files from other people's where the manifest does not: by their address and their content together."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from bibsite import addresses, problems
from bibsite.output import manifest
from bibsite.problems import Problem

GENERATOR = b'<meta name="generator" content="bibsite'
# Where a hidden work shows, and owners have little reason to write.
OWN_FOLDERS = (addresses.WORKS, addresses.SEARCH)

_HEAD = 2**16  # the bytes in which a mark is looked for
_MOST_NAMED = 30  # in one message
_XML = rb'\A<\?xml version="1.0" encoding="utf-8"\?>\n'
_IN_SITEMAP = f"(?:{addresses.WORKS}/|{addresses.PERSONS}/|{addresses.ANY_SITEMAP})"
# The addresses of each kind of file, and what bibsite writes near its start.
_MARKS = (
    (addresses.ANY_PAGE, GENERATOR),
    (addresses.ANY_ALIAS, GENERATOR + rb'">\s*<meta http-equiv="refresh"'),  # an alias may have any address
    (addresses.ANY_SEARCH_SCRIPT, rb"(?m)^bibsiteSearch\.receive\("),
    (addresses.ANY_EMBED, rb'(?m)^document\.currentScript\.dispatchEvent\(new CustomEvent\("bibsite"'),
    (addresses.ANY_FEED, _XML + rb'<feed [^>]*>\n<id>(?s:.*?)</author>\n<link rel="self" type="app'),
    (addresses.ANY_SITEMAP, _XML + rb"<\w+ [^>]*>\n<\w+><loc>(?s:.*)/" + _IN_SITEMAP.encode()),
    (addresses.ANY_BIBTEX, rb"\A@[a-z]+\{.+,\n  \w+ = \{"),
    (re.escape(addresses.download("ris")), rb"\ATY  - \w+\nID  - "),
    (re.escape(addresses.download("csl-json")), rb'\A\[\n\{"id":'),
)
_ATTACHMENT = rf'(?:href|src)="(?:\.\./)*({addresses.ANY_ATTACHMENT})["#]'.encode()


def is_marked(address: str, file: Path) -> bool:
    """Whether `file` starts as bibsite's file of that address would."""
    marks = [mark for pattern, mark in _MARKS if re.fullmatch(pattern, address, re.VERBOSE)]
    head = _read(file, _HEAD).replace(b"\r\n", b"\n") if marks else b""
    head = re.sub(rb"(?m)^(?:<{7} .*|={7}|>{7} .*)\n", b"", head)  # git's conflict markers
    return any(re.search(mark, head) for mark in marks)


def files_in(site: Path) -> set[str]:
    """Without what is surely not this site's: dotfiles, links, `CNAME`, and another site in a folder of this one."""
    files = set()
    for top, folders, names in os.walk(site):
        folder = Path(top)
        folders[:] = (name for name in folders if name[0] != "." and not (folder / name / manifest.FILE).exists())
        paths = (folder / name for name in names if name[0] != ".")
        files |= {path.relative_to(site).as_posix() for path in paths if not path.is_symlink()}
    return files - {"CNAME"}


def attached_by(pages: Iterable[Path]) -> set[str]:
    """An attachment has no mark, but an address with a tag in it, and a page that links to it."""
    return {address.decode() for page in pages for address in re.findall(_ATTACHMENT, _read(page))}


def unknown(site: Path, strays: Iterable[str]) -> Iterator[Problem]:
    """One doubt for each folder."""
    folders = defaultdict(list)
    for address in strays:
        folders[address.rpartition("/")[0]].append(address)
    for _, together in sorted(folders.items()):
        message = (
            f"{site / manifest.FILE} was missing or damaged, and bibsite cannot tell whether it wrote these files,"
            f" so they stay; remove those that are not yours: {_named(site, together)}"
        )
        yield problems.doubt("leftover-files", None, message)


def unlisted(site: Path, listed: Collection[str] | None) -> Iterator[Problem]:
    """A sound manifest may lack files too, as when a git merge kept one side's list and both sides' pages."""
    if listed is None:
        return
    folders = [folder for folder in OWN_FOLDERS if (site / folder).is_dir()]
    present = (f"{folder}/{name}" for folder in folders for name in os.listdir(site / folder))
    if marked := [address for address in present if address not in listed and is_marked(address, site / address)]:
        message = (
            f"these files look like bibsite's but are not in its list, so they stay: {_named(site, marked)};"
            f" to clear the site of all such files, delete {site / manifest.FILE} and build again"
        )
        yield problems.doubt("leftover-files", None, message)


def _named(site: Path, files: list[str]) -> str:
    names = ", ".join((site / address).as_posix() for address in sorted(files)[:_MOST_NAMED])
    more = f" and {len(files) - _MOST_NAMED:,} more" if len(files) > _MOST_NAMED else ""
    return names.encode(errors="replace").decode() + more


def _read(file: Path, size: int = -1) -> bytes:
    try:
        if not file.is_file():
            return b""
        with file.open("rb") as stream:
            return stream.read(size)
    except OSError:
        return b""

"""What the owner points to and the site cannot show: links to no page, and pictures on other hosts."""

import re
from collections.abc import Iterable, Iterator
from html import unescape
from urllib.parse import unquote, urlsplit

from bibsite import addresses
from bibsite.config import Config
from bibsite.model import Bibliography, Prose
from bibsite.pages import entries
from bibsite.problems import Problem, doubt

_LOCAL = re.compile(rf' (?:href|src)="({Prose.ROOT}|/)([^"#?]*)')
# Reading has warned of any other file that is missing.
_MADE_BY_THE_SITE = (".html", ".bib", ".ris", ".json", ".xml")


def doubts(bibliography: Bibliography, files: Iterable[str], config: Config) -> Iterator[Problem]:
    """`files` holds the addresses of the site's pages and redirects."""
    texts = [prose for prose in bibliography.texts() if prose.place]
    known = {*files, *map(addresses.download, config.site.downloads)} if texts else set()
    base = unquote(urlsplit(config.base_url).path).lstrip("/")
    for prose in texts:
        for start, written in dict.fromkeys(_LOCAL.findall(prose.html)):
            path = unquote(unescape(written))
            if start == "/" and path.startswith(base):
                path = path.removeprefix(base)
                tried = [path, f"{path}.html", f"{path.rstrip('/')}/{addresses.FRONT}".lstrip("/")]
            elif start == Prose.ROOT and path.endswith(_MADE_BY_THE_SITE):
                tried = [path]
            else:
                continue
            if not path.startswith(addresses.asset("")) and known.isdisjoint(tried):
                shown = unquote(unescape(written if start == Prose.ROOT else start + written))
                message = f"the link to {shown[:80]!r} leads to nothing in this site; correct it"
                yield doubt("broken-link", prose.place, message)
    pictures = [(person.profile.place, person.profile.photo) for person in bibliography.persons if person.profile]
    for place, picture in (*pictures, *((item.place, item.image) for item in bibliography.news)):
        if picture and not entries.may_load(picture, config):
            message = (
                f"{picture.url[:80]!r} is not shown, since pages load nothing from other hosts;"
                " save the picture in the records folder, or set `reading.preview_url` to the start of its address"
            )
            yield doubt("remote-picture", place, message)

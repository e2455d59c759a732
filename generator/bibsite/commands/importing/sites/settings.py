"""The `bibsite.toml` of a moved site."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from bibsite import ownfields
from bibsite.commands.importing.sites import samples
from bibsite.commands.importing.sites.contents import Contents, names_a_group
from bibsite.commands.importing.sites.texts import Rewritten
from bibsite.lab.fields import NOT_FOR_VISITORS
from bibsite.model import Profile, Record
from bibsite.text import markup, printable

_BASE_URL = re.compile(r"https?://[\w.-]+\.\w+(?:/[\w./~-]*)?")
_NAMES_AUTHORS = re.compile(r"\w+_authors?|equal_contrib\w*|corresponding")


def old_urls(contents: Contents) -> tuple[str, ...]:
    urls = (url.rstrip("/") + "/" for url in contents.urls if _BASE_URL.fullmatch(url))
    return tuple(
        dict.fromkeys(url for url in urls if not (samples.is_stock_address(url) or samples.is_theme_blurb(url)))
    )


def text(
    contents: Contents, works: Sequence[Record], people: Sequence[Profile], texts: Rewritten, publish_folder: str
) -> str:
    urls = old_urls(contents)
    language = contents.language.lower().partition("-")[0].partition("_")[0]
    used = {person.section for person in people}
    description = "" if samples.is_theme_blurb(contents.description) else markup.plain(contents.description)
    general = {
        "title": contents.title,
        "description": "" if description == contents.title else description,
        "base_url": next(iter(urls), ""),
        "language": language if language != "en" and re.fullmatch("[a-z]{2,3}", language) else "",
        "owner": _owner(contents, people),
    }
    tables = (
        _table("", general),
        _table("[reading]", {"old_urls": urls, "publish_folder": publish_folder}),
        _table("[members]", {"sections": [section for section in contents.sections if section in used]}),
        _table("[site]", {"keep_file_paths": True}),
        *(_table("[[site.fields]]", {"name": name, "show": show}) for name, show in _own_fields(works)),
        *(_table("[[site.menu]]", {"title": title or url, "url": url}) for title, url in texts.menu),
        *(_table("[[site.redirects]]", {"old": old, "new": new}) for old, new in texts.redirects.items()),
    )
    return "\n".join(filter(None, tables))


def _owner(contents: Contents, people: Sequence[Profile]) -> str:
    """A lab's site has none, as its head did not give every talk."""
    members = [
        person for person in people if person.section or person.alumni or person.order or person.place.file[0] == "_"
    ]
    owners = [person for person in people if person.name.family in contents.owner]
    if len(members) > 2 or names_a_group(contents.title) or not owners:
        return ""
    return str(owners[0].name) if len(owners) == 1 else contents.owner


def _own_fields(works: Sequence[Record]) -> Iterator[tuple[str, str]]:
    held = defaultdict(list)
    for work in works:
        for name, value in work.custom:
            if value.strip():
                held[ownfields.spelt(name)].append(value)
    for name, written in sorted(held.items()):
        if _NAMES_AUTHORS.fullmatch(name):
            yield name, "mark"
        elif name not in NOT_FOR_VISITORS and 2 * sum(map(bool, map(ownfields.addresses_in, written))) > len(written):
            yield name, "button"


def _table(heading: str, settings: Mapping[str, object]) -> str:
    lines = [
        f"{key} = {printable(json.dumps(value, ensure_ascii=False))}\n" for key, value in settings.items() if value
    ]
    return "".join([f"{heading}\n" if heading else "", *lines]) if lines else ""

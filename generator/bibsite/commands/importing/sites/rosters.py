"""The people whom a Jekyll site lists in `_data/`. No theme fixes their shape, so the usual keys are read."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any

from bibsite.commands.importing.sites.files import PICTURES
from bibsite.commands.importing.sites.repository import MARKDOWN, Repository, stem
from bibsite.readers import values
from bibsite.readers.formats.markdown import members
from bibsite.scanners.tree import Node
from bibsite.text.fold import slugify

NAME = re.compile(r"people|member|team|alumni|student|staff|postdoc|supervisee")
_EVERYBODY = re.compile(r"(?:(?:all|current|lab|team|groups?|people|members?)[_-]?)+", re.I)
# What else is said of somebody, as the paragraphs of a biography.
_PROSE = ("period", "duration", "years", "info", "bio", "biography", "description", "notes", "research")
_AFTERWARDS = ("destination", "now", "current_position", "next")
_ADDRESSES = ("url", "link", "webpage")  # of their own website

Fields = dict[str, Any]


def people(repository: Repository) -> Iterator[tuple[str, Fields, str]]:
    """Each person's file, the keys of their profile, and their biography. Current members come first."""
    files = [file for file in repository.under("_data", (".yml", ".yaml")) if NAME.search(stem(file).lower())]
    if not files:
        return
    # What no template names was never shown, and may be private.
    templates = (file for file in repository.files if file.endswith((*MARKDOWN, ".html", ".liquid")))
    tags = (tag for file in templates for tag in re.findall(r"\{[{%][^{}]*", repository.text(file)))
    shown = {word for tag in tags for word in re.findall(r"""[.\['"]([\w-]+)""", tag)}
    order = 0
    for file in sorted(files, key=lambda file: (_is_former(stem(file)), file)):
        data = repository.data(posixpath.splitext(file)[0])
        for person, headings in _listed(data, ()) if stem(file) in shown else ():
            order += 1
            person = Node({key: value.value for key, value in person.members() if key in shown or key == "name"})
            yield file, _fields(person, stem(file), headings, repository) | {"order": str(order)}, _biography(person)


def _listed(data: Node, headings: tuple[str, ...]) -> Iterator[tuple[Node, tuple[str, ...]]]:
    """Each person, with the headings above them. Whatever has a name and lists no people is a person."""
    if data.is_list:
        for item in data:
            yield from _listed(item, headings)
    elif data["name"].text and not any(NAME.search(key) and value.is_list for key, value in data.members()):
        yield data, headings
    else:
        title = data.first("title", "name", "category", "group", "role").plain
        for key, value in data.members():
            is_handle = bool(value["name"].text) and slugify(key) in slugify(value["name"].text)
            heading = title or ("" if is_handle else _heading(key))
            yield from _listed(value, (*headings, heading) if heading else headings)


def _heading(key: str) -> str:
    """A key or a file's name such as `phd_students`, unless it stands for everybody."""
    return "" if _EVERYBODY.fullmatch(key) else re.sub("[_-]", " ", key).capitalize().replace("Phd", "PhD")


def _fields(person: Node, roster: str, headings: tuple[str, ...], repository: Repository) -> Fields:
    role = members.worded(person.first("role", "position", "job", "title").plain)
    section = person.first("group", "category").plain or (headings[-1] if headings else _heading(roster))
    has_left = _is_former(" ".join((roster, *headings, section, person["status"].text)))
    has_left = has_left or values.flag(person.first("alumni", "alum")) or values.flag(person["current"]) is False
    addresses = [
        ("website" if key in _ADDRESSES else key, value.text)
        for key, value in person["links"].members() + person.members()
    ]
    return {
        "name": person["name"].plain,
        "role": role,
        "section": "" if has_left else section,
        **({"alumni": True} if has_left else {}),
        "affiliation": person["affiliation"].plains,
        "interests": person["interests"].plains,
        "photo": _photo(person.first("photo", "image", "img", "avatar", "picture").text, repository),
        **members.contacts(addresses),
    }


def _photo(written: str, repository: Repository) -> str:
    """The site's template puts a folder before the name, and perhaps a suffix after it."""
    if not written:
        return ""
    endings = tuple(f"/{written.lstrip('/')}{suffix}" for suffix in ("", *PICTURES))
    return min((file for file in repository.files if f"/{file}".endswith(endings)), key=len, default=written)


def _biography(person: Node) -> str:
    afterwards = person.first(*_AFTERWARDS).text
    paragraphs = (*(person[key].text for key in _PROSE), f"→ {afterwards}" if afterwards else "")
    return "\n\n".join(filter(None, paragraphs))


def _is_former(words: str) -> bool:
    return bool(members.FORMER.search(words.replace("_", " ")))

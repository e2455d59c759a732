"""A list of works in YAML: CSL-YAML as pandoc and Quarto read it, and Lab Website Template's `citations.yaml`."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import structs

from bibsite import identifiers, problems
from bibsite.model import Link, LinkKind, Record
from bibsite.readers import values
from bibsite.readers.base import Item, Remarks, Segment, gather
from bibsite.readers.schemas import csl
from bibsite.readers.values import kinds
from bibsite.readers.values.emphasis import emphasised
from bibsite.readers.values.venues import type_by_venue
from bibsite.scanners import front
from bibsite.scanners.tree import Node
from bibsite.text import markup

_ITEM = re.compile(r"( *)-(?: |$)")
_REFERENCES = re.compile(r"references: *(?:#.*)?")
_OUTSIDE = re.compile(r"[\w-]+:|---|\.\.\.")  # another key at the top, or the document's end
_IN_MARKDOWN = re.compile(r"(?:.+-)?title|abstract|note|publisher")
_SPAN = re.compile(r"\[([^\[\]]*)\]\{\.([\w-]+)\}")
_RAISED = re.compile(r"(?<!\\)([~^])([^\s~^]+)\1")
_FORMULA = re.compile(r"(\$[^$]+\$)")
_BUTTONS: dict[str, LinkKind] = {"source": "code", "github": "code", "package": "code", "app": "website"}
_REPOSITORY = re.compile(r"zenodo|figshare|dryad|dataverse|open science|github", re.I)
# ORCID's own names for works, of which Manubot knows none.
_NOT_LOOKED_UP = re.compile(r"(?:eid|wosuid|source-work-id|other-id|issn|pat):")
_TEMPLATE_KEYS = ("authors", "plugin", "buttons", "link", "remove")


def read(segment: Segment) -> Iterator[Item]:
    unresolved = []
    for line, text in _items(segment.text):
        place = segment.place(line)
        try:
            mapping = front.load_yaml(text, place)
        except front.Fault as fault:
            yield fault.problem
            continue
        yield from mapping.warnings
        item = mapping.fields
        is_csl = item.first("author", "issued", "container-title", "DOI") or not item.first(*_TEMPLATE_KEYS)
        if item["plugin"] and _NOT_LOOKED_UP.match(item["id"].text) and not item.first("title", "authors", "link"):
            unresolved.append((place, item["id"].text))
        elif item:
            yield from gather(place, _csl if is_csl else _citation, item)
    if unresolved:
        place, first = unresolved[0]
        others = f" and {len(unresolved) - 1:,} more" if len(unresolved) > 1 else ""
        message = (
            f"the template could not look up {first[:80]!r}{others}, and saved no title, so there is nothing to list;"
            " add any work that the site lacks, or list the ORCID iD as a source"
        )
        yield problems.doubt("not-looked-up", place, message)


def _items(text: str) -> Iterator[tuple[int, str]]:
    """Each item's first line and text. They are parsed one by one, so that a damaged one costs only itself."""
    lines = text.split("\n")
    in_list = under_any_key = not any(map(_REFERENCES.fullmatch, lines))
    items: dict[int, list[str]] = {}
    current: list[str] = []
    indentation = None
    for number, line in enumerate(lines, 1):
        if _OUTSIDE.match(line):
            in_list = under_any_key or bool(_REFERENCES.fullmatch(line))
            current, indentation = [], None
        elif in_list and (dash := _ITEM.match(line)) and indentation in (None, dash[1]):
            indentation = dash[1]
            current = items[number] = [line.replace("-", " ", 1)]
        else:
            current.append(line)
    return ((number, "\n".join(item)) for number, item in items.items())


def _csl(item: Node, remarks: Remarks) -> Iterator[Record]:
    given = {key: _tagged(value.text) if _IN_MARKDOWN.fullmatch(key) else value.value for key, value in item.members()}
    return (structs.replace(record, format="csl-yaml") for record in csl.read(Node(given), remarks))


def _tagged(markdown: str) -> str:
    """Pandoc's Markdown as CSL's tags. Formulas stay as they are."""

    def span(found: re.Match[str]) -> str:
        return f'<span class="nocase">{found[1]}</span>' if found[2] == "nocase" else found[1]

    def raised(found: re.Match[str]) -> str:
        return "<{0}>{1}</{0}>".format("sub" if found[1] == "~" else "sup", found[2])

    pieces = _FORMULA.split(markdown)
    for position in range(0, len(pieces), 2):
        text = _RAISED.sub(raised, emphasised(_SPAN.sub(span, pieces[position])))
        text = re.sub(r"(?<!-)-{2,3}(?!-)", lambda dash: "–" if len(dash[0]) == 2 else "—", text)
        pieces[position] = re.sub(r"\\([][*_~^#@'\"|.-])", r"\1", text)
    return "".join(pieces)


def _citation(item: Node, remarks: Remarks) -> Iterator[Record]:
    """The template calls every venue `publisher`, and names a work as Manubot does: `doi:10.5555/reeds`."""
    venue = item.first("journal", "venue", "publisher").plain
    scheme, _, value = item["id"].text.partition(":")
    own = identifiers.parse(values.scheme(scheme), value)
    own = own or identifiers.parse("doi", item["doi"].text)
    written = item["type"].text
    by_venue = type_by_venue(venue)
    kind = kinds.of("preprint" if by_venue == "preprint" else "software" if written == "package" else written, by_venue)
    is_article = venue and (own or written == "paper") and not _REPOSITORY.search(venue)
    link = item.first("link", "url").text or (value if scheme == "url" else "")
    is_short_doi = own and re.fullmatch(r"https?://doi\.org/\w+", link)
    given: dict[str, Any] = {
        "type": kind.type or ("article-journal" if is_article else ""),
        "title": emphasised(item["title"].text),
        "author": item["authors"].value,
        "container-title": venue,
        # Manubot fills in the first of January where it knows only the year.
        "issued": item.first("date", "year").text.removesuffix("-01-01"),
        "keyword": item["tags"].value,
        "URL": "" if is_short_doi else link,
    }
    record = csl.record(Node({key: value for key, value in given.items() if value}), remarks, "lab-website-template")
    links = [Link("preview", item["image"].text), *map(_button, item["buttons"])]
    yield structs.replace(
        record,
        key=item["id"].text,
        identifiers=(own,) if own else (),
        abstract=markup.parse(emphasised(item.first("abstract", "description").text)),
        links=tuple(link for link in links if link.url),
        selected=item["group"].text == "featured" or None,
        hidden=values.flag(item["remove"]) or None,
    )


def _button(button: Node) -> Link:
    name, address = button["type"].text, button["link"].text
    if name == "github" and not identifiers.web_address(address):
        address = f"https://github.com/{address}"
    kind = values.link_kind(name) or _BUTTONS.get(name) or ("pdf" if values.is_pdf(address) else "other")
    return Link(kind, address, button["text"].plain or (name.capitalize() if kind == "other" else ""))

"""The file of each kind of page: which template it has, and what that is given."""

import json
import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from bibsite.cite import bibtex
from bibsite.model import Prose
from bibsite.pages import AnyPage, Assets, Frame, NotFound, OwnPage
from bibsite.pages.attachments import Attachment
from bibsite.pages.authors import Author, People
from bibsite.pages.base import Page
from bibsite.pages.catalogue import Block, Contents, Volume
from bibsite.pages.groups import Groups
from bibsite.pages.lists import Directory, Embed, Listing
from bibsite.pages.overview import Overview
from bibsite.pages.publications import Publication
from bibsite.pages.redirects import Redirect
from bibsite.pages.reuse import BibFile, Feed, Sitemap
from bibsite.render import catalogue, charts, downloads, feeds, metadata, publication
from bibsite.render.templates import Templates
from bibsite.render.words import fill

Variables = dict[str, Any]

_DEFAULTS: Variables = {"description": "", "image": None, "tags": (), "feed": "", "json_ld": "", "section": ""}
_TAG = re.compile("<[^>]*>")


def files(page: AnyPage, templates: Templates) -> Iterator[tuple[str, bytes | Path]]:
    match page:
        case Assets():
            yield from templates.theme.assets.items()
        case Attachment():
            yield page.address, Path(page.path)
        case Block():
            yield from _block(page, templates)
        case Volume():
            yield from catalogue.index(page, templates)
        case Contents():
            yield catalogue.contents(page, templates)
        case _:
            yield page.address, _text(page, templates).encode()


def _block(block: Block, templates: Templates) -> Iterator[tuple[str, bytes]]:
    settings = templates.frame.settings
    written = downloads.formats(block, settings)
    pages = zip(block.publications, written, strict=True)
    views = [(page, publication.variables(page, formats, _root(page), templates)) for page, formats in pages]
    for page, variables in views:
        yield page.address, _html(page, "publication.html", variables, templates).encode()
    yield from catalogue.results(block, [formats.bibtex for formats in written], templates)
    yield from downloads.files(block, written, settings.downloads)


def _text(page: Page, templates: Templates) -> str:
    match page:
        case Feed():
            return feeds.atom(page, templates.frame, templates.words.untitled)
        case Sitemap():
            return feeds.sitemap(page, templates.frame.base_url)
        case BibFile():
            return "\n".join(map(bibtex.entry, page.works))
        case Embed():
            return _embed(page, templates)
    return _html(page, *_view(page, templates), templates)


def _root(page: Page) -> str:
    return "../" * page.address.count("/")


def _html(page: Page, name: str, own: Variables, templates: Templates) -> str:
    frame = templates.frame
    root, canonical = _root(page), ""
    if isinstance(page, NotFound):  # a host shows it at whatever address was asked for
        root = "/" + urlsplit(frame.base_url).path.lstrip("/")
    elif frame.base_url and not isinstance(page, Redirect):
        canonical = frame.base_url if page.address == "index.html" else frame.base_url + page.address
    given = {**_DEFAULTS, "page": page, "root": root, "canonical": canonical, **own}
    given["meta"] = metadata.tags(given["tags"], _open_graph(page, given, frame))
    return templates.render(name, given) + "\n"


def _open_graph(page: Page, given: Variables, frame: Frame) -> list[tuple[str, str]]:
    if "open-graph" not in frame.settings.metadata:
        return []
    image = given["image"].href(frame.base_url) if given["image"] else ""
    return [
        ("og:type", "article" if isinstance(page, Publication) else "website"),
        ("og:title", given["title"]),
        ("og:description", given["description"]),
        ("og:site_name", frame.title),
        ("og:url", given["canonical"]),
        ("og:image", image if "://" in image else ""),
    ]


def _view(page: Page, templates: Templates) -> tuple[str, Variables]:
    words = templates.words
    match page:
        case Author():
            return "author.html", _author(page, templates)
        case Listing():
            return "index.html" if page.address == "index.html" else "list.html", _listing(page, templates)
        case Directory():
            section = "authors.html" if page.topic == "authors" else "index.html"
            return "directory.html", {"title": getattr(words, page.topic), "section": section}
        case People():
            return "people.html", {"title": words.people, "section": page.address}
        case Groups():
            return "groups.html", {"title": words.groups, "section": page.address}
        case Overview():
            return "overview.html", {"title": words.overview, "section": page.address, **_charts(page)}
        case OwnPage():
            return "page.html", {"title": page.title, "section": page.address, "description": _summary(page.body)}
        case Redirect() if len(page.targets) == 1:
            return "redirect.html", {"title": page.targets[0].label, "target": page.targets[0]}
        case Redirect():
            return "choice.html", {"title": words.choice}
    stylesheet = templates.theme.assets["assets/site.css"].decode(errors="replace").replace("</", "<\\/")
    return "404.html", {"title": words.not_found, "stylesheet": stylesheet}


def _author(page: Author, templates: Templates) -> Variables:
    person, frame = page.person, templates.frame
    name = str(person.name)
    return {
        "person": person,
        "title": name,
        "description": fill(templates.words.publications_by, name=name),
        "image": page.photo,
        "feed": page.feed,
        "chart": charts.works_per_year(page.sections),
        "json_ld": (person.profile or person.orcid)
        and "json-ld" in frame.settings.metadata
        and metadata.person_data(person),
    }


def _listing(page: Listing, templates: Templates) -> Variables:
    titles = {
        "index": templates.words.publications if page.pager.number > 1 else templates.frame.title,
        "other": templates.words.other_works,
        "years": templates.filters.period(page.name) if page.topic == "years" else "",
        "types": templates.filters.kinds(page.name),
    }
    described = templates.frame.description if page.topic == "index" else ""
    return {
        "title": titles.get(page.topic, page.name),
        "section": "groups.html" if page.topic == "groups" else "index.html",
        "description": described or _summary(page.introduction),
        "feed": page.feed,
    }


def _charts(page: Overview) -> Variables:
    if not page.years:
        return {"by_kind": None, "by_access": None}
    access = [(row.open_access, sum(row.counts) - row.open_access) for row in page.years]
    return {
        "by_kind": charts.stacked(page.years, [row.counts for row in page.years]),
        "by_access": charts.stacked(page.years, access),
    }


def _embed(page: Embed, templates: Templates) -> str:
    """A script, since those may be loaded from any origin. It is ASCII, since it is read in the host's encoding."""
    html = templates.render("embed.html", {"page": page, "root": ""})
    detail = json.dumps({"html": html, "next": page.next, "more": templates.words.show_more})
    return f'document.currentScript.dispatchEvent(new CustomEvent("bibsite", {{detail: {detail}}}));\n'


def _summary(prose: Prose) -> str:
    return metadata.summary(" ".join(unescape(_TAG.sub("", prose.html)).split()))

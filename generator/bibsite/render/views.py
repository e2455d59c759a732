"""Pages that are written by a template, and what each template is given."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from html import unescape
from typing import Any
from urllib.parse import urlsplit

from bibsite import addresses
from bibsite.model import Prose
from bibsite.pages import Frame, NotFound, OwnPage
from bibsite.pages.authors import Author
from bibsite.pages.base import Page
from bibsite.pages.groups import Groups
from bibsite.pages.lists import Directory, Embed, Listing
from bibsite.pages.members import People
from bibsite.pages.overview import Overview
from bibsite.pages.redirects import Choice, Redirect
from bibsite.pages.texts import ARCHIVE, NewsArchive, NewsPage
from bibsite.render import charts, metadata
from bibsite.render.templates import Templates
from bibsite.render.words import fill

Variables = dict[str, Any]

_DEFAULTS: Variables = {
    "description": "", "image": None, "tags": (), "feed": "", "json_ld": "", "section": "", "open_graph": True,
}  # fmt: skip
_TAG = re.compile("<[^>]*>")


class View:
    """Writes one kind of HTML page. Its `variables` give a `title`, and may replace any that all pages have.

    `is_canonical` says whether search engines are to know a page by its address.
    """

    def __init__(
        self,
        template: str,
        *variables: Callable[[Any, Templates], Variables],
        is_canonical: bool = True,
        open_graph_type: str = "website",
    ) -> None:
        self.template = template
        self.variables = variables
        self.is_canonical = is_canonical
        self.open_graph_type = open_graph_type

    def html(self, pages: Sequence[Page], templates: Templates) -> list[bytes]:
        frame = templates.frame
        contexts = [self._common(page, frame) for page in pages]
        for variables in self.variables:
            for page, given in zip(pages, contexts, strict=True):
                given.update(variables(page, templates))
        for given in contexts:
            given["meta"] = metadata.tags(given["tags"], self._open_graph(given, frame))
        return [templates.render(self.template, given).encode() + b"\n" for given in contexts]

    def _common(self, page: Page, frame: Frame) -> Variables:
        has_url = frame.base_url and self.is_canonical
        return _DEFAULTS | {
            "page": page,
            "root": addresses.root(page.address),
            "canonical": frame.base_url + addresses.public(page.address) if has_url else "",
        }

    def _open_graph(self, given: Variables, frame: Frame) -> list[tuple[str, str]]:
        if not given["open_graph"] or "open-graph" not in frame.settings.metadata:
            return []
        image = given["image"].href(frame.base_url) if given["image"] else ""
        return [
            ("og:type", self.open_graph_type),
            ("og:title", given["title"]),
            ("og:description", given["description"]),
            ("og:site_name", frame.title),
            ("og:url", given["canonical"]),
            ("og:image", image if "://" in image else ""),
        ]


def author(page: Author, templates: Templates) -> Variables:
    person = page.person
    name = str(person.name)
    is_known = bool(person.profile or person.orcid)  # of anybody else, the page's title says all
    return {
        "person": person,
        "section": "person",
        "title": name,
        "description": fill(templates.words.publications_by, name=name),
        "image": page.photo,
        "feed": page.feed,
        "chart": charts.works_per_year(page.sections),
        "json_ld": metadata.person_data(person) if is_known and "json-ld" in templates.frame.settings.metadata else "",
        "open_graph": is_known,
    }


def listing(page: Listing, templates: Templates) -> Variables:
    titles = {
        "index": templates.words.publications if page.pager.number > 1 else templates.frame.title,
        "years": templates.filters.period(page.name) if page.topic == "years" else "",
        "types": templates.filters.kinds(page.name),
    }
    described = templates.frame.description if page.topic == "index" else ""
    return {
        "title": titles.get(page.topic, page.name),
        "section": addresses.directory("groups") if page.topic == "groups" else addresses.FRONT,
        "description": described or _summary(page.introduction),
        "feed": page.feed,
    }


def directory(page: Directory, templates: Templates) -> Variables:
    section = addresses.directory("authors") if page.topic == "authors" else addresses.FRONT
    return {"title": getattr(templates.words, page.topic), "section": section}


def people(page: People, templates: Templates) -> Variables:
    return {"title": templates.words.people, "section": page.address}


def groups(page: Groups, templates: Templates) -> Variables:
    return {"title": templates.words.groups, "section": page.address}


def overview(page: Overview, templates: Templates) -> Variables:
    by_kind = [year.counts for year in page.years]
    by_access = [(year.open_access, sum(year.counts) - year.open_access) for year in page.years]
    return {
        "title": templates.words.overview,
        "section": page.address,
        "by_kind": charts.stacked(page.years, by_kind) if page.years else None,
        "by_access": charts.stacked(page.years, by_access) if page.years else None,
    }


def own_page(page: OwnPage, templates: Templates) -> Variables:
    return {"title": page.title, "section": page.address, "description": _summary(page.body)}


def story(page: NewsPage, templates: Templates) -> Variables:
    return {"title": page.teaser.title, "section": ARCHIVE, "description": page.teaser.summary, "image": page.image}


def news(page: NewsArchive, templates: Templates) -> Variables:
    return {"title": templates.words.news, "section": ARCHIVE, "feed": page.feed}


def redirect(page: Redirect, templates: Templates) -> Variables:
    (target,) = page.targets
    return {"title": target.label, "target": target}


def choice(page: Choice, templates: Templates) -> Variables:
    return {"title": templates.words.choice}


def not_found(page: NotFound, templates: Templates) -> Variables:
    """A host shows it at whatever address was asked for, so its links start at the host's top."""
    stylesheet = templates.theme.assets[addresses.asset("site.css")].decode(errors="replace")
    return {
        "title": templates.words.not_found,
        "root": "/" + urlsplit(templates.frame.base_url).path.lstrip("/"),
        "stylesheet": stylesheet.replace("</", "<\\/"),
    }


def embed(page: Embed, templates: Templates) -> Iterator[tuple[str, bytes]]:
    """A script, since those may be loaded from any origin. It is ASCII, since it is read in the host's encoding."""
    html = templates.render("embed.html", {"page": page, "root": ""})
    detail = json.dumps({"html": html, "next": page.next, "more": templates.words.show_more})
    script = f'document.currentScript.dispatchEvent(new CustomEvent("bibsite", {{detail: {detail}}}));\n'
    yield page.address, script.encode()


def _summary(prose: Prose) -> str:
    return metadata.summary(" ".join(unescape(_TAG.sub("", prose.html)).split()))

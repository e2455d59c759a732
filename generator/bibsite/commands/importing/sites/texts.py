"""An old site's pages and posts as bibsite's pages and news."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bibsite import addresses
from bibsite.commands.importing import front_matter
from bibsite.commands.importing.plan import File, LeftOut
from bibsite.commands.importing.sites import markdown, rosters, samples
from bibsite.commands.importing.sites.contents import Contents, Text
from bibsite.commands.importing.sites.files import Files
from bibsite.commands.importing.sites.markdown import bare
from bibsite.commands.importing.sites.repository import stem
from bibsite.config.reading import Reading
from bibsite.pages.redirects import alias_addresses
from bibsite.readers.formats.markdown import templating
from bibsite.text import markup
from bibsite.text.fold import digest, slugify

# The lists that bibsite makes itself, by the last part of their old addresses.
_LISTS = {
    "publications": "publications publication papers articles references bibliography",
    "talks": "talks talk event events",
    "people": "people team members profiles group authors",
    "news": "news blog post posts year-archive",
}
_TOPICS = {name: topic for topic, names in _LISTS.items() for name in names.split()}
_SHOWS_WORKS = re.compile(r"""\{%-?\s*bibliography(?![^%]*--cited)|data=["']citations""")
_SHOWS_PEOPLE = re.compile(rf"\bsite\.data\.\w*(?:{rosters.NAME.pattern})")
_MADE_BY_CODE = "made by the site's code"
_INTRODUCTION = 400  # letters; a list's page with fewer has nothing of its own to say


class Rewritten(NamedTuple):
    files: list[File]
    redirects: dict[str, str]  # from the old lists to the new
    menu: list[tuple[str, str]]  # the links to other sites
    left_out: list[LeftOut]
    remarks: list[str]


def rewritten(
    contents: Contents, lists: dict[str, str], tags: dict[str, str], files: Files, reading: Reading
) -> Rewritten:
    """`lists` has the new address of each topic of `_LISTS` that the site has works or people for."""
    result = Rewritten([], {}, [], [], [])
    texts = []
    for text in contents.texts:
        if samples.is_sample_text(text):
            result.left_out.append(LeftOut(text.source, samples.REASON))
        else:
            texts.append(text)
    if any(text.is_news for text in texts):
        lists = lists | {"news": addresses.directory("news")}
    kept = list(_worth_a_page(texts, lists, result))

    order: dict[str, int] = {}
    for position, (_, url) in enumerate(contents.menu, 1):
        order.setdefault(bare(reading.old_path(url) or url), position)
    for path in order:
        if (target := lists.get(_TOPICS.get(path, ""), "")) and all(bare(text.address) != path for text in kept):
            result.redirects.setdefault(f"/{path}/", target)
    documents = []  # of the menu, which go to the front page
    for title, url in contents.menu:
        if files.take(url, ""):
            documents.append(f"[{title}](<{url}>)")
        elif url.startswith(("https://", "http://")) and not reading.old_path(url):
            result.menu.append((title, url))
    if documents and all(text.address != "/" for text in kept):
        kept.append(Text(source="", address="/"))

    names = _names(kept)
    moved = {bare(new): new for new in lists.values() if new} | {
        bare(old): new for old, new in result.redirects.items()
    }
    links = markdown.Links(files, reading, tags | moved)
    for text in kept:
        if text.address and (text.is_news or not text.collection or markdown.shows_something(text.body)):
            ending = "\n\n" + " · ".join(documents) if text.address == "/" else "".join(_list(text, kept, names))
            beside = text.source.removeprefix(contents.top)
            result.files.append(_file(text, names[text], ending, _position(text, order), links, beside))
    return result


def _worth_a_page(texts: list[Text], lists: dict[str, str], result: Rewritten) -> Iterator[Text]:
    """The texts with something to say, in plain Markdown. `result` is told what became of the others."""
    for text in _with_lists(texts):
        plain = templating.plain(text.body)
        body = markdown.without_layout(plain.markdown)
        target = _list_for(text, lists)
        if target and markdown.letters(body) < _INTRODUCTION:
            result.redirects.update(dict.fromkeys((text.address, *text.redirects), target))
            if markdown.letters(body):
                result.left_out.append(LeftOut(text.source, "the words above a list"))
        elif _has_content(text, body, is_generated=bool(plain.dropped)):
            if target:
                body += f"\n\n[{text.title or target} →](/{target})"
            elif not text.lists:
                result.left_out.extend(LeftOut(f"{text.source} ({tag})", _MADE_BY_CODE) for tag in plain.dropped)
            if "publication" in text.address and not (text.is_news or _SHOWS_WORKS.search(text.body) or plain.dropped):
                result.remarks.append(f"If {text.source} is a typed list of works, give it to `bibsite import` too.")
            yield replace(text, body=body)
        elif text.address != "/":
            result.left_out.append(LeftOut(text.source, _MADE_BY_CODE))


def _position(text: Text, order: dict[str, int]) -> int:
    """In the menu, or 0. A collection's page is the only way to its items, and with no menu any page at the top is."""
    is_at_top = not text.collection and "/" not in bare(text.address)
    is_needed = text.lists or (is_at_top and not order)
    return order.get(bare(text.address)) or (len(order) + 1 if is_needed else 0)


def _has_content(text: Text, body: str, *, is_generated: bool) -> bool:
    if text.lists or (text.title and (text.is_news or text.collection)):
        return True
    return markdown.letters(body) > 100 if is_generated and text.address != "/" else markdown.shows_something(body)


def _with_lists(texts: list[Text]) -> Iterator[Text]:
    """The texts, among which each collection has a page that lists it."""
    collections = dict.fromkeys(text.collection for text in texts if text.collection)
    for text in texts:
        listed = text.lists or (() if text.collection else (bare(text.address),))
        listed = tuple(name for name in listed if name in collections and text.address != "/")
        collections |= dict.fromkeys(listed, text)
        yield replace(text, lists=listed)
    for name in (name for name, page in collections.items() if not page):
        title = name.replace("_", " ").replace("-", " ").capitalize()
        title = "Projects" if name == "project" else title  # as Hugo Blox names that folder
        yield Text(source=name, address=f"/{name}/", title=title, lists=(name,))


def _list_for(text: Text, lists: dict[str, str]) -> str:
    """The new list that takes this page's place, if any."""
    if text.is_news or text.collection or text.lists or text.address == "/":
        return ""
    if topic := _TOPICS.get(bare(text.address).rpartition("/")[2]):
        return lists.get(topic, "")
    if _SHOWS_WORKS.search(text.body):
        return lists["publications"]
    return lists["people"] if _SHOWS_PEOPLE.search(text.body) else ""


def _names(texts: Sequence[Text]) -> dict[Text, str]:
    names: dict[str, Text] = {}
    for text in texts:
        last = (
            stem(text.source)
            if stem(text.source).lstrip("_") != "index"
            else posixpath.basename(posixpath.dirname(text.source))
        )
        if text.is_news:
            parts = ["news", last]
        elif text.collection:
            parts = ["pages", text.collection, last]
        else:
            parts = ["pages", *(bare(text.address) or "index").split("/")]
        name = "/".join(slugify(part, 80) or digest(part) for part in parts)
        names[f"{name}-{digest(text.source)}" if name in names else name] = text
    return {text: f"{name}.md" for name, text in names.items()}


def _list(page: Text, texts: Sequence[Text], names: dict[Text, str]) -> Iterator[str]:
    items = [text for text in texts if text.collection in page.lists] if page.lists else []
    items = sorted(sorted(items, key=lambda item: item.date, reverse=True), key=lambda item: item.position)
    for category in page.categories or dict.fromkeys(item.category for item in items):
        shown = [item for item in items if item.category == category]
        yield f"\n\n## {category}\n\n" if category and shown else "\n\n"
        for item in shown:
            target = f"/{names[item]}" if item.address and markdown.shows_something(item.body) else item.link
            title = re.sub(r"([][*_])", r"\\\1", item.title or stem(item.source))
            summary = " ".join(re.sub(r"<br ?/?>|<img[^<>]*>", " ", item.summary).split())
            yield f"- {f'[{title}](<{target}>)' if target else title}{': ' + summary if summary else ''}\n"


def _file(text: Text, name: str, ending: str, position: int, links: markdown.Links, beside: str) -> File:
    body = text.body.strip() + ending
    if text.link:
        body += f"\n\n<{text.link}>" if "://" in text.link else f"\n\n[{text.title}](<{text.link}>)"
    old = (text.address, *text.redirects)
    aliases = [re.sub("//+", "/", url) for url in dict.fromkeys(old) if bare(url)]
    aliases = [url for url in aliases if alias_addresses(url, "")]
    fields: dict[str, bool | str]
    if text.is_news:
        fields = {"date": text.date, "headline": text.title, "summary": markup.plain(text.summary)}
        fields["image"] = links.files.take(text.image, beside)
        body = body if markdown.shows_something(body) else text.summary
    else:
        fields = {"title": text.title[:1].upper() + text.title[1:]}
        fields |= {"order": str(position)} if position else {"menu": False}
        fields = {} if text.address == "/" else fields
        if text.collection and text.image and text.image not in body and links.files.take(text.image, beside):
            body = f"![](<{text.image}>)\n\n{body}"
    if "[@" in body:
        fields["references"] = True
    heading = front_matter.write({**fields, "aliases": aliases})
    return File(
        name,
        heading.removeprefix(b"---\n---\n")
        + f"{links.followed(body, beside, text.address).strip()}\n".encode(errors="replace"),
    )

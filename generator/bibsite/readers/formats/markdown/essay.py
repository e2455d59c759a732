"""A page of the owner's, from a file in `pages/`, and a news item, from one in `news/`."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from bibsite import dates
from bibsite.model import Essay, Link, NewsItem
from bibsite.readers import values
from bibsite.readers.formats.markdown.sheet import Sheet, body
from bibsite.readers.formats.markdown.templating import plain
from bibsite.text import markup
from bibsite.text.fold import slugify

_TITLE = re.compile(r"\s*(?:#[ \t]+(.+)|(.+)\n===+[ \t]*$)", re.M)
_DATE_IN_NAME = re.compile(r"\d{4}-\d\d(?:-\d\d)?(?!\d)")
_JEKYLL_POST = re.compile(r"_(?:news|posts)/")
# With one of these, a file describes or corrects a work.
_RECORD_KEYS = ("title", "key", "doi", "handle", "arxiv", "pmid", "pmcid", "dblp", "same_as", "distinct_from")


def essay(sheet: Sheet, markdown: str) -> Essay:
    names = _names(sheet)
    slug = "/".join(slugify(name) or "page" for name in names)
    title = sheet.one("title").plain
    if slug != "index":  # the front page shows the site's title, so there the heading stays
        title, markdown = _titled(title, markdown)
    # Pages that come from other generators have many keys that mean nothing here, or something else.
    menu, references, aliases = sheet.take_all("menu", "references", "aliases")
    page = Essay(
        place=sheet.place,
        slug=slug,
        title=title or markup.plain(re.sub("[-_]", " ", names[-1][0].upper() + names[-1][1:])),
        body=body(markdown),
        order=sheet.number("order") or 0,
        group=sheet.one("group").plain,
        in_menu=values.flag(menu) is not False,
        aliases=aliases.texts,
        references=bool(values.flag(references)),
    )
    _warn_of_slips(sheet, "a page")
    return page


def is_news(sheet: Sheet) -> bool:
    file = sheet.place.file.lower()
    return bool(_JEKYLL_POST.match(file)) or (file.startswith("news/") and not any(map(sheet.peek, _RECORD_KEYS)))


def news(sheet: Sheet, markdown: str) -> Iterator[NewsItem]:
    names = _names(sheet)
    if _JEKYLL_POST.match(sheet.place.file.lower()):
        markdown = plain(markdown).markdown
        sheet.offer({"headline": sheet.peek("title").text, "aliases": sheet.peek("permalink").text})
        sheet.left = {key: sheet.peek(key) for key in ("date", "headline", "summary", "aliases")}
    named = _DATE_IN_NAME.match(names[-1])
    date = sheet.date("date", sheet.take("date")) or (dates.parse(named[0]) if named else None)
    if not date or date.year < 1:
        sheet.warn("date", "undated-news", "this news item has no date, so it is not shown; add `date: 2024-05-02`")
        return
    headline, markdown = _titled(sheet.one("headline").plain, markdown)
    image = sheet.one("image").text
    item = NewsItem(
        place=sheet.place,
        slug=slugify(" ".join(names), 80) or "item",
        date=date,
        body=body(markdown),
        headline=headline,
        summary=sheet.one("summary").plain,
        image=Link("preview", image) if image else None,
        aliases=sheet.references("aliases"),
        references=bool(sheet.flag("references")),
    )
    _warn_of_slips(sheet, "a news item")
    if item.headline or item.summary or item.body:
        yield item
    else:
        sheet.warn("headline", "empty-news", "this news item has no text, so it is not shown; write some")


def _names(sheet: Sheet) -> tuple[str, ...]:
    """The file's path below `pages/` or `news/`, without its suffix. A folder's `index` stands for the folder."""
    names = PurePosixPath(sheet.place.file).with_suffix("").parts[1:]
    return names[:-1] if len(names) > 1 and slugify(names[-1]) == "index" else names


def _titled(title: str, markdown: str) -> tuple[str, str]:
    """The title, and the text without an opening heading that gives or repeats it."""
    if heading := _TITLE.match(markdown):
        written = markup.plain(re.sub(r"[*`]", "", heading[1] or heading[2]).rstrip("# "))
        if title in ("", written):
            return written, markdown[heading.end() :]
    return title, markdown


def _warn_of_slips(sheet: Sheet, what: str) -> None:
    for key, _, meant in sheet.leftovers():
        if meant:
            sheet.warn(key, "unknown-key", f"`{key}` is no key of {what}; write `{meant}` if you meant that")

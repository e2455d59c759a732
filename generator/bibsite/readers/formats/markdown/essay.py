"""A page of the owner's, from a file in `pages/`."""

import re
from pathlib import PurePosixPath

from bibsite.model import Essay
from bibsite.readers.formats.markdown.sheet import Sheet, body
from bibsite.text import markup
from bibsite.text.fold import slugify

_TITLE = re.compile(r"\s*(?:#[ \t]+(.+)|(.+)\n===+[ \t]*$)", re.M)


def essay(sheet: Sheet, markdown: str) -> Essay:
    stem = PurePosixPath(sheet.place.file).stem
    slug = slugify(stem) or "page"
    title = sheet.one("title").plain
    if heading := _TITLE.match(markdown):
        written = markup.plain(re.sub(r"[*`]", "", heading[1] or heading[2]).rstrip("# "))
        # The page shows its title as a heading; the front page shows the site's, so there the heading stays.
        if title in ("", written) and slug != "index":
            title, markdown = written, markdown[heading.end() :]
    found = Essay(
        place=sheet.place,
        slug=slug,
        title=title or markup.plain(re.sub("[-_]", " ", stem[0].upper() + stem[1:])),
        body=body(markdown),
        order=sheet.number("order") or 0,
        group=sheet.one("group").plain,
    )
    for key, _, meant in sheet.leftovers():
        if meant:  # pages that come from other generators have many keys that mean nothing here
            sheet.warn(key, "unknown-key", f"`{key}` is no key of a page; write `{meant}` if you meant that")
    return found

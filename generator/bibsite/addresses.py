"""The address of every file in the site: its path from the top, without a leading slash.

Published addresses must last, so a change here needs a redirect. Two are also known to scripts that have no page to
tell them: `assets/search-index.js` loads `SEARCH_CONTENTS`, and `assets/embed.js` loads what `embed` gives.
"""

FRONT = "index.html"
NOT_FOUND = "404.html"
FEED = "feed.xml"
SITEMAP = "sitemap.xml"

# Folders
WORKS = "publications"
PERSONS = "authors"
GROUPS = "groups"
OWN_PAGES = "pages"
NEWS = "news"
ASSETS = "assets"
DOWNLOADS = "downloads"
EMBEDS = "embed"
FEEDS = "feeds"
FILES = "files"
SEARCH = "search"
FOLDERS_WITHOUT_PAGES = (ASSETS, DOWNLOADS, EMBEDS, FEEDS, FILES, SEARCH)
# The site makes no such files itself, so a moved site's can keep any address.
DOCUMENTS = tuple(".pdf .ps .epub .doc .docx .odt .ppt .pptx .key .odp .xls .xlsx .zip .gz .tgz .mp3 .mp4".split())

SEARCH_CONTENTS = f"{SEARCH}/index.js"
_DOWNLOAD_SUFFIXES = {"bibtex": "bib", "ris": "ris", "csl-json": "json"}


def work(slug: str) -> str:
    return f"{WORKS}/{slug}.html"


def person(slug: str) -> str:
    return f"{PERSONS}/{slug}.html"


def group(slug: str) -> str:
    return f"{GROUPS}/{slug}.html"


def own_page(slug: str) -> str:
    """The owner's `index` introduces the front page."""
    return FRONT if slug == "index" else f"{OWN_PAGES}/{slug}.html"


def news_item(slug: str) -> str:
    return f"{NEWS}/{slug}.html"


def directory(topic: str) -> str:
    """The page at the top for "years", "types", "venues", "keywords", "authors", "people", "groups" or "overview"."""
    return f"{topic}.html"


def listing(topic: str, slug: str) -> str:
    """The list of one year, type, venue or keyword."""
    return f"{topic}/{slug}.html"


def numbered(address: str, number: int) -> str:
    """One of a series. No slug has a dot, so `x.2.html` is never another list's first page."""
    stem, _, suffix = address.rpartition(".")
    return f"{stem}.{number}.{suffix}"


def feed(page: str) -> str:
    """The feed of the front page, or of a member's or group's page."""
    return FEED if page == FRONT else f"{FEEDS}/{_stem(page)}.xml"


def bibtex(page: str) -> str:
    """The BibTeX file of a member's or group's page."""
    return f"{DOWNLOADS}/{_stem(page)}.bib"


def embed(page: str) -> str:
    """The script with which other websites show the list of the front page, a member or a group."""
    return f"{EMBEDS}/{'all' if page == FRONT else _stem(page)}.js"


def download(format: str) -> str:
    """The whole bibliography, in one of the formats of `site.downloads`."""
    return f"{DOWNLOADS}/bibliography.{_DOWNLOAD_SUFFIXES[format]}"


def asset(name: str) -> str:
    return f"{ASSETS}/{name}"


def attachment(name: str, tag: str, suffix: str) -> str:
    """Google Scholar takes a PDF only from the folder of the page that names it."""
    return f"{WORKS if suffix == 'pdf' else FILES}/{name}-{tag}.{suffix}"


def thumbnail(attached: str) -> str:
    """The small copy of an attached image: files/pond-jpg-small-1a2b3c.webp."""
    stem, _, suffix = attached.rpartition(".")
    name, _, tag = stem.rpartition("-")
    return f"{name}-{suffix}-small-{tag}.webp"


def search_run(name: str) -> str:
    """The start of the addresses of a volume's or block's scripts."""
    return f"{SEARCH}/{name}"


def search_script(run: str, part: str | int = "") -> str:
    return f"{run}.js" if part == "" else f"{run}.{part}.js"


def root(address: str) -> str:
    """The way from this file to the top of the site."""
    return "../" * address.count("/")


def public(address: str) -> str:
    """What follows the base URL in the address that search engines are to know."""
    return "" if address == FRONT else address


def _stem(page: str) -> str:
    return page.removesuffix(".html")


# The addresses above as verbose patterns, to recognise what an earlier build wrote.
_SLUG = "[a-z0-9-]+"
_NUMBER = r"(?:\.\d+)?"
_BROWSED = "years|types|venues|keywords"
ANY_PAGE = rf"""
    (?:index|404|authors|people|groups|overview|other|{NEWS}|{_BROWSED}) {_NUMBER} \.html  # index.2.html
    | (?:{WORKS}|{PERSONS}|{GROUPS}|{NEWS}|{_BROWSED}) / {_SLUG} {_NUMBER} \.html  # years/2024.html
    | {OWN_PAGES} (?:/{_SLUG})+ \.html  # pages/teaching/mud.html
"""
ANY_ALIAS = r".+\.html?"
ANY_SEARCH_SCRIPT = rf"{SEARCH}/[^/]+\.js"
ANY_EMBED = rf"{EMBEDS}/.+\.js"
ANY_FEED = rf"feed\.xml | {FEEDS}/.+\.xml"
ANY_SITEMAP = rf"sitemap{_NUMBER}\.xml"
ANY_BIBTEX = rf"{DOWNLOADS}/ (?:bibliography | (?:{PERSONS}|{GROUPS})/{_SLUG}) \.bib"
ANY_ATTACHMENT = rf"(?:{WORKS}|{FILES})/{_SLUG}-[0-9a-f]{{6}}\.(?!html(?![a-z0-9-])){_SLUG}"

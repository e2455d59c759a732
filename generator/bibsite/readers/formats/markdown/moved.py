"""The files of Hugo Blox and academicpages. Each has its keys renamed to ours, and is then read as ours are."""

import re
from typing import Any

from bibsite import dates, identifiers, problems
from bibsite.readers import values
from bibsite.readers.formats.markdown.sheet import Sheet
from bibsite.scanners.tree import NOTHING, Node
from bibsite.text import markup

_HUGO_SIGNS = frozenset(("publication_types", "publication_short", "publishdate", "hugoblox", "url_pdf"))
_HUGO_LINKS = {
    "url_pdf": "pdf",
    "url_code": "code",
    "url_dataset": "data",
    "url_poster": "poster",
    "url_project": "website",
    "url_slides": "slides",
    "url_video": "video",
}
# Until 2023 the types were numbered. Since then they are CSL's, in which an "article" is a preprint.
_HUGO_TYPES = dict(
    zip("12345678", "paper-conference article-journal preprint report book chapter thesis patent".split(), strict=True)
)
_HUGO_TYPES |= {"0": "", "article": "preprint"}
_HUGO_BUNDLE = re.compile(r"(?:^|/)(publications?|events?|talks?)/([\w-]+)/index\.md$")
_CATEGORIES = {"manuscripts": "article-journal", "conferences": "paper-conference", "books": "book"}
# These steer the old site's theme.
_LAYOUT = (
    "publishdate lastmod image header math highlight share profile commentable editable reading_time show_date pager "
    "image_preview all_day date_end layout author_profile comments toc slug collection bibtexurl"
).split()
_TEMPLATE_TAG = re.compile(r"\{\{[<%][^{}]*[%>]\}\}|\{%[^{}]*%\}|\{:[^{}]*\}|\{\{ ?(?:site\.\w+|base_path) ?\}\}")
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*\*?|__?)(?=[^\s*_,])([^*_$]+)(?<=\S)\1(?![\w*])")
_VENUE = re.compile(r"(?:In:? )?(?:\*{1,3}([^*]+)\*{1,3}|_([^_]+)_)(.*)", re.S)
_NUMBERS = re.compile(r"[\s.,]*(\d+) ?\(([\w-]+)\)(?:[,:] ?(?:pp?\. ?)?(\w+(?:[-–]+\w+)?))?\.?")
_END_OF_AUTHORS = re.compile(r"(?:\(?\b(?:19|20)\d\d[a-z]?\b|[\"“]|\((?:n\.d|in press|forthcoming))")


def format_of(sheet: Sheet) -> str:
    if not _HUGO_SIGNS.isdisjoint(sheet.left):
        return "hugo-blox"
    collection = sheet.left.get("collection", NOTHING).text
    return "academicpages" if collection in ("publications", "talks") or "paperurl" in sheet.left else "markdown"


def old_addresses(sheet: Sheet, file: str) -> tuple[str, ...]:
    """Where the old site had this page. Jekyll is told that, and Hugo goes by the folder unless it is told."""
    (permalink,) = sheet.take_all("permalink")
    if told := next((url for url in (permalink.text, sheet.peek("url").text) if url.startswith("/")), ""):
        return () if ":" in told else (told,)  # a pattern such as /:collection/:name
    bundle = _HUGO_BUNDLE.search(file)
    return (f"/{bundle[1]}/{sheet.peek('slug').text or bundle[2]}/",) if bundle else ()


def without_template_tags(markdown: str) -> str:
    return _TEMPLATE_TAG.sub("", markdown)


def from_hugo_blox(sheet: Sheet) -> None:
    # `slides` names one of Hugo's own decks, and `type` and `url` the page's layout and address.
    sheet.take_all("slides", "type", "url")
    written, publication, short = sheet.take_all("publication_types", "publication", "publication_short")
    featured, summary, notes, settings = sheet.take_all("featured", "summary", "author_notes", "hugoblox")
    source, preprint, location, event_url = sheet.take_all("url_source", "url_preprint", "location", "event_url")
    (listed,) = sheet.take_all("links")
    arxiv = next((link["id"].text for link in listed if link["provider"].text == "arxiv"), "")
    others = [{"label": "Source", "url": source.text}, {"label": "Preprint", "url": preprint.text}]
    others += ({"label": link.first("label", "name", "type").text, "url": link["url"].text} for link in listed)
    sheet.offer(
        {ours: sheet.take_all(theirs)[0].text for theirs, ours in _HUGO_LINKS.items()}
        | {
            scheme: settings["ids"][scheme].text
            for scheme in ("doi", "arxiv", "pmid", "pmcid", "handle", "isbn", "dblp")
        }
        | {key: publication[key].text for key in ("volume", "issue", "pages", "publisher")}
        | _venue(publication.text)
    )
    sheet.offer(
        {
            "type": _HUGO_TYPES.get(written.text, written.text) or ("talk" if sheet.peek("event") else ""),
            "venue_short": _venue(short.text or publication["short_name"].text)["venue"],
            "abstract": summary.text,
            "selected": "true" if values.flag(featured) else "",
            "arxiv": arxiv,
            "event_place": location.text,
            "url": event_url.text,
            "links": [link for link in others if link["url"] not in ("", "#")],
        }
    )
    _hugo_authors(sheet, notes)
    _finish(sheet)


def from_academicpages(sheet: Sheet) -> None:
    talk = sheet.peek("collection").text == "talks"
    category, excerpt, location = sheet.take_all("category", "excerpt", "location")
    paper, slides, citation = sheet.take_all("paperurl", "slidesurl", "citation")
    is_file = values.is_pdf(paper.text) or not identifiers.web_address(paper.text)
    cited = markup.plain(_emphasised(citation.text))
    doi = re.search(r"(?:doi\.org/|doi: ?)(10\.\S+)", cited, re.I)
    if talk:
        sheet.offer({"genre": sheet.take_all("type")[0].text, "type": "talk"})
    sheet.offer(
        _numbers(citation.text.rpartition("</i>")[2])
        | {
            "type": _CATEGORIES.get(category.text, ""),
            "category": "" if category.text in _CATEGORIES else category.text,
            "authors": _cited_authors(cited, sheet.peek("title").plain),
            "abstract": excerpt.text,
            "event_place": location.text,
            "doi": doi[1] if doi else "",
            "pdf" if is_file else "url": paper.text,
            "slides": slides.text,
        }
    )
    _finish(sheet)


def from_hugo_author(sheet: Sheet, username: str) -> None:
    """Publications name a member by the folder that holds this file, most often `admin`."""
    links = [
        {"label": _site_name(link), "url": url}
        for link in (*sheet.peek("social"), *sheet.peek("profiles"))
        if identifiers.web_address(url := link.first("link", "url").text)
    ]
    fields = {
        "name": (sheet.peek("title") or sheet.peek("name")).text,
        "names": [username],
        "role": sheet.peek("role").text,
        "orcid": next((link["url"] for link in links if "orcid.org/0" in link["url"]), ""),
        "links": [link for link in links if "orcid.org/0" not in link["url"]],
    }
    sheet.left = {key: Node(value) for key, value in fields.items()}


def _site_name(link: Node) -> str:
    icon = link["icon"].text.rpartition("/")[2]
    return link["label"].text or ("" if icon in ("envelope", "at-symbol") else icon.replace("-", " ").title())


def _finish(sheet: Sheet) -> None:
    published, draft = sheet.take_all("published", "draft")
    sheet.offer(
        {"hidden": "true" if values.flag(published) is False else values.flag(draft) is not False and draft.value}
    )
    sheet.take_all(*_LAYOUT)
    sheet.offer({"status": dates.status(sheet.take_all("status")[0].text)})
    for key in ("title", "abstract"):
        sheet.left[key] = Node(_emphasised(sheet.peek(key).text))
    for kind in _HUGO_LINKS.values():
        if sheet.peek(kind).text == "#":
            del sheet.left[kind]
    # Both generators need a whole date, and their importers fill in the first of January.
    if year := re.fullmatch(r"(\d{4})-01-01(?:[T ].*)?", sheet.peek("date").text):
        sheet.left["date"] = Node(year[1])


def _hugo_authors(sheet: Sheet, notes: Node) -> None:
    if not sheet.peek("authors").is_list:
        return
    written = [Node(note).text.lower() for note in notes.value] if notes.is_list else []
    authors: list[Any] = list(sheet.peek("authors").value)
    for position, author in enumerate(authors):
        note = written[position] if position < len(written) else ""
        if type(author) is str:
            authors[position] = author + "*" * ("equal" in note) + "✉" * ("correspond" in note)
        if author in ("admin", "me"):
            advice = f"unless you have done so, add `names: [{author}]` to your profile in people/"
            message = f"the author {author!r} stands for the site's owner; {advice}"
            sheet.warnings.append(
                problems.doubt("placeholder-author", sheet.places.get("authors", sheet.place), message)
            )
    sheet.left["authors"] = Node(authors)


def _venue(written: str) -> dict[str, Any]:
    """ "In *Pond Letters*" and "*Pond Letters, 7*(2)" are Markdown for a venue."""
    found = _VENUE.fullmatch(written)
    if not found:
        return {"venue": _emphasised(written)}
    venue, rest = found[1] or found[2], found[3]
    if rest.startswith("(") and (volume := re.search(r", (\d+)$", venue)):
        venue, rest = venue[: volume.start()], volume[1] + rest
    numbers = _numbers(rest)
    return numbers | {"venue": venue if numbers or not rest.strip(" .") else venue + _emphasised(rest)}


def _numbers(written: str) -> dict[str, Any]:
    found = _NUMBERS.fullmatch(written.strip()[:100])
    return {"volume": found[1], "issue": found[2], "pages": found[3]} if found else {}


def _emphasised(markdown: str) -> str:
    return _EMPHASIS.sub(lambda found: "<{0}>{1}</{0}>".format("ib"[len(found[1]) - 1], found[2]), markdown)


def _cited_authors(citation: str, title: str) -> str:
    """academicpages has authors only in the citation, where they come before the year or the title."""
    before_title, found, _ = citation.lower().partition(title[:25].lower() or "\n")
    year_or_quote = _END_OF_AUTHORS.search(citation)
    if not found and not re.search(r'\(\d{4}\w?\)\W* \w|["“]', citation):
        return ""  # it names only the venue
    end = min(len(before_title), year_or_quote.start() if year_or_quote else len(citation))
    authors = citation[:end].strip(" ,:\"“‘'")
    return re.sub(r"(?<=\w\w)(?<!Jr)(?<! al)\.$", "", authors)

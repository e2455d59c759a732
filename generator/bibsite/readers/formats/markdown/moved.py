"""The files of Hugo Blox and academicpages. Each has its keys renamed to ours, and is then read as ours are."""

import re
from typing import Any

from msgspec import structs

from bibsite import dates, identifiers
from bibsite.model import Record
from bibsite.names import Name
from bibsite.readers import values
from bibsite.readers.formats.markdown.record import record
from bibsite.readers.formats.markdown.sheet import Sheet
from bibsite.readers.formats.markdown.templating import plain
from bibsite.readers.values.citation import locate
from bibsite.readers.values.emphasis import emphasised, unlinked
from bibsite.readers.values.venues import type_by_venue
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
_HUGO_BUNDLE = re.compile(r"(?:^|/)(publications?|events?|talks?)/([^/]+?)(?:/index)?\.md$")
_JEKYLL_FOLDER = re.compile(r"(?:^|/)_(publications|talks)/")
# academicpages' BibTeX converter puts these words before a venue, whatever the venue's own first words are.
_FILLER = re.compile(r"^In the proceedings of |^In (?=Proc)")
_CATEGORIES = {"manuscripts": "article-journal", "conferences": "paper-conference", "books": "book"}
# These steer the old site's theme.
_LAYOUT = (
    "publishdate lastmod image header math highlight share profile commentable editable reading_time show_date pager "
    "image_preview all_day date_end layout author_profile comments toc slug collection bibtexurl "
    "time_end event_end event_all_day abstract_short summary_short"
).split()
_VENUE = re.compile(r"(?:In:? )?(?:\*{1,3}([^*]+)\*{1,3}|_([^_]+)_)(.*)", re.S)
_NUMBERS = re.compile(r"[\s.,]*(\d+) ?\(([\w-]+)\)(?:[,:] ?(?:pp?\. ?)?(\w+(?:[-–]+\w+)?))?\.?")
_END_OF_AUTHORS = re.compile(r"(?:\(?\b(?:19|20)\d\d[a-z]?\b|[\"“]|\((?:n\.d|in press|forthcoming))")


def format_of(sheet: Sheet) -> str:
    file = sheet.place.file.lower()
    in_hugo_folder = _HUGO_BUNDLE.search(file) and not {"publication", "event_url", "all_day"}.isdisjoint(sheet.left)
    if in_hugo_folder or not _HUGO_SIGNS.isdisjoint(sheet.left):
        return "hugo-blox"
    in_jekyll_folder = _JEKYLL_FOLDER.search(file) and ("citation" in sheet.left or "permalink" in sheet.left)
    collection = sheet.left.get("collection", NOTHING).text
    is_theirs = in_jekyll_folder or collection in ("publications", "talks") or "paperurl" in sheet.left
    return "academicpages" if is_theirs else "markdown"


def moved_record(sheet: Sheet, markdown: str, format: str) -> Record:
    addresses = _old_addresses(sheet)
    written = sheet.peek("authors").texts
    (_from_hugo_blox if format == "hugo-blox" else _from_academicpages)(sheet)
    found = record(sheet, plain(markdown).markdown, format)
    if format == "hugo-blox" and len(written) == len(found.authors):
        # The digit of a user name such as `voss2` is no footnote's.
        authors = (
            structs.replace(credit, name=Name(name)) if re.fullmatch(r"[a-zA-Z_.-]*\d[\w.-]*", name) else credit
            for name, credit in zip(written, found.authors, strict=True)
        )
        found = structs.replace(found, authors=tuple(authors))
    return structs.replace(found, old_addresses=addresses, bundled=format == "hugo-blox")


def _old_addresses(sheet: Sheet) -> tuple[str, ...]:
    """Where the old site had this page. Jekyll is told that, and Hugo goes by the folder unless it is told."""
    permalink, redirects = sheet.take_all("permalink", "redirect_from")
    told = [f"/{permalink.text.lstrip('/')}"] if permalink.text else []
    told += [url for url in sheet.peek("url").texts if url.startswith("/")]
    bundle = _HUGO_BUNDLE.search(sheet.place.file.lower())
    if bundle and not told:
        told.append(f"/{bundle[1]}/{sheet.peek('slug').text or bundle[2].replace(' ', '-')}/")
    # A pattern such as /:collection/:name is no address, and a static host answers no query.
    return tuple(re.sub("//+", "/", url) for url in (*told[:1], *redirects.texts) if not re.search("[:?]", url))


def _from_hugo_blox(sheet: Sheet) -> None:
    # `slides` names one of Hugo's own decks, and `type` and `url` the page's layout and address.
    sheet.take_all("slides", "type", "url")
    written, publication, short = sheet.take_all("publication_types", "publication", "publication_short")
    featured, summary, notes, settings = sheet.take_all("featured", "summary", "author_notes", "hugoblox")
    source, preprint, location, event_url = sheet.take_all("url_source", "url_preprint", "location", "event_url")
    listed, custom, start = sheet.take_all("links", "url_custom", "time_start")
    event, event_start = sheet.take_all("event_name", "event_start")
    start = start or event_start
    sheet.offer({"event": event.text})
    is_talk = sheet.peek("event") or re.search(r"(?:^|/)(?:events?|talks?)/", sheet.place.file)
    if sheet.peek("address").is_mapping:  # an event's street and town
        address = sheet.take("address")
        location = location or Node(", ".join(filter(None, (address["city"].text, address["country"].text))))
    if start:  # `date` is then the day on which the talk was announced
        sheet.left["date"] = start
    arxiv = next((link["id"].text for link in listed if link["provider"].text == "arxiv"), "")
    others = [{"label": "Source", "url": source.text}, {"label": "Preprint", "url": preprint.text}]
    others += (
        {"label": link.first("label", "name", "type").text, "url": link["url"].text} for link in (*listed, *custom)
    )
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
            "type": _HUGO_TYPES.get(written.text, written.text) or ("talk" if is_talk else ""),
            "venue_short": _venue(short.text or publication["short_name"].text)["venue"],
            "abstract": summary.text,
            "selected": "true" if values.flag(featured) else "",
            "arxiv": arxiv,
            "event_place": location.text,
            "url": event_url.text,
            "links": [link for link in others if link["url"] not in ("", "#", "TODO", "TBD", "TBA")],
        }
    )
    if sheet.peek("tags").is_list:  # Hugo takes a list within the list too
        sheet.left["tags"] = Node([tag for item in sheet.peek("tags") for tag in item.texts])
    _hugo_authors(sheet, notes)
    _finish(sheet)


def _from_academicpages(sheet: Sheet) -> None:
    talk = sheet.peek("collection").text == "talks" or "_talks/" in sheet.place.file
    category, excerpt, location = sheet.take_all("category", "excerpt", "location")
    paper, slides, citation = sheet.take_all("paperurl", "slidesurl", "citation")
    is_file = values.is_pdf(paper.text) or not identifiers.web_address(paper.text)
    cited = markup.plain(emphasised(citation.text))
    doi = re.search(r"(?:doi\.org/|doi: ?)(10\.\S+)", cited, re.I)
    if talk:
        sheet.offer({"genre": sheet.take_all("type")[0].text, "type": "talk"})
    venue = _FILLER.sub("", emphasised(sheet.peek("venue").text))
    sheet.left["venue"] = Node(venue)
    numbers = _numbers(citation.text.rpartition("</i>")[2]) or _numbers_after(markup.plain(venue), cited)
    has_volume = bool(numbers.get("volume") or sheet.peek("volume"))
    by_venue = type_by_venue(venue, has_volume=has_volume)
    was_proceedings = "In the proceedings of" in citation.text
    sheet.offer(
        numbers
        | {
            "type": by_venue
            if by_venue == "preprint"
            else _CATEGORIES.get(category.text) or by_venue or ("paper-conference" if was_proceedings else ""),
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


def _finish(sheet: Sheet) -> None:
    published, draft = sheet.take_all("published", "draft")
    sheet.offer(
        {"hidden": "true" if values.flag(published) is False else values.flag(draft) is not False and draft.value}
    )
    sheet.take_all(*_LAYOUT)
    sheet.offer({"status": dates.status(sheet.take_all("status")[0].text)})
    for key in ("title", "abstract"):
        sheet.left[key] = Node(emphasised(sheet.peek(key).text))
    if sheet.peek("abstract").text.startswith("Lorem ipsum"):  # from the sample that the file began as
        del sheet.left["abstract"]
    for kind in _HUGO_LINKS.values():
        if sheet.peek(kind).text in ("#", "true", "false"):  # which is meant for the theme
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
    sheet.left["authors"] = Node(authors)


def _venue(written: str) -> dict[str, Any]:
    """ "In *Pond Letters*" and "*Pond Letters, 7*(2)" are Markdown for a venue."""
    found = _VENUE.fullmatch(unlinked(written))
    if not found:
        return {"venue": emphasised(written)}
    venue, rest = found[1] or found[2], found[3]
    if rest.startswith("(") and (volume := re.search(r", (\d+)$", venue)):
        venue, rest = venue[: volume.start()], volume[1] + rest
    numbers = _numbers(rest)
    return numbers | {"venue": venue if numbers or not rest.strip(" .") else venue + emphasised(rest)}


def _numbers(written: str) -> dict[str, Any]:
    found = _NUMBERS.fullmatch(written.strip()[:100])
    return {"volume": found[1], "issue": found[2], "pages": found[3]} if found else {}


def _numbers_after(venue: str, citation: str) -> dict[str, Any]:
    """The volume, issue and pages that follow the venue's name in a citation."""
    start = citation.lower().rfind(venue.lower()) if venue else -1
    if start < 0:
        return {}
    found = locate(citation[start + len(venue) :])
    if re.search(r"\w", found.title):  # the numbers follow something else, such as a town or a month
        return {"pages": found.pages} if re.search(r"\bp(?:p|ages)?\.? ?\d", citation[start:]) else {}
    return {"volume": found.volume, "issue": found.issue, "pages": found.pages}


def _cited_authors(citation: str, title: str) -> str:
    """academicpages has authors only in the citation, where they come before the year or the title."""
    before_title, found, _ = citation.lower().partition(title[:25].lower() or "\n")
    year_or_quote = _END_OF_AUTHORS.search(citation)
    if not found and not re.search(r'\(\d{4}\w?\)\W* \w|["“]', citation):
        return ""  # it names only the venue
    end = min(len(before_title), year_or_quote.start() if year_or_quote else len(citation))
    authors = citation[:end].strip(" ,:\"“‘'")
    return re.sub(r"(?<=\w\w)(?<!Jr)(?<! al)\.$", "", authors)

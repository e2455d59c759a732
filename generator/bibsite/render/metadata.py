"""What a publication's page tells Google Scholar, Zotero and search engines."""

from collections.abc import Iterable, Iterator
from html import escape

import msgspec
from markupsafe import Markup

from bibsite import languages
from bibsite.cite import facts
from bibsite.model import Person, Work
from bibsite.names import Credit, Name
from bibsite.pages.entries import kind
from bibsite.text import write

_IN_BOOKS = ("chapter", "entry", "entry-dictionary", "entry-encyclopedia")
# Zotero infers the type from the venue's tag. Without one it reads `DC.type`, which takes its own names.
_ZOTERO_TYPES = {
    "article": "preprint", "article-journal": "journalArticle", "book": "book", "chapter": "bookSection",
    "dataset": "dataset", "graphic": "artwork", "manuscript": "manuscript", "map": "map",
    "motion_picture": "videoRecording", "paper-conference": "conferencePaper", "patent": "patent",
    "post-weblog": "blogPost", "report": "report", "software": "computerProgram", "song": "audioRecording",
    "speech": "presentation", "standard": "standard", "thesis": "thesis", "webpage": "webpage",
}  # fmt: skip
_SCHEMA_TYPES = {
    "article": "ScholarlyArticle", "article-journal": "ScholarlyArticle", "article-magazine": "Article",
    "article-newspaper": "NewsArticle", "book": "Book", "chapter": "Chapter", "dataset": "Dataset",
    "paper-conference": "ScholarlyArticle", "post-weblog": "BlogPosting", "poster": "Poster", "report": "Report",
    "software": "SoftwareSourceCode", "speech": "PresentationDigitalDocument", "thesis": "Thesis",
}  # fmt: skip
_SUMMARY_LENGTH = 155  # as much as search engines show


def summary(text: str) -> str:
    """The start of a text, cut between words."""
    if len(text) > _SUMMARY_LENGTH:
        start = text[:_SUMMARY_LENGTH]
        text = (start.rpartition(" ")[0] or start).rstrip(",;:.") + "…"
    return text.replace("\n", " ")


def tags(named: Iterable[tuple[str, str]], properties: Iterable[tuple[str, str]]) -> Markup:
    lines = [f'<meta name="{name}" content="{_quoted(content)}">' for name, content in named]
    lines += [f'<meta property="{name}" content="{_quoted(content)}">' for name, content in properties if content]
    return Markup("\n".join(lines))


def _quoted(text: str) -> str:
    return escape(text) if "&" in text or '"' in text or "<" in text or ">" in text else text


def scholar_tags(work: Work, abstract: str, base_url: str) -> list[tuple[str, str]]:
    """The `<meta>` names and contents."""
    ranges = facts.page_ranges(work.pages)
    first, last = ranges[0][0], ranges[-1][1] or (ranges[-1][0] if len(ranges) > 1 else "")
    date = work.issued
    pdfs = [link for link in work.links if link.kind == "pdf" and (base_url if link.file else "://" in link.url)]
    pdf = max(pdfs, key=lambda link: bool(link.file)).href(base_url) if pdfs else ""
    tags = [
        ("citation_title", write.plain(work.title)),
        *[("citation_author", name) for name in _tag_names(work.authors)],
        *[("citation_editor", name) for name in _tag_names(work.editors)],
        ("citation_publication_date", date and "/".join(map(str, date.parts if date.day else date.parts[:1]))),
        *_venue_tags(work),
        ("citation_series_title", work.series),
        ("citation_volume", work.volume),
        ("citation_issue", work.issue),
        ("citation_firstpage", first),
        ("citation_lastpage", last),
        ("citation_publisher", work.publisher),
        *[("citation_issn", issn) for issn in work.issns],
        *[("citation_isbn", isbn) for isbn in work.isbns],
        ("citation_doi", facts.doi(work)),
        ("citation_pmid", work.identifier("pmid")),
        ("citation_arxiv_id", work.identifier("arxiv")),
        ("citation_language", work.language),
        ("citation_keywords", "; ".join(work.keywords)),
        ("citation_abstract", abstract),
        ("citation_pdf_url", pdf),
    ]
    return [(name, content) for name, content in tags if content]


def work_data(work: Work, abstract: str, base_url: str) -> Markup:
    """JSON-LD in schema.org's terms."""
    schema = _SCHEMA_TYPES.get(kind(work), "CreativeWork")
    host = "Periodical" if work.type in facts.IN_PERIODICALS else "Book"
    return _script_data(
        {
            "@type": schema,
            "name": write.plain(work.title),
            "url": base_url and base_url + work.address,
            "author": [_agent(credit.name, credit.orcid) for credit in work.authors],
            "editor": not work.authors and [_agent(credit.name, credit.orcid) for credit in work.editors],
            "translator": [_agent(credit.name, credit.orcid) for credit in work.translators],
            "datePublished": work.issued and str(work.issued),
            "isPartOf": work.container_title and {"@type": host, "name": work.container_title},
            "publisher": work.publisher and {"@type": "Organization", "name": work.publisher},
            "pagination": schema.endswith(("Article", "Chapter")) and work.pages,
            "isbn": schema == "Book" and work.isbns,
            "description" if schema == "Dataset" else "abstract": abstract,
            "keywords": work.keywords,
            "inLanguage": languages.is_tag(work.language) and work.language,
            "sameAs": [url for identifier in work.identifiers if (url := identifier.url)],
            "license": work.licence and work.licence.url,
            "isAccessibleForFree": work.open_access,
        }
    )


def person_data(person: Person) -> Markup:
    return _script_data(_agent(person.name, person.orcid) | {"jobTitle": person.profile and person.profile.role})


def _tag_names(credits: tuple[Credit, ...]) -> list[str]:
    """Zotero takes a lone "van Berg, Jan Willem" for two people, and so a lone organisation with a comma."""
    if len(credits) == 1 and credits[0].name.organisation:
        return [credits[0].name.family.replace(",", "")]
    if len(credits) == 1 and " " in credits[0].name.surname and " " in credits[0].name.given:
        return [str(credits[0].name)]
    return [credit.name.inverted for credit in credits]


def _venue_tags(work: Work) -> Iterator[tuple[str, str]]:
    """Zotero takes the type from the last of these."""
    if work.type in facts.IN_PERIODICALS and work.venue:
        yield "citation_journal_title", work.venue
        yield "citation_journal_abbrev", work.container_short
    elif work.type == "paper-conference" and work.venue:
        yield "citation_inbook_title", work.container_title  # Zotero takes the next for the meeting alone
        yield "citation_conference_title", work.venue
    elif work.type in _IN_BOOKS and work.venue:
        yield "citation_inbook_title", work.venue
    elif work.type == "thesis" and work.publisher:
        yield "citation_dissertation_institution", work.publisher
    elif work.type == "report" and work.publisher:
        yield "citation_technical_report_institution", work.publisher
    else:
        yield "DC.type", _ZOTERO_TYPES.get(work.type, "document")
    if work.type == "report":
        yield "citation_technical_report_number", work.number


def _agent(name: Name, orcid: str) -> dict[str, object]:
    agent: dict[str, object] = {"@type": "Organization" if name.organisation else "Person", "name": str(name)}
    if orcid:
        agent["sameAs"] = f"https://orcid.org/{orcid}"
    return agent


def _script_data(data: dict[str, object]) -> Markup:
    """Entities are not decoded inside a script element, and `<` could end it."""
    known = {"@context": "https://schema.org"} | {key: value for key, value in data.items() if value}
    return Markup(msgspec.json.encode(known).replace(b"<", rb"\u003c").decode())

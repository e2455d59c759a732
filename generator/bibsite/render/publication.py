"""What the publication template is given beside the work."""

from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from bibsite import addresses, identifiers, ownfields
from bibsite.cite.facts import pages as dashed
from bibsite.model import Work
from bibsite.names import Credit
from bibsite.pages import entries
from bibsite.pages.publications import Publication
from bibsite.render import citations, metadata
from bibsite.render.filters import host, sign
from bibsite.render.templates import Templates
from bibsite.render.views import Variables
from bibsite.text import write

_FOLD_ABOVE = 24  # authors
_MOST_RELATIONS = 20
_CITED = ("cites", "references", "iscitedby", "isreferencedby")
_PLAIN_FACTS = (
    "container_short", "series", "series_number", "volume", "issue", "chapter", "pages", "article_number", "page_count",
    "number", "edition", "version", "publisher", "publisher_place", "isbns", "issns", "reporting_year", "programmes",
    "topics",
)  # fmt: skip


class Button(NamedTuple):
    kind: str
    label: str
    url: str


def _heading(page: Publication, templates: Templates) -> Variables:
    work = page.work
    return {
        "work": work,
        "section": "work",
        "kind": entries.kind(work),
        "title": write.plain(work.title) or templates.words.untitled,
        "image": page.preview,
        "buttons": list(_numbered(_buttons(work, addresses.root(page.address), templates))),
    }


def _for_programs(page: Publication, templates: Templates) -> Variables:
    work, frame = page.work, templates.frame
    wanted = frame.settings.metadata
    abstract = work.abstract.plain if "abstract" in wanted else ""
    # One copy is enough for programs, but Google's search for data reads only JSON-LD.
    data_abstract = abstract if "scholar" not in wanted or work.type == "dataset" else ""
    return {
        "description": metadata.summary(abstract),  # Zotero would take any other description for the abstract
        "tags": metadata.scholar_tags(work, abstract, frame.base_url) if "scholar" in wanted else (),
        "json_ld": metadata.work_data(work, data_abstract, frame.base_url) if "json-ld" in wanted else "",
    }


def _people(page: Publication, templates: Templates) -> Variables:
    work, root = page.work, addresses.root(page.address)
    credits = work.authors or work.editors
    places = list({place: None for credit in credits for place in credit.affiliations})
    numbered = len(places) > 1 or not all(credit.affiliations for credit in credits)
    return {
        "authors": _signatures(credits, places if numbered else [], page, root, templates),
        "folded_authors": entries.bylines(credits, page.member_names) if len(credits) > _FOLD_ABOVE else (),
        "affiliations": places,
        "numbered": numbered,
        "marks": {mark for credit in credits for mark in credit.marks},
        "editors": _signatures(work.editors, [], page, root, templates) if work.authors else "",
        "translators": _signatures(work.translators, [], page, root, templates),
        "identified": [credit for credit in credits if credit.orcid or credit.ids],
    }


def _details(page: Publication, templates: Templates) -> Variables:
    work, settings = page.work, templates.frame.settings
    return {
        "legend": ownfields.legend(work, settings) if work.custom else {},
        "own_facts": list(ownfields.facts(work, settings)),
        "facts": _facts(work),
        "relations": [relation for relation in work.relations if relation.kind not in _CITED][:_MOST_RELATIONS],
    }


def _cite(page: Publication, templates: Templates) -> Variables:
    slug = page.work.slug
    return {
        "references": templates.references[slug],
        "formats": list(citations.formats(templates.formats[slug], templates.frame.settings.cite)),
    }


VARIABLES = _heading, _for_programs, _people, _details, _cite


def _facts(work: Work) -> list[tuple[str, str]]:
    """The details that are plain text, each beside the key of its label."""
    facts = []
    for field in _PLAIN_FACTS:
        if (value := getattr(work, field)) and (field, value) != ("pages", work.article_number):
            separator = "; " if field in ("programmes", "topics") else ", "
            text = separator.join(value) if isinstance(value, tuple) else str(value)
            at_institution = field == "publisher" and work.type == "thesis"
            facts.append(("institution" if at_institution else field, dashed(text) if field == "pages" else text))
    return facts


def _signatures(
    credits: tuple[Credit, ...], places: list[str], page: Publication, root: str, templates: Templates
) -> Markup | str:
    """Linked names, each with the numbers of its affiliations and its marks."""
    if not credits:
        return ""
    numbers = {place: str(number) for number, place in enumerate(places, 1)}
    link = templates.filters.person_link
    signatures = []
    for credit in credits:
        name = link(page.member_names.get(credit.person, credit.name), credit.person, root)
        if credit.marks or (places and credit.affiliations):
            notes = [numbers[place] for place in credit.affiliations] if places else []
            name += f"<sup>{','.join([*notes, *map(sign, credit.marks)])}</sup>"
        signatures.append(name)
    return Markup(templates.filters.comma(credits[0].name).join(signatures))


def _buttons(work: Work, root: str, templates: Templates) -> Iterator[Button]:
    labels = templates.words.links
    links = [link for link in work.links if link.url and link.kind != "preview"]
    links += ownfields.buttons(work, templates.frame.settings)
    for link in links:
        if link.kind == "pdf":
            yield Button("pdf", link.label or labels["pdf"], link.href(root))
    if work.free_copy:
        yield Button("free_copy", templates.words.free_copy, work.free_copy)
    found = {identifier.scheme: identifier for identifier in reversed(work.identifiers)}
    if number := work.arxiv:
        found["arxiv"] = identifiers.Identifier("arxiv", number)
    shown = [found[scheme] for scheme in ("doi", "arxiv", "handle") if scheme in found]
    for identifier in shown:
        yield Button(identifier.scheme, labels[identifier.scheme], identifier.url)
    for link in links:
        if link.kind != "pdf":
            yield Button(link.kind, templates.filters.label(link), link.href(root))
    if work.url and not any(link.url == work.url for link in links):
        resolves = "doi.org/" in work.url or "arxiv.org/" in work.url or "handle.net/" in work.url
        if not (resolves and (named := identifiers.from_url(work.url)) and named.key in {i.key for i in shown}):
            yield Button("url", host(work.url) or labels["url"], work.url)


def _numbered(buttons: Iterator[Button]) -> Iterator[Button]:
    """A label that recurs is counted: "PDF", "PDF 2"."""
    seen: dict[str, int] = {}
    for button in buttons:
        count = seen[button.label] = seen.get(button.label, 0) + 1
        yield button if count == 1 else button._replace(label=f"{button.label} {count}")

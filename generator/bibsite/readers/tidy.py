"""What holds for a record in any format, so that no reader has to see to it."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from msgspec import structs

from bibsite import identifiers, languages, limits, names, problems, text
from bibsite.identifiers import Identifier
from bibsite.model import CREDIT_FIELDS, Licence, Link, Record, Relation
from bibsite.problems import Problem, Unreadable
from bibsite.text import Text

T = TypeVar("T")

# A reader may leave these among the custom fields.
PRIVATE = re.compile(
    r"files?|owner|annote|annotations?|comments?(-.*)?|review|notes|.*(private|e-?mail).*|bdsk-.*|local-url"
    r"|(research|my)[-_ ]?notes?|file[-_ ]attachments|correspondence[-_ ]address\d?"
)
_OTHERS = names.OTHERS.name
_NO_TEXT = frozenset((*CREDIT_FIELDS, "place", "format", "type", "issued", "identifiers"))
_ADDRESSES = ("url", "key", "other_keys", "old_addresses")  # these may hold an @
_TYPES_OF_PREPRINTS = ("", "document", "manuscript", "webpage", "article-journal", "article-magazine")  # as saved
_PREPRINT_VENUE = re.compile(r"(?i)\W*(arxiv|corr\b|computing research repository)")
_OPEN_LICENCE = re.compile(r"(?i)creative ?commons|\bcc[- ]?(by|0|zero)\b")
# A heading, or word that there is no abstract.
_BEFORE_ABSTRACT = re.compile(r"\W?(?i:(?:no )?abstract(?: not)?(?: available)?|n/a)\W*\Z|ABSTRACT\s(?=[A-Z][a-z ])")
_PLAIN_PAGES = re.compile(r"\d+(?:-\d+)?")
_PAGE_RANGE = re.compile(r"\s*(?:-+|[‐‑‒–—−])\s*")
_ISBN = re.compile(r"(?<![\d-])(?:97[89][- ]?)?(?:\d[- ]?){9}[\dXx](?!\d)")
_ISSN = re.compile(r"(?<![\d-])(\d{4})-?(\d{3}[\dXx])(?![\d-])")


def tidy(record: Record) -> list[Record | Problem]:
    """The record as the later stages expect it, after any warnings about it."""
    warnings: list[Record | Problem] = []
    fields = structs.asdict(record)
    for field, value in fields.items():
        if value and field not in _NO_TEXT:
            fields[field] = _clean(value, field)
    for role in CREDIT_FIELDS:
        if credits := fields[role]:
            limits.check_authors(len(credits))
            fields[role] = tuple([credit for credit in credits if credit.name.family and credit.name != _OTHERS])
    fields["more_authors"] = record.more_authors or record.authors[-1:] == (names.OTHERS,)
    fields["title"] = text.one_line(record.title)
    if record.pages and not _PLAIN_PAGES.fullmatch(record.pages):
        fields["pages"] = _PAGE_RANGE.sub("-", re.sub(r"^pp?\. ?", "", fields["pages"])).strip("-")
    if record.abstract:
        fields["abstract"] = _abstract(fields["abstract"])
    if record.volume == record.issue == "0":  # publishers' numbers for what is ahead of print
        fields["volume"] = fields["issue"] = ""
    if record.language:
        fields["language"] = languages.tag(fields["language"])
    if record.keywords:
        fields["keywords"] = tuple({word.casefold(): word for word in reversed(fields["keywords"])}.values())[::-1]
    if record.isbns or record.issns:
        numbers = "; ".join((*record.isbns, *record.issns))
        fields["isbns"] = _unique(_ISBN.findall(numbers.upper()))
        fields["issns"] = _unique(f"{first}-{last}" for first, last in _ISSN.findall(numbers.upper()))
    if record.custom or record.private:
        fields["custom"], fields["private"] = _custom_and_private(record)
    if record.licence:
        fields["licence"] = Licence(
            names.without_emails(record.licence.name), identifiers.web_address(record.licence.url)
        )
        if record.open_access is None and _OPEN_LICENCE.search(f"{record.licence.name} {record.licence.url}"):
            fields["open_access"] = True
    _identify(fields, warnings)
    tidied = Record(**fields)
    if not (tidied.title or tidied.identifiers or tidied.ruling):
        if not (tidied.authors or tidied.editors or tidied.venue or tidied.url or tidied.note):
            raise Unreadable("this record has no title, author or identifier; add a title or remove the record")
        warnings.append(problems.warning("no-title", record.place, "this record has no title; add one"))
    return [*warnings, tidied]


def link(found: Link) -> Link:
    """What is no web address may name an attachment."""
    if found.written:
        return found
    if url := identifiers.web_address(text.printable(found.url)):
        return Link(found.kind, url, text.squeeze(found.label))
    return Link(found.kind, "", text.squeeze(found.label), text.squeeze(found.url))


def _clean(value: Any, field: str) -> Any:
    if type(value) is str:
        limits.check_length(len(value))
        return text.squeeze(value if "@" not in value or field in _ADDRESSES else names.without_emails(value))
    if type(value) is Text:
        limits.check_length(len(value.plain))
        # PubMed and Scopus put correspondence addresses in abstracts and notes.
        if "@" in value.plain and field in ("abstract", "note"):
            return Text(names.without_emails(value.plain), names.without_emails(value.marked))
    elif type(value) is tuple and type(value[0]) is str:
        return _unique(_clean(item, field) for item in value)
    elif field in ("grants", "units"):
        return _unique(type(item)(*(_clean(part, field) for part in structs.astuple(item))) for item in value)
    return value


def _abstract(written: Text) -> Text:
    source = written.source.partition("[ABSTRACT FROM ")[0]  # EBSCO's terms of use follow
    if heading := _BEFORE_ABSTRACT.match(source):
        source = source[heading.end() :]
    return written if source == written.source else text.from_marked(source.rstrip())


def _unique(values: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(filter(None, values)))


def _custom_and_private(record: Record) -> tuple[tuple[tuple[str, str], ...], ...]:
    custom, private = [], [(name.lower(), value) for name, value in record.private if value.strip()]
    for name, value in record.custom:
        limits.check_length(len(value))
        name = text.squeeze(name).lower()
        if PRIVATE.fullmatch(name):
            private.append((name, value))
        elif value := names.without_emails(text.squeeze(value)):
            custom.append((name, value))
    return tuple(custom), tuple(private)


def _identify(fields: dict[str, Any], warnings: list[Record | Problem]) -> None:
    """Normalise the identifiers and links, and tell the work's own identifiers from those of its versions."""
    own = list(_given_identifiers(fields, warnings))
    links = _unique(link(found) for found in fields["links"] if found.url or found.written)
    url = identifiers.web_address(fields["url"])
    # A link is weaker evidence than a field, and a link to code or data names another thing.
    for address in (fields["url"], *(found.url for found in links if found.kind in ("pdf", "html"))):
        found = identifiers.recognise(address) if address else None
        if found and all(found.scheme != known.scheme for known in own):
            own.append(found)
    venue = fields["container_title"]
    if in_arxiv := bool(_PREPRINT_VENUE.match(venue)):
        numbers = (identifiers.parse("arxiv", fields[field]) for field in ("container_title", "volume", "pages"))
        own.extend(filter(None, numbers))
    relations = [
        Relation(re.sub(r"[\s_-]", "", relation.kind.lower()), target)
        for relation in fields["relations"]
        if (target := identifiers.parse(relation.target.scheme, relation.target.value))
    ]
    own = list({found.key: found for found in reversed(own)}.values())[::-1]
    if any(found.scheme == "arxiv" for found in own):
        has_doi = any(found.scheme == "doi" for found in own)
        # arXiv's own BibTeX has no venue, and the journal's DOI once the paper has appeared.
        from_arxiv = "arxiv.org/" in url and not (venue or fields["ruling"]) and fields["type"] in ("", "document")
        preprint = in_arxiv or from_arxiv or (fields["type"] == "article" and not (venue and has_doi))
        if preprint or not (venue or has_doi or fields["type"] in ("thesis", "book", "chapter", "paper-conference")):
            moved, kind = "doi", "ispreprintof"
            # An owner's correction may add an arXiv number to a published paper, so it says nothing of the type.
            if not fields["ruling"] and (in_arxiv or fields["type"] in _TYPES_OF_PREPRINTS):
                fields["type"] = "article"
            if in_arxiv:
                fields["container_title"] = "arXiv"
                fields |= {field: "" for field in ("volume", "pages") if identifiers.parse("arxiv", fields[field])}
        else:
            moved, kind = "arxiv", "haspreprint"
        relations += [Relation(kind, found) for found in own if found.scheme == moved]
        own = [found for found in own if found.scheme != moved]
    fields |= {"identifiers": tuple(own), "relations": _unique(relations), "links": links, "url": url}


def _given_identifiers(fields: dict[str, Any], warnings: list[Record | Problem]) -> Iterator[Identifier]:
    for written in fields["identifiers"]:
        value = text.squeeze(written.value)
        found = identifiers.parse(written.scheme, value) if value else None
        if found and found.scheme != "url":
            yield found
        elif identifiers.web_address(value) and not identifiers.is_placeholder(value.replace("123456789/", "")):
            fields["url"] = fields["url"] or value
        elif written.scheme in ("doi", "handle", "arxiv") and not identifiers.is_placeholder(value):
            label = {"doi": "DOI", "handle": "Handle", "arxiv": "arXiv number"}[written.scheme]
            message = f"{value[:80]!r} is no {label}, so it is left out; correct it"
            warnings.append(problems.warning("bad-identifier", fields["place"], message))

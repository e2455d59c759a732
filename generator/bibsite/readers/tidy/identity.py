"""A record's identifiers and links, and whether it describes a preprint or the published work."""

import re
from collections.abc import Iterator

from bibsite import identifiers, preprints, text
from bibsite.identifiers import Identifier
from bibsite.model import Link, Relation
from bibsite.readers.tidy import doubts
from bibsite.readers.tidy.wording import Fields, unique
from bibsite.readers.values import Remarks

_TYPES_OF_PREPRINTS = ("", "document", "manuscript", "webpage", "article-journal", "article-magazine")  # as saved
_PUBLISHED_WITHOUT_VENUE = ("thesis", "book", "chapter", "paper-conference")
_LABELS = {"doi": "DOI", "handle": "Handle", "arxiv": "arXiv number"}
_REST_OF_DOI = re.compile(r" [a-z_.-]*\d[\w./()-]*")  # as in "10.5555/j.reeds. 2020.01"


def tidy(fields: Fields, remarks: Remarks) -> None:
    """Normalise the identifiers and links, and tell the work's own identifiers from those of its versions."""
    own = list(_given(fields, remarks))
    links = unique(link(given) for given in fields["links"] if given.url or given.written)
    # A link is weaker evidence than a field, and a link to code or data names another thing.
    for address in (fields["url"], *(given.url for given in links if given.kind in ("pdf", "html"))):
        named = identifiers.recognise(address) if address else None
        if named and all(named.scheme != known.scheme for known in own):
            own.append(named)
    fields["url"], fields["links"] = identifiers.web_address(identifiers.unlinked(fields["url"])), links
    relations = [
        Relation(re.sub(r"[\s_-]", "", relation.kind.lower()), target)
        for relation in fields["relations"]
        if (target := identifiers.parse(relation.target.scheme, relation.target.value))
    ]
    server = "arxiv" if fields["volume"].startswith("abs/") else preprints.server(fields["container_title"])
    if server == "arxiv":
        numbers = (identifiers.parse("arxiv", fields[field]) for field in ("container_title", "volume", "pages"))
        own.extend(filter(None, numbers))
    own = list({identifier.key: identifier for identifier in reversed(own)}.values())[::-1]
    if any(identifier.scheme == "arxiv" for identifier in own):
        if server == "arxiv" or _is_on_arxiv_only(fields, any(identifier.scheme == "doi" for identifier in own)):
            _make_preprint(fields, in_arxiv=server == "arxiv")
            moved, kind = "doi", "ispreprintof"
        else:
            moved, kind = "arxiv", "haspreprint"
        relations += [Relation(kind, identifier) for identifier in own if identifier.scheme == moved]
        own = [identifier for identifier in own if identifier.scheme != moved]
    elif server:
        _make_preprint(fields, in_arxiv=False)
    fields["identifiers"], fields["relations"] = tuple(own), unique(relations)


def link(given: Link) -> Link:
    """What is no web address may name an attachment."""
    if given.written:
        return given
    if url := identifiers.web_address(identifiers.unlinked(text.printable(given.url))):
        return Link(given.kind, url, text.squeeze(given.label))
    return Link(given.kind, "", text.squeeze(given.label), text.squeeze(given.url))


def _is_on_arxiv_only(fields: Fields, has_doi: bool) -> bool:
    """Whether a record with an arXiv number describes the preprint, rather than what became of it."""
    venue, kind = fields["container_title"], fields["type"]
    if kind == "article":
        return not (venue and has_doi)
    if venue or kind in _PUBLISHED_WITHOUT_VENUE:
        return False
    # arXiv's own BibTeX has no venue, and the journal's DOI once the paper has appeared.
    from_arxiv = "arxiv.org/" in fields["url"] and kind in ("", "document") and not fields["ruling"]
    return from_arxiv or not has_doi


def _make_preprint(fields: Fields, *, in_arxiv: bool) -> None:
    # An owner's correction may add an arXiv number to a published paper, so it says nothing of the type.
    if not fields["ruling"] and (in_arxiv or fields["type"] in _TYPES_OF_PREPRINTS):
        fields["type"] = "article"
    if in_arxiv:
        fields["container_title"] = "arXiv"
        fields |= {field: "" for field in ("volume", "pages") if identifiers.parse("arxiv", fields[field])}


def _given(fields: Fields, remarks: Remarks) -> Iterator[Identifier]:
    for written in fields["identifiers"]:
        value = text.squeeze(written.value)
        identifier = identifiers.parse(written.scheme, value) if value else None
        if identifier and identifier.scheme != "url":
            if identifier.scheme == "doi" and _REST_OF_DOI.fullmatch(value.partition(identifier.value)[2].lstrip(".")):
                fault = "has a space, and is read only up to it"
                remarks.problems.append(doubts.suspect(remarks.place, "identifiers", "DOI", value, fault))
            yield identifier
        elif identifiers.web_address(identifiers.unlinked(value)):
            if not identifiers.is_placeholder(value.replace("123456789/", "")):
                fields["url"] = fields["url"] or value
        elif written.scheme in _LABELS and not identifiers.is_placeholder(value):
            message = f"{value[:80]!r} is no {_LABELS[written.scheme]}, so it is left out; correct it"
            remarks.warn("bad-identifier", message)

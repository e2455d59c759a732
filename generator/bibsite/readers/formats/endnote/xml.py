"""EndNote's XML, which Mendeley, Zotero and Bookends write too. It is put in the tags of .enw and read as that."""

from collections.abc import Iterator

from bibsite.model import Record
from bibsite.readers.base import Remarks
from bibsite.readers.formats.endnote import tagged as endnote
from bibsite.readers.schemas import fields
from bibsite.scanners.xml.element import Element

_TAGS = {
    "%A": ("contributors/authors/author",),
    "%E": ("contributors/secondary-authors/author",),
    "%Y": ("contributors/tertiary-authors/author",),
    "%?": ("contributors/subsidiary-authors/author",),
    "%T": ("titles/title",),
    "%B": ("titles/secondary-title",),
    "%S": ("titles/tertiary-title",),
    "%Q": ("titles/translated-title",),
    "%J": ("periodical/full-title",),
    "%O": ("periodical/abbr-1", "titles/alt-title"),
    "%V": ("volume",),
    "%N": ("number", "issue"),
    "%P": ("pages",),
    "%&": ("section",),
    "%7": ("edition",),
    "%D": ("dates/year",),
    "%8": ("dates/pub-dates/date",),
    "%I": ("publisher",),
    "%C": ("pub-location",),
    "%@": ("isbn",),
    "%X": ("abstract",),
    "%K": ("keywords/keyword",),
    "%G": ("language",),
    "%9": ("work-type",),
    "%R": ("electronic-resource-num",),
    "%M": ("accession-num",),
    "%2": ("custom2",),
    "%U": ("urls/web-urls/url", "urls/related-urls/url"),
    "%>": ("urls/pdf-urls/url",),
    "%~": ("remote-database-name",),
    "%W": ("remote-database-provider",),
    "%F": ("label", "rec-number"),
}
_PRIVATE = ("notes", "research-notes")
_BOOKKEEPING = ("ref-type", "database", "source-app", "foreign-keys", "alt-periodical", "access-date", "modified-date")
_KNOWN = {path.partition("/")[0] for paths in (*_TAGS.values(), _PRIVATE, _BOOKKEEPING) for path in paths}
# For a `ref-type` that has no name. Other programs number the types otherwise, but they give the name.
_TYPES = {
    "5": "Book Section", "6": "Book", "9": "Computer Program", "10": "Conference Proceedings", "12": "Web Page",
    "17": "Journal Article", "19": "Magazine Article", "23": "Newspaper Article", "25": "Patent", "27": "Report",
    "28": "Edited Book", "32": "Thesis", "34": "Unpublished Work", "47": "Conference Paper", "59": "Dataset",
}  # fmt: skip

NAMES = "record"


def recognises(element: Element) -> bool:
    return element.name == "record" and bool(element["ref-type"] or element["titles/title"] or element["rec-number"])


def read(record: Element, remarks: Remarks) -> Iterator[Record]:
    type_name = record["ref-type"].get("name") or _TYPES.get(record["ref-type"].text, "")
    tags = _TAGS
    if type_name == "Book" and record["contributors/tertiary-authors"]:  # then the secondary authors edit the series
        tags = _TAGS | {"%E": _TAGS["%Y"], "%Y": ()}
    elif "Article" in type_name and record["titles/secondary-title"].text:  # the periodical is from a list of terms
        tags = _TAGS | {"%J": ()}
    written = ((tag, found.markup) for tag, paths in tags.items() for found in record.all(*paths))
    # EndNote ends its lines with a carriage return.
    pairs = [(tag, value.replace("\r", "\n")) for tag, value in (("%0", type_name), *written) if value]
    found = endnote.DIALECT.interpret(pairs)
    if found.first("container_short") == found.first("container_title"):
        found.put("container_short")
    found.custom = []  # tags that mean nothing for this type, and that the file never had
    found.unread = [child.name for child in record if child.name not in _KNOWN and child.text]
    found.private += [(name, value) for name in _PRIVATE for value in record.texts(name)]
    yield fields.convert(found, remarks, "endnote-xml")

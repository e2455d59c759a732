"""A row and a module for each format. The module knows which field is which kind of value, and no other format.

What the module offers depends on the row's syntax:

    json       recognises(object), read(node, remarks)
    xml        NAMES, recognises(element), read(element, remarks)
    rdf        recognises(text), read(parts)
    tagged     DIALECT
    any other  read(segment), which serves every row of that syntax

For JSON and XML, `read` yields the entry's records, and puts what it has to say of them in `remarks`.
A format that is recognised only to be refused has no module, and is a row in `readers/refused.py`.
"""

from functools import cache
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from msgspec import structs

from bibsite.model import KeyCited, Record

# Whose value wins when the records of one work differ.
REGISTRY, CATALOGUE, MANAGER, AGGREGATOR, SHEET = 2, 1, 0, -1, -2


class Format(NamedTuple):
    name: str  # `Record.format`
    label: str  # its name for people
    syntax: str
    module: str  # relative to this package if it starts with a dot
    authority: int = MANAGER
    key_cited: KeyCited = "no"
    opener: str = ""  # a verbose pattern: for tagged text its first lines, for XML the names of its roots


# Every build looks for these, so they stand here, where no format need be imported for them.
_RIS = r"""TY [ \t\xa0]{0,3} [-–]                              # TY  - JOUR
    | [A-Z][A-Z0-9] [ ][ ]-[ ]                                 # without that line, as in MEDLINE too: AU  - Voss
"""
_MEDLINE = r"PMID-[ ]?\d | OWN[ ]-[ ]"
_ENDNOTE = r"""%0 [ \t\xa0]+ [A-Za-z]                          # %0 Book
    | %[A-Z\d][ ].*+\n (?>[^%@\n].*+\n){0,5}+ \n*+ %[A-Z\d][ ] # Refer: %A Voss, and then %T Reeds
"""
_WOS = r"""FN[ ](?:Clarivate|Thomson|ISI) | PT[ ][A-Z][ \t]*\n  # PT J
    | A[UF][ ].++\n (?>[ ].++\n)*+ (?:AF|TI)[ ]                # without that line
"""
_REFWORKS = r"RT[ ][A-Z].{2,40}+\n++ [ \t]* [A-Z][A-Z0-9][ ]"  # RT Book, and then A1 Voss
_DUBLIN_CORE = "dc | qualifieddc | dublin_core | dim | metadata"
_CROSSREF = "crossref_result | doi_records? | doi_batch"
_JATS = r"pmc-articleset | article (?=[^<>]*+ > \s*+ <(?:front|processing-meta)\b)"  # HTML has an `article` too
_PUBMED = "PubmedArticle(?:Set)? | PubmedBookArticle | MedlineCitation(?:Set)?"

# Within a syntax, the first that recognises a record reads it. So the least particular comes last.
FORMATS = (
    Format("bibtex", "BibTeX", "bibtex", ".bibtex.reader", key_cited="yes"),
    Format("ris", "RIS", "tagged", ".ris", key_cited="maybe", opener=_RIS),
    Format("medline", "MEDLINE", "tagged", ".medline.tagged", REGISTRY, opener=_MEDLINE),
    Format("endnote", "EndNote tagged", "tagged", ".endnote.tagged", opener=_ENDNOTE),
    Format("wos", "Web of Science", "tagged", ".wos", opener=_WOS),
    Format("refworks", "RefWorks tagged", "tagged", ".refworks", opener=_REFWORKS),
    Format("csv", "CSV", "table", ".tables", SHEET),
    Format("xlsx", "Excel workbook", "xlsx", ".tables.workbooks", SHEET),
    Format("xls", "Excel 97-2003 workbook", "xls", ".tables.workbooks", SHEET),
    Format("ods", "OpenDocument spreadsheet", "ods", ".tables.workbooks", SHEET),
    Format("marc", "Binary MARC", "marc-binary", ".marc.binary", CATALOGUE),
    Format("marc-text", "Invenio text MARC", "marc-text", ".marc.lines", CATALOGUE),
    Format("aleph", "Aleph sequential", "marc-text", ".marc.lines", CATALOGUE),
    Format("mrk", "MARCMaker", "marc-text", ".marc.lines", CATALOGUE),
    Format("datacite", "DataCite XML", "xml", ".datacite.xml", REGISTRY, opener="resource"),
    Format("marcxml", "MARCXML", "xml", ".marc.xml", CATALOGUE, opener="record | collection"),
    Format("mods", "MODS", "xml", ".mods", CATALOGUE, opener="mods | modsCollection"),
    Format("endnote-xml", "EndNote XML", "xml", ".endnote.xml", opener="xml | records"),
    Format("pubmed", "PubMed XML", "xml", ".medline.xml", REGISTRY, opener=_PUBMED),
    Format("dblp", "dblp XML", "xml", ".dblp.xml", CATALOGUE, opener="dblp | dblpperson | result"),
    Format("arxiv", "arXiv Atom", "xml", ".arxiv", CATALOGUE, opener="feed | entry"),
    Format("scopus", "Scopus XML", "xml", ".scopus.xml", CATALOGUE),
    Format("crossref", "Crossref XML", "xml", ".crossref.xml", REGISTRY, opener=_CROSSREF),
    Format("jats", "JATS", "xml", ".jats", REGISTRY, opener=_JATS),
    Format("eprints", "EPrints XML", "xml", ".eprints.xml", CATALOGUE, opener="eprints?"),
    Format("dc", "Dublin Core", "xml", ".dublin_core", AGGREGATOR, opener=_DUBLIN_CORE),
    Format("zotero-rdf", "Zotero RDF", "rdf", ".zotero.rdf"),
    Format("bibbase", "BibBase", "json", ".bibtex.bibbase", AGGREGATOR, key_cited="maybe"),
    Format("eprints", "EPrints JSON", "json", ".eprints.json", CATALOGUE),
    Format("zotero", "Zotero JSON", "json", ".zotero.json"),
    Format("orcid", "ORCID", "json", ".orcid", AGGREGATOR),
    Format("scopus", "Scopus JSON", "json", ".scopus.json", CATALOGUE),
    Format("ads", "NASA ADS", "json", ".ads", CATALOGUE),
    Format("crossref", "Crossref", "json", ".crossref.json", REGISTRY),
    Format("datacite-json", "DataCite JSON", "json", ".datacite.json", REGISTRY),
    Format("inveniordm", "InvenioRDM", "json", ".invenio", CATALOGUE),
    Format("openalex", "OpenAlex", "json", ".openalex", AGGREGATOR),
    Format("semantic-scholar", "Semantic Scholar", "json", ".semantic_scholar"),
    Format("dblp", "dblp search", "json", ".dblp.json", CATALOGUE),
    Format("csl-json", "CSL-JSON", "json", ".csl", key_cited="maybe"),
    Format("csl-yaml", "CSL-YAML", "yaml", ".yaml_lists", key_cited="maybe"),
    Format("lab-website-template", "Lab Website Template", "yaml", ".yaml_lists", AGGREGATOR),
    Format("cff", "CITATION.cff", "cff", ".cff", CATALOGUE),
    Format("markdown", "Markdown", "markdown", ".markdown"),
    Format("typed", "A typed reference", "markdown", ".markdown", SHEET),
    Format("hugo-blox", "Hugo Blox", "markdown", ".markdown", AGGREGATOR),
    Format("academicpages", "academicpages", "markdown", ".markdown", AGGREGATOR),
)
_BY_NAME = {format.name: format for format in FORMATS}


@cache
def modules(syntax: str) -> tuple[ModuleType, ...]:
    """The modules of one syntax, in order. They are imported on first use, which keeps start-up short."""
    return tuple(import_module(format.module, __name__) for format in FORMATS if format.syntax == syntax)


def openers(syntax: str) -> str:
    """A verbose pattern for the opener of any format of this syntax."""
    return " | ".join(format.opener for format in FORMATS if format.syntax == syntax and format.opener)


def labels(syntax: str) -> list[str]:
    return [format.label for format in FORMATS if format.syntax == syntax]


def with_standing(record: Record) -> Record:
    """The record with what merging needs to know of its format. A plug-in's record says that itself."""
    format = _BY_NAME.get(record.format)
    if format is None:
        return record
    return structs.replace(record, authority=format.authority, key_cited=format.key_cited)

"""What bibsite recognises and does not read, and what to do in its place. Asked only once a file has proved unknown."""

import re
from typing import NamedTuple

UNKNOWN = "this is in no format that bibsite knows"
_OPENING = 20_000


class Refused(NamedTuple):
    name: str
    sign: str  # a verbose pattern for something near its start
    advice: str


def _root(names: str) -> str:
    return rf"\A (?> [^<]++ | <[?!] )*+ < (?:[\w-]+:)? (?:{names}) [\s>]"


# Its summary in RDF would pass for Dublin Core, with no journal or date.
ELSEVIER = Refused(
    "Elsevier's article XML",
    r"www\.elsevier\.com/xml/ | <doc:document\s[^<>]*xmlns:ce=",
    "run `bibsite add` with the article's DOI",
)
# The first that fits counts.
TABLE = (
    Refused("HAL's TEI", r"<(?:tei:)?TEI\s (?s:.*?) (?:archives-ouvertes\.fr|hal\.science)", "export BibTeX from HAL"),
    Refused("TEI", _root("TEI | teiCorpus | listBibl"), "export the records as BibTeX, RIS or MODS"),
    Refused("Europe PMC's XML", _root("responseWrapper"), "export RIS or BibTeX from Europe PMC"),
    Refused("Europe PMC's JSON", r'"hitCount"\s*: (?s:.*?) "resultList"', "export RIS or BibTeX from Europe PMC"),
    Refused(
        "Web of Science's XML",
        r"isinet\.com/xrpc | <REC[\s>] (?s:.*?) <UID>",
        'export a "Plain text file" or RIS from Web of Science',
    ),
    Refused(
        "Web of Science's JSON",
        r'"(?:UID|uid)" \s*:\s* "WOS:',
        'export a "Plain text file" or RIS from Web of Science',
    ),
    Refused(
        "Scopus's plain text",
        r"(?m)\A\s* Scopus\s*\n \s* EXPORT[ ]DATE | ^(?i:SOURCE):[ ]Scopus[ ]*$",
        "export CSV or RIS from Scopus",
    ),
    Refused("Scopus's abstract XML", _root("abstracts-retrieval-response"), "export CSV or RIS from Scopus"),
    Refused(
        "the Cochrane Library's plain text",
        r"(?m)^Record[ ]\#\d+[ ]of[ ]\d+ \s*\n (?:ID|AU|TI):[ ]",
        "export RIS or CSV from the Cochrane Library",
    ),
    Refused("Ovid's plain text", r"(?m)^<\d+>\s*\n (?:Accession[ ]Number|Unique[ ]Identifier)", "export RIS from Ovid"),
    Refused(
        "PubMed's summary or abstract text",
        r"(?m)\A\s* 1[.:][ ] (?s:.*?) \bPMID:[ ]\d+",
        'save it from PubMed in the format "PubMed"',
    ),
    Refused("PubMed's search or summary XML", _root("eSearchResult | eSummaryResult"), "ask `efetch` for the records"),
    Refused("ORCID's XML", r"<[\w:-]+\s [^<>]* orcid\.org/ns/", "ask ORCID for JSON, or export BibTeX from it"),
    Refused("the European Patent Office's XML", _root("world-patent-data"), "export CSV or RIS from Lens"),
    Refused("CiNii's list of hits", r"<rdf:RDF\s [^<>]* (?:cir|ci)\.nii\.ac\.jp", "export RIS or BibTeX from CiNii"),
    Refused("VuFind's JSON", r'\A\s* \{\s* "resultCount"\s*:', "export MARC or RIS from the catalogue"),
    Refused("OpenAIRE's XML", r"namespace\.openaire\.eu/oaf", "export RIS or BibTeX from OpenAIRE"),
    Refused("CERIF", r"eurocris | openaire\.eu/cerif-profile", "export RIS or BibTeX from the research system"),
    ELSEVIER,
    Refused(
        "a publisher's own XML",
        r"wiley\.com/namespaces/ | //IEEE//IDAMS | copernicus\.dtd",
        "run `bibsite add` with the article's DOI",
    ),
    Refused("a book in BITS", r"<(?:book-meta|book-part-wrapper)[\s>]", "run `bibsite add` with the book's DOI"),
    Refused("ONIX", _root("ONIX[Mm]essage"), "export the books as MARC or RIS"),
    Refused("Bibliontology RDF", r"purl\.org/ontology/bibo", "export Zotero RDF, CSL-JSON or BibTeX"),
    Refused("EndNote 7's XML", r"<XML>\s*<RECORDS>", "export RIS, or XML from a later EndNote"),
    Refused(
        "Word's list of sources",
        r"officeDocument/2006/bibliography",
        "import it into JabRef, and save it there as BibTeX",
    ),
    Refused("Excel 2003's XML", r"urn:schemas-microsoft-com:office:spreadsheet", "save it as .xlsx or CSV"),
    Refused("a web page saved for Excel", r"urn:schemas-microsoft-com:office:excel", "save it as .xlsx or CSV"),
    Refused("an SQLite database", r"\ASQLite[ ]format[ ]3", "export BibTeX or RIS from the program that keeps it"),
)
_BLOCK = re.compile(r"<(?:li|p|br|tr|div)\b[^<>]*>", re.I)
_TAG = re.compile(r"<(?:script|style)\b.*?(?:</(?:script|style)>|\Z)|<[^<>]*>", re.I | re.S)
_YEAR = re.compile(r"(?<![\d/:-])(?:19|20)\d\d[a-z]?(?:[).,;:]|\s*$| \[?(?i:pdf|doi|http|arxiv|code)\b)", re.M)
_NAMES = re.compile(
    r"""(?<![^\s,(]) [^\W\d_a-z]{1,2} [.,] [ ,]                 # Voss, I.,
      | \bet[ ]al\b
      | [^\W\d_],[ ] (?:and[ ]|&[ ])? [^\W\d_a-z]               # Voss, and Piet
      | \b[A-Z]\w+ [ ](?:and|&)[ ] [A-Z]\w+ [ ] [A-Z]\w+ [.:]   # Voss and Piet Aal.
    """,
    re.X,
)


def reason(text: str) -> str:
    """The message for text in one of the table's formats, or empty."""
    opening = text[:_OPENING]
    known = next((format for format in TABLE if re.search(format.sign, opening, re.X)), None)
    return f"this is {known.name}, which bibsite does not read; {known.advice}" if known else ""


def is_typed_list(text: str) -> bool:
    """Whether prose or a web page has several lines that end or bracket a year, and as many that list names."""
    lines = _TAG.sub("", _BLOCK.sub("\n", text[: 10 * _OPENING])).splitlines()
    dated = sum(1 for line in lines if _YEAR.search(line))
    return dated > 1 and sum(1 for line in lines if line.count(" ") > 4 and _NAMES.search(line)) > 1

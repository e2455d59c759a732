"""PubMed's XML. It says what a MEDLINE file says, so it is put in those tags and read as one."""

from collections.abc import Iterator

from bibsite.identifiers import Identifier
from bibsite.model import Record, Relation
from bibsite.readers import values
from bibsite.readers.base import Remarks
from bibsite.readers.formats.medline import tagged as medline
from bibsite.readers.schemas import fields
from bibsite.scanners.xml.element import Element

NAMES = "PubmedArticle|PubmedBookArticle"

# The paths for each tag, from the citation of an article or the document of a book.
_TAGS = {
    "PMID": ("PMID",),
    "TI": ("Article/ArticleTitle", "ArticleTitle"),
    "TT": ("Article/VernacularTitle", "VernacularTitle"),
    "BTI": ("Book/BookTitle",),
    "CTI": ("Book/CollectionTitle",),
    "JT": ("Article/Journal/Title",),
    "TA": ("Article/Journal/ISOAbbreviation", "MedlineJournalInfo/MedlineTA"),
    "VI": ("Article/Journal/JournalIssue/Volume", "Book/Volume"),
    "IP": ("Article/Journal/JournalIssue/Issue",),
    "EN": ("Book/Edition",),
    "PB": ("Book/Publisher/PublisherName",),
    "PL": ("Book/Publisher/PublisherLocation",),
    "IS": ("Article/Journal/ISSN", "MedlineJournalInfo/ISSNLinking", "Book/Isbn"),
    "LA": ("Article/Language", "Language"),
    "PT": ("Article/PublicationTypeList/PublicationType", "PublicationType"),
    "OT": ("KeywordList/Keyword",),
    "MH": ("MeshHeadingList/MeshHeading/DescriptorName",),
    "AD": ("Article/Affiliation",),
}
_LINKED = {
    "ErratumFor": "EFR",
    "ErratumIn": "EIN",
    "RetractionOf": "ROF",
    "RetractionIn": "RIN",
    "CommentOn": "CON",
    "CommentIn": "CIN",
}


def recognises(element: Element) -> bool:
    return element.name in ("PubmedArticle", "PubmedBookArticle", "MedlineCitation")


def read(element: Element, remarks: Remarks) -> Iterator[Record]:
    citation = element["MedlineCitation"] or element["BookDocument"] or element
    article = citation["Article"] or citation
    pairs = [(tag, found.markup) for tag, paths in _TAGS.items() for found in citation.all(*paths)]
    date = citation.first(
        "Article/Journal/JournalIssue/PubDate", "ContributionDate", "Book/PubDate", "Article/ArticleDate"
    )
    pairs += ("DP", _date(date)), ("PG", _pages(article["Pagination"])), ("AB", _abstract(article, citation))
    pairs += _locations(element, article)
    pairs += _people(article, citation["Book"])
    pairs += _linked(citation)
    # PubMed writes this for a work that has only a title in its own language.
    pairs = [(tag, value) for tag, value in pairs if value and value != "[Not Available]."]
    if all(tag != "TI" for tag, _ in pairs):
        pairs = [("TI" if tag == "TT" else tag, value) for tag, value in pairs]
    found = medline.DIALECT.interpret(pairs)
    found.grants = [
        values.grant(grant["Agency"].text, grant["GrantID"].text) for grant in article.all("GrantList/Grant")
    ]
    found.relations += _versions(citation, is_preprint=found.kind.type == "article")
    yield fields.convert(found, remarks, "pubmed")


def _date(date: Element) -> str:
    parts = date.texts("Year", "Month", "Day")
    return date["MedlineDate"].text or ("-" if "".join(parts).isdigit() else " ").join(parts)


def _pages(pagination: Element) -> str:
    return pagination["MedlinePgn"].text or "-".join(pagination.texts("StartPage", "EndPage"))


def _abstract(article: Element, citation: Element) -> str:
    sections = article.all("Abstract/AbstractText") or citation["OtherAbstract"].all("AbstractText")
    labelled = ((section.get("Label").replace("UNLABELLED", ""), section.markup) for section in sections)
    return "\n\n".join(f"{label}: {content}" if label else content for label, content in labelled if content)


def _locations(element: Element, article: Element) -> Iterator[tuple[str, str]]:
    """The references have lists of the same name, so these paths are exact."""
    listed = element.all("PubmedData/ArticleIdList/ArticleId", "PubmedBookData/ArticleIdList/ArticleId")
    for found in (*listed, *article.all("ArticleIdList/ArticleId", "ELocationID")):
        label = found.get("IdType") or found.get("EIdType")
        if found.text and found.get("ValidYN") != "N" and label in ("doi", "pii", "pmc"):
            yield ("PMC", found.text) if label == "pmc" else ("LID", f"{found.text} [{label}]")


def _people(article: Element, book: Element) -> Iterator[tuple[str, str]]:
    """A chapter that has authors of its own takes only the editors from its book."""
    own = article.all("AuthorList")
    for people in (*own, *(found for found in book.all("AuthorList") if not own or found.get("Type") == "editors")):
        tag = "FED" if people.get("Type") == "editors" else "FAU"
        for person in people.all("Author"):
            if person.get("ValidYN") == "N":  # a spelling that an erratum corrected
                continue
            if collective := person["CollectiveName"].plain:
                yield ("CN" if tag == "FAU" else tag), collective
            else:
                given = person.first("ForeName", "FirstName", "Initials").text
                name = ", ".join(filter(None, (person["LastName"].text, given, person["Suffix"].text)))
                yield tag, f"{name}*" if person.get("EqualContrib") == "Y" else name
            yield from (("AD", place) for place in person.texts("AffiliationInfo/Affiliation", "Affiliation"))
            yield from (("AUID", f"{found.get('Source')}: {found.text}") for found in person.all("Identifier"))
        if people.get("CompleteYN") == "N" and tag == "FAU":
            yield tag, "et al."


def _linked(citation: Element) -> Iterator[tuple[str, str]]:
    for note in citation.all("CommentsCorrectionsList/CommentsCorrections"):
        if tag := _LINKED.get(note.get("RefType")):
            yield tag, f"{note['RefSource'].text} PMID: {note['PMID'].text}"


def _versions(citation: Element, is_preprint: bool) -> Iterator[Relation]:
    """A paper "updates" its preprint, as a review's new edition does the old."""
    for note in citation.all("CommentsCorrectionsList/CommentsCorrections"):
        if is_preprint and note.get("RefType") == "UpdateIn":
            yield Relation("ispreprintof", Identifier("pmid", note["PMID"].text))

"""What the headings of a table mean: those of databases and reference managers, and those that people type."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from bibsite.readers.schemas import fields, wos
from bibsite.text.fold import words

# Headings are compared without case, accents, spaces or punctuation.
_HEADINGS = fields.meanings(
    ",",
    title="""title, document title, article title, item title, paper title, title of paper, title of the paper,
        title of article, title of the article, title of publication, title of the publication, title of work,
        work title, output title, primary title, full title, chapter title, titles, titel, titre, titulo, titolo,
        title primary, dc.title, display name, paper""",
    subtitle="subtitle, untertitel, sous-titre",
    original_title="original title, article title - chinese, article title - russian, article title - scielo",
    authors="""author full names, authors, author, author names, author name, authors names, author list,
        list of authors, all authors, authorships.author.display_name, authorships.raw_author_name, creators, creator,
        dc.contributor.author, dc.creator, inventors, presenters, presenter, speakers, speaker, autoren, autor,
        autorinnen, autor(en), verfasser, auteurs, auteur, autores, autor(es), autori, autore, authors primary,
        first author, contributors""",
    coauthors="co-authors, coauthor, other authors",
    organisations="group authors, corporate author, corporate authors",
    editors="editors, editor, book editors, herausgeber, hrsg, authors secondary, dc.contributor.editor",
    translators="translators, translator",
    supervisors="supervisors, supervisor, advisors, advisor, dc.contributor.advisor",
    year="""year, publication year, pub year, year published, year of publication, published year, yr, jahr,
        erscheinungsjahr, annee, ano, anno, jaar""",
    date="""date, publication date, date of publication, date published, published, pub date, issued, dc.date.issued,
        cover date, datum, fecha, publication date (print), issue date, dc.issued, dc.date""",
    online_date="publication date (online), online date, early access date",
    month="month, published month, publication month, monat",
    day="day",
    status="status, publication status, publication stage",
    type="""item type, document type, publication type, type, content type, reference type, entry type, output type,
        ref type, doctype, doctypes, work type, type of publication, type of work, resource type, dc.type,
        type_crossref, document identifier, typ, publikationstyp, dokumenttyp, tipo, kind, genre""",
    container_title="""journal, journal title, journal name, source title, publication title, container title,
        primary_location.source.display_name, journal/book, journal/conference, journal or conference,
        conference/journal, journal/venue, venue, publication venue, published in, book title, proceedings title,
        proceedings, source title/anthology title, secondary title, publication name, pubtitle, periodical full,
        title secondary, publication, periodical, zeitschrift, revue, revista, rivista, tijdschrift, source, quelle""",
    anthology="anthology title",
    container_short="""journal abbreviation, abbreviated source title, journal iso abbreviation, journal abbrev,
        periodical abbrev, journal short""",
    series="series, series title, book series title, book series, reihe, dc.relation.ispartofseries",
    series_number="series number",
    volume="volume, vol, journal volume, biblio.volume, band, jahrgang, volumen",
    issue="issue, journal issue, issue number, issue no, biblio.issue, heft, numero",
    number="report number, patent number, number, no, nr",
    pages="""pages, pagination, page range, page numbers, page, pp, seiten, paginas, page start, start page, first page,
        biblio.first_page""",
    last_page="page end, end page, last page, other pages, biblio.last_page",
    article_number="art. no., article number, article no",
    page_count="num pages, page count, number of pages",
    edition="edition, auflage",
    version="version",
    publisher="publisher, book publisher, primary_location.source.host_organization_name, dc.publisher, verlag",
    institution="university, school, institution",
    publisher_place="place, publisher city, place of publication, place published, verlagsort",
    event_title="conference name, conference title, conference, meeting name, meeting, event, konferenz, tagung",
    event_place="conference location, conference place",
    event_date="conference date, meeting date",
    abstract="abstract, abstract note, dc.description.abstract, dc.abstract, summary, zusammenfassung, resumen",
    keywords="""author keywords, keywords, keyword, manual tags, tags, keywords.display_name, dc.subject, schlagworter,
        schlagworte, mots-cles, palabras clave, automatic tags""",
    language="language, language of original document, article language, dc.language.iso, dc.language, sprache",
    doi="doi, item doi, doi link, doi url, doi number, dc.identifier.doi, ids.doi",
    pmid="pmid, pubmed id, medline pmid, ids.pmid",
    pmcid="pmcid, pmc id, ids.pmcid",
    arxiv="arxiv, arxiv id",
    handle="handle",
    openalex="ids.openalex, openalex id",
    identifier="ut (unique wos id), ut (unique id), dc.identifier",
    key="key, citation key, cite key, bibtex key, eid, lens id, publication id, pui, id",
    standard_numbers="""issn, issns, eissn, isbn, isbns, issn/isbn, isbn/issn, primary_location.source.issn,
        dc.identifier.issn, dc.identifier.isbn""",
    url="""url, link, doi/url, url/doi, doi/link, link/doi, doi or url, doi or link, article url, external url,
        primary_location.landing_page_url, dc.identifier.uri, source linkout, full text link, links, weblink, plink""",
    pdf="pdf, pdf link, pdf url, primary_location.pdf_url, best_oa_location.pdf_url",
    code="code, code url, code link, github",
    data="data url, data link",
    slides="slides",
    poster="poster",
    video="video",
    website="website, project page",
    licence="license, licence, rights, primary_location.license, dc.license, dc.rights.uri",
    open_access="""open access, open_access.is_oa, is open access, open access designations, oa, access type,
        dc.accessrights, dc.rights.accessrights""",
    funding="funding details, funding orgs, funding information, funders, funder, funding, grants.funder_display_name",
    award="award",
    selected="selected",
    hidden="hidden",
    addresses="authors with affiliations, authors (raw affiliation), author addresses, addresses, author affiliations",
    orcids="orcids, authorships.author.orcid",
    corresponding="corresponding authors, corresponding author, authorships.is_corresponding",
    citation="citation",
    extra="extra",
    private="""notes, note, comments, comment, remarks, remark, notizen, notiz, anmerkungen, anmerkung, bemerkungen,
        bemerkung, kommentar, notas, remarques, internal notes, internal note, personal notes, file attachments,
        correspondence address, reprint addresses""",
    references="references, cited references",
    # These speak of other works, or are a database's own bookkeeping.
    ignored="""cited reference count, reference count, book doi, author(s) id,
        researcher ids, aip/ip entry date, full record entry date, embase link, open url link, date of export,
        date added to xplore, 180 day usage count, since 2013 usage count, ids number, web of science record,
        publisher address, dimensions url, create date, citesurl, gsrank, querydate""",
)
_MEANINGS = {"".join(words(heading)): meaning for heading, meaning in _HEADINGS.items()}
# Where no column is plainly the title, the first of these is.
_LESSER_TITLES = ("publicationtitle", "booktitle", "publicationname", "publication")
# A staff list has titles too.
_TELLTALES = frozenset(("authors", "editors", "year", "date", "container_title", "doi", "pmid", "arxiv", "abstract"))
_LONGEST_HEADING = 80
_HINT = re.compile(r"\s*[(\[].*|\[.*")  # "Authors (surname first)", "dc.title[en]"
_PRIVATE = re.compile(r"(?i).*\b(?:notes?|comments?|remarks?)\b.*")

Meanings = dict[str, tuple[str, int]]


def is_from_wos(cells: Sequence[str]) -> bool:
    """Web of Science heads its columns with the tags of its plain text."""
    tags = {cell.upper() for cell in cells}
    return "TI" in tags and len(tags & wos.MEANINGS.keys()) >= 3


def meanings(cells: Sequence[str]) -> Meanings:
    """The meaning and rank of each known heading. Empty when this row is not the header of a list of publications."""
    short = [cell for cell in cells if cell and len(cell) <= _LONGEST_HEADING]
    if is_from_wos(short):
        return {cell: wos.MEANINGS[cell.upper()] for cell in short if cell.upper() in wos.MEANINGS}
    found = {cell: meaning for cell in short if (meaning := _meaning(cell))}
    # Before the volume, "No." counts the rows.
    for cell in takewhile(lambda cell: found.get(cell, ("",))[0] != "volume", short):
        if plain(cell) in ("number", "no", "nr"):
            found.pop(cell, None)
    if all(meaning != "title" for meaning, _ in found.values()):
        lesser = (cell for name in _LESSER_TITLES for cell in found if plain(cell) == name)
        if not (title := next(lesser, "")):
            return {}
        found[title] = ("title", 0)
    # A row of data may have the type "Paper" and the source "Journal", but its other cells give it away.
    telling = sum(meaning in _TELLTALES for meaning, _ in found.values())
    return found if telling >= 2 or (telling and not any(cell.isdigit() for cell in short)) else {}


@lru_cache(maxsize=4096)
def _meaning(cell: str) -> tuple[str, int] | None:
    if numbered := re.fullmatch(r"author(\d{1,3})", plain(cell)):
        return ("authors", 100) if numbered[1] == "1" else ("coauthors", int(numbered[1]))
    cell = cell.replace("dcterms.", "dc.")  # DSpace has both, and either may stand without its qualifier
    known = _MEANINGS.get(plain(cell)) or _MEANINGS.get(plain(_HINT.sub("", cell)))
    return known or (("private", 0) if _PRIVATE.fullmatch(cell) else None)


@lru_cache(maxsize=4096)
def plain(cell: str) -> str:
    return "".join(words(cell))

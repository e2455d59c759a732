"""What single databases, catalogues and reference managers do that their format does not foresee."""

import json

import pytest

from bibsite.model import Grant
from support import read, read_one

ORCID = "0000-0002-1825-0097"


def ris(*lines, type="JOUR"):
    return read_one(f"TY  - {type}\n" + "".join(f"{line[:2]}  - {line[3:]}\n" for line in lines) + "ER  - \n")


def row(cells):
    cells = {"Title": "Reeds", "Year": "2020"} | cells
    return read_one("".join(",".join(f'"{cell}"' for cell in line) + "\n" for line in (cells, cells.values())).encode())


def dublin_core(*pairs):
    values = "".join(f"<dc:{name}>{value}</dc:{name}>" for name, value in (("creator", "Voss, Ida"), *pairs))
    return read_one(f'<dc xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>Pond</dc:title>{values}</dc>')


def datacite(content):
    return read_one(f"<resource><titles><title>Reeds</title></titles>{content}</resource>")


def article_in_marc(*hosts):
    fields = ("LDR   L 00000naa a2200000 c 4500", "24510 L $$aReeds", *(f"77308 L {host}" for host in hosts))
    return read_one("".join(f"000000001 {field}\n" for field in fields))


def names(credits):
    return [credit.name.inverted for credit in credits]


def where(record):
    return record.container_title, record.volume, record.issue, record.pages


def test_psycinfo_lists_cited_authors_where_others_have_editors():
    record = ris(
        "DB APA PsycInfo <2021>",
        "T1 Reeds.",
        "A1 Voss, Ida",
        f"AI Voss, Ida; ORCID: https://orcid.org/{ORCID}",
        "A2 Brandt, O., Quill, S., Brandt",
        "A2 Marn, Tilde [Ed]",
        "Y1 2021//",
        "M3 Pond Therapy [3311]",
        "AD Voss, Ida: Pond Institute, Leeds, ida@example.org",
        "M1 Brandt, O., and Quill, S. (2000). Sedges.",
        type="CHAP",
    )
    assert (names(record.editors), record.genre) == (["Marn, Tilde"], "")
    assert (record.authors[0].orcid, record.authors[0].affiliations) == (ORCID, ("Pond Institute, Leeds",))
    assert "Sedges" not in str(record.custom)


def test_web_of_science_has_institutions_where_others_have_the_proceedings():
    funding = "FU Pond Council [P-1] Funding Source: UKRI"
    record = ris("TI Reeds", "T2 POND DAYS 2020", "C3 Marsh University", funding, "WE An index", type="CPAPER")
    assert (record.container_title, record.grants) == ("POND DAYS 2020", (Grant(funder="Pond Council", number="P-1"),))


def test_medline_through_web_of_science():
    record = read_one("PT J\nTI Reeds.\nAU Voss, Ida\nPS 411-22\nUT MEDLINE:123\nER\n")
    assert (record.title.plain, record.pages) == ("Reeds", "411-422")


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("UR https://example.org/a     U2  - L20", "url", "https://example.org/a"),
        ("UR //www.example.org/a", "url", "https://www.example.org/a"),
        ("PB Pond Press. 1 Marsh Lane, Leeds. Tel: 1; e-mail: a@example.org", "publisher", "Pond Press"),
        ("SP 636-636", "pages", "636"),
        ("KW n/a", "keywords", ()),
    ],
)
def test_what_is_no_part_of_a_value(line, field, value):
    assert getattr(ris("TI Reeds", line), field) == value


@pytest.mark.parametrize(
    ("written", "abstract"),
    [
        ("[No abstract available]", ""),
        ("Abstract", ""),
        ("Abstract reeds bend.", "Abstract reeds bend."),
        ("Reeds bend. [ABSTRACT FROM AUTHOR] Copyright of Pond Letters is the property of", "Reeds bend."),
    ],
)
def test_what_stands_for_an_abstract_or_follows_it(written, abstract):
    assert ris("TI Reeds", f"AB {written}").abstract.plain == row({"Abstract": written}).abstract.plain == abstract


def test_refworks_writes_null_for_no_given_name():
    assert names(ris("TI Reeds", "A1 de Marn, null").authors) == ["de Marn"]
    assert names(row({"Authors, Primary": "de Marn,null;Voss,Ida"}).authors) == ["de Marn", "Voss, Ida"]


@pytest.mark.parametrize(
    "written",
    [
        "Pond Council(grant numbers:12,P-13); ",
        "Pond Council, PC: 12\nPond Council, PC: P-13",
        "Pond Council, PC, (12, P-13)",
    ],
)
def test_grants_of_ieee_and_scopus(written):
    assert [(grant.funder, grant.number) for grant in row({"Funding": written}).grants] == [
        ("Pond Council", "12"),
        ("Pond Council", "P-13"),
    ]


def test_dimensions():
    funding = "This work was paid for by the Pond Council; and by friends."
    record = row({"Source title": "Pond Guides", "Anthology title": "Banks", "Type": "Chapter", "Funding": funding})
    assert (record.container_title, record.series, record.grants) == ("Banks", "Pond Guides", ())
    assert record.custom == (("funding", funding),)


def test_ebsco_gives_the_first_page_and_the_count():
    record = row({"Title": "Reeds.", "First Page": "924", "Page Count": "11", "PLink": "https://example.org/1"})
    assert (record.title.plain, record.pages) == ("Reeds", "924-934")


def test_scopus_glues_editors_together():
    record = row({"Editors": "Voss I.K.Brandt O.", "Publication Stage": "Article in press", "EID": "2-s2.0-1"})
    assert (names(record.editors), record.status) == (["Voss, I. K.", "Brandt, O."], "in press")


def test_pubmed_may_name_a_collaboration_first():
    record = row({"Authors": "Pond Study Collaborators; de Marn T, Voss IK."})
    assert names(record.authors) == ["Pond Study Collaborators", "de Marn, T.", "Voss, I. K."]


def test_zotero_writes_extra_on_one_line():
    assert row({"Extra": "Publisher: Pond Press DOI: 10.5555/reeds PMID: 12"}).doi == "10.5555/reeds"
    assert row({"Extra": "Book DOI: 10.5555/ponds"}).doi == ""


def test_zotero_collections_from_the_api():
    data = [
        {"key": "I", "itemType": "book", "title": "Reeds", "collections": ["B", "GONE"], "extra": "ask Otis"},
        {"key": "A", "name": "Wetlands", "parentCollection": False},
        {"key": "B", "name": "Reeds", "parentCollection": "A"},
    ]
    record = read_one(json.dumps([{"library": {"id": 1}, "data": item} for item in data]))
    assert record.collections == ("Wetlands/Reeds",)
    assert (record.note.plain, record.private) == ("", (("extra", "ask Otis"),))


def test_zotero_collections_from_better_bibtex():
    export = {
        "collections": {"A": {"name": "Wetlands", "parent": "B"}, "B": {"name": "Reeds", "parent": "A", "items": [7]}},
        "config": {"label": "BetterBibTeX JSON"},
        "items": [{"itemID": n, "itemKey": f"K{n}", "itemType": "book", "title": "Reeds"} for n in (7, 8)],
    }
    records, problems = read(json.dumps(export))
    assert ([record.collections for record in records], problems) == ([("Wetlands/Reeds",), ()], [])


@pytest.mark.parametrize(("type", "doi"), [("JournalArticle", "10.5555/paper"), ("Dataset", ""), ("Software", "")])
def test_an_alternate_doi_is_only_a_papers_own(type, doi):
    record = datacite(
        f'<identifier identifierType="Handle">1234/5</identifier><resourceType resourceTypeGeneral="{type}"/>'
        '<alternateIdentifiers><alternateIdentifier alternateIdentifierType="DOI">10.5555/paper</alternateIdentifier>'
        "</alternateIdentifiers>"
    )
    assert (record.doi, record.handle) == (doi, "1234/5")


def test_dataverse_takes_people_for_organisations():
    contacts = "".join(
        f'<contributor contributorType="ContactPerson"><contributorName nameType="Organizational">{name}'
        "</contributorName></contributor>"
        for name in ("Voss, Ida", "Brandt, Otis", "Moss Trust, Leeds")
    )
    record = datacite(f"<creators><creator>Voss, Ida</creator></creators><contributors>{contacts}</contributors>")
    assert [(credit.name.family, credit.name.organisation) for credit in record.contributors] == [
        ("Brandt", False),
        ("Moss Trust, Leeds", True),
    ]


@pytest.mark.parametrize(
    "pair",
    [
        ("identifier", "Pond Letters 7(2): 3-9"),
        ("identifier", "Voss, Ida (2020) Pond. Pond Letters, 7 (2). pp. 3-9. ISSN 1234-5679"),
        ("source", "Pond Letters; Vol. 7 No. 2 (2020): Special issue 3; 3-9"),
    ],
)
def test_the_journal_in_dublin_core(pair):
    assert where(dublin_core(("type", "Article"), pair)) == ("Pond Letters", "7", "2", "3-9")


def test_a_citation_that_cannot_be_parted_names_no_journal():
    record = dublin_core(("type", "Article"), ("identifier", "Voss I. On reeds. Pond Letters 7(2): 3-9"))
    assert where(record) == ("", "7", "2", "3-9")


def test_pubmed_central_leaves_its_host_out():
    assert dublin_core(("identifier", "/pubmed/123")).identifier("pmid") == "123"


@pytest.mark.parametrize(
    "hosts",
    [
        ["$$tPond Letters", "$$gvolume:7$$gnumber:2$$gyear:2020$$gpages:3-9"],
        ["$$tIn: Pond Letters 7 (2) (2020): 3-9"],
    ],
)
def test_the_journal_in_german_catalogues(hosts):
    record = article_in_marc(*hosts)
    assert (record.type, record.year, *where(record)) == ("article-journal", 2020, "Pond Letters", "7", "2", "3-9")


def test_the_book_in_german_catalogues():
    record = article_in_marc("$$gpages:3-9", "$$tBanks / edited by Otis Brandt$$dLeeds, 1992")
    assert (record.type, *where(record)) == ("chapter", "Banks", "", "", "3-9")


@pytest.mark.parametrize(
    ("name", "keys", "addresses"),
    [
        ("_publications/a.md", "collection: publications\npermalink: /publication/reeds", ("/publication/reeds",)),
        ("_publications/a.md", "collection: publications\npermalink: /:collection/:name", ()),
        ("publication/Voss-2020/index.md", "publication_types: ['2']", ("/publication/voss-2020/",)),
        ("publication/a/index.md", "publication_types: ['2']\nslug: reeds", ("/publication/reeds/",)),
        ("publication/a/index.md", "publication_types: ['2']\nurl: /reeds/", ("/reeds/",)),
    ],
)
def test_a_page_from_another_generator_keeps_its_address_and_outranks_nothing(name, keys, addresses):
    record = read_one(f"---\ntitle: Reeds\n{keys}\n---\n", name)
    assert (record.old_addresses, record.ruling, record.custom) == (addresses, None, ())


def test_join2_describes_the_book_in_one_line():
    book = "Banks / Brandt, Otis (Editor) ; Leeds : Pond Press, 2021, Chapter 5"
    fields = ("1001_ $$0P:(DE-HGF)0$$aVoss, Ida", "245__ $$aReeds", f"29510 $$a{book}")
    assert read_one("".join(f"000000001 {field}\n" for field in fields)).container_title == "Banks"


@pytest.mark.parametrize("remark", ["Made available in DSpace on 2009-01-08", "Approved for entry into archive by Ida"])
def test_the_log_of_a_deposit_is_no_abstract(remark):
    assert not dublin_core(("description", remark)).abstract


def test_a_mail_address_in_marc_is_no_link():
    record = read_one("000000001 245__ $$aReeds\n000000001 8564_ $$umailto:ida@example.org\n")
    assert (record.url, record.links) == ("", ())


def test_pubmed_central_dates_a_papers_submission_too():
    record = ris("DB PMC", "TI Reeds", "PY 2012/11/15/received", "PY 2013/04/18", "AN PMC12", "U1 34[pmid]")
    assert (record.issued.parts, record.identifier("pmcid"), record.identifier("pmid")) == (
        (2013, 4, 18),
        "PMC12",
        "34",
    )


def test_a_last_page_may_be_short():
    assert ris("TI Reeds", "SP 377", "EP 86").pages == "377-386"


def test_alma_writes_aleph_lines_without_their_letter():
    fields = ("LDR   00000nem a2200000 a 4500", "24510 $$aReeds /$$cIda Voss; Deutsch von Otis Brandt")
    fields += ("7001  $$aBrandt, Otis",)
    record = read_one("".join(f"990000000000000001 {field}\n" for field in fields))
    assert (record.type, names(record.translators)) == ("map", ["Brandt, Otis"])


def test_the_bibtex_of_ebsco_and_of_papers_ahead_of_print():
    record = read_one(
        "@article{a, title = {Reeds.}, url = {https://search.ebscohost.com/login.aspx}, volume = {0}, number = {0},"
        " abstract = { ABSTRACT Reeds \\emph{bend}. }}"
    )
    assert (record.title.plain, record.volume, record.issue, record.abstract.plain) == ("Reeds", "", "", "Reeds bend.")
    assert record.abstract.marked


@pytest.mark.parametrize(
    ("venue", "doi", "kind"), [("", "", "ispreprintof"), ("Pond Letters", "10.5555/p", "haspreprint")]
)
def test_arxivs_bibtex_stays_a_preprint_when_it_has_the_journals_doi(venue, doi, kind):
    record = read_one(
        f"@misc{{a, title = {{Reeds}}, journal = {{{venue}}}, eprint = {{2001.99999}}, archivePrefix = {{arXiv}},"
        " doi = {10.5555/p}, url = {https://arxiv.org/abs/2001.99999}}"
    )
    assert (record.doi, [relation.kind for relation in record.relations]) == (doi, [kind])

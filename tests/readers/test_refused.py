"""Files that are recognised and not read."""

import io
import zipfile

import pytest

from bibsite.readers import refused
from support import read

XML = '<?xml version="1.0"?>\n'
SAMPLES = {
    "HAL's TEI": XML + '<TEI xmlns:hal="http://hal.archives-ouvertes.fr/"><title>Reeds</title></TEI>',
    "TEI": XML + '<TEI xmlns="http://www.tei-c.org/ns/1.0"><title>Reeds</title></TEI>',
    "Europe PMC's XML": XML + "<responseWrapper><resultList><result><id>1</id></result></resultList></responseWrapper>",
    "Europe PMC's JSON": '{"hitCount": 1, "resultList": {"result": [{"id": "1", "title": "Reeds", "source": "MED"}]}}',
    "Web of Science's XML": XML + "<records><REC><UID>WOS:1</UID></REC></records>",
    "Web of Science's JSON": '{"Records": {"REC": [{"UID": "WOS:1"}]}}',
    "Scopus's plain text": "Scopus\nEXPORT DATE: 3 May 2024\n\nVoss I., Aal P.\nReeds\n(2020) Pond Letters, 7\n",
    "Scopus's abstract XML": XML + "<abstracts-retrieval-response><coredata/></abstracts-retrieval-response>",
    "the Cochrane Library's plain text": "Record #1 of 2\nID: CD000001\nAU: Voss I\nTI: Reeds\nYR: 2020\n",
    "Ovid's plain text": "<1>\nAccession Number\n  1\nTitle\n  Reeds\n",
    "PubMed's summary or abstract text": "1: Voss I. Reeds. Pond Lett. 2020;7:3-9. PMID: 1.\n",
    "PubMed's search or summary XML": XML + "<eSearchResult><Count>1</Count></eSearchResult>",
    "ORCID's XML": XML + '<record:record xmlns:record="http://www.orcid.org/ns/record"></record:record>',
    "the European Patent Office's XML": XML + '<ops:world-patent-data xmlns:ops="urn:ops"></ops:world-patent-data>',
    "CiNii's list of hits": XML + '<rdf:RDF xmlns:cir="https://cir.nii.ac.jp/schema/1.0/"><channel/></rdf:RDF>',
    "VuFind's JSON": '{"resultCount": 1, "records": [{"id": "1", "title": "Reeds"}]}',
    "OpenAIRE's XML": XML + '<response><oaf:entity xmlns:oaf="http://namespace.openaire.eu/oaf"/></response>',
    "CERIF": XML + '<Publication xmlns="https://www.openaire.eu/cerif-profile/1.1/"></Publication>',
    "Elsevier's article XML": XML + '<article xmlns="http://www.elsevier.com/xml/ja/dtd"><head/></article>',
    "a publisher's own XML": XML + '<component xmlns="http://www.wiley.com/namespaces/wiley"><header/></component>',
    "a book in BITS": XML + "<book><book-meta><book-id>1</book-id></book-meta></book>",
    "ONIX": XML + "<ONIXMessage><Product/></ONIXMessage>",
    "Bibliontology RDF": XML + '<rdf:RDF xmlns:bibo="http://purl.org/ontology/bibo/"><bibo:Book/></rdf:RDF>',
    "EndNote 7's XML": XML + "<XML><RECORDS><RECORD><TITLE>Reeds</TITLE></RECORD></RECORDS></XML>",
    "Word's list of sources": '<b:Sources xmlns:b="http://schemas.openxmlformats.org/officeDocument/2006/bibliography"/>',
    "Excel 2003's XML": XML + '<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"></Workbook>',
    "a web page saved for Excel": '<html xmlns:x="urn:schemas-microsoft-com:office:excel"><table></table></html>',
    "an SQLite database": "SQLite format 3\0\0\0",
}
LIST = (
    "Voss, I., & Aal, P. (2020). Reeds of the far north. Pond Letters, 7, 3-9.",
    "Otis Brandt, Bea Quill, and Piet Aal. Sedges. In Pond Days, 2021.",
)


@pytest.mark.parametrize("format", refused.TABLE, ids=lambda format: format.name)
def test_a_format_is_refused_by_name_with_what_to_do(format):
    records, (problem,) = read(SAMPLES[format.name], "saved.xml")
    assert (records, problem.severity) == ([], "error")
    assert problem.message == f"this is {format.name}, which bibsite does not read; {format.advice}"


def test_records_that_mention_a_refused_format_are_read():
    records, problems = read("Record #1 of 1\nTY  - JOUR\nTI  - On eurocris\nN1  - Source: Scopus\nER  - \n")
    assert (len(records), problems) == (1, [])


def package(*parts):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        for part in parts:
            archive.writestr(part, "<a/>")
    return saved.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("cv.txt", "Publications\n\n" + "\n".join(LIST)),
        ("cv.md", "# Publications\n\n" + "".join(f"- {line}\n" for line in LIST)),
        ("cv.html", "<html><ul>" + "".join(f"<li>{line}</li>" for line in LIST) + "</ul></html>"),
        ("logo.html", '<html>\n<?xml version="1.0"?><svg></svg>\n<p>Papers</p></html>'),
        ("cv.docx", package("[Content_Types].xml", "word/document.xml")),
        ("cut.docx", package("[Content_Types].xml", "word/document.xml")[:-30]),
        ("cv.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + "WordDocument\0".encode("utf-16-le")),
        ("cv.rtf", r"{\rtf1\ansi Publications}"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 9 else "",
)
def test_a_typed_list_is_pointed_to_import(name, content):
    records, (problem,) = read(content, name)
    assert (records, problem.severity) == ([], "warning")
    assert "`bibsite import`" in problem.message


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("todo.txt", "Ask Otis about the 2020 data.\nBook the room for 2021.\n"),
        ("login.html", "<html><p>Sign in, or ask your library.</p>\n<p>Copyright 2024.</p></html>"),
        ("talk.pptx", package("[Content_Types].xml", "ppt/presentation.xml")),
    ],
    ids=["notes", "login", "slides"],
)
def test_other_files_are_not(name, content):
    _, (problem,) = read(content, name)
    assert "no format that bibsite knows" in problem.message


@pytest.mark.parametrize(
    ("front", "kinds"),
    [
        ("title: Publications", ["typed-list"]),
        ("title: Selected papers\nauthor: Ida Voss", ["typed-list"]),
        ("layout: page", ["typed-list"]),
        ("title: Reeds\nauthors: Ida Voss", []),
        ("key: voss2020", []),
    ],
)
def test_a_page_that_lists_references_is_doubted_and_a_works_note_is_not(front, kinds):
    _, problems = read(f"---\n{front}\n---\n" + "".join(f"- {line}\n" for line in LIST), "a.md")
    assert [(problem.kind, problem.severity) for problem in problems] == [(kind, "doubt") for kind in kinds]


def test_a_year_may_stand_before_a_references_links():
    listed = "".join(f"1. Ida Voss and Piet Aal. Reeds. Pond Days {year} [PDF](a.pdf)\n" for year in (2020, 2021))
    assert [problem.kind for problem in read(f"---\ntitle: Ours\n---\n{listed}", "a.md")[1]] == ["typed-list"]


@pytest.mark.parametrize("root", ["doc:document", "full-text-retrieval-response"])
def test_the_summary_in_elseviers_xml_is_not_taken_for_dublin_core(root):
    summary = '<Description xmlns:dc="http://purl.org/dc/terms/"><dc:title>Reeds</dc:title></Description>'
    article = f'<{root} xmlns:doc="http://www.elsevier.com/xml/document/schema">{summary}<article/></{root}>'
    records, (problem,) = read(XML + article, "a.xml")
    assert records == [] and "Elsevier's" in problem.message
    assert len(read(f"{XML}<document>{summary}</document>", "a.xml")[0]) == 1

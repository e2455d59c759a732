import json
import re
from collections import Counter

import pytest

from bibsite.commands import fetching
from bibsite.config import Config
from bibsite.config.reading import Reading
from bibsite.harvest.client import Failure
from bibsite.harvest.sources import Download
from support import REPOSITORY, read


def prepared(text, **reading):
    return fetching.prepare("x", Download(text.encode()), Config(reading=Reading(**reading)))


# The extension, what stands before and after the records, and one record with a TITLE and a volatile TICK.
EXPORTS = {
    "BibTeX": (
        "bib",
        '% Exported TICK\n@string{j = "Reed, Letters"}\n',
        '@article{TITLE, title = "TITLE, {"}again{"}", journal = j, file = {:/SECRET.pdf:PDF}, timestamp = {TICK},\n'
        " annote = {SECRET, {and} more}, note = {Ask SECRET@example.org}, year = 2024}\n",
        "",
    ),
    "RIS": (
        "ris",
        "Provider: TICK\n\n",
        "TY  - JOUR\nTI  - TITLE\nN1  - SECRET\nand SECRET\nL1  - file:///SECRET.pdf\nY2  - TICK\nER  - \n\n",
        "",
    ),
    "EndNote": ("enw", "", "%0 Journal Article\n%T TITLE\n%Z SECRET\n%[ TICK\n\n", ""),
    "MEDLINE": ("nbib", "", "PMID- 12\nTI  - TITLE\nLR  - TICK\nAU  - Reed A\nAD  - Lab.\n      SECRET@a.org\n\n", ""),
    "Web of Science": (
        "txt",
        "FN Clarivate Analytics Web of Science\nVR 1.0\n",
        "PT J\nTI TITLE\nEM SECRET@example.org\nTC TICK\nER\n\n",
        "EF\n",
    ),
    "CSV": ("csv", "Title;Authors;Year;Notes;Cited by\n", 'TITLE;"Reed, A.; Moss, B.";2024;"SECRET\nmore";TICK\n', ""),
    "RefWorks": ("txt", "", "RT Book, Whole\nA1 Reed,Ada\nT1 TITLE\nNO SECRET\nRD TICK\n\n", ""),
    "CSV under a title": (
        "csv",
        'Query,"TICK; a; b; c"\n\nTitle,Authors,Year,Notes\n',
        "TITLE,Ada Reed,2024,SECRET\n",
        "",
    ),
    "MODS": (
        "xml",
        '<modsCollection xmlns="http://www.loc.gov/mods/v3">',
        "<mods><titleInfo><title>TITLE</title></titleInfo><note>SECRET</note></mods>",
        "</modsCollection>",
    ),
    "tabs, with more commas than tabs": (
        "tsv",
        "Title\tAuthors\tYear\tNotes\n",
        "TITLE\tReed, A.; Moss, B.; Fen, C.; Bog, D.; Mere, E.\t2024\tSECRET\n",
        "",
    ),
    "tabs, with a quote that opens nothing": (
        "tsv",
        "Title\tAuthors\tYear\tNotes\n",
        '"TITLE\tReed, A.\t2024\tSECRET\n',
        "",
    ),
    "CSL as JSON Lines": (
        "json",
        "",
        '{"type": "book", "title": "TITLE", "annote": "SECRET", "accessed": {"date-parts": [[TICK]]}}\n',
        "",
    ),
    "MARCXML": (
        "xml",
        '<collection xmlns="http://www.loc.gov/MARC21/slim">',
        '<record><controlfield tag="005">TICK</controlfield><datafield tag="245" ind1=" " ind2=" ">'
        '<subfield code="a">TITLE</subfield></datafield><datafield tag="859" ind1=" " ind2=" ">'
        '<subfield code="f">SECRET@example.org</subfield></datafield></record>',
        "</collection>",
    ),
    "MARC as text": (
        "txt",
        "",
        "005__ TICK\n1001_ $$aReed, Ada$$mSECRET@example.org\n245__ $$aTITLE\n8560_ $$fSECRET@example.org\n\n",
        "",
    ),
    "Aleph": ("txt", "", "000000001 FMT   L BK\n000000001 24500 L $$aTITLE\n000000001 CAT   L $$aSECRET$$cTICK\n", ""),
    "MARCMaker": (
        "mrk",
        "",
        "=LDR  00000nam  2200000   4500\n=005  TICK\n=245  00$aTITLE\n=270  \\\\$mSECRET@example.org\n\n",
        "",
    ),
    "dblp's file of a person": (
        "xml",
        '<!DOCTYPE dblpperson SYSTEM "dblp.dtd"><dblpperson name="Ida Vo&szlig;" n="TICK">',
        '<r><book key="b/TITLE" mdate="TICK"><author>Ida Vo&szlig;</author><title>TITLE &amp; more</title></book></r>',
        "</dblpperson>",
    ),
    "dblp's dump": (
        "xml",
        '<!DOCTYPE dblp SYSTEM "dblp.dtd"><dblp>',
        '<book key="b/TITLE" mdate="TICK"><author>Ida Vo&szlig;</author><title>TITLE</title></book>',
        "</dblp>",
    ),
    "several formats": (
        "txt",
        "",
        "@misc{TITLE, title = {TITLE}, owner = {SECRET}}\nTY  - JOUR\nTI  - TITLE\nN1  - SECRET\nY2  - TICK\nER  - \n",
        "",
    ),
    "EndNote XML": (
        "xml",
        "<xml><records>",
        '<record><ref-type name="Book">6</ref-type><titles><title>TITLE</title></titles><notes>SECRET</notes>'
        "<research-notes>SECRET</research-notes><access-date>TICK</access-date></record>",
        "</records></xml>",
    ),
}


@pytest.mark.parametrize(("extension", "head", "record", "tail"), EXPORTS.values(), ids=list(EXPORTS))
def test_order_and_volatile_and_private_fields_leave_no_trace(extension, head, record, tail):
    def export(titles, tick):
        return (head + "".join(record.replace("TITLE", title) for title in titles) + tail).replace("TICK", tick)

    first, second = prepared(export(("Reeds", "Mosses"), "2001")), prepared(export(("Mosses", "Reeds"), "2002"))
    assert first.data == second.data
    assert b"SECRET" not in first.data
    assert (first.file, first.remarks) == (f"x.{extension}", ())
    originals, _ = read(export(("Mosses", "Reeds"), "2001"), first.file)
    said = [Counter((r.title, r.venue, r.authors) for r in records) for records in (first.records, originals)]
    assert said[0] == said[1]


@pytest.mark.parametrize(("extension", "head", "record", "tail"), EXPORTS.values(), ids=list(EXPORTS))
def test_a_title_that_looks_like_an_address_stays_and_keeps_no_private_field(extension, head, record, tail):
    record = re.sub(r"(?<=@article\{)TITLE|(?<=@misc\{)TITLE", "key", record)
    fetched = prepared((head + record + tail).replace("TITLE", "Reeds@home.org").replace("TICK", "2001"))
    assert "Reeds@home.org" in fetched.records[0].title.plain
    assert b"SECRET" not in fetched.data


def test_every_format_that_can_be_read_can_be_saved_with_all_its_works():
    fixtures = sorted((REPOSITORY / "tests/readers/fixtures").iterdir())
    saved = 0
    for path in fixtures:
        records, problems = read(path.read_bytes(), path.name)
        if records and not any(problem.severity == "error" for problem in problems) and path.suffix != ".md":
            fetched = fetching.prepare("x", Download(path.read_bytes()), Config())
            assert sorted(r.title.plain for r in fetched.records) == sorted(r.title.plain for r in records), path.name
            assert fetching.prepare("x", Download(fetched.data), Config()).data == fetched.data, path.name
            saved += 1
    assert saved > 10


def test_a_field_that_the_settings_publish_is_kept():
    data = prepared("@misc{a, title = {Reeds}, annote = {Read this}, owner = {ada}}", publish_fields=("Annote",)).data
    assert b"Read this" in data
    assert b"owner" not in data


def test_what_only_looks_like_an_address_is_kept():
    item = {"type": "book", "title": "reeds@home.org", "URL": "https://example.org/list/a@example.org/1"}
    assert json.loads(prepared(json.dumps([item])).data) == [item]


def test_private_fields_that_cannot_be_taken_out_are_named():
    cff = prepared("cff-version: 1.2.0\ntitle: Reeds\nauthors:\n  - family-names: Reed\n    email: ada@example.org\n")
    assert cff.remarks == ("x.cff holds private fields that could not be taken out: e-mail addresses",)
    xml = '<!DOCTYPE mods [<!ENTITY r "Reeds">]><mods><titleInfo><title>&r;</title></titleInfo><note>Hm</note></mods>'
    assert prepared(xml).remarks == ("x.xml holds private fields that could not be taken out: notes",)


def test_a_server_cannot_send_corrections():
    with pytest.raises(Failure, match="Markdown"):
        prepared("---\ndoi: 10.5555/reeds\nhidden: true\n---\n")


CITING = {
    "Crossref": (
        {"DOI": "10.5555/a", "type": "journal-article", "title": ["Reeds"]},
        "reference",
        [
            {"key": "PROSE", "DOI": "10.5555/B", "doi-asserted-by": "crossref", "unstructured": "PROSE"},
            {"key": "PROSE", "DOI": "10.5555/b"},
            {"unstructured": "PROSE (2020). https://doi.org/10.5555/c(1). PROSE"},
            {"unstructured": "PROSE. arXiv: 2101.00001 PROSE"},
            {"unstructured": "PROSE. https://arxiv.org/abs/2101.00002 (2021)."},
            {"author": "Voss I", "year": "2020", "volume": "7", "first-page": "3", "article-title": "PROSE"},
            {"author": "PROSE", "year": "2020"},
            {"unstructured": "PROSE, 10. 2020"},
            None,
        ],
        {"doi:10.5555/b", "doi:10.5555/c(1)", "arxiv:2101.00001", "arxiv:2101.00002", "locus:voss 2020 7 3"},
    ),
    "OpenAlex": (
        {"id": "https://openalex.org/W1", "title": "Reeds", "authorships": []},
        "referenced_works",
        ["https://openalex.org/W3", "https://openalex.org/W2"],
        {"openalex:W2", "openalex:W3"},
    ),
}


@pytest.mark.parametrize(("record", "field", "references", "cited"), CITING.values(), ids=list(CITING))
def test_a_reference_list_keeps_which_works_are_cited_and_no_more(record, field, references, cited):
    fetched = prepared(json.dumps(record | {field: references}))
    assert {connection.target for connection in fetched.records[0].connections} == cited
    assert b"PROSE" not in fetched.data
    assert prepared(json.dumps(record | {field: references[::-1]})).data == fetched.data
    assert prepared(fetched.data.decode()).data == fetched.data


def test_bibtex_is_taken_apart_as_the_reader_takes_it():
    definitions = '@preamble{"\\newcommand{\\pond}{Pond}"}\n@string{l = "Letters"}\n'
    entry = '@article{a, title = {Reeds} annote = {SECRET}, % a\n journal = "\\pond{} " # l, month = jan, year = 2024}'
    fetched = prepared(definitions + entry)
    (record,) = fetched.records
    assert (record.title.plain, record.venue, str(record.issued)) == ("Reeds", "Pond Letters", "2024-01")
    assert b"SECRET" not in fetched.data


def test_a_damaged_entry_among_counted_ones_is_left_out_and_named():
    text = "@book{b, title = {Reeds}}\n@book{a, title {Rushes}, annote = {SECRET}}\n@book{c, title = {Sedges}}\n"
    fetched = fetching.prepare("x", Download(text.encode(), counted=True), Config())
    assert [record.key for record in fetched.records] == ["b", "c"]
    assert [remark.partition(":")[0] for remark in fetched.remarks] == ["a record is left out"]
    assert b"SECRET" not in fetched.data

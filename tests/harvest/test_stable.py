import json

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
    assert [(r.title, r.venue, r.authors) for r in first.records] == [(r.title, r.venue, r.authors) for r in originals]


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
    fetched = prepared('@misc{a, title = {Reeds}, owner = {ada}}\n{"type": "book", "title": "Mosses"}')
    assert len(fetched.records) == 2
    assert "private fields that could not be taken out: owner" in fetched.remarks[0]


def test_a_server_cannot_send_corrections():
    with pytest.raises(Failure, match="Markdown"):
        prepared("---\ndoi: 10.5555/reeds\nhidden: true\n---\n")

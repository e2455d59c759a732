from pathlib import Path

import openpyxl
import pytest

from bibsite.harvest import lookup
from bibsite.identifiers import Identifier
from services import LOGIN_PAGE, Reply
from support import files_of, write

DATACITE = """<resource xmlns="http://datacite.org/schema/kernel-4">
<identifier identifierType="DOI">10.5555/reed.2</identifier>
<titles><title>Reeds of lake 2</title></titles></resource>"""
MARC = """<collection xmlns="http://www.loc.gov/MARC21/slim"><record><datafield tag="245" ind1=" " ind2=" ">
<subfield code="a">Reeds of lake 2</subfield></datafield></record></collection>"""


@pytest.fixture(autouse=True)
def settings(run, web):
    Path("bibsite.toml").write_text(web.settings)


def stored():
    return files_of(Path("records"))


# What the user writes, the last request that it takes, and the saved file's extension.
KINDS = {
    "DOI": ("10.5555/REED.2", "/agency/10.5555/reed.2", "json"),
    "arXiv": ("arXiv:2401.00002v3", "/arxiv/query", "xml"),
    "PMID": ("2", "/pubmed/efetch.fcgi", "xml"),
    "Handle": ("20.500.5555/2", "/server/oai/request", "xml"),
    "DSpace page": ("WEB/handle/20.500.5555/2", "/server/oai/request", "xml"),
    "Zenodo": ("https://zenodo.org/record/2#.x", "/zenodo/api/records/2", "json"),
    "InvenioRDM": ("WEB/zenodo/records/2/files/a.pdf", "/zenodo/api/records/2", "json"),
    "Invenio 1": ("WEB/record/2?ln=de", "/record/2", "xml"),
    "dblp": ("https://dblp.org/rec/journals/reed/E2.html?view=bibtex", "/dblp/rec/journals/reed/E2.bib", "bib"),
}


@pytest.mark.parametrize(("written", "path", "extension"), KINDS.values(), ids=list(KINDS))
def test_each_kind_is_saved_in_its_own_format(run, web, written, path, extension):
    web.files["/record/2"] = Reply(MARC)
    done = run("add", written.replace("WEB", web.url))
    assert (done.exit_code, done.stderr) == (0, "")
    assert 'a new work, "Reeds of lake 2"' in done.stdout
    assert web.requests[-1].path == path
    ((name, data),) = stored().items()
    assert name.startswith("added/") and name.endswith(f".{extension}")
    assert b"ada@example.org" not in data


TARGETS = {
    "https://doi.org/10.5555%2Freed.2": ("doi", "10.5555/reed.2"),
    "https://journal.example.org/doi/10.5555/reed.2/full?via=x": ("doi", "10.5555/reed.2"),
    "https://zenodo.org/doi/10.5555/reed.2": ("doi", "10.5555/reed.2"),
    "10.48550/arXiv.2401.00002": ("arxiv", "2401.00002"),
    "hep-th/9901001": ("arxiv", "hep-th/9901001"),
    "https://pubmed.ncbi.nlm.nih.gov/12/": ("pmid", "12"),
    "https://hdl.handle.net/20.500.5555/2": ("handle", "20.500.5555/2"),
    "https://example.org/records/ab12c-3de45?x": ("url", "https://example.org/records/ab12c-3de45"),
    "https://example.org/about": None,
    "reeds": None,
}


@pytest.mark.parametrize(("written", "expected"), TARGETS.items())
def test_spellings(written, expected):
    assert lookup.target(written) == (expected and Identifier(*expected))


def test_it_says_which_work_a_record_joins(run):
    write("records", {"own.bib": "\n@article{a, title = {Reeds of lake 1}, doi = {10.5555/reed.1}}"})
    lines = run("add", "10.5555/reed.1", "10.5555/reed.2", "dblp:journals/reed/E2").stdout.splitlines()
    assert lines[0].endswith('it joins "Reeds of lake 1" (2024) from records/own.bib')
    assert "a new work" in lines[1]
    assert 'it joins "Reeds of lake 2" (2024) from records/added/doi-10-5555-reed-2' in lines[2]


def test_it_says_when_the_work_is_hidden(run):
    write("records", {"own.md": "---\ndoi: 10.5555/reed.1\nhidden: true\n---\n"})
    assert "that you have hidden" in run("add", "10.5555/reed.1").stdout


def test_a_saved_record_is_neither_fetched_nor_overwritten(run, web):
    run("add", "10.5555/reed.1")
    (path,) = Path("records/added").iterdir()
    path.write_bytes(edited := path.read_bytes().replace(b"Reeds", b"Rushes"))
    web.requests.clear()
    assert "already saved" in run("add", "doi:10.5555/REED.1").stdout
    assert (path.read_bytes(), web.requests) == (edited, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_standard_input(run, encoding):
    done = run("add", input="# mine\r\n10.5555/reed.1, PMID: 2\r\n\r\narXiv 2401.00003\r\n".encode(encoding))
    assert (done.exit_code, len(stored())) == (0, 3)


FILES = {
    "dois.txt": "DOI\r\n10.5555/reed.1\r\nhttps://doi.org/10.5555/reed.2\r\n",
    "bare.csv": "1,10.5555/reed.1,2024\n2,10.5555/reed.2,2023\n",
    "cells.csv": 'DOI;Remark\n10.5555/reed.1;good\n"10.5555/reed.2";3\n',
    "years.tsv": "3\t10.5555/reed.1\n3\t10.5555/reed.2\n",
    "numbered.txt": "3 10.5555/reed.1\n3 10.5555/reed.2\n",
    "table.csv": "Title,Year,DOI,References\nReeds,2024,10.5555/reed.1,10.5555/reed.3\nSedges,2024,10.5555/reed.2,\n",
    "list.md": "# Papers\n\n- Reeds, *doi:10.5555/reed.1*.\n- Sedges, __10.5555/reed.2__\n",
    "bullets.md": "- *10.5555/reed.1*\n- https://doi.org/10.5555/reed.2\n",
    "cv.txt": "Papers\n3\nVoss, I. Reeds (`doi: 10.5555/reed.1`). PMID: 1\nSee [it](https://doi.org/10.5555/reed.2).\n",
}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", FILES)
def test_a_file_gives_its_dois_and_no_stray_number(run, web, name, encoding):
    Path(name).write_bytes(FILES[name].encode(encoding))
    done = run("add", name)
    assert (done.exit_code, done.stderr) == (0, "")
    assert [line.partition(": ")[0][-14:] for line in done.stdout.splitlines()] == ["10.5555/reed.1", "10.5555/reed.2"]


@pytest.mark.parametrize(
    "rows",
    [
        [["DOI"], ["10.5555/reed.1"], ["10.5555/reed.2"]],
        [[None, "10.5555/reed.1"], [None, "10.5555/reed.2"]],
        [["Who", "Nr", "Link"], ["Ada", 3, "https://doi.org/10.5555/reed.1"], ["Ben", 3, "10.5555/reed.2"]],
    ],
)
def test_a_workbook_needs_no_titles(run, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save("dois.xlsx")
    done = run("add", "dois.xlsx")
    assert (done.exit_code, done.stderr, len(stored())) == (0, "", 2)


def test_a_damaged_entry_or_workbook_is_named(run):
    write(".", {"a.bib": "@misc{a, title = {Reeds}, doi = {10.5555/reed.1}}\n@misc{b, doi = {10.5555/reed.2"})
    done = run("add", "a.bib")
    assert (done.exit_code, len(stored())) == (1, 1) and done.stderr.startswith("a.bib:2: error: this entry is cut off")
    openpyxl.Workbook().save("a.xlsx")
    Path("a.xlsx").write_bytes(Path("a.xlsx").read_bytes()[:-200])
    done = run("add", "a.xlsx")
    assert done.exit_code == 2 and done.stderr.startswith("a.xlsx: error: ")


def test_what_a_file_cannot_give_is_named(run):
    write(
        ".",
        {
            "a.csv": "Title,Year,DOI\nReeds,2024,10.5555/reed.1\nSedges,2024,\n",
            "b.txt": "1\nslip\nslop\n",
            "c.txt": "None here.",
        },
    )
    assert run("add", "a.csv").stderr.startswith("a.csv:3: warning: this has no DOI")
    assert "slip was not added" in run("add", "b.txt").stderr
    assert run("add", "c.txt").stderr.startswith("c.txt: error: no DOI")
    assert "nor a file" in run("add", "missing.txt").stderr


def test_nothing_to_add_is_wrong_usage(run):
    assert run("add", input="").exit_code == 2


def test_one_failure_does_not_stop_the_rest(run):
    done = run("add", "10.5555/none", "reeds", "pmid:99", "2401.00099", "20.500.5555/99", "10.5555/reed.1")
    assert done.exit_code == 1
    assert [line.split()[2] for line in done.stderr.splitlines()] == [
        "10.5555/none",
        "reeds",
        "pmid:99",
        "2401.00099",
        "20.500.5555/99",
    ]
    assert len(stored()) == 1


def test_a_publishers_page_is_no_record(run, web):
    web.files["/agency/10.5555/reed.1"] = Reply(LOGIN_PAGE)
    assert "web page in place of records" in run("add", "10.5555/reed.1").stderr
    assert stored() == {}


def test_a_doi_with_signs_that_mean_something_in_a_url(run, web):
    doi = "10.5555/(SICI)1<2::AID>3.0.CO;2-#"
    web.files[f"/doi/{doi}"] = Reply(DATACITE)
    assert run("add", doi).exit_code == 0
    assert web.requests[0].headers["Accept"].startswith("application/vnd.datacite.datacite+xml")


LINK = 'rel="describedby" type="application/vnd.datacite.datacite+xml"'


@pytest.mark.parametrize(
    "page",
    [
        Reply(f'<html><head><link href="/described" {LINK}></head></html>'),
        Reply(LOGIN_PAGE, headers={"Link": f'</a.pdf>; rel="item", </described>; {LINK.replace(" ", "; ")}'}),
    ],
)
def test_a_handles_page_may_point_to_its_record(run, web, page):
    web.files = {"/handle/20.500.5555/2": page, "/described": Reply(DATACITE)}
    assert run("add", "hdl:20.500.5555/2").exit_code == 0
    assert web.requests[-1].path == "/described"


def test_a_signpost_that_is_no_address_is_passed_over(run, web):
    web.files["/handle/20.500.5555/2"] = Reply(f'<html><head><link href="http://[bad" {LINK}></head></html>')
    assert run("add", "20.500.5555/2").exit_code == 0


def test_an_argument_that_the_locale_cannot_decode_costs_only_itself(run):
    done = run("add", "10.5555/caf\udce9", "10.5555/reed.1")
    assert (done.exit_code, len(stored())) == (1, 1)


def test_a_mistyped_proxy_is_named_and_not_shown(run, web, monkeypatch):
    monkeypatch.delenv("NO_PROXY")
    monkeypatch.setenv("HTTP_PROXY", f"htp://ada:SECRET@127.0.0.1:{web.server_port}")
    done = run("add", "10.5555/reed.1")
    assert done.exit_code == 2
    assert "HTTP_PROXY" in done.stderr and "SECRET" not in done.stderr

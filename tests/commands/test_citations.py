"""The look-up of what became of each work, from the request to the page."""

import csv
import json
from pathlib import Path

import pytest

import bibsite
from bibsite.commands.sync import citations
from bibsite.dates import Date
from bibsite.identifiers import Identifier
from bibsite.model import CitationCount, Relation
from services import Paper, Reply, papers
from support import write

FILE = Path("records", citations.FILE)
LOOK_UP = "[citations]\nlook_up = true\n"
COPY = {"open_access": {"is_oa": True, "oa_url": "https://example.org/free?a=1&b=2"}}


def entry(number, more=""):
    fields = f"title = {{Reeds of lake {number}}}, author = {{Ada Example}}, year = 2024"
    return f"@article{{r{number}, {fields}, doi = {{10.5555/Reed.{number}}}, {more}}}\n"


@pytest.fixture
def sync(run, web, listing, monkeypatch):
    """Looks up on the given day of May."""
    listing(more=LOOK_UP)
    write("records", {"own.bib": entry(1) + entry(2, "pdf = {https://example.org/2.pdf}") + entry(3) + entry(4)})
    cited = ["https://openalex.org/W2", "https://openalex.org/W999"]
    web.works = [
        Paper(1, "", openalex={"cited_by_count": 1200, "referenced_works": cited, **COPY}),
        Paper(2, "", openalex={"cited_by_count": 1, **COPY}),
        Paper(3, "", openalex={"cited_by_count": 0, "is_retracted": True}),
    ]

    def sync(day=4, *arguments):
        monkeypatch.setattr(citations, "today", lambda: Date(2026, 5, day))
        return run("sync", *arguments)

    return sync


def by_key():
    return {work.key: work for work in bibsite.load().works}


def test_the_answers_reach_the_works_and_the_pages(run, web, sync):
    done = sync()
    assert (done.exit_code, done.stderr, len(web.requests)) == (0, "", 1)
    assert "3 of 4 DOIs known" in done.stdout and "retracted: Reeds of lake 3" in done.stdout
    works = by_key()
    assert works["r1"].citations == CitationCount(1200, "OpenAlex", Date(2026, 5, 4))
    assert works["r1"].relations == (Relation("references", Identifier("doi", "10.5555/reed.2")),)
    assert [key for key, work in works.items() if work.retracted] == ["r3"]
    assert [key for key, work in works.items() if work.free_copy] == ["r1"]
    assert works["r4"].citations is None

    assert run("build", "--strict").exit_code == 0
    index, first, third = (
        Path("site", address).read_text("utf-8") for address in ("index.html", works["r1"].address, works["r3"].address)
    )
    assert index.count(">Retracted<") == index.count(">Free copy<") == 1
    assert "1,200 citations" in index and ">1 citation<" in index and ">0 citations" not in index
    assert 'href="https://example.org/free?a=1&amp;b=2">Free copy' in first and "OpenAlex, 4 May 2026" in first
    assert "has been retracted" in third and "has been retracted" not in first


def test_the_owner_can_leave_counts_off_and_overrule_a_retraction(sync, listing):
    sync()
    listing(more=LOOK_UP + "counts = false\n")
    write("records", {"mine.md": "---\nkey: r3\nretracted: false\n---\n"})
    assert not any(work.citations or work.retracted for work in by_key().values())
    assert by_key()["r1"].free_copy


def test_counts_change_one_line_and_a_date_alone_changes_none(web, sync):
    sync()
    before = FILE.read_text()
    assert "retracted" not in sync(11).stdout
    assert FILE.read_text() == before
    for paper in web.works:
        paper.openalex["cited_by_count"] += 1
    sync(18)
    (changed,) = set(FILE.read_text().splitlines()) - set(before.splitlines())
    assert changed.startswith(' "2026-05-18": ')


@pytest.mark.parametrize(
    "reply", [Reply(status=503), Reply("{"), Reply({"meta": {"count": 1}, "results": [{"id": 1}]})]
)
def test_a_failed_look_up_keeps_the_old_answers(web, sync, reply):
    sync()
    before, web.script = FILE.read_bytes(), [reply] * 4
    done = sync(11)
    assert (done.exit_code, FILE.read_bytes()) == (1, before)
    assert "stored answers stay" in done.stderr


def test_a_doi_with_no_answer_keeps_its_old_one_and_its_date(web, sync):
    sync()
    del web.works[1:]
    web.works[0].openalex["cited_by_count"] = 1300
    sync(11)
    works = by_key()
    assert (works["r1"].citations.date.day, works["r3"].citations.date.day, works["r3"].retracted) == (11, 4, True)
    assert works["r1"].relations


def test_batches_fit_an_address_and_odd_dois_go_alone(web, sync):
    dois = [f"10.5555/{'reed' * 30 * (n > 60)}.{n}" for n in range(120)] + ["10.5555/a,b", "10.48550/arxiv.2401.00001"]
    web.works = papers(len(dois))
    for paper, doi in zip(web.works, dois, strict=True):
        paper.openalex = {"doi": f"https://doi.org/{doi}"}
    items = [{"type": "article", "title": f"Lake {n}", "DOI": doi} for n, doi in enumerate(dois)]
    write("records", {"own.bib": "", "own.json": json.dumps(items)})
    assert "122 of 122 DOIs known" in sync().stdout
    assert len(web.requests) < 10 and all(work.citations for work in by_key().values())


def test_a_batch_that_is_rejected_is_asked_for_one_by_one(web, sync):
    web.script = [Reply({"error": "Invalid query parameters error.", "message": "Invalid value"}, 400)]
    done = sync()
    assert (done.exit_code, done.stderr) == (0, "") and "3 of 4 DOIs known" in done.stdout


def test_a_hidden_work_is_not_looked_up_and_a_dry_run_saves_nothing(web, sync):
    write("records", {"mine.md": "---\nkey: r3\nhidden: true\n---\n"})
    sync(4, "--dry-run")
    assert "reed.3" not in web.requests[0].query["filter"] and not FILE.exists()


def test_a_notice_is_not_retracted_and_a_script_is_no_copy(web, sync):
    web.works[2].openalex["type"] = "retraction"
    web.works[0].openalex["open_access"] = {"oa_url": "javascript:alert(1)"}
    sync()
    assert not any(work.retracted or work.free_copy for work in by_key().values())


def test_the_first_version_of_the_file_is_read(run):
    stored = {
        "version": 1,
        "source": "OpenAlex",
        "works": {"10.5555/reed.1": {"id": "W1", "retracted": True, "free_copy": "https://example.org/a"}},
        "counts": {"2026-05-04": {"10.5555/reed.1": 7}},
    }
    write("records", {"own.bib": entry(1), citations.FILE: json.dumps(stored)})
    work = by_key()["r1"]
    assert (work.retracted, work.free_copy, work.citations.count) == (True, "https://example.org/a", 7)


@pytest.mark.parametrize(("text", "advice"), [("<<<<<<< HEAD", "delete the file"), ('{"version": 2}', "upgrade")])
def test_an_unreadable_file_is_named_and_the_site_is_built(run, text, advice):
    write("records", {"own.bib": entry(1), citations.FILE: text})
    done = run("build")
    assert done.exit_code == 1 and Path("site/index.html").exists()
    assert f"{FILE.as_posix()}:1: error" in done.stderr and advice in done.stderr


def test_feeds_and_reports_show_a_retraction(run, sync):
    sync()
    run("build", "--base-url", "https://example.org/")
    feed = Path("site/feed.xml").read_text("utf-8")
    assert "<title>[Retracted] Reeds of lake 3</title>" in feed and feed.count("Retracted") == 1
    for form in ("text", "markdown", "html", "latex"):
        (line,) = (line for line in run("export", "--format", form).stdout.splitlines() if "Retracted" in line)
        assert line.index("Retracted") < line.index("Reeds of lake 3")
    rows = csv.DictReader(run("export", "--format", "csv").stdout.splitlines())
    assert [row["Key"] for row in rows if row["Retracted"] == "yes"] == ["r3"]


def test_a_source_tells_which_works_cite_each_other_without_the_look_up(run, web, listing):
    listing('openalex = "A1"')
    web.works[0].openalex = {"referenced_works": ["https://openalex.org/W2"]}
    assert run("sync").exit_code == run("build").exit_code == 0
    cited = [work.doi for work in by_key().values() if "Cited by" in Path("site", work.address).read_text("utf-8")]
    assert cited == ["10.5555/reed.2"]

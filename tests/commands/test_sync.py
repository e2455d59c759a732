import json
import re
from pathlib import Path

import pytest

from offline import stored, works
from services import LOGIN_PAGE, OAI, ORCID, Paper, Reply, arxiv_feed, oai_error, papers
from support import files_of, write

SOURCES = {
    "orcid": f'orcid = "https://orcid.org/{ORCID}"',
    "dblp": 'dblp = "12/3456"',
    "openalex": 'openalex = "A77"',
    "arxiv": 'arxiv = "au:Example AND ti:reeds"',
    "pubmed": 'pubmed = "Example A[au]"',
    "inspire": 'inspire = "A.Example.1"',
    "hal": 'hal = "ada-example"',
    "zenodo": 'zenodo = "reed-lab"',
    "zotero": "zotero = 77",
    "oai": 'oai = "WEB/oai"\nset = "reeds"',
    "url": 'url = "WEB/dblp/pid/12/3456.bib"',
}
each_kind = pytest.mark.parametrize("source", SOURCES.values(), ids=list(SOURCES))


@each_kind
def test_every_page_is_fetched_and_a_second_run_changes_nothing(run, web, listing, source):
    listing(source)
    web.works = papers(510 if source.startswith(("arxiv", "pubmed", "inspire", "hal")) else 130)
    done = run("sync")
    assert (done.exit_code, done.stderr) == (0, "")
    assert f"{len(web.works)} added" in done.stdout
    titles = (re.sub("</?span.*?>", "", work["title"]) for work in works(run))  # INSPIRE and HAL protect the case
    assert sorted(titles) == sorted(paper.title for paper in web.works)

    first = stored()
    web.works.reverse()
    assert run("sync").stdout.endswith(": no change\n")
    assert stored() == first
    assert not any(private in data for data in first.values() for private in (b"dean", b"librarian", b"owners"))


@each_kind
def test_a_bad_answer_never_replaces_the_stored_records(run, web, listing, source):
    listing(source)
    run("sync")
    before = stored()
    whole = web.reply(web.requests[0]).body
    whole = whole if isinstance(whole, str) else json.dumps(whole)
    for reply in (
        Reply(status=500),
        Reply(status=404),
        Reply(""),
        Reply(LOGIN_PAGE),
        Reply("Service unavailable"),
        Reply({"error": "maintenance"}),
        Reply([]),
        Reply(whole[:-20]),
        Reply(whole, missing=10),
    ):
        web.script = [reply] * 4
        done = run("sync", "--force")
        bot_check = source.startswith("dblp") and reply.body == LOGIN_PAGE
        assert done.exit_code == (0 if bot_check else 1), reply
        assert ("warning: " if bot_check else "error: ") in done.stderr and "stored records stay" in done.stderr
        assert stored() == before
    web.script, web.works = [], []
    assert run("sync", "--force").exit_code == 1
    assert stored() == before


SHORT_LISTS = {
    "orcid": Reply({"bulk": [{"error": {"response-code": 404}}]}),
    "openalex": Reply({"meta": {"count": 600, "next_cursor": None}, "results": []}),
    "arxiv": Reply(arxiv_feed("", 0)),
    "pubmed": Reply("<PubmedArticleSet></PubmedArticleSet>"),
    "inspire": Reply('@article{a,\n    title = "{Reeds}"\n}\n'),
    "hal": Reply({"response": {"numFound": 600, "docs": []}, "nextCursorMark": "500"}),
    "zenodo": Reply({"hits": {"total": 600, "hits": []}}),
    "zotero": Reply([], headers={"Total-Results": "601"}),
    "oai": Reply(OAI.format(0, "<ListRecords><resumptionToken/></ListRecords>")),
}


@pytest.mark.parametrize("kind", SHORT_LISTS)
def test_a_list_that_ends_early_is_cut_off(run, web, listing, kind):
    listing(SOURCES[kind])
    web.works, web.script = papers(600), [None, *[SHORT_LISTS[kind]] * 4]
    done = run("sync")
    assert done.exit_code == 1
    assert "records came; try again later" in done.stderr
    assert stored() == {}


def test_one_failing_source_does_not_stop_the_others(run, listing):
    listing('dblp = "99/1"', SOURCES["zenodo"])
    done = run("sync")
    assert done.exit_code == 1
    assert done.stderr.startswith("bibsite: error: dblp 99/1 was not synced: 127.0.0.1 answered 404")
    assert list(stored()) == ["synced/zenodo-reed-lab.json"]


def test_an_unreadable_record_in_a_whole_list_costs_only_itself(run, web, listing):
    listing(SOURCES["zotero"])
    item = {"key": "BAD", "library": {}, "data": {"key": "BAD", "itemType": "book"}}
    good = {"key": "GOOD", "library": {}, "data": {"key": "GOOD", "itemType": "book", "title": "Reeds"}}
    web.script = [Reply([item, good], headers={"Total-Results": "2"})]
    done = run("sync")
    assert done.exit_code == 0
    assert "a record is left out: this record has no title" in done.stderr
    assert [work["title"] for work in works(run)] == ["Reeds"]


def test_arxivs_error_entry_is_no_paper(run, web, listing):
    listing(SOURCES["arxiv"])
    entry = "<entry><id>http://arxiv.org/api/errors#x</id><title>Error</title><summary>bad query</summary></entry>"
    web.script = [Reply(arxiv_feed(entry, 1))]
    assert "arXiv says: bad query" in run("sync").stderr
    assert stored() == {}


@pytest.mark.parametrize("expired", [Reply(oai_error("badResumptionToken"), status) for status in (200, 422)])
def test_an_expired_token_starts_the_harvest_again(run, web, listing, expired):
    listing(SOURCES["oai"])
    web.works, web.script = papers(60), [None, expired]
    assert "60 added" in run("sync").stdout
    assert [request.query.get("set") for request in web.requests] == ["reeds", None, "reeds", None]


def test_a_repository_that_repeats_its_token_is_given_up(run, web, listing):
    listing(SOURCES["oai"])
    web.script = [Reply(OAI.format(0, "<ListRecords><resumptionToken>a</resumptionToken></ListRecords>"))] * 5
    assert "the same page again" in run("sync").stderr
    assert len(web.requests) == 2


@pytest.mark.parametrize(("kind", "pause"), [("arxiv", 3), ("zenodo", 2), ("oai", 2), ("hal", 1)])
def test_pages_are_asked_for_at_the_services_pace(run, web, clock, listing, kind, pause):
    listing(SOURCES[kind])
    web.works = papers(501)
    run("sync")
    assert clock.waits == [pause] * (len(web.requests) - 1) != []


def test_a_dry_run_lists_the_changes_and_writes_nothing(run, web, listing):
    listing(SOURCES["dblp"])
    run("sync")
    before = files_of(Path())
    web.works = [Paper(1, "Reeds of lake 1"), Paper(2, "Rushes of lake 2"), Paper(4, "Sedges")]
    lines = run("sync", "--dry-run").stdout.splitlines()
    assert lines[:4] == [
        "records/synced/dblp-12-3456.bib: 1 added, 1 changed, 1 removed",
        "  added: Sedges (2024)",
        "  changed: Rushes of lake 2 (2024)",
        "  removed: Reeds of lake 3 (2024)",
    ]
    assert "now leads to" in lines[4]
    assert files_of(Path()) == before


def test_losing_most_records_needs_force(run, web, listing):
    listing(SOURCES["dblp"])
    web.works = papers(10)
    run("sync")
    web.works = papers(2)
    assert "8 of its 10 records are gone" in run("sync").stderr
    assert len(works(run)) == 10
    assert "8 removed" in run("sync", "--force").stdout
    assert len(works(run)) == 2


def leads_to(run, old, new):
    assert run("build", "--strict", "--no-cache").exit_code == 0
    return old != new and Path(new).name in Path("site", old).read_text(encoding="utf-8")


def test_corrections_and_old_addresses_survive_changes_at_the_source(run, web, listing):
    listing(SOURCES["openalex"])
    write("records", {"mine.md": "---\ndoi: 10.5555/reed.1\nvenue: Corrected\n---\n"})
    addresses = []
    for paper in (Paper(1, "Reeds"), Paper(1, "Rushes"), Paper(1, "Rushes", 2025)):
        web.works = [paper]
        assert run("sync").exit_code == 0
        (work,) = works(run)
        assert (work["title"], work["container-title"]) == (paper.title, "Corrected")
        addresses.append(work["custom"]["page"])
    assert leads_to(run, addresses[0], addresses[2])
    assert leads_to(run, addresses[1], addresses[2])

    web.works = [Paper(1, "Reeds")]
    run("sync")
    assert leads_to(run, addresses[2], addresses[0])

    Path("records/mine.md").unlink()
    web.works = [Paper(2, "Sedges")]
    run("sync")
    assert list(stored()) == ["synced/openalex-a77.json"]


@pytest.mark.parametrize(
    "entry",
    ["@misc{a, title={Rushes}, year=2024}", "@misc{b, title={Reeds}, year=2025}", "TY  - GEN\nTI  - Reeds\nER  - \n"],
)
def test_a_work_with_no_identifier_keeps_its_address_by_key_or_title(run, web, listing, entry):
    listing('url = "WEB/export"')
    pages = []
    for text in ("@misc{a, title = {Reeds}, year = 2024}", entry):
        web.files["/export"] = Reply(text)
        run("sync")
        pages += (work["custom"]["page"] for work in works(run))
    assert leads_to(run, *pages)


def test_a_correction_that_loses_its_work_is_reported(run, web, listing):
    listing('url = "WEB/export"')
    write("records", {"mine.md": "---\nkey: a\nhidden: true\n---\n"})
    said = []
    for key in "ab":
        web.files["/export"] = Reply(f"@misc{{{key}, title = {{Reeds}}, year = 2024}}")
        said.append(run("sync").stderr)
    assert said[0] == ""
    assert said[1].startswith("records/mine.md:") and "warning" in said[1]


def test_the_aliases_of_a_hidden_work_stay(run, web, listing):
    listing(SOURCES["dblp"])
    run("sync")
    web.works[0].title = "Rushes"
    run("sync")
    aliases = files_of(Path("records/synced/aliases"))
    write("records", {"mine.md": "---\ndoi: 10.5555/reed.1\nhidden: true\n---\n"})
    web.works[1].year = 2020
    run("sync")
    assert aliases and aliases.items() < files_of(Path("records/synced/aliases")).items()


def test_an_export_that_changes_format_leaves_one_file(run, web, listing):
    listing('url = "WEB/export?format=any"\nname = "physics/papers"')
    for text in ("@misc{a, title = {Reeds}}", "TY  - GEN\nTI  - Reeds\nER  - \n"):
        web.files["/export"] = Reply(text)
        run("sync")
    assert [name for name in stored() if "aliases" not in name] == ["synced/physics/papers.ris"]


def test_members_are_synced_on_request(run, listing):
    write("records/people", {"ada.md": f"---\nname: Ada Example\norcid: {ORCID}\n---\n", "ben.md": "---\nname: B\n---"})
    listing(SOURCES["dblp"])
    assert "orcid" not in run("sync", "--dry-run").stdout
    listing('orcid = "members"')
    assert run("sync").stdout.startswith(f"records/synced/orcid-{ORCID}.json: 3 added")


def test_a_profile_of_somebody_who_is_no_member_is_not_synced(run, web, listing):
    write("records/people", {"ada.md": f"---\nname: Ada Example\norcid: {ORCID}\nmember: false\n---\n"})
    listing('orcid = "members"')
    assert "no member is synced" in run("sync").stderr
    assert web.requests == []


NAMELESS = {
    "a paper": ({}, "Example, A., et al. (2024)"),
    "a thesis": ({"type": "dissertation-thesis"}, "Example, A. (2024)"),
    "a volume": ({"type": "edited-book"}, "Example, A. (Ed.). (2024)"),
    "a student's thesis": ({"type": "supervised-student-publication"}, "Reeds of lake 1"),
    "with BibTeX": ({"citation": {"citation-value": "@misc{a, author = {Moss, Bo}}"}}, "Moss, B. (2024)"),
}


@pytest.mark.parametrize(("fields", "opening"), NAMELESS.values(), ids=list(NAMELESS))
def test_an_orcid_work_that_names_nobody_is_its_owners(run, web, listing, fields, opening):
    listing(SOURCES["orcid"])
    web.works = papers(1)
    web.script = [None, Reply({"bulk": [{"work": web._orcid_work(web.works[0]) | fields}]})]
    assert run("sync").exit_code == 0
    assert run("export", "--format", "text").stdout.splitlines()[-1].startswith(opening)


def test_zoteros_collections_come_with_its_items(run, listing):
    listing(SOURCES["zotero"])
    run("sync")
    with Path("bibsite.toml").open("a") as settings:
        settings.write('[[groups]]\nname = "Topics"\nfrom = "collections"\n')
    done = run("export", "--format", "csl-json", "--group", "Fens")
    assert [work["title"] for work in json.loads(done.stdout)] == ["Reeds of lake 1"]


def test_zoteros_notes_and_addresses_are_saved_only_if_a_tag_publishes_them(run, web, listing):
    listing(SOURCES["zotero"] + '\n[reading]\npublish_tags = ["public"]')
    public = {"parentItem": "K1", "tags": [{"tag": "public"}]}
    web.children = [
        {**public, "key": "A", "itemType": "note", "note": "<p>A classic.</p>"},
        {**public, "key": "B", "itemType": "note", "note": "Ask the dean", "tags": [{"tag": "todo"}]},
        {**public, "key": "C", "itemType": "note", "note": "Of the dean's paper", "parentItem": "ELSEWHERE"},
        {**public, "key": "D", "itemType": "attachment", "linkMode": "linked_file", "path": "/home/dean/a.pdf"},
        {**public, "key": "E", "itemType": "attachment", "linkMode": "linked_url", "url": "https://example.org/map"},
    ]
    assert run("sync").exit_code == 0
    assert not any(b"dean" in data for data in stored().values())
    assert run("build").exit_code == 0
    page = next(Path("site/publications").glob("*lake-1.html")).read_text(encoding="utf-8")
    assert "A classic." in page and 'href="https://example.org/map"' in page


def test_a_source_with_no_works_yet_is_only_a_warning(run, web, listing):
    listing(SOURCES["orcid"])
    web.works = []
    done = run("sync")
    assert done.exit_code == 0
    assert "warning: " in done.stderr and "holds no records" in done.stderr


def test_thin_works_are_completed_once_and_go_with_their_source(run, web, listing):
    listing(SOURCES["orcid"] + "\ncomplete = true")
    full = "@article{a, doi={10.5555/reed.3}, title={Reeds of lake 3}, author={Example, A.}, journal={J}, volume=1,"
    write("records", {"own.bib": full + " year=2024}"})
    run("sync")
    assert [len(work["author"]) for work in sorted(works(run), key=lambda work: work["title"])] == [2, 2, 1]
    del web.works[0], web.requests[:]
    run("sync")
    assert all(request.path.startswith("/orcid/") for request in web.requests)
    assert len(works(run)) == 2


def test_completion_needs_no_source_and_a_lost_doi_is_a_warning(run, web, listing):
    listing()
    write("records", {"own.bib": "@misc{a, doi={10.5555/reed.1}}\n@misc{b, title={Gone}, doi={10.5555/gone}}"})
    done = run("sync", "--complete")
    assert done.exit_code == 0
    assert done.stderr.startswith("records/own.bib:2: warning: 10.5555/gone was not completed")
    assert {work["title"] for work in works(run)} == {"Reeds of lake 1", "Gone"}


def test_completion_gives_up_on_a_resolver_that_is_down(run, web, listing):
    listing()
    write("records", {"own.bib": "".join(f"@misc{{a{n}, title={{T{n}}}, doi={{10.5555/r{n}}}}}\n" for n in range(9))})
    web.script = [Reply(status=503)] * 99
    assert "keeps failing" in run("sync", "--complete").stderr
    assert len({request.path for request in web.requests}) == 3


def test_keys_reach_their_services_and_no_file_or_message(run, web, listing, monkeypatch):
    for name in ("OPENALEX_API_KEY", "ZENODO_TOKEN", "ZOTERO_API_KEY", "BIBSITE_EXPORT"):
        monkeypatch.setenv(name, f"sesame-{name}")
    listing(SOURCES["openalex"], SOURCES["zenodo"], SOURCES["zotero"], 'url = "WEB/export?key=${BIBSITE_EXPORT}"')
    web.works = papers(130)
    web.files["/export"] = Reply("@misc{a, title = {Reeds}, url = {https://example.org/a?key=sesame-BIBSITE_EXPORT}}")
    output = run("sync").output
    assert output.count("130 added") == 3
    sent = {
        (r.path.split("/")[1], r.query.get("api_key") or r.query.get("key") or r.headers["Authorization"])
        for r in web.requests
    }
    assert sent == {
        ("openalex", "Bearer sesame-OPENALEX_API_KEY"),
        ("zenodo", "Bearer sesame-ZENODO_TOKEN"),
        ("zotero", "Bearer sesame-ZOTERO_API_KEY"),
        ("export", "sesame-BIBSITE_EXPORT"),
    }
    web.script = [Reply("sesame-OPENALEX_API_KEY is wrong", 401)] * 4
    assert "sesame" not in output + run("sync").output + str(files_of(Path()))


def test_an_address_gets_no_variable_but_bibsites_own(run, web, listing, monkeypatch):
    monkeypatch.setenv("OTHER_SECRET", "sesame")
    listing('url = "WEB/export?key=${OTHER_SECRET}"', 'url = "WEB/other?key=${BIBSITE_UNSET}"')
    assert "needs BIBSITE_UNSET" in run("sync").stderr
    assert [request.query for request in web.requests] == [{"key": "${OTHER_SECRET}"}]


BAD_SETTINGS = {
    "none": ((), "no source is listed"),
    "two kinds in one": (('dblp = "1/2"\nzenodo = "a"',), "exactly one of"),
    "a wrong check digit": (('orcid = "0000-0002-1825-0098"',), "`orcid` is mistyped"),
    "a name for a dblp id": (('dblp = "Ada Example"',), "`dblp` is mistyped"),
    "a set with no repository": (('dblp = "1/2"\nset = "a"',), "goes only with `oai`"),
    "no web address": (('url = "file:///records.bib"',), "`url` is mistyped"),
    "a name that leaves the folder": (('dblp = "1/2"\nname = "../a"',), "`name` may hold"),
    "a name that would not be read": (('dblp = "1/2"\nname = "readme"',), "reserved"),
    "one name twice": (('dblp = "1/2"\nname = "a"', 'dblp = "1/3"\nname = "a"'), "two sources"),
}


@pytest.mark.parametrize(("sources", "message"), BAD_SETTINGS.values(), ids=list(BAD_SETTINGS))
def test_bad_settings_are_refused_before_any_request(run, web, listing, sources, message):
    listing(*sources)
    done = run("sync")
    assert (done.exit_code, web.requests) == (2, [])
    assert done.stderr.startswith("bibsite.toml:") and message in done.stderr

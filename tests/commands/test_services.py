"""What is particular to each service: its limits, its errors, and what it leaves out."""

import json
from pathlib import Path

import pytest

from bibsite.harvest import openalex
from offline import stored, works
from services import LOGIN_PAGE, ORCID, Paper, Reply, arxiv_feed, oai_error, papers, pubmed_search
from support import write

OAI = 'oai = "WEB/oai"'
ARXIV_ERROR = "<entry><id>https://arxiv.org/api/errors</id><title>Error</title><summary>bad field</summary></entry>"
DEACTIVATED = Reply({"response-code": 409, "user-message": "The ORCID record is deactivated.", "error-code": 9044}, 409)
PROFILE = {"ada.md": f"---\nname: Ada Example\norcid: {ORCID}\n---\n"}
REFUSALS = {
    "an unknown format": (OAI, Reply(oai_error("cannotDisseminateFormat")), "Sorry; choose a `format`"),
    "the same at Zenodo": (OAI, Reply(oai_error("badArgument"), 422), "badArgument: Sorry; check `format`"),
    "a dead iD": (f'orcid = "{ORCID}"', DEACTIVATED, "says: The ORCID record is deactivated; ask its owner"),
    "a bot check": ('dblp = "12/3456"', Reply(LOGIN_PAGE), "/pid/12/3456.bib in a browser"),
    "arXiv's query": ('arxiv = "x:y"', Reply(arxiv_feed(ARXIV_ERROR, 1), 400), '400 ("bad field")'),
    "arXiv's limit": ('arxiv = "all:a"', Reply(arxiv_feed("<entry/>", 10_001)), "at most 10,000; narrow it"),
    "OpenAlex's filter": ('openalex = "A7"', Reply({"error": "Invalid", "message": "No field"}, 400), '("No field")'),
    "OpenAlex's allowance": (
        'openalex = "A7"',
        Reply({"error": "Rate limit exceeded", "message": "No budget"}, 429, {"Retry-After": "40000"}),
        '("No budget"); try again after that; without a key',
    ),
    "plain text": ("zotero = 7", Reply("Forbidden\x1b[2J\n::error::", 403), '403 ("Forbidden [2J ::error::")'),
    "a web page is no reason": ('zenodo = "a"', Reply(LOGIN_PAGE, 403), "answered 403: it refuses"),
    "PubMed's error in a 200": (
        'pubmed = "a"',
        Reply("<eSearchResult><ERROR>Search Backend failed</ERROR></eSearchResult>"),
        "PubMed says: Search Backend failed",
    ),
    "PubMed's key": ('pubmed = "a"', Reply({"error": "API key invalid", "type": "invalid"}, 400), "API key invalid"),
    "PubMed's limit": ('pubmed = "a"', Reply(pubmed_search(10_000, [1])), "at most 9,999; split it"),
    "INSPIRE's query": ('inspire = "a ("', Reply({"status": 400, "message": "Bad syntax"}, 400), '("Bad syntax")'),
    "INSPIRE's limit": ('inspire = "t a"', Reply({"hits": {"hits": [], "total": 10_001}}), "at most 10,000; split it"),
    "HAL's error in a 200": ('hal = "a:b"', Reply({"error": {"msg": "Error. See help : /docs"}}), "HAL says: Error"),
}


@pytest.mark.parametrize(("source", "reply", "message"), REFUSALS.values(), ids=list(REFUSALS))
def test_a_refusal_gives_the_services_reason_and_is_not_repeated(run, web, listing, source, reply, message):
    listing(source)
    web.script = [reply]
    done = run("sync")
    assert (done.exit_code, len(web.requests), stored()) == (1, 1, {})
    assert message in done.stderr and done.stderr.count("\n") == 1


@pytest.mark.parametrize("source", ['pubmed = "a"', 'inspire = "t a"', 'hal = "a"', 'arxiv = "all:a"', OAI])
def test_an_empty_answer_is_a_warning_while_nothing_is_stored(run, web, listing, source):
    listing(source)
    web.works, web.script = [], [Reply(oai_error("noRecordsMatch"), 422)] * (source == OAI)
    done = run("sync")
    assert (done.exit_code, stored()) == (0, {})
    assert "warning: " in done.stderr and "holds no records" in done.stderr


@pytest.mark.parametrize(
    ("source", "reply"),
    [(f'orcid = "{ORCID}"', DEACTIVATED), *(('dblp = "12/3456"', Reply(LOGIN_PAGE, status)) for status in (200, 403))],
)
def test_a_lasting_refusal_is_a_warning_while_records_are_stored(run, web, listing, source, reply):
    listing(source)
    run("sync")
    before, web.script = stored(), [reply]
    done = run("sync")
    assert (done.exit_code, stored()) == (0, before)
    assert "warning: " in done.stderr and "stored records stay" in done.stderr


def test_a_members_dead_id_fails_no_run(run, web, listing):
    write("records/people", PROFILE)
    listing('orcid = "members"')
    web.script = [DEACTIVATED]
    done = run("sync")
    assert done.exit_code == 0 and "deactivated" in done.stderr


QUERIES = {
    'pubmed = "members"': f"orcid {ORCID}[auid]",
    'inspire = "members"': "authors.recid:77",
    'hal = "members"': f'authORCIDIdExt_s:"{ORCID}"',
    'openalex = "members"': f"authorships.author.orcid:{ORCID}",
    f'hal = "https://orcid.org/{ORCID}"': f'authORCIDIdExt_s:"{ORCID}"',
    'inspire = "A.B.Example.2"': "a A.B.Example.2",
    'inspire = "aff Reed Lab"': "aff Reed Lab",
    "hal = 39280": 'structId_i:"39280"',
    'hal = "REED-LAB"': 'collCode_s:"REED-LAB"',
    'hal = "ada-example"': 'authIdHal_s:"ada-example"',
    'hal = "title_t:reeds"': "title_t:reeds",
}


@pytest.mark.parametrize(("source", "query"), QUERIES.items())
def test_what_is_asked(run, web, listing, source, query):
    write("records/people", PROFILE)
    listing(source)
    assert "3 added" in run("sync").stdout
    assert any(query in request.query.values() for request in web.requests)


def test_somebody_whom_inspire_does_not_know_has_no_works(run, web, listing):
    listing(f'inspire = "{ORCID}"')
    web.script = [Reply({"status": 404, "message": "PIDDoesNotExistError"}, 404)]
    assert (run("sync").exit_code, len(web.requests), stored()) == (0, 1, {})


def test_inspire_gets_five_seconds_after_a_refusal(run, web, clock, listing):
    listing('inspire = "t reeds"')
    web.script = [Reply(status=429)]
    assert "3 added" in run("sync").stdout
    assert clock.waits[0] == 5


def test_a_record_that_inspire_cannot_write_costs_only_itself(run, web, listing):
    listing('inspire = "t reeds"')
    web.works = papers(2)
    web.script = [None, Reply('% Bibtex generation failed for record 7\n@article{a,\n    title = "{Reeds}"\n}\n')]
    done = run("sync")
    assert (done.exit_code, len(works(run))) == (0, 1)
    assert "failed for record 7" in done.stderr


def test_a_term_that_pubmed_drops_is_named_and_a_dropped_id_finds_nobody(run, web, listing):
    dropped = Reply(pubmed_search(2, [1, 2], "<ErrorList><PhraseNotFound>Exampel</PhraseNotFound></ErrorList>"))
    listing(f'pubmed = "{ORCID}"', 'pubmed = "Exampel AND reeds"')
    web.script = [dropped, dropped]
    done = run("sync")
    assert (done.exit_code, len(stored()), len(works(run))) == (0, 1, 2)
    assert "does not know Exampel" in done.stderr


@pytest.mark.parametrize("fault", [Reply(status=406), Reply("Rate exceeded.", 429), Reply(arxiv_feed("", 501))])
def test_arxivs_passing_faults_are_retried(run, web, listing, fault):
    listing('arxiv = "ti:reeds"')
    web.works, web.script = papers(501), [None, fault, fault]
    assert "501 added" in run("sync").stdout


def crowd(size):
    """A paper with this many authors, of whom the last but one is A77."""
    ids = [f"A{1000 + n}" for n in range(size - 2)] + ["A77", "A78"]
    names = [f"Bo Moss{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(size - 2)] + ["Ada Example", "Cy Last"]
    authorships = [
        {"author_position": "middle", "author": {"id": f"https://openalex.org/{id}", "display_name": name}}
        for id, name in zip(ids, names, strict=True)
    ]
    authorships[-1]["author_position"] = "last"
    return Paper(size, f"Reeds by {size}", openalex={"authorships": authorships})


def test_openalex_gives_every_author(run, web, listing):
    listing('openalex = "A77"')
    web.works = [crowd(99), crowd(100), crowd(150)]
    run("sync")
    assert sorted(len(work["author"]) for work in works(run)) == [99, 100, 150]
    assert "others" not in run("export", "--format", "bibtex").stdout
    assert [request.path.rpartition("/")[2] for request in web.requests] == ["works", "W100", "W150"]


def test_when_the_authors_have_no_room_the_sources_own_stay(run, web, listing, monkeypatch):
    monkeypatch.setattr(openalex, "_MOST_FURTHER_AUTHORS", 10)
    listing('openalex = "A77"')
    web.works = [crowd(150)]
    run("sync")
    assert [author["family"] for author in works(run)[0]["author"][100:]] == ["Example"]
    assert "and others" in run("export", "--format", "bibtex").stdout


def test_a_list_saved_from_openalex_is_known_to_be_cut(run):
    cut = {"id": "https://openalex.org/W1", "title": "Reeds", "authorships": crowd(150).openalex["authorships"][:100]}
    write("records", {"saved.json": json.dumps({"results": [cut]})})
    assert "and others" in run("export", "--format", "bibtex").stdout


@pytest.fixture
def library(web):
    web.works = papers(5)
    web.filed = {1: ["FENS"], 2: ["BOGS", "FENS"], 3: ["DEEP"], 4: ["GONE"], 5: ["BELOW"]}
    web.collections += [
        {"key": "BOGS", "name": "Bogs", "parentCollection": "FENS"},
        {"key": "DEEP", "name": "Deep", "parentCollection": "BOGS"},
        {"key": "GONE", "name": "Rejected", "parentCollection": "FENS", "deleted": True},
        {"key": "BELOW", "name": "Twice", "parentCollection": "GONE"},
    ]


def test_a_collection_brings_its_subcollections_but_none_from_the_bin(run, library, listing):
    listing('zotero = 77\ncollection = "FENS"')
    run("sync")
    assert sorted(work["title"][-1] for work in works(run)) == ["1", "2", "3"]
    listing('zotero = 77\ncollection = "BELOW"')
    assert "it is in the bin" in run("sync").stderr


@pytest.mark.parametrize("synced", [True, False])
def test_a_collection_in_the_bin_is_no_group(run, web, library, listing, synced):
    listing("zotero = 77", more='[[groups]]\nname = "Topics"\nfrom = "collections"\n')
    run("sync")
    if not synced:  # as an earlier sync or a script saved it
        file = Path("records/synced/zotero-77.json")
        binned = [{"key": data["key"], "library": {}, "data": data} for data in web.collections[-2:]]
        file.write_text(json.dumps(json.loads(file.read_text()) + binned))
    assert run("build", "--strict").exit_code == 0
    pages = "".join(page.read_text("utf-8") for page in Path("site").rglob("*.html"))
    assert "Deep" in pages and "Rejected" not in pages and "Twice" not in pages

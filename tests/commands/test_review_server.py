"""The review page's server answers only its own page."""

import http.client
import json
import re
from functools import partial
from threading import Thread

import pytest

from bibsite import answers, config
from bibsite.commands.serve import Preview
from bibsite.commands.serve.overlay import REVIEW_PATH
from bibsite.commands.serve.server import Server
from merge.folder import entry
from support import write

SAME = json.dumps([{"about": "works", "names": ["a", "b"], "verdict": "same"}])


@pytest.fixture
def ask(tmp_path):
    """Sends what the page would, but for the headers given. One that is None is left out."""
    write(tmp_path, {"records/a.bib": entry("a", journal="Ponds") + entry("b", journal="Ponds", year=2021)})
    preview = Preview(partial(config.load, tmp_path), tmp_path / "scratch", print)
    preview.refresh(lambda *step: None)

    def send(method, name, body=None, **changes):
        connection = http.client.HTTPConnection(*server.server_address, timeout=30)
        headers = own | {key.replace("_", "-"): value for key, value in changes.items()}
        connection.request(method, REVIEW_PATH + name, body, {k: v for k, v in headers.items() if v is not None})
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        return response

    with Server(0, preview) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        own = {"Origin": server.origin}
        own["X-Bibsite-Token"] = re.search('name="token" content="(.+?)"', send("GET", "").text)[1]
        yield send
        server.shutdown()


def test_its_own_page_reads_and_answers(ask, tmp_path):
    assert [doubt["kind"] for doubt in json.loads(ask("GET", "doubts").text)["doubts"]] == ["likely-duplicate"]
    (line,) = json.loads(ask("POST", "answers", SAME).text)["added"]
    assert line in (tmp_path / "records" / answers.FILE).read_text()
    assert ask("GET", "doubts").status == 202  # the list would be out of date


STRANGERS = {
    "no token": {"X_Bibsite_Token": None},
    "a wrong token": {"X_Bibsite_Token": "guess-é"},
    "another site": {"Origin": "https://example.org"},
    "another port": {"Origin": "http://127.0.0.1:1"},
    "a sandboxed page": {"Origin": "null"},
    "another name for this computer": {"Host": "example.org", "Origin": "http://example.org"},
}


@pytest.mark.parametrize("headers", STRANGERS.values(), ids=list(STRANGERS))
def test_nobody_else_reads_or_answers(ask, tmp_path, headers):
    assert ask("GET", "doubts", **headers).status == ask("POST", "answers", SAME, **headers).status == 403
    assert ask("POST", "entries", '{"added": ["- {works: [a, b], answer: same}"]}', **headers).status == 403
    assert not (tmp_path / "records" / answers.FILE).exists()


def test_an_answer_needs_an_origin_and_a_post(ask):
    assert (ask("POST", "answers", SAME, Origin=None).status, ask("GET", "answers", SAME).status) == (403, 404)


def test_the_token_goes_to_no_script_frame_or_other_host(ask):
    for headers in {"Sec_Fetch_Dest": "empty"}, {"Sec_Fetch_Dest": "iframe"}, {"Host": "example.org"}:
        assert ask("GET", "", **headers).status == 403
    assert "frame-ancestors 'none'" in ask("GET", "").headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("name", "body", "status"),
    [
        ("answers", "{", 400),
        ("answers", SAME.replace("works", "settings"), 400),
        ("answers", SAME.replace(', "b"', ""), 422),
        ("entries", json.dumps({"added": ["version: 9\n- {works: [a, b], answer: same}"]}), 422),
    ],
)
def test_a_malformed_answer_is_not_saved(ask, tmp_path, name, body, status):
    assert ask("POST", name, body).status == status
    assert not (tmp_path / "records" / answers.FILE).exists()

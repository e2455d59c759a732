import gzip
import socket
import time
from contextlib import closing
from email.utils import formatdate

import pytest

from bibsite import limits
from bibsite.config.sync import Services
from bibsite.harvest.client import ATTEMPTS, Client, Failure
from services import LOGIN_PAGE, Reply, Web, redirect


@pytest.fixture
def get(web):
    web.files["/file"] = Reply("records")
    with closing(Client(Services(timeout=5))) as client:
        yield lambda url=f"{web.url}/file", **options: client.get(url, **options).data()


def test_the_tests_can_reach_no_other_server(get):
    with Web() as other:
        with pytest.raises(pytest.fail.Exception, match="aimed at"):
            get(other.url)
        assert other.requests == []


def test_requests_to_one_host_keep_their_distance(get, clock):
    for _ in range(3):
        get(pause=3)
    assert clock.waits == [3, 3]


WAITS = {
    "Retry-After in seconds": (lambda: Reply(status=429, headers={"Retry-After": "40"}), 40),
    "Retry-After as a date": (lambda: Reply(status=503, headers={"Retry-After": formatdate(time.time() + 90)}), 90),
    "Zotero's Backoff on a good answer": (lambda: Reply("records", headers={"Backoff": "30"}), 30),
    "Zenodo's spent window": (
        lambda: Reply("r", headers={"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": f"{time.time() + 50:.0f}"}),
        50,
    ),
    "Crossref's rate": (lambda: Reply("r", headers={"X-Rate-Limit-Limit": "1", "X-Rate-Limit-Interval": "20s"}), 20),
    "a Retry-After that says nothing": (lambda: Reply(status=429, headers={"Retry-After": "soon"}), 1),
}


@pytest.mark.parametrize(("reply", "seconds"), WAITS.values(), ids=list(WAITS))
def test_a_service_is_left_alone_for_as_long_as_it_asks(get, web, clock, reply, seconds):
    web.script = [reply()]
    get(pause=0)
    assert get(pause=0) == b"records"
    assert clock.waits == [pytest.approx(seconds, abs=8 if seconds > 45 else 0)]


def test_a_wait_of_hours_is_neither_sat_out_nor_cut_short(get, web, clock):
    web.script = [Reply(status=429, headers={"Retry-After": "36000"})]
    for _ in range(2):
        with pytest.raises(Failure, match="36,000 seconds"):
            get()
    assert (len(web.requests), clock.waits) == (1, [])


def test_a_busy_service_is_tried_again_ever_more_slowly(get, web, clock):
    web.script = [Reply(status=502), Reply("rec", missing=4), Reply(status=500)]
    assert get(pause=0) == b"records"
    assert clock.waits == [1, 2, 4]


FAILURES = {
    "down": ([Reply(status=503)] * ATTEMPTS, "answered 503"),
    "forbidden, which is not tried again": ([Reply(status=403)], "refuses access"),
    "cut off": ([Reply("rec", missing=4)] * ATTEMPTS, "cut off"),
    "empty": ([Reply("\n")], "empty"),
    "no content": ([Reply(status=204)], "empty"),
    "a bot check": ([Reply(LOGIN_PAGE)], "web page"),
    "XHTML": ([Reply('\ufeff<?xml version="1.0"?>\n<!-- hi -->\n<html xmlns="x"></html>')], "web page"),
    "a loop": ([redirect("/file")] * 10, "without end"),
    "a redirect off the web": ([redirect("file:///records.bib")], "no valid web address"),
}


@pytest.mark.parametrize(("script", "message"), FAILURES.values(), ids=list(FAILURES))
def test_failures(get, web, script, message):
    web.script = list(script)
    with pytest.raises(Failure, match=message):
        get()
    assert len(web.requests) == len(script)


def test_silence_ends_in_a_time_out(web):
    web.script = [Reply(silent=True)] * ATTEMPTS
    with closing(Client(Services(timeout=0.05))) as client, pytest.raises(Failure, match="did not answer in time"):
        client.get(web.url)


def test_a_closed_port(get, web):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        web.ports.add(port := closed.getsockname()[1])
        with pytest.raises(Failure, match="cannot be reached"):
            get(f"http://127.0.0.1:{port}/")


def test_the_size_cap_counts_unpacked_bytes(get, web, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10_000)
    web.script = [Reply(gzip.compress(bytes(20_000)), headers={"Content-Encoding": "gzip"})]
    with pytest.raises(Failure, match="over the limit"):
        get()


def test_a_key_does_not_follow_a_redirect_to_another_server(get, web):
    with Web() as other:
        web.ports.add(other.server_port)
        web.script, other.script = [redirect(other.url)], [Reply("records")]
        get(headers={"Authorization": "Bearer open-sesame"})
        assert "Authorization" in web.requests[0].headers
        assert "Authorization" not in other.requests[0].headers


def test_the_contact_address_is_sent(web, monkeypatch):
    monkeypatch.setenv("BIBSITE_CONTACT", "ada@example.org")
    web.script = [Reply("records")]
    with closing(Client(Services())) as client:
        client.get(web.url)
    assert web.requests[0].headers["User-Agent"].endswith("(mailto:ada@example.org)")

"""Fixtures for commands that use the network. Only the imitated services can be reached, and no wait is real."""

import json
import os
import socket
import ssl
import time
from functools import partial
from pathlib import Path

import httpx
import pytest
from click.testing import CliRunner

from bibsite.cli import main
from bibsite.harvest import client
from services import Web
from support import files_of

_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # loading the certificates would take longer than most tests


class Clock:
    def __init__(self):
        self.waits = []

    def sleep(self, seconds):
        self.waits.append(seconds)

    def monotonic(self):
        return sum(self.waits)

    time = staticmethod(time.time)


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(client, "time", Clock())
    return client.time


@pytest.fixture
def web(monkeypatch, clock):
    """Anything aimed at a port that is not in `web.ports` fails the test, before even a name is looked up."""
    for name in list(os.environ):
        if name.upper().endswith(("_PROXY", "_API_KEY", "ZENODO_TOKEN")) or name.startswith("GITHUB_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("NO_PROXY", "*")
    monkeypatch.setattr(httpx, "Client", partial(httpx.Client, verify=_TLS))
    look_up, connect = socket.getaddrinfo, socket.socket.connect
    with Web() as server:
        server.ports = {server.server_port}

        def check(host, port, *_):
            if host != "127.0.0.1" or port not in server.ports:
                pytest.fail(f"a request was aimed at {host}:{port}")

        monkeypatch.setattr(socket, "getaddrinfo", lambda *address: check(*address) or look_up(*address))
        monkeypatch.setattr(socket.socket, "connect", lambda self, address: check(*address) or connect(self, address))
        yield server


@pytest.fixture
def run(web, tmp_path, monkeypatch):
    """Runs the command in this process, in `tmp_path`."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments, **options: CliRunner().invoke(main, arguments, catch_exceptions=False, **options)


@pytest.fixture
def listing(run, web):
    """Lists sources in the settings."""

    def listing(*sources, more=""):
        tables = "".join(f"[[sources]]\n{source}\n" for source in sources).replace("WEB", web.url)
        Path("bibsite.toml").write_text(web.settings + tables + more)

    return listing


def stored():
    return files_of(Path("records"))


def works(run):
    done = run("export", "--format", "csl-json", "--no-cache")
    assert (done.exit_code, done.stderr) == (0, "")
    return json.loads(done.stdout)

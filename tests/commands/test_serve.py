import re
import signal
import subprocess
import sys
import threading
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

from bibsite import config
from bibsite.commands.serve import Preview
from bibsite.commands.serve.server import Server
from support import bibsite, files_of, write

REEDS = "@article{a, author = {Ada Example}, title = {Reeds}, journal = {Letters}, year = 2024}\n"


class Served:
    def __init__(self, server, scratch):
        self.server = server
        self.preview = Preview(config.load, scratch, server.origin)
        server.shown = lambda: self.preview.shown

    def change(self, files):
        """Fails unless the change is noticed."""
        write(".", files)
        watcher = threading.Thread(target=self.preview.await_change, daemon=True)
        watcher.start()
        watcher.join(20)
        assert not watcher.is_alive()
        self.preview.rebuild(lambda *_: None)

    def get(self, path, method="GET", **headers):
        with closing(HTTPConnection(*self.server.server_address)) as connection:
            connection.request(method, path, headers=headers)
            response = connection.getresponse()
            response.text = response.read().decode()
        return response


@pytest.fixture
def served(tmp_path, monkeypatch):
    (tmp_path / "lab").mkdir()
    monkeypatch.chdir(tmp_path / "lab")
    monkeypatch.setattr("bibsite.commands.serve._PAUSE", 0.01)
    with Server(0) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield Served(server, tmp_path / "scratch")
        server.shutdown()


def test_it_behaves_like_pages(served):
    served.change({"records/a.bib": REEDS, "bibsite.toml": 'base_url = "https://example.org/repo/"'})
    assert served.server.server_address[0] == "127.0.0.1"
    for path in ("/", "/repo"):
        assert served.get(f"{path}?q=reeds").getheader("Location") == "/repo/?q=reeds"
    for path in ("/repo/", "/repo/index.html?q=a", "/repo/authors/ada-example"):
        page = served.get(path)
        assert (page.status, page.getheader("Content-Type")) == (200, "text/html; charset=utf-8")
        assert "Reeds" in page.text
    assert (served.get("/repo/", "HEAD").status, served.get("/repo/", "HEAD").text) == (200, "")

    own = (served.preview.shown.site / "404.html").read_text(encoding="utf-8").partition("</body>")[0]
    for path in (
        "/index.html",
        "/Repo/",
        "/repo/Index.html",
        "/repo/publications/",
        "/repo/a/b/c",
        "/repo/index.html/",
    ):
        page = served.get(path)
        assert page.status == 404 and page.text.startswith(own), path
    assert "example.org" not in own  # its styles come from the preview


def test_it_serves_nothing_but_the_site(served):
    served.change({"records/a.bib": REEDS, "bibsite.toml": ""})
    site = served.preview.shown.site
    write(site, {".hidden": "secret", "../beside.txt": "secret"})
    for path in (
        *("/bibsite.toml", "/records/a.bib", "/.hidden", "/../beside.txt", "/%2e%2e/beside.txt", "/..%5cbeside.txt"),
        *(f"/{site.parent.as_posix()}/beside.txt", "/%00", "/%ff", "/" + "a" * 5000),
    ):
        assert served.get(path).status == 404, path
    assert served.get("/", Host="example.org").status == 403
    assert served.get("/", Host="localhost:8000").status == 200


def test_records_settings_and_templates_are_watched_and_nothing_is_written(served):
    served.change({"records/a.bib": REEDS})
    versions = {served.get("/.bibsite/version").text}
    written = {
        "records/new/b.bib": ("@misc{b, title = {Sedges}, year = 2020}", "Sedges"),
        "bibsite.toml": ('title = "Marsh Lab"', "Marsh Lab"),
        "templates/search.html": ("No search here", "No search here"),
    }
    for file, (content, shown) in written.items():
        served.change({file: content})
        assert shown in served.get("/").text
        versions.add(served.get("/.bibsite/version").text)
    assert len(versions) == 4
    assert set(files_of(Path())) == {"records/a.bib", *written}
    assert not any(b"reload.js" in data for data in files_of(served.preview.shown.site).values())


FAULTS = {
    "a record": ("records/a.bib", REEDS[:-10] + "\n@misc{b, title = {Sedges}, year = 2020}", "records/a.bib:1: error"),
    "every record": ("records/a.bib", "", "no readable record"),
    "the settings": ("bibsite.toml", '"<b>" = 1', "unknown setting `&lt;b&gt;`"),
    "a template": ("templates/search.html", "a\n{% if %}", "search.html:2: error"),
}


@pytest.mark.parametrize(("file", "content", "message"), FAULTS.values(), ids=list(FAULTS))
def test_a_problem_is_shown_over_the_last_good_site(served, file, content, message):
    good = {"records/a.bib": REEDS, "bibsite.toml": "", "templates/search.html": ""}
    served.change(good)
    served.change({file: content})
    page = served.get("/").text
    assert message in page and "last good site" in page and "Reeds</a>" in page
    served.change(good)
    assert "bibsite-problems" not in served.get("/").text


def test_a_problem_that_was_there_from_the_start_does_not_freeze_the_preview(served):
    served.change({"records/bad.bib": "@misc{b, title = {Sedges"})
    waiting = served.get("/")
    assert waiting.status == 503 and "records/bad.bib:1: error" in waiting.text and "reload.js" in waiting.text
    for title in ("Reeds", "Rushes"):
        served.change({"records/a.bib": REEDS.replace("Reeds", title)})
        page = served.get("/").text
        assert title in page and "records/bad.bib:1: error" in page and "last good site" not in page


def test_a_busy_port_gets_a_clear_message(served):
    port = served.server.server_address[1]
    done = bibsite(".", "serve", "--port", port, timeout=60)
    assert done.returncode == 2
    assert done.stderr.startswith(f"bibsite: error: port {port} is in use; choose another")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal")
def test_the_command_serves_until_it_is_stopped_and_leaves_nothing(tmp_path, monkeypatch):
    write(tmp_path, {"papers.bib": REEDS})
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    arguments = ["serve", "papers.bib", "--port", "0", "--base-url", "https://example.org/lab"]
    with subprocess.Popen([sys.executable, "-m", "bibsite", *arguments], cwd=tmp_path, stdout=subprocess.PIPE) as child:
        try:
            port = re.match(rb"Serving http://127\.0\.0\.1:(\d+)/lab/ ", child.stdout.readline())[1]
            with closing(HTTPConnection("127.0.0.1", int(port))) as connection:
                connection.request("GET", "/lab/")
                assert b"Reeds" in connection.getresponse().read()
        finally:
            child.send_signal(signal.SIGTERM)
    assert child.returncode == 0
    assert list(files_of(tmp_path)) == ["papers.bib"]

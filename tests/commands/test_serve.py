import re
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import quote, urlsplit

import pytest

import lab
from bibsite import build_site, config, readers
from bibsite.commands.serve import Preview
from bibsite.commands.serve.server import Server
from support import bibsite, files_of, write

REEDS = "@article{a, author = {Ada Example}, title = {Reeds}, journal = {Letters}, year = 2024}\n"
RELOAD = re.compile(rb'<script src="/\.bibsite/reload\.js" data-version="\w+"></script>')


class Served:
    def __init__(self, server, said):
        self.server = server
        self.preview = server.preview
        self.said = said

    def change(self, files):
        """Fails unless the change is noticed."""
        write(".", files)
        watcher = threading.Thread(target=self.preview.await_change, daemon=True)
        watcher.start()
        watcher.join(20)
        assert not watcher.is_alive()
        self.preview.refresh(lambda *_: None)

    def get(self, path, method="GET", **headers):
        with closing(HTTPConnection(*self.server.server_address)) as connection:
            connection.request(method, path, headers=headers)
            response = connection.getresponse()
            response.data = response.read()
            response.text = response.data.decode(errors="replace")
        return response


@pytest.fixture
def served(tmp_path, monkeypatch):
    (tmp_path / "lab").mkdir()
    monkeypatch.chdir(tmp_path / "lab")
    said = []
    with Server(0, Preview(config.load, tmp_path / "scratch", said.append)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield Served(server, said)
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

    own = served.get("/repo/404.html").text.partition("</body>")[0]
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


def assert_serves_what_is_built(served, folder, base="/"):
    """Builds a copy of the project, and gives that site's files."""
    site, _ = lab.built(folder, files_of(Path()))
    built = {address: data for address, data in files_of(site).items() if not address.startswith(".bibsite")}
    for address, data in built.items():
        response = served.get(base + quote(address))
        content, scripts = RELOAD.subn(b"", response.data)
        assert (response.status, scripts) == (200, address.endswith(".html")), address
        assert content == data, address
    return built


@pytest.mark.parametrize("base_url", ["", lab.BASE_URL])
def test_every_file_is_served_as_it_is_built(served, tmp_path, base_url):
    settings = f'base_url = "{base_url}"' + lab.SETTINGS
    served.change(lab.FILES | {"bibsite.toml": settings, "records/routine.bib": lab.routine(110)})
    built = assert_serves_what_is_built(served, tmp_path / "copy", urlsplit(base_url).path or "/")
    assert {"papers/reeds/index.html", "downloads/bibliography.json", "search/index.js"} <= built.keys()
    assert any(address.endswith(".pdf") for address in built)
    for address in ("sitemap.xml", "feed.xml"):
        assert served.get((urlsplit(base_url).path or "/") + address).status == (200 if base_url else 404)


def test_nothing_of_an_earlier_version_stays(served, tmp_path):
    served.change(
        {"records/a.bib": REEDS + lab.routine(3), "records/gone.bib": "@misc{g, title = {Gone}, year = 2020}"}
    )
    before = assert_serves_what_is_built(served, tmp_path / "before")
    Path("records/gone.bib").unlink()
    served.change({"records/a.bib": REEDS.replace("Letters", "Notes") + lab.routine(4), "bibsite.toml": 'title = "B"'})
    after = assert_serves_what_is_built(served, tmp_path / "after")
    assert {served.get("/" + address).status for address in before.keys() - after.keys()} == {404}


def test_an_edit_parses_only_its_own_file(served, monkeypatch):
    served.change({"records/a.bib": REEDS, "records/b.bib": lab.routine(3)})
    parsed, parse = [], readers.parse
    monkeypatch.setattr(readers, "parse", lambda segment: parsed.append(segment.file) or parse(segment))
    served.change({"records/a.bib": REEDS.replace("Reeds", "Rushes")})
    assert parsed == ["a.bib"]


def test_a_page_that_waits_for_news_gets_the_next_version(served, monkeypatch):
    monkeypatch.setattr("bibsite.commands.serve.routes._LONGEST_WAIT", 60)
    served.change({"records/a.bib": REEDS})
    known = served.get("/.bibsite/version").text
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(served.get, f"/.bibsite/version?after={known}")
        served.change({"records/a.bib": REEDS.replace("Reeds", "Rushes")})
        assert waiting.result(20).text == served.preview.shown.version != known


def test_files_that_the_settings_come_to_name_are_watched(served):
    served.change({"records/a.bib": REEDS})
    served.change({"bibsite.toml": 'records = "papers"\nsite.extra_css = "own.css"', "papers/a.bib": REEDS})
    assert "own.css" in served.get("/").text
    for colour in ("teal", "olive"):
        served.change({"own.css": f"a {{ color: {colour} }}"})
        assert colour in served.get("/assets/custom.css").text
    served.change({"papers/a.bib": REEDS.replace("Reeds", "Rushes")})
    assert "Rushes" in served.get("/").text


def test_it_serves_nothing_but_the_site(served):
    served.change({"records/a.bib": REEDS, "bibsite.toml": ""})
    write(".", {".hidden": "secret", "../beside.txt": "secret"})
    for path in (
        *("/bibsite.toml", "/records/a.bib", "/.hidden", "/../beside.txt", "/%2e%2e/beside.txt", "/..%5cbeside.txt"),
        *(
            f"/{Path.cwd().parent.as_posix()}/beside.txt",
            "/assets/",
            "/assets/none.css",
            "/%00",
            "/%ff",
            "/" + "a" * 5000,
        ),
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


FAULTS = {
    "every record": ("records/a.bib", "", "no readable record"),
    "the settings": ("bibsite.toml", '"<b>" = 1', "unknown setting `&lt;b&gt;`"),
    "a template": ("templates/search.html", "a\n{% if %}", "search.html:2: error"),
    "another page's template": ("templates/author.html", "a\n{{ persen }}", "author.html:2: error"),
}


@pytest.mark.parametrize(("file", "content", "message"), FAULTS.values(), ids=list(FAULTS))
def test_a_problem_is_shown_over_the_last_good_site(served, file, content, message):
    good = {"records/a.bib": REEDS, "bibsite.toml": "", "templates/search.html": "", "templates/author.html": ""}
    served.change(good)
    served.change({file: content})
    page = served.get("/").text
    assert message in page and "last good site" in page and "Reeds</a>" in page
    served.change(good)
    assert "bibsite-problems" not in served.get("/").text


def test_an_unreadable_record_holds_back_no_edit(served):
    served.change({"records/a.bib": REEDS, "records/b.bib": "@misc{b, title = {Sedges}, year = 2020}"})
    for title in ("Rushes", "Mosses"):
        served.change({"records/b.bib": f"@misc{{b, title = {{Sedges\n@misc{{c, title = {{{title}}}, year = 2020}}"})
        page = served.get("/").text
        assert "Reeds</a>" in page and f"{title}</a>" in page
        assert "records/b.bib:1: error" in page and "last good site" not in page
    served.change({"records/b.bib": "@misc{b, title = {Sedges}, year = 2020}"})
    assert "bibsite-problems" not in served.get("/").text


def test_a_template_that_fails_on_one_page_says_so_there(served):
    template = '{% if person.slug == "ada-example" %}\n{{ persen }}{% endif %}'
    served.change({"records/a.bib": REEDS + lab.routine(3), "templates/author.html": template})
    page = served.get("/authors/ada-example.html")
    assert page.status == 500 and "templates/author.html:2: error" in page.text and "reload.js" in page.text
    assert [line.partition(": ")[0] for line in served.said] == ["templates/author.html:2"]
    assert served.get("/authors/ida-voss.html").status == 200


def test_a_bad_alias_is_shown(served):
    served.change({"records/a.md": "---\ntitle: Reeds\nyear: 2020\naliases: [/index.html]\n---\n"})
    assert "is already part of the site" in served.get("/").text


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


@pytest.mark.parametrize(("target", "dead"), [("/authors/nobody.html", 1), ("/authors/ada-example.html", 0)])
def test_a_dead_link_is_counted_as_in_a_build_and_can_be_reviewed(served, target, dead):
    served.change({"records/a.bib": REEDS})
    served.change({"records/pages/about.md": f"---\ntitle: About\n---\nSee [her]({target}).\n"})
    shown = served.preview.shown
    assert shown.doubts == build_site().doubts == dead
    assert [problem.kind for problem in shown.review().problems].count("broken-link") == dead

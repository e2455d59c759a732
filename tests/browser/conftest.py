"""Real Chromium and Firefox, on sites that the tests build and serve on loopback."""

import contextlib
import functools
import os
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

import crawl
import lab as laboratory
import support

# Playwright's profile turns off updates and telemetry. These stop the rest of Firefox's own traffic.
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "browser.region.network.url": "",
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("firefox"):
        metafunc.parametrize("browser", ["chromium", "firefox"], indirect=True)


@pytest.fixture(scope="session")
def firefox_downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="session")
def launch(firefox_downloads):
    """`launch(name)` gives the system's own browser, which is started once. Firefox is driven over WebDriver BiDi."""

    @functools.cache
    def launched(name):
        if name == "chromium":
            browser = playwright.chromium.launch(executable_path=support.tool("chromium"))
        else:
            browser = playwright.firefox.launch(
                channel="moz-firefox",
                executable_path=support.tool("firefox-esr", "firefox"),
                downloads_path=firefox_downloads,
                firefox_user_prefs=QUIET_FIREFOX,
                env={**os.environ, "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},  # or the server above is ignored
            )
        return stack.enter_context(contextlib.closing(browser))

    with sync_playwright() as playwright, contextlib.ExitStack() as stack:
        yield launched


@pytest.fixture
def browser(request, launch):
    return launch(getattr(request, "param", "chromium"))


@pytest.fixture
def complaints():
    """Console errors and requests to other hosts. A test that expects one takes it out of this list."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def open_page(browser, complaints):
    """Opens a watched page, in a new context with the given options."""

    def refuse(route):
        complaints.append(f"request to {route.request.url}")
        route.abort()

    def opened(**options):
        context = stack.enter_context(browser.new_context(**options))
        context.route(lambda url: url.startswith("http") and urlsplit(url).hostname != "127.0.0.1", refuse)
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(str(error)))
        return page

    with contextlib.ExitStack() as stack:
        yield opened


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture(scope="session")
def serve():
    """`serve(folder, "/repo/")` gives the URL at which the folder is served until the tests end."""
    with contextlib.ExitStack() as stack:
        yield lambda folder, base="/repo/": stack.enter_context(crawl.served(folder, base))


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    """The folder of the invented laboratory's site."""
    return laboratory.site_of(tmp_path_factory.mktemp("lab"), laboratory.FILES, base_url=laboratory.BASE_URL)


@pytest.fixture(scope="session")
def lab_url(lab, serve):
    return serve(lab)


@pytest.fixture(params=["file", "sub-path"])
def home(request, lab, lab_url):
    """The top of the laboratory's site, with a slash at the end: once on disk and once on a server."""
    return lab.as_uri() + "/" if request.param == "file" else lab_url


@pytest.fixture(scope="session")
def violations():
    """`violations(page)` gives what axe finds, one line for each element."""
    axe = Axe()
    options = {"resultTypes": ["violations"], "preload": False}  # preloading fetches stylesheets, which file:// forbids
    return lambda page: [
        f"{violation['id']}: {node['html'][:200]}"
        for violation in axe.run(page, options=options).response["violations"]
        for node in violation["nodes"]
    ]

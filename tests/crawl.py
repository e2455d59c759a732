"""Serve a built site on loopback under a sub-path, follow every link in it, and name the broken ones.

    python tests/crawl.py SITE /repo/

Exits 1 if a link is broken. Links to other hosts are not followed. It needs nothing but Python.
"""

import argparse
import contextlib
import http.client
import http.server
import mimetypes
import re
import sys
import threading
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote, urldefrag, urljoin, urlsplit

_LOADED = {("img", "src"), ("script", "src"), ("iframe", "src"), ("source", "src"), ("video", "src")}


class Crawl(NamedTuple):
    reached: dict[str, int]  # each file, from the top of the site, and the fewest clicks that lead to it
    broken: list[str]


@contextlib.contextmanager
def served(site, base="/"):
    """The site's URL while it is served as GitHub Pages would: under `base`, minding case, with its 404.html."""
    site = Path(site)
    files = {base + path.relative_to(site).as_posix(): path for path in site.rglob("*") if path.is_file()}

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            path = unquote(urlsplit(self.path).path)
            found = files.get(path + "index.html" if path.endswith("/") else path)
            shown = found or files.get(base + "404.html")
            body = shown.read_bytes() if shown else b""
            self.send_response(200 if found else 404)
            self.send_header("Content-Type", mimetypes.guess_type(shown or "")[0] or "application/octet-stream")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            if self.command == "GET":
                with contextlib.suppress(ConnectionError):  # a browser may leave at any time
                    self.wfile.write(body)

        do_HEAD = do_GET

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{base}"
        finally:
            server.shutdown()


class _Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.links = []  # each address, and whether the browser loads it without a click
        self.ids = set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.ids.add(attributes.get("id"))
        for name in ("href", "src", "action"):
            if attributes.get(name) is not None:
                loaded = (tag, name) in _LOADED or (tag == "link" and attributes.get("rel") in ("stylesheet", "icon"))
                self.links.append((attributes[name], loaded))
        if attributes.get("http-equiv") == "refresh":
            self.links.append((re.sub(r"(?i)^[^=]*=", "", attributes["content"]), False))


def crawl(site, base="/repo/", starts=("index.html",)):
    base = f"/{base.strip('/')}/".replace("//", "/")
    with served(site, base) as home:
        host = urlsplit(home).netloc
        queue = [(home + quote(start), "the start", 0) for start in starts]
        seen = {url for url, _, _ in queue}
        reached, broken, ids, fragments = {}, [], {}, set()
        for url, source, clicks in queue:
            address = unquote(url.removeprefix(home))
            status, kind, body = _get(host, urlsplit(url).path)
            if status != 200:
                broken.append(f"{source}: {urlsplit(url).path} is missing")
                continue
            reached[address] = clicks
            if kind != "text/html":
                continue
            page = _Page(body.decode(errors="replace"))
            ids[url] = page.ids
            for written, loaded in page.links:
                target, fragment = urldefrag(urljoin(url, written))
                target = target.partition("?")[0]
                if urlsplit(target).netloc != host:
                    if loaded and not written.startswith("data:"):
                        broken.append(f"{address}: {written} is loaded from another host")
                    continue
                if fragment:
                    fragments.add((address, target, unquote(fragment)))
                if target not in seen:
                    seen.add(target)
                    queue.append((target, address, clicks + 1))
    for address, target, fragment in sorted(fragments):
        if target in ids and fragment not in ids[target]:
            broken.append(f"{address}: {urlsplit(target).path} has no #{fragment}")
    return Crawl(reached, broken)


def _get(host, path):
    with contextlib.closing(http.client.HTTPConnection(host, timeout=30)) as connection:
        connection.request("GET", quote(path, safe="/%"))
        reply = connection.getresponse()
        return reply.status, reply.getheader("Content-Type"), reply.read()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("site", type=Path)
    parser.add_argument("base", nargs="?", default="/repo/")
    options = parser.parse_args()
    reached, broken = crawl(options.site, options.base)
    print(*broken, f"{len(reached)} files reached, {len(broken)} broken links", sep="\n")
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main())

"""A web server on loopback that behaves like GitHub Pages, and adds the problems and a reload script to each page."""

import errno
import html
import mimetypes
import os
import re
import socketserver
import sys
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from urllib.parse import quote, unquote

from bibsite.commands.serve import Shown
from bibsite.problems import Refusal

_HOST = "127.0.0.1"
_OWN_NAMES = re.compile(r"(?i)(127\.0\.0\.1|([\w-]+\.)*localhost)(:\d+)?")
_VERSION = "/.bibsite/version"
_RELOAD = "/.bibsite/reload.js"
_MOST_PROBLEMS = 100
# Python's own table, since the one in Windows's registry is often wrong about scripts.
_TYPES = mimetypes.MimeTypes().types_map[True] | {".webp": "image/webp", ".woff2": "font/woff2"}
_SCRIPT = f"""\
{{
  const version = document.currentScript.dataset.version;
  const look = async () => {{
    try {{
      const answer = await fetch("{_VERSION}");
      if (answer.ok && (await answer.text()) !== version) return location.reload();
    }} catch {{}} // the server is stopped, and may come back
    setTimeout(look, 500);
  }};
  setTimeout(look, 500);
}}
"""
_BANNER_STYLE = (
    "position:fixed;inset:auto 0 0;z-index:2147483647;max-height:40vh;overflow:auto;padding:.6rem 1rem;"
    "background:#3b0d0d;color:#fff;font:14px/1.5 system-ui,sans-serif"
)


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # there it would let two servers share a port
    request_queue_size = 64

    def __init__(self, port: int) -> None:
        self.shown: Callable[[], Shown] = Shown
        try:
            super().__init__((_HOST, port), _Handler)
        except OSError as fault:
            why = "is in use" if fault.errno == errno.EADDRINUSE else f"cannot be opened ({fault.strerror})"
            other = port + 1 if 1024 <= port < 65535 else 8000
            raise Refusal(f"bibsite: error: port {port} {why}; choose another, as in `--port {other}`") from fault
        self.origin = f"http://{_HOST}:{self.server_address[1]}"

    def handle_error(self, request: object, client_address: object) -> None:
        if not isinstance(sys.exception(), OSError):  # a browser may hang up at any time
            raise


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30

    def do_GET(self) -> None:
        shown = self.server.shown()
        written, _, query = self.path.partition("?")
        path = unquote(written)
        # Another site's script can reach loopback under a name of its own, and must not read unpublished pages.
        if not _OWN_NAMES.fullmatch(self.headers.get("Host", _HOST)):
            return self._send(403, ".txt", f"Open {self.server.origin} instead.".encode())
        if path == _VERSION:
            return self._send(200, ".txt", shown.version.encode())
        if path == _RELOAD:
            return self._send(200, ".js", _SCRIPT.encode())
        if not shown.site:
            return self._send(503, ".html", _with_extras(_plain_page("There is no site yet"), shown))
        if path != shown.base and path in ("/", shown.base.rstrip("/")):
            return self._send(302, ".txt", b"", location=quote(shown.base) + (query and f"?{query}"))
        name = path.removeprefix(shown.base) if path.startswith(shown.base) else "."
        names = [name + "index.html"] if path.endswith("/") else [name, name + ".html"]
        if file := next(filter(None, (_find(shown.site, name) for name in names)), None):
            return self._send_file(200, file, shown)
        if _find(shown.site, f"{name}/index.html"):
            return self._send(302, ".txt", b"", location=quote(path) + "/" + (query and f"?{query}"))
        if file := _find(shown.site, "404.html"):
            return self._send_file(404, file, shown)
        return self._send(404, ".html", _with_extras(_plain_page("There is no such page"), shown))

    do_HEAD = do_GET

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is for problems."""

    def _send_file(self, status: int, file: Path, shown: Shown) -> None:
        data = file.read_bytes()
        self._send(status, file.suffix, _with_extras(data, shown) if file.suffix == ".html" else data)

    def _send(self, status: int, suffix: str, body: bytes, location: str = "") -> None:
        kind = _TYPES.get(suffix.lower(), "application/octet-stream")
        self.send_response(status)
        self.send_header("Content-Type", kind + ("; charset=utf-8" if re.search("^text/|javascript", kind) else ""))
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        if location:
            self.send_header("Location", location)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)


def _find(site: Path, name: str) -> Path | None:
    """Each part must be listed just so in its folder. That heeds case on every system, and cannot leave the site."""
    path = site
    for part in name.split("/"):
        if part.startswith(".") or not path.is_dir() or part not in os.listdir(path):  # noqa: PTH208
            return None
        path /= part
    return path if path.is_file() else None


def _plain_page(title: str) -> bytes:
    return f'<!doctype html><html lang="en"><title>{title}</title><body><h1>{title}</h1></body></html>'.encode()


def _with_extras(page: bytes, shown: Shown) -> bytes:
    extras = f'{_banner(shown)}<script src="{_RELOAD}" data-version="{shown.version}"></script>'
    end = page.rfind(b"</body>") if b"</body>" in page else len(page)
    return page[:end] + extras.encode(errors="replace") + page[end:]


def _banner(shown: Shown) -> str:
    if not shown.problems:
        return ""
    number = len(shown.problems)
    title = f"{number:,} problem{'s' * (number > 1)}"
    if shown.stale and shown.site:
        title += "; this is the last good site"
    lines = [*shown.problems[:_MOST_PROBLEMS], *["The terminal lists the rest."] * (number > _MOST_PROBLEMS)]
    # Warnings alone stay folded, or they would cover every page of a large bibliography.
    unfolded = " open" if any(": error: " in line for line in lines) else ""
    return (
        f'<details id="bibsite-problems" lang="en" style="{_BANNER_STYLE}"{unfolded}>'
        f'<summary style="color:inherit;font-weight:600">{title}</summary>'
        + "".join(f'<p style="margin:.3rem 0;max-width:none;color:inherit">{html.escape(line)}</p>' for line in lines)
        + "</details>"
    )

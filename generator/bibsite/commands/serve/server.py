"""A web server on loopback. `routes` says what it answers."""

import errno
import mimetypes
import re
import socketserver
import sys
from http.server import BaseHTTPRequestHandler
from urllib.parse import unquote

from bibsite.commands.serve import Preview, routes
from bibsite.commands.serve.messages import Request, Response
from bibsite.problems import Refusal

_HOST = "127.0.0.1"
_LONGEST_BODY = 32 * 2**20  # bytes; room for 100,000 answers at once
_OWN_NAMES = re.compile(r"(?i)(127\.0\.0\.1|([\w-]+\.)*localhost)(:\d+)?")
# Python's own table, since the one in Windows's registry is often wrong about scripts.
_TYPES = mimetypes.MimeTypes().types_map[True] | {".webp": "image/webp", ".woff2": "font/woff2"}


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # there it would let two servers share a port
    request_queue_size = 64

    def __init__(self, port: int, preview: Preview) -> None:
        self.preview = preview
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
        self._answer("GET")

    do_HEAD = do_GET

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "0")
        if not re.fullmatch("[0-9]{1,9}", length) or int(length) > _LONGEST_BODY:
            return self._send(Response(413, ".txt", b"This request is too large."))
        return self._answer("POST", self.rfile.read(int(length)))

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is for problems."""

    def _answer(self, method: str, body: bytes = b"") -> None:
        # Another site's script can reach loopback under a name of its own, and must not read unpublished pages.
        if not _OWN_NAMES.fullmatch(self.headers.get("Host", _HOST)):
            return self._send(Response(403, ".txt", f"Open {self.server.origin} instead.".encode()))
        path, _, query = self.path.partition("?")
        headers = {name.lower(): value for name, value in self.headers.items()}
        return self._send(routes.answer(Request(method, unquote(path), query, headers, body), self.server.preview))

    def _send(self, response: Response) -> None:
        kind = _TYPES.get(response.suffix.lower(), "application/octet-stream")
        self.send_response(response.status)
        self.send_header("Content-Type", kind + ("; charset=utf-8" if re.search("^text/|javascript", kind) else ""))
        self.send_header("Content-Length", str(len(response.body)))
        self.send_header("Cache-Control", "no-store")
        if response.location:
            self.send_header("Location", response.location)
        for name, value in response.headers:
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(response.body)

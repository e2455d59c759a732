"""The review page. It writes to the records folder, so it answers nobody but itself."""

import hmac
import secrets
from collections.abc import Callable
from importlib.resources import files
from pathlib import PurePosixPath
from threading import Lock

import msgspec

from bibsite.answers import Answer
from bibsite.commands.review import answering
from bibsite.commands.serve import Preview
from bibsite.commands.serve.messages import Request, Response
from bibsite.commands.serve.overlay import REVIEW_PATH
from bibsite.commands.serve.review import cards
from bibsite.config import Config
from bibsite.problems import Refusal

_TOKEN = secrets.token_urlsafe()  # lasts as long as the server
_TOKEN_HEADER = "x-bibsite-token"
_ASSETS = ("review.js", "compare.js", "review.css")
# No other page may frame this one or keep a hold on its window, not even a page of the previewed site.
_ISOLATION = (
    ("Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'"),
    ("Cross-Origin-Opener-Policy", "same-origin"),
)
_LISTING = Lock()  # so that two tabs do not both work out the doubts


def answer(request: Request, preview: Preview) -> Response:
    """For any path under `REVIEW_PATH`. The server has already checked the host."""
    name = request.path.removeprefix(REVIEW_PATH)
    if request.method == "GET" and name in _ASSETS:
        return Response(200, PurePosixPath(name).suffix, _file(name))
    if request.method == "GET" and not name:
        # The page holds the token, so a script must not fetch it.
        if request.headers.get("sec-fetch-dest", "document") != "document":
            return _text(403, "Open the review page in a tab of its own.")
        return Response(200, ".html", _file("review.html").replace(b"{token}", _TOKEN.encode()), headers=_ISOLATION)
    action = _ACTIONS.get((request.method, name))
    if not action:
        return _text(404, "The review page has no such address.")
    if not _is_own(request):
        return _text(403, "Only the review page may ask this. If this is the review page, load it again.")
    try:
        return action(request, preview)
    except msgspec.DecodeError as fault:
        return _text(400, f"This request cannot be read: {fault}")
    except Refusal as refusal:
        return _text(422, str(refusal).partition(": error: ")[2])
    except OSError as fault:
        return _text(500, f"{fault.filename}: {fault.strerror}")


def _is_own(request: Request) -> bool:
    """A browser names the origin with every POST, and leaves it out of a page's own GET."""
    headers = request.headers
    origin = headers.get("origin")
    is_at_home = origin == f"http://{headers.get('host')}" or (origin is None and request.method == "GET")
    has_token = hmac.compare_digest(headers.get(_TOKEN_HEADER, "").encode(), _TOKEN.encode())
    return "host" in headers and is_at_home and has_token


def _doubts(request: Request, preview: Preview) -> Response:
    """202 says that the files have changed since they were last read, so the page asks again."""
    with _LISTING:
        shown = preview.shown
        if not preview.is_current(shown):
            return Response(202)
        if shown.stale or not (shown.site and shown.review):
            return _text(503, "\n".join(shown.problems))
        return _json({"version": shown.version, **cards.listing(shown.review(), shown.site.base)})


def _give(request: Request, preview: Preview) -> Response:
    return _json(answering.give(_settings(preview), msgspec.json.decode(request.body, type=list[Answer])))


def _edit(request: Request, preview: Preview) -> Response:
    return _json(answering.edit(_settings(preview), msgspec.json.decode(request.body, type=answering.Change)))


_ACTIONS: dict[tuple[str, str], Callable[[Request, Preview], Response]] = {
    ("GET", "doubts"): _doubts,
    ("POST", "answers"): _give,
    ("POST", "entries"): _edit,
}


def _settings(preview: Preview) -> Config:
    if not preview.shown.review:
        raise Refusal("bibsite: error: the records make no site; put that right first")
    return preview.shown.review().config


def _file(name: str) -> bytes:
    return files(__name__).joinpath(name).read_bytes()


def _json(value: object) -> Response:
    return Response(200, ".json", msgspec.json.encode(value))


def _text(status: int, message: str) -> Response:
    return Response(status, ".txt", message.encode(errors="replace"))

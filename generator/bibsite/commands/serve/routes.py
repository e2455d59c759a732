"""What each request is answered with. The site behaves as it would on GitHub Pages."""

from collections.abc import Callable
from pathlib import PurePosixPath
from urllib.parse import parse_qs, quote

from bibsite.commands.serve import Preview, Shown, overlay
from bibsite.commands.serve.messages import Request, Response
from bibsite.commands.serve.site import Site
from bibsite.problems import Refusal

_LONGEST_WAIT = 1  # seconds for which a page's question after a new version is held


def answer(request: Request, preview: Preview) -> Response:
    if request.path.startswith(overlay.REVIEW_PATH):
        from bibsite.commands.serve import review

        return review.answer(request, preview)
    if request.method != "GET":
        return Response(405, headers=(("Allow", "GET, HEAD"),))
    return _ROUTES.get(request.path, _from_site)(request, preview)


def _version(request: Request, preview: Preview) -> Response:
    (known, *_) = parse_qs(request.query).get("after", [None])
    preview.await_version(known, _LONGEST_WAIT)
    return Response(200, ".txt", preview.shown.version.encode())


def _script(request: Request, preview: Preview) -> Response:
    return Response(200, ".js", overlay.SCRIPT.encode())


# The preview's own paths. No address of a site starts with a dot.
_ROUTES: dict[str, Callable[[Request, Preview], Response]] = {
    overlay.VERSION_PATH: _version,
    overlay.SCRIPT_PATH: _script,
    overlay.REVIEW_PATH.rstrip("/"): lambda request, preview: _redirect(overlay.REVIEW_PATH, request),
}


def _from_site(request: Request, preview: Preview) -> Response:
    shown = preview.shown
    if not shown.site:
        return Response(503, ".html", overlay.notice("There is no site yet", shown))
    try:
        return _like_pages(request, shown.site, shown)
    except Refusal as refusal:  # a template may fail on this page alone
        for line in refusal.lines:
            preview.say(line)
        failed = shown._replace(problems=(*refusal.lines, *shown.problems), stale=False)
        return Response(500, ".html", overlay.notice("This page cannot be made", failed))


def _like_pages(request: Request, site: Site, shown: Shown) -> Response:
    path = request.path
    if path != site.base and path in ("/", site.base.rstrip("/")):
        return _redirect(site.base, request)
    if path.startswith(site.base):
        name = path.removeprefix(site.base)
        for address in [name + "index.html"] if path.endswith("/") else [name, name + ".html"]:
            if (content := site.file(address)) is not None:
                return _file(200, address, content, shown)
        if site.file(f"{name}/index.html") is not None:
            return _redirect(path + "/", request)
    return _file(404, "404.html", site.file("404.html") or b"", shown)


def _redirect(path: str, request: Request) -> Response:
    return Response(302, location=quote(path) + (request.query and f"?{request.query}"))


def _file(status: int, address: str, content: bytes, shown: Shown) -> Response:
    suffix = PurePosixPath(address).suffix
    return Response(status, suffix, overlay.added_to(content, shown) if suffix == ".html" else content)

"""Polite requests: one at a time, paced, repeated when the service asks for that, and bounded in time and size."""

import json
import os
import re
import time
from collections.abc import Callable, Collection, Mapping
from email.utils import mktime_tz, parsedate_tz
from typing import Any, NamedTuple
from urllib.parse import quote, quote_plus

import httpx
from lxml import etree

from bibsite import __version__, limits
from bibsite.config.sync import Services
from bibsite.harvest import reasons
from bibsite.problems import Refusal

ATTEMPTS = 4
_REDIRECTS = 10
_SLOWEST = 10  # a whole answer may take this many time-outs
_ERROR_BYTES = 100_000  # of an error's body are read
_PASSING = (408, 429, 500, 502, 503, 504)
_ADVICE = {
    400: "it does not understand the request; check the source's settings",
    401: "it wants a key, or rejects the one in the environment",
    403: "it refuses access; check that the records are public",
    404: "it has no such thing; check the spelling",
    406: "it does not offer the record in a format that bibsite reads",
    410: "the record has been withdrawn",
    422: "it does not understand the request; check the source's settings",
}
_WEB_PAGE = re.compile(
    rb"(?is)(?:\xef\xbb\xbf)?(?>\s|<\?.*?\?>|<!--.*?-->)*+<(?:!doctype\s+html|html|head|body|script|meta|div|h1)[\s>]"
)
_NOT_IN_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")


class Failure(Exception):
    """There is no whole, usable answer. The message says why, and holds no key."""

    def __init__(self, message: str, status: int = 0, body: bytes = b"") -> None:
        super().__init__(message)
        self.status = status
        self.body = body  # of the answer that was refused

    @property
    def is_web_page(self) -> bool:
        return _is_web_page(self.body)

    @property
    def passing(self) -> bool:
        """Whether the service is down or busy, so that the same request may work later."""
        return self.status in _PASSING


class Barred(Failure):
    """The service keeps these records from bibsite, and will do so next week too."""


class Answer(NamedTuple):
    url: httpx.URL  # after redirects
    headers: httpx.Headers
    body: bytes

    def data(self) -> bytes:
        """The body, unless it is empty or a web page, as login forms and bot checks are whatever their status."""
        if not self.body.strip():
            raise Failure(f"{self.url.host} sent an empty answer")
        if _is_web_page(self.body):
            advice = "save an export from a browser instead"
            raise Failure(f"{self.url.host} sent a web page in place of records; {advice}", body=self.body)
        return self.body

    def json(self) -> Any:
        try:
            return json.loads(self.data())
        except (ValueError, RecursionError) as fault:
            raise Failure(f"the answer from {self.url.host} is cut off or is not JSON") from fault

    def xml(self) -> etree._Element:
        try:
            return parse_xml(self.data())
        except etree.XMLSyntaxError as fault:
            raise Failure(f"the answer from {self.url.host} is cut off or is not XML") from fault


def _is_web_page(body: bytes) -> bool:
    return bool(_WEB_PAGE.match(body[:10_000]))


def parse_xml(data: bytes) -> etree._Element:
    """Repositories let control characters from PDFs into abstracts, which must not cost a whole page."""
    utf16 = data.startswith((b"\xff\xfe", b"\xfe\xff"))
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    return etree.fromstring(data if utf16 else _NOT_IN_XML.sub(b" ", data).lstrip(), parser)


class Client:
    def __init__(self, services: Services, progress: Callable[[str, int, int], None] = lambda *_: None) -> None:
        self.services = services
        self.progress = progress
        self._secrets: set[str] = set()
        self._ready: dict[bytes, float] = {}  # when each host may be asked again
        self.contact = re.sub(r"[^\w.+@-]", "", os.environ.get("BIBSITE_CONTACT", ""), flags=re.ASCII)
        agent = f"bibsite/{__version__}" + (f" (mailto:{self.contact})" if self.contact else "")
        try:
            self._http = httpx.Client(timeout=services.timeout, headers={"User-Agent": agent})
        except ImportError as fault:
            raise Refusal("bibsite: error: a SOCKS proxy needs one more package; `pip install socksio`") from fault
        except (ValueError, httpx.InvalidURL) as fault:  # its message could show the proxy's password
            raise Refusal("bibsite: error: HTTPS_PROXY, HTTP_PROXY or ALL_PROXY holds no valid address") from fault
        except OSError as fault:
            raise Refusal("bibsite: error: SSL_CERT_FILE or SSL_CERT_DIR names no readable certificates") from fault

    def close(self) -> None:
        self._http.close()

    def key(self, variable: str) -> str:
        """A key from the environment, which from now on is struck from every answer and message."""
        key = os.environ.get(variable, "").strip()
        if not re.fullmatch(r"[!-~]*", key):
            raise Failure(f"{variable} holds characters that no key has; copy the key again")
        if len(key) >= 8:  # anything shorter is no secret, and would match ordinary text
            self._secrets |= {key, quote(key, safe=""), quote_plus(key)}
        return key

    def bearer(self, variable: str) -> dict[str, str]:
        """The header that carries this key, if it is set."""
        key = self.key(variable)
        return {"Authorization": f"Bearer {key}"} if key else {}

    def get(
        self,
        url: str,
        params: Mapping[str, str | int] | None = None,
        *,
        headers: Mapping[str, str] | None = None,
        pause: float = 1,
        rest: float = 0,
        sporadic: Collection[int] = (),
    ) -> Answer:
        """The service wants `pause` seconds between requests, and `rest` after one that failed.

        `sporadic` holds the statuses, beside the usual ones, with which it refuses a request that works when repeated.
        """
        try:
            request = self._http.build_request("GET", url, params=params, headers=headers)
            for _ in range(_REDIRECTS):
                response, body = self._get_with_retries(request, pause, rest, sporadic)
                if not response.next_request:
                    return Answer(request.url, response.headers, self._without_keys(body))
                request = response.next_request  # httpx leaves out `Authorization` when the host changes
        except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError) as fault:
            raise Failure("the address, or one that it leads to, is no valid web address") from fault
        raise Failure(f"{request.url.host} redirects without end")

    def _get_with_retries(
        self, request: httpx.Request, pause: float, rest: float, sporadic: Collection[int]
    ) -> tuple[httpx.Response, bytes]:
        host, reason = request.url.host, ""
        for attempt in range(ATTEMPTS):
            self._await_turn(request.url, reason)
            wait = pause
            try:
                response, body = self._send(request)
                wait = max(pause, _asked_wait(response))
                if (status := response.status_code) in (200, 204) or response.next_request:
                    return response, body
                body = self._without_keys(body)
                reason = f' ("{stated}")' if (stated := reasons.stated(body)) else ""
                passing = status in _PASSING or status in sporadic
                advice = "try again later" if passing or status >= 500 else _ADVICE.get(status, "check the settings")
                failure = Failure(f"{host} answered {status}{reason}: {advice}", status, body)
                if not passing:
                    raise failure
                wait = max(wait, rest)
            except httpx.UnsupportedProtocol:
                raise
            except httpx.RequestError as fault:
                failure = Failure(self._without_keys(_describe(fault, host).encode()).decode(), 503)
            finally:
                self._ready[request.url.netloc] = time.monotonic() + wait
            if attempt < ATTEMPTS - 1:
                self._ready[request.url.netloc] = time.monotonic() + max(wait, 2**attempt)
        raise failure

    def _await_turn(self, url: httpx.URL, reason: str) -> None:
        wait = self._ready.get(url.netloc, 0) - time.monotonic()
        if wait > max(self.services.longest_wait, 2**ATTEMPTS):
            raise Failure(
                f"{url.host} asks to be left alone for {wait:,.0f} seconds{reason}; try again after that", 429
            )
        if wait > 5:
            self.progress(f"Waiting {wait:.0f} s for {url.host}", 0, 0)
        if wait > 0:
            time.sleep(wait)

    def _send(self, request: httpx.Request) -> tuple[httpx.Response, bytes]:
        deadline = time.monotonic() + self.services.timeout * _SLOWEST
        response = self._http.send(request, stream=True)
        try:
            body = bytearray()
            for chunk in () if response.next_request else response.iter_bytes():
                body += chunk
                if response.status_code != 200 and len(body) > _ERROR_BYTES:
                    break
                if len(body) > limits.FILE_BYTES:
                    raise Failure(f"the answer from {request.url.host} is over the limit of 256 MB; ask for less")
                if time.monotonic() > deadline:
                    raise Failure(f"{request.url.host} answers too slowly; try later, or raise `services.timeout`")
            return response, bytes(body)
        finally:
            response.close()

    def _without_keys(self, data: bytes) -> bytes:
        for secret in self._secrets:
            data = data.replace(secret.encode(), b"")
        return data


def _describe(fault: httpx.RequestError, host: str) -> str:
    if isinstance(fault, httpx.TimeoutException):
        return f"{host} did not answer in time; try later, or raise `services.timeout`"
    if isinstance(fault, httpx.ConnectError | httpx.ProxyError):
        return f"{host} cannot be reached ({fault}); check the address and your connection"
    return f"the answer from {host} was cut off; try again later"


def _asked_wait(response: httpx.Response) -> float:
    """The longest of the ways in which services say "not so fast", in seconds."""
    headers = response.headers
    waits = [_number(headers.get("Backoff", ""))]  # Zotero
    # Invenio's rate limiter can send `Retry-After` with a good answer too, where it only marks the window's end.
    if response.status_code != 200:
        written = headers.get("Retry-After", "")
        moment = parsedate_tz(written)
        waits.append(mktime_tz(moment) - time.time() if moment and moment[0] < 3000 else _number(written))
    if headers.get("X-RateLimit-Remaining") == "0":
        reset = _number(headers.get("X-RateLimit-Reset", ""))
        waits.append(reset - time.time() if reset > 1e9 else reset)  # a moment or a duration
    if limit := _number(headers.get("X-Rate-Limit-Limit", "")):  # Crossref
        waits.append(_number(headers.get("X-Rate-Limit-Interval", "").removesuffix("s")) / limit)
    return max(waits)


def _number(written: str) -> float:
    return float(written) if re.fullmatch(r"[0-9]{1,12}(\.[0-9]+)?", written.strip()) else 0

"""Makes requests: at each service's pace, with retries, and within limits."""

import json
import re
import threading
import time
from collections import Counter
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz
from functools import reduce
from operator import getitem
from typing import NamedTuple
from xml.etree.ElementTree import Element

import httpx

from brenner_lint import limits
from brenner_lint.errors import UsageError
from brenner_lint.sources.services import addresses
from brenner_lint.syntax.node import Node, locate_in
from brenner_lint.syntax.text import Text, Unreadable
from brenner_lint.syntax.xml import read_xml

_ATTEMPTS = 3
_FIRST_PAUSE_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 60
_SILENCE_SECONDS = 20
_TRANSFER_SECONDS = 120
_REDIRECTS = 5
_RATE = ("limit", "interval")
_FAILURES_IN_A_ROW = 5  # after which a service is left alone


class Unreachable(Exception):
    """No answer was had, which says nothing about the source. The text never holds a key."""


class _Passing(Unreachable):
    def __init__(self, message: str, pause: float | None = None) -> None:
        super().__init__(message)
        self.pause = pause


class Reply(NamedTuple):
    host: str
    status: int
    headers: Mapping[str, str]
    content: bytes

    def unexpected(self) -> Unreachable:
        what = "a reply that cannot be read" if self.status in (200, 404) else f"HTTP {self.status}"
        return Unreachable(f"{self.host} gave {what}")

    def json(self, status: int = 200) -> Node:
        if self.status != status:
            raise self.unexpected()
        try:
            return Node(json.loads(self.content), Text(self.host, ""), locate_in({}))
        except (ValueError, RecursionError):
            raise self.unexpected() from None

    def items(self, *keys: str) -> list[Node]:
        """A list of results. A reply without it has not said that there are none."""
        listed = reduce(getitem, keys, self.json())
        if not isinstance(listed.value, list):
            raise self.unexpected()
        return listed.items()

    def xml(self, *roots: str, status: int = 200) -> Element:
        try:
            root = read_xml(self.host, self.content)
        except Unreadable:
            raise self.unexpected() from None
        if self.status != status or root.tag not in roots:
            raise self.unexpected()
        return root


def _asked_pause(retry_after: str) -> float | None:
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", retry_after):
        return float(retry_after)
    date = parsedate_tz(retry_after)
    return max(mktime_tz(date) - time.time(), 0) if date else None


def _read(response: httpx.Response, host: str, limit: int) -> bytes:
    content, deadline = bytearray(), time.monotonic() + _TRANSFER_SECONDS
    for chunk in response.iter_bytes():
        content += chunk
        if len(content) > limit:
            raise Unreachable(f"{host} sent more than {limit // limits.MB} MB")
        if time.monotonic() > deadline:
            raise Unreachable(f"{host} took more than {_TRANSFER_SECONDS} seconds")
    return bytes(content)


class _Lane(NamedTuple):
    """The requests that share a pace."""

    host: str
    kind: str
    interval: float


class Client:
    """Threads may share it. Each host gets one request at a time, which every service allows."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        self.email = environment.get("BRENNER_LINT_EMAIL", "").strip()
        self.ncbi_key = environment.get("NCBI_API_KEY", "").strip()
        self.openalex_key = environment.get("OPENALEX_API_KEY", "").strip()
        self._mirror = environment.get("BRENNER_LINT_MIRROR", "").rstrip("/")
        if self._mirror and not self._mirror.startswith(("http://", "https://")):
            raise UsageError("BRENNER_LINT_MIRROR must start with http:// or https://")
        headers = {"User-Agent": "brenner-lint", "Accept-Encoding": "gzip"}
        self._services = httpx.Client(headers=headers, timeout=_SILENCE_SECONDS)
        # A page is reached by its checked address: through no proxy, and on no earlier connection.
        alone = httpx.HTTPTransport(limits=httpx.Limits(max_keepalive_connections=0))
        self._pages = httpx.Client(headers=headers, timeout=_SILENCE_SECONDS, transport=alone)
        self._intervals: dict[_Lane, float] = {}  # where a service has named its own
        self._last_asked: dict[_Lane, float] = {}
        self._turns: dict[str, threading.Lock] = {}
        self._failures: Counter[str] = Counter()

    def close(self) -> None:
        self._services.close()
        self._pages.close()

    def _send(self, url: httpx.URL, is_trusted: bool) -> httpx.Response:
        refusal = Unreachable(f"{url.host} is a private address, which is never fetched")
        if url.scheme not in ("http", "https"):
            raise Unreachable("only http and https addresses are fetched")
        if addresses.looks_private(url.host):
            raise refusal
        if self._mirror:
            url = httpx.URL(f"{self._mirror}/{url.netloc.decode()}{url.raw_path.decode()}")
        if self._mirror or is_trusted:
            return self._services.send(self._services.build_request("GET", url), stream=True)
        name = url.raw_host.decode()
        if (address := addresses.public_address(name)) is None:
            raise refusal
        request = self._pages.build_request(
            "GET",
            url.copy_with(host=address),
            headers={"Host": url.netloc.decode()},
            extensions={"sni_hostname": name},
        )
        request.headers.pop("cookie", None)  # they are filed by address, which sites may share
        return self._pages.send(request, stream=True)

    def _attempt(self, url: httpx.URL, lane: _Lane, limit: int, is_trusted: bool) -> Reply:
        host = url.host
        due = self._last_asked.get(lane, float("-inf")) + self._intervals.get(lane, lane.interval)
        time.sleep(max(due - time.monotonic(), 0))
        try:
            response = self._send(url, is_trusted)
            try:
                content = _read(response, host, limit)
            finally:
                response.close()
        except (httpx.HTTPError, OSError) as error:
            raise _Passing(f"{host} gave no whole reply ({type(error).__name__})") from None
        finally:
            self._last_asked[lane] = time.monotonic()
        reply = Reply(host, response.status_code, response.headers, content)
        allowed = "/".join(reply.headers.get(f"x-rate-limit-{key}", "") for key in _RATE)
        if is_trusted and (rate := re.fullmatch(r"([1-9][0-9]{0,5})/([0-9]{1,2})s", allowed)):
            self._intervals[lane] = int(rate[2]) / int(rate[1])
        is_throttled = reply.status == 429 or (reply.status == 406 and host.endswith("arxiv.org"))
        if is_throttled or reply.status >= 500:
            pause = _asked_pause(reply.headers.get("retry-after", ""))
            raise _Passing(str(reply.unexpected()), pause)
        return reply

    def _with_retries(self, url: httpx.URL, lane: _Lane, limit: int, is_trusted: bool) -> Reply:
        attempt = 0
        while self._failures[url.host] < _FAILURES_IN_A_ROW:
            try:
                reply = self._attempt(url, lane, limit, is_trusted)
            except _Passing as error:
                pause = _FIRST_PAUSE_SECONDS * 2**attempt if error.pause is None else error.pause
                if pause > _LONGEST_PAUSE_SECONDS:
                    self._failures[url.host] = _FAILURES_IN_A_ROW
                    raise Unreachable(f"{error}, and asks for a pause of {pause:.0f} s") from None
                if (attempt := attempt + 1) == _ATTEMPTS:
                    self._failures[url.host] += 1
                    raise
                time.sleep(pause)
            else:
                self._failures[url.host] = 0
                return reply
        raise Unreachable(f"{url.host} is not answering, so it was not asked again")

    def _redirected(self, url: httpx.URL, location: str) -> httpx.URL:
        """A mirror may give its own address for the new place, or the service's."""
        if self._mirror and location.startswith(f"{self._mirror}/"):
            return httpx.URL(f"https:/{location.removeprefix(self._mirror)}")
        is_mirrored = self._mirror and location.startswith(f"/{url.host}/")
        return url.join(f"/{location}" if is_mirrored else location)

    def get(
        self,
        address: str,
        query: Mapping[str, str] = {},
        *,
        interval: float = 0.1,
        pace: str = "",
        limit: int = limits.SOURCE_TEXT_BYTES,
        is_service: bool = True,
    ) -> Reply:
        """`interval` is the least time between two of one `pace`. An empty value is not sent."""
        try:
            url = first = httpx.URL(address)
            if given := {name: value for name, value in query.items() if value}:
                url = url.copy_merge_params(given)
            for _ in range(_REDIRECTS + 1):
                is_trusted = is_service and url.host == first.host
                with self._turns.setdefault(url.host, threading.Lock()):
                    lane = _Lane(url.host, pace, interval)
                    reply = self._with_retries(url, lane, limit, is_trusted)
                if reply.status not in (301, 302, 303, 307, 308) or "location" not in reply.headers:
                    return reply
                url = self._redirected(url, reply.headers["location"])
        except (httpx.InvalidURL, UnicodeError):
            raise Unreachable("the address is not valid") from None
        raise Unreachable(f"{first.host} redirected more than {_REDIRECTS} times")

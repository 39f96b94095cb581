"""Measure a judging page in Chromium."""

import http.client
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from urllib.parse import urljoin, urlsplit

from playwright.sync_api import Browser, Request, sync_playwright

from benchmarks.peers.tool import Tool
from tests.installation import wait_for

_ONLY_LOOPBACK = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
]
_A_LIGHT_PAGE = "/no-such-page/"  # every tool has one, and it is quick to leave
# Both clocks run inside the page, so that the test driver's own delays are not counted.
_CLOCKS = """
for (const kind of ["keydown", "pointerdown"]) {
  addEventListener(kind, (event) => { window.inputAt = event.timeStamp; }, true);
}
performance.setResourceTimingBufferSize(10000);
const watch = setInterval(() => {
  if (document.readyState !== "complete" || !(READY)) return;
  window.readyAt = performance.now();
  clearInterval(watch);
}, 5);
"""
_SAVED = """(pattern) => {
  const isSave = (entry) => entry.startTime >= window.inputAt && new RegExp(pattern).test(entry.name);
  const save = performance.getEntriesByType("resource").find(isSave);
  return save && save.responseEnd - window.inputAt;
}"""


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_ONLY_LOOPBACK)


@dataclass(frozen=True)
class Visit:
    transferred: int
    interactive_ms: float


@dataclass(frozen=True)
class _Save:
    method: str
    server: str
    path: str
    headers: dict[str, str]
    body: bytes

    @classmethod
    def like(cls, request: Request) -> "_Save":
        server = urlsplit(request.url).netloc
        headers = {name: value for name, value in request.all_headers().items() if name != "content-length"}
        return cls(
            request.method, server, request.url.partition(server)[2], headers, request.post_data_buffer or b""
        )


class Session:
    """One judge at one tool."""

    def __init__(self, browser: Browser, tool: Tool) -> None:
        self.tool = tool
        self.page = browser.new_context(viewport={"width": 1400, "height": 900}).new_page()
        self.page.set_default_timeout(180_000)
        self.page.add_init_script(_CLOCKS.replace("READY", tool.ready))
        self._address = tool.open_task(self.page)
        self._network = self.page.context.new_cdp_session(self.page)
        self._network.send("Network.enable")
        self._sizes: list[int] = []
        self._network.on(
            "Network.loadingFinished", lambda event: self._sizes.append(event["encodedDataLength"])
        )
        self._last_save: Request | None = None
        self.page.on("request", self._note_save)
        self._leave()

    def visit_and_leave(self, from_within: bool) -> Visit:
        """Open the judging page with an empty cache, from a blank page or from one of the tool's own."""
        if from_within:
            self.page.goto(urljoin(self._address, _A_LIGHT_PAGE))
            self.page.wait_for_timeout(1000)
        self._network.send("Network.clearBrowserCache")
        self._sizes.clear()
        interactive = self._open()
        self.page.wait_for_timeout(1000)  # for what a page fetches late
        visit = Visit(sum(self._sizes), interactive)
        self._leave()
        return visit

    def judge_all(self, phrases: int, timed: int) -> list[float]:
        """Return the milliseconds from key or click to the save's answer, for the first verdicts."""
        self._open()
        times = []
        for number in range(phrases):
            self.tool.give_verdict(self.page, number)
            if number < timed or number >= phrases - 2:
                times.append(self._await(_SAVED, self.tool.saves_at))
        assert self._last_save is not None
        self._save = _Save.like(self._last_save)
        self._leave()
        return times[:timed]

    def save_latency(self, number: int) -> float:
        """Send the page's own last save again, on a new connection."""
        save = self._save
        body = self.tool.next_save(save.body, number)
        started = time.perf_counter()
        with closing(http.client.HTTPConnection(save.server, timeout=60)) as connection:
            connection.request(save.method, save.path, body, save.headers)
            answer = connection.getresponse()
            text = answer.read()
        assert answer.status in (200, 201), text
        return 1000 * (time.perf_counter() - started)

    def _open(self) -> float:
        self.page.goto(self._address)
        return self._await("() => window.readyAt")

    def _leave(self) -> None:
        """Close the page, so that its scripts take no time from the next tool."""
        self.page.goto("about:blank")
        self.page.wait_for_timeout(1000)  # nor does clearing it away

    def _await(self, function: str, argument: str | None = None) -> float:
        return wait_for(lambda: self.page.evaluate(function, argument))

    def _note_save(self, request: Request) -> None:
        if request.method != "GET" and re.search(self.tool.saves_at, request.url):
            self._last_save = request

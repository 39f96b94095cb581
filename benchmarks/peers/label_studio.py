import secrets
from collections.abc import Iterator
from contextlib import contextmanager

import httpx
from playwright.sync_api import Page

from benchmarks.peers.tool import Peer, Task
from benchmarks.workload import PHRASES, VERDICTS

_CONTROLS = ".lsf-choice input"
_CHOICES = "".join(f'<Choice value="{verdict}"/>' for verdict in VERDICTS)
_LAYOUT = (
    '<View><Text name="document" value="$text"/><Repeater on="$phrases" indexFlag="{{i}}">'
    '<Text name="p_{{i}}" value="$phrases[{{i}}].t"/>'
    '<Choices name="v_{{i}}" toName="p_{{i}}" showInline="true">' + _CHOICES + "</Choices></Repeater></View>"
)
_CALLS_NOBODY = {
    "COLLECT_ANALYTICS": "false",
    "LATEST_VERSION_CHECK": "false",
    "SENTRY_DSN": "",
    "FRONTEND_SENTRY_DSN": "",
}


class LabelStudio(Peer):
    name = "Label Studio"
    ready = f"document.querySelectorAll('{_CONTROLS}').length >= {PHRASES * len(VERDICTS)}"
    saves_at = r"/drafts(/\d+)?/?(\?|$)"

    @contextmanager
    def serving(self, task: Task) -> Iterator[None]:
        token = secrets.token_hex(20)
        place = ["--internal-host", "127.0.0.1", "-p", str(self.port), "--data-dir", str(self.folder)]
        admin = ["--username", "admin@example.org", "--password", secrets.token_hex(8), "--user-token", token]
        with self._running(
            "start", "--no-browser", "--enable-legacy-api-token", *place, *admin, **_CALLS_NOBODY
        ):
            api = httpx.Client(
                base_url=self.url, headers={"Authorization": f"Token {token}"}, trust_env=False, timeout=120
            )
            api.post(
                "/api/projects", json={"title": "Keyphrases", "label_config": _LAYOUT}
            ).raise_for_status()
            data = {"text": task.text, "phrases": [{"t": phrase} for phrase in task.phrases]}
            api.post("/api/projects/1/import", json=[data]).raise_for_status()
            yield

    def open_task(self, page: Page) -> str:
        # This route makes the server contact GitHub. Routing would switch the browser's cache off.
        blocker = page.context.new_cdp_session(page)
        blocker.send("Network.enable")
        blocker.send("Network.setBlockedURLs", {"urls": ["*heidi-tips*"]})
        page.goto(f"{self.url}/user/signup")
        page.fill("#email", "judge-1@example.org")
        page.fill("#password", "a password for this run")
        page.select_option("#how_find_us", index=1)
        with page.expect_navigation():
            page.press("#password", "Enter")
        return f"{self.url}/projects/1/data?task=1"

    def give_verdict(self, page: Page, number: int) -> None:
        page.locator(_CONTROLS).nth(number * len(VERDICTS)).click()

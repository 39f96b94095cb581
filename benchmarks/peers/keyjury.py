import json
import uuid

from playwright.sync_api import Page

from benchmarks.peers.tool import Task, Tool
from benchmarks.workload import PHRASES, VERDICTS
from tests.installation import Installation
from tests.remote_judge import RemoteJudge


class Keyjury(Tool):
    name = "keyjury"
    ready = (
        "document.querySelector('#judging:not([hidden])') && "
        f"document.querySelectorAll('#phrase-list button').length >= {PHRASES}"
    )
    saves_at = "/judgment/$"

    def __init__(self, site: Installation, text: str) -> None:
        self._site, self._judge = site, RemoteJudge(site.url)
        document = self._judge.await_status(self._judge.upload(text.encode()))
        self._document_id = document["id"]
        self.task = Task(text, [phrase["text"] for phrase in document["phrases"]])

    def open_task(self, page: Page) -> str:
        session, address = self._site.shell(
            "from django.contrib.auth.models import User\n"
            "from django.test import Client\n"
            "from django.urls import reverse\n"
            "client = Client()\n"
            f"client.force_login(User.objects.get(auth_token='{self._judge.token}'))\n"
            f"print(client.session.session_key, reverse('review', args=['{self._document_id}']))"
        ).split()
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": self._site.url}])
        return self._site.url + address

    def give_verdict(self, page: Page, number: int) -> None:
        page.keyboard.press("1")

    def next_save(self, body: bytes, number: int) -> bytes:
        """The same operation again would be recognised and skipped; every timed save must be written."""
        save = json.loads(body)
        changes = {"operation": uuid.uuid4().hex, "version": save["version"] + 1 + number}
        return json.dumps({**save, **changes, "verdict": VERDICTS[(number + 1) % 4]}).encode()

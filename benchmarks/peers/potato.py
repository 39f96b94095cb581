import json
from contextlib import AbstractContextManager

from playwright.sync_api import Page

from benchmarks.peers.tool import Peer, Task
from benchmarks.workload import PHRASES, VERDICTS

_CONTROLS = "input.shadcn-multirate-radio"
_CONFIGURATION = {
    "annotation_task_name": "Keyphrases",
    "task_dir": ".",
    "output_annotation_dir": "annotations",
    "data_files": ["task.json"],
    "item_properties": {"id_key": "id", "text_key": "text"},
    "user_config": {"allow_all_users": True},
    "assignment_strategy": "fixed_order",
    "annotation_schemes": [
        {
            "annotation_type": "multirate",
            "name": "verdict",
            "description": "Judge each phrase",
            "options_from_data": "phrases",
            "labels": VERDICTS,
        }
    ],
}


class Potato(Peer):
    name = "Potato"
    ready = f"document.querySelectorAll('{_CONTROLS}').length >= {PHRASES * len(VERDICTS)}"
    saves_at = "/updateinstance$"

    def serving(self, task: Task) -> AbstractContextManager[None]:
        (self.folder / "task.json").write_text(
            json.dumps([{"id": "1", "text": task.text, "phrases": task.phrases}])
        )
        (self.folder / "config.yaml").write_text(json.dumps(_CONFIGURATION))  # JSON is YAML
        return self._running("start", "config.yaml", "--host", "127.0.0.1", "-p", str(self.port))

    def open_task(self, page: Page) -> str:
        page.goto(self.url)
        page.click("#register-tab")
        page.fill("#register-email", "judge-1")
        page.fill("#register-pass", "a password for this run")
        with page.expect_navigation():
            page.press("#register-pass", "Enter")
        return f"{self.url}/annotate"

    def give_verdict(self, page: Page, number: int) -> None:
        page.locator(_CONTROLS).nth(number * len(VERDICTS)).click()

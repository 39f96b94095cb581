import signal
import webbrowser
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from studyapp.accounts.password_links import admin_link
from studyapp.management.database import DatabaseCommand
from studyapp.operations import addresses, server
from studyapp.operations.supervisor import SupervisedWorker
from studyapp.operations.upgrade import prepare


class Command(DatabaseCommand):
    help = "Start the web application and a worker."

    migrates = False  # until it has the port, which an older version may still be serving on

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the interface (default: this machine only)")
        parser.add_argument("--port", type=int, default=8000, help="the port (default: 8000)")
        parser.add_argument("--open", action="store_true", help="open the site in a browser")
        parser.add_argument("--no-worker", action="store_true", help="leave jobs to `keyjury worker`")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with addresses.listen(host, port) as listener:
            prepare(self.progress)
            addresses.answer_to_own_names(host, listener)
            first_page = self._announce(addresses.base_url(listener))
            if options["open"]:
                webbrowser.open(first_page)
            server.serve(listener, None if options["no_worker"] else SupervisedWorker())

    def _announce(self, url: str) -> str:
        self.stdout.write(f"keyjury is serving {url}/ from {settings.DATA_DIR}")
        if link := admin_link(url):
            self.stdout.write(f"Become its admin with this link, which works once:\n{link}")
        self.stdout.flush()
        return link or url

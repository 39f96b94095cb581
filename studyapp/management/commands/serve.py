import contextlib
import os
import signal
import webbrowser
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from studyapp.management.database import DatabaseCommand
from studyapp.operations import server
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
        with contextlib.ExitStack() as stack:
            listener = stack.enter_context(server.listen(host, port))
            prepare(self.progress)
            server.answer_to_own_names(host, listener)
            application = server.load_application()
            first_page = self._announce(server.base_url(listener))  # before any process can answer
            server.fork_servers(application, listener, settings.WEB_PROCESSES - 1)
            if not options["no_worker"]:
                stack.callback(SupervisedWorker().stop)
            server.keep_to_one_core(os.getpid())  # after the worker has started, which may use all
            web = server.web_server(application, listener)
            if options["open"]:
                webbrowser.open(first_page)
            web.run()

    def _announce(self, url: str) -> str:
        from studyapp.accounts.password_links import admin_link

        self.stdout.write(f"keyjury is serving {url}/ from {settings.DATA_DIR}")
        if link := admin_link(url):
            self.stdout.write(f"Become its admin with this link, which works once:\n{link}")
        self.stdout.flush()
        return link or url

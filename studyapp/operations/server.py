"""The web server, and the worker that lives and dies with it."""

import errno
import logging
import os
import socket
import subprocess
import sys
import threading
from ipaddress import ip_address
from typing import Any

import psutil
import waitress
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from extractor.errors import KeyjuryError

logger = logging.getLogger(__name__)


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise KeyjuryError(f"There is no port {port}. Choose one from 1 to 65535 with --port.")
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address, family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise KeyjuryError(
                f"Port {port} is in use. Stop the program that has it, or choose another with --port."
            ) from None
        raise KeyjuryError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Check --host and --port."
        ) from None


def base_url(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return settings.PUBLIC_URL or f"http://{_bracketed('127.0.0.1' if _is_any(host) else host)}:{port}"


def answer_to_own_names(host: str, listener: socket.socket) -> None:
    """Accept requests addressed to the interface served; on all interfaces, to any of this machine's."""
    names = [host, listener.getsockname()[0]]
    if _is_any(names[1]):
        interfaces = [address for group in psutil.net_if_addrs().values() for address in group]
        names += [each.address for each in interfaces if each.family in (socket.AF_INET, socket.AF_INET6)]
        names += [socket.gethostname(), f"{socket.gethostname()}.local"]
    settings.ALLOWED_HOSTS += [_bracketed(name) for name in names]


def _is_any(address: str) -> bool:
    return ip_address(address).is_unspecified


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def web_server(listener: socket.socket) -> Any:
    application = get_wsgi_application()
    get_resolver().reverse_dict  # noqa: B018 - import the views now, not in the first request
    proxy = {
        "trusted_proxy": settings.TRUSTED_PROXY,
        "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
    }
    return waitress.create_server(
        application,
        sockets=[listener],
        threads=8,
        connection_limit=900,  # each browser holds several; with the default of 100, saves starve
        asyncore_use_poll=True,
        max_request_body_size=settings.MAX_REQUEST_BYTES,
        ident="keyjury",
        **(proxy if settings.TRUSTED_PROXY else {}),
    )


class SupervisedWorker:
    """Runs `keyjury worker`, and again whenever it dies. It stops when its input closes, as at our death."""

    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._process = self._spawn()
        threading.Thread(target=self._supervise, daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()
        try:
            self._process.communicate(timeout=5)
        except subprocess.TimeoutExpired:
            self._process.kill()

    def _supervise(self) -> None:
        while True:
            status = self._process.wait()
            if self._stopping.wait(1):
                return
            logger.error("The worker ended with status %d and is started again", status)
            self._process = self._spawn()

    def _spawn(self) -> subprocess.Popen[bytes]:
        command = [
            sys.executable,
            "-P",
            "-c",
            "from studyapp.cli import main; main()",
            "worker",
            "--supervised",
        ]
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
        return subprocess.Popen(command, stdin=subprocess.PIPE, env=environment)

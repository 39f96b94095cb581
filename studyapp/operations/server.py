"""The web server."""

import contextlib
import errno
import gc
import os
import socket
import sys
import threading
from importlib import import_module
from ipaddress import ip_address
from typing import Any

import psutil
import waitress
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
from django.db import connections
from django.urls import get_resolver
from waitress.channel import HTTPChannel
from waitress.task import ErrorTask

from extractor.errors import KeyjuryError
from extractor.readers import limits
from studyapp.models import Assignment

_MANY_REVIEWS = 10_000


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


def load_application() -> WSGIHandler:
    application = get_wsgi_application()
    get_resolver().reverse_dict  # noqa: B018 - import the views now, not in the first request
    if Assignment.objects.count() > _MANY_REVIEWS:  # their dashboards have no second to spare for pandas
        import_module("studyapp.results.dashboards")
    gc.freeze()  # so that no save waits for the collector to walk all that was imported
    return application


def fork_servers(application: WSGIHandler, listener: socket.socket, count: int) -> None:
    """Serve from more processes, since one uses one core. They end when this process does.

    Linux only. Call it before any thread is started.
    """
    if sys.platform != "linux":
        return
    connections.close_all()
    lifeline, held_open = os.pipe()
    for number in range(1, count + 1):
        if os.fork() == 0:
            try:
                os.close(held_open)
                threading.Thread(target=_end_with_parent, args=(lifeline,), daemon=True).start()
                keep_to_one_core(os.getppid() + number)
                web_server(application, listener).run()
            finally:
                os._exit(0)


def keep_to_one_core(number: int) -> None:
    """Pin this thread and those it starts. They take turns anyway, and handing over across cores is slow."""
    if sys.platform == "linux":
        cores = sorted(os.sched_getaffinity(0))
        with contextlib.suppress(OSError):
            os.sched_setaffinity(0, {cores[number % len(cores)]})


def _end_with_parent(lifeline: int) -> None:
    os.read(lifeline, 1)
    os._exit(0)


def web_server(application: WSGIHandler, listener: socket.socket) -> Any:
    proxy = {
        "trusted_proxy": settings.TRUSTED_PROXY,
        "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
    }
    server = waitress.create_server(
        application,
        sockets=[listener],
        threads=8,
        connection_limit=900,  # each browser holds several; with the default of 100, saves starve
        channel_timeout=60,
        asyncore_use_poll=True,
        recv_bytes=256 * 1024,  # every read of an upload polls all connections
        max_request_body_size=settings.MAX_REQUEST_BYTES,
        ident="keyjury",
        **(proxy if settings.TRUSTED_PROXY else {}),
    )
    server.channel_class = _Connection
    return server


class _ClearRefusal(ErrorTask):
    def execute(self) -> None:
        if self.request.error.code == 413:
            self.request.error.body = (
                f"This is larger than the limit of {settings.MAX_REQUEST_BYTES // 2**20} MB for one request. "
                f"Send one file at a time; a document may have up to {limits.MAX_MEGABYTES} MB."
            )
        super().execute()


class _Connection(HTTPChannel):
    error_task_class = _ClearRefusal

    def handle_write(self) -> None:
        """Wait for a thread that is sending. waitress would spin, on the core that the thread needs."""
        with self.outbuf_lock:
            super().handle_write()

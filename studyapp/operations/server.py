"""The web server: gunicorn on Linux, and elsewhere waitress, which needs no fork."""

import gc
import os
import signal
import socket
import struct
import sys
from importlib import import_module
from typing import Any
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from studyapp.core.sqlite import leave_whole_files
from studyapp.models import Assignment
from studyapp.operations.supervisor import SupervisedWorker
from studyapp.web.gateway import behind_proxy, whole_requests

THREADS = 8  # a process. A slow upload holds one, but with more, saves wait for the interpreter's lock.
_SILENCE_SECONDS = 60  # after which a client is given up
_CONNECTIONS = 900  # each browser holds several
_MANY_REVIEWS = 10_000


def serve(listener: socket.socket, worker: SupervisedWorker | None) -> None:
    """Answer requests until a signal ends the process."""
    run = run_gunicorn if sys.platform == "linux" else run_waitress
    run(load_application(), listener, worker)


def load_application() -> WSGIApplication:
    application = behind_proxy(whole_requests(get_wsgi_application()))
    get_resolver().reverse_dict  # noqa: B018 - import the views now, not in the first request
    if Assignment.objects.count() > _MANY_REVIEWS:  # their dashboards have no second to spare for pandas
        import_module("studyapp.results.dashboards")
    leave_whole_files()  # a server that was killed may have left deleted text in the log
    gc.freeze()  # so that the processes go on sharing all that was imported
    return application


def run_gunicorn(
    application: WSGIApplication, listener: socket.socket, worker: SupervisedWorker | None
) -> None:
    from gunicorn.app.base import BaseApplication

    # A connection takes a thread only once it has sent something, and keeps it only while it sends or reads.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_DEFER_ACCEPT, _SILENCE_SECONDS)
    for timeout in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
        listener.setsockopt(socket.SOL_SOCKET, timeout, struct.pack("ll", _SILENCE_SECONDS, 0))
    at_hangup = signal.getsignal(signal.SIGHUP)

    def when_ready(arbiter: object) -> None:
        signal.signal(signal.SIGHUP, at_hangup)  # gunicorn would reload, and outlive its terminal
        if worker:
            worker.hear_of_its_end_first()

    options: dict[str, Any] = {
        "bind": f"fd://{listener.detach()}",
        "workers": settings.WEB_PROCESSES,
        "threads": THREADS,
        "worker_connections": _CONNECTIONS,
        "keepalive": _SILENCE_SECONDS,
        "timeout": 0,
        "graceful_timeout": 5,
        "limit_request_line": 8190,
        "limit_request_field_size": 64 * 1024,  # every program on localhost adds to the same cookies
        "forwarded_allow_ips": "",  # `behind_proxy` decides
        "control_socket_disable": True,
        "errorlog": os.devnull,  # its own lines quote addresses; the settings give it a discreet handler
        "loglevel": "error",
        "when_ready": when_ready,
        "on_exit": lambda arbiter: _wind_up(worker),
    }

    class Server(BaseApplication):
        def load_config(self) -> None:
            for name, value in options.items():
                self.cfg.set(name, value)

        def load(self) -> WSGIApplication:
            return application

    Server().run()


def run_waitress(
    application: WSGIApplication, listener: socket.socket, worker: SupervisedWorker | None
) -> None:
    import waitress

    try:
        waitress.serve(
            application,
            sockets=[listener],
            threads=THREADS,
            connection_limit=_CONNECTIONS,
            channel_timeout=_SILENCE_SECONDS,
            asyncore_use_poll=True,
            clear_untrusted_proxy_headers=False,  # `behind_proxy` decides
            # waitress reads a body before the application can refuse it, and words its own refusal badly.
            max_request_body_size=4 * settings.MAX_REQUEST_BYTES,
        )
    finally:
        _wind_up(worker)


def _wind_up(worker: SupervisedWorker | None) -> None:
    if worker:
        worker.stop()
    leave_whole_files()

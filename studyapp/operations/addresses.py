"""Where the server listens, and the names that it answers to."""

import errno
import socket
from ipaddress import ip_address

import psutil
from django.conf import settings

from extractor.errors import KeyjuryError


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

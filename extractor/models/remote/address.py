"""Where a service is, and the key that may go there. Addresses are recorded in runs; keys never are."""

import os
import re
from urllib.parse import parse_qsl, urlsplit

from extractor.errors import ModelError

# The pattern keeps a model's parameters from reading, and sending off, any other secret of the environment.
_KEY_VARIABLE = re.compile(r"KEYJURY_[A-Z0-9_]+_API_KEY")
_SECRET_NAME = re.compile(r"key|token|secret|password|auth|^sig|^code$", re.IGNORECASE)
_HEADER_SAFE = re.compile(r"[!-~]*")
_AZURE_HOST = re.compile(r"\.(azure\.(com|us|cn)|azure-api\.net|api\.cognitive\.microsoft\.com)$")
_AZURE_FORM = re.compile(r"/openai/deployments/|[?&]api-version=")


def check_address(url: str, key_variable: str) -> None:
    """Refuse what cannot work or would record a secret. No message repeats what it refuses."""
    if not _KEY_VARIABLE.fullmatch(key_variable):
        raise ModelError(
            "key_variable must name an environment variable of the form KEYJURY_<NAME>_API_KEY. "
            "Put the key in that variable, not in the model's parameters."
        )
    if _origin(url) is None:
        raise ModelError(
            "The url is not a web address. Write it as http://HOST:PORT/PATH or https://HOST/PATH."
        )
    parts = urlsplit(url)
    if "@" in parts.netloc or any(_SECRET_NAME.search(name) for name, _ in parse_qsl(parts.query)):
        raise ModelError(
            f"The url holds a password or key, which runs and exports would record. Put it in {key_variable}."
        )


def key_for(url: str, key_variable: str) -> str:
    """The key, or "" if there is none. Setting KEYJURY_<NAME>_URL ties the key to that one server."""
    home = os.environ.get(key_variable.removesuffix("API_KEY") + "URL")
    if home and _origin(home) != _origin(url):
        return ""
    key = os.environ.get(key_variable, "").strip()
    if not _HEADER_SAFE.fullmatch(key):
        raise ModelError(f"{key_variable} holds spaces or other characters that no key has. Set it again.")
    return key


def is_azure(url: str) -> bool:
    origin = _origin(url)
    return origin is not None and bool(_AZURE_HOST.search(origin[1]) or _AZURE_FORM.search(url))


def _origin(url: str) -> tuple[str, str, int] | None:
    try:
        parts = urlsplit(url)
        port = parts.port or {"http": 80, "https": 443}.get(parts.scheme, 0)
    except ValueError:
        return None
    if parts.scheme not in ("http", "https") or not parts.hostname or not url.isprintable():
        return None
    return parts.scheme, parts.hostname, port

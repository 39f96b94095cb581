"""Read settings from the environment, and refuse bad ones with the variable's name."""

import contextlib
import os
import secrets
import tempfile
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

import platformdirs
from django.core.exceptions import ImproperlyConfigured


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < 1:
        raise ImproperlyConfigured(f"{name} is {value!r}. Set it to a whole number above zero.")
    return int(value)


def choice(name: str, default: str, *others: str) -> str:
    value = text(name, default).lower()
    if value not in (default, *others):
        raise ImproperlyConfigured(f"{name} is {value!r}. Set it to one of: {', '.join((default, *others))}.")
    return value


def switch(name: str, default: bool) -> bool:
    on, off = ("on", "1", "true", "yes"), ("off", "0", "false", "no")
    return choice(name, *(on + off if default else off + on)) in on


def url(name: str, *schemes: str) -> SplitResult | None:
    """Return the variable's parts. A refusal leaves the value out, since it may hold a password."""
    if not text(name):
        return None
    with contextlib.suppress(ValueError):
        parts = urlsplit(text(name))
        if parts.scheme in schemes and parts.port != 0:
            return parts
    beginnings = " or ".join(f"{scheme}://" for scheme in schemes)
    raise ImproperlyConfigured(f"{name} is not a valid address. Set it to one that begins with {beginnings}.")


def require_extra(variable: str, module: str, extra: str) -> None:
    if find_spec(module) is None:
        raise ImproperlyConfigured(
            f"{variable} needs the package {module}. Install keyjury with the extra [{extra}]."
        )


def data_folder() -> Path:
    folder = Path(text("KEYJURY_DATA_DIR", platformdirs.user_data_dir("keyjury"))).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from None
    return folder


def secret_key(folder: Path) -> str:
    """Return the configured secret, or else the data folder's own, made on first use."""
    if configured := text("KEYJURY_SECRET_KEY"):
        return configured
    path = folder / "secret_key"
    try:
        if not path.exists():
            _create_secret(path)
        return path.read_text().strip()
    except OSError as error:
        raise _unusable(folder, error) from None


def _create_secret(path: Path) -> None:
    """Link a finished file into place, so that processes starting together agree on one secret."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(secrets.token_urlsafe(50))
        draft.flush()
        os.fsync(draft.fileno())
        try:
            os.link(draft.name, path)
        except FileExistsError:
            pass
        except OSError:  # a file system without links
            path.write_text(secrets.token_urlsafe(50))


def _unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"The data folder {folder} cannot be used: {error.strerror}. Choose another with --data-dir."
    )

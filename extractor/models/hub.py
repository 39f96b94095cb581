"""Files from the Hugging Face hub, fetched once."""

from pathlib import Path

from extractor.errors import ModelError


def hub_file(name: str, revision: str | None, file: str, remedy: str) -> Path:
    """A branch stays at the commit that it had when this machine first fetched it."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(name, file, revision=revision)
        return Path(cached if isinstance(cached, str) else hf_hub_download(name, file, revision=revision))
    except Exception as error:  # the client passes on whatever its HTTP library raises
        raise ModelError(
            f"{name!r} is not a folder, and cannot be downloaded from the Hugging Face hub "
            f"({type(error).__name__}). Check the name and the connection, or {remedy}."
        ) from error

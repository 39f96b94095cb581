"""Which languages a model serves: all, unless it names its `languages`."""

from extractor import languages
from extractor.errors import ModelError


class LanguageNotServed(ModelError):
    """A model was given a language that it cannot rank."""


def require_language(model: object, language: str, name: str = "") -> None:
    """A model may add what would make it serve others, as `for_other_languages`."""
    served = getattr(model, "languages", None)
    if served is None or language in served:
        return
    remedy = getattr(model, "for_other_languages", "")
    raise LanguageNotServed(
        f"{name or type(model).__name__.lower()} serves {languages.listed(served)} only, not "
        f"{languages.name_of(language)}. Use {languages.get(language).default_model}, or by-language, which "
        f"gives each language its default model. {remedy}".strip()
    )

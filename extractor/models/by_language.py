"""Each language's default model, under one name."""

from dataclasses import dataclass, field
from pathlib import Path

from extractor import languages, registry
from extractor.protocol import Keyphrase
from extractor.serving import require_language
from extractor.tagged import TaggedDocument


def _defaults() -> str:
    return "+".join(f"{language.code}:{language.default_model}" for language in languages.working())


@dataclass(frozen=True)
class ByLanguage:
    models: str = field(default_factory=_defaults)  # a parameter, so that a study keeps those it began with

    def __post_init__(self) -> None:
        if not all(code and name and name != registry.BY_LANGUAGE for code, name in self._names.items()):
            raise ValueError(f"models are named by language, as in en:jury+fr:kea, not {self.models!r}")

    @property
    def _names(self) -> dict[str, str]:
        return dict(part.strip().partition(":")[::2] for part in self.models.split("+"))

    @property
    def learned_in(self) -> Path | None:
        return getattr(registry.load(self.spec_for(languages.ENGLISH)), "learned_in", None)

    def spec_for(self, language: str) -> str:
        return self._names.get(language) or languages.get(language).default_model

    def rank(self, document: TaggedDocument) -> list[Keyphrase]:
        spec = self.spec_for(document.document.language)
        model = registry.load(spec)
        require_language(model, document.document.language, spec)
        return model.rank(document)

"""The languages that a study takes: what its extractors, its taggers and its instructions need for them."""

import re
from collections.abc import Iterable, Sequence

from extractor import languages, registry
from extractor.errors import KeyjuryError
from extractor.languages import ENGLISH
from extractor.serving import LanguageNotServed
from extractor.tagging import ensure_tagger
from studyapp.core.refusals import Refused
from studyapp.models import ExtractorConfig, Source, Study
from studyapp.studies.extractors import full_spec

_MODELS = (Source.MODEL, Source.TRAINED)
_NAMED_IN_DEFAULT = re.compile(r"(?<=If you bring documents, choose ones in )[\w, ]+?(?= that you know well)")


def require_served(configs: Iterable[ExtractorConfig], codes: Sequence[str]) -> None:
    for config in configs:
        if why := objection(config, codes):
            named = "" if why.startswith(f"{config.name} ") else f"“{config.name}” cannot be used: "
            raise Refused(named + why)


def objection(config: ExtractorConfig, codes: Sequence[str]) -> str:
    """Why the extractor cannot rank one of these languages, if it cannot."""
    if config.source not in _MODELS or not codes:
        return ""
    try:
        if spec := full_spec(config):
            registry.require_languages(spec, codes, **registry.parameters_of(config.description))
    except LanguageNotServed as error:
        return str(error)
    except KeyjuryError:
        pass  # A model or a language that is no longer installed: its lists stand, and its jobs say so.
    return ""


def fetch_taggers(study: Study, had: Sequence[str] = ()) -> list[str]:
    """Get those of its new languages before a judge waits for one, and return what failed. It may download.

    A failure refuses nothing, since a worker's machine may have what this one lacks.
    """
    if not study.extractors.filter(source__in=_MODELS).exists():
        return []
    failures = []
    for code in study.languages:
        try:
            if code not in (ENGLISH, *had):  # every worker fetches the English one when it starts
                ensure_tagger(code)
        except (KeyjuryError, OSError) as error:
            failures.append(f"Documents in {languages.name_of(code)} cannot be ranked here yet. {error}")
    return failures


def instructions_for(study: Study) -> str:
    """Where they name languages as the default wording does, they name the study's."""
    names = {languages.name_of(code) for code in languages.codes()}

    def renamed(found: re.Match[str]) -> str:
        is_default = names.issuperset(re.split(", | or ", found[0]))
        return study.language_names if is_default else found[0]

    return _NAMED_IN_DEFAULT.sub(renamed, study.instructions)

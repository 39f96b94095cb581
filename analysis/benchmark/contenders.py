"""Make a model ready for one dataset. As in Gallina et al., tfidf and kea learn from that dataset alone."""

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

from analysis.benchmark import overlap
from analysis.benchmark.datasets import Record, Split
from analysis.benchmark.parallel import Meter, Pool, batches
from analysis.benchmark.survey import Survey, survey
from analysis.benchmark.tag_cache import Tagged, tag_record
from analysis.wording import listed
from extractor import languages, registry, tagging
from extractor.learned import has_learned_from, learned_by
from extractor.protocol import Example, Extractor, Progress
from extractor.serving import LanguageNotServed, require_language

DEFAULTS = {"profile": "paper"}
FITTED_MODELS = ("tfidf", "kea")
FITTED_ON = "Fitted on"  # how the note on a fitted model starts
NO_RECORD = "Its folder does not say all that it learned from. Train it again to have that checked."


@dataclass(frozen=True)
class Contender:
    name: str
    spec: str  # what to load
    origin: dict[str, str]  # all that its predictions depend on, besides the test set
    notes: Sequence[str] = ()
    training_removed: int | None = None
    model: Extractor | None = None  # the caller's own, which no spec can load
    learned: frozenset[str] = frozenset()  # the ids of the test documents that it learned from

    @property
    def key(self) -> str:
        return json.dumps([version("keyjury"), self.origin])


@dataclass(frozen=True)
class _Training:
    """What a model is fitted on."""

    split: Split
    examples: Iterable[Example]
    documents: int
    signature: str
    note: str
    removed: int | None = None
    leave_one_out: bool = False

    @property
    def defaults(self) -> dict[str, Any]:
        return {**DEFAULTS, "leave_one_out": self.leave_one_out}


@dataclass
class Fitting:
    test: Split
    survey: Survey
    train: Split | None
    test_documents: Callable[[], overlap.Index]  # to keep out of training; indexed only if a model is fitted
    pool: Pool
    progress: Progress
    _is_tagged: bool = field(default=False, init=False)

    def contender(self, spec: str, folder: Path, name: str) -> Contender:
        """A trained folder or a shipped model runs as it is; tfidf and kea are fitted into `folder`."""
        chosen = {code: registry.spec_in(code, spec) for code in self.survey.census.rules}
        if len(set(chosen.values())) > 1:
            return self._by_language(spec, chosen, name)
        [spec] = set(chosen.values())
        description = registry.describe(spec, **DEFAULTS)
        if description["name"] not in FITTED_MODELS or "trained" in description["versions"]:
            return self.checked(Contender(name, spec, self._origin(description)))
        training = self._training
        origin = self._origin(registry.describe(spec, **training.defaults)) | {"fitted": training.signature}
        contender = Contender(name, str(folder), origin, [training.note], training.removed)
        marker = folder / "fitted.key"
        if not marker.exists() or marker.read_text(encoding="utf-8") != contender.key:
            marker.unlink(missing_ok=True)
            self._fit(spec, training, folder)
            marker.write_text(contender.key, encoding="utf-8")
        return contender

    def checked(self, contender: Contender) -> Contender:
        """With the test documents that its model learned from."""
        model = contender.model or registry.load(contender.spec, **DEFAULTS)
        ids = (record.id for record in self.test.records() if _was_learned(record, model))
        notes = [] if learned_by(model).is_whole else [NO_RECORD]
        return replace(contender, notes=notes, learned=frozenset(ids))

    def _by_language(self, spec: str, chosen: dict[str, str], name: str) -> Contender:
        """Each language's model as it ships, since none of them is fitted to a part of a dataset."""
        origins = [
            self._origin(registry.describe(each, **DEFAULTS)) for each in dict.fromkeys(chosen.values())
        ]
        origin = {key: value for each in origins for key, value in each.items()}
        origin["model"] = "+".join(f"{code}={each}" for code, each in chosen.items())
        ranked_by = listed(f"{each} in {languages.name_of(code)}" for code, each in chosen.items())
        contender = self.checked(Contender(name, spec, origin))
        return replace(contender, notes=[*contender.notes, f"Ranked by {ranked_by}."])

    def _origin(self, description: dict[str, Any]) -> dict[str, str]:
        versions = {
            key: str(value)
            for key, value in description["versions"].items()
            if key not in ("keyjury", "normaliser")
        }
        versions["tagger"] = ",".join(map(tagging.tagger_version, self.survey.census.rules))
        if self.survey.pretagged == len(self.survey.ids):
            versions["tagger"] = "dataset"
        parameters = (
            f"{key}={_brief(value)}" for key, value in description["parameters"].items() if value is not None
        )
        return {"model": ",".join([description["name"], *parameters]), **versions}

    def _fit(self, spec: str, training: _Training, folder: Path) -> None:
        if not self._is_tagged and not self.survey.pretagged:
            meter = Meter(
                f"{self.test.collection}, tagging the {training.split.name} split",
                training.documents,
                self.progress,
            )
            for count in self.pool.map(_tag, batches(training.split.records())):
                meter.add(count)
            self._is_tagged = True
        self.progress(f"{self.test.collection}: fitting {spec}")
        registry.train(spec, Tagged(training.examples), folder, self.progress, **training.defaults)

    @cached_property
    def _training(self) -> _Training:
        if self.train is None:
            return self._leave_one_out("there is no training split")
        split = self._with_the_tests_gold(self.train)
        found = survey(split)
        found.require_texts()
        kept = overlap.Without(split, self.test_documents())
        ids = [example.id for example in kept]
        removed = kept.removed.total()
        if not ids:
            return replace(
                self._leave_one_out(f"all {removed:,} training documents occur in a test set"),
                removed=removed,
            )
        places = ", ".join(f"{count:,} in {test_set}" for test_set, count in kept.removed.most_common())
        overlaps = (
            f"removed {removed:,} found in a test set ({places})" if removed else "none is in a test set"
        )
        note = f"{FITTED_ON} {len(ids):,} training documents; {overlaps}."
        return _Training(
            split,
            kept,
            len(found.ids),
            f"train@{_digest([found.fingerprint, split.kind, ids])}",
            note,
            removed,
        )

    def _leave_one_out(self, reason: str) -> _Training:
        signature = f"leave-one-out@{_digest([self.survey.fingerprint, self.test.kind])}"
        note = f"{FITTED_ON} the test set, leaving each document out in turn: {reason}."
        return _Training(self.test, self.test, len(self.survey.ids), signature, note, leave_one_out=True)

    def _with_the_tests_gold(self, train: Split) -> Split:
        has_kind = any(self.test.kind in record.gold for record in train.records())
        return train.with_gold(self.test.kind if has_kind else None)


def require_served(model: str | Extractor, name: str, test: Split, found: Survey) -> None:
    """Refuse a model that cannot serve every language of a split, without loading its weights."""
    try:
        for code in found.census.rules:
            if isinstance(model, str):
                registry.require_languages(model, [code], **DEFAULTS)
            else:
                require_language(model, code, name)
    except LanguageNotServed as error:
        raise LanguageNotServed(f"{test.collection}: {error}") from error


def _was_learned(record: Record, model: Extractor) -> bool:
    return has_learned_from(model, record.document, lambda _: tag_record(record))


def _tag(records: list[Record]) -> int:
    for record in records:
        tag_record(record)
    return len(records)


def _brief(value: object) -> str:
    """A prompt would swamp a signature, and an address may hold a password; their hashes identify them."""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return text if len(text) <= 40 and "://" not in text else f"#{_digest(text)}"


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:12]

"""Merging the extractors' lists into one set of phrases, each judged once and credited to all."""

import json
import math
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from extractor import languages
from extractor.languages import ENGLISH
from extractor.phrases import locate, phrase_key
from extractor.readers.cleaning import clean_text
from studyapp.core import sql
from studyapp.documents.proposals import Proposal
from studyapp.jobs.attempt import Caller, InProcess
from studyapp.models import Document, Phrase, Ranking, Run, RunTail, Source
from studyapp.studies.list_size import list_size

MAX_PHRASE_LENGTH = 300
KEPT_SPANS = 6
_HERE = InProcess()


@dataclass(frozen=True)
class Pool:
    """A document's rows, not yet saved."""

    runs: list[Run]
    phrases: list[Phrase]
    rankings: list[Ranking]
    tails: list[RunTail]

    def save(self, known: Mapping[str, int] = {}) -> None:
        """In plain SQL: on SQLite every judge's save waits for this, and the ORM is several times slower.

        `known` has the ids of the phrases that the document has already, by key.
        """
        Run.objects.bulk_create(self.runs)
        RunTail.objects.bulk_create(self.tails)
        sql.insert(
            "studyapp_phrase (public_id, document_id, key, text, occurrences, spans)",
            [
                (p.public_id, p.document_id, p.key, p.text, p.occurrences, json.dumps(p.spans))
                for p in self.phrases
                if p.key not in known
            ],
        )
        ids = dict(
            Phrase.objects.filter(document__in={run.document_id for run in self.runs}).values_list(
                "key", "pk"
            )
        )
        ids |= known
        sql.insert(
            "studyapp_ranking (run_id, phrase_id, rank, score)",
            [(each.run.pk, ids[each.phrase.key], each.rank, each.score) for each in self.rankings],
        )


def pool(document: Document, proposals: list[Proposal], blind: bool, sandbox: Caller = _HERE) -> Pool:
    """Pool the lists. A `blind` pool holds core phrases only, written in a form that no extractor chose."""
    runs, rankings, tails = [], [], []
    phrases: dict[str, Phrase] = {}
    for proposal in proposals:
        distinct = _distinct(proposal, document.language)
        run = _run(document, proposal, len(distinct))
        runs.append(run)
        kept = list(distinct.items())[: run.list_size if blind else None]
        if beyond := list(distinct)[len(kept) :]:
            tails.append(RunTail(run=run, keys=beyond))
        for rank, (key, (text, score)) in enumerate(kept, 1):
            if key not in phrases:
                phrases[key] = Phrase(document=document, key=key, text=text)
            rankings.append(Ranking(run=run, phrase=phrases[key], rank=rank, score=score))
    _place_in_text(list(phrases.values()), document, blind, sandbox)
    return Pool(runs, list(phrases.values()), rankings, tails)


def finite(score: float | None) -> float | None:
    return float(score) if score is not None and math.isfinite(score) else None


def _distinct(proposal: Proposal, language: str) -> dict[str, tuple[str, float | None]]:
    """Each key's best-ranked wording and score."""
    distinct: dict[str, tuple[str, float | None]] = {}
    closed_up = languages.get(language).tokens.closed_up
    for proposed, score in proposal.phrases:
        text = closed_up(" ".join(clean_text(proposed).split()))[:MAX_PHRASE_LENGTH]
        if key := phrase_key(text, language):
            distinct.setdefault(key, (text, finite(score)))
    return distinct


def _run(document: Document, proposal: Proposal, candidates: int) -> Run:
    study = document.study
    size = list_size(study.list_policy, study.top_n, document.words or 0, candidates)
    return Run(
        document=document,
        config=proposal.config,
        description=proposal.description,
        candidates=candidates,
        list_size=candidates if proposal.config.source == Source.AUTHORS else size,
    )


def _place_in_text(phrases: list[Phrase], document: Document, blind: bool, sandbox: Caller) -> None:
    text = document.text
    apostrophe = max("'’", key=text.count)
    # In the worker's own process, a long search would slow the transactions of its other threads.
    found = sandbox.call(locate, text, [phrase.text for phrase in phrases], document.language)
    for phrase in phrases:
        spans = found.get(phrase.key, [])
        phrase.occurrences, phrase.spans = len(spans), [list(span) for span in spans[:KEPT_SPANS]]
        if blind:
            phrase.text = _neutral_form(
                phrase.text, [text[start:end] for start, end in spans], document, apostrophe
            )


def _neutral_form(proposed: str, forms: list[str], document: Document, apostrophe: str) -> str:
    """The author's most frequent spelling; plain case where there is none, or it would betray one that is.

    A form that an index would print goes first: "maschinelles Lernen" before "maschinellen Lernens".
    """
    language = languages.get(document.language)
    if not forms:
        # Among phrases such as "l’eau", the apostrophe of "l'air" would tell that it is absent.
        return language.plain_case(
            proposed if language.code == ENGLISH else re.sub("['’]", apostrophe, proposed)
        )
    counts = Counter(forms)
    plain = [form for form in counts if not language.shape.is_inflected(form)] or list(counts)
    usual = max(plain, key=lambda form: (counts[form], -sum(map(str.isupper, form))))
    return usual if document.study.show_context else language.plain_case(usual)

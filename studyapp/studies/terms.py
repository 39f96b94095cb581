"""Versions of what judges read and agree to."""

import re
from urllib.parse import urlsplit

from django.db import transaction

from studyapp.core.refusals import Stale
from studyapp.models import Origin, Study, Terms

WITHDRAWAL_NOTICE = (
    "You can download your data or withdraw at any time. Withdrawing deletes your uploads and verdicts from "
    "this server. They remain in backups made before then until those are discarded, in exports that were "
    "already downloaded, and, if you allowed training, in the learned numbers of models already trained."
)
TERMS_CHANGED = "The terms changed while you were reading. Please read them again."
EXCLUSION_NOTICE = (
    "If an admin has excluded you, the exclusion and its reason stay after you withdraw, with a one-way code "
    "made from your participant id or account. The code serves only to refuse you if you join again."
)
# Stored terms are searched for the hosts that their notices name, so a new wording must still match.
_NAMED_HOSTS = re.compile(r"sent to an outside service \(([^)]+)\) that (proposes|judges) phrases")


@transaction.atomic
def publish_terms(study: Study) -> Terms:
    """Make a new version if the wording has changed; judges are then asked to agree again."""
    told = "\n\n".join(filter(None, [study.consent_text.strip(), remote_notice(study), WITHDRAWAL_NOTICE]))
    wording = {"instructions": study.instructions, "consent_text": f"{told} {EXCLUSION_NOTICE}"}
    # Terms from before the notice on exclusion stand, and the pages show it beside them.
    same = study.terms.filter(
        instructions=study.instructions, consent_text__in=[told, wording["consent_text"]]
    )
    if unchanged := same.filter(version=study.terms_version).first():
        return unchanged
    study.terms_version += 1
    study.save(update_fields=["terms_version"])
    return study.terms.create(version=study.terms_version, **wording)


def current_terms(study: Study) -> Terms:
    return study.terms.filter(version=study.terms_version).first() or publish_terms(study)


def require_version(study: Study, version: int | None) -> None:
    """Nobody agrees to terms other than those that they read."""
    if version not in (None, study.terms_version):
        raise Stale(TERMS_CHANGED)


def remote_notice(study: Study) -> str:
    """Say that text leaves the server, and for which host, without naming the extractor or model."""
    return " ".join(filter(None, [_extractors_notice(study), _model_judges_notice(study)]))


def purposes(terms: Terms, host: str) -> set[str]:
    """For what these terms say that uploads go to the host: it "proposes" phrases, or "judges" them."""
    named = _NAMED_HOSTS.findall(terms.consent_text)
    return {purpose for hosts, purpose in named if host in hosts.split(", ")}


def _model_judges_notice(study: Study) -> str:
    if not study.model_judge_hosts:
        return ""
    if not (study.own_documents or study.documents.filter(origin=Origin.OWN).exists()):
        return ""
    return (
        "The text of the documents that you upload, or have uploaded, may leave this server: it may be sent "
        f"to an outside service ({study.model_judge_hosts}) that judges phrases with a language model. "
        "Withdrawing does not reach that service."
    )


def _extractors_notice(study: Study) -> str:
    remote = [config.description for config in study.extractors.all() if config.description.get("remote")]
    if not remote or not study.own_documents:
        return ""
    hosts = {urlsplit(str(entry.get("parameters", {}).get("url") or "")).hostname for entry in remote}
    named = ", ".join(sorted(host for host in hosts if host))
    return (
        "The text of the documents that you upload leaves this server: it is sent to an outside service"
        f"{f' ({named})' if named else ''} that proposes phrases. Upload nothing that must stay here. "
        "Withdrawing does not reach that service, or this server's cache of the phrases that it returned."
    )

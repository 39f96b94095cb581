"""Joining a study, consenting, roles and exclusions."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from extractor.readers.cleaning import clean_text
from studyapp.core import audit
from studyapp.core.refusals import NotAllowed, Refused, StudyClosed
from studyapp.models import Participant, Recruitment, Role, SignUp, Study
from studyapp.studies.terms import current_terms


def require_open(study: Study) -> None:
    if not study.is_open:
        raise StudyClosed("This study is closed. Ask its admin if you still want to take part.")


def require_open_sign_up(study: Study) -> None:
    require_open(study)
    if study.sign_up != SignUp.OPEN:
        raise NotAllowed("This study is by invitation. Open the link that you were sent.")


def require_consent(participant: Participant) -> None:
    if not participant.has_consented:
        raise NotAllowed("Agree to the study's present terms first.")


@transaction.atomic
def join(study: Study, user: User, allows_training: bool | None = None) -> Participant:
    """Record the user's consent, signing them up as a judge unless they have a place already."""
    require_open(study)
    if not study.participants.filter(user=user).exists() and not user.is_superuser:
        require_open_sign_up(study)
    participant, _ = study.participants.get_or_create(user=user)
    give_consent(participant, allows_training)
    return participant


def give_consent(participant: Participant, allows_training: bool | None = None) -> None:
    """Agree to the present terms. Without an answer on training, the earlier one stands."""
    participant.consent_version = current_terms(participant.study).version
    participant.consented_at = timezone.now()
    if allows_training is not None:
        participant.allows_training = allows_training
    participant.save(update_fields=["consent_version", "consented_at", "allows_training"])


@transaction.atomic
def give_role(admin: User, study: Study, user: User, role: Role) -> Participant:
    if user == admin and role != Role.ADMIN and not admin.is_superuser:
        raise Refused("You cannot give up your own admin role. Ask another admin to change it.")
    if role != Role.JUDGE and user.participations.filter(recruitment=Recruitment.CROWD).exists():
        raise Refused(
            "Anyone who knew a participant id may hold this account. Send an invitation link instead."
        )
    participant, _ = study.participants.update_or_create(
        user=user, defaults={"role": role}, create_defaults={"role": role, "recruitment": Recruitment.STAFF}
    )
    audit.record(admin, "role changed", participant, study=study.slug, role=role.value)
    return participant


@transaction.atomic
def exclude(admin: User, participant: Participant, reason: str) -> None:
    """Stop counting a judge's verdicts. They are kept, and exported as not counted."""
    reason = clean_text(reason).strip()
    if not reason:
        raise Refused("Give a reason for the exclusion: it is reported with the results.")
    participant.excluded_at, participant.exclusion_reason = timezone.now(), reason
    participant.save(update_fields=["excluded_at", "exclusion_reason"])
    audit.record(admin, "judge excluded", participant, study=participant.study.slug, reason=reason)


@transaction.atomic
def readmit(admin: User, participant: Participant) -> None:
    participant.excluded_at, participant.exclusion_reason = None, ""
    participant.save(update_fields=["excluded_at", "exclusion_reason"])
    audit.record(admin, "exclusion undone", participant, study=participant.study.slug)

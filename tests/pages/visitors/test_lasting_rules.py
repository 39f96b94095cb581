"""Consent, exclusions and password links are checked whenever they are used."""

import pytest
from django.test import Client
from rest_framework.authtoken.models import Token

from studyapp.accounts.password_links import password_path, recovery_path
from studyapp.accounts.tokens import renew_token
from studyapp.core.refusals import NotAllowed
from studyapp.lifecycle.editing import save_study
from studyapp.lifecycle.withdrawal import withdraw
from studyapp.models import Participant, Role
from studyapp.results.people import judges_of
from studyapp.reviews.allocation import next_review
from studyapp.studies import crowd, invitations
from studyapp.studies.exclusions import exclude
from studyapp.studies.roles import give_role
from studyapp.studies.terms import current_terms
from tests.forms import form_on
from tests.shared_documents import review_next, shared_study
from tests.studies import PASSWORD, client_of, make_participant, make_study

pytestmark = pytest.mark.django_db


@pytest.fixture
def study():
    return shared_study()


@pytest.fixture
def admin(study):
    return make_participant(study, Role.ADMIN).user


def opens(link):
    return "new_password1" in Client().get(link, follow=True).text


def test_a_save_waits_for_consent_to_changed_terms(study):
    review = next_review(make_participant(study))
    client, address = client_of(review.judge), f"/api/v1/phrases/{review.items.first().public_id}/judgment/"
    study.consent_text = "We also keep your shoe size."
    save_study(study, list(study.extractors.all()))
    assert client.put(address, {"verdict": "accept"}, "application/json").status_code == 403
    client.post("/api/v1/studies/trial/join/", {"consent": True})
    assert client.put(address, {"verdict": "accept"}, "application/json").status_code == 200


def test_an_excluded_crowd_judge_stays_out_after_withdrawing_though_their_id_is_gone(study, admin):
    link = invitations.invite(admin, study, crowd=True)
    judge = crowd.enrol(link, "5f3a", False).participations.get()
    exclude(admin, judge, "Rushed")
    withdraw(judge)
    with pytest.raises(NotAllowed, match="excluded"):
        crowd.enrol(link, "5F3A", False)
    assert judges_of(study).get().excluded_at
    assert "5f3a" not in Participant.objects.values().get(pk=judge.pk).values()
    assert "one-way code" in current_terms(study).consent_text


def test_a_password_link_dies_when_its_account_gains_a_role_elsewhere(study, admin):
    judge = make_participant(study)
    link = recovery_path(admin, judge)
    assert opens(link)
    make_study("other").participants.create(user=judge.user, role=Role.ADMIN)
    assert not opens(link)


def test_an_admin_gets_no_link_for_another_admin(study, admin):
    with pytest.raises(NotAllowed):
        recovery_path(admin, make_participant(study, Role.ADMIN))


def test_a_password_reset_revokes_the_api_token(study):
    user = make_participant(study).user
    renew_token(user)
    form_on(Client(), password_path(user)).send(new_password1=PASSWORD, new_password2=PASSWORD)
    assert not Token.objects.exists()


def test_another_admins_judge_is_asked_before_they_get_a_role(study, admin):
    judge, other = make_participant(study), make_study("other")
    offer = give_role(make_participant(other, Role.ADMIN).user, other, judge.user, Role.RESEARCHER)
    assert judge.user.participations.count() == 1
    assert opens(recovery_path(admin, judge))
    client = client_of(judge)
    assert offer.token in client.get("/").text
    form_on(client, f"/invitation/{offer.token}/").send()
    assert other.participants.get(user=judge.user).role == Role.RESEARCHER


def test_a_judge_who_was_once_a_researcher_stays_unblinded(study, admin):
    judge, blind = make_participant(study), make_participant(study)
    review_next(judge)
    for role in (Role.RESEARCHER, Role.JUDGE):
        give_role(admin, study, judge.user, role)
    assert dict(judges_of(study).values_list("pk", "reads_results")) == {judge.pk: True, blind.pk: False}

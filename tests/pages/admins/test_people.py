import pytest
from bs4 import BeautifulSoup
from django.test import Client

from studyapp.accounts.password_links import admin_link, recovery_path
from studyapp.core.models import AuditEntry
from studyapp.core.refusals import NotAllowed
from studyapp.lifecycle.first_start import set_up
from studyapp.models import Role
from tests.studies import client_of, judge_all, make_participant, make_review, make_study, make_user

pytestmark = pytest.mark.django_db

NEW_PASSWORD = {"new_password1": "another long phrase", "new_password2": "another long phrase"}


@pytest.fixture
def admin():
    return make_participant(make_study(), Role.ADMIN)


def choose_password(link):
    client = Client()
    return client.post(client.get(link).url, NEW_PASSWORD, follow=True)


def test_the_first_admins_link_works_once():
    set_up()
    link = admin_link("http://testserver")
    assert "New study" in choose_password(link).text
    assert admin_link("http://testserver") is None
    assert "has been used" in Client().get(link).text


def test_an_admin_lets_a_judge_back_in_without_mail(admin):
    judge = make_participant(admin.study)
    page = client_of(admin).post(f"/studies/trial/people/{judge.pseudonym}/password-link/")
    choose_password(BeautifulSoup(page.content, "html.parser").select_one("#secret")["value"])
    assert Client().login(username=judge.user.username, password="another long phrase")


def test_a_study_admin_gets_no_link_into_an_account_that_reaches_further(admin, admin_user):
    elsewhere = make_participant(make_study("other")).user
    for user in (elsewhere, admin_user):
        with pytest.raises(NotAllowed):
            recovery_path(admin.user, admin.study.participants.create(user=user))


def test_a_study_admin_gets_no_link_into_an_account_that_they_added_themselves(admin):
    stranger = make_user()
    client_of(admin).post("/studies/trial/people/roles/", {"username": stranger.username, "role": "judge"})
    with pytest.raises(NotAllowed):
        recovery_path(admin.user, stranger.participations.get())


def test_a_role_is_given_by_user_name_and_logged(admin):
    colleague = make_user()
    client_of(admin).post(
        "/studies/trial/people/roles/", {"username": colleague.username, "role": "researcher"}
    )
    assert colleague.participations.get().role == Role.RESEARCHER
    assert AuditEntry.objects.get().action == "role changed"


def test_an_admin_cannot_lock_themselves_out(admin):
    client_of(admin).post("/studies/trial/people/roles/", {"username": admin.user.username, "role": "judge"})
    admin.refresh_from_db()
    assert admin.role == Role.ADMIN


def test_an_exclusion_needs_a_reason_and_can_be_undone(admin):
    judge, client = make_participant(admin.study), client_of(admin)
    judge_all(make_review(judge))

    def ratio_after(form):
        client.post(f"/studies/trial/people/{judge.pseudonym}/exclusion/", form)
        return client.get("/api/v1/studies/trial/results/").json()["accept_ratio"]

    assert ratio_after({"reason": " "}) == 1
    assert ratio_after({"reason": "Accepted everything"}) is None
    assert ratio_after({"undo": ""}) == 1


def test_a_site_admin_can_delete_a_study_in_djangos_admin(admin, admin_client):
    judge_all(make_review(make_participant(admin.study)))
    assert (
        admin_client.post(f"/admin/studyapp/study/{admin.study_id}/delete/", {"post": "yes"}).status_code
        == 302
    )
    assert admin_client.get("/studies/trial/").status_code == 404


def test_the_token_command_prints_one_lasting_token_for_a_known_user(keyjury):
    assert keyjury("token", "admin").stdout == keyjury("token", "admin").stdout != ""
    refused = keyjury("token", "nobody")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "no user called “nobody”" in refused.stderr

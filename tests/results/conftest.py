import pytest
from django.contrib.auth.models import User

from studyapp.lifecycle.importing import import_study
from tests.analysis.study.worked_example import worked_example


@pytest.fixture
def study(db, tmp_path):
    """The worked example, in the database."""
    return import_study(worked_example().write(tmp_path / "example.zip"), None, lambda message: None)


@pytest.fixture
def sign_in(client, study):
    def as_role(role):
        user = User.objects.create_user(f"the-{role}")
        study.participants.create(user=user, role=role)
        client.force_login(user)
        return client

    return as_role


@pytest.fixture
def researcher(sign_in):
    return sign_in("researcher")


@pytest.fixture
def admin(sign_in):
    return sign_in("admin")

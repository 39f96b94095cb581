"""What a new installation starts with."""

from django.contrib.auth.models import User
from django.db import transaction

from extractor.registry import DEFAULT_MODEL
from studyapp.accounts.password_links import FIRST_ADMIN
from studyapp.lifecycle.editing import save_study
from studyapp.models import Study
from studyapp.studies.extractors import model_config

MAIN_STUDY = "main"


@transaction.atomic
def set_up() -> None:
    """Create the first admin, who has no password yet, and the open study `main`; once only."""
    if User.objects.filter(is_superuser=True).exists():
        return
    if not User.objects.filter(username=FIRST_ADMIN).exists():
        User.objects.create_superuser(FIRST_ADMIN, password=None)
    if not Study.objects.filter(slug=MAIN_STUDY).exists():
        save_study(Study(slug=MAIN_STUDY, title="Keyphrase study"), [model_config(DEFAULT_MODEL)])

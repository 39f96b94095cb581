"""The product's settings, but for the half second that it spends on each password."""

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from studyapp.settings import *  # noqa: F403


class QuickHasher(PBKDF2PasswordHasher):
    iterations = 1000


PASSWORD_HASHERS = [f"{__name__}.QuickHasher"]

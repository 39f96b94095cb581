"""Every stored session names its backend by this path, and ends if the settings no longer list it."""

from django.contrib.auth.backends import ModelBackend

PasswordBackend = ModelBackend

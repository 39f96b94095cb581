from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from rest_framework.authtoken.models import Token

from extractor.errors import KeyjuryError
from studyapp.accounts.tokens import renew_token
from studyapp.management.database import DatabaseCommand


class Command(DatabaseCommand):
    help = "Print a user's API token."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user", metavar="USER", help="a user name; the first admin is `admin`")
        parser.add_argument(
            "--renew", action="store_true", help="revoke the present token and make a new one"
        )

    def handle(self, *args: Any, user: str, renew: bool, **options: Any) -> None:
        owner = User.objects.filter(username=user).first()
        if owner is None:
            raise KeyjuryError(f"There is no user called “{user}”. The first admin is called “admin”.")
        self.stdout.write(renew_token(owner) if renew else Token.objects.get_or_create(user=owner)[0].key)

from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User

from studyapp.core import audit
from studyapp.core.artifacts import discard_unused
from studyapp.core.refusals import Refused
from studyapp.management.base import positive
from studyapp.management.database import DatabaseCommand, study_named
from studyapp.models import Role

_up_to_a_million = partial(positive, most=1_000_000)


class Command(DatabaseCommand):
    help = "Create a study from a protocol file, share documents with it, and invite people."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)

        create = actions.add_parser("create", help="create a study, and print its short name")
        create.add_argument("protocol", metavar="PROTOCOL.toml", type=Path, help="the study's settings")
        create.add_argument("--slug", default="", help="a short name in place of the file's own")
        create.add_argument(
            "--predictions", metavar="FILE", type=Path, nargs="+", default=[], help="add predictions files"
        )

        share = actions.add_parser("share", help="share documents with a study's judges")
        share.add_argument("study", metavar="STUDY", help="the study's short name")
        share.add_argument("paths", metavar="PATH", type=Path, nargs="+", help="files, folders or archives")
        share.add_argument("--dataset", action="store_true", help="each PATH is a benchmark dataset")
        share.add_argument(
            "--limit", metavar="N", type=_up_to_a_million, help="a random sample of each dataset"
        )
        share.add_argument("--gold", metavar="KIND", default="", help="the datasets' kind of gold")

        invite = actions.add_parser("invite", help="print a new invitation link")
        invite.add_argument("study", metavar="STUDY", help="the study's short name")
        invite.add_argument("--role", choices=Role.values, default=Role.JUDGE.value, help="the role to give")
        invite.add_argument("--crowd", action="store_true", help="a link for a crowd platform")
        invite.add_argument("--uses", metavar="N", type=_up_to_a_million, help="how many people may use it")

    def handle(self, *args: Any, action: str, **options: Any) -> None:
        getattr(self, f"_{action}")(**options)

    def _create(self, protocol: Path, slug: str, predictions: list[Path], **options: Any) -> None:
        from studyapp.lifecycle.protocol_file import create_from_toml
        from studyapp.studies.extractors import upload_predictions

        uploads = []
        try:
            for path in predictions:
                uploads.append(upload_predictions(path.read_bytes(), path.name))
            # Whoever can run commands has a site admin's rights.
            study = create_from_toml(protocol.read_bytes(), User(is_superuser=True), slug, uploads)
        finally:
            discard_unused([config.artifact_id for config in uploads])
        audit.record(None, "study saved", study)
        self.stdout.write(study.slug)

    def _share(
        self, study: str, paths: list[Path], dataset: bool, limit: int | None, gold: str, **options: Any
    ) -> None:
        from studyapp.documents.bulk_sharing import Batch

        if not dataset and (limit or gold):
            raise Refused("--limit and --gold are for datasets. Add --dataset.")
        if missing := [path for path in paths if not path.exists()]:
            raise Refused(f"There is no file or folder at {missing[0]}. Nothing was shared.")
        batch = Batch(study_named(study))
        for path in paths:
            if dataset:
                batch.add_dataset(path, limit, gold)
            else:
                batch.add_files(path)
        self.stdout.write(batch.summary)
        if batch.refusals:
            raise Refused("\n".join(["These were not shared:", *batch.refusals]))
        self.progress("`keyjury serve` or `keyjury worker` extracts their phrases.")

    def _invite(self, study: str, role: str, crowd: bool, uses: int | None, **options: Any) -> None:
        from studyapp.studies.invitations import address_of, invite

        invitation = invite(None, study_named(study), role, crowd, uses)
        self.stdout.write(address_of(invitation, settings.PUBLIC_URL))
        if not settings.PUBLIC_URL:
            self.progress("Put the server's address before this, or set KEYJURY_PUBLIC_URL.")

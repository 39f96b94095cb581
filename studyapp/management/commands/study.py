import json
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User

from analysis.study.vocabulary import label
from analysis.tables import Column, Table
from analysis.wording import counted
from studyapp.core import audit
from studyapp.core.artifacts import discard_unused
from studyapp.core.refusals import Refused
from studyapp.management.base import positive
from studyapp.management.database import DatabaseCommand, study_named
from studyapp.models import Role, Study
from studyapp.studies.membership import set_open
from studyapp.studies.outcomes import at_work

_up_to_a_million = partial(positive, most=1_000_000)


class Command(DatabaseCommand):
    help = "Create, plan, copy and close a study; share documents with it, invite people and add extractors."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)

        create = actions.add_parser("create", help="create a study, and print its short name")
        create.add_argument("protocol", metavar="PROTOCOL.toml", type=Path, help="the study's settings")
        create.add_argument("--slug", default="", help="a short name in place of the file's own")
        create.add_argument(
            "--predictions", metavar="FILE", type=Path, nargs="+", default=[], help="add predictions files"
        )

        def about_a_study(name: str, does: str) -> ArgumentParser:
            action = actions.add_parser(name, help=does)
            action.add_argument("study", metavar="STUDY", help="the study's short name")
            return action

        share = about_a_study("share", "share documents with a study's judges")
        share.add_argument("paths", metavar="PATH", type=Path, nargs="+", help="files, folders or archives")
        share.add_argument("--dataset", action="store_true", help="each PATH is a benchmark dataset")
        share.add_argument(
            "--limit", metavar="N", type=_up_to_a_million, help="a random sample of each dataset"
        )
        share.add_argument("--gold", metavar="KIND", default="", help="the datasets' kind of gold")

        plan = about_a_study("plan", "say how many documents, judges and hours it needs, and the cost")
        plan.add_argument("--difference", metavar="D", help="the difference worth finding, in points")
        plan.add_argument("--spread", metavar="S", help="its standard deviation between documents, in points")
        plan.add_argument("--hourly-rate", metavar="R", help="a judge's pay; by default the study's")

        invite = about_a_study("invite", "print a new invitation link")
        invite.add_argument("--role", choices=Role.values, default=Role.JUDGE.value, help="the role to give")
        invite.add_argument("--crowd", action="store_true", help="a link for a crowd platform")
        invite.add_argument("--uses", metavar="N", type=_up_to_a_million, help="how many people may use it")

        add = about_a_study("add", "add an extractor, also after the first verdict")
        source = add.add_mutually_exclusive_group(required=True)
        source.add_argument(
            "--model", metavar="SPEC", help="a model, or `authors` for the papers' own keywords"
        )
        source.add_argument("--predictions", metavar="FILE", type=Path, help="a predictions file")
        add.add_argument("--name", default="", help="its label in the results")
        add.add_argument("--dry-run", action="store_true", help="only say what it would cost")
        add.add_argument("--yes", action="store_true", help="do not ask, as is done at a terminal")

        judge = about_a_study("judge", "have a language model judge the phrases, apart from people")
        judge.add_argument("--model", metavar="SPEC", required=True, help="such as llm,url=URL,model=NAME")
        judge.add_argument("--dry-run", action="store_true", help="only say how many requests it would take")
        judge.add_argument("--yes", action="store_true", help="do not ask, as is done at a terminal")

        copy = about_a_study(
            "copy", "copy a study with its documents and lists, and print the new short name"
        )
        copy.add_argument(
            "--slug", default="", help="the copy's short name; by default the study's, numbered"
        )
        copy.add_argument("--title", default="", help="the copy's title")

        about_a_study("end-pilot", "set the verdicts so far aside, and open the settings again")
        about_a_study("close", "take no more judges, documents or verdicts")
        about_a_study("open", "take them again")
        status = about_a_study("status", "say how far a study has come")
        for action in (plan, status, actions.add_parser("list", help="list the studies")):
            action.add_argument("--format", choices=["table", "json"], default="table", help="what to print")

    def handle(self, *args: Any, action: str, **options: Any) -> None:
        getattr(self, f"_{action}".replace("-", "_"))(**options)

    def _create(self, protocol: Path, slug: str, predictions: list[Path], **options: Any) -> None:
        from studyapp.lifecycle.protocol_file import create_from_toml
        from studyapp.studies.extractors import upload_predictions
        from studyapp.studies.languages import fetch_taggers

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
        for failure in fetch_taggers(study):
            self.progress(failure)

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

    def _plan(self, study: str, **options: Any) -> None:
        from studyapp.management.study_planning import plan_text

        self.stdout.write(plan_text(study_named(study), **options))

    def _invite(self, study: str, role: str, crowd: bool, uses: int | None, **options: Any) -> None:
        from studyapp.studies.invitations import address_of, invite

        invitation = invite(None, study_named(study), role, crowd, uses)
        self.stdout.write(address_of(invitation, settings.PUBLIC_URL))
        if crowd:
            share = counted(invitation.study.crowd_share, "shared document")
            self.progress(f"Each participant gets {share}, if the study has as many.")
        if not settings.PUBLIC_URL:
            self.progress("Put the server's address before this, or set KEYJURY_PUBLIC_URL.")

    def _add(self, study: str, **options: Any) -> None:
        from studyapp.management.study_adding import add_extractor

        add_extractor(self, study_named(study), **options)

    def _judge(self, study: str, model: str, dry_run: bool, yes: bool, **options: Any) -> None:
        from studyapp.management.study_judging import judge_with_model

        judge_with_model(self, study_named(study), model, dry_run, yes)

    def _copy(self, study: str, slug: str, title: str, **options: Any) -> None:
        from studyapp.lifecycle.copying import copy_study

        self.stdout.write(copy_study(study_named(study), None, slug, title).slug)

    def _end_pilot(self, study: str, **options: Any) -> None:
        from studyapp.lifecycle.pilots import end_pilot

        verdicts = counted(end_pilot(study_named(study), None), "verdict")
        self.stdout.write(f"The pilot is over, with {verdicts} set aside. The settings are open again.")

    def _close(self, study: str, **options: Any) -> None:
        set_open(None, closed := study_named(study), False)
        self.stdout.write("The study is closed.")
        if stopped := at_work(closed).count():
            self.progress(f"That stops {counted(stopped, 'crowd participant')} without the completion code.")

    def _open(self, study: str, **options: Any) -> None:
        set_open(None, study_named(study), True)
        self.stdout.write("The study is open.")

    def _status(self, study: str, format: str, **options: Any) -> None:
        from studyapp.lifecycle.standing import standing_of

        facts = standing_of(study_named(study))
        table = Table(
            [Column("Of the study"), Column("Now")], [[label(name), _text(facts[name])] for name in facts]
        )
        self.stdout.write(json.dumps(facts) if format == "json" else table.text())

    def _list(self, format: str, **options: Any) -> None:
        from studyapp.lifecycle.standing import summary_of

        studies = [summary_of(study) for study in Study.objects.filter(preview_of=None)]
        columns = [Column(label(name)) for name in (studies[0] if studies else ["study"])]
        table = Table(columns, [list(map(_text, study.values())) for study in studies])
        self.stdout.write(json.dumps(studies) if format == "json" else table.text())


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, list) else str(value)

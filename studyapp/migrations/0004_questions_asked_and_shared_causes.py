from typing import Any

from django.db import migrations


def note_questions_asked(apps: Any, schema_editor: Any) -> None:
    """Whoever has been through the background questions is not asked today's again."""
    for study in apps.get_model("studyapp", "Study").objects.all():
        asked = {question["text"]: question.get("choices") or [] for question in study.questions}
        study.participants.filter(background__isnull=False).update(asked=asked)


def share_causes(apps: Any, schema_editor: Any) -> None:
    """A phrase's cause also holds for the judges who found it nonsense after it was marked."""
    nonsense = apps.get_model("studyapp", "Judgment").objects.filter(verdict="nonsense")
    for phrase, cause in set(nonsense.exclude(cause="").values_list("item__phrase", "cause")):
        nonsense.filter(item__phrase=phrase, cause="").update(cause=cause)


class Migration(migrations.Migration):

    dependencies = [
        ('studyapp', '0003_offers_and_marks'),
    ]

    operations = [
        migrations.RunPython(note_questions_asked, migrations.RunPython.noop),
        migrations.RunPython(share_causes, migrations.RunPython.noop),
    ]

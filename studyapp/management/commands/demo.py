from typing import Any

from django.urls import reverse

from studyapp.management.database import DatabaseCommand


class Command(DatabaseCommand):
    help = "Add the study `demo`: real extractors and simulated judges, marked as simulated."

    def handle(self, *args: Any, **options: Any) -> None:
        from studyapp.demo.study import create_demo, existing_demo

        if study := existing_demo():
            self.progress("The demo is here already.")
        else:
            study = create_demo(self.progress)
        self.stdout.write(
            f"Run `keyjury serve`, sign in as admin, and open {reverse('results', args=[study.slug])}"
        )

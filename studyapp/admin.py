"""Django's admin, for what the product's own pages do not do, such as deleting a study.

Its rows are read-only, since only the rules may change them.
"""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from studyapp import models
from studyapp.lifecycle.deleting import delete_study

admin.site.site_header = admin.site.site_title = "keyjury"


class ReadOnly(admin.ModelAdmin):
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(models.Study)
class StudyAdmin(ReadOnly):
    """Django would list and load every row of a study, in one transaction that all judges wait for."""

    list_display = ["slug", "title", "is_open", "created_at"]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        counts = {
            "studies": len(objs),
            "participants": models.Participant.objects.filter(study__in=objs).count(),
            "documents": models.Document.objects.filter(study__in=objs).count(),
            "reviews": models.Assignment.objects.filter(judge__study__in=objs).count(),
        }
        missing_rights = set() if request.user.is_superuser else {"all that belongs to a study"}
        return [str(study) for study in objs], counts, missing_rights, []

    def delete_view(self, request: Any, object_id: str, extra_context: Any = None) -> HttpResponse:
        """Django calls `delete_model` inside a transaction, so that only notes the study."""
        request.confirmed = []
        response = super().delete_view(request, object_id, extra_context)
        self.delete_queryset(request, request.confirmed)
        return response

    def delete_model(self, request: Any, obj: models.Study) -> None:
        request.confirmed.append(obj)

    def delete_queryset(self, request: HttpRequest, queryset: Iterable[models.Study]) -> None:
        for study in queryset:
            delete_study(study)


admin.site.register(
    models.Participant,
    ReadOnly,
    list_display=["pseudonym", "user", "study", "role", "joined_at"],
    list_filter=["study", "role"],
    search_fields=["pseudonym", "user__username"],
)
admin.site.register(
    models.Document,
    ReadOnly,
    list_display=["id", "filename", "study", "uploader", "status", "words", "created_at"],
    list_filter=["study", "status", "origin"],
    search_fields=["filename", "title"],
    exclude=["blocks"],
)
admin.site.register(
    models.Assignment,
    ReadOnly,
    list_display=["id", "judge", "document_id", "submitted_at"],
    list_filter=["judge__study"],
)
admin.site.register(models.Terms, ReadOnly, list_display=["study", "version", "created_at"])
admin.site.register(models.Artifact, ReadOnly, list_display=["name", "kind", "size", "created_at"])

"""Django's admin, for what the product's own pages do not do, such as deleting a study.

Its rows are read-only, since only the rules may change them.
"""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from studyapp import models

admin.site.site_header = admin.site.site_title = "keyjury"


class ReadOnly(admin.ModelAdmin):
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


admin.site.register(models.Study, ReadOnly, list_display=["slug", "title", "is_open", "created_at"])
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

"""Pages for those who run the installation."""

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from studyapp.operations.models import Heartbeat


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        Heartbeat.objects.exists()
    except Error:
        connection.close()
        return JsonResponse({"status": "the database does not answer"}, status=503)
    return JsonResponse({"status": "ok"})

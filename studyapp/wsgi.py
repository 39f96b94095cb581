"""The application, for a WSGI server of your own: `gunicorn studyapp.wsgi`. Jobs need `keyjury worker`."""

import os
import sys

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "studyapp.settings"
django.setup()

from studyapp.operations import server, upgrade  # noqa: E402

upgrade.prepare(lambda message: print(message, file=sys.stderr))
application = server.load_application()

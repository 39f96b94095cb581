"""The product's settings, in a data folder of the test run's own.

With DATABASE_URL and KEYJURY_QUEUE_URL set, as .ci/services sets them, the tests run on those servers.
"""

import atexit
import os
import shutil
import tempfile

os.environ["KEYJURY_DATA_DIR"] = tempfile.mkdtemp(prefix="keyjury-test-")
atexit.register(shutil.rmtree, os.environ["KEYJURY_DATA_DIR"], ignore_errors=True)

from studyapp.settings import *  # noqa: E402, F403
from studyapp.settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, since a database in memory does not lock as the real one does.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or every test client would list the static files first

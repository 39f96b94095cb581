"""The product's settings, in a data folder of the test run's own."""

import atexit
import os
import shutil
import tempfile

os.environ["KEYJURY_DATA_DIR"] = tempfile.mkdtemp(prefix="keyjury-test-")
atexit.register(shutil.rmtree, os.environ["KEYJURY_DATA_DIR"], ignore_errors=True)

from studyapp.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

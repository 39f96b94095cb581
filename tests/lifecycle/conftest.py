from tests.results.conftest import admin, researcher, sign_in, study  # noqa: F401

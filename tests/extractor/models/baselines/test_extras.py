"""What a person meets who lacks an extra, or the right to name a model."""

import subprocess
import sys

import pytest

import keyjury
from extractor import ModelError, extras
from studyapp.core.refusals import NotAllowed
from studyapp.studies.extractors import model_config, require_allowed
from tests.conftest import ROOT
from tests.studies import make_user

SPECS = {"yake": "yake", "keybert": "keybert,top=10", "hf": "hf:some/model"}
LIBRARIES = ["yake", "keybert", "transformers"]


@pytest.fixture
def without_the_extras(monkeypatch):
    for library in LIBRARIES:
        monkeypatch.setitem(sys.modules, library, None)


@pytest.mark.parametrize("extra", SPECS)
def test_a_study_and_a_benchmark_name_the_missing_extra_before_they_start(without_the_extras, extra):
    with pytest.raises(ModelError, match=rf'pip install "keyjury\[{extra}\]"'):
        model_config(SPECS[extra])
    with pytest.raises(ModelError, match=rf'pip install "keyjury\[{extra}\]"'):
        keyjury.benchmark(ROOT / "examples/abstracts.csv", [SPECS[extra]])


@pytest.mark.django_db
def test_a_studys_admin_is_told_of_the_extra_too(without_the_extras):
    with pytest.raises(ModelError, match=r"keyjury\[keybert\]"):
        require_allowed(make_user(), "keybert")


def test_a_library_that_cannot_be_imported_names_its_extra(without_the_extras):
    with pytest.raises(ModelError, match=r"transformers cannot be imported.*keyjury\[hf\]"):
        extras.library("hf", "transformers")


@pytest.mark.slow
def test_the_list_of_models_names_each_missing_extra_and_offers_none_of_them():
    script = f"""
import sys
sys.modules.update(dict.fromkeys({LIBRARIES}))
from extractor import registry
print(*(model.needs for model in registry.available() if not model.ready))
"""
    needs = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert [extra for extra in SPECS if f"the `{extra}` extra" in needs] == list(SPECS)


@pytest.mark.django_db
@pytest.mark.parametrize(
    "spec", ["hf:gpt2", "hf:some/model", "hf:./folder", "keybert,embeddings=a/b", "keybert,embeddings=.."]
)
def test_only_a_site_admin_may_have_a_model_fetched_or_opened(spec):
    require_allowed(make_user(is_superuser=True), spec)
    with pytest.raises(NotAllowed):
        require_allowed(make_user(), spec)


@pytest.mark.django_db
def test_any_studys_admin_may_set_yakes_parameters():
    spec = "yake,top=10,language=de"
    require_allowed(make_user(), spec)
    assert model_config(spec).name == spec

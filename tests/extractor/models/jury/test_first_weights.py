"""The weights of release 0.1.0 still rank as they did, shipped or in a user's folder."""

import shutil
from pathlib import Path

import pytest

from extractor import registry
from extractor.models.jury.model import SHIPPED
from extractor.readers import read
from extractor.tagging import tag

SAMPLE = Path(__file__).parents[4] / "fixtures/papers/sample.md"
AS_RELEASED = [
    "bike-sharing system",
    "demand forecasting",
    "short-term demand forecasting",
    "rebalancing trucks",
    "gradient boosting",
    "bicycle",
    "shortage probability",
    "public transport",
]
DESCRIBED_THEN = {"name": "jury", "parameters": {"fresh": False, "weights": "", "seed": 0}}


def best(spec, **parameters):
    ranked = registry.load(spec, **parameters).rank(tag(read(SAMPLE.read_bytes())))
    return [phrase.text for phrase in ranked[: len(AS_RELEASED)]]


@pytest.fixture
def folder(tmp_path):
    return str(shutil.copytree(SHIPPED.with_name("shipped_1"), tmp_path / "trained"))


def test_a_description_from_that_release_selects_them():
    assert best("jury", **registry.parameters_of(DESCRIBED_THEN)) == AS_RELEASED != best("jury")


def test_a_description_from_today_selects_todays():
    assert registry.load("jury", **registry.parameters_of(registry.describe("jury"))) is registry.load("jury")


def test_their_description_tells_them_apart():
    first, second = (registry.describe(spec)["versions"]["shipped"] for spec in ("jury,shipped=1", "jury"))
    assert first == "48fb6a7368d3" != second


def test_a_folder_in_their_format_loads(folder):
    assert best(folder) == AS_RELEASED

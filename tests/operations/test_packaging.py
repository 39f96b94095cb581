"""What the pins and the Docker files promise. `.ci/wheels` checks that the pins have wheels."""

import re
import tomllib
from pathlib import PurePosixPath

import pytest
import yaml
from packaging.requirements import Requirement

from tests.conftest import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PINS = (ROOT / "requirements.txt").read_text("utf-8").splitlines()
SERVICES = yaml.safe_load((ROOT / "compose.yaml").read_text("utf-8"))["services"]
PARTS = {"lightgbm", "office-oxide", "onnxruntime"}


@pytest.mark.parametrize("requirements", [PROJECT["project"]["dependencies"], PINS], ids=["package", "pins"])
@pytest.mark.parametrize(
    ("system", "machine", "python", "left_out"),
    [
        ("linux", "x86_64", "3.11", {"office-oxide"}),
        ("linux", "aarch64", "3.14", set()),
        ("linux", "aarch64", "3.15", {"onnxruntime"}),
        ("darwin", "x86_64", "3.13", set()),
        ("darwin", "arm64", "3.14", {"onnxruntime"}),
        ("win32", "AMD64", "3.14", set()),
        ("win32", "ARM64", "3.12", {"lightgbm", "office-oxide"}),
    ],
)
def test_a_part_is_left_out_only_where_it_may_have_no_wheel(requirements, system, machine, python, left_out):
    environment = {
        "sys_platform": system,
        "platform_machine": machine,
        "python_version": python,
        "python_full_version": f"{python}.0",
    }
    wanted = {
        r.name for r in map(Requirement, requirements) if not r.marker or r.marker.evaluate(environment)
    }
    assert PARTS - wanted == left_out


def test_the_image_gets_every_folder_of_the_wheel():
    wheel = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]
    copied = re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text("utf-8"), re.MULTILINE)
    assert {*wheel["packages"], *wheel["force-include"]} <= set(copied)


@pytest.mark.parametrize("variable", ["KEYJURY_CACHE_DIR", "HF_HOME"])
@pytest.mark.parametrize("service", ["web", "worker"])
def test_downloads_and_paid_answers_outlive_a_container(service, variable):
    [folder] = re.findall(rf"{variable}=(/data\S*)", (ROOT / "Dockerfile").read_text("utf-8"))
    mounts = dict(volume.split(":") for volume in SERVICES[service]["volumes"])
    assert PurePosixPath(folder).is_relative_to(mounts["cache"])


def test_no_services_log_grows_for_ever():
    assert all("max-size" in service["logging"]["options"] for service in SERVICES.values())

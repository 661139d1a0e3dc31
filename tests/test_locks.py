"""The Docker image installs only pinned packages, at the versions that are tested."""

import re
import tomllib

from packaging.requirements import Requirement

from tests.support.paths import ROOT


def pins(name):
    text = (ROOT / "locks" / name).read_text(encoding="utf-8")
    assert "://" not in text
    return set(re.findall(r"^([\w.-]+)==(\S+)", text, re.MULTILINE))


def test_the_image_has_the_site_and_its_extras_as_tested():
    image = pins("image.txt")
    assert pins("site.txt") < image < pins("dev.txt")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    for wanted in map(Requirement, project["dependencies"] + extras["postgres"] + extras["push"]):
        assert dict(image)[wanted.name] in wanted.specifier
    installs = re.findall(r"pip install .*", (ROOT / "Dockerfile").read_text(encoding="utf-8"))
    assert installs and all("--require-hashes" in each or "--no-deps" in each for each in installs)


def test_contributors_get_every_extra_but_pytorch():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for extra, wanted in project["optional-dependencies"].items():
        for each in map(Requirement, wanted):
            assert (each.name in dict(pins("dev.txt"))) == (extra != "train")

"""The README's commands need no compiler on any platform that it names."""

import subprocess
import tomllib

import pytest
from conftest import ROOT
from uv import find_uv_bin

pytestmark = pytest.mark.slow

PLATFORMS = [
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
]
PURE_SOURCES = "chess"  # no wheel, but nothing to compile
OLDEST = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["requires-python"].lstrip(">=")


def resolve(*arguments):
    command = [
        find_uv_bin(),
        "pip",
        "compile",
        "--quiet",
        "--no-python-downloads",
        "--no-header",
        "--no-annotate",
        *arguments,
    ]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def chosen(tmp_path_factory):
    """The versions that `uv run` takes. It chooses for all platforms at once, without asking for wheels."""
    file = tmp_path_factory.mktemp("platforms") / "requirements.txt"
    file.write_text(resolve("pyproject.toml", "--group", "test", "--universal", "--python-version", OLDEST))
    return file


@pytest.mark.parametrize("python", [OLDEST, "3.14"])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_chosen_version_has_a_wheel(chosen, platform, python):
    wheels = ["--only-binary", ":all:", "--no-binary", PURE_SOURCES]
    assert "jupyterlab==" in resolve(chosen, "--python-platform", platform, "--python-version", python, *wheels)


def test_binder_gets_a_python_that_will_do():
    """Binder would pass over the range in environment.yml. A pin there would change the Python of a JupyterHub."""
    major, minor = (ROOT / ".binder/runtime.txt").read_text(encoding="utf-8").removeprefix("python-").split(".")
    assert (int(major), int(minor)) >= tuple(map(int, OLDEST.split(".")))

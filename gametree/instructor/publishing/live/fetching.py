"""Fetching pinned files from the registries. Each is fetched once, and kept in the user's cache."""

import os
import re
import subprocess
import sys
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import requests

from ....support.errors import GameTreeError
from ..execute import cache_folder
from .archives import Files, read_folder

PINNED = tomllib.loads(Path(__file__).with_name("pinned.toml").read_text(encoding="utf-8"))
NPM_REGISTRY = "https://registry.npmjs.org/"
TIMEOUT = 10  # seconds of silence, after which a server counts as out of reach


class Unavailable(GameTreeError):
    """Files that are not in the cache and cannot be fetched. The message names them, and the cause."""


def fetch_pinned() -> Files:
    """Everything in pinned.toml, by its name there."""
    pins = PINNED["npm"] | PINNED["pypi"]
    files = {name: data for name, checksum in pins.items() if (data := _cached(checksum))}
    try:
        for name in sorted(PINNED["npm"].keys() - files):
            files[name] = fetch_url(npm_url(name), pins[name])
        if wheels := {name: pins[name] for name in PINNED["pypi"] if name not in files}:
            files |= _pip_download(wheels)
    except Unavailable as cause:
        missing = ", ".join(
            name.partition("-")[0] if name.endswith(".whl") else name for name in pins if name not in files
        )
        raise Unavailable(f"{cause} The live course still needs: {missing}. Each is fetched only once.") from None
    return files


def fetch_url(url: str, checksum: str) -> bytes:
    """The file at an address, which must have this SHA-256."""
    if data := _cached(checksum):
        return data
    shown = re.sub(r"//[^/]*@", "//", url)  # without any password
    try:
        response = requests.get(url, timeout=TIMEOUT)
    except requests.RequestException as error:
        raise Unavailable(f"{shown} cannot be reached ({type(error).__name__}).") from None
    if not response.ok:
        raise Unavailable(f"{shown} answers with error {response.status_code}.")
    if sha256(response.content).hexdigest() != checksum:
        raise Unavailable(f"{shown} is not the file that was pinned: its checksum differs.")
    return _keep(response.content)


def npm_url(pin: str) -> str:
    """Where `name@version` is, in the registry that npm would use."""
    name, _, version = pin.rpartition("@")
    scope, _, bare = name.rpartition("/")
    settings = _npm_settings()
    registry = settings.get(f"{scope}:registry") or settings.get("registry") or NPM_REGISTRY
    return f"{registry.rstrip('/')}/{name}/-/{bare}-{version}.tgz"


def _npm_settings() -> dict[str, str]:
    """The environment's settings win over this folder's .npmrc, that over the user's, and that over the global one."""
    prefix = "npm_config_"
    given = {key.lower()[len(prefix) :]: text for key, text in os.environ.items() if key.lower().startswith(prefix)}
    settings: dict[str, str] = {}
    for file in filter(None, (given.get("globalconfig"), given.get("userconfig", "~/.npmrc"), ".npmrc")):
        with suppress(OSError):
            text = os.path.expandvars(Path(file).expanduser().read_text(encoding="utf-8-sig", errors="replace"))
            settings |= re.findall(r"""^[ \t]*([^\s=;#]+)[ \t]*=[ \t]*["']?([^\s"']+)""", text, re.MULTILINE)
    return settings | given


def _pip_download(wheels: Mapping[str, str]) -> Files:
    """Wheels, by pip, which knows the user's index, proxy and certificates."""
    lines = ["{}=={} --hash=sha256:{}".format(*name.split("-")[:2], checksum) for name, checksum in wheels.items()]
    with TemporaryDirectory() as folder:
        Path(folder, "pins.txt").write_text("\n".join(lines), encoding="utf-8")
        command = [sys.executable, "-m", "pip", "download", "--requirement", str(Path(folder, "pins.txt"))]
        command += ["--dest", folder, "--no-deps", "--only-binary=:all:", "--no-input", "--disable-pip-version-check"]
        command += [f"--platform={PINNED['platform']}", f"--python-version={PINNED['python']}"]
        command += ["--retries=1", f"--timeout={TIMEOUT}"]
        pip = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        if pip.returncode:
            errors = re.findall(r"^ERROR: (.*)", pip.stderr, re.MULTILINE) or [pip.stderr.strip()[-300:]]
            raise Unavailable(f"pip cannot fetch from its index, and says: {errors[-1].rstrip('.')}.")
        return {name: _keep(data) for name, data in read_folder(Path(folder)).items() if name in wheels}


def _cache_file(checksum: str) -> Path:
    return cache_folder() / "downloads" / checksum


def _cached(checksum: str) -> bytes | None:
    with suppress(OSError):
        if sha256(data := _cache_file(checksum).read_bytes()).hexdigest() == checksum:
            return data
    return None


def _keep(data: bytes) -> bytes:
    file = _cache_file(sha256(data).hexdigest())
    with suppress(OSError):  # then it is only fetched again next time
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
    return data

"""Wheels made from what is installed here, so that the site runs the same code as the machine that built it."""

from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import distribution
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from .archives import Files, read_folder

WHEEL = b"Wheel-Version: 1.0\nGenerator: gametree\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def installed_wheel(name: str, without: tuple[Path, ...] = ()) -> Files:
    """The wheel of a package in pure Python, less some folders."""
    spec, installed = find_spec(name), distribution(name)
    assert spec and spec.origin
    root, info = Path(spec.origin).parent, f"{name}-{installed.version}.dist-info"
    left_out = {*without, *root.rglob("__pycache__")}
    files = {
        f"{name}/{path}": data for path, data in read_folder(root).items() if left_out.isdisjoint((root / path).parents)
    }
    for file in installed.files or ():
        if file.parts[0].endswith(".dist-info") and file.name.startswith("LICENSE"):
            files[f"{info}/licenses/{file.name}"] = file.read_binary()
    return wheel_of(name, installed.version, files)


def wheel_of(name: str, version: str, files: Files) -> Files:
    """A wheel of these files. Its name changes whenever its contents do."""
    files, info = dict(files), f"{name}-{version}.dist-info"
    files[f"{info}/METADATA"] = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n".encode()
    files[f"{info}/WHEEL"] = WHEEL
    record = [f"{path},sha256={_digest(data)},{len(data)}\n" for path, data in sorted(files.items())]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    with ZipFile(wheel := BytesIO(), "w") as archive:
        for path, data in sorted(files.items()):
            archive.writestr(ZipInfo(path), data, ZIP_DEFLATED)  # undated, so that every build is the same
    build = sha256(wheel.getvalue()).hexdigest()[:8]
    return {f"{name}-{version}-0{build}-py3-none-any.whl": wheel.getvalue()}


def _digest(data: bytes) -> str:
    return urlsafe_b64encode(sha256(data).digest()).decode().rstrip("=")

"""Files held in memory, and the archives that they come in."""

import re
import tarfile
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

Files = dict[str, bytes]  # by their paths, with forward slashes


def read_zip(data: bytes, wanted: re.Pattern[str] = re.compile(".*[^/]")) -> Files:
    """The files in a zip archive, such as a wheel, or those with names that are `wanted`."""
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if wanted.fullmatch(name)}


def read_npm(data: bytes) -> Files:
    """The files in an npm package."""
    with tarfile.open(fileobj=BytesIO(data)) as archive:
        streams = ((entry.name.removeprefix("package/"), archive.extractfile(entry)) for entry in archive)
        return {name: stream.read() for name, stream in streams if stream}


def read_folder(folder: Path) -> Files:
    """The files in a folder, at any depth."""
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def under(folder: str, files: Files) -> Files:
    """The files, moved into a folder."""
    return {f"{folder}/{name}": data for name, data in files.items()}

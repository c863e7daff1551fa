"""Writing many files into a folder without destroying anyone's work."""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from .errors import GameTreeError

FORMAT = 1


class Folder:
    """Where a `command` writes. A hidden list of checksums there tells its untouched files from all others."""

    def __init__(self, path: str | os.PathLike[str], command: str) -> None:
        self.path = Path(path)
        self._list = self.path / f".gametree-{command}.json"
        with self._explaining():
            if not next(place for place in (self.path, *self.path.absolute().parents) if place.exists()).is_dir():
                raise GameTreeError(f"'{path}' is not a folder. Choose another name.")
            try:
                self._sums = dict(json.loads(self._list.read_bytes())["files"]) if self._list.exists() else {}
            except (ValueError, KeyError, TypeError):
                raise GameTreeError(f"'{self._list}' is damaged. Delete it, or choose another folder.") from None

    def check(self, name: str, data: bytes | None = None) -> None:
        """Refuse to replace a file that is someone else's or has been edited, unless it holds `data` already."""
        file = self.path / name
        with self._explaining():
            if os.path.lexists(file) and not (self._is_ours(name) or (file.is_file() and file.read_bytes() == data)):
                why = (
                    "has been changed since gametree wrote it" if name in self._sums else "was not written by gametree"
                )
                raise GameTreeError(f"'{file}' {why}. Move it, or choose another folder. Nothing was written.")

    def write(self, files: Mapping[str, bytes], outdated: Callable[[str], bool] = lambda _: False) -> None:
        """Write them all, or none if one is refused. Of our other untouched files, those that are `outdated` go."""
        for name, data in files.items():
            self.check(name, data)
        with self._explaining():
            self.path.mkdir(parents=True, exist_ok=True)
            try:
                for name in [name for name in self._sums if name not in files and outdated(name)]:
                    if self._is_ours(name):
                        (self.path / name).unlink()
                        del self._sums[name]
                for name, data in files.items():
                    (self.path / name).parent.mkdir(parents=True, exist_ok=True)
                    (self.path / name).write_bytes(data)
                    self._sums[name] = sha256(data).hexdigest()
            finally:
                listed = json.dumps({"format": FORMAT, "files": self._sums}, indent=1, sort_keys=True)
                self._list.write_bytes(listed.encode())

    def _is_ours(self, name: str) -> bool:
        file = self.path / name
        inside = file.is_file() and not file.is_symlink() and self.path.resolve() in file.resolve().parents
        return inside and sha256(file.read_bytes()).hexdigest() == self._sums.get(name)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise GameTreeError(f"'{error.filename or self.path}' cannot be written: {error.strerror}.") from None

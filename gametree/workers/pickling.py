"""Pickling a function, a class or a game, even one from a notebook, to send it to another process."""

import linecache
import marshal
import pickle
import random
import sys
from functools import cache, lru_cache
from io import BytesIO
from types import CodeType
from typing import Any

import cloudpickle

from ..support.errors import GameTreeError, describe

CACHED = type(cache(len))


class Packer(cloudpickle.Pickler):  # type: ignore[misc]
    """Also takes functions with a cache, notes the source of what it packs, and does not copy random numbers."""

    def __init__(self, file: BytesIO) -> None:
        super().__init__(file)
        self.sources: dict[str, list[str]] = {}
        # A copy of one of these would give the same numbers every time, so it is made afresh.
        self._rng: dict[type, Any] = {random.Random: random.Random}
        if rng := sys.modules.get("numpy.random"):
            self._rng |= {rng.RandomState: rng.RandomState, rng.Generator: rng.default_rng}

    def reducer_override(self, thing: Any) -> Any:
        """How to rebuild an object."""
        if type(thing) in self._rng:
            return _seeded, (self._rng[type(thing)],)
        if type(thing) is CACHED and (thing.__module__ == "__main__" or "<locals>" in thing.__qualname__):
            return _cached, (thing.__wrapped__, thing.cache_parameters())
        if type(thing).__name__.endswith("ExitAutocall"):  # a notebook's exit, which holds the whole kernel
            return getattr, (sys, "exit")
        if isinstance(thing, CodeType):  # cloudpickle would drop the name of its file
            self.sources[thing.co_filename] = linecache.getlines(thing.co_filename)
            return marshal.loads, (marshal.dumps(thing),)
        return super().reducer_override(thing)


def pack(name: str, thing: object) -> bytes:
    """The thing as bytes, or an error that says whose it was to be."""
    try:
        (packer := Packer(file := BytesIO())).dump(thing)
    except Exception as error:
        raise GameTreeError(
            f"{name} cannot be sent to another process: {describe(error)}. Does it use an open file or a widget?"
        ) from None
    return pickle.dumps((packer.sources, file.getvalue()))


def unpack(packed: bytes) -> Any:
    """A fresh copy of the thing. An error inside it will be able to quote the line."""
    sources, data = pickle.loads(packed)
    for name, lines in sources.items():
        linecache.cache[name] = 0, None, lines, name
    return pickle.loads(data)


def _seeded(maker: Any) -> Any:
    return maker(random.getrandbits(32))


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)

"""Running jobs in this very process, for the browser, which can start no other process and no thread.

A repeating alarm signal stops code that has had its time. It is heard between any two steps of Python, and in those
built-ins that listen for Ctrl+C. One that does not, such as `sum(range(10**12))`, cannot be stopped.
"""

import builtins
import gc
import io
import itertools
import os
import pickle
import random
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from math import inf
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Any, NoReturn

import cloudpickle

from ..support.errors import is_own_code
from .protocol import CRASHED, OUT_OF_MEMORY, TIMED_OUT, TimeLimitExceeded, Transcript

Watch = Callable[[], AbstractContextManager[object]]  # inside it, SIGALRM comes many times a second and memory is short
AGAIN = 0.5  # seconds for a stopped job to clear up, before it is stopped again
IMPORTING = 60  # seconds of a job that its imports may take on top of its limits, since they may need the network
MONITOR = 4  # a tool number of sys.monitoring that is not reserved


class InProcessRunner:
    """The Runner of the browser. A job gets copies of its arguments, and leaves the notebook's state as it was."""

    def __init__(self, watch: Watch) -> None:
        self._watch = watch
        self._classes: dict[str, type] = {}

    def run(self, job: Callable[..., None], *arguments: object, seconds: float | None = None) -> Transcript:
        """Call `job(tell, *arguments)`. It has so many `seconds` in all."""
        request, tell = cloudpickle.dumps((job, arguments)), AlarmHeartbeat(seconds)
        with ExitStack() as stack:
            _isolate(stack, tell)
            # cloudpickle would find the notebook's own class again, and overwrite its methods with the copies.
            _replace(stack, cloudpickle.cloudpickle, _DYNAMIC_CLASS_TRACKER_BY_ID=self._classes)
            stack.callback(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, tell.on_alarm))
            stack.enter_context(self._watch())
            try:
                job, arguments = pickle.loads(request)
                job(tell, *arguments)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                tell.fault = tell.fault or (OUT_OF_MEMORY if isinstance(error, MemoryError) else CRASHED)
            finally:
                tell.finish()
        return Transcript([pickle.loads(message) for message in tell.messages], tell.fault)

    def close(self) -> None:
        """Free the jobs' copies, which refer to themselves and may hold much."""
        self._classes.clear()
        gc.collect()


class AlarmHeartbeat:
    """Keeps a job's messages and its deadlines."""

    def __init__(self, seconds: float | None) -> None:
        self.messages: list[bytes] = []
        self.fault = ""
        self._spared = 0.0  # seconds of importing, for which the clock has stood still
        self._looked = time.monotonic()
        self._deadlines = {"job": self._after(seconds), "heartbeat": inf, "limit": inf}
        self._insisting = False

    def __call__(self, message: object, seconds: float = 0) -> None:
        if self._is_over():
            raise TimeLimitExceeded
        self.messages.append(cloudpickle.dumps(message))
        self._deadlines["heartbeat"] = self._after(seconds)

    @contextmanager
    def time_limit(self, seconds: float) -> Iterator[None]:
        """Raise TimeLimitExceeded in code that runs too long."""
        self._deadlines["limit"] = self._after(seconds)
        try:
            yield
        finally:
            self._deadlines["limit"] = inf
            self._relent()

    def limit_memory(self, megabytes: int) -> None:
        """Do nothing, since the watch holds every job to less than a desktop would."""

    def on_alarm(self, _: int, frame: FrameType | None) -> None:
        """Stop the code that is running, if it has had its time. A module is never left half imported."""
        now = time.monotonic()
        if now < self._looked:
            return
        passed, self._looked = now - self._looked, now
        files = (caller.f_code.co_filename for caller, _ in walk_stack(frame))
        if self._spared < IMPORTING and "<frozen importlib._bootstrap>" in files:
            self._spared += passed
        elif self._is_over() or self._after(0, 0) > self._deadlines["limit"]:
            self._looked += AGAIN
            self._stop()

    def crash(self, *_: object) -> NoReturn:
        """End the job, in place of ending Python."""
        self.fault = CRASHED
        self._stop()

    def finish(self) -> None:
        """Stop nothing more."""
        self._looked = inf
        self._relent()

    def _after(self, seconds: float | None, otherwise: float = inf) -> float:
        return time.monotonic() - self._spared + (seconds or otherwise)

    def _is_over(self) -> bool:
        if self._after(0, 0) > min(self._deadlines["job"], self._deadlines["heartbeat"]):
            self.fault = self.fault or TIMED_OUT
        return bool(self.fault)

    def _stop(self) -> NoReturn:
        """Raise now, and again at each line of the user's own code, which may have a bare `except` in a loop."""
        error = TimeLimitExceeded()

        def on_line(code: CodeType, _: int) -> None:
            if is_own_code(code.co_filename):
                raise error

        if sys.version_info >= (3, 12) and not self._insisting:
            self._insisting = True
            sys.monitoring.use_tool_id(MONITOR, "gametree")
            sys.monitoring.register_callback(MONITOR, sys.monitoring.events.LINE, on_line)
            sys.monitoring.set_events(MONITOR, sys.monitoring.events.LINE)
        raise error

    def _relent(self) -> None:
        if sys.version_info >= (3, 12) and self._insisting:
            self._insisting = False
            sys.monitoring.set_events(MONITOR, 0)
            sys.monitoring.register_callback(MONITOR, sys.monitoring.events.LINE, None)
            sys.monitoring.free_tool_id(MONITOR)


def _isolate(stack: ExitStack, tell: AlarmHeartbeat) -> None:
    """Until the stack closes, be like a worker: no output, no input, and random numbers of its own."""
    nowhere = stack.enter_context(open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115, PTH123
    _replace(stack, sys, stdin=io.StringIO(), stdout=nowhere, stderr=nowhere)
    _replace(stack, builtins, input=_no_input, display=print)
    _replace(stack, os, _exit=tell.crash, abort=tell.crash)
    _replace(stack, time, sleep=_sleep)
    _replace(stack, itertools, **ENDLESS_ITERATORS)
    stack.callback(sys.setrecursionlimit, sys.getrecursionlimit())
    stack.callback(random.setstate, random.getstate())
    if numpy := sys.modules.get("numpy"):
        stack.callback(numpy.random.set_state, numpy.random.get_state())


def _replace(stack: ExitStack, module: object, **members: object) -> None:
    names = vars(module)
    for name, member in members.items():
        if name in names:
            stack.callback(names.__setitem__, name, names[name])
        else:
            stack.callback(names.pop, name)
        names[name] = member


def _no_input(_: object = "") -> NoReturn:
    raise EOFError("EOF when reading a line")


def _sleep(seconds: float) -> None:
    """The browser's own sleep is deaf to the alarm."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass


def _stoppable(kind: Any) -> type:
    """An endless iterator that takes a step of Python for each item, so that the alarm is heard in `sum(count())`."""
    members = {"__next__": lambda self: kind.__next__(self), "__module__": "itertools"}
    return type(kind.__name__, (kind,), members)


ENDLESS_ITERATORS = {name: _stoppable(getattr(itertools, name)) for name in ("count", "cycle", "repeat")}

"""What a runner and its job may ask of each other, whichever back end runs the job."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol

TIMED_OUT, OUT_OF_MEMORY, CRASHED = "ran out of time", "used up the memory", "crashed Python"


class TimeLimitExceeded(BaseException):
    """Interrupts code that has had its time. `except Exception` does not stop it."""


class Transcript(NamedTuple):
    """What a job told, and then TIMED_OUT, OUT_OF_MEMORY or CRASHED if it did not finish."""

    messages: list[Any]
    fault: str


class Heartbeat(Protocol):
    """A job's line to its runner. The job calls it before each thing that may fail."""

    def __call__(self, message: object, seconds: float = 0) -> None:
        """Send a message. Given `seconds`, the job is ended unless it calls again in that time."""

    def time_limit(self, seconds: float) -> AbstractContextManager[None]:
        """Raise TimeLimitExceeded in code that runs too long. That spares the job, but it can be ignored."""

    def limit_memory(self, megabytes: int) -> None:
        """From now on, allow no more memory than this."""


class Runner(Protocol):
    """Runs jobs that may hang, crash, print or wait for input, and comes to no harm."""

    def run(self, job: Callable[..., None], *arguments: object, seconds: float | None = None) -> Transcript:
        """Call `job(tell, *arguments)`, where `tell` is a Heartbeat. It has so many `seconds` in all."""

    def close(self) -> None:
        """Let go of whatever the jobs have used."""

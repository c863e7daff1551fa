"""Running other people's code so that it can be stopped: for matches, for checks and for grading."""

from ..support.limits import IN_BROWSER
from .protocol import Runner


def runner() -> Runner:
    """The back end that suits this Python: a subprocess or, in the browser, this process."""
    if IN_BROWSER:
        from .browser import watch
        from .in_process import InProcessRunner

        return InProcessRunner(watch)
    from .subprocess_runner import Supervisor

    return Supervisor()

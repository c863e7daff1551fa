"""Running other people's code so that it can be stopped: for matches, for checks and for grading."""

from .protocol import Runner


def runner() -> Runner:
    """The back end that suits this Python."""
    from .subprocess_runner import Supervisor

    return Supervisor()

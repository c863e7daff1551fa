"""Showing a student the code that really runs."""

import inspect
from collections.abc import Callable
from typing import Any

from IPython.display import Code

from .. import lookahead, textbook


def source(function: Callable[..., Any]) -> Code:
    """A function's source. For `minimax` and `alphabeta` it is the search itself, without the checks before it."""
    if function in (lookahead.minimax, lookahead.alphabeta):
        function = getattr(textbook, function.__name__)
    return Code(inspect.getsource(function), language="python")

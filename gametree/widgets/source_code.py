"""Showing a student the code that really runs."""

import inspect
from collections.abc import Callable
from typing import Any

from IPython.display import Code

from ..analysis import checked
from ..core import minimax as textbook


def source(*functions: Callable[..., Any]) -> Code:
    """The source of some functions. Of a textbook search it is the search itself, without the checks before it."""
    wrapped = (checked.minimax, checked.alphabeta, checked.expectiminimax)
    texts = (inspect.getsource(getattr(textbook, f.__name__) if f in wrapped else f) for f in functions)
    return Code("\n\n".join(texts), language="python")

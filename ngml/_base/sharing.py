"""One-vs-all trains a model for each class, and a search one for each C, on the same examples.

What does not depend on y or C, such as rows of kernel values, the tuned solvers ask for through
``shared``, and so it is computed once. Nothing is kept beyond the fit or the search.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

Result = TypeVar("Result")

_last_calls: ContextVar[dict[Any, Any] | None] = ContextVar("last calls", default=None)


@contextmanager
def sharing() -> Iterator[None]:
    """Within this block, ``shared`` remembers. The outermost block frees the memory."""
    outer = _last_calls.get()
    token = _last_calls.set({} if outer is None else outer)
    try:
        yield
    finally:
        _last_calls.reset(token)


def shared(function: Callable[..., Result], *arguments: Any) -> Result:
    """function(*arguments), or its last result if that came from equal arguments."""
    calls = _last_calls.get()
    if calls is None:
        return function(*arguments)
    if function not in calls or calls[function][0] != arguments:
        calls.pop(function, None)
        calls[function] = arguments, function(*arguments)
    result: Result = calls[function][1]
    return result

"""pdb, on the lesson and the caller's code alone."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from ngml.explain._scope import Scope, prepared


def debug(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Open pdb on the first line of ``function(*args, **kwargs)``, and return its result.

    ``step`` goes only where :func:`trace` goes, so it passes over checks, solvers, matrix
    arithmetic and other libraries. A breakpoint stops anywhere. After ``quit`` the result is None.

    >>> from ngml import regression
    >>> debug(regression.cost, [2, 2], [0, 1, 2, 3], [4, 7, 7, 8])  # doctest: +SKIP
    """
    import pdb  # It is slow to import, and Jupyter puts its own class in it.

    class Debugger(pdb.Pdb):
        def stop_here(self, frame: FrameType) -> bool:
            shows, is_due = scope.shows(frame), super().stop_here(frame)
            if is_due and not shows:
                self.set_step()  # on to the next line that does show
            return is_due and shows

        def preloop(self) -> None:
            super().preloop()
            for frame, _ in self.stack:  # pdb watches only the direct caller, which may be hidden.
                frame.f_trace = self.trace_dispatch

    call, scope, tracer = prepared(function, args, kwargs), Scope(), sys.gettrace()
    try:
        return Debugger(nosigint=True).runcall(call)
    finally:
        sys.settrace(tracer)

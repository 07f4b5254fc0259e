"""The arguments of gradient descent. Some are the caller's functions, whose results are checked."""

from collections.abc import Callable
from typing import Any

from ngml._base import inputs
from ngml._checks.formulas import setting, vector
from ngml.aliases import Number, VectorLike
from ngml.errors import DataError, ShapeError
from ngml.linalg import Vector

# It is told of a number that is not finite, and may raise an error that explains why.
OnOverflow = Callable[[Exception], None]


class Cost:
    """A cost that gives one finite number: a float, unless the run is ``exact``."""

    def __init__(
        self, function: Callable[[Vector], Any], exact: bool, on_overflow: OnOverflow
    ) -> None:
        self.function = function
        self.exact = exact
        self.on_overflow = on_overflow

    def __call__(self, theta: Vector) -> Number:
        try:
            given = self.function(theta)
            if getattr(given, "shape", None) == (1, 1):  # as from eᵀe
                given = given[0, 0]
            J: Number = inputs.number(given, "The cost")
            return J if self.exact else float(J)
        except (OverflowError, DataError) as error:
            self.on_overflow(error)
            raise


class Gradient:
    """A gradient that gives a Vector as long as θ. It remembers the last, which is needed twice."""

    def __init__(
        self, function: Callable[[Vector], VectorLike], on_overflow: OnOverflow | None = None
    ) -> None:
        self.function = function
        self.on_overflow = on_overflow
        self.last: tuple[Vector, Vector] | None = None  # a θ, and the gradient there

    def __call__(self, theta: Vector) -> Vector:
        if self.last is not None and self.last[0] is theta:
            return self.last[1]
        try:
            g = vector(self.function(theta), "the gradient")
        except (OverflowError, DataError) as error:
            if self.on_overflow is not None:
                self.on_overflow(error)
            raise
        if len(g.entries) != len(theta.entries):
            cause = f"The gradient has length {len(g)} and theta has length {len(theta)}."
            raise ShapeError(cause, check_gradient="return one derivative for each parameter")
        self.last = theta, g
        return g


class Schedule:
    """A function from the step k to α, whether α was given as a number or as such a function."""

    def __init__(self, alpha: Any, convert: Callable[[Number], Number] = lambda a: a) -> None:
        self.function = alpha if callable(alpha) else None
        self.convert = convert
        self.latest = convert(setting(alpha=alpha(0) if callable(alpha) else alpha))

    def __call__(self, k: int) -> Number:
        if self.function is not None:
            self.latest = self.convert(setting(alpha=self.function(k)))
        return self.latest


def descent(gradient: Any, start: VectorLike, alpha: Any) -> tuple[Gradient, Vector, Schedule]:
    """The arguments of descend."""
    if not isinstance(gradient, Gradient):
        gradient = Gradient(gradient)
    if not isinstance(alpha, Schedule):
        alpha = Schedule(alpha)
    return gradient, vector(start, "start"), alpha

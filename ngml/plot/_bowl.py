"""A cost of two parameters, J(θ₀, θ₁), and runs of descent on it."""

import math
from collections.abc import Callable
from functools import partial
from itertools import chain, product
from statistics import pstdev
from typing import Any

from ngml import regression
from ngml._base import inputs
from ngml._base.advice import warn
from ngml.aliases import Array, Row
from ngml.errors import NgmlWarning, ShapeError
from ngml.features import Scaler, mean, scaled
from ngml.linalg import Matrix, Vector
from ngml.linalg.arithmetic import finite
from ngml.plot._given import (
    check_columns,
    floats,
    label_of,
    several,
    some_steps,
    steps_of,
    with_numbers,
)
from ngml.plot._panel import Panel, Range, span, within
from ngml.plot._svg import INK, colour


class Bowl:
    """``best`` is the minimum's θ, ``lowest`` the cost there, and ``paths`` has each run's θs."""

    best: Row
    function: Any

    def __init__(self, X: Any, y: Any, runs: Any) -> None:
        named = {} if runs is None else several(runs, "gradient descent")
        histories = {label_of(name): steps_of(run) for name, run in named.items()}
        self.paths = {}
        self.notes = []
        for label, steps in histories.items():
            must_have_one_feature("the run", len(steps[0].theta) - 1)
            shown, notes = some_steps(len(steps))
            self.paths[label] = [floats(steps[i].theta, "θ") for i in shown]
            self.notes += notes
        if callable(X):
            self.function = X
            self.mean, self.spread = 0.0, 1.0
            self.best = min(chain(*self.paths.values()), key=self.J, default=[0.0, 0.0])
        else:
            self._measure(X, y, next(iter(named.values()), None))  # The first says which cost.
        self._find_minimum()
        # At the usual start, θ = 0, neither scaling nor λ would show. So go by the second step.
        for step in [s for steps in histories.values() for s in steps[1:2] if hasattr(s, "cost")]:
            if not math.isclose(step.cost, self.J(step.theta), abs_tol=1e-9 * abs(self.J([0, 0]))):
                cause = "The run's costs are not those of this X and y."
                warn(NgmlWarning(cause, model="if its model has scale or lam, give the model"))

    def J(self, theta: Row) -> float:
        return float(inputs.number(self.function(Vector(theta)), "The cost"))

    def _measure(self, X: Array, y: Array, run: Any) -> None:
        """The minimum and the shape of the squared error, as this run's model has it."""
        rows, y = with_numbers(X, y)
        must_have_one_feature("X", len(rows[0]))
        check_columns(run, X, n=1)
        self.scaler = Scaler().fit(rows) if getattr(run, "scale", False) else None
        table = scaled(Matrix(rows), self.scaler)
        lam = float(getattr(run, "lam", 0))
        if self.scaler:
            self.notes.append("The model scales x, so θ here is that of the scaled feature.")
        self.function = partial(regression.cost, X=table, y=Vector(y), lam=lam)
        self.mean = mean(table.entries)
        self.spread = math.hypot(pstdev(table.entries), math.sqrt(lam / len(y)))  # λ curves it too.
        if self.spread > 1e-14 * abs(self.mean):
            centred = [x - self.mean for x in table.entries]  # or a large x would look constant
            height, slope = regression.normal_equation(centred, y, lam=lam)
            self.best = [height - slope * self.mean, slope]
        else:
            self.best = [mean(y), 0.0]
            self.spread = 0
            self.notes.append("x is constant, so the cost has a whole line of minima.")

    def _find_minimum(self) -> None:
        """If J rises as the squared error does, we have it. If not, search from where we are."""
        window = self.window()
        self.lowest = self.J(self.best)
        self.is_squared = all(map(self._rises_as_squared, product(*window)))
        if not self.is_squared:
            self.best = lowest_near(self.J, self.best, [(high - low) / 8 for low, high in window])
            self.lowest = self.J(self.best)

    def _rises_as_squared(self, theta: Row) -> bool:
        """Allow for rounding: where x is far from 0, θ₀ and θ₁x cancel, and h loses digits."""
        expected = self.lowest + self.rise(theta)
        size = math.hypot(self.mean, self.spread)
        slip = 4 * sum(math.ulp(abs(t0) + abs(t1) * size) for t0, t1 in (theta, self.best))  # in h
        allowed = slip * (math.sqrt(2 * abs(expected)) + slip)
        return math.isclose(self.J(theta), expected, rel_tol=1e-6, abs_tol=allowed)

    def rise(self, theta: Row) -> float:
        """The squared error's J above its lowest. This form loses no digits to subtraction."""
        d0, d1 = (t - best for t, best in zip(theta, self.best))
        length = math.hypot(d0 + self.mean * d1, self.spread * d1)
        return finite(length * length / 2)

    def cost(self, theta: Row) -> float:
        return self.lowest + self.rise(theta) if self.is_squared else self.J(theta)

    def window(self) -> tuple[Range, Range]:
        """Centred on the minimum, and reaching past the start. Where the run ends plays no part."""
        start = max((path[0] for path in self.paths.values()), key=self.rise, default=[0, 0])
        size = math.hypot(self.mean, self.spread) or 1  # of x: θ₁ moves h this much more than θ₀
        reach = math.sqrt(2 * self.rise(start))
        from_0 = math.sqrt(2 * self.rise([0, 0]))
        if reach <= 1e-9 * from_0:  # It starts at the minimum.
            reach = from_0 or 1
        ranges = []
        for least, first, best in zip((reach, reach / size), start, self.best):
            half = 1.3 * max(least, abs(first - best))
            ranges.append(span([best - half, best + half], 0))
        return ranges[0], ranges[1]

    def draw_descent(self, panel: Panel) -> None:
        """The path, up to the step that leaves the picture for good; and the minimum."""
        panel.notes += self.notes
        for k, (label, path) in enumerate(self.paths.items(), 1):
            last = max((i for i, at in enumerate(panel.shares(path)) if within(at)), default=-2)
            steps = path[: last + 2]
            panel.lines([steps], colour(k), label, 1.5)
            panel.marks(steps, "circle", 2.5, fill=colour(k))
            panel.marks(steps[:1], "square", 4.5, "start", fill="white", stroke=INK)
            if last < len(path) - 1:
                panel.notes.append("The path leaves the picture, and is cut off there.")
        label = f"minimum, J = {self.lowest:.4g}"
        panel.marks([self.best], "cross", 5, label, stroke=INK, stroke_width=2)


def must_have_one_feature(name: str, n: int) -> None:
    if n != 1:
        cause = f"The cost can be drawn against θ for one feature, but {name} has {n}."
        raise ShapeError(cause, column="choose one column", history="use plot.history")


def lowest_near(J: Callable[[Row], float], theta: Row, steps: Row) -> Row:
    """A minimum of J. Move while a step in some direction helps, and then halve the steps."""
    scale = 1.0
    for _ in range(500):
        near = product(*([t, t - scale * step, t + scale * step] for t, step in zip(theta, steps)))
        before, theta = theta, min(near, key=J)
        scale /= 2 if theta == before else 1
        if scale < 1e-6:
            break
    return theta

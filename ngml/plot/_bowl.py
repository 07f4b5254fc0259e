"""A cost of two parameters, J(θ₀, θ₁), and runs of descent on it."""

import math
from functools import partial
from itertools import chain, product
from typing import Any

from ngml import regression
from ngml._base import inputs
from ngml._base.advice import warn
from ngml.aliases import Array, Row
from ngml.errors import NgmlWarning, ShapeError
from ngml.features import Scaler, in_original_units, mean, scaled
from ngml.linalg import Matrix, Vector
from ngml.linalg.arithmetic import finite
from ngml.plot._curves import label_of, lowest_near, some_steps, steps_of, thinned
from ngml.plot._given import check_columns, several, with_numbers
from ngml.plot._panel import Panel, Range, span, within
from ngml.plot._svg import INK, colour

LEAVES = "The path leaves the picture, and is cut off there."


class Bowl:
    """``best`` is the minimum's θ, ``lowest`` the cost there, and ``paths`` has each run's θs."""

    best: Row
    function: Any

    def __init__(self, X: Any, y: Any, runs: Any) -> None:
        named = {} if runs is None else several(runs, "gradient descent")
        histories = {label_of(name): steps_of(run) for name, run in named.items()}
        self.paths = {
            label: [inputs.floats(list(steps[i].theta)) for i in some_steps(len(steps))]
            for label, steps in histories.items()
        }
        for path in self.paths.values():
            _must_have_one_feature("the run", len(path[0]) - 1)
        longest = max(map(len, histories.values()), default=0)
        self.notes = [thinned(longest)] if len(some_steps(longest)) < longest else []
        self.is_squared = not callable(X)
        if callable(X):
            self.function, self.mean, self.spread = X, 0.0, 1.0
            self.best = min([*chain(*self.paths.values())] or [[0.0, 0.0]], key=self.J)
        else:
            self._measure(X, y, next(iter(named.values()), None))  # The first says which cost.
        self.lowest = self.J(self.best)
        self._find_minimum()
        # At the usual start, θ = 0, neither scaling nor λ would show. So go by the second step.
        for step in [s for steps in histories.values() for s in steps[1:2] if hasattr(s, "cost")]:
            if not math.isclose(step.cost, self.J(step.theta), abs_tol=1e-9 * abs(self.J([0, 0]))):
                cause = "The run's costs are not those of this X and y."
                warn(NgmlWarning(cause, model="if its model has scale or lam, give the model"))

    def J(self, theta: Row) -> float:
        return float(inputs.number(self.function(Vector(theta)), "The cost"))

    def _find_minimum(self) -> None:
        """The squared error has a formula for it. For any other cost, search from where we are."""
        window = self.window()
        self.is_squared = self.is_squared and all(
            math.isclose(self.J(corner), self.lowest + self.rise(corner), rel_tol=1e-6)
            for corner in product(*window)
        )
        if not self.is_squared:
            self.best = lowest_near(self.J, self.best, [(high - low) / 8 for low, high in window])
            self.lowest = self.J(self.best)

    def _measure(self, X: Array, y: Array, run: Any) -> None:
        rows, y = with_numbers(X, y)
        _must_have_one_feature("X", len(rows[0]))
        check_columns(run, X, n=1)
        self.scaler = Scaler().fit(rows) if getattr(run, "scale", False) else None
        table, lam = scaled(Matrix(rows), self.scaler), float(getattr(run, "lam", 0))
        if self.scaler:
            self.notes.append("The model scales x, so θ here is that of the scaled feature.")
        self.function = partial(regression.cost, X=table, y=Vector(y), lam=lam)
        scaler = Scaler().fit(table)
        (self.mean,), (spread,) = scaler.mean_, scaler.scale_
        if max(table.entries) - min(table.entries) <= 1e-14 * abs(self.mean):
            self.best, spread = [mean(y), 0.0], 0
        else:
            scaled_lam = min(lam / spread / spread, 1e300)
            theta = regression.normal_equation(scaler.transform(table), y, lam=scaled_lam)
            self.best = in_original_units(theta, scaler).entries
        self.spread = math.hypot(spread, math.sqrt(lam / len(y)))  # λ adds to θ₁'s curvature
        if not self.spread:
            self.notes.append("x is constant, so the cost has a whole line of minima.")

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
        if reach <= 1e-9 * math.hypot(self.best[0], size * self.best[1]):  # starts at the minimum
            reach = (
                math.sqrt(2 * abs(self.J([0, 0]))) if self.is_squared else math.hypot(*self.best)
            )
            reach = reach or 1
        ranges = []
        for least, first, best in zip((reach, reach / size), start, self.best):
            half = 1.3 * max(least, abs(first - best))
            ranges.append(span([best - half, best + half], 0))
        return ranges[0], ranges[1]

    def draw_descent(self, panel: Panel) -> None:
        """The path, up to the step that leaves the picture for good; and the minimum."""
        panel.notes += self.notes
        for k, (label, path) in enumerate(self.paths.items(), 1):
            inside = [i for i, at in enumerate(panel.shares(path)) if within(at)] or [-2]
            steps, ink = path[: inside[-1] + 2], colour(k)
            panel.lines([steps], ink, label, 1.5)
            panel.marks(steps, "circle", 2.5, fill=ink)
            key = "start" * (k == 1)
            panel.marks(steps[:1], "square", 5, key, fill="white", stroke=ink, stroke_width=2)
            if inside[-1] < len(path) - 1 and LEAVES not in panel.notes:
                panel.notes.append(LEAVES)
        label = f"minimum, J = {self.lowest:.4g}"
        panel.marks([self.best], "cross", 5, label, stroke=INK, stroke_width=2)


def _must_have_one_feature(name: str, n: int) -> None:
    if n != 1:
        cause = f"J(θ₀, θ₁) can be drawn for one feature, but {name} has {n}."
        raise ShapeError(cause, column="choose one column", history="use plot.history")

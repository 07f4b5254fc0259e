"""Linear regression's cost on one feature, J(θ₀, θ₁), and runs of descent on it."""

import math
from itertools import product
from typing import Any

from ngml import regression
from ngml._base import inputs
from ngml._base.advice import warn
from ngml.aliases import Array, Row, Rows
from ngml.errors import NgmlWarning, ShapeError
from ngml.features import Scaler, in_original_units, mean
from ngml.linalg import Matrix, Vector
from ngml.linalg.arithmetic import finite
from ngml.plot._curves import label_of, some_steps, steps_of, thinned
from ngml.plot._given import check_columns, several, with_numbers
from ngml.plot._panel import Panel, Range, span, within
from ngml.plot._svg import INK, colour

LEAVES = "The path leaves the picture, and is cut off there."


class Bowl:
    """``best`` is the minimum's θ, ``lowest`` the cost there, and ``paths`` has each run's θs."""

    best: list[float]
    lowest: float

    def __init__(self, X: Array, y: Array, runs: Any) -> None:
        rows, answers = with_numbers(X, y)
        named = {} if runs is None else several(runs, "gradient descent")
        histories = {label_of(name): steps_of(run) for name, run in named.items()}
        counts = [("the run", len(steps[0].theta) - 1) for steps in histories.values()]
        for name, n in ("X", len(rows[0])), *counts:
            if n != 1:
                raise ShapeError(
                    f"J(θ₀, θ₁) can be drawn for one feature, but {name} has {n}. "
                    "Choose one column, or use plot.history."
                )
        run = next(iter(named.values()), None)  # The first says which cost it is.
        check_columns(run, X, n=1)
        self.examples = [(x, y_i) for (x,), y_i in zip(rows, answers)]
        self.paths = {
            label: [inputs.floats(list(steps[i].theta)) for i in some_steps(len(steps))]
            for label, steps in histories.items()
        }
        longest = max(map(len, histories.values()), default=0)
        self.notes = [thinned(longest)] if len(some_steps(longest)) < longest else []
        self.scaler = Scaler().fit(rows) if getattr(run, "scale", False) else None
        if self.scaler:
            rows = self.scaler.transform(rows)
            self.notes.append("The model scales x, so θ here is that of the scaled feature.")
        lam = float(getattr(run, "lam", 0))
        self.problem = Matrix(rows), Vector(answers), lam
        self._measure(rows, answers, lam)
        self._follow_an_edited_cost()
        # At the usual start, θ = 0, neither scaling nor λ would show. So go by the second step.
        for step in [s for steps in histories.values() for s in steps[1:2] if hasattr(s, "cost")]:
            if not math.isclose(step.cost, self.J(step.theta), abs_tol=1e-9 * abs(self.J([0, 0]))):
                cause = "The run's costs are not those of this X and y."
                warn(NgmlWarning(cause, model="if its model has scale or lam, give the model"))

    def J(self, theta: Row) -> float:
        return float(regression.cost(theta, *self.problem))

    def _follow_an_edited_cost(self) -> None:
        """If J is not the squared error, find its minimum on finer and finer grids."""
        (left, right), (low, high) = self.window()
        self.is_squared = all(
            math.isclose(self.J(corner), self.lowest + self.rise(corner), rel_tol=1e-6)
            for corner in product((left, right), (low, high))
        )
        for k in range(0 if self.is_squared else 40):
            steps = [(right - left) / 8 * 0.7**k, (high - low) / 8 * 0.7**k]
            near = [[t + i * step for i in range(-4, 5)] for t, step in zip(self.best, steps)]
            self.lowest, self.best = min((self.J(theta), list(theta)) for theta in product(*near))

    def _measure(self, X: Rows, y: Row, lam: float) -> None:
        scaler = Scaler().fit(X)
        (self.mean,), (spread,) = scaler.mean_, scaler.scale_
        if max(X, key=sum)[0] - min(X, key=sum)[0] <= 1e-14 * abs(self.mean):
            self.best, spread = [mean(y), 0.0], 0
        else:
            scaled_lam = min(lam / spread / spread, 1e300)
            theta = regression.normal_equation(scaler.transform(X), y, lam=scaled_lam)
            self.best = in_original_units(theta, scaler).tolist()
        self.lowest = self.J(self.best)
        self.spread = math.hypot(spread, math.sqrt(lam / len(X)))  # λ adds to θ₁'s curvature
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
            reach = math.sqrt(2 * abs(self.J([0, 0]))) or 1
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

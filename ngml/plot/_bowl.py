"""Linear regression's cost on one feature, J(θ₀, θ₁), and a run of descent on it."""

import math
from typing import Any

from ngml import regression
from ngml._base import inputs
from ngml._base.advice import warn
from ngml._base.inputs import Array, Row, Rows
from ngml.errors import NgmlWarning, ShapeError
from ngml.features import Scaler, in_original_units, mean
from ngml.plot._curves import some_steps, steps_of, thinned
from ngml.plot._given import check_columns, with_numbers
from ngml.plot._panel import Panel, Range, span, within
from ngml.plot._svg import INK, colour


class Bowl:
    """``best`` is the θ at the bottom, ``lowest`` the cost there, and ``path`` the run's θs."""

    def __init__(self, X: Array, y: Array, run: Any) -> None:
        rows, answers = with_numbers(X, y)
        steps = [] if run is None else steps_of(run)
        for name, n in ("X", len(rows[0])), ("the run", len(steps[0].theta) - 1 if steps else 1):
            if n != 1:
                raise ShapeError(
                    f"J(θ₀, θ₁) can be drawn for one feature, but {name} has {n}. "
                    "Choose one column, or use plot.history."
                )
        check_columns(run, X, n=1)
        self.examples = [(x, y_i) for (x,), y_i in zip(rows, answers)]
        self.path = [inputs.floats(steps[i].theta.tolist()) for i in some_steps(len(steps))]
        self.notes = [thinned(len(steps))] if len(self.path) < len(steps) else []
        self.scaler = Scaler().fit(rows) if getattr(run, "scale", False) else None
        if self.scaler:
            rows = self.scaler.transform(rows)
            self.notes.append("The model scales x, so θ here is that of the scaled feature.")
        lam = float(getattr(run, "lam", 0))
        self._measure(rows, answers, lam)
        for step in steps[1:2]:  # at the usual start, θ = 0, neither scaling nor λ would show
            J = regression.cost(step.theta, rows, answers, lam)
            if not math.isclose(J, step.cost, rel_tol=1e-6, abs_tol=1e-9 * self.cost([0, 0])):
                cause = (
                    "The run's costs are not those of this X and y, so its path does not belong "
                    "on this bowl."
                )
                remedy = "if it came from a model with scale or lam, give the model"
                warn(NgmlWarning(cause, model=remedy))

    def _measure(self, X: Rows, y: Row, lam: float) -> None:
        scaler = Scaler().fit(X)
        (self.mean,), (spread,) = scaler.mean_, scaler.scale_
        if max(X, key=sum)[0] - min(X, key=sum)[0] <= 1e-14 * abs(self.mean):
            self.best, spread = [mean(y), 0.0], 0
        else:
            scaled_lam = min(lam / spread / spread, 1e300)
            theta = regression.normal_equation(scaler.transform(X), y, lam=scaled_lam)
            self.best = in_original_units(theta, scaler).tolist()
        self.lowest = float(regression.cost(self.best, X, y, lam))
        self.spread = math.hypot(spread, math.sqrt(lam / len(X)))  # λ adds to θ₁'s curvature
        if not self.spread:
            self.notes.append("x is constant, so the bowl is a trough, with no one lowest point.")

    def rise(self, theta: Row) -> float:
        """J above its lowest. Any examples with this mean and spread agree on it: so take two."""
        away = [t - best for t, best in zip(theta, self.best)]
        two = [self.mean - self.spread, self.mean + self.spread]
        return float(regression.cost(away, two, [0, 0]))

    def cost(self, theta: Row) -> float:
        return self.lowest + self.rise(theta)

    def window(self) -> tuple[Range, Range]:
        """Centred on the bottom, and reaching past the start. Where the run ends plays no part."""
        start = self.path[0] if self.path else [0, 0]
        size = math.hypot(self.mean, self.spread) or 1  # of x: θ₁ moves h this much more than θ₀
        reach = math.sqrt(2 * self.rise(start))
        if reach <= 1e-9 * math.hypot(self.best[0], size * self.best[1]):  # starts at the bottom
            reach = math.sqrt(2 * self.cost([0, 0])) or 1
        ranges = []
        for least, first, best in zip((reach, reach / size), start, self.best):
            half = 1.3 * max(least, abs(first - best))
            ranges.append(span([best - half, best + half], 0))
        return ranges[0], ranges[1]

    def draw_descent(self, panel: Panel) -> None:
        """The path, up to the step that leaves the picture for good; and the minimum."""
        inside = [i for i, at in enumerate(panel.shares(self.path)) if within(at)]
        panel.notes += self.notes
        if inside:
            steps, red = self.path[: inside[-1] + 2], colour(1)
            panel.lines([steps], red, "gradient descent", 1.5)
            panel.marks(steps, "circle", 2.5, fill=red)
            panel.marks(steps[:1], "square", 5, "start", fill="white", stroke=red, stroke_width=2)
            if inside[-1] < len(self.path) - 1:
                panel.notes.append("The path leaves the picture, and is cut off there.")
        label = f"minimum, J = {self.lowest:.4g}"
        panel.marks([self.best], "cross", 5, label, stroke=INK, stroke_width=2)

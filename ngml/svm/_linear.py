"""The SVM without a kernel."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from math import dist

from ngml._inputs import Array, Number, Rows
from ngml.estimator import _Training
from ngml.linalg._dot import dot
from ngml.optimize._duality import Solution, assess
from ngml.optimize._interior_point import interior_point
from ngml.optimize._smo import KernelRow, smo
from ngml.svm._base import INTERIOR_POINT_GAP, SMO_GAP, SVM, cached


@dataclass(eq=False)
class LinearSVM(SVM):
    """The θ that minimises :func:`ngml.svm.cost`: the notes' "linear kernel", or no kernel.

    :param C: the price of a mistake. A large C fits the examples closely, and may overfit.
    :param scale: scale the features first. ``predict`` and ``theta_`` stay in your units, while
        ``C`` and ``cost_`` refer to the scaled features.
    :param tolerance: the duality gap at which to stop. None means 1e-8 for the interior-point
        solver (few features), and 1e-4 for SMO (many). A solver that stops short of it gives a
        :class:`~ngml.ConvergenceWarning`.

    After ``fit``: ``theta_`` and ``cost_``; ``gap_``, a proof that at most that share of the cost
    could still be saved; and ``support_``, the rows (from 0) that are on or inside the margin, to
    within 0.001 of the score.

    >>> model = LinearSVM(C=100).fit([1, 2, 4, 5], [0, 0, 1, 1])
    >>> round(model.theta_, 6), round(model.cost_, 6), model.support_, model.gap_ < 1e-8
    (Vector([-3.0, 1.0]), 0.5, [1, 2], True)
    """

    C: Number = 1
    scale: bool = False
    tolerance: float | None = None

    def _prepare(self, X: Array) -> _Training:
        training = super()._prepare(X)
        training.shared = LinearProblem(training.X)
        return training

    def _learn(self, training: _Training, y: list[int]) -> None:
        theta, solution, wanted_gap = training.shared.solve(y, self.C, self.tolerance)
        self._set_theta(theta)
        self._report(solution, wanted_gap)


class LinearProblem:
    """A linear SVM on the features X, to be solved for any labels and any C."""

    def __init__(self, X: Rows) -> None:
        self.X = X

    def solve(
        self, labels: list[int], C: Number, tolerance: float | None
    ) -> tuple[list[float], Solution, float]:
        """θ, the solution that it belongs to, and the gap that was asked of the solver."""
        X, y, C = self.X, [2 * label - 1 for label in labels], float(C)
        m, n = len(X), len(X[0])
        if suits_smo(m, n):
            gap = tolerance or SMO_GAP
            w = smo(self.row, self.squares, y, C, gap).weights
            slopes = [dot(w, column) for column in zip(*X)]
            scores, size = [dot(slopes, x) for x in X], dot(slopes, slopes)
            solution = assess(w, scores, y, C, size, bound=dot(w, y) - size / 2)  # from θ itself
            if solution.gap <= gap or n * n * (m + n / 3) > 1e9:
                return [solution.intercept, *slopes], solution, gap
        gap = tolerance or INTERIOR_POINT_GAP
        slopes, solution = interior_point(X, y, C, gap)
        return [solution.intercept, *slopes], solution, gap

    @cached_property
    def squares(self) -> list[float]:
        return [dot(x, x) for x in self.X]

    @cached_property
    def row(self) -> KernelRow:
        """Example i's dot product with each example."""
        m, n = len(self.X), len(self.X[0])
        sparse = sum(x.count(0.0) for x in self.X) > 0.75 * m * n
        return cached(_sparse_rows(self.X) if sparse else _dense_rows(self.X, self.squares), m)


def suits_smo(m: int, n: int) -> bool:
    """Are there too many features for the interior-point method?

    Its steps cost m·n², and some 25 of them finish any problem. SMO's steps are cheap, but hard
    problems need too many.
    """
    return n > max(64, m / 40)


def _dense_rows(X: Rows, squares: list[float]) -> Callable[[int], list[float]]:
    """xᵀz = (‖x‖² + ‖z‖² − ‖x − z‖²) / 2, because math.dist is quicker than any dot product."""
    points = list(map(tuple, X))

    def row(i: int) -> list[float]:
        distances = map(dist, repeat(points[i]), points)
        return [(squares[i] + square - d * d) / 2 for square, d in zip(squares, distances)]

    return row


def _sparse_rows(X: Rows) -> Callable[[int], list[float]]:
    """Most values are 0. For each feature, list the examples that have it, and visit only those."""
    nonzero = [[(k, a) for k, a in enumerate(column) if a] for column in zip(*X)]

    def row(i: int) -> list[float]:
        totals = [0.0] * len(X)
        for a, column in zip(X[i], nonzero):
            if a:
                for k, b in column:
                    totals[k] += a * b
        return totals

    return row

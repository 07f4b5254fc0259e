"""What the three SVMs share: settings, kernel values, and the report on the solution."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from ngml import _inputs
from ngml._inputs import Array, Number, Row, Rows
from ngml.errors import ConvergenceWarning, NgmlError, _warn
from ngml.estimator import Classifier, _Training
from ngml.features import Scaler
from ngml.kernels import Gaussian, String
from ngml.kernels._base import Kernel, Similarity, as_kernel
from ngml.kernels._formulas import Histogram
from ngml.linalg._dot import dot
from ngml.optimize._duality import Solution
from ngml.optimize._smo import KernelRow, packed

CACHE_BYTES = 256_000_000
SMO_GAP = 1e-4
INTERIOR_POINT_GAP = 1e-8
ON_MARGIN = 1e-3  # an example whose margin is within this of 1 counts as on the margin


def cached(row: Callable[[int], list[float]], m: int) -> KernelRow:
    """Keep the rows of the Gram matrix that were used last, as far as the budget allows."""
    return lru_cache(max(2, CACHE_BYTES // (8 * m)))(lambda i: packed(row(i)))


class SVM(Classifier):
    """The base of the three SVMs."""

    C: Number
    scale: bool
    tolerance: float | None
    gap_: float
    support_: list[int]

    def _fit(self, training: _Training, y: Any) -> None:
        _inputs.positive(self.C, "C")
        if self.tolerance is not None:
            _inputs.positive(self.tolerance, "tolerance")
        super()._fit(training, y)
        models = self._two_class_models()
        self.gap_ = max(model.gap_ for model in models)
        self.support_ = sorted({i for model in models for i in model.support_})

    def _two_class_models(self) -> Row:
        return self.models_ if len(self.classes_) > 2 else [self]

    def _report(self, solution: Solution, wanted_gap: float) -> None:
        self.cost_, self.gap_ = solution.cost, solution.gap
        self.support_ = [i for i, margin in enumerate(solution.margins) if margin <= 1 + ON_MARGIN]
        if self.gap_ > wanted_gap:
            advice = "Lower C" if self.scale else "Scale the features (scale=True), or lower C"
            _warn(
                f"The solver stopped at a duality gap of {self.gap_:.3g}, short of {wanted_gap:g}: "
                f"up to that share of the cost, {self.cost_:.6g}, could still be saved. {advice}.",
                ConvergenceWarning,
            )


class SVMWithKernel(SVM):
    """The base of the two SVMs that have a kernel."""

    kernel: Similarity
    _kernel: Kernel  # as it was at the last fit
    _points: Row  # what a new example is compared with: the landmarks, or the support vectors
    _thetas: Rows  # for each two-class model, the intercept and then a weight for each point

    def _scores(self, X: Rows) -> list[float]:
        return [score for (score,) in self._score_table(X)]

    def _score_table(self, X: Rows) -> Rows:
        """One-vs-all finds each similarity once, for all its models."""
        lines = [(theta[0], theta[1:]) for theta in self._thetas]
        F = (self._similarities(x) for x in self._kernel._prepare(X))
        return [[intercept + dot(weights, f) for intercept, weights in lines] for f in F]

    def _similarities(self, x: Any) -> Row:
        return self._kernel._row(x, self._points)

    def _check(self, X: Array) -> list[Any]:
        return self._checked_by(as_kernel(self.kernel), X, "X")

    @staticmethod
    def _checked_by(kernel: Kernel, X: Array, name: str) -> list[Any]:
        return [x if isinstance(x, str) else _inputs.floats(x) for x in kernel._check(X, name)]

    def _prepare(self, X: Array) -> _Training:
        kernel = as_kernel(self.kernel)
        if self.scale and isinstance(kernel, Histogram):
            raise NgmlError(
                f"Scaling makes values negative, and {kernel} compares counts. Use scale=False."
            )
        training = super()._prepare(X)
        if isinstance(kernel, Gaussian) and not self.scale:
            _warn_if_uneven(training.X)
        if isinstance(kernel, String) and max(map(len, training.X)) < kernel.length:
            raise NgmlError(f"Every text is too short for {kernel} to compare. Lower its length.")
        return training


def _warn_if_uneven(X: list[Any]) -> None:
    spreads = zip(Scaler().fit(X).scale_, zip(*X))
    varying = [(s, j) for j, (s, column) in enumerate(spreads, 1) if len(set(column)) > 1]
    if varying and max(varying)[0] > 10 * min(varying)[0]:
        (small, i), (large, j) = min(varying), max(varying)
        _warn(
            f"Column {j} of X has {large / small:,.0f} times the spread of column {i}, so the "
            "Gaussian kernel will hardly see the smaller one. Use scale=True."
        )

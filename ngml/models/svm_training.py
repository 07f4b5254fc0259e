"""What the SVM models share: the choice of a method, and the proof of the result.

Descent is the notes' method, and is in ``svm/descent.py``. It is slow, so the default
is SMO, which is in ``svm/dual.py``. SMO also finds a *bound*, a number that no cost can
go below. A cost that has come down to the bound is therefore the least, and what is
left between the two is the *duality gap*.

``SVM.train`` only chooses. The three ways to train are each model's own, and are in
``linear_svm.py`` and ``kernel_svm.py``. The reasons are in the chapter "How an SVM
learns".
"""

from __future__ import annotations

from ngml.aliases import Number
from ngml.estimator import Classifier
from ngml.linalg import Matrix, Vector
from ngml.linalg.arithmetic import finite
from ngml.models import _review as review
from ngml.optimize import Step
from ngml.svm.dual import SmoStep, signs, smo

AUTO_ROWS = 100  # Up to here, "auto" starts with plain SMO.


class SVM(Classifier):
    """The base of the SVMs. Each supplies its own ways to train."""

    C: Number
    tolerance: float | None
    method: str
    method_: str
    gap_: float
    support_: list[int]
    history_: list[SmoStep] | list[Step]

    def train(self, X: Matrix, y: Vector) -> None:
        """Train by the ``method``. Then ``method_`` says which one gave the result.

        >>> from ngml import LinearSVM
        >>> LinearSVM().fit([0, 4], [0, 1]).method_
        'smo'
        >>> LinearSVM().fit([0, 4] * 100, [0, 1] * 100).method_
        'fast'
        """
        self._check_problem(X)
        if self.method == "descent":
            self.train_by_descent(X, y)
        elif self.method == "smo":
            self.train_by_smo(X, y)
        elif self.method == "auto" and len(y) <= AUTO_ROWS:
            self.train_by_smo(X, y)
            if self._smo_gave_out(X, y):  # It ran out of steps, or of digits.
                self.train_fast(X, y)
        else:
            self.train_fast(X, y)
        self.gap_ = self._proven_gap(X, y)  # It warns of any doubt.

    def combine_models(self) -> None:
        """One-vs-all's total cost, its largest gap, and all of its support vectors.

        >>> from ngml import LinearSVM
        >>> model = LinearSVM(C=10).fit([0, 4, 8], ["low", "middle", "top"])
        >>> [one.support_ for one in model.models_], model.support_
        ([[0, 1], [0, 1, 2], [1, 2]], [0, 1, 2])
        >>> model.gap_ == max(one.gap_ for one in model.models_)
        True
        """
        super().combine_models()
        methods = {one.method_ for one in self.models_}
        self.method_ = "fast" if "fast" in methods else methods.pop()
        self.gap_ = max(one.gap_ for one in self.models_)
        self.support_ = sorted({i for one in self.models_ for i in one.support_})

    def train_by_descent(self, X: Matrix, y: Vector) -> None:
        """Each SVM's own way to use gradient descent, if it has one."""
        raise NotImplementedError

    def train_by_smo(self, X: Matrix, y: Vector) -> None:
        """Each SVM's own way to use plain SMO."""
        raise NotImplementedError

    def train_fast(self, X: Matrix, y: Vector) -> None:
        """Each SVM's own way to use the fast solvers."""
        raise NotImplementedError

    def run_smo(self, K: Matrix, y: Vector) -> list[SmoStep]:
        """Run SMO until its duality gap is small enough, or its steps run out.

        >>> from ngml import LinearSVM
        >>> model = LinearSVM(C=10).fit([1, 3], [0, 1])
        >>> history = model.run_smo(Matrix([[1, 3], [3, 9]]), Vector([0, 1]))
        >>> [step.cost for step in history]
        [20.0, 0.5]
        """
        rule = review.SmoRule(K, self.method, self._accepted_gap())
        history = []
        for step in smo(K, signs(y) * 1.0, float(self.C)):  # all in floats
            history.append(step)
            if rule.says_stop(history):
                break
        return history

    def record(self, w: Vector, cost: Number, bound: Number) -> None:
        """Keep what every method reports: the multipliers, the cost, and its gap.

        >>> from ngml import LinearSVM
        >>> model = LinearSVM(C=10)
        >>> model.record(Vector([-2, 2]), cost=4, bound=3)
        >>> model.multipliers_, model.cost_, model.gap_
        (Vector([2.0, 2.0]), 4.0, 0.25)
        """
        self.multipliers_ = Vector([abs(float(w_i)) for w_i in w])
        self.cost_ = finite(float(cost), "The SVM's cost")
        self.gap_ = duality_gap(cost, bound)
        self._weights = w * 1.0

    def _check_problem(self, X: Matrix) -> None:
        """Refuse a problem that is too large, and warn of one that is badly posed."""
        review.must_suit_method(self.method, len(X), X.shape[1] or 1)

    def _accepted_gap(self) -> float:
        """``tolerance``, or its default."""
        if self.tolerance is not None:
            return float(self.tolerance)
        if self.method == "descent":
            return 1e-2
        has_few_features = self._is_linear() and self.n_features_in_ <= 64
        return 1e-8 if has_few_features else 1e-4

    def _is_linear(self) -> bool:
        return True

    def _problem(self, X: Matrix, y: Vector) -> review.Problem:
        return review.Problem(
            X=X,
            y=y,
            C=float(self.C),
            method=self.method,
            accepted_gap=self._accepted_gap(),
            is_gap_given=self.tolerance is not None,
        )

    def _smo_gave_out(self, X: Matrix, y: Vector) -> bool:
        problem = self._problem(X, y)
        return review.smo_gave_out(problem, self._result(), len(self.history_))

    def _result(self) -> review.Result:
        """Each SVM's own account of what training found."""
        raise NotImplementedError

    def _proven_gap(self, X: Matrix, y: Vector) -> float:
        """Each SVM's own way to check that."""
        raise NotImplementedError


def duality_gap(cost: Number, bound: Number) -> float:
    """The largest share of this cost that could be saved, as none is below the bound.

    >>> duality_gap(cost=10, bound=8)
    0.2
    """
    return abs(float((cost - bound) / cost)) if cost else 0.0

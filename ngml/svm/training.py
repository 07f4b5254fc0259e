"""What the SVMs share: which method trains them, and the gap that proves the result.

Descent is the course's method, and is in ``svm/descent.py``. It is slow, so the default
is SMO, which is in ``svm/dual.py``. SMO also finds a *bound*, a number that no cost can
go below. A cost that has come down to the bound is therefore the least.
"""

from __future__ import annotations

from ngml._review import svm as review
from ngml.aliases import Number
from ngml.estimator import Classifier
from ngml.linalg import Matrix, Vector
from ngml.linalg.arithmetic import finite
from ngml.optimize import Step
from ngml.svm import hinge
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
        review.must_suit(self, X)
        if self.method == "descent":
            self.train_by_descent(X, y)
        elif self.method == "smo":
            self.train_by_smo(X, y)
        elif self.method == "auto" and len(y) <= AUTO_ROWS:
            self.train_by_smo(X, y)
            if review.smo_gave_out(self, X):  # It ran out of steps, or of digits.
                self.train_fast(X, y)
        else:
            self.train_fast(X, y)
        self.gap_ = review.proven_gap(self, X, y, hinge.cost)  # It warns of any doubt.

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
        history = []
        for step in smo(K, signs(y), float(self.C)):
            history.append(step)
            if review.smo_is_done(self, K, history):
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


def duality_gap(cost: Number, bound: Number) -> float:
    """The largest share of this cost that could be saved, as none is below the bound.

    >>> duality_gap(cost=10, bound=8)
    0.2
    """
    return abs(float((cost - bound) / cost)) if cost else 0.0

"""What LinearSVM and KernelSVM share: which method trains them, and when SMO stops."""

from __future__ import annotations

from itertools import islice

from ngml._base.arithmetic import finite
from ngml._base.inputs import Number
from ngml.estimator import Classifier
from ngml.kernels import Linear
from ngml.linalg import Matrix, Vector
from ngml.optimize import Step
from ngml.svm import _review as review
from ngml.svm.dual import SmoStep, smo

AUTO_ROWS = 100  # Up to here, "auto" starts with plain SMO.
FULL_PRECISION_ROWS = 30  # Up to here, plain SMO goes on to the last digits.
MAX_STEPS = {"auto": 2000, "smo": 20_000, "descent": 20_000}  # of SMO, by method


class SVM(Classifier):
    """The base of LinearSVM and KernelSVM. Each supplies the ways to train it."""

    C: Number
    tolerance: float | None
    method: str
    gap_: float
    history_: list[SmoStep] | list[Step]

    def train(self, X: Matrix, y: Vector) -> None:
        """Train with the solver that ``method`` names. ``method_`` says which gave the
        result.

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
        elif self.method == "fast" or len(y) > AUTO_ROWS:
            self.train_fast(X, y)
        else:
            self.train_by_smo(X, y)
            out_of_steps = len(self.history_) > MAX_STEPS["auto"]
            if out_of_steps or review.is_lost_in_rounding(self, X):
                self.train_fast(X, y)  # Start again, with a tuned solver.
        # The cost and the bound share rounding errors, so they may agree and be wrong.
        self.gap_ = min(1.0, self.gap_ + review.rounding_allowance(self, X, y))
        review.warn_unless_optimal(self, X, y)

    def train_by_descent(self, X: Matrix, y: Vector) -> None:
        """Each SVM's own way to use gradient descent, if it has one."""
        raise NotImplementedError

    def train_by_smo(self, X: Matrix, y: Vector) -> None:
        """Each SVM's own way to use plain SMO."""
        raise NotImplementedError

    def train_fast(self, X: Matrix, y: Vector) -> None:
        """Each SVM's own way to use the tuned solvers."""
        raise NotImplementedError

    def run_smo(self, K: Matrix, y: Vector) -> list[SmoStep]:
        """Run SMO until its duality gap is small enough, or its steps run out.

        >>> from ngml import LinearSVM
        >>> model = LinearSVM(C=10).fit([1, 3], [0, 1])
        >>> history = model.run_smo(Matrix([[1, 3], [3, 9]]), Vector([0, 1]))
        >>> [step.cost for step in history]
        [20.0, 0.5]
        """
        largest = max(K.rows[i][i] for i in range(len(y)))
        history = []
        for step in islice(smo(K, signs(y), float(self.C)), MAX_STEPS[self.method] + 1):
            history.append(step)
            if is_only_rounding(step, largest):
                break
            if len(y) > FULL_PRECISION_ROWS and is_close(step, self.accepted_gap()):
                break
        return history

    def accepted_gap(self) -> float:
        """The largest duality gap to accept: ``tolerance``, or its default.

        >>> from ngml import KernelSVM, LinearSVM
        >>> for model in LinearSVM(), KernelSVM(), KernelSVM(tolerance=0.5):
        ...     model.fit([0, 4], [0, 1]).accepted_gap()
        1e-08
        0.0001
        0.5
        """
        if self.tolerance is not None:
            return float(self.tolerance)
        if self.method == "descent":
            return 1e-2
        is_linear = isinstance(getattr(self, "kernel", Linear()), Linear)
        return 1e-8 if is_linear and (self.n_features_in_ or 0) <= 64 else 1e-4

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


def signs(y: Vector) -> Vector:
    """The labels 0 and 1 as −1 and +1, which is how the dual problem writes them.

    >>> signs(Vector([0, 1, 1]))
    Vector([-1.0, 1.0, 1.0])
    """
    return Vector([1.0 if y_i == 1 else -1.0 for y_i in y])


def duality_gap(cost: Number, bound: Number) -> float:
    """The largest share of this cost that could be saved, as none is below the bound.

    >>> duality_gap(cost=10, bound=8)
    0.2
    """
    return abs(float((cost - bound) / cost)) if cost != 0 else 0.0


def is_close(step: SmoStep, gap: float) -> bool:
    """Whether the cost is within this gap of the bound, and each margin within 0.001.

    >>> step = SmoStep(Vector([0]), 2, cost=10, bound=9, violation=1e-4, pair=(0, 1))
    >>> is_close(step, gap=0.5), is_close(step, gap=0.01)
    (True, False)
    """
    return step.violation <= 1e-3 and duality_gap(step.cost, step.bound) <= gap


def is_only_rounding(step: SmoStep, largest: Number) -> bool:
    """Whether the violation is as small as a score's rounding error, given K's largest.

    >>> step = SmoStep(Vector([-5, 5]), 9, 1, 1, violation=1.4e-14, pair=(0, 1))
    >>> is_only_rounding(step, largest=1), is_only_rounding(step, largest=10)
    (False, True)
    """
    terms = largest * sum(map(abs, step.weights.entries))  # those of Kw, at most
    rounding = 1e-16 * terms + 1e-15 * (1 + abs(float(step.intercept)))
    return bool(step.violation <= rounding)

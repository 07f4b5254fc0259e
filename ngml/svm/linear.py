"""The SVM without a kernel."""

from __future__ import annotations

from dataclasses import dataclass

from ngml import regression
from ngml._solvers.linear_svm import solve_linear_svm
from ngml._support import fitting
from ngml._support.inputs import Label, MatrixLike, Number, VectorLike
from ngml.estimator import Classifier, one_vs_all
from ngml.features import in_original_units, scale_if, scaled
from ngml.linalg import Matrix, Vector
from ngml.svm.hinge import cost, hypothesis


@dataclass(eq=False)
class LinearSVM(Classifier):
    """The θ of least :func:`ngml.svm.cost`: the notes' "linear kernel", or no kernel.

    :param C: the price of a mistake. A large C fits the examples closely, and may
        overfit.
    :param scale: scale the features first. ``predict`` and ``theta_`` stay in your
        units, while ``C``, ``scaled_theta_`` and ``cost_`` refer to the scaled ones.
    :param tolerance: the ``gap_`` at which to stop. None means 1e-8 with few features,
        and 1e-4 with many. A solver that stops short of it gives a
        :class:`~ngml.ConvergenceWarning`.

    After ``fit``: ``theta_``, ``scaled_theta_`` and ``cost_``; ``gap_``, the largest
    share of that cost which a better θ could still save; and ``support_``, the rows
    (from 0) of the *support vectors*. Those are the examples of class 1 that score at
    most 1, and of class 0 that score at least −1, give or take 0.001. They alone hold
    the boundary in place.

    >>> model = LinearSVM(C=100).fit([1, 2, 4, 5], [0, 0, 1, 1])
    >>> round(model.theta_, 6), round(model.cost_, 6)
    (Vector([-3.0, 1.0]), 0.5)
    >>> model.support_, model.gap_ < 1e-8
    ([1, 2], True)
    """

    C: Number = 1
    scale: bool = False
    tolerance: float | None = None

    def fit(self, X: MatrixLike, y: VectorLike) -> LinearSVM:
        """Find the θ of least :func:`~ngml.svm.cost`. Returns the model.

        >>> x, y = [0, 4], [0, 1]
        >>> round(LinearSVM().fit(x, y).theta_, 2)
        Vector([-1.0, 0.5])

        Gradient descent comes close to the same θ. But it zigzags across the kinks of
        the hinges and never settles, so ``fit`` does not use it, or ``svm.gradient``.
        Its solver rounds off the kinks, takes a step of Newton's method, and repeats
        with sharper kinks: an *interior-point* method. With many features it uses SMO,
        as :class:`~ngml.KernelSVM` does.

        >>> from ngml import gradient_descent, svm
        >>> run = gradient_descent(
        ...     lambda theta: svm.cost(theta, x, y, C=1),
        ...     lambda theta: svm.gradient(theta, x, y, C=1),
        ...     start=[0, 0], alpha=0.002, max_steps=2000, tolerance=0)
        >>> round(run.theta, 1)
        Vector([-1.0, 0.5])
        """
        with fitting.all_or_nothing(self):
            X, y = fitting.training_set(self, X, y)  # y numbers the classes, from 0.
            if len(self.classes_) > 2:
                return one_vs_all(self, X, y)
            X, self.scaler_ = scale_if(self.scale, X)

            best = solve_linear_svm(X, y, self.C, self.tolerance)
            theta = Vector([best.intercept, *best.coefficients])

            self.cost_ = float(cost(theta, X, y, C=self.C))
            self.gap_, self.support_ = best.gap, best.support
            self.scaled_theta_ = theta
            self.theta_ = in_original_units(theta, self.scaler_)
        return self

    def predict(self, X: MatrixLike) -> list[Label]:
        """The hypothesis for each example, in the caller's labels.

        >>> LinearSVM().fit([0, 4], ["no", "yes"]).predict([1, 3])
        ['no', 'yes']
        """
        X = fitting.new_examples(self, X)
        if len(self.classes_) > 2:
            return super().predict(X)  # The class with the highest score wins.
        X = scaled(X, self.scaler_)
        return [self.classes_[hypothesis(self.scaled_theta_, x)] for x in X]

    def decision_function(self, X: MatrixLike) -> Matrix:
        """The score θᵀx of each example: a Vector, or for k > 2 classes m×k of them.

        >>> round(LinearSVM().fit([0, 4], [0, 1]).decision_function([0, 3]), 6)
        Vector([-1.0, 0.5])
        """
        X = fitting.new_examples(self, X)
        if len(self.classes_) > 2:
            return super().decision_function(X)  # one-vs-all
        X = scaled(X, self.scaler_)
        return Vector([regression.hypothesis(self.scaled_theta_, x) for x in X])

"""The SVM with the kernel trick, as in LIBSVM, the library inside scikit-learn.

This goes beyond the notes, and builds on ``dual.py``. There θ was a weighted sum of the
examples, θ = Σᵢ wᵢ·x⁽ⁱ⁾, and the intercept b was kept apart. So

    θᵀx = Σᵢ wᵢ·(x⁽ⁱ⁾ᵀx)    and    ‖θ‖² = Σᵢ Σⱼ wᵢ·wⱼ·(x⁽ⁱ⁾ᵀx⁽ʲ⁾)

Both use the examples only in dot products. The trick is to put a kernel in the place
of each dot product. K is then the Gram matrix of all the similarities, and SMO finds
the weights just as before. θ itself is never needed.
"""

from __future__ import annotations

from dataclasses import dataclass

from ngml import regression
from ngml._base.inputs import Label, MatrixLike, Number, VectorLike
from ngml._base.sharing import shared
from ngml._solvers.kernel_rows import is_linear
from ngml._solvers.kernel_svm import solve_kernel_svm
from ngml._support import fitting, svm_fit
from ngml._support.examples import Similarity
from ngml._support.svm_stopping import SmoRule
from ngml.estimator import Classifier, one_vs_all
from ngml.features import scale_if, scaled
from ngml.kernels import Gaussian, gram, similarities
from ngml.linalg import Matrix, Vector
from ngml.svm.dual import by_smo
from ngml.svm.hinge import loss


@dataclass(eq=False)
class KernelSVM(Classifier):
    """The SVM of LIBSVM and scikit-learn, where a kernel stands in for a dot product.

        z(x) = b + Σᵢ wᵢ·k(x, x⁽ⁱ⁾)
        J = C · Σᵢ [ y⁽ⁱ⁾·cost₁(z(x⁽ⁱ⁾)) + (1 − y⁽ⁱ⁾)·cost₀(z(x⁽ⁱ⁾)) ] + ½ · wᵀKw

    The score z has the form of :class:`~ngml.LandmarkSVM`'s, with an intercept b for θ₀
    and the weights w for the rest of θ. But the penalty is ½ wᵀKw and not ½ wᵀw, where
    K is the :func:`~ngml.kernels.gram` matrix, so the optimum differs. Only the
    support vectors get a weight, which makes this form faster. In return the kernel
    must act as a dot product does (:func:`~ngml.kernels.check_mercer`). A function of
    your own is tried on 50 examples, and warns if it fails.

    The settings are those of :class:`~ngml.LinearSVM`, and the kernel. There is no θ to
    descend on, so ``method`` is ``"auto"``, ``"smo"`` or ``"fast"``. After ``fit``:
    ``kernel_``, ``cost_``, ``gap_``, ``multipliers_``, ``history_``, ``intercept_``
    (b), ``support_`` (the rows that have a weight), and for those rows ``weights_``,
    ``support_vectors_`` and ``scaled_support_vectors_``.

    No line separates XOR, but a Gaussian kernel does:

    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> model = KernelSVM(C=10, kernel=Gaussian(sigma=1)).fit(X, y)
    >>> model.predict(X), model.support_
    ([0, 1, 1, 0], [0, 1, 2, 3])
    >>> round(model.weights_, 1)  # ±1 / (1 − e^(−1/2))²
    Vector([-6.5, 6.5, 6.5, -6.5])
    """

    C: Number = 1
    kernel: Similarity = Gaussian()
    scale: bool = False
    tolerance: float | None = None
    method: str = "auto"

    _methods = ("auto", "smo", "fast")

    def fit(self, X: MatrixLike, y: VectorLike) -> KernelSVM:
        """Find the weights and the intercept of least cost. Returns the model.

        >>> KernelSVM(C=10, kernel=Gaussian(5)).fit([0, 1, 4, 5], [0, 0, 1, 1]).support_
        [1, 2]
        """
        with fitting.all_or_nothing(self):
            given, y = svm_fit.training_set(self, X, y)  # y numbers the classes.
            kernel = self.kernel_ = self.kernel
            if len(self.classes_) > 2:
                return one_vs_all(self, given, y)
            method = svm_fit.kernel_method(self, len(y))  # "smo" or "fast"
            X, self.scaler_ = scale_if(self.scale, given)
            svm_fit.warn_unless_mercer(kernel, X)

            C, tolerance = float(self.C), self.tolerance
            if method == "smo":
                K = shared(gram, kernel, X)  # gram(kernel, X), reused for the same X
                rule = SmoRule(self, y, is_linear=is_linear(kernel))
                self.history_ = by_smo(K, y, C, rule)
                best = rule.conclude(self.history_, K, X)
            else:
                best = solve_kernel_svm(X, y, C, tolerance, kernel, similarities)
                self.history_ = []

            self.intercept_, self.gap_ = best.intercept, best.gap
            self.multipliers_ = Vector([abs(w_i) for w_i in best.weights])
            self.support_ = [i for i, w_i in enumerate(best.weights) if w_i != 0]
            self.weights_ = Vector([best.weights[i] for i in self.support_])
            losses = [loss(z, y_i) for z, y_i in zip(best.scores, y)]
            self.cost_ = C * sum(losses) + best.wKw / 2
            self.support_vectors_ = given.at(self.support_).tolist()
            self.scaled_support_vectors_ = X.at(self.support_)
            # With the linear kernel the solver finds θ itself too, as a shortcut.
            self._theta = [best.intercept, *best.coefficients]
        return self

    def predict(self, X: MatrixLike) -> list[Label]:
        """Class 1 where the score is at least 0, in the caller's labels.

        >>> KernelSVM().fit([0, 4], ["no", "yes"]).predict([1, 3])
        ['no', 'yes']
        """
        X = fitting.new_examples(self, X)
        if len(self.classes_) > 2:
            return super().predict(X)  # The class with the highest score wins.
        return [self.classes_[1 if z >= 0 else 0] for z in self.decision_function(X)]

    def decision_function(self, X: MatrixLike) -> Matrix:
        """The score of each example: a Vector, or for k > 2 classes m×k of them.

        >>> model = KernelSVM(C=10).fit([0, 4], [0, 1])
        >>> round(model.decision_function([0, 2, 4]), 6)
        Vector([-1.0, 0.0, 1.0])
        """
        X = fitting.new_examples(self, X)
        if len(self.classes_) > 2:
            return super().decision_function(X)  # one-vs-all
        X = scaled(X, self.scaler_)
        if is_linear(self.kernel_):  # Then the sum below is θᵀx, and fit has found θ.
            return Vector([regression.hypothesis(self._theta, x) for x in X])
        scores = []
        for x in X:
            k = similarities(x, self.scaled_support_vectors_, self.kernel_)
            scores.append(self.intercept_ + self.weights_.dot(k))
        return Vector(scores)

"""The SVM with the kernel trick, as in LIBSVM, the library inside scikit-learn.

This goes beyond the notes, and builds on ``svm/dual.py``. There θ was a weighted sum of
the examples, θ = Σᵢ wᵢ·x⁽ⁱ⁾, and the intercept b was kept apart. So

    θᵀx = Σᵢ wᵢ·(x⁽ⁱ⁾ᵀx)    and    ‖θ‖² = Σᵢ Σⱼ wᵢ·wⱼ·(x⁽ⁱ⁾ᵀx⁽ʲ⁾)

Both use the examples only in dot products. The trick is to put a kernel in the place
of each dot product. K is then the Gram matrix of all the similarities, and SMO finds
the weights just as before. θ itself is never needed. The reasons are in the chapter
"How an SVM learns".
"""

from __future__ import annotations

from dataclasses import dataclass

from ngml.aliases import Models, Number, Row
from ngml.kernels import Gaussian, Linear, Similarity, gram, similarities
from ngml.linalg import Matrix, Vector
from ngml.logistic import score
from ngml.models import _review as review
from ngml.models._solvers.svm import solve_svm
from ngml.models.svm_training import SVM
from ngml.svm import dual
from ngml.svm.dual import signs
from ngml.svm.hinge import hypothesis


@dataclass(eq=False)
class KernelSVM(SVM):
    """The SVM of LIBSVM and scikit-learn, where a kernel stands in for a dot product.

        z(x) = b + Σᵢ wᵢ·k(x, x⁽ⁱ⁾)
        J = C · Σᵢ [ y⁽ⁱ⁾·cost₁(z(x⁽ⁱ⁾)) + (1 − y⁽ⁱ⁾)·cost₀(z(x⁽ⁱ⁾)) ] + ½ · wᵀKw

    The score z has the form of :class:`~ngml.LandmarkSVM`'s, with an intercept b for θ₀
    and the weights w for the rest of θ. But the penalty is ½ wᵀKw and not ½ wᵀw, where
    K is the :func:`~ngml.kernels.gram` matrix, so the optimum differs. Only the
    support vectors get a weight, which makes this form faster. In return the kernel
    must act as a dot product does (:func:`~ngml.kernels.check_mercer`). It is tried on
    50 of the examples, and ``fit`` warns if it fails.

    The settings are those of :class:`~ngml.LinearSVM`, and the kernel. There is no θ to
    descend on, so ``method`` is ``"auto"``, ``"smo"`` or ``"fast"``. After ``fit``:
    ``kernel_``, ``cost_``, ``method_``, ``gap_``, ``multipliers_``, ``history_``,
    ``intercept_`` (b), ``support_`` (the rows that have a weight), and for those rows
    ``weights_``, ``support_vectors_`` and ``scaled_support_vectors_``.

    With the linear kernel, the fast solver finds θ itself, and the model predicts with
    that, since on large features the terms of z(x) all but cancel. It is
    ``linear_theta_``, for the scaled features. In every other case that is None. If
    rounding keeps ``weights_`` from giving the same scores, ``fit`` warns.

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

    def train_by_smo(self, X: Matrix, y: Vector) -> None:
        """Fill K with the kernel's values, and run SMO on it.

        >>> model = KernelSVM(C=10, kernel=lambda x, l: x.dot(l))
        >>> model = model.fit([0, 2, 1], [0, 1, 1])  # The boundary is at x = ½.
        >>> model.weights_, model.intercept_, model.cost_
        (Vector([-2.0, 2.0]), -1.0, 2.0)
        """
        K = gram(self.kernel, X)
        self.method_ = "smo"
        self.history_ = self.run_smo(K, y)
        w, b = self.history_[-1].weights, self.history_[-1].intercept
        self.keep(w, b, X)
        Kw = K @ w
        wKw = w.dot(Kw)
        self._scores = Kw + b
        cost = dual.cost_from_scores(self._scores.entries, signs(y), float(self.C), wKw)
        self.record(w, cost, dual.bound(w, signs(y), wKw))

    def train_fast(self, X: Matrix, y: Vector) -> None:
        """Leave the search to a fast solver, which asks for kernel values as it goes.

        >>> round(KernelSVM(method="fast").fit([0, 4], [0, 1]).weights_, 3)
        Vector([-1.0, 1.0])
        """
        self.method_ = "fast"
        self.history_ = []
        C = float(self.C)
        found = solve_svm(X, y, C, self.tolerance, self.kernel)
        w = Vector(found.weights)
        b = found.intercept
        self.keep(w, b, X, [b, *found.coefficients] if found.coefficients else [])
        self._scores = signs(y).times(found.margins)
        cost = dual.cost_from_scores(self._scores.entries, signs(y), C, found.wKw)
        self.record(w, cost, found.bound)

    def keep(self, w: Vector, b: Number, X: Matrix, theta: Row = ()) -> None:
        """Keep what a prediction needs: b, and the examples that have a weight.

        >>> model = KernelSVM(C=10, kernel=Gaussian(5)).fit([0, 1, 4, 5], [0, 0, 1, 1])
        >>> model.support_vectors_
        [[1.0], [4.0]]
        """
        self.kernel_ = self.kernel
        self.linear_theta_ = Vector(theta) if theta else None
        rounding = 1e-13 * max(abs(w_i) for w_i in w)
        self.support_ = [i for i, w_i in enumerate(w) if abs(w_i) >= rounding]
        self.weights_ = w[self.support_]
        self.intercept_ = float(b)
        self.scaled_support_vectors_ = type(X)([X.rows[i] for i in self.support_])

    def keep_examples(self, X: Matrix) -> None:
        """Keep the support vectors in your own units, for each of one-vs-all's too.

        >>> KernelSVM(scale=True).fit([1, 5, 9], ["a", "b", "c"]).support_vectors_
        [[1.0], [5.0], [9.0]]
        """
        self.kernel_ = self.kernel
        examples = X.tolist()
        models: Models = [self, *getattr(self, "models_", [])]
        for model in models:
            model.support_vectors_ = [examples[i] for i in model.support_]

    def decision_value(self, x: Row) -> float:
        """The score of one scaled example: b + Σᵢ wᵢ·k(x, x⁽ⁱ⁾).

        >>> model = KernelSVM(kernel=lambda x, l: x.dot(l)).fit([1, 3], [0, 1])
        >>> model.decision_value([5])  # −2 − ½·5·1 + ½·5·3
        3.0
        """
        theta, f = self.as_landmarks(x)
        return float(score(theta, f))

    def classify(self, x: Row) -> int:
        """The hypothesis for one scaled example: 0 or 1.

        >>> KernelSVM().fit([1, 3], [0, 1]).classify([2.5])
        1
        """
        theta, f = self.as_landmarks(x)
        return hypothesis(theta, f)

    def as_landmarks(self, x: Row) -> tuple[Row, Row]:
        """The θ and the f that give a scaled example's score, as they do in the notes.

        The support vectors are the landmarks, and θ is b followed by their weights.

        >>> model = KernelSVM(kernel=lambda x, l: x.dot(l)).fit([1, 3], [0, 1])
        >>> model.as_landmarks([5.0])
        ((-2.0, -0.5, 0.5), [5.0, 15.0])
        """
        if self.linear_theta_ is not None:  # The linear kernel needs no landmarks.
            return self.linear_theta_.entries, x
        theta = (self.intercept_, *self.weights_.entries)
        return theta, similarities(x, self.scaled_support_vectors_, self.kernel_)

    def _check_problem(self, X: Matrix) -> None:
        super()._check_problem(X)
        review.must_suit_kernel(self.kernel, X, self.scale)
        review.warn_if_slow(self.kernel, len(X))

    def _is_linear(self) -> bool:
        return self.kernel == Linear()

    def _result(self) -> review.Result:
        return review.Result(
            kernel=self.kernel,
            weights=self._weights,
            intercept=self.intercept_,
            theta=self.linear_theta_,
            cost=self.cost_,
            gap=self.gap_,
        )

    def _proven_gap(self, X: Matrix, y: Vector) -> float:
        return review.kernel_gap(self._problem(X, y), self._result(), self._scores)

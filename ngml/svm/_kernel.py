"""LIBSVM's kernel SVM: the kernel trick."""

from dataclasses import dataclass
from typing import Any

from ngml._inputs import Array, Number, Row
from ngml.errors import _warn
from ngml.estimator import _Training
from ngml.kernels import Gaussian, Linear, check_mercer
from ngml.kernels._base import Custom, Similarity, as_kernel
from ngml.linalg import Vector
from ngml.optimize._smo import smo
from ngml.svm._base import SMO_GAP, SVMWithKernel, cached
from ngml.svm._linear import LinearProblem


@dataclass(eq=False)
class KernelSVM(SVMWithKernel):
    r"""The SVM of LIBSVM and scikit-learn, in which the kernel stands in for a dot product.

    .. math:: \mathrm{score}(x) = b + \sum_i w_i\, k(x, x^{(i)}), \qquad
       J = C \sum_i \mathrm{cost}_{y^{(i)}}(\mathrm{score}(x^{(i)})) + \frac{1}{2} w^T K w

    The score has the form of :class:`~ngml.LandmarkSVM`'s, but the penalty is ½ wᵀKw and not
    ½ θᵀθ, so the optimum differs. Only the support vectors get a weight, which makes this form
    faster. In return the kernel must meet Mercer's condition: a function of your own is tried on
    50 examples, and warns if it fails.

    The settings are those of :class:`~ngml.LinearSVM`, and the kernel. After ``fit``: ``cost_``,
    ``gap_``, ``intercept_`` (b), ``support_`` (the rows with a weight, which are on or inside the
    margin to within 0.001), and for those rows ``weights_`` and ``support_vectors_``.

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

    def _prepare(self, X: Array) -> _Training:
        training, kernel = super()._prepare(X), as_kernel(self.kernel)
        if isinstance(kernel, Linear):
            training.shared = LinearProblem(training.X)
            return training
        if isinstance(kernel, Custom):
            check = check_mercer(kernel, training.X[:: (len(training.X) + 49) // 50])
            if not check.ok:
                _warn(f"{check} So cost_ and gap_ prove nothing. LandmarkSVM takes any similarity.")
        examples = kernel._prepare(training.X)
        row = cached(lambda i: kernel._row(examples[i], examples), len(examples))
        training.shared = row, [kernel._row(x, [x])[0] for x in examples]
        return training

    def _fit(self, training: _Training, y: Any) -> None:
        self._kernel = as_kernel(self.kernel)
        super()._fit(training, y)
        self.support_vectors_ = [training.raw[i] for i in self.support_]
        self._points = self._kernel._prepare([training.X[i] for i in self.support_])
        self._thetas = [model._theta_on(self.support_) for model in self._two_class_models()]

    def _theta_on(self, rows: list[int]) -> list[float]:
        if isinstance(self._kernel, Linear):
            return self._theta
        weight = dict(zip(self.support_, self.weights_))
        return [self.intercept_, *(weight.get(i, 0.0) for i in rows)]

    def _learn(self, training: _Training, y: list[int]) -> None:
        if isinstance(self._kernel, Linear):  # here the weights collapse into one θ = Σ wᵢxᵢ
            self._theta, solution, gap = training.shared.solve(y, self.C, self.tolerance)
            self._report(solution, gap)
        else:
            row, diagonal = training.shared
            gap = self.tolerance or SMO_GAP
            solution = smo(row, diagonal, [2 * label - 1 for label in y], float(self.C), gap)
            self._report(solution, gap)
            self.support_ = [i for i, w in enumerate(solution.weights) if w]
        self.intercept_ = solution.intercept
        self.weights_ = Vector([solution.weights[i] for i in self.support_])

    def _similarities(self, x: Any) -> Row:
        return x if isinstance(self._kernel, Linear) else super()._similarities(x)

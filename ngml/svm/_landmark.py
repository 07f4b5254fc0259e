"""The notes' kernel SVM: replace x by its similarities to landmarks, and fit a linear SVM."""

from dataclasses import dataclass
from typing import Any

from ngml import _inputs
from ngml._inputs import Array, Number
from ngml.errors import ShapeError
from ngml.estimator import _Training
from ngml.kernels import Gaussian
from ngml.kernels._base import Similarity, as_kernel, same_kind
from ngml.linalg import Vector
from ngml.svm._base import SVMWithKernel
from ngml.svm._linear import LinearProblem

MOST_VALUES = 25_000_000  # examples × landmarks: about 1 GB, and many minutes


def landmark_features(x: Any, landmarks: Array, kernel: Similarity) -> Vector:
    r"""f, which describes x by how similar it is to each landmark.

    .. math:: f_0 = 1, \qquad f_j = k(x, l^{(j)})

    >>> f = landmark_features([1, 1], [[1, 1], [2, 1], [9, 9]], Gaussian(sigma=1))
    >>> round(f, 3)
    Vector([1.0, 1.0, 0.607, 0.0])

    The hypothesis is the linear one, on f: h = 1 if θᵀf ≥ 0. It cannot be the other way round,
    because cost₁ rewards a *high* score for class 1:

    >>> from ngml import svm
    >>> theta = [-0.5, 1, 1, 0]  # class 1 near the first two landmarks
    >>> round(f.dot(theta), 3), svm.cost1(f.dot(theta)), svm.hypothesis(theta, f[1:])
    (1.107, 0, 1)
    """
    return Vector([1, *as_kernel(kernel)._compare(x, landmarks)])


@dataclass(eq=False)
class LandmarkSVM(SVMWithKernel):
    r"""A linear SVM on :func:`~ngml.svm.landmark_features`, as in the notes.

    .. math:: J(\theta) = C \sum_{i=1}^m \left[ y^{(i)} \mathrm{cost}_1(\theta^T f^{(i)})
       + (1 - y^{(i)})\, \mathrm{cost}_0(\theta^T f^{(i)}) \right]
       + \frac{1}{2} \sum_{j=1}^L \theta_j^2

    :param kernel: any similarity. It need not meet Mercer's condition.
    :param landmarks: rows like those of X, in your units. None makes every example a landmark, so
        that θ has m + 1 entries. Examples × landmarks may be 25 million at most.

    The other settings and results are those of :class:`~ngml.LinearSVM`, with ``landmarks_``
    besides. No single threshold tells the middle of a line from its ends, but landmarks do:

    >>> x, y = [0, 1, 2, 3, 4, 5], [0, 0, 1, 1, 0, 0]
    >>> model = LandmarkSVM(C=1, kernel=Gaussian(sigma=1)).fit(x, y)
    >>> model.predict(x), len(model.theta_), round(model.cost_, 3)
    ([0, 0, 1, 1, 0, 0], 7, 2.968)

    The notes' own tools come close to the same cost. They zigzag across the kinks, and so the
    cost rises on some steps:

    >>> from ngml import gradient_descent, svm
    >>> F = [landmark_features(x_i, x, Gaussian(sigma=1))[1:] for x_i in x]
    >>> run = gradient_descent(
    ...     lambda theta: svm.cost(theta, F, y, C=1),
    ...     lambda theta: svm.gradient(theta, F, y, C=1),
    ...     start=[0] * 7, alpha=0.005, max_steps=1500, tolerance=0)
    >>> 0 < run.cost - model.cost_ < 0.02
    True
    """

    C: Number = 1
    kernel: Similarity = Gaussian()
    landmarks: Array | None = None
    scale: bool = False
    tolerance: float | None = None

    def _prepare(self, X: Array) -> _Training:
        training, kernel = super()._prepare(X), as_kernel(self.kernel)
        raw = training.raw
        if self.landmarks is not None:
            _inputs.same_names(training.names, self.landmarks)
            raw = self._checked_by(kernel, self.landmarks, "landmarks")
            same_kind(training.raw[0], raw[0])
        if len(training.X) * len(raw) > MOST_VALUES:
            raise ShapeError(
                f"{len(training.X):,} examples × {len(raw):,} landmarks is over the limit of "
                f"{MOST_VALUES:,} features in all. Give fewer landmarks, or use KernelSVM."
            )
        landmarks = kernel._prepare(training.scaler.transform(raw) if training.scaler else raw)
        F = [kernel._row(x, landmarks) for x in kernel._prepare(training.X)]
        training.shared = raw, landmarks, LinearProblem(F)
        return training

    def _fit(self, training: _Training, y: Any) -> None:
        self._kernel = as_kernel(self.kernel)
        self.landmarks_, self._points, _ = training.shared
        super()._fit(training, y)
        self._thetas = [model.theta_.tolist() for model in self._two_class_models()]

    def _learn(self, training: _Training, y: list[int]) -> None:
        theta, solution, wanted_gap = training.shared[-1].solve(y, self.C, self.tolerance)
        self.theta_ = Vector(theta)
        self._report(solution, wanted_gap)

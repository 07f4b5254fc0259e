"""The notes' SVM with a kernel, as a model: a LinearSVM on the landmark features.

The reasons are in the chapter "Kernels and landmarks".
"""

from __future__ import annotations

from dataclasses import dataclass

from ngml.aliases import MatrixLike, Models, Number, Row
from ngml.features import scaled
from ngml.kernels import Gaussian, Similarity
from ngml.linalg import Matrix, Vector
from ngml.models import _review as review
from ngml.models.linear_svm import LinearSVM
from ngml.models.svm_training import SVM
from ngml.svm.hinge import hypothesis
from ngml.svm.landmarks import landmark_features


@dataclass(eq=False)
class LandmarkSVM(SVM):
    """A linear SVM on :func:`~ngml.svm.landmark_features`, as in the course.

        J(θ) = C · Σᵢ [ y⁽ⁱ⁾·cost₁(θᵀf⁽ⁱ⁾) + (1 − y⁽ⁱ⁾)·cost₀(θᵀf⁽ⁱ⁾) ] + ½ · Σⱼ θⱼ²

    Here f⁽ⁱ⁾ describes example i, and the last sum has one θⱼ for each landmark.

    :param kernel: any similarity. It need not meet Mercer's condition.
    :param landmarks: rows like those of X, in your units. None makes every example a
        landmark, so that θ has m + 1 entries. Examples × landmarks may be 25 million
        at most.

    The other settings are those of :class:`~ngml.LinearSVM`, and so are ``theta_``,
    ``cost_``, ``method_``, ``gap_``, ``support_``, ``multipliers_`` and ``history_``.
    It also keeps ``kernel_``, ``landmarks_`` and ``scaled_landmarks_``. Here class 1
    lies between two groups of class 0. One threshold cannot separate them, but
    landmarks can:

    >>> x, y = [0, 1, 2, 3, 4, 5], [0, 0, 1, 1, 0, 0]
    >>> model = LandmarkSVM(C=1, kernel=Gaussian(sigma=1)).fit(x, y)
    >>> model.predict(x), len(model.theta_), round(model.cost_, 3)
    ([0, 0, 1, 1, 0, 0], 7, 2.968)
    """

    C: Number = 1
    kernel: Similarity = Gaussian()
    landmarks: MatrixLike | None = None
    scale: bool = False
    tolerance: float | None = None
    method: str = "auto"

    _methods = ("auto", "smo", "descent", "fast")

    def fit_scaled(self, X: Matrix, y: Row) -> None:
        """Choose the landmarks, and then train: once, or for each class.

        >>> model = LandmarkSVM(landmarks=[0, 4], scale=True)
        >>> model.fit([0, 2], [0, 1]).scaled_landmarks_
        Matrix([[-1.0], [3.0]])
        """
        self.kernel_ = self.kernel
        if self.landmarks is None:
            self.scaled_landmarks_ = X
        else:
            self.scaled_landmarks_ = scaled(self._given_landmarks(X), self.scaler_)
        super().fit_scaled(X, y)

    def keep_examples(self, X: Matrix) -> None:
        """Keep the landmarks in your own units, for each of one-vs-all's models too.

        >>> LandmarkSVM(scale=True).fit([10, 30], [0, 1]).landmarks_
        [[10.0], [30.0]]
        """
        landmarks = (X if self.landmarks is None else self._given_landmarks(X)).tolist()
        models: Models = [self, *getattr(self, "models_", [])]
        for model in models:
            model.landmarks_ = landmarks

    def train(self, X: Matrix, y: Vector) -> None:
        """Replace each x by its f, and fit a linear SVM to those.

        >>> len(LandmarkSVM(landmarks=[0, 5]).fit([0, 1, 4, 5], [0, 0, 1, 1]).theta_)
        3
        """
        self._check_problem(X)
        # [1:] drops f₀ = 1, because the linear SVM adds a 1 of its own.
        F = [self.features(x).entries[1:] for x in X.rows]
        linear = LinearSVM(self.C, tolerance=self.tolerance, method=self.method)
        linear.fit(F, y)

        self.theta_ = linear.theta_
        self.cost_ = linear.cost_
        self.gap_ = linear.gap_
        self.support_ = linear.support_
        self.multipliers_ = linear.multipliers_
        self.method_ = linear.method_
        self.history_ = linear.history_

    def features(self, x: Row) -> Vector:
        """The landmark features f of one scaled example.

        >>> round(LandmarkSVM().fit([0, 4], [0, 1]).features([1]), 3)
        Vector([1.0, 0.607, 0.011])
        """
        return landmark_features(x, self.scaled_landmarks_, self.kernel_)

    def decision_value(self, x: Row) -> float:
        """The score θᵀf of one scaled example.

        >>> round(LandmarkSVM(C=10).fit([0, 4], [0, 1]).decision_value([4]), 6)
        1.0
        """
        return float(self.theta_.dot(self.features(x)))

    def classify(self, x: Row) -> int:
        """The hypothesis for one scaled example's f: 0 or 1.

        >>> LandmarkSVM(C=10).fit([0, 4], ["no", "yes"]).classify([3])
        1
        """
        return hypothesis(self.theta_, self.features(x)[1:])

    def _given_landmarks(self, X: Matrix) -> Matrix:
        return review.checked_landmarks(self.landmarks, self.kernel, X, self._names)

    def _check_problem(self, X: Matrix) -> None:
        m, L = len(X), len(self.scaled_landmarks_)
        review.must_hold_features(m, L)
        review.must_suit_method(self.method, m, L)
        review.must_suit_kernel(self.kernel, X, self.scale)

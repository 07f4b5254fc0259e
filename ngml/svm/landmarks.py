"""The course's SVM with a kernel: describe x by landmarks, and fit a linear SVM."""

from __future__ import annotations

from dataclasses import dataclass

from ngml._review import svm as review
from ngml.aliases import Example, MatrixLike, Models, Number, Row
from ngml.features import scaled
from ngml.kernels import Gaussian, Similarity, similarities
from ngml.linalg import Matrix, Vector
from ngml.svm.hinge import hypothesis
from ngml.svm.linear import LinearSVM
from ngml.svm.training import SVM


def landmark_features(x: Example, landmarks: MatrixLike, kernel: Similarity) -> Vector:
    """Map x to f: a 1, and then its similarity to each landmark.

        f₀ = 1,    fⱼ = k(x, l⁽ʲ⁾)

    >>> f = landmark_features([1, 1], [[1, 1], [2, 1], [9, 9]], Gaussian(sigma=1))
    >>> round(f, 3)
    Vector([1.0, 1.0, 0.607, 0.0])

    The hypothesis is the linear one, on f: h = 1 if θᵀf ≥ 0. (Not 0, since cost₁
    rewards a *high* score for class 1.) ``hypothesis`` and ``LinearSVM`` put a 1 in
    front of what they are given, so they get ``f[1:]``.

    >>> from ngml import svm
    >>> theta = [-0.5, 1, 1, 0]  # class 1 near the first two landmarks
    >>> round(f.dot(theta), 3), svm.cost1(f.dot(theta)), svm.hypothesis(theta, f[1:])
    (1.107, 0, 1)
    """
    return Vector([1, *similarities(x, landmarks, kernel)])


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
        given = review.checked_landmarks(self, X)
        self.kernel_ = self.kernel
        self.scaled_landmarks_ = X if given is None else scaled(given, self.scaler_)
        super().fit_scaled(X, y)

    def keep_examples(self, X: Matrix) -> None:
        """Keep the landmarks in your own units, for each of one-vs-all's models too.

        >>> LandmarkSVM(scale=True).fit([10, 30], [0, 1]).landmarks_
        [[10.0], [30.0]]
        """
        landmarks = (review.checked_landmarks(self, X) or X).tolist()
        models: Models = [self, *getattr(self, "models_", [])]
        for model in models:
            model.landmarks_ = landmarks

    def train(self, X: Matrix, y: Vector) -> None:
        """Replace each x by its f, and fit a linear SVM to those.

        >>> len(LandmarkSVM(landmarks=[0, 5]).fit([0, 1, 4, 5], [0, 0, 1, 1]).theta_)
        3
        """
        review.must_suit(self, X)
        # [1:] drops f₀ = 1, because the linear SVM adds a 1 of its own.
        F = [self.features(x).entries[1:] for x in X.rows]
        linear = LinearSVM(self.C, tolerance=self.tolerance, method=self.method)
        linear.fit(F, y)

        self.theta_, self.cost_, self.gap_ = linear.theta_, linear.cost_, linear.gap_
        self.support_, self.multipliers_ = linear.support_, linear.multipliers_
        self.method_, self.history_ = linear.method_, linear.history_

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

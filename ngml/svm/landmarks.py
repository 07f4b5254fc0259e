"""The notes' SVM with a kernel: describe x by landmarks, and fit a linear SVM."""

from __future__ import annotations

from dataclasses import dataclass

from ngml._base.inputs import Label, MatrixLike, Number, VectorLike
from ngml._support import examples, fitting, svm_fit
from ngml._support.examples import Example, Similarity
from ngml.estimator import Classifier
from ngml.features import scale_if, scaled
from ngml.kernels import Gaussian, similarities
from ngml.linalg import Matrix, Vector
from ngml.svm.hinge import hypothesis
from ngml.svm.linear import LinearSVM


def landmark_features(x: Example, landmarks: MatrixLike, kernel: Similarity) -> Vector:
    """f, which describes x by how similar it is to each landmark.

        f₀ = 1,    fⱼ = k(x, l⁽ʲ⁾)

    >>> f = landmark_features([1, 1], [[1, 1], [2, 1], [9, 9]], Gaussian(sigma=1))
    >>> round(f, 3)
    Vector([1.0, 1.0, 0.607, 0.0])

    The hypothesis is the linear one, on f: h = 1 if θᵀf ≥ 0. (The notes swap 0 and 1
    here, which is a slip: cost₁ rewards a *high* score for class 1.) ``hypothesis`` and
    ``LinearSVM`` put a 1 in front of what they are given, so they get ``f[1:]``.

    >>> from ngml import svm
    >>> theta = [-0.5, 1, 1, 0]  # class 1 near the first two landmarks
    >>> round(f.dot(theta), 3), svm.cost1(f.dot(theta)), svm.hypothesis(theta, f[1:])
    (1.107, 0, 1)
    """
    x, landmarks = examples.with_landmarks(kernel, x, landmarks)
    return Vector([1, *similarities(x, landmarks, kernel)])


@dataclass(eq=False)
class LandmarkSVM(Classifier):
    """A linear SVM on :func:`~ngml.svm.landmark_features`, as in the notes.

        J(θ) = C · Σᵢ [ y⁽ⁱ⁾·cost₁(θᵀf⁽ⁱ⁾) + (1 − y⁽ⁱ⁾)·cost₀(θᵀf⁽ⁱ⁾) ] + ½ · Σⱼ θⱼ²

    Here f⁽ⁱ⁾ describes example i, and the last sum has one θⱼ for each landmark.

    :param kernel: any similarity. It need not meet Mercer's condition.
    :param landmarks: rows like those of X, in your units. None makes every example a
        landmark, so that θ has m + 1 entries. Examples × landmarks may be 25 million
        at most.

    The other settings are those of :class:`~ngml.LinearSVM`, and so are ``theta_``,
    ``cost_``, ``gap_``, ``support_``, ``multipliers_`` and ``history_``. It also keeps
    ``kernel_``, ``landmarks_`` and ``scaled_landmarks_``. Here class 1 lies between two
    groups of class 0. One cut cannot part them, but landmarks can:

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

    def fit(self, X: MatrixLike, y: VectorLike) -> LandmarkSVM:
        """Replace each x by its f, and fit a linear SVM to those. Returns the model.

        >>> len(LandmarkSVM(landmarks=[0, 5]).fit([0, 1, 4, 5], [0, 0, 1, 1]).theta_)
        3
        """
        with fitting.all_or_nothing(self):
            X, y = svm_fit.training_set(self, X, y)  # y numbers the classes, from 0.
            landmarks = svm_fit.landmarks(self, X)  # those given, or else X itself
            self.kernel_, self.landmarks_ = self.kernel, landmarks.tolist()
            X, self.scaler_ = scale_if(self.scale, X)
            landmarks = self.scaled_landmarks_ = scaled(landmarks, self.scaler_)

            # [1:] drops f₀ = 1, because the linear SVM adds a 1 of its own.
            F = [landmark_features(x, landmarks, self.kernel)[1:] for x in X]
            linear = LinearSVM(self.C, tolerance=self.tolerance, method=self.method)
            linear.fit(F, y)

            self.cost_, self.gap_ = linear.cost_, linear.gap_
            self.support_ = linear.support_
            if len(self.classes_) > 2:  # The linear SVM has done one-vs-all.
                self.models_ = svm_fit.as_landmark_svms(self, linear.models_)
            else:
                self.theta_, self.history_ = linear.theta_, linear.history_
                self.multipliers_ = linear.multipliers_
        return self

    def predict(self, X: MatrixLike) -> list[Label]:
        """The hypothesis for each example's f, in the caller's labels.

        >>> LandmarkSVM().fit([0, 3, 6], ["end", "middle", "end"]).predict([-1, 7])
        ['end', 'end']
        """
        X = fitting.new_examples(self, X)
        if len(self.classes_) > 2:
            return super().predict(X)  # The class with the highest score wins.
        predictions = []
        for x in scaled(X, self.scaler_):
            f = landmark_features(x, self.scaled_landmarks_, self.kernel_)
            predictions.append(self.classes_[hypothesis(self.theta_, f[1:])])
        return predictions

    def decision_function(self, X: MatrixLike) -> Matrix:
        """The score θᵀf of each example: a Vector, or for k > 2 classes m×k of them.

        >>> model = LandmarkSVM(C=10).fit([0, 4], [0, 1])
        >>> round(model.decision_function([0, 2, 4]), 6)
        Vector([-1.0, 0.0, 1.0])
        """
        X = fitting.new_examples(self, X)
        X = scaled(X, self.scaler_)
        F = (landmark_features(x, self.scaled_landmarks_, self.kernel_) for x in X)
        if len(self.classes_) > 2:  # one-vs-all
            return Matrix([[part.theta_.dot(f) for part in self.models_] for f in F])
        return Vector([self.theta_.dot(f) for f in F])

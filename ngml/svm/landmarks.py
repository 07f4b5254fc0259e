"""The notes' SVM with a kernel: describe each example by its similarity to landmarks.

Nothing else changes. The cost, its gradient and descent are those of the SVM without a
kernel, with f in the place of x. The reasons are in the chapter "Kernels and
landmarks".

Here is the whole of training, on XOR: opposite corners of a square share a class, so
no line can separate them. First scale the features, and make each example a landmark:

>>> from ngml.features import Scaler
>>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
>>> scaler = Scaler().fit(X)
>>> landmarks = scaler.transform(X)
>>> landmarks
[[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]]

Then replace each x by its f. The SVM's formulas take an example without its x₀ = 1,
since they add that themselves. So ``[1:]`` takes off f₀ = 1:

>>> from ngml.kernels import Gaussian
>>> def f(x):
...     (scaled_x,) = scaler.transform([x])
...     return landmark_features(scaled_x, landmarks, Gaussian(sigma=1))[1:]
>>> F = [f(x) for x in X]
>>> for row in F:
...     print(round(row, 2).tolist())
[1.0, 0.14, 0.14, 0.02]
[0.14, 1.0, 0.02, 0.14]
[0.14, 0.02, 1.0, 0.14]
[0.02, 0.14, 0.14, 1.0]

Descend on the cost, with F in the place of X. After θ₀, there is a θⱼ for each
landmark. A positive one draws its neighbourhood into class 1, and a negative one into
class 0:

>>> from ngml.svm.descent import descent
>>> theta = min(descent(F, y, C=10), key=lambda step: step.cost).theta
>>> round(theta, 1)
Vector([0.0, -1.3, 1.3, 1.3, -1.3])

To classify an example, old or new, find its f and ask the hypothesis:

>>> from ngml.svm.hinge import hypothesis
>>> [hypothesis(theta, f(x)) for x in X], hypothesis(theta, f([0.9, 0.2]))
([0, 1, 1, 0], 1)
"""

from __future__ import annotations

from ngml.aliases import Example, MatrixLike
from ngml.kernels import Similarity, similarities
from ngml.linalg import Vector


def landmark_features(x: Example, landmarks: MatrixLike, kernel: Similarity) -> Vector:
    """Map x to f: a 1, and then its similarity to each landmark.

        f₀ = 1,    fⱼ = k(x, l⁽ʲ⁾)

    This x is on the first landmark, near the second, and far from the third:

    >>> from ngml.kernels import Gaussian
    >>> f = landmark_features([1, 1], [[1, 1], [2, 1], [9, 9]], Gaussian(sigma=1))
    >>> round(f, 3)
    Vector([1.0, 1.0, 0.607, 0.0])

    The hypothesis is then h = 1 if θᵀf ≥ 0. (The notes have 0 there, which is a slip:
    cost₁ rewards a *high* score for class 1.)

    >>> from ngml import svm
    >>> theta = [-0.5, 1, 1, 0]  # class 1 near the first two landmarks
    >>> round(f.dot(theta), 3), svm.hypothesis(theta, f[1:])  # It adds the 1 itself.
    (1.107, 1)
    """
    return Vector([1, *similarities(x, landmarks, kernel)])

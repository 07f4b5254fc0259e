"""ngml's own stubs, with examples that were worked by hand.

A starter has each function's name, parameters and docstring, and then its examples as doctests. All
is plain ASCII, so that it is still Python after a shell has saved it.
"""

from collections.abc import Callable
from typing import Any

from ngml.aliases import Row, Rows
from ngml.check._examples import Example
from ngml.check.course import Function

EXAMPLES: dict[Function, list[Example]] = {}
NOTES = [2.0, 2.0], [[0.0], [1.0], [2.0], [3.0]], [4.0, 7.0, 7.0, 8.0]  # errors -2, -3, -1, 0
LINE = [0.0, 1.0], [[1.0], [3.0]], [2.0, 1.0]  # errors -1, 2
PLANE = [1.0, 2.0, -1.0], [[1.0, 2.0], [3.0, 0.0]], [2.0, 4.0]  # errors -1, 3
LOGISTIC_PLANE = [0.0, 1.0, -1.0], [[2.0, 1.0], [1.0, 1.0]], [0, 1]  # h = 0.731059, 0.5
SVM_LINE = [-3.0, 1.0], [[1.0], [3.0]], [0, 1], 10.0  # z = -2, 0
SVM_ZEROS = [0.0, 2.0], [[1.0], [-1.0]], [0, 0], 2.0  # z = 2, -2
SVM_PLANE = [1.0, 1.0, -2.0], [[1.0, 1.0], [3.0, 0.0]], [1, 1], 3.0  # z = 0, 4


def example(*arguments: Any, **result: Any) -> Callable[[Function], Function]:
    """Give a stub an example. The keywords are those of ``Example``."""

    def add(stub: Function) -> Function:
        EXAMPLES.setdefault(stub, []).insert(0, Example(list(arguments), **result))
        return stub

    return add


@example([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]], gives=[[1, 4], [2, 5], [3, 6]])
@example([[1.0, 2.0], [3.0, 4.0]], gives=[[1, 3], [2, 4]])
def linalg_transpose(A: Rows) -> Rows:
    """Row i of the result is column i of A."""
    raise NotImplementedError


@example([[1.0, 2.0], [3.0, 4.0]], [[5.0], [6.0]], gives=[[17], [39]])
@example([[1.0, 2.0], [3.0, 4.0]], [[0.0, 1.0], [1.0, 0.0]], gives=[[2, 1], [4, 3]])
def linalg_product(A: Rows, B: Rows) -> Rows:
    """AB[i][j] = sum over k of A[i][k] * B[k][j]"""
    raise NotImplementedError


@example([[2.0, 1.0], [5.0, 3.0]], gives=[[3, -1], [-5, 2]])
@example([[0.0, 2.0], [4.0, 0.0]], gives=[[0, 0.25], [0.5, 0]], working="Swap the rows first.")
def linalg_inverse(A: Rows) -> Rows:
    """Write I beside A, and turn A into I by row operations. I becomes the inverse."""
    raise NotImplementedError


@example(*NOTES, gives=1.75, working="(4 + 9 + 1 + 0) / 8")
@example(*LINE, gives=1.25, working="(1 + 4) / 4")
@example(*PLANE, gives=2.5, working="(1 + 9) / 4")
def regression_cost(theta: Row, X: Rows, y: Row) -> float:
    """J = 1/(2m) * sum of (h - y)^2, where h = z"""
    raise NotImplementedError


@example(*NOTES, gives=[-1.5, -1.25], working="[-6 / 4, -5 / 4]")
@example(*LINE, gives=[0.5, 2.5])
@example(*PLANE, gives=[1, 4, -1])
def regression_gradient(theta: Row, X: Rows, y: Row) -> Row:
    """For each j: 1/m * sum of (h - y) * x_j, where h = z"""
    raise NotImplementedError


@example(*NOTES, 0.1, gives=[2.15, 2.125])
@example(*LINE, 0.5, gives=[-0.25, -0.25])
@example(*PLANE, 0.5, gives=[0.5, 0, -0.5])
def regression_step(theta: Row, X: Rows, y: Row, alpha: float) -> Row:
    """The new theta is theta - alpha * gradient, for all j at once."""
    raise NotImplementedError


@example([[1.0], [7.0]], gives=[[-1], [1]], working="The mean is 4, and the deviation 3.")
@example([[0.0], [0.0], [0.0], [0.0], [5.0]], gives=[[-0.5], [-0.5], [-0.5], [-0.5], [2]])
@example([[1.0, 30.0], [7.0, 10.0]], gives=[[-1, 1], [1, -1]])
def features_scale(X: Rows) -> Rows:
    """In each column: (x - mean) / standard deviation, with m as the latter's divisor"""
    raise NotImplementedError


@example(*NOTES[1:], gives=[4.7, 1.2])
@example([[1.0], [3.0]], [1.0, 5.0], gives=[-1, 2])
@example([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]], [1.0, 3.0, 0.0], gives=[1, 2, -1])
def regression_normal_equation(X: Rows, y: Row) -> Row:
    """theta = inverse(X' X) X' y, where X has a column of ones and X' is its transpose"""
    raise NotImplementedError


@example(0.0, gives=0.5)
@example(2.0, gives=0.880797)
@example(-2.0, gives=0.119203)
def logistic_sigmoid(z: float) -> float:
    """g(z) = 1 / (1 + exp(-z))"""
    raise NotImplementedError


@example([0.0, 0.0], [[1.0], [3.0]], [0, 1], gives=0.693147, working="log(2)")
@example([-2.0, 1.0], [[1.0], [2.0]], [0, 1], gives=0.503204, working="(0.313262 + 0.693147) / 2")
@example(*LOGISTIC_PLANE, gives=1.003204)
def logistic_cost(theta: Row, X: Rows, y: Row) -> float:
    """J = -1/m * sum of y*log(h) + (1 - y)*log(1 - h), where h = g(z)"""
    raise NotImplementedError


@example([0.0, 0.0], [[1.0], [3.0]], [0, 1], gives=[0, -0.5], working="Each h is 0.5.")
@example([0.0, 1.0], [[2.0]], [0], gives=[0.880797, 1.761594])
@example(*LOGISTIC_PLANE, gives=[0.115529, 0.481059, 0.115529])
def logistic_gradient(theta: Row, X: Rows, y: Row) -> Row:
    """For each j: 1/m * sum of (h - y) * x_j, where h = g(z)"""
    raise NotImplementedError


@example(*SVM_LINE, gives=10.5, working="10 * (0 + 1) + 1 / 2")
@example(*SVM_ZEROS, gives=8, working="2 * (3 + 0) + 4 / 2")
@example(*SVM_PLANE, gives=5.5)
def svm_cost(theta: Row, X: Rows, y: Row, C: float) -> float:
    """J = C * sum of max(0, 1 - z if y else 1 + z) + 1/2 * sum of theta[1:]^2"""
    raise NotImplementedError


@example(*SVM_LINE, gives=[-10, -29], working="[10 * -1, 10 * -3 + 1]")
@example(*SVM_ZEROS, gives=[2, 4])
@example(*SVM_PLANE, gives=[-3, -2, -5])
def svm_gradient(theta: Row, X: Rows, y: Row, C: float) -> Row:
    """For each j: C * sum of (hinge's slope at z) * x_j, plus theta[j] if j > 0"""
    raise NotImplementedError


@example([0.0], [2.0], 2.0, gives=0.606531, working="exp(-4 / 8)")
@example([1.0], [4.0], 1.5, gives=0.135335)
@example([0.0, 0.0], [3.0, 4.0], 5.0, gives=0.606531)
def kernels_gaussian(x: Row, l: Row, sigma: float) -> float:
    """k = exp(-(the distance from x to l)^2 / (2 * sigma^2))"""
    raise NotImplementedError


@example([0.0], [[2.0], [0.0]], 2.0, gives=[1, 0.606531, 1])
@example([1.0], [[4.0]], 1.5, gives=[1, 0.135335])
@example([0.0, 0.0], [[3.0, 4.0], [0.0, 0.0]], 5.0, gives=[1, 0.606531, 1])
def svm_landmark_features(x: Row, landmarks: Rows, sigma: float) -> Row:
    """f = [1, and then the Gaussian k(x, l) for each landmark l]"""
    raise NotImplementedError


# Every θ whose cost is within 1% of the least is within this tolerance.
@example([[1.0], [3.0]], [0, 1], 2.0, gives=[-2, 1], tolerance=0.1)
@example([[-1.0], [1.0]], [1, 0], 2.0, gives=[0, -1], tolerance=0.1)
@example([[0.0, 0.0], [2.0, 2.0]], [0, 1], 2.0, gives=[-1, 0.5, 0.5], tolerance=0.1)
def svm_train(X: Rows, y: Row, C: float) -> Row:
    """Any theta within 1% of the least svm.cost. Descend with a falling alpha, say."""
    raise NotImplementedError

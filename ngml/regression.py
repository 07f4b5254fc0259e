"""Linear regression: predict a number by a straight line, or a plane.

There are m examples, of n features each. x⁽ⁱ⁾ is example i, and xⱼ⁽ⁱ⁾ its feature j.
X lists the examples, and y their targets. As X, a flat list is several examples of one
feature each. As x, it is one example. Python counts from 0, so x₁ is ``x[0]``.

The running example is a table of one feature: x = 0, 1, 2, 3 and y = 4, 7, 7, 8.

The first three functions are one chain: the hypothesis h, the cost J as a sum of h's
errors, and the gradient as another such sum. They need no matrices. The penalty λ
(``lam``) comes later in the course; at a first reading, take it as 0.
"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from ngml import _checks as checks
from ngml._review import minimum as review
from ngml._solvers.least_squares import least_squares
from ngml.aliases import MatrixLike, Number, Row, VectorLike
from ngml.estimator import Estimator
from ngml.features import in_original_units
from ngml.linalg import Hessian, Matrix, Vector, largest_eigenvalue, power_iteration
from ngml.linalg.arithmetic import divide, finite, sumprod
from ngml.optimize.descent import Rate, gradient_descent

__all__ = [
    "LinearRegression",
    "cost",
    "gradient",
    "hypothesis",
    "max_learning_rate",
    "normal_equation",
]


def hypothesis(theta: VectorLike, x: VectorLike | Number) -> Number:
    """The prediction for one example x.

        h(x) = θ₀ + θ₁x₁ + … + θₙxₙ

    The guess θ₀ = 2, θ₁ = 2 makes h = 2 + 2x.
    At x = 1 the table has y = 7, so the guess is off by 3:

    >>> hypothesis([2, 2], 1)
    4
    >>> hypothesis([80, 10, 5], [3, 2])  # two features: 80 + 10·3 + 5·2
    120
    """
    theta, x = checks.example(theta, x)
    h = theta[0]
    for theta_j, x_j in zip(theta[1:], x):
        h += theta_j * x_j
    return finite(h)


def cost(theta: VectorLike, X: MatrixLike, y: VectorLike, lam: Number = 0) -> Number:
    """Half the mean squared error, plus a penalty on a large θ if λ > 0.

        J(θ) = 1/(2m) · [ Σᵢ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾)² + λ·(θ₁² + … + θₙ²) ]

    h = 2 + 2x has the errors −2, −3, −1 and 0, so J = (4 + 9 + 1 + 0) / 8:

    >>> print(cost([2, 2], [0, 1, 2, 3], [4, 7, 7, 8]))
    7/4

    With λ = 3 the penalty is 3·2², so J = (14 + 12) / 8:

    >>> print(cost([2, 2], [0, 1, 2, 3], [4, 7, 7, 8], lam=3))
    13/4
    """
    theta, X, y, lam = checks.problem(theta, X, y, lam)
    m = len(y)
    errors = [hypothesis(theta, x) - y_i for x, y_i in zip(X, y)]
    sum_of_squares = sum([error * error for error in errors])
    return divide(sum_of_squares + penalty(theta, lam), 2 * m)


def gradient(
    theta: VectorLike, X: MatrixLike, y: VectorLike, lam: Number = 0
) -> Vector:
    """The partial derivatives of the cost. The square's 2 cancels the cost's ½.

        ∂J/∂θ₀ = 1/m · Σᵢ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾)
        ∂J/∂θⱼ = 1/m · [ Σᵢ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾)·xⱼ⁽ⁱ⁾ + λθⱼ ],    for j = 1 … n

    Here they are (−2 − 3 − 1 + 0) / 4 and (−2·0 − 3·1 − 1·2 + 0·3) / 4:

    >>> print(gradient([2, 2], [0, 1, 2, 3], [4, 7, 7, 8]))
    [-3/2]
    [-5/4]

    With symbols for θ, you can check that these are the cost's derivatives:

    >>> from ngml import symbols
    >>> (a, b), x, y = symbols("a b"), [0, 1, 2, 3], [4, 7, 7, 8]
    >>> J = cost([a, b], x, y, lam=3)
    >>> gradient([a, b], x, y, lam=3) == [J.derivative(a), J.derivative(b)]
    True
    """
    theta, X, y, lam = checks.problem(theta, X, y, lam)
    m = len(y)
    errors = [hypothesis(theta, x) - y_i for x, y_i in zip(X, y)]
    derivatives = [divide(sum(errors), m)]
    for theta_j, column in zip(theta[1:], zip(*X)):  # A column has xⱼ of each example.
        total = sumprod(errors, column)  # the sum of the products error·xⱼ
        derivatives.append(divide(total + lam * theta_j, m))
    return Vector(derivatives)


def penalty(theta: Row, lam: Number) -> Number:
    """L2 regularisation: the penalty λ·(θ₁² + … + θₙ²), which leaves out θ₀.

    >>> penalty([9, 1, 3], lam=2)
    20
    """
    return sum([lam * theta_j * theta_j for theta_j in theta[1:]])


# From here on, X is a Matrix with one example to a row. ``X.with_ones`` gives each
# example one more feature, x₀ = 1, so that θ₀ has something to multiply.


def without_intercept(theta: Vector) -> Vector:
    """θ with a 0 in the place of θ₀: the part that the penalty pulls on.

    >>> without_intercept(Vector([9, 1, 3]))
    Vector([0, 1, 3])
    """
    return Vector([0, *theta[1:]])


def penalty_matrix(X: Matrix, intercept: bool = True) -> Matrix:
    """L, the identity with a 0 for the intercept. X has its ones already.

    >>> penalty_matrix(Matrix([[1, 5], [1, 6], [1, 7]]))
    Matrix([[0, 0], [0, 1]])
    """
    rows = Matrix.identity(X.shape[1]).tolist()
    if intercept:
        rows[0][0] = 0
    return Matrix(rows)


def normal_equation(
    X: MatrixLike, y: VectorLike, *, lam: Number = 0, intercept: bool = True
) -> Vector:
    """The θ of least cost, where the gradient is 0. It needs no α, and no scaling.

        θ = (XᵀX + λL)⁻¹ Xᵀy

    Matrices do all of the gradient's sums at once. Xθ is h for every example, and row j
    of Xᵀ is feature j of every example. So with λ = 0, the gradient is Xᵀ(Xθ − y) / m:

    >>> x, y = [0, 1, 2, 3], [4, 7, 7, 8]
    >>> X = Matrix(x).with_ones
    >>> X.T @ (X @ [2, 2] - y) / 4 == gradient([2, 2], x, y)
    True

    That is 0 when XᵀXθ = Xᵀy, so multiply both sides by the inverse of XᵀX. The penalty
    adds λθⱼ for each j but 0, which is λLθ if L is the identity with a 0 in its first
    place.

    >>> theta = normal_equation(x, y)
    >>> print(theta.T, cost(theta, x, y), gradient(theta, x, y).T)
    [47/10  6/5] 9/40 [0  0]
    >>> normal_equation(x, y, lam=1)  # The penalty flattens the line.
    Vector([5, 1])

    With ``intercept=False`` there is no θ₀, and the line goes through the origin:

    >>> normal_equation([2.0], [3], intercept=False)
    Vector([1.5])

    In floats this formula can lose most of its digits to rounding. So they are turned
    into fractions first, and only θ is rounded. A large table goes to a fast solver.
    So do columns that are linearly dependent, where XᵀX has no inverse and many θ are
    equally good: it warns, and returns the shortest, as Octave's ``pinv`` does.
    """
    X, y = checks.data(X, y)
    lam = checks.setting(lam=lam)
    if intercept:
        X = X.with_ones
    L = penalty_matrix(X, intercept)
    if checks.needs_solver(X, lam, L):  # The table is large, or XᵀX is singular.
        return least_squares(X, y, lam, L, intercept)

    has_floats = any(isinstance(a, float) for a in (X[0, 0], y[0], lam))
    X, y, lam = X.map(Fraction), y.map(Fraction), Fraction(lam)
    theta = (X.T @ X + lam * L).inverse() @ (X.T @ y)
    return checks.in_floats(theta) if has_floats else theta


@dataclass(eq=False)
class LinearRegression(Estimator):
    """Least squares, by the normal equation or by gradient descent.

    :param method: ``"normal"`` or ``"descent"``.
    :param alpha: descent's learning rate, or a function from the step k to one. None
        picks a safe one.
    :param max_steps: with ``tolerance``, as in :func:`~ngml.gradient_descent`.
        Descent warns unless it proves that at most ``tolerance`` of the cost could
        still be saved, or that the fit is perfect but for rounding.
    :param lam: λ, the strength of regularisation on θ₁ … θₙ.
    :param scale: scale the features first. ``predict`` and ``theta_`` stay in your
        units, while ``lam``, ``scaled_theta_``, ``cost_`` and ``history_`` refer to
        the scaled features.

    After ``fit``: ``theta_``, ``scaled_theta_``, ``cost_``, ``history_`` (the steps of
    descent, or else empty) and ``method_``, which is the method that ran: ``"fast"`` if
    the normal equation went to a fast solver. If θ is not the minimum of the cost, as
    may happen after you have changed that, ``fit`` warns.

    >>> size, price = [1000, 1500, 2000, 2500], [200, 290, 410, 500]
    >>> model = LinearRegression(method="descent", scale=True).fit(size, price)
    >>> round(model.theta_, 4)
    Vector([-7.0, 0.204])
    """

    method: str = "normal"
    alpha: Rate | None = None
    max_steps: int = 10_000
    tolerance: float = 1e-9
    lam: Number = 0
    scale: bool = False

    _methods = ("normal", "descent")

    def train(self, X: Matrix, y: Vector) -> None:
        """Find the θ of least :func:`~ngml.regression.cost`.

        >>> LinearRegression().fit([0, 1, 2, 3], [4, 7, 7, 8]).theta_
        Vector([4.7, 1.2])
        >>> one_step = LinearRegression("descent", alpha=0.5, max_steps=1, tolerance=0)
        >>> one_step.fit([0, 1], [4, 6]).theta_  # (0, 0) − ½·(−5, −3)
        Vector([2.5, 1.5])
        """

        def J(theta: Vector) -> Number:
            return cost(theta, X, y, self.lam)

        self.method_, self.history_, converged = self.method, [], True
        if self.method == "descent":
            run = gradient_descent(
                J,
                lambda theta: gradient(theta, X, y, self.lam),
                start=[0] * (X.shape[1] + 1),
                alpha=self.alpha or safe_learning_rate(X, self.lam),
                max_steps=self.max_steps,
                tolerance=self.tolerance,
                is_bottom=review.proof(self, X, y, lambda _: hessian(X, self.lam)),
            )
            theta, self.history_, converged = run.theta, run.history, run.converged
        else:
            theta = normal_equation(X, y, lam=self.lam)
            if checks.needs_solver(X.with_ones, self.lam, penalty_matrix(X.with_ones)):
                self.method_ = "fast"

        self.cost_ = float(J(theta))
        self.scaled_theta_ = theta
        self.theta_ = in_original_units(theta, self.scaler_)
        review.minimum(self, J, X, y, converged)  # It warns unless θ is J's minimum.

    def predict_one(self, x: Row) -> float:
        """The hypothesis for one scaled example.

        >>> LinearRegression().fit([0, 1, 2], [1, 3, 5]).predict_one([10])
        21.0
        """
        return float(hypothesis(self.scaled_theta_, x))


# How large may α be? The rest of this file is about curvature, and is optional.


def hessian(X: Matrix, lam: Number) -> Hessian:
    """The cost's second derivatives, which are the same at every θ.

        H = (XᵀX + λL) / m

    For x = −1, 1 and λ = 6, H has 1 and 4 on its diagonal. ``solve(g)`` gives H⁻¹g:

    >>> round(hessian(Matrix([-1, 1]), lam=6).solve(Vector([1, 1])), 9)
    Vector([1.0, 0.25])
    """
    m = len(X)
    return Hessian(X, [1 / m] * m, lam / m * penalty_matrix(X.with_ones))


def max_learning_rate(X: MatrixLike, *, lam: Number = 0) -> float:
    """The learning rate α above which descent diverges on linear regression.

        α < 2 / (the largest eigenvalue of H),    where H = (XᵀX + λL) / m

    H is the cost's Hessian, and an eigenvalue e of H is the cost's curvature along one
    direction. Each step multiplies the distance from the minimum in that direction by
    1 − αe, which must therefore stay above −1.

    >>> round(max_learning_rate([0, 1, 2, 3]), 4)
    0.4759
    >>> round(max_learning_rate([-1, 1], lam=6), 4)  # H has 1 and 4 on its diagonal.
    0.5
    """
    X, lam = checks.in_floats(checks.table(X)), checks.setting(lam=lam)
    X = X.with_ones
    H = (X.T @ X + lam * penalty_matrix(X)) / len(X)
    return 2 / largest_eigenvalue(H.rows)


def safe_learning_rate(X: Matrix, lam: Number) -> float:
    """About half of max_learning_rate, but quick even with many features.

    *Power iteration* estimates the eigenvalue from products Hv alone, without H itself.

    >>> round(safe_learning_rate(Matrix([-1, 1]), lam=6), 4)
    0.25
    """
    X = X.with_ones
    m, n = X.shape
    return 1 / power_iteration(
        lambda v: (X.T @ (X @ v) + lam * without_intercept(v)) / m, n
    )

"""The normal equation: linear regression's best θ in one go, without descent.

The notes promise it, and end before they come to it. X is a Matrix with one example to
a row. ``X.with_ones`` gives each example one more feature, x₀ = 1, so that θ₀ has
something to multiply. The reasons are in the chapter "Many variables and the normal
equation".
"""

from __future__ import annotations

from fractions import Fraction

from ngml import _checks as checks
from ngml._least_squares import least_squares
from ngml.aliases import MatrixLike, Number, VectorLike
from ngml.linalg import Matrix, Vector
from ngml.linalg.cholesky import Cholesky, cross_products


def normal_equation(
    X: MatrixLike, y: VectorLike, *, lam: Number = 0, intercept: bool = True
) -> Vector:
    """The θ of least cost, where the gradient is 0. It needs no α, and no scaling.

        θ = (XᵀX + λL)⁻¹ Xᵀy

    Matrices do all of the gradient's sums at once. Xθ is h for every example, and row j
    of Xᵀ is feature j of every example. So with λ = 0, the gradient is Xᵀ(Xθ − y) / m:

    >>> from ngml.regression import cost, gradient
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
    if needs_solver(X, lam, L):  # The table is large, or XᵀX is singular.
        return least_squares(X, y, lam, L, intercept)

    has_floats = any(isinstance(a, float) for a in (X[0, 0], y[0], lam))
    X, y, lam = X.map(Fraction), y.map(Fraction), Fraction(lam)
    theta = (X.T @ X + lam * L).inverse() @ (X.T @ y)
    return checks.in_floats(theta) if has_floats else theta


def penalty_matrix(X: Matrix, intercept: bool = True) -> Matrix:
    """L, the identity with a 0 for the intercept. X has its ones already.

    >>> penalty_matrix(Matrix([[1, 5], [1, 6], [1, 7]]))
    Matrix([[0, 0], [0, 1]])
    """
    rows = Matrix.identity(X.shape[1]).tolist()
    if intercept:
        rows[0][0] = 0
    return Matrix(rows)


def needs_solver(X: Matrix, lam: Number, L: Matrix) -> bool:
    """Would fractions take over about a quarter of a second, or is XᵀX singular?

    A nearly singular one counts too. In the second table, column 2 is twice column 1:

    >>> for rows in [[1, 5], [2, 3], [3, 6]], [[1, 2], [2, 4], [3, 6]]:
    ...     X = Matrix(rows).with_ones
    ...     needs_solver(X, lam=0, L=penalty_matrix(X))
    False
    True
    """
    m, n = X.shape
    if n > 13 or m * n * n > 64_000 or checks.longest_fraction(X) > 200:
        return True
    A = lam * L + cross_products(X.T.rows)
    return not Cholesky(A.rows, least=1e-12).positive_definite

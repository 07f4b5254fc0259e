"""The normal equation where fractions would be too slow, or where XᵀX has no inverse.

Forming XᵀX in floats doubles the digits lost to rounding. Where the columns are far from
dependent, refinement wins those back. Otherwise XᵀX is formed exactly, from whole numbers.
"""

from decimal import Context, Decimal, localcontext
from fractions import Fraction
from math import hypot, inf, lcm, sqrt
from operator import mul
from typing import Any

from ngml._base import arithmetic, inputs
from ngml._base.advice import warn
from ngml._base.arithmetic import exact_bits, transpose
from ngml._base.singular import nearly_singular, singular
from ngml._checks import are_exact, in_floats
from ngml.aliases import Number, Row, Rows
from ngml.linalg import Matrix, Vector
from ngml.linalg.arithmetic import divide, finite, sumprod
from ngml.linalg.cholesky import Cholesky, cross_products
from ngml.linalg.elimination import solve


def least_squares(X: Matrix, y: Vector, lam: Number, L: Matrix, intercept: bool = True) -> Vector:
    """The θ of regression.normal_equation. X has its column of ones, if it gets one."""
    if are_exact(X, y, lam):
        return Vector(_by_elimination(X, y, lam, L, intercept, exact=True))
    X, y = in_floats(X), in_floats(y)
    columns = transpose(X.rows)
    m, n = X.shape
    if intercept and lam == 0 and m * n * n > 64_000:  # Elimination keeps more digits, but is slow.
        theta = _sharing_intercept(columns, y.entries)
    else:
        theta = _refined(columns, y.entries, _penalties(lam, L))
    if not theta:
        with localcontext(Context(prec=60)):
            theta = _by_elimination(X, y, lam, L, intercept, exact=False)
    noise = 1e-32 * hypot(*y)  # What should be 0 is left at about this, or less.
    each = zip(inputs.floats(theta), columns)
    return Vector([t if abs(t) * hypot(*x_j) > noise else 0.0 for t, x_j in each])


def _penalties(lam: Number, L: Matrix) -> list[Any]:
    """The diagonal of λL."""
    return [lam * row[j] for j, row in enumerate(L.rows)]


def _penalised(A: list[list[Any]], penalties: Row) -> list[list[Any]]:
    for j, penalty in enumerate(penalties):
        A[j][j] += penalty
    return A


def _sharing_intercept(columns: Rows, y: Row) -> list[float]:
    """_refined with no penalty, on the column of ones and the columns that vary.

    A constant column is a multiple of the ones. In the shortest θ, all the constant columns share
    the intercept, each in proportion to its value.
    """
    constants = {j: x_j[0] for j, x_j in enumerate(columns) if x_j.count(x_j[0]) == len(x_j)}
    varying = [j for j in range(len(columns)) if j not in constants]
    found = _refined([columns[j] for j in (0, *varying)], y, [0] * (1 + len(varying)))
    if not found:
        return []
    theta = dict(zip(varying, found[1:]))
    length = hypot(*constants.values())
    for j, value in constants.items():
        theta[j] = found[0] * (value / length) / length
    if len(constants) > 1:
        warn(singular(list(constants)[1:]))
    return [theta[j] for j in range(len(columns))]


def _refined(columns: Rows, y: Row, penalties: Row) -> list[float]:
    """Iterative refinement: solve in floats, and then again for the errors that this leaves.

    It gives nothing if the columns are too nearly dependent for that to reach the last digits.
    """
    A = _penalised(cross_products(columns), penalties)
    system = Cholesky(A, least=1e-8)
    sizes = [sqrt(row[j]) for j, row in enumerate(A)]
    if not (system.positive_definite and 1e-100 < min(sizes) <= max(sizes) < inf):
        return []
    rows = transpose(columns)
    theta = [0.0] * len(columns)
    for _ in range(4):
        errors = [y_i - sumprod(theta, x) for x, y_i in zip(rows, y)]
        rest = [sumprod(errors, x_j) - p * t for x_j, p, t in zip(columns, penalties, theta)]
        step = system.solve(rest)
        theta = [a + b for a, b in zip(theta, step)]
        if hypot(*map(mul, step, sizes)) < 1e-13 * hypot(*map(mul, theta, sizes)) < inf:
            return theta
    return []


def _by_elimination(
    X: Matrix, y: Vector, lam: Number, L: Matrix, intercept: bool, exact: bool
) -> list[Any]:
    """In fractions if ``exact``, and otherwise in decimals."""
    columns, denominators = zip(*map(_over_one_denominator, [*X.T.rows, y.entries]))
    table: Any = [  # XᵀX, with Xᵀy beside it. Whole numbers multiply fastest.
        [Fraction(int(total), d * e) for total, e in zip(row, denominators)]
        for row, d in zip(cross_products(columns)[:-1], denominators)
    ]
    table = [
        [finite(a) if exact else Decimal(a.numerator) / a.denominator for a in row]
        for row in _penalised(table, _penalties(Fraction(lam), L))
    ]
    rows = [table[j] for j in _independent(table, exact, first=0 if intercept else 1)]
    R, b = [row[:-1] for row in rows], [row[-1:] for row in rows]
    if not R:
        return [0] * len(L)
    if len(R) == len(L):
        return [theta_j for (theta_j,) in solve(R, b)]
    # The shortest θ with Rθ = b is a combination of R's rows: θ = Rᵀw, so RRᵀw = b.
    sizes = [0] if exact else [row[j].adjusted() for j, row in enumerate(table) if row[j]]
    with localcontext(Context(prec=90 + 3 * (max(sizes) - min(sizes)))):
        w = [w_i for (w_i,) in solve(cross_products(R), b)]
        return [sumprod(column, w) for column in zip(*R)]


def _over_one_denominator(column: Row) -> tuple[list[int], int]:
    """Whole numerators, and the denominator that they share."""
    ratios = [a.as_integer_ratio() for a in inputs.numbers(column, "the table")]
    common = lcm(*{d for _, d in ratios})
    return [n * (common // d) for n, d in ratios], common


def _independent(A: Rows, exact: bool, first: int) -> list[int]:
    """The columns of X that have something new, with a warning of the rest, counted from `first`.

    Eliminate down XᵀX. Pivot j is then the squared length of what is new in column j.
    """
    rest = [list(row) for row in A]
    independent = []
    nearly = []
    dependent = []
    for j, row in enumerate(rest):
        share = divide(row[j], A[j][j]) if A[j][j] else 0
        if share <= (0 if exact else Fraction(1, 10**24)):
            dependent.append(j + first)
            continue
        if not exact and share < Fraction(1, 10**14):
            nearly.append(j + first)
        independent.append(j)
        work = sum(arithmetic.fraction_work(exact_bits(a)) for a in row[j:] if a)
        if work * sum(map(bool, row[j:])) * len(A) > arithmetic.MAX_WORK:
            raise arithmetic.too_long("The normal equation on this table")
        for i in range(j + 1, len(A)):
            factor = divide(row[i], row[j])
            rest[i][i:] = [a - factor * b for a, b in zip(rest[i][i:], row[i:])]
    if dependent:
        warn(singular(dependent))
    if nearly:
        warn(nearly_singular(nearly))
    return independent

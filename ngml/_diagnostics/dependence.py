"""Which columns of X depend on others, so that a regression has many best θ."""

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Context, localcontext
from fractions import Fraction
from math import inf, lcm
from typing import Any, NamedTuple

from ngml._base import arithmetic, inputs
from ngml._base.advice import warn
from ngml._base.arithmetic import as_decimal, divide, exact_bits, finite, fraction_work, transpose
from ngml._base.inputs import Number, Row, Rows
from ngml._checks import are_exact
from ngml.errors import NgmlWarning
from ngml.linalg import Cholesky, Matrix, Vector, cross_products

MAX_WORK = 250_000  # of the normal equation in fractions, as fraction_work counts it
PENALISE = "set lam above 0"


class Columns(NamedTuple):
    """The places in θ of the columns of X, by how much is new in each."""

    independent: list[int]
    nearly_dependent: list[int]  # these count as independent too
    dependent: list[int]


def needs_solver(X: Matrix, y: Vector, lam: Number, L: Matrix) -> bool:
    """Would fractions take over about a quarter of a second, or is XᵀX singular or nearly so?"""
    m, n = X.shape
    if 2 * m * n * n > MAX_WORK:
        return True
    bits = max(exact_bits(Fraction(a)) for a in {1, *inputs.numbers(X.entries, "X")})
    if m * n * n * fraction_work(2 * bits) + n**3 * fraction_work(n * bits) > MAX_WORK:
        return True
    with normal_system(X, y, lam, L) as (A, _, exact):
        columns = sort_columns(A, exact)
    return bool(columns.dependent or columns.nearly_dependent)


def has_many_minima(X: Matrix, lam: Number) -> bool:
    """Has the logistic cost a direction with no curvature but rounding? Then columns depend."""
    H = cross_products(X.with_ones.T.rows)
    for j in range(1, len(H)):
        H[j][j] += 4 * float(lam)  # which makes it 4m times the Hessian at θ = 0
    pivots = Cholesky(H).diagonal
    return any(d == inf or d * d < 1e-13 * H[j][j] for j, d in enumerate(pivots))


@contextmanager
def normal_system(X: Matrix, y: Vector, lam: Any, L: Matrix) -> Iterator[tuple[Rows, Row, bool]]:
    """XᵀX + λL and Xᵀy, and whether they are exact. If not, the block works in decimals."""
    exact, table = are_exact(X, y, lam), [*transpose(X.rows), y.entries]
    columns, denominators = zip(*map(_over_one_denominator, table))  # ints multiply fastest
    A = [
        [Fraction(total, d * e) for total, e in zip(row, denominators)]
        for row, d in zip(cross_products(columns)[:-1], denominators)
    ]
    for row, L_j in zip(A, L.rows):
        row[:-1] = [a + Fraction(lam) * Fraction(l) if l else a for a, l in zip(row, L_j)]
    with localcontext(Context(prec=60)):
        rows = [list(map(finite if exact else as_decimal, row)) for row in A]
        yield [row[:-1] for row in rows], [row[-1] for row in rows], exact


def _over_one_denominator(column: Row) -> tuple[list[int], int]:
    """Whole numerators, and the denominator that they share."""
    ratios = [a.as_integer_ratio() for a in inputs.numbers(column, "the table")]
    common = lcm(*{d for _, d in ratios})
    return [n * (common // d) for n, d in ratios], common


def sort_columns(A: Rows, exact: bool) -> Columns:
    """Eliminate down XᵀX. Pivot j is the squared length of what is new in column j of X."""
    rest, columns = [list(row) for row in A], Columns([], [], [])
    for j, row in enumerate(rest):
        share = divide(row[j], A[j][j]) if A[j][j] else 0
        if share <= (0 if exact else Fraction(1, 10**24)):
            columns.dependent.append(j)
            continue
        if not exact and share < Fraction(1, 10**14):
            columns.nearly_dependent.append(j)
        columns.independent.append(j)
        # Fractions only lengthen from here, and solving takes thrice the work that this does.
        work = sum(fraction_work(exact_bits(a)) for a in row[j:] if a) * sum(map(bool, row[j:]))
        if work * len(A) > arithmetic.MAX_WORK:
            raise arithmetic.too_long("The normal equation on this table")
        for i in range(j + 1, len(A)):
            factor = divide(row[i], row[j])
            rest[i][i:] = [a - factor * b for a, b in zip(rest[i][i:], row[i:])]
    return columns


def warn_of(columns: Columns, first: int) -> None:
    """`first` is the number that the caller has for the first column: 0 for that of the ones."""
    if columns.dependent:
        cause = (
            "XᵀX is singular: <columns> is constant, or depends on earlier columns. Many θ fit "
            "equally well; this is the shortest."
        )
        numbers = [j + first for j in columns.dependent]
        warn(NgmlWarning(cause, columns=numbers, drop="drop what is redundant", penalise=PENALISE))
    elif columns.nearly_dependent:
        cause = (
            "XᵀX is close to singular: <columns> is nearly dependent on earlier columns, so a tiny "
            "change in the data can move θ far."
        )
        numbers = [j + first for j in columns.nearly_dependent]
        warn(NgmlWarning(cause, columns=numbers, drop="centre or drop columns", penalise=PENALISE))

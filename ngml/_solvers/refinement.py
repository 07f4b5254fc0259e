"""Least squares at the speed of floats, with every digit right: iterative refinement.

Solve the normal equation in floats, which loses some digits. Then find the gradient at that θ
exactly, in whole numbers, and solve again for the correction. Each round gains as many digits as
the first one did. So this works unless the columns are close to dependent.
"""

from fractions import Fraction
from math import frexp, hypot, inf, ldexp

from ngml._base.arithmetic import sumprod
from ngml._base.inputs import Row, Rows
from ngml.linalg import Cholesky, cross_products


def refined(columns: Rows, y: Row, lam: float, intercept: bool) -> list[float] | None:
    """The θ of least cost, or None if floats will not do. `columns` includes that of the ones."""
    lengths = [hypot(*column) for column in columns]
    smallest = [min(filter(None, map(abs, column)), default=1.0) for column in (*columns, y)]
    if min(smallest) < 1e-100 or max(*lengths, hypot(*y), lam) > 1e100:
        return None
    system = _CentredSystem(columns, lam, intercept)
    # Pivot j is the length of what is new in column j.
    for pivot, centred, length in zip(system.factors.diagonal, system.lengths, lengths):
        if pivot == inf or pivot < 1e-5 * centred or pivot < 2e-7 * length:
            return None

    table = _WholeNumbers([*columns, y], smallest)
    penalties = [Fraction(0 if intercept and j == 0 else lam) for j in range(len(columns))]
    theta = system.solve([Fraction(sumprod(column, y)) for column in columns])
    error = hypot(*y)
    for _ in range(10):
        pulls = table.times_errors(theta)
        step = system.solve([pull - p * t for pull, p, t in zip(pulls, penalties, theta)])
        theta = [t + d for t, d in zip(theta, step)]
        before, error = error, max(abs(d) * length for d, length in zip(step, lengths))
        least = min(abs(t) * length for t, length in zip(theta, lengths))
        if error <= 1e-40 * hypot(*y) or error * (error / before) <= 1e-20 * least:
            return list(map(float, theta))
    return None


class _CentredSystem:
    """XᵀX + λL, factorised with the features centred, which saves digits."""

    def __init__(self, columns: Rows, lam: float, intercept: bool) -> None:
        self.means = [sum(c) / len(c) if intercept and j else 0.0 for j, c in enumerate(columns)]
        A = cross_products([[a - mu for a in c] for c, mu in zip(columns, self.means)])
        for j in range(1 if intercept else 0, len(A)):
            A[j][j] += lam
        self.factors, self.lengths = Cholesky(A), [row[j] ** 0.5 for j, row in enumerate(A)]

    def solve(self, b: list[Fraction]) -> list[Fraction]:
        means = list(map(Fraction, self.means))
        centred = [float(b_j - mu * b[0]) for b_j, mu in zip(b, means)]
        x = list(map(Fraction, self.factors.solve(centred)))
        return [x[0] - sumprod(x, means), *x[1:]]


class _WholeNumbers:
    """The columns of X, and y, each multiplied by a power of 2 that makes all its floats whole."""

    def __init__(self, columns: Rows, smallest: list[float]) -> None:
        shifts = [53 - frexp(a)[1] for a in smallest]
        self.columns = [[int(ldexp(a, k)) for a in c] for c, k in zip(columns, shifts)]
        self.rows, self.units = list(zip(*self.columns)), [Fraction(2) ** -k for k in shifts]

    def times_errors(self, theta: list[Fraction]) -> list[Fraction]:
        """Xᵀ(y − Xθ), exactly. Every denominator here is a power of 2."""
        factors = [-t * unit for t, unit in zip([*theta, Fraction(-1)], self.units)]
        common = max(factor.denominator for factor in factors)
        whole = [int(factor * common) for factor in factors]
        errors = [sumprod(row, whole) for row in self.rows]
        return [
            sumprod(c, errors) * unit / common for c, unit in zip(self.columns[:-1], self.units)
        ]

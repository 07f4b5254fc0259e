"""An SVM whose Gram matrix has a low rank, which is where SMO is slowest.

Cholesky's method with pivots finds features whose dot products are the kernel's values: K = FFᵀ. A
polynomial kernel needs no more of them than it has monomials, however many examples there are. On
those features the SVM is linear, and suits the interior-point method (Fine and Scheinberg, 2001).
"""

from math import fsum, sqrt, ulp
from operator import sub

from ngml.aliases import Row
from ngml.linalg.arithmetic import sumprod
from ngml.linalg.cholesky import Cholesky
from ngml.models._bound import are_feasible
from ngml.models._solvers.duality import Floats, Solution, assess
from ngml.models._solvers.interior_point import Problem, expected_work, interior_point
from ngml.models._solvers.smo import KernelRow, scores_of, smo


def smo_or_features(row: KernelRow, diagonal: Floats, y: Row, C: float, gap: float) -> Solution:
    """SMO goes first, while the features are found beside it, and gives way if it drags on."""
    features = Features(row, diagonal)
    first = smo(row, diagonal, y, C, gap, features.found_within)
    if first.gap <= gap or not features.are_complete():
        return first
    rough = interior_point(Problem(features.rows, y, C), gap=min(gap, 1e-8))
    found = [first]
    for w in (rough.weights, _settled(rough, row, y, C)):
        if are_feasible(w, y, C):
            found.append(assess(w, scores_of(w, row), y, C))
    return min(reversed(found), key=lambda solution: max(solution.gap, gap))


def _settled(rough: Solution, row: KernelRow, y: Row, C: float) -> Floats:
    """The interior point's weights are never quite at a limit, and a large K magnifies the error.

    So put those off the margin at their limits. The others must have equal errors y − score, which
    is a linear system in the amounts that they take from the first of them.
    """
    w = list(rough.weights)
    largest = max(map(abs, rough.weights))
    free = []
    for i, margin in enumerate(rough.margins):
        if min(abs(w[i]), C - abs(w[i])) > largest * abs(margin - 1):
            free.append(i)
        else:
            w[i] = C * y[i] if abs(w[i]) > C / 2 else 0.0
    if not free:
        return w
    first, *rest = free
    K_0 = row(first)
    w[first] -= fsum(w)
    system = Cholesky([[row(i)[j] - K_0[i] - K_0[j] + K_0[first] for j in rest] for i in rest])
    for _ in range(2):  # The second time corrects the rounding of the first.
        errors = list(map(sub, y, scores_of(w, row)))
        for i, amount in zip(rest, system.solve([errors[i] - errors[first] for i in rest])):
            w[i], w[first] = w[i] + amount, w[first] - amount
    return w


class Features:
    """``rows`` is F. Each new column accounts for the example that is worst described so far."""

    def __init__(self, row: KernelRow, diagonal: Floats) -> None:
        self.row = row
        self.rows = [Floats() for _ in diagonal]
        self.missing = list(diagonal)  # the diagonal of K − FFᵀ
        self.rounding = [20 * ulp(K_ii) for K_ii in diagonal]

    def found_within(self, work: float) -> bool:
        """Are they all found, and few enough for the interior point to need only this work?"""
        while expected_work(len(self.rows), len(self.rows[0])) < work:
            if self.are_complete():
                return True
            self._add_one()
        return False

    def are_complete(self) -> bool:
        return not any(self.missing)

    def _add_one(self) -> None:
        i = self.missing.index(max(self.missing))
        length, F_i = sqrt(max(self.missing[i], 0)), self.rows[i].copy()
        for j, (K_ij, F_j) in enumerate(zip(self.row(i), self.rows)):
            F_j.append((K_ij - sumprod(F_i, F_j)) / length if length else 0.0)
            rest = self.missing[j] - F_j[-1] * F_j[-1]
            self.missing[j] = rest if rest > self.rounding[j] and j != i else 0.0

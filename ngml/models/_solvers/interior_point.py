"""A primal-dual interior-point method for the linear SVM, with Mehrotra's predictor and corrector.

Let zᵢ = yᵢxᵢ, with x₀ = 1, so that θᵀzᵢ is example i's margin. Each example has four positive
unknowns: its weight a, the room u = C − a above that weight, its hinge cost ξ, and the surplus s
by which it clears the margin. At the optimum,

    (0, θ₁, …, θₙ) = Σ a z,      θᵀz + ξ − s = 1,      a s = 0,      u ξ = 0.

The last two are the hard part. Replace their 0 by a small μ, and Newton's method can solve all
four; then shrink μ. The unknowns of each example can be eliminated by hand, which leaves one
(n + 1)×(n + 1) system a step. So the time is linear in m, whatever the scale of the features.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from operator import itemgetter, mul, truediv
from typing import NamedTuple

from ngml._base.arithmetic import transpose
from ngml.aliases import Row, Rows
from ngml.linalg.arithmetic import sumprod
from ngml.linalg.cholesky import Cholesky, cross_products
from ngml.models._bound import are_feasible
from ngml.models._solvers.duality import ON_MARGIN, Floats, Solution, assess

DEFAULT_GAP = 1e-8


class Point(NamedTuple):
    """The unknowns, or a change in them."""

    theta: Floats
    a: Floats
    u: Floats
    s: Floats
    xi: Floats

    def moved(self, change: "Point", length: float) -> "Point":
        return Point(*([v + length * d for v, d in zip(*pair)] for pair in zip(self, change)))

    def reach(self, change: "Point") -> float:
        """How far along the change, up to all of it, until some unknown hits 0?"""
        fastest_fall = min(min(map(truediv, d, v)) for v, d in zip(self[1:], change[1:]))
        return 1 / max(1.0, -fastest_fall)

    @property
    def mu(self) -> float:
        """The mean of the products that should be 0."""
        return float(sumprod(self.a, self.s) + sumprod(self.u, self.xi)) / (2 * len(self.a))


class Problem:
    """The rows z, with the features centred. That moves only θ₀, and saves digits."""

    def __init__(self, X: Rows, y: Row, C: float) -> None:
        self.y, self.C = y, C
        self.means = [sum(column) / len(X) for column in zip(*X)]
        features = [[y_i * (a - mu) for y_i, a in zip(y, c)] for c, mu in zip(zip(*X), self.means)]
        self.columns = [list(map(float, y)), *features]
        self.Z = transpose(self.columns)

    def proof(self, a: Floats) -> tuple[Floats, float]:
        """The weights, and the bound. It holds only if both classes weigh the same."""
        total, excess = sum(a), sumprod(a, self.y)
        heavier = 1 if excess > 0 else -1
        shrink = (total - abs(excess)) / (total + abs(excess))
        a = [a_i * shrink if y_i == heavier else a_i for a_i, y_i in zip(a, self.y)]
        theta = [sumprod(a, column) for column in self.columns[1:]]
        return list(map(mul, a, self.y)), sum(a) - sumprod(theta, theta) / 2

    def assess(self, theta: Floats, weights: Floats, bound: float) -> Solution:
        coefficients = [0.0, *theta[1:]]
        scores = [y_i * sumprod(coefficients, z) for y_i, z in zip(self.y, self.Z)]
        return assess(weights, scores, self.y, self.C, theta[1:])._replace(bound=bound)

    def result(self, solution: Solution) -> Solution:
        """The solution for the features as they were given."""
        intercept = solution.intercept - sumprod(solution.coefficients, self.means)
        return solution._replace(weights=self._weights_of(solution), intercept=intercept)

    def _weights_of(self, solution: Solution) -> Floats:
        """No weight is ever quite 0, and their small errors can swamp θ = Σ wᵢxᵢ.

        So drop those outside the margin. Then make the least change that gives θ, where a weight
        may change the more, the further it is from its limits. If that upsets their sum, the
        margins were too close to tell which to drop, and the weights stay as they are.
        """
        rows = [i for i, margin in enumerate(solution.margins) if margin <= 1 + ON_MARGIN]
        a = [abs(solution.weights[i]) for i in rows]
        Z = [self.Z[i] for i in rows]
        columns = transpose(Z)
        freedom = [min(a_i, self.C - a_i) for a_i in a]
        missing = [t - sumprod(a, x_j) for t, x_j in zip([0.0, *solution.coefficients], columns)]
        change = Cholesky(cross_products(columns, freedom)).solve(missing)
        weights = [0.0] * len(self.y)
        for i, a_i, free, z in zip(rows, a, freedom, Z):
            weights[i] = self.y[i] * min(max(0.0, a_i + free * sumprod(change, z)), self.C)
        return weights if are_feasible(weights, self.y, self.C) else solution.weights


def expected_work(m: int, n: int) -> float:
    """About how many microseconds it takes for m examples of n features: some 15 steps."""
    return 15 * (m * (10 + n / 4) + n * n * (m + n / 3) / 120)


def interior_point(problem: Problem, gap: float) -> Solution:
    """The solution for the centred features. It stops at the gap, or when floats give out."""
    m = len(problem.y)
    least = math.inf
    weights = [0.0] * m
    bound = 0.0  # the best cost and the best bound may be steps apart
    for point in islice(interior_point_steps(problem.Z, problem.columns, [problem.C] * m), 200):
        before = least - bound
        weights, bound = max(problem.proof(point.a), (weights, bound), key=itemgetter(1))
        solution = problem.assess(point.theta, weights, bound)
        if solution.cost <= least:
            least, best = solution.cost, solution
        # The gap bounds only the cost. A step or two past it settles θ and the support vectors.
        enough = gap if least - bound == before else gap / 1000
        if least - bound <= enough * least or point.mu * m < 1e-14 * least:
            break
    return best._replace(weights=weights, bound=bound)


def interior_point_steps(Z: Rows, columns: Rows, prices: Floats) -> Iterator[Point]:
    """First predict how far μ could fall. Then aim there, correcting for the prediction's error.

    Each row has its own C, which is its price.
    """
    m = len(Z)
    halves = [C / 2 for C in prices]
    point = Point([0.0] * len(columns), halves, halves, [1.0] * m, [2.0] * m)
    with suppress(ZeroDivisionError):  # an unknown has become too small for a float
        while True:
            yield point
            newton = _Newton(Z, columns, point)
            guess = newton.change([0.0] * m, [0.0] * m)
            length = point.reach(guess)
            predicted = (1 - length) * point.mu + length**2 * guess.mu
            target = point.mu * min(1, predicted / point.mu) ** 2
            change = newton.change(
                [target - da * ds for da, ds in zip(guess.a, guess.s)],
                [target - du * dxi for du, dxi in zip(guess.u, guess.xi)],
            )
            point = point.moved(change, 0.995 * point.reach(change))


class _Newton:
    """The four conditions, made linear at one point. One factorisation serves both changes."""

    def __init__(self, Z: Rows, columns: Rows, point: Point) -> None:
        self.Z, self.columns, self.point = Z, columns, point
        self.shortfall = [1 - sumprod(point.theta, z) for z in Z]
        self.D = [1 / (xi / u + s / a) for a, u, s, xi in zip(*point[1:])]
        A = cross_products(columns, self.D)
        for j in range(1, len(A)):
            A[j][j] += 1
        self.system = Cholesky(A)

    def change(self, a_times_s: Floats, u_times_xi: Floats) -> Point:
        """Newton's step towards these values of the two products."""
        theta, a, u, s, xi = self.point
        each = zip(self.shortfall, a_times_s, a, u_times_xi, u)
        q = [shortfall + p / a_i - v / u_i for shortfall, p, a_i, v, u_i in each]
        pull = [a_i + D * q_i for a_i, D, q_i in zip(a, self.D, q)]
        right = [sumprod(pull, column) - t for column, t in zip(self.columns, [0.0, *theta[1:]])]
        d_theta = self.system.solve(right)
        d_a = [D * (q_i - sumprod(d_theta, z)) for D, q_i, z in zip(self.D, q, self.Z)]
        d_s = [(p - s_i * d) / a_i - s_i for p, s_i, d, a_i in zip(a_times_s, s, d_a, a)]
        d_xi = [(v + xi_i * d) / u_i - xi_i for v, xi_i, d, u_i in zip(u_times_xi, xi, d_a, u)]
        return Point(d_theta, d_a, [-d for d in d_a], d_s, d_xi)

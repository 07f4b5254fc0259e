"""The Hessian of a regression's cost, held so that solving with it loses few digits."""

from math import hypot, ulp

from ngml._base.arithmetic import transpose
from ngml.aliases import Row
from ngml.linalg import Matrix, Vector
from ngml.linalg.arithmetic import sumprod
from ngml.linalg.cholesky import Cholesky, cross_products

Direction = list[float]  # a change in θ


class Hessian:
    """H = XᵀWX + P, where W has the examples' weights on its diagonal, and P is diagonal too.

    X comes without its column of ones. A feature such as a date is nearly a multiple of that
    column, so each is measured from its value in one example. That changes only θ₀.

    Forming H in floats loses a column that differs from a combination of earlier ones by under
    3e-7 of its length. So for such a column, the difference is worked out from X itself. If it is
    only rounding error, the column is one of the ``dependent``, and otherwise of the
    ``nearly_dependent``. Both map its number to the change in θ that gives that difference.
    """

    def __init__(self, X: Matrix, weights: Row, P: Matrix) -> None:
        self.X = X
        self.origin = X.rows[weights.index(max(weights))]
        # A penalty on θ₀ acts as one more example, at x = 0.
        shifted = [[a - o for a in (*x_j, 0)] for x_j, o in zip(X.T.rows, self.origin)]
        self.columns = [[1.0] * (len(X) + 1), *shifted]
        self.weights = [*weights, P[0, 0]]
        self.penalties = [0.0, *(P.rows[j][j] for j in range(1, len(P)))]
        self.H = cross_products(self.columns, self.weights)
        for j, penalty in enumerate(self.penalties):
            self.H[j][j] += penalty
        self.system = Cholesky(self.H, least=1e-13)
        self.dependent: dict[int, Direction] = {}
        self.nearly_dependent: dict[int, Direction] = {}
        if self.system.left_out:
            self._sort_lost_columns()

    def solve(self, g: Vector) -> Vector:
        """The v with Hv = g. If there are many, the shortest: Octave's ``pinv(H) * g``."""
        shifted_g = [g[0], *(g[1:] - g[0] * Vector(self.origin)).entries]
        move = Vector(self.system.solve(shifted_g))
        if self.nearly_dependent:
            move += self._along_differences(shifted_g)
        v = self._unshifted(move.entries)
        if self.dependent:  # H is 0 in these directions, so the shortest v has no part in them.
            flat = Matrix([self._unshifted(d).entries for d in self.dependent.values()])
            v -= flat.T @ Cholesky(cross_products(flat.rows)).solve((flat @ v).entries)
        return v

    def _sort_lost_columns(self) -> None:
        self.rows = transpose(self.columns)
        given = [[], *self.X.T.rows]
        sizes = [hypot(*x_j) + hypot(*column[:-1]) for x_j, column in zip(given, self.columns)]
        for j in self.system.left_out:
            d = [-a for a in self.system.solve(self.H[j])]
            d[j] = 1.0
            for _ in range(4):  # Each round corrects d for the rounding error in H.
                difference = self._scores(d)
                if hypot(*difference[:-1]) <= 2 * ulp(1) * sumprod(list(map(abs, d)), sizes):
                    self.dependent[j] = d
                    break
                weighted = [w * a for w, a in zip(self.weights, difference)]
                excess = self.system.solve([sumprod(weighted, x_j) for x_j in self.columns])
                d = [a - b for a, b in zip(d, excess)]
            else:
                self.nearly_dependent[j] = d

    def _along_differences(self, g: Row) -> Vector:
        """The part of H⁻¹g that was lost. Each difference acts as a column of its own."""
        directions = Matrix(list(self.nearly_dependent.values()))
        of_data = cross_products([self._scores(d) for d in directions.rows], self.weights)
        of_penalty = cross_products(directions.rows, self.penalties)
        curvatures = Matrix(of_data) + Matrix(of_penalty)
        amounts = Cholesky(curvatures.rows, least=1e-13).solve((directions @ g).entries)
        return directions.T @ Vector(amounts)

    def _scores(self, d: Row) -> list[float]:
        return [sumprod(d, x) for x in self.rows]

    def _unshifted(self, v: Row) -> Vector:
        return Vector([v[0] - sumprod(v[1:], self.origin), *v[1:]])

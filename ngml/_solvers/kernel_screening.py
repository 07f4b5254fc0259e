"""A kernel SVM on many rows, without most of the kernel's values.

Most examples lie far outside the margin, and it is enough to know that they do. A stand-in for the
model, made of a few examples, can show it. If the two θ are a distance d apart, then by the
Cauchy–Schwarz inequality no score differs by more than d·√k(x, x).

So: fit a sample, keep the rows that it puts near its margin or inside, and fit those. Then bring
in the rows that the stand-in cannot clear, and go on from there, until it clears all the rest.
"""

from collections.abc import Callable
from itertools import compress
from math import sqrt
from typing import Any

from ngml._solvers import smo
from ngml._solvers.duality import Solution
from ngml._solvers.symmetric import Cholesky
from ngml._support.arithmetic import dot
from ngml._support.examples import Examples

Similarities = Callable[[Any, Examples], list[Any]]  # k(x, l) for each of the landmarks

LEAST_ROWS = 1500
SAMPLE = 8  # one row in so many
BASIS = 100  # examples in the stand-in, at most
NEAR = 1.25  # the margin up to which a row is kept


def screened(
    X: Examples, k: Similarities, diagonal: list[float], y: list[int], C: float, gap: float
) -> Solution | None:
    """As smo.smo, or None if the sample shows that this would not pay.

    For a row outside the margin, the margin that is returned may be too low.
    """

    def fit(rows: list[int], price: float, start: smo.Start | None = None) -> Solution:
        some, their_y = X.at(rows), [y[i] for i in rows]
        row = smo.cached(lambda i: k(some[i], some), len(rows))
        return smo.smo(row, [diagonal[i] for i in rows], their_y, price, gap, start)

    classes = [[i for i in range(len(y)) if y[i] == label] for label in (-1, 1)]
    if len(y) < LEAST_ROWS or min(map(len, classes)) < 10 * SAMPLE:
        return None
    kept = classes[0][::SAMPLE] + classes[1][::SAMPLE]
    part = fit(kept, C * 2)  # C × SAMPLE would match the full cost, but a wider margin is safer.
    support = [i for i, w in zip(kept, part.weights) if w]
    paying = SAMPLE * sum(margin < 0.99 for margin in part.margins)
    if paying < BASIS or len(support) > len(kept) / 4:  # too few support vectors, or too many
        return None
    basis = _basis(X, k, diagonal, [i for i, z in zip(kept, part.margins) if z < 1.5])
    stand_in = _StandIn(X, k, y, basis)
    if not basis or stand_in.imitate(kept, part) > 1:
        return None
    margins = stand_in.margins(part.intercept)
    kept = sorted({*support, *(i for i, margin in enumerate(margins) if margin < NEAR)})
    part = fit(kept, C)
    while True:
        doubt = stand_in.imitate(kept, part)
        guesses = stand_in.margins(part.intercept)
        margins = [guess - doubt * sqrt(k_ii) for guess, k_ii in zip(guesses, diagonal)]
        doubtful = sorted({i for i, margin in enumerate(margins) if margin < 1} - set(kept))
        new = [i for i in doubtful if guesses[i] < 1] or doubtful  # The likeliest go first.
        support_vectors = X.at(list(compress(kept, part.weights)))
        w = list(filter(None, part.weights))
        scores = [y[i] * margin - part.intercept for i, margin in zip(kept, part.margins)]
        scores += [dot(w, k(X[i], support_vectors)) for i in new]
        for i, score in zip(new, scores[len(kept) :]):
            margins[i] = y[i] * (score + part.intercept)
        if all(margins[i] >= 1 for i in doubtful):
            break
        kept += new
        part = fit(kept, C, start=(part.weights + [0.0] * len(new), scores))
    weights = [0.0] * len(y)
    for i, w_i, margin in zip(kept, part.weights, part.margins):
        weights[i], margins[i] = w_i, margin
    return part._replace(weights=weights, margins=margins)


def _basis(X: Examples, k: Similarities, diagonal: list[float], rows: list[int]) -> list[int]:
    """Again and again, the row that those so far describe worst: Cholesky's method with pivots."""
    basis: list[int] = []
    known: list[list[float]] = [[] for _ in rows]  # each row's parts along those so far
    some, new = X.at(rows), [diagonal[i] for i in rows]  # the squared length of the rest
    enough = max(new) * 1e-4
    while len(basis) < BASIS and max(new) > enough:
        p = new.index(max(new))
        basis.append(rows[p])
        pivot, length = list(known[p]), sqrt(new[p])
        for j, similarity in enumerate(k(some[p], some)):
            known[j].append((similarity - dot(known[j], pivot)) / length)
            new[j] -= known[j][-1] ** 2
    return basis


class _StandIn:
    """A model whose only support vectors are the examples of its basis."""

    def __init__(self, X: Examples, k: Similarities, y: list[int], basis: list[int]) -> None:
        self.y = y
        self.similarities = list(zip(*(k(X[b], X) for b in basis)))
        self.K = [self.similarities[b] for b in basis]
        self.system = Cholesky([[*row[:j], row[j] * (1 + 1e-9)] for j, row in enumerate(self.K)])
        self.weights: list[float] = []

    def imitate(self, rows: list[int], model: Solution) -> float:
        """Take the weights that come nearest to a model of those rows. Returns the distance d."""
        pushing = list(filter(None, model.weights))
        columns = zip(*(self.similarities[i] for i in compress(rows, model.weights)))
        scores = [dot(pushing, column) for column in columns]
        w = self.weights = self.system.solve(scores)
        squared = model.size - 2 * dot(w, scores) + dot(w, [dot(w, row) for row in self.K])
        return sqrt(max(squared, 0) + 1e-5 * model.size)  # with room for rounding

    def margins(self, intercept: float) -> list[float]:
        return [
            y_i * (dot(self.weights, k) + intercept) for y_i, k in zip(self.y, self.similarities)
        ]

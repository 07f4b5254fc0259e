"""A kernel SVM on many rows, without most of the kernel's values.

Most examples lie far outside the margin, and it is enough to know that they do. A stand-in for the
model, made of a few examples, can show it. If the two θ are a distance d apart, then by the
Cauchy–Schwarz inequality no score differs by more than d·√k(x, x).

So: fit a sample, keep the rows that it puts near its margin or inside, and fit those. Then bring
in the rows that the stand-in cannot clear, and go on from there, until it clears all the rest.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import compress
from math import sqrt
from typing import Any, NamedTuple

from ngml._base.arithmetic import dot
from ngml._solvers import smo
from ngml._solvers.duality import Solution
from ngml._solvers.symmetric import Cholesky
from ngml._support.examples import Examples

Similarities = Callable[[Any, Examples], list[Any]]  # k(x, l) for each of the landmarks

LEAST_ROWS = 1500
SAMPLE = 12  # one row in so many
BASIS = 100  # examples in the stand-in, at most
NEAR = 1.15  # the margin up to which a row is kept


def screened(
    X: Examples, k: Similarities, diagonal: list[float], y: list[int], C: float, gap: float
) -> Solution | None:
    """As smo.smo, or None if the sample shows that this would not pay.

    For a row outside the margin, the margin that is returned may be too low.
    """
    classes = [[i for i in range(len(y)) if y[i] == label] for label in (-1, 1)]
    if len(y) < LEAST_ROWS or min(map(len, classes)) < 10 * SAMPLE:
        return None
    table, sample = _Table(X, k, diagonal, y, gap), classes[0][::SAMPLE] + classes[1][::SAMPLE]
    rough = table.fit(sample, C * 2)  # Not C × SAMPLE: a margin that is too wide is safer.
    support = list(compress(sample, rough.weights))
    paying = SAMPLE * sum(margin < 0.99 for margin in rough.margins)
    if paying < BASIS or len(support) > len(sample) / 4:  # too few support vectors, or too many
        return None
    basis = _basis(X, k, diagonal, [i for i, z in zip(sample, rough.margins) if z < 1.3])
    stand_in = _StandIn(X, k, y, basis)
    if not basis or stand_in.imitate(sample, rough) > 1:
        return None
    near = [i for i, margin in enumerate(stand_in.margins(rough.intercept)) if margin < NEAR]
    return _widened(table, stand_in, sorted({*support, *near}), C)


def _widened(table: _Table, stand_in: _StandIn, kept: list[int], C: float) -> Solution:
    """Fit the kept rows, and bring in others until all that are left are outside the margin."""
    y, part = table.y, table.fit(kept, C)
    while True:
        doubt = stand_in.imitate(kept, part)
        guesses = stand_in.margins(part.intercept)
        margins = [guess - doubt * sqrt(k_ii) for guess, k_ii in zip(guesses, table.diagonal)]
        doubtful = sorted({i for i, margin in enumerate(margins) if margin < 1} - set(kept))
        new = [i for i in doubtful if guesses[i] < 1] or doubtful  # The likeliest go first.
        for i, margin in zip(kept + new, part.margins + table.margins(new, kept, part)):
            margins[i] = margin
        if all(margins[i] >= 1 for i in doubtful):
            weights = dict(zip(kept, part.weights))
            return part._replace(
                weights=[weights.get(i, 0.0) for i in range(len(y))], margins=margins
            )
        kept = kept + new
        scores = [y[i] * margins[i] - part.intercept for i in kept]
        part = table.fit(kept, C, start=(part.weights + [0.0] * len(new), scores))


class _Table(NamedTuple):
    """All the rows, of which some at a time are worked on."""

    X: Examples
    k: Similarities
    diagonal: list[float]
    y: list[int]
    gap: float

    def fit(self, rows: list[int], C: float, start: smo.Start | None = None) -> Solution:
        some, y = self.X.at(rows), [self.y[i] for i in rows]
        row = smo.cached(lambda i: self.k(some[i], some), len(rows))
        return smo.smo(row, [self.diagonal[i] for i in rows], y, C, self.gap, start)

    def margins(self, rows: list[int], fitted: list[int], model: Solution) -> list[float]:
        """Those of some rows, under a model that was fitted on others."""
        support_vectors = self.X.at(list(compress(fitted, model.weights)))
        w, b = list(filter(None, model.weights)), model.intercept
        return [self.y[i] * (dot(w, self.k(self.X[i], support_vectors)) + b) for i in rows]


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

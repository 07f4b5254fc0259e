"""Clustering: groups found without any answers to learn from."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from math import dist
from typing import Any

from ngml import _inputs
from ngml._inputs import Array, Row, Rows
from ngml.errors import ConvergenceWarning, DataError, _warn
from ngml.estimator import Estimator, _Training
from ngml.features import _mean
from ngml.linalg._dot import dot

MOST_STEPS = 500


@dataclass(eq=False)
class KMeans(Estimator):
    r"""Put the examples into k groups, each around its mean.

    .. math:: J = \frac{1}{m} \sum_{i=1}^m \lVert x^{(i)} - \mu_{c^{(i)}} \rVert^2

    It can end in a local minimum, so it keeps the best of several ``starts``. After ``fit``:
    ``centroids_`` (each μ), ``labels_`` (each c, numbered in order of appearance) and ``cost_``.

    Essays, grouped by how often they use each word:

    >>> essays = ["tax cuts and tax credits", "jobs and wages and jobs", "credits offset the tax",
    ...           "wages follow jobs", "the tax on credits", "the jobs pay wages"]
    >>> words = sorted(set(" ".join(essays).split()))
    >>> X = [[e.split().count(word) / len(e.split()) for word in words] for e in essays]
    >>> KMeans(k=2).fit(X).labels_
    [0, 1, 0, 1, 0, 1]
    """

    k: int
    seed: int = 0
    starts: int = 10

    _kind = "clusterer"

    def fit(self, X: Array, y: object = None) -> "KMeans":
        """Find the groups. There is no teacher, so ``y`` is not used.

        >>> KMeans(k=2).fit([1, 2, 10, 12]).centroids_
        [[1.5], [11.0]]
        """
        return super().fit(X, [])

    def _fit(self, training: _Training, y: Any) -> None:
        X, k = training.X, _inputs.count(self.k, "k")
        different = len(set(map(tuple, X)))
        if different < k:
            raise DataError(f"k is {k}, but X has only {different} different examples. Lower k.")
        generator = random.Random(_inputs.count(self.seed, "seed", least=0))
        starts = [spread_out(X, k, generator) for _ in range(_inputs.count(self.starts, "starts"))]
        best = min((_settle(X, start) for start in starts), key=lambda end: distortion(X, end))
        order = dict.fromkeys([*(nearest(x, best) for x in X), *range(k)])
        self.centroids_ = [list(best[c]) for c in order]
        self.labels_ = [nearest(x, self.centroids_) for x in X]
        self.cost_ = distortion(X, self.centroids_)

    def predict(self, X: Array) -> list[int]:
        """The number of the nearest centroid.

        >>> KMeans(k=2).fit([1, 2, 10, 12]).predict([0, 7])
        [0, 1]
        """
        return [nearest(x, self.centroids_) for x in self._new_examples(X)]

    def score(self, X: Array, y: object = None) -> float:
        """−J on these examples, so that higher is better, as for the other models.

        >>> KMeans(k=2).fit([1, 3, 10, 12]).score([0, 11])  # −(2² + 0²) / 2
        -2.0
        """
        return -distortion(self._new_examples(X), self.centroids_)


def nearest(x: Row, centroids: Rows) -> int:
    distances = [dist(x, mu) for mu in centroids]
    return distances.index(min(distances))


def distortion(X: Rows, centroids: Rows) -> float:
    distances = [min([dist(x, mu) for mu in centroids]) for x in X]
    return float(_inputs.finite(dot(distances, distances) / len(X), "The cost"))


def spread_out(X: Rows, k: int, generator: random.Random) -> Rows:
    """k-means++: the further an example is from the centroids so far, the likelier it is next."""
    centroids = [generator.choice(X)]
    while len(centroids) < k:
        distances = [min([dist(x, mu) for mu in centroids]) for x in X]
        furthest = max(distances)
        centroids += generator.choices(X, weights=[(d / furthest) ** 2 for d in distances])
    return centroids


def kmeans_steps(X: Rows, centroids: Rows) -> Iterator[Rows]:
    """Give each example to its nearest centroid, move each centroid to its group's mean, repeat."""
    while True:
        groups: list[list[Row]] = [[] for _ in centroids]
        for x in X:
            groups[nearest(x, centroids)].append(x)
        centroids = [list(map(_mean, zip(*group))) or mu for group, mu in zip(groups, centroids)]
        yield centroids


def _settle(X: Rows, centroids: Rows) -> Rows:
    for moved in islice(kmeans_steps(X, centroids), MOST_STEPS):
        if moved == centroids:
            return moved
        centroids = moved
    _warn(f"The centroids still move after {MOST_STEPS} steps. Try another k.", ConvergenceWarning)
    return centroids

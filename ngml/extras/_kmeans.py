"""Clustering: groups found without any answers to learn from."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from math import dist

from ngml import _checks as checks
from ngml._base.advice import warn
from ngml.aliases import Array, Row, Rows
from ngml.errors import ConvergenceWarning, DataError
from ngml.estimator import Estimator
from ngml.features import mean
from ngml.linalg.arithmetic import finite, sumprod

MAX_STEPS = 500


@dataclass(eq=False)
class KMeans(Estimator):
    """k-means clustering: put the examples into k clusters, each around its mean.

        J = 1/m · Σᵢ ‖x⁽ⁱ⁾ − μ of its group‖²

    It can end in a local minimum, so it keeps the best of several ``starts``. After ``fit``:
    ``centroids_`` (each μ), ``labels_`` (each example's group, numbered in order of appearance)
    and ``cost_``.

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
        """Find the clusters. This is unsupervised, so ``y`` is not used.

        >>> KMeans(k=2).fit([1, 2, 10, 12]).centroids_
        [[1.5], [11.0]]
        """
        rows = checks.in_floats(checks.table(X)).rows
        k = checks.setting(k=self.k)
        if (different := len(set(rows))) < k:
            cause = f"k is {k}, but X has only {different} different examples."
            raise DataError(cause, lower_k="lower k")
        generator = random.Random(checks.setting(seed=self.seed))
        starts = range(checks.setting(starts=self.starts))
        ends = [_settle(rows, spread_out(rows, k, generator)) for _ in starts]
        best = min(ends, key=lambda end: distortion(rows, end))
        order = dict.fromkeys([*(nearest(x, best) for x in rows), *range(k)])
        with self._fitting(X):
            self.n_features_in_ = len(rows[0])
            self.centroids_ = [list(best[c]) for c in order]
            self.labels_ = [nearest(x, self.centroids_) for x in rows]
            self.cost_ = distortion(rows, self.centroids_)
        return self

    def predict(self, X: Array) -> list[int]:
        """The number of the nearest centroid.

        >>> KMeans(k=2).fit([1, 2, 10, 12]).predict([0, 7])
        [0, 1]
        """
        return [nearest(x, self.centroids_) for x in checks.new_examples(self, X).rows]

    def score(self, X: Array, y: object = None) -> float:
        """−J on these examples, so that higher is better, as for the other models.

        >>> KMeans(k=2).fit([1, 3, 10, 12]).score([0, 11])  # −(2² + 0²) / 2
        -2.0
        """
        return -distortion(checks.new_examples(self, X).rows, self.centroids_)


def nearest(x: Row, centroids: Rows) -> int:
    distances = [dist(x, mu) for mu in centroids]
    return distances.index(min(distances))


def distortion(X: Rows, centroids: Rows) -> float:
    distances = [min([dist(x, mu) for mu in centroids]) for x in X]
    return float(finite(sumprod(distances, distances) / len(X), "The cost"))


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
        centroids = [middle(group) or mu for group, mu in zip(groups, centroids)]
        yield centroids


def middle(group: Rows) -> Row:
    """The mean of each feature. An empty group has none, and keeps its centroid."""
    return [mean(column) for column in zip(*group)]


def _settle(X: Rows, centroids: Rows) -> Rows:
    for moved in islice(kmeans_steps(X, centroids), MAX_STEPS):
        if moved == centroids:
            return moved
        centroids = moved
    cause = f"The centroids still move after {MAX_STEPS} steps."
    warn(ConvergenceWarning(cause, other_k="try another k"))
    return centroids

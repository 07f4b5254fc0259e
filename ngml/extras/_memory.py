"""Association: a whole pattern, recalled from part of it."""

from collections import Counter
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from ngml import _checks as checks
from ngml._base import inputs
from ngml.aliases import Array, Row
from ngml.errors import DataError
from ngml.estimator import Estimator


@dataclass(eq=False)
class AssociativeMemory(Estimator):
    """A memory that is looked up by content. None marks what is to be recalled.

    Each stored pattern votes on each unknown entry. Its vote grows exponentially with the number
    of entries on which it agrees with the cue, as in a dense (modern) Hopfield network. So the
    closest patterns prevail, and the others break ties. Entries are text or numbers, and are
    compared for equality. After ``fit``, ``patterns_`` holds the memories.

    The doctor has seen three patients, and has been given no rules:

    >>> doctor = AssociativeMemory().fit([
    ...     ["fever",    "cough",    "aches",    "flu"],
    ...     ["no fever", "cough",    "no aches", "cold"],
    ...     ["no fever", "no cough", "aches",    "strain"]])
    >>> doctor.predict([["fever", None, "aches", None]])
    [['fever', 'cough', 'aches', 'flu']]

    Any part can be the cue, so it also works from the illness to the symptoms:

    >>> doctor.predict([[None, None, None, "cold"]])
    [['no fever', 'cough', 'no aches', 'cold']]
    """

    _kind = None

    def fit(self, X: Array, y: object = None) -> "AssociativeMemory":
        """Store the patterns, one to a row. ``y`` is not used.

        >>> AssociativeMemory().fit([[1, 0, 1], [0, 1, 1]]).patterns_
        [[1, 0, 1], [0, 1, 1]]
        """
        patterns = _patterns(X)
        for i, pattern in enumerate(patterns, 1):
            if None in pattern:
                raise DataError(f"Row {i} of X has a None, but a stored pattern must be complete.")
        with self._fitting(X):
            self.n_features_in_ = len(patterns[0])
            self.patterns_ = patterns
        return self

    def predict(self, X: Array) -> list[list[Any]]:
        """Fill in the None entries of each cue. Its other entries are kept.

        >>> AssociativeMemory().fit([[1, 0, 1], [0, 1, 1]]).predict([[0, None, None]])
        [[0, 1, 1]]
        """
        return [self._recall(cue) for cue in self._cues(X)]

    def score(self, X: Array, y: Array) -> float:
        """The share of the cues X that bring back their whole pattern in y.

        >>> memory = AssociativeMemory().fit([[1, 0, 1], [0, 1, 1]])
        >>> memory.score([[0, None, None], [None, None, 1]], [[0, 1, 1], [0, 1, 1]])
        0.5
        """
        recalled, wanted = self.predict(X), self._cues(y)
        inputs.same_length(recalled, wanted)
        return fmean(a == b for a, b in zip(recalled, wanted))

    def _cues(self, X: Array) -> list[list[Any]]:
        checks.must_be_fitted(self, X)
        cues = _patterns(X)
        inputs.same_width(cues, len(self.patterns_[0]))
        return cues

    def _recall(self, cue: Row) -> list[Any]:
        m = len(self.patterns_)  # one more agreement multiplies a vote by m, to outweigh the rest
        weights = [m ** sum(a == b for a, b in zip(cue, pattern)) for pattern in self.patterns_]
        recalled = list(cue)
        for j, entry in enumerate(cue):
            if entry is None:
                votes: Counter[Any] = Counter()
                for pattern, weight in zip(self.patterns_, weights):
                    votes[pattern[j]] += weight
                recalled[j] = votes.most_common(1)[0][0]
        return recalled


def _patterns(X: Array) -> list[list[Any]]:
    return [list(map(_entry, row)) for row in inputs.table(X, "X")]


def _entry(entry: Any) -> Any:
    """Text, a number, or None. NumPy and pandas write a missing value as NaN."""
    if isinstance(entry, float) and entry != entry:
        return None
    if not isinstance(entry, str | None):
        inputs.number(entry, "An entry of X")
    return entry

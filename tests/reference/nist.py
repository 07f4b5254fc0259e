"""NIST's regression sets, for the tests and the benchmark."""

import math
from fractions import Fraction

from ngml import features


def problem(path, kind):
    """X and y as numbers of this kind, whether there is an intercept, and the certified θ."""
    lines = [line.split() for line in path.read_text().split("\n")]
    certified = [Fraction(w[1]) for w in lines[:60] if w and w[0][0] == "B" and w[0][1:].isdigit()]
    table = [list(map(kind, words)) for words in lines[60:] if words]
    X, y = [row[1:] for row in table], [row[0] for row in table]
    intercept = not path.stem.startswith("NoInt")
    if path.stem != "Longley":
        X = features.polynomial_features(X, len(certified) - intercept)
    return X, y, intercept, certified


def digits(theta, certified):
    """The correct digits of the worst coefficient. NIST gives 15."""
    worst = max(abs(Fraction(t) / c - 1) for t, c in zip(theta, certified, strict=True))
    return max(0.0, -math.log10(max(worst, 1e-15)))

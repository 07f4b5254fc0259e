"""Whether the θ for the caller's own units predicts as the θ for the scaled features does."""

from operator import mul

from ngml._base.advice import warn
from ngml.errors import NgmlWarning
from ngml.features import Scaler, in_original_units
from ngml.linalg import Vector


def checked_in_original_units(theta: Vector, scaler: Scaler | None) -> Vector:
    """in_original_units is derived from the Scaler's formula, so a change to that leaves it behind.

    Both θ must give the same score to an example that is a little above the mean.
    """
    original = in_original_units(theta, scaler)
    if scaler is None:
        return original
    x = [mu + s / 2 for mu, s in zip(scaler.mean_, scaler.scale_)]
    score = theta.dot([1, *scaler.transform([x])[0]])
    terms = list(map(mul, original, [1, *x]))
    if abs(sum(terms) - score) > 1e-9 * sum(map(abs, [*terms, *theta])):
        warning = NgmlWarning(
            "theta_ does not give the model's predictions, which come from scaled_theta_.",
            match="if you have changed Scaler.transform, change in_original_units to match",
        )
        warn(warning)
    return original

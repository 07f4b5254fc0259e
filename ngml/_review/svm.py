"""The limits on an SVM's problem, when plain SMO stops, and what a fit's duality gap proves."""

from collections.abc import Callable
from math import dist, fsum, isclose, sqrt, ulp
from typing import Any

from ngml import _checks as checks
from ngml._base import inputs
from ngml._base.advice import warn
from ngml._review.minimum import is_minimum
from ngml.aliases import Examples, Row
from ngml.errors import ConvergenceWarning, NgmlError, NgmlWarning, ShapeError
from ngml.kernels import Gaussian, Linear, String, check_mercer, gram, similarities
from ngml.linalg import Cholesky, Matrix, Vector
from ngml.linalg.arithmetic import sumprod

MAX_ROWS = 1000  # for a plain method
MAX_VALUES = {"smo": 1_000_000, "descent": 100_000}
MAX_FEATURES = 25_000_000  # examples × landmarks: over 1 GB, and many minutes
MAX_KERNEL_ROWS = 10_000
FULL_PRECISION_ROWS = 30  # Up to here, plain SMO goes on to the last digits.


def must_suit(model: Any, X: Examples) -> None:
    """Refuse a table that is too large for the method, and warn of a kernel that suits it badly."""
    kernel, has_landmarks = getattr(model, "kernel", Linear()), hasattr(model, "landmarks")
    m, n = len(X), len(model.scaled_landmarks_) if has_landmarks else X.shape[1] or 1
    if has_landmarks and m * n > MAX_FEATURES:
        raise ShapeError(
            f"{m:,} examples × {n:,} landmarks is over the limit of {MAX_FEATURES:,} features.",
            fewer_landmarks="give fewer landmarks",
            kernel_trick="use KernelSVM",
        )
    if (most := MAX_VALUES.get(model.method)) and (m > MAX_ROWS or m * n > most):
        raise ShapeError(
            f'method="{model.method}" is written to be read, and takes at most {MAX_ROWS:,} rows '
            f"and {most:,} values. This table is {m:,}×{n:,}.",
            auto='use method="auto"',
            fewer_rows="take a sample",
        )
    if isinstance(kernel, String) and max(map(len, X)) < kernel.length:
        cause = f"Every text is too short for {kernel} to compare."
        raise NgmlError(cause, length="lower its length")
    if isinstance(kernel, Gaussian) and not model.scale:
        _warn_if_uneven(X)
    if m > 2 * MAX_KERNEL_ROWS and not (has_landmarks or kernel == Linear()):
        cause = (
            f"KernelSVM is meant for up to about {MAX_KERNEL_ROWS:,} rows, and X has {m:,}. "
            "Its time can grow with the square of the rows, so this may take very long."
        )
        warn(NgmlWarning(cause, fewer_rows="take a sample", linear="use LinearSVM"))


def checked_landmarks(model: Any, X: Examples) -> Examples:
    """The landmarks that the model was given, in floats, or None; if they suit these examples."""
    if model.landmarks is None:
        return None
    inputs.same_names(getattr(model, "feature_names_in_", None), model.landmarks)
    landmarks = checks.in_floats(checks.examples(model.landmarks, model.kernel, "landmarks"))
    checks.with_landmarks(X.rows[0], landmarks, model.kernel)
    return landmarks


def _warn_if_uneven(X: Examples) -> None:
    spreads = [
        (dist(column, [sum(column) / len(X)] * len(X)), j)  # √m times the standard deviation
        for j, column in enumerate(zip(*X.rows), 1)
        if max(column) - min(column) > 2 * ulp(column[0])
    ]
    if spreads and max(spreads)[0] > 10 * min(spreads)[0]:
        cause = (
            "The Gaussian kernel will hardly see <columns>, since another has "
            f"{max(spreads)[0] / min(spreads)[0]:,.0f} times its spread."
        )
        warn(NgmlWarning(cause, columns=min(spreads)[1:], scale="scale the features"))


def accepted_gap(model: Any) -> float:
    """The largest duality gap to accept: ``tolerance``, or its default."""
    if model.tolerance is not None:
        return float(model.tolerance)
    if model.method == "descent":
        return 1e-2
    is_linear = getattr(model, "kernel", Linear()) == Linear()
    return 1e-8 if is_linear and model.n_features_in_ <= 64 else 1e-4


def _most_steps(model: Any, m: int) -> int:
    """A step takes time for each row, and "auto" should not waste much on a run that it drops."""
    return min(2000, 50_000 // m) if model.method == "auto" else 20_000


def smo_is_done(model: Any, K: Matrix, history: Row) -> bool:
    """Is the gap small enough, or the violation mere rounding error, or are the steps used up?"""
    step, m = history[-1], len(K)
    terms = max(K.rows[i][i] for i in range(m)) * sum(map(abs, step.weights.entries))  # of Kw
    is_rounding = step.violation <= 1e-16 * terms + 1e-15 * (1 + abs(step.intercept))
    is_close = (
        step.violation <= 1e-3 and abs(step.cost - step.bound) <= accepted_gap(model) * step.cost
    )
    return bool(
        is_rounding
        or (is_close and m > FULL_PRECISION_ROWS)
        or len(history) > _most_steps(model, m)
    )


def smo_gave_out(model: Any, X: Examples) -> bool:
    """Had SMO too few steps? Or too few digits, for its scores or for a gap that C magnifies?"""
    noise = ulp(1) * max(_lengths(model, X)) ** 2 * sum(model.multipliers_)  # in a score
    magnified = 100 * float(model.C) * len(X) * (noise + ulp(1))
    is_lost = accepted_gap(model) < model.gap_ and model.gap_ * model.cost_ <= magnified
    return bool(len(model.history_) > _most_steps(model, len(X)) or noise > 1e-9 or is_lost)


def _rounding(model: Any, X: Examples, y: Vector) -> float:
    """The share of the cost by which rounding may have moved the cost and the bound, both alike.

    If each score is out by δᵢ, the least cost moves by Σ multiplierᵢ·δᵢ. A score's error is in
    proportion to the sizes of its terms, however far they cancel. The bound also takes the
    weights' sum as 0, and is out by that sum times the intercept.
    """
    theta = model.linear_theta_ if hasattr(model, "kernel") else model.scaled_theta_
    if theta is None:  # A score is Σⱼ wⱼKᵢⱼ, and |Kᵢⱼ| ≤ √Kᵢᵢ·√Kⱼⱼ.
        total = sumprod(model.multipliers_.entries, _lengths(model, X))
        b, terms = model.intercept_, total * total
    else:  # A score is Σⱼ θⱼxⱼ.
        sizes = [max(map(abs, column)) for column in zip(*X.rows)]
        b, terms = theta[0], sum(model.multipliers_) * sumprod(list(map(abs, theta[1:])), sizes)
    error = 2 * ulp(1) * terms + abs(b * fsum(_weights(model, y)))
    return float(min(1, error / abs(model.cost_))) if model.cost_ else 1.0


def _weights(model: Any, y: Vector) -> list[float]:
    return [a if y_i else -a for a, y_i in zip(model.multipliers_, y)]


def _lengths(model: Any, X: Examples) -> list[float]:
    """√k(x, x) for each example that has a weight, and 0 for the others."""
    kernel = getattr(model, "kernel", Linear())
    each = zip(X.rows, model.multipliers_)
    return [sqrt(abs(float(similarities(x, [x], kernel)[0]))) if a else 0.0 for x, a in each]


def proven_gap(model: Any, X: Examples, y: Vector, cost: Callable[..., Any]) -> float:
    """gap_ with an allowance for rounding, or 1 if it proves nothing. It warns if that is large."""
    rounding, accepted = _rounding(model, X, y), accepted_gap(model)
    gap = min(1.0, float(model.gap_) + rounding)
    w = model.history_[-1].weights if model.method_ == "smo" else _weights(model, y)
    if not checks.are_feasible(list(w), y.entries, float(model.C)):
        cause = "The weights break their limits, or do not add up to 0. So gap_ proves nothing."
        warn(ConvergenceWarning(cause))
        return 1.0
    if not hasattr(model, "kernel"):
        if not _bound_applies(model, X, y, cost, gap):
            return 1.0
    elif failure := mercer_failure(model.kernel, X.rows[:: (len(X) + 49) // 50]):
        cause = f"{failure} So cost_ and gap_ prove nothing."
        warn(NgmlWarning(cause, landmarks="use LandmarkSVM, which takes any similarity"))
        return 1.0
    # Unless a tolerance was given, it is enough that the solver has done its part.
    if gap > (
        min(accepted + rounding, max(accepted, 1e-4)) if model.tolerance is None else accepted
    ):
        cause = (
            f"The solver for the hinge loss stopped at a duality gap of {gap:.3g}, short of "
            f"{accepted:g}: up to that share of the cost, {model.cost_:.6g}, could still be saved."
        )
        if rounding > accepted / 2:
            cause += " The terms of each score are so large that rounding spoils their sum."
        warn(
            ConvergenceWarning(
                cause,
                scale="scale the features",
                lower_C="lower C",
                auto='use method="auto"' * (model.method in MAX_VALUES),
            )
        )
    return gap


def _bound_applies(model: Any, X: Matrix, y: Vector, cost: Callable[..., Any], gap: float) -> bool:
    """The bound is derived from the hinge. A cost that differs gets the regressions' check."""
    theta = model.scaled_theta_
    losses = [max(0, 1 - z if y_i else 1 + z) for z, y_i in zip(X.with_ones @ theta, y)]
    is_hinge = isclose(model.cost_, float(model.C) * sum(losses) + theta[1:].dot(theta[1:]) / 2)
    share, tries = (gap, 0) if is_hinge else (accepted_gap(model), 4)
    return is_minimum(model, lambda t: cost(t, X, y, C=model.C), y, share, tries) and is_hinge


def mercer_failure(kernel: Any, sample: Any) -> str:
    """What check_mercer says if it fails. Most samples pass a much quicker test first."""
    K = gram(kernel, sample)
    shift = 1e-11 * max(map(abs, K.entries))
    shifted = [[*row[:i], row[i] + shift] for i, row in enumerate(K.rows)]
    if Cholesky(shifted).positive_definite and K.rows == tuple(zip(*K.rows)):
        return ""
    check = check_mercer(kernel, sample)
    return "" if check.ok else check.message

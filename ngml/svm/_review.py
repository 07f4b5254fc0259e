"""The limits on an SVM's problem, and the warnings about its result, which they never change."""

from math import dist, fsum, isclose, sqrt, ulp
from typing import Any

from ngml import _checks as checks
from ngml._base import inputs
from ngml._base.advice import warn
from ngml._base.arithmetic import sumprod
from ngml._checks import Examples
from ngml._diagnostics.convergence import warn_unless_gradient_matches
from ngml.errors import ConvergenceWarning, NgmlError, NgmlWarning, ShapeError
from ngml.kernels import Gaussian, Linear, String, check_mercer, gram, similarities
from ngml.linalg import Cholesky, Vector
from ngml.svm import hinge

MAX_ROWS = 1000  # for a plain method
MAX_VALUES = {"smo": 1_000_000, "descent": 100_000}
MAX_FEATURES = 25_000_000  # examples × landmarks: over 1 GB, and many minutes
MAX_KERNEL_ROWS = 10_000


def must_suit(model: Any, X: Examples) -> None:
    """The checks before an SVM is trained: of its method, and of any kernel."""
    _must_be_small_enough(model.method, len(X), model.n_features_in_)
    if hasattr(model, "kernel"):
        _check_kernel(model, X)


def _must_be_small_enough(method: str, m: int, n: int | None) -> None:
    """A plain method refuses a large table."""
    if method in MAX_VALUES and (m > MAX_ROWS or m * (n or 1) > MAX_VALUES[method]):
        raise ShapeError(
            f'method="{method}" is written to be read, and takes at most {MAX_ROWS:,} rows and '
            f"{MAX_VALUES[method]:,} values. This table is {m:,}×{n or 1:,}.",
            tuned='use method="auto"',
            fewer_rows="take a sample",
        )


def checked_landmarks(model: Any, X: Examples) -> Examples:
    """The landmarks that the model was given, in floats, or None; if they suit these examples."""
    landmarks = None
    if model.landmarks is not None:
        inputs.same_names(getattr(model, "feature_names_in_", None), model.landmarks)
        landmarks = checks.in_floats(checks.examples(model.landmarks, model.kernel, "landmarks"))
        checks.with_landmarks(X.rows[0], landmarks, lambda x, l: 0)
        model.landmarks_ = landmarks.tolist()
    m, n = len(X), len(X if landmarks is None else landmarks)
    if m * n > MAX_FEATURES:
        raise ShapeError(
            f"{m:,} examples × {n:,} landmarks is over the limit of {MAX_FEATURES:,} features.",
            fewer_landmarks="give fewer landmarks",
            kernel_trick="use KernelSVM",
        )
    _must_be_small_enough(model.method, m, n)
    _check_kernel(model, X)
    return landmarks


def _check_kernel(model: Any, X: Examples) -> None:
    """Refuse a kernel that cannot compare these examples, and warn of one that suits them badly."""
    kernel = model.kernel
    if isinstance(kernel, String) and max(map(len, X)) < kernel.length:
        cause = f"Every text is too short for {kernel} to compare."
        raise NgmlError(cause, length="lower its length")
    if isinstance(kernel, Gaussian) and not model.scale:
        _warn_if_uneven(X)
    if len(X) > 2 * MAX_KERNEL_ROWS and not (hasattr(model, "landmarks") or is_linear(kernel)):
        cause = (
            f"KernelSVM is meant for up to about {MAX_KERNEL_ROWS:,} rows, and X has {len(X):,}. "
            "Its time can grow with the square of the rows, so this may take very long."
        )
        warn(NgmlWarning(cause, fewer_rows="take a sample", linear="use LinearSVM"))


def is_linear(kernel: Any) -> bool:
    """Is it the linear kernel, and is its formula still the dot product?"""
    return type(kernel) is Linear and [kernel((2, -3), l) for l in [(5, 7), (11, 1)]] == [-11, 19]


def _warn_if_uneven(X: Examples) -> None:
    spreads = [
        (dist(column, [sum(column) / len(X)] * len(X)), j)  # √m times the standard deviation
        for j, column in enumerate(zip(*X.rows), 1)
        if max(column) - min(column) > 2 * ulp(column[0])
    ]
    if spreads and max(spreads)[0] > 10 * min(spreads)[0]:
        (small, narrow), (large, wide) = min(spreads), max(spreads)
        cause = (
            f"<first> has {large / small:,.0f} times the spread of <second>, so the Gaussian "
            "kernel will hardly see the smaller one."
        )
        warn(NgmlWarning(cause, columns=[wide, narrow], scale="scale the features"))


def is_lost_in_rounding(model: Any, X: Examples) -> bool:
    """Has SMO too few digits: for its scores, or for a gap that a huge C magnifies?"""
    noise = ulp(1) * max(_lengths(model, X)) ** 2 * sum(model.multipliers_)  # in a score
    magnified = 100 * float(model.C) * len(X) * (noise + ulp(1)) / model.cost_
    return bool(noise > 1e-9 or model.accepted_gap() < model.gap_ <= magnified)


def rounding_allowance(model: Any, X: Examples, y: Vector) -> float:
    """The share of the cost by which rounding may have moved the cost and the bound, both alike.

    If each score is out by δᵢ, the least cost moves by Σ multiplierᵢ·δᵢ. A score's error is in
    proportion to the sizes of its terms, however far they cancel. The bound also takes the
    weights' sum as 0, and is out by that sum times the intercept.
    """
    theta = getattr(model, "_theta", None) or getattr(model, "scaled_theta_", None)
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


def warn_unless_optimal(model: Any, X: Examples, y: Vector) -> None:
    """Warn if gap_ is too large, or proves nothing. In that case it is set to 1."""
    if model.method_ == "descent":
        warn_unless_gradient_matches(model.history_)
    if problem := _reason_to_doubt(model, X, y):
        model.gap_ = 1.0
        warn(problem)
    elif model.gap_ > model.accepted_gap():
        rounding = rounding_allowance(model, X, y)
        if model.tolerance is None and model.gap_ <= min(model.accepted_gap() + rounding, 1e-4):
            return  # The solver has done its part, and rounding has left enough digits.
        cause = (
            f"The solver stopped at a duality gap of {model.gap_:.3g}, short of "
            f"{model.accepted_gap():g}: up to that share of the cost, {model.cost_:.6g}, could "
            "still be saved."
        )
        if rounding > model.accepted_gap() / 2:
            cause += " The terms of each score are so large that rounding spoils their sum."
        tuned = 'use method="auto"' if model.method in MAX_VALUES else ""
        warn(ConvergenceWarning(cause, scale="scale the features", lower_C="lower C", tuned=tuned))


def _reason_to_doubt(model: Any, X: Examples, y: Vector) -> NgmlWarning | None:
    """The bound rests on the hinge, two rules for w, and a K that acts as dot products do."""
    if _cost_has_changed():
        cause = "The cost in svm/hinge.py is no longer the hinge plus ½‖θ‖², as the bound assumes."
        if model.method_ == "descent":
            cause += " So gap_ proves nothing, and on unscaled features θ may be far from the best."
            return NgmlWarning(cause, scale="scale the features")
        return NgmlWarning(
            f"{cause} Only descent, which follows gradient, can minimise another cost, so this "
            "model ignores it.",
            descent='use method="descent", on LinearSVM or LandmarkSVM',
        )
    w = model.history_[-1].weights if model.method_ == "smo" else _weights(model, y)
    if not checks.are_feasible(list(w), y.entries, float(model.C)):
        cause = "The weights break their limits, or do not add up to 0. So gap_ proves nothing."
        return ConvergenceWarning(cause)
    if not hasattr(model, "kernel"):
        return None
    few, kernel = X.rows[:2], model.kernel
    if model.method_ == "fast" and gram(kernel, few) != [similarities(x, few, kernel) for x in few]:
        cause = "kernels.gram has changed, but the fast solver makes K itself, and ignores that."
        return NgmlWarning(cause, plain='use method="smo"')
    if failure := mercer_failure(kernel, X.rows[:: (len(X) + 49) // 50]):
        cause = f"{failure} So cost_ and gap_ prove nothing."
        return NgmlWarning(cause, landmarks="use LandmarkSVM, which takes any similarity")
    return None


def _cost_has_changed() -> bool:
    """Try it on each class, with scores on either side of the margin, both near and far."""
    x = [-1e6, -1.5, -0.25, 0, 0.125, 2, 1e6]
    hinges = sum(max(0, 1 + sign * (0.5 + 3 * x_i)) for x_i in x for sign in (1, -1))
    J = hinge.cost([0.5, 3], x + x, [0] * len(x) + [1] * len(x), C=5)
    return not isclose(J, 5 * hinges + 4.5, rel_tol=1e-13)


def mercer_failure(kernel: Any, sample: Any) -> str:
    """What check_mercer says if it fails. Most samples pass a much quicker test first."""
    K = gram(kernel, sample)
    shift = 1e-11 * max(map(abs, K.entries))
    shifted = [[*row[:i], row[i] + shift] for i, row in enumerate(K.rows)]
    if Cholesky(shifted).positive_definite and K.rows == tuple(zip(*K.rows)):
        return ""
    check = check_mercer(kernel, sample)
    return "" if check.ok else check.message

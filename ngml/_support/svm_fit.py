"""Around an SVM's fit: the checks for a kernel, and the results that landmarks pass on."""

import copy
from dataclasses import replace
from fractions import Fraction
from typing import Any

from ngml._base import inputs
from ngml._base.advice import warn
from ngml._base.arithmetic import as_written, is_constant, mean, standard_deviation
from ngml._base.inputs import MatrixLike, Number, VectorLike
from ngml._base.sharing import shared
from ngml._solvers.duality import signs
from ngml._solvers.kernel_rows import is_linear
from ngml._support import examples, fitting
from ngml._support.examples import Examples, Similarity
from ngml._support.svm_stopping import chosen_method
from ngml.errors import NgmlError, NgmlWarning, ShapeError
from ngml.kernels import Gaussian, Linear, Polynomial, String, check_mercer
from ngml.linalg import Vector

MOST_FEATURES = 25_000_000  # examples × landmarks: over 1 GB, and many minutes
MOST_KERNEL_ROWS = 10_000
MOST_EXACT = 60
USE_FLOATS = "use LinearSVM or KernelSVM"


def training_set(model: Any, X: MatrixLike, y: VectorLike) -> tuple[Examples, Vector]:
    """As fitting.training_set, but X may hold texts."""
    kernel = model.kernel
    if model.scale and examples.takes_counts(model):
        cause = f"Scaling makes values negative, and {kernel} compares counts."
        raise NgmlError(cause, no_scale="use scale=False")
    checked = examples.in_floats(examples.for_kernel(kernel, X))
    fitting.begin(model, X, n=None if checked.are_texts else len(checked[0]))
    if model.scale and checked.are_texts:
        raise NgmlError("X holds text, which cannot be scaled.", no_scale="use scale=False")
    if isinstance(kernel, String) and max(map(len, checked)) < kernel.length:
        raise NgmlError(
            f"Every text is too short for {kernel} to compare.", length="lower its length"
        )
    if isinstance(kernel, Gaussian) and not model.scale:
        _warn_if_uneven(checked)
    return checked, fitting.answers(model, y, checked)


def kernel_method(model: Any, m: int) -> str:
    """How a KernelSVM is to be trained, with a warning if that may take very long."""
    method = chosen_method(model, m, model.n_features_in_ or 1)
    if m > 2 * MOST_KERNEL_ROWS and not is_linear(model.kernel):
        cause = (
            f"KernelSVM is meant for up to about {MOST_KERNEL_ROWS:,} rows, and X has {m:,}. Its "
            "time can grow with the square of the rows, so this may take very long."
        )
        warn(NgmlWarning(cause, fewer_rows="take a sample", linear="use LinearSVM"))
    return method


def _warn_if_uneven(X: Examples) -> None:
    spreads = []
    for j, column in enumerate(zip(*X.plain), 1):
        mu = mean(column)
        if not is_constant(column, mu):
            spreads.append((standard_deviation(column, mu), j))
    if spreads and max(spreads)[0] > 10 * min(spreads)[0]:
        (small, narrow), (large, wide) = min(spreads), max(spreads)
        cause = (
            f"<first> has {large / small:,.0f} times the spread of <second>, so the Gaussian "
            "kernel will hardly see the smaller one."
        )
        warn(NgmlWarning(cause, columns=[wide, narrow], scale="scale the features"))


def landmarks(model: Any, X: Examples) -> Examples:
    """Those that the model was given, or else the examples themselves."""
    chosen = X
    if model.landmarks is not None:
        inputs.same_names(model._names, model.landmarks)
        chosen = examples.in_floats(examples.for_kernel(model.kernel, model.landmarks, "landmarks"))
        examples.same_space(X[0], chosen[0])
    if len(X) * len(chosen) > MOST_FEATURES:
        raise ShapeError(
            f"{len(X):,} examples × {len(chosen):,} landmarks is over the limit of "
            f"{MOST_FEATURES:,} features in all.",
            fewer_landmarks="give fewer landmarks",
            kernel_trick="use KernelSVM",
        )
    chosen_method(model, len(X), len(chosen))  # It may refuse, and should before f is found.
    return chosen


def as_exact(
    X: MatrixLike, y: VectorLike, C: Number | None, kernel: Similarity | None
) -> tuple[Examples, Vector, Fraction | None, Similarity]:
    """A problem with its decimals taken as written, and with −1 and +1 for y."""
    kernel = Linear() if kernel is None else kernel
    if isinstance(kernel, Polynomial):
        kernel = replace(kernel, constant=as_written(kernel.constant))
    given = inputs.table(X, "X")
    X = examples.for_kernel(kernel, given)
    if len(X) > MOST_EXACT:
        cause = f"Exact work takes {MOST_EXACT} examples at most, and X has {len(X):,}."
        raise ShapeError(cause, floats=USE_FLOATS)
    if not X.are_texts:  # From what was given, or one float would have rounded every Fraction.
        X = Examples([list(map(as_written, x)) for x in inputs.rows(given)])
    labels = inputs.zero_one(inputs.numbers(y, "y"))
    inputs.same_length(X, labels)
    fitting.classes_of(labels)
    exact_C = None if C is None else as_written(inputs.positive(C, "C"))
    return X, Vector(signs(labels)), exact_C, kernel


def is_untried(kernel: Similarity) -> bool:
    """ngml's own kernels are known to meet Mercer's condition."""
    return examples.compares(kernel) == "anything"


def warn_unless_mercer(kernel: Similarity, X: Examples) -> None:
    """The kernel is tried on 50 of the examples."""
    if is_untried(kernel):
        check = shared(check_mercer, kernel, X[:: (len(X) + 49) // 50])
        if not check.ok:
            cause = f"{check} So cost_ and gap_ prove nothing."
            warn(NgmlWarning(cause, landmarks="use LandmarkSVM, which takes any similarity"))


def as_landmark_svms(model: Any, linear_models: list[Any]) -> list[Any]:
    """One-vs-all's linear SVMs on f, each turned into a LandmarkSVM that takes x."""
    parts = [copy.copy(model) for _ in linear_models]
    for part, linear in zip(parts, linear_models):
        for name in (
            "classes_",
            "_counts",
            "theta_",
            "cost_",
            "gap_",
            "support_",
            "history_",
            "multipliers_",
        ):
            setattr(part, name, getattr(linear, name))
    return parts

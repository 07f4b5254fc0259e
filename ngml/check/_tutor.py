"""Run a learner's function beside ours, and say what differs."""

import re
import sys
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import starmap
from typing import Any

from ngml.check._attempt import Trial, complaint, frames_of
from ngml.check._conventions import ARRAYS, FLAT, ONE_FEATURE, Convention, conventions
from ngml.check._exercises import EXERCISES, PARTNERS
from ngml.check._inputs import rounds
from ngml.check._parameters import Function, is_called, signature, their_names
from ngml.check.mistakes import NO_PENALTY, RANGE, SAMPLE
from ngml.errors import NgmlError, ShapeError

WHAT_X_IS = (
    "X is a plain list of rows, one for each example, without a column of ones.\n"
    "So theta is one longer than a row x, and θᵀx = theta[0] + theta[1]*x[0] + …\n"
    "No other convention fits better."
)
NOT_RECOGNISED = "is not recognised"
REGULARISED = re.compile(r"(Reg|_reg)\b|[Rr]egulari[sz]ed|(Reg|lr)CostFunction")  # in a name
NO_ARRAYS = "If it is written for NumPy arrays, add `import numpy`: only then are they tried."


@dataclass(frozen=True, repr=False)
class Verdict:
    """``ok`` says whether the function passed, and ``message`` says why. It prints as its message.

    >>> verdict = exercise("logistic.sigmoid", lambda z: 0.5)
    >>> verdict.ok, bool(verdict), verdict.message.splitlines()[0]
    (False, False, 'logistic.sigmoid is not right yet. The smallest input that fails:')
    """

    ok: bool
    message: str

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return self.message


def exercise(name: str, function: Function) -> Verdict:
    """Check your own function against ngml's, on the same small inputs every time.

    ==============================  =========================  =====================================
    name                            your function takes        and returns
    ==============================  =========================  =====================================
    ``linalg.transpose``            ``(A)``                    Aᵀ, where A is a list of rows
    ``linalg.product``              ``(A, B)``                 AB
    ``linalg.inverse``              ``(A)``                    A⁻¹
    ``regression.cost``             ``(theta, X, y)``          J(θ)
    ``regression.gradient``         ``(theta, X, y)``          ∂J/∂θⱼ, for each j
    ``regression.step``             ``(theta, X, y, alpha)``   θ after one step of descent
    ``features.scale``              ``(X)``                    X with each column scaled
    ``regression.normal_equation``  ``(X, y)``                 the best θ
    ``logistic.sigmoid``            ``(z)``                    g(z), for one number z
    ``logistic.cost``               ``(theta, X, y)``          J(θ), where each y is 0 or 1
    ``logistic.gradient``           ``(theta, X, y)``          ∂J/∂θⱼ, for each j
    ``svm.cost``                    ``(theta, X, y, C)``       J(θ), where each y is 0 or 1
    ``svm.gradient``                ``(theta, X, y, C)``       ∂J/∂θⱼ, for each j
    ``kernels.gaussian``            ``(x, l, sigma)``          the similarity of the lists x and l
    ``svm.landmark_features``       ``(x, landmarks, sigma)``  f: a 1, and x's similarity to each
    ``svm.train``                   ``(X, y, C)``              any θ within 1% of the least cost
    ==============================  =========================  =====================================

    At first plain lists of floats go in. X is a list of rows without a column of ones, and
    ``theta[0]`` is the intercept. Numbers, lists, tuples, Vectors, Matrices or NumPy arrays may
    come out, right to five digits.

    If that does not suit your function, the courses' conventions are tried: X with its column of
    ones; NumPy arrays, flat or as columns, if you have imported NumPy; ngml's Matrix and Vector;
    ``(X, y, w, b)``; and a lower-case ``x`` as one feature. One convention must fit every input,
    and the verdict names it. A cost or a gradient may return ``(J, gradient)``.

    A cost, gradient or step of either regression that also takes ``lam`` is tried with λ > 0, once
    it is right with λ = 0.

    >>> def cost(theta, X, y):
    ...     h = [theta[0] + sum(t * x_j for t, x_j in zip(theta[1:], x)) for x in X]
    ...     return sum((h_i - y_i) ** 2 for h_i, y_i in zip(h, y)) / len(y)
    >>> exercise("regression.cost", cost)
    regression.cost is not right yet. The smallest input that fails:
      theta = [3.0, 2.0]
      X = [[1.0]]
      y = [2.0]
    Your function returns 9, but the answer is 4.5.
    On all 32 inputs tried, your results match one mistake:
      the ½ is left out.
    The worked solution:
    Find the error of each example, and square it.
      h(x) = 3 + 2·x
      x  h  y  h - y  (h - y)²
      1  5  2      3         9
    Add up, and divide by 2m, where m = 1.
      J(θ) = 1/(2m)·Σ (h - y)² = 1/(2·1)·[9] = 9/2
    >>> exercise("regression.cost", lambda theta, X, y: cost(theta, X, y) / 2)
    regression.cost is right on all 32 inputs.

    A mistake is named only if your results match it on every input tried. Here is the same cost as
    the newer course first writes it:

    >>> def compute_cost(x, y, w, b):
    ...     return sum((w * x_i + b - y_i) ** 2 for x_i, y_i in zip(x, y)) / (2 * len(x))
    >>> exercise("regression.cost", compute_cost)
    regression.cost is right on all 32 inputs.
    Convention: plain lists; x as one feature only; θ₀ apart, as b.
    """
    if not isinstance(name, str) or name not in EXERCISES:
        listed = "".join(f"\n  {known}({task.parameters})" for known, task in EXERCISES.items())
        raise NgmlError(f"There is no exercise {name!r}. Choose one of these:{listed}")
    if not callable(function):
        raise NgmlError(f"Give the function itself, without calling it: got {function!r}.")
    return judged(name, function)[0]


def judged(name: str, function: Function, ignored: str = "") -> tuple[Verdict, Trial]:
    """The verdict, and the last trial that it rests on. An ignored parameter keeps its default."""
    task = EXERCISES[name]
    names = their_names(function, task.parameters.split(", "), task.optional.split())
    names = {ours: theirs for ours, theirs in names.items() if theirs != ignored}
    failures: list[list[Trial]] = []
    for convention in conventions(function, names):
        if convention.X == ONE_FEATURE and any(map(_takes_many_features, failures)):
            break  # Being right for one feature must not hide a mistake with several.
        with_arrays = (trials[-1] for trials in failures if trials[-1].convention.kind == ARRAYS)
        if convention.is_guess and not all(isinstance(t.yours, Exception) for t in with_arrays):
            continue  # It runs on arrays, where X * theta is a classic mistake.
        trials = _try(name, function, convention)
        if all(trials) and any(convention.is_pair(name, trial.returned) for trial in trials):
            trials += _try(PARTNERS[name], function, convention)
        if all(trials):
            return Verdict(True, _praise(trials)), trials[-1]
        failures.append(trials)
    trials = max(failures, key=_nearness)
    if lam := _ignored_placeholder(trials):
        verdict, last = judged(name, function, ignored=lam)
        note = f"It ignores λ, its parameter {lam}, so it was tried without a penalty."
        return Verdict(verdict.ok, f"{verdict}\n{note}"), last
    if (variant := _mistake(trials)) in (SAMPLE, RANGE):
        message = (
            f"{name} is right, as the course allows: {variant}.\n{_how_it_was_called(trials[0])}"
        )
        return Verdict(True, message.strip()), trials[-1]
    return Verdict(False, _not_recognised(trials) or _report(trials)), trials[-1]


def _ignored_placeholder(trials: list[Trial]) -> str:
    """The name of a λ that is unused, and is there only because the course's template has it."""
    function = trials[0].function
    lam = signature(function).parameters.get(trials[0].convention.names.get("lam", ""))
    if not lam or lam.default is lam.empty or REGULARISED.search(repr(function)):
        return ""
    return lam.name if _mistake(trials) == NO_PENALTY else ""


def _not_recognised(trials: list[Trial]) -> str:
    """A function that cannot be called as it expects may yet be right."""
    last, task, names = trials[-1], EXERCISES[trials[0].name], trials[0].convention.names
    if "steps" in names and all(isinstance(t.yours, ZeroDivisionError) for t in trials):
        reason = f"it must also run for one step, where {names['steps']} // 10 is 0."
        return "\n".join([f"{last.name} {NOT_RECOGNISED}: {reason}", *complaint(last)])
    is_guess = "," in task.parameters and not any(starmap(is_called, names.items()))
    always_raises = all(isinstance(trial.yours, Exception) for trial in trials)
    cannot_be_called = always_raises and (is_guess or not frames_of(last.yours))
    lam = names.get("lam", "lam")  # A lone letter, such as m, was only a guess at λ.
    is_not_lam = len(lam) == 1 and not (is_called("lam", lam) or last.arguments["lam"])
    if not (cannot_be_called or (is_not_lam and not _mistake(trials))):
        return ""
    return (
        f"{last.name} {NOT_RECOGNISED}: the tutor cannot tell how to call a function of "
        f"({', '.join(signature(last.function).parameters)}).\nIt must take ({task.parameters}). "
        f"Called in that way:\n" + "\n".join(complaint(trials[0]))
    )


def _try(name: str, function: Function, convention: Convention) -> list[Trial]:
    """Round after round, up to the end of the first one that fails."""
    trials: list[Trial] = []
    for inputs in rounds(name, frozenset(convention.names), convention.X == ONE_FEATURE):
        if all(trials):
            trials += [Trial(name, function, convention, arguments) for arguments in inputs]
    return trials


def _takes_many_features(trials: list[Trial]) -> bool:
    """A column y is no evidence: it lets NumPy stretch a formula for one feature over several."""
    last = trials[-1]
    return last.convention.X != ONE_FEATURE and last.convention.y == FLAT and last.fits


def _nearness(trials: list[Trial]) -> tuple[Any, ...]:
    """How likely it is that the function was written for this convention. Earlier signs prevail."""
    last = trials[-1]  # the largest input, whose shapes cannot fit by chance
    sizes_passed = next(i for i, trial in enumerate(trials) if not trial) // 4
    has_raised = isinstance(last.yours, BaseException)
    how_far_it_ran = [frame.f_lasti for frame, _ in frames_of(last.yours)] if has_raised else []
    return (
        len(trials),
        _mistake(trials[:32]) is not None,  # in the first round, which has no λ
        last.fits,
        sizes_passed,
        not has_raised,
        how_far_it_ran,
    )


def _mistake(trials: list[Trial]) -> str | None:
    mistakes = EXERCISES[trials[0].name].mistakes
    return next((name for name, f in mistakes.items() if all(t.matches(f) for t in trials)), None)


def _praise(trials: list[Trial]) -> str:
    first, last = trials[0], trials[-1]
    penalised = ", with and without λ" if "lam" in first.arguments else ""
    count = sum(trial.name == first.name for trial in trials)
    lines = [f"{first.name} is right on all {count} inputs{penalised}."]
    if last.name != first.name:
        lines.append(f"It returns (J, gradient), and is right as {last.name} too.")
    return "\n".join([*lines, _how_it_was_called(first)]).strip()


def _report(trials: list[Trial]) -> str:
    failed = next(trial for trial in trials if not trial)
    task, convention, yours, lines = EXERCISES[failed.name], failed.convention, failed.yours, []
    if failed.name != trials[0].name:
        lines.append(f"{trials[0].name} is right, but both parts of (J, gradient) must be.")
        trials = [trial for trial in trials if trial.name == failed.name]
    lines.append(f"{failed.name} is not right yet. The smallest input that fails:")
    for ours, value in convention.shape(failed.arguments).items():
        lines.append(f"  {convention.names.get(ours, ours)} = {value}")
    lines += _how_it_was_called(failed).splitlines() + complaint(failed)
    has_caret = re.search(r"operand type\(s\) for \^|bitwise_xor", "".join(lines))
    if mistake := _mistake(trials):
        lines += [f"On all {len(trials)} inputs tried, your results match one mistake:"]
        lines += [f"  {mistake}."]
    elif has_caret:
        lines.append("In Python a power is written **, as in x**2. The sign ^ is exclusive or.")
    elif "theta" in failed.arguments and convention.is_plain and _trips_over_shapes(failed):
        lines.append(WHAT_X_IS)
    elif "X" in failed.arguments and _is_right_for_one_feature(trials):
        lines.append("It is right for one feature, but not for several. Check each one's own term.")
    if _may_want_arrays(yours) and not has_caret:
        lines.append(NO_ARRAYS)
    if task.solution:
        lines += ["The worked solution:", str(task.solution(**failed.arguments))]
    return "\n".join(lines)


def _may_want_arrays(yours: Any) -> bool:
    """Did it ask of an argument what that cannot do, while NumPy was there but unused?"""
    was_refused = isinstance(yours, (TypeError, AttributeError, ShapeError)) and frames_of(yours)
    return bool(was_refused) and "numpy" not in sys.modules and bool(find_spec("numpy"))


def _is_right_for_one_feature(trials: list[Trial]) -> bool:
    return all(trial for trial in trials if len(trial.arguments["X"][0]) == 1)


def _trips_over_shapes(trial: Trial) -> bool:
    suspects = (list, IndexError, TypeError, ValueError, AttributeError)
    return isinstance(trial.yours, suspects) and not trial.fits


def _how_it_was_called(trial: Trial) -> str:
    """Whatever was assumed, beyond plain lists under our own names."""
    names, lines = trial.convention.names, []
    if not trial.convention.is_plain:
        lines.append(f"Convention: {trial.convention}.")
    if "b" in names and not trial.name.endswith("cost"):
        order = "(b, w)" if trial.convention.returns_b_first else "(w, b)"
        lines.append(f"Its result is read in the order {order}. As θ, that is [b, w₁, …].")
    if names.get("lam", "lam") != "lam":
        lines.append(f"Its parameter {names['lam']} was taken for λ.")
    if "steps" in names:
        lines.append(f"Its parameter {names['steps']} was taken for the steps. Only θ is checked.")
    if untested := [p for p in signature(trial.function).parameters if p not in names.values()]:
        lines.append(f"Not given a value, and so not tested: {', '.join(untested)}.")
    return "\n".join(lines)

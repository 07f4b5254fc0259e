"""Run a learner's function beside ours, and say what differs."""

from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from ngml.check._attempt import (
    Function,
    agree,
    attempt,
    complaint,
    copy,
    frames_of,
    lam_name,
    plain,
    same_shape,
)
from ngml.check._exercises import EXERCISES, Arguments, Exercise, rounds
from ngml.errors import NgmlError

WHAT_X_IS = (
    "X is a plain list of rows, one for each example, without a column of ones.\n"
    "So theta is one longer than a row x, and θᵀx = theta[0] + theta[1]*x[0] + …"
)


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


@dataclass(frozen=True)
class Trial:
    arguments: Arguments
    yours: Any
    ours: Any


def exercise(name: str, function: Function) -> Verdict:
    """Check your own function against ngml's, on the same small inputs every time.

    =======================  =========================  ====================================
    name                     your function takes        and returns
    =======================  =========================  ====================================
    ``regression.cost``      ``(theta, X, y)``          J(θ)
    ``regression.gradient``  ``(theta, X, y)``          the slope along each θⱼ
    ``regression.step``      ``(theta, X, y, alpha)``   θ after one step of descent
    ``logistic.sigmoid``     ``(z)``                    g(z), for one number z
    ``logistic.cost``        ``(theta, X, y)``          J(θ), where each y is 0 or 1
    ``svm.cost``             ``(theta, X, y, C)``       J(θ), where each y is 0 or 1
    ``kernels.gaussian``     ``(x, l, sigma)``          the similarity of the lists x and l
    ``linalg.product``       ``(A, B)``                 AB, where A and B are lists of rows
    =======================  =========================  ====================================

    Plain lists of floats go in. X is a list of rows without a column of ones, and ``theta[0]`` is
    the intercept. Numbers, lists, tuples, Vectors, Matrices or NumPy arrays may come out, right to
    five digits. A regression exercise or ``logistic.cost`` that also takes ``lam`` is tried with
    λ > 0, once it is right with λ = 0.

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

    A mistake is named only if your results match it on every input tried.
    """
    if not isinstance(name, str) or name not in EXERCISES:
        listed = "".join(f"\n  {known}({task.parameters})" for known, task in EXERCISES.items())
        raise NgmlError(f"There is no exercise {name!r}. Choose one of these:{listed}")
    if not callable(function):
        raise NgmlError(f"Give the function itself, without calling it: got {function!r}.")
    task, trials = EXERCISES[name], []
    with_lam = task.may_take_lam and lam_name(function) is not None
    for inputs in rounds(name, with_lam):
        trials += [Trial(a, attempt(function, a), task.answer(**a)) for a in inputs]
        for trial in trials:
            if not agree(trial.yours, plain(trial.ours)):
                return Verdict(False, _report(name, function, trial, trials))
    penalised = ", with and without λ" if with_lam else ""
    return Verdict(True, f"{name} is right on all {len(trials)} inputs{penalised}.")


def _report(name: str, function: Function, failed: Trial, trials: list[Trial]) -> str:
    task, ours = EXERCISES[name], plain(failed.ours)
    lines = [f"{name} is not right yet. The smallest input that fails:"]
    lines += [f"  {parameter} = {copy(value)}" for parameter, value in failed.arguments.items()]
    lines += complaint(function, failed.yours, ours)
    if mistake := _mistake(task, trials):
        lines += [f"On all {len(trials)} inputs tried, your results match one mistake:"]
        lines += [f"  {mistake}."]
    elif isinstance(failed.yours, TypeError) and not frames_of(failed.yours):  # it never started
        lines += [f"It must take ({task.parameters})."]
    elif "X" in failed.arguments and _misreads_X(function, failed, trials):
        lines += [WHAT_X_IS]
    return "\n".join([*lines, "The worked solution:", str(task.solution(**failed.arguments))])


def _mistake(task: Exercise, trials: list[Trial]) -> str | None:
    cases = [
        SimpleNamespace(**{"lam": 0, **t.arguments}, m=len(t.arguments.get("X", [])), right=t.ours)
        for t in trials
    ]
    for name, result in task.mistakes.items():
        if all(agree(trial.yours, plain(result(case))) for trial, case in zip(trials, cases)):
            return name
    return None


def _misreads_X(function: Function, failed: Trial, trials: list[Trial]) -> bool:
    """Does it trip over the shapes, or become right when X is given a column of ones?"""
    if isinstance(failed.yours, Exception):
        return isinstance(failed.yours, IndexError | TypeError | ValueError | AttributeError)
    if isinstance(failed.yours, list) and not same_shape(failed.yours, plain(failed.ours)):
        return True
    with_ones = [{**t.arguments, "X": [[1, *x] for x in t.arguments["X"]]} for t in trials]
    return all(agree(attempt(function, a), plain(t.ours)) for a, t in zip(with_ones, trials))

"""Run a learner's function beside ours, and say what differs."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import cycle
from typing import Any

from ngml.check._attempt import Trial, complaint, frames_of
from ngml.check._conventions import (
    ARRAYS,
    FLAT,
    LISTS,
    ONE_FEATURE,
    OURS,
    Convention,
    conventions,
    is_called,
    signature,
    their_names,
)
from ngml.check._exercises import EXERCISES, PARTNERS, BuiltIn, for_one_feature
from ngml.check._hints import hints, one_feature_hint
from ngml.check.course import Exercise, Function, result_of, stub_name
from ngml.check.mistakes import NO_PENALTY, RANGE, SAMPLE
from ngml.errors import NgmlError

# What else a function from elsewhere may take.
OPTIONAL = dict.fromkeys(PARTNERS, "lam b m") | dict.fromkeys(["svm.cost", "svm.gradient"], "b m")
OPTIONAL["regression.step"] = OPTIONAL["logistic.step"] = "steps lam b m cost gradient"
ROUNDS: dict[str, Any] = {"": [], "lam": [*map(Fraction, [2, 3, 0.5, 0.25])], "steps": [3]}
REGULARISED = re.compile(r"(Reg|_reg)\b|[Rr]egulari[sz]ed|(Reg|lr)CostFunction")  # in a name
WORKED = "The worked solution:"


@dataclass(frozen=True, repr=False)
class Verdict:
    """``ok`` says whether the function passed, and ``message`` says why. It prints as its message.

    The tutor's ``status`` is the word that ``ngml check`` has for it.

    >>> verdict = exercise("logistic.sigmoid", lambda z: 0.5)
    >>> verdict.ok, bool(verdict), verdict.message.splitlines()[0]
    (False, False, 'logistic.sigmoid is not right yet. The smallest input that fails:')
    """

    ok: bool
    message: str
    status: str = ""

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return self.message


def exercise(name: str | Exercise, function: Function, strict: bool = False) -> Verdict:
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
    come out, right to five digits: see :ref:`rounding`.

    If that does not suit your function, the courses' conventions are tried: X with its column of
    ones; NumPy arrays, flat or as columns, if you have imported NumPy; ngml's Matrix and Vector;
    ``(X, y, w, b)``; and a lower-case ``x`` as one feature. One convention must fit every input,
    and the verdict names it. A cost or a gradient may return ``(J, gradient)``, and must not change
    its arguments.

    Where ngml wrote the stub there is nothing to guess, and only its convention counts. That holds
    with ``strict``, for a function with the starter's name and parameters, and for an
    :class:`Exercise` of your own in the place of ``name``.

    A cost, gradient or step of either regression that also takes ``lam`` is tried with λ > 0, once
    it is right with λ = 0.

    >>> def cost(theta, X, y):
    ...     h = [theta[0] + sum(t * x_j for t, x_j in zip(theta[1:], x)) for x in X]
    ...     return sum((h_i - y_i) ** 2 for h_i, y_i in zip(h, y)) / len(y)
    >>> exercise("regression.cost", cost)
    regression.cost is not right yet. The smallest input that fails:
      theta = [1.0, 2.0]
      X = [[3.0]]
      y = [1.0]
    Your function returns 36, but the answer is 18.
    On all 32 inputs tried, your results match one mistake:
      the ½ is left out.
    The worked solution:
    Find the error of each example, and square it.
      h(x) = 1 + 2·x
      x  h  y  h - y  (h - y)²
      3  7  1      6        36
    Add up, and divide by 2m, where m = 1.
      J(θ) = 1/(2m)·Σ (h - y)² = 1/(2·1)·[36] = 36/2 = 18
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
    task = EXERCISES.get(name) if isinstance(name, str) else name
    if not isinstance(task, Exercise):
        raise NgmlError(f"There is no exercise {name!r}, only {', '.join(EXERCISES)}.")
    if not callable(function):
        raise NgmlError(f"Give the function itself, without calling it: got {function!r}.")
    return judged(task, function, strict)[0]


def judged(
    task: Exercise, function: Function, strict: bool = False, ignored: str = ""
) -> tuple[Verdict, list[Trial]]:
    """The verdict, and the trials that it rests on. An ignored parameter keeps its default."""
    if isinstance(task, BuiltIn) and task.is_edited():
        cause = "ngml's own formula has been edited. Undo that with `git restore ngml`."
        return Verdict(False, f"{task.name} cannot be marked: {cause}", "not marked"), []
    declared = [getattr(function, "__name__", ""), *signature(function).parameters]
    stub = [stub_name(task.name), *task.parameters]
    strict = strict or not isinstance(task, BuiltIn) or declared[: len(stub)] == stub
    optional = OPTIONAL.get(task.name, "").split() if isinstance(task, BuiltIn) else []
    names = their_names(function, task.parameters, optional)
    names = {ours: theirs for ours, theirs in names.items() if theirs != ignored}
    trials = _nearest(task, function, Convention(names, frozenset(names) & {*optional}), strict)
    mistake = None if all(trials) else mistake_in(trials)
    lam = signature(function).parameters.get(names.get("lam", ""))
    # A λ with a default may be there only because the course's template has it.
    if (
        mistake == NO_PENALTY
        and lam
        and lam.default is not lam.empty
        and not REGULARISED.search(repr(function))
    ):
        verdict, trials = judged(task, function, strict, ignored=lam.name)
        note = f"It ignores λ, its parameter {lam.name}, so it was tried without a penalty."
        return Verdict(verdict.ok, f"{verdict}\n{note}", verdict.status), trials
    if all(trials) or mistake in (SAMPLE, RANGE):
        is_partial = trials[0].convention.X == ONE_FEATURE and not _has_one_feature(task)
        message = "\n".join([*_praise(trials, mistake), *_assumed(trials[0])])
        return Verdict(True, message, "one feature" if is_partial else "right"), trials
    status = "wrong" if strict or mistake or _was_understood(trials) else "not recognised"
    return Verdict(False, "\n".join(_report(trials, mistake, status)), status), trials


def _has_one_feature(task: Exercise) -> bool:
    return isinstance(task, BuiltIn) and task.features == 1


def _nearest(task: Exercise, function: Function, stub: Convention, strict: bool) -> list[Trial]:
    """The trials in the first convention that is right, or else in the one that comes nearest."""
    had_numpy = "numpy" in sys.modules
    has_one_feature = _has_one_feature(task)
    failures: list[list[Trial]] = []
    for convention in conventions(function, stub, strict, has_one_feature):
        is_narrower = convention.X == ONE_FEATURE and not has_one_feature
        if is_narrower and any(map(_takes_many_features, failures)):
            break  # Being right for one feature must not hide a mistake with several.
        with_arrays = (trials[-1] for trials in failures if trials[-1].convention.kind == ARRAYS)
        if convention.is_guess and not all(isinstance(t.yours, Exception) for t in with_arrays):
            continue  # It runs on arrays, where X * theta is a classic mistake.
        trials = _try(task, function, convention)
        if all(trials) and task.name in PARTNERS and len(trials[-1].parts) > 1:
            partner = EXERCISES[PARTNERS[task.name]]
            trials += _try(
                for_one_feature(partner) if has_one_feature else partner, function, convention
            )
        if all(trials):
            return trials
        if "numpy" in sys.modules and not had_numpy:  # The function imports it when it is called.
            return _nearest(task, function, stub, strict)
        failures.append(trials)
    return _repeatable(max(failures, key=_nearness), failures)


def _repeatable(nearest: list[Trial], failures: list[list[Trial]]) -> list[Trial]:
    """The same convention in the containers that get furthest.

    The learner will try the failing input in their own containers, so it must fail there too.
    """
    convention = nearest[0].convention
    if convention.kind not in (LISTS, OURS) or mistake_in(nearest):
        return nearest
    as_arrays = replace(convention, kind=ARRAYS)
    for trials in failures:
        if trials[0].convention == as_arrays:
            ahead = _passed(trials) - _passed(nearest)
            is_our_error = isinstance(nearest[_passed(nearest)].yours, NgmlError)
            if ahead > 0 or (ahead == 0 and is_our_error and not _uses_ngml(nearest[0].function)):
                return trials
    return nearest


def _passed(trials: list[Trial]) -> int:
    """How many come before the first that fails."""
    return next(i for i, trial in enumerate(trials) if not trial)


def _uses_ngml(function: Function) -> bool:
    return bool({"Matrix", "Vector"} & getattr(function, "__globals__", {}).keys())


def _try(task: Exercise, function: Function, convention: Convention) -> list[Trial]:
    """First with λ = 0 and one step. If those are all right, with a penalty; then with 3 steps."""
    extras = convention.extras
    inputs = task.inputs
    if convention.X == ONE_FEATURE:
        inputs = [a | {"theta": a["theta"][:2], "X": [x[:1] for x in a["X"]]} for a in inputs]
    trials: list[Trial] = []
    at_first = {p: value for p, value in [("lam", Fraction(0)), ("steps", 1)] if p in extras}
    inputs = [arguments | at_first for arguments in inputs]
    for name, values in ROUNDS.items():
        if name in extras:
            inputs = [a | {name: value} for a, value in zip(inputs, cycle(values))]
        if not name or (name in extras and all(trials)):
            trials += [Trial(task, function, convention, arguments) for arguments in inputs]
    return trials


def _was_understood(trials: list[Trial]) -> bool:
    """A function that was not called as it expects may yet be right."""
    error = trials[-1].yours
    names = trials[0].convention.names
    guessed = [ours for ours, theirs in names.items() if not is_called(ours, theirs)]
    if "lam" in guessed or not isinstance(error, Exception):
        return "lam" not in guessed or any(trials)
    # A descent may be unable to take one step, as with `if i % (num_iters // 10) == 0`.
    if isinstance(error, ZeroDivisionError) and "steps" in names:
        return False
    if isinstance(error, AttributeError | KeyError) or not frames_of(error):
        return False
    return len(guessed) < max(len(names), 2) or any(trials)


def _takes_many_features(trials: list[Trial]) -> bool:
    """A column y is no evidence: it lets NumPy stretch a formula for one feature over several."""
    last = trials[-1]
    return last.convention.X != ONE_FEATURE and last.convention.y == FLAT and last.fits


def _nearness(trials: list[Trial]) -> tuple[Any, ...]:
    """How likely it is that the function was written for this convention. Earlier signs prevail."""
    last = trials[-1]  # the largest input, whose shapes cannot fit by chance
    sizes_passed = _passed(trials) // 4
    has_raised = isinstance(last.yours, BaseException)
    how_far_it_ran = [frame.f_lasti for frame, _ in frames_of(last.yours)] if has_raised else []
    return (
        len(trials),
        mistake_in(trials[: last.exercise.count]) is not None,  # in the first round, which has no λ
        last.fits,
        sizes_passed,
        not has_raised,
        how_far_it_ran,
    )


def mistake_in(trials: list[Trial]) -> str | None:
    """The one that gives the learner's result on every input for which it has a result."""
    trials = [trial for trial in trials if trial.exercise is trials[-1].exercise]
    for name, mistake in trials[0].exercise.mistakes.items():
        results = ((trial, result_of(mistake, trial.arguments)) for trial in trials)
        explains = False
        for trial, result in results:
            if result is not None and not trial.gives(result):
                break
            explains |= result is not None and not trial.is_right
        else:
            if explains:
                return name
    return None


def _praise(trials: list[Trial], variant: str | None) -> list[str]:
    task = trials[0].exercise
    partner = trials[-1].exercise
    if variant:
        how = f", as the course allows: {variant}"
    else:
        how = f" on all {sum(trial.exercise is task for trial in trials)} inputs"
        if _has_one_feature(task):
            how += " of one feature"
        if "lam" in trials[0].convention.extras:
            how += ", with and without λ"
    lines = [f"{task.name} is right{how}."]
    if partner is not task:
        lines.append(f"It returns (J, gradient), and is right as {partner.name} too.")
    return lines


def _report(trials: list[Trial], mistake: str | None, status: str) -> Iterator[str]:
    failed = trials[_passed(trials)]
    task = failed.exercise
    convention = failed.convention
    if task is not trials[0].exercise:
        yield f"{trials[0].exercise.name} is right, but both parts of (J, gradient) must be."
    if status == "wrong":
        yield f"{task.name} is not right yet. The smallest input that fails:"
    else:
        theirs = ", ".join(signature(failed.function).parameters)
        yield f"{task.name} is not recognised: the tutor cannot tell how to call ({theirs})."
        ours = ", ".join(task.parameters)
        yield f"It must take ({ours}), on lists or arrays. Called in that way, with:"
    for name, value in convention.shape(failed.arguments).items():
        yield f"  {convention.names.get(name, name)} = {value}"
    yield from _assumed(failed) + complaint(failed)
    if mistake:
        count = sum(trial.exercise is task for trial in trials)
        yield f"On all {count} inputs tried, your results match one mistake:\n  {mistake}."
    else:
        yield from hints(failed)
        if status == "wrong":
            yield from one_feature_hint(trials)
    if task.worked and status == "wrong":
        yield f"{WORKED}\n{task.worked(**failed.arguments)}"


def _assumed(trial: Trial) -> list[str]:
    """Whatever was assumed, beyond plain lists under our own names."""
    convention = trial.convention
    names = convention.names
    lines = []
    if not convention.is_plain:
        lines.append(f"Convention: {convention}.")
    if "b" in convention.extras and not trial.exercise.name.endswith("cost"):
        order = "(b, w)" if convention.returns_b_first else "(w, b)"
        lines.append(f"Its result is read in the order {order}. As θ, that is [b, w₁, …].")
    if names.get("lam", "lam") != "lam":
        lines.append(f"Its parameter {names['lam']} was taken for λ.")
    if "steps" in convention.extras:
        lines.append(f"Its parameter {names['steps']} was taken for the steps. Only θ is checked.")
    if untested := [p for p in signature(trial.function).parameters if p not in names.values()]:
        lines.append(f"Not given a value, and so not tested: {', '.join(untested)}.")
    return lines

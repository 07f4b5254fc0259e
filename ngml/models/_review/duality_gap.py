"""What an SVM's duality gap proves, and when plain SMO stops.

The gap compares the cost with a bound that no cost can go below. That bound rests on three things:
weights that obey their two rules, a kernel that acts as a dot product, and the cost being the
hinge loss plus ½‖θ‖². Where one of them fails, the gap proves nothing, and is reported as 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum, hypot, isclose, sqrt, ulp

from ngml._base.advice import warn
from ngml._base.lower import not_the_minimum
from ngml.aliases import Examples
from ngml.errors import ConvergenceWarning, NgmlWarning
from ngml.kernels import Similarity, check_mercer, gram, similarities
from ngml.linalg import Matrix, Vector
from ngml.linalg.arithmetic import sumprod
from ngml.linalg.cholesky import Cholesky
from ngml.models._bound import are_feasible, hinge_cost
from ngml.models._review.minimum import DESCEND, MATCH, classifier_scores, warn_unless_minimum
from ngml.svm import dual, hinge

FULL_PRECISION_ROWS = 30  # Up to here, plain SMO goes on to the last digits.


@dataclass(frozen=True)
class Problem:
    """What an SVM was asked to do."""

    X: Examples
    y: Vector  # 0 and 1
    C: float
    method: str
    accepted_gap: float
    is_gap_given: bool  # by the caller, as tolerance


@dataclass(frozen=True)
class Result:
    """What its training found."""

    kernel: Similarity
    weights: Vector
    intercept: float
    theta: Vector | None  # The kernel trick finds none.
    cost: float
    gap: float

    @property
    def multipliers(self) -> list[float]:
        return list(map(abs, self.weights))


class SmoRule:
    """When to stop plain SMO on the Gram matrix K."""

    def __init__(self, K: Matrix, method: str, accepted_gap: float) -> None:
        self.m = len(K)
        self.largest = max(K.rows[i][i] for i in range(self.m))
        self.most_steps = _most_steps(method, self.m)
        self.accepted_gap = accepted_gap

    def says_stop(self, history: Sequence[dual.SmoStep]) -> bool:
        """Is the violation mere rounding error, or the gap small enough, or the steps used up?"""
        step = history[-1]
        terms = self.largest * sum(map(abs, step.weights.entries))  # of Kw
        if step.violation <= 1e-16 * terms + 1e-15 * (1 + abs(float(step.intercept))):
            return True
        is_close = abs(float(step.cost - step.bound)) <= self.accepted_gap * step.cost
        if is_close and step.violation <= 1e-3 and self.m > FULL_PRECISION_ROWS:
            return True
        return len(history) > self.most_steps


def _most_steps(method: str, m: int) -> int:
    """A step takes time for each row, and "auto" should not waste much on a run that it drops."""
    return min(2000, 50_000 // m) if method == "auto" else 20_000


def smo_gave_out(problem: Problem, result: Result, steps: int) -> bool:
    """Had SMO too few steps? Or too few digits, for its scores or for a gap that C magnifies?"""
    m = len(problem.y)
    noise = ulp(1) * max(_lengths(problem.X, result)) ** 2 * sum(result.multipliers)  # in a score
    magnified = 100 * problem.C * m * (noise + ulp(1))
    is_lost = result.gap > problem.accepted_gap and result.gap * result.cost <= magnified
    return steps > _most_steps(problem.method, m) or noise > 1e-9 or is_lost


def linear_gap(problem: Problem, result: Result, theta: Vector) -> float:
    """What is proved of the θ of an SVM without a kernel. It warns of any doubt."""
    if not _weights_obey_rules(problem, result):
        return 1.0
    cost = EditableCost(problem.X, problem.y, problem.C)
    if cost.is_hinge(theta, result.cost):
        return _gap_with_rounding(problem, result)
    if problem.method != "descent":
        cost.check(theta, result.cost, problem.accepted_gap, descent=DESCEND)
        return 1.0

    remedies = {"match": MATCH, "scale": "scale the features"}
    rival = cost(_theta_of(result.weights, problem))  # SMO ran too, for the bound.
    if rival < (1 - problem.accepted_gap) * result.cost:
        warn(not_the_minimum(result.cost, rival, **remedies))
    else:
        cost.check(theta, result.cost, problem.accepted_gap, **remedies)
    return 1.0


def kernel_gap(problem: Problem, result: Result, scores: Vector) -> float:
    """The same for the kernel trick, which has given the examples these scores.

    There may be no θ to put into the cost. But each score is b + p·‖θ‖, where p is the example's
    projection on θ, and ‖θ‖² = wᵀKw. So the cost is that of (b, ‖θ‖), with p as the one feature.
    """
    if not _weights_obey_rules(problem, result):
        return 1.0
    sample = problem.X.rows[:: (len(scores) + 49) // 50]
    if failure := _mercer_failure(result.kernel, sample):
        cause = f"{failure} So cost_ and gap_ prove nothing."
        warn(NgmlWarning(cause, landmarks="use LandmarkSVM, which takes any similarity"))
        return 1.0

    Kw = scores - result.intercept
    if result.theta is None:
        length = sqrt(max(0, result.weights.dot(Kw)))
    else:
        length = result.theta[1:].norm()
        _warn_unless_weights_give_scores(problem.X, result, result.theta)
    cost = EditableCost(Matrix(Kw / length if length else Kw * 0), problem.y, problem.C)
    theta = Vector([result.intercept, length])
    J = cost(theta)
    if cost.is_hinge(theta, J):
        return _gap_with_rounding(problem, result)
    advice = f'{MATCH}, and use LandmarkSVM with method="descent"'
    cost.check(theta, J, problem.accepted_gap, descent=advice)
    return 1.0


@dataclass(frozen=True)
class EditableCost:
    """svm.cost on one training set, as its source now stands."""

    X: Matrix
    y: Vector
    C: float

    def __call__(self, theta: Vector) -> float:
        return float(hinge.cost(theta, self.X, self.y, C=self.C))

    def is_hinge(self, theta: Vector, J: float) -> bool:
        """θ costs J. Is that what the cost behind the bound gives, and is it so at θ/2 as well?

        At θ itself there may be no loss to compare. At θ/2, each support vector has one.
        """
        scores = self.X.with_ones @ theta
        margins = [z if y_i else -z for z, y_i in zip(scores, self.y)]
        squared_length = theta[1:].dot(theta[1:])
        if not isclose(J, hinge_cost(margins, self.C, squared_length)):
            return False
        halves = [z / 2 for z in margins]
        return isclose(self(theta / 2), hinge_cost(halves, self.C, squared_length / 4))

    def check(self, theta: Vector, J: float, tolerance: float, **remedies: str) -> None:
        """With no bound to go by, it gets the regressions' check."""
        warn_unless_minimum(self, theta, J, classifier_scores(self.X), tolerance, **remedies)


def _theta_of(weights: Vector, problem: Problem) -> Vector:
    slopes = problem.X.T @ weights
    y = dual.signs(problem.y)
    errors = y - problem.X @ slopes
    return Vector([dual.best_intercept(errors.entries, y), *slopes])


def _weights_obey_rules(problem: Problem, result: Result) -> bool:
    """It warns if they do not."""
    if are_feasible(result.weights.entries, problem.y.entries, problem.C):
        return True
    cause = "The weights break their limits, or do not add up to 0. So gap_ proves nothing."
    warn(ConvergenceWarning(cause))
    return False


def _gap_with_rounding(problem: Problem, result: Result) -> float:
    """The gap, with an allowance for rounding. It warns if that is more than was asked for."""
    rounding = _rounding(problem.X, result)
    accepted = problem.accepted_gap
    gap = min(1.0, result.gap + rounding)
    allowed = accepted
    if not problem.is_gap_given:  # Then it is enough that the solver has done its part.
        allowed = min(accepted + rounding, max(accepted, 1e-4))
    if gap > allowed:
        cause = (
            f"The solver for the hinge loss stopped at a duality gap of {gap:.3g}, short of "
            f"{accepted:g}: up to that share of the cost, {result.cost:.6g}, could still be saved."
        )
        if rounding > accepted / 2:
            cause += " The terms of each score are so large that rounding spoils their sum."
        auto = 'use method="auto"' if problem.method in ("smo", "descent") else ""
        warn(ConvergenceWarning(cause, scale="scale the features", lower_C="lower C", auto=auto))
    return gap


def _rounding(X: Examples, result: Result) -> float:
    """The share of the cost by which rounding may have moved the cost and the bound, both alike.

    If each score is out by δᵢ, the least cost moves by Σ multiplierᵢ·δᵢ. A score's error is in
    proportion to the sizes of its terms, however far they cancel. The bound also takes the
    weights' sum as 0, and is out by that sum times the intercept.
    """
    if result.theta is None:  # A score is Σⱼ wⱼKᵢⱼ, and |Kᵢⱼ| ≤ √Kᵢᵢ·√Kⱼⱼ.
        total = sumprod(result.multipliers, _lengths(X, result))
        terms = total * total
    else:  # A score is Σⱼ θⱼxⱼ.
        sizes = [max(map(abs, column)) for column in zip(*X.rows)]
        terms = sum(result.multipliers) * sumprod(list(map(abs, result.theta[1:])), sizes)
    error = 2 * ulp(1) * terms + abs(result.intercept * fsum(result.weights))
    return min(1.0, error / abs(result.cost)) if result.cost else 1.0


def _lengths(X: Examples, result: Result) -> list[float]:
    """√k(x, x) for each example that has a weight, and 0 for the others."""
    return [
        sqrt(abs(float(similarities(x, [x], result.kernel)[0]))) if w_i else 0.0
        for x, w_i in zip(X.rows, result.weights)
    ]


def _warn_unless_weights_give_scores(X: Matrix, result: Result, theta: Vector) -> None:
    """With the linear kernel, the weights should give θ's scores. The longest x shows it best."""
    x = max(X.rows, key=lambda x: hypot(*x))
    by_theta = float(theta.dot([1, *x]))
    by_weights = result.intercept + float(result.weights.dot(similarities(x, X, result.kernel)))
    if abs(by_weights - by_theta) > 0.01 * max(1, abs(by_theta)):
        cause = (
            f"The features are so large that weights_, in floats, give a score of {by_weights:.4g} "
            f"where it is {by_theta:.4g}. The predictions are right, since they use linear_theta_."
        )
        warn(NgmlWarning(cause, scale="scale the features"))


def _mercer_failure(kernel: Similarity, sample: Examples) -> str:
    """What check_mercer says if it fails. Most samples pass a much quicker test first."""
    K = gram(kernel, sample)
    shift = 1e-11 * max(map(abs, K.entries))
    shifted = [[*row[:i], row[i] + shift] for i, row in enumerate(K.rows)]
    if Cholesky(shifted).positive_definite and K.rows == tuple(zip(*K.rows)):
        return ""
    check = check_mercer(kernel, sample)
    return "" if check.ok else check.message

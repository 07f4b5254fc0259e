"""A linear SVM on many rows, solved on the few that lie near its margin.

A sample shows roughly where the margin is. Rows far outside it pay nothing, and are dropped. The
rows of one class far inside it all pay, so together they act as one row at their mean, at the price
of them all. If the answer leaves every row on its side of the margin, it is the optimum. If not,
more rows join in, and it is solved again.
"""

from itertools import islice

from ngml._base.arithmetic import transpose
from ngml._solvers.duality import Floats, Solution
from ngml._solvers.interior_point import Problem, interior_point_steps
from ngml.aliases import Rows
from ngml.linalg.arithmetic import sumprod

Group = list[int]  # rows that act as one


def screened(problem: Problem, gap: float) -> Solution | None:
    """As interior_point, or None if too many of the rows matter for this to pay."""
    Z, y, m = problem.Z, problem.y, len(problem.y)
    size = round(0.6 * (m * len(Z[0])) ** (2 / 3))  # of the sample, and of the band near the margin
    if m < 5 * size:
        return None
    classes = [[i for i in range(m) if y[i] == label] for label in (-1, 1)]
    rough = _rough_margins(problem, classes, size)
    inside = {i for i in range(m) if rough[i] < 1}
    nearest = sorted(range(m), key=[abs(margin - 1) for margin in rough].__getitem__)
    band = set(nearest[:size])
    while len(band) < m / 2:
        groups = [[i] for i in sorted(band)]
        inside -= band
        groups += filter(None, ([i for i in rows if i in inside] for rows in classes))
        penalties = [problem.C * len(group) for group in groups]
        theta, shares = _solve([_mean(Z, group) for group in groups], penalties, gap / 10_000)
        margins = [sumprod(theta, z) for z in Z]
        crossed = {i for i in range(m) if (margins[i] < 1) != (i in inside)} - band
        if not crossed:
            solution = problem.assess(theta, *problem.proof(_shared_out(groups, shares, m)))
            return solution if solution.gap <= gap else None
        if len(crossed) > size / 4:
            # The band is too narrow, and this θ is worse than the sample's.
            size *= 2
            band |= set(nearest[:size])
        else:
            band |= {i for i in range(m) if i in crossed or abs(margins[i] - 1) < 0.01}
    return None


def _rough_margins(problem: Problem, classes: list[list[int]], size: int) -> Floats:
    """Every row's margin under the θ of a sample, in which a row pays for those passed over."""
    samples = [rows[:: 1 + 2 * len(rows) // size] for rows in classes]
    penalties = [
        problem.C * len(rows) / len(some) for rows, some in zip(classes, samples) for _ in some
    ]
    theta, _ = _solve([problem.Z[i] for some in samples for i in some], penalties, closeness=1e-2)
    return problem.assess(theta, [0.0] * len(problem.y), 0).margins  # with the best intercept


def _shared_out(groups: list[Group], shares: Floats, m: int) -> Floats:
    """The multipliers of all m rows. The rows of a group get equal parts of its share."""
    a = [0.0] * m
    for group, share in zip(groups, shares):
        for i in group:
            a[i] = share / len(group)
    return a


def _mean(Z: Rows, group: Group) -> Floats:
    return [sum(column) / len(group) for column in zip(*(Z[i] for i in group))]


def _solve(Z: Rows, penalties: Floats, closeness: float) -> tuple[Floats, Floats]:
    """θ and the multipliers, with no proof: that is left until all rows are looked at."""
    for point in islice(interior_point_steps(Z, transpose(Z), penalties), 100):
        if 2 * len(Z) * point.mu <= closeness * sum(point.a):
            break
    return point.theta, point.a

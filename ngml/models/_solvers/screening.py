"""A linear SVM on many rows, solved on the few that lie near its margin.

A sample shows roughly where the margin is. Rows far outside it have no loss, and are dropped. The
rows of one class that are far inside it all have one, so together they act as one row at their
mean, with the C of them all. If the answer leaves every row on its side of the margin, it is the
optimum. If not, more rows join in, and it is solved again.
"""

from itertools import islice

from ngml._base.arithmetic import transpose
from ngml.aliases import Rows
from ngml.linalg.arithmetic import sumprod
from ngml.models._solvers.duality import Floats, Solution
from ngml.models._solvers.interior_point import Problem, interior_point_steps

Group = list[int]  # rows that act as one


def screened(problem: Problem, gap: float) -> Solution | None:
    """What interior_point would find, or None if too many of the rows matter for this to pay."""
    Z = problem.Z
    y = problem.y
    m = len(problem.y)
    size = round(0.6 * (m * len(Z[0])) ** (2 / 3))  # of the sample, and of the band near the margin
    if m < 5 * size:
        return None
    classes = [[i for i in range(m) if y[i] == label] for label in (-1, 1)]
    rough = _rough_margins(problem, classes, size)
    band, inside = _nearest(rough, size), _inside(rough)
    is_narrowed = False
    while len(band) < m / 2:
        groups = _groups(band, inside - band, classes)
        prices = [problem.C * len(group) for group in groups]
        theta, shares = _solve([_mean(Z, group) for group in groups], prices, gap / 10_000)
        margins = [sumprod(theta, z) for z in Z]
        crossed = (inside ^ _inside(margins)) - band
        if not crossed:
            solution = problem.assess(theta, *problem.proof(_shared_out(groups, shares, m)))
            return solution if solution.gap <= gap else None
        if len(crossed) > size / 4:  # The band is too narrow, and this θ is worse than the last.
            size *= 2
            band |= _nearest(rough, size)
        elif is_narrowed:
            band |= crossed | _nearest(margins, size // 8)
        else:  # This θ is far better than the sample's, so a narrower band will do around it.
            rough = margins
            is_narrowed = True
            size //= 3
            band = crossed | _nearest(rough, size)
            inside = _inside(rough)
    return None


def _nearest(margins: Floats, count: int) -> set[int]:
    """So many rows, whose margins are nearest to 1."""
    distances = [abs(margin - 1) for margin in margins]
    return set(sorted(range(len(margins)), key=distances.__getitem__)[:count])


def _inside(margins: Floats) -> set[int]:
    return {i for i, margin in enumerate(margins) if margin < 1}


def _rough_margins(problem: Problem, classes: list[list[int]], size: int) -> Floats:
    """Every row's margin under the θ of a sample, in which a row stands for those passed over."""
    sample = []
    prices = []
    for rows in classes:
        some = rows[:: 1 + 2 * len(rows) // size]
        sample += [problem.Z[i] for i in some]
        prices += [problem.C * len(rows) / len(some)] * len(some)
    theta, _ = _solve(sample, prices, closeness=1e-2)
    return problem.assess(theta, [0.0] * len(problem.y), 0).margins  # with the best intercept


def _groups(band: set[int], inside: set[int], classes: list[list[int]]) -> list[Group]:
    """Each row of the band by itself, and those of each class that are inside the margin as one."""
    groups = [[i] for i in sorted(band)]
    for rows in classes:
        if group := [i for i in rows if i in inside]:
            groups.append(group)
    return groups


def _mean(Z: Rows, group: Group) -> Floats:
    return [sum(column) / len(group) for column in zip(*(Z[i] for i in group))]


def _solve(Z: Rows, prices: Floats, closeness: float) -> tuple[Floats, Floats]:
    """θ and the multipliers, with no proof: that is left until all rows are looked at."""
    for point in islice(interior_point_steps(Z, transpose(Z), prices), 100):
        if 2 * len(Z) * point.mu <= closeness * sum(point.a):
            break
    return point.theta, point.a


def _shared_out(groups: list[Group], shares: Floats, m: int) -> Floats:
    """The multipliers of all m rows. The rows of a group get equal parts of its share."""
    a = [0.0] * m
    for group, share in zip(groups, shares):
        for i in group:
            a[i] = share / len(group)
    return a

"""Sequential minimal optimisation: raise the bound of duality.py two weights at a time.

Two is the fewest that can move while Σw stays 0. An example's error is y − score. Moving weight
from an example with a lower error to one with a higher error raises the bound, so the optimum is
reached when no such move is allowed: the Karush–Kuhn–Tucker (KKT) conditions.

The pair is chosen as in Fan, Chen and Lin (2005). A step costs time for each example that it
looks at, so a round of steps looks only at a working set, and then updates the other scores.
"""

from array import array
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import islice
from operator import itemgetter, sub
from struct import pack

from ngml.aliases import Row
from ngml.linalg.arithmetic import finite, sumprod
from ngml.models._solvers.duality import Floats, Solution, assess

KernelRow = Callable[[int], Row]  # row(i)[j] is the similarity of examples i and j

DEFAULT_GAP = 1e-4
KKT_TOLERANCE = 1e-3
MAX_STEPS = 100_000  # and 30 more for each example
CACHE_BYTES = 256_000_000


def packed(values: Row) -> Row:
    """These floats at 8 bytes each, where a list takes 32."""
    return array("d", pack(f"{len(values)}d", *values))


def cached(row: KernelRow, m: int) -> KernelRow:
    """Keep the rows of the Gram matrix that were used last, as far as the budget allows."""
    return lru_cache(max(2, CACHE_BYTES // (8 * m)))(lambda i: packed(row(i)))


def smo(
    row: KernelRow,
    diagonal: Floats,
    y: Row,
    C: float,
    gap: float,
    gives_way: Callable[[float], bool],
) -> Solution:
    """Run rounds until the duality gap and the KKT conditions are met, or the steps run out.

    Nothing tells in advance how many steps a problem needs. So `gives_way` is asked whether another
    solver could finish in twice the time that this one has used. If so, this one stops. The time
    is an estimate in microseconds, from the steps, so that every machine gives the same result.
    """
    lows = [min(0.0, C * y_i) for y_i in y]
    w = [0.0] * len(y)
    scores = [0.0] * len(y)
    taken = 0  # steps in all
    steps = 1  # in the last round
    work = 0.0
    while True:
        errors = list(map(sub, y, scores))
        chosen, violation = _choose(w, errors, lows, C)
        drags_on = taken > 3 * len(y) and gives_way(2 * work)
        stuck = taken > MAX_STEPS + 30 * len(y) or steps == 0 or drags_on
        if violation <= KKT_TOLERANCE or stuck:
            solution = assess(w, scores, y, C)
            if solution.gap <= gap or stuck:
                return solution
        pick = itemgetter(*chosen)
        part = list(pick(w))
        # No round is much longer than all before it, so that it can give way in time.
        most = min(taken, 10 * len(chosen)) + 1000
        enough = max(violation / 4, 1e-14)
        K = cache(lambda i, pick=pick, chosen=chosen: packed(pick(row(chosen[i]))))
        steps = _round(part, pick(errors), K, pick(diagonal), pick(lows), C, most, enough)
        changes = [(i, w_i - w[i]) for i, w_i in zip(chosen, part) if w_i != w[i]]
        for i, w_i in zip(chosen, part):
            w[i] = w_i
        scores = _moved(scores, changes, row)
        if not changes:
            steps = 0
        taken += max(steps, 100)  # A round takes time, however short.
        work += steps * (5 + 0.4 * len(part)) + len(y) * (1 + min(steps, len(part)) / 6)


def scores_of(w: Row, row: KernelRow) -> Floats:
    """Kw, from the rows of the examples that have a weight."""
    return _moved([0.0] * len(row(0)), [(i, w_i) for i, w_i in enumerate(w) if w_i], row)


def _moved(scores: Floats, changes: list[tuple[int, float]], row: KernelRow) -> Floats:
    """The scores after these changes, each of which is an example and what its weight gains."""
    for first in range(0, len(changes), 100):  # a few rows at a time, to spare memory
        rows, amounts = zip(*changes[first : first + 100])
        scores = [score + sumprod(amounts, k) for score, k in zip(scores, zip(*map(row, rows)))]
    finite(sum(scores), "An example's score")
    return scores


def _choose(weights: Floats, errors: Floats, lows: Floats, C: float) -> tuple[list[int], float]:
    """The next working set, and the worst violation: the most that an allowed pair's errors differ.

    The set has the weights that are free to move both ways, and the worst of those at a limit.
    """
    order = sorted(range(len(errors)), key=errors.__getitem__)
    can_rise = [i for i in reversed(order) if weights[i] < lows[i] + C]
    can_fall = [i for i in order if weights[i] > lows[i]]
    highest, lowest = errors[can_rise[0]], errors[can_fall[0]]
    free = [i for i in can_rise if weights[i] > lows[i]]
    most = max(50, len(errors) // 40)
    rising = islice((i for i in can_rise if weights[i] == lows[i]), most)
    falling = islice((i for i in can_fall if weights[i] >= lows[i] + C), most)
    chosen = {order[0], order[-1], *free[:1000], *free[-1000:]}
    chosen.update(i for i in rising if errors[i] > lowest)
    chosen.update(i for i in falling if errors[i] < highest)
    return sorted(chosen), highest - lowest


def _round(
    w: Floats,
    errors: Row,
    K: KernelRow,
    diagonal: Row,
    lows: Row,
    C: float,
    most: int,
    enough: float,
) -> int:
    """Improve a few weights in place, until no two errors differ by over `enough`. Count the steps.

    A long round is a zigzag along a narrow valley. Going past the top of each parabola still
    raises the bound, and can halve the steps (over-relaxation).
    """
    can_rise = {i for i, low in enumerate(lows) if w[i] < low + C}
    can_fall = {i for i, low in enumerate(lows) if w[i] > low}
    for step in range(most):
        i = max(can_rise, key=errors.__getitem__)
        if errors[i] - min(map(errors.__getitem__, can_fall)) <= enough:
            return step
        j, amount = _partner(i, can_fall, errors, K(i), diagonal)
        room_i, room_j = lows[i] + C - w[i], w[j] - lows[j]
        amount = min(amount * (1 if step < 200 else 1.6), room_i, room_j)
        w[i] = lows[i] + C if amount == room_i else w[i] + amount  # Land exactly on a limit.
        w[j] = lows[j] if amount == room_j else w[j] - amount
        errors = [e - amount * (a - b) for e, a, b in zip(errors, K(i), K(j))]
        for k in i, j:
            can_rise.discard(k)
            can_fall.discard(k)
            if w[k] < lows[k] + C:
                can_rise.add(k)
            if w[k] > lows[k]:
                can_fall.add(k)
    return most


def _partner(i: int, can_fall: set[int], errors: Row, K_i: Row, diagonal: Row) -> tuple[int, float]:
    """The j that promises most, and the best amount to move.

    Along the move, the bound is a parabola. Its top is slope / curvature away, and
    slope² / (2 × curvature) higher.
    """
    error_i, K_ii = errors[i], diagonal[i]
    best = (i, 0.0)
    best_gain = -1.0
    for j in can_fall:
        slope = error_i - errors[j]
        if slope > 0:
            curvature = K_ii + diagonal[j] - 2 * K_i[j]
            amount = slope / curvature if curvature > 0 else 1e300  # flat: go to a limit
            if slope * amount > best_gain:
                best = (j, amount)
                best_gain = slope * amount
    return best

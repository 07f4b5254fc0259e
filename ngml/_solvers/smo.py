"""Sequential minimal optimisation: raise the bound of duality.py two weights at a time.

Two is the fewest that can move while Σw stays 0. An example's error is y − score. Moving weight
from an example with a lower error to one with a higher error raises the bound, so the optimum is
reached when no such move is allowed: the Karush–Kuhn–Tucker (KKT) conditions.

The pair is chosen as in Fan, Chen and Lin (2005). A step costs time for each example that it
looks at, so a round of steps looks only at a working set, and then updates the other scores.
"""

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from operator import itemgetter, sub
from struct import pack

from ngml._solvers.duality import Solution, assess
from ngml.linalg.arithmetic import finite, sumprod

KernelRow = Callable[[int], Sequence[float]]  # row(i)[j] is the similarity of examples i and j

DEFAULT_GAP = 1e-4
KKT_TOLERANCE = 1e-3
MAX_STEPS = 100_000  # and 30 more for each example
CACHE_BYTES = 256_000_000


def packed(values: Sequence[float]) -> Sequence[float]:
    """The same floats at 8 bytes each, where a list takes 32."""
    return array("d", pack(f"{len(values)}d", *values))


def cached(row: KernelRow, m: int) -> KernelRow:
    """Keep the rows of the Gram matrix that were used last, as far as the budget allows."""
    return lru_cache(max(2, CACHE_BYTES // (8 * m)))(lambda i: packed(row(i)))


def smo(
    row: KernelRow,
    diagonal: list[float],
    y: list[int],
    C: float,
    gap: float,
    gives_way: Callable[[float], bool],
) -> Solution:
    """Run rounds until the duality gap and the KKT conditions are met, or the steps run out.

    Nothing tells in advance how many steps a problem needs. So `gives_way` is asked whether another
    solver could finish in twice the time that this one has used. If so, this one stops. The time
    is an estimate in microseconds, from the steps, so that every machine gives the same result.
    """
    taken, work = 0, 0.0
    for weights, scores, violation, steps, size in smo_rounds(row, diagonal, y, C):
        taken += max(steps, 100)  # a round takes time, however short
        work += steps * (5 + 0.4 * size) + len(y) * (1 + min(steps, size) / 6)
        drags_on = taken > 3 * len(y) and gives_way(2 * work)
        stuck = taken > MAX_STEPS + 30 * len(y) or steps == 0 or drags_on
        if violation <= KKT_TOLERANCE or stuck:
            solution = assess(weights, scores, y, C)
            if solution.gap <= gap or stuck:
                break
    return solution


def smo_rounds(
    row: KernelRow, diagonal: list[float], y: list[int], C: float
) -> Iterator[tuple[list[float], list[float], float, int, int]]:
    """After each round: weights, scores, the worst violation of KKT, its steps, its set's size."""
    lows = [min(0.0, C * y_i) for y_i in y]
    weights, scores = [0.0] * len(y), [0.0] * len(y)
    errors = list(map(sub, y, scores))
    chosen, violation = _choose(weights, errors, lows, C)
    so_far = 0  # No round is much longer than all before it, so that the caller can stop in time.
    while True:
        pick = itemgetter(*chosen)
        part = _WorkingSet(row, chosen, pick(diagonal), pick(lows), C, pick(weights), pick(errors))
        steps = part.improve(max(violation / 4, 1e-14), min(so_far, 10 * len(chosen)) + 1000)
        so_far += steps
        changes = [(i, w - weights[i]) for i, w in zip(chosen, part.weights) if w != weights[i]]
        for i, w in zip(chosen, part.weights):
            weights[i] = w
        scores = _moved(scores, changes, row)
        errors = list(map(sub, y, scores))
        chosen, violation = _choose(weights, errors, lows, C)
        yield weights, scores, violation, steps if changes else 0, len(part.weights)


def scores_of(w: list[float], row: KernelRow) -> list[float]:
    """Kw, from the rows of the examples that have a weight."""
    return _moved([0.0] * len(w), [(i, w_i) for i, w_i in enumerate(w) if w_i], row)


def _moved(scores: list[float], changes: list[tuple[int, float]], row: KernelRow) -> list[float]:
    """The scores after these changes, each of which is an example and what its weight gains."""
    for first in range(0, len(changes), 100):  # a few rows at a time, to spare memory
        rows, amounts = zip(*changes[first : first + 100])
        scores = [score + sumprod(amounts, k) for score, k in zip(scores, zip(*map(row, rows)))]
    finite(sum(scores), "An example's score")
    return scores


def _choose(
    weights: list[float], errors: list[float], lows: list[float], C: float
) -> tuple[list[int], float]:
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


class _WorkingSet:
    """The same problem on a few examples, with all other weights held still."""

    def __init__(
        self,
        row: KernelRow,
        chosen: list[int],
        diagonal: Sequence[float],
        lows: Sequence[float],
        C: float,
        weights: Sequence[float],
        errors: Sequence[float],
    ) -> None:
        pick = itemgetter(*chosen)
        self.row = cache(lambda i: packed(pick(row(chosen[i]))))
        self.diagonal, self.lows, self.highs = diagonal, lows, [low + C for low in lows]
        self.weights, self.errors = list(weights), list(errors)
        self.can_rise: set[int] = set()
        self.can_fall: set[int] = set()
        for i in range(len(chosen)):
            self._note_room(i)

    def _note_room(self, i: int) -> None:
        """Note which ways weight i can move."""
        self.can_rise.discard(i)
        self.can_fall.discard(i)
        if self.weights[i] < self.highs[i]:
            self.can_rise.add(i)
        if self.weights[i] > self.lows[i]:
            self.can_fall.add(i)

    def improve(self, enough: float, most: int) -> int:
        """Take steps until no two errors differ by over `enough`, or `most` of them. Say how many.

        A long round is a zigzag along a narrow valley. Going past the top of each parabola still
        raises the bound, and can halve the steps (over-relaxation).
        """
        steps = 0
        while steps < most and self.step(enough, stretch=1 if steps < 200 else 1.6):
            steps += 1
        return steps

    def step(self, enough: float, stretch: float) -> bool:
        """Move weight from j to i, unless no two errors differ by more than `enough`."""
        w, errors = self.weights, self.errors
        i = max(self.can_rise, key=errors.__getitem__)
        if errors[i] - min(map(errors.__getitem__, self.can_fall)) <= enough:
            return False
        j, amount = self._partner(i)
        room_i, room_j = self.highs[i] - w[i], w[j] - self.lows[j]
        amount = min(stretch * amount, room_i, room_j)
        w[i] = self.highs[i] if amount == room_i else w[i] + amount  # land exactly on a limit
        w[j] = self.lows[j] if amount == room_j else w[j] - amount
        K_i, K_j = self.row(i), self.row(j)
        self.errors = [e - amount * (a - b) for e, a, b in zip(errors, K_i, K_j)]
        self._note_room(i)
        self._note_room(j)
        return True

    def _partner(self, i: int) -> tuple[int, float]:
        """The j that promises most, and the best amount to move.

        Along the move, the bound is a parabola. Its top is slope / curvature away, and
        slope² / (2 × curvature) higher.
        """
        errors, diagonal, K_i = self.errors, self.diagonal, self.row(i)
        error_i, K_ii = errors[i], diagonal[i]
        best, best_gain, best_amount = i, -1.0, 0.0
        for j in self.can_fall:
            slope = error_i - errors[j]
            if slope > 0:
                curvature = K_ii + diagonal[j] - 2 * K_i[j]
                amount = slope / curvature if curvature > 0 else 1e300  # flat: go to a limit
                if slope * amount > best_gain:
                    best, best_gain, best_amount = j, slope * amount, amount
        return best, best_amount

"""The very top of the bound of dual.py, for a small problem: an active-set method.

SMO only ever comes closer. But hold still the weights that are at a limit, and the bound is a dome
in the *free* ones, whose top can be found outright. If SMO then has a move left, make it, and
repeat. The bound rises from top to top, and there are only so many sets of free weights, so this
ends. It ends where no move is left, which is what the Karush–Kuhn–Tucker conditions say.
"""

from contextlib import suppress
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from fractions import Fraction
from typing import Any

from ngml._base.arithmetic import MAX_WORK, exact_bits, fraction_work
from ngml.aliases import Row, Rows
from ngml.errors import DataError, NgmlError
from ngml.linalg.arithmetic import sumprod

Direction = dict[int, Any]  # how fast each of some weights changes


def best_weights(K: Rows, y: Row, C: Fraction | None) -> list[Fraction]:
    """Fractions are slow. So Decimals find which weights are free, and leave them the last step.

    C is None for a hard margin.
    """
    start = _rough_weights(K, y, C)
    ascent = Ascent([list(map(Fraction, row)) for row in K], y, C, start)
    work = 0.0
    while work <= MAX_WORK:
        work += _work_of_round(K, ascent.free())
        if work <= MAX_WORK and not ascent.rises():
            return ascent.w
    raise too_long()


def too_long() -> NgmlError:
    return NgmlError(
        "The exact optimum of this SVM has numbers so long that finding it could take minutes.",
        round="round the data to fewer digits",
        fewer_rows="take fewer examples",
        floats="use LinearSVM or KernelSVM, which work in floats",
    )


def _rough_weights(K: Rows, y: Row, C: Fraction | None) -> list[Fraction]:
    """The best weights but for rounding. Those that are at a limit are exactly there."""
    sizes = [_decimal(a) for a in (C, *(row[i] for i, row in enumerate(K))) if a]
    spread = min(2 * max([abs(size.adjusted()) for size in sizes], default=0), 200)
    with localcontext(Context(prec=70 + 3 * spread, Emax=MAX_EMAX, Emin=MIN_EMIN)):
        rough_K = [list(map(_decimal, row)) for row in K]
        rough_C = None if C is None else _decimal(C)
        ascent = Ascent(rough_K, y, rough_C, [Decimal(0)] * len(y), Decimal(10) ** -(30 + spread))
        with suppress(DataError):  # Only the fractions can be sure that there is no top.
            for _ in range(50 * len(y)):
                if not ascent.rises():
                    break
        return [
            C * y_i if C is not None and abs(w_i) == rough_C else Fraction(w_i)
            for w_i, y_i in zip(ascent.w, y)
        ]


def _decimal(a: Any) -> Decimal:
    """An int or a Fraction, with as many digits as the current context keeps."""
    return Decimal(a.numerator) / Decimal(a.denominator)


def _work_of_round(K: Rows, free: list[int]) -> float:
    """About how many microseconds a round takes in fractions, with these f weights free.

    It solves f equations, whose answers are f times as long as the entries of K, or more.
    """
    f = len(free) + 2
    bits = max(exact_bits(K[i][j]) for i in free or [0] for j in range(len(K)))
    return f**3 * fraction_work(f * bits) / 6


class Ascent:
    """The weights w, on their way up from any start that is within the limits.

    The numbers are all Fractions or all Decimals. A slope of up to ``noise`` is rounding error.
    """

    def __init__(self, K: Rows, y: Row, C: Any, start: Row, noise: Any = 0) -> None:
        self.K, self.y, self.C = K, y, C
        self.w = list(start)
        self.noise = noise
        for i in sorted(range(len(y)), key=lambda i: abs(start[i]) == C):
            excess = sum(self.w)  # Rounding has left the sum a little off 0.
            if excess * self.w[i] > 0:
                self.w[i] -= min(excess, self.w[i], key=abs)

    def free(self) -> list[int]:
        return [i for i, w_i in enumerate(self.w) if w_i != 0 and abs(w_i) != self.C]

    def rises(self) -> bool:
        """One round: settle the free weights, and make SMO's next move. False if there is none."""
        if not self._settle_free_weights():
            return True
        rows = range(len(self.y))
        errors = self._errors(rows)
        i = max((i for i in rows if self._room(i, 1) != 0), key=lambda i: errors[i])
        j = min((j for j in rows if self._room(j, -1) != 0), key=lambda j: errors[j])
        slope = errors[i] - errors[j]
        if slope <= self.noise:
            return False
        self._move({i: 1, j: -1}, slope, self.K[i][i] + self.K[j][j] - 2 * self.K[i][j])
        return True

    def _errors(self, rows: Row) -> list[Any]:
        """y − Kw, for these examples."""
        pushing = [(j, w_j) for j, w_j in enumerate(self.w) if w_j]
        return [self.y[i] - sum(self.K[i][j] * w_j for j, w_j in pushing) for i in rows]

    def _settle_free_weights(self) -> bool:
        """Go to the top of their dome. False if one meets its limit on the way.

        Direction k moves weight from the first free example to the kth. Its share of each earlier
        direction is taken out, so that going to the top along it keeps their tops: the directions
        are *conjugate*.
        """
        free = self.free()
        K = [[self.K[i][j] for j in free] for i in free]
        errors = self._errors(free)
        earlier: list[tuple[Row, Row, Any]] = []  # each direction p, with Kp and its curvature
        for k in range(1, len(free)):
            d: list[Any] = [-1, *[0] * (k - 1), 1]
            for p, Kp, curvature in earlier:
                share = (Kp[k] - Kp[0]) / curvature
                d[: len(p)] = [d_i - share * p_i for d_i, p_i in zip(d, p)]
            Kd = [sumprod(row[: k + 1], d) for row in K]
            slope = sumprod(errors[: k + 1], d)
            curvature = sumprod(Kd[: k + 1], d)
            if curvature <= self.noise**2 * abs(K[k][k] + K[0][0]):
                # A straight ridge: follow it to a limit, so that one weight less is free.
                return self._move(dict(zip(free, d)), slope, curvature=0)
            if abs(slope) > self.noise and not self._move(dict(zip(free, d)), slope, curvature):
                return False
            earlier.append((d, Kd, curvature))
        return True

    def _move(self, d: Direction, slope: Any, curvature: Any) -> bool:
        """Go uphill along d, to the top of the parabola. False if a limit comes first."""
        d = {i: d_i if slope > 0 else -d_i for i, d_i in d.items() if d_i}
        rooms = {i: self._room(i, d_i) for i, d_i in d.items()}
        limits = {i: room / abs(d[i]) for i, room in rooms.items() if room is not None}
        lengths = list(limits.values())
        if curvature > 0:
            lengths.append(abs(slope) / curvature)
        if not lengths:  # The bound rises for ever.
            raise DataError(
                "No boundary separates the two classes, so there is no hard margin.",
                soft="give a C, such as C=1",
                kernel="try another kernel",
            )
        length = min(lengths)
        for i, d_i in d.items():
            if limits.get(i) != length:
                self.w[i] += length * d_i
            elif d_i * self.y[i] > 0:  # Land exactly on the limit.
                self.w[i] = self.C * self.y[i]
            else:
                self.w[i] -= self.w[i]
        return length not in limits.values()

    def _room(self, i: int, way: Any) -> Any:
        """How far weight i can go that way, or None if it has no limit there."""
        if way * self.y[i] < 0:
            return abs(self.w[i])
        return None if self.C is None else self.C - abs(self.w[i])

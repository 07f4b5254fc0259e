"""The very top of the bound of dual.py, for a small problem: an active-set method.

SMO only ever comes closer. But hold still the weights that are at a limit, and the bound is a bowl
in the free ones, whose top can be found outright. If SMO then has a move left, make it, and repeat.
The bound rises from top to top, and there are only so many sets of free weights, so this ends.

The numbers are all Fractions, or all Decimals. C is None for a hard margin.
"""

from typing import Any

from ngml.aliases import Row, Rows
from ngml.linalg.arithmetic import sumprod

Direction = dict[int, Any]  # how fast each of some weights changes


class UnboundedError(Exception):
    """The bound rises for ever, so no boundary separates the classes."""


class Ascent:
    """The weights w, on their way up from any start that is within the limits."""

    def __init__(self, K: Rows, y: list[int], C: Any, start: Row, noise: Any = 0) -> None:
        self.K, self.y, self.C, self.w, self.noise = K, y, C, list(start), noise
        for i in sorted(range(len(y)), key=lambda i: abs(start[i]) == C):
            excess = sum(self.w)  # Rounding has left the sum a little off 0.
            if excess * self.w[i] > 0:
                self.w[i] -= min(excess, self.w[i], key=abs)

    def to_the_top(self) -> list[Any]:
        """The best weights. Only rounding, or a kernel that is not one, can use up the rounds."""
        for _ in range(50 * len(self.y)):
            if self._settle_free_weights():
                i, j, slope = self.worst_pair()
                if slope <= self.noise:
                    break
                self._move({i: 1, j: -1}, slope, self.K[i][i] + self.K[j][j] - 2 * self.K[i][j])
        return self.w

    def worst_pair(self) -> tuple[int, int, Any]:
        """SMO's pair, and its slope. The KKT conditions hold if that is not above 0."""
        errors = self._errors()
        i = max((i for i in errors if self._room(i, 1) != 0), key=errors.__getitem__)
        j = min((j for j in errors if self._room(j, -1) != 0), key=errors.__getitem__)
        return i, j, errors[i] - errors[j]

    def _errors(self) -> dict[int, Any]:
        return {i: self.y[i] - sumprod(row, self.w) for i, row in enumerate(self.K)}

    def _settle_free_weights(self) -> bool:
        """Go to the top of their bowl. False if one meets its limit on the way.

        Each direction is first freed of its share of the earlier ones, so that going to the top
        along it keeps their tops: they are *conjugate*.
        """
        free = [i for i, w_i in enumerate(self.w) if 0 != abs(w_i) != self.C]
        K, errors = [[self.K[i][j] for j in free] for i in free], self._errors()
        earlier: list[tuple[Row, Row, Any]] = []
        for k in range(1, len(free)):
            d: list[Any] = [-1, *[0] * (k - 1), 1]
            for p, Kp, curvature in earlier:
                share = (Kp[k] - Kp[0]) / curvature
                d[: len(p)] = [d_i - share * p_i for d_i, p_i in zip(d, p)]
            Kd = [sumprod(row[: k + 1], d) for row in K]
            slope = sumprod([errors[i] for i in free[: k + 1]], d)
            curvature = sumprod(Kd[: k + 1], d)
            if abs(slope) > self.noise and not self._move(dict(zip(free, d)), slope, curvature):
                return False
            if curvature > self.noise**2 * abs(K[k][k] + K[0][0]):
                earlier.append((d, Kd, curvature))
        return True

    def _move(self, d: Direction, slope: Any, curvature: Any) -> bool:
        """Go uphill along d, to the top of the parabola. False if a limit comes first."""
        d = {i: d_i if slope > 0 else -d_i for i, d_i in d.items() if d_i}
        rooms = {i: self._room(i, d_i) for i, d_i in d.items()}
        lengths = {i: room / abs(d[i]) for i, room in rooms.items() if room is not None}
        if not lengths and curvature <= 0:
            raise UnboundedError
        length = min([*lengths.values(), *([abs(slope) / curvature] if curvature > 0 else [])])
        for i, d_i in d.items():
            if lengths.get(i) == length:  # Land exactly on the limit.
                self.w[i] = self.C * self.y[i] if d_i * self.y[i] > 0 else 0 * length
            else:
                self.w[i] += length * d_i
        return length not in lengths.values()

    def _room(self, i: int, way: Any) -> Any:
        """How far weight i can go that way, or None if it has no limit there."""
        if way * self.y[i] < 0:
            return abs(self.w[i])
        return None if self.C is None else self.C - abs(self.w[i])

"""Which row Gauss–Jordan elimination divides by."""

from ngml._support.arithmetic import has_floats
from ngml._support.inputs import Rows

NEGLIGIBLE = 1e-12  # a float pivot this small, relative to scale, is only rounding error


class Pivots:
    """Watches the first n columns of the rows while they are eliminated.

    With exact numbers, any entry but 0 will do. With floats the largest is safest, and what should
    be 0 may be 1e-17. Both "large" and "0" are judged as if each row, and then each column, had
    been scaled to a maximum of 1, so that the units of the entries do not matter.
    """

    def __init__(self, rows: Rows, n: int) -> None:
        A = [row[:n] for row in rows]
        self.rows, self.exact = rows, not has_floats(A)
        if not self.exact:
            self.row_scale = [max(map(abs, row)) or 1.0 for row in A]
            scaled = [[abs(a) / scale for a in row] for row, scale in zip(A, self.row_scale)]
            self.column_scale = [max(column) or 1.0 for column in zip(*scaled)]
            self.finished: list[float] = []  # the scale of each finished row's pivot column

    def choose(self, top: int, j: int) -> int | None:
        """The row, from `top` down, with the pivot for column j; or None if there is none."""
        rows, candidates = self.rows, range(top, len(self.rows))
        if self.exact or not candidates:
            return next((i for i in candidates if rows[i][j]), None)
        sizes = {i: abs(rows[i][j]) / self.row_scale[i] for i in candidates}
        best = max(candidates, key=sizes.__getitem__)
        # Large multiples of earlier columns were subtracted from this one? Then so was their error.
        multiples = [abs(row[j]) * scale for row, scale in zip(rows, self.finished)]
        if sizes[best] < NEGLIGIBLE * max([self.column_scale[j], *multiples]):
            return None
        self.row_scale[best] = self.row_scale[top]  # the two rows are about to swap
        self.finished.append(self.column_scale[j])
        return best

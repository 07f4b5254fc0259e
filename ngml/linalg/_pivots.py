"""Which row Gauss–Jordan elimination divides by."""

from ngml._base.arithmetic import MAX_WORK, exact_bits, finite, fraction_work, has_floats, too_long
from ngml._base.inputs import Row, Rows

NEGLIGIBLE = 1e-12  # a float pivot this small, relative to scale, is only rounding error


class Pivots:
    """Watches the first n columns of the rows while they are eliminated.

    With exact numbers, any entry but 0 will do. With floats the largest is safest, and what should
    be 0 may be 1e-17. Both "large" and "0" are judged as if each row, and then each column, had
    been scaled to a maximum of 1, so that the units of the entries do not matter.
    """

    def __init__(self, rows: Rows, n: int) -> None:
        A = [row[:n] for row in rows]
        self.rows, self.n, self.exact = rows, n, not has_floats(A)
        self.work = 0.0
        if not self.exact:
            self.row_scale = [max(map(abs, row)) or 1.0 for row in A]
            scaled = [[abs(a) / scale for a in row] for row, scale in zip(A, self.row_scale)]
            self.column_scale = [max(column) or 1.0 for column in zip(*scaled)]
            self.finished: list[float] = []  # the scale of each finished row's pivot column
            self.changed_by: list[list[int]] = [[] for _ in A]  # the finished rows taken from each

    def choose(self, top: int, j: int) -> int | None:
        """The row, from `top` down, with the pivot for column j; or None if there is none."""
        rows, candidates = self.rows, [i for i in range(top, len(self.rows)) if self.rows[i][j]]
        if not candidates:
            return None
        if self.exact:
            self._count_work(rows[candidates[0]], j)
            return candidates[0]
        sizes = {
            i: finite(abs(rows[i][j]), "A step of elimination") / self.row_scale[i]
            for i in candidates
        }
        best = max(candidates, key=sizes.__getitem__)
        # Large multiples of earlier columns were subtracted from it? Then so was their error.
        multiples = [abs(rows[k][j]) * self.finished[k] for k in self.changed_by[best]]
        if sizes[best] < NEGLIGIBLE * max([self.column_scale[j], *multiples]):
            return None
        for i in candidates:
            self.changed_by[i].append(top)
        self.row_scale[best] = self.row_scale[top]  # the two rows are about to swap
        self.changed_by[best] = self.changed_by[top]
        self.finished.append(self.column_scale[j])
        return best

    def _count_work(self, pivot_row: Row, j: int) -> None:
        """Fractions lengthen as elimination goes on. Refuse as soon as the end is far off."""
        bits = [exact_bits(a) for a in pivot_row if a]
        work = sum(row[j] != 0 for row in self.rows) * sum(map(fraction_work, bits))
        self.work += work
        if self.work + work * (self.n - j - 1) / 2 > MAX_WORK:
            raise too_long("Elimination on this matrix")

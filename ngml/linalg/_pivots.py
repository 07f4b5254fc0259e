"""What elimination must guard against: rounding error, overflow, and fractions that grow."""

from ngml._base.arithmetic import MAX_WORK, exact_bits, fraction_work, has_floats, too_long
from ngml.aliases import Rows
from ngml.linalg.arithmetic import finite

NEGLIGIBLE = 1e-12  # a float pivot this small, relative to scale, is only rounding error


class Guard:
    """Watches the first n columns of the rows while they are eliminated.

    A float is judged as if each row, and then each column, had been scaled to a maximum of 1, so
    that the units of the entries do not matter.
    """

    def __init__(self, rows: Rows, n: int) -> None:
        A = [row[:n] for row in rows]
        self.rows = rows
        self.n = n
        self.is_exact = not has_floats(A)
        if not self.is_exact:
            self.row_sizes = [max(map(abs, row)) or 1.0 for row in A]
            scaled = [[abs(a) / size for a in row] for row, size in zip(A, self.row_sizes)]
            self.column_sizes = [max(column) or 1.0 for column in zip(*scaled)]
            self.finished: list[float] = []  # the size of each finished row's pivot column
            self.changed_by: list[list[int]] = [[] for _ in A]  # the finished rows taken from each

    def accepts(self, chosen: int, top: int, j: int) -> bool:
        """Is the chosen row's entry in column j a true pivot? If so, that row moves to the top."""
        rows = self.rows
        changing = [i for i, row in enumerate(self.rows) if row[j]]
        if self.is_exact:
            # Fractions only lengthen from here. Refuse as soon as the end is far off.
            work = sum(fraction_work(exact_bits(a)) for a in rows[chosen] if a)
            if work * len(changing) * (self.n - j) > MAX_WORK:
                raise too_long("Elimination on this matrix")
            return True
        size = finite(abs(rows[chosen][j]), "A step of elimination") / self.row_sizes[chosen]
        # Large multiples of earlier columns were subtracted from it? Then so was their error.
        multiples = [abs(rows[k][j]) * self.finished[k] for k in self.changed_by[chosen]]
        if size < NEGLIGIBLE * max([self.column_sizes[j], *multiples]):
            return False
        self.row_sizes[chosen] = self.row_sizes[top]
        for i in changing:
            self.changed_by[i].append(top)
        self.changed_by[chosen] = self.changed_by[top].copy()
        self.finished.append(self.column_sizes[j])
        return True

"""The matrix product and the inverse, worked."""

from operator import mul

from ngml._typeset.board import Board, Explanation, matrix
from ngml._typeset.notation import added, number, products, sub
from ngml._typeset.working import dot
from ngml.aliases import Array, Number, Rows
from ngml.linalg import Matrix
from ngml.linalg.arithmetic import divide
from ngml.linalg.elimination import Operation, gauss_jordan
from ngml.linalg.matrix import as_matrix


def product(A: Array, B: Array) -> Explanation:
    """Work out ``A @ B``, entry by entry. The entries may be :func:`~ngml.symbols`.

    >>> product([[1, 2], [3, 4]], [[5, 6], [7, -8]])
    Entry (i, j) of AB is row i of A times column j of B.
      AB = [1  2] · [5   6]
           [3  4]   [7  -8]
      (AB)₁₁ = 1·5 + 2·7 = 5 + 14 = 19
      (AB)₁₂ = 1·6 + 2·(-8) = 6 + (-16) = -10
      (AB)₂₁ = 3·5 + 4·7 = 15 + 28 = 43
      (AB)₂₂ = 3·6 + 4·(-8) = 18 + (-32) = -14
      AB = [19  -10]
           [43  -14]
    """
    left, right = Matrix(A), as_matrix(B)
    result = left @ right
    rows, columns = left.rows, right.T.rows
    entries = [[dot(row, column) for column in columns] for row in rows]
    board = Board((rows, columns))
    board.say("Entry $(i, j)$ of $AB$ is row $i$ of $A$ times column $j$ of $B$.")
    board.beside("AB =", matrix(rows), "·", matrix(right.rows))
    comma = "," if max(result.shape) > 9 else ""
    size = len(result.entries)
    for k in board.some(size, most=16 if size <= 16 else 6):
        i, j = divmod(k, len(columns))
        name = f"(AB){sub(i + 1)}{comma}{sub(j + 1)}"
        terms = list(map(mul, rows[i], columns[j]))
        board.equation(name, products(rows[i], columns[j]), added(terms), number(entries[i][j]))
    board.beside("AB =", matrix(entries))
    return board.finish(result, "A @ B", entries)


def inverse(A: Array) -> Explanation:
    """A⁻¹ by Gauss–Jordan elimination, one row operation at a time.

    >>> inverse([[1, 2], [3, 4]])
    Write I beside A, and turn A into I by row operations.
      [1  2 | 1  0]
      [3  4 | 0  1]
    Subtract 3 times row 1 from row 2:
      [1   2 |  1  0]
      [0  -2 | -3  1]
    Divide row 2 by -2:
      [1  2 |   1     0]
      [0  1 | 3/2  -1/2]
    Subtract 2 times row 2 from row 1:
      [1  0 |  -2     1]
      [0  1 | 3/2  -1/2]
    The left half is I, so the right half is the inverse.
      A⁻¹ = [ -2     1]
            [3/2  -1/2]

    For a singular matrix the solution stops where it fails, and ``result`` is None:

    >>> inverse([[1, 2], [2, 4]])
    Write I beside A, and turn A into I by row operations.
      [1  2 | 1  0]
      [2  4 | 0  1]
    Subtract 2 times row 1 from row 2:
      [1  2 |  1  0]
      [0  0 | -2  1]
    From row 2 down, column 2 holds only 0.
    There is nothing to divide by: A is singular, and has no inverse.
    """
    square = Matrix(A)
    n = len(square)
    if square.shape[1] != n:
        square.inverse()  # Its error says why there is none.
    rows = square.join(Matrix.identity(n)).tolist()
    board = Board(rows)
    count = 0
    most = 20 if n <= 4 else 3  # operations to show; a 4×4 matrix needs at most 19
    board.say("Write $I$ beside $A$, and turn $A$ into $I$ by row operations.")
    _write_halves(board, rows)
    before = list(map(list, rows))
    for operation in gauss_jordan(rows, n):
        if operation.kind == "no pivot":
            break
        if operation.kind != "divide" or operation.factor != 1:
            count += 1
            if count <= most:
                _write_operation(board, operation, before)
                board.compare("gauss_jordan", before[operation.row], rows[operation.row])
        before = list(map(list, rows))
    if count > most:
        board.say(f"Carry on in the same way. After operation {count}:")
        _write_halves(board, rows)
    if operation.kind == "no pivot":
        j = operation.column
        rounding = ", but for rounding" if any(row[j] for row in rows[j:]) else ""
        board.say(
            f"From row {j + 1} down, column {j + 1} holds only $0${rounding}.",
            "There is nothing to divide by: $A$ is singular, and has no inverse.",
        )
        return board.finish(None)
    result = Matrix(rows)[:, n:]
    board.say("The left half is $I$, so the right half is the inverse.")
    board.beside("A⁻¹ =", matrix(result.rows))
    return board.finish(result)


def _write_operation(board: Board, operation: Operation, rows: list[list[Number]]) -> None:
    """Say what the operation is, do it to the rows, and show them."""
    kind, _, i, k, factor = operation
    if kind == "swap":
        board.say(f"Swap rows {i + 1} and {k + 1}:")
        rows[i], rows[k] = rows[k], rows[i]
    elif kind == "divide":
        board.say(f"Divide row {i + 1} by ${number(factor)}$:")
        rows[i] = [divide(a, factor) for a in rows[i]]
    else:
        verb, where = ("Subtract", "from") if factor > 0 else ("Add", "to")
        times = "" if abs(factor) == 1 else f"${number(abs(factor))}$ times "
        board.say(f"{verb} {times}row {k + 1} {where} row {i + 1}:")
        rows[i] = [dot([a, factor], [1, -b]) for a, b in zip(rows[i], rows[k])]
    _write_halves(board, rows)


def _write_halves(board: Board, rows: Rows) -> None:
    n = len(rows)
    board.beside(matrix([row[:n] for row in rows], [row[n:] for row in rows]))

"""The matrix product and the inverse, worked."""

from ngml._base.inputs import as_list
from ngml._typeset.board import Board, Explanation, matrix
from ngml._typeset.notation import added, number, products, sub
from ngml._typeset.working import dot
from ngml.aliases import Array, Rows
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
    left, right = Matrix(A), as_matrix(B if isinstance(B, Matrix) else as_list(B, "B"))
    result = left @ right
    rows, columns = left.rows, right.T.rows
    entries = [[dot(row, column) for column in columns] for row in rows]
    board = Board((rows, columns))
    board.say("Entry $(i, j)$ of $AB$ is row $i$ of $A$ times column $j$ of $B$.")
    board.beside("AB =", matrix(rows), "·", matrix(right.rows))
    comma = "," if max(result.shape) > 9 else ""
    size = len(rows) * len(columns)
    for k in board.some(size, most=16 if size <= 16 else 6):
        i, j = divmod(k, len(columns))
        name = f"(AB){sub(i + 1)}{comma}{sub(j + 1)}"
        terms = [a * b for a, b in zip(rows[i], columns[j])]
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
    rows = [[*a, *e] for a, e in zip(square.rows, Matrix.identity(n))]
    board, count, before = Board(rows), 0, [*map(list, rows)]
    most = 20 if n <= 4 else 3  # operations to show; a 4×4 matrix needs at most 19
    board.say("Write $I$ beside $A$, and turn $A$ into $I$ by row operations.")
    _write_halves(board, rows)
    for operation in gauss_jordan(rows, n):
        if operation.kind == "no pivot":
            break
        if operation.kind != "divide" or operation.factor != 1:
            count += 1
            if count <= most:
                board.say(_describe(operation))
                _write_operation(board, operation, before, rows)
        before = [*map(list, rows)]
    if count > most:
        board.say(f"Carry on in the same way. After operation {count}:")
        _write_halves(board, rows)
    if operation.kind == "no pivot":
        _write_failure(board, rows, operation.column)
        return board.finish(None)
    result = Matrix([row[n:] for row in rows])
    board.say("The left half is $I$, so the right half is the inverse.")
    board.beside("A⁻¹ =", matrix(result.rows))
    return board.finish(result)


def _describe(operation: Operation) -> str:
    row, other, factor = operation.row + 1, operation.other + 1, operation.factor
    if operation.kind == "swap":
        return f"Swap rows {row} and {other}:"
    if operation.kind == "divide":
        return f"Divide row {row} by ${number(factor)}$:"
    multiple = f"row {other}" if abs(factor) == 1 else f"${number(abs(factor))}$ times row {other}"
    return f"Subtract {multiple} from row {row}:" if factor > 0 else f"Add {multiple} to row {row}:"


def _write_operation(board: Board, operation: Operation, before: Rows, after: Rows) -> None:
    i, k, factor, rows = operation.row, operation.other, operation.factor, list(before)
    if operation.kind == "swap":
        rows[i], rows[k] = rows[k], rows[i]
    elif operation.kind == "divide":
        rows[i] = [divide(a, factor) for a in rows[i]]
    else:
        rows[i] = [dot([a, factor], [1, -b]) for a, b in zip(rows[i], rows[k])]
    _write_halves(board, rows)
    board.compare("gauss_jordan", rows[i], after[i])


def _write_halves(board: Board, rows: Rows) -> None:
    n = len(rows)
    board.beside(matrix([row[:n] for row in rows], [row[n:] for row in rows]))


def _write_failure(board: Board, rows: Rows, j: int) -> None:
    rounding = ", but for rounding" if any(row[j] for row in rows[j:]) else ""
    board.say(f"From row {j + 1} down, column {j + 1} holds only $0${rounding}.")
    board.say("There is nothing to divide by: $A$ is singular, and has no inverse.")

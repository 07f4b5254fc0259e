"""The Gram matrix, and Mercer's condition on it."""

from dataclasses import dataclass

from ngml._inputs import Array
from ngml.kernels._base import Similarity, as_kernel
from ngml.linalg import Matrix, Vector
from ngml.linalg._symmetric import row_sum_norm, smallest_eigenpair


def gram(kernel: Similarity, X: Array) -> Matrix:
    """K, the m×m matrix of the similarities of all pairs of examples.

    >>> from ngml.kernels import Linear
    >>> print(gram(Linear(), [[1, 0], [1, 2], [0, 3]]))
    [1  1  0]
    [1  5  6]
    [0  6  9]
    """
    k = as_kernel(kernel)
    examples = k._prepare(k._check(X))
    return Matrix([k._row(x, examples) for x in examples])


@dataclass(frozen=True)
class MercerCheck:
    """The verdict ``ok``, the ``smallest_eigenvalue`` of K, and a ``message`` that explains it.

    If that eigenvalue is negative, ``witness`` is a Vector v with vᵀKv < 0; otherwise it is None.

    >>> from ngml.kernels import Gaussian
    >>> print(check_mercer(Gaussian(), [0, 1, 2]))
    Mercer's condition holds on these 3 examples. That is for this sample only: another may fail.
    """

    ok: bool
    smallest_eigenvalue: float
    witness: Vector | None
    message: str

    def __str__(self) -> str:
        return self.message

    def __bool__(self) -> bool:
        return self.ok


def check_mercer(kernel: Similarity, X: Array) -> MercerCheck:
    r"""Could this kernel be a dot product in some space, as :class:`~ngml.KernelSVM` needs?

    If so, vᵀKv is a squared length, and so for every sample K is symmetric and

    .. math:: v^T K v \ge 0 \quad \text{for all } v.

    One failing sample disproves that; no number of passing ones proves it. The time grows as m³,
    so give a few hundred examples at most.

    >>> from math import tanh
    >>> def k(x, l): return tanh(x.dot(l))
    >>> check = check_mercer(k, [1, 2])
    >>> check.ok, round(check.smallest_eigenvalue, 7)
    (False, -0.0908666)
    >>> v = check.witness
    >>> v.dot(gram(k, [1, 2]) @ v) < 0
    True
    """
    K = gram(kernel, X) * 1.0
    symmetric = ((K + K.T) / 2).tolist()  # vᵀKv depends on this part alone
    value, v = smallest_eigenpair(symmetric)
    if value < -1e-10 * row_sum_norm(symmetric):
        message = f"Mercer's condition fails: the witness v gives vᵀKv = {value:.6g}, below 0."
        return MercerCheck(False, value, Vector(v), message)
    if not K.is_close(K.T):
        message = "Mercer's condition fails: k(x, l) and k(l, x) differ."
        return MercerCheck(False, value, None, message)
    message = (
        f"Mercer's condition holds on these {len(K)} examples. "
        "That is for this sample only: another may fail."
    )
    return MercerCheck(True, value, None, message)

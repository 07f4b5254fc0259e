"""How large α may be."""

import math
import random

from ngml import _inputs
from ngml._inputs import Array, Number, Rows
from ngml.linalg._dot import transpose
from ngml.linalg._symmetric import largest_eigenvalue
from ngml.regression._formulas import checked_lam, errors_at, gradient_from
from ngml.regression._normal_equation import normal_system


def max_learning_rate(X: Array, *, lam: Number = 0) -> float:
    r"""Gradient descent converges for every α below this, and diverges above it.

    The cost is a bowl whose curvature along each axis is an eigenvalue e of
    H = (XᵀX + λL) / m. Each step multiplies the distance along that axis by 1 − αe. So

    .. math:: \alpha < \frac{2}{e_{\max}}

    >>> round(max_learning_rate([0, 1, 2, 3]), 4)
    0.4759
    """
    rows = [[1.0, *x] for x in _inputs.float_rows(X)]
    A, _ = normal_system(transpose(rows), [0] * len(rows), float(checked_lam(lam)))
    return 2 * len(rows) / largest_eigenvalue(A)


def safe_rate(X: Rows, columns: Rows, lam: Number) -> float:
    """About half of max_learning_rate, without forming H, which is slow with many features.

    With y = 0 the gradient at v is Hv. Doing that again and again turns v along the steepest axis.
    """
    generator = random.Random(0)
    v, zeros = [generator.random() for _ in columns], [0.0] * len(X)
    for _ in range(20):
        length = math.hypot(*v)
        v = [v_j / length for v_j in v]
        v = gradient_from(v, errors_at(v, X, zeros), columns, lam)
    return 1 / float(_inputs.finite(math.hypot(*v), "The cost's curvature"))

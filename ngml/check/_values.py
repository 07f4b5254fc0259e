"""Reading whatever a learner's function returns, and comparing it with the answer."""

import math
import reprlib
from copy import deepcopy
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from numbers import Real
from typing import Any

from ngml._base import inputs
from ngml._base.formatting import number_text

MAX_ITEMS = 200  # of a list that is read


def copy(value: Any, kind: type = float) -> Any:
    """New lists of the same numbers. Labels stay ints."""
    if isinstance(value, list):
        return [copy(item, kind) for item in value]
    return kind(value) if isinstance(value, Fraction) else deepcopy(value)


def plain(value: Any, depth: int = 4) -> Any:
    """Numbers as floats, containers as lists, and all else as its repr. Endless ones are cut.

    >>> plain((Fraction(1, 2), Decimal("nan"), [1j]))
    [0.5, nan, ['1j']]
    """
    value = value.to_numpy() if hasattr(value, "to_numpy") else value  # a DataFrame
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, dict | set):
        value = sorted(value.items() if isinstance(value, dict) else value, key=str)
    if inputs.is_list(value) and depth > 0:
        return [plain(item, depth - 1) for item in islice(value, MAX_ITEMS)]
    if not isinstance(value, Real | Decimal):
        return repr(value) if isinstance(value, str) else reprlib.repr(value)
    try:
        return float(value)
    except OverflowError:
        return -math.inf if value < 0 else math.inf
    except ValueError:  # Decimal("snan")
        return math.nan


def agree(yours: Any, ours: Any, tolerance: float = 1e-5) -> bool:
    """Equal but for rounding? Lists of one item count as the item, so a column counts as a list."""
    while isinstance(yours, list) and len(yours) == 1:
        yours = yours[0]
    while isinstance(ours, list) and len(ours) == 1:
        ours = ours[0]
    if isinstance(ours, list):
        same_length = isinstance(yours, list) and len(yours) == len(ours)
        return same_length and all(agree(a, b, tolerance) for a, b in zip(yours, ours))
    if not (isinstance(yours, float) and isinstance(ours, float)):
        return bool(yours == ours)
    return tolerance == math.inf or bool(abs(yours - ours) <= tolerance * max(abs(ours), 0.1))


def show(value: Any) -> str:
    if not isinstance(value, list):
        return number_text(value)[:40]
    return f"[{', '.join(map(show, value[:8]))}{', ...' * (len(value) > 8)}]"

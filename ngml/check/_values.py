"""Reading whatever a learner's function returns, and comparing it with the answer."""

import math
import reprlib
from collections import defaultdict
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from numbers import Real
from statistics import median
from typing import Any

from ngml._base import inputs
from ngml._base.formatting import number_text
from ngml._typeset.board import numbers_in

FIVE_DIGITS = 1e-5
NOISE = 1e-12  # what floats may lose, as a share of the largest number in play


def copy(value: Any, kind: type = float) -> Any:
    """New lists of the same numbers. Labels stay ints."""
    if isinstance(value, list):
        return [copy(item, kind) for item in value]
    return kind(value) if isinstance(value, Fraction) else deepcopy(value)


def unwrapped(value: Any) -> Any:
    """An array or a DataFrame as lists, and NumPy's number as Python's. All else stays as it is."""
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    return value.tolist() if hasattr(value, "tolist") else value


def plain(value: Any, most: int | None = None, depth: int = 50) -> Any:
    """Numbers as floats, containers as lists of ``most`` items at most, and all else as its repr.

    >>> plain((Fraction(1, 2), Decimal("nan"), [1j]))
    [0.5, nan, ['1j']]
    """
    if type(value) is float:
        return value
    value = unwrapped(value)
    if isinstance(value, Mapping):
        value = sorted(value.items(), key=str)
    elif isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    if inputs.is_list(value):
        if depth == 0:
            return "[...]"
        return [plain(item, most, depth - 1) for item in islice(value, most)]
    if isinstance(value, Real | Decimal):
        return _as_float(value)
    try:
        return repr(value)
    except Exception:
        return reprlib.repr(value)


def _as_float(number: Any) -> float:
    try:
        return float(number)
    except OverflowError:
        return -math.inf if number < 0 else math.inf
    except ValueError:  # Decimal("snan")
        return math.nan


def limits(answer: Any) -> tuple[int, int]:
    """A length and a depth well beyond the answer's. An endless result is cut there."""
    if not isinstance(answer, list):
        return 200, 4
    inner = [limits(item) for item in answer] or [limits(None)]
    return max(len(answer) + 1, *(most for most, _ in inner)), 1 + max(depth for _, depth in inner)


def pairs(yours: Any, ours: Any, exact_shape: bool = False) -> list[tuple[float, float]] | None:
    """Each number of a result beside the answer's, or None if their shapes or their words differ.

    Without ``exact_shape``, a list of one item counts as the item, so a column counts as a list.
    """
    if not exact_shape:
        while isinstance(yours, list) and len(yours) == 1:
            yours = yours[0]
        while isinstance(ours, list) and len(ours) == 1:
            ours = ours[0]
    if isinstance(ours, float):
        return [(yours, ours)] if isinstance(yours, float) else None
    if not isinstance(ours, list):
        return [] if yours == ours else None
    if not isinstance(yours, list) or len(yours) != len(ours):
        return None
    found = []
    for a, b in zip(yours, ours):
        inner = pairs(a, b, exact_shape)
        if inner is None:
            return None
        found += inner
    return found


def agree(a: float, answer: float) -> bool:
    """Are the first five digits right?"""
    return a == answer or abs(a - answer) <= FIVE_DIGITS * abs(answer) < math.inf


@dataclass
class Rounding:
    """How far rounding may move a number whose digits say nothing, such as an answer of 0.

    That is a millionth of the usual size of the number in that place of an exercise's answers, or
    1e-12 of the largest number in any of them, whichever is more.

    >>> Rounding.of([[2.0, 1e-9], [4.0, 3e-9]]).allows(1, 1e-9)
    False
    """

    noise: float = NOISE
    by_place: dict[int, float] = field(default_factory=dict)

    @classmethod
    def of(cls, answers: list[Any]) -> "Rounding":
        sizes = defaultdict(list)
        for answer in answers:
            numbers = [a for a in numbers_in(answer) if isinstance(a, float)]
            for place, a in enumerate(numbers):
                if 0 < abs(a) < math.inf:
                    sizes[place].append(abs(a))
        largest = max(map(max, sizes.values()), default=1.0)
        return cls(NOISE * largest, {place: 1e-6 * median(s) for place, s in sizes.items()})

    def allows(self, place: int, difference: float) -> bool:
        return abs(difference) <= max(self.noise, self.by_place.get(place, 0))


def show(value: Any) -> str:
    if not isinstance(value, list):
        return number_text(value)[:40]
    items = [show(item) for item in value[:8]]
    if len(value) > 8:
        items.append("...")
    return f"[{', '.join(items)}]"

"""The names that ngml's signatures give to its kinds of value."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

Number: TypeAlias = int | Fraction | float
Row: TypeAlias = Sequence[Any]  # numbers that have been checked, in a tuple or a list
Rows: TypeAlias = Sequence[Row]
VectorLike: TypeAlias = Iterable[Any]  # a Vector, or numbers in a list, an array or the like
MatrixLike: TypeAlias = Iterable[Any]  # a Matrix, or rows in any form; a flat list is one column
Array: TypeAlias = Iterable[Any]  # either of those two
Label: TypeAlias = Any  # your name for a class: a text, a number, or True or False
Example: TypeAlias = Any  # for a kernel: a row of numbers, a bare number or a text
Examples: TypeAlias = Any  # a Matrix of examples, or their texts
Symbols: TypeAlias = Any  # one symbol, or a tuple of them
Models: TypeAlias = list[Any]  # copies of one classifier, whichever kind that is

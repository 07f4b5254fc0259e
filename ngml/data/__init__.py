"""Data: your own files, two real samples, and toy shapes."""

from ngml.data._matching import new_rows as new_rows  # for the command; not public
from ngml.data._read import read_table
from ngml.data._samples import blobs, circles, houses, moons, penguins, xor
from ngml.data._table import Selection, Table

__all__ = [
    "Selection",
    "Table",
    "blobs",
    "circles",
    "houses",
    "moons",
    "penguins",
    "read_table",
    "xor",
]

"""Data: your own files, two real samples, and toy shapes.

==================  ==============================================================
``_read.py``        :func:`read_table` and the formats; it calls on the next six
``_arff.py``        Weka's format, which declares its columns
``_layout.py``      from lines to cells: the separator, the header and titles
``_row_labels.py``  the unnamed first column that pandas and R write
``_first_row.py``   whether a first row of numbers is a header
``_totals.py``      totals and subtotals
``_numbers.py``     from cells to numbers, and their units
``_table.py``       :class:`Table`, which calls on the next two
``_choosing.py``    which columns can be features, and the notices about them
``_encoding.py``    categories, dates and missing values; :class:`Selection`
``_samples.py``     the sample data
==================  ==============================================================
"""

from ngml.data._encoding import Selection
from ngml.data._read import read_table
from ngml.data._samples import blobs, circles, houses, moons, penguins, xor
from ngml.data._table import Table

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

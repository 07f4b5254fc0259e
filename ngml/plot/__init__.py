"""Figures, as SVG. Each function returns a :class:`Figure`, which shows in Jupyter and saves.

====================  ===========================================================
``_given.py``         examples, models and runs, as all the figures take them
``_scatter.py``       :func:`scatter` and :func:`fit`: the examples, and a hypothesis
``_bowl.py``          the shape of J(θ₀, θ₁), and the path of descent on it
``_cost.py``          :func:`cost_curve`, :func:`cost_surface`, :func:`contour` and
                      :func:`descent`: the cost against θ
``_boundary.py``      :func:`boundary` and :func:`projections`: where a classifier
                      says what, and why the margin is large
``_curves.py``        :func:`history`, :func:`losses`, :func:`gaussian`, and the
                      scores: :func:`score_grid`, :func:`learning_curve` and
                      :func:`validation_curve`
====================  ===========================================================

They stand on a small drawing layer, with no machine learning in it:

====================  ===========================================================
``_svg.py``           :class:`Figure`; text, lines, markers, films and the legend
``_panel.py``         a pair of axes, to draw on in the data's own units
``_outline.py``       the outline of a region, from a function
====================  ===========================================================

>>> from ngml import LinearRegression
>>> x, y = [0, 1, 2, 3], [4, 7, 7, 8]
>>> fit(LinearRegression().fit(x, y), x, y, title="The course's table").svg  # doctest: +ELLIPSIS
'<svg ...</svg>'
"""

from ngml.plot._boundary import boundary, projections
from ngml.plot._cost import contour, cost_curve, cost_surface, descent
from ngml.plot._curves import (
    gaussian,
    history,
    learning_curve,
    losses,
    score_grid,
    validation_curve,
)
from ngml.plot._scatter import fit, scatter
from ngml.plot._svg import Figure

__all__ = [
    "Figure",
    "boundary",
    "contour",
    "cost_curve",
    "cost_surface",
    "descent",
    "fit",
    "gaussian",
    "history",
    "learning_curve",
    "losses",
    "projections",
    "scatter",
    "score_grid",
    "validation_curve",
]

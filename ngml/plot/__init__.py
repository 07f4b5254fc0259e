"""Figures, as SVG. Each function returns a :class:`Figure`, which shows in Jupyter and saves.

====================  ===========================================================
``_given.py``         examples and models, as all the figures take them
``_scatter.py``       :func:`scatter` and :func:`fit`: the examples, and a hypothesis
``_bowl.py``          the shape of J(θ₀, θ₁), for the next two
``_contour.py``       :func:`contour` and :func:`descent`: the bowl from above
``_surface.py``       :func:`cost_surface`: the bowl in three dimensions
``_curves.py``        :func:`history`, :func:`cost_curve`, :func:`losses` and
                      :func:`gaussian`
``_boundary.py``      :func:`boundary`: where a classifier says what
``_projections.py``   :func:`projections`: why the margin is large
``_scores.py``        :func:`score_grid`, :func:`learning_curve` and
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

from ngml.plot._boundary import boundary
from ngml.plot._contour import contour, descent
from ngml.plot._curves import cost_curve, gaussian, history, losses
from ngml.plot._projections import projections
from ngml.plot._scatter import fit, scatter
from ngml.plot._scores import learning_curve, score_grid, validation_curve
from ngml.plot._surface import cost_surface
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

"""Linear regression: predict a number by a straight line, or a plane, through the examples.

========================  =======================================================
``_formulas.py``          :func:`hypothesis`, :func:`cost` and :func:`gradient`
``_normal_equation.py``   :func:`normal_equation`: the best θ, in one go
``_learning_rate.py``     :func:`max_learning_rate`: the α at which descent fails
``_model.py``             :class:`LinearRegression`: all of it, as fit and predict
========================  =======================================================

The running example is the notes' table: x = 0, 1, 2, 3 and y = 4, 7, 7, 8.
"""

from ngml.regression._formulas import cost, gradient, hypothesis
from ngml.regression._learning_rate import max_learning_rate
from ngml.regression._model import LinearRegression
from ngml.regression._normal_equation import normal_equation

__all__ = [
    "LinearRegression",
    "cost",
    "gradient",
    "hypothesis",
    "max_learning_rate",
    "normal_equation",
]

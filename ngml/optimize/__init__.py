"""Ways to find the θ of least cost. Each is a generator of its steps.

=======================  ========================================================
``_descent.py``          :func:`gradient_descent`, the notes' algorithm
``_newton.py``           Newton's method, for logistic regression
``_duality.py``          the proof of how close an SVM solver came
``_smo.py``              sequential minimal optimisation, for SVMs with kernels
``_interior_point.py``   an interior-point method, for SVMs with few features
=======================  ========================================================
"""

from ngml.optimize._descent import Run, Step, gradient_descent

__all__ = ["Run", "Step", "gradient_descent"]

"""Finding the θ of least cost: gradient descent, and Newton's method."""

from ngml.optimize.checking import numerical_gradient
from ngml.optimize.descent import Run, Step, descend, gradient_descent

__all__ = ["Run", "Step", "descend", "gradient_descent", "numerical_gradient"]

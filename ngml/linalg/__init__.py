"""Matrices and vectors, as in the course's review of linear algebra."""

# Numerical routines on plain lists, for the other parts. They are not public.
from ngml.linalg._products import cross_products as cross_products
from ngml.linalg._products import product as product
from ngml.linalg._symmetric import Cholesky as Cholesky
from ngml.linalg._symmetric import Hessian as Hessian
from ngml.linalg._symmetric import largest_eigenvalue as largest_eigenvalue
from ngml.linalg._symmetric import power_iteration as power_iteration
from ngml.linalg._symmetric import row_sum_norm as row_sum_norm
from ngml.linalg._symmetric import smallest_eigenpair as smallest_eigenpair
from ngml.linalg.letters import symbols
from ngml.linalg.matrix import Matrix, Vector

__all__ = ["Matrix", "Vector", "symbols"]

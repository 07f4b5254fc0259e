"""Matrices and vectors, as in the course's review of linear algebra."""

from ngml.linalg.letters import symbols
from ngml.linalg.matrix import Matrix, Vector

__all__ = ["Matrix", "Vector", "symbols"]

"""Stored pickles look for Matrix and Vector under this module's name."""

from ngml.linalg.matrix import Matrix, Vector

__all__ = ["Matrix", "Vector"]

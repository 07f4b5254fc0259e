"""What all models share: ``fit`` and ``predict``, one-vs-all, and the scores."""

from ngml.estimator._adapter import for_sklearn
from ngml.estimator.base import Classifier, Estimator

__all__ = ["Classifier", "Estimator", "for_sklearn"]

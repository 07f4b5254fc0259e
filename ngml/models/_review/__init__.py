"""Judgements on a model's training. They raise or warn, and never change a θ.

==================  ==========================================================================
``convergence.py``  the proof that a regression's descent has converged; when Newton's stops
``minimum.py``      the check after a fit: is θ the minimum of the cost as it now stands?
``units.py``        whether ``theta_`` predicts as ``scaled_theta_`` does
``svm_problem.py``  the limits on an SVM's problem
``duality_gap.py``  when SMO stops, and what its gap proves
==================  ==========================================================================
"""

from ngml.models._review.convergence import LogisticProof, NewtonRule, Proof, has_minimum
from ngml.models._review.duality_gap import (
    Problem,
    Result,
    SmoRule,
    kernel_gap,
    linear_gap,
    smo_gave_out,
)
from ngml.models._review.minimum import (
    DESCEND,
    MATCH,
    classifier_scores,
    regression_scores,
    warn_unless_minimum,
)
from ngml.models._review.svm_problem import (
    checked_landmarks,
    must_hold_features,
    must_suit_kernel,
    must_suit_method,
    warn_if_slow,
)
from ngml.models._review.units import checked_in_original_units

__all__ = [
    "DESCEND",
    "MATCH",
    "LogisticProof",
    "NewtonRule",
    "Problem",
    "Proof",
    "Result",
    "SmoRule",
    "checked_in_original_units",
    "checked_landmarks",
    "classifier_scores",
    "has_minimum",
    "kernel_gap",
    "linear_gap",
    "must_hold_features",
    "must_suit_kernel",
    "must_suit_method",
    "regression_scores",
    "smo_gave_out",
    "warn_if_slow",
    "warn_unless_minimum",
]

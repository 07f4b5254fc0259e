"""Support vector machines: the boundary with the widest margin.

=================  ==============================================================
``_cost.py``       :func:`hypothesis`, :func:`cost1`, :func:`cost0`, :func:`cost`
                   and :func:`gradient`
``_margin.py``     :func:`projection` and :func:`margin`
``_linear.py``     :class:`LinearSVM`, and the choice of solver
``_landmark.py``   :func:`landmark_features` and :class:`LandmarkSVM`: the notes'
                   way with kernels
``_kernel.py``     :class:`KernelSVM`: LIBSVM's way
``_base.py``       what the three models share
=================  ==============================================================
"""

from ngml.svm._cost import cost, cost0, cost1, gradient, hypothesis
from ngml.svm._kernel import KernelSVM
from ngml.svm._landmark import LandmarkSVM, landmark_features
from ngml.svm._linear import LinearSVM
from ngml.svm._margin import margin, projection

__all__ = [
    "KernelSVM",
    "LandmarkSVM",
    "LinearSVM",
    "cost",
    "cost0",
    "cost1",
    "gradient",
    "hypothesis",
    "landmark_features",
    "margin",
    "projection",
]

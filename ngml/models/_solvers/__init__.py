"""Fast solvers for large or delicate SVMs. They take checked numbers. A learner can skip them.

=======================  ====================================================================
``svm.py``               the choice of a solver for an SVM
``duality.py``           the cost and the bound by which an SVM solver knows when to stop
``smo.py``               sequential minimal optimisation, for kernels and many features
``interior_point.py``    an interior-point method, for few features
``screening.py``         the few rows that matter, among many, for that method
``low_rank.py``          features that stand in for a kernel, so that the same method suits it
=======================  ====================================================================

tests/solvers/test_fast_versions.py holds their results equal to the lesson's.
"""

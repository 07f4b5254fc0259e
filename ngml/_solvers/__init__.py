"""Tuned code for large or delicate problems. It takes checked numbers, and a learner can skip it.

=======================  ====================================================================
``products.py``          large matrix products
``pivots.py``            which row Gauss–Jordan divides by, and what counts as 0
``pseudo_inverse.py``    the pseudo-inverse, with enough digits for floats
``symmetric.py``         Cholesky's method, and extreme eigenvalues
``least_squares.py``     the normal equation on large or singular problems
``refinement.py``        its quick way, where the columns are clearly independent
``kernel_rows.py``       a kernel's values for many landmarks at once
``duality.py``           the proof of how close an SVM solver came
``smo.py``               sequential minimal optimisation, for kernels and many features
``interior_point.py``    an interior-point method, for few features
``linear_screening.py``  which of many rows matter, without a kernel
``kernel_screening.py``  the same with one
``active_set.py``        the very optimum of a small SVM, in Fractions or Decimals
``last_digits.py``       that, to finish what plain SMO began
``linear_svm.py``        the choice of a tuned solver, without a kernel
``kernel_svm.py``        the same with one
=======================  ====================================================================

Where a file repeats a formula of the lesson, tests/test_twins.py holds the two equal.
"""

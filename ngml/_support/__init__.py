"""The machinery around the lesson. None of it is machine learning, and a learner can skip it.

===================  ====================================================================
``checks.py``        the line of checks that opens each formula
``operands.py``      the same for operations on matrices
``examples.py``      the same for kernels, which also compare texts
``protocol.py``      what pickle and scikit-learn ask of a model
``adapter.py``       a model that answers scikit-learn in its own arrays
``fitting.py``       what each ``fit`` and ``predict`` does before and after the maths
``stopping.py``      when gradient descent stops, and what went wrong if it fails
``bottom.py``        the proof that a model's descent has reached the least cost
``newton.py``        when Newton's method stops, in logistic regression
``svm_stopping.py``  the same for the SVMs' plain methods, and when they are used
``svm_fit.py``       the same as ``fitting.py``, for the SVMs with a kernel
``grid.py``          how a Matrix is stored, indexed, compared and printed
``symbolic.py``      how letters are compared and printed
``scores.py``        accuracy and R²
===================  ====================================================================
"""

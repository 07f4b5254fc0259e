"""The machinery around the lesson. None of it is machine learning, and a learner can skip it.

===================  ====================================================================
``inputs.py``        from what callers bring to plain lists and numbers
``checks.py``        the line of checks that opens each formula
``operands.py``      the same for operations on matrices
``examples.py``      the same for kernels, which also compare texts
``settings.py``      the rules for settings, and ``get_params`` and ``set_params``
``protocol.py``      what pickle and scikit-learn ask of a model
``adapter.py``       a model that answers scikit-learn in its own arrays
``fitting.py``       what each ``fit`` and ``predict`` does before and after the maths
``sharing.py``       work that several fits on one training set need do only once
``stopping.py``      when gradient descent stops, and what went wrong if it fails
``bottom.py``        the proof that a model's descent has reached the least cost
``newton.py``        when Newton's method stops, in logistic regression
``svm_stopping.py``  the same for the SVMs' plain methods, and when they are used
``svm_fit.py``       the same as ``fitting.py``, for the SVMs with a kernel
``advice.py``        warnings, and remedies that suit the model that is being fitted
``arithmetic.py``    exact division, overflow, and sums of products on plain lists
``grid.py``          how a Matrix is stored, indexed, compared and printed
``symbolic.py``      how letters are compared and printed
``scores.py``        accuracy and R²
``files.py``         saving a file without risk to the earlier one
``shuffling.py``     an order for the rows that is the same on every Python
``formatting.py``    numbers and matrices, as text and as LaTeX
``notation.py``      formulas, likewise
``board.py``         the layout of a worked solution
``document.py``      the same on paper
``working.py``       the pieces that several worked solutions share
===================  ====================================================================
"""

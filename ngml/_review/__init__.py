"""Judgements on training: when to stop, and whether the result is the minimum. A learner can skip
them. They raise or warn, and never change a θ.

===============  ===========================================================================
``stopping.py``  when gradient descent stops, and what went wrong if it fails
``minimum.py``   whether θ is the minimum of a cost; the proof for the two regressions
``svm.py``       the limits on an SVM's problem, when SMO stops, and what its gap proves
===============  ===========================================================================
"""

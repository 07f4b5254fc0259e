"""A tutor that works offline: write a function yourself, and :func:`exercise` checks it.

===================  ============================================================
``_tutor.py``        :func:`exercise` and :class:`Verdict`
``_exercises.py``    each exercise's inputs, answer and classic mistakes
``_solutions.py``    the worked solutions that ``explain`` does not have
``_attempt.py``      calling your function, and reading what comes back
===================  ============================================================
"""

from ngml.check._tutor import Verdict, exercise

__all__ = ["Verdict", "exercise"]
